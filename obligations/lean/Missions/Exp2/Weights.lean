import Missions.Exp2.Definitions

/-! # The weights of EXP2 on any action set -/

namespace Exp2

variable {ℝ : Type} [RealField ℝ] {d : Nat} {𝒜 : List (Action d)}

/-- The weights of each round are positive and add up to one. -/
theorem weights_normalized (h𝒜 : IsActionSet 𝒜) (η : ℝ) (z : Nat → Fin d → ℝ) (t : Nat) :
    (∀ a ∈ 𝒜, 0 < weights 𝒜 η z t a) ∧ ∑ a ∈ 𝒜, weights 𝒜 η z t a = 1 := by
  induction t with
  | zero =>
    have size : (0 : ℝ) < 𝒜.length := cast_pos (List.length_pos_iff.mpr h𝒜.nonempty)
    have : (𝒜.length : ℝ) ≠ 0 := by grind
    simp only [weights]
    exact ⟨fun _ _ => div_pos (by grind) size, by rw [sum_const]; grind⟩
  | succ t ih =>
    have pos (a) (ha : a ∈ 𝒜) := mul_pos (ih.1 a ha) (exp_pos (-η * loss a (z t)))
    have total := sum_pos h𝒜.nonempty pos
    refine ⟨fun a ha => div_pos (pos a ha) total, (sum_div _).trans ?_⟩
    rw [Lean.Grind.Field.div_eq_mul_inv, Lean.Grind.Field.mul_inv_cancel (Std.ne_of_lt total).symm]

/-- The weight of an action falls exponentially with its loss so far. -/
theorem weights_closed_form (h𝒜 : IsActionSet 𝒜) (η : ℝ) (z : Nat → Fin d → ℝ) (t : Nat)
    {a : Action d} (_ha : a ∈ 𝒜) :
    weights 𝒜 η z t a =
      exp (-η * ∑ s < t, loss a (z s)) / ∑ b ∈ 𝒜, exp (-η * ∑ s < t, loss b (z s)) := by
  have proportional : ∃ c, ∀ b, weights 𝒜 η z t b = c * exp (-η * ∑ s < t, loss b (z s)) := by
    induction t with
    | zero =>
      refine ⟨1 / 𝒜.length, fun _ => ?_⟩
      rw [weights, List.range_zero, sum_nil, Lean.Grind.Semiring.mul_zero, exp_zero]
      grind
    | succ t ih =>
      obtain ⟨c, hc⟩ := ih
      refine ⟨c / ∑ b ∈ 𝒜, weights 𝒜 η z t b * exp (-η * loss b (z t)), fun b => ?_⟩
      rw [weights, hc b, sum_range_succ, Lean.Grind.Semiring.left_distrib, exp_add]
      grind
  obtain ⟨c, hc⟩ := proportional
  have total := (weights_normalized h𝒜 η z t).2
  simp only [hc, sum_mul_left] at total ⊢
  grind

/-- Against losses that never change, EXP2 only improves, and a best action only gains weight. -/
theorem weights_monotone (h𝒜 : IsActionSet 𝒜) {η : ℝ} (hη : 0 ≤ η) (z : Fin d → ℝ) (t : Nat) :
    expectedLoss 𝒜 η (fun _ => z) (t + 1) ≤ expectedLoss 𝒜 η (fun _ => z) t ∧
      ∀ a ∈ 𝒜, (∀ b ∈ 𝒜, loss a z ≤ loss b z) →
        weights 𝒜 η (fun _ => z) t a ≤ weights 𝒜 η (fun _ => z) (t + 1) a := by
  sorry

end Exp2
