import Missions.Foundations.Order

/-! # Sets, and the extreme values of a function on them -/

namespace Foundations

/-- A set, given by the property that its members have. -/
structure Set (α : Type) where
  /-- The property. -/
  Mem : α → Prop

instance {α : Type} : Membership α (Set α) := ⟨Set.Mem⟩

/-- The set of everything. -/
def Set.univ {α : Type} : Set α := ⟨fun _ => True⟩

variable {ℝ : Type} [RealField ℝ] {α : Type}

/-- `x` minimizes `f` over `S`. -/
def IsMinOn (S : Set α) (f : α → ℝ) (x : α) : Prop := x ∈ S ∧ ∀ y ∈ S, f x ≤ f y

/-- `x` maximizes `f` over `S`. -/
def IsMaxOn (S : Set α) (f : α → ℝ) (x : α) : Prop := x ∈ S ∧ ∀ y ∈ S, f y ≤ f x

/-- `m` is the infimum of `f` over `S`. In particular `f` is bounded below there. -/
structure IsInfOn (S : Set α) (f : α → ℝ) (m : ℝ) : Prop where
  le : ∀ x ∈ S, m ≤ f x
  greatest : ∀ b, (∀ x ∈ S, b ≤ f x) → b ≤ m

/-- `m` is the supremum of `f` over `S`. In particular `f` is bounded above there. -/
structure IsSupOn (S : Set α) (f : α → ℝ) (m : ℝ) : Prop where
  ge : ∀ x ∈ S, f x ≤ m
  least : ∀ b, (∀ x ∈ S, f x ≤ b) → m ≤ b

/-- The supremum of `f` over `S`. Where there is none, the value is unspecified. -/
noncomputable def supOn (S : Set α) (f : α → ℝ) : ℝ := @Classical.epsilon ℝ ⟨0⟩ (IsSupOn S f)

variable {S : Set α} {f : α → ℝ} {x : α}

theorem IsMaxOn.supOn_eq (h : IsMaxOn S f x) : supOn S f = f x := by
  have sup : IsSupOn S f (supOn S f) := Classical.epsilon_spec ⟨f x, h.2, fun _ hb => hb x h.1⟩
  exact Std.le_antisymm (sup.least _ h.2) (sup.ge x h.1)

end Foundations
