"""The pages in Chromium."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.site.projects import mission_toml

PHONE = {"width": 360, "height": 740}


def test_a_newcomer_reaches_a_lemma_in_two_clicks(visit, sums):
    page = visit(sums, "index.html")
    page.get_by_role("link", name="Start contributing").first.click()
    expect(page.locator("#set-up")).to_contain_text("git clone https://example.org/team/sums")
    page.locator("#first-tasks h3 a").first.click()
    expect(page.locator("h1")).to_have_text("Squares are large")
    expect(page.locator(".sides math").first).to_be_visible()
    expect(page.locator(".sides pre").first).to_contain_text("theorem le_square (n : Nat)")
    page.get_by_text("Commands: set up").click()
    for needed in ("P.lean:7", "issue #7", "lake build P", "obligations verify sums/le-square"):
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


def test_task_filters(visit, sums):
    page = visit(sums, "tasks.html#action=prove")
    titles = page.locator("#tasks > li:visible h3")
    expect(titles).to_have_text(["Squares are large", "blocked"])
    page.get_by_label("Readiness").select_option("blocked")
    expect(titles).to_have_text(["blocked"])
    expect(page).to_have_url(re.compile("#action=prove&state=blocked$"))


def test_task_search_tells_claimed_from_unclaimed(visit, unbuilt):
    page = visit(unbuilt, "tasks.html#q=claimed&action=dance")
    expect(page.locator("#count")).to_have_text(re.compile("^0 of"))
    expect(page.get_by_role("alert")).to_contain_text("action=dance")
    page.locator("[name=q]").fill("unclaimed squares large")
    expect(page.locator("#tasks > li:visible h3")).to_have_text(["Squares are large"])


def test_a_long_formula_is_seen_whole(visit, project):
    statement = "$$" + " + ".join(f"x_{{{number}}}" for number in range(30)) + "$$"
    plan = mission_toml({"long": {"statement": statement, "lean": "t"}})
    project.write({"P.lean": "theorem t : True := sorry", "obligations/m/mission.toml": plan})
    project.site = project.root / "out"
    project.run("site", "--out", project.site)
    for path in ("nodes/m/long.html", "missions/m/index.html"):
        page = visit(project, path, viewport={"width": 1280, "height": 720})
        assert page.locator(".display").evaluate("it => it.scrollWidth - it.clientWidth") == 0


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
