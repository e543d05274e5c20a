/-!
Statements that lean on something which lowering erases or identifies.

Each name starts with what its derived witness must say.
All but the `refuted_` ones are proved, so Lean vouches that they have no counterexample.
-/

/-! ## Namesakes of Mathlib's types -/

structure Complex where (re im : Int)
structure Real where (v : Int)
inductive ENat | finite (n : Nat) | top | unknown
inductive ENNReal | small | large (n : Nat)
inductive WithTop (α : Type) | top | some (a : α) | bottom
structure NNReal where (v : Int)
structure PNat where (v : Int)
structure Finset (α : Type) where (entries : List α)
structure Polynomial (α : Type) where (constant : α)
structure Equiv (α β : Type) where (forth : α → β)
def Set (α : Type) := List α
def ZMod (_ : Nat) := Int
opaque Real.Angle : Type
def Real.exp (x : Real) : Real := ⟨-x.v⟩

theorem supported_complex (z : Complex) (h : 0 < z.re) : 1 ≤ z.re := by omega
theorem supported_complex_parity (z : Complex) : z.re + z.re ≠ 1 := by omega
theorem supported_real_values (f : Nat → Real) : (f 1).v + (f 1).v ≠ 1 := by omega
theorem supported_real_function (f : Real → Real) (x : Real) : f ⟨x.v⟩ = f x := rfl
theorem supported_inner_real (n : Int) : n = n ∧ ∀ x : Real, x.v + x.v ≠ 1 := ⟨rfl, fun _ => by omega⟩
theorem supported_real_exp (x : Real) : x.exp.v + x.v = 0 := Int.add_left_neg _
theorem supported_nonnegative (f : NNReal → NNReal) (x : NNReal) : 2 * (f x).v ≠ 1 := by omega
theorem supported_finset : (⟨[1, 2]⟩ : Finset Nat) ≠ ⟨[2, 1]⟩ := by simp
theorem supported_polynomial (p : Polynomial Int) : p = ⟨p.constant⟩ := rfl
theorem supported_set (s : Set Nat) : List.length s = (List.reverse s).length := List.length_reverse.symm
theorem unsupported_opaque_namesake (f : Nat → Real.Angle) : f 0 = f 0 := rfl
theorem refuted_third_constructor (n : ENat) : n ≠ .unknown := sorry
theorem refuted_third_of_with_top (n : WithTop Nat) : n ≠ .bottom := sorry
theorem refuted_extended_real (x : ENNReal) : x ≠ .large 1 := sorry
theorem refuted_positive (n : PNat) : 0 < n.v := sorry
theorem refuted_residue (x : ZMod 2) : Int.natAbs x < 2 := sorry
theorem refuted_bijection (e : Equiv Bool Bool) : e.forth true ≠ e.forth false := sorry

/-! ## Quotients -/

def Parity := Quot fun a b : Nat => a % 2 = b % 2
def Parity.mk (n : Nat) : Parity := Quot.mk _ n
def Parity.value : Parity → Nat := Quot.lift (· % 2) fun _ _ same => same
instance halves : Setoid Nat := ⟨fun a b => a / 2 = b / 2, fun _ => rfl, Eq.symm, Eq.trans⟩

theorem supported_small_member (n : Nat) : ∃ x, Parity.mk x = Parity.mk n ∧ x < 2 :=
  ⟨n % 2, Quot.sound (Nat.mod_mod n 2), by omega⟩
theorem unsupported_no_section (f : Parity → Nat) (h : ∀ x, f (Quot.mk _ x) = x) : False := by
  have := congrArg f (@Quot.sound _ _ 2 0 rfl); rw [h, h] at this; omega
theorem unsupported_no_shifted_section (f : Parity → Nat) (h : ∀ x, f (Quot.mk _ (x + 1)) = x) : False := by
  have := congrArg f (@Quot.sound _ _ (2 + 1) (0 + 1) rfl); rw [h, h] at this; omega
theorem supported_setoid : ∃ x, Quotient.mk halves x = Quotient.mk halves 0 ∧ x ≠ 0 :=
  ⟨1, Quotient.sound (show 1 / 2 = 0 / 2 from rfl), by decide⟩
