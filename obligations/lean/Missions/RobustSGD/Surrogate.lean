import Missions.RobustSGD.Definitions

/-! # The adversary's problem is strongly concave, so the surrogate is smooth -/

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

/-- (4): a high enough price makes the adversary's problem strongly concave. -/
theorem inner_strong_concavity (M : Problem ℝ d m Ω) (θ : Vec ℝ d) (z₀ : Vec ℝ m)
    (hZ : IsConvex M.Z) (differentiable : ∀ z ∈ M.Z, DifferentiableAt (M.ℓ θ) z)
    (lipschitz : LipschitzOn M.Z M.L.zz (∇ (M.ℓ θ))) (cost : StronglyConvexOn M.Z 1 (M.c · z₀))
    (hγ : M.L.zz ≤ M.γ) : StronglyConcaveOn M.Z (M.γ - M.L.zz) (M.penalized θ z₀) := by
  sorry

variable {L : Constants ℝ} {f : Vec ℝ d → Vec ℝ m → ℝ}

/-- Danskin's theorem: there is one maximizer, and the supremum has the gradient of `f` there. -/
theorem danskin (nonempty : ∃ z, z ∈ Z) (closed : IsClosed Z) (hZ : IsConvex Z)
    (hf : AssumptionB Z L f) (hμ : 0 < μ) (concave : ∀ θ, StronglyConcaveOn Z μ (f θ))
    (θ : Vec ℝ d) :
    ∃ zStar, IsMaxOn Z (f θ) zStar ∧ (∀ z, IsMaxOn Z (f θ) z → z = zStar) ∧
      HasGradientAt (fun θ => supOn Z (f θ)) (∇ (f · zStar) θ) θ := by
  sorry

/-- Lemma 1: the maximizer is Lipschitz in `θ`, and so the supremum is smooth. -/
theorem smooth_supremum (hZ : IsConvex Z) (hf : AssumptionB Z L f) (hμ : 0 < μ)
    (concave : ∀ θ, StronglyConcaveOn Z μ (f θ)) {zStar : Vec ℝ d → Vec ℝ m}
    (best : ∀ θ, IsMaxOn Z (f θ) (zStar θ)) :
    (∀ θ, HasGradientAt (fun θ => supOn Z (f θ)) (∇ (f · (zStar θ)) θ) θ) ∧
      Lipschitz (L.zθ / μ) zStar ∧ IsSmooth (L.θθ + L.θz * L.zθ / μ) fun θ => supOn Z (f θ) := by
  sorry

variable {M : Problem ℝ d m Ω} {z₀ : Vec ℝ m}

/-- The surrogate is smooth, and its gradient is that of the loss at the adversary's best move. -/
theorem surrogate_smooth (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) :
    (∀ θ, ∃ zStar, IsMaxOn M.Z (M.penalized θ z₀) zStar ∧ ∇ (M.φ · z₀) θ = ∇ (M.ℓ · zStar) θ) ∧
      IsSmooth M.Lφ (M.φ · z₀) := by
  sorry

/-- A nearly best move gives nearly the right gradient. -/
theorem bias_bound (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) {ε : ℝ} {θ : Vec ℝ d} {z : Vec ℝ m}
    (hz : M.IsNearMax ε θ z₀ z) : ‖∇ (M.ℓ · z) θ - ∇ (M.φ · z₀) θ‖ ^ 2 ≤ M.bias ε := by
  obtain ⟨zStar, best, gradient⟩ := (surrogate_smooth hM hz₀).1 θ
  have concave := inner_strong_concavity M θ z₀ hM.convex
    (fun z hz => (hM.loss.differentiable θ z hz).2) (hM.loss.zz θ) (hM.cost.convex z₀ hz₀)
    (Std.le_of_lt hM.γ_gt)
  have close : (M.γ - M.L.zz) * ‖z - zStar‖ ^ 2 ≤ 2 * ε := by
    have near := hz.2
    rw [Problem.φ, best.supOn_eq] at near
    grind [concave_falls hM.convex concave best hz.1]
  have gap : 0 < M.γ - M.L.zz := by grind [hM.γ_gt]
  have lipschitz := sq_le_sq (norm_nonneg _) (hM.loss.θz θ z hz.1 zStar best.1)
  have := mul_le_mul_of_nonneg_right lipschitz (Std.le_of_lt gap)
  have := mul_le_mul_of_nonneg_left close (sq_nonneg M.L.θz)
  rw [gradient, Problem.bias, le_div_iff gap]
  grind

/-- The gradient passes under the expectation, and the objective is as smooth as the surrogate. -/
theorem gradient_under_integral [Fintype Ω] (hM : M.Standing) (hP : IsDist M.P)
    (data_mem : ∀ ω, M.data ω ∈ M.Z) :
    (∀ θ, ∇ M.F θ = mean M.P fun ω => ∇ (M.φ · (M.data ω)) θ) ∧ IsSmooth M.Lφ M.F := by
  sorry

end RobustSGD
