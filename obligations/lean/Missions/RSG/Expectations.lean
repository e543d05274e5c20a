import Missions.RSG.Paths

/-! # Theorem 2.1 a): the expected squared gradient at a random iterate -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ}
  {P : Ω → ℝ} {ℱ : Nat → Partition Ω} {σ : ℝ} {N k : Nat} {R : Ω → Nat}

/-- What is known can be pulled out of a conditional expectation. -/
theorem inner_pull_out (_hP : IsDist P) {𝒢 : Partition Ω} {U : Ω → Vec ℝ n} (hU : Measurable 𝒢 U)
    (V : Ω → Vec ℝ n) (ω : Ω) :
    𝔼 ω' ∼ given P 𝒢 ω, ⟪U ω', V ω'⟫ = ⟪U ω, mean (given P 𝒢 ω) V⟫ := by
  rw [← expect_inner]
  exact expect_given_congr fun ω' same => by rw [hU ω ω' same]

/-- The recursion that keeps the second moment of the gradient finite. -/
theorem gradient_second_moment (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hk : k < N) :
    sqrt (𝔼 ω ∼ P, ‖M.g (k + 1) ω‖ ^ 2)
      ≤ (1 + M.L * |M.γ k|) * sqrt (𝔼 ω ∼ P, ‖M.g k ω‖ ^ 2) + M.L * |M.γ k| * σ := by
  have hc : 0 ≤ M.L * |M.γ k| := mul_nonneg (Std.le_of_lt hM.L_pos) (abs_nonneg _)
  have path := gradient_growth hM k
  generalize M.L * |M.γ k| = c at hc path
  have noise := sqrt_le (expect_nonneg hA.isDist fun _ => sq_nonneg _) hA.σ_nonneg
    (hA.variance k hk)
  have := mul_le_mul_of_nonneg_left noise hc
  have := sqrt_moment_le hA.isDist (by grind) hc (fun _ => norm_nonneg _) path
  grind

/-- Given the past, the oracle's error is uncorrelated with every function of the iterate. -/
theorem uncorrelated (hA : M.AssumptionA1 P ℱ σ N) (hk : k < N) (U : Vec ℝ n → Vec ℝ n) (ω : Ω) :
    𝔼 ω' ∼ given P (ℱ k) ω, ⟪U (M.x k ω'), M.δ k ω'⟫ = 0 := by
  have known : Measurable (ℱ k) fun ω => U (M.x k ω) := fun ω ω' same =>
    congrArg U (iterate_measurable hA.adapted k ω ω' same)
  rw [inner_pull_out hA.isDist known, hA.unbiased k hk, inner_zero]

/-- (2.10): given the past, the gradient and the oracle's error are uncorrelated. -/
theorem cross_term (hA : M.AssumptionA1 P ℱ σ N) (hk : k < N) (ω : Ω) :
    𝔼 ω' ∼ given P (ℱ k) ω, ⟪M.g k ω', M.δ k ω'⟫ = 0 :=
  uncorrelated hA hk (∇ M.f) ω

/-- (2.11): the path sum in expectation. -/
theorem expected_sum (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hγ : M.ShortSteps N) :
    ∑ k < N, M.w k / 2 * 𝔼 ω ∼ P, ‖M.g k ω‖ ^ 2
      ≤ M.f M.start - M.fInf + M.L * σ ^ 2 / 2 * ∑ k < N, M.γ k ^ 2 := by
  have hP := hA.isDist
  have paths := expect_le_expect hP fun ω => (path_sum hM hγ.N_pos ω).2
  simp only [expect_add, expect_sub, expect_sum, expect_mul_left, expect_const hP] at paths
  have cross : ∑ k < N, (M.γ k - M.L * M.γ k ^ 2) * 𝔼 ω ∼ P, ⟪M.g k ω, M.δ k ω⟫ = 0 :=
    sum_eq_zero fun k hk => by
      rw [← tower hP (ℱ k), expect_congr (cross_term hA (List.mem_range.mp hk)), expect_const hP]
      grind
  have noise : ∑ k < N, M.γ k ^ 2 * 𝔼 ω ∼ P, ‖M.δ k ω‖ ^ 2 ≤ ∑ k < N, M.γ k ^ 2 * σ ^ 2 :=
    sum_le_sum fun k hk =>
      mul_le_mul_of_nonneg_left (hA.variance k (List.mem_range.mp hk)) (sq_nonneg _)
  rw [sum_mul_right] at noise
  have := mul_le_mul_of_nonneg_left noise (Std.le_of_lt hM.L_pos)
  grind

/-- The expectation of any function of the output is a weighted average over the steps. -/
theorem expect_output (hP : IsDist P) (hR : M.IsOutputIndex P N R) (ψ : Vec ℝ n → ℝ) :
    𝔼 ω ∼ P, ψ (M.x (R ω) ω) = (∑ k < N, M.w k * 𝔼 ω ∼ P, ψ (M.x k ω)) / M.W N := by
  have by_noise (k : Nat) : Measurable (.of fun ω k => M.ξ k ω) (M.x k) := fun ω ω' same => by
    induction k with
    | zero => rfl
    | succ k ih => simp only [Method.x, ih, show M.ξ k ω = M.ξ k ω' from congrFun same k]
  have split (ω) : ψ (M.x (R ω) ω) =
      ∑ k < N, ψ (M.x k ω) * @ite _ (R ω = k) (Classical.propDecidable _) 1 0 := by
    rw [sum_eq_single List.nodup_range (List.mem_range.mpr (hR.lt ω))] <;> grind
  rw [expect_congr split, expect_sum, ← sum_div]
  refine sum_congr fun k hk => ?_
  rw [hR.independent.expect_mul hP (· = k) fun ω ω' same => by
    simp only [by_noise k ω ω' same], hR.law k (List.mem_range.mp hk)]
  grind

/-- The output is a weighted average over the steps. -/
theorem weighting (hA : M.AssumptionA1 P ℱ σ N) (hR : M.IsOutputIndex P N R) :
    𝔼 ω ∼ P, ‖M.g (R ω) ω‖ ^ 2 = (∑ k < N, M.w k * 𝔼 ω ∼ P, ‖M.g k ω‖ ^ 2) / M.W N :=
  expect_output hA.isDist hR (‖∇ M.f ·‖ ^ 2)

/-- Theorem 2.1 a): the method finds a nearly stationary point, with no convexity. -/
theorem gradient_bound (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hγ : M.ShortSteps N)
    (hR : M.IsOutputIndex P N R) :
    (𝔼 ω ∼ P, ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) / M.L ≤ (M.DfSq + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  show (𝔼 ω ∼ P, ‖M.g (R ω) ω‖ ^ 2) / M.L ≤ _
  rw [weighting hA hR]
  exact average_le hM hγ (expected_sum hM hA hγ)

end RSG
