import Missions.Measure.Definitions
import Missions.RSG.Definitions

/-! # The assumptions of the method, on any probability space -/

namespace RSG.General

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type}

/-- The oracle is Borel, and the noise of step `k` is known from time `k + 1` on. -/
structure Adapted (M : Method ℝ n Ω Ξ) (𝒳 : Events Ξ) (ℱ : Nat → Events Ω) : Prop where
  oracle : (Events.borel.prod 𝒳).MeasuresVec fun p => M.G p.1 p.2
  filtration : ∀ k, (ℱ k).Within (ℱ (k + 1))
  noise : ∀ k, (ℱ (k + 1)).Maps 𝒳 (M.ξ k)

/-- (A1) for the first `N` steps. The errors need be neither bounded nor independent. -/
structure AssumptionA1 (M : Method ℝ n Ω Ξ) (P : Law ℝ Ω) (𝒳 : Events Ξ) (ℱ : Nat → Events Ω)
    (σ : ℝ) (N : Nat) : Prop where
  adapted : Adapted M 𝒳 ℱ
  within : ∀ k, (ℱ k).Within P.events
  unbiased : ∀ k < N, ∀ i, P.Centered (ℱ k) fun ω => (M.δ k ω).coord i
  square_integrable : ∀ k < N, P.Integrable fun ω => ‖M.δ k ω‖ ^ 2
  variance : ∀ k < N, ∫ ω ∼ P, ‖M.δ k ω‖ ^ 2 ≤ σ ^ 2

/-- `R` picks one of the first `N` steps by its weight, independently of all the noise. -/
structure IsOutputIndex (M : Method ℝ n Ω Ξ) (P : Law ℝ Ω) (𝒳 : Events Ξ) (N : Nat) (R : Ω → Nat) :
    Prop where
  lt : ∀ ω, R ω < N
  measurable : ∀ k < N, P.events.Has (R · = k)
  law : ∀ k < N, P.prob (R · = k) = M.w k / M.W N
  independent : ∀ k < N, P.Independent (𝒳.revealed M.ξ fun _ => True) (R · = k)

end RSG.General
