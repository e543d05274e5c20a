import Missions.Measure.Gradient
import Missions.RobustSGD.Descent
import Missions.RobustSGD.General.Definitions

/-! # One step of descent, for any law of the data -/

namespace RobustSGD.General

open Foundations Vec Law

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω Ξ : Type} {M : Problem ℝ d m Ω} {P : Law ℝ Ω}
  {oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m} {ε σ α : ℝ}

/-- The gradient passes under the integral, and the objective is as smooth as the surrogate. -/
theorem gradient_under_integral (hM : M.Standing) (data_mem : ∀ ω, M.data ω ∈ M.Z)
    (integrable : ∀ θ, P.Integrable fun ω => M.φ θ (M.data ω)) :
    (∀ θ, P.HasMean (fun ω => ∇ (M.φ · (M.data ω)) θ) (∇ (F M P) θ)) ∧ IsSmooth M.Lφ (F M P) :=
  smooth_integral (Lφ_nonneg hM) (fun ω => (surrogate_smooth hM (data_mem ω)).2) integrable

/-- A step from a measurable point on a measurable sample is measurable. -/
theorem step_measurable (hM : M.Standing) (hN : AssumptionN M P oracle ε σ) {𝒢 : Events Ξ}
    {θ : Ξ → Vec ℝ d} {ξ : Ξ → Ω} (hθ : 𝒢.MeasuresVec θ) (hξ : 𝒢.Maps P.events ξ) :
    𝒢.MeasuresVec fun x => M.step oracle α (θ x) (ξ x) :=
  hθ.sub <| .smul (c := α) <| hθ.lipschitz₂ ((hθ.maps.pair hξ).comp hN.measurable)
    (F := fun θ z => ∇ (M.ℓ · z) θ) hM.loss.nonneg.1 hM.loss.nonneg.2.1 hM.loss.θθ hM.loss.θz
    fun _ => (hN.nearMax _ _ (hN.data_mem _)).1

/-- The objective after one step is integrable, and this is the expected progress. -/
theorem one_step_bound (hM : M.Standing) (hN : AssumptionN M P oracle ε σ) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) (θ : Vec ℝ d) : P.Integrable (fun ω => F M P (M.step oracle α θ ω)) ∧
      ∫ ω ∼ P, F M P (M.step oracle α θ ω) - F M P θ
        ≤ -(α / 2) * ‖∇ (F M P) θ‖ ^ 2 + α * M.bias ε + M.Lφ * α ^ 2 * ∫ ω ∼ P, noise M P θ ω := by
  have hα := Std.le_of_lt hα
  obtain ⟨unbiased, smooth⟩ := gradient_under_integral hM hN.data_mem hN.integrable
  let g (ω) := ∇ (M.ℓ · (oracle θ (M.data ω))) θ
  let u (ω) := ∇ (M.φ · (M.data ω)) θ
  let D := ∇ (F M P) θ
  have bias (ω) : ‖g ω - u ω‖ ^ 2 ≤ M.bias ε :=
    bias_bound hM (hN.data_mem ω) (hN.nearMax θ _ (hN.data_mem ω))
  have variance : P.HasIntegral (fun ω => ‖u ω - D‖ ^ 2) (∫ ω ∼ P, noise M P θ ω) :=
    hN.noise_integrable θ
  have next : P.Integrable fun ω => F M P (M.step oracle α θ ω) := by
    refine smooth.integrable_comp (x := θ) (Lφ_nonneg hM)
      (step_measurable (θ := fun _ => θ) hM hN (fun _ => Events.measures_const _) fun _ => id)
      (((variance.add (P.hasIntegral_const (M.bias ε + ‖D‖ ^ 2))).const_mul 4).const_mul (α ^ 2))
      fun ω => ?_
    rw [show M.step oracle α θ ω - θ = α • (0 - g ω) by simp only [Problem.step, g]; coordinatewise,
      norm_smul_of_nonneg _ hα, Lean.Grind.CommSemiring.mul_pow, norm_sub_comm]
    refine mul_le_mul_of_nonneg_left ?_ (sq_nonneg α)
    have := norm_sub_sq_le (g ω) (u ω) 0
    have split := norm_sub_sq_le (u ω) D 0
    rw [show D - 0 = D by coordinatewise] at split
    have := bias ω
    have := sq_nonneg ‖g ω - u ω‖
    grind_linarith
  refine ⟨next, ?_⟩
  have cross : P.HasIntegral (fun ω => ⟪D, D - u ω⟫) 0 :=
    ((P.hasIntegral_const ⟪D, D⟫).sub ((unbiased θ).inner D)).congr
      (fun _ => (inner_sub ..).symm) (Lean.Grind.AddCommGroup.sub_self _)
  have := HasIntegral.le next (((P.hasIntegral_const (F M P θ - α / 2 * ‖D‖ ^ 2 + α * M.bias ε)).add
    (cross.const_mul (α * (1 - M.Lφ * α)))).add (variance.const_mul (M.Lφ * α ^ 2))) fun ω => by
      refine Std.le_trans (biased_descent smooth (Lφ_nonneg hM) hα short θ (g ω) (u ω)) ?_
      have := mul_le_mul_of_nonneg_left (bias ω) hα
      have := mul_le_mul_of_nonneg_right short (mul_nonneg hα (sq_nonneg ‖g ω - u ω‖))
      simp only [D]
      grind_linarith
  simp only [D] at this
  grind_linarith

end RobustSGD.General
