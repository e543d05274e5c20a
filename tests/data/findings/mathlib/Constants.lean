import Mathlib.Analysis.SpecialFunctions.Log.Base

/-! Each theorem's name starts with the outcome that it must have. -/

open Filter

theorem inconclusive_logarithm : ∃ C : ℝ, ∀ x : ℝ, 1 ≤ x → Real.log x ≤ C := sorry
theorem inconclusive_power : ∃ C > 0, ∀ x : ℝ, 2 ≤ x → x ^ (0.51 : ℝ) ≤ C * √x := sorry
theorem inconclusive_harmonic : ∃ C : ℝ, ∀ n : ℕ, ∑ k ∈ Finset.range n, 1 / (k + 1 : ℝ) ≤ C := sorry
theorem inconclusive_large : ∃ N : ℕ, ∀ n ≥ N, Real.log n ≤ 30 := sorry
theorem supported_root : ∃ C : ℝ, ∀ x : ℝ, 1 ≤ x → Real.log x ≤ C * √x := sorry
theorem supported_squares : ∃ C : ℝ, ∀ n : ℕ, ∑ k ∈ Finset.range n, 1 / (k + 1 : ℝ) ^ 2 ≤ C := sorry
theorem supported_eventually : ∀ᶠ n : ℕ in atTop, Real.log n ≤ √n := sorry
theorem refuted_at_one : ∃ C > 0, ∀ x : ℝ, 1 ≤ x → x ≤ C * Real.log x := sorry
theorem refuted_eventually : ∀ᶠ n : ℕ in atTop, (n : ℝ) ^ 2 ≤ 100000 * n := sorry
