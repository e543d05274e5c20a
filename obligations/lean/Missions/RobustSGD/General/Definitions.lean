import Missions.Measure.Definitions
import Missions.RobustSGD.Definitions

/-!
# The objective and the method, for any law of the data

A law `P` on `Ω` takes the place of the probability vector `M.P`, which plays no part here. The run
lives on another space, with the law `Q`, where `ξ t` is the sample of step `t`.
-/

namespace RobustSGD.General

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω Ξ : Type} (M : Problem ℝ d m Ω) (P : Law ℝ Ω)
  (oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m)

/-- The robust objective. -/
noncomputable def F (θ : Vec ℝ d) : ℝ := ∫ ω ∼ P, M.φ θ (M.data ω)

/-- The squared error at `θ` of the gradient that the sample `ω` gives. -/
noncomputable def noise (θ : Vec ℝ d) (ω : Ω) : ℝ := ‖∇ (M.φ · (M.data ω)) θ - ∇ (F M P) θ‖ ^ 2

/-- (N): data in `Z`, an integrable surrogate, a measurable oracle that errs by at most `ε`, and a
variance of at most `σ ^ 2`. -/
structure AssumptionN (ε σ : ℝ) : Prop where
  data_mem : ∀ ω, M.data ω ∈ M.Z
  integrable : ∀ θ, P.Integrable fun ω => M.φ θ (M.data ω)
  ε_nonneg : 0 ≤ ε
  nearMax : ∀ θ, ∀ z₀ ∈ M.Z, M.IsNearMax ε θ z₀ (oracle θ z₀)
  measurable : (Events.borel.prod P.events).MeasuresVec fun p => oracle p.1 (M.data p.2)
  noise_integrable : ∀ θ, P.Integrable (noise M P θ)
  variance_le : ∀ θ, ∫ ω ∼ P, noise M P θ ω ≤ σ ^ 2

/-- The first `T` samples are independent, and each has the law `P`. -/
def IsSample (Q : Law ℝ Ξ) (ξ : Nat → Ξ → Ω) (T : Nat) : Prop :=
  ∀ t < T, Q.IsFresh P (P.events.revealed ξ (· < t)) (ξ t)

/-- The iterates. -/
noncomputable def run (α : ℝ) (θ₀ : Vec ℝ d) (ξ : Nat → Ξ → Ω) : Nat → Ξ → Vec ℝ d
  | 0, _ => θ₀
  | t + 1, x => M.step oracle α (run α θ₀ ξ t x) (ξ t x)

end RobustSGD.General
