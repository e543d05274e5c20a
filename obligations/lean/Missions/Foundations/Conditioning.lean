import Missions.Foundations.Probability
import Missions.Foundations.Vectors

/-!
# Conditional expectation on a finite space

A σ-algebra on a finite space is a partition into cells. A random variable is measurable if it is
constant on each cell, and its conditional expectation is its average over the cell.
-/

namespace Foundations

open Classical Vec

variable {ℝ : Type} [RealField ℝ] {Ω α : Type} {n : Nat}

/-- A partition of `Ω`, given by the relation of lying in the same cell. -/
structure Partition (Ω : Type) where
  /-- The two outcomes cannot be told apart. -/
  Same : Ω → Ω → Prop
  equivalence : Equivalence Same

/-- The partition by the value of `X`. -/
def Partition.of (X : Ω → α) : Partition Ω :=
  ⟨fun ω ω' => X ω = X ω', fun _ => rfl, Eq.symm, Eq.trans⟩

/-- `X` is constant on the cells of `𝒢`. -/
def Measurable (𝒢 : Partition Ω) (X : Ω → α) : Prop := ∀ ω ω', 𝒢.Same ω ω' → X ω = X ω'

/-- Each partition refines the one before. -/
def IsFiltration (ℱ : Nat → Partition Ω) : Prop :=
  ∀ k ω ω', (ℱ (k + 1)).Same ω ω' → (ℱ k).Same ω ω'

variable [Fintype Ω]

/-- The law `P` given the cell of `ω`, so that `𝔼 ω' ∼ given P 𝒢 ω, X ω'` is `𝔼[X | 𝒢] ω`.
On a cell of probability zero it is 0, so "`𝔼[X | 𝒢] = 0` almost surely" means "at every `ω`". -/
noncomputable def given (P : Ω → ℝ) (𝒢 : Partition Ω) (ω ω' : Ω) : ℝ :=
  if 𝒢.Same ω ω' then P ω' / prob P (𝒢.Same ω) else 0

/-- The expectation of a random vector. -/
def mean (P : Ω → ℝ) (V : Ω → Vec ℝ n) : Vec ℝ n := ⟨fun i => 𝔼 ω ∼ P, (V ω).coord i⟩

/-- Every event about `X` is independent of every event about `Y`. -/
def Independent {β : Type} (P : Ω → ℝ) (X : Ω → α) (Y : Ω → β) : Prop :=
  ∀ (A : α → Prop) (B : β → Prop),
    prob P (fun ω => A (X ω) ∧ B (Y ω)) = prob P (fun ω => A (X ω)) * prob P (fun ω => B (Y ω))

variable {P : Ω → ℝ} {𝒢 : Partition Ω}

theorem expect_inner (u : Vec ℝ n) (V : Ω → Vec ℝ n) : 𝔼 ω ∼ P, ⟪u, V ω⟫ = ⟪u, mean P V⟫ := by
  simp only [inner, expect_sum, expect_mul_left, mean]

theorem mean_sub (U V : Ω → Vec ℝ n) : mean P U - mean P V = mean P fun ω => U ω - V ω :=
  Vec.ext (funext fun _ => expect_sub.symm)

theorem norm_mean_le (hP : IsDist P) {V : Ω → Vec ℝ n} {b : ℝ} (h : ∀ ω, ‖V ω‖ ≤ b) :
    ‖mean P V‖ ≤ b := by
  obtain ⟨ω⟩ := hP.nonempty
  refine le_of_sq_le_mul ?_ (Std.le_trans (norm_nonneg _) (h ω))
  rw [norm_sq, ← expect_inner, ← expect_const hP (‖mean P V‖ * b)]
  exact expect_le_expect hP fun ω =>
    Std.le_trans (inner_le _ _) (mul_le_mul_of_nonneg_left (h ω) (norm_nonneg _))

/-- Given the cell of `ω`, only the values on that cell count. -/
theorem expect_given_congr {X Y : Ω → ℝ} {ω : Ω} (h : ∀ ω', 𝒢.Same ω ω' → X ω' = Y ω') :
    expect (given P 𝒢 ω) X = expect (given P 𝒢 ω) Y :=
  sum_congr fun ω' _ => by unfold given; grind

theorem expect_given (X : Ω → ℝ) (ω : Ω) : expect (given P 𝒢 ω) X =
    (𝔼 ω' ∼ P, (if 𝒢.Same ω ω' then 1 else 0) * X ω') / prob P (𝒢.Same ω) :=
  (sum_congr fun ω' _ => by unfold given; grind).trans (sum_div _)

/-- The tower property: `𝔼[𝔼[X | 𝒢]] = 𝔼[X]`. -/
theorem tower (hP : IsDist P) (𝒢 : Partition Ω) (X : Ω → ℝ) :
    𝔼 ω ∼ P, expect (given P 𝒢 ω) X = expect P X := by
  simp only [expect, ← sum_mul_left]
  refine (sum_comm _ _).trans (sum_congr fun ω' _ => ?_)
  have swap (ω) : P ω * (given P 𝒢 ω ω' * X ω') =
      P ω * (if 𝒢.Same ω' ω then 1 else 0) * (P ω' * X ω' / prob P (𝒢.Same ω')) := by
    have ⟨_, symm, trans⟩ := 𝒢.equivalence
    by_cases same : 𝒢.Same ω ω'
    · have : 𝒢.Same ω = 𝒢.Same ω' := funext fun _ => propext ⟨trans (symm same), trans same⟩
      rw [given, if_pos same, if_pos (symm same), this]; grind
    · rw [given, if_neg same, if_neg (mt symm same)]; grind
  have le_cell : P ω' * (if 𝒢.Same ω' ω' then 1 else 0) ≤ prob P (𝒢.Same ω') :=
    le_sum (f := fun ω => P ω * (if 𝒢.Same ω' ω then 1 else 0))
      (fun ω _ => mul_nonneg (hP.nonneg ω) (by grind)) (Fintype.complete ω')
  rw [if_pos (𝒢.equivalence.refl ω')] at le_cell
  simp only [swap, sum_mul_right]
  show prob P (𝒢.Same ω') * _ = _
  by_cases null : prob P (𝒢.Same ω') = 0
  · have : P ω' = 0 := by grind [hP.nonneg ω']
    grind
  · grind

/-- The probability of an event about `X` factors out of the expectation of a function of `Y`. -/
theorem Independent.expect_mul {β : Type} {X : Ω → α} {Y : Ω → β} (h : Independent P X Y)
    (hP : IsDist P) (A : α → Prop) {Z : Ω → ℝ} (hZ : Measurable (.of Y) Z) :
    𝔼 ω ∼ P, Z ω * (if A (X ω) then 1 else 0) = prob P (fun ω => A (X ω)) * expect P Z := by
  generalize hp : prob P (fun ω => A (X ω)) = p
  rw [← expect_mul_left, ← tower hP (.of Y), ← tower hP (.of Y) fun ω => p * Z ω]
  refine expect_congr fun ω => ?_
  have product := h A (Y ω = ·)
  rw [hp] at product
  rw [expect_given, expect_given]
  congr 1
  calc _ = Z ω * prob P (fun ω' => A (X ω') ∧ Y ω = Y ω') := ?_
    _ = Z ω * p * prob P (fun ω' => Y ω = Y ω') := by grind
    _ = _ := ?_
  all_goals
    rw [prob, ← expect_mul_left]
    exact expect_congr fun ω' => by have := hZ ω ω'; simp only [Partition.of] at *; grind

end Foundations
