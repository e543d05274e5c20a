import Missions.RSG.Convex

/-! # Corollary 2.2: one stepsize throughout -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ}
  {P : Ω → ℝ} {ℱ : Nat → Partition Ω} {σ D : ℝ} {N : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

open Classical in
/-- The stepsize (2.13). The case `σ = 0` stands apart, as `D / 0 = 0` would stop the method. -/
noncomputable def constantStep (L σ D : ℝ) (N : Nat) : ℝ :=
  if σ = 0 then 1 / L else min (1 / L) (D / (σ * sqrt (N : ℝ)))

/-- (2.14): the squared gradient falls like `1 / √N`, and like `1 / N` without noise. -/
theorem constant_step (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hN : 1 ≤ N) (hD : 0 < D)
    (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) (hR : M.IsOutputIndex P N R) :
    (𝔼 ω ∼ P, ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) / M.L
      ≤ M.L * M.DfSq / N + (D + M.DfSq / D) * σ / sqrt (N : ℝ) := by
  sorry

/-- On a convex objective the gap to the minimum falls at the same rate. -/
theorem constant_step_convex (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hN : 1 ≤ N)
    (hD : 0 < D) (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) (hR : M.IsOutputIndex P N R)
    (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    𝔼 ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ M.L * ‖M.start - xStar‖ ^ 2 / N + (D + ‖M.start - xStar‖ ^ 2 / D) * σ / sqrt (N : ℝ) := by
  sorry

end RSG
