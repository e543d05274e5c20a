import Missions.RobustSGD.Surrogate

/-! # One step of descent along a biased gradient -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {F : Vec ℝ d → ℝ} {L α : ℝ}

/-- (31): a step of any length along any direction `g`. -/
theorem inexact_descent (hF : IsSmooth L F) (θ g : Vec ℝ d) (α : ℝ) :
    F (θ - α • g) ≤ F θ - α * (1 - L * α / 2) * ‖∇ F θ‖ ^ 2
      + α * (1 - L * α) * ⟪∇ F θ, ∇ F θ - g⟫ + L * α ^ 2 / 2 * ‖g - ∇ F θ‖ ^ 2 := by
  have descent := (abs_le.mp (descent_lemma hF θ (θ - α • g))).2
  rw [show θ - α • g - θ = (-α) • g by coordinatewise] at descent
  expand_inner

/-- (32): the error split into the bias `g - u` and the noise `u - ∇ F θ`. -/
theorem biased_descent (hF : IsSmooth L F) (hL : 0 ≤ L) (hα : 0 ≤ α) (short : L * α ≤ 1)
    (θ g u : Vec ℝ d) :
    F (θ - α • g) ≤ F θ - α / 2 * ‖∇ F θ‖ ^ 2 + α * (1 - L * α) * ⟪∇ F θ, ∇ F θ - u⟫
      + α * (1 + L * α) / 2 * ‖g - u‖ ^ 2 + L * α ^ 2 * ‖u - ∇ F θ‖ ^ 2 := by
  have descent := inexact_descent hF θ g α
  have : 0 ≤ α * (1 - L * α) * ‖∇ F θ + (g - u)‖ ^ 2 :=
    mul_nonneg (mul_nonneg hα (by grind)) (sq_nonneg _)
  have : 0 ≤ L * α ^ 2 * ‖(g - u) - (u - ∇ F θ)‖ ^ 2 :=
    mul_nonneg (mul_nonneg hL (sq_nonneg α)) (sq_nonneg _)
  expand_inner

variable {Ω : Type} {M : Problem ℝ d m Ω} {oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m} {ε σ : ℝ}

/-- The expected progress of one step. -/
theorem one_step_bound [Fintype Ω] (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) (θ : Vec ℝ d) :
    𝔼 ω ∼ M.P, M.F (M.step oracle α θ ω) - M.F θ
      ≤ -(α / 2) * ‖∇ M.F θ‖ ^ 2 + α * M.bias ε + M.Lφ * α ^ 2 * M.variance θ := by
  have hP := hN.isDist
  have hα := Std.le_of_lt hα
  obtain ⟨unbiased, smooth⟩ := gradient_under_integral hM hP hN.data_mem
  let g (ω) := ∇ (M.ℓ · (oracle θ (M.data ω))) θ
  let u (ω) := ∇ (M.φ · (M.data ω)) θ
  have descent := expect_le_expect hP fun ω =>
    biased_descent smooth (Lφ_nonneg hM) hα short θ (g ω) (u ω)
  simp only [expect_add, expect_sub, expect_mul_left, expect_const hP, inner_sub] at descent
  rw [expect_inner, ← unbiased θ] at descent
  have bias : 𝔼 ω ∼ M.P, ‖g ω - u ω‖ ^ 2 ≤ M.bias ε := expect_const hP (M.bias ε) ▸
    expect_le_expect hP fun ω => bias_bound hM (hN.data_mem ω) (hN.nearMax θ _ (hN.data_mem ω))
  have := mul_le_mul_of_nonneg_left bias hα
  have := mul_le_mul_of_nonneg_right short
    (mul_nonneg hα (expect_nonneg hP fun ω => sq_nonneg ‖g ω - u ω‖))
  show 𝔼 ω ∼ M.P, M.F (θ - α • g ω) - _ ≤ _ + _ * 𝔼 ω ∼ M.P, ‖u ω - ∇ M.F θ‖ ^ 2
  clear_value g u
  grind

end RobustSGD
