import Missions.Foundations.Limits
import Missions.Measure.Definitions

/-! # Ways to make events, and measurable maps -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ] {Ω Ξ Θ : Type} {n : Nat}

/-- Some fraction lies between any two numbers. -/
private theorem exists_between {low high : ℝ} (h : low < high) :
    ∃ n j k : Nat, low < k * (1 / (n + 1 : Nat)) - j ∧ k * (1 / (n + 1 : Nat)) - j < high := by
  have gap : 0 < (high - low) / 2 := by grind_linarith
  obtain ⟨n, fine⟩ := exists_nat_ge (1 / ((high - low) / 2))
  obtain ⟨j, start⟩ := exists_nat_ge (-low)
  have size : (0 : ℝ) < (n + 1 : Nat) := cast_pos n.succ_pos
  have short : 1 / (n + 1 : Nat) ≤ (high - low) / 2 := by
    rw [div_le_iff size, Lean.Grind.CommSemiring.mul_comm, ← div_le_iff gap]
    exact Std.le_trans fine (cast_le n.le_succ)
  have pos := div_pos zero_lt_one size
  refine ⟨n, j, ?_⟩
  clear fine
  generalize (1 / (n + 1 : Nat) : ℝ) = step at short pos
  obtain ⟨k, far⟩ := exists_nat_ge ((high + j) / step)
  replace far : low < k * step - j := by rw [div_le_iff pos] at far; grind_linarith
  induction k with
  | zero => rw [cast_zero] at far; grind_linarith
  | succ k ih =>
    by_cases before : low < k * step - j
    · exact ih before
    · exact ⟨k + 1, far, by rw [cast_succ]; grind_linarith⟩

namespace Events

variable {𝒢 ℋ : Events Ω} {𝒳 : Events Ξ} {A B : Ω → Prop}

theorem Has.congr (hA : 𝒢.Has A) (same : ∀ ω, A ω ↔ B ω) : 𝒢.Has B :=
  (funext fun ω => propext (same ω) : A = B) ▸ hA

theorem has_const (𝒢 : Events Ω) (p : Prop) : 𝒢.Has fun _ => p := by
  by_cases h : p
  · exact (𝒢.compl 𝒢.empty).congr (by simp [h])
  · exact 𝒢.empty.congr (by simp [h])

theorem Has.or (hA : 𝒢.Has A) (hB : 𝒢.Has B) : 𝒢.Has fun ω => A ω ∨ B ω :=
  (𝒢.union (A := fun k => k.casesOn A fun _ => B) fun k => k.casesOn hA fun _ => hB).congr fun _ =>
    ⟨fun | ⟨0, h⟩ => .inl h | ⟨_ + 1, h⟩ => .inr h, fun | .inl h => ⟨0, h⟩ | .inr h => ⟨1, h⟩⟩

theorem Has.and (hA : 𝒢.Has A) (hB : 𝒢.Has B) : 𝒢.Has fun ω => A ω ∧ B ω :=
  (𝒢.compl ((𝒢.compl hA).or (𝒢.compl hB))).congr (by simp)

/-- A union over the real numbers is countable if each outcome is in it for a whole interval. -/
theorem has_exists {A : ℝ → Ω → Prop} (hA : ∀ r, 𝒢.Has (A r))
    (wide : ∀ r ω, A r ω → ∃ low high, low < high ∧ ∀ r, low < r → r < high → A r ω) :
    𝒢.Has fun ω => ∃ r, A r ω :=
  (𝒢.union fun n => 𝒢.union fun j => 𝒢.union fun k => hA (k * (1 / (n + 1 : Nat)) - j)).congr
    fun ω => ⟨fun ⟨_, _, _, h⟩ => ⟨_, h⟩, fun ⟨r, h⟩ =>
      have ⟨_, _, lt, inside⟩ := wide r ω h
      have ⟨n, j, k, above, below⟩ := exists_between lt
      ⟨n, j, k, inside _ above below⟩⟩

theorem maps_generated {basic : (Ξ → Prop) → Prop} {ξ : Ω → Ξ}
    (h : ∀ B, basic B → 𝒢.Has fun ω => B (ξ ω)) : 𝒢.Maps (generated basic) ξ := fun _ hB => by
  induction hB with
  | basic hB => exact h _ hB
  | empty => exact 𝒢.empty
  | compl _ ih => exact 𝒢.compl ih
  | union _ ih => exact 𝒢.union ih

theorem maps_fst : (𝒢.prod 𝒳).Maps 𝒢 Prod.fst := fun A hA => .basic (.inl ⟨A, hA, rfl⟩)

theorem maps_snd : (𝒢.prod 𝒳).Maps 𝒳 Prod.snd := fun B hB => .basic (.inr ⟨B, hB, rfl⟩)

theorem Maps.pair {𝒯 : Events Θ} {θ : Ω → Θ} {ξ : Ω → Ξ} (hθ : 𝒢.Maps 𝒯 θ) (hξ : 𝒢.Maps 𝒳 ξ) :
    𝒢.Maps (𝒯.prod 𝒳) fun ω => (θ ω, ξ ω) :=
  maps_generated (by rintro _ (⟨A, hA, rfl⟩ | ⟨B, hB, rfl⟩); exact hθ A hA; exact hξ B hB)

theorem MeasuresVec.maps {V : Ω → Vec ℝ n} (hV : 𝒢.MeasuresVec V) : 𝒢.Maps borel V :=
  maps_generated (by rintro _ ⟨i, b, rfl⟩; exact hV i b)

theorem Maps.measuresVec {V : Ω → Vec ℝ n} (hV : 𝒢.Maps borel V) : 𝒢.MeasuresVec V :=
  fun i b => hV _ (.basic ⟨i, b, rfl⟩)

theorem Maps.comp {ξ : Ω → Ξ} {V : Ξ → Vec ℝ n} (hξ : 𝒢.Maps 𝒳 ξ) (hV : 𝒳.MeasuresVec V) :
    𝒢.MeasuresVec fun ω => V (ξ ω) :=
  fun i b => hξ _ (hV i b)

theorem maps_revealed {ξ : Nat → Ω → Ξ} {seen : Nat → Prop} {k : Nat} (hk : seen k) :
    (revealed 𝒳 ξ seen).Maps 𝒳 (ξ k) :=
  fun B hB => .basic ⟨k, B, hk, hB, rfl⟩

theorem revealed_within {ξ : Nat → Ω → Ξ} {seen : Nat → Prop} (h : ∀ k, seen k → 𝒢.Maps 𝒳 (ξ k)) :
    (revealed 𝒳 ξ seen).Within 𝒢 :=
  maps_generated (ξ := id) (by rintro _ ⟨k, B, hk, hB, rfl⟩; exact h k hk B hB)

end Events

end Foundations
