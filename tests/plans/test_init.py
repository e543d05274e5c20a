import re
import tomllib

import pytest
from hypothesis import given, settings

from tests.support import texts_of
from tracker.plans.briefs.mission import draft_mission
from tracker.plans.briefs.sections import split_briefs
from tracker.plans.mission_file import read_mission
from tracker.toml_input import TomlFile

PASTED = r"""Motivation
Means are everywhere. Three reasons:
1. They are old.
2. They are useful.
Setting
Let $a, b \ge 0$.
Formalization targets
Goal: Hölder's bound for two numbers (Theorem 1)
For all $a, b$,

$$\sqrt{ab} \le \frac{a+b}{2}.$$

Companion: The case of equality
Equality holds exactly when $a = b$.
Milestones (in attack order)
Each is short.
1. Squares (Lemma 2, p. 4). For real $x$, $x^2 \ge 0$.

2. Expansion: for all $a, b$ one has

where $c$ is as in step
1. The same holds for $b$.

3. If $x \le y$ then $\sqrt x \le \sqrt y$.
Significance
Milestones 1 and 2 are reused elsewhere.
Difficulty
1. Roots need care.
Formalization scope
Goal: stated over the reals.
Selected references
1. A textbook.
"""
MARKDOWN = r"""# Sums

## Motivation
Sums matter.

## Formalization targets

### Goal: **Gauss's sum**
$2\sum_{i \le n} i = n(n+1)$, where '''n''' is a number.

### Companion statements
- **Squares.** The sum of squares is cubic.
- **Cubes** (Nicomachus): the sum of cubes is a square.

### Milestones — in order

1. **Base.** It holds at $0$:
   1. on the left;
   2. on the right.
1. **Step.** It passes from $n$ to $n+1$.

## Acknowledgements
To the reader.
"""
CUT = "Motivation\nProducts matter.\nSetting\nLet $n$ be"


def written(project, mission):
    folder = project.root / "obligations" / mission
    return tomllib.loads((folder / "mission.toml").read_text("utf-8")), (folder / "README.md").read_text(
        "utf-8"
    )


def test_init_scaffolds_a_mission_that_status_reads(project):
    project.run("init")
    project.run("init", "second")
    assert {name: node["status"] for name, node in project.nodes().items()} == {
        "main/goal": "unstated",
        "second/goal": "unstated",
    }
    assert project.problems() == []


def test_init_starts_from_the_unfinished_theorems_that_nothing_uses(project):
    source = """
        theorem «odd "name"» : 4 = 4 := sorry
        theorem step : 1 = 1 := sorry
        theorem N.main : 1 = 1 ∧ 2 = 2 := ⟨step, rfl⟩
        theorem done : 3 = 3 := rfl
        example : 5 = 5 := sorry
    """
    twin = "theorem twin : 6 = 6 := sorry\n"
    project.write({"P.lean": source, "P/A.lean": twin, "P/B.lean": twin.replace("sorry", "rfl")})
    assert "It has 3 goals: N.main, " in project.run("init").stdout
    nodes = project.nodes()
    assert {name: node["status"] for name, node in nodes.items() if node["role"] == "goal"} == {
        "main/N.main": "conditional",
        'main/«odd "name"»': "open",
        "main/twin": "open",
    }
    assert (nodes["main/N.main"]["actual_uses"], project.problems()) == (["main/step"], [])

    project.run("init", "second")
    assert [name for name in project.nodes() if name.startswith("second/")] == ["second/goal"]


def test_init_says_how_many_goals_it_left_out_and_loses_no_task(project):
    project.write({"P.lean": "".join(f"theorem t{n} : {n} = {n} := sorry\n" for n in range(53))})
    assert "3 others left out" in project.run("init").stderr
    assert len(project.json("tasks", "--action", "prove")["tasks"]) == 53


def test_a_bare_init_lists_the_goals_of_a_blueprint(project):
    tex = r"\begin{lemma}\label{lem:a}A\end{lemma}\begin{theorem}\label{thm:b}\uses{lem:a}B\end{theorem}"
    before = project.write({"blueprint/src/content.tex": tex}).nodes()
    project.run("init")
    written = tomllib.loads((project.root / "obligations/blueprint/mission.toml").read_text())
    assert written == {"nodes": {"thm:b": {"role": "goal"}}}
    assert project.nodes() == before


def test_init_for_a_blueprint_adds_no_node(project):
    project.write({"blueprint/src/web.tex": r"\begin{lemma}\label{a}\end{lemma}"}).run("init", "blueprint")
    assert list(project.nodes()) == ["blueprint/a"]


@pytest.mark.parametrize("name", ["../out", "a/b", ".hidden", ""])
def test_a_name_that_is_no_folder_name_is_refused(project, name):
    assert "cannot name a mission" in project.run("init", name, code=2).stderr


def test_github_alone_writes_only_the_workflow(project):
    project.run("init", "--github")
    assert (project.root / ".github/workflows/obligations.yml").is_file()
    assert not (project.root / "obligations").exists()


