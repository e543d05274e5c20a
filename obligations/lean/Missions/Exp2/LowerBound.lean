import Missions.Exp2.Adversaries
import Missions.Exp2.HardSet

/-! # Theorem 1: no rate saves EXP2 -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d n : Nat}

/-- Whatever the rate, one of the two regrets is large. -/
theorem rate_tradeoff (n d : Nat) {η : ℝ} (hη : 0 < η) :
    min (4 / 100 * n * d : ℝ) (1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ))
      ≤ max (n * d / 16 * tanh (η * d / 8)) (min (d * log 2 / (12 * η)) (n * d / 12)) := by
  sorry

/-- With `d ≤ n`, the bound of the theorem is the smaller of the two in `rate_tradeoff`. -/
private theorem bound_le (hn : d ≤ n) :
    1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ) ≤ 1 / 100 * n * d := by
  have roots := mul_le_mul_of_nonneg_right (sqrt_le_sqrt (cast_nonneg d) (cast_le hn))
    (sqrt_nonneg (cast_nonneg (ℝ := ℝ) n))
  rw [← Lean.Grind.Semiring.pow_two, sq_sqrt (cast_nonneg n)] at roots
  have := mul_le_mul_of_nonneg_left roots (cast_nonneg d)
  grind

/-- Theorem 1: on one action set, every rate can be forced to a regret of `d^{3/2} √n / 100`. -/
theorem lower_bound (hd : 4 ∣ d) (hn : d ≤ n) :
    ∃ 𝒜 : List (Action d), IsActionSet 𝒜 ∧ ∀ η : ℝ, 0 ≤ η →
      ∃ z : Nat → Fin d → ℝ, (∀ t i, 0 ≤ z t i ∧ z t i ≤ 1) ∧
        1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ) ≤ regret 𝒜 η z n := by
  refine ⟨hardSet d, isActionSet_hardSet hd, fun η hη => ?_⟩
  have small := bound_le (ℝ := ℝ) hn
  have size := mul_nonneg (cast_nonneg (ℝ := ℝ) n) (cast_nonneg d)
  by_cases zero : η = 0
  · refine ⟨constant d 1, by unfold constant; grind, ?_⟩
    rw [zero, zero_rate hd]
    grind
  have pos : 0 < η := by grind
  have tradeoff := rate_tradeoff n d pos
  rw [min_eq_right (by grind)] at tradeoff
  by_cases first : 1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ) ≤ n * d / 16 * tanh (η * d / 8)
  · refine ⟨alternating d, by unfold alternating; grind, Std.le_trans first ?_⟩
    rcases Nat.mod_two_eq_zero_or_one n with even | odd
    · exact Std.le_of_eq (alternating_regret hd even η).symm
    · exact (odd_horizon hd odd η).2
  have rounds : 1 ≤ n := Nat.pos_of_ne_zero fun none => first (by subst none; grind [cast_zero])
  have second := (le_max.mp tradeoff).resolve_left first
  refine ⟨_, ?_, Std.le_trans second (constant_regret hd rounds pos)⟩
  have : 0 < log (2 : ℝ) := by have := one_sub_inv_le_log (a := (2 : ℝ)); grind
  have gap := div_pos this (mul_pos pos (cast_pos rounds))
  generalize log 2 / (η * n) = ε at gap
  unfold constant
  grind

end Exp2
