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

end RSG
