import Missions.Hellinger.Divergences

/-! # Lemma A.13: a chain rule for the Hellinger distance -/

namespace Hellinger

open Foundations

variable {ℝ : Type} [RealField ℝ] {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)]
  {P Q : Kernels ℝ X}

/-- Fixing the first entry leaves kernels for the others. -/
private theorem IsSeqKernel.tail {X : Fin (n + 1) → Type} [∀ i, Fintype (X i)] {P : Kernels ℝ X}
    (hP : IsSeqKernel P) (a : X 0) : IsSeqKernel fun (i : Fin n) x => P i.succ (cons a x) where
  isDist _ _ := hP.isDist _ _
  reads_prefix _ _ _ same := hP.reads_prefix _ _ _ <|
    Fin.cases (fun _ => rfl) fun j hj => same j (Fin.succ_lt_succ_iff.mp hj)

/-- The law of the sequence is a probability vector. -/
theorem isDist_seqLaw (hP : IsSeqKernel P) (inhabited : ∀ i, Nonempty (X i)) :
    IsDist (seqLaw P) := by
  refine ⟨fun x => prod_nonneg fun i => (hP.isDist i x).nonneg _, ?_⟩
  induction n with
  | zero => show (1 : ℝ) + 0 = 1; grind
  | succ n ih =>
    have x₀ (i) : X i := Classical.choice (inhabited i)
    rw [← (hP.isDist 0 x₀).total]
    refine (sum_sequences _).trans (sum_congr fun a _ => ?_)
    have first (x) : P 0 (cons a x) = P 0 x₀ := hP.reads_prefix _ _ _ (by simp)
    have rest := ih (hP.tail a) fun i => inhabited i.succ
    simp only [seqLaw, prod, first, cons_zero, sum_mul_left]
    exact (congrArg (P 0 x₀ a * ·) rest).trans (by grind)

/-- The chain rule for KL. Sequences that `Q` never draws add nothing, since `0 • ∞ = 0`. -/
theorem kl_chain_rule (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) :
    klDiv (seqLaw Q) (seqLaw P) = ∑ x, seqLaw Q x • ∑ i, klDiv (Q i x) (P i x) := by
  sorry

/-- The arithmetic that ends the proof of (97). -/
theorem log_constant (hn : 2 ≤ n) :
    2 * (6 * log (96 * n : ℝ) + 18 / (96 * n : ℝ)) ≤ 100 * log (n : ℝ) := by
  have two : (2 : ℝ) ≤ n := by have := cast_le (ℝ := ℝ) hn; grind
  have log_two := one_sub_inv_le_log (a := (2 : ℝ)) (by grind)
  have log_n : log 2 ≤ log (n : ℝ) := log_le_log (by grind) two
  have log_96 : log 96 ≤ 7 * log (2 : ℝ) := by
    rw [← exp_le_exp,
      show 7 * log (2 : ℝ) = log 2 + log 2 + log 2 + log 2 + log 2 + log 2 + log 2 by grind]
    simp only [exp_add]
    rw [exp_log (by grind), exp_log (by grind)]
    grind
  have small : 18 / (96 * n : ℝ) ≤ 1 := (div_le_iff (by grind)).mpr (by grind)
  rw [log_mul (by grind) (by grind)]
  generalize 18 / (96 * n : ℝ) = r at small
  grind

/-- Lemma A.13 (97): the squared Hellinger distance is subadditive up to a factor `100 log n`. -/
theorem subadditivity (hn : 2 ≤ n) (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) :
    hellingerSq (seqLaw P) (seqLaw Q) ≤ 100 * log (n : ℝ) * condHellingerSum P Q := by
  sorry

/-- Lemma A.13 (98): with likelihood ratios at most `V`, the factor does not grow with `n`. -/
theorem bounded_ratio_subadditivity (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) {V : ℝ}
    (hV : exp 1 ≤ V) (ratio : ∀ i x A, prob (P i x) A ≤ V * prob (Q i x) A) :
    hellingerSq (seqLaw P) (seqLaw Q) ≤ 3 * log V * condHellingerSum P Q := by
  sorry

end Hellinger
