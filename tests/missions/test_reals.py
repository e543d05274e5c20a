"""`RealField` has an instance. This needs a built Mathlib, which the variable `MATHLIB` names."""

import os
import shutil
from pathlib import Path

import pytest

from benchmarks.mathlib_project import requiring
from tests.missions.support import MISSIONS
from tests.support import Folder

PLAN = """
    [nodes.reals]
    role = "goal"
    lean = ["Reals.realField", "Reals.one_sub_inv_le_log"]
"""


@pytest.mark.skipif(not os.environ.get("MATHLIB"), reason="set MATHLIB to a built Mathlib's folder")
def test_the_real_numbers_of_mathlib_are_a_real_field(lean, tmp_path):
    mathlib = Path(os.environ["MATHLIB"]).resolve()
    project = Folder(tmp_path / "project").write(
        {
            "lakefile.toml": (
                'name = "reals"\ndefaultTargets = ["Reals"]\nlean_lib = [{name = "Reals"}]\n'
                f'{requiring(mathlib)}[[require]]\nname = "missions"\npath = "../missions"\n'
            ),
            "lean-toolchain": (mathlib / "lean-toolchain").read_text(),
            "obligations/reals/mission.toml": PLAN,
        }
    )
    shutil.copytree(MISSIONS / "lean", tmp_path / "missions", ignore=shutil.ignore_patterns(".lake"))
    shutil.copy(MISSIONS / "mathlib/Reals.lean", project.root)
    project.run("build", "--recheck")
    (mission,) = project.json("status")["missions"]
    assert [it["status"] for it in mission["nodes"] if it["declared"]] == ["proved"]
