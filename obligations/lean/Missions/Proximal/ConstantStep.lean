import Missions.Proximal.Cycle

/-! # Propositions 4 and 5: a constant stepsize -/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat} [NeZero m] {M : Problem ℝ n m} (r : Run M) {c α : ℝ}

/-- Otherwise each late cycle would take a fixed amount off the squared distance to `y`. -/
private theorem liminf_le (hc : r.Bounded c) (constant : ∀ k, r.α k = α) {y : Vec ℝ n}
    (hy : y ∈ M.X) : LiminfLE (fun k => M.F (r.x k)) (M.F y + α * r.K c / 2) := by
  refine fun ε hε N => Classical.byContradiction fun far => ?_
  have hα : 0 < α := constant 0 ▸ r.α_pos 0
  have falls (j : Nat) :
      ‖r.x (m * (N + 1 + j)) - y‖ ^ 2 ≤ ‖r.x (m * (N + 1)) - y‖ ^ 2 - 2 * (j * (α * ε)) := by
    induction j with
    | zero => grind [cast_zero]
    | succ j ih =>
      have late := Nat.le_mul_of_pos_left (N + 1 + j) (Nat.pos_of_neZero m)
      have cycle := cycle_estimate r hc hy (Nat.dvd_mul_right m (N + 1 + j)) (by omega)
      have gap := mul_le_mul_of_nonneg_left
        (Std.le_of_not_ge fun h => far ⟨m * (N + 1 + j), by omega, h⟩) (Std.le_of_lt hα)
      rw [constant] at cycle
      rw [cast_succ, ← Nat.add_assoc, Nat.mul_succ m (N + 1 + j)]
      grind
  obtain ⟨j, many⟩ := exists_nat_ge ((‖r.x (m * (N + 1)) - y‖ ^ 2 + 1) / (α * ε))
  rw [div_le_iff (mul_pos hα hε)] at many
  grind [falls j, sq_nonneg ‖r.x (m * (N + 1 + j)) - y‖, sq_nonneg ‖r.x (m * (N + 1)) - y‖]

/-- Proposition 4: a constant stepsize comes within `α * K / 2` of the infimum. -/
theorem constant_step_error (hc : r.Bounded c) (constant : ∀ k, r.α k = α) :
    (M.Unbounded → LiminfIsNegInfinity fun k => M.F (r.x k)) ∧
      ∀ FInf, IsInfOn M.X M.F FInf → LiminfLE (fun k => M.F (r.x k)) (FInf + α * r.K c / 2) := by
  refine ⟨fun unbounded b => ?_, fun FInf inf ε hε N => ?_⟩
  · obtain ⟨y, hy, low⟩ := unbounded (b - α * r.K c / 2)
    intro ε hε N
    obtain ⟨k, hk, close⟩ := liminf_le r hc constant hy ε hε N
    exact ⟨k, hk, by grind⟩
  · obtain ⟨y, hy, low⟩ := inf.exists_le (half_pos hε)
    obtain ⟨k, hk, close⟩ := liminf_le r hc constant hy (ε / 2) (by grind) N
    exact ⟨k, hk, by grind⟩

/-- Proposition 5: how many steps that takes, if the first cycle behaves like the others.
Here `dist` is the distance from `x 0` to the minimizers, and `cycles` is `⌊dist ^ 2 / (α * ε)⌋`. -/
theorem iteration_count (hc : r.Bounded c) (constant : ∀ k, r.α k = α)
    (feasible : r.x 0 ∈ M.X) (first : r.GentleCycle c 0)
    {xStar : Vec ℝ n} (best : xStar ∈ M.minimizers)
    {ε dist : ℝ} (hε : 0 < ε) (hdist : IsInfOn M.minimizers (fun y => ‖r.x 0 - y‖) dist)
    {cycles : Nat} (floor : cycles ≤ dist ^ 2 / (α * ε) ∧ dist ^ 2 / (α * ε) < cycles + 1) :
    ∃ k ≤ m * cycles, M.F (r.x k) ≤ M.F xStar + (α * r.K c + ε) / 2 := by
  apply Classical.byContradiction fun far => ?_
  have hα : 0 < α := constant 0 ▸ r.α_pos 0
  -- Then each cycle takes `α * ε` off the squared distance to each minimizer.
  have falls {y} (hy : y ∈ M.minimizers) (j : Nat) (hj : j ≤ cycles + 1) :
      ‖r.x (m * j) - y‖ ^ 2 ≤ ‖r.x 0 - y‖ ^ 2 - j * (α * ε) := by
    clear floor
    induction j with
    | zero => rw [Nat.mul_zero, cast_zero]; grind_linarith
    | succ j ih =>
      have := ih (Nat.le_of_lt hj)
      have start := Nat.dvd_mul_right m j
      obtain ⟨inside, gentle⟩ : r.x (m * j) ∈ M.X ∧ r.GentleCycle c (m * j) := by
        rcases (m * j).eq_zero_or_pos with zero | later
        · exact zero ▸ ⟨feasible, first⟩
        · exact ⟨r.x_mem later, hc.gentle _ start later⟩
      have cycle := gentle_cycle_estimate r hc hy.1 start inside gentle
      have := mul_le_mul_of_nonneg_left (Std.le_of_not_ge fun h =>
        far ⟨m * j, Nat.mul_le_mul_left m (Nat.le_of_lt_succ hj), h⟩) (Std.le_of_lt hα)
      rw [constant, Std.le_antisymm (hy.2 _ best.1) (best.2 _ hy.1)] at cycle
      rw [cast_succ, Nat.mul_succ]
      grind_linarith
  have total := mul_nonneg (cast_nonneg (cycles + 1)) (Std.le_of_lt (mul_pos hα hε))
  have distant := sq_le_sq (sqrt_nonneg total) <| hdist.greatest _ fun y hy =>
    sqrt_le total (norm_nonneg _) <| by
      have := falls hy _ (Nat.le_refl _)
      have := sq_nonneg ‖r.x (m * (cycles + 1)) - y‖
      clear floor
      grind_linarith
  rw [sq_sqrt total, cast_succ, ← le_div_iff (mul_pos hα hε)] at distant
  exact Std.not_le_of_gt floor.2 distant

end Proximal
