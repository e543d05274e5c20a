import Missions.Foundations.Finite
import Missions.Foundations.Functions

/-!
# Finite sums and products

`∑ a ∈ l, f a` runs over a list, `∑ a, f a` over a finite type, and `∑ k < n, f k` over
`0, …, n - 1`. All three are `sum`, so one set of lemmas serves them.
-/

namespace Foundations

open Classical

variable {ℝ : Type} [RealField ℝ] {α β : Type} {l : List α} {f g : α → ℝ}

/-- The sum of `f` over a list. -/
def sum {M : Type} [Add M] [Zero M] (l : List α) (f : α → M) : M := (l.map f).sum

/-- The product of `f 0, …, f (n - 1)`. -/
def prod : {n : Nat} → (Fin n → ℝ) → ℝ
  | 0, _ => 1
  | _ + 1, f => f 0 * prod fun i => f i.succ

@[inherit_doc sum] scoped macro "∑ " a:ident " ∈ " l:term ", " b:term:67 : term =>
  `(sum $l fun $a => $b)
@[inherit_doc sum] scoped macro "∑ " a:ident ", " b:term:67 : term =>
  `(sum elems fun $a => $b)
@[inherit_doc sum] scoped macro "∑ " k:ident " < " n:term ", " b:term:67 : term =>
  `(sum (List.range $n) fun $k => $b)
@[inherit_doc prod] scoped macro "∏ " i:ident ", " b:term:67 : term => `(prod fun $i => $b)

/-- Shows sums in goals as they are written. -/
@[scoped app_unexpander sum] def unexpandSum : Lean.PrettyPrinter.Unexpander
  | `($_ elems fun $a:ident => $b) => `(∑ $a, $b)
  | `($_ $l fun $a:ident => $b) =>
    match l with
    | `(List.range $n) => `(∑ $a < $n, $b)
    | _ => `(∑ $a ∈ $l, $b)
  | _ => throw ()

@[simp] theorem sum_nil : sum [] f = 0 := rfl

@[simp] theorem sum_cons (a : α) : sum (a :: l) f = f a + sum l f := rfl

theorem sum_congr (h : ∀ a ∈ l, f a = g a) : sum l f = sum l g := by
  rw [sum, sum, List.map_congr_left h]

theorem sum_const (c : ℝ) : ∑ _a ∈ l, c = l.length * c := by
  induction l with
  | nil => rw [sum_nil, List.length_nil, cast_zero]; grind
  | cons a l ih => rw [sum_cons, List.length_cons, cast_succ, ih]; grind

theorem sum_eq_zero (h : ∀ a ∈ l, f a = 0) : sum l f = 0 := by
  rw [sum_congr h, sum_const]; grind

theorem sum_add : ∑ a ∈ l, (f a + g a) = sum l f + sum l g := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_sub : ∑ a ∈ l, (f a - g a) = sum l f - sum l g := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_mul_left (c : ℝ) : ∑ a ∈ l, c * f a = c * sum l f := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_mul_right (c : ℝ) : ∑ a ∈ l, f a * c = sum l f * c := by
  induction l <;> simp only [sum_nil, sum_cons] <;> grind

theorem sum_div (c : ℝ) : ∑ a ∈ l, f a / c = sum l f / c := by
  simp only [Lean.Grind.Field.div_eq_mul_inv, sum_mul_right]

theorem sum_append (l' : List α) : sum (l ++ l') f = sum l f + sum l' f := by
  induction l <;> simp only [List.nil_append, List.cons_append, sum_nil, sum_cons] <;> grind

theorem sum_map (l : List β) (e : β → α) : sum (l.map e) f = ∑ b ∈ l, f (e b) := by
  rw [sum, List.map_map]; rfl

