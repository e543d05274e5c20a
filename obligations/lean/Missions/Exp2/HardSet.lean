import Missions.Exp2.Definitions

/-! # The hard instance is a legal action set -/

namespace Exp2

open Foundations

variable {d : Nat}

private theorem countP_interval (d low high : Nat) :
    (List.range d).countP (fun i => low ≤ i ∧ i < high) = min d high - low := by
  induction d with
  | zero => simp
  | succ d ih => rw [List.range_succ, List.countP_append, ih, List.countP_singleton]; grind

/-- An action that fills one block, and has nothing else among the coordinates counted. -/
theorem ones_block (hd : 4 ∣ d) {a : Action d} {among : Nat → Bool} {b : Nat} (hb : b < 4)
    (fills : ∀ i : Fin d, (among i && a i) ↔ block d i = b) : ones a among = d / 4 := by
  have inside (i : Fin d) : block d i = b ↔ b * (d / 4) ≤ i ∧ i < b * (d / 4) + d / 4 := by
    have := i.isLt
    rw [block, Nat.div_eq_iff (by omega)]
    omega
  have count := countP_interval d (b * (d / 4)) (b * (d / 4) + d / 4)
  rw [show List.range d = (List.finRange d).map (·.val) from List.ext_getElem (by simp) (by simp),
    List.countP_map] at count
  have := Nat.mul_le_mul_right (d / 4) (show b ≤ 3 by omega)
  refine (List.countP_congr fun i _ => ?_).trans (count.trans (by omega))
  simp only [fills, inside, Function.comp, decide_eq_true_eq]

/-- Each action of the hard set has `d / 2` ones. -/
theorem ones_of_mem_hardSet (hd : 4 ∣ d) {a : Action d} (ha : a ∈ hardSet d) : ones a = d / 2 := by
  obtain ⟨front, full, back⟩ := of_decide_eq_true (List.mem_filter.mp ha).2
  have back : ones a (2 ≤ block d ·) = d / 4 := ones_block hd (b := 2 + full) (by omega) (by grind)
  have : ones a = ones a (block d · < 2) + ones a (2 ≤ block d ·) := by
    unfold ones
    induction List.finRange d <;> grind
  omega

theorem isActionSet_hardSet (hd : 4 ∣ d) : IsActionSet (hardSet d) where
  nonempty := by
    let a : Action d := fun i => block d i = 0 ∨ block d i = 2
    refine List.ne_nil_of_mem (List.mem_filter.mpr ⟨Fintype.complete a, decide_eq_true ?_⟩)
    exact ⟨ones_block hd (b := 0) (by omega) (by grind), 0, by grind⟩
  nodup := Fintype.nodup.filter _
  same_size _ ha _ hb := by rw [ones_of_mem_hardSet hd ha, ones_of_mem_hardSet hd hb]

end Exp2
