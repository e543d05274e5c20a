"""Which tasks there are, and in which order."""

import pytest

from tests.gate.support import CONFIG, MISSION, Gated
from tests.support import LAKEFILE

SOURCE = """\
import P.Aside
theorem base : 1 = 1 := sorry
theorem other : 2 = 2 := sorry
theorem top : 1 = 1 ∧ 2 = 2 := ⟨base, other⟩
theorem done : 3 = 3 := rfl
"""
ASIDE = """\
/-- Nothing uses this. -/
@[category research open, simp]
theorem aside : 4 = 4 := sorry
"""


def plan(**nodes):
    defaults = {"top": "role = 'goal'\nlean = 'top'", "base": "role = 'milestone'\nlean = 'base'"}
    merged = {name: f"{defaults.get(name, '')}\n{nodes.get(name, '')}" for name in defaults | nodes}
    return "".join(f"[nodes.{name}]\nwitness = false\n{keys}\n" for name, keys in merged.items())


@pytest.fixture
def sample(tmp_path):
    files = {"lakefile.toml": LAKEFILE, "P.lean": SOURCE, "P/Aside.lean": ASIDE, MISSION: plan()}
    return Gated(tmp_path / "project").write(files)


def tasks(project, *filters):
    return {it["node"].partition("/")[2]: it for it in project.json("tasks", *filters)["tasks"]}


def test_a_hole_outside_the_plan_is_a_task_but_no_part_of_the_progress(sample):
    found = tasks(sample)
    assert [(name, it["outside_plan"]) for name, it in found.items()] == [
        ("base", False),
        ("other", False),
        ("aside", True),
    ]
    assert (found["aside"]["statement"], found["aside"]["difficulty"]) == ("Nothing uses this.", "unrated")
    assert sample.json("status")["missions"][0]["counts"] == {"open": 1, "conditional": 1}
    assert "outside the plan: 1 declaration with a hole" in sample.run("status").stdout


def test_one_declaration_gives_one_task(sample):
    twin = "role = 'milestone'\nlean = 'base'\ndifficulty = 'hard'"
    sample.write({MISSION: plan(twin=twin, both="role = 'milestone'\nlean = ['base', 'other']")})
    found = tasks(sample)
    assert {name: [each["name"] for each in it["lean"]] for name, it in found.items()} == {
        "twin": ["base"],
        "both": ["other"],
        "aside": ["aside"],
    }
    assert found["twin"]["unlocks"] == 1


@pytest.mark.parametrize("key", ["hold = 'a student has it'", "cited = 'Euclid'"])
def test_what_is_held_or_cited_is_offered_to_nobody(sample, key):
    sample.write({MISSION: plan(twin=f"role = 'milestone'\nlean = 'base'\n{key}")})
    assert list(tasks(sample)) == ["other", "aside"]
    assert ("offered to nobody: m/twin" in sample.run("tasks").stdout) == key.startswith("hold")


def test_an_unstated_node_below_finished_work_is_a_plan_to_mend(sample):
    nodes = {
        "done": "role = 'goal'\nlean = 'done'\nuses = ['skipped']",
        "skipped": "role = 'milestone'\nuses = ['deeper']",
        "deeper": "role = 'milestone'",
        "needed": "role = 'milestone'",
        "base": "uses = ['needed']",
    }
    found = tasks(sample.write({MISSION: plan(**nodes)}))
    facts = {name: (it["action"], it["mends_plan"], it["waiting"]) for name, it in found.items()}
    assert facts["skipped"] == facts["deeper"] == ("review", True, 0)
    assert facts["needed"] == ("state", False, 2)


def test_a_leanok_without_a_declaration_is_a_plan_to_mend_and_blocks_nothing(project):
    lemmas = r"""
        \begin{lemma}\label{marked}\leanok x\end{lemma}
        \begin{lemma}\label{user}\lean{user}\uses{marked} y\end{lemma}
    """
    project.write({"P.lean": "theorem user : 1 = 1 := sorry", "blueprint/src/content.tex": lemmas})
    found = [(name, it["action"], it["ready"]) for name, it in tasks(project).items()]
    assert found == [("user", "prove", True), ("marked", "review", True)]


