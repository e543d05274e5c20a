import Missions.Exp2.Definitions

/-! # The weights of EXP2 on any action set -/

namespace Exp2

open Foundations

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

/-- Chebyshev's sum inequality: if `g` falls where `f` rises, they are negatively correlated. -/
private theorem chebyshev {p f g : Action d → ℝ} (nonneg : ∀ a ∈ 𝒜, 0 ≤ p a) (total : sum 𝒜 p = 1)
    (opposed : ∀ a b, f a ≤ f b → g b ≤ g a) :
    ∑ a ∈ 𝒜, p a * g a * f a ≤ (∑ a ∈ 𝒜, p a * f a) * ∑ a ∈ 𝒜, p a * g a := by
  have : 0 ≤ ∑ a ∈ 𝒜, ∑ b ∈ 𝒜, (p a * f a * (p b * g b) + p a * g a * (p b * f b)
      - p a * g a * f a * p b - p a * (p b * g b * f b)) :=
    sum_nonneg fun a ha => sum_nonneg fun b hb => by
      have sign : 0 ≤ (f b - f a) * (g a - g b) := by
        rcases Std.le_total (a := f a) (b := f b) with h | h <;> have := opposed _ _ h
        · exact mul_nonneg (by grind) (by grind)
        · exact Lean.Grind.OrderedRing.mul_nonneg_of_nonpos_of_nonpos (by grind) (by grind)
      have := mul_nonneg (mul_nonneg (nonneg a ha) (nonneg b hb)) sign
      grind
  simp only [sum_add, sum_sub, sum_mul_left] at this
  simp only [sum_mul_right, total] at this
  grind

/-- Against losses that never change, EXP2 only improves, and a best action only gains weight. -/
theorem weights_monotone (h𝒜 : IsActionSet 𝒜) {η : ℝ} (hη : 0 ≤ η) (z : Fin d → ℝ) (t : Nat) :
    expectedLoss 𝒜 η (fun _ => z) (t + 1) ≤ expectedLoss 𝒜 η (fun _ => z) t ∧
      ∀ a ∈ 𝒜, (∀ b ∈ 𝒜, loss a z ≤ loss b z) →
        weights 𝒜 η (fun _ => z) t a ≤ weights 𝒜 η (fun _ => z) (t + 1) a := by
  obtain ⟨pos, total⟩ := weights_normalized h𝒜 η (fun _ => z) t
  simp only [expectedLoss, weights]
  generalize weights 𝒜 η (fun _ => z) t = p at pos total
  have mass := sum_pos h𝒜.nonempty fun a ha => mul_pos (pos a ha) (exp_pos (-η * loss a z))
  have falls {a b : Action d} (h : loss a z ≤ loss b z) :
      exp (-η * loss b z) ≤ exp (-η * loss a z) :=
    exp_le_exp.mpr (by grind [mul_le_mul_of_nonneg_left h hη])
  constructor
  · simp only [Lean.Grind.Field.div_mul]
    rw [sum_div, div_le_iff mass]
    exact chebyshev (fun a ha => Std.le_of_lt (pos a ha)) total @falls
  · intro a ha best
    rw [le_div_iff mass]
    refine mul_le_mul_of_nonneg_left ?_ (Std.le_of_lt (pos a ha))
    have := sum_le_sum fun b hb =>
      mul_le_mul_of_nonneg_left (falls (best b hb)) (Std.le_of_lt (pos b hb))
    rwa [sum_mul_right, total, Lean.Grind.Semiring.one_mul] at this

/-- The expected loss, with the weights in closed form and multiplied out. -/
theorem expectedLoss_mul (h𝒜 : IsActionSet 𝒜) (η : ℝ) (z : Nat → Fin d → ℝ) (t : Nat) :
    expectedLoss 𝒜 η z t * ∑ a ∈ 𝒜, exp (-η * ∑ s < t, loss a (z s))
      = ∑ a ∈ 𝒜, exp (-η * ∑ s < t, loss a (z s)) * loss a (z t) := by
  rw [expectedLoss, sum_congr fun a ha => by
    rw [weights_closed_form h𝒜 η z t ha, Lean.Grind.Field.div_mul], sum_div]
  exact div_mul_cancel (sum_pos h𝒜.nonempty fun _ _ => exp_pos _)

private theorem foldl_min {l : List ℝ} {x m : ℝ} (mem : m ∈ x :: l) (le : ∀ y ∈ x :: l, m ≤ y) :
    l.foldl min x = m := by
  induction l generalizing x with
  | nil => exact (List.mem_singleton.mp mem).symm
  | cons y l ih =>
    simp only [List.mem_cons, forall_eq_or_imp] at ih mem le
    exact ih (by grind only [min_eq]) ⟨by grind only [min_eq], le.2.2⟩

/-- The regret, once a best action is known. -/
theorem regret_eq {η : ℝ} {z : Nat → Fin d → ℝ} {n : Nat} {a : Action d} (ha : a ∈ 𝒜)
    (best : ∀ b ∈ 𝒜, ∑ t < n, loss a (z t) ≤ ∑ t < n, loss b (z t)) :
    regret 𝒜 η z n = ∑ t < n, expectedLoss 𝒜 η z t - ∑ t < n, loss a (z t) := by
  cases 𝒜 with
  | nil => contradiction
  | cons first rest =>
    exact congrArg _ (foldl_min (List.mem_map_of_mem (f := fun a => ∑ t < n, loss a (z t)) ha)
      (List.forall_mem_map (l := first :: rest).mpr best))

/-- With no coordinates there is no loss. -/
theorem regret_dim_zero (η : ℝ) (z : Nat → Fin 0 → ℝ) (n : Nat) : regret (hardSet 0) η z n = 0 := by
  have none (a : Action 0) (t) : loss a (z t) = 0 := rfl
  rw [regret_eq (𝒜 := hardSet 0) (List.mem_singleton_self _) fun _ _ => Std.le_refl _]
  simp only [expectedLoss, none, Lean.Grind.Semiring.mul_zero, sum_const]
  grobner

end Exp2
