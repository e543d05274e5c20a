import Missions.Proximal.ProxStep

/-! # What one step does, from any starting point -/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat} (M : Problem ℝ n m) {i : Fin m} {variant : Variant}
  {α c : ℝ} {x z x' u v y : Vec ℝ n}

private theorem isProjection_univ (x : Vec ℝ n) : IsProjection .univ x x :=
  ⟨trivial, fun _ _ => by simpa only [norm_sub_self] using norm_nonneg _⟩

/-- The half step on `f`. -/
private theorem prox_half {X : Set (Vec ℝ n)} (hX : IsConvex X) (hα : 0 < α)
    (hp : IsProjection X (x - α • u) x') (hu : IsSubgradient (M.f i) x' u) (hy : y ∈ X) :
    ‖x' - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 2 * α * (M.f i x' - M.f i y) := by
  have := prox_distance hX isConvex_univ (M.f_convex i) hα (hp.isProx hα hu) hy trivial
  grind [sq_nonneg ‖x - x'‖]

/-- The half step on `h`, before any projection. -/
private theorem subgradient_half {h : Vec ℝ n → ℝ} (hα : 0 < α) (hv : IsSubgradient h x v)
    (bound : ‖v‖ ≤ c) (y : Vec ℝ n) :
    ‖x - α • v - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 2 * α * (h x - h y) + α ^ 2 * c ^ 2 := by
  have := mul_le_mul_of_nonneg_left (hv y trivial) (Std.le_of_lt hα)
  have := mul_le_mul_of_nonneg_left (sq_le_sq (norm_nonneg v) bound) (sq_nonneg α)
  expand_inner

/-- (30): one step of (19) or (20). -/
theorem step_estimate_prox_first (first : variant = .proxFirst ∨ variant = .proxFirstFree)
    (hα : 0 < α) (step : IsStep M.X (M.f i) (M.h i) α x z x' u v variant) (hv : ‖v‖ ≤ c)
    (hy : y ∈ M.X) :
    ‖x' - y‖ ^ 2
      ≤ ‖x - y‖ ^ 2 - 2 * α * (M.f i z + M.h i z - (M.f i y + M.h i y)) + α ^ 2 * c ^ 2 := by
  obtain ⟨prox, projection, subgradient⟩ :
      ‖z - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 2 * α * (M.f i z - M.f i y) ∧
        IsProjection M.X (z - α • v) x' ∧ IsSubgradient (M.h i) z v := by
    rcases first with rfl | rfl <;> obtain ⟨hz, hx', hu, hv⟩ := step
    · exact ⟨prox_half M M.convex hα hz hu hy, hx', hv⟩
    · exact ⟨prox_half M isConvex_univ hα (hz ▸ isProjection_univ z) hu trivial, hx', hv⟩
  have := sq_le_sq (norm_nonneg _) (projection.le M.convex hy)
  have := subgradient_half hα subgradient hv y
  grind

/-- (37): one step of (21). -/
theorem step_estimate_prox_last (hα : 0 < α)
    (step : IsStep M.X (M.f i) (M.h i) α x z x' u v .proxLast) (hv : ‖v‖ ≤ c) (hy : y ∈ M.X) :
    ‖x' - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 2 * α * (M.f i x + M.h i x - (M.f i y + M.h i y)) + α ^ 2 * c ^ 2
      + 2 * α * (M.f i x - M.f i x') := by
  obtain ⟨rfl, projection, hu, subgradient⟩ := step
  have := prox_half M M.convex hα projection hu hy
  have := subgradient_half hα subgradient hv y
  grind

private theorem half_length (hα : 0 < α) (p : Vec ℝ n) {w : Vec ℝ n} (hw : ‖w‖ ≤ c) :
    ‖p - α • w - x‖ ≤ ‖p - x‖ + α * c := by
  have triangle := norm_sub_le (p - α • w) p x
  rw [norm_sub_comm _ p, show p - (p - α • w) = α • w by coordinatewise,
    norm_smul_of_nonneg w (Std.le_of_lt hα)] at triangle
  have := mul_le_mul_of_nonneg_left hw (Std.le_of_lt hα)
  grind_linarith

/-- The first half of a step from within `X` moves by at most `α * c`. -/
theorem half_step_length (hα : 0 < α) (step : IsStep M.X (M.f i) (M.h i) α x z x' u v variant)
    (hx : x ∈ M.X) (hu : ‖u‖ ≤ c) (hv : ‖v‖ ≤ c) : ‖z - x‖ ≤ α * c := by
  have half {w : Vec ℝ n} (hw : ‖w‖ ≤ c) : ‖x - α • w - x‖ ≤ α * c := by
    simpa only [norm_sub_self, Lean.Grind.AddCommMonoid.zero_add] using half_length (x := x) hα x hw
  cases variant
  · exact Std.le_trans (step.1.le M.convex hx) (half hu)
  · exact step.1 ▸ half hu
  · exact step.1 ▸ half hv

/-- A step from within `X` moves by at most `2 * α * c`. -/
theorem step_length (hα : 0 < α) (step : IsStep M.X (M.f i) (M.h i) α x z x' u v variant)
    (hx : x ∈ M.X) (hu : ‖u‖ ≤ c) (hv : ‖v‖ ≤ c) : ‖x' - x‖ ≤ 2 * α * c := by
  have first := half_step_length M hα step hx hu hv
  have second : ‖x' - x‖ ≤ ‖z - x‖ + α * c := by
    cases variant <;>
      exact Std.le_trans (step.2.1.le M.convex hx) (half_length hα z (by assumption))
  grind_linarith

end Proximal
