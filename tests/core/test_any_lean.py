"""A project's life in Lean that every supported version accepts. The workflow runs it on each of them."""

from tests.gate.support import MISSION, Gated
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
    project.run("build", "--recheck")
    expected = {"bound": "proved", "small": "proved", "on_hole": "conditional", "fast": "axiomatic"}
    assert project.statuses() == expected
    project.lock()
    assert project.verdict()["passed"]
    project.edit("P.lean", ":= 10\n", ":= 11\n")
    assert project.statuses()["small"] == "unchecked"
    project.run("build")
    assert project.statuses() == expected
    assert project.codes() == {"statement-changed"}
