import Missions.Foundations.Sums

/-!
# Probability on a finite space

A law is a function `P : Ω → ℝ`, and every expectation is a finite sum. Integrability is
therefore automatic, and no statement mentions it.
-/

namespace Foundations

open Classical

variable {ℝ : Type} [RealField ℝ] {Ω : Type} [Fintype Ω] {P X Y : Ω → ℝ}

/-- `P` is a probability vector. -/
structure IsDist (P : Ω → ℝ) : Prop where
  nonneg (ω : Ω) : 0 ≤ P ω
  total : sum elems P = 1

/-- The expectation of `X` under `P`, written `𝔼 ω ∼ P, X ω`. -/
def expect (P X : Ω → ℝ) : ℝ := ∑ ω, P ω * X ω

@[inherit_doc expect] scoped macro "𝔼 " ω:ident " ∼ " P:term ", " X:term:67 : term =>
  `(expect $P fun $ω => $X)

/-- Shows expectations in goals as they are written. -/
@[scoped app_unexpander expect] def unexpandExpect : Lean.PrettyPrinter.Unexpander
  | `($_ $P fun $ω:ident => $X) => `(𝔼 $ω ∼ $P, $X)
  | _ => throw ()

/-- The probability of the event `A` under `P`. -/
noncomputable def prob (P : Ω → ℝ) (A : Ω → Prop) : ℝ := 𝔼 ω ∼ P, (if A ω then 1 else 0)

/-- The law of `T` independent draws from `P`. -/
def iid (P : Ω → ℝ) (T : Nat) (path : Fin T → Ω) : ℝ := ∏ t, P (path t)

/-- A fair coin. -/
def coin (_ : Bool) : ℝ := 1 / 2

theorem isDist_coin : IsDist (coin : Bool → ℝ) :=
  ⟨by unfold coin; grind, (sum_bool coin).trans (by unfold coin; grind)⟩

theorem expect_coin (X : Bool → ℝ) : expect coin X = (X false + X true) / 2 := by
  rw [expect, sum_bool, coin, coin]; grind

theorem expect_congr (h : ∀ ω, X ω = Y ω) : expect P X = expect P Y := by rw [funext h]

theorem expect_add : 𝔼 ω ∼ P, (X ω + Y ω) = expect P X + expect P Y :=
  (sum_congr (by grind)).trans sum_add

theorem expect_sub : 𝔼 ω ∼ P, (X ω - Y ω) = expect P X - expect P Y :=
  (sum_congr (by grind)).trans sum_sub

theorem expect_mul_left (c : ℝ) : 𝔼 ω ∼ P, c * X ω = c * expect P X :=
  (sum_congr (by grind)).trans (sum_mul_left c)

theorem expect_sum {α : Type} (l : List α) (X : α → Ω → ℝ) :
    𝔼 ω ∼ P, ∑ a ∈ l, X a ω = ∑ a ∈ l, expect P (X a) := by
  simp only [expect, ← sum_mul_left]
  exact sum_comm _ _

theorem expect_const (hP : IsDist P) (c : ℝ) : 𝔼 _ω ∼ P, c = c := by
  rw [expect, sum_mul_right, hP.total]; grind

theorem expect_le_expect (hP : IsDist P) (h : ∀ ω, X ω ≤ Y ω) : expect P X ≤ expect P Y :=
  sum_le_sum fun ω _ => mul_le_mul_of_nonneg_left (h ω) (hP.nonneg ω)

/-- Outcomes of probability zero do not count. -/
theorem expect_congr_support (h : ∀ ω, P ω ≠ 0 → X ω = Y ω) : expect P X = expect P Y :=
  sum_congr fun ω _ => by have := h ω; grind

theorem prob_singleton (a : Ω) : prob P (· = a) = P a := by
  rw [prob, expect, sum_eq_single Fintype.nodup (Fintype.complete a)] <;> grind

theorem expect_eq_zero_iff (hP : IsDist P) (h : ∀ ω, 0 ≤ X ω) :
    expect P X = 0 ↔ ∀ ω, P ω * X ω = 0 := by
  have terms (ω) (_ : ω ∈ elems) := mul_nonneg (hP.nonneg ω) (h ω)
  refine ⟨fun zero ω => ?_, fun zero => sum_eq_zero fun ω _ => zero ω⟩
  exact Std.le_antisymm (zero ▸ le_sum terms (Fintype.complete ω)) (terms ω (Fintype.complete ω))

theorem expect_nonneg (hP : IsDist P) (h : ∀ ω, 0 ≤ X ω) : 0 ≤ expect P X :=
  sum_nonneg fun ω _ => mul_nonneg (hP.nonneg ω) (h ω)

theorem IsDist.nonempty (hP : IsDist P) : Nonempty Ω := by
  apply byContradiction fun h => ?_
  have : sum elems P = 0 := sum_eq_zero fun ω => (h ⟨ω⟩).elim
  grind [hP.total]

/-- Minkowski's inequality for second moments. -/
theorem sqrt_moment_le (hP : IsDist P) {Z : Ω → ℝ} {a b : ℝ} (ha : 0 ≤ a) (hb : 0 ≤ b)
    (hZ : ∀ ω, 0 ≤ Z ω) (h : ∀ ω, Z ω ≤ a * X ω + b * Y ω) :
    sqrt (𝔼 ω ∼ P, Z ω ^ 2) ≤ a * sqrt (𝔼 ω ∼ P, X ω ^ 2) + b * sqrt (𝔼 ω ∼ P, Y ω ^ 2) := by
  have moment (V : Ω → ℝ) : 0 ≤ 𝔼 ω ∼ P, V ω ^ 2 := expect_nonneg hP fun _ => sq_nonneg _
  have scaled {c : ℝ} (hc : 0 ≤ c) (V : Ω → ℝ) :
      sqrt (∑ ω, (sqrt (P ω) * c * V ω) ^ 2) = c * sqrt (𝔼 ω ∼ P, V ω ^ 2) := by
    refine sqrt_eq (mul_nonneg hc (sqrt_nonneg (moment V))) ?_
    rw [Lean.Grind.CommSemiring.mul_pow, sq_sqrt (moment V), ← expect_mul_left]
    exact sum_congr fun ω _ => by grind [sq_sqrt (hP.nonneg ω)]
  rw [← scaled ha, ← scaled hb]
  refine Std.le_trans (sqrt_le_sqrt (moment Z) (sum_le_sum fun ω _ => ?_)) (minkowski _ _ _)
  have := mul_le_mul_of_nonneg_left (sq_le_sq (hZ ω) (h ω)) (sq_nonneg (sqrt (P ω)))
  exact Std.le_trans (by rw [sq_sqrt (hP.nonneg ω)]; grind) (Std.le_trans this (by grind))

/-- An expectation over independent draws, split by the first draw. -/
theorem expect_iid_succ {T : Nat} (X : (Fin (T + 1) → Ω) → ℝ) :
    expect (iid P (T + 1)) X = 𝔼 ω ∼ P, 𝔼 path ∼ iid P T, X (cons ω path) := by
  refine (sum_sequences _).trans (sum_congr fun ω _ => ?_)
  exact (sum_congr fun _ _ => Lean.Grind.Semiring.mul_assoc _ _ _).trans (sum_mul_left (P ω))

theorem IsDist.iid (hP : IsDist P) (T : Nat) : IsDist (iid P T) := by
  refine ⟨fun _ => prod_nonneg fun _ => hP.nonneg _, ?_⟩
  induction T with
  | zero => show (1 : ℝ) + 0 = 1; grind
  | succ T ih =>
    rw [← hP.total]
    refine (sum_sequences _).trans (sum_congr fun ω _ => (sum_mul_left (P ω)).trans ?_)
    exact (congrArg (P ω * ·) ih).trans (by grind)

end Foundations
