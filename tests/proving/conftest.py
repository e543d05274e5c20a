import shutil

import pytest

from tests.gate.support import MISSION, Gated
from tests.support import LAKEFILE

BASE = """\
def bound : Nat := 10
def Small (n : Nat) : Prop := n < bound

theorem step (n : Nat) : n ≤ n + 1 := sorry

theorem unrelated : False := sorry
"""
SOURCE = """\
import P.Base

def T (n : Nat) : Nat := n + n

theorem earlier : T 1 = 2 := rfl

section
variable {m n : Nat} (h : m ≤ n)
include h
/-- Doubling keeps the order. -/
theorem monotone : T m ≤ T n := by
  unfold T
  sorry
end

theorem goal (n : Nat) : n ≤ n + 2 ∧ Small (T 2) := sorry

theorem later : Small (T 2) := (goal 0).2
"""
PLAN = """\
[nodes.step]
role = "milestone"
lean = "step"
witness = false

[nodes.goal]
role = "goal"
lean = "goal"
uses = ["step"]
witness = false
"""
LAKEFILE_APART = 'name = "p"\n' + "".join(
    f'[[lean_lib]]\nname = "{name}"\nglobs = ["{name}.+"]\n' for name in ("Theorems", "Solutions")
)
STATEMENT = "theorem goal (n : Nat) : n ≤ n + 2 ∧ Small (T 2) :="
PROOF = "⟨by omega, by simp [Small, T, bound]⟩"


def unbuilt(folder):
    options = "\n[leanOptions]\nautoImplicit = false\n"
    return Gated(folder).write(
        {"lakefile.toml": LAKEFILE + options, "P/Base.lean": BASE, "P.lean": SOURCE, MISSION: PLAN}
    )


@pytest.fixture(scope="module")
def shared(lean, tmp_path_factory):
    """Built and committed. Tests that take it leave its files as they are."""
    project = unbuilt(tmp_path_factory.mktemp("shared") / "project").write({".gitignore": ".lake\n"})
    project.run("build")
    project.commit()
    return project


@pytest.fixture
def built(shared, tmp_path):
    return copy_of(shared, tmp_path)


def project_of(folder, files):
    """Built and committed, without a plan."""
    project = Gated(folder).write({"lakefile.toml": LAKEFILE, ".gitignore": ".lake\n", **files})
    project.run("build")
    project.commit()
    return project


def copy_of(project, folder):
    return Gated(shutil.copytree(project.root, folder / "project", symlinks=True))


def answered(project, name, folder, old, new, *options, code):
    """The verdict on the task's problem file, with its last `old` replaced."""
    above, found, below = project.json("problem", name)["text"].rpartition(old)
    assert found
    (file := folder / "Answer.lean").write_text(above + new + below, encoding="utf-8")
    result = project.json("verify", name, file, *options, code=code)
    assert result["passed"] == (code == 0) == (not result["reasons"])
    return result


def codes(result):
    return [reason["code"] for reason in result["reasons"]]
