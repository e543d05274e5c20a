import Missions.Foundations.Sums

/-! # Limits of sequences and series -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ]

/-- The sequence `a` converges to `l`. -/
def Tendsto (a : Nat → ℝ) (l : ℝ) : Prop := ∀ ε > 0, ∃ N, ∀ k ≥ N, |a k - l| ≤ ε

/-- The series `∑ a k` converges. -/
def Summable (a : Nat → ℝ) : Prop := ∃ s, Tendsto (fun n => ∑ k < n, a k) s

/-- The series `∑ a k` diverges to `+∞`. -/
def SumsToInfinity (a : Nat → ℝ) : Prop := ∀ b, ∃ N, ∀ n ≥ N, b ≤ ∑ k < n, a k

/-- `liminf a ≤ b`, where the left side may be `-∞`. -/
def LiminfLE (a : Nat → ℝ) (b : ℝ) : Prop := ∀ ε > 0, ∀ N, ∃ k ≥ N, a k ≤ b + ε

/-- `liminf a = l`. -/
def HasLiminf (a : Nat → ℝ) (l : ℝ) : Prop := LiminfLE a l ∧ ∀ ε > 0, ∃ N, ∀ k ≥ N, l - ε ≤ a k

/-- `liminf a = -∞`. -/
def LiminfIsNegInfinity (a : Nat → ℝ) : Prop := ∀ b, LiminfLE a b

theorem le_of_rising {a : Nat → ℝ} (rising : ∀ k, a k ≤ a (k + 1)) {j k : Nat} (h : j ≤ k) :
    a j ≤ a k := by
  induction h with
  | refl => exact Std.le_refl _
  | step _ ih => exact Std.le_trans ih (rising _)

/-- A rising sequence with an upper bound converges. -/
theorem exists_tendsto_of_rising {a : Nat → ℝ} {b : ℝ} (rising : ∀ k, a k ≤ a (k + 1))
    (bounded : ∀ k, a k ≤ b) : ∃ l, Tendsto a l := by
  obtain ⟨l, upper, least⟩ := exists_lub (fun x => ∃ k, a k = x) ⟨_, 0, rfl⟩ ⟨b, by grind⟩
  refine ⟨l, fun ε hε => ?_⟩
  obtain ⟨N, close⟩ : ∃ N, l - ε < a N :=
    Classical.byContradiction fun _ => by have := least (l - ε); grind
  refine ⟨N, fun k hk => ?_⟩
  have := le_of_rising rising hk
  have := upper _ ⟨k, rfl⟩
  grind

/-- The Archimedean property: the natural numbers pass every bound. -/
theorem exists_nat_ge (b : ℝ) : ∃ n : Nat, b ≤ n := by
  apply Classical.byContradiction fun _ => ?_
  obtain ⟨l, upper, least⟩ := exists_lub (fun x : ℝ => ∃ n : Nat, n = x) ⟨_, 0, rfl⟩ ⟨b, by grind⟩
  have := least (l - 1) fun _ ⟨n, hn⟩ => by have := upper _ ⟨n + 1, cast_succ n⟩; grind
  grind

end Foundations
