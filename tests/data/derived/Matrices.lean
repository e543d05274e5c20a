import Mathlib.Analysis.SpecialFunctions.Log.Base
import Mathlib.LinearAlgebra.Matrix.NonsingularInverse

/-! Each name starts with what its derived witness must say. -/

open Matrix

theorem refuted_commuting (A B : Matrix (Fin 2) (Fin 2) ℝ) : A * B = B * A := sorry
theorem refuted_additive (n : ℕ) (A B : Matrix (Fin (n + 1)) (Fin (n + 1)) ℚ) : (A + B).det = A.det + B.det := sorry
theorem refuted_singular (A : Matrix (Fin 2) (Fin 2) ℝ) : A * A⁻¹ = 1 := sorry
theorem refuted_integer_inverse (A : Matrix (Fin 2) (Fin 2) ℤ) (h : A.det ≠ 0) : A * A⁻¹ = 1 := sorry
theorem refuted_nilpotent (A : Matrix (Fin 3) (Fin 3) (ZMod 2)) (h : A ^ 5 = 0) : A ^ 2 = 0 := sorry
theorem refuted_any_index {n R : Type*} [Fintype n] [DecidableEq n] [CommRing R] (A : Matrix n n R) : (-A).det = -A.det := sorry
theorem refuted_complex (A : Matrix (Fin 2) (Fin 2) ℂ) : Aᴴ.det = A.det := sorry
theorem refuted_empty (n : ℕ) : (0 : Matrix (Fin n) (Fin n) ℝ).det = 0 := sorry

theorem supported_product (n : ℕ) (A B : Matrix (Fin n) (Fin n) ℝ) : (A * B).det = A.det * B.det := sorry
theorem supported_adjugate (A : Matrix (Fin 3) (Fin 3) ℂ) : A * A.adjugate = A.det • 1 := sorry
theorem supported_inverse (A : Matrix (Fin 3) (Fin 3) ℚ) (h : IsUnit A.det) : A⁻¹ * A = 1 := sorry
theorem supported_residues (A : Matrix (Fin 2) (Fin 2) (ZMod 6)) : A * A⁻¹ = 1 ↔ IsUnit A := sorry
theorem supported_fibonacci (n : ℕ) : (!![1, 1; 1, 0] ^ (n + 40) : Matrix (Fin 2) (Fin 2) ℤ).det = (-1) ^ n := sorry
theorem supported_rotation (x : ℝ) : !![Real.cos x, -Real.sin x; Real.sin x, Real.cos x].det = 1 := sorry
theorem supported_leibniz (A : Matrix (Fin 4) (Fin 4) ℂ) : A.det = ∑ j : Fin 4, (-1) ^ (j : ℕ) * A 0 j * (A.submatrix Fin.succ j.succAbove).det := sorry
theorem supported_trace (A : Matrix (Fin 2) (Fin 3) ℤ) (B : Matrix (Fin 3) (Fin 2) ℤ) : (A * B).trace = (B * A).trace := sorry
theorem supported_pointwise_power (f : Fin 2 → Fin 2 → ℤ) : (f ^ 2) 0 1 = f 0 1 ^ 2 := sorry
theorem supported_characteristic (a b c d : ℤ) :
    (!![.X - .C a, -.C b; -.C c, .X - .C d] : Matrix _ _ (Polynomial ℤ)).det.coeff 0 = a * d - b * c := sorry
theorem refuted_other_ring (A : Matrix (Fin 2) (Fin 2) (ℤ × ℤ)) : A.det = A 0 0 * A 1 1 := sorry
theorem refuted_power_over_other_ring (A : Matrix (Fin 2) (Fin 2) (ℤ × ℤ)) : (A ^ 2) 0 0 = A 0 0 ^ 2 := sorry
theorem supported_power_over_other_ring (A : Matrix (Fin 2) (Fin 2) (ℤ × ℤ)) : A ^ 2 = A * A := sorry
theorem supported_residue_arithmetic (n : ℕ) (a b : ZMod n) : (a - b) * (a + b) = a * a + -(b * b) := sorry

def IsStochastic {n : ℕ} (P : Matrix (Fin n) (Fin n) ℝ) := ∀ i, (∀ j, 0 ≤ P i j) ∧ ∑ j, P i j = 1
theorem supported_stochastic (P Q : Matrix (Fin 3) (Fin 3) ℝ) (p : IsStochastic P) (q : IsStochastic Q) :
    IsStochastic (P * Q) := sorry
theorem refuted_stochastic (P Q : Matrix (Fin 3) (Fin 3) ℝ) (p : IsStochastic P) (q : IsStochastic Q)
    (h : ∀ i j, 0 < P i j) : P * Q = Q * P := sorry
theorem refuted_ignored_part (f : Fin 3 × Fin 3 → ℝ) (h : ∀ x y, x.1 = y.1 → f x = f y) (p : ∀ x, 0 < f x)
    (d : f (0, 0) ≠ f (1, 1)) : f (2, 0) = f (0, 2) ∨ f (2, 0) = f (1, 2) := sorry

noncomputable irreducible_def halved (x : ℝ) : ℝ := x / 2
noncomputable irreducible_def unfinished (x : ℝ) : ℝ := sorry
theorem refuted_irreducible (x : ℝ) : halved x ≤ x := sorry
theorem unsupported_irreducible (x : ℝ) : unfinished x ≤ x := sorry

theorem refuted_injective (f : Fin 12 → Fin 12) (h : Function.Injective f) : f 0 < f 11 := sorry
theorem refuted_monotone (f : Fin 12 → ℝ) (h : Monotone f) (a : f 0 < f 3) (b : f 3 < f 6) : f 6 = f 11 := sorry

noncomputable def belowAndOdd (n : ℕ) : ℕ := let below := {x | x < n}; (below ∩ {x | x % 2 = 1}).ncard
theorem supported_named_set (n : ℕ) : belowAndOdd n = n / 2 := sorry
