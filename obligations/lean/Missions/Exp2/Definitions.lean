import Missions.Foundations.Sums

/-!
# The EXP2 forecaster, and an instance on which it does badly

Rounds and coordinates count from 0 here and from 1 in the paper.
-/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ] {d : Nat}

/-- A point of `{0, 1}ᵈ`. -/
abbrev Action (d : Nat) := Fin d → Bool

/-- How many ones `a` has among the coordinates that satisfy `among`. -/
def ones (a : Action d) (among : Nat → Bool := fun _ => true) : Nat :=
  (List.finRange d).countP fun i => among i.val && a i

/-- A nonempty set of actions, all with equally many ones. -/
structure IsActionSet (𝒜 : List (Action d)) : Prop where
  nonempty : 𝒜 ≠ []
  nodup : 𝒜.Nodup
  same_size : ∀ a ∈ 𝒜, ∀ b ∈ 𝒜, ones a = ones b

/-- `aᵀ z`, the loss of an action in one round. -/
def loss (a : Action d) (z : Fin d → ℝ) : ℝ := ∑ i, if a i then z i else 0

/-- The probability that EXP2 with rate `η` plays `a` in round `t`, against the losses `z`. -/
def weights (𝒜 : List (Action d)) (η : ℝ) (z : Nat → Fin d → ℝ) : Nat → Action d → ℝ
  | 0, _ => 1 / (𝒜.length : ℝ)
  | t + 1, a => weights 𝒜 η z t a * exp (-η * loss a (z t)) /
      ∑ b ∈ 𝒜, weights 𝒜 η z t b * exp (-η * loss b (z t))

/-- The expected loss of EXP2 in round `t`. -/
def expectedLoss (𝒜 : List (Action d)) (η : ℝ) (z : Nat → Fin d → ℝ) (t : Nat) : ℝ :=
  ∑ a ∈ 𝒜, weights 𝒜 η z t a * loss a (z t)

/-- How much more EXP2 loses in `n` rounds than the best single action. -/
noncomputable def regret (𝒜 : List (Action d)) (η : ℝ) (z : Nat → Fin d → ℝ) (n : Nat) : ℝ :=
  ∑ t < n, expectedLoss 𝒜 η z t - (𝒜.map fun a => ∑ t < n, loss a (z t)).min?.getD 0

/-! ## The hard instance, for `d` a multiple of 4 -/

/-- Which of the four blocks of length `d / 4`, numbered 0 to 3, holds coordinate `i`. -/
def block (d i : Nat) : Nat := i / (d / 4)

/-- The actions that take half of the first two blocks, and all of just one of the last two. -/
def hardSet (d : Nat) : List (Action d) :=
  elems.filter fun a => ones a (block d · < 2) = d / 4 ∧
    ∃ full : Fin 2, ∀ i : Fin d, 2 ≤ block d i → (a i ↔ block d i = 2 + full)

/-- The first adversary charges the last two blocks in turn. It punishes a high rate. -/
def alternating (d : Nat) (t : Nat) (i : Fin d) : ℝ := if block d i = 2 + t % 2 then 1 else 0

/-- The second adversary always makes the first block cheaper by `ε`. It punishes a low rate. -/
def constant (d : Nat) (ε : ℝ) (_t : Nat) (i : Fin d) : ℝ :=
  if block d i = 0 then 1 - ε else if block d i = 1 then 1 else 0

end Exp2
