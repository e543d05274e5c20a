import Missions.Foundations.Logarithm
import Missions.Hellinger.Definitions

/-! # Lemma A.10: KL under a bounded likelihood ratio -/

namespace Hellinger

open Foundations

variable {ℝ : Type} [RealField ℝ] {α : Type} [Fintype α] {p q : α → ℝ}

/-- KL is finite if `q` charges every point that `p` does. -/
theorem klDiv_eq (nonneg : ∀ a, 0 ≤ p a) (charged : ∀ a, p a ≠ 0 → q a ≠ 0) :
    klDiv p q = .finite (𝔼 a ∼ p, log (p a / q a)) := by
  rw [klDiv, if_neg fun ⟨a, pos, zero⟩ => charged a (Std.ne_of_lt pos).symm zero]
  refine congrArg _ (sum_congr fun a _ => ?_)
  split
  · rfl
  · rw [Std.le_antisymm (Std.not_lt.mp ‹_›) (nonneg a), Lean.Grind.Semiring.zero_mul]

/-- One term of the lemma, where the likelihood ratio is `t ^ 2` and `B` stands for `log V`. -/
private theorem term_le {t B : ℝ} (ht : 0 < t) (hB : 0 ≤ B) (le : 2 * log t ≤ B) :
    t ^ 2 * (2 * log t) - t ^ 2 + 1 ≤ (2 + B) * (t - 1) ^ 2 := by
  have := Std.ne_of_lt ht
  rcases Std.le_total (a := 1) (b := t) with large | small
  · have bound := mul_le_mul_of_nonneg_left (log_le_of_one_le large) (Std.le_of_lt ht)
    rw [show t * ((t - 1 / t) / 2) = (t ^ 2 - 1) / 2 by grobner] at bound
    have := mul_le_mul_of_nonneg_left bound (show 0 ≤ 2 * t - 1 by grind_linarith)
    have := mul_le_mul_of_nonneg_left le (mul_nonneg (Std.le_of_lt ht) (sq_nonneg (t - 1)))
    have := mul_le_mul_of_nonneg_left large (sq_nonneg (t - 1))
    exact le_of_mul_le_mul_left (by grind_linarith) ht
  · have pos : 0 < t + 1 := by grind_linarith
    have := Std.ne_of_lt pos
    have bound := le_log_of_one_le (t := 1 / t) ((le_div_iff ht).mpr (by grind_linarith))
    rw [show 1 / t + 1 = (t + 1) / t by grobner, Lean.Grind.Field.div_div_right,
      log_div zero_lt_one ht, log_one] at bound
    have bound := (le_div_iff (a := 2 + log t) (b := 4 * t) pos).mp (by grind_linarith)
    have := mul_le_mul_of_nonneg_left bound (sq_nonneg t)
    have := mul_le_mul_of_nonneg_left small (sq_nonneg (t - 1))
    have := mul_nonneg (mul_nonneg hB (sq_nonneg (t - 1))) (Std.le_of_lt pos)
    exact le_of_mul_le_mul_left (by grind_linarith) pos

private theorem mul_log_le {a b V : ℝ} (ha : 0 ≤ a) (hb : 0 ≤ b) (hV : 1 ≤ V) (ratio : a ≤ V * b) :
    a * log (a / b) - a + b ≤ (2 + log V) * (sqrt a - sqrt b) ^ 2 := by
  have hB : 0 ≤ log V := log_one (ℝ := ℝ) ▸ log_le_log zero_lt_one hV
  by_cases zero : a = 0
  · have := mul_nonneg hB hb
    rw [zero, sqrt_zero, show (0 - sqrt b) ^ 2 = sqrt b ^ 2 by grobner, sq_sqrt hb]
    grind_linarith
  have b_pos : 0 < b := Std.lt_of_le_of_ne hb fun zero => by subst zero; grind_linarith
  have pos : 0 < a / b := div_pos (Std.lt_of_le_of_ne ha (Ne.symm zero)) b_pos
  obtain ⟨t, ht, square⟩ : ∃ t, 0 < t ∧ t ^ 2 = a / b :=
    ⟨_, sqrt_pos pos, sq_sqrt (Std.le_of_lt pos)⟩
  have double : log (a / b) = 2 * log t := by
    rw [← square, Lean.Grind.Semiring.pow_two, log_mul ht ht]; grobner
  have term := term_le ht hB (double ▸ log_le_log pos ((div_le_iff b_pos).mpr ratio))
  obtain rfl : t ^ 2 * b = a := square ▸ div_mul_cancel b_pos
  rw [double, sqrt_mul (sq_nonneg t) hb, sqrt_eq (Std.le_of_lt ht) rfl,
    show (t * sqrt b - sqrt b) ^ 2 = (t - 1) ^ 2 * sqrt b ^ 2 by grobner, sq_sqrt hb]
  have := mul_le_mul_of_nonneg_right term hb
  grind_linarith

/-- Lemma A.10: where the likelihood ratio is bounded, `H²` bounds KL in turn. -/
theorem kl_le_hellinger (hp : IsDist p) (hq : IsDist q) {V : ℝ} (hV : 0 < V)
    (ratio : ∀ A, prob p A ≤ V * prob q A) :
    klDiv p q ≤ .finite ((2 + log V) * hellingerSq p q) := by
  have one : 1 ≤ V := by
    simpa only [prob, expect_const hp, expect_const hq, if_true, Lean.Grind.Semiring.mul_one]
      using ratio fun _ => True
  have point (a) : p a ≤ V * q a := by simpa only [prob_singleton] using ratio (· = a)
  rw [klDiv_eq hp.nonneg fun a drawn zero => drawn <| Std.le_antisymm
    (by simpa only [zero, Lean.Grind.Semiring.mul_zero] using point a) (hp.nonneg a)]
  have total := sum_le_sum (l := elems) fun a _ =>
    mul_log_le (hp.nonneg a) (hq.nonneg a) one (point a)
  rw [sum_add, sum_sub, sum_mul_left, hp.total, hq.total] at total
  exact Std.le_trans (α := ℝ) (by unfold expect; grind_linarith) total

end Hellinger
