import Missions.Measure.Dynkin
import Missions.Measure.Integral

/-! # A fresh sample may be averaged out while the past is held fixed -/

namespace Foundations

namespace Law

variable {ℝ : Type} [RealField ℝ] {Ω Ξ : Type} {P : Law ℝ Ω} {Q : Law ℝ Ξ} {𝒢 : Events Ξ}
  {ξ : Ξ → Ω} {A B : Ω → Prop}

private theorem prob_diff (hA : P.events.Has A) (hB : P.events.Has B) (sub : ∀ ω, B ω → A ω) :
    P.prob (fun ω => A ω ∧ ¬B ω) = P.prob A - P.prob B := by
  have := P.additive hA hB
  rw [P.prob_congr fun ω => and_iff_right_of_imp (sub ω)] at this
  grobner

private theorem prob_le (hA : P.events.Has A) (hB : P.events.Has B) (sub : ∀ ω, B ω → A ω) :
    P.prob B ≤ P.prob A := by
  have := P.nonneg (hA.and (P.events.compl hB))
  rw [prob_diff hA hB sub] at this
  grind_linarith

/-- The sequence `a` rises to the limit `l`. -/
private structure Rises (a : Nat → ℝ) (l : ℝ) : Prop where
  step : ∀ k, a k ≤ a (k + 1)
  le : ∀ k, a k ≤ l
  close : ∀ ε > 0, ∃ k, l ≤ a k + ε

private theorem prob_rises {A : Nat → Ω → Prop} (hA : ∀ k, P.events.Has (A k))
    (step : ∀ k ω, A k ω → A (k + 1) ω) :
    Rises (fun k => P.prob (A k)) (P.prob fun ω => ∃ k, A k ω) := by
  have union := P.events.union hA
  refine ⟨fun k => prob_le (hA _) (hA k) (step k), fun k => prob_le union (hA k) fun _ h => ⟨k, h⟩,
    fun ε hε => ?_⟩
  obtain ⟨k, small⟩ := P.continuous (fun k => union.and (P.events.compl (hA k)))
    (fun k ω => .imp_right (mt (step k ω)))
    (fun ω => (Classical.em (∃ k, A k ω)).elim (fun ⟨k, h⟩ => ⟨k, (·.2 h)⟩) fun h => ⟨0, (h ·.1)⟩)
    ε hε
  rw [prob_diff union (hA k) fun _ h => ⟨k, h⟩] at small
  exact ⟨k, by grind_linarith⟩

/-- Monotone convergence between 0 and 1. Where `X k` is still far from its limit is a rare event. -/
private theorem hasIntegral_of_rises {X : Nat → Ω → ℝ} {Y : Ω → ℝ} {a : Nat → ℝ} {b : ℝ}
    (hX : ∀ k, P.HasIntegral (X k) (a k)) (nonneg : ∀ k ω, 0 ≤ X k ω) (le_one : ∀ ω, Y ω ≤ 1)
    (rises : ∀ ω, Rises (X · ω) (Y ω)) (limit : Rises a b) : P.HasIntegral Y b := by
  have measurable : P.events.Measures Y := fun c =>
    (P.events.union fun k => (hX k).measurable c).congr fun ω =>
      ⟨fun ⟨k, h⟩ => Std.lt_of_lt_of_le h ((rises ω).le k), fun _ =>
        ((rises ω).close ((Y ω - c) / 2) (by grind_linarith)).imp fun _ _ => by grind_linarith⟩
  have hY : P.HasIntegral Y _ := (P.hasIntegral_const 1).dominates measurable fun ω => by
    have := Std.le_trans (nonneg 0 ω) ((rises ω).le 0)
    exact abs_le.mpr ⟨by grind_linarith, le_one ω⟩
  refine hY.congr (fun _ => rfl) (Std.le_antisymm (le_of_forall_small (c := 2) fun ε hε _ => ?_)
    (le_of_forall_small (c := 1) fun ε hε _ => ?_))
  · have far (k) := measurable.sub (hX k).measurable ε
    obtain ⟨k, rare⟩ := P.continuous far (fun k ω _ => by have := (rises ω).step k; grind_linarith)
      (fun ω => ((rises ω).close ε hε).imp fun _ _ _ => by grind_linarith) ε hε
    have := hY.le (((hX k).add (P.hasIntegral_const ε)).add (hasIntegral_indicator (far k)))
      fun ω => by
        have := nonneg k ω
        have := le_one ω
        rcases indicator_cases (ℝ := ℝ) (ε < Y ω - X k ω) with ⟨_, h⟩ | ⟨_, h⟩ <;> rw [h] <;>
          grind_linarith
    have := limit.le k
    grind_linarith
  · obtain ⟨k, close⟩ := limit.close ε hε
    have := (hX k).le hY fun ω => (rises ω).le k
    grind_linarith

