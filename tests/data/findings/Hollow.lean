/-! Each theorem's name starts with the finding that it must draw, or with `sound` if it must draw none. -/

theorem trivial_true (n : Nat) (_ : 2 < n) : True := trivial
def Claim (_n : Nat) : Prop := True
theorem trivial_defined (n : Nat) (h : 2 < n) : Claim (n + 1) := trivial
theorem trivial_premise (a b : Nat) (h : a < b ∧ b < 9) : a < b := h.1
theorem trivial_same_sides (a b : Nat) : a * b = a * b := sorry
theorem trivial_arrow : ∃ c : Nat, 0 < c → ∀ n : Nat, n * n ≤ c * n := sorry
theorem trivial_at_zero (n : Nat) (h : 5 < n) : ∃ k : Nat, n ∣ k * k := sorry
theorem sound_solid (n : Nat) (h : 2 < n) (g : n % 2 = 0) : 4 ≤ n := by omega
theorem sound_meant : ∃ c : Nat, 0 < c ∧ ∀ n : Nat, n + n ≤ c * n := sorry
theorem sound_proved_at_zero (n : Nat) : ∃ k : Nat, n ∣ k := ⟨0, Nat.dvd_zero n⟩
theorem sound_existence (α : Type) (a : α) : ∃ _ : Inhabited α, True := ⟨⟨a⟩, trivial⟩

opaque secret : Nat → Nat
structure Impossible where
  size : Nat
  small : size < 2
  large : 5 < size
theorem vacuous_never (n : Nat) (h : n < 0) : n ^ 2 = 17 := sorry
theorem vacuous_pair (a b c : Nat) (h : a < b) (k : c = 4) (g : b < a) : a = c := by omega
theorem vacuous_unsupported (n : Nat) (h : secret n < n) (g : n < secret n) : secret (n + 1) = 2 := sorry
theorem vacuous_structure (p : Impossible) : p.size = 3 := sorry
theorem vacuous_at_edge (a : Nat → Nat) (h : ∀ n, secret n * n * a n = n * n + 1) : a 3 = 5 := sorry
theorem sound_seldom (n : Nat) (h : n % 1000 = 999) : n % 2 = 1 := sorry
theorem sound_absurd (n : Nat) (h : n < 0) : False := sorry
theorem sound_unsupported (n : Nat) (h : secret n < n) : secret (n + 1) ≤ n := sorry
-- `simp` knows the first, which is open, and could prove `False` from the premise of the second with it.
@[simp] theorem sound_assumed (n : Nat) : secret (2 * n) ≠ 7 := sorry
theorem sound_beside_assumed (n : Nat) (h : secret (2 * n) = 7) : n = 3 := sorry

theorem junk_half (x : Nat) (h : 0 < x) : x ^ (1 / 2) ≤ x := sorry
theorem junk_always (a b : Nat) (h : a < b) : 3 * (a - b) ≤ a := sorry
theorem junk_cast (n : Nat) : ((n / 2 : Nat) : Rat) * 2 ≤ n + 1 := sorry
theorem junk_wrapped (f : Fin 2 → Nat) : f 2 ≤ f 0 + f 1 := sorry
def mean (a b : Nat) : Nat := 1 / 2 * (a + b) + a
theorem junk_definition (a b : Nat) : mean a b ≤ a + b := sorry
theorem sound_sometimes (a b : Nat) : 3 * (a - b) ≤ 3 * a := sorry
theorem sound_exact_cast (n : Nat) : ((n * (n + 1) / 2 : Nat) : Rat) * 2 = n * (n + 1) := sorry
theorem sound_about_junk (n : Nat) : n / 0 = 0 := by simp
theorem sound_rounded (n : Nat) : (2 * n + 3) / 2 + 1 = n + 2 := sorry

theorem stray_unused (n m : Nat) : n ≤ n * n := sorry
theorem stray_shadowed (n : Nat) (h : 3 < n) : ∀ n : Nat, n ≤ n * n := sorry
theorem stray_bounded (f : Nat → Nat) (i : Nat) (h : ∀ k < 3, f i = 0) : f i ≤ 1 := sorry
theorem stray_default (n : Nat) (m : Nat := n + 1) : m ≤ n + m := sorry
theorem stray_slip (total : Nat) (h : totl ≤ 3) : total ≤ total + totl := sorry
theorem sound_declared {totl : Nat} (total : Nat) : total ≤ total + totl := sorry
theorem sound_marked (n _m : Nat) : n ≤ n * n := sorry
theorem sound_element (α : Type) (a : α) : Nonempty α := ⟨a⟩

def factorial : Nat → Nat
  | 0 => 0
  | n + 1 => (n + 1) * factorial n
def Between (n : Nat) : Prop := 2 < n ∨ n < 9
def Rare (n : Nat) : Prop := n * n = 152399025
theorem constant_recursive (n : Nat) : factorial n ≤ n ^ n := sorry
theorem constant_predicate (n : Nat) (h : n = 4) : Between (n + 1) ∧ 0 < n := sorry
theorem constant_placeholder (n : Nat) (h : Claim n) : n ≤ n * n := sorry
theorem sound_rare (n : Nat) (h : n < 5) : ¬ Rare (n + 1) := sorry
theorem sound_always_between (n : Nat) : Between n := sorry

def arrange (l : List Nat) : List Nat := sorry
def sort (l : List Nat) : List Nat := sorry
def reverse (l : List Nat) : List Nat := l.reverse
theorem weak_hole (l : List Nat) : (arrange l).Pairwise (· ≤ ·) := sorry
theorem sound_sorted (l : List Nat) : (sort l).Pairwise (· ≤ ·) := sorry
theorem sound_permuted (l : List Nat) : (sort l).Perm l := sorry
theorem weak_spec (l : List Nat) : (reverse l).length ≤ l.length := sorry

abbrev value : Nat := sorry
def yes : Prop := sorry
def table : Nat → Nat := sorry
theorem answer_value (n : Nat) : (n * n + n) / n - n = value := sorry
theorem answer_scope (n : Nat) : yes ↔ (n % 2 = 1 → n * n % 8 = 3) := sorry
theorem answer_function (n m : Nat) : n + m = table n := sorry
theorem sound_value (n : Nat) (h : 0 < n) : (n * n + n) / n - n = value := sorry
theorem sound_function (n m : Nat) : n + m - m = table n := sorry

theorem step_truncated (a b : Nat) : a - b ≤ a := by
  have key : a - b + b = a := by sorry
  omega
theorem step_induction (n : Nat) : n < 2 ^ n := by
  induction n with
  | zero => sorry
  | succ k ih =>
    have wrong : 2 * k + 2 < 2 ^ (k + 1) := sorry
    omega
theorem sound_step (a b : Nat) (h : b ≤ a) : a - b ≤ a := by
  have key : a - b + b = a := by sorry
  omega
theorem sound_after_hole (a : Nat) (h : a < 3) : a * a < 9 := by
  have first : a ≤ 2 := sorry
  have second : a * a ≤ 4 := sorry
  omega
theorem sound_by_contradiction (n : Nat) : n ≤ n * n := by
  apply Classical.byContradiction
  intro h
  have absurd : n = 17 := sorry
  sorry
theorem sound_defined (a : Nat) : a < a + 2 := by
  let b := a + 1
  have : a < b := sorry
  omega
theorem sound_recursive : ∀ n : Nat, n ≤ n * n
  | 0 => sorry
  | n + 1 => by have := sound_recursive n; sorry