theorem sum_comm (l' : List β) (f : α → β → ℝ) :
    ∑ a ∈ l, ∑ b ∈ l', f a b = ∑ b ∈ l', ∑ a ∈ l, f a b := by
  induction l with
  | nil => exact (sum_eq_zero fun _ _ => rfl).symm
  | cons a l ih => simp only [sum_cons, sum_add, ih]

theorem sum_eq_single {a : α} (hl : l.Nodup) (ha : a ∈ l) (h : ∀ b ∈ l, b ≠ a → f b = 0) :
    sum l f = f a := by
  induction l with
  | nil => contradiction
  | cons b l ih =>
    rw [sum_cons]
    by_cases first : b = a
    · rw [sum_eq_zero fun c hc => h c (by grind) (by grind)]; grind
    · rw [ih (by grind) (by grind) (by grind), h b (by simp) first]; grind

theorem sum_range_succ (f : Nat → ℝ) (n : Nat) : ∑ k < n + 1, f k = ∑ k < n, f k + f n := by
  rw [List.range_succ, sum_append, sum_cons, sum_nil]; grind

theorem sum_fin_succ {n : Nat} (f : Fin (n + 1) → ℝ) : ∑ i, f i = f 0 + ∑ i, f (Fin.succ i) := by
  show sum (List.finRange _) _ = _
  rw [List.finRange_succ, sum_cons, sum_map]; rfl

theorem sum_fin (n : Nat) (f : Nat → ℝ) : ∑ i, f (i : Fin n).val = ∑ k < n, f k := by
  rw [← sum_map]
  exact congrArg (sum · f) (List.ext_getElem (by simp [elems]) (by simp [elems]))

theorem sum_filter (p : α → Bool) : sum (l.filter p) f = ∑ a ∈ l, if p a then f a else 0 := by
  induction l with
  | nil => rfl
  | cons a l ih => cases h : p a <;> simp [h, ih, Lean.Grind.AddCommMonoid.zero_add]

theorem sum_bool (f : Bool → ℝ) : ∑ b, f b = f false + f true := by
  show f false + (f true + 0) = _; grind

/-- A sum over sequences, split by their first entry. -/
theorem sum_sequences {n : Nat} {X : Fin (n + 1) → Type} [∀ i, Fintype (X i)]
    (f : ((i : Fin (n + 1)) → X i) → ℝ) : ∑ x, f x = ∑ a, ∑ x, f (cons a x) := by
  show sum (List.flatMap _ elems) _ = _
  induction (elems : List (X 0)) with
  | nil => rfl
  | cons a l ih => rw [List.flatMap_cons, sum_append, sum_map, ih]; rfl

/-! ## Inequalities -/

theorem sum_le_sum (h : ∀ a ∈ l, f a ≤ g a) : sum l f ≤ sum l g := by
  induction l <;> grind [sum_nil, sum_cons]

theorem sum_nonneg (h : ∀ a ∈ l, 0 ≤ f a) : 0 ≤ sum l f := by
  induction l <;> grind [sum_nil, sum_cons]

theorem le_sum {a : α} (h : ∀ a ∈ l, 0 ≤ f a) (ha : a ∈ l) : f a ≤ sum l f := by
  induction l with
  | nil => contradiction
  | cons b l ih => have := @sum_nonneg _ _ _ l f; grind [sum_cons]

theorem sum_pos (hl : l ≠ []) (h : ∀ a ∈ l, 0 < f a) : 0 < sum l f := by
  obtain ⟨a, ha⟩ := List.exists_mem_of_ne_nil l hl
  exact Std.lt_of_lt_of_le (h a ha) (le_sum (fun b hb => Std.le_of_lt (h b hb)) ha)

theorem sum_sq_nonneg : 0 ≤ ∑ a ∈ l, f a ^ 2 := sum_nonneg fun _ _ => sq_nonneg _

theorem prod_nonneg {n : Nat} {f : Fin n → ℝ} (h : ∀ i, 0 ≤ f i) : 0 ≤ prod f := by
  induction n with
  | zero => grind [prod]
  | succ n ih => exact mul_nonneg (h 0) (ih fun i => h i.succ)

theorem prod_eq_zero {n : Nat} {f : Fin n → ℝ} : prod f = 0 ↔ ∃ i, f i = 0 := by
  induction n with
  | zero => exact ⟨fun h => (Std.ne_of_lt zero_lt_one h.symm).elim, fun ⟨i, _⟩ => i.elim0⟩
  | succ n ih => rw [Fin.exists_fin_succ, ← ih, prod]; grind [Lean.Grind.Field.of_mul_eq_zero]

theorem log_prod {n : Nat} {f : Fin n → ℝ} (h : ∀ i, 0 < f i) :
    0 < prod f ∧ log (prod f) = ∑ i, log (f i) := by
  induction n with
  | zero => exact ⟨zero_lt_one, log_one⟩
  | succ n ih =>
    obtain ⟨pos, rest⟩ := ih fun i => h i.succ
    exact ⟨mul_pos (h 0) pos, by rw [prod, log_mul (h 0) pos, rest, sum_fin_succ]⟩

/-- The Cauchy–Schwarz inequality, from Lagrange's identity. -/
theorem cauchy_schwarz (l : List α) (f g : α → ℝ) :
    (∑ a ∈ l, f a * g a) ^ 2 ≤ (∑ a ∈ l, f a ^ 2) * ∑ a ∈ l, g a ^ 2 := by
  have : 0 ≤ ∑ a ∈ l, ∑ b ∈ l,
      (f a ^ 2 * g b ^ 2 + g a ^ 2 * f b ^ 2 - 2 * (f a * g a) * (f b * g b)) :=
    sum_nonneg fun a _ => sum_nonneg fun b _ => by
      have := sq_nonneg (f a * g b - g a * f b)
      grind
  simp only [sum_add, sum_sub, sum_mul_left, sum_mul_right] at this
  grind

/-- Minkowski's inequality. -/
theorem minkowski (l : List α) (f g : α → ℝ) :
    sqrt (∑ a ∈ l, (f a + g a) ^ 2) ≤ sqrt (∑ a ∈ l, f a ^ 2) + sqrt (∑ a ∈ l, g a ^ 2) := by
  have hf := @sum_sq_nonneg _ _ _ l f
  have hg := @sum_sq_nonneg _ _ _ l g
  have cross : ∑ a ∈ l, f a * g a ≤ sqrt (∑ a ∈ l, f a ^ 2) * sqrt (∑ a ∈ l, g a ^ 2) := by
    refine le_of_sq_le_sq ?_ (mul_nonneg (sqrt_nonneg hf) (sqrt_nonneg hg))
    rw [Lean.Grind.CommSemiring.mul_pow, sq_sqrt hf, sq_sqrt hg]
    exact cauchy_schwarz l f g
  refine sqrt_le sum_sq_nonneg (by grind [sqrt_nonneg hf, sqrt_nonneg hg]) ?_
  rw [sum_congr (g := fun a => f a ^ 2 + 2 * (f a * g a) + g a ^ 2) (by grind)]
  simp only [sum_add, sum_mul_left]
  grind [sq_sqrt hf, sq_sqrt hg]

end Foundations
