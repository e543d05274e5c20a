import Missions.Exp2.Counting
import Missions.Exp2.Weights

/-! # The regret of EXP2 against the first adversary -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d n : Nat}

private theorem loss_alternating (a : Action d) (t : Nat) :
    loss a (alternating d t) = (filled a (2 + t % 2) : ℝ) := by
  rw [cast_filled]
  exact sum_congr fun i _ => by cases a i <;> simp [alternating]

private theorem loss_even (a : Action d) (m : Nat) :
    loss a (alternating d (2 * m)) = (filled a 2 : ℝ) := by
  rw [loss_alternating, Nat.mul_mod_right]

private theorem loss_odd (a : Action d) (m : Nat) :
    loss a (alternating d (2 * m + 1)) = (filled a 3 : ℝ) := by
  rw [loss_alternating, Nat.mul_add_mod]

private theorem total_loss (a : Action d) (m : Nat) :
    ∑ t < 2 * m, loss a (alternating d t) = (m * (filled a 2 + filled a 3) : ℝ) := by
  induction m with
  | zero => rw [cast_zero]; exact (Lean.Grind.Semiring.zero_mul _).symm
  | succ m ih =>
    rw [Nat.mul_succ, sum_range_succ, sum_range_succ, ih, loss_even, loss_odd, cast_succ]
    grobner

/-- Only the choice between the last two blocks matters. The number of ways to fill the first two
cancels. -/
private theorem two_choices {k : Nat} (hk : 0 < k) (η : ℝ) (t : Nat) (past now : Nat → Nat → ℝ)
    (h_past : ∀ a : Action (4 * k),
      ∑ s < t, loss a (alternating _ s) = past (filled a 2) (filled a 3))
    (h_now : ∀ a : Action (4 * k), loss a (alternating _ t) = now (filled a 2) (filled a 3)) :
    expectedLoss (hardSet (4 * k)) η (alternating _) t * (exp (-η * past k 0) + exp (-η * past 0 k))
      = exp (-η * past k 0) * now k 0 + exp (-η * past 0 k) * now 0 k := by
  have closed := expectedLoss_mul (isActionSet_hardSet (Nat.dvd_mul_right 4 k)) η (alternating _) t
  simp only [h_past, h_now] at closed
  rw [sum_hardSet hk fun _ _ p q => exp (-η * past p q),
    sum_hardSet hk fun _ _ p q => exp (-η * past p q) * now p q, sum_mul_right, sum_mul_right]
    at closed
  have ways := Std.ne_of_lt (binomial_sum_pos (ℝ := ℝ) k zero_lt_one)
  simp only [Lean.Grind.Semiring.one_pow, Lean.Grind.Semiring.mul_one] at ways
  grobner

/-- After whole pairs of rounds the two blocks are level. -/
private theorem expectedLoss_even {k : Nat} (hk : 0 < k) (η : ℝ) (m : Nat) :
    expectedLoss (hardSet (4 * k)) η (alternating _) (2 * m) = k / 2 := by
  have level := two_choices hk η (2 * m) (fun p q => m * (p + q)) (fun p _ => p)
    (total_loss · m) (loss_even · m)
  rw [Lean.Grind.Semiring.add_comm ((0 : Nat) : ℝ)] at level
  have := Std.ne_of_lt (exp_pos (-η * (m * (k + (0 : Nat)))))
  generalize exp (-η * (m * (k + (0 : Nat)))) = w at level this
  rw [cast_zero] at level
  grobner

/-- In the next round EXP2 leans towards the block that is about to be charged. -/
private theorem expectedLoss_odd {k : Nat} (hk : 0 < k) (η : ℝ) (m : Nat) :
    expectedLoss (hardSet (4 * k)) η (alternating _) (2 * m + 1)
      = k / 2 + k / 2 * tanh (η * k / 2) := by
  have leaning := two_choices hk η (2 * m + 1) (fun p q => m * (p + q) + p) (fun _ q => q)
    (fun a => by rw [sum_range_succ, total_loss, loss_even]) (loss_odd · m)
  rw [cast_zero, show -η * (m * (0 + k) + 0) = -η * (m * (k + 0) + k) + 2 * (η * k / 2) by grobner,
    exp_add] at leaning
  have w_ne := Std.ne_of_lt (exp_pos (-η * (m * (k + 0) + k)))
  have e_ne : exp (2 * (η * k / 2)) + 1 ≠ 0 := by have := exp_pos (2 * (η * k / 2)); grind_linarith
  rw [tanh_eq]
  generalize exp (-η * (m * (k + 0) + k)) = w at leaning w_ne
  generalize exp (2 * (η * k / 2)) = e at leaning e_ne
  grobner