/-- Fubini's theorem for an event about the past and a fresh sample. -/
theorem IsFresh.prob_eq (fresh : Q.IsFresh P 𝒢 ξ) {C : Ξ × Ω → Prop}
    (hC : (𝒢.prod P.events).Has C) :
    (∀ x, P.events.Has fun ω => C (x, ω)) ∧ Q.events.Has (fun x => C (x, ξ x)) ∧
      Q.HasIntegral (fun x => P.prob fun ω => C (x, ω)) (Q.prob fun x => C (x, ξ x)) := by
  let boxes (C : Ξ × Ω → Prop) := ∃ A B, 𝒢.Has A ∧ P.events.Has B ∧ C = fun p => A p.1 ∧ B p.2
  have generated : Generates boxes C := Events.maps_generated (𝒢 := .generated boxes) (ξ := id) (by
    rintro _ (⟨A, hA, rfl⟩ | ⟨B, hB, rfl⟩)
    · exact .basic ⟨A, _, hA, P.events.has_const True, by simp⟩
    · exact .basic ⟨_, B, 𝒢.has_const True, hB, by simp⟩) C hC
  have system := generated.dynkin ⟨_, _, 𝒢.has_const True, P.events.has_const True, by simp⟩ (by
    rintro _ _ ⟨_, _, hA, hB, rfl⟩ ⟨_, _, hA', hB', rfl⟩
    exact ⟨_, _, hA.and hA', hB.and hB', funext fun _ => propext and_and_and_comm⟩)
  clear hC generated
  induction system with
  | basic box =>
    obtain ⟨A, B, hA, hB, rfl⟩ := box
    refine ⟨fun x => (P.events.has_const (A x)).and hB,
      (fresh.within A hA).and (fresh.measurable B hB),
      ((hasIntegral_indicator (fresh.within A hA)).const_mul (P.prob B)).congr (fun x => ?_) ?_⟩
    · rcases indicator_cases (ℝ := ℝ) (A x) with ⟨h, e⟩ | ⟨h, e⟩
      · simp only [e, Lean.Grind.Semiring.mul_one]; simp only [h, true_and]
      · rw [e, Lean.Grind.Semiring.mul_zero]; exact (P.prob_empty fun _ both => h both.1).symm
    · rw [Lean.Grind.CommSemiring.mul_comm, ← fresh.law B hB]
      exact (fresh.independent B hB A hA).symm
  | diff _ _ sub large small =>
    exact ⟨fun x => (large.1 x).and (P.events.compl (small.1 x)),
      large.2.1.and (Q.events.compl small.2.1), (large.2.2.sub small.2.2).congr
        (fun x => (prob_diff (large.1 x) (small.1 x) fun _ => sub _).symm)
        (prob_diff large.2.1 small.2.1 fun _ => sub _).symm⟩
  | rising _ step ih =>
    have slice (x) := P.events.union fun k => (ih k).1 x
    exact ⟨slice, Q.events.union fun k => (ih k).2.1, hasIntegral_of_rises (fun k => (ih k).2.2)
      (fun k x => P.nonneg ((ih k).1 x))
      (fun x => P.total ▸ prob_le (P.events.has_const True) (slice x) fun _ _ => trivial)
      (fun x => prob_rises (fun k => (ih k).1 x) fun k _ => step k _)
      (prob_rises (fun k => (ih k).2.1) fun k _ => step k _)⟩

/-- A bound on the integral over a fresh sample, for each fixed past, holds on average too. -/
theorem IsFresh.integral_le (fresh : Q.IsFresh P 𝒢 ξ) {ψ : Ξ × Ω → ℝ} {h : Ξ → ℝ} {b : ℝ}
    (measurable : (𝒢.prod P.events).Measures ψ) (nonneg : ∀ p, 0 ≤ ψ p)
    (fixed : ∀ x, ∃ a, P.HasIntegral (fun ω => ψ (x, ω)) a ∧ a ≤ h x) (hh : Q.HasIntegral h b) :
    ∃ a, Q.HasIntegral (fun x => ψ (x, ξ x)) a ∧ a ≤ b := by
  refine (exists_hasArea (fun c => (fresh.prob_eq (measurable c)).2.1) (fun _ => nonneg _)
    fun r hr => le_of_forall_small (c := 1) fun ε hε _ => ?_).imp fun _ => .imp_left (·.hasIntegral)
  obtain ⟨M, -, low⟩ := exists_value_le r
  obtain ⟨s, hs, follows⟩ := measurable.staircase nonneg hε M
  have event (term) (mem : term ∈ s) := fresh.prob_eq (hs term mem)
  have drawn := HasIntegral.sum fun term mem =>
    (hasIntegral_indicator (event term mem).2.1).const_mul term.1
  have := (hasIntegral_value hr.1).le (drawn.add (Q.hasIntegral_const ε)) fun x => by
    have := follows (x, ξ x); have := low x; have := hr.2 x
    show _ ≤ value s (x, ξ x) + ε
    grind_linarith
  have := (HasIntegral.sum fun term mem => (event term mem).2.2.const_mul term.1).le hh fun x =>
    have ⟨_, integral, le⟩ := fixed x
    Std.le_trans ((HasIntegral.sum fun term mem =>
      (hasIntegral_indicator ((event term mem).1 x)).const_mul term.1).le integral
      fun ω => (follows (x, ω)).2.1) le
  grind_linarith

end Law

end Foundations
