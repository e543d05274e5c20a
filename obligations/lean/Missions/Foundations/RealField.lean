/-!
# The real numbers, by their laws

Lean's core library has no real numbers, so every mission is stated for an arbitrary complete
ordered field, written `ℝ`. Up to isomorphism the real numbers are the only one, and the laws of
`sqrt`, `exp` and `log` leave only the usual functions.

As in Mathlib, `x / 0 = 0`. Nothing is assumed of `sqrt x` for `x < 0` or of `log x` for `x ≤ 0`,
so no proof can lean on those values.
-/

namespace Foundations

open Lean.Grind

/-- A complete ordered field with its square root, exponential and logarithm. -/
class RealField (ℝ : Type) extends Field ℝ, LE ℝ, LT ℝ,
    Std.IsLinearOrder ℝ, Std.LawfulOrderLT ℝ, OrderedRing ℝ where
  /-- A nonempty set with an upper bound has a least one. -/
  exists_lub (S : ℝ → Prop) : (∃ x, S x) → (∃ b, ∀ x, S x → x ≤ b) →
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b
  /-- The square root of a nonnegative number. -/
  sqrt : ℝ → ℝ
  sqrt_nonneg {x : ℝ} : 0 ≤ x → 0 ≤ sqrt x
  sq_sqrt {x : ℝ} : 0 ≤ x → sqrt x ^ 2 = x
  /-- The exponential function. -/
  exp : ℝ → ℝ
  exp_add (x y : ℝ) : exp (x + y) = exp x * exp y
  one_add_le_exp (x : ℝ) : 1 + x ≤ exp x
  /-- The natural logarithm of a positive number. -/
  log : ℝ → ℝ
  exp_log {x : ℝ} : 0 < x → exp (log x) = x

export RealField (exists_lub sqrt sqrt_nonneg sq_sqrt exp exp_add one_add_le_exp log exp_log)

/-- A natural number may stand where a real one is expected. -/
scoped instance {ℝ : Type} [RealField ℝ] : NatCast ℝ := Semiring.natCast

end Foundations
