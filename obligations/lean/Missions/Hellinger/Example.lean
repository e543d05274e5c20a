import Missions.Hellinger.Definitions

/-! # The hypotheses of `Hellinger.subadditivity` can be met -/

namespace Hellinger.Example

open Foundations

variable {ℝ : Type} [RealField ℝ]

/-- Two bits. The first is `false` with probability `p`. After `false` the second is `next`, and
after `true` it is a fair coin. -/
def twoBits (p : ℝ) (next : Bool) : Kernels ℝ fun _ : Fin 2 => Bool := fun i x b =>
  if i = 0 then (if b then 1 - p else p) else if x 0 then 1 / 2 else if b = next then 1 else 0

theorem isSeqKernel_twoBits {p : ℝ} (h₀ : 0 ≤ p) (h₁ : p ≤ 1) (next : Bool) :
    IsSeqKernel (twoBits p next) where
  isDist i x := by
    unfold twoBits
    have : (0 : ℝ) ≤ 1 / 2 := by grind
    exact ⟨by grind, (sum_bool _).trans (by cases next <;> grind)⟩
  reads_prefix i x y same := by
    funext b
    have := same 0
    grind [twoBits]

/-- The pair of kernel families that shows that the constant cannot be 1. -/
theorem hypotheses_hold :
    IsSeqKernel (twoBits (1 / 100 : ℝ) false) ∧ IsSeqKernel (twoBits (6 / 100 : ℝ) true) :=
  ⟨isSeqKernel_twoBits (by grind) (by grind) _, isSeqKernel_twoBits (by grind) (by grind) _⟩

/-- Their laws differ: only the first draws `false` twice. -/
theorem laws_differ :
    seqLaw (twoBits (1 / 100 : ℝ) false) ≠ seqLaw (twoBits (6 / 100 : ℝ) true) := fun same => by
  have : 1 / 100 * (1 * 1) = (6 / 100 * (0 * 1) : ℝ) := congrFun same fun _ => false
  grind

end Hellinger.Example
