import Missions.Proximal.Steps

/-! # Proposition 3: a whole cycle -/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat} [NeZero m] {M : Problem ℝ n m} (r : Run M) {c : ℝ}
  {k j : Nat} {y : Vec ℝ n}

/-- Every iterate but the first is a projection. -/
theorem Run.x_mem (later : 0 < k) : r.x k ∈ M.X := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.mpr later
  have step := r.step k
  generalize r.variant = variant at step
  cases variant <;> exact step.2.1.1

private theorem x_mem_from (feasible : r.x k ∈ M.X) : ∀ j, r.x (k + j) ∈ M.X
  | 0 => feasible
  | _ + 1 => r.x_mem (Nat.succ_pos _)

theorem Run.Bounded.nonneg {r : Run M} (hc : r.Bounded c) : 0 ≤ c :=
  Std.le_trans (norm_nonneg _) (hc.u_le 0)

/-- Step `j` of a cycle uses component `j` and the stepsize of the cycle's start. -/
private theorem step_within (start : m ∣ k) (j : Fin m) : IsStep M.X (M.f j) (M.h j) (r.α k)
    (r.x (k + j)) (r.z (k + j)) (r.x (k + j + 1)) (r.u (k + j)) (r.v (k + j)) r.variant := by
  have component : Fin.ofNat m (k + j) = j := by
    obtain ⟨q, rfl⟩ := start
    exact Fin.ext ((Nat.mul_add_mod m q j).trans (Nat.mod_eq_of_lt j.isLt))
  simpa only [component, r.α_cyclic k start j j.isLt] using r.step (k + j)

/-- How far the iterates drift within a cycle. -/
theorem drift_le (hc : r.Bounded c) (start : m ∣ k) (feasible : r.x k ∈ M.X) (hj : j ≤ m) :
    ‖r.x (k + j) - r.x k‖ ≤ 2 * r.α k * c * j := by
  induction j with
  | zero => rw [Nat.add_zero, norm_sub_self, cast_zero]; grind_linarith
  | succ j ih =>
    have := ih (Nat.le_of_lt hj)
    have : ‖r.x (k + (j + 1)) - r.x (k + j)‖ ≤ _ := step_length M (r.α_pos k)
      (step_within r start ⟨j, hj⟩) (x_mem_from r feasible j) (hc.u_le _) (hc.v_le _)
    have := norm_sub_le (r.x (k + (j + 1))) (r.x (k + j)) (r.x k)
    rw [cast_succ]
    grind_linarith

/-- One step of a cycle, with its component taken at the cycle's start. -/
private theorem step_estimate (hc : r.Bounded c) (hy : y ∈ M.X) (start : m ∣ k)
    (feasible : r.x k ∈ M.X) (gentle : r.GentleCycle c k) (j : Fin m) :
    ‖r.x (k + j + 1) - y‖ ^ 2 ≤ ‖r.x (k + j) - y‖ ^ 2
      - 2 * r.α k * (M.f j (r.x k) + M.h j (r.x k) - (M.f j y + M.h j y))
      + r.α k ^ 2 * c ^ 2 * (8 * j.val + 5) := by
  have hα := r.α_pos k
  have step := step_within r start j
  have inside := x_mem_from r feasible j
  have drift := drift_le r hc start feasible (Nat.le_of_lt j.isLt)
  rw [norm_sub_comm] at drift
  have falls {ψ : Vec ℝ n → ℝ} {p q : Vec ℝ n} {b : ℝ} (h : Run.FallsGently c ψ p q)
      (close : ‖p - q‖ ≤ b) : r.α k * (ψ p - ψ q) ≤ r.α k * (c * b) :=
    mul_le_mul_of_nonneg_left (Std.le_trans h (mul_le_mul_of_nonneg_left close hc.nonneg))
      (Std.le_of_lt hα)
  replace gentle := gentle j
  by_cases last : r.variant = .proxLast
  · rw [last] at step gentle
    have := step_estimate_prox_last M hα step (hc.v_le _) hy
    have := falls gentle.1 drift
    have := falls gentle.2.1 drift
    have := falls gentle.2.2 <|
      norm_sub_comm (ℝ := ℝ) _ _ ▸ step_length M hα step inside (hc.u_le _) (hc.v_le _)
    clear gentle step
    grind_linarith
  have first : r.variant = .proxFirst ∨ r.variant = .proxFirstFree := by
    cases h : r.variant <;> simp_all only [true_or, or_true, not_true]
  have := step_estimate_prox_first M first hα step (hc.v_le _) hy
  have close : ‖r.x k - r.z (k + j)‖ ≤ r.α k * c * (2 * j.val + 1) := by
    have half := half_step_length M hα step inside (hc.u_le _) (hc.v_le _)
    have := norm_sub_le (r.x k) (r.x (k + j)) (r.z (k + j))
    rw [norm_sub_comm] at half
    clear gentle step first
    grind_linarith
  obtain ⟨f_falls, h_falls⟩ : Run.FallsGently c (M.f j) (r.x k) (r.z (k + j)) ∧
      Run.FallsGently c (M.h j) (r.x k) (r.z (k + j)) := by
    rcases first with h | h <;> rwa [h] at gentle
  have := falls f_falls close
  have := falls h_falls close
  clear gentle step first
  grind_linarith

