import Mathlib.Analysis.Calculus.Gradient.Basic
import Mathlib.Analysis.Convex.Strong
import Mathlib.Analysis.InnerProductSpace.Calculus

/-! Each name starts with what its derived witness must say. -/

abbrev E (n : ℕ) := EuclideanSpace ℝ (Fin n)

theorem supported_square {n} (x : E n) : gradient (fun y => ‖y‖ ^ 2) x = (2 : ℝ) • x := sorry
theorem supported_cone : gradient (fun y : E 2 => ‖y‖ + y 0) 0 = 0 := sorry
theorem supported_strong {n} : StrongConvexOn Set.univ 2 fun x : E n => ‖x‖ ^ 2 := sorry
theorem supported_descent {n} (f : E n → ℝ) (g : E n → E n) (L : ℝ) (d : ∀ x, HasGradientAt f (g x) x)
    (h : ∀ x y, ‖g x - g y‖ ≤ L * ‖x - y‖) (x y : E n) :
    f y ≤ f x + inner ℝ (g x) (y - x) + L / 2 * ‖y - x‖ ^ 2 := sorry

theorem refuted_square {n} (x : E n) : gradient (fun y => ‖y‖ ^ 2) x = x := sorry
theorem refuted_strong : StrongConvexOn Set.univ 3 fun x : E 2 => ‖x‖ ^ 2 := sorry
theorem refuted_descent {n} (f : E n → ℝ) (g : E n → E n) (L : ℝ) (d : ∀ x, HasGradientAt f (g x) x)
    (h : ∀ x y, ‖g x - g y‖ ≤ L * ‖x - y‖) (x y : E n) :
    f y ≤ f x + inner ℝ (g x) (y - x) + L / 2.01 * ‖y - x‖ ^ 2 := sorry
