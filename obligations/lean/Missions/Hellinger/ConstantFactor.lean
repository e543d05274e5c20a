import Missions.Hellinger.Divergences
import Missions.Hellinger.Sequences

/-!
# The squared Hellinger distance is subadditive up to the factor 4

By induction on the length. The claim `H² ≤ 4 S` is too weak to carry the induction, so we prove
`H² + H⁴ / 4 ≤ 4 S`. The square pays for averaging over the first entry with `p`, not `√(p q)`.
-/

namespace Hellinger

open Foundations

variable {ℝ : Type} [RealField ℝ]

/-- The induction step. `h a` is the squared distance of the rest after a first entry `a`, and `H`
that of the whole. -/
private theorem step_le {α : Type} [Fintype α] {p q h : α → ℝ} {H : ℝ} (hp : IsDist p)
    (hq : IsDist q) (le_two : H ≤ 2)
    (split : H = hellingerSq p q + ∑ a, sqrt (p a) * sqrt (q a) * h a) :
    H + H ^ 2 / 4 ≤ 4 * hellingerSq p q + 𝔼 a ∼ p, (h a + h a ^ 2 / 4) := by
  have square (x y h : ℝ) : (1 + H / 2) * (x * y * h - H / 2 * (x ^ 2 + y ^ 2) - (x - y) ^ 2)
      + (H + H ^ 2 / 4) * x ^ 2 ≤ x ^ 2 * (h + h ^ 2 / 4) := by
    have := sq_nonneg (x * (h - H) / 2 + (1 + H / 2) * (x - y))
    clear split
    grind_linarith
  have total := sum_le_sum (l := elems) fun a _ => square (sqrt (p a)) (sqrt (q a)) (h a)
  simp only [sq_sqrt (hp.nonneg _), sq_sqrt (hq.nonneg _)] at total
  rw [sum_add, sum_mul_left, sum_mul_left, sum_sub, sum_sub, sum_mul_left, sum_add, hp.total,
    hq.total, ← hellingerSq,
    show ∑ a, sqrt (p a) * sqrt (q a) * h a = H - hellingerSq p q by grobner] at total
  have := mul_le_mul_of_nonneg_right le_two (show 0 ≤ hellingerSq p q from sum_sq_nonneg)
  rw [expect]
  grind_linarith

section First

variable {n : Nat} {X : Fin (n + 1) → Type} [∀ i, Fintype (X i)] {P Q : Kernels ℝ X}

private theorem hellingerSq_split (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) (x₀) :
    hellingerSq (seqLaw P) (seqLaw Q) = hellingerSq (P 0 x₀) (Q 0 x₀) + ∑ a,
      sqrt (P 0 x₀ a) * sqrt (Q 0 x₀ a)
        * hellingerSq (seqLaw (after P a)) (seqLaw (after Q a)) := by
  rw [hellingerSq, sum_sequences, hellingerSq, ← sum_add]
  refine sum_congr fun a _ => ?_
  have p := isDist_seqLaw (hP.after a) fun i => ⟨x₀ i.succ⟩
  have q := isDist_seqLaw (hQ.after a) fun i => ⟨x₀ i.succ⟩
  have expand (x y u v : ℝ) :
      (x * u - y * v) ^ 2 = (x - y) * (x * u ^ 2 - y * v ^ 2) + x * y * (u - v) ^ 2 := by grobner
  simp only [seqLaw_cons hP x₀, seqLaw_cons hQ x₀,
    sqrt_mul ((hP.isDist 0 x₀).nonneg a) (p.nonneg _),
    sqrt_mul ((hQ.isDist 0 x₀).nonneg a) (q.nonneg _), expand, sq_sqrt (p.nonneg _),
    sq_sqrt (q.nonneg _), sum_add, sum_sub, sum_mul_left, p.total, q.total, hellingerSq]
  grobner

private theorem condHellingerSum_split (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) (x₀) :
    condHellingerSum P Q = hellingerSq (P 0 x₀) (Q 0 x₀)
      + 𝔼 a ∼ P 0 x₀, condHellingerSum (after P a) (after Q a) := by
  have const (a) := expect_const (isDist_seqLaw (hP.after a) fun i => ⟨x₀ i.succ⟩)
  simp only [condHellingerSum, expect_seqLaw hP x₀, sum_fin_succ, hP.first x₀ (cons _ _),
    hQ.first x₀ (cons _ _), expect_add, const, expect_const (hP.isDist 0 x₀)]
  rfl

end First

variable {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)] {P Q : Kernels ℝ X}

private theorem strengthened (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) (x₀ : (i : Fin n) → X i) :
    hellingerSq (seqLaw P) (seqLaw Q) + hellingerSq (seqLaw P) (seqLaw Q) ^ 2 / 4
      ≤ 4 * condHellingerSum P Q := by
  induction n with
  | zero =>
    rw [show hellingerSq (seqLaw P) (seqLaw Q) = (sqrt 1 - sqrt 1) ^ 2 + 0 from rfl,
      show condHellingerSum P Q = 1 * 0 + 0 from rfl]
    grind_linarith
  | succ n ih =>
    have rest := expect_le_expect (hP.isDist 0 x₀) fun a =>
      ih (hP.after a) (hQ.after a) fun i => x₀ i.succ
    have step := step_le (hP.isDist 0 x₀) (hQ.isDist 0 x₀)
      (hellingerSq_le_two (isDist_seqLaw hP fun i => ⟨x₀ i⟩) (isDist_seqLaw hQ fun i => ⟨x₀ i⟩))
      (hellingerSq_split hP hQ x₀)
    rw [expect_mul_left] at rest
    rw [condHellingerSum_split hP hQ x₀]
    grind_linarith

/-- The factor `100 log n` of Lemma A.13 can be replaced by 4, for every length. -/
theorem subadditivity_four (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) :
    hellingerSq (seqLaw P) (seqLaw Q) ≤ 4 * condHellingerSum P Q := by
  by_cases inhabited : Nonempty ((i : Fin n) → X i)
  · have := strengthened hP hQ (Classical.choice inhabited)
    have := sq_nonneg (hellingerSq (seqLaw P) (seqLaw Q))
    grind_linarith
  · rw [condHellingerSum, expect, hellingerSq, sum_of_no_sequence inhabited,
      sum_of_no_sequence inhabited]
    grind_linarith

end Hellinger
