import Missions.Hellinger.LikelihoodRatio
import Missions.Hellinger.Sequences

/-! # The chain rule for the Kullback–Leibler divergence -/

namespace Hellinger

open Classical Foundations

variable {ℝ : Type} [RealField ℝ] {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)]
  {P Q : Kernels ℝ X}

/-- If `P` can draw every sequence that `Q` can, then along those it can take every step that `Q`
can: the expected number of steps that it cannot take is 0. -/
private theorem steps_charged (hP : IsSeqKernel P) (hQ : IsSeqKernel Q)
    (charged : ∀ x, seqLaw Q x ≠ 0 → seqLaw P x ≠ 0) {x} (drawn : seqLaw Q x ≠ 0) (i a) :
    Q i x a ≠ 0 → P i x a ≠ 0 := by
  let missed : Kernels ℝ X := fun i x a => if P i x a = 0 then 1 else 0
  have nonneg (i x a) : 0 ≤ missed i x a := by grind only
  have step_nonneg (i x) := expect_nonneg (hQ.isDist i x) (nonneg i x)
  have law := isDist_seqLaw hQ fun i => ⟨x i⟩
  have never : 𝔼 x ∼ seqLaw Q, ∑ i, missed i x (x i) = 0 :=
    (expect_congr_support fun x drawn => sum_eq_zero fun i _ =>
      if_neg fun zero => charged x drawn (prod_eq_zero.mpr ⟨i, zero⟩)).trans (expect_const law 0)
  rw [expect_steps hQ missed fun i x y same => by simp only [missed, hP.reads_prefix i x y same],
    expect_eq_zero_iff law fun x => sum_nonneg fun i _ => step_nonneg i x] at never
  have path := (Lean.Grind.Field.of_mul_eq_zero (never x)).resolve_left drawn
  have step : expect (Q i x) (missed i x) = 0 := Std.le_antisymm
    (path ▸ le_sum (fun i _ => step_nonneg i x) (Fintype.complete i)) (step_nonneg i x)
  intro possible zero
  have := (expect_eq_zero_iff (hQ.isDist i x) (nonneg i x)).mp step a
  rw [show missed i x a = 1 from if_pos zero, Lean.Grind.Semiring.mul_one] at this
  exact possible this

private theorem step_pos (hP : IsSeqKernel P) {x} (drawn : seqLaw P x ≠ 0) (i) : 0 < P i x (x i) :=
  Std.lt_of_le_of_ne ((hP.isDist i x).nonneg _) fun zero => drawn (prod_eq_zero.mpr ⟨i, zero.symm⟩)

/-- The chain rule where both sides are finite. -/
private theorem expect_log_ratio (hP : IsSeqKernel P) (hQ : IsSeqKernel Q)
    (charged : ∀ x, seqLaw Q x ≠ 0 → seqLaw P x ≠ 0) :
    𝔼 x ∼ seqLaw Q, log (seqLaw Q x / seqLaw P x)
      = 𝔼 x ∼ seqLaw Q, ∑ i, 𝔼 a ∼ Q i x, log (Q i x a / P i x a) := by
  rw [← expect_steps hQ (fun i x a => log (Q i x a / P i x a))
    fun i x y same => by rw [hP.reads_prefix i x y same, hQ.reads_prefix i x y same]]
  refine expect_congr_support fun x drawn => ?_
  have q := step_pos hQ drawn
  have p := step_pos hP (charged x drawn)
  rw [seqLaw, seqLaw, log_div (log_prod q).1 (log_prod p).1, (log_prod q).2, (log_prod p).2,
    ← sum_sub]
  exact sum_congr fun i _ => (log_div (q i) (p i)).symm

/-- The chain rule for KL. Sequences that `Q` never draws add nothing, since `0 • ∞ = 0`. -/
theorem kl_chain_rule (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) :
    klDiv (seqLaw Q) (seqLaw P) = ∑ x, seqLaw Q x • ∑ i, klDiv (Q i x) (P i x) := by
  by_cases lost : ∃ x, seqLaw Q x ≠ 0 ∧ seqLaw P x = 0
  · obtain ⟨x, drawn, zero⟩ := lost
    obtain ⟨i, step_zero⟩ := prod_eq_zero.mp zero
    have step : klDiv (Q i x) (P i x) = .infinity := if_pos ⟨_, step_pos hQ drawn i, step_zero⟩
    refine (if_pos ⟨x, (log_prod (step_pos hQ drawn)).1, zero⟩).trans
      (Extended.sum_infinity (Fintype.complete x) ?_).symm
    rw [Extended.sum_infinity (Fintype.complete i) step, Extended.smul_infinity drawn]
  have charged (x) (drawn : seqLaw Q x ≠ 0) : seqLaw P x ≠ 0 := fun zero => lost ⟨x, drawn, zero⟩
  rw [klDiv_eq (p := seqLaw Q) (fun x => prod_nonneg fun i => (hQ.isDist i x).nonneg _) charged,
    expect_log_ratio hP hQ charged]
  refine (Extended.sum_finite fun x _ => ?_).symm
  by_cases drawn : seqLaw Q x = 0
  · rw [drawn, Extended.zero_smul, Lean.Grind.Semiring.zero_mul]
  rw [Extended.sum_finite fun i _ =>
    klDiv_eq (hQ.isDist i x).nonneg (steps_charged hP hQ charged drawn i)]
  rfl

end Hellinger
