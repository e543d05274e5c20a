import Missions.Proximal.Steps

/-! # Propositions 3 to 6: a whole cycle, and convergence -/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat} [NeZero m] {M : Problem ℝ n m} (r : Run M) {c α : ℝ}

/-- Proposition 3: each cycle but the first acts like a subgradient step on `F`. -/
theorem cycle_estimate (hc : r.Bounded c) {y : Vec ℝ n} (hy : y ∈ M.X) {k : Nat} (start : m ∣ k)
    (later : 0 < k) :
    ‖r.x (k + m) - y‖ ^ 2
      ≤ ‖r.x k - y‖ ^ 2 - 2 * r.α k * (M.F (r.x k) - M.F y) + r.α k ^ 2 * r.K c := by
  sorry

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
  · obtain ⟨y, hy, low⟩ : ∃ y ∈ M.X, M.F y < FInf + ε / 2 :=
      Classical.byContradiction fun _ => by have := inf.greatest (FInf + ε / 2); grind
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
  sorry

/-- A nonnegative sequence that falls, but for summable errors, converges. -/
theorem almost_monotone {Y Z W : Nat → ℝ} (hY : ∀ k, 0 ≤ Y k) (hZ : ∀ k, 0 ≤ Z k)
    (_hW : ∀ k, 0 ≤ W k) (step : ∀ k, Y (k + 1) ≤ Y k - Z k + W k) (summable : Summable W) :
    ∃ l, Tendsto Y l := by
  obtain ⟨s, hs⟩ := summable
  have rising (k) : ∑ j < k, W j - Y k ≤ ∑ j < k + 1, W j - Y (k + 1) := by
    rw [sum_range_succ]; grind [hZ k, step k]
  obtain ⟨N, near⟩ := hs 1 (by grind)
  obtain ⟨l, hl⟩ := exists_tendsto_of_rising (a := fun k => ∑ j < k, W j - Y k) (b := s + 1) rising
    fun k => Std.le_trans (le_of_rising rising (Nat.le_add_right k N)) <| by
      have := abs_le.mp (near (k + N) (by omega))
      grind [hY (k + N)]
  refine ⟨s - l, fun ε hε => ?_⟩
  obtain ⟨N₁, h₁⟩ := hs (ε / 2) (by grind)
  obtain ⟨N₂, h₂⟩ := hl (ε / 2) (by grind)
  refine ⟨N₁ + N₂, fun k hk => abs_le.mpr ?_⟩
  have := abs_le.mp (h₁ k (by omega))
  have := abs_le.mp (h₂ k (by omega))
  constructor <;> grind

/-- Proposition 6: with diminishing stepsizes the method reaches the infimum, be it finite or not.
If there is a minimizer and the squared stepsizes are summable, the iterates converge to one. -/
theorem diminishing_step_convergence (hc : r.Bounded c) (vanishing : Tendsto r.α 0)
    (divergent : SumsToInfinity r.α) :
    (M.Unbounded → LiminfIsNegInfinity fun k => M.F (r.x k)) ∧
      (∀ FInf, IsInfOn M.X M.F FInf → HasLiminf (fun k => M.F (r.x k)) FInf) ∧
      ((∃ y, y ∈ M.minimizers) → Summable (fun k => r.α k ^ 2) →
        ∃ xStar ∈ M.minimizers, Tendsto (fun k => ‖r.x k - xStar‖) 0) := by
  sorry

end Proximal
