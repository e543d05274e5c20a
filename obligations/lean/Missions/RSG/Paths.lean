import Missions.Foundations.Descent
import Missions.RSG.Definitions

/-! # What holds on every path, whatever the noise -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} {M : Method ℝ n Ω Ξ}

/-- A step goes against the true gradient plus the oracle's error. -/
theorem step_eq (k : Nat) (ω : Ω) :
    M.x (k + 1) ω - M.x k ω = (-M.γ k) • (M.g k ω + M.δ k ω) := by
  rw [Method.x, Method.δ]; coordinatewise

/-- (2.8): one step, for any real stepsize. -/
theorem one_step (hM : M.Standing) (k : Nat) (ω : Ω) :
    M.f (M.x (k + 1) ω) ≤ M.f (M.x k ω) - M.w k / 2 * ‖M.g k ω‖ ^ 2
      - (M.γ k - M.L * M.γ k ^ 2) * ⟪M.g k ω, M.δ k ω⟫ + M.L / 2 * M.γ k ^ 2 * ‖M.δ k ω‖ ^ 2 := by
  have descent := (abs_le.mp (descent_lemma hM.smooth (M.x k ω) (M.x (k + 1) ω))).2
  rw [step_eq, ← Method.g] at descent
  rw [Method.w]
  expand_inner

/-- (2.9): the steps added up, first with the last iterate and then with the infimum. -/
theorem path_sum (hM : M.Standing) {N : Nat} (_hN : 1 ≤ N) (ω : Ω) :
    let noise := M.L / 2 * ∑ k < N, M.γ k ^ 2 * ‖M.δ k ω‖ ^ 2
      - ∑ k < N, (M.γ k - M.L * M.γ k ^ 2) * ⟪M.g k ω, M.δ k ω⟫
    ∑ k < N, M.w k / 2 * ‖M.g k ω‖ ^ 2 ≤ M.f M.start - M.f (M.x N ω) + noise ∧
      ∑ k < N, M.w k / 2 * ‖M.g k ω‖ ^ 2 ≤ M.f M.start - M.fInf + noise := by
  refine (and_iff_left_of_imp fun _ => ?_).mpr ?_
  · have := hM.isInf.le (M.x N ω) trivial
    grind
  clear _hN
  induction N with
  | zero => simp only [List.range_zero, sum_nil, Method.x]; grind
  | succ N ih =>
    have := one_step hM N ω
    simp only [sum_range_succ]
    grind

/-- The iterate `x k` is known before step `k`. -/
theorem iterate_measurable {ℱ : Nat → Partition Ω} (hℱ : M.Adapted ℱ) (k : Nat) :
    Measurable (ℱ k) (M.x k) := by
  intro ω ω' same
  induction k with
  | zero => rfl
  | succ k ih => simp only [Method.x, ih (hℱ.filtration k ω ω' same), hℱ.measurable k ω ω' same]

theorem w_pos {N k : Nat} (hM : M.Standing) (hγ : M.ShortSteps N) (hk : k < N) : 0 < M.w k := by
  have short := mt (div_le_iff hM.L_pos).mpr (Std.not_le_of_gt (hγ.γ_lt k hk))
  have : 0 < M.γ k * (2 - M.γ k * M.L) := mul_pos (hγ.γ_pos k hk) (by grind_linarith)
  rw [Method.w]; grind_linarith

/-- Short steps have positive weights, so the law of the output is well defined. -/
theorem W_pos {N : Nat} (hM : M.Standing) (hγ : M.ShortSteps N) : 0 < M.W N :=
  sum_pos (by have := hγ.N_pos; simp; omega) fun _ hk => w_pos hM hγ (List.mem_range.mp hk)

/-- How fast the gradient can grow in one step. -/
theorem gradient_growth (hM : M.Standing) (k : Nat) (ω : Ω) :
    ‖M.g (k + 1) ω‖ ≤ (1 + M.L * |M.γ k|) * ‖M.g k ω‖ + M.L * |M.γ k| * ‖M.δ k ω‖ := by
  have moved := hM.smooth.lipschitz (M.x (k + 1) ω) (M.x k ω)
  rw [step_eq, norm_smul, show |(-M.γ k)| = |M.γ k| by grind, ← Method.g, ← Method.g] at moved
  have triangle := norm_add_le (M.g (k + 1) ω - M.g k ω) (M.g k ω)
  rw [show M.g (k + 1) ω - M.g k ω + M.g k ω = M.g (k + 1) ω by coordinatewise] at triangle
  have := mul_le_mul_of_nonneg_left (norm_add_le (M.g k ω) (M.δ k ω))
    (mul_nonneg (Std.le_of_lt hM.L_pos) (abs_nonneg (M.γ k)))
  grind_linarith

/-- The arithmetic from (2.11) to Theorem 2.1 a), where `s k` is the expected squared gradient. -/
theorem average_le {N : Nat} {σ : ℝ} {s : Nat → ℝ} (hM : M.Standing) (hγ : M.ShortSteps N)
    (total : ∑ k < N, M.w k / 2 * s k
      ≤ M.f M.start - M.fInf + M.L * σ ^ 2 / 2 * ∑ k < N, M.γ k ^ 2) :
    (∑ k < N, M.w k * s k) / M.W N / M.L ≤ (M.DfSq + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  simp only [Lean.Grind.Field.div_mul (y := (2 : ℝ)), sum_div] at total
  have scaled : (∑ k < N, M.w k * s k) / M.L ≤ M.DfSq + σ ^ 2 * ∑ k < N, M.γ k ^ 2 := by
    have : M.DfSq * M.L = 2 * (M.f M.start - M.fInf) := div_mul_cancel hM.L_pos
    rw [div_le_iff hM.L_pos]
    grind_linarith
  have := div_le_div_right scaled (Std.le_of_lt (W_pos hM hγ))
  grind_linarith

end RSG
