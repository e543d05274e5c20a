"""What a build showed to be false is offered to no prover when another proof outdates that build."""

from tests.proving.conftest import answered, project_of
from tests.support import LAKEFILE, Folder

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


def test_no_proof_may_rest_on_a_statement_whose_disproof_awaits_a_build(lean, tmp_path):
    user = "theorem user : 5 < 2 ^ 70 := sorry\n"
    project = project_of(tmp_path / "project", {"P/Low.lean": LOW + user, "P.lean": HIGH})
    answered(project, "low", tmp_path, "n + 1 := sorry", "n + 1 := by omega", "--apply", code=0)
    resting = ("5 < 2 ^ 70 := sorry", "5 < 2 ^ 70 := denied_above 5")
    verdict = answered(project, "user", tmp_path, *resting, "--apply", code=1)
    assert [reason["code"] for reason in verdict["reasons"]] == ["hole-not-allowed"]
    project.edit("P/Low.lean", *resting)
    assert "`denied_above`, which is refuted" in project.run("verify", "user", code=1).stdout
    project.edit("P/Low.lean", resting[1], resting[0])
    project.edit("P/Low.lean", "(n : Nat) : n < 2 ^ 70", "(n : Fin 9) : n.val < 2 ^ 70")
    assert answered(project, "user", tmp_path, *resting, code=0)["status"] == "conditional"


def test_a_disproof_is_forgotten_once_a_dependency_gives_the_words_another_meaning(lean, tmp_path):
    Folder(tmp_path / "other").write(
        {"lakefile.toml": 'name = "other"\n[[lean_lib]]\nname = "Other"\n', "Other.lean": "def size := 0\n"}
    )
    files = {
        "lakefile.toml": LAKEFILE + '[[require]]\nname = "other"\npath = "../other"\n',
        "P/Low.lean": "import Other\ntheorem one : size = 1 := sorry\ntheorem user : 2 * size = 2 := sorry\n",
        "P.lean": "import P.Low\ntheorem no : ¬ type_of% @one := by decide\n",
    }
    project = project_of(tmp_path / "project", files)
    assert to_prove(project) == {"user"}
    project.edit("../other/Other.lean", "0", "1")
    assert answered(project, "user", tmp_path, "sorry", "by rw [one]", code=0)["status"] == "conditional"
