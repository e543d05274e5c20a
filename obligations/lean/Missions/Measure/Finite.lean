import Missions.Foundations.Conditioning
import Missions.Measure.Integral

/-! # A probability vector is a law, and its expectation is the integral -/

namespace Foundations

variable {ℝ : Type} [RealField ℝ] {Ω : Type} [Fintype Ω] {P : Ω → ℝ}

private theorem exists_empty {A : Nat → Ω → Prop} (shrinking : ∀ k ω, A (k + 1) ω → A k ω)
    (vanishing : ∀ ω, ∃ k, ¬A k ω) : ∃ k, ∀ ω ∈ elems, ¬A k ω := by
  have earlier {j k : Nat} {ω} (h : j ≤ k) : A k ω → A j ω := by
    induction h with
    | refl => exact id
    | step _ ih => exact fun h => ih (shrinking _ _ h)
  induction (elems : List Ω) with
  | nil => exact ⟨0, nofun⟩
  | cons ω rest ih =>
    obtain ⟨j, out⟩ := vanishing ω
    obtain ⟨k, others⟩ := ih
    exact ⟨j + k, List.forall_mem_cons.mpr ⟨mt (earlier (j.le_add_right k)) out,
      fun ω mem => mt (earlier (k.le_add_left j)) (others ω mem)⟩⟩

/-- The events that are unions of cells. -/
def Partition.events (𝒢 : Partition Ω) : Events Ω where
  Has A := ∀ ω ω', 𝒢.Same ω ω' → A ω = A ω'
  empty _ _ _ := rfl
  compl h ω ω' same := congrArg Not (h ω ω' same)
  union h ω ω' same := congrArg Exists (funext fun k => h k ω ω' same)

/-- The law of a probability vector. Every property is an event. -/
noncomputable def IsDist.law (hP : IsDist P) : Law ℝ Ω where
  events := .all
  prob A := 𝔼 ω ∼ P, indicator (A ω)
  nonneg _ := expect_nonneg hP fun _ => by unfold indicator; grind only
  total := (expect_const hP _).trans (indicator_pos trivial)
  additive _ _ := by rw [← expect_add]; exact expect_congr fun _ => by unfold indicator; grind only
  continuous _ shrinking vanishing ε hε := (exists_empty shrinking vanishing).imp fun k none => by
    rw [expect_congr fun ω => indicator_neg (none ω (Fintype.complete ω)), expect_const hP]
    exact Std.le_of_lt hε

/-- On a finite space every function is integrable, and its integral is its expectation. -/
theorem IsDist.hasIntegral (hP : IsDist P) (X : Ω → ℝ) : hP.law.HasIntegral X (expect P X) := by
  have pick (f : Ω → ℝ) (a : Ω) := sum_mul_indicator Fintype.nodup (Fintype.complete a) f
  refine (Law.HasIntegral.sum (l := elems) fun a _ =>
    (Law.hasIntegral_indicator (P := hP.law) (A := (a = ·)) trivial).const_mul (X a)).congr (pick X)
    (sum_congr fun a _ => ?_)
  rw [Lean.Grind.CommSemiring.mul_comm, ← pick P a]
  simp only [IsDist.law, expect, eq_comm (a := a)]

end Foundations