/-- The errors of the steps add up to `(4 m² + m) c²`. For (21) the report's `K` is larger. -/
theorem le_K (c : ℝ) : (4 * (m : ℝ) ^ 2 + m) * c ^ 2 ≤ r.K c := by
  refine mul_le_mul_of_nonneg_right ?_ (sq_nonneg c)
  have pos := cast_pos (ℝ := ℝ) (Nat.pos_of_neZero m)
  have := Std.ne_of_lt pos
  have expand (b : ℝ) : (4 + b / m) * (m : ℝ) ^ 2 = 4 * (m : ℝ) ^ 2 + b * m := by grobner
  unfold Run.β
  split <;> rw [expand] <;> grind_linarith

theorem K_nonneg (c : ℝ) : 0 ≤ r.K c := by
  refine Std.le_trans (mul_nonneg ?_ (sq_nonneg c)) (le_K r c)
  have := sq_nonneg (m : ℝ)
  have := cast_nonneg (ℝ := ℝ) m
  grind_linarith

/-- (27) for any cycle that starts in `X` and meets the assumption, be it the first. -/
theorem gentle_cycle_estimate (hc : r.Bounded c) (hy : y ∈ M.X) (start : m ∣ k)
    (feasible : r.x k ∈ M.X) (gentle : r.GentleCycle c k) :
    ‖r.x (k + m) - y‖ ^ 2
      ≤ ‖r.x k - y‖ ^ 2 - 2 * r.α k * (M.F (r.x k) - M.F y) + r.α k ^ 2 * r.K c := by
  let gap (i : Fin m) := M.f i (r.x k) + M.h i (r.x k) - (M.f i y + M.h i y)
  have steps (j : Nat) (hj : j ≤ m) : ‖r.x (k + j) - y‖ ^ 2 ≤ ‖r.x k - y‖ ^ 2
      - 2 * r.α k * ∑ i < j, gap (.ofNat m i) + r.α k ^ 2 * ((4 * (j : ℝ) ^ 2 + j) * c ^ 2) := by
    induction j with
    | zero => rw [Nat.add_zero, List.range_zero, sum_nil, cast_zero]; grind_linarith
    | succ j ih =>
      have := ih (Nat.le_of_lt hj)
      have : ‖r.x (k + (j + 1)) - y‖ ^ 2 ≤ ‖r.x (k + j) - y‖ ^ 2 - 2 * r.α k * gap ⟨j, hj⟩
        + r.α k ^ 2 * c ^ 2 * (8 * j + 5) := step_estimate r hc hy start feasible gentle ⟨j, hj⟩
      rw [sum_range_succ, cast_succ,
        show Fin.ofNat m j = ⟨j, hj⟩ from Fin.ext (Nat.mod_eq_of_lt hj)]
      clear_value gap
      grind_linarith
  have whole := steps m m.le_refl
  rw [← sum_fin, show ∑ i, gap (.ofNat m (i : Fin m)) = M.F (r.x k) - M.F y by
    simp only [Fin.ofNat_val_eq_self]; exact sum_sub] at whole
  have := mul_le_mul_of_nonneg_left (le_K r c) (sq_nonneg (r.α k))
  grind_linarith

/-- Proposition 3: each cycle but the first acts like a subgradient step on `F`. -/
theorem cycle_estimate (hc : r.Bounded c) {y : Vec ℝ n} (hy : y ∈ M.X) {k : Nat} (start : m ∣ k)
    (later : 0 < k) :
    ‖r.x (k + m) - y‖ ^ 2
      ≤ ‖r.x k - y‖ ^ 2 - 2 * r.α k * (M.F (r.x k) - M.F y) + r.α k ^ 2 * r.K c :=
  gentle_cycle_estimate r hc hy start (r.x_mem later) (hc.gentle k start later)

end Proximal