private theorem total_expectedLoss {k : Nat} (hk : 0 < k) (η : ℝ) (m : Nat) :
    ∑ t < 2 * m, expectedLoss (hardSet (4 * k)) η (alternating _) t
      = m * (k + k / 2 * tanh (η * k / 2)) := by
  induction m with
  | zero => rw [cast_zero]; exact (Lean.Grind.Semiring.zero_mul _).symm
  | succ m ih =>
    rw [Nat.mul_succ, sum_range_succ, sum_range_succ, ih, expectedLoss_even hk,
      expectedLoss_odd hk, cast_succ]
    grobner

/-- The regret after `m` pairs of rounds, and one round later. -/
private theorem regret_pairs (hd : 4 ∣ d) (η : ℝ) (m : Nat) :
    regret (hardSet d) η (alternating d) (2 * m) = m * d / 8 * tanh (η * d / 8) ∧
      regret (hardSet d) η (alternating d) (2 * m + 1) = m * d / 8 * tanh (η * d / 8) + d / 8 := by
  obtain ⟨a, ha, -, -, third, fourth⟩ := exists_outer hd
  have same (b) (hb : b ∈ hardSet d) :
      ∑ t < 2 * m, loss b (alternating d t) = (m * (d / 4 : Nat) : ℝ) := by
    rw [total_loss, ← cast_add, show filled b 2 + filled b 3 = d / 4 by
      have := (mem_hardSet hd).mp hb; omega]
  obtain ⟨k, rfl⟩ := hd
  rcases k.eq_zero_or_pos with rfl | hk
  · rw [regret_dim_zero, regret_dim_zero, cast_zero]; constructor <;> grobner
  rw [regret_eq ha fun b hb => by rw [same a ha, same b hb]; exact Std.le_refl _,
    regret_eq ha fun b hb => by
      rw [sum_range_succ, sum_range_succ, same a ha, same b hb, loss_even, loss_even, third]
      exact Lean.Grind.OrderedAdd.add_le_right _ (cast_le (Nat.zero_le _))]
  rw [sum_range_succ, sum_range_succ, total_expectedLoss hk, expectedLoss_even hk, same a ha,
    loss_even, third, Nat.mul_div_cancel_left k (by decide),
    show ((4 * k : Nat) : ℝ) = 4 * k by grind, cast_zero,
    show η * (4 * k) / 8 = η * k / 2 by grobner]
  constructor <;> grobner

/-- The regret against the first adversary, over an even number of rounds. -/
theorem alternating_regret (hd : 4 ∣ d) (even : n % 2 = 0) (η : ℝ) :
    regret (hardSet d) η (alternating d) n = n * d / 16 * tanh (η * d / 8) := by
  obtain ⟨m, rfl⟩ := Nat.dvd_of_mod_eq_zero even
  rw [(regret_pairs hd η m).1, Nat.two_mul, cast_add]
  grobner

/-- An odd last round costs `d / 8` more, which is no less than its share. -/
theorem odd_horizon (hd : 4 ∣ d) (odd : n % 2 = 1) (η : ℝ) :
    regret (hardSet d) η (alternating d) n = (n - 1) * d / 16 * tanh (η * d / 8) + d / 8 ∧
      n * d / 16 * tanh (η * d / 8) ≤ regret (hardSet d) η (alternating d) n := by
  obtain ⟨m, rfl⟩ : ∃ m, n = 2 * m + 1 := ⟨n / 2, by omega⟩
  rw [(regret_pairs hd η m).2, cast_succ, Nat.two_mul, cast_add]
  have := mul_le_mul_of_nonneg_left (tanh_le_one (η * d / 8)) (cast_nonneg d)
  have := cast_nonneg (ℝ := ℝ) d
  exact ⟨by grobner, by grind_linarith⟩

end Exp2
