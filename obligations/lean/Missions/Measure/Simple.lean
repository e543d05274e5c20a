import Missions.Measure.Measurable

/-! # Simple functions, and their integrals -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {𝒢 : Events Ω} {s t : Simple ℝ Ω}

theorem indicator_pos {p : Prop} (h : p) : (indicator p : ℝ) = 1 := if_pos h

theorem indicator_neg {p : Prop} (h : ¬p) : (indicator p : ℝ) = 0 := if_neg h

theorem indicator_cases (p : Prop) : p ∧ (indicator p : ℝ) = 1 ∨ ¬p ∧ (indicator p : ℝ) = 0 :=
  (Classical.em p).imp (fun h => ⟨h, indicator_pos h⟩) fun h => ⟨h, indicator_neg h⟩

theorem sum_mul_indicator {α : Type} {l : List α} {a : α} (hl : l.Nodup) (ha : a ∈ l) (f : α → ℝ) :
    ∑ b ∈ l, f b * indicator (b = a) = f a := by
  rw [sum_eq_single hl ha fun _ _ other => by rw [indicator_neg other, Lean.Grind.Semiring.mul_zero],
    indicator_pos rfl, Lean.Grind.Semiring.mul_one]

/-- `c` times a simple function. -/
def scale (c : ℝ) (s : Simple ℝ Ω) : Simple ℝ Ω := s.map fun term => (c * term.1, term.2)

theorem value_cons (c : ℝ) (A : Ω → Prop) (ω : Ω) :
    value ((c, A) :: s) ω = c * indicator (A ω) + value s ω := rfl

theorem value_append (ω : Ω) : value (s ++ t) ω = value s ω + value t ω := sum_append t

theorem value_scale (c : ℝ) (ω : Ω) : value (scale c s) ω = c * value s ω := by
  simp only [value, scale, sum_map, Lean.Grind.Semiring.mul_assoc, sum_mul_left]

theorem exists_value_le (s : Simple ℝ Ω) : ∃ M, 0 < M ∧ ∀ ω, value s ω ≤ M := by
  induction s with
  | nil => exact ⟨1, zero_lt_one, fun _ => Std.le_of_lt zero_lt_one⟩
  | cons term s ih =>
    obtain ⟨M, pos, le⟩ := ih
    have := abs_le.mp (Std.le_refl |term.1|)
    refine ⟨M + |term.1|, by grind_linarith, fun ω => ?_⟩
    have := le ω
    rcases indicator_cases (ℝ := ℝ) (term.2 ω) with ⟨-, h⟩ | ⟨-, h⟩ <;>
      rw [value_cons, h] <;> grind_linarith

omit [RealField ℝ] in
theorem Events.Builds.append (hs : 𝒢.Builds s) (ht : 𝒢.Builds t) : 𝒢.Builds (s ++ t) :=
  List.forall_mem_append.mpr ⟨hs, ht⟩

theorem Events.Builds.scale (hs : 𝒢.Builds s) (c : ℝ) : 𝒢.Builds (scale c s) :=
  List.forall_mem_map.mpr hs

/-- A staircase that follows `X` from below, to within `ε`, until it passes the height `M`. -/
theorem Events.Measures.staircase {X : Ω → ℝ} {low ε : ℝ} (hX : 𝒢.Measures X)
    (bounded : ∀ ω, low ≤ X ω) (hε : 0 < ε) (M : ℝ) : ∃ s, 𝒢.Builds s ∧ ∀ ω,
      low ≤ value s ω ∧ value s ω ≤ X ω ∧ (X ω ≤ value s ω + ε ∨ M ≤ value s ω) := by
  have steps (n : Nat) : ∃ s, 𝒢.Builds s ∧ ∀ ω, low ≤ value s ω ∧ value s ω ≤ X ω ∧
      (X ω ≤ value s ω + ε ∧ X ω ≤ low + n * ε ∨ value s ω = low + n * ε) := by
    induction n with
    | zero =>
      refine ⟨[(low, fun _ => True)], List.forall_mem_singleton.mpr (𝒢.has_const _), fun ω => ?_⟩
      have := bounded ω
      rw [show value [(low, fun _ => True)] ω = low * indicator True + 0 from rfl,
        indicator_pos trivial, cast_zero]
      exact ⟨by grind_linarith, by grind_linarith, .inr (by grobner)⟩
    | succ n ih =>
      obtain ⟨s, hs, follows⟩ := ih
      refine ⟨(ε, fun ω => low + (n + 1) * ε < X ω) :: s, List.forall_mem_cons.mpr ⟨hX _, hs⟩,
        fun ω => ?_⟩
      obtain ⟨_, _, state⟩ := follows ω
      rw [value_cons, cast_succ]
      rcases indicator_cases (ℝ := ℝ) (low + (n + 1) * ε < X ω) with ⟨_, h⟩ | ⟨_, h⟩ <;> rw [h]
      · have top : value s ω = low + n * ε :=
          state.resolve_left fun _ => by clear state; grind_linarith
        clear state
        exact ⟨by grind_linarith, by grind_linarith, .inr (by rw [top]; grobner)⟩
      · exact ⟨by grind_linarith, by grind_linarith, .inl (by grind_linarith)⟩
  obtain ⟨n, tall⟩ := exists_nat_ge ((M - low) / ε)
  rw [div_le_iff hε] at tall
  obtain ⟨s, hs, follows⟩ := steps n
  exact ⟨s, hs, fun ω =>
    (follows ω).imp_right <| .imp_right <| .imp (·.1) fun _ => by grind_linarith⟩

