"""The latest changes, the chart of history, and the page of all findings."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.projects import mission_toml, with_site
from tests.site.test_pages import Page
from tests.support import LAKEFILE, Folder
from tracker.project import find_project
from tracker.repo.changes import latest_changes
from tracker.repo.checkout import open_checkout
from tracker.workspace import Workspace

REPOSITORY = "https://example.org/team/work"
HOLE = "theorem a (n : Nat) : n ≤ n := sorry"


def changes(project):
    workspace = Workspace(find_project(project.root))
    commits = latest_changes(workspace, open_checkout(workspace.project)).commits
    return {commit.id: [(change.kind, change.name) for change in commit.changes] for commit in commits}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"P.lean": HOLE.replace("sorry", "by omega")}, [("written", "a")]),
        ({"P.lean": "theorem a : True := trivial"}, [("written", "a"), ("restated", "a")]),
        ({"P.lean": "axiom a (n : Nat) : n ≤ n"}, [("restated", "a")]),
        ({"P.lean": f"{HOLE}\ndef b : Nat := sorry\ndef c := 1"}, [("opened", "b")]),
        ({"P.lean": "/-- Doc. -/\nlemma a (n : Nat) : -- note\n  n ≤ n := by\n  sorry"}, None),
        ({"P.lean": HOLE.replace(" a ", " renamed ")}, None),
        ({"P.lean": "", "P/é moved.lean": HOLE}, None),
        ({"P.lean": ""}, None),
        ({"scripts/S.lean": "theorem s : True := sorry"}, None),
    ],
)
def test_what_a_commit_did(project, files, expected):
    first = project.write({"P.lean": HOLE}).commit()
    second = project.write(files).commit()
    assert changes(project) == {first: [("opened", "a")]} | ({second: expected} if expected else {})


def test_a_merge_brings_its_branch_and_a_project_may_be_in_a_folder(tmp_path):
    top = Folder(tmp_path / "top").write({"lean/lakefile.toml": LAKEFILE, "lean/P.lean": HOLE})
    first = top.commit(":a subject like a line of a diff")
    top.git("checkout", "-b", "work")
    top.write({"lean/P.lean": HOLE.replace("sorry", "by omega"), "P.lean": "def o : Nat := sorry"}).commit()
    top.git("checkout", "main")
    top.git("merge", "--no-ff", "--no-edit", "work")
    merge = top.git("rev-parse", "HEAD")
    assert changes(Folder(top.root / "lean")) == {merge: [("written", "a")], first: [("opened", "a")]}


def test_a_shallow_clone_says_so_and_invents_no_change(visit, project, tmp_path):
    project.write({"P.lean": HOLE}).commit()
    project.write({"P.lean": f"{HOLE}\ndef b := 1"}).commit()
    Folder(tmp_path).git("clone", "--depth", "1", project.root.as_uri(), "shallow/project")
    shallow = Folder(tmp_path / "shallow/project")
    assert "git fetch --unshallow" in shallow.run("site", "--out", "out").stderr
    page = visit(with_site(shallow), "index.html")
    expect(page.locator("#history")).to_contain_text("shallow clone with 1 commit")
    expect(page.locator("#changes")).to_have_count(0)


def test_the_history_counts_holes_as_the_tile_does(project):
    libraries = ", ".join(f'{{name = "{name}", globs = ["{name}.+"]}}' for name in ("Theorems", "Solutions"))
    statements = {f"Theorems/Thm_{name}.lean": f"theorem {name} : True := by sorry" for name in "ab"}
    project.write({"lakefile.toml": f'name = "p"\nlean_lib = [{libraries}]'} | statements).commit()
    project.write({"Solutions/Sol_a.lean": "theorem solution : True := trivial"}).commit()
    text = Page(with_site(project).site / "index.html").text
    assert "at least 1 hole beneath" in text and "with a hole: 1" in text
    assert "It leaves out 1 statement whose proof is in another file." in text


def test_a_proof_is_not_called_proved_for_a_statement_that_changed_since(lean, project):
    project.write({"P.lean": "theorem a : 1 < 1 := sorry\ntheorem b : 1 < 2 := sorry"}).commit()
    closed = project.write(
        {"P.lean": "theorem a : 1 < 1 := by decide\ntheorem b : 1 < 2 := by decide"}
    ).commit()
    project.write({"P.lean": "theorem a : 1 ≤ 1 := by decide\ntheorem b : 1 < 2 := by decide"}).run("build")
    assert changes(project)[closed] == [("proved", "b"), ("written", "a")]


@pytest.fixture(scope="module")
def worked_on(lean, tmp_path_factory):
    """Four commits, the last of which has a disproof."""
    source = """
        theorem easy (n : Nat) : n ≤ n + 1 := sorry
        theorem resting : 0 ≤ 0 + 1 := sorry
        theorem lists {α : Type} (l : List α) : l.tail.length ≤ l.length := sorry
        theorem hollow (n : Nat) (h : n < 0) : n = 5 := sorry
        theorem stepped (n : Nat) : n ≤ n * n := by
          have step : n < n * n := sorry
          omega
        theorem stray (n : Nat) : n ≤ 2 * n := sorry
        """
    nodes = {name: {"lean": name} for name in ("resting", "hollow", "stepped")}
    nodes |= {"pair": {"lean": ["easy", "lists"]}, "lost": {"uses": ["nowhere"]}}
    folder = Folder(tmp_path_factory.mktemp("worked") / "project")
    folder.write(
        {
            "lakefile.toml": LAKEFILE,
            ".gitignore": ".lake\n",
            "obligations/m/mission.toml": mission_toml(nodes),
        }
    )
    folder.write({"obligations/config.toml": f'repository = "{REPOSITORY}"', "P.lean": source})
    folder.commits = [folder.commit("State it all")]
    source = source.replace("n + 1 := sorry", "n + 1 := by omega").replace(
        "0 + 1 := sorry", "0 + 1 := easy 0"
    )
    folder.commits.append(folder.write({"P.lean": source}).commit("Prove <b>two</b>"))
    folder.commits.append(
        folder.write({"P.lean": source.replace("n ≤ 2 * n", "n < 2 * n")}).commit("Sharpen")
    )
    folder.run("build")
    folder.run("witness", code=1)
    folder.commits.append(folder.commit("Keep the disproof"))
    return with_site(folder)


def test_the_overview_lists_the_latest_changes_with_their_commits(visit, worked_on):
    rows = visit(worked_on, "index.html").locator("#changes .commits > li")
    expected = [r"Refuted\s+stray", r"Restated\s+stray", r"<b>two</b>.*Proved\s+easy", r"Opened\s+easy"]
    expect(rows).to_have_text([re.compile(each, re.DOTALL) for each in expected])
    for row, commit in zip(rows.all(), reversed(worked_on.commits), strict=True):
        expect(row.locator("p a")).to_have_attribute("href", f"{REPOSITORY}/commit/{commit}")


def test_a_refutation_that_git_does_not_record_is_listed_first(sums):
    text = Page(sums.site / "index.html").text
    assert f"Refuted as the project stands at commit {sums.head[:7]} Refuted Strictly large" in text


def test_the_chart_has_values_and_links(visit, worked_on):
    page = visit(worked_on, "index.html")
    strip = page.locator("#history .strip").nth(1)
    expect(strip).to_have_attribute("href", f"{REPOSITORY}/commit/{worked_on.commits[1]}")
    expect(strip.locator("title")).to_contain_text("6 declarations, 4 with a hole")
    expect(page.locator(".values td:last-child")).to_have_text(["4", "4", "4", "6"])


def test_findings_are_listed_worst_first_in_words_with_their_places(visit, worked_on):
    page = visit(worked_on, "index.html", viewport={"width": 390, "height": 720})
    page.get_by_role("link", name="Findings", exact=True).click()
    expect(page.locator("main h2")).to_contain_text(["Refuted", "Errors", "may say nothing", "Witnesses"])
    expect(page.locator("#false li")).to_contain_text(re.compile(r"stray.*disproved.*n = 0", re.DOTALL))
    expect(page.locator("#errors summary")).to_contain_text("A node uses one that does not exist")
    expect(page.locator("#errors .message")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.locator("#doubts details", has_text="The premises cannot be met").locator("a.small").click()
    expect(page.locator("h1")).to_have_text("hollow")
    expect(page.locator("#findings")).to_contain_text("The premises cannot be met")
    assert worked_on.nodes()["m/hollow"]["witness"]["findings"] == ["vacuous-premises"]


def test_a_fault_in_running_text_leads_to_the_nearest_statement(visit, project):
    text = "\\begin{lemma}\\label{a} A.\\end{lemma}\n\\begin{lemma}\\label{b} B.\\end{lemma}\n\\input{gone}\n"
    page = visit(with_site(project.write({"blueprint/src/web.tex": text})), "findings.html")
    page.locator("#errors").get_by_role("link", name="near Lemma 2").click()
    expect(page).to_have_url(re.compile("contents.html#lemma-2$"))


def test_a_derived_card_shows_an_example_its_model_and_each_goal(worked_on):
    text = Page(worked_on.site / "nodes/m/pair.html").text
    assert re.search(r"Example \d+ ≤ \d+ at .*l = \[", text), text
    assert re.search(r"Model at α = .* Bounds ", text), text
    text = Page(worked_on.site / "nodes/m/stepped.html").text
    assert "line 6 ✗ refuted ⊢ n < n * n" in text, text


def test_a_proved_node_says_that_it_uses_only_the_proved_part_of_an_open_one(visit, worked_on):
    page = visit(worked_on, "nodes/m/resting.html")
    expect(page.locator("#uses li")).to_contain_text("only its proved part")
    page.get_by_role("link", name="Show in the graph").click()
    expect(page.locator(".neighbours li")).to_contain_text("only its proved part")


def test_a_disproved_theorem_outside_the_plan_keeps_its_task(worked_on):
    assert ("m/stray", "review") in [(it["node"], it["action"]) for it in worked_on.json("tasks")["tasks"]]
