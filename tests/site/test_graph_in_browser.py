"""The graph in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.projects import MARKUP, ODD_IDS, chapters, mission_toml

GRAPH = "missions/sums/index.html"
SCREENS = [{"width": 1440, "height": 900}, {"width": 390, "height": 720}]


def box(page, node):
    return page.locator(f'.node[data-id="{node}"]')


def shown(page):
    page.wait_for_selector(".canvas")
    page.wait_for_load_state()
    ids = page.locator(".node:visible").evaluate_all("boxes => boxes.map(box => box.dataset.id)")
    return {each.partition("/")[2] for each in ids}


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
    assert shown(page) == {"double-eq", "between", "main", "idea", "blocked"}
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
    assert everything - shown(page) == {"helper", "idea", "blocked"}  # the last two are of another mission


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


def test_odd_names_survive_links_search_and_panels(visit, odd):
    page = visit(odd, "index.html")
    page.get_by_role("link", name="Open the graph").click()
    assert shown(page) == {*ODD_IDS, "texts", "named"}
    box(page, "odd one/a#b?c%20&d=e").click()
    page.get_by_role("link", name="Open the task").click()
    page.get_by_role("link", name="Show in the graph").click()
    expect(page.locator(".panel h3")).to_have_text("a#b?c%20&d=e")
    page.get_by_label("Find in the graph").fill("onerror")
    expect(page.locator(".graph .results a").last).to_contain_text(MARKUP[:50])


def test_without_javascript(visit, sums):
    page = visit(sums, GRAPH, java_script_enabled=False)
    expect(page.locator(".tools")).to_be_hidden()
    box(page, "sums/main").click()
    expect(page.locator("#chains")).to_contain_text("le_square")


def arrows(page):
    """By the ids of the box that uses and the box that is used, the classes."""
    ids = page.locator(".node").evaluate_all("boxes => boxes.map(box => box.dataset.id.split('/').at(-1))")
    rows = page.locator(".canvas .edge").evaluate_all(
        "all => all.map(it => [it.dataset.ends, [...it.classList]])"
    )
    return {
        tuple(ids[int(end)] for end in ends.split()): " ".join(classes[1:]).removesuffix(" near")
        for ends, classes in rows
    }


def part(folder, number):
    return next(folder.site.glob(f"missions/*/part-topic-{number}*.html")).relative_to(folder.site).as_posix()


def is_uncovered(element):
    return element.evaluate(
        """box => { const { x, y, width, height } = box.getBoundingClientRect();
        return box.contains(document.elementFromPoint(x + width / 2, y + height / 2)) }"""
    )


def test_what_keeps_a_goal_from_being_proved_is_what_its_page_names(visit, project):
    lean = """
        theorem first : True := sorry
        theorem second : True := sorry
        theorem intended : True := sorry
        theorem fine : True := trivial
        theorem beside : True := sorry
        theorem step : True := (fun _ _ => first) second fine
        theorem goal : True := step
        """
    nodes = {name: {"lean": name} for name in ("first", "second", "intended", "step", "goal")}
    nodes["pair"] = {"lean": ["fine", "beside"]}
    nodes["second"]["uses"] = ["first", "intended"]
    nodes["goal"]["uses"] = ["step"]
    project.write({"P.lean": lean, "obligations/m/mission.toml": mission_toml(nodes)})
    project.site = project.root / "out"
    project.run("site", "--out", project.site)
    page = visit(project, "nodes/m/goal.html")
    expect(page.locator(".chains .row code")).to_have_text(["first", "second"])
    page.locator("#chains").get_by_role("link", name="as a graph").click()
    assert shown(page) == {"goal", "step", "first", "second"}
    expect(page.locator(".showing")).to_contain_text("has 2 more unfinished nodes")
    page.locator("[data-status=open]").click()
    assert arrows(page) == {
        ("goal", "first"): "actual indirect",
        ("goal", "second"): "actual indirect",
        ("second", "first"): "planned",
    }
    page.get_by_role("button", name="What it uses").click()
    assert arrows(page)["second", "intended"] == "planned"


def test_a_focus_is_the_same_from_every_page(visit, book):
    pictures = set()
    for path in (
        "missions/blueprint/index.html",
        "missions/blueprint/graph.html",
        part(book, 0),
        part(book, 2),
    ):
        page = visit(book, f"{path}#node=blueprint/n19&focus=users")
        assert shown(page) == {f"n{number}" for number in range(19, 60)}
        pictures.add(page.locator("g.nodes").inner_html())
    assert len(pictures) == 1


def test_a_part_shows_its_neighbours_on_both_sides(visit, book):
    page = visit(book, part(book, 1))
    assert {("n20", "n19"), ("n40", "n39")} <= arrows(page).keys()
    box(page, "blueprint/n40").click()
    page.locator(".panel").get_by_role("link", name="Topic 2").click()
    expect(page.locator("h1")).to_have_text("Topic 2")


def test_groups_name_their_members(visit, project):
    [text] = (files := chapters(4, 50)).keys() - {"lakefile.toml"}
    files[text] = re.sub(r"uses\{n\d+\}", "uses{n0}", files[text])
    project.site = project.root / "out"
    project.write(files).run("site", "--out", project.site)
    page = visit(project, part(project, 0))
    box(page, "user:Topic 2").click()
    expect(page.locator(".panel li")).to_have_count(50)
    page.locator(".panel").get_by_role("link", name="Step 120").click()
    expect(page.locator(".panel h3")).to_have_text("Step 120")
    page.goto(f"{page.url.partition('#')[0]}#node=blueprint/n0&focus=users")
    expect(page.locator(".showing")).to_contain_text("199 nodes, 100 of them in groups")
    assert arrows(page)["Topic 1", "n0"] == "planned"


def test_a_click_selects_and_back_retraces_the_views(visit, sums):
    page = visit(sums, GRAPH)
    everything = shown(page)
    box(page, "sums/main").click()
    page.get_by_role("button", name="What it uses").click()
    focused = shown(page)
    box(page, "sums/double-eq").click()
    expect(page.locator(".panel h3")).to_have_text("Doubling")
    assert shown(page) == focused < everything
    page.go_back()
    expect(page.locator(".panel h3")).to_have_text("The main bound")
    page.go_back()
    expect(page.locator(".showing")).to_be_hidden()
    assert shown(page) == everything


def test_search_and_tabs_keep_the_filters_and_the_selection(visit, book):
    page = visit(book, f"{part(book, 0)}#status=unstated")
    page.get_by_label("Find in the graph").fill("step 7")
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).to_be_focused()
    page.get_by_role("link", name="Whole graph").click()
    expect(page.locator("h1")).to_have_text("Whole graph")
    expect(page.locator(".panel h3")).to_have_text("Step 7")
    expect(page.locator("[data-status=unstated]")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_selected_node_is_in_sight_and_the_view_outlasts_the_panel(visit, book, screen):
    page = visit(book, "nodes/blueprint/n59.html", viewport=screen)
    page.locator("#uses").get_by_role("link", name="as a graph").click()
    expect(page.locator(".panel h3")).to_have_text("Step 59")
    assert is_uncovered(box(page, "blueprint/n59"))
    page.get_by_label("Close the panel").click()
    assert len(shown(page)) == 60
    assert is_uncovered(box(page, "blueprint/n59"))


def test_the_bar_says_which_nodes_it_leaves_out(visit, sums):
    page = visit(sums, GRAPH)
    expect(page.locator("header.split")).to_contain_text("also has 1 lemma found in Lean: 1 conditional.")
    assert not re.search(r"\d", page.locator(".chips").inner_text())


def test_search_finds_parts_and_ignores_the_kind_of_dash(visit, project):
    [text] = (files := chapters(3, 20)).keys() - {"lakefile.toml"}
    files[text] = files[text].replace("Step 5]", "Kullback--Leibler]")
    project.site = project.root / "out"
    project.write(files).run("site", "--out", project.site)
    page = visit(project, "missions/blueprint/index.html")
    page.get_by_label("Find in the graph").fill("kullback-leibler")
    expect(page.locator(".graph .results a")).to_contain_text(["Kullback–Leibler"])
    page.get_by_label("Find in the graph").fill("topic 2")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Topic 2")


@pytest.mark.parametrize(
    ("address", "notice"),
    [
        ("node=sums/<b>gone", "no node “sums/<b>gone”"),
        ("status=opne,open", "no status “opne”"),
        ("status=constructor", "no status “constructor”"),
        ("node=sums/main&focus=up", "no focus “up”"),
        ("focus=uses", "needs a node"),
        ("colour=red", "no filter “colour”"),
    ],
)
def test_an_address_that_cannot_be_followed_says_so(visit, unbuilt, address, notice):
    page = visit(unbuilt, f"{GRAPH}#{address}")
    expect(page.get_by_role("alert")).to_contain_text(notice)
    assert shown(page)


def test_links_to_places_on_the_page_keep_the_filters(visit, unbuilt):
    page = visit(unbuilt, f"{GRAPH}#status=open")
    page.get_by_role("link", name="Statements").click()
    expect(page.locator("#nodes")).to_be_focused()
    page.get_by_text("Skip to the content").press("Enter")
    expect(page.locator("main")).to_be_focused()
    expect(page).to_have_url(re.compile("#status=open$"))
