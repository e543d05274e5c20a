/-! # Finite types, and sequences drawn from them -/

namespace Foundations

/-- A finite type: a list that holds each element once. -/
class Fintype (α : Type) where
  /-- All the elements. -/
  elems : List α
  nodup : elems.Nodup
  complete (a : α) : a ∈ elems

export Fintype (elems)

instance : Fintype Bool := ⟨[false, true], by decide, by decide⟩

instance {n : Nat} : Fintype (Fin n) := ⟨List.finRange n, List.nodup_finRange n, List.mem_finRange⟩

/-- The sequence that starts with `a` and goes on with `x`. -/
def cons {n : Nat} {X : Fin (n + 1) → Type} (a : X 0) (x : (i : Fin n) → X i.succ) :
    (i : Fin (n + 1)) → X i :=
  Fin.cases a x

@[simp] theorem cons_zero {n : Nat} {X : Fin (n + 1) → Type} (a : X 0)
    (x : (i : Fin n) → X i.succ) : cons a x 0 = a := rfl

@[simp] theorem cons_succ {n : Nat} {X : Fin (n + 1) → Type} (a : X 0)
    (x : (i : Fin n) → X i.succ) (i : Fin n) : cons a x i.succ = x i := rfl

/-- All sequences of length `n` whose entry `i` is in `X i`. -/
def sequences : {n : Nat} → (X : Fin n → Type) → [∀ i, Fintype (X i)] → List ((i : Fin n) → X i)
  | 0, _, _ => [fun i => i.elim0]
  | _ + 1, X, _ => elems.flatMap fun a => (sequences fun i => X i.succ).map (cons a)

theorem mem_sequences {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)] (x : (i : Fin n) → X i) :
    x ∈ sequences X := by
  induction n with
  | zero => exact List.mem_singleton.mpr (funext fun i => i.elim0)
  | succ n ih =>
    simp only [sequences, List.mem_flatMap, List.mem_map]
    exact ⟨x 0, Fintype.complete _, fun i => x i.succ, ih _, funext (Fin.cases rfl fun _ => rfl)⟩

theorem nodup_sequences {n : Nat} (X : Fin n → Type) [∀ i, Fintype (X i)] :
    (sequences X).Nodup := by
  induction n with
  | zero => simp [sequences]
  | succ n ih =>
    simp only [sequences, List.Nodup, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
    exact ⟨fun _ _ => (ih _).imp fun hne h => hne (funext fun i => congrFun h i.succ),
      Fintype.nodup.imp fun hne _ _ _ _ h => hne (congrFun h 0)⟩

instance {n : Nat} {X : Fin n → Type} [∀ i, Fintype (X i)] : Fintype ((i : Fin n) → X i) :=
  ⟨sequences X, nodup_sequences X, mem_sequences⟩

end Foundations
