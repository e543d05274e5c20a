import Missions.Foundations.Descent
import Missions.Foundations.Minimizers
import Missions.RobustSGD.Definitions

/-! # The adversary's problem is strongly concave -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω : Type} {Z : Set (Vec ℝ m)} {μ : ℝ}

/-- A strongly concave function lies below a parabola that touches it. -/
theorem concave_le_tangent {g : Vec ℝ m → ℝ} (_hZ : IsConvex Z) (hg : StronglyConcaveOn Z μ g)
    {z z' : Vec ℝ m} (hz : z ∈ Z) (hz' : z' ∈ Z) (smooth : DifferentiableAt g z) :
    g z' ≤ g z + ⟪∇ g z, z' - z⟫ - μ / 2 * ‖z' - z‖ ^ 2 := by
  refine le_of_forall_small (c := 1 + |μ / 2 * ‖z' - z‖ ^ 2|) fun ε hε h₁ => ?_
  obtain ⟨δ, hδ, near⟩ := HasGradientAt.exists_step smooth (z' - z) hε
  obtain ⟨t, pos, le_δ, le_ε⟩ := exists_pos_le hδ hε
  have tangent := (abs_le.mp (near t pos le_δ)).2
  have chord := hg z hz z' hz' t (by grind) (by grind)
  have : g z' ≤ g z + ⟪∇ g z, z' - z⟫ - μ / 2 * ‖z' - z‖ ^ 2 + ε + t * (μ / 2 * ‖z' - z‖ ^ 2) :=
    le_of_mul_le_mul_left (by grind) pos
  generalize μ / 2 * ‖z' - z‖ ^ 2 = q at this ⊢
  have := mul_le_mul_of_nonneg_left (show q ≤ |q| by grind) (Std.le_of_lt pos)
  have := mul_le_mul_of_nonneg_right le_ε (abs_nonneg q)
  generalize |q| = a at *
  grind

/-- A strongly concave function falls quadratically away from a maximizer, gradient or not. -/
theorem concave_falls {g : Vec ℝ m → ℝ} (hZ : IsConvex Z) (hg : StronglyConcaveOn Z μ g)
    {zStar z : Vec ℝ m} (best : IsMaxOn Z g zStar) (hz : z ∈ Z) :
    μ / 2 * ‖z - zStar‖ ^ 2 ≤ g zStar - g z := by
  have := StronglyConvexOn.growth hg hZ ⟨best.1, fun y hy => by have := best.2 y hy; grind⟩ hz
  grind

/-- A continuous, strongly concave function has a maximizer on a nonempty closed convex set. -/
theorem exists_isMaxOn {g : Vec ℝ m → ℝ} (nonempty : ∃ z, z ∈ Z) (closed : IsClosed Z)
    (hZ : IsConvex Z) (hμ : 0 < μ) (hg : StronglyConcaveOn Z μ g) (continuous : ContinuousOn Z g) :
    ∃ zStar, IsMaxOn Z g zStar :=
  (StronglyConvexOn.exists_isMinOn hg hμ nonempty closed hZ continuous.neg).imp
    fun _ best => ⟨best.1, fun z hz => by have := best.2 z hz; grind_linarith⟩

/-- (4): a high enough price makes the adversary's problem strongly concave. -/
theorem inner_strong_concavity (M : Problem ℝ d m Ω) (θ : Vec ℝ d) (z₀ : Vec ℝ m)
    (hZ : IsConvex M.Z) (differentiable : ∀ z ∈ M.Z, DifferentiableAt (M.ℓ θ) z)
    (lipschitz : LipschitzOn M.Z M.L.zz (∇ (M.ℓ θ))) (cost : StronglyConvexOn M.Z 1 (M.c · z₀))
    (hγ : M.L.zz ≤ M.γ) : StronglyConcaveOn M.Z (M.γ - M.L.zz) (M.penalized θ z₀) := by
  intro x hx y hy t h₀ h₁
  have hp := hZ x hx y hy t h₀ h₁
  have left := (abs_le.mp (descent_on hZ differentiable lipschitz hp hx)).2
  have right := (abs_le.mp (descent_on hZ differentiable lipschitz hp hy)).2
  -- Nothing says that `L_zz` is nonnegative, but it is as soon as `Z` has two points.
  have price : M.γ * M.c (x + t • (y - x)) z₀
      ≤ M.γ * ((1 - t) * M.c x z₀ + t * M.c y z₀ - 1 / 2 * t * (1 - t) * ‖y - x‖ ^ 2) := by
    by_cases same : ‖y - x‖ ≤ 0
    · rw [eq_of_norm_sub_le_zero same, show x + t • (x - x) = x by coordinatewise, norm_sub_self]
      grind_linarith
    refine mul_le_mul_of_nonneg_left (cost x hx y hy t h₀ h₁) (Std.le_trans ?_ hγ)
    have := Std.le_trans (norm_nonneg _) (lipschitz y hy x hx)
    exact le_of_mul_le_mul_left (by grind_linarith) (Std.not_le.mp same)
  rw [show x - (x + t • (y - x)) = (-t) • (y - x) by coordinatewise] at left
  rw [show y - (x + t • (y - x)) = (1 - t) • (y - x) by coordinatewise] at right
  simp only [norm_smul, Lean.Grind.CommSemiring.mul_pow, sq_abs, inner_smul] at left right
  have := mul_le_mul_of_nonneg_left left (show 0 ≤ 1 - t by grind_linarith)
  have := mul_le_mul_of_nonneg_left right h₀
  simp only [Problem.penalized]
  grind_linarith

end RobustSGD
