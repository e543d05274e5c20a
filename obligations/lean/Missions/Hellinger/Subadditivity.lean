import Missions.Hellinger.ChainRule
import Missions.Hellinger.ConstantFactor

/-! # Lemma A.13: a chain rule for the Hellinger distance -/

namespace Hellinger

open Foundations

variable {ℝ : Type} [RealField ℝ] {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)]
  {P Q : Kernels ℝ X}

/-- The arithmetic that ends the proof of (97). -/
theorem log_constant (hn : 2 ≤ n) :
    2 * (6 * log (96 * n : ℝ) + 18 / (96 * n : ℝ)) ≤ 100 * log (n : ℝ) := by
  have two : (2 : ℝ) ≤ n := by have := cast_le (ℝ := ℝ) hn; grind
  have log_two := @half_le_log_two ℝ _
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

private theorem condHellingerSum_nonneg (hP : IsSeqKernel P) : 0 ≤ condHellingerSum P Q :=
  sum_nonneg fun x _ => mul_nonneg (prod_nonneg fun i => (hP.isDist i x).nonneg _)
    (sum_nonneg fun _ _ => sum_sq_nonneg)

/-- Lemma A.13 (97): the squared Hellinger distance is subadditive up to a factor `100 log n`. -/
theorem subadditivity (hn : 2 ≤ n) (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) :
    hellingerSq (seqLaw P) (seqLaw Q) ≤ 100 * log (n : ℝ) * condHellingerSum P Q := by
  refine Std.le_trans (subadditivity_four hP hQ)
    (mul_le_mul_of_nonneg_right ?_ (condHellingerSum_nonneg hP))
  have two : (2 : ℝ) ≤ n := by have := cast_le (ℝ := ℝ) hn; grind
  have := Std.le_trans half_le_log_two (log_le_log (by grind_linarith) two)
  grind_linarith

/-- Lemma A.13 (98): with likelihood ratios at most `V`, the factor does not grow with `n`. -/
theorem bounded_ratio_subadditivity (hP : IsSeqKernel P) (hQ : IsSeqKernel Q) {V : ℝ}
    (hV : exp 1 ≤ V) (ratio : ∀ i x A, prob (P i x) A ≤ V * prob (Q i x) A) :
    hellingerSq (seqLaw P) (seqLaw Q) ≤ 3 * log V * condHellingerSum P Q := by
  have V_pos := Std.lt_of_lt_of_le (exp_pos 1) hV
  have one : 1 ≤ log V := log_exp (1 : ℝ) ▸ log_le_log (exp_pos 1) hV
  refine Std.le_trans (b := (2 + log V) * condHellingerSum P Q) ?_
    (mul_le_mul_of_nonneg_right (by grind_linarith) (condHellingerSum_nonneg hP))
  by_cases inhabited : Nonempty ((i : Fin n) → X i)
  case neg =>
    rw [condHellingerSum, expect, hellingerSq, sum_of_no_sequence inhabited,
      sum_of_no_sequence inhabited]
    grind_linarith
  obtain ⟨x₀⟩ := inhabited
  have law := isDist_seqLaw hP fun i => ⟨x₀ i⟩
  have step (i x) := Extended.exists_finite_of_le
    (kl_le_hellinger (hP.isDist i x) (hQ.isDist i x) V_pos (ratio i x))
  have kl := (tv_hellinger_kl law (isDist_seqLaw hQ fun i => ⟨x₀ i⟩)).2
  rw [kl_chain_rule hQ hP, Extended.sum_finite (g := fun x => seqLaw P x * ∑ i, (step i x).choose)
    fun x _ => by rw [Extended.sum_finite fun i _ => (step i x).choose_spec.1]; rfl] at kl
  rw [condHellingerSum, ← expect_mul_left]
  exact Std.le_trans (α := ℝ) kl <| expect_le_expect law fun x =>
    sum_mul_left (2 + log V) ▸ sum_le_sum fun i _ => (step i x).choose_spec.2

end Hellinger
