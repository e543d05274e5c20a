import Missions.Measure.Events

/-! # Dynkin's theorem: an induction over the events that a family generates -/

namespace Foundations

variable {Ω : Type} {basic : (Ω → Prop) → Prop} {A B : Ω → Prop}

/-- What proper differences and rising unions make of the events in `basic`. A probability follows
both operations, as it does not follow any union. -/
inductive Dynkin (basic : (Ω → Prop) → Prop) : (Ω → Prop) → Prop
  | basic {A : Ω → Prop} : basic A → Dynkin basic A
  | diff {A B : Ω → Prop} : Dynkin basic A → Dynkin basic B → (∀ ω, B ω → A ω) →
    Dynkin basic fun ω => A ω ∧ ¬B ω
  | rising {A : Nat → Ω → Prop} : (∀ k, Dynkin basic (A k)) → (∀ k ω, A k ω → A (k + 1) ω) →
    Dynkin basic fun ω => ∃ k, A k ω

private theorem Dynkin.congr (hA : Dynkin basic A) (same : ∀ ω, A ω ↔ B ω) : Dynkin basic B :=
  (funext fun ω => propext (same ω) : A = B) ▸ hA

private theorem Dynkin.inter (hB : Dynkin basic B)
    (h : ∀ B, basic B → Dynkin basic fun ω => A ω ∧ B ω) : Dynkin basic fun ω => A ω ∧ B ω := by
  induction hB with
  | basic hB => exact h _ hB
  | diff _ _ sub large small =>
    exact (large.diff small fun ω => .imp_right (sub ω)).congr fun _ => by grind only
  | rising _ step ih =>
    exact (Dynkin.rising ih fun k ω => .imp_right (step k ω)).congr fun _ => exists_and_left

/-- A family that has everything and intersections generates no more than its Dynkin system. -/
theorem Generates.dynkin (hA : Generates basic A) (all : basic fun _ => True)
    (inter : ∀ A B, basic A → basic B → basic fun ω => A ω ∧ B ω) : Dynkin basic A := by
  have compl {A} (hA : Dynkin basic A) : Dynkin basic fun ω => ¬A ω :=
    ((Dynkin.basic all).diff hA fun _ _ => trivial).congr (by simp)
  have both {A B} (hA : Dynkin basic A) (hB : Dynkin basic B) : Dynkin basic fun ω => A ω ∧ B ω :=
    hB.inter fun B hB => (hA.inter fun A hA => .basic (inter B A hB hA)).congr fun _ => And.comm
  have empty : Dynkin basic fun _ => False := (compl (.basic all)).congr (by simp)
  induction hA with
  | basic hA => exact .basic hA
  | empty => exact empty
  | compl _ ih => exact compl ih
  | @union A _ ih =>
    have first (k : Nat) : Dynkin basic fun ω => ∃ j < k, A j ω := by
      induction k with
      | zero => exact empty.congr (by simp)
      | succ k before =>
        refine (compl (both (compl before) (compl (ih k)))).congr fun _ => ?_
        rw [Nat.exists_lt_succ_right, ← not_or, Classical.not_not]
    exact (Dynkin.rising first fun _ _ ⟨j, lt, h⟩ => ⟨j, Nat.lt_succ_of_lt lt, h⟩).congr fun _ =>
      ⟨fun ⟨_, j, _, h⟩ => ⟨j, h⟩, fun ⟨j, h⟩ => ⟨j + 1, j, j.lt_succ_self, h⟩⟩

end Foundations
