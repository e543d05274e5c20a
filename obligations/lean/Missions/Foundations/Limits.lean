import Missions.Foundations.Sets
import Missions.Foundations.Sums

/-! # Limits of sequences and series -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ]

/-- The sequence `a` converges to `l`. -/
def Tendsto (a : Nat → ℝ) (l : ℝ) : Prop := ∀ ε > 0, ∃ N, ∀ k ≥ N, |a k - l| ≤ ε

/-- The series `∑ a k` converges. -/
def Summable (a : Nat → ℝ) : Prop := ∃ s, Tendsto (fun n => ∑ k < n, a k) s

/-- The series `∑ a k` diverges to `+∞`. -/
def SumsToInfinity (a : Nat → ℝ) : Prop := ∀ b, ∃ N, ∀ n ≥ N, b ≤ ∑ k < n, a k

/-- `liminf a ≤ b`, where the left side may be `-∞`. -/
def LiminfLE (a : Nat → ℝ) (b : ℝ) : Prop := ∀ ε > 0, ∀ N, ∃ k ≥ N, a k ≤ b + ε

/-- `liminf a = l`. -/
def HasLiminf (a : Nat → ℝ) (l : ℝ) : Prop := LiminfLE a l ∧ ∀ ε > 0, ∃ N, ∀ k ≥ N, l - ε ≤ a k

/-- `liminf a = -∞`. -/
def LiminfIsNegInfinity (a : Nat → ℝ) : Prop := ∀ b, LiminfLE a b

theorem le_of_rising {a : Nat → ℝ} (rising : ∀ k, a k ≤ a (k + 1)) {j k : Nat} (h : j ≤ k) :
    a j ≤ a k := by
  induction h with
  | refl => exact Std.le_refl _
  | step _ ih => exact Std.le_trans ih (rising _)

/-- A rising sequence with an upper bound converges. -/
theorem exists_tendsto_of_rising {a : Nat → ℝ} {b : ℝ} (rising : ∀ k, a k ≤ a (k + 1))
    (bounded : ∀ k, a k ≤ b) : ∃ l, Tendsto a l := by
  obtain ⟨l, upper, least⟩ := exists_lub (fun x => ∃ k, a k = x) ⟨_, 0, rfl⟩ ⟨b, by grind⟩
  refine ⟨l, fun ε hε => ?_⟩
  obtain ⟨N, close⟩ : ∃ N, l - ε < a N :=
    Classical.byContradiction fun _ => by have := least (l - ε); grind
  refine ⟨N, fun k hk => ?_⟩
  have := le_of_rising rising hk
  have := upper _ ⟨k, rfl⟩
  grind

/-- The Archimedean property: the natural numbers pass every bound. -/
theorem exists_nat_ge (b : ℝ) : ∃ n : Nat, b ≤ n := by
  apply Classical.byContradiction fun _ => ?_
  obtain ⟨l, upper, least⟩ := exists_lub (fun x : ℝ => ∃ n : Nat, n = x) ⟨_, 0, rfl⟩ ⟨b, by grind⟩
  have := least (l - 1) fun _ ⟨n, hn⟩ => by have := upper _ ⟨n + 1, cast_succ n⟩; grind
  grind

/-- A nonempty family with a lower bound has an infimum. -/
theorem exists_isInfOn {α : Type} {S : Set α} {f : α → ℝ} {b : ℝ} (nonempty : ∃ x, x ∈ S)
    (bounded : ∀ x ∈ S, b ≤ f x) : ∃ m, IsInfOn S f m := by
  obtain ⟨x, hx⟩ := nonempty
  obtain ⟨m, upper, least⟩ :=
    exists_lub (fun b => ∀ x ∈ S, b ≤ f x) ⟨b, bounded⟩ ⟨f x, fun _ h => h x hx⟩
  exact ⟨m, fun y hy => least _ fun _ h => h y hy, upper⟩

theorem IsInfOn.exists_le {α : Type} {S : Set α} {f : α → ℝ} {m ε : ℝ} (h : IsInfOn S f m)
    (hε : 0 < ε) : ∃ x ∈ S, f x ≤ m + ε :=
  Classical.byContradiction fun far => by
    have := h.greatest (m + ε) fun x hx => Std.le_of_not_ge fun le => far ⟨x, hx, le⟩
    grind_linarith

/-- Whatever can be had for each positive tolerance can be had along a sequence of tolerances
that tends to 0. -/
theorem exists_sequence {α : Type} {good : Nat → ℝ → α → Prop} (h : ∀ k, ∀ ε > 0, ∃ a, good k ε a) :
    ∃ (a : Nat → α) (e : Nat → ℝ),
      (∀ k, good k (e k) (a k)) ∧ ∀ ε > 0, ∃ N, ∀ k ≥ N, e k ≤ ε := by
  have pos (k : Nat) : (0 : ℝ) < (k + 1 : Nat) := cast_pos k.succ_pos
  obtain ⟨a, ha⟩ := Classical.axiomOfChoice fun k => h k _ (div_pos zero_lt_one (pos k))
  refine ⟨a, _, ha, fun ε hε => ?_⟩
  obtain ⟨N, large⟩ := exists_nat_ge (1 / ε)
  refine ⟨N, fun k hk => (div_le_iff (pos k)).mpr ?_⟩
  rw [Lean.Grind.CommSemiring.mul_comm, ← div_le_iff hε]
  exact Std.le_trans large (cast_le (Nat.le_succ_of_le hk))

theorem sum_range_le {a : Nat → ℝ} (nonneg : ∀ k, 0 ≤ a k) {m n : Nat} (h : m ≤ n) :
    ∑ k < m, a k ≤ ∑ k < n, a k :=
  le_of_rising (a := fun n => ∑ k < n, a k)
    (fun k => by have := nonneg k; rw [sum_range_succ]; grind_linarith) h

/-- A series of nonnegative terms converges just if its partial sums are bounded. -/
theorem summable_iff {a : Nat → ℝ} (nonneg : ∀ k, 0 ≤ a k) :
    Summable a ↔ ∃ b, ∀ n, ∑ k < n, a k ≤ b := by
  refine ⟨fun ⟨s, hs⟩ => ?_, fun ⟨_, hb⟩ =>
    exists_tendsto_of_rising (fun k => sum_range_le nonneg k.le_succ) hb⟩
  obtain ⟨N, near⟩ := hs 1 zero_lt_one
  refine ⟨s + 1, fun n => Std.le_trans (sum_range_le nonneg (n.le_add_right N)) ?_⟩
  have := (abs_le.mp (near (n + N) (N.le_add_left n))).2
  grind_linarith

end Foundations
