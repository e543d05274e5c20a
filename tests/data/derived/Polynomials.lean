import Mathlib.Algebra.Order.Archimedean.Real.Basic
import Mathlib.Algebra.Polynomial.Monic
import Mathlib.Data.Complex.Basic
import Mathlib.Data.ZMod.Basic

/-! Each name starts with what its derived witness must say. -/

open Polynomial

theorem refuted_degree_of_product (p q : ℝ[X]) : (p * q).natDegree = p.natDegree + q.natDegree := sorry
theorem refuted_degree_of_sum (p q : ℤ[X]) : (p + q).degree = max p.degree q.degree := sorry
theorem refuted_degree_of_zero (p : ℚ[X]) : p.degree = p.natDegree := sorry
theorem refuted_degree_not_negative (p : ℤ[X]) : 0 ≤ p.degree := sorry
theorem refuted_square : ((X + 1) ^ 2 : ℝ[X]) = X ^ 2 + 1 := sorry
theorem refuted_values (p : ℝ[X]) (h : p.natDegree = 2) (a : p.eval 0 = 1) (b : p.eval 1 = 2) : p.eval 2 = 5 := sorry
theorem refuted_composition (p q : ℕ[X]) : p.comp q = q.comp p := sorry
theorem refuted_fraction : (2 * X : ℤ[X]) ∣ X ^ 2 := sorry
theorem refuted_zero_divisors (p q : (ZMod 4)[X]) (hp : p ≠ 0) (hq : q ≠ 0) : p * q ≠ 0 := sorry
theorem refuted_any_ring {R : Type*} [CommRing R] (p : R[X]) (h : p.Monic) : (p - X).Monic := sorry

theorem supported_product (p q : ℝ[X]) (hp : p ≠ 0) (hq : q ≠ 0) : (p * q).natDegree = p.natDegree + q.natDegree := sorry
theorem supported_degree_falls (p : ℤ[X]) (h : p ≠ 0) : (p - C p.leadingCoeff * X ^ p.natDegree).degree < p.degree := sorry
theorem supported_factor (p : ℤ[X]) (a : ℤ) : X - C a ∣ p - C (p.eval a) := sorry
theorem supported_fraction : (2 * X : ℚ[X]) ∣ X ^ 2 := sorry
theorem supported_frobenius : ((X + 1) ^ 2 : (ZMod 2)[X]) = X ^ 2 + 1 := sorry
theorem supported_binomial (n k : ℕ) : ((1 + X) ^ n : ℕ[X]).coeff k = n.choose k := sorry
theorem supported_complex_root : ((X ^ 2 + 1 : ℤ[X]).map (Int.castRingHom ℂ)).IsRoot Complex.I := sorry
theorem supported_scalar (p : ℝ[X]) (a x : ℝ) : (a • p).eval x = a * p.eval x := sorry

/-- The same numbers, with an arithmetic in which `1 + 1 = 0`. -/
def Parity := ℕ
noncomputable instance : Semiring Parity := sorry
theorem unsupported_other_arithmetic : (X + X : Parity[X]) = 0 := sorry
