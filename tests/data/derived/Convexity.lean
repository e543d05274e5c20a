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
theorem refuted_lipschitz (g : E 2 → E 2) (L : ℝ) (h : ∀ x y, ‖g x - g y‖ ≤ L * ‖x - y‖) (x : E 2) :
    ‖g x - g 0‖ ≤ L / 2 * ‖x‖ := sorry
theorem refuted_narrow_gap (c : ℝ) (h : ∀ x : ℝ, c ≤ (x - 37 / 11) ^ 2) : c < 0 := sorry
theorem refuted_no_root : ∃ x : ℝ, 0 < x ∧ |x - 1| + |x + 2| = 2 := sorry
theorem refuted_root (c : ℝ) (h : ∀ x : ℝ, √x ≤ |x| + c) : 1 / 4 < c := sorry
theorem supported_image : IsCompact ((fun x : ℝ => x ^ 2 - x) '' Icc 0 3) := sorry
theorem refuted_image : IsClosed ((fun x : ℝ => x ^ 2 - x) '' Ico 0 3) := sorry

-- A proximal step, which chance would not find
theorem supported_proximal {n} (f : E n → ℝ) (hf : ConvexOn ℝ univ f) (x p y : E n)
    (h : ∀ z, f p + ‖p - x‖ ^ 2 / 7 ≤ f z + ‖z - x‖ ^ 2 / 7) :
    ‖p - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 7 * (f p - f y) - ‖x - p‖ ^ 2 := sorry
theorem refuted_proximal {n} (f : E n → ℝ) (hf : ConvexOn ℝ univ f) (x p y : E n)
    (h : ∀ z, f p + ‖p - x‖ ^ 2 / 7 ≤ f z + ‖z - x‖ ^ 2 / 7) :
    ‖p - y‖ ^ 2 ≤ ‖x - y‖ ^ 2 - 7 * (f p - f y) - 2 * ‖x - p‖ ^ 2 := sorry

theorem supported_vector_limit (x : E 2) : Filter.Tendsto (fun t : ℝ => t • x) (nhds 0) (nhds 0) := sorry
theorem refuted_vector_limit (x : E 2) : Filter.Tendsto (fun t : ℝ => t • x) (nhds 1) (nhds 0) := sorry
theorem refuted_bounded (a : ℝ) : Bornology.IsBounded {x : ℝ | a * x ^ 2 ≤ 1} := sorry
theorem refuted_least_value (f : E 1 → ℝ) (c : ℝ) (d : Differentiable ℝ f) (h : IsGLB (range f) c) : f 0 = c := sorry
