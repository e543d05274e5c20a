import Mathlib.Analysis.SpecialFunctions.Log.Base

/-! Each name starts with what its derived witness must say. -/

open Real

theorem refuted_natural_exponent (x : ℝ) (h : 0 < x) : (x ^ (1 / 3)) ^ 3 = x := sorry
theorem refuted_log_zero (x y : ℝ) : log (x * y) = log x + log y := sorry
theorem refuted_sqrt (x : ℝ) : √x ^ 2 = x := sorry
theorem refuted_strict_mean (a b : ℝ) (ha : 0 < a) (hb : 0 < b) : √(a * b) < (a + b) / 2 := sorry
theorem refuted_exp : exp 1 < 2.7 := sorry
theorem refuted_exact_tie : √2 * √3 < √6 := sorry
theorem refuted_sine (x : ℝ) (h : 0 < x) (k : x ≤ π) : 0 < sin x := sorry
theorem refuted_negative_root (x : ℝ) (h : x ^ 2 = 2) : x = √2 := sorry
theorem refuted_enclosed_root (x : ℝ) (h : x ^ 5 + x = 3) : x < 1.1 := sorry
theorem refuted_product (a b c : ℝ) (h : 0 < a ∧ 0 < b ∧ 0 < c) (k : a * b * c = 1) : a + b + c ≤ 30 := sorry
theorem refuted_weights (p : Fin 3 → ℝ) (h : ∀ i, 0 ≤ p i) (k : ∑ i, p i = 1) : ∑ i, p i ^ 2 ≤ 1 / 2 := sorry
theorem refuted_full_history (a : ℕ → ℝ) (h0 : a 0 = 1)
    (h : ∀ n, a (n + 1) = ∑ k ∈ Finset.range (n + 1), a k) : a 5 = 32 := sorry
theorem refuted_shifted (f : ℝ → ℝ) (h : ∀ x, f (2 * x + 1) = x ^ 2) : f 5 = 25 := sorry
theorem refuted_additive (f : ℝ → ℝ) (h : ∀ x y, f (x + y) = f x + f y) : f 1 = 0 := sorry
theorem refuted_least : IsLeast {n : ℕ | 0 < n ∧ 12 ∣ n ^ 2} 12 := sorry
theorem refuted_solutions : {x : ℝ | x ^ 2 = 4} = {2} := sorry
theorem refuted_complex (z : ℂ) : ‖z‖ ^ 2 = (z ^ 2).re := sorry
theorem refuted_branch_cut (x n : ℂ) : x⁻¹ ^ n = (x ^ n)⁻¹ := sorry
theorem refuted_zero_base (x y z : ℂ) : x ^ (y + z) = x ^ y * x ^ z := sorry
theorem refuted_opposite_angles (a b : Real.Angle) (h : b.sign ≠ 0) : a - b ≠ π := sorry

theorem supported_mean (a b : ℝ) (ha : 0 ≤ a) (hb : 0 ≤ b) : √(a * b) ≤ (a + b) / 2 := sorry
theorem supported_identity (x : ℝ) : sin x ^ 2 + cos x ^ 2 = 1 := sorry
theorem supported_tiny_gap : 1 < 1 + exp (-1000) := sorry
theorem supported_floor_at_tie : ⌊logb 2 8⌋ = 3 := sorry
theorem supported_junk : log 0 + √(-4) + (1 : ℝ) / 0 + tan (π / 2) + (0 : ℝ) ^ (-1 : ℝ) = 0 := sorry
theorem supported_negative_base : (-8 : ℝ) ^ (1 / 3 : ℝ) = 1 := sorry
theorem supported_system (a b : ℝ) (h : a ^ 2 + b ^ 2 = 7) (k : a * b = 3) : (a + b) ^ 2 = 13 := sorry
theorem supported_euler : Complex.exp (π * Complex.I) = -1 := sorry

theorem supported_saturated (x : ℝ) : tanh x < 1 := sorry
theorem inconclusive_beyond_digits : 1 < 1 + exp (-10000) := sorry
theorem inconclusive_near_tie (x : ℝ) (h : x + exp (-10000) = x) : x = 5 := sorry
theorem inconclusive_jump (x : ℝ) (h : x + ⌊x⌋ = 3 / 2) : x = 77 := sorry
theorem inconclusive_pole (x : ℝ) (h : x ≠ √2) (k : 1 / (x - √2) = 0) : x = 77 := sorry
theorem supported_epsilon (a b : ℝ) (h : ∀ ε > 0, a ≤ b + ε) : a ≤ b := sorry
