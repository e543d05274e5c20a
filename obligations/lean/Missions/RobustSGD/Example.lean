import Missions.RobustSGD.Definitions

/-!
# The hypotheses of `RobustSGD.rate` can be met

On the line, with `ℓ = (θ + z) ^ 2 / 2`, `c = (z - z₀) ^ 2 / 2`, `γ = 2` and `z₀ = ±1`.
The best move is `θ + 2 z₀`, the surrogate is `(θ + z₀) ^ 2`, and the objective is `θ ^ 2 + 1`.
-/

namespace RobustSGD.Example

open Foundations Vec

variable {ℝ : Type} [RealField ℝ]

/-- The quadratic problem. -/
def problem : Problem ℝ 1 1 Bool where
  Z := .univ
  ℓ θ z := ‖θ + z‖ ^ 2 / 2
  L := ⟨1, 1, 1, 1⟩
  c z z₀ := ‖z - z₀‖ ^ 2 / 2
  γ := 2
  P := coin
  data heads := if heads then e else 0 - e

/-- The exact oracle. -/
def best (θ z₀ : Vec ℝ 1) : Vec ℝ 1 := θ + z₀ + z₀

variable (θ z z₀ : Vec ℝ 1)

private theorem gradient_θ : HasGradientAt (problem.ℓ · z) (θ + z) θ :=
  hasGradientAt_of_expansion (1 / 2) (by grind) fun h => by simp only [problem]; expand_inner

private theorem gradient_z : HasGradientAt (problem.ℓ θ) (θ + z) z :=
  hasGradientAt_of_expansion (1 / 2) (by grind) fun h => by simp only [problem]; expand_inner

private theorem isMaxOn_best : IsMaxOn problem.Z (problem.penalized θ z₀) (best θ z₀) :=
  ⟨trivial, fun z _ => by
    have := sq_nonneg ‖z - best θ z₀‖
    simp only [Problem.penalized, problem, best] at *
    expand_inner⟩

theorem φ_eq : problem.φ θ z₀ = ‖θ + z₀‖ ^ 2 := by
  rw [Problem.φ, (isMaxOn_best θ z₀).supOn_eq]
  simp only [Problem.penalized, problem, best]
  expand_inner

theorem F_eq : problem.F θ = ‖θ‖ ^ 2 + 1 := by
  have := inner_e (ℝ := ℝ)
  simp only [Problem.F, φ_eq]
  simp only [problem, expect_coin, Bool.false_eq_true, ↓reduceIte]
  expand_inner

private theorem cost_close {y y₀ : Vec ℝ 1} {δ : ℝ} (small : δ ≤ 1) (hy : ‖y - z‖ ≤ δ)
    (hy₀ : ‖y₀ - z₀‖ ≤ δ) : |problem.c y y₀ - problem.c z z₀| ≤ δ * (2 * ‖z - z₀‖ + 2) := by
  have moved := norm_add_le (y - z) (z₀ - y₀)
  rw [norm_sub_comm z₀] at moved
  rw [show problem.c y y₀ - problem.c z z₀ =
    ⟪y - z + (z₀ - y₀), z - z₀⟫ + ‖y - z + (z₀ - y₀)‖ ^ 2 / 2 by
      clear moved hy hy₀; simp only [problem]; expand_inner, abs_le]
  generalize y - z + (z₀ - y₀) = h at moved
  have short : ‖h‖ ≤ 2 * δ := by grind
  have := abs_le.mp (abs_inner_le h (z - z₀))
  have := mul_le_mul_of_nonneg_right short (norm_nonneg (z - z₀))
  have := mul_le_mul_of_nonneg_right (show ‖h‖ ≤ 2 by grind) (norm_nonneg h)
  constructor <;> grind [sq_nonneg ‖h‖, norm_nonneg h]

private theorem assumptionA : AssumptionA problem.Z (problem (ℝ := ℝ)).c where
  nonneg z _ z₀ _ := div_nonneg (sq_nonneg _) (by grind)
  self z _ := by simp only [problem]; expand_inner
  continuous z _ z₀ _ ε hε := by
    have pos : 0 < 2 * ‖z - z₀‖ + 2 := by grind [norm_nonneg (z - z₀)]
    obtain ⟨δ, hδ, small, le⟩ := exists_pos_le (show (0 : ℝ) < 1 by grind) (div_pos hε pos)
    exact ⟨δ, hδ, fun _ _ _ _ hy hy₀ =>
      Std.le_trans (cost_close z z₀ small hy hy₀) ((le_div_iff pos).mp le)⟩
  convex z₀ _ x _ y _ t _ _ := by simp only [problem]; expand_inner

private theorem assumptionB : AssumptionB problem.Z problem.L (problem (ℝ := ℝ)).ℓ := by
  have left (a b c : Vec ℝ 1) : a + c - (b + c) = a - b := by coordinatewise
  have right (a b c : Vec ℝ 1) : c + a - (c + b) = a - b := by coordinatewise
  refine ⟨by simp only [problem]; grind,
    fun θ z _ => ⟨(gradient_θ θ z).differentiableAt, (gradient_z θ z).differentiableAt⟩,
    ?_, ?_, ?_, ?_⟩
  all_goals
    simp only [Lipschitz, LipschitzOn, (gradient_θ _ _).gradient_eq, (gradient_z _ _).gradient_eq]
    simp [left, right, problem, Lean.Grind.Semiring.one_mul]

theorem standing : (problem (ℝ := ℝ)).Standing :=
  ⟨⟨0, trivial⟩, fun _ _ => trivial, isConvex_univ, assumptionA, assumptionB,
    by simp only [problem]; grind⟩

theorem assumptionN : (problem (ℝ := ℝ)).AssumptionN best 0 2 where
  isDist := isDist_coin
  data_mem _ := trivial
  ε_nonneg := Std.le_refl _
  nearMax θ z₀ _ := ⟨trivial, by rw [Problem.φ, (isMaxOn_best θ z₀).supOn_eq]; grind⟩
  variance_le θ := by
    have surrogate (z₀) : HasGradientAt (problem.φ · z₀) ((2 : ℝ) • (θ + z₀)) θ :=
      hasGradientAt_of_expansion 1 (by grind) fun h => by simp only [φ_eq]; expand_inner
    have objective : HasGradientAt problem.F ((2 : ℝ) • θ) θ :=
      hasGradientAt_of_expansion 1 (by grind) fun h => by simp only [F_eq]; expand_inner
    simp only [Problem.variance, (surrogate _).gradient_eq, objective.gradient_eq]
    simp only [problem, expect_coin, Bool.false_eq_true, ↓reduceIte]
    have := inner_e (ℝ := ℝ)
    expand_inner

/-- The other hypotheses hold with `θ₀ = 1`, `Δ = 1`, `σ = 2` and `T = 8`. -/
theorem constants : let M : Problem ℝ 1 1 Bool := problem
    0 < M.Lφ ∧ IsInfOn .univ M.F 1 ∧ M.F e - 1 ≤ 1 ∧ M.Lφ * 1 / 2 ^ 2 ≤ (8 : Nat) := by
  have smoothness : (problem (ℝ := ℝ)).Lφ = 2 := by simp only [Problem.Lφ, problem]; grind
  refine ⟨by grind, ⟨fun θ _ => ?_, fun b h => ?_⟩, ?_, by simp only [smoothness]; grind⟩
  · rw [F_eq]; grind [sq_nonneg ‖θ‖]
  · have := h 0 trivial
    rw [F_eq, norm_zero] at this; grind
  · rw [F_eq, norm_e]; grind

end RobustSGD.Example
