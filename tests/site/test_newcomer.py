"""What the pages tell someone who has never seen the project."""

import pytest

from tests.site.projects import SUMS, mission_toml
from tests.site.test_pages import Page
from tests.support import LAKEFILE

LEAN = """
    theorem hole : True := sorry
    theorem elsewhere : True := sorry
    theorem resting : True := hole
    theorem done : True := trivial
    """


def site_of(project, files):
    project.write(files).run("site", "--out", "out")
    return lambda path: Page(project.root / "out" / path)


@pytest.mark.parametrize(
    ("goal", "sentence", "tile"),
    [
        (
            {"lean": "done"},
            "rests on no hole that can be seen, but Lean has not confirmed its proof.",
            "",
        ),
        ({"lean": "resting"}, "has a proof in Lean that still rests on at least 1 hole. Of the 1 node", "1"),
        (
            {"uses": ["hole", "idea"]},
            "is not stated in Lean yet. Of the 2 nodes seen beneath it, at least 2",
            "",
        ),
    ],
)
def test_the_overview_says_how_far_the_main_goal_is(project, goal, sentence, tile):
    nodes = {"top": {"role": "goal", **goal}, "hole": {"lean": "hole"}, "idea": {}}
    text = site_of(project, {"P.lean": LEAN, "obligations/m/mission.toml": mission_toml(nodes)})(
        "index.html"
    ).text
    assert f"The main goal, top, {sentence}" in text
    beneath = f", at least {tile} of them beneath the main goal" if tile else ""
    assert f"at least 1 hole beneath the nodes{beneath}. The whole project has at least 2" in text
    assert "not stated yet" in text


def test_the_projects_own_words_name_and_explain_the_site(project, tmp_path):
    readme = "# Small sums\n\n[![ci](https://example.org/b.svg)](https://example.org)<!-- a note -->\n\n"
    readme += "This project bounds sums by squares, as <script> in $n^2$."
    (tmp_path / "private.md").write_text("not for the pages")
    (project.root / "docs").mkdir()
    (project.root / "docs/CONTRIBUTING.md").symlink_to(tmp_path / "private.md")
    page = site_of(project, SUMS | {"README.md": readme, "CONTRIBUTING.md": "Use short lines."})
    assert page("index.html").text.startswith("Overview · Small sums")
    assert "This project bounds sums by squares, as <script> in" in page("index.html").text
    about = page("about.html").text
    assert "Use short lines." in about and "not for the pages" not in about and "a note" not in about


def test_the_start_page_says_what_to_install_and_what_is_missing(project):
    page = site_of(project, SUMS | {".github/workflows/ci.yml": "- uses: team/obligations@v1"})
    start = page("start.html").text
    assert "pip install git+https://github.com/team/obligations@v1" in start
    assert "does not use Mathlib" in start and "No Mathlib" in page("nodes/sums/le-square.html").text
    assert "sums/" not in start.partition("Check your work")[2]
    page = site_of(project, {"lakefile.toml": LAKEFILE + '[[require]]\nname = "other"\n'})
    assert "does not use Mathlib" not in page("start.html").text


@pytest.mark.parametrize("is_built", [False, True])
def test_names_in_a_statement_lead_to_their_definitions(project, request, is_built):
    lean = """
        /-- Two *numbers*. -/
        structure Geo.Pair where
          left : Nat
        def Geo.base : Nat := 1
        def Geo.Pair.size (p : Pair) : Nat := p.left + base
        def n : Nat := 2
        open Geo
        theorem claim (p : Pair) (n : Nat) :
            p.size ≤ n + _root_.n + p.left + Array.size #[1] := sorry
        """
    project.write({"P.lean": lean})
    if is_built:
        request.getfixturevalue("lean")
        project.run("build")
    page = site_of(project, {})

    def linked(path):
        return [
            it["title"]
            for tag, it in page(path).elements
            if tag == "a" and "#" in it["href"] and "title" in it and "//" not in it["href"]
        ]

    assert linked("nodes/project/claim.html") == ["Geo.Pair", "Geo.Pair.size", "n", "Geo.Pair"]
    [definitions] = project.root.glob("out/definitions/*")
    assert "Geo.base" in linked(definitions)
    assert "Two numbers." in page(definitions).text and "def Geo.base : Nat := 1" in page(definitions).text


def test_a_witness_card_says_what_was_tested(project):
    witness = '''
        from tracker.witness import at_most, witness

        SMALL = range(1, 7)

        @witness("le-square", n=SMALL, step=[-0.4, 1], stand_in="a few squares")
        def squares(n, step):
            """Only <b>small</b> n."""
            step = 1
            at_most(n, step * n * n)
        '''
    project.write(SUMS | {"obligations/sums/witness.py": witness}).run("witness")
    text = site_of(project, {})("nodes/sums/le-square.html").text
    for said in (
        "It says Only <b>small</b> n.",
        "Claim at_most(n, step * n * n)",
        "n ∈ range(1, 7)",
        "Replaced step = 1",
        "which tests only a stand-in: a few squares",
        "12 met the premises. That is every input in these ranges; nothing outside them was tried.",
        "At 1 the bound is reached",
        'SMALL = range(1, 7) @witness("le-square"',
    ):
        assert said in text


def test_derived_witnesses_are_shown_with_and_without_a_verdict(project, lean):
    source = """
        theorem false_one (n : Nat) : n - 1 + 1 = n := sorry
        opaque secret : Nat → Nat
        theorem unknown (n : Nat) : secret n ≤ n := sorry
        """
    project.write({"P.lean": source}).run("build")
    project.run("witness", code=1)
    page = site_of(project, {})
    text = page("nodes/project/false_one.html").text
    assert (
        "derived: refuted" in text and "at n = 0" in text and "The Lean statement of false_one itself" in text
    )
    assert "derived: unsupported" in page("nodes/project/unknown.html").text
    assert "1 refuted" in (project.root / "out/badges/witnesses.svg").read_text()


def test_a_built_task_shows_leans_signature_and_its_goals(project, lean):
    source = """
        variable (n unused : Nat) (h : 0 < n)
        include h
        theorem both : n ≠ 0 ∧ 1 ≤ n := ⟨by omega, sorry⟩
        """
    project.write({"P.lean": source}).run("build")
    text = site_of(project, {})("nodes/project/both.html").text
    assert "both (n : Nat) (h : 0 < n) :" in text and "unused" not in text
    assert "The goal at line 3" in text and "h : 0 < n ⊢ 1 ≤ n" in text


def test_work_outside_the_plan_and_on_hold_is_listed_apart(project):
    nodes = {"top": {"lean": "resting", "difficulty": "hard"}, "idea": {"hold": "the paper is in review"}}
    page = site_of(project, {"P.lean": LEAN, "obligations/m/mission.toml": mission_toml(nodes)})
    assert "1 unfinished declaration on which nothing in the plan is seen to rest" in page("index.html").text
    assert "Good first tasks" not in page("index.html").text
    assert "m/elsewhere" not in (project.root / "out/missions/m/index.html").read_text()
    assert "theorem elsewhere" in page("missions/m/outside-1.html").text
    assert "the paper is in review" in page("tasks.html").text
    assert '"1 in source"' in (project.root / "out/badges/m/holes.json").read_text()


def test_a_missions_badge_leads_to_the_mission(unbuilt):
    assert (
        "sums/progress.svg)](https://SITE/missions/sums/index.html)" in Page(unbuilt.site / "index.html").text
    )
