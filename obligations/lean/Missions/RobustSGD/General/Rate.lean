import Missions.Measure.Sampling
import Missions.RobustSGD.General.Descent
import Missions.RobustSGD.Rate

/-! # Theorem 2, for any law of the data -/

namespace RobustSGD.General

open Foundations Vec Law

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω Ξ : Type} {M : Problem ℝ d m Ω} {P : Law ℝ Ω}
  {Q : Law ℝ Ξ} {ξ : Nat → Ξ → Ω} {oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m} {ε σ α Δ FInf : ℝ}
  {θ₀ : Vec ℝ d} {T : Nat}

/-- `one_step_bound` at a random point that is known before the sample `ζ` is drawn. -/
private theorem expected_step (hM : M.Standing) (hN : AssumptionN M P oracle ε σ)
    (hF : IsInfOn .univ (F M P) FInf) (hα : 0 < α) (short : M.Lφ * α ≤ 1) {𝒢 : Events Ξ} {ζ : Ξ → Ω}
    (fresh : Q.IsFresh P 𝒢 ζ) {θ : Ξ → Vec ℝ d} (known : 𝒢.MeasuresVec θ) {a : ℝ}
    (gap : Q.HasIntegral (fun x => F M P (θ x) - FInf) a) :
    Q.Integrable (fun x => ‖∇ (F M P) (θ x)‖ ^ 2) ∧
      ∃ b, Q.HasIntegral (fun x => F M P (M.step oracle α (θ x) (ζ x)) - FInf) b ∧ b ≤
        a + (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2) - α / 2 * ∫ x ∼ Q, ‖∇ (F M P) (θ x)‖ ^ 2 := by
  have smooth := (gradient_under_integral hM hN.data_mem hN.integrable).2
  have nonneg (θ) : 0 ≤ F M P θ - FInf := by have := hF.le θ trivial; grind_linarith
  have fixed (θ) : ∃ b, P.HasIntegral (fun ω => F M P (M.step oracle α θ ω) - FInf) b ∧ b ≤
      F M P θ - FInf + (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2) - α / 2 * ‖∇ (F M P) θ‖ ^ 2 := by
    obtain ⟨next, bound⟩ := one_step_bound hM hN hα short θ
    have := mul_le_mul_of_nonneg_left (hN.variance_le θ) (mul_nonneg (Lφ_nonneg hM) (sq_nonneg α))
    exact ⟨_, HasIntegral.sub next (P.hasIntegral_const FInf), by grind_linarith⟩
  have room := gap.add (Q.hasIntegral_const (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2))
  have gradient : Q.Integrable fun x => ‖∇ (F M P) (θ x)‖ ^ 2 := by
    refine (room.const_mul (1 / (α / 2))).dominates
      ((known.mono fresh.within).lipschitz (Lφ_nonneg hM) smooth.lipschitz).norm_sq fun x => ?_
    obtain ⟨b, next, le⟩ := fixed (θ x)
    have := (P.hasIntegral_const 0).le next fun _ => nonneg _
    rw [abs_eq, if_pos (sq_nonneg _), Lean.Grind.Field.div_mul, le_div_iff (half_pos hα)]
    grind_linarith
  exact ⟨gradient, fresh.integral_le (ψ := fun p => F M P (M.step oracle α (θ p.1) p.2) - FInf)
    (((step_measurable hM hN (Events.maps_fst.comp known) Events.maps_snd).differentiable
      smooth.differentiable).sub (Events.measures_const _))
    (fun _ => nonneg _) (fun x => fixed (θ x)) (room.sub (HasIntegral.const_mul gradient _))⟩

