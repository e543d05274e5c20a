import Missions.Foundations.Sums

/-! # Binomial coefficients, and Lemma 3 -/

namespace Exp2

open Foundations

variable {ℝ : Type} [RealField ℝ]

/-- The binomial coefficient, by Pascal's rule. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | k + 1, i + 1 => choose k i + choose k (i + 1)

theorem choose_zero (k : Nat) : choose k 0 = 1 := by cases k <;> rfl

theorem choose_eq_zero : ∀ {k i : Nat}, k < i → choose k i = 0
  | 0, _ + 1, _ => rfl
  | k + 1, i + 1, h => by rw [choose, choose_eq_zero (by omega), choose_eq_zero (by omega)]

theorem choose_self : ∀ k, choose k k = 1
  | 0 => rfl
  | k + 1 => by rw [choose, choose_self k, choose_eq_zero k.lt_succ_self]

theorem choose_symm : ∀ {k i j : Nat}, i + j = k → choose k i = choose k j
  | k, 0, j, h => by rw [choose_zero, show j = k by omega, choose_self]
  | k, i, 0, h => by rw [choose_zero, show i = k by omega, choose_self]
  | k + 1, i + 1, j + 1, h => by
    rw [choose, choose, choose_symm (i := i) (j := j + 1) (by omega),
      choose_symm (i := i + 1) (j := j) (by omega), Nat.add_comm]

private theorem cast_one : ((1 : Nat) : ℝ) = 1 := Lean.Grind.Semiring.natCast_one

private theorem succ_mul_choose (k i : Nat) :
    (i + 1 : ℝ) * choose k (i + 1) = (k - i : ℝ) * choose k i := by
  induction k generalizing i with
  | zero => cases i <;> simp only [choose, cast_zero] <;> grobner
  | succ k ih =>
    cases i with
    | zero =>
      have := ih 0
      simp only [choose, choose_zero, cast_add, cast_zero, cast_one] at this ⊢
      grobner
    | succ i =>
      have := ih i
      have next := ih (i + 1)
      simp only [choose, cast_add, cast_one] at next ⊢
      grobner

/-! ## Sums over the subsets of a set -/

/-- The sum of `f` of the size, over all subsets of a set of `k` elements. -/
def overSubsets (k : Nat) (f : Nat → ℝ) : ℝ := ∑ i < k + 1, (choose k i : ℝ) * f i

theorem overSubsets_zero (f : Nat → ℝ) : overSubsets 0 f = f 0 := by
  show ((1 : Nat) : ℝ) * f 0 + 0 = _
  rw [cast_one]; grobner

theorem overSubsets_add (k : Nat) (f g : Nat → ℝ) :
    overSubsets k (fun i => f i + g i) = overSubsets k f + overSubsets k g := by
  simp only [overSubsets, Lean.Grind.Semiring.left_distrib, sum_add]

/-- A subset leaves the first element out or takes it. -/
theorem overSubsets_succ (k : Nat) (f : Nat → ℝ) :
    overSubsets (k + 1) f = overSubsets k f + overSubsets k fun i => f (i + 1) := by
  have shift (k n : Nat) : ∑ i < n + 1, (choose k i : ℝ) * f i
      = f 0 + ∑ i < n, (choose k (i + 1) : ℝ) * f (i + 1) := by
    rw [List.range_succ_eq_map, sum_cons, sum_map, choose_zero, cast_one,
      Lean.Grind.Semiring.one_mul]
  rw [overSubsets, overSubsets, overSubsets, shift, shift k]
  simp only [choose, cast_add, Lean.Grind.Semiring.right_distrib, sum_add]
  rw [sum_range_succ fun i => (choose k (i + 1) : ℝ) * _, choose_eq_zero k.lt_succ_self, cast_zero]
  grobner

/-- Vandermonde's identity. -/
theorem overSubsets_union (k l : Nat) (f : Nat → ℝ) :
    overSubsets (l + k) f = overSubsets k fun i => overSubsets l fun j => f (j + i) := by
  induction k generalizing f with
  | zero => rw [overSubsets_zero]; rfl
  | succ k ih => rw [← Nat.add_assoc, overSubsets_succ, ih, ih, overSubsets_succ]; rfl

theorem overSubsets_single {k j : Nat} (hj : j ≤ k) {f : Nat → ℝ} (h : ∀ i ≠ j, f i = 0) :
    overSubsets k f = (choose k j : ℝ) * f j :=
  sum_eq_single List.nodup_range (List.mem_range.mpr (by omega))
    fun i _ other => by rw [h i other, Lean.Grind.Semiring.mul_zero]

