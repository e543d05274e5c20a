/-! Each name starts with what its derived witness must say. -/

def sumTo : Nat → Nat
  | 0 => 0
  | n + 1 => sumTo n + (n + 1)
def halvings (n : Nat) : Nat := if h : n ≥ 2 then halvings (n / 2) + 1 else 0
def Nat.Prime (p : Nat) : Prop := 1 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p
inductive Tree | leaf | node (left : Tree) (value : Int) (right : Tree)
def Tree.size : Tree → Nat | leaf => 0 | node l _ r => l.size + 1 + r.size
def Tree.depth : Tree → Nat | leaf => 0 | node l _ r => max l.depth r.depth + 1
structure Span where
  low : Int
  high : Int
  ordered : low ≤ high
def Reversed := Nat
instance : LE Reversed := ⟨fun a b => Nat.le b a⟩
def Reversed.of (n : Nat) : Reversed := n
class Lawless (α : Type) [Add α] : Prop where
  absorbs : ∀ a b : α, a + b = a
instance : Lawless Nat := sorry
def width : {n : Nat} → (X : Fin n → Type) → ((i : Fin n) → List (X i)) → Nat
  | 0, _, _ => 0
  | _ + 1, X, rows => (rows 0).length + width (fun i => X i.succ) fun i => rows i.succ
def fibonacci : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fibonacci (n + 1) + fibonacci n
def parabola (x : Rat) : Rat := 49 * x ^ 2 - 1521
opaque secret : Nat
def later : Nat := sorry
noncomputable def chosen : Nat := Classical.choose (⟨3, by decide⟩ : ∃ n : Nat, n > 2)

theorem refuted_truncation (a b : Nat) : a - b + b = a := sorry
theorem refuted_halves : 1 / 2 + 1 / 2 = 1 := sorry
theorem refuted_gauss (n : Nat) : sumTo n = n / 2 * (n + 1) := sorry
theorem refuted_well_founded (n : Nat) (h : 0 < n) : n ≤ 2 ^ halvings n := sorry
theorem refuted_euler (n : Nat) : (n ^ 2 + n + 41).Prime := sorry
theorem refuted_tree (t : Tree) : t.size ≤ t.depth + 1 := sorry
theorem refuted_structure (s : Span) : s.low < s.high := sorry
theorem refuted_lists {α : Type} (a b : List α) : (a ++ b).reverse = a.reverse ++ b.reverse := sorry
theorem refuted_array (a : Array Nat) (i : Nat) (h : i < a.size) : a[i] ≤ a.size := sorry
theorem refuted_overflow (x : UInt8) : x ≤ x + 1 := sorry
theorem refuted_vector (v : Fin 3 → Int) (i : Fin 3) : v i ≤ v (i + 1) := sorry
theorem refuted_function (f : Nat → Nat) (h : ∀ x, f x = 2 * x + 1) : f 3 = 8 := sorry
theorem refuted_recurrence (a : Nat → Nat) (h0 : a 0 = 1) (h : ∀ n, a (n + 1) = 2 * a n) : a 10 = 1000 := sorry
theorem refuted_free_start (a : Nat → Int) (h : ∀ n ≥ 2, a n = a (n - 1) + a (n - 2)) : a 5 ≥ a 4 := sorry
theorem refuted_mutual (a b : Nat → Nat) (h : a 0 = 1 ∧ b 0 = 0)
    (ha : ∀ n, a (n + 1) = a n + b n) (hb : ∀ n, b (n + 1) = a n) : a 6 = 12 := sorry
