import Missions.Measure.Definitions

/-! # A law with no atoms -/

namespace Foundations

/-- The uniform law on `[0, 1]` exists. Every law on the line, the Gaussian too, is an image of it. -/
theorem exists_uniform (ℝ : Type) [RealField ℝ] : ∃ P : Law ℝ ℝ, P.events.Measures (id : ℝ → ℝ) ∧
    ∀ b : ℝ, 0 ≤ b → b ≤ 1 → P.prob (· ≤ b) = b := by
  sorry

end Foundations