def test_a_pasted_brief_gives_its_goal_companion_and_milestones(project):
    result = project.write({"brief.txt": PASTED}).run("init", "--from", "brief.txt")
    mission, readme = written(project, "holders-bound-for-two-numbers")
    assert mission["title"] == "Hölder's bound for two numbers (Theorem 1)"
    assert [(name, node["role"], node.get("title")) for name, node in mission["nodes"].items()] == [
        ("holders-bound-for-two-numbers", "goal", mission["title"]),
        ("the-case-of-equality", "companion", "The case of equality"),
        ("squares", "milestone", "Squares (Lemma 2, p. 4)"),
        ("expansion", "milestone", "Expansion"),
        ("milestone-3", "milestone", None),
    ]
    assert mission["nodes"]["holders-bound-for-two-numbers"]["statement"].endswith(r"\le \frac{a+b}{2}.$$")
    assert mission["nodes"]["expansion"]["statement"].endswith("step\n1. The same holds for $b$.")
    assert "## Formalization scope\n\nGoal: stated over the reals." in readme
    assert result.stderr == (
        "warning: brief.txt:19: this milestone seems to have lost a formula or its end; complete it\n"
    )
    assert len(project.nodes()) == 5


def test_one_file_may_hold_several_briefs_and_end_in_the_middle_of_one(project):
    result = project.run("init", "--from", "-", stdin=PASTED + MARKDOWN + CUT)
    mission, readme = written(project, "sums")
    assert {name: node["role"] for name, node in mission["nodes"].items()} == {
        "gausss-sum": "goal",
        "squares": "companion",
        "cubes": "companion",
        "base": "milestone",
        "step": "milestone",
    }
    assert mission["nodes"]["base"]["statement"] == "It holds at $0$:\n1. on the left;\n2. on the right."
    assert "## Acknowledgements\n\nTo the reader." in readme
    assert "Sums" not in written(project, "holders-bound-for-two-numbers")[1]
    assert written(project, "brief") == (
        {},
        "## Motivation\n\nProducts matter.\n\n## Setting\n\nLet $n$ be\n",
    )
    assert re.search("has no Formalization targets, no Goal, .*cut short", result.stderr)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("Goal: H", "Goal:\xa0H").replace("Setting", "Setting\u200b "),
        lambda text: re.sub(r"(?m)^(Motivation|Setting|Difficulty)$", r"**\1**", text),
        lambda text: re.sub(r"(?m)^(Motivation|Milestones \(.*)$", r"\1\n-----", text),
        lambda text: re.sub(r"(?m)^(\d)\. (?=Sq|Ex|If)", r"\1.\n", text),
        lambda text: text.replace("Milestones (in attack order)", "MILESTONES toward the goal:"),
    ],
)
def test_the_way_that_a_brief_is_saved_changes_no_node(saved):
    files = [
        [draft_mission(it).mission_file() for it in split_briefs(text)] for text in (PASTED, saved(PASTED))
    ]
    assert files[0] == files[1]


def test_nothing_is_overwritten(project):
    mine = {"obligations/sums/mission.toml": 'title = "Mine"\n', "obligations/brief/README.md": "Mine\n"}
    project.write({**mine, "one.md": MARKDOWN, "brief.md": MARKDOWN + CUT})
    assert "already exists" in project.run("init", "--from", "one.md", code=2).stderr
    assert project.run("init", "--from", "brief.md").stderr.count("already exists") == 2
    assert {file: (project.root / file).read_text() for file in mine} == mine
    assert (project.root / "obligations/brief/mission.toml").is_file()


def test_a_text_that_is_no_brief_writes_nothing(project):
    assert "no brief found" in project.run("init", "--from", "-", stdin="Hello.\n", code=2).stderr
    assert not (project.root / "obligations").exists()


BRIEF_LINES = [*(PASTED + MARKDOWN).split("\n"), "1.", "**", "# ", "$\tx \x0c'", "Goal:", "- '''\\", "2. \\'"]


@settings(max_examples=300)
@given(texts_of(BRIEF_LINES, 35, "\n"))
def test_any_shuffle_of_briefs_gives_valid_missions_and_loses_no_statement(text):
    output = ""
    for draft in map(draft_mission, briefs := split_briefs(text)):
        plan = read_mission("m", TomlFile(draft.mission_file(), "mission.toml"), None)
        output += draft.readme() + "".join(f"{node.title} {node.statement}" for node in plan.nodes)
    formulas = re.findall(r"\$[^$\n\t]+\$", text) if briefs else []
    assert [formula for formula in formulas if formula not in output] == []


def test_a_brief_that_spells_out_an_edge_gets_it(project):
    brief = """
        Motivation
        Why.
        Goal: Main
        It follows from Milestones 2 and 3.
        Milestones
        1. **One.** It is used in Milestone 3.
        2. **Two.** This follows from Milestone 1. Unlike Milestone 3, it is easy.
        3. **Three.** It does not follow from Milestone 2; see Milestone 9.
    """
    project.write({"P.lean": "", "brief.md": brief}).run("init", "m", "--from", "brief.md")
    uses = {name: node["planned_uses"] for name, node in project.nodes().items()}
    assert uses == {"m/main": ["m/two", "m/three"], "m/one": [], "m/two": ["m/one"], "m/three": ["m/one"]}
