import Missions.Foundations.Order

/-! # Square root, exponential and logarithm: what follows from their laws -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ] {a b : ℝ}

theorem le_sqrt (h : a ^ 2 ≤ b) : a ≤ sqrt b := by
  have hb : 0 ≤ b := Std.le_trans (sq_nonneg a) h
  exact le_of_sq_le_sq (by rwa [sq_sqrt hb]) (sqrt_nonneg hb)

theorem sqrt_le (ha : 0 ≤ a) (hb : 0 ≤ b) (h : a ≤ b ^ 2) : sqrt a ≤ b :=
  le_of_sq_le_sq (by rwa [sq_sqrt ha]) hb

theorem sqrt_eq (hb : 0 ≤ b) (h : a = b ^ 2) : sqrt a = b :=
  Std.le_antisymm (sqrt_le (h ▸ sq_nonneg b) hb (by grind)) (le_sqrt (by grind))

theorem sqrt_le_sqrt (ha : 0 ≤ a) (h : a ≤ b) : sqrt a ≤ sqrt b :=
  le_sqrt (by rwa [sq_sqrt ha])

theorem sqrt_zero : sqrt (0 : ℝ) = 0 := sqrt_eq (Std.le_refl 0) (by grind)

theorem sqrt_mul (ha : 0 ≤ a) (hb : 0 ≤ b) : sqrt (a * b) = sqrt a * sqrt b :=
  sqrt_eq (mul_nonneg (sqrt_nonneg ha) (sqrt_nonneg hb))
    (by rw [Lean.Grind.CommSemiring.mul_pow, sq_sqrt ha, sq_sqrt hb])

theorem sqrt_pos (ha : 0 < a) : 0 < sqrt a := by
  have := sq_sqrt (Std.le_of_lt ha)
  have := sqrt_nonneg (Std.le_of_lt ha)
  have : sqrt a ≠ 0 := by grind
  grind

theorem exp_zero : exp (0 : ℝ) = 1 := by
  have := one_add_le_exp (0 : ℝ)
  have : exp (0 : ℝ) ≠ 0 := by grind
  have : exp (0 : ℝ) = exp 0 * exp 0 := by rw [← exp_add]; congr 1; grind
  grind

theorem exp_pos (a : ℝ) : 0 < exp a := by
  have : exp a = exp (a / 2) * exp (a / 2) := by rw [← exp_add]; congr 1; grind
  have : exp a * exp (-a) = 1 := by rw [← exp_add, ← exp_zero]; congr 1; grind
  have : exp a ≠ 0 := by grind
  have := sq_nonneg (exp (a / 2))
  grind

theorem exp_mul_cast (a : ℝ) (n : Nat) : exp (a * n) = exp a ^ n := by
  induction n with
  | zero => rw [cast_zero, Lean.Grind.Semiring.mul_zero, exp_zero, Lean.Grind.Semiring.pow_zero]
  | succ n ih => rw [Lean.Grind.Semiring.pow_succ, ← ih, ← exp_add, cast_succ]; congr 1; grind

theorem exp_lt_exp (h : a < b) : exp a < exp b := by
  have hb : exp b = exp a * exp (b - a) := by rw [← exp_add]; congr 1; grind
  have := one_add_le_exp (b - a)
  have : 0 < exp a * (exp (b - a) - 1) := mul_pos (exp_pos a) (by grind)
  grind

theorem exp_le_exp : exp a ≤ exp b ↔ a ≤ b := by
  have := @exp_lt_exp _ _ a b
  have := @exp_lt_exp _ _ b a
  grind

theorem log_exp (a : ℝ) : log (exp a) = a := by
  have h := exp_log (exp_pos a)
  exact Std.le_antisymm (exp_le_exp.mp (by grind)) (exp_le_exp.mp (by grind))

theorem log_one : log (1 : ℝ) = 0 := by rw [← exp_zero, log_exp]

theorem log_mul (ha : 0 < a) (hb : 0 < b) : log (a * b) = log a + log b := by
  rw [← log_exp (log a + log b), exp_add, exp_log ha, exp_log hb]

theorem log_le_log (ha : 0 < a) (h : a ≤ b) : log a ≤ log b := by
  rwa [← exp_le_exp, exp_log ha, exp_log (by grind)]

theorem one_sub_inv_le_log (ha : 0 < a) : 1 - 1 / a ≤ log a := by
  have h : exp (log a) * exp (-log a) = 1 := by rw [← exp_add, ← exp_zero]; congr 1; grind
  rw [exp_log ha] at h
  have : exp (-log a) = 1 / a := by grind
  have := one_add_le_exp (-log a)
  grind

theorem log_le_sub_one (ha : 0 < a) : log a ≤ a - 1 := by
  have := one_add_le_exp (log a)
  rw [exp_log ha] at this
  grind

theorem half_le_log_two : 1 / 2 ≤ log (2 : ℝ) := by
  have := one_sub_inv_le_log (a := (2 : ℝ)) (by grind)
  grind

theorem log_div (ha : 0 < a) (hb : 0 < b) : log (a / b) = log a - log b := by
  have := log_mul (div_pos ha hb) hb
  rw [div_mul_cancel hb] at this
  grind_linarith

/-- The hyperbolic tangent. -/
def tanh (a : ℝ) : ℝ := (exp a - exp (-a)) / (exp a + exp (-a))

theorem tanh_eq (a : ℝ) : tanh a = 1 - 2 / (exp (2 * a) + 1) := by
  have inverse : exp a * exp (-a) = 1 := by rw [← exp_add, ← exp_zero]; congr 1; grind
  have double : exp (2 * a) = exp a * exp a := by rw [← exp_add]; congr 1; grind
  have : exp a + exp (-a) ≠ 0 := by grind [exp_pos a, exp_pos (-a)]
  have : exp (2 * a) + 1 ≠ 0 := by grind [exp_pos (2 * a)]
  rw [tanh]
  grobner

theorem tanh_le_one (a : ℝ) : tanh a ≤ 1 := by
  have : 0 < 2 / (exp (2 * a) + 1) := div_pos (by grind) (by grind [exp_pos (2 * a)])
  rw [tanh_eq]
  grind_linarith

theorem le_tanh_mul (a : ℝ) : a ≤ tanh a * (1 + a) := by
  have : 2 * (1 + a) / (exp (2 * a) + 1) ≤ 1 :=
    (div_le_iff (by grind [exp_pos (2 * a)])).mpr (by grind [one_add_le_exp (2 * a)])
  rw [tanh_eq]
  grind_linarith

end Foundations
