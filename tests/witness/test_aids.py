"""The Lean text with which refutations on real numbers and on measures are confirmed."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.lean_statements import open_lake
from benchmarks.mathlib_project import requiring
from tests.support import DATA
from tests.witness.support import derived
from tracker.lean.elaborated.proving import accepts
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.aids import enclosures

pytestmark = pytest.mark.skipif(not os.environ.get("MATHLIB"), reason="set MATHLIB to a built Mathlib")

# By module of Mathlib: the primitives, and what must be proved of them.
CLAIMS = {
    "Analysis.Real.Sqrt": (
        "sqrt",
        ["√(-3) = 0 ∧ 1414213562 / 10 ^ 9 < √2 ∧ ¬ max (√2) 1 > 1414213563 / 10 ^ 9"],
    ),
    "Analysis.SpecialFunctions.Log.Basic": (
        "log",
        ["Real.log (-2) > 693147 / 10 ^ 6 ↔ Real.log 1000 < 691 / 100", "15 < Real.exp (Real.exp 1)"],
    ),
    "Analysis.SpecialFunctions.Pow.Real": (
        "rpow tanh",
        ["(-1 : ℝ) ^ (1 / 10 : ℝ) < 96 / 100", "Real.tan 2 < -2 ∧ Real.tanh Real.pi < 1"],
    ),
}


@pytest.mark.parametrize("module", CLAIMS)
def test_lean_decides_comparisons_by_balls_with_the_least_imports(lean, tmp_path, module):
    names, claims = CLAIMS[module]
    commands = enclosures.commands_for([f"Real.{name}" for name in names.split()])
    examples = [f"\nexample : {claim} := by {enclosures.TACTIC}" for claim in claims]
    with closing(Worker(open_lake(tmp_path))) as worker:
        assert accepts(worker, Import.of(f"Mathlib.{module}"), "".join(commands + examples))


def test_lean_confirms_refutations_on_finite_measures(lean, project):
    mathlib = Path(os.environ["MATHLIB"])
    if not (mathlib / ".lake/build/lib/lean/Mathlib/Probability/Moments/Variance.olean").is_file():
        pytest.skip("this Mathlib is not built as far as `Probability.Moments.Variance`")
    lakefile = f'name = "p"\ndefaultTargets = ["P"]\n{requiring(mathlib)}[[lean_lib]]\nname = "P"\n'
    files = {
        "lakefile.toml": lakefile,
        "lean-toolchain": (mathlib / "lean-toolchain").read_text("utf-8"),
        "P.lean": (DATA / "MeasureRefutations.lean").read_text("utf-8"),
    }
    project.write(files).run("build")
    assert {name: it["confirmed"] for name, it in derived(project).items()} == dict.fromkeys(
        ["additive", "product", "spread", "conditioned", "little_surprise"], True
    )
