"""What can be started, in the graph and among the tasks."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.site.projects import chapters, with_site
from tests.site.test_graph_in_browser import SCREENS, box, shown
from tests.support import LAKEFILE, Folder

LEAN = """
    -- Please ask before you work on <b>this</b>.
    theorem hole : True := sorry
    theorem fine : True := trivial
    theorem other : True := sorry
    theorem step : True := hole
    theorem top : True := step
    """
TEXT = r"""
    \begin{document}
    \chapter{Ground}
    \begin{lemma}\label{hole}\lean{hole} A. \end{lemma}
    \begin{lemma}\label{again}\lean{hole} A again. \end{lemma}
    \begin{lemma}\label{pair}\lean{fine, other} B. \end{lemma}
    \begin{lemma}\label{idea}\uses{pair} C. \end{lemma}
    \begin{lemma}\label{stale}\leanok D. \end{lemma}
    \chapter{Tower}
    \begin{lemma}\label{later}\uses{idea} E. \end{lemma}
    \begin{lemma}\label{rough}\notready F. \end{lemma}
    \begin{lemma}\label{step}\lean{step}\uses{again} G. \end{lemma}
    \begin{theorem}\label{top}\lean{top}\uses{step} H. \end{theorem}
    \end{document}
    """
GRAPH = "missions/blueprint/index.html"


@pytest.fixture(scope="module")
def tower(tmp_path_factory):
    files = {"lakefile.toml": LAKEFILE, "P.lean": LEAN, "blueprint/src/web.tex": TEXT}
    return with_site(Folder(tmp_path_factory.mktemp("tower") / "project").write(files))


def node(page, name):
    return box(page, f"blueprint/{name}")


@pytest.mark.parametrize("screen", SCREENS)
def test_ready_nodes_are_marked_and_can_be_shown_alone(visit, tower, screen):
    page = visit(tower, GRAPH, viewport=screen)
    expect(page.locator(".node.ready .flag")).to_have_count(3)
    page.get_by_role("button", name="ready").click()
    assert shown(page) == {"hole", "pair", "idea"}
    expect(page.locator(".node.ready .flag")).to_have_text(["ready"] * 3)
    expect(page).to_have_url(re.compile("#ready=1$"))


def test_a_long_label_of_a_goal_fits_a_phone(visit, project):
    text = r"\begin{theorem}\label{%s} A. \end{theorem}" % ("Long.name_" * 12)
    page = visit(with_site(project.write({"blueprint/src/web.tex": text})), "index.html", viewport=SCREENS[1])
    assert page.evaluate("document.documentElement.scrollWidth") <= SCREENS[1]["width"]


def test_the_exported_graph_marks_the_same_nodes(tower):
    nodes = json.loads(tower.run("graph", "--format", "json").stdout)["nodes"]
    assert {each["id"].partition("/")[2] for each in nodes if each["ready"]} == {"hole", "pair", "idea"}


def test_the_panel_says_why_a_node_is_not_ready_and_what_it_unlocks(visit, tower):
    page = visit(tower, GRAPH)
    for name, said in {
        "later": r"Not ready\. It waits for the statement of .*idea",
        "rough": r"Not ready\. The plan says",
        "idea": r"Ready to state.*makes ready: .*later",
        "hole": r"Ready to prove.*likely finishes 3 more nodes",
        "again": r"the same as that of .*hole",
    }.items():
        node(page, name).click()
        expect(page.locator(".readiness")).to_contain_text(re.compile(said, re.DOTALL))


def test_a_task_leads_to_the_graph_and_shows_its_comment(visit, tower):
    page = visit(tower, "tasks.html#q=ask+before")
    expect(page.locator("#tasks > li:visible .comment")).to_contain_text("before you work on <b>this</b>.")
    page.get_by_role("link", name="in the graph").click()
    expect(page.locator(".node.selected")).to_have_attribute("data-id", "blueprint/hole")


def test_tasks_by_chapter_and_by_the_words_not_ready(visit, tower):
    page = visit(tower, "tasks.html")
    titles = page.locator("#tasks > li:visible h3")
    page.get_by_label("Chapter").select_option("Tower")
    expect(titles).to_have_text([re.compile("later"), re.compile("rough")])
    page.get_by_label("Chapter").select_option("")
    page.locator("[name=q]").fill("Not ready")
    expect(titles).to_have_text([re.compile("later"), re.compile("rough")])


def test_a_newcomer_is_offered_no_plan_to_mend(visit, tower):
    assert "Mend the plan" in visit(tower, "tasks.html").locator("#tasks").inner_text()
    expect(visit(tower, "start.html").locator("#first-tasks .action")).to_have_text(
        ["Prove", "Prove", "State"]
    )


def test_the_map_marks_the_goals_chapter_and_where_work_can_start(visit, project):
    [text] = (files := chapters(3, 20)).keys() - {"lakefile.toml"}
    files[text] = files[text].replace(
        r"\end{document}", r"\begin{theorem}\label{top}\uses{n59}A\end{theorem}"
    )
    page = visit(with_site(project.write(files)), GRAPH)
    expect(box(page, "Topic 2").locator(".flag")).to_have_text("goal")
    expect(box(page, "Topic 0").locator(".flag")).to_have_text("1 ready")
    expect(box(page, "Topic 1").locator(".flag")).to_have_count(0)


def test_no_filter_hides_what_keeps_a_node_from_being_proved(visit, tower):
    page = visit(tower, f"{GRAPH}#status=conditional&node=blueprint/top")
    page.get_by_role("button", name="What keeps it").click()
    assert shown(page) == {"top", "step", "hole"}
    page = visit(tower, f"{GRAPH}#status=unstated&node=blueprint/top&focus=blockers")
    assert shown(page) == {"top", "hole"}


def test_a_hole_that_two_nodes_name_is_drawn_as_one(visit, tower):
    page = visit(tower, GRAPH)
    expect(node(page, "again").locator(".note")).to_have_text("same hole as hole")
    page.goto(f"{page.url}#node=blueprint/step&focus=blockers")
    expect(page.locator(".showing")).to_contain_text("not drawn again: “again”")
    assert shown(page) == {"step", "hole"}


def test_each_declaration_of_a_node_shows_its_status(visit, tower):
    page = visit(tower, f"{GRAPH}#node=blueprint/pair")
    expect(node(page, "pair").locator(".note")).to_have_text("declarations: ?1 ○1")
    expect(page.locator(".panel .declaration")).to_have_text(["fine ? unchecked", "other ○ open"])


def test_a_panel_that_fails_to_load_says_so_and_tries_again(browser, book, tmp_path):
    site = shutil.copytree(book.site, tmp_path / "site")
    [panels] = site.glob("missions/*/part-topic-1*.panels.js")
    hidden = panels.rename(tmp_path / "hidden")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "missions/blueprint/graph.html").as_uri() + "#node=blueprint/n19")
        expect(page.locator(".panel-actions")).to_be_visible()
        page.locator(".panel").get_by_role("link", name="Step 20").last.click()
        expect(page.locator(".panel .notice")).to_contain_text("did not load")
        expect(page.locator(".panel h3")).to_have_text("Step 20")
        hidden.rename(panels)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".panel-actions")).to_be_visible()


def test_back_keeps_the_zoom_and_the_position(visit, book):
    page = visit(book, "missions/blueprint/graph.html#node=blueprint/n30")

    def view():
        return page.locator(".canvas").evaluate("it => [it.scrollWidth, it.scrollLeft, it.scrollTop]")

    page.get_by_label("Zoom in").click(click_count=2)
    page.locator(".canvas").evaluate("it => it.scrollBy(-150, -150)")
    zoomed = view()
    page.get_by_role("button", name="What it uses").click()
    assert view() != zoomed
    page.go_back()
    expect(page.locator(".showing")).to_be_hidden()
    assert view() == zoomed
    page.get_by_role("link", name="Open the task").click()
    expect(page.locator("h1")).to_have_text("Step 30")
    page.go_back()
    expect(page.locator(".panel h3")).to_have_text("Step 30")
    assert view() == zoomed


def test_a_direct_dependency_is_a_few_tabs_away(visit, book):
    page = visit(book, "missions/blueprint/graph.html#node=blueprint/n30")
    expect(page.locator(".neighbours a")).to_have_text(["Step 29", "Step 31"])
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.evaluate("Boolean(document.activeElement.closest('.neighbours'))"):
            break
    page.keyboard.press("Enter")
    expect(page.locator(".panel h3")).to_have_text("Step 29")
    expect(page.locator(".panel")).to_be_focused()
