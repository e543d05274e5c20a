import Missions.Foundations.Limits

/-! # Bounds on the logarithm that are exact to second order at 1 -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ] {t : ℝ}

/-- A function that rises only to second order does not rise: cut the way into many short steps. -/
private theorem le_of_rise_le_sq (φ : ℝ → ℝ) (ht : 1 ≤ t)
    (rise : ∀ x h, 1 ≤ x → 0 ≤ h → φ (x + h) ≤ φ x + h ^ 2) : φ t ≤ φ 1 := by
  refine le_of_forall_small (c := t - 1) fun ε hε _ => ?_
  obtain ⟨n, many⟩ := exists_nat_ge ((t - 1) / ε)
  have pos : (0 : ℝ) < (n + 1 : Nat) := cast_pos n.succ_pos
  have length : 0 ≤ t - 1 := by grind_linarith
  have short : (t - 1) / (n + 1 : Nat) ≤ ε := by
    rw [div_le_iff pos, Lean.Grind.CommSemiring.mul_comm, ← div_le_iff hε]
    exact Std.le_trans many (cast_le n.le_succ)
  have hh := div_nonneg length (Std.le_of_lt pos)
  have total := div_mul_cancel (a := t - 1) pos
  generalize (t - 1) / (n + 1 : Nat) = h at short hh total
  have steps (k : Nat) : φ (1 + h * k) ≤ φ 1 + h * (h * k) := by
    induction k with
    | zero => rw [cast_zero, show 1 + h * 0 = 1 by grobner]; grind_linarith
    | succ k ih =>
      have := mul_nonneg hh (cast_nonneg k)
      have := rise (1 + h * k) h (by grind_linarith) hh
      rw [cast_succ, show 1 + h * (k + 1) = 1 + h * k + h by grobner]
      grind_linarith
  have last := steps (n + 1)
  rw [total, show 1 + (t - 1) = t by grobner] at last
  have := mul_le_mul_of_nonneg_right short length
  grind_linarith

theorem log_le_of_one_le (ht : 1 ≤ t) : log t ≤ (t - 1 / t) / 2 := by
  have falls := le_of_rise_le_sq (fun t => log t - (t - 1 / t) / 2) ht fun x h hx hh => by
    obtain ⟨x_pos, y_pos⟩ : 0 < x ∧ 0 < x + h := by grind_linarith
    have tangent := log_le_sub_one (div_pos y_pos x_pos)
    rw [log_div y_pos x_pos] at tangent
    have := mul_nonneg hh (sq_nonneg (x - 1))
    have := mul_le_mul_of_nonneg_left hx (sq_nonneg h)
    have := mul_le_mul_of_nonneg_left (show 1 ≤ x + h by grind_linarith)
      (mul_nonneg (sq_nonneg h) (Std.le_of_lt x_pos))
    have := sq_nonneg h
    have : (x + h) / x - 1 - (h + 1 / x - 1 / (x + h)) / 2 ≤ h ^ 2 := by
      refine le_of_mul_le_mul_left ?_ (mul_pos x_pos y_pos)
      have := Std.ne_of_lt x_pos
      have := Std.ne_of_lt y_pos
      rw [show x * (x + h) * ((x + h) / x - 1 - (h + 1 / x - 1 / (x + h)) / 2)
        = (h ^ 2 * (2 - x) - h * (x - 1) ^ 2) / 2 by grobner]
      grind_linarith
    grind_linarith
  rw [log_one] at falls
  grind

theorem le_log_of_one_le (ht : 1 ≤ t) : 2 - 4 / (t + 1) ≤ log t := by
  have falls := le_of_rise_le_sq (fun t => -(4 / (t + 1)) - log t) ht fun x h hx hh => by
    obtain ⟨x_pos, y_pos, x_succ, y_succ⟩ : 0 < x ∧ 0 < x + h ∧ 0 < x + 1 ∧ 0 < x + h + 1 := by
      grind_linarith
    have tangent := log_le_sub_one (div_pos x_pos y_pos)
    rw [log_div x_pos y_pos] at tangent
    have : 4 / (x + 1) - 4 / (x + h + 1) + x / (x + h) - 1 ≤ h ^ 2 := by
      refine le_of_mul_le_mul_left ?_ (mul_pos (mul_pos x_succ y_succ) y_pos)
      have := Std.ne_of_lt y_pos
      have := Std.ne_of_lt x_succ
      have := Std.ne_of_lt y_succ
      rw [show (x + 1) * (x + h + 1) * (x + h) * (4 / (x + 1) - 4 / (x + h + 1) + x / (x + h) - 1)
        = h ^ 2 * (3 - x) - h * (x - 1) ^ 2 by grobner]
      have := mul_nonneg hh (sq_nonneg (x - 1))
      have := mul_le_mul_of_nonneg_left hx (sq_nonneg h)
      have := mul_le_mul_of_nonneg_left (show 1 ≤ x + h by grind_linarith)
        (mul_nonneg (sq_nonneg h) (Std.le_of_lt (mul_pos x_succ y_succ)))
      have := mul_nonneg (sq_nonneg h) (Std.le_of_lt (mul_pos x_succ y_pos))
      grind_linarith
    grind_linarith
  rw [log_one, show (1 + 1 : ℝ) = 2 by grobner] at falls
  grind_linarith

end Foundations
