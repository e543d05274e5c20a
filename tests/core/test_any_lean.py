"""A project's life in Lean that every supported version accepts. The workflow runs it on each of them."""

from tests.gate.support import MISSION, Gated
from tests.support import LAKEFILE as PLAIN_LAKEFILE
from tests.support import Folder

LAKEFILE = """
    import Lake
    open Lake DSL
    package p
    require dep from ".." / "dep"
    @[default_target] lean_lib P
"""
SOURCE = """
    import Q
    def bound : Nat := 10
    theorem small : 3 < bound := by decide
    theorem on_hole : 2 = 1 := hole.symm
    theorem fast : 10 * 10 = 100 := by native_decide
"""


def test_build_lock_and_check(lean, tmp_path):
    theirs = {
        "lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Q"\n',
        "Q.lean": "theorem hole : 1 = 2 := sorry",
    }
    Folder(tmp_path / "dep").write(theirs)
    plan = '[nodes.small]\nrole = "goal"\nlean = ["small", "Nat.add_comm"]\n'
    project = Gated(tmp_path / "p").write({"lakefile.lean": LAKEFILE, "P.lean": SOURCE, MISSION: plan})
    project.run("build")
    expected = {"bound": "proved", "small": "proved", "on_hole": "conditional", "fast": "axiomatic"}
    assert project.statuses() == expected
    project.lock()
    assert project.verdict()["passed"]
    project.edit("P.lean", ":= 10\n", ":= 11\n")
    assert project.statuses()["small"] == "unchecked"
    project.run("build")
    assert project.statuses() == expected
    assert project.codes() == {"statement-changed"}


def test_witness_attempt_and_verify(lean, tmp_path):
    source = """
        theorem wrong (a b : Nat) (h : a < b) : a < (a + b) / 2 := sorry
        theorem right (l : List Nat) (n : Int) : (if 0 ≤ n then l.length else 0) ≤ l.length + 1 := sorry
        theorem easy (n : Nat) : n ≤ n + 1 := sorry
    """
    project = Gated(tmp_path / "p").write({"lakefile.toml": PLAIN_LAKEFILE, "P.lean": source})
    project.run("build")
    outcomes = {result["name"]: result["outcome"] for result in project.json("witness", code=1)["derived"]}
    assert outcomes == {"wrong": "refuted", "right": "supported", "easy": "supported"}
    project.run("attempt", "easy", "--tactic", "omega", "--apply")
    answer = project.json("problem", "right")["text"].removesuffix("sorry\n") + "by split <;> omega\n"
    (file := tmp_path / "Right.lean").write_text(answer, "utf-8")
    project.run("verify", "right", file, "--apply")
    assert project.statuses() == {"wrong": "disproved", "right": "proved", "easy": "proved"}
