import Missions.Measure.Finite
import Missions.RobustSGD.Example
import Missions.RobustSGD.General.Definitions

/-!
# The hypotheses of `RobustSGD.General.rate` can be met

By the problem of `RobustSGD.Example`. One step is enough there, since `Lφ Δ / σ ^ 2 = 1 / 2`.
-/

namespace RobustSGD.General.Example

open Foundations Vec RobustSGD.Example

variable {ℝ : Type} [RealField ℝ]

theorem F_eq : F problem (isDist_coin (ℝ := ℝ)).law = problem.F :=
  funext fun _ => (isDist_coin.hasIntegral _).integral_eq

theorem assumptionN : AssumptionN problem (isDist_coin (ℝ := ℝ)).law best 0 2 where
  data_mem _ := trivial
  integrable _ := (isDist_coin.hasIntegral _).integrable
  ε_nonneg := Std.le_refl _
  nearMax := RobustSGD.Example.assumptionN.nearMax
  measurable i :=
    have data := Events.maps_snd.comp (V := (problem (ℝ := ℝ)).data) (fun _ _ => trivial) i
    ((Events.maps_fst.measuresVec i).add data).add data
  noise_integrable _ := (isDist_coin.hasIntegral _).integrable
  variance_le θ := by
    simp only [(isDist_coin.hasIntegral _).integral_eq, noise, F_eq]
    exact RobustSGD.Example.assumptionN.variance_le θ

theorem isSample : IsSample (isDist_coin (ℝ := ℝ)).law isDist_coin.law (fun _ => id) 1 := by
  refine fun t ht => ⟨fun _ _ => trivial, fun _ _ => trivial, fun _ _ => rfl, fun B _ A hA => ?_⟩
  have same : A false = A true := Events.revealed_within
    (𝒢 := Partition.events (.of fun _ => ())) (fun _ _ => by omega) A hA false true rfl
  simp only [IsDist.law, expect_coin, indicator, same]
  grind

end RobustSGD.General.Example
