"""What a build showed to be false is offered to no prover when another proof outdates that build."""

from tests.proving.conftest import answered, project_of

LOW = """\
def limit : Nat := 5
theorem low (n : Nat) : n ≤ n + 1 := sorry
theorem denied_above (n : Nat) : n < 2 ^ 70 := sorry
"""
NEGATION = "theorem no : ¬ type_of% @denied_above := fun h => Nat.lt_irrefl _ (h _)\n"
HIGH = f"""\
import P.Low
{NEGATION}theorem refuted (n : Nat) (h : n < 3) : n * n + 1 < limit := sorry
theorem vacuous (n : Nat) (h : n < 0) : n = 5 := sorry
theorem fine (n : Nat) : n ≤ n + 2 := sorry
"""


def to_prove(project):
    return {task["node"].partition("/")[2] for task in project.json("tasks", "--action", "prove")["tasks"]}


def test_a_doubt_lasts_until_the_statement_changes_or_a_build_clears_it(lean, tmp_path):
    project = project_of(tmp_path / "project", {"P/Low.lean": LOW, "P.lean": HIGH})
    for name in ("refuted", "vacuous"):
        project.run("witness", name, code=int(name == "refuted"))
    answered(project, "low", tmp_path, "sorry", "by omega", "--apply", code=0)
    assert to_prove(project) == {"fine"}
    (task,) = (task for task in project.json("tasks")["tasks"] if task["node"] == "project/refuted")
    assert (task["action"], task["status"], task["witness"]["outcome"]) == ("review", "open", "none")
    assert "obligations build" in task["instruction"]
    project.edit("P/Low.lean", ":= 5", ":= 6").edit("P.lean", NEGATION, "")
    assert to_prove(project) == {"fine", "refuted"}
    project.run("build")
    assert to_prove(project) == {"fine", "refuted", "denied_above"}
