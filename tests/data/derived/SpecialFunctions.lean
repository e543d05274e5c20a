import Mathlib.Analysis.SpecialFunctions.Gamma.Basic

/-! Each name starts with what its derived witness must say. -/

theorem refuted_recurrence (z : ℂ) : Complex.Gamma (z + 1) = z * Complex.Gamma z := sorry
theorem refuted_conjugate (z : ℂ) : Complex.Gamma (starRingEnd ℂ z) = Complex.Gamma z := sorry
theorem refuted_no_zero (z : ℂ) : Complex.Gamma z ≠ 0 := sorry

theorem supported_recurrence (z : ℂ) (h : z ≠ 0) : Complex.Gamma (z + 1) = z * Complex.Gamma z := sorry
theorem supported_reflection (z : ℂ) : Complex.Gamma z * Complex.Gamma (1 - z) = Real.pi / Complex.sin (Real.pi * z) := sorry
theorem supported_poles (n : ℕ) : Complex.Gamma (-n) = 0 := sorry
