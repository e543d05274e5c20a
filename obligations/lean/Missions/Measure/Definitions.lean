import Missions.Foundations.Sets
import Missions.Foundations.Vectors

/-!
# Probability on any space

σ-algebras, Kolmogorov's axioms and the Lebesgue integral. An event is a property of the outcome.
-/

namespace Foundations

open Classical

variable {ℝ : Type} [RealField ℝ] {Ω Ξ : Type} {n : Nat}

/-- A σ-algebra. -/
structure Events (Ω : Type) where
  /-- The event belongs to it. -/
  Has : (Ω → Prop) → Prop
  empty : Has fun _ => False
  compl {A} : Has A → Has fun ω => ¬A ω
  union {A : Nat → Ω → Prop} : (∀ k, Has (A k)) → Has fun ω => ∃ k, A k ω

/-- What complements and countable unions make of the events in `basic`. -/
inductive Generates (basic : (Ω → Prop) → Prop) : (Ω → Prop) → Prop
  | basic {A} : basic A → Generates basic A
  | empty : Generates basic fun _ => False
  | compl {A} : Generates basic A → Generates basic fun ω => ¬A ω
  | union {A : Nat → Ω → Prop} :
    (∀ k, Generates basic (A k)) → Generates basic fun ω => ∃ k, A k ω

namespace Events

/-- The smallest σ-algebra that has the events in `basic`. -/
def generated (basic : (Ω → Prop) → Prop) : Events Ω := ⟨Generates basic, .empty, .compl, .union⟩

/-- Every property is an event. -/
def all : Events Ω := ⟨fun _ => True, trivial, id, fun _ => trivial⟩

/-- The Borel sets of `ℝⁿ`. -/
def borel : Events (Vec ℝ n) := generated fun A => ∃ i b, A = fun x => b < x.coord i

/-- The product σ-algebra. -/
def prod (𝒜 : Events Ω) (ℬ : Events Ξ) : Events (Ω × Ξ) :=
  generated fun C => (∃ A, 𝒜.Has A ∧ C = (A ·.1)) ∨ ∃ B, ℬ.Has B ∧ C = (B ·.2)

/-- What the variables `ξ k` reveal, for those `k` that are `seen`. -/
def revealed (𝒳 : Events Ξ) (ξ : Nat → Ω → Ξ) (seen : Nat → Prop) : Events Ω :=
  generated fun A => ∃ k B, seen k ∧ 𝒳.Has B ∧ A = fun ω => B (ξ k ω)

/-- `ℋ` has every event of `𝒢`. -/
def Within (𝒢 ℋ : Events Ω) : Prop := ∀ A, 𝒢.Has A → ℋ.Has A

/-- `ξ` is a measurable map from `𝒢` to `𝒳`. -/
def Maps (𝒢 : Events Ω) (𝒳 : Events Ξ) (ξ : Ω → Ξ) : Prop :=
  ∀ B, 𝒳.Has B → 𝒢.Has fun ω => B (ξ ω)

/-- The real variable `X` is measurable. -/
def Measures (𝒢 : Events Ω) (X : Ω → ℝ) : Prop := ∀ b, 𝒢.Has fun ω => b < X ω

/-- The random vector `V` is measurable. -/
def MeasuresVec (𝒢 : Events Ω) (V : Ω → Vec ℝ n) : Prop := ∀ i, 𝒢.Measures fun ω => (V ω).coord i

end Events

/-- A probability measure. Additivity and continuity together say that it is countably additive. -/
structure Law (ℝ : Type) [RealField ℝ] (Ω : Type) where
  /-- The events that have a probability. -/
  events : Events Ω
  /-- The probability. Off `events` its value means nothing. -/
  prob : (Ω → Prop) → ℝ
  nonneg {A} : events.Has A → 0 ≤ prob A
  total : prob (fun _ => True) = 1
  additive {A B} : events.Has A → events.Has B →
    prob A = prob (fun ω => A ω ∧ B ω) + prob fun ω => A ω ∧ ¬B ω
  continuous {A : Nat → Ω → Prop} : (∀ k, events.Has (A k)) → (∀ k ω, A (k + 1) ω → A k ω) →
    (∀ ω, ∃ k, ¬A k ω) → ∀ ε > 0, ∃ k, prob (A k) ≤ ε

