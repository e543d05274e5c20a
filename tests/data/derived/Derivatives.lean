import Mathlib.Analysis.SpecialFunctions.Trigonometric.ArctanDeriv
import Mathlib.Analysis.SpecialFunctions.Pow.Deriv
import Mathlib.Analysis.Calculus.IteratedDeriv.Lemmas
import Mathlib.Analysis.SpecialFunctions.Gamma.Basic

/-! Each name starts with what its derived witness must say. -/

open Real Set
open scoped ContDiff

theorem supported_product (x : ℝ) : deriv (fun t => t ^ 2 * sin t) x = 2 * x * sin x + x ^ 2 * cos x := sorry
theorem supported_arctan (x : ℝ) : HasDerivAt arctan (1 / (1 + x ^ 2)) x := sorry
theorem supported_arcsin (x : ℝ) (h : |x| < 1) : deriv arcsin x = 1 / √(1 - x ^ 2) := sorry
theorem supported_power (x p : ℝ) (h : 0 < x) : deriv (fun t => t ^ p) x = p * x ^ (p - 1) := sorry
theorem supported_chain (f g : ℝ → ℝ) (a b x : ℝ) (hf : HasDerivAt f a (g x)) (hg : HasDerivAt g b x) :
    HasDerivAt (f ∘ g) (a * b) x := sorry
theorem supported_second (x : ℝ) : deriv (deriv fun t => exp (2 * t)) x = 4 * exp (2 * x) := sorry
theorem supported_iterated (x : ℝ) : iteratedDeriv 7 sin x = -cos x := sorry
theorem supported_complex (z : ℂ) : deriv (fun w => Complex.exp (w ^ 2)) z = 2 * z * Complex.exp (z ^ 2) := sorry
theorem supported_partial (p v : ℝ × ℝ) : fderiv ℝ (fun q : ℝ × ℝ => q.1 * q.2) p v = v.1 * p.2 + p.1 * v.2 := sorry
theorem supported_mean_value (f : ℝ → ℝ) (a b : ℝ) (h : a < b) (hf : Differentiable ℝ f) :
    ∃ c ∈ Ioo a b, deriv f c = (f b - f a) / (b - a) := sorry
theorem supported_complex_power (z s : ℂ) (h : 0 < z.re) : deriv (fun w => w ^ s) z = s * z ^ (s - 1) := sorry
theorem supported_gamma (z : ℂ) (h : 0 < z.re) :
    deriv Complex.Gamma (z + 1) = Complex.Gamma z + z * deriv Complex.Gamma z := sorry
theorem refuted_gamma : (deriv Complex.Gamma 1).re = -0.577 := sorry
theorem refuted_real_gamma : deriv Real.Gamma 1 = -0.577 := sorry

-- Kinks, poles and the ends of sets
theorem supported_kink : deriv (fun t : ℝ => |t| + t) 0 = 0 := sorry
theorem supported_hidden_kink : HasDerivAt (fun t : ℝ => |t| ^ 2 + t) 1 0 := sorry
theorem supported_cancelled_kink : deriv (fun t : ℝ => max t 0 + min t 0) 0 = 1 := sorry
theorem supported_pole (x : ℝ) : deriv (fun t : ℝ => t⁻¹) x = -(x ^ 2)⁻¹ := sorry
theorem supported_log (x : ℝ) : deriv log x = x⁻¹ := sorry
theorem supported_steep : ¬ DifferentiableAt ℝ (fun t : ℝ => √t) 0 := sorry
theorem supported_flat_root : HasDerivAt (fun t : ℝ => t * √t) 0 0 := sorry
theorem supported_oscillating : HasDerivAt (fun t : ℝ => t ^ 2 * sin t⁻¹) 0 0 := sorry
theorem supported_removable : deriv (fun t : ℝ => t * t / t) 0 = 1 := sorry
theorem supported_one_side : derivWithin (fun t : ℝ => |t|) (Iic 0) 0 = -1 := sorry
theorem supported_isolated (a : ℝ) : HasDerivWithinAt exp a {0} 0 ∧ derivWithin exp {0} 0 = 0 := sorry
theorem supported_once_only : ContDiff ℝ 1 (fun t : ℝ => t * |t|) ∧ ¬ ContDiff ℝ 2 (fun t : ℝ => t * |t|) := sorry
theorem supported_conjugate (z : ℂ) : deriv (fun w : ℂ => (⟨w.re, -w.im⟩ : ℂ)) z = 0 := sorry
theorem supported_smooth : ContDiffOn ℝ ∞ log (Ioi 0) := sorry

theorem refuted_product (x : ℝ) : deriv (fun t => t ^ 2 * sin t) x = 2 * x * cos x := sorry
theorem refuted_kink : Differentiable ℝ fun t : ℝ => |t - 37 / 11| := sorry
theorem refuted_sum (f g : ℝ → ℝ) (x : ℝ) : deriv (fun t => f t + g t) x = deriv f x + deriv g x := sorry
theorem refuted_isolated (s : Set ℝ) (x : ℝ) : derivWithin id s x = 1 := sorry
theorem refuted_unique (f : ℝ → ℝ) (s : Set ℝ) (a x : ℝ) (h : HasDerivWithinAt f a s x) : derivWithin f s x = a := sorry
theorem refuted_monotone (f f' : ℝ → ℝ) (h : ∀ x, HasDerivAt f (f' x) x) (k : ∀ x, 0 ≤ f' x) : f 0 < f 1 := sorry
theorem refuted_iterated (x : ℝ) : iteratedDeriv 3 sin x = cos x := sorry
theorem refuted_twice : ContDiff ℝ 2 fun t : ℝ => t * |t| := sorry
theorem refuted_conjugate : Differentiable ℂ fun w : ℂ => (⟨w.re, -w.im⟩ : ℂ) := sorry
theorem refuted_jump : Continuous fun t : ℝ => if t < 5 / 7 then t else 2 * t := sorry
