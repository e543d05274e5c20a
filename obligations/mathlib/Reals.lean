import Mathlib.Analysis.SpecialFunctions.Log.Basic
import Missions.Foundations.Calculus

/-!
# The real numbers exist

Mathlib's `ℝ` is a `RealField`, so the missions' theorems are theorems about it. This file is outside
the missions' Lake project, which needs no Mathlib. `tests/missions/test_reals.py` builds it.
-/

noncomputable instance Reals.realField : Foundations.RealField ℝ where
  exists_lub S nonempty := fun ⟨b, bound⟩ =>
    have ⟨s, lub⟩ := Real.exists_isLUB (s := {x | S x}) nonempty ⟨b, fun x => bound x⟩
    ⟨s, fun _ mem => lub.1 mem, fun _ upper => lub.2 fun x => upper x⟩
  sqrt := Real.sqrt
  sqrt_nonneg _ := Real.sqrt_nonneg _
  sq_sqrt := Real.sq_sqrt
  exp := Real.exp
  exp_add := Real.exp_add
  one_add_le_exp x := (add_comm 1 x).trans_le (Real.add_one_le_exp x)
  log := Real.log
  exp_log := Real.exp_log

/-- The operations are Mathlib's own, so a theorem of the missions closes a goal in Mathlib's terms. -/
theorem Reals.one_sub_inv_le_log {x : ℝ} (pos : 0 < x) : 1 - 1 / x ≤ Real.log x :=
  Foundations.one_sub_inv_le_log pos
