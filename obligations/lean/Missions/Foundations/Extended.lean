import Missions.Foundations.Order

/-! # The real numbers with `+∞`, where the Kullback–Leibler divergence takes its values -/

namespace Foundations

open Classical

/-- A real number or `+∞`. -/
inductive Extended (ℝ : Type) where
  | finite (a : ℝ)
  | infinity

namespace Extended

variable {ℝ : Type} [RealField ℝ]

instance : Zero (Extended ℝ) := ⟨finite 0⟩

instance : LE (Extended ℝ) where
  le
    | finite a, finite b => a ≤ b
    | infinity, finite _ => False
    | _, infinity => True

instance : Add (Extended ℝ) where
  add
    | finite a, finite b => finite (a + b)
    | _, _ => infinity

/-- Scaling by a nonnegative weight, with `0 • ∞ = 0`. -/
noncomputable instance : SMul ℝ (Extended ℝ) where
  smul
    | c, finite a => finite (c * a)
    | c, infinity => if c = 0 then 0 else infinity

end Extended

end Foundations
