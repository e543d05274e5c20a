import Missions.Exp2.Weights

/-! # The regret of EXP2 against the two adversaries -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d n : Nat}

/-- The binomial coefficient, by Pascal's rule. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | k + 1, i + 1 => choose k i + choose k (i + 1)

/-- Lemma 3: while the weights favour the cheap block by at most 2 a coordinate, a third of an
action still lies in the dear one. -/
theorem binomial_ratio {k : Nat} (hk : 1 ≤ k) {c : ℝ} (h₁ : 1 ≤ c) (h₂ : c ≤ 2) :
    1 / 3 ≤ (∑ i < k + 1, (1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * c ^ i) /
      ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i := by
  sorry

/-- The regret against the first adversary, over an even number of rounds. -/
theorem alternating_regret (hd : 4 ∣ d) (even : n % 2 = 0) (η : ℝ) :
    regret (hardSet d) η (alternating d) n = n * d / 16 * tanh (η * d / 8) := by
  sorry

/-- An odd last round costs `d / 8` more, which is no less than its share. -/
theorem odd_horizon (hd : 4 ∣ d) (odd : n % 2 = 1) (η : ℝ) :
    regret (hardSet d) η (alternating d) n = (n - 1) * d / 16 * tanh (η * d / 8) + d / 8 ∧
      n * d / 16 * tanh (η * d / 8) ≤ regret (hardSet d) η (alternating d) n := by
  sorry

/-- The regret against the second adversary, whose gap is tuned to the rate. -/
theorem constant_regret (hd : 4 ∣ d) (hn : 1 ≤ n) {η : ℝ} (hη : 0 < η) :
    min (d * log 2 / (12 * η)) (n * d / 12)
      ≤ regret (hardSet d) η (constant d (min (log 2 / (η * n)) 1)) n := by
  sorry

/-- At rate 0 nothing is learnt, and the regret is linear. -/
theorem zero_rate (hd : 4 ∣ d) (n : Nat) :
    regret (hardSet d) (0 : ℝ) (constant d 1) n = n * d / 8 := by
  sorry

end Exp2
