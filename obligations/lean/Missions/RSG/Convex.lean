import Missions.Foundations.Convexity
import Missions.RSG.Expectations

/-! # Theorem 2.1 b): the convex case -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- (1.8): the gradient of a smooth convex function is cocoercive. -/
theorem cocoercivity {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (hL : 0 < L)
    (convex : ConvexOn .univ f) (x y : Vec ℝ n) :
    ‖∇ f x - ∇ f y‖ ^ 2 / L ≤ ⟪∇ f x - ∇ f y, x - y⟫ := by
  sorry

/-- (2.12): cocoercivity, with one of the points stationary. -/
theorem gradient_vs_distance {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (hL : 0 < L)
    (convex : ConvexOn .univ f) {xStar : Vec ℝ n} (stationary : ∇ f xStar = 0) (y : Vec ℝ n) :
    ‖∇ f y‖ ^ 2 / L ≤ ⟪∇ f y, y - xStar⟫ := by
  have := cocoercivity hf hL convex y xStar
  rwa [stationary, show ∇ f y - 0 = ∇ f y by coordinatewise] at this

variable {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ} {P : Ω → ℝ} {ℱ : Nat → Partition Ω}
  {σ : ℝ} {N : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

/-- Theorem 2.1 b): on a convex objective the same method nearly reaches the minimum. -/
theorem convex_bound (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hγ : M.ShortSteps N)
    (hR : M.IsOutputIndex P N R) (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    𝔼 ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ (‖M.start - xStar‖ ^ 2 + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  sorry

end RSG