theorem refuted_system (x y : Rat) (h : 3 * x + 2 * y = 5) (k : x - y = 7) : x = 4 := sorry
theorem refuted_second_root (x : Rat) (h : 9 * x ^ 2 = 49) : x = 7 / 3 := sorry
theorem refuted_division (x : Rat) : x / x = 1 := sorry
theorem refuted_no_root : ¬ ∃ n : Nat, n * n = 49 := sorry
theorem refuted_bounded_exists (n : Nat) : ∃ a b, a ^ 2 + b ^ 2 = n := sorry
theorem refuted_far (n : Nat) (h : n % 1009 = 1000) (k : n % 7 = 3) : n < 5000 := sorry
theorem refuted_reversed (n : Nat) : Reversed.of n ≤ Reversed.of (n + 1) := sorry
theorem refuted_positive_terms (a : Nat → Int) (h : ∀ n ≥ 1, 0 < a n) : 0 < a 0 := sorry
theorem refuted_monotone (a : Nat → Nat) (h : ∀ i j, i ≤ j → a i ≤ a j) : a 2 ≤ a 1 := sorry
theorem refuted_positive_values (f : Rat → Rat) (h : ∀ x, 0 < x → 0 < f x) : 0 < f 0 := sorry
theorem refuted_no_rational_root : ∃ x : Rat, x ^ 3 + x = 3 := sorry
theorem refuted_polynomial_bound : ∃ n : Int, n ^ 4 + 50 ≤ 14 * n ^ 2 := sorry
theorem refuted_long_range : True ∧ ∀ n < 9000, n * n ≠ 77 ^ 4 := sorry
theorem refuted_last_digit (k : Nat) (h : k = 2 ^ 300) : (k ^ 2 + 2 ^ k) % 10 = 3 := sorry
theorem refuted_type_family (n : Nat) : width (n := n) (fun _ => Nat) (fun _ => [1, 2]) = n := sorry
theorem refuted_dependent (f : (i : Fin 3) → Fin (i + 1)) : (f 2).val ≤ (f 1).val + 1 := sorry
theorem refuted_no_dependent : ∃ f : (i : Fin 3) → Fin i, f = f := sorry
theorem refuted_injective (f : Nat → Nat) (h : ∀ a b, f a = f b → a = b) : f 0 = 0 := sorry
theorem refuted_rising (f : Rat → Rat) (h : ∀ a b, a < b → f a < f b) : 0 ≤ f 0 := sorry
theorem refuted_double_recursion : fibonacci 200 % 2 = 0 := sorry
theorem refuted_defined_root : ¬ ∃ y, parabola y = 0 := sorry
theorem refuted_root_of_input (f : Int → Int → Int) (h : ∀ b a, f a b = a ^ 2 - b) : ∃ x, f x 7 = 0 := sorry
theorem refuted_pair : ∃ p : Nat × Nat × Nat, p.1 ^ 2 + p.2.1 ^ 2 + p.2.2 ^ 2 = 7 := sorry
theorem refuted_matched_pair : ∃ p : Nat × Int, match p with | (a, b) => a < 9 ∧ b ^ 2 = 9 * a + 2 := sorry
theorem refuted_image : ∃ x : Rat, (∃ i : Nat, i < 5 ∧ x = 1 / (i + 1)) ∧ x * x * 30 < 1 := sorry
theorem refuted_constant (p : Int → Prop) (h : ∀ i, p i ↔ p (3 * i - 7)) : p 0 := sorry
theorem refuted_drawn_set (p : Int → Prop) (h : ∀ i, p i → i ^ 3 % 9 = 8) : ¬ p 2 := sorry
axiom refuted_axiom (n : Int) : n * n > 0
private theorem refuted_private : 2 + 2 = 5 := sorry

