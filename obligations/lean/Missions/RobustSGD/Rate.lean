import Missions.RobustSGD.Descent

/-! # Theorem 2: the rate of convergence -/

namespace RobustSGD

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

/-- The steps added up, for any short enough stepsize. -/
theorem averaged_bound (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (hσ : 0 < σ)
    (hF : IsInfOn .univ M.F FInf) (gap : M.F θ₀ - FInf ≤ Δ) (hT : 1 ≤ T) (hα : 0 < α)
    (short : M.Lφ * α ≤ 1) :
    M.averageGradientSq oracle α θ₀ T ≤ 2 * M.bias ε + 2 * Δ / (α * T) + 2 * M.Lφ * α * σ ^ 2 := by
  sorry

/-- Theorem 2: the usual `1 / √T` rate, plus a floor in proportion to the oracle's error. -/
theorem rate (hM : M.Standing) (hN : M.AssumptionN oracle ε σ) (hσ : 0 < σ) (hL : 0 < M.Lφ)
    (hF : IsInfOn .univ M.F FInf) (hΔ : 0 < Δ) (gap : M.F θ₀ - FInf ≤ Δ)
    (hT : 1 ≤ T) (long : M.Lφ * Δ / σ ^ 2 ≤ T) (hα : α = sqrt (Δ / (M.Lφ * T * σ ^ 2))) :
    M.averageGradientSq oracle α θ₀ T
      ≤ 4 * M.L.θz ^ 2 / (M.γ - M.L.zz) * ε + 4 * σ * sqrt (M.Lφ * Δ / T) := by
  have T_pos : (0 : ℝ) < T := cast_pos hT
  have σ_sq : 0 < σ ^ 2 := by grind [mul_pos hσ hσ]
  have denominator := mul_pos (mul_pos hL T_pos) σ_sq
  have α_pos : 0 < α := hα ▸ sqrt_pos (div_pos hΔ denominator)
  have α_sq : α ^ 2 * (M.Lφ * T * σ ^ 2) = Δ := by
    rw [hα, sq_sqrt (Std.le_of_lt (div_pos hΔ denominator)), Lean.Grind.Field.div_mul_cancel (by grind)]
  have short : M.Lφ * α ≤ 1 := by
    rw [div_le_iff σ_sq, ← α_sq] at long
    exact le_of_sq_le_sq (le_of_mul_le_mul_left (by grind) (mul_pos T_pos σ_sq)) (by grind)
  have : α ≠ 0 ∧ (T : ℝ) ≠ 0 := by grind
  have root : sqrt (M.Lφ * Δ / T) = M.Lφ * α * σ :=
    sqrt_eq (Std.le_of_lt (mul_pos (mul_pos hL α_pos) hσ)) (by grind)
  refine Std.le_trans (averaged_bound hM hN hσ hF gap hT α_pos short) (Std.le_of_eq ?_)
  rw [root, Problem.bias, show 2 * Δ / (α * T) = 2 * M.Lφ * α * σ ^ 2 by grind]
  grind

end RobustSGD
