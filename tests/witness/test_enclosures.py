"""The ball arithmetic that confirms refutations on ℝ compiles with the least imports, and decides."""

import os
from contextlib import closing

import pytest

from benchmarks.lean_statements import open_lake
from tracker.lean.elaborated.proving import accepts
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness import enclosures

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


@pytest.mark.skipif(not os.environ.get("MATHLIB"), reason="set MATHLIB to the folder of a built Mathlib")
@pytest.mark.parametrize("module", CLAIMS)
def test_lean_decides_comparisons_by_balls(lean, tmp_path, module):
    names, claims = CLAIMS[module]
    commands = enclosures.commands_for([f"Real.{name}" for name in names.split()])
    examples = [f"\nexample : {claim} := by {enclosures.TACTIC}" for claim in claims]
    with closing(Worker(open_lake(tmp_path))) as worker:
        assert accepts(worker, Import.of(f"Mathlib.{module}"), "".join(commands + examples))
