import Mathlib.Algebra.Field.ZMod
import Mathlib.Algebra.Group.Pointwise.Finset.Basic
import Mathlib.Algebra.Group.TypeTags.Finite
import Mathlib.Algebra.Module.ZMod
import Mathlib.Data.Matrix.Mul
import Mathlib.Data.Set.Card
import Mathlib.GroupTheory.SpecificGroups.Cyclic
import Mathlib.LinearAlgebra.Dimension.Finrank
import Mathlib.LinearAlgebra.Quotient.Defs
import Mathlib.RingTheory.Ideal.Defs

/-! Each name starts with what its derived witness must say. -/

open Pointwise

section Elementary
variable {G G' : Type*} [AddCommGroup G] [Module (ZMod 2) G] [Finite G] [AddCommGroup G'] [Module (ZMod 2) G'] [Finite G']

theorem refuted_only_trivial_subspaces (H : Submodule (ZMod 2) G) : H = ⊥ ∨ H = ⊤ := sorry
theorem refuted_union (H K : AddSubgroup G) : ∃ L : AddSubgroup G, (L : Set G) = (H : Set G) ∪ K := sorry
theorem refuted_injective (φ : G →+ G') (h : φ ≠ 0) : Function.Injective φ := sorry
theorem refuted_sumset (A B : Set G) : (A + B).ncard ≤ max A.ncard B.ncard := sorry
theorem refuted_finite_sumset [DecidableEq G] (A B : Finset G) : (A + B).card = A.card * B.card := sorry
theorem refuted_any_size (A : Set G) (h : A.Nonempty) : ∃ H : Submodule (ZMod 2) G, Nat.card H = Nat.card A := sorry
theorem refuted_closure (A : Set G) : (AddSubgroup.closure A : Set G) = insert 0 A := sorry
theorem refuted_span (A : Set G) : Nat.card (Submodule.span (ZMod 2) A) = 2 ^ A.ncard := sorry
theorem refuted_quotient (H : AddSubgroup G) : Nat.card (G ⧸ H) = Nat.card H := sorry
theorem refuted_linear (φ : G →ₗ[ZMod 2] G) : LinearMap.ker φ ⊓ LinearMap.range φ = ⊥ := sorry

theorem supported_lagrange (H : Submodule (ZMod 2) G) : Nat.card H ∣ Nat.card G := sorry
theorem supported_dual : Nat.card (G →+ ZMod 2) = Nat.card G := sorry
theorem supported_extension (H : AddSubgroup G) (φ : H →+ G') : ∃ ψ : G →+ G', ∀ x : H, φ x = ψ x := sorry
theorem supported_kernel (φ : G →+ G') : Nat.card φ.ker * Nat.card φ.range = Nat.card G := sorry
theorem supported_quotient (H : Submodule (ZMod 2) G) : Nat.card (G ⧸ H) * Nat.card H = Nat.card G := sorry
theorem supported_cover (A : Set G) (h : A.Nonempty) : ∃ (H : Submodule (ZMod 2) G) (c : Set G),
    Nat.card c * Nat.card A ≤ 2 * Nat.card (A + A) ∧ Nat.card H ≤ Nat.card (A + A) ∧ A ⊆ c + H := sorry
end Elementary

theorem supported_subgroups_counted : Nat.card (Subgroup (Equiv.Perm (Fin 3))) = 6 := sorry
theorem supported_subspaces_counted : Nat.card (Submodule (ZMod 2) (ZMod 2 × ZMod 2 × ZMod 2)) = 16 := sorry
theorem supported_ideals_counted : Nat.card (Ideal (ZMod 12)) = 6 := sorry
theorem supported_endomorphisms_counted : Nat.card (Equiv.Perm (Fin 3) →* Equiv.Perm (Fin 3)) = 10 := sorry
theorem supported_no_ring_map : IsEmpty (ZMod 3 →+* ZMod 4) := sorry
theorem supported_homomorphisms_counted (m n : Fin 5) : Nat.card (ZMod (m + 1) →+ ZMod (n + 1)) = Nat.gcd (m + 1) (n + 1) := sorry
theorem refuted_normal {G : Type*} [Group G] [Finite G] (H : Subgroup G) : H.Normal := sorry
theorem refuted_cyclic {G : Type*} [Group G] [Finite G] : ∃ a : G, orderOf a = Nat.card G := sorry
theorem refuted_order_of_product {G : Type*} [CommGroup G] (a b : G) : orderOf (a * b) = Nat.lcm (orderOf a) (orderOf b) := sorry
theorem refuted_binomial {R : Type*} [Ring R] (a b : R) : (a + b) * (a - b) = a * a - b * b := sorry
theorem refuted_radical {R : Type*} [CommRing R] (I : Ideal R) (a : R) (h : a * a ∈ I) : a ∈ I := sorry
theorem refuted_dimension {K V : Type*} [Field K] [AddCommGroup V] [Module K V] (U W : Submodule K V) (h : Module.finrank K U = Module.finrank K W) : U = W := sorry
theorem supported_dimension {K V : Type*} [Field K] [AddCommGroup V] [Module K V] [Finite V] (U W : Submodule K V) :
    Module.finrank K ↥(U ⊔ W) + Module.finrank K ↥(U ⊓ W) = Module.finrank K U + Module.finrank K W := sorry
theorem supported_index {G : Type*} [Group G] (H : Subgroup G) (a : G) : H.index * Nat.card H = Nat.card G ∧ orderOf a ∣ Nat.card G := sorry
theorem supported_no_order : orderOf (2 : ZMod 12) = 0 ∧ orderOf (5 : ZMod 12) = 2 ∧ addOrderOf (8 : ZMod 12) = 3 := sorry
theorem supported_quotient_by_any_relation : Nat.card (Quot fun a b : Fin 6 => a.val + 2 = b.val) = 2 := sorry

structure Graph (V : Type) where
  Adj : V → V → Prop
  symm : ∀ a b, Adj a b → Adj b a
  loopless : ∀ a, ¬Adj a a

theorem supported_graphs_counted : Nat.card (Graph (Fin 4)) = 64 := sorry
theorem refuted_ramsey (g : Graph (Fin 5)) :
    ∃ a b c, a < b ∧ b < c ∧ (g.Adj a b ↔ g.Adj b c) ∧ (g.Adj a b ↔ g.Adj a c) := sorry
