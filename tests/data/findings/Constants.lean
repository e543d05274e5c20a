/-! Each theorem's name starts with the outcome that it must have. -/

theorem inconclusive_square : ∃ C : Nat, ∀ n : Nat, n * n ≤ C * n := sorry
theorem inconclusive_longest : ∃ B : Nat, ∀ l : List Nat, l.length ≤ B := sorry
theorem inconclusive_logarithm : ∃ C : Nat, ∀ n : Nat, n.log2 ≤ C := sorry
theorem inconclusive_eventually : ∃ N : Nat, ∀ n ≥ N, n * n ≤ 100000 * n := sorry
theorem inconclusive_two_constants : ∃ C N : Nat, ∀ n ≥ N, n * n.log2 ≤ C * n := sorry
theorem inconclusive_sum : ∃ C : Nat, ∀ n : Nat, ((List.range n).map fun k : Nat => 1 / (k + 1 : Rat)).sum ≤ C := sorry
theorem inconclusive_near_zero : ∃ C : Rat, ∀ x : Rat, 0 < x → x < 1 → 1 / x ≤ C := sorry
theorem supported_linear : ∃ C : Nat, ∀ n : Nat, 0 < n → 5 * n + 7 ≤ C * n := sorry
theorem supported_eventually : ∃ N : Nat, ∀ n ≥ N, n * n ≤ 2 ^ n := sorry
theorem supported_lists : ∃ C : Nat, ∀ l : List Nat, (l ++ l).length ≤ C * l.length := sorry
theorem supported_continuous (ε : Rat) (h : 0 < ε) : ∃ δ : Rat, 0 < δ ∧ ∀ x : Rat, 0 < x → x < δ → 2 * x < ε := sorry
theorem supported_instance (n : Nat) (h : 0 < n) : ∃ k : Nat, n = k + 1 := sorry
theorem refuted_edge : ∃ C : Nat, ∀ n : Nat, n + 3 ≤ C * n := sorry
theorem refuted_edge_with_guard : ∃ C : Rat, 0 < C ∧ ∀ x : Rat, 1 ≤ x → x ≤ C * (x - 1) := sorry
theorem refuted_empty (α : Type) (p : α → Prop) (h : ∀ a, p a) : ∃ a, p a := sorry
theorem supported_inhabited (α : Type) [Inhabited α] (p : α → Prop) (h : ∀ a, p a) : ∃ a, p a := sorry
theorem supported_element (α : Type) (b : α) (p : α → Prop) (h : ∀ a, p a) : ∃ a, p a := sorry
