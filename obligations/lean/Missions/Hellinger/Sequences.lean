import Missions.Hellinger.Definitions

/-! # The law of a sequence, taken apart by its first entry -/

namespace Hellinger

open Foundations

section First

variable {ℝ : Type} [RealField ℝ] {n : Nat} {X : Fin (n + 1) → Type} [∀ i, Fintype (X i)]
  {P : Kernels ℝ X}

/-- The kernels of the other entries, once the first is `a`. -/
def after (P : Kernels ℝ X) (a : X 0) : Kernels ℝ fun i : Fin n => X i.succ :=
  fun i x => P i.succ (cons a x)

omit [∀ i, Fintype (X i)] in
theorem cons_agree {i : Fin n} {x y : (i : Fin n) → X i.succ} (a : X 0)
    (same : ∀ j < i, x j = y j) : ∀ j < i.succ, cons a x j = cons a y j :=
  Fin.cases (fun _ => rfl) fun j hj => same j (Fin.succ_lt_succ_iff.mp hj)

theorem IsSeqKernel.after (hP : IsSeqKernel P) (a : X 0) : IsSeqKernel (after P a) where
  isDist _ _ := hP.isDist _ _
  reads_prefix _ _ _ same := hP.reads_prefix _ _ _ (cons_agree a same)

/-- The first kernel reads nothing, so any sequence `x₀` will do as its argument. -/
theorem IsSeqKernel.first (hP : IsSeqKernel P) (x₀ x) : P 0 x = P 0 x₀ :=
  hP.reads_prefix _ _ _ nofun

theorem seqLaw_cons (hP : IsSeqKernel P) (x₀ a x) :
    seqLaw P (cons a x) = P 0 x₀ a * seqLaw (after P a) x := by
  rw [← hP.first x₀ (cons a x)]; rfl

theorem expect_seqLaw (hP : IsSeqKernel P) (x₀) (F : ((i : Fin (n + 1)) → X i) → ℝ) :
    expect (seqLaw P) F = 𝔼 a ∼ P 0 x₀, 𝔼 x ∼ seqLaw (after P a), F (cons a x) := by
  simp only [expect, sum_sequences, seqLaw_cons hP x₀, ← sum_mul_left,
    Lean.Grind.Semiring.mul_assoc]

end First

variable {ℝ : Type} [RealField ℝ] {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)]
  {P Q : Kernels ℝ X}

/-- The law of the sequence is a probability vector. -/
theorem isDist_seqLaw (hP : IsSeqKernel P) (inhabited : ∀ i, Nonempty (X i)) :
    IsDist (seqLaw P) := by
  refine ⟨fun x => prod_nonneg fun i => (hP.isDist i x).nonneg _, ?_⟩
  induction n with
  | zero => exact Lean.Grind.Semiring.add_zero 1
  | succ n ih =>
    have x₀ (i) : X i := Classical.choice (inhabited i)
    have rest (a) := ih (hP.after a) fun i => inhabited i.succ
    simp only [sum_sequences, seqLaw_cons hP x₀, sum_mul_left, rest, Lean.Grind.Semiring.mul_one]
    exact (hP.isDist 0 x₀).total

/-- With an empty alphabet there is nothing to sum over. -/
theorem sum_of_no_sequence (none : ¬Nonempty ((i : Fin n) → X i)) (F : ((i : Fin n) → X i) → ℝ) :
    sum elems F = 0 :=
  sum_eq_zero fun x => (none ⟨x⟩).elim

/-- A term that reads entry `i` and those before it may be averaged over entry `i` first. -/
theorem expect_steps (hP : IsSeqKernel P) (g : Kernels ℝ X)
    (reads_prefix : ∀ i x y, (∀ j < i, x j = y j) → g i x = g i y) :
    𝔼 x ∼ seqLaw P, ∑ i, g i x (x i) = 𝔼 x ∼ seqLaw P, ∑ i, expect (P i x) (g i x) := by
  by_cases inhabited : Nonempty ((i : Fin n) → X i)
  case neg => simp only [expect, sum_of_no_sequence inhabited]
  obtain ⟨x₀⟩ := inhabited
  induction n with
  | zero => rfl
  | succ n ih =>
    have first (a x) : g 0 (cons a x) = g 0 x₀ := reads_prefix _ _ _ nofun
    have const (a) := expect_const (isDist_seqLaw (hP.after a) fun i => ⟨x₀ i.succ⟩)
    simp only [expect_seqLaw hP x₀, sum_fin_succ, first, hP.first x₀ (cons _ _), cons_zero,
      cons_succ, expect_add, const, expect_const (hP.isDist 0 x₀)]
    exact congrArg _ <| expect_congr fun a => ih (hP.after a) (after g a)
      (fun _ _ _ same => reads_prefix _ _ _ (cons_agree a same)) fun i => x₀ i.succ

end Hellinger
