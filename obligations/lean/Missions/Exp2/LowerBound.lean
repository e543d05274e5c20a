import Missions.Exp2.Alternating
import Missions.Exp2.Constant

/-! # Theorem 1: no rate saves EXP2 -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d n : Nat}

/-- A number `m` that beats both regrets has `m ^ 2 > n d³ / 10⁴`: multiply the two comparisons. -/
private theorem beats_both {n d η m : ℝ} (hn : 0 ≤ n) (hd : 0 ≤ d) (hη : 0 < η)
    (small : m ≤ 4 / 100 * n * d) (first : n * d / 16 * tanh (η * d / 8) < m)
    (second : d * log 2 / (12 * η) < m) : 0 < m ∧ n * d ^ 3 / 10000 < m ^ 2 := by
  have size := mul_nonneg hn hd
  have rate := mul_nonneg (Std.le_of_lt hη) hd
  have low_rate : d < 24 * η * m := by
    have := mt (le_div_iff (show 0 < 12 * η by grind_linarith)).mpr (Std.not_le_of_gt second)
    have := mul_le_mul_of_nonneg_left half_le_log_two hd
    grind_linarith
  have pos : 0 < m := Std.not_le.mp fun h => by
    have := mul_le_mul_of_nonneg_left h (Std.le_of_lt hη); grind_linarith
  have high_rate : 9 / 3200 * (n * d * (η * d)) < m := by
    have := mul_le_mul_of_nonneg_left (le_tanh_mul (η * d / 8)) size
    have := mul_pos (a := m - n * d / 16 * tanh (η * d / 8)) (b := 1 + η * d / 8)
      (by grind_linarith) (by grind_linarith)
    have := mul_le_mul_of_nonneg_left small rate
    grind_linarith
  have := Lean.Grind.OrderedRing.mul_lt_mul_of_pos_left high_rate pos
  have := mul_le_mul_of_nonneg_left (Std.le_of_lt low_rate) (mul_nonneg size hd)
  have := mul_nonneg (mul_nonneg size hd) hd
  exact ⟨pos, by grind_linarith⟩

/-- Whatever the rate, one of the two regrets is large. -/
theorem rate_tradeoff (n d : Nat) {η : ℝ} (hη : 0 < η) :
    min (4 / 100 * n * d : ℝ) (1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ))
      ≤ max (n * d / 16 * tanh (η * d / 8)) (min (d * log 2 / (12 * η)) (n * d / 12)) := by
  have hn := cast_nonneg (ℝ := ℝ) n
  have hd := cast_nonneg (ℝ := ℝ) d
  have linear := min_le (a := (4 / 100 * n * d : ℝ))
    (b := 1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ)).mpr (.inl (Std.le_refl _))
  have root := min_le (a := (4 / 100 * n * d : ℝ))
    (b := 1 / 100 * d * sqrt (d : ℝ) * sqrt (n : ℝ)).mpr (.inr (Std.le_refl _))
  generalize min (4 / 100 * n * d : ℝ) _ = m at linear root
  refine le_max.mpr (Classical.or_iff_not_imp_left.mpr fun first => le_min.mpr
    ⟨Std.not_lt.mp fun second => ?_, by have := mul_nonneg hn hd; grind_linarith⟩)
  obtain ⟨pos, large⟩ := beats_both hn hd hη linear (Std.not_le.mp first) second
  have square := sq_le_sq (Std.le_of_lt pos) root
  simp only [Lean.Grind.CommSemiring.mul_pow, sq_sqrt hn, sq_sqrt hd] at square
  grind_linarith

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
  have : 0 < log (2 : ℝ) := by have := @half_le_log_two ℝ _; grind_linarith
  have gap := div_pos this (mul_pos pos (cast_pos rounds))
  generalize log 2 / (η * n) = ε at gap
  unfold constant
  grind

end Exp2