theorem supported_squash : ∃ x : Nat, Squash.mk x = Squash.mk 0 ∧ x = 7 := ⟨7, Subsingleton.elim _ _, rfl⟩
theorem supported_image : ∃ x, (∃ i, i < 1 ∧ Parity.mk x = Parity.mk i) ∧ 0 < x := ⟨2, ⟨0, by decide, Quot.sound rfl⟩, by decide⟩
theorem supported_listed_class : ∃ x, Parity.mk x ∈ [Parity.mk 0] ∧ 0 < x :=
  ⟨2, List.mem_singleton.2 (Quot.sound rfl), by decide⟩
theorem supported_equal_classes : Parity.mk 0 = Parity.mk 2 := Quot.sound rfl
theorem supported_pair_of_classes : (Parity.mk 0, 1) = (Parity.mk 2, 1) := congrArg (·, 1) (Quot.sound rfl)
theorem supported_function_of_class (f : Parity → Nat) : f (.mk 0) = f (.mk 2) := congrArg f (Quot.sound rfl)
theorem supported_lift (n : Nat) : (Parity.mk n).value < 2 := Nat.mod_lt _ (by decide)
theorem refuted_lift (n : Nat) : (Parity.mk n).value = n := sorry

/-! ## Proofs, where a type's parameter stands for one -/

structure Triple (α : Sort u) where
  first : α
  second : Nat
  third : Nat