/-- The steps added up, for any short enough stepsize. -/
theorem averaged_bound (hM : M.Standing) (hN : AssumptionN M P oracle ε σ) (hξ : IsSample P Q ξ T)
    (hF : IsInfOn .univ (F M P) FInf) (gap : F M P θ₀ - FInf ≤ Δ) (hT : 1 ≤ T) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) :
    (∀ t < T, Q.Integrable fun x => ‖∇ (F M P) (run M oracle α θ₀ ξ t x)‖ ^ 2) ∧
      (∑ t < T, ∫ x ∼ Q, ‖∇ (F M P) (run M oracle α θ₀ ξ t x)‖ ^ 2) / T
        ≤ 2 * M.bias ε + 2 * Δ / (α * T) + 2 * M.Lφ * α * σ ^ 2 := by
  have known (t s : Nat) (h : s ≤ t) :
      (P.events.revealed ξ (· < t)).MeasuresVec (run M oracle α θ₀ ξ s) := by
    induction s with
    | zero => exact fun i => Events.measures_const (θ₀.coord i)
    | succ s ih => exact step_measurable hM hN (ih (Nat.le_of_lt h)) (Events.maps_revealed h)
  have step (t) (ht : t < T) {a} :=
    expected_step (a := a) hM hN hF hα short (hξ t ht) (known t t t.le_refl)
  have progress (t : Nat) (ht : t ≤ T) :
      ∃ a, Q.HasIntegral (fun x => F M P (run M oracle α θ₀ ξ t x) - FInf) a ∧
        α / 2 * ∑ s < t, ∫ x ∼ Q, ‖∇ (F M P) (run M oracle α θ₀ ξ s x)‖ ^ 2
          ≤ Δ - a + t * (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2) := by
    induction t with
    | zero =>
      exact ⟨_, Q.hasIntegral_const (F M P θ₀ - FInf), by
        rw [List.range_zero, sum_nil, cast_zero]; grind_linarith⟩
    | succ t ih =>
      obtain ⟨a, now, _⟩ := ih (Nat.le_of_lt ht)
      obtain ⟨-, b, next, _⟩ := step t ht now
      exact ⟨b, next, by clear step ih; rw [sum_range_succ, cast_succ]; grind_linarith⟩
  obtain ⟨a, last, total⟩ := progress T T.le_refl
  refine ⟨fun t ht => (step t ht (progress t (Nat.le_of_lt ht)).choose_spec.1).1,
    average_le hT hα ?_⟩
  have := (Q.hasIntegral_const 0).le last fun x => by
    have := hF.le (run M oracle α θ₀ ξ T x) trivial; grind_linarith
  grind_linarith

/-- Theorem 2: each squared gradient is integrable, and their average falls like `1 / √T` to a floor
in proportion to the oracle's error. -/
theorem rate (hM : M.Standing) (hN : AssumptionN M P oracle ε σ) (hξ : IsSample P Q ξ T) (hσ : 0 < σ)
    (hF : IsInfOn .univ (F M P) FInf) (hΔ : 0 < Δ) (gap : F M P θ₀ - FInf ≤ Δ)
    (hT : 1 ≤ T) (long : M.Lφ * Δ / σ ^ 2 ≤ T) (hα : α = sqrt (Δ / (M.Lφ * T * σ ^ 2))) :
    (∀ t < T, Q.Integrable fun x => ‖∇ (F M P) (run M oracle α θ₀ ξ t x)‖ ^ 2) ∧
      (∑ t < T, ∫ x ∼ Q, ‖∇ (F M P) (run M oracle α θ₀ ξ t x)‖ ^ 2) / T
        ≤ 4 * M.L.θz ^ 2 / (M.γ - M.L.zz) * ε + 4 * σ * sqrt (M.Lφ * Δ / T) := by
  by_cases zero : M.Lφ = 0
  · have smooth := (gradient_under_integral hM hN.data_mem hN.integrable).2
    simp only [flat (zero ▸ smooth) hF, (Q.hasIntegral_const 0).integral_eq]
    exact ⟨fun _ _ => (Q.hasIntegral_const 0).integrable, flat_rate hM hN.ε_nonneg zero⟩
  obtain ⟨pos, short, balanced⟩ := best_stepsize (ε := ε) hM zero hσ hΔ hT long hα
  exact balanced ▸ averaged_bound hM hN hξ hF gap hT pos short

end RobustSGD.General
