import Missions.Measure.Finite
import Missions.RSG.Example
import Missions.RSG.General.Definitions

/-! # The finite assumptions are a case of the general ones, which can therefore be met -/

namespace RSG.General

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ}
  {P : Ω → ℝ} {ℱ : Nat → Partition Ω} {σ : ℝ} {N : Nat} {R : Ω → Nat}

theorem AssumptionA1.of_finite (hA : M.AssumptionA1 P ℱ σ N)
    (oracle : (Events.borel.prod .all).MeasuresVec fun p => M.G p.1 p.2) :
    AssumptionA1 M hA.isDist.law .all (fun k => (ℱ k).events) σ N where
  adapted := ⟨oracle, fun k _ h ω ω' same => h ω ω' (hA.adapted.filtration k ω ω' same),
    fun k B _ ω ω' same => congrArg B (hA.adapted.measurable k ω ω' same)⟩
  within _ _ _ := trivial
  unbiased k hk i A known := (hA.isDist.hasIntegral _).congr (fun _ => rfl) <| by
    rw [← tower hA.isDist (ℱ k), ← expect_const hA.isDist 0]
    refine expect_congr fun ω => ?_
    rw [expect_given_congr fun ω' same => by rw [← known ω ω' same], expect_mul_left]
    exact (congrArg (_ * ·.coord i) (hA.unbiased k hk ω)).trans (Lean.Grind.Semiring.mul_zero _)
  square_integrable _ _ := (hA.isDist.hasIntegral _).integrable
  variance k hk := (hA.isDist.hasIntegral _).integral_eq ▸ hA.variance k hk

theorem IsOutputIndex.of_finite (hP : IsDist P) (hR : M.IsOutputIndex P N R) :
    IsOutputIndex M hP.law .all N R where
  lt := hR.lt
  measurable _ _ := trivial
  law := hR.law
  independent k _ A hA := by
    have known := Events.revealed_within (𝒢 := Partition.events (.of fun ω k => M.ξ k ω))
      (fun k _ B _ _ _ same => congrArg B (congrFun same k)) A hA
    rw [Lean.Grind.CommSemiring.mul_comm]
    refine (expect_congr fun ω => ?_).trans (hR.independent.expect_mul hP (· = k)
      (Z := fun ω => indicator (A ω)) fun ω ω' same => congrArg indicator (known ω ω' same))
    unfold indicator
    grind

/-- The oracle of `RSG.Example` is Borel, so that example meets the general assumptions too. -/
theorem example_borel :
    (Events.borel.prod .all).MeasuresVec fun p => (Example.method (ℝ := ℝ)).G p.1 p.2 := fun i =>
  (Events.maps_fst.measuresVec i).add <| Events.maps_snd.comp
    (V := fun heads : Bool => (if heads then 1 else -1 : ℝ) • (e : Vec ℝ 1)) (fun _ _ => trivial) i

end RSG.General
