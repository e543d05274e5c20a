import Missions.Foundations.Extended
import Missions.Foundations.Probability

/-! # Divergences, and the law of a sequence drawn step by step -/

namespace Hellinger

open Classical Foundations

variable {ℝ : Type} [RealField ℝ] {α : Type} [Fintype α]

/-- The squared Hellinger distance, with no factor one half: it lies between 0 and 2. -/
def hellingerSq (p q : α → ℝ) : ℝ := ∑ a, (sqrt (p a) - sqrt (q a)) ^ 2

/-- The Hellinger distance. -/
def hellinger (p q : α → ℝ) : ℝ := sqrt (hellingerSq p q)

/-- The total variation distance. -/
noncomputable def totalVariation (p q : α → ℝ) : ℝ := (∑ a, |p a - q a|) / 2

/-- The Kullback–Leibler divergence, infinite if `p` charges a point that `q` does not. -/
noncomputable def klDiv (p q : α → ℝ) : Extended ℝ :=
  if ∃ a, 0 < p a ∧ q a = 0 then .infinity
  else .finite (∑ a, if 0 < p a then p a * log (p a / q a) else 0)

variable {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)]

/-- `P i x` is the law of entry `i`, given the sequence `x`. -/
abbrev Kernels (ℝ : Type) (X : Fin n → Type) := (i : Fin n) → ((j : Fin n) → X j) → X i → ℝ

/-- Each kernel is a probability vector and reads only the entries before its own. -/
structure IsSeqKernel (P : Kernels ℝ X) : Prop where
  isDist : ∀ i x, IsDist (P i x)
  reads_prefix : ∀ i x y, (∀ j < i, x j = y j) → P i x = P i y

/-- The law of the whole sequence. -/
def seqLaw (P : Kernels ℝ X) (x : (i : Fin n) → X i) : ℝ := ∏ i, P i x (x i)

/-- The squared Hellinger distances of the single steps, summed along a sequence drawn from `P`. -/
def condHellingerSum (P Q : Kernels ℝ X) : ℝ := 𝔼 x ∼ seqLaw P, ∑ i, hellingerSq (P i x) (Q i x)

end Hellinger
