"""Missions: their edges, the lemmas that they discover, and what is wrong with them."""

import pytest

from tests.support import LAKEFILE, Folder
from tracker.analysis.status import source_axioms as taint
from tracker.model import percent
from tracker.project import find_project
from tracker.workspace import Workspace

SOURCE = """
    def double (n : Nat) := n + n
    theorem base (n : Nat) : double n = 2 * n := sorry
    theorem glue (n : Nat) : 2 * n = double n := (base n).symm
    theorem spare : 1 = 1 := rfl
    theorem easy : 2 = 2 := rfl
    theorem top : 2 * 3 = double 3 ∧ 2 = 2 := ⟨glue 3, easy⟩
    theorem elsewhere : 0 = 1 := sorry
"""
MISSION = """
    title = "Doubling [bold]twice[/bold]"
    [nodes.top]
    role = "goal"
    lean = "top"
    uses = ["base", "spare"]
    [nodes.base]
    role = "milestone"
    lean = "base"
    [nodes.spare]
    role = "milestone"
    lean = "spare"
    [nodes.both]
    role = "companion"
    lean = ["spare", "glue_too"]
    [nodes.later]
    role = "milestone"
    uses = ["both"]
    [nodes.known]
    role = "infrastructure"
    cited = "any textbook"
"""
OTHER = '[nodes.easy]\nrole = "goal"\nlean = "easy"\nuses = ["m/known"]\n'


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    missions = {"obligations/m/mission.toml": MISSION, "obligations/other/mission.toml": OTHER}
    folder = Folder(tmp_path_factory.mktemp("dag")).write(
        {"lakefile.toml": LAKEFILE, "P.lean": SOURCE, **missions}
    )
    folder.run("build")
    return folder


def test_statuses_follow_lean_and_a_node_takes_its_worst(built):
    assert {name: (node["status"], node["declared"]) for name, node in built.nodes().items()} == {
        "m/top": ("conditional", True),
        "m/base": ("open", True),
        "m/spare": ("proved", True),
        "m/both": ("unstated", True),
        "m/later": ("unstated", True),
        "m/known": ("cited", True),
        "m/glue": ("conditional", False),
        "m/elsewhere": ("open", False),
        "other/easy": ("proved", True),
    }
    counts = built.json("status", "m")["missions"][0]["counts"]
    assert counts == {"unstated": 2, "open": 1, "conditional": 1, "cited": 1, "proved": 1}


def test_actual_edges_pass_through_unnamed_declarations_and_across_missions(built):
    nodes = built.nodes()
    assert nodes["m/top"]["actual_uses"] == ["m/base", "m/glue", "other/easy"]
    assert nodes["m/top"]["planned_uses"] == ["m/base", "m/spare"]
    assert nodes["other/easy"]["planned_uses"] == ["m/known"]


def test_drift_is_reported_both_ways(built):
    assert [it["message"] for it in built.problems("missing-edge") if "`other/easy`" in it["message"]]
    assert [it["node"] for it in built.problems("unused-edge")] == ["m/top"]


def test_tasks_are_ranked_by_readiness_then_by_what_they_unlock(built):
    tasks = [it for it in built.json("tasks")["tasks"] if it["action"] != "witness"]
    assert [(it["node"], it["action"], it["ready"], it["unlocks"]) for it in tasks] == [
        ("m/base", "prove", True, 2),
        ("m/both", "state", True, 0),
        ("m/elsewhere", "prove", True, 0),
        ("m/later", "state", False, 0),
    ]


def test_status_is_one_plain_screen(built):
    screen = built.run("status").stdout
    assert "m  Doubling [bold]twice[/bold]\n" in screen
    assert "1 of 5 nodes proved (20%)" in screen
    assert "goal top: conditional on base\n" in screen
    assert "Evidence  kernel, current" in screen
    assert "\x1b" not in screen
    assert max(map(len, screen.splitlines())) <= 80


def test_show_takes_a_node_a_full_id_or_a_lean_name(built):
    shown = built.run("show", "m/top").stdout
    assert shown == built.run("show", "top").stdout == built.run("show", "P:top").stdout
    assert "  └─ glue  conditional  P.lean:3\n     └─ base  open  P.lean:2\n" in shown
    assert "theorem elsewhere : 0 = 1 := sorry" in built.run("show", "elsewhere").stdout
    assert "did you mean `elsewhere`?" in built.run("show", "elswhere", code=2).stderr
    assert "did you mean `other`?" in built.run("status", "othr", code=2).stderr


def test_faults_in_a_plan_are_located_problems(project):
    mission = """
        [nodes.a]
        role = "goal"
        uses = ["b"]
        lean = "bse"
        [nodes.b]
        role = "milestone"
        uses = ["c", "missing"]
        [nodes.c]
        role = "milestone"
        uses = ["a"]
    """
    project.write({"P.lean": SOURCE, "obligations/m/mission.toml": mission})
    problems = {it["code"]: it for it in project.problems()}
    assert "a → b → c → a" in problems["cycle"]["message"]
    assert "did you mean `base`?" in problems["missing-name"]["message"]
    lines = {code: (it["file"], it["line"]) for code, it in problems.items()}
    file = "obligations/m/mission.toml"
    assert lines == {"cycle": (file, 3), "missing-name": (file, 4), "unknown-node": (file, 7)}
    assert project.run("status", "--problems").stdout.count(file) == 3


def test_a_goal_that_names_only_its_claim_is_pointed_out(project):
    nodes = '[nodes.goal]\nrole = "goal"\nlean = "Claim"\n[nodes.notion]\nrole = "definition"\nlean = "Claim"'
    project.write({"P.lean": "def Claim : Prop := 1 = 2", "obligations/m/mission.toml": nodes})
    assert [it["node"] for it in project.problems("names-a-claim")] == ["m/goal"]


def test_without_a_plan_the_unfinished_declarations_are_the_mission(project):
    nodes = project.write({"P.lean": SOURCE}).nodes()
    assert {name: node["role"] for name, node in nodes.items()} == {
        "project/base": "infrastructure",
        "project/glue": "infrastructure",
        "project/top": "goal",
        "project/elsewhere": "goal",
    }


def test_a_large_project_follows_holes_as_a_small_one_does(project, monkeypatch):
    users = "import P\ntheorem user : 0 = 1 := elsewhere\ntheorem elsewhere_too : True := trivial"
    project.write({"P.lean": SOURCE, "P/Users.lean": users})
    small = project.statuses()
    monkeypatch.setattr(taint, "_LARGE_PROJECT_BYTES", 0)
    assert {it.name: it.status for it in Workspace(find_project(project.root)).declarations} == small
    assert (small["top"], small["user"]) == ("conditional", "conditional")


def test_a_chain_fifty_thousand_deep(project):
    steps = "".join(f"theorem t{n + 1} : False := t{n}\n" for n in range(50_000))
    project.write({"P.lean": f"theorem t0 : False := sorry\n{steps}"})
    assert "prove   t0 (unlocks 50,000)" in project.run("status").stdout
    assert "⋮ 49,999 steps between\n  └─ t0  open  P.lean:1\n" in project.run("show", "t50000").stdout


@pytest.mark.parametrize(("done", "total", "shown"), [(0, 0, 0), (1, 999, 1), (998, 999, 99), (9, 9, 100)])
def test_progress_never_rounds_to_nothing_or_everything(done, total, shown):
    assert percent(done, total) == shown
