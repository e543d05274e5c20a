import Missions.RobustSGD.Supremum

/-! # The surrogate and the robust objective are smooth -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω : Type} {M : Problem ℝ d m Ω} {z₀ : Vec ℝ m}

/-- The standing assumptions make `Lφ` nonnegative, though it may be 0. -/
theorem Lφ_nonneg (hM : M.Standing) : 0 ≤ M.Lφ := by
  obtain ⟨θθ, θz, zθ, -⟩ := hM.loss.nonneg
  have := div_nonneg (mul_nonneg θz zθ) (show 0 ≤ M.γ - M.L.zz by grind [hM.γ_gt])
  rw [Problem.Lφ]; grind

private theorem concave (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) (θ : Vec ℝ d) :
    StronglyConcaveOn M.Z (M.γ - M.L.zz) (M.penalized θ z₀) :=
  inner_strong_concavity M θ z₀ hM.convex (fun z hz => (hM.loss.differentiable θ z hz).2)
    (hM.loss.zz θ) (hM.cost.convex z₀ hz₀) (Std.le_of_lt hM.γ_gt)

private theorem continuous (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) (θ : Vec ℝ d) :
    ContinuousOn M.Z (M.penalized θ z₀) :=
  (continuousOn_of_differentiable fun z hz => (hM.loss.differentiable θ z hz).2).sub_mul
    (fun z hz ε hε => (hM.cost.continuous z hz z₀ hz₀ ε hε).imp fun _ ⟨hδ, near⟩ =>
      ⟨hδ, fun y hy close => near y hy z₀ hz₀ close (norm_sub_self z₀ ▸ Std.le_of_lt hδ)⟩)
    (Std.lt_of_le_of_lt hM.loss.nonneg.2.2.2 hM.γ_gt)

/-- The surrogate is smooth, and its gradient is that of the loss at the adversary's best move. -/
theorem surrogate_smooth (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) :
    (∀ θ, ∃ zStar, IsMaxOn M.Z (M.penalized θ z₀) zStar ∧ ∇ (M.φ · z₀) θ = ∇ (M.ℓ · zStar) θ) ∧
      IsSmooth M.Lφ (M.φ · z₀) := by
  have gap : 0 < M.γ - M.L.zz := by have := hM.γ_gt; grind_linarith
  obtain ⟨zStar, best⟩ := Classical.axiomOfChoice fun θ => exists_isMaxOn hM.nonempty hM.closed
    hM.convex gap (concave hM hz₀ θ) (continuous hM hz₀ θ)
  have h : Maximized M.Z M.L (M.γ - M.L.zz) M.ℓ (M.penalized · z₀) zStar :=
    ⟨hM.convex, hM.loss, fun _ _ _ => by unfold Problem.penalized; grobner, gap,
      concave hM hz₀, best⟩
  exact ⟨fun θ => ⟨zStar θ, best θ, (h.hasGradientAt θ).gradient_eq⟩, h.isSmooth⟩

/-- A nearly best move gives nearly the right gradient. -/
theorem bias_bound (hM : M.Standing) (hz₀ : z₀ ∈ M.Z) {ε : ℝ} {θ : Vec ℝ d} {z : Vec ℝ m}
    (hz : M.IsNearMax ε θ z₀ z) : ‖∇ (M.ℓ · z) θ - ∇ (M.φ · z₀) θ‖ ^ 2 ≤ M.bias ε := by
  obtain ⟨zStar, best, gradient⟩ := (surrogate_smooth hM hz₀).1 θ
  have close : (M.γ - M.L.zz) * ‖z - zStar‖ ^ 2 ≤ 2 * ε := by
    have near := hz.2
    rw [Problem.φ, best.supOn_eq] at near
    grind [concave_falls hM.convex (concave hM hz₀ θ) best hz.1]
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
  have smooth (ω) := (surrogate_smooth hM (data_mem ω)).2
  have gradient (θ) : HasGradientAt M.F (mean M.P fun ω => ∇ (M.φ · (M.data ω)) θ) θ := by
    refine hasGradientAt_of_error (M.Lφ / 2) (by have := Lφ_nonneg hM; grind_linarith) fun h => ?_
    have error (ω) := abs_le.mp ((smooth ω).error_le θ h)
    have below := expect_le_expect hP fun ω => (error ω).1
    have above := expect_le_expect hP fun ω => (error ω).2
    rw [expect_const hP] at below above
    rw [inner_comm, ← expect_inner, Problem.F, Problem.F, ← expect_sub, ← expect_sub, abs_le]
    simpa only [inner_comm h] using And.intro below above
  refine ⟨fun θ => (gradient θ).gradient_eq, fun θ => (gradient θ).differentiableAt, fun θ θ' => ?_⟩
  rw [(gradient θ).gradient_eq, (gradient θ').gradient_eq, mean_sub]
  exact norm_mean_le hP fun ω => (smooth ω).lipschitz θ θ'

end RobustSGD
