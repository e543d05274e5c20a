"""One small file on a built Mathlib, with a blueprint that names Mathlib's theorems."""

import json
from pathlib import Path

SOURCE = """\
import Mathlib.Analysis.SpecialFunctions.Log.Base

noncomputable def gap (x : ℝ) : ℝ := x - 1 - Real.log x

theorem gap_nonneg {x : ℝ} (hx : 0 < x) : 0 ≤ gap x := by
  unfold gap
  linarith [Real.log_le_sub_one_of_pos hx]

theorem sharp (x : ℝ) : x < Real.exp x := sorry

theorem main (x : ℝ) : 0 < Real.exp x - x ∧ Real.logb 2 1 = 0 := ⟨sub_pos.2 (sharp x), by simp⟩
"""
NODES = {
    "log-mul": "Real.log_mul",
    "sqrt": "Real.sqrt_nonneg, Real.rpow_natCast",
    "gap": "gap_nonneg",
    "sharp": "sharp",
    "main": "main",
    "typo": "Real.log_mull",
}


def requiring(mathlib: Path) -> str:
    """The lines of a lakefile that use that Mathlib, and the dependencies that were built with it."""
    packages, path = (json.dumps(str(folder.resolve())) for folder in (mathlib / ".lake/packages", mathlib))
    return f'packagesDir = {packages}\n[[require]]\nname = "mathlib"\npath = {path}\n'


def write_project(root: Path, mathlib: Path) -> Path:
    lemmas = (
        rf"\begin{{lemma}}\label{{{at}}}\lean{{{names}}} $x$ \end{{lemma}}" for at, names in NODES.items()
    )
    files = {
        "lakefile.toml": (
            f'name = "p"\ndefaultTargets = ["P"]\n{requiring(mathlib)}[[lean_lib]]\nname = "P"\n'
        ),
        "lean-toolchain": (mathlib / "lean-toolchain").read_text(),
        "P.lean": SOURCE,
        "blueprint/src/web.tex": "\n".join([r"\begin{document}", *lemmas, r"\end{document}"]),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root
