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

/-- A step from within `X` moves by at most `2 * α * c`. -/
theorem step_length (hα : 0 < α) (step : IsStep M.X (M.f i) (M.h i) α x z x' u v variant)
    (hx : x ∈ M.X) (hu : ‖u‖ ≤ c) (hv : ‖v‖ ≤ c) : ‖x' - x‖ ≤ 2 * α * c := by
  have half (p : Vec ℝ n) {w : Vec ℝ n} (hw : ‖w‖ ≤ c) : ‖p - α • w - x‖ ≤ ‖p - x‖ + α * c := by
    have triangle := norm_sub_le (p - α • w) p x
    rw [norm_sub_comm _ p, show p - (p - α • w) = α • w by coordinatewise,
      norm_smul_of_nonneg w (Std.le_of_lt hα)] at triangle
    grind [mul_le_mul_of_nonneg_left hw (Std.le_of_lt hα)]
  have := norm_sub_self x
  cases variant <;> obtain ⟨hz, hx', -⟩ := step <;> have := hx'.le M.convex hx
  · grind [hz.le M.convex hx, half x hu, half z hv]
  · grind [half x hu, half z hv]
  · grind [half x hv, half z hu]

end Proximal
