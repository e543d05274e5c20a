import Missions.Exp2.Counting
import Missions.Exp2.Weights

/-! # The regret of EXP2 against the second adversary -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d n : Nat}

/-- The ratio of Lemma 3: the share of its first half that an action spends in the dear block. -/
private def dearShare (k : Nat) (c : ℝ) : ℝ :=
  (∑ i < k + 1, (1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * c ^ i) /
    ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i

private theorem loss_constant {k : Nat} {a : Action (4 * k)} (ha : a ∈ hardSet (4 * k)) (ε : ℝ)
    (t : Nat) : loss a (constant _ ε t) = k - ε * filled a 0 := by
  have front : filled a 0 + filled a 1 = k := by
    have := (mem_hardSet (Nat.dvd_mul_right 4 k)).mp ha; omega
  have : loss a (constant _ ε t) = (1 - ε) * filled a 0 + filled a 1 := by
    rw [cast_filled, cast_filled, ← sum_mul_left, ← sum_add]
    exact sum_congr fun i _ => by unfold constant; grind only
  have := cast_add (ℝ := ℝ) (filled a 0) (filled a 1)
  rw [front] at this
  grobner

private theorem total_loss {k : Nat} {a : Action (4 * k)} (ha : a ∈ hardSet (4 * k)) (ε : ℝ)
    (n : Nat) : ∑ t < n, loss a (constant _ ε t) = n * (k - ε * filled a 0) := by
  simp only [loss_constant ha, sum_const, List.length_range]

private theorem expectedLoss_constant {k : Nat} (hk : 0 < k) (η ε : ℝ) (t : Nat) :
    expectedLoss (hardSet (4 * k)) η (constant _ ε) t
      = (1 - ε) * k + ε * k * dearShare k (exp (η * ε * t)) := by
  have closed := expectedLoss_mul (isActionSet_hardSet (Nat.dvd_mul_right 4 k)) η (constant _ ε) t
  have weight (a) (ha : a ∈ hardSet (4 * k)) : exp (-η * ∑ s < t, loss a (constant _ ε s))
      = exp (-η * t * k) * exp (η * ε * t) ^ filled a 0 := by
    rw [total_loss ha, ← exp_mul_cast, ← exp_add]; congr 1; grobner
  rw [sum_congr weight, sum_congr (f := fun a => _ * loss a _) fun a ha => by
    rw [weight a ha, loss_constant ha]] at closed
  have mass := Std.ne_of_lt (binomial_sum_pos k (exp_pos (η * ε * t)))
  have w_ne := Std.ne_of_lt (exp_pos (-η * t * k))
  have k_ne := Std.ne_of_lt (cast_pos (ℝ := ℝ) hk)
  clear weight
  generalize exp (η * ε * t) = c at closed mass
  generalize exp (-η * t * k) = w at closed w_ne
  have left : ∑ a ∈ hardSet (4 * k), w * c ^ filled a 0
      = 2 * w * ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i := by
    rw [sum_hardSet hk fun i _ _ _ => w * c ^ i, ← sum_mul_left]
    exact sum_congr fun _ _ => by clear closed; grobner
  have right : ∑ a ∈ hardSet (4 * k), w * c ^ filled a 0 * (k - ε * filled a 0)
      = 2 * w * ((1 - ε) * k * ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i
        + ε * k * ∑ i < k + 1, (1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * c ^ i) := by
    rw [sum_hardSet hk fun i _ _ _ => w * c ^ i * (k - ε * i)]
    simp only [← sum_mul_left, ← sum_add]
    exact sum_congr fun _ _ => by clear closed left; grobner
  rw [left, right] at closed
  clear left right
  rw [dearShare]
  grobner

private theorem regret_constant {k : Nat} (hk : 0 < k) (η : ℝ) {ε : ℝ} (hε : 0 ≤ ε) (n : Nat) :
    regret (hardSet (4 * k)) η (constant _ ε) n
      = ε * k * ∑ t < n, dearShare k (exp (η * ε * t)) := by
  have hd := Nat.dvd_mul_right 4 k
  obtain ⟨a, ha, first, -⟩ := exists_outer hd
  rw [regret_eq ha fun b hb => by
    have := mul_le_mul_of_nonneg_left (cast_le (first ▸ filled_le hd b (j := 0) (by decide))) hε
    rw [total_loss ha, total_loss hb]
    exact mul_le_mul_of_nonneg_left (by grind_linarith) (cast_nonneg n)]
  rw [total_loss ha, first, Nat.mul_div_cancel_left k (by decide)]
  simp only [expectedLoss_constant hk]
  rw [sum_add, sum_const, sum_mul_left, List.length_range]
  grobner

/-- With equal weights the two blocks share alike. -/
private theorem dearShare_one {k : Nat} (hk : 0 < k) : dearShare k (1 : ℝ) = 1 / 2 := by
  have k_ne := Std.ne_of_lt (cast_pos (ℝ := ℝ) hk)
  have moments := second_moments k (1 : ℝ)
  rw [sum_congr (g := fun i : Nat => (k : ℝ) ^ 2 *
      (2 * ((1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * 1 ^ i) - (choose k i : ℝ) ^ 2 * 1 ^ i))
    fun _ _ => by clear moments; grobner,
    sum_mul_left, sum_sub, sum_mul_left] at moments
  have := Std.ne_of_lt (binomial_sum_pos (ℝ := ℝ) k zero_lt_one)
  rw [dearShare]
  grobner

/-- The regret against the second adversary, whose gap is tuned to the rate. -/
theorem constant_regret (hd : 4 ∣ d) (hn : 1 ≤ n) {η : ℝ} (hη : 0 < η) :
    min (d * log 2 / (12 * η)) (n * d / 12)
      ≤ regret (hardSet d) η (constant d (min (log 2 / (η * n)) 1)) n := by
  obtain ⟨k, rfl⟩ := hd
  have size : ((4 * k : Nat) : ℝ) = 4 * k := by grind
  rcases k.eq_zero_or_pos with rfl | hk
  · rw [regret_dim_zero, cast_zero]; exact min_le.mpr (.inr (by grind_linarith))
  have horizon := mul_pos hη (cast_pos hn)
  have gap : 0 < log 2 / (η * n) :=
    div_pos (by have := @half_le_log_two ℝ _; grind_linarith) horizon
  obtain ⟨ε, same, hε, small, either⟩ : ∃ ε, min (log 2 / (η * n)) 1 = ε ∧ 0 ≤ ε ∧
      ε ≤ log 2 / (η * n) ∧ (ε = log 2 / (η * n) ∨ ε = 1) := by
    generalize log 2 / (η * n) = r at gap
    exact ⟨_, rfl, by grind only [min_eq]⟩
  rw [le_div_iff horizon] at small
  have third (t) (ht : t ∈ List.range n) : 1 / 3 ≤ dearShare k (exp (η * ε * t)) := by
    have rate := mul_nonneg (Std.le_of_lt hη) hε
    have := mul_le_mul_of_nonneg_left (cast_le (Nat.le_of_lt (List.mem_range.mp ht))) rate
    refine binomial_ratio hk
      (exp_zero (ℝ := ℝ) ▸ exp_le_exp.mpr (mul_nonneg rate (cast_nonneg t))) ?_
    rw [← exp_log (x := (2 : ℝ)) (by grind_linarith), exp_le_exp]
    grind_linarith
  rw [same, regret_constant hk η hε, size]
  refine Std.le_trans ?_
    (mul_le_mul_of_nonneg_left (sum_le_sum third) (mul_nonneg hε (cast_nonneg k)))
  rw [sum_const, List.length_range, min_le]
  have := Std.ne_of_lt hη
  have := Std.ne_of_lt (cast_pos (ℝ := ℝ) hn)
  clear same third
  refine either.imp (fun h => Std.le_of_eq ?_) fun h => Std.le_of_eq (by rw [h]; grobner)
  simp only [h, ← Lean.Grind.Field.div_div_left]
  grobner

/-- At rate 0 nothing is learnt, and the regret is linear. -/
theorem zero_rate (hd : 4 ∣ d) (n : Nat) :
    regret (hardSet d) (0 : ℝ) (constant d 1) n = n * d / 8 := by
  obtain ⟨k, rfl⟩ := hd
  rcases k.eq_zero_or_pos with rfl | hk
  · rw [regret_dim_zero, cast_zero]; grobner
  rw [regret_constant hk 0 (Std.le_of_lt zero_lt_one), show ((4 * k : Nat) : ℝ) = 4 * k by grind]
  simp only [Lean.Grind.Semiring.zero_mul, exp_zero, dearShare_one hk, sum_const, List.length_range]
  grobner

end Exp2
