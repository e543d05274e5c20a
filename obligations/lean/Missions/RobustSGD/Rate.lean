import Missions.RobustSGD.Descent

/-! # Theorem 2: the rate of convergence -/

namespace RobustSGD

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {d m : Nat} {Ω : Type} [Fintype Ω] {M : Problem ℝ d m Ω}
  {oracle : Vec ℝ d → Vec ℝ m → Vec ℝ m} {ε σ α Δ FInf : ℝ} {θ₀ : Vec ℝ d} {T : Nat}

omit [Fintype Ω] in
/-- The iterate at time `t` depends only on the samples before `t`. -/
theorem run_depends_on_past {path path' : Fin T → Ω} {t : Nat}
    (same : ∀ s : Fin T, s < t → path s = path' s) :
    M.run oracle α θ₀ path t = M.run oracle α θ₀ path' t := by
  unfold Problem.run
  congr 1
  exact List.ext_getElem (by simp) fun s hs _ => by simpa using same _ (by simp at hs; simp; omega)

/-- The sample at time `t` is fresh: it may be averaged out with the iterate held fixed. -/
theorem markov (hP : IsDist M.P) (ψ : Vec ℝ d → Vec ℝ m → ℝ) (t : Fin T) :
    𝔼 path ∼ iid M.P T, ψ (M.run oracle α θ₀ path t) (M.data (path t))
      = 𝔼 path ∼ iid M.P T, 𝔼 ω ∼ M.P, ψ (M.run oracle α θ₀ path t) (M.data ω) := by
  induction T generalizing θ₀ with
  | zero => exact t.elim0
  | succ T ih =>
    rw [expect_iid_succ, expect_iid_succ]
    cases t using Fin.cases with
    | zero => simp [Problem.run, expect_const (hP.iid T), expect_const hP]
    | succ t => exact expect_congr fun ω => by simpa [Problem.run] using ih t

/-- `one_step_bound` at the random iterate of time `t`. -/
private theorem expected_step (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) (t : Fin T) :
    𝔼 path ∼ iid M.P T, M.F (M.run oracle α θ₀ path (t + 1))
      ≤ 𝔼 path ∼ iid M.P T, M.F (M.run oracle α θ₀ path t)
        - α / 2 * 𝔼 path ∼ iid M.P T, ‖∇ M.F (M.run oracle α θ₀ path t)‖ ^ 2
        + (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2) := by
  have paths := hN.isDist.iid T
  have next (path : Fin T → Ω) :
      M.run oracle α θ₀ path (t + 1) = M.step oracle α (M.run oracle α θ₀ path t) (path t) := by
    simp [Problem.run, List.take_add_one]
  simp only [next, Problem.step]
  rw [markov hN.isDist fun θ z => M.F (θ - α • ∇ (M.ℓ · (oracle θ z)) θ), ← expect_mul_left,
    ← expect_sub, ← expect_const paths (α * M.bias ε + _), ← expect_add]
  refine expect_le_expect paths fun path => ?_
  generalize M.run oracle α θ₀ path t = θ
  have bound := one_step_bound hM hN hα short θ
  have := mul_le_mul_of_nonneg_left (hN.variance_le θ) (mul_nonneg (Lφ_nonneg hM) (sq_nonneg α))
  simp only [Problem.step] at bound
  grind

omit [Fintype Ω] in
/-- The arithmetic from the sum `S` of the expected squared gradients to their average. -/
theorem average_le {S : ℝ} (hT : 1 ≤ T) (hα : 0 < α)
    (total : α / 2 * S ≤ Δ + T * (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2)) :
    S / T ≤ 2 * M.bias ε + 2 * Δ / (α * T) + 2 * M.Lφ * α * σ ^ 2 := by
  have := div_mul_cancel (a := 2 * Δ) (mul_pos hα (cast_pos hT))
  rw [div_le_iff (cast_pos hT)]
  generalize 2 * Δ / (α * T) = start at this
  exact le_of_mul_le_mul_left (by grind_linarith) hα

/-- The steps added up, for any short enough stepsize. -/
theorem averaged_bound (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (_hσ : 0 < σ)
    (hF : IsInfOn .univ M.F FInf) (gap : M.F θ₀ - FInf ≤ Δ) (hT : 1 ≤ T) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) :
    M.averageGradientSq oracle α θ₀ T ≤ 2 * M.bias ε + 2 * Δ / (α * T) + 2 * M.Lφ * α * σ ^ 2 := by
  have paths := hN.isDist.iid T
  have progress (t : Nat) (ht : t ≤ T) :
      α / 2 * ∑ s < t, 𝔼 path ∼ iid M.P T, ‖∇ M.F (M.run oracle α θ₀ path s)‖ ^ 2
        ≤ M.F θ₀ - 𝔼 path ∼ iid M.P T, M.F (M.run oracle α θ₀ path t)
          + t * (α * M.bias ε + M.Lφ * α ^ 2 * σ ^ 2) := by
    induction t with
    | zero => simp [Problem.run, expect_const paths, cast_zero]; grind
    | succ t ih =>
      have := ih (by omega)
      have := expected_step (θ₀ := θ₀) hM hN hα short ⟨t, ht⟩
      rw [sum_range_succ, cast_succ]
      grind
  have total := progress T (Nat.le_refl T)
  have last := expect_le_expect paths fun path => hF.le (M.run oracle α θ₀ path T) trivial
  rw [expect_const paths] at last
  exact average_le hT hα (by grind_linarith)

/-- A function with a constant gradient is affine. If it is bounded below, it is constant. -/
theorem flat {F : Vec ℝ d → ℝ} (smooth : IsSmooth 0 F) (hF : IsInfOn .univ F FInf) (θ : Vec ℝ d) :
    ‖∇ F θ‖ ^ 2 = 0 := by
  refine Std.le_antisymm (Std.not_lt.mp fun pos => ?_) (sq_nonneg _)
  obtain ⟨α, far⟩ : ∃ α, α * ‖∇ F θ‖ ^ 2 = F θ - FInf + 1 := ⟨_, div_mul_cancel pos⟩
  have descent := inexact_descent smooth θ (∇ F θ) α
  have := hF.le (θ - α • ∇ F θ) trivial
  rw [inner_sub] at descent
  grind_linarith

omit [Fintype Ω] in
/-- Theorem 2 at `Lφ = 0`, where every gradient is 0. -/
theorem flat_rate (hM : M.Standing) (hε : 0 ≤ ε) (zero : M.Lφ = 0) : (∑ _t < T, (0 : ℝ)) / T
    ≤ 4 * M.L.θz ^ 2 / (M.γ - M.L.zz) * ε + 4 * σ * sqrt (M.Lφ * Δ / T) := by
  have := mul_nonneg (div_nonneg (sq_nonneg M.L.θz)
    (show 0 ≤ M.γ - M.L.zz by have := hM.γ_gt; grind_linarith)) hε
  rw [sum_eq_zero fun _ _ => rfl, show M.Lφ * Δ / T = 0 by rw [zero]; grobner, sqrt_zero]
  grind_linarith

omit [Fintype Ω] in
/-- The stepsize of Theorem 2 is short enough, and balances the last two terms of `averaged_bound`. -/
theorem best_stepsize (hM : M.Standing) (curved : M.Lφ ≠ 0) (hσ : 0 < σ) (hΔ : 0 < Δ) (hT : 1 ≤ T)
    (long : M.Lφ * Δ / σ ^ 2 ≤ T) (hα : α = sqrt (Δ / (M.Lφ * T * σ ^ 2))) :
    0 < α ∧ M.Lφ * α ≤ 1 ∧ 2 * M.bias ε + 2 * Δ / (α * T) + 2 * M.Lφ * α * σ ^ 2
      = 4 * M.L.θz ^ 2 / (M.γ - M.L.zz) * ε + 4 * σ * sqrt (M.Lφ * Δ / T) := by
  have hL := Std.lt_of_le_of_ne (Lφ_nonneg hM) (Ne.symm curved)
  have T_pos : (0 : ℝ) < T := cast_pos hT
  have σ_sq := pow_pos hσ 2
  have denominator := mul_pos (mul_pos hL T_pos) σ_sq
  have α_pos : 0 < α := hα ▸ sqrt_pos (div_pos hΔ denominator)
  obtain rfl : α ^ 2 * (M.Lφ * T * σ ^ 2) = Δ := by
    rw [hα, sq_sqrt (Std.le_of_lt (div_pos hΔ denominator)), div_mul_cancel denominator]
  clear hα
  rw [div_le_iff σ_sq] at long
  refine ⟨α_pos, le_of_sq_le_sq (le_of_mul_le_mul_left (by grind_linarith) (mul_pos T_pos σ_sq))
    (Std.le_of_lt zero_lt_one), ?_⟩
  have := Std.ne_of_lt α_pos
  have := Std.ne_of_lt T_pos
  rw [sqrt_eq (Std.le_of_lt (mul_pos (mul_pos hL α_pos) hσ)) (by grobner), Problem.bias,
    ← Lean.Grind.Field.div_div_left]
  grobner

/-- Theorem 2: the usual `1 / √T` rate, plus a floor in proportion to the oracle's error. -/
theorem rate (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (hσ : 0 < σ)
    (hF : IsInfOn .univ M.F FInf) (hΔ : 0 < Δ) (gap : M.F θ₀ - FInf ≤ Δ)
    (hT : 1 ≤ T) (long : M.Lφ * Δ / σ ^ 2 ≤ T) (hα : α = sqrt (Δ / (M.Lφ * T * σ ^ 2))) :
    M.averageGradientSq oracle α θ₀ T
      ≤ 4 * M.L.θz ^ 2 / (M.γ - M.L.zz) * ε + 4 * σ * sqrt (M.Lφ * Δ / T) := by
  by_cases zero : M.Lφ = 0
  · have smooth := (gradient_under_integral hM hN.isDist hN.data_mem).2
    simp only [Problem.averageGradientSq, flat (zero ▸ smooth) hF, expect_const (hN.isDist.iid T)]
    exact flat_rate hM hN.ε_nonneg zero
  obtain ⟨pos, short, balanced⟩ := best_stepsize (ε := ε) hM zero hσ hΔ hT long hα
  exact balanced ▸ averaged_bound hM hN hσ hF gap hT pos short

end RobustSGD
