import Mathlib.Analysis.InnerProductSpace.Calculus
import Mathlib.Analysis.Convex.Deriv
import Mathlib.Analysis.SpecialFunctions.Log.Basic

/-! Each name starts with what its derived witness must say. -/

open Real Set

abbrev E (n : ℕ) := EuclideanSpace ℝ (Fin n)

theorem supported_parallelogram {n} (x y : E n) : ‖x + y‖ ^ 2 + ‖x - y‖ ^ 2 = 2 * (‖x‖ ^ 2 + ‖y‖ ^ 2) := sorry
theorem supported_schwarz {n} (x y : E n) : inner ℝ x y ≤ ‖x‖ * ‖y‖ := sorry
theorem supported_entries : ‖(!₂[3, 4] : E 2)‖ = 5 ∧ ‖WithLp.toLp 1 ![(3 : ℝ), -4]‖ = 7 := sorry
theorem supported_square_at_origin (v : E 2) : HasFDerivAt (fun x : E 2 => ‖x‖ ^ 2) (0 : E 2 →L[ℝ] ℝ) 0 := sorry
theorem supported_cone : ¬ DifferentiableAt ℝ (fun x : E 2 => ‖x‖) 0 := sorry
theorem supported_tangent {n} (f : E n → ℝ) (h : ConvexOn ℝ univ f) (d : Differentiable ℝ f) (x y : E n) :
    f x + fderiv ℝ f x (y - x) ≤ f y := sorry
theorem supported_exp : StrictConvexOn ℝ univ exp := sorry
theorem supported_log : ConcaveOn ℝ (Ioi 0) log := sorry
theorem supported_end_jumps_up : ConvexOn ℝ (Icc 0 1) fun x : ℝ => if x = 0 then 1 else (0 : ℝ) := sorry
theorem supported_quartic : StrictConvexOn ℝ univ fun x : ℝ => x ^ 4 := sorry
theorem supported_lipschitz : LipschitzWith 2 fun x : ℝ => |x| + x := sorry
theorem supported_closure (a b : ℝ) (h : a < b) : closure (Ioo a b) = Icc a b := sorry
theorem supported_open : IsOpen {x : ℝ | x ^ 2 < 2} ∧ IsCompact {x : ℝ | x ^ 2 ≤ 4} := sorry
theorem supported_minimum : IsLocalMin (fun x : ℝ => x ^ 2 - x ^ 3) 0 ∧ IsMinOn (fun x : ℝ => |x|) univ 0 := sorry

theorem refuted_schwarz {n} (x y : E n) : inner ℝ x y = ‖x‖ * ‖y‖ := sorry
theorem refuted_on_a_line_only {n} (x y : E n) : |inner ℝ x y| = ‖x‖ * ‖y‖ := sorry
theorem refuted_tangent (f : E 2 → ℝ) (h : ConvexOn ℝ univ f) (d : Differentiable ℝ f) (x y : E 2) :
    f y ≤ f x + fderiv ℝ f x (y - x) := sorry
theorem refuted_log : ConcaveOn ℝ (Ici 0) log := sorry
theorem refuted_strict : StrictConvexOn ℝ univ fun x : ℝ => |x| := sorry
theorem refuted_union (s t : Set ℝ) (hs : Convex ℝ s) (ht : Convex ℝ t) : Convex ℝ (s ∪ t) := sorry
theorem refuted_product (f g : ℝ → ℝ) (hf : ConvexOn ℝ univ f) (hg : ConvexOn ℝ univ g) :
    ConvexOn ℝ univ (f * g) := sorry
theorem refuted_closure (a b : ℝ) : closure (Ioo a b) = Icc a b := sorry
theorem refuted_minimum : IsMinOn (fun x : ℝ => x ^ 2 - x ^ 3) univ 0 := sorry
