import Mathlib.Analysis.SpecialFunctions.Log.Base

/-! Each name starts with what its derived witness must say. The `inconclusive_` ones are false. -/

open Real Filter Topology

theorem supported_compound : Tendsto (fun n : ℕ => (1 + 1 / n : ℝ) ^ n) atTop (𝓝 (exp 1)) := sorry
theorem supported_slow : Tendsto (fun x : ℝ => 1 / log x) atTop (𝓝 0) := sorry
theorem supported_any_power (n : ℕ) : Tendsto (fun x : ℝ => log x ^ n / x) atTop (𝓝 0) := sorry
theorem supported_one_side : Tendsto (fun x : ℝ => x⁻¹) (𝓝[<] 0) atBot := sorry
theorem supported_punctured : Tendsto (fun x : ℝ => sin x / x) (𝓝[≠] 0) (𝓝 1) := sorry
theorem supported_eventually : ∀ᶠ x : ℝ in atTop, log x ^ 3 < √x := sorry
theorem supported_frequently : ∃ᶠ n : ℕ in atTop, Even n := sorry
theorem supported_growth : (fun x : ℝ => x * sin x + log x) =O[atTop] id := sorry
theorem supported_slower : (fun n : ℕ => log n) =o[atTop] fun n => (n : ℝ) := sorry
theorem supported_basel : ∑' n : ℕ, 1 / (n : ℝ) ^ 2 = π ^ 2 / 6 := sorry
theorem supported_geometric (x : ℝ) (h : |x| < 1) : HasSum (fun n : ℕ => x ^ n) (1 - x)⁻¹ := sorry
theorem supported_exponential (z : ℂ) : ∑' n : ℕ, z ^ n / n.factorial = Complex.exp z := sorry
theorem supported_both_ways : ∑' n : ℤ, (2 : ℝ) ^ (-|n|) = 3 := sorry
theorem supported_harmonic : ¬ Summable fun n : ℕ+ => 1 / (n : ℝ) := sorry
theorem supported_continuous : ContinuousOn (fun x : ℝ => 1 / x) (Set.Ioi 0) := sorry
theorem supported_converges : ∃ l, Tendsto (fun n : ℕ => (1 + 1 / n : ℝ) ^ n) atTop (𝓝 l) ∧ l < 3 := sorry
theorem supported_given_limit (a : ℕ → ℝ) (l : ℝ) (h : Tendsto a atTop (𝓝 l)) (k : 1 < l) : ∃ n, 1 < a n := sorry
theorem supported_given_sum (s : ℝ) (h : HasSum (fun n : ℕ => 1 / (n + 1 : ℝ) ^ 3) s) : 1.2 < s := sorry

theorem inconclusive_compound : Tendsto (fun n : ℕ => (1 + 1 / n : ℝ) ^ n) atTop (𝓝 2.718) := sorry
theorem inconclusive_alternating : Tendsto (fun n : ℕ => (-1 : ℝ) ^ n) atTop (𝓝 1) := sorry
theorem refuted_at_the_point : Tendsto (fun x : ℝ => sin x / x) (𝓝 0) (𝓝 1) := sorry
theorem inconclusive_growth : (fun x : ℝ => x * log x) =O[atTop] id := sorry
theorem inconclusive_basel : ∑' n : ℕ, 1 / (n : ℝ) ^ 2 = 1.645 := sorry
theorem inconclusive_not_absolutely : ∑' n : ℕ, (-1) ^ n / (n + 1 : ℝ) = log 2 := sorry
theorem refuted_geometric (x : ℝ) (h : x < 1) : ∑' n : ℕ, x ^ n = (1 - x)⁻¹ := sorry
theorem refuted_pole : Continuous fun x : ℝ => 1 / x := sorry

theorem supported_junk_limsup : limsup (fun n : ℕ => (n : ℝ)) atTop = 0 := sorry
theorem supported_limsup : limsup (fun n : ℕ => (2 * n + 1 : ℝ) / n) atTop = 2 := sorry
theorem supported_squeezed : Tendsto (fun x : ℝ => x * sin x⁻¹) (𝓝 0) (𝓝 0) := sorry
theorem supported_late_power : Tendsto (fun x : ℝ => x ^ 40 * exp (-x / 10 ^ 15)) atTop (𝓝 0) := sorry
theorem supported_neighbourhood (x : ℝ) (h : 0 < x) : Set.Ioi 0 ∈ 𝓝 x := sorry
theorem refuted_neighbourhood (x : ℝ) (h : 0 ≤ x) : Set.Ici 0 ∈ 𝓝 x := sorry
theorem refuted_late_sign : ∀ᶠ x : ℝ in atTop, x < 10 ^ 20 := sorry
theorem refuted_growth : (fun x : ℝ => x ^ 2 / 10 ^ 20 + x) =O[atTop] id := sorry
theorem refuted_from_the_wrong_side : Tendsto (fun x : ℝ => -x ^ 2) (𝓝[≠] 0) (𝓝[>] 0) := sorry
theorem refuted_harmonic : 1 ≤ ∑' n : ℕ, 1 / (n + 1 : ℝ) := sorry
theorem refuted_summable (a : ℕ → ℝ) (h : Summable a) : tsum a = a 0 := sorry
theorem refuted_finite_sum (x : Fin 2 → ℝ) : ∑' i, x i = x 0 := sorry
theorem refuted_continuous (f : ℝ → ℝ) (h : Continuous f) (a : f 0 < 0) : f 1 < 0 := sorry
theorem refuted_beside_a_limit (x : ℝ) : x / x = 1 ∧ Tendsto (fun n : ℕ => x / n) atTop (𝓝 0) := sorry

theorem inconclusive_late_turn : Tendsto (fun n : ℕ => if n < 10 ^ 20 then (1 : ℝ) else 0) atTop (𝓝 0) := sorry
theorem inconclusive_late_term : ∑' n : ℕ, (if n = 10 ^ 9 then 1 else 0 : ℝ) = 1 := sorry
theorem inconclusive_late_limit : ∃ l : ℝ, Tendsto (fun n : ℕ => if n < 10 ^ 20 then (1 : ℝ) else 0) atTop (𝓝 l) ∧ l = 0 := sorry
theorem inconclusive_premise (h : ∀ᶠ n : ℕ in atTop, n < 10 ^ 20) : False := sorry
theorem inconclusive_defined (x : ℝ) (h : x = ∑' n : ℕ, (if n = 10 ^ 9 then 1 else 0 : ℝ)) : x = 1 := sorry
