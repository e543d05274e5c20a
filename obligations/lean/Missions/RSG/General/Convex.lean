import Missions.RSG.Convex
import Missions.RSG.General.GradientBound

/-! # Theorem 2.1 b) on any probability space -/

namespace RSG.General

open Foundations Vec Law

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} {M : Method ℝ n Ω Ξ} {P : Law ℝ Ω}
  {𝒳 : Events Ξ} {ℱ : Nat → Events Ω} {σ : ℝ} {N k : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

/-- The iterates stay square-integrable. -/
theorem distance_integrable (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hk : k ≤ N)
    (y : Vec ℝ n) : P.Integrable fun ω => ‖M.x k ω - y‖ ^ 2 := by
  sorry

/-- The objective grows at most quadratically, so it is integrable at each iterate. -/
theorem objective_integrable (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hk : k ≤ N) :
    P.Integrable fun ω => M.f (M.x k ω) :=
  hM.smooth.integrable_comp (Std.le_of_lt hM.L_pos) ((iterate_known hA.adapted k).mono (hA.within k))
    (distance_integrable hM hA hk M.start) fun _ => Std.le_refl _

/-- The steps toward a minimizer, added up in expectation. -/
theorem expected_gaps (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hγ : M.ShortSteps N)
    (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    ∑ k < N, M.w k * ∫ ω ∼ P, (M.f (M.x k ω) - M.fInf)
      ≤ ‖M.start - xStar‖ ^ 2 + σ ^ 2 * ∑ k < N, M.γ k ^ 2 := by
  sorry

/-- Theorem 2.1 b): the gap at the output is integrable, and its integral is small. -/
theorem convex_bound (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hγ : M.ShortSteps N)
    (hR : IsOutputIndex M P 𝒳 N R) (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    P.Integrable (fun ω => M.f (M.x (R ω) ω) - M.fInf) ∧ ∫ ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ (‖M.start - xStar‖ ^ 2 + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  have output := hasIntegral_output hA hR (M.f · - M.fInf)
    (fun known => (known.differentiable hM.smooth.differentiable).sub (Events.measures_const _))
    fun k hk => (HasIntegral.sub (objective_integrable hM hA (Nat.le_of_lt hk))
      (P.hasIntegral_const _)).integrable
  exact ⟨output.integrable, output.integral_eq ▸
    div_le_div_right (expected_gaps hM hA hγ convex best) (Std.le_of_lt (W_pos hM hγ))⟩

end RSG.General
