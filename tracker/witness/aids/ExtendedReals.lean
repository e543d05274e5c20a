-- `norm_num` cannot compute in `ℝ≥0∞`, so these lemmas move every operation to `ℝ`.

namespace ObligationsExtended

noncomputable def finite (x : ℝ) : ENNReal := ENNReal.ofReal x

variable (x y : ℝ)

theorem clipped : finite (max x 0) = finite x := by simp [finite]

@[scoped simp] theorem of_real : ENNReal.ofReal x = finite x := rfl
@[scoped simp] theorem zero : (0 : ENNReal) = finite 0 := ENNReal.ofReal_zero.symm
@[scoped simp] theorem one : (1 : ENNReal) = finite 1 := ENNReal.ofReal_one.symm
@[scoped simp] theorem numeral (n : ℕ) [n.AtLeastTwo] : (no_index (OfNat.ofNat n) : ENNReal) = finite (OfNat.ofNat n) :=
  (ENNReal.ofReal_ofNat n).symm
@[scoped simp] theorem to_real : (finite x).toReal = max x 0 := ENNReal.toReal_ofReal'
@[scoped simp] theorem ne_top : finite x ≠ ⊤ := ENNReal.ofReal_ne_top
@[scoped simp] theorem top_ne : ⊤ ≠ finite x := ENNReal.top_ne_ofReal
@[scoped simp] theorem lt_top : finite x < ⊤ := ENNReal.ofReal_lt_top
@[scoped simp] theorem le : finite x ≤ finite y ↔ x ≤ y ∨ x ≤ 0 := ENNReal.ofReal_le_ofReal_iff'
@[scoped simp] theorem lt : finite x < finite y ↔ x < y ∧ 0 < y := ENNReal.ofReal_lt_ofReal_iff'
@[scoped simp] theorem eq : finite x = finite y ↔ max x 0 = max y 0 := by
  rw [← to_real, ← to_real, ENNReal.toReal_eq_toReal_iff' (ne_top x) (ne_top y)]
@[scoped simp] theorem add : finite x + finite y = finite (max x 0 + max y 0) := by
  rw [← clipped x, ← clipped y]; exact (ENNReal.ofReal_add (le_max_right _ _) (le_max_right _ _)).symm
@[scoped simp] theorem sub : finite x - finite y = finite (x - max y 0) := by
  rw [← clipped y]; exact (ENNReal.ofReal_sub x (le_max_right _ _)).symm
@[scoped simp] theorem mul : finite x * finite y = finite (max x 0 * y) := by
  rw [← clipped x]; exact (ENNReal.ofReal_mul (le_max_right _ _)).symm
@[scoped simp] theorem pow (n : ℕ) : finite x ^ n = finite (max x 0 ^ n) := by
  rw [← clipped x]; exact (ENNReal.ofReal_pow (le_max_right _ _) n).symm
@[scoped simp] theorem inv : (finite x)⁻¹ = if 0 < x then finite x⁻¹ else ⊤ := by
  split
  · exact (ENNReal.ofReal_inv_of_pos ‹_›).symm
  · exact ENNReal.inv_eq_top.2 (ENNReal.ofReal_of_nonpos (not_lt.1 ‹_›))
@[scoped simp] theorem div (a b : ENNReal) : a / b = a * b⁻¹ := rfl
@[scoped simp] theorem top_mul : ⊤ * finite x = if 0 < x then ⊤ else finite 0 := by
  split
  · exact ENNReal.top_mul (ENNReal.ofReal_pos.2 ‹_›).ne'
  · rw [finite, ENNReal.ofReal_of_nonpos (not_lt.1 ‹_›), mul_zero]; exact zero
@[scoped simp] theorem mul_top : finite x * ⊤ = if 0 < x then ⊤ else finite 0 := by rw [mul_comm, top_mul]

end ObligationsExtended
