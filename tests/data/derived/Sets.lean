import Mathlib.Analysis.SpecialFunctions.Log.Base

/-! Each name starts with what its derived witness must say. -/

theorem refuted_root : sSup {x : ℝ | x ^ 2 < 2} = 1 := sorry
theorem refuted_empty_interval (a b : ℝ) : sSup (Set.Ioo a b) = b := sorry
theorem refuted_unbounded (a : ℝ) : a ≤ sSup (Set.Ici a) := sorry
theorem refuted_unbounded_naturals (n : ℕ) : n ≤ sSup {k : ℕ | k % 3 = 1} := sorry
theorem refuted_no_bound (s : Set ℕ) (n : ℕ) (h : n ∈ s) : n ≤ sSup s := sorry
theorem refuted_infinite_count (s t : Set ℕ) (h : s ⊆ t) : s.ncard ≤ t.ncard := sorry
theorem refuted_finite_interval (a b : ℝ) : (Set.Icc a b).Finite := sorry
theorem refuted_finite_multiples (n : ℤ) : {k : ℤ | n ∣ k ^ 2 + 1}.Finite := sorry
theorem refuted_finite_wave : {x : ℝ | 1 / 2 < Real.sin x}.Finite := sorry
theorem refuted_no_square : {n : ℕ | n ^ 2 % 4 = 3}.Infinite := sorry

theorem supported_root : sSup {x : ℝ | x ^ 2 < 2} = √2 := sorry
theorem supported_interval (a b : ℝ) (h : a < b) : sInf (Set.Ioo a b) = a ∧ (Set.Ioo a b).encard = ⊤ := sorry
theorem supported_isolated_point : sSup {x : ℝ | x * (x - 3) ^ 2 ≤ 0} = 3 := sorry
theorem supported_distance (a : ℝ) : sInf {x : ℝ | |x - a| < 2} = a - 2 := sorry
theorem supported_junk : sInf {x : ℝ | x < 5} = 0 ∧ sSup {n : ℤ | Odd n} = 0 ∧ {n : ℕ | Even n}.ncard = 0 := sorry
theorem supported_last_integer : sSup {n : ℤ | n ^ 3 < -100 ∧ n % 4 = 0} = -8 := sorry
theorem supported_first_integer : sInf {n : ℤ | 1000 < n ∧ 7 ∣ n} = 1001 := sorry
theorem supported_finitely_many : {x : ℝ | x ^ 2 * (x - 1) ^ 2 ≤ 0}.ncard = 2 := sorry
theorem supported_remainder_by_zero : {n : ℕ | n % 0 < 3 ∧ n < 50}.ncard = 3 := sorry
theorem supported_bounded (s : Set ℕ) (h : s.Finite) (n : ℕ) (k : n ∈ s) : n ≤ sSup s := sorry
theorem supported_named (S : Set ℝ) (h : S = {x | 1 < x ∧ x < 4}) : sSup S = 4 := sorry
theorem inconclusive_late_end : {n : ℕ | n < 2 ^ 2 ^ 6 ∧ Odd n}.Infinite → False := sorry
