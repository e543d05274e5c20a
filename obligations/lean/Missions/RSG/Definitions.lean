import Missions.Foundations.Calculus
import Missions.Foundations.Conditioning

/-!
# The randomized stochastic gradient method

Steps count from 0 here and from 1 in the paper: `x 0` is its `x₁`, and `ℱ k` holds what is known
before step `k`.
-/

namespace RSG

open Foundations Vec

/-- An objective, a noisy oracle for its gradient, and the choices of the method. -/
structure Method (ℝ : Type) (n : Nat) (Ω Ξ : Type) where
  /-- The objective. -/
  f : Vec ℝ n → ℝ
  /-- The Lipschitz constant of its gradient. -/
  L : ℝ
  /-- Its infimum. -/
  fInf : ℝ
  /-- The oracle, given a point and the noise. -/
  G : Vec ℝ n → Ξ → Vec ℝ n
  /-- The noise of each step. -/
  ξ : Nat → Ω → Ξ
  /-- The first iterate. -/
  start : Vec ℝ n
  /-- The stepsizes. -/
  γ : Nat → ℝ

namespace Method

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} (M : Method ℝ n Ω Ξ)

/-- The objective is smooth and bounded below. -/
structure Standing : Prop where
  smooth : IsSmooth M.L M.f
  L_pos : 0 < M.L
  isInf : IsInfOn .univ M.f M.fInf

/-- The iterates. -/
def x : Nat → Ω → Vec ℝ n
  | 0, _ => M.start
  | k + 1, ω => x k ω - M.γ k • M.G (x k ω) (M.ξ k ω)

/-- The true gradient at step `k`. -/
noncomputable def g (k : Nat) (ω : Ω) : Vec ℝ n := ∇ M.f (M.x k ω)

/-- The oracle's error at step `k`. -/
noncomputable def δ (k : Nat) (ω : Ω) : Vec ℝ n := M.G (M.x k ω) (M.ξ k ω) - M.g k ω

/-- The weight of step `k`. -/
def w (k : Nat) : ℝ := 2 * M.γ k - M.L * M.γ k ^ 2

/-- The total weight of the first `N` steps. -/
def W (N : Nat) : ℝ := ∑ k < N, M.w k

/-- `D_f²`, the initial gap in units of `L / 2`. -/
def DfSq : ℝ := 2 * (M.f M.start - M.fInf) / M.L

/-- The noise of step `k` is known from time `k + 1` on. -/
structure Adapted (ℱ : Nat → Partition Ω) : Prop where
  filtration : IsFiltration ℱ
  measurable : ∀ k, Measurable (ℱ (k + 1)) (M.ξ k)

variable [Fintype Ω]

/-- (A1) for the first `N` steps: given the past the oracle is unbiased, and its variance is at
most `σ ^ 2`. The steps need not be independent. -/
structure AssumptionA1 (P : Ω → ℝ) (ℱ : Nat → Partition Ω) (σ : ℝ) (N : Nat) : Prop where
  isDist : IsDist P
  adapted : M.Adapted ℱ
  unbiased : ∀ k < N, ∀ ω, mean (given P (ℱ k) ω) (M.δ k) = 0
  σ_nonneg : 0 ≤ σ
  variance : ∀ k < N, 𝔼 ω ∼ P, ‖M.δ k ω‖ ^ 2 ≤ σ ^ 2

/-- There is at least one step, and each stepsize lies in `(0, 2 / L)`. -/
structure ShortSteps (N : Nat) : Prop where
  N_pos : 1 ≤ N
  γ_pos : ∀ k < N, 0 < M.γ k
  γ_lt : ∀ k < N, M.γ k < 2 / M.L

/-- `R` picks one of the first `N` steps by its weight, independently of all the noise. -/
structure IsOutputIndex (P : Ω → ℝ) (N : Nat) (R : Ω → Nat) : Prop where
  lt : ∀ ω, R ω < N
  law : ∀ k < N, prob P (fun ω => R ω = k) = M.w k / M.W N
  independent : Independent P R fun ω k => M.ξ k ω

end Method

end RSG
