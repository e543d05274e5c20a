import Missions.Foundations.Compactness
import Missions.Foundations.Continuity
import Missions.Proximal.Cycle

/-! # Proposition 6: convergence with diminishing stepsizes -/

namespace Proximal

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n m : Nat} [NeZero m] {M : Problem ℝ n m} (r : Run M) {c : ℝ}
  {y : Vec ℝ n}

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

private theorem le_cycle_start (j : Nat) : j ≤ m * j :=
  Nat.le_mul_of_pos_left j (Nat.pos_of_neZero m)

/-- A sum over the steps grows by `m` equal terms in each cycle. -/
private theorem sum_cycle (F : ℝ → ℝ) (j : Nat) :
    ∑ k < m * (j + 1), F (r.α k) = ∑ k < m * j, F (r.α k) + m * F (r.α (m * j)) := by
  rw [Nat.mul_succ, List.range_add, sum_append, sum_map,
    sum_congr (l := List.range m) fun i hi => by
      rw [r.α_cyclic _ (Nat.dvd_mul_right m j) i (List.mem_range.mp hi)],
    sum_const, List.length_range]

/-- Cycles start almost as low as `y` again and again. Otherwise the squared distance to `y` would
fall in proportion to the sum of the stepsizes. -/
private theorem often_low (hc : r.Bounded c) (vanishing : Tendsto r.α 0)
    (divergent : SumsToInfinity r.α) (hy : y ∈ M.X) :
    LiminfLE (fun j => M.F (r.x (m * j))) (M.F y) := by
  refine fun ε hε N => Classical.byContradiction fun far => ?_
  have K_pos : 0 < r.K c + 1 := by have := K_nonneg r c; grind_linarith
  obtain ⟨N', small⟩ := vanishing _ (div_pos hε K_pos)
  let E (j : Nat) := m * ‖r.x (m * j) - y‖ ^ 2 + ε * ∑ k < m * j, r.α k
  have falls (j) (late : N + N' < j) : E (j + 1) ≤ E j := by
    have := le_cycle_start (m := m) j
    have hα := Std.le_of_lt (r.α_pos (m * j))
    have cycle := cycle_estimate r hc hy (Nat.dvd_mul_right m j) (by omega)
    have gap := mul_le_mul_of_nonneg_left (Std.le_of_not_ge fun h => far ⟨j, by omega, h⟩) hα
    have short := mul_le_mul_of_nonneg_left
      ((le_div_iff K_pos).mp (abs_le.mp (small (m * j) (by omega))).2) hα
    have := sq_nonneg (r.α (m * j))
    have := mul_le_mul_of_nonneg_left (a := ‖r.x (m * j + m) - y‖ ^ 2 + ε * r.α (m * j))
      (b := ‖r.x (m * j) - y‖ ^ 2) (by grind_linarith) (cast_nonneg m)
    dsimp only [E]
    rw [sum_cycle r (fun α => α), Nat.mul_succ]
    clear cycle gap short
    grind_linarith
  have bounded (j) : E (N + N' + 1 + j) ≤ E (N + N' + 1) := by
    induction j with
    | zero => exact Std.le_refl _
    | succ j ih => exact Std.le_trans (falls (N + N' + 1 + j) (by omega)) ih
  obtain ⟨j, large⟩ := divergent ((E (N + N' + 1) + 1) / ε)
  have := (div_le_iff hε).mp
    (large _ (Nat.le_trans (by omega) (le_cycle_start (m := m) (N + N' + 1 + j))))
  have := mul_nonneg (cast_nonneg m) (sq_nonneg ‖r.x (m * (N + N' + 1 + j)) - y‖)
  have : m * ‖r.x (m * (N + N' + 1 + j)) - y‖ ^ 2 + ε * ∑ k < m * (N + N' + 1 + j), r.α k ≤ _ :=
    bounded j
  clear_value E
  grind_linarith

/-- From cycle to cycle, the squared distance to a minimizer converges. -/
private theorem distance_converges (hc : r.Bounded c) (summable : Summable fun k => r.α k ^ 2)
    (hy : y ∈ M.minimizers) : ∃ l, Tendsto (fun j => ‖r.x (m * (j + 1)) - y‖ ^ 2) l := by
  have error (j : Nat) := mul_nonneg (sq_nonneg (r.α (m * (j + 1)))) (K_nonneg r c)
  refine almost_monotone (fun _ => sq_nonneg _) (fun _ => Std.le_refl 0) error (fun j => ?_) ?_
  · have later : 0 < m * (j + 1) := Nat.lt_of_lt_of_le j.succ_pos (le_cycle_start _)
    have := cycle_estimate r hc hy.1 (Nat.dvd_mul_right m (j + 1)) later
    have := mul_le_mul_of_nonneg_left (hy.2 _ (r.x_mem later))
      (Std.le_of_lt (r.α_pos (m * (j + 1))))
    rw [Nat.mul_succ m (j + 1)]
    grind_linarith
  obtain ⟨b, bound⟩ := (summable_iff fun _ => sq_nonneg _).mp summable
  have starts (J : Nat) : ∑ j < J, r.α (m * (j + 1)) ^ 2 ≤ ∑ k < m * (J + 1), r.α k ^ 2 := by
    induction J with
    | zero => exact sum_sq_nonneg
    | succ J ih =>
      have := mul_le_mul_of_nonneg_right (cast_le (Nat.pos_of_neZero m))
        (sq_nonneg (r.α (m * (J + 1))))
      rw [cast_succ, cast_zero] at this
      rw [sum_range_succ, sum_cycle r (· ^ 2) (J + 1)]
      grind_linarith
  exact (summable_iff error).mpr ⟨b * r.K c, fun J => sum_mul_right (r.K c) ▸
    mul_le_mul_of_nonneg_right (Std.le_trans (starts J) (bound _)) (K_nonneg r c)⟩

omit [NeZero m] in
private theorem F_convex : ConvexOn .univ M.F := fun x hx y hy t h₀ h₁ => by
  simp only [Problem.F, ← sum_mul_left, ← sum_add]
  refine sum_le_sum fun i _ => ?_
  have := M.f_convex i x hx y hy t h₀ h₁
  have := M.h_convex i x hx y hy t h₀ h₁
  grind_linarith

/-- The starts of the low cycles are bounded, so they cluster, and they do so at a minimizer. -/
private theorem exists_cluster (hc : r.Bounded c) (vanishing : Tendsto r.α 0)
    (divergent : SumsToInfinity r.α) (summable : Summable fun k => r.α k ^ 2)
    (hy : y ∈ M.minimizers) :
    ∃ p ∈ M.minimizers, IsClusterPoint (fun j => r.x (m * (j + 1))) p := by
  obtain ⟨l, converges⟩ := distance_converges r hc summable hy
  obtain ⟨N, near⟩ := converges 1 zero_lt_one
  obtain ⟨φ, e, low, small⟩ := exists_sequence
    (good := fun k ε j => N + k ≤ j ∧ M.F (r.x (m * (j + 1))) ≤ M.F y + ε) fun k ε hε => by
      obtain ⟨j, late, low⟩ := often_low r hc vanishing divergent hy.1 ε hε (N + k + 1)
      exact ⟨j - 1, by omega, by rwa [Nat.sub_add_cancel (by omega)]⟩
  obtain ⟨p, cluster⟩ := exists_clusterPoint (x := fun k => r.x (m * (φ k + 1))) (c := y)
    (b := sqrt (l + 1)) fun k => le_sqrt <| by
      have := (abs_le.mp (near (φ k) (Nat.le_of_add_right_le (low k).1))).2
      grind_linarith
  obtain ⟨inside, le⟩ := (F_convex.continuousOn M.X).limit_le M.closed (p := p) (b := M.F y)
    fun ε hε => by
      obtain ⟨N', small⟩ := small ε hε
      obtain ⟨k, late, close⟩ := cluster ε hε N'
      exact ⟨_, r.x_mem (Nat.lt_of_lt_of_le (φ k).succ_pos (le_cycle_start _)), close,
        Std.le_trans (low k).2 (Lean.Grind.OrderedAdd.add_le_right _ (small k late))⟩
  refine ⟨p, ⟨inside, fun x hx => Std.le_trans le (hy.2 x hx)⟩, fun ε hε N' => ?_⟩
  obtain ⟨k, late, close⟩ := cluster ε hε N'
  exact ⟨φ k, by have := (low k).1; omega, close⟩

/-- The distance to that minimizer converges, and comes close to 0, so it tends to 0. -/
private theorem starts_converge (hc : r.Bounded c) (summable : Summable fun k => r.α k ^ 2)
    (hy : y ∈ M.minimizers) (cluster : IsClusterPoint (fun j => r.x (m * (j + 1))) y) {ε : ℝ}
    (hε : 0 < ε) : ∃ N, ∀ j ≥ N, ‖r.x (m * (j + 1)) - y‖ ≤ ε := by
  obtain ⟨l, converges⟩ := distance_converges r hc summable hy
  have := sq_nonneg ε
  obtain ⟨N, near⟩ := converges _ (pow_pos (half_pos hε) 2)
  obtain ⟨i, late, close⟩ := cluster _ (half_pos hε) N
  refine ⟨N, fun j hj => le_of_sq_le_sq ?_ (Std.le_of_lt hε)⟩
  have := sq_le_sq (norm_nonneg _) close
  have := (abs_le.mp (near i late)).1
  have := (abs_le.mp (near j hj)).2
  grind_linarith

/-- The other iterates follow the starts of their cycles. -/
private theorem iterates_converge (hc : r.Bounded c) (vanishing : Tendsto r.α 0)
    (starts : ∀ ε > 0, ∃ N, ∀ j ≥ N, ‖r.x (m * (j + 1)) - y‖ ≤ ε) :
    Tendsto (fun k => ‖r.x k - y‖) 0 := by
  intro ε hε
  have m_pos := Nat.pos_of_neZero m
  have speed : 0 < 2 * c * m + 1 := by have := mul_nonneg hc.nonneg (cast_nonneg m); grind_linarith
  obtain ⟨N, near⟩ := starts _ (half_pos hε)
  obtain ⟨N', small⟩ := vanishing _ (div_pos (half_pos hε) speed)
  refine ⟨m * (N + N' + 1), fun k late => abs_le.mpr ?_⟩
  obtain ⟨j, i, hj, hi, rfl⟩ : ∃ j i, N + N' ≤ j ∧ i ≤ m ∧ m * (j + 1) + i = k := by
    have := (Nat.le_div_iff_mul_le m_pos).mpr (Nat.mul_comm _ _ ▸ late)
    exact ⟨k / m - 1, k % m, by omega, Nat.le_of_lt (Nat.mod_lt k m_pos),
      by rw [Nat.sub_add_cancel (by omega), Nat.div_add_mod]⟩
  have := le_cycle_start (m := m) (j + 1)
  have hα := r.α_pos (m * (j + 1))
  have := drift_le r hc (Nat.dvd_mul_right m (j + 1)) (r.x_mem (by omega)) hi
  have := mul_le_mul_of_nonneg_left (cast_le hi) (mul_nonneg (Std.le_of_lt hα) hc.nonneg)
  have := (le_div_iff speed).mp (abs_le.mp (small (m * (j + 1)) (by omega))).2
  have := near j (by omega)
  have := norm_sub_le (r.x (m * (j + 1) + i)) (r.x (m * (j + 1))) y
  have := norm_nonneg (r.x (m * (j + 1) + i) - y)
  constructor <;> grind_linarith

/-- Proposition 6: with diminishing stepsizes the method reaches the infimum, be it finite or not.
If there is a minimizer and the squared stepsizes are summable, the iterates converge to one. -/
theorem diminishing_step_convergence (hc : r.Bounded c) (vanishing : Tendsto r.α 0)
    (divergent : SumsToInfinity r.α) :
    (M.Unbounded → LiminfIsNegInfinity fun k => M.F (r.x k)) ∧
      (∀ FInf, IsInfOn M.X M.F FInf → HasLiminf (fun k => M.F (r.x k)) FInf) ∧
      ((∃ y, y ∈ M.minimizers) → Summable (fun k => r.α k ^ 2) →
        ∃ xStar ∈ M.minimizers, Tendsto (fun k => ‖r.x k - xStar‖) 0) := by
  have low {y ε b} (hy : y ∈ M.X) (hε : 0 < ε) (le : M.F y + ε ≤ b) (N) :
      ∃ k ≥ N, M.F (r.x k) ≤ b :=
    have ⟨j, late, close⟩ := often_low r hc vanishing divergent hy ε hε N
    ⟨m * j, Nat.le_trans late (le_cycle_start j), Std.le_trans close le⟩
  refine ⟨fun unbounded b ε hε => ?_, fun FInf inf => ⟨fun ε hε => ?_, fun ε hε => ?_⟩,
    fun ⟨y, hy⟩ summable => ?_⟩
  · obtain ⟨y, hy, _⟩ := unbounded b
    exact low hy hε (by grind_linarith)
  · obtain ⟨y, hy, _⟩ := inf.exists_le (half_pos hε)
    exact low hy (half_pos hε) (by grind_linarith)
  · exact ⟨1, fun k hk => by have := inf.le _ (r.x_mem hk); grind_linarith⟩
  · obtain ⟨p, hp, cluster⟩ := exists_cluster r hc vanishing divergent summable hy
    exact ⟨p, hp,
      iterates_converge r hc vanishing fun _ => starts_converge r hc summable hp cluster⟩

end Proximal
