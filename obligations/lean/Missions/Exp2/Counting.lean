import Missions.Exp2.Binomial
import Missions.Exp2.HardSet

/-! # Sums over the hard set, by the number of ones in each block -/

namespace Exp2

open Classical Foundations

variable {ℝ : Type} [RealField ℝ] {d : Nat}

/-- How many ones `a` has in block `j`. -/
def filled (a : Action d) (j : Nat) : Nat := ones a (block d · = j)

private theorem ones_cons (first : Bool) (a : Action d) (among : Nat → Bool) :
    ones (cons first a) among = ones a (among <| · + 1) + if among 0 && first then 1 else 0 := by
  rw [ones, List.finRange_succ, List.countP_cons, List.countP_map]; rfl

private theorem ones_full (among : Nat → Bool) : ones (d := d + 1) (fun _ => true) among
    = ones (d := d) (fun _ => true) (among <| · + 1) + if among 0 then 1 else 0 := by
  rw [ones, List.finRange_succ, List.countP_cons, List.countP_map, Bool.and_true]; rfl

/-- An action is a subset of each of four parts, however the coordinates are dealt to them. -/
private theorem sum_actions (part : Nat → Nat) (parts : ∀ i < d, part i < 4)
    (F : Nat → Nat → Nat → Nat → ℝ) :
    let count (a : Action d) (j : Nat) := ones a (part · = j)
    let size := count fun _ => true
    ∑ a, F (count a 0) (count a 1) (count a 2) (count a 3) =
      overSubsets (size 0) fun i => overSubsets (size 1) fun j =>
        overSubsets (size 2) fun k => overSubsets (size 3) fun l => F i j k l := by
  induction d generalizing part F with
  | zero => simp only [ones, List.finRange_zero, List.countP_nil, overSubsets_zero]
            exact Lean.Grind.Semiring.add_zero _
  | succ d ih =>
    replace ih := ih (part <| · + 1) fun i hi => parts _ (Nat.succ_lt_succ hi)
    have first : part 0 = 0 ∨ part 0 = 1 ∨ part 0 = 2 ∨ part 0 = 3 := by
      have := parts 0 d.succ_pos; omega
    simp only [sum_sequences, sum_bool, ones_cons, ones_full] at ih ⊢
    rcases first with h | h | h | h <;> simp [h, overSubsets_succ, overSubsets_add, ih F]
    · exact congrArg _ (ih fun i j k l => F (i + 1) j k l)
    · exact congrArg _ (ih fun i j k l => F i (j + 1) k l)
    · exact congrArg _ (ih fun i j k l => F i j (k + 1) l)
    · exact congrArg _ (ih fun i j k l => F i j k (l + 1))

private theorem block_lt (hd : 4 ∣ d) {i : Nat} (hi : i < d) : block d i < 4 :=
  Nat.div_lt_of_lt_mul (by omega)

private theorem block_size (hd : 4 ∣ d) {j : Nat} (hj : j < 4) :
    ones (d := d) (fun _ => true) (block d · = j) = d / 4 :=
  ones_block hd hj (by simp)

theorem filled_eq_zero {a : Action d} {j : Nat} :
    filled a j = 0 ↔ ∀ i : Fin d, block d i = j → a i = false := by
  simp [filled, ones]

private theorem filled_add (hd : 4 ∣ d) (a : Action d) {j : Nat} (hj : j < 4) :
    filled a j + filled (fun i => !a i) j = d / 4 := by
  rw [← block_size hd hj]
  unfold filled ones
  induction List.finRange d <;> grind

theorem filled_le (hd : 4 ∣ d) (a : Action d) {j : Nat} (hj : j < 4) : filled a j ≤ d / 4 :=
  Nat.le.intro (filled_add hd a hj)

theorem filled_eq_size (hd : 4 ∣ d) {a : Action d} {j : Nat} (hj : j < 4) :
    filled a j = d / 4 ↔ ∀ i : Fin d, block d i = j → a i = true := by
  have := filled_add hd a hj
  rw [show filled a j = d / 4 ↔ filled (fun i => !a i) j = 0 by omega, filled_eq_zero]
  simp

theorem mem_hardSet (hd : 4 ∣ d) {a : Action d} : a ∈ hardSet d ↔ filled a 0 + filled a 1 = d / 4 ∧
    (filled a 2 = d / 4 ∧ filled a 3 = 0 ∨ filled a 2 = 0 ∧ filled a 3 = d / 4) := by
  have front : ones a (block d · < 2) = filled a 0 + filled a 1 := by
    unfold filled ones
    induction List.finRange d <;> grind
  have blocks (i : Fin d) := block_lt hd i.isLt
  simp only [hardSet, List.mem_filter, Fintype.complete, true_and, decide_eq_true_eq, front,
    Fin.exists_fin_two, filled_eq_zero, filled_eq_size hd (show 2 < 4 by decide),
    filled_eq_size hd (show 3 < 4 by decide), ← forall_and]
  refine and_congr_right fun _ => or_congr ?_ ?_ <;> refine forall_congr' fun i => ?_
  all_goals have := blocks i; cases a i <;> simp <;> omega