namespace Law

variable (P : Law ℝ Ω)

theorem prob_congr {A B : Ω → Prop} (same : ∀ ω, A ω ↔ B ω) : P.prob A = P.prob B :=
  congrArg P.prob (funext fun ω => propext (same ω))

theorem prob_empty {A : Ω → Prop} (none : ∀ ω, ¬A ω) : P.prob A = 0 := by
  have := P.additive P.events.empty P.events.empty
  simp only [false_and] at this
  rw [P.prob_congr fun ω => iff_false_intro (none ω)]
  grobner

theorem mass_append : P.mass (s ++ t) = P.mass s + P.mass t := sum_append t

theorem mass_scale (c : ℝ) : P.mass (scale c s) = c * P.mass s := by
  simp only [mass, scale, sum_map, Lean.Grind.Semiring.mul_assoc, sum_mul_left]

/-- A bound on a simple function within `E` bounds its integral there. Each term cuts `E` in two. -/
private theorem mass_on_le (hs : P.events.Builds s) {E : Ω → Prop} (hE : P.events.Has E) {b : ℝ}
    (le : ∀ ω, E ω → value s ω ≤ b) :
    ∑ term ∈ s, term.1 * P.prob (fun ω => E ω ∧ term.2 ω) ≤ b * P.prob E := by
  induction s generalizing E b with
  | nil =>
    by_cases inhabited : ∃ ω, E ω
    · exact mul_nonneg (le _ inhabited.choose_spec) (P.nonneg hE)
    · rw [P.prob_empty (not_exists.mp inhabited), Lean.Grind.Semiring.mul_zero]
      exact Std.le_refl _
  | cons term s ih =>
    obtain ⟨c, A⟩ := term
    obtain ⟨hA, hs⟩ := List.forall_mem_cons.mp hs
    have inside := ih hs (hE.and hA) (b := b - c) fun ω h => by
      have := le ω h.1; rw [value_cons, indicator_pos h.2] at this; grind_linarith
    have outside := ih hs (hE.and (P.events.compl hA)) (b := b) fun ω h => by
      have := le ω h.1; rw [value_cons, indicator_neg h.2] at this; grind_linarith
    rw [sum_cons, P.additive hE hA, sum_congr fun term mem => by
      rw [P.additive (hE.and (hs term mem)) hA, Lean.Grind.Semiring.left_distrib,
        P.prob_congr fun _ => and_right_comm (c := A _),
        P.prob_congr fun _ => and_right_comm (c := ¬A _)], sum_add]
    grind_linarith

/-- The integral of simple functions is monotone. So it does not matter how one is written. -/
theorem mass_le (hs : P.events.Builds s) (ht : P.events.Builds t) {b : ℝ}
    (le : ∀ ω, value s ω ≤ value t ω + b) : P.mass s ≤ P.mass t + b := by
  have total := P.mass_on_le (hs.append (ht.scale (-1))) (P.events.has_const True) (b := b)
    fun ω _ => by have := le ω; rw [value_append, value_scale]; grind_linarith
  simp only [true_and, P.total] at total
  change P.mass _ ≤ _ at total
  rw [mass_append, mass_scale] at total
  grind_linarith

end Law

end Foundations
