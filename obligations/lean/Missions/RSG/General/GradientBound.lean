import Missions.Measure.Conditioning
import Missions.Measure.Gradient
import Missions.RSG.General.Definitions
import Missions.RSG.Paths

/-! # Theorem 2.1 a) on any probability space -/

namespace RSG.General

open Foundations Vec Law

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} {M : Method ℝ n Ω Ξ} {P : Law ℝ Ω}
  {𝒳 : Events Ξ} {ℱ : Nat → Events Ω} {σ : ℝ} {N k : Nat} {R : Ω → Nat}

/-- Whatever knows the noise of the first `k` steps knows the iterate `x k`. -/
theorem iterate_measurable {𝒢 : Events Ω}
    (oracle : (Events.borel.prod 𝒳).MeasuresVec fun p => M.G p.1 p.2)
    (noise : ∀ j < k, 𝒢.Maps 𝒳 (M.ξ j)) : 𝒢.MeasuresVec (M.x k) := by
  induction k with
  | zero => exact fun i => Events.measures_const (M.start.coord i)
  | succ k ih =>
    have now := ih fun j hj => noise j (Nat.lt_succ_of_lt hj)
    exact now.sub (((now.maps.pair (noise k k.lt_succ_self)).comp oracle).smul _)

theorem iterate_known (hℱ : Adapted M 𝒳 ℱ) (k : Nat) : (ℱ k).MeasuresVec (M.x k) :=
  iterate_measurable hℱ.oracle fun j hj => by
    induction hj with
    | refl => exact hℱ.noise j
    | step _ ih => exact fun B hB => hℱ.filtration _ _ (ih B hB)

theorem gradient_known (hM : M.Standing) (hℱ : Adapted M 𝒳 ℱ) (k : Nat) :
    (ℱ k).MeasuresVec (M.g k) :=
  (iterate_known hℱ k).lipschitz (Std.le_of_lt hM.L_pos) hM.smooth.lipschitz

/-- The gradient stays square-integrable, because the errors are. -/
theorem gradient_integrable (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hk : k ≤ N) :
    P.Integrable fun ω => ‖M.g k ω‖ ^ 2 := by
  induction k with
  | zero => exact (P.hasIntegral_const (‖∇ M.f M.start‖ ^ 2)).integrable
  | succ k ih =>
    have growth := gradient_growth hM k
    generalize M.L * |M.γ k| = c at growth
    refine ((HasIntegral.const_mul (ih (Nat.le_of_lt hk)) (2 * (1 + c) ^ 2)).add
      (HasIntegral.const_mul (hA.square_integrable k hk) (2 * c ^ 2))).dominates
      ((gradient_known hM hA.adapted _).mono (hA.within _)).norm_sq fun ω => abs_le.mpr ?_
    have := sq_le_sq (norm_nonneg _) (growth ω)
    have := sq_nonneg ((1 + c) * ‖M.g k ω‖ - c * ‖M.δ k ω‖)
    have := sq_nonneg ‖M.g (k + 1) ω‖
    grind_linarith

/-- The oracle's error is uncorrelated with every square-integrable vector known before it. -/
theorem uncorrelated (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hk : k < N) {U : Ω → Vec ℝ n}
    (known : (ℱ k).MeasuresVec U) (hU : P.Integrable fun ω => ‖U ω‖ ^ 2) :
    P.HasIntegral (fun ω => ⟪U ω, M.δ k ω⟫) 0 := by
  refine (HasIntegral.sum (l := elems) (a := fun _ => 0) fun i _ => ?_).congr (fun _ => rfl)
    (sum_eq_zero fun _ _ => rfl)
  have centered := hA.unbiased k hk i
  refine centered.orthogonal (hA.within k) (known i) <|
    (HasIntegral.add hU (hA.square_integrable k hk)).dominates
      (((known i).mono (hA.within k)).mul centered.hasIntegral.measurable) fun ω => abs_le.mpr ?_
  have square (v : Vec ℝ n) := sq_abs (v.coord i) ▸ sq_le_sq (abs_nonneg _) (abs_coord_le v i)
  have := square (U ω)
  have := square (M.δ k ω)
  have := sq_nonneg ((U ω).coord i + (M.δ k ω).coord i)
  have := sq_nonneg ((U ω).coord i - (M.δ k ω).coord i)
  have := sq_nonneg ‖U ω‖
  have := sq_nonneg ‖M.δ k ω‖
  constructor <;> grind_linarith

