import Missions.Foundations.Calculus

/-! # Convex sets and functions -/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- `S` holds the segment between any two of its points. -/
def IsConvex (S : Set (Vec ℝ n)) : Prop :=
  ∀ x ∈ S, ∀ y ∈ S, ∀ t : ℝ, 0 ≤ t → t ≤ 1 → x + t • (y - x) ∈ S

/-- `f` lies below its chords on `S`. -/
def ConvexOn (S : Set (Vec ℝ n)) (f : Vec ℝ n → ℝ) : Prop :=
  ∀ x ∈ S, ∀ y ∈ S, ∀ t : ℝ, 0 ≤ t → t ≤ 1 → f (x + t • (y - x)) ≤ (1 - t) * f x + t * f y

/-- `f - μ / 2 * ‖·‖ ^ 2` is convex on `S`. -/
def StronglyConvexOn (S : Set (Vec ℝ n)) (μ : ℝ) (f : Vec ℝ n → ℝ) : Prop :=
  ∀ x ∈ S, ∀ y ∈ S, ∀ t : ℝ, 0 ≤ t → t ≤ 1 →
    f (x + t • (y - x)) ≤ (1 - t) * f x + t * f y - μ / 2 * t * (1 - t) * ‖y - x‖ ^ 2

/-- `-f` is `μ`-strongly convex on `S`. -/
def StronglyConcaveOn (S : Set (Vec ℝ n)) (μ : ℝ) (f : Vec ℝ n → ℝ) : Prop :=
  StronglyConvexOn S μ fun x => -f x

theorem isConvex_univ : IsConvex (.univ : Set (Vec ℝ n)) := fun _ _ _ _ _ _ _ => trivial

/-- A strongly convex function grows quadratically away from a minimizer. -/
theorem StronglyConvexOn.growth {S : Set (Vec ℝ n)} {μ : ℝ} {f : Vec ℝ n → ℝ} {x y : Vec ℝ n}
    (hf : StronglyConvexOn S μ f) (hS : IsConvex S) (hx : IsMinOn S f x) (hy : y ∈ S) :
    μ / 2 * ‖y - x‖ ^ 2 ≤ f y - f x := by
  refine le_of_forall_small (c := μ / 2 * ‖y - x‖ ^ 2) fun t pos h₁ => ?_
  have := hf x hx.1 y hy t (Std.le_of_lt pos) h₁
  have := hx.2 _ (hS x hx.1 y hy t (Std.le_of_lt pos) h₁)
  exact le_of_mul_le_mul_left (by grind) pos

/-- A convex function lies above its tangents. -/
theorem ConvexOn.tangent_le {f : Vec ℝ n → ℝ} {g x : Vec ℝ n} (hf : ConvexOn .univ f)
    (hg : HasGradientAt f g x) (y : Vec ℝ n) : f x + ⟪g, y - x⟫ ≤ f y := by
  refine le_of_forall_small (c := 1) fun ε hε _ => ?_
  obtain ⟨δ, hδ, near⟩ := hg.exists_step (y - x) hε
  obtain ⟨t, pos, le_δ, le_one⟩ := exists_pos_le hδ zero_lt_one
  have := (abs_le.mp (near t pos le_δ)).1
  have := hf x trivial y trivial t (Std.le_of_lt pos) le_one
  exact le_of_mul_le_mul_left (by grind_linarith) pos

end Foundations
