import Mathlib.MeasureTheory.Integral.IntervalIntegral.Basic
import Mathlib.Analysis.SpecialFunctions.Trigonometric.Arctan

/-! Each name starts with what its derived witness must say. -/

open Real MeasureTheory

theorem supported_square (a b : ℝ) : ∫ x in a..b, x ^ 2 = (b ^ 3 - a ^ 3) / 3 := sorry
theorem supported_sine : ∫ x in (0)..π, sin x = 2 := sorry
theorem supported_arctan (b : ℝ) : ∫ x in (0)..b, 1 / (1 + x ^ 2) = arctan b := sorry
theorem supported_kink : ∫ x in (-1 : ℝ)..2, |x| = 5 / 2 := sorry
theorem supported_steps : ∫ x in (0 : ℝ)..4, (⌊x⌋ : ℝ) = 6 := sorry
theorem supported_circle : ∫ x in (-1 : ℝ)..1, √(1 - x ^ 2) = π / 2 := sorry
theorem supported_waves : ∫ x in (0)..2 * π, |sin x| = 4 := sorry
theorem supported_singular : ∫ x in (0 : ℝ)..1, 1 / √x = 2 := sorry
theorem supported_log : ∫ x in (0 : ℝ)..1, log x = -1 := sorry
theorem supported_not_integrable : ∫ x in (0 : ℝ)..1, 1 / x = 0 := sorry
theorem supported_inner_pole : ∫ x in (-1 : ℝ)..2, 1 / x ^ 2 = 0 := sorry
theorem supported_one_point : ∫ x in (0 : ℝ)..1, (if x = 1 / 2 then 7 else 1 : ℝ) = 1 := sorry
theorem supported_double : ∫ x in (0 : ℝ)..1, ∫ y in (0)..x, x * y = 1 / 8 := sorry
theorem supported_complex : ∫ x in (0)..π, Complex.exp (x * Complex.I) = 2 * Complex.I := sorry
theorem supported_additive (f : ℝ → ℝ) (a b c : ℝ) (h : IntervalIntegrable f volume a b)
    (k : IntervalIntegrable f volume b c) : (∫ x in a..b, f x) + ∫ x in b..c, f x = ∫ x in a..c, f x := sorry

theorem refuted_square (a b : ℝ) : ∫ x in a..b, x ^ 2 = (b - a) ^ 3 / 3 := sorry
theorem refuted_gauss : ∫ x in (0 : ℝ)..1, exp (-x ^ 2) = 0.746824133 := sorry
theorem refuted_backwards (a b : ℝ) : 0 ≤ ∫ x in a..b, exp x := sorry
theorem refuted_inner_pole : ∫ x in (-1 : ℝ)..1, 1 / x ^ 2 = -2 := sorry
theorem refuted_integrable (a b : ℝ) : IntervalIntegrable (fun x => x⁻¹) volume a b := sorry
theorem refuted_sum (f : ℝ → ℝ) : ∫ x in (-1 : ℝ)..1, (f x + 1) = (∫ x in (-1 : ℝ)..1, f x) + 2 := sorry

theorem inconclusive_singular : ∫ x in (0 : ℝ)..1, 1 / √x = 3 := sorry

theorem supported_without_a_formula : ∫ x in Set.Ioo 0 (π / 2), 1 / (1 + tan x ^ √2) = π / 4 := sorry
theorem supported_tiny : ∫ x in Set.Ioi 0, exp (-x - 2000) = exp (-2000) := sorry
theorem supported_gauss : ∫ x : ℝ, exp (-x ^ 2) = √π := sorry
theorem refuted_divergent : 0 < ∫ x in Set.Ioi (1 : ℝ), 1 / x := sorry

theorem supported_atom : ∫ x in (0 : ℝ)..1, x + 2 ∂(Measure.dirac 0 + Measure.dirac 1) = 3 := sorry
theorem refuted_any_measure (μ : Measure ℝ) (a b : ℝ) : ∫ _ in a..b, (1 : ℝ) ∂μ = b - a := sorry
