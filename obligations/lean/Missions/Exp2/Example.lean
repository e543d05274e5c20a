import Missions.Exp2.HardSet

/-! # The hypotheses of `Exp2.lower_bound` can be met -/

namespace Exp2.Example

open Foundations

/-- With `d = n = 4` the hypotheses hold, and the hard set is a legal set of four actions. -/
theorem hypotheses_hold : 4 ∣ 4 ∧ 4 ≤ 4 ∧ IsActionSet (hardSet 4) ∧ (hardSet 4).length = 4 :=
  ⟨by decide, by decide, isActionSet_hardSet (by decide), by decide⟩

/-- In dimension 8 there are `2 * (4 choose 2)` actions. -/
theorem twelve_actions : (hardSet 8).length = 12 := by decide +kernel

end Exp2.Example