/-- 1 if `p` holds, and 0 if not. -/
noncomputable def indicator (p : Prop) : ℝ := if p then 1 else 0

/-- A simple function: a sum of multiples of indicators. -/
abbrev Simple (ℝ Ω : Type) := List (ℝ × (Ω → Prop))

/-- The value of a simple function. -/
noncomputable def value (s : Simple ℝ Ω) (ω : Ω) : ℝ := ∑ term ∈ s, term.1 * indicator (term.2 ω)

/-- The simple function is made of events of `𝒢`. -/
def Events.Builds (𝒢 : Events Ω) (s : Simple ℝ Ω) : Prop := ∀ term ∈ s, 𝒢.Has term.2

namespace Law

variable (P : Law ℝ Ω)

/-- The integral of a simple function. -/
def mass (s : Simple ℝ Ω) : ℝ := ∑ term ∈ s, term.1 * P.prob term.2

/-- The nonnegative `X` has the finite integral `a`, the supremum over simple functions below it. -/
structure HasArea (X : Ω → ℝ) (a : ℝ) : Prop where
  measurable : P.events.Measures X
  nonneg : ∀ ω, 0 ≤ X ω
  isSup : IsSupOn ⟨fun s => P.events.Builds s ∧ ∀ ω, value s ω ≤ X ω⟩ P.mass a

/-- `X` has the integral `a`: it is a difference of two nonnegative integrable functions. -/
def HasIntegral (X : Ω → ℝ) (a : ℝ) : Prop :=
  ∃ U V u v, P.HasArea U u ∧ P.HasArea V v ∧ (∀ ω, X ω = U ω - V ω) ∧ a = u - v

/-- The integral, written `∫ ω ∼ P, X ω`. Where there is none, the value is unspecified. -/
noncomputable def integral (X : Ω → ℝ) : ℝ := @epsilon ℝ ⟨0⟩ (P.HasIntegral X)

/-- `X` is measurable, and its integral is finite. -/
def Integrable (X : Ω → ℝ) : Prop := P.HasIntegral X (P.integral X)

/-- The random vector `V` is integrable, with the mean `v`. -/
def HasMean (V : Ω → Vec ℝ n) (v : Vec ℝ n) : Prop :=
  ∀ i, P.HasIntegral (fun ω => (V ω).coord i) (v.coord i)

/-- The event `B` is independent of every event of `𝒢`. -/
def Independent (𝒢 : Events Ω) (B : Ω → Prop) : Prop :=
  ∀ A, 𝒢.Has A → P.prob (fun ω => A ω ∧ B ω) = P.prob A * P.prob B

/-- `𝔼[V | 𝒢] = 0`: the integral of `V` over each event of `𝒢` is 0. -/
def Centered (𝒢 : Events Ω) (V : Ω → ℝ) : Prop :=
  ∀ A, 𝒢.Has A → P.HasIntegral (fun ω => indicator (A ω) * V ω) 0

/-- Under `P`, the variable `ξ` has the law `μ` and is independent of the events `𝒢`. -/
structure IsFresh (μ : Law ℝ Ξ) (𝒢 : Events Ω) (ξ : Ω → Ξ) : Prop where
  within : 𝒢.Within P.events
  measurable : P.events.Maps μ.events ξ
  law : ∀ B, μ.events.Has B → P.prob (fun ω => B (ξ ω)) = μ.prob B
  independent : ∀ B, μ.events.Has B → P.Independent 𝒢 fun ω => B (ξ ω)

end Law

@[inherit_doc Law.integral] scoped macro "∫ " ω:ident " ∼ " P:term ", " X:term:67 : term =>
  `(Law.integral $P fun $ω => $X)

end Foundations
