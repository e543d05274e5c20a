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

theorem refuted_subsets_counted : {S : Set ℤ | S ⊆ Set.Icc 1 4 ∧ 2 ∈ S}.ncard = 16 := sorry
theorem refuted_subset_with_sum : ∃ S ⊆ ({1, 4, 9, 16} : Finset ℕ), ∑ x ∈ S, x = 12 := sorry
theorem refuted_bounded_entries : ∃ f : Fin 3 → ℤ, (∀ i, |f i| ≤ 2) ∧ ∑ i, f i ^ 2 = 7 := sorry
theorem refuted_union (n : ℕ) : ⋃ i ∈ Finset.range n, Set.Icc i (i + 1) = Set.Icc 0 n := sorry
theorem supported_subsets_counted : {S : Finset ℕ | S ⊆ Finset.range 6 ∧ S.card = 2}.ncard = 15 := sorry
theorem supported_tables_counted : {f : Fin 2 → Fin 3 → ℕ | ∀ i j, f i j ≤ i + j}.ncard = 144 := sorry
theorem supported_linked_entries : {f : Fin 2 → ℕ | (∀ i, f i ≤ f 0) ∧ ∀ i, f i < 3}.ncard = 6 := sorry
theorem supported_nested_sets : {S : Set ℕ | (∀ x ∈ S, x + 1 ∈ S ∨ x = 3) ∧ ∀ x ∈ S, x < 4}.ncard = 5 := sorry
theorem supported_intersection (x : ℝ) : x ∈ ⋂ i : Fin 3, Set.Ici (i : ℝ) ↔ 2 ≤ x := sorry

theorem refuted_large_subset (T : Set ℤ) (h : T ⊆ Set.Icc 100 130) (k : T.ncard = 12) : ∃ m ∈ T, m + 1 ∈ T := sorry
theorem refuted_proper_subset (s t : Finset ℝ) (h : s ⊆ t) (k : s.card = 3) : t.card < 4 := sorry
theorem refuted_many_members (s : Finset ℕ) (h : s.card = 9) : 0 ∈ s := sorry
theorem refuted_no_members (s : Set ℕ) (h : s.ncard = 0) : s = ∅ := sorry
theorem supported_pigeonhole (T : Finset ℕ) (h : T ⊆ Finset.range 20) (k : T.card = 11) : ∃ m ∈ T, m + 1 ∈ T := sorry
