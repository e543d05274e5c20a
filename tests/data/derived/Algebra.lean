import Mathlib.Algebra.Group.TypeTags.Finite
import Mathlib.Algebra.Order.Archimedean.Real.Basic
import Mathlib.Algebra.Order.Round
import Mathlib.Data.ENNReal.Inv
import Mathlib.Data.Fin.VecNotation
import Mathlib.Data.Int.ModEq
import Mathlib.Data.Rat.Floor
import Mathlib.Data.Set.Card
import Mathlib.Data.ZMod.Basic
import Mathlib.NumberTheory.Divisors
import Mathlib.Tactic.Linarith
import Mathlib.Topology.Algebra.InfiniteSum.Group
import Mathlib.Topology.MetricSpace.Basic

/-! Each name starts with what its derived witness must say. -/

theorem refuted_cancelling (a b : ℝ) : a / b * b = a := sorry
theorem refuted_squares (a b : ℝ) (h : a < b) : a ^ 2 < b ^ 2 := sorry
theorem refuted_reciprocal (x : ℝ) (h : 0 < x) : 2 < x + x⁻¹ := sorry
theorem refuted_cast (n : ℕ) : ((n / 2 : ℕ) : ℝ) = n / 2 := sorry
theorem refuted_absolute (x y : ℝ) : |x + y| = |x| + |y| := sorry
theorem refuted_extremes (x y : ℝ) : max x y - min x y = x - y := sorry
theorem refuted_interval (x : ℝ) (h : x ∈ Set.Icc 0 1) : x ^ 2 < 0.99 := sorry
theorem refuted_sum (n : ℕ) : ∑ k ∈ Finset.range n, (k : ℝ) = n * (n + 1) / 2 := sorry
theorem refuted_telescope (n : ℕ) : ∏ k ∈ Finset.Icc 1 n, (1 + 1 / (k : ℝ)) = n := sorry
theorem refuted_monotone (f : ℝ → ℝ) (h : Monotone f) : f 0 < f 1 := sorry
theorem refuted_vector (x : Fin 3 → ℝ) : (∑ i, x i) ^ 2 ≤ 2 * ∑ i, x i ^ 2 := sorry
theorem refuted_any_length (n : ℕ) (x : Fin n → ℝ) : (∑ i, x i) ^ 2 ≤ ∑ i, x i ^ 2 := sorry
theorem refuted_finset {ι : Type*} (s : Finset ι) (f g : ι → ℝ) : ∑ i ∈ s, f i * g i ≤ (∑ i ∈ s, f i) * ∑ i ∈ s, g i := sorry
theorem refuted_union (s t : Finset ℕ) : (s ∪ t).card = s.card + t.card := sorry
theorem refuted_filter : ((Finset.range 30).filter (fun n => 3 ∣ n ∨ Even n)).card = 21 := sorry
theorem refuted_integer_power (q : ℚ) (z : ℤ) : (q : ℝ) ^ z * q ^ (-z) = 1 := sorry
theorem refuted_ordered_field {K : Type*} [Field K] [LinearOrder K] [IsStrictOrderedRing K] (a b : K) (h : a < b) : 1 / b < 1 / a := sorry
theorem refuted_newton (a : ℕ → ℝ) (h0 : a 0 = 2) (h : ∀ n, a (n + 1) = (a n + 2 / a n) / 2) : ∀ n, a n ^ 2 < 2 := sorry
theorem refuted_greatest : IsGreatest {y : ℝ | ∃ x : ℝ, y = x * (1 - x)} (1 / 5) := sorry
theorem refuted_sets (s t : Set ℕ) : s \ t ∪ t = s := sorry
theorem refuted_positive_natural (n : ℕ+) : (n : ℕ) > 1 := sorry
theorem refuted_injective (f : ℕ → ℕ) (h : Function.Injective f) : f 0 = 0 := sorry
theorem refuted_congruence (a b : ℤ) (h : a ≡ b [ZMOD 4]) : a ≡ b [ZMOD 8] := sorry
theorem refuted_multiple (n : ℕ) (x : ℝ) : n • x ≥ x := sorry
theorem refuted_powerset (s : Finset ℕ) : s.powerset.card = 2 * s.card + 1 := sorry
theorem refuted_rational_floor (x : ℚ) : ⌊x⌋ + ⌊-x⌋ = 0 := sorry
theorem refuted_unique : ∃! x : ℝ, x ^ 2 = 2 := sorry
theorem refuted_list (l : List ℝ) : l.sum ≤ l.prod := sorry
theorem refuted_distribution {α : Type*} [Fintype α] (p : α → ℝ) (h : ∀ a, 0 ≤ p a) (k : ∑ a, p a = 1) (a : α) : p a < 1 := sorry
theorem refuted_maximum (s : Finset ℕ) (h : s.Nonempty) : s.max' h < s.sum id := sorry
theorem refuted_strictly_monotone (f : ℝ → ℝ) (h : StrictMono f) : 0 ≤ f 0 := sorry
theorem refuted_pairs (n : ℕ) : ∑ p ∈ Finset.range n ×ˢ Finset.range n, (p.1 + p.2) = n ^ 3 := sorry
theorem refuted_permutation (σ : Equiv.Perm (Fin 3)) : σ * σ = 1 := sorry
theorem refuted_nonnegative (a b : NNReal) : a - b + b = a := sorry
theorem refuted_nonnegative_quotient (a b : NNReal) (h : a < b) : a / b ≥ a ^ 2 * b⁻¹ := sorry
theorem refuted_extended (a : ENNReal) : a < a + 1 := sorry
theorem refuted_extended_quotient (a b : ENNReal) (h : b ≠ 0) : a * b / b = a := sorry
theorem refuted_extended_difference (a b : ENNReal) : (a - b).toReal = a.toReal - b.toReal := sorry
theorem refuted_residue (x : ZMod 7) : x ^ 6 = 1 := sorry
theorem refuted_any_modulus (n : ℕ) (x : ZMod n) (h : x ≠ 0) : x * x⁻¹ = 1 := sorry
theorem refuted_residue_value (x : ZMod 11) (h : 3 * x = 5) : x.val = 8 := sorry
theorem refuted_field {K : Type*} [Field K] (a : K) : a * a⁻¹ = 1 := sorry
theorem refuted_group {G : Type*} [Group G] (a b : G) : a * b = b * a := sorry
theorem refuted_dual (a : ℝ) : OrderDual.toDual a ≤ OrderDual.toDual (a + 1) := sorry
theorem refuted_count : {n : ℕ | n < 30 ∧ n.Prime}.ncard = 9 := sorry
theorem refuted_floor (x y : ℝ) : ⌊x + y⌋ = ⌊x⌋ + ⌊y⌋ := sorry
theorem refuted_round (x : ℝ) : |x - round x| < 1 / 2 ∧ Int.fract x < 1 := sorry
theorem refuted_divisors (S : Finset ℕ) (h : ∀ n, n ∈ S ↔ n ∣ 36) : ∑ k ∈ S, k = 90 := sorry
theorem refuted_abundant (n : ℕ) (h : 1 < n) : ∑ d ∈ n.properDivisors, d ≤ n := sorry
theorem refuted_distance (x y : ℝ) : dist x y = x - y := sorry
theorem refuted_infimum : sInf {n : ℕ | 10 < n ^ 2} = 3 := sorry
theorem refuted_image : (fun x : ℝ => 2 * x) '' Set.Icc 0 1 = Set.Icc 0 1 := sorry
theorem refuted_entries : ![(1 : ℝ), 2, 3] 1 = 1 := sorry
theorem refuted_scientific : (2.5e-1 : ℝ) = 1 / 3 := sorry
theorem refuted_finite_group {G : Type*} [Group G] [Fintype G] (a : G) : a ^ 2 = 1 := sorry
theorem refuted_finite_ring {R : Type*} [CommRing R] [Fintype R] (a : R) : a ^ 2 = a := sorry
theorem refuted_supremum (f : Fin 3 → ℝ) : ⨆ i, f i ≤ ∑ i, f i := sorry
theorem refuted_empty_infimum (s : Finset ℝ) (h : ∀ x ∈ s, 1 ≤ x) : 1 ≤ sInf (s : Set ℝ) := sorry
theorem refuted_preimage (f : ℝ → ℝ) (h : ∀ x, f x = x ^ 2 - 3 * x) (_ : Fintype (f ⁻¹' {4})) : ∑ x ∈ (f ⁻¹' {4}).toFinset, x = 4 := sorry
theorem refuted_lattice_points : {(a, b) : ℤ × ℤ | a ^ 2 + b ^ 2 = 25}.ncard = 8 := sorry
theorem refuted_squares_counted : ((fun n : ℤ => n ^ 2) '' Set.Icc (-3) 3).ncard = 7 := sorry

theorem supported_supremum (f : Fin 3 → ℝ) (i : Fin 3) : f i ≤ ⨆ j, f j := sorry
theorem supported_lattice_points : {(a, b) : ℤ × ℤ | a ^ 2 + b ^ 2 = 25}.ncard = 12 := sorry
theorem supported_nesbitt (a b c : ℝ) (h : 0 < a) (hb : 0 < b) (hc : 0 < c) : 3 / 2 ≤ a / (b + c) + b / (a + c) + c / (a + b) := sorry
theorem supported_solutions : {x : ℝ | x ^ 2 - 3 * x + 2 = 0} = {1, 2} := sorry
theorem supported_greatest : IsGreatest {y : ℝ | ∃ x : ℝ, y = x * (1 - x)} (1 / 4) := sorry
theorem supported_dual (a : ℝ) : OrderDual.toDual (a + 1) ≤ OrderDual.toDual a := sorry
theorem supported_multiplicative (x y : Multiplicative ℝ) : x * y / y = x := sorry
theorem supported_additive (f : ℝ → ℝ) (h : ∀ x y, f (x + y) = f x + f y) : f 0 = 0 := sorry
theorem supported_constant : ∃ C > (0 : ℝ), ∀ n : ℕ, (n : ℝ) ^ 2 ≤ C * 2 ^ n := sorry
theorem supported_multiset (s : Multiset ℕ) (a : ℕ) : (a ::ₘ s).card = s.card + 1 := sorry

theorem supported_list_of_multiset : ∃ l : List ℕ, (l : Multiset ℕ) = ([1, 2] : List ℕ) ∧ l.head? = some 2 := sorry
theorem inconclusive_multiset_section (f : Multiset ℕ → List ℕ) (h : ∀ l : List ℕ, f l = l) : False := sorry
theorem inconclusive_functions : True ∧ ∀ s : Finset (Fin 0 → ℕ), s.card ≤ 1 := sorry

theorem supported_compact (s : Set ℝ) (h : IsCompact s) : IsClosed s := sorry
theorem unsupported_supremum : sSup {x : ℝ | ⌊x⌋ < x ∧ x < 2} = 1 := sorry
theorem unsupported_finite_proofs (p : Prop) : Finite p := sorry
theorem unsupported_product : ∏' n : ℕ, (1 + (1 / 2 : ℝ) ^ 2 ^ n) = 2 := sorry