RULES = """\
[[tasks.rule]]
file = "P.lean"
tags = "core"
difficulty = "hard"

[[tasks.rule]]
attribute = "category research"
priority = 2
assignee = "@octocat"

[[tasks.rule]]
name = "oth*"
difficulty = "easy"
tags = ["small"]

[[tasks.rule]]
name = "typo*"
hold = "later"
"""


def test_rules_steer_and_a_nodes_own_keys_win(sample):
    sample.write({CONFIG: RULES, MISSION: plan(base="difficulty = 'medium'\npriority = -1")})
    found = [
        (name, it["difficulty"], it["tags"], it["priority"], it["claimed_by"])
        for name, it in tasks(sample).items()
    ]
    assert found == [
        ("aside", "unrated", [], 2, ["octocat"]),
        ("other", "easy", ["small", "core"], 0, []),
        ("base", "medium", ["core"], -1, []),
    ]
    assert [it["line"] for it in sample.problems("unused-rule")] == [16]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (("--file", "P"), ["aside"]),
        (("--file", ".\\P\\A*.lean"), ["aside"]),
        (("--goal", "top"), ["base", "other"]),
        (("--tag", "Small"), ["other"]),
        (("--difficulty", "unrated", "--difficulty", "hard"), ["aside", "base"]),
        (("--goal", "top", "--difficulty", "unrated"), []),
        (("--unclaimed",), ["base", "other"]),
    ],
)
def test_filters(sample, filters, expected):
    assert sorted(tasks(sample.write({CONFIG: RULES}), *filters)) == expected


def test_the_chapter_filter(project):
    text = r"\chapter{Prime gaps}\begin{lemma}\label{a}x\end{lemma}"
    text += r"\chapter{Sums}\begin{lemma}\label{b}y\end{lemma}"
    project.write({"P.lean": "", "blueprint/src/content.tex": text})
    assert list(tasks(project, "--chapter", "prime")) == ["a"]
    assert "no node is called `c`" in project.run("tasks", "--goal", "c", code=2).stderr


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("[tasks.rule]\nname = 'a'", ":1: start each rule with `[[tasks.rule]]`"),
        ("[[tasks.rules]]\nname = 'a'", "did you mean `rule`"),
        ("[[tasks.rule]]\nname = 'a'\n[[tasks.rule]]\nnmae = 'a'", ":4: unknown key `nmae`"),
        ("[[tasks.rule]]\nhold = 'a'", ":1: this rule matches nothing"),
        ("[[tasks.rule]]\nname = 'a'\npriority = 'high'", ":3: `priority`: expected a number"),
        ("[[tasks.rule]]\nname = 'a'\npriority = nan", ":3: `priority` must be a number"),
    ],
)
def test_a_faulty_rule(sample, rule, message):
    assert message in sample.write({CONFIG: rule}).run("tasks", code=2).stderr


def test_a_large_mission_fits_a_screen_unless_asked_for_all(project):
    project.write({"P.lean": "".join(f"theorem t{number} : 1 = 1 := sorry\n" for number in range(3000))})
    text = project.run("status", "project").stdout
    assert len(text.splitlines()) <= 24 and "and 2,992 more: `obligations status project --all`" in text
    assert "t2999" in project.run("status", "project", "--all").stdout


def test_a_false_step_is_a_task_to_review_and_each_goal_has_its_own_outcome(project, lean):
    source = """
        theorem sound (n : Nat) : n ≤ n + 2 := by
          have step : n ≤ n + 1 := sorry
          omega
        theorem unsound (n : Nat) : n ≤ n + 3 := by
          have step : n < n * n := sorry
          omega
    """
    project.write({"P.lean": source}).run("build")
    project.run("witness")
    found = tasks(project)
    assert {name: (it["action"], it["hole_witnesses"]) for name, it in found.items()} == {
        "sound": ("prove", [{"name": "sound", "line": 2, "outcome": "supported"}]),
        "unsound": ("review", [{"name": "unsound", "line": 5, "outcome": "refuted"}]),
    }
    assert found["unsound"]["causes"][0].startswith("`unsound` ")
    for options in ((), ("--markdown",)):
        shown = project.run("tasks", "--action", "review", *options).stdout
        assert "its witness: refuted" in shown
        assert "the statement is supported" in shown
