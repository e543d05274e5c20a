import Missions.Foundations.RealField

/-!
# Inequalities

`grind` proves ring identities and linear inequalities, but it does not multiply inequalities.
The lemmas here supply those products.
-/

namespace Foundations

open Lean.Grind Classical

export OrderedRing (mul_pos mul_nonneg mul_le_mul_of_nonneg_left mul_le_mul_of_nonneg_right)

variable {ℝ : Type} [RealField ℝ] {a b c : ℝ}

noncomputable scoped instance : Min ℝ := minOfLe
noncomputable scoped instance : Max ℝ := maxOfLe

/-- The absolute value, written `|a|`. -/
noncomputable def abs (a : ℝ) : ℝ := if 0 ≤ a then a else -a

@[inherit_doc abs] scoped macro:max atomic("|" noWs) a:term noWs "|" : term => `(abs $a)

@[grind =] theorem min_eq (a b : ℝ) : min a b = if a ≤ b then a else b := rfl
@[grind =] theorem max_eq (a b : ℝ) : max a b = if a ≤ b then b else a := rfl
@[grind =] theorem abs_eq (a : ℝ) : |a| = if 0 ≤ a then a else -a := rfl

theorem min_eq_right (h : b ≤ a) : min a b = b := by grind

theorem min_le : min a b ≤ c ↔ a ≤ c ∨ b ≤ c := by grind

theorem le_min : a ≤ min b c ↔ a ≤ b ∧ a ≤ c := by grind

theorem le_max : a ≤ max b c ↔ a ≤ b ∨ a ≤ c := by grind

theorem exists_pos_le (ha : 0 < a) (hb : 0 < b) : ∃ c, 0 < c ∧ c ≤ a ∧ c ≤ b := ⟨min a b, by grind⟩

theorem abs_nonneg (a : ℝ) : 0 ≤ |a| := by grind

theorem abs_le : |a| ≤ b ↔ -b ≤ a ∧ a ≤ b := by grind

theorem sq_abs (a : ℝ) : |a| ^ 2 = a ^ 2 := by grind

theorem sq_nonneg (a : ℝ) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg

theorem le_of_mul_le_mul_left (h : c * a ≤ c * b) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).mp h

theorem sq_le_sq (ha : 0 ≤ a) (h : a ≤ b) : a ^ 2 ≤ b ^ 2 := by
  have : 0 ≤ (b - a) * (b + a) := mul_nonneg (by grind) (by grind)
  grind

theorem le_of_sq_le_sq (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : a ≤ b := by
  apply byContradiction fun _ => ?_
  have : 0 < (a - b) * (a + b) := mul_pos (by grind) (by grind)
  grind

theorem le_of_sq_le_mul (h : a ^ 2 ≤ a * b) (hb : 0 ≤ b) : a ≤ b :=
  byContradiction fun far => far (le_of_mul_le_mul_left (c := a) (by grind) (by grind))

theorem zero_lt_one : (0 : ℝ) < 1 := OrderedRing.zero_lt_one

theorem pow_pos (ha : 0 < a) (n : Nat) : 0 < a ^ n := by
  induction n with
  | zero => rw [Semiring.pow_zero]; exact zero_lt_one
  | succ n ih => rw [Semiring.pow_succ]; exact mul_pos ih ha

/-! ## Quotients -/

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := by
  rw [Field.div_eq_mul_inv]
  exact mul_pos ha (Field.IsOrdered.inv_pos_iff.mpr hb)

theorem div_le_div_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  rw [Field.div_eq_mul_inv, Field.div_eq_mul_inv]
  exact mul_le_mul_of_nonneg_right h (Field.IsOrdered.inv_nonneg_iff.mpr hc)

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  have := div_le_div_right ha hb
  grind

theorem half_pos (ha : 0 < a) : 0 < a / 2 := by grind

theorem div_mul_cancel (hb : 0 < b) : a / b * b = a := Field.div_mul_cancel (Std.ne_of_lt hb).symm

theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [Field.div_eq_mul_inv, Field.IsOrdered.le_mul_inv_iff_mul_le _ _ hc]

theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  rw [← Field.IsOrdered.mul_le_mul_iff_of_pos_right hc, Field.div_mul_cancel (by grind)]

/-- An error that can be made as small as one likes is no error. -/
theorem le_of_forall_small (h : ∀ t, 0 < t → t ≤ 1 → a ≤ b + t * c) : a ≤ b := by
  apply byContradiction fun _ => ?_
  have hc : a - b ≤ c := by have := h 1; grind
  have := h ((a - b) / 2 / c) (div_pos (by grind) (by grind))
    ((div_le_iff (by grind)).mpr (by grind))
  rw [Field.div_mul_cancel (by grind)] at this
  grind

/-! ## Natural numbers -/

theorem cast_zero : ((0 : Nat) : ℝ) = 0 := Semiring.natCast_zero

theorem cast_add (m n : Nat) : ((m + n : Nat) : ℝ) = m + n := Semiring.natCast_add m n

theorem cast_succ (n : Nat) : ((n + 1 : Nat) : ℝ) = n + 1 := Semiring.natCast_succ n

theorem cast_nonneg (n : Nat) : (0 : ℝ) ≤ n := OrderedRing.natCast_nonneg

theorem cast_pos {n : Nat} (h : 0 < n) : (0 : ℝ) < n := OrderedRing.pos_natCast_of_pos n h

theorem cast_le {m n : Nat} (h : m ≤ n) : (m : ℝ) ≤ n := OrderedRing.natCast_le_natCast_of_le m n h

end Foundations