/-- The action that fills the first and the last block. It is best against both adversaries. -/
theorem exists_outer (hd : 4 ∣ d) : ∃ a ∈ hardSet d,
    filled a 0 = d / 4 ∧ filled a 1 = 0 ∧ filled a 2 = 0 ∧ filled a 3 = d / 4 := by
  let a : Action d := fun i => block d i = 0 ∨ block d i = 3
  have : filled a 0 = d / 4 ∧ filled a 1 = 0 ∧ filled a 2 = 0 ∧ filled a 3 = d / 4 := by
    simp +contextual [filled_eq_size hd, filled_eq_zero, a]
  exact ⟨a, (mem_hardSet hd).mpr (by omega), this⟩

theorem cast_filled (a : Action d) (j : Nat) :
    (filled a j : ℝ) = ∑ i, if block d (i : Fin d) = j ∧ a i then 1 else 0 := by
  rw [filled, ones, List.countP_eq_length_filter, ← Lean.Grind.Semiring.mul_one (List.length _ : ℝ),
    ← sum_const, sum_filter]
  simp [elems]

/-- An action of the hard set is a choice of `i` ones in block 0, `k - i` in block 1, and one of the
last two blocks. -/
theorem sum_hardSet {k : Nat} (hk : 0 < k) (F : Nat → Nat → Nat → Nat → ℝ) :
    ∑ a ∈ hardSet (4 * k), F (filled a 0) (filled a 1) (filled a 2) (filled a 3)
      = ∑ i < k + 1, (choose k i : ℝ) ^ 2 * (F i (k - i) k 0 + F i (k - i) 0 k) := by
  have hd := Nat.dvd_mul_right 4 k
  have quarter : 4 * k / 4 = k := by omega
  let G (i j p q : Nat) : ℝ := if i + j = k then
    (if p = k ∧ q = 0 then F i j p q else 0) + (if p = 0 ∧ q = k then F i j p q else 0) else 0
  have corner (p q : Nat) (hp : p = 0 ∨ p = k) (hq : q = 0 ∨ q = k) (f : Nat → Nat → ℝ) :
      (overSubsets k fun i => overSubsets k fun j => if i = p ∧ j = q then f i j else 0)
        = f p q := by
    have one {p} (hp : p = 0 ∨ p = k) (x : ℝ) : (choose k p : ℝ) * x = x := by
      rcases hp with rfl | rfl <;>
        simp only [choose_zero, choose_self, Lean.Grind.Semiring.natCast_one,
          Lean.Grind.Semiring.one_mul]
    have row (i) := overSubsets_single (k := k) (j := q) (by omega)
      (f := fun j => if i = p ∧ j = q then f i j else 0) fun _ h => if_neg (h ·.2)
    simp only [row, one hq, and_true]
    rw [overSubsets_single (j := p) (by omega) fun _ h => if_neg h, one hp, if_pos rfl]
  calc _ = ∑ a, G (filled (d := 4 * k) a 0) (filled a 1) (filled a 2) (filled a 3) := ?_
    _ = overSubsets k fun i => overSubsets k fun j =>
      overSubsets k fun p => overSubsets k (G i j p) := ?_
    _ = overSubsets k fun i => overSubsets k fun j =>
      if i + j = k then F i j k 0 + F i j 0 k else 0 := ?_
    _ = _ := overSubsets_pairs k _
  · rw [show hardSet (4 * k) = elems.filter (· ∈ hardSet (4 * k)) from
      List.filter_congr fun a ha => by
        simp only [hardSet, List.mem_filter, ha, true_and, Bool.decide_eq_true], sum_filter]
    refine sum_congr fun a _ => ?_
    simp only [decide_eq_true_eq, mem_hardSet hd, quarter, G]
    clear corner
    grind only
  · simpa (disch := decide) only [filled, block_size hd, quarter]
      using sum_actions (block (4 * k)) (fun _ => block_lt hd) G
  · congr; funext i; congr; funext j
    by_cases total : i + j = k
    · simp only [G, if_pos total, overSubsets_add, corner k 0 (.inr rfl) (.inl rfl),
        corner 0 k (.inl rfl) (.inr rfl)]
    · simp only [G, if_neg total,
        overSubsets_single (f := fun _ => (0 : ℝ)) k.le_refl fun _ _ => rfl,
        Lean.Grind.Semiring.mul_zero]

/-- The hard set has `2 * (2 k choose k)` actions. -/
theorem length_hardSet {k : Nat} (hk : 0 < k) :
    ((hardSet (4 * k)).length : ℝ) = 2 * choose (2 * k) k := by
  have count := sum_hardSet hk fun _ _ _ _ => (1 : ℝ)
  have vandermonde := overSubsets_union k k fun i => if i = k then (1 + 1 : ℝ) else 0
  rw [overSubsets_single (k.le_add_right k) fun _ h => if_neg h, if_pos rfl] at vandermonde
  rw [sum_const, ← overSubsets_pairs k fun _ _ => (1 + 1 : ℝ)] at count
  simp only [Nat.add_comm] at count vandermonde
  rw [Nat.two_mul]
  grobner

end Exp2
