import Mathlib.Analysis.SpecialFunctions.Log.Base

/-! Each theorem's name starts with the finding that it must draw, or with `sound` if it must draw none. -/

theorem junk_root (x : ℝ) (h : 0 < x) : x ^ (1 / 2) ≤ x + 1 := sorry
theorem junk_exponent (x : ℝ) (n : ℕ) (h : 1 ≤ x) : x ^ (1 / n) ≤ x := sorry
theorem junk_fraction (x : ℝ) (h : 1 ≤ x) : x ^ (3 / 2) ≤ x ^ 2 := sorry
theorem junk_ceiling (n : ℕ) : ⌈n / 2⌉₊ ≤ n := sorry
theorem junk_supremum (c : ℝ) (h : 0 ≤ c) : 2 * sSup {x : ℝ | c < x} ≤ c := sorry
theorem junk_logarithm (x : ℝ) (h : x < 0) : Real.log (x - x) + x < 0 := sorry
theorem sound_root (x : ℝ) (h : 0 < x) : x ^ (1 / 2 : ℝ) ≤ x + 1 := sorry
theorem sound_quotient (x y : ℝ) : x / y * 0 ≤ x ^ 2 := sorry

theorem misread_distance (p q : ℝ × ℝ) : |p.1 - q.1| ≤ dist p q := sorry
theorem misread_positive (f : ℕ → ℝ) (h : f > 0) : 0 ≤ f 3 := sorry
theorem misread_types (A B : Set ℕ) (h : A ∪ B = ℕ) : A.Nonempty ∨ B.Nonempty := sorry
theorem sound_proved_distance (p q : ℝ × ℝ) : dist p.1 q.1 ≤ dist p q := le_max_left _ _

theorem vacuous_square (x : ℝ) (h : x ^ 2 + 1 ≤ x) : x = 7 := sorry
theorem trivial_arrow (f : ℝ → ℝ) : ∃ δ : ℝ, δ > 0 → ∀ x, |x| < δ → |f x| < 1 := sorry
theorem trivial_empty (f : ℕ → ℕ) : ∃ S : Set ℕ, ∀ n ∈ S, f n = n := sorry

theorem step_root (x : ℝ) : 0 ≤ x ^ 2 := by
  have key : √(x ^ 2) = x := sorry
  positivity