/-- The pairs of subsets that have `k` elements together. -/
theorem overSubsets_pairs (k : Nat) (f : Nat → Nat → ℝ) :
    (overSubsets k fun i => overSubsets k fun j => if i + j = k then f i j else 0)
      = ∑ i < k + 1, (choose k i : ℝ) ^ 2 * f i (k - i) :=
  sum_congr fun i hi => by
    have total : i + (k - i) = k := by have := List.mem_range.mp hi; omega
    dsimp only
    rw [overSubsets_single (k.sub_le i) fun j _ => if_neg (by omega), if_pos total,
      ← choose_symm total]
    grobner

/-! ## Lemma 3 -/

theorem binomial_sum_pos (k : Nat) {c : ℝ} (hc : 0 < c) :
    0 < ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i := by
  refine Std.lt_of_lt_of_le ?_ (le_sum (a := 0)
    (fun i _ => mul_nonneg (sq_nonneg _) (Std.le_of_lt (pow_pos hc i))) (by simp))
  exact mul_pos (pow_pos (cast_pos (by simp [choose_zero])) 2) (pow_pos hc 0)

/-- Under the weights of Lemma 3, `𝔼[i²] = c 𝔼[(k - i)²]`. The sum telescopes. -/
theorem second_moments (k : Nat) (c : ℝ) :
    ∑ i < k + 1, (c * (k - i : ℝ) ^ 2 - (i : ℝ) ^ 2) * ((choose k i : ℝ) ^ 2 * c ^ i) = 0 := by
  have telescope (n : Nat) :
      ∑ i < n, (c * (k - i : ℝ) ^ 2 - (i : ℝ) ^ 2) * ((choose k i : ℝ) ^ 2 * c ^ i)
        = (n * choose k n : ℝ) ^ 2 * c ^ n := by
    induction n with
    | zero => rw [List.range_zero, sum_nil, cast_zero]; grobner
    | succ n ih =>
      rw [sum_range_succ, ih, cast_succ, succ_mul_choose, Lean.Grind.Semiring.pow_succ c n]
      grobner
  rw [telescope, choose_eq_zero k.lt_succ_self, cast_zero]
  grobner

/-- Lemma 3: while the weights favour the cheap block by at most 2 a coordinate, a third of an
action still lies in the dear one. -/
theorem binomial_ratio {k : Nat} (hk : 1 ≤ k) {c : ℝ} (h₁ : 1 ≤ c) (h₂ : c ≤ 2) :
    1 / 3 ≤ (∑ i < k + 1, (1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * c ^ i) /
      ∑ i < k + 1, (choose k i : ℝ) ^ 2 * c ^ i := by
  have c_pos := Std.lt_of_lt_of_le zero_lt_one h₁
  have k_pos : (0 : ℝ) < k := cast_pos hk
  have term (i) (hi : i ∈ List.range (k + 1)) :
      (c * (k - i : ℝ) ^ 2 - (i : ℝ) ^ 2) * ((choose k i : ℝ) ^ 2 * c ^ i) ≤ (k : ℝ) ^ 2 *
        (3 * ((1 - (i : ℝ) / k) * (choose k i : ℝ) ^ 2 * c ^ i)
          - (choose k i : ℝ) ^ 2 * c ^ i) := by
    have le : (i : ℝ) ≤ k := cast_le (Nat.le_of_lt_succ (List.mem_range.mp hi))
    have := mul_le_mul_of_nonneg_left le (cast_nonneg i)
    have := mul_le_mul_of_nonneg_right h₂ (sq_nonneg (k - i : ℝ))
    refine Std.le_trans (mul_le_mul_of_nonneg_right (b := 2 * (k : ℝ) ^ 2 - 3 * k * i)
      (by grind_linarith) (mul_nonneg (sq_nonneg _) (Std.le_of_lt (pow_pos c_pos i)))) ?_
    have := div_mul_cancel (a := (i : ℝ)) k_pos
    generalize (i : ℝ) / k = share at this
    exact Std.le_of_eq (by rw [← this]; grobner)
  have total := sum_le_sum term
  rw [second_moments, sum_mul_left, sum_sub, sum_mul_left] at total
  rw [le_div_iff (binomial_sum_pos k c_pos)]
  exact le_of_mul_le_mul_left (by grind_linarith) (pow_pos k_pos 2)

end Exp2
