import pytest

from tests.witness.support import HEADER, mission, source

TRUE = "n=range(4)", "at_most(n, 2 * n)"
FALSE = "n=range(4)", "less(n, 2 * n)"
LEAN = """\
def factor : Nat := 2
def bounded : Fin 3 := ⟨1, sorry⟩
section
variable (n : Nat)
/-- Doubling. -/
theorem grows : n + bounded.val ≤ factor * n + 1 := sorry
end
theorem other : 1 = 1 := rfl
"""
HARMLESS = [
    ("+ 1 := sorry", "+ 1 := by simp [bounded, factor]; omega"),
    ("⟨1, sorry⟩", "⟨1, by decide⟩"),
    ("Doubling.", "Twice."),
    (" ≤ factor", " ≤ -- a remark\n    factor"),
    ("1 = 1", "2 = 2"),
]
MEANINGFUL = [("Nat := 2", "Nat := 3"), ("(n : Nat)", "(n : Fin 5)"), ("⟨1,", "⟨0,")]


def start(project, witness, lean=LEAN):
    files = mission("m", {"a": witness})
    files["obligations/m/mission.toml"] += 'lean = "grows"\n'
    project.write({**files, "P.lean": lean})


def outcome(project):
    return project.nodes()["m/a"]["witness"]["outcome"]


def edited(changes):
    text = LEAN
    for old, new in changes:
        text = text.replace(old, new)
    return {"P.lean": text}


def test_only_a_change_of_meaning_makes_a_result_stale(project):
    start(project, TRUE)
    project.run("witness")
    assert outcome(project.write(edited(HARMLESS[:1] + HARMLESS[2:]))) == "supported"
    assert [outcome(project.write(edited([change]))) for change in MEANINGFUL] == ["stale"] * 3
    assert "the statement has changed and the witness has not" in project.run("witness").stdout
    assert outcome(project) == "supported"


@pytest.mark.usefixtures("lean")
def test_building_and_proving_change_no_statement(project):
    start(project, TRUE)
    project.run("witness")
    project.run("build")
    assert outcome(project) == "supported"
    project.run("witness")
    project.write(edited(HARMLESS)).run("build")
    assert (outcome(project), project.nodes()["m/a"]["status"]) == ("supported", "proved")
    project.write(edited(HARMLESS + MEANINGFUL[:1])).run("build")
    assert outcome(project) == "stale"
    project.write({"obligations/m/witnesses.py": HEADER + source(*FALSE, node="a")})
    assert [it["code"] for it in project.json("witness", code=1)["problems"]] == ["proved-but-refuted"]


def test_every_node_that_rests_on_a_refuted_one_is_a_problem(project):
    project.write(mission("m", {"a": FALSE}))
    plan = '[nodes.b]\nrole = "milestone"\nuses = ["m/a"]\n[nodes.c]\nrole = "goal"\nuses = ["b"]\n'
    project.write({"obligations/n/mission.toml": plan + '[nodes.d]\nrole = "companion"'})
    project.run("witness", code=1)
    messages = [it["message"] for it in project.problems("rests-on-refuted")]
    assert [message.partition(", whose")[0] for message in messages] == [
        "`n/b` rests on `m/a`",
        "`n/c` rests on `m/a` (through `n/b`)",
    ]
    assert "0 < 0" in project.run("show", "m/a").stdout


def test_a_witness_for_no_node_is_a_problem(project):
    project.write(mission("m", {"growth": TRUE}))
    project.write({"obligations/m/witness_typo.py": HEADER + source(*TRUE, node="grwoth")})
    [problem] = project.problems("witness-unknown-node")
    assert "did you mean `growth`?" in problem["message"]
    assert "[witness-unknown-node]" in project.run("witness", code=1).stdout
