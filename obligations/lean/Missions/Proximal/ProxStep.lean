import Missions.Proximal.Definitions

/-!
# Proposition 1: the proximal step

A function into `(-∞, ∞]` is given as its domain `dom` and its real values `f` there.
-/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- `x'` minimizes `f + ‖· - x‖ ^ 2 / (2 * α)` over the part of `X` where `f` is finite. -/
def IsProx (X dom : Set (Vec ℝ n)) (f : Vec ℝ n → ℝ) (α : ℝ) (x x' : Vec ℝ n) : Prop :=
  IsMinOn ⟨fun y => y ∈ X ∧ y ∈ dom⟩ (fun y => f y + ‖y - x‖ ^ 2 / (2 * α)) x'

/-- The epigraph of `f` over `dom` is closed. -/
def IsClosedFunction (dom : Set (Vec ℝ n)) (f : Vec ℝ n → ℝ) : Prop :=
  ∀ x b, (∀ ε > 0, ∃ y ∈ dom, ‖y - x‖ < ε ∧ f y < b + ε) → x ∈ dom ∧ f x ≤ b

/-- The smallest set that holds `S` and the line through any two of its own points. -/
inductive InAffineHull (S : Set (Vec ℝ n)) : Vec ℝ n → Prop
  | mem {x} : x ∈ S → InAffineHull S x
  | line {x y} (t : ℝ) : InAffineHull S x → InAffineHull S y → InAffineHull S (x + t • (y - x))

/-- The interior of `S` within its affine hull. -/
def relativeInterior (S : Set (Vec ℝ n)) : Set (Vec ℝ n) :=
  ⟨fun x => x ∈ S ∧ ∃ ε > 0, ∀ y, InAffineHull S y → ‖y - x‖ < ε → y ∈ S⟩

variable {X dom : Set (Vec ℝ n)} {f : Vec ℝ n → ℝ} {α : ℝ} {x x' y u : Vec ℝ n}

private theorem isProx_iff (hα : 0 < α) : IsProx X dom f α x x' ↔
    IsMinOn ⟨fun y => y ∈ X ∧ y ∈ dom⟩ (fun y => 2 * α * f y + ‖y - x‖ ^ 2) x' := by
  have : α ≠ 0 := by grind
  have scaled (y) : 2 * α * f y + ‖y - x‖ ^ 2 = 2 * α * (f y + ‖y - x‖ ^ 2 / (2 * α)) := by grind
  simp only [IsProx, IsMinOn, scaled,
    Lean.Grind.Field.IsOrdered.mul_le_mul_iff_of_pos_left (show 0 < 2 * α by grind)]

/-- Proposition 1 (a): a proximal step is a projected step along a subgradient at its own end. -/
theorem prox_is_subgradient_step (closed : IsClosed X) (hX : IsConvex X) (hdom : IsConvex dom)
    (hf : ConvexOn dom f) (f_closed : IsClosedFunction dom f)
    (meet : ∃ y, y ∈ relativeInterior X ∧ y ∈ relativeInterior dom)
    (hα : 0 < α) (prox : IsProx X dom f α x x') :
    ∃ u, IsSubgradient f x' u dom ∧ IsProjection X (x - α • u) x' := by
  sorry

/-- Proposition 1 (b): the step gains on every point that is better than where it ends. -/
theorem prox_distance (hX : IsConvex X) (hdom : IsConvex dom) (hf : ConvexOn dom f) (hα : 0 < α)
    (prox : IsProx X dom f α x x') (hy : y ∈ X) (finite : y ∈ dom) :
    ‖x' - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 2 * α * (f x' - f y) - ‖x - x'‖ ^ 2 := by
  let S : Set (Vec ℝ n) := ⟨fun y => y ∈ X ∧ y ∈ dom⟩
  have hS : IsConvex S := fun a ha b hb t h₀ h₁ =>
    ⟨hX a ha.1 b hb.1 t h₀ h₁, hdom a ha.2 b hb.2 t h₀ h₁⟩
  have strong : StronglyConvexOn S 2 fun y => 2 * α * f y + ‖y - x‖ ^ 2 := by
    intro a ha b hb t h₀ h₁
    have := mul_le_mul_of_nonneg_left (hf a ha.2 b hb.2 t h₀ h₁) (Std.le_of_lt hα)
    expand_inner
  have := strong.growth hS ((isProx_iff hα).mp prox) (y := y) ⟨hy, finite⟩
  expand_inner

/-- A projection moves towards every point of a convex set. -/
theorem IsProjection.sq_le (hp : IsProjection X x x') (hX : IsConvex X) (hy : y ∈ X) :
    ‖x' - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - ‖x - x'‖ ^ 2 := by
  have strong : StronglyConvexOn X 2 fun y => ‖y - x‖ ^ 2 := fun a _ b _ t _ _ => by expand_inner
  have := strong.growth hX ⟨hp.1, fun z hz => sq_le_sq (norm_nonneg _) (hp.2 z hz)⟩ hy
  expand_inner

theorem IsProjection.le (hp : IsProjection X x x') (hX : IsConvex X) (hy : y ∈ X) :
    ‖x' - y‖ ≤ ‖x - y‖ :=
  le_of_sq_le_sq (by grind [hp.sq_le hX hy, sq_nonneg ‖x - x'‖]) (norm_nonneg _)

/-- The converse of (a): the half step on `f` of each variant is a proximal step. -/
theorem IsProjection.isProx (hp : IsProjection X (x - α • u) x') (hα : 0 < α)
    (hu : IsSubgradient f x' u) : IsProx X .univ f α x x' := by
  refine (isProx_iff hα).mpr ⟨⟨hp.1, trivial⟩, fun y hy => ?_⟩
  have := sq_le_sq (norm_nonneg _) (hp.2 y hy.1)
  have := mul_le_mul_of_nonneg_left (hu y trivial) (Std.le_of_lt hα)
  expand_inner

end Proximal
