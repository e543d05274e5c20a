import Missions.Foundations.Convexity
import Missions.Foundations.Limits

/-!
# Incremental subgradient-proximal methods with a cyclic order

Components count from 0 here and from 1 in the report.
-/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat}

/-- `p` is the point of `X` nearest to `x`. -/
def IsProjection (X : Set (Vec ℝ n)) (x p : Vec ℝ n) : Prop := IsMinOn X (fun y => ‖y - x‖) p

/-- `u` is a subgradient at `x` of the function that is `f` on `dom` and `+∞` elsewhere. -/
def IsSubgradient (f : Vec ℝ n → ℝ) (x u : Vec ℝ n) (dom : Set (Vec ℝ n) := .univ) : Prop :=
  ∀ y ∈ dom, f x + ⟪u, y - x⟫ ≤ f y

/-- The three ways to combine a proximal step on `f` with a subgradient step on `h`. -/
inductive Variant where
  /-- (19): the proximal step first, within `X`. -/
  | proxFirst
  /-- (20): the proximal step first, without the constraint. -/
  | proxFirstFree
  /-- (21): the subgradient step first. -/
  | proxLast

/-- One step from `x` through `z` to `x'`, with subgradients `u` of `f` and `v` of `h`. -/
def IsStep (X : Set (Vec ℝ n)) (f h : Vec ℝ n → ℝ) (α : ℝ) (x z x' u v : Vec ℝ n) : Variant → Prop
  | .proxFirst => IsProjection X (x - α • u) z ∧ IsProjection X (z - α • v) x' ∧
      IsSubgradient f z u ∧ IsSubgradient h z v
  | .proxFirstFree => z = x - α • u ∧ IsProjection X (z - α • v) x' ∧
      IsSubgradient f z u ∧ IsSubgradient h z v
  | .proxLast => z = x - α • v ∧ IsProjection X (z - α • u) x' ∧
      IsSubgradient f x' u ∧ IsSubgradient h x v

/-- To minimize `∑ i, (f i + h i)` over `X`. -/
structure Problem (ℝ : Type) [RealField ℝ] (n m : Nat) where
  /-- The constraint. -/
  X : Set (Vec ℝ n)
  /-- The components that take proximal steps. -/
  f : Fin m → Vec ℝ n → ℝ
  /-- The components that take subgradient steps. -/
  h : Fin m → Vec ℝ n → ℝ
  nonempty : ∃ x, x ∈ X
  closed : IsClosed X
  convex : IsConvex X
  f_convex : ∀ i, ConvexOn .univ (f i)
  h_convex : ∀ i, ConvexOn .univ (h i)

/-- The objective. -/
def Problem.F (M : Problem ℝ n m) (x : Vec ℝ n) : ℝ := ∑ i, (M.f i x + M.h i x)

/-- The minimizers `X*`. There may be none. -/
def Problem.minimizers (M : Problem ℝ n m) : Set (Vec ℝ n) := ⟨IsMinOn M.X M.F⟩

/-- `F* = -∞`. -/
def Problem.Unbounded (M : Problem ℝ n m) : Prop := ∀ b, ∃ x ∈ M.X, M.F x < b

/-- A run of the method. Step `k` uses component `k % m`, and `x 0` may lie outside `X`. -/
structure Run [NeZero m] (M : Problem ℝ n m) where
  /-- The kind of step. -/
  variant : Variant
  /-- The stepsizes. -/
  α : Nat → ℝ
  /-- The iterates, the points between them, and the subgradients of `f` and of `h`. -/
  (x z u v : Nat → Vec ℝ n)
  α_pos : ∀ k, 0 < α k
  α_cyclic : ∀ k, m ∣ k → ∀ j < m, α (k + j) = α k
  step : ∀ k, IsStep M.X (M.f (.ofNat m k)) (M.h (.ofNat m k)) (α k)
    (x k) (z k) (x (k + 1)) (u k) (v k) variant

namespace Run

variable [NeZero m] {M : Problem ℝ n m} (r : Run M)

/-- From `x` to `y`, the function `ψ` falls with a slope of at most `c`. -/
def FallsGently (c : ℝ) (ψ : Vec ℝ n → ℝ) (x y : Vec ℝ n) : Prop := ψ x - ψ y ≤ c * ‖x - y‖

/-- What Assumptions 1 and 2 ask of the cycle that starts at `k`. -/
def GentleCycle (c : ℝ) (k : Nat) : Prop := ∀ j : Fin m,
  match r.variant with
  | .proxFirst | .proxFirstFree =>
    FallsGently c (M.f j) (r.x k) (r.z (k + j)) ∧ FallsGently c (M.h j) (r.x k) (r.z (k + j))
  | .proxLast =>
    FallsGently c (M.f j) (r.x k) (r.x (k + j)) ∧ FallsGently c (M.h j) (r.x k) (r.x (k + j)) ∧
      FallsGently c (M.f j) (r.x (k + j)) (r.x (k + j + 1))

/-- Assumption 1 for (19) and (20), Assumption 2 for (21).
Both hold if the components are `c`-Lipschitz. -/
structure Bounded (c : ℝ) : Prop where
  u_le : ∀ k, ‖r.u k‖ ≤ c
  v_le : ∀ k, ‖r.v k‖ ≤ c
  gentle : ∀ k, m ∣ k → 0 < k → r.GentleCycle c k

/-- The factor in the error of one cycle. -/
def β : ℝ :=
  match r.variant with
  | .proxFirst | .proxFirstFree => 4 + 1 / (m : ℝ)
  | .proxLast => 4 + 5 / (m : ℝ)

/-- The error of one cycle, per squared stepsize. -/
def K (c : ℝ) : ℝ := r.β * (m : ℝ) ^ 2 * c ^ 2

end Run

end Proximal
