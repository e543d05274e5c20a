import Missions.RSG.ConstantStep
import Missions.RSG.General.Convex

/-! # Corollary 2.2 on any probability space -/

namespace RSG.General

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} {M : Method ℝ n Ω Ξ} {P : Law ℝ Ω}
  {𝒳 : Events Ξ} {ℱ : Nat → Events Ω} {σ D : ℝ} {N : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

/-- (2.14): the squared gradient falls like `1 / √N`, and like `1 / N` without noise. -/
theorem constant_step (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hσ : 0 ≤ σ) (hN : 1 ≤ N)
    (hD : 0 < D) (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) (hR : IsOutputIndex M P 𝒳 N R) :
    P.Integrable (fun ω => ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) ∧
      (∫ ω ∼ P, ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) / M.L
        ≤ M.L * M.DfSq / N + (D + M.DfSq / D) * σ / sqrt (N : ℝ) :=
  (gradient_bound hM hA (shortSteps hM hσ hN hD hγ) hR).imp_right fun bound =>
    Std.le_trans bound (bound_le hM hσ hN hD hγ (DfSq_nonneg hM))

/-- On a convex objective the gap to the minimum falls at the same rate. -/
theorem constant_step_convex (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hσ : 0 ≤ σ)
    (hN : 1 ≤ N) (hD : 0 < D) (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N)
    (hR : IsOutputIndex M P 𝒳 N R) (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    P.Integrable (fun ω => M.f (M.x (R ω) ω) - M.fInf) ∧ ∫ ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ M.L * ‖M.start - xStar‖ ^ 2 / N + (D + ‖M.start - xStar‖ ^ 2 / D) * σ / sqrt (N : ℝ) :=
  (convex_bound hM hA (shortSteps hM hσ hN hD hγ) hR convex best).imp_right fun bound =>
    Std.le_trans bound (bound_le hM hσ hN hD hγ (sq_nonneg _))

end RSG.General