/-- (2.10): the gradient and the oracle's error are uncorrelated. -/
theorem cross_term (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hk : k < N) :
    P.HasIntegral (fun ω => ⟪M.g k ω, M.δ k ω⟫) 0 :=
  uncorrelated hA hk (gradient_known hM hA.adapted k) (gradient_integrable hM hA (Nat.le_of_lt hk))

/-- (2.11): the path sum in expectation. -/
theorem expected_sum (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hN : 1 ≤ N) :
    ∑ k < N, M.w k / 2 * ∫ ω ∼ P, ‖M.g k ω‖ ^ 2
      ≤ M.f M.start - M.fInf + M.L * σ ^ 2 / 2 * ∑ k < N, M.γ k ^ 2 := by
  have descent := HasIntegral.sum (l := List.range N) fun k hk => HasIntegral.const_mul
    (gradient_integrable hM hA (Nat.le_of_lt (List.mem_range.mp hk))) (M.w k / 2)
  have squares := HasIntegral.sum (l := List.range N) fun k hk =>
    HasIntegral.const_mul (hA.square_integrable k (List.mem_range.mp hk)) (M.γ k ^ 2)
  have cross := HasIntegral.sum (l := List.range N) fun k hk =>
    (cross_term hM hA (List.mem_range.mp hk)).const_mul (M.γ k - M.L * M.γ k ^ 2)
  rw [sum_eq_zero fun _ _ => Lean.Grind.Semiring.mul_zero _] at cross
  have paths := descent.le ((P.hasIntegral_const _).add ((squares.const_mul _).sub cross))
    fun ω => (path_sum hM hN ω).2
  have noise := sum_le_sum (l := List.range N) fun k hk =>
    mul_le_mul_of_nonneg_left (hA.variance k (List.mem_range.mp hk)) (sq_nonneg (M.γ k))
  rw [sum_mul_right] at noise
  have := mul_le_mul_of_nonneg_left noise (Std.le_of_lt hM.L_pos)
  grind_linarith

/-- The integral of a measurable function of the output is a weighted average over the steps. -/
theorem hasIntegral_output (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hR : IsOutputIndex M P 𝒳 N R)
    (ψ : Vec ℝ n → ℝ)
    (measurable : ∀ {𝒢 : Events Ω} {V}, 𝒢.MeasuresVec V → 𝒢.Measures fun ω => ψ (V ω))
    (integrable : ∀ k < N, P.Integrable fun ω => ψ (M.x k ω)) :
    P.HasIntegral (fun ω => ψ (M.x (R ω) ω)) ((∑ k < N, M.w k * ∫ ω ∼ P, ψ (M.x k ω)) / M.W N) := by
  have within : (𝒳.revealed M.ξ fun _ => True).Within P.events :=
    Events.revealed_within fun k _ B hB => hA.within _ _ (hA.adapted.noise k B hB)
  have step (k) (hk : k < N) := (hR.independent k hk).integral_mul (hR.measurable k hk) within
    (measurable (iterate_measurable (k := k) hA.adapted.oracle fun _ _ => Events.maps_revealed trivial))
    (integrable k hk)
  refine (HasIntegral.sum fun k hk => step k (List.mem_range.mp hk)).congr (fun ω => ?_) ?_
  · simp only [eq_comm (a := R ω)]
    exact sum_mul_indicator List.nodup_range (List.mem_range.mpr (hR.lt ω)) _
  · rw [← sum_div]
    exact sum_congr fun k hk => by rw [hR.law k (List.mem_range.mp hk), Lean.Grind.Field.div_mul]

/-- Theorem 2.1 a): the squared gradient at the output is integrable, and its integral is small. -/
theorem gradient_bound (hM : M.Standing) (hA : AssumptionA1 M P 𝒳 ℱ σ N) (hγ : M.ShortSteps N)
    (hR : IsOutputIndex M P 𝒳 N R) :
    P.Integrable (fun ω => ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) ∧
      (∫ ω ∼ P, ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) / M.L
        ≤ (M.DfSq + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  have output := hasIntegral_output hA hR (‖∇ M.f ·‖ ^ 2)
    (fun known => (known.lipschitz (Std.le_of_lt hM.L_pos) hM.smooth.lipschitz).norm_sq)
    fun k hk => gradient_integrable hM hA (Nat.le_of_lt hk)
  refine ⟨output.integrable, ?_⟩
  rw [output.integral_eq]
  exact average_le hM hγ (expected_sum hM hA hγ.N_pos)

end RSG.General
