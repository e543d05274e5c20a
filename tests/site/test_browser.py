"""The site in Chromium. Every test also fails on a console error or a request that leaves the site."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.projects import MARKUP, ODD_IDS
from tests.support import require

GRAPH = "missions/sums/index.html"
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    program = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def open_page(folder, path, *, base=None, **options):
        base = base or folder.site.as_uri()
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        page.goto(f"{base}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def box(page, node):
    return page.locator(f'.node[data-id="{node}"]')


def shown(page):
    page.wait_for_selector(".canvas")
    page.wait_for_load_state()
    ids = page.locator(".node:visible").evaluate_all("boxes => boxes.map(box => box.dataset.id)")
    return {each.partition("/")[2] for each in ids}


def test_a_newcomer_reaches_a_lemma_in_two_clicks(visit, sums):
    page = visit(sums, "index.html")
    page.get_by_role("link", name="Start contributing").first.click()
    expect(page.locator("#set-up")).to_contain_text("git clone https://example.org/team/sums")
    page.locator("#first-tasks h3 a").first.click()
    expect(page.locator("h1")).to_have_text("Squares are large")
    expect(page.locator(".sides math").first).to_be_visible()
    expect(page.locator(".sides pre").first).to_contain_text("theorem le_square (n : Nat)")
    page.get_by_text("Commands: set up").click()
    for needed in ("P.lean:7", "issue #7", "lake build P", "obligations show sums/le-square"):
        expect(page.get_by_role("region", name="Task")).to_contain_text(needed, use_inner_text=True)


def test_search_under_a_sub_path_of_a_server(visit, sums):
    handler = partial(SimpleHTTPRequestHandler, directory=sums.site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}/pro%20gress"
        page = visit(sums, "nodes/later/idea.html", base=base)
        page.keyboard.press("/")
        page.keyboard.type("LARGE squ")
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{base}/nodes/sums/le-square.html")
        page.get_by_role("link", name="Overview").click()
        expect(page.locator("#badges")).to_contain_text(f"({base}/badges/progress.svg)")
        server.shutdown()


def test_search_in_the_graph_marks_and_selects(visit, sums):
    page = visit(sums, GRAPH)
    page.get_by_label("Find in the graph").fill("double_eq")
    expect(page.locator(".node.match")).to_have_attribute("data-id", "sums/double-eq")
    page.keyboard.press("Enter")
    expect(page.locator(".panel h3")).to_have_text("Doubling")


def test_focus_on_ancestors_or_descendants(visit, sums):
    page = visit(sums, GRAPH)
    everything = shown(page)
    box(page, "sums/double-eq").click()
    expect(page.locator(".panel")).to_contain_text("theorem double_eq")
    page.get_by_role("button", name="What it uses").click()
    assert shown(page) == {"double-eq", "double"}
    page.get_by_role("button", name="What uses it").click()
    assert shown(page) == {"double-eq", "between", "main"}
    assert page.locator(".canvas .edge").count() == 2
    page.get_by_role("button", name="Show all").click()
    assert shown(page) == everything


def test_filter_and_fold(visit, sums):
    page = visit(sums, GRAPH)
    page.locator("[data-status=open]").click()
    assert shown(page) == {"le-square", "wrong"}
    page.locator("[data-status=proved]").click()
    assert shown(page) == {"le-square", "wrong", "double", "double-eq"}
    page = visit(sums, "missions/sums/graph-with-lemmas.html")
    everything = shown(page)
    page.get_by_role("button", name="Fold finished").click()
    assert everything - shown(page) == {"helper"}


def test_each_view_has_a_link(visit, sums):
    page = visit(sums, "nodes/sums/main.html")
    page.locator("#uses").get_by_role("link", name="as a graph").click()
    page.locator("[data-status=proved]").click()
    again = visit(sums, page.url.removeprefix(f"{sums.site.as_uri()}/"))
    assert shown(again) == shown(page) == {"main", "double", "double-eq"}
    expect(again.locator(".panel h3")).to_have_text("The main bound")


def test_planned_edges_look_different(visit, sums):
    page = visit(sums, GRAPH)
    dashes = "edge => getComputedStyle(edge).strokeDasharray"
    assert (
        len(
            {
                page.locator(f".canvas .edge.{kind}").first.evaluate(dashes)
                for kind in ("both", "planned", "actual")
            }
        )
        == 3
    )


def test_the_graph_by_keyboard(visit, sums):
    page = visit(sums, GRAPH)
    page.locator(".canvas").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".panel")).to_be_hidden()
    expect(box(page, "sums/double")).to_be_focused()


def test_a_large_graph_opens_readable_and_pans_and_zooms(visit, book):
    page = visit(book, "missions/blueprint/graph.html")
    last = box(page, "blueprint/n59")
    page.locator(".canvas").scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()
    start = last.bounding_box()
    assert start["height"] > 20
    page.mouse.move(start["x"] + 9, start["y"] + 9)
    page.mouse.down()
    page.mouse.move(start["x"] + 49, start["y"] + 49)
    page.mouse.up()
    end = last.bounding_box()
    assert end["x"] + end["y"] - start["x"] - start["y"] == pytest.approx(40, abs=2)
    expect(page.locator(".panel")).to_be_hidden()
    page.get_by_label("Zoom in").click()
    assert last.bounding_box()["height"] > 1.2 * start["height"]


def test_the_map_leads_to_a_node_in_its_part(visit, book):
    page = visit(book, "missions/blueprint/index.html")
    page.get_by_label("Find in the graph").fill("step 33")
    expect(page.locator(".node.match")).to_have_attribute("data-id", "Topic 1")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Topic 1")
    expect(page.locator(".panel h3")).to_have_text("Step 33")


def test_task_filters(visit, sums):
    page = visit(sums, "tasks.html#action=prove")
    titles = page.locator("#tasks > li:visible h3")
    expect(titles).to_have_text(["Squares are large", "blocked"])
    page.get_by_label("Readiness").select_option("blocked")
    expect(titles).to_have_text(["blocked"])
    expect(page).to_have_url(re.compile("#action=prove&state=blocked$"))


def test_odd_names_survive_links_search_and_panels(visit, odd):
    page = visit(odd, "index.html")
    page.get_by_role("link", name="Open the graph").click()
    assert shown(page) == {*ODD_IDS, "texts", "named"}
    box(page, "odd one/a#b?c%20&d=e").click()
    page.get_by_role("link", name="Open the task").click()
    page.get_by_role("link", name="Show in the graph").click()
    expect(page.locator(".panel h3")).to_have_text("a#b?c%20&d=e")
    page.get_by_label("Find in the graph").fill("onerror")
    expect(page.locator(".graph .results a")).to_contain_text(MARKUP[:50])


def test_without_javascript(visit, sums):
    page = visit(sums, GRAPH, java_script_enabled=False)
    expect(page.locator(".tools")).to_be_hidden()
    box(page, "sums/main").click()
    expect(page.locator("#chains")).to_contain_text("le_square")


def test_dark_follows_the_system_and_then_the_switch(visit, sums):
    page = visit(sums, "index.html", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 21, 27)")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("link", name="Tasks", exact=True).click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(248, 249, 251)")


@pytest.mark.parametrize(
    ("name", "patterns"),
    [
        ("sums", ["*.html", "missions/sums/lemmas.html", "nodes/sums/le-square.html"]),
        ("odd", ["tasks.html", "missions/*/index.html", "nodes/*/xxx*.html"]),
    ],
)
def test_each_kind_of_page_fits_a_phone(visit, request, name, patterns):
    folder = request.getfixturevalue(name)
    page = visit(folder, "index.html", viewport=PHONE)
    for path in (path for pattern in patterns for path in folder.site.glob(pattern)):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
