import Missions.RobustSGD.Concavity

/-! # The supremum of a smooth, strongly concave family is smooth -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Z : Set (Vec ℝ m)} {μ : ℝ}

variable {L : Constants ℝ} {f : Vec ℝ d → Vec ℝ m → ℝ}

private theorem AssumptionB.smooth (hf : AssumptionB Z L f) {z : Vec ℝ m} (hz : z ∈ Z) :
    IsSmooth L.θθ (f · z) :=
  ⟨fun θ => (hf.differentiable θ z hz).1, hf.θθ z hz⟩

/-- How much a change of `θ` can change the gain of moving from `z` to `z'`. -/
private theorem AssumptionB.mixed_le (hf : AssumptionB Z L f) (hZ : IsConvex Z) (θ θ' : Vec ℝ d)
    {z z' : Vec ℝ m} (hz : z ∈ Z) (hz' : z' ∈ Z) :
    (f θ z' - f θ' z') - (f θ z - f θ' z) ≤ L.zθ * ‖θ - θ'‖ * ‖z' - z‖ := by
  have segment := hZ z hz z' hz'
  have rise := rise_le (a := L.zθ * ‖θ - θ'‖ * ‖z' - z‖) (b := 0) (fun s h₀ h₁ =>
    HasGradientAt.sub (hf.differentiable θ _ (segment s h₀ h₁)).2
      (hf.differentiable θ' _ (segment s h₀ h₁)).2) fun s h₀ h₁ =>
    Std.le_trans (inner_le _ _) <| Std.le_trans
      (mul_le_mul_of_nonneg_right (hf.zθ _ (segment s h₀ h₁) θ θ') (norm_nonneg _))
      (by grind_linarith)
  rwa [show z + (z' - z) = z' by coordinatewise, Lean.Grind.Semiring.add_zero] at rise

/-- `g` is `f` less a penalty that does not depend on `θ`, and may have kinks. It is strongly
concave, and `zStar` maximizes it. -/
structure Maximized (Z : Set (Vec ℝ m)) (L : Constants ℝ) (μ : ℝ) (f g : Vec ℝ d → Vec ℝ m → ℝ)
    (zStar : Vec ℝ d → Vec ℝ m) : Prop where
  convex : IsConvex Z
  smooth : AssumptionB Z L f
  penalty : ∀ θ θ' z, g θ z - g θ' z = f θ z - f θ' z
  μ_pos : 0 < μ
  concave : ∀ θ, StronglyConcaveOn Z μ (g θ)
  best : ∀ θ, IsMaxOn Z (g θ) (zStar θ)

namespace Maximized

variable {g : Vec ℝ d → Vec ℝ m → ℝ} {zStar : Vec ℝ d → Vec ℝ m}

/-- Each of two maximizers loses quadratically at the other's `θ`. -/
theorem lipschitz (h : Maximized Z L μ f g zStar) : Lipschitz (L.zθ / μ) zStar := by
  intro θ θ'
  have here := concave_falls h.convex (h.concave θ) (h.best θ) (h.best θ').1
  have there := concave_falls h.convex (h.concave θ') (h.best θ') (h.best θ).1
  have mixed := h.smooth.mixed_le h.convex θ θ' (h.best θ').1 (h.best θ).1
  rw [← h.penalty, ← h.penalty, ← div_mul_cancel (a := L.zθ) h.μ_pos] at mixed
  rw [norm_sub_comm] at here
  exact le_of_sq_le_mul (le_of_mul_le_mul_left (by grind_linarith) h.μ_pos)
    (mul_nonneg (div_nonneg h.smooth.nonneg.2.2.1 (Std.le_of_lt h.μ_pos)) (norm_nonneg _))

/-- How far the gradient moves when the maximizer does. -/
private theorem drift_le (h : Maximized Z L μ f g zStar) (θ θ₁ θ₂ : Vec ℝ d) :
    ‖∇ (f · (zStar θ₁)) θ - ∇ (f · (zStar θ₂)) θ‖ ≤ L.θz * L.zθ / μ * ‖θ₁ - θ₂‖ := by
  refine Std.le_trans (h.smooth.θz θ _ (h.best θ₁).1 _ (h.best θ₂).1) ?_
  rw [← Lean.Grind.Field.mul_div, Lean.Grind.Semiring.mul_assoc]
  exact mul_le_mul_of_nonneg_left (h.lipschitz θ₁ θ₂) h.smooth.nonneg.2.1

/-- The supremum rises at least as `f` does at the old maximizer, and at most as at the new one. -/
theorem hasGradientAt (h : Maximized Z L μ f g zStar) (θ : Vec ℝ d) :
    HasGradientAt (fun θ => supOn Z (g θ)) (∇ (f · (zStar θ)) θ) θ := by
  obtain ⟨θθ, θz, zθ, -⟩ := h.smooth.nonneg
  have hc := div_nonneg (mul_nonneg θz zθ) (Std.le_of_lt h.μ_pos)
  have drift := h.drift_le θ
  generalize L.θz * L.zθ / μ = c at hc drift
  refine hasGradientAt_of_error (L.θθ / 2 + c) (by grind_linarith) fun v => abs_le.mpr ?_
  have old := h.best θ
  have new := h.best (θ + v)
  have below := (abs_le.mp ((h.smooth.smooth old.1).error_le θ v)).1
  have above := (abs_le.mp ((h.smooth.smooth new.1).error_le θ v)).2
  have moved := Std.le_trans (inner_le _ v)
    (mul_le_mul_of_nonneg_right (drift (θ + v) θ) (norm_nonneg v))
  rw [sub_inner, show θ + v - θ = v by coordinatewise] at moved
  rw [← h.penalty] at below above
  rw [old.supOn_eq, new.supOn_eq]
  have := old.2 _ new.1
  have := new.2 _ old.1
  have := mul_nonneg hc (sq_nonneg ‖v‖)
  constructor <;> grind_linarith

theorem isSmooth (h : Maximized Z L μ f g zStar) :
    IsSmooth (L.θθ + L.θz * L.zθ / μ) fun θ => supOn Z (g θ) := by
  refine ⟨fun θ => (h.hasGradientAt θ).differentiableAt, fun θ θ' => ?_⟩
  rw [(h.hasGradientAt θ).gradient_eq, (h.hasGradientAt θ').gradient_eq]
  refine Std.le_trans (norm_sub_le _ (∇ (f · (zStar θ)) θ') _) ?_
  have := h.smooth.θθ _ (h.best θ).1 θ θ'
  have := h.drift_le θ' θ θ'
  grind_linarith

end Maximized

/-- Danskin's theorem: there is one maximizer, and the supremum has the gradient of `f` there. -/
theorem danskin (nonempty : ∃ z, z ∈ Z) (closed : IsClosed Z) (hZ : IsConvex Z)
    (hf : AssumptionB Z L f) (hμ : 0 < μ) (concave : ∀ θ, StronglyConcaveOn Z μ (f θ))
    (θ : Vec ℝ d) :
    ∃ zStar, IsMaxOn Z (f θ) zStar ∧ (∀ z, IsMaxOn Z (f θ) z → z = zStar) ∧
      HasGradientAt (fun θ => supOn Z (f θ)) (∇ (f · zStar) θ) θ := by
  obtain ⟨zStar, best⟩ := Classical.axiomOfChoice fun θ => exists_isMaxOn nonempty closed hZ hμ
    (concave θ) (continuousOn_of_differentiable fun z hz => (hf.differentiable θ z hz).2)
  refine ⟨zStar θ, best θ, fun z other => eq_of_norm_sub_le_zero ?_,
    Maximized.hasGradientAt ⟨hZ, hf, fun _ _ _ => rfl, hμ, concave, best⟩ θ⟩
  have := concave_falls hZ (concave θ) (best θ) other.1
  have := other.2 _ (best θ).1
  exact le_of_sq_le_sq (le_of_mul_le_mul_left (by grind_linarith) hμ) (Std.le_refl 0)

/-- Lemma 1: the maximizer is Lipschitz in `θ`, and so the supremum is smooth. -/
theorem smooth_supremum (hZ : IsConvex Z) (hf : AssumptionB Z L f) (hμ : 0 < μ)
    (concave : ∀ θ, StronglyConcaveOn Z μ (f θ)) {zStar : Vec ℝ d → Vec ℝ m}
    (best : ∀ θ, IsMaxOn Z (f θ) (zStar θ)) :
    (∀ θ, HasGradientAt (fun θ => supOn Z (f θ)) (∇ (f · (zStar θ)) θ) θ) ∧
      Lipschitz (L.zθ / μ) zStar ∧ IsSmooth (L.θθ + L.θz * L.zθ / μ) fun θ => supOn Z (f θ) := by
  have h : Maximized Z L μ f f zStar := ⟨hZ, hf, fun _ _ _ => rfl, hμ, concave, best⟩
  exact ⟨h.hasGradientAt, h.lipschitz, h.isSmooth⟩

end RobustSGD
