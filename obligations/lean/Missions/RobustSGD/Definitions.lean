import Missions.Foundations.Conditioning
import Missions.Foundations.Convexity

/-! # The robust surrogate, and stochastic gradient descent on it -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω : Type}

/-- The four Lipschitz constants of a loss: `θz` is that of `∇_θ ℓ` as a function of `z`. -/
structure Constants (ℝ : Type) where
  (θθ θz zθ zz : ℝ)

/-- (B): on `ℝᵈ × Z` both partial gradients of `ℓ` exist and are Lipschitz in both arguments. -/
structure AssumptionB (Z : Set (Vec ℝ m)) (L : Constants ℝ) (ℓ : Vec ℝ d → Vec ℝ m → ℝ) : Prop where
  nonneg : 0 ≤ L.θθ ∧ 0 ≤ L.θz ∧ 0 ≤ L.zθ ∧ 0 ≤ L.zz
  differentiable : ∀ θ, ∀ z ∈ Z, DifferentiableAt (ℓ · z) θ ∧ DifferentiableAt (ℓ θ) z
  θθ : ∀ z ∈ Z, Lipschitz L.θθ fun θ => ∇ (ℓ · z) θ
  θz : ∀ θ, LipschitzOn Z L.θz fun z => ∇ (ℓ · z) θ
  zθ : ∀ z ∈ Z, Lipschitz L.zθ fun θ => ∇ (ℓ θ) z
  zz : ∀ θ, LipschitzOn Z L.zz fun z => ∇ (ℓ θ) z

/-- (A): the cost is continuous and 1-strongly convex in its first argument. It may have kinks. -/
structure AssumptionA (Z : Set (Vec ℝ m)) (c : Vec ℝ m → Vec ℝ m → ℝ) : Prop where
  nonneg : ∀ z ∈ Z, ∀ z₀ ∈ Z, 0 ≤ c z z₀
  self : ∀ z ∈ Z, c z z = 0
  continuous : ∀ z ∈ Z, ∀ z₀ ∈ Z, ∀ ε > 0, ∃ δ > 0, ∀ y ∈ Z, ∀ y₀ ∈ Z,
    ‖y - z‖ ≤ δ → ‖y₀ - z₀‖ ≤ δ → |c y y₀ - c z z₀| ≤ ε
  convex : ∀ z₀ ∈ Z, StronglyConvexOn Z 1 (c · z₀)

/-- A learning problem with an adversary who may move each data point, at a price. -/
structure Problem (ℝ : Type) (d m : Nat) (Ω : Type) where
  /-- Where the data lie. -/
  Z : Set (Vec ℝ m)
  /-- The loss of a parameter on a data point. -/
  ℓ : Vec ℝ d → Vec ℝ m → ℝ
  /-- The Lipschitz constants of its gradients. -/
  L : Constants ℝ
  /-- `c z z₀` is the cost of moving `z₀` to `z`. -/
  c : Vec ℝ m → Vec ℝ m → ℝ
  /-- The price of a unit of cost. -/
  γ : ℝ
  /-- The law of a sample. -/
  P : Ω → ℝ
  /-- The data point that a sample stands for. -/
  data : Ω → Vec ℝ m

namespace Problem

variable (M : Problem ℝ d m Ω)

/-- The standing assumptions. -/
structure Standing : Prop where
  nonempty : ∃ z, z ∈ M.Z
  closed : IsClosed M.Z
  convex : IsConvex M.Z
  cost : AssumptionA M.Z M.c
  loss : AssumptionB M.Z M.L M.ℓ
  γ_gt : M.L.zz < M.γ

/-- What the adversary gains by moving `z₀` to `z`. -/
def penalized (θ : Vec ℝ d) (z₀ z : Vec ℝ m) : ℝ := M.ℓ θ z - M.γ * M.c z z₀

/-- The robust surrogate: the most that the adversary can gain. -/
noncomputable def φ (θ : Vec ℝ d) (z₀ : Vec ℝ m) : ℝ := supOn M.Z (M.penalized θ z₀)

/-- The Lipschitz constant of the surrogate's gradient. -/
def Lφ : ℝ := M.L.θθ + M.L.θz * M.L.zθ / (M.γ - M.L.zz)

/-- `ε̂`, the squared bias in the gradient that an error `ε` of the oracle can cause. -/
def bias (ε : ℝ) : ℝ := 2 * M.L.θz ^ 2 * ε / (M.γ - M.L.zz)

/-- `z` comes within `ε` of the adversary's best move. -/
def IsNearMax (ε : ℝ) (θ : Vec ℝ d) (z₀ z : Vec ℝ m) : Prop :=
  z ∈ M.Z ∧ M.φ θ z₀ - ε ≤ M.penalized θ z₀ z

/-- One step from `θ` on the sample `ω`: descend at the point that the oracle returns. -/
noncomputable def step (oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m) (α : ℝ) (θ : Vec ℝ d) (ω : Ω) :
    Vec ℝ d :=
  θ - α • ∇ (M.ℓ · (oracle θ (M.data ω))) θ

/-- The iterate after `t` steps on the samples `path 0, …, path (T - 1)`. -/
noncomputable def run (oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m) (α : ℝ) (θ₀ : Vec ℝ d) {T : Nat}
    (path : Fin T → Ω) (t : Nat) : Vec ℝ d :=
  ((List.ofFn path).take t).foldl (M.step oracle α) θ₀

variable [Fintype Ω]

/-- The robust objective. -/
noncomputable def F (θ : Vec ℝ d) : ℝ := 𝔼 ω ∼ M.P, M.φ θ (M.data ω)

/-- The variance at `θ` of the surrogate's gradient. -/
noncomputable def variance (θ : Vec ℝ d) : ℝ := 𝔼 ω ∼ M.P, ‖∇ (M.φ · (M.data ω)) θ - ∇ M.F θ‖ ^ 2

/-- (N): data in `Z`, an oracle that errs by at most `ε`, and a variance of at most `σ ^ 2`. -/
structure AssumptionN (oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m) (ε σ : ℝ) : Prop where
  isDist : IsDist M.P
  data_mem : ∀ ω, M.data ω ∈ M.Z
  ε_nonneg : 0 ≤ ε
  nearMax : ∀ θ, ∀ z₀ ∈ M.Z, M.IsNearMax ε θ z₀ (oracle θ z₀)
  variance_le : ∀ θ, M.variance θ ≤ σ ^ 2

/-- The expected squared gradient of the robust objective, averaged over the first `T` iterates. -/
noncomputable def averageGradientSq (oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m) (α : ℝ) (θ₀ : Vec ℝ d)
    (T : Nat) : ℝ :=
  (∑ t < T, 𝔼 path ∼ iid M.P T, ‖∇ M.F (M.run oracle α θ₀ path t)‖ ^ 2) / T

end Problem

end RobustSGD