theorem unsupported_proof_as_field (t : Triple True) : t = ⟨trivial, t.second, t.third⟩ := rfl
theorem unsupported_proof_in_a_pair (p : PProd True Nat) : (⟨trivial, p.2⟩ : PProd True Nat) = p := rfl
theorem unsupported_found_pair : ∃ p : PProd True Bool, (⟨trivial, true⟩ : PProd True Bool) = p ∨ p.2 ≠ p.2 := ⟨_, .inl rfl⟩
theorem unsupported_two_proofs (a b : { _h : True ∨ True // True }) : a = b := Subtype.ext rfl
theorem unsupported_proofs_of_a_variable (p : Prop) (a b : { _h : p // True }) : a = b := Subtype.ext rfl
theorem unsupported_empty_subtype (x : { _h : False // True }) : 0 = 1 := x.1.elim
theorem unsupported_decisions (a b : Option (Decidable (1 = 1))) (h : a.isSome = b.isSome) : a = b := by
  cases a <;> cases b <;> first | rfl | contradiction | exact congrArg some (Subsingleton.elim _ _)
theorem supported_subtype (x : { n : Nat // n < 3 }) : x.1 ≠ 3 := Nat.ne_of_lt x.2
theorem supported_dependent_if (n : Nat) : (if h : n < 3 then (⟨n, h⟩ : Fin 3).val else 0) < 3 := by split <;> simp [*]
theorem supported_match_on_decision (n : Nat) :
    (match Nat.decLt n 3 with | isTrue _ => n | isFalse _ => 0) < 3 := by split <;> omega

/-! ## Values that are of their type only by a proof about what they would define -/

theorem supported_circular_value (x : Fin 3) (n : Nat) (h : n ≤ x.val) (_ : x = ⟨n, Nat.lt_of_le_of_lt h x.2⟩) : n < 3 := by omega
theorem inconclusive_circular_subtype (x : { _n : Nat // False }) (_ : x = ⟨0, x.2⟩) : False := x.2
theorem inconclusive_circular_pair (x y : Fin 3) (h : 5 ≤ x.val) (_ : x = y) (_ : y = ⟨5, Nat.lt_of_le_of_lt h x.2⟩) : False := by omega
theorem supported_circular_call (x : Fin 3) (i : Fin 9) (h : i.val ≤ x.val)
    (_ : x = i.castLT (Nat.lt_of_le_of_lt h x.2)) : i.val < 3 := by omega
theorem inconclusive_circular_rule (f : Nat → Fin 3) (h : 5 ≤ (f 0).val)
    (_ : f 0 = ⟨5, Nat.lt_of_le_of_lt h (f 0).2⟩) : False := by omega
theorem supported_circular_range : ¬ ∃ (x : Fin 3) (h : 7 ≤ x.val), x = ⟨7, Nat.lt_of_le_of_lt h x.2⟩ := fun ⟨x, h, _⟩ => by omega
theorem supported_circular_member : ¬ ∃ (x : Fin 3) (h : 7 ≤ x.val), x ∈ [(⟨7, Nat.lt_of_le_of_lt h x.2⟩ : Fin 3)] :=
  fun ⟨x, h, _⟩ => by omega
theorem refuted_defined_with_a_proof (n : Nat) (h : n < 2000) (x : Fin 2000) (_ : x = ⟨n, h⟩) : x.val < 1999 := sorry

/-! ## Recursors and casts -/

noncomputable def rows (table : List (List Nat)) : Nat := table.rec 0 fun _ _ rest => rest + 1
axiom sameSize : Nat = Int
axiom sameCount : { n : Nat // n < 2 } = { n : Nat // 5 < n ∧ n < 8 }

theorem supported_nested_recursion (table : List (List Nat)) : rows table = table.length := by
  induction table with | nil => rfl | cons _ _ same => exact congrArg (· + 1) same
theorem unsupported_cast : 0 ≤ Int.ofNat (cast sameSize.symm (-1 : Int)) := Int.natCast_nonneg _
theorem unsupported_cast_of_subtype : 5 < (cast sameCount ⟨0, by decide⟩).1 := (cast sameCount ⟨0, by decide⟩).2.1
theorem supported_cast_of_index (n : Nat) (i : Fin (n + 0 * n)) :
    (cast (congrArg Fin (by simp : n + 0 * n = n)) i).val < n := Fin.isLt _

/-! ## Code that differs from the definition -/

def fast (_ : Nat) : Nat := 0
@[implemented_by fast] def slow (n : Nat) : Nat := n + 1
@[extern "lean_nat_add"] def external (a b : Nat) : Nat := a * b
partial def endless (n : Nat) : Nat := if n = 0 then 0 else endless (n - 1)
opaque sealed : { n : Nat // 3 < n } := ⟨4, by decide⟩

theorem supported_implemented_by (n : Nat) : n < slow n := Nat.lt_succ_self n
theorem supported_extern (a : Nat) : external a 0 = 0 := rfl
theorem supported_partial (n : Nat) : endless n = endless n := rfl
theorem unsupported_opaque : 3 < sealed.1 := sealed.2

/-! ## Instances and coercions -/

section
local instance (priority := high) : Dvd Nat := ⟨fun _ _ => True⟩
local instance (priority := high) : LE Rat := ⟨fun a b => a = b ∨ True⟩
local instance (priority := high) : OfNat Int 1 := ⟨Int.ofNat 0⟩
local instance (priority := high) : NatCast Int := ⟨fun _ => 0⟩
local instance (priority := high) : BEq Nat := ⟨fun _ _ => true⟩
local instance (priority := high) : Inhabited Nat := ⟨7⟩
local instance (priority := high) : Membership Nat (List Nat) := ⟨fun _ _ => True⟩
theorem supported_divides (a b : Nat) : a ∣ b := trivial
theorem supported_order (a b : Rat) : a ≤ b := .inr trivial
theorem supported_numeral (a : Int) : a + 1 = a := Int.add_zero a
theorem supported_coercion (n : Nat) : (n : Int) = 0 := rfl
theorem supported_boolean_equality (a b : Nat) : [a].contains b := rfl
theorem supported_default : ([] : List Nat)[3]! = 7 := rfl
theorem supported_membership : ∃ n : Nat, n ∈ [0] ∧ n = 5 := ⟨5, trivial, rfl⟩
end

class Pointed (α : Type) where
  point : α
instance : Pointed Bool := ⟨true⟩
class Collapsed (α : Type) : Prop where
  same : ∀ a b : α, a = b
axiom collapsedNat : Collapsed Nat
attribute [instance] collapsedNat

theorem unsupported_axiomatic_instance {α : Type} [Collapsed α] (a b : α) : a = b := Collapsed.same a b
theorem refuted_any_instance [Pointed Bool] : Pointed.point = false := sorry