theorem supported_gauss (n : Nat) : sumTo n = n * (n + 1) / 2 := sorry
theorem supported_premises (a b : Nat) (h : b ≤ a) (k : a ≠ 1000) : a - b + b ≤ a := sorry
theorem supported_dependent (f g : (i : Fin 2) → Fin (i + 1)) (h : f 1 = g 1) : f = g := sorry
theorem inconclusive_empty_fibre (f : (i : Fin 3) → Fin i) : False := sorry
theorem unsupported_endless_dependent (f : (n : Nat) → Fin (1000000 - n)) : False := sorry
theorem supported_own_prime : Nat.Prime 1 := sorry
theorem supported_tree (t : Tree) : t.depth ≤ t.size := sorry
theorem supported_structure (s : Span) : 0 ≤ s.high - s.low := sorry
theorem supported_reversed (n : Nat) : Reversed.of (n + 1) ≤ Reversed.of n := sorry
theorem supported_tower (n : Nat) : n < 2 ^ 2 ^ 2 ^ n := sorry
theorem supported_exists (n : Nat) : ∃ m, n < m ∧ m.Prime := sorry
theorem supported_long_recurrence (a : Nat → Nat) (h0 : a 0 = 0) (h : ∀ n, a (n + 1) = a n + 2) : a 3000 = 6000 := sorry
theorem supported_rounding (a b : Int) (h : b ≠ 0) : 0 ≤ a % b ∧ b * (a / b) + a % b = a := sorry
theorem supported_rational_root : ∃ x : Rat, 1331 * x ^ 3 = 4913 := sorry
theorem supported_pair : ∃ p : Nat × Nat × Nat, p.1 ^ 2 + p.2.1 ^ 2 + p.2.2 ^ 2 = 101 := sorry
theorem supported_root_of_input (f : Int → Int → Int) (h : ∀ b a, f a b = a ^ 2 - b) : ∃ x, f x 1018081 = 0 := sorry
theorem supported_image : ∃ x : Rat, (∃ i : Nat, i < 200 ∧ x = 1 / (i + 1)) ∧ 199 * x < 1 := sorry
theorem inconclusive_endless_image : ∃ x : Rat, (∃ i : Nat, x = 1 / (i + 1)) ∧ 10 ^ 30 * x < 1 := sorry
theorem inconclusive_far_pair : ∃ p : Nat × Nat, p.1 < 2 ∧ p.2 % 1000000007 = 999999999 := sorry
theorem supported_not_constant (p : Int → Prop) (h : ∀ i, p i → p (i + 1000003)) (k : p 0) : p 2000006 := sorry
theorem inconclusive_far_root : ∃ n : Int, 2000000 * n ^ 2 + n ^ 3 ≤ 0 ∧ n ≠ 0 := sorry
section
local instance (priority := high) : Add Nat := ⟨Nat.mul⟩
theorem supported_local_instance (a : Nat) : a + 1 = a := sorry
end

theorem supported_epsilon (a b : Rat) (h : ∀ e : Rat, 0 < e → a ≤ b + e) : a ≤ b := sorry
theorem inconclusive_no_base (a : Nat → Nat) (h : ∀ n, a n = a (n - 1) + 1) : a 1 = 77 := sorry
theorem inconclusive_late_clash (f : Nat → Nat) (h : ∀ n, f n = 0) (k : ∀ n ≥ 10 ^ 9 + 7, f (2 * n) = 1) : f 0 = 5 := sorry
theorem supported_late_cycle (a : Nat → Nat) (h0 : a 0 = 0)
    (h : ∀ n, a (n + 1) = a (n + n / 10 ^ 40) + 1) (k : ∀ n, a n ≤ n) : a 2 = 2 := sorry
theorem supported_zero_slope (f : Int → Int) (c : Int) (h : ∀ x, f (c * x) = x) : c ≠ 0 := sorry
theorem inconclusive_far_instance : ∃ n : Nat, 10 ^ 30 < n * n ∧ n % 1000003 = 77 := sorry
theorem inconclusive_far_premise (a : Nat) (h : ∀ n : Nat, n % 1000000007 = 999999999 → n < a) : a = 3 := sorry
theorem inconclusive_far_bound (a : Nat → Nat) (h : ∀ n, 10 ^ 12 < n → a n = 1) (k : ∀ n, a n = 0 ∨ a n = 2) : False := sorry
theorem supported_strictly_rising (a : Nat → Nat) (h : ∀ i j, i < j → a i < a j) : 9 ≤ a 9 := sorry
theorem inconclusive_counting (a : Nat → Nat) (h : ∀ n, (∃ j, j < n ∧ (∃ i, 7 < i ∧ i < j) ∧ ∃ k, j < k ∧ k < n) → a n ≠ a n) : False := sorry
theorem inconclusive_between (f : Rat → Rat) (h : ∀ x, 1 < x → x < 1.001 → f x ≠ f x) : False := sorry
theorem inconclusive_no_line (f : Int → Int) (h : ∀ a b, a < b → f a < f b) (k : ∀ a, f a ≤ 10 ^ 40) : False := sorry
theorem supported_false_proof (a : Array Nat) (h : 7 < a.size) : a[7] = a[7] := sorry
theorem unsupported_lawless {α : Type} [Add α] [Lawless α] (a b : α) : a + b = a := sorry

theorem unsupported_opaque : secret = 0 := sorry
theorem unsupported_hole : later = 1 := sorry
theorem unsupported_hole_again (n : Nat) : later ≠ n + 1 := sorry
theorem unsupported_argument (n : Nat) : n ≥ (List.range secret).sum := sorry
theorem unsupported_choice : chosen = 3 := sorry

theorem proved_commutes (a b : Nat) : a + b = b + a := Nat.add_comm a b
