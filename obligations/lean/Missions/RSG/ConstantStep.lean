import Missions.RSG.Convex

/-! # Corollary 2.2: one stepsize throughout -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ}
  {P : Ω → ℝ} {ℱ : Nat → Partition Ω} {σ D : ℝ} {N : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

open Classical in
/-- The stepsize (2.13). The case `σ = 0` stands apart, as `D / 0 = 0` would stop the method. -/
noncomputable def constantStep (L σ D : ℝ) (N : Nat) : ℝ :=
  if σ = 0 then 1 / L else min (1 / L) (D / (σ * sqrt (N : ℝ)))

/-- The stepsize obeys two bounds, and attains one of them. -/
private theorem constantStep_spec {L : ℝ} (hL : 0 < L) (hσ : 0 ≤ σ) (hD : 0 < D) (hN : 1 ≤ N) :
    let γ := constantStep L σ D N
    0 < γ ∧ γ * L ≤ 1 ∧ γ * (σ * sqrt (N : ℝ)) ≤ D ∧ (γ * L = 1 ∨ γ * (σ * sqrt (N : ℝ)) = D) := by
  have long := div_pos zero_lt_one hL
  dsimp only [constantStep]
  split
  next zero =>
    exact ⟨long, Std.le_of_eq (div_mul_cancel hL), by rw [zero]; grind_linarith,
      .inl (div_mul_cancel hL)⟩
  next noisy =>
    have noise := mul_pos (Std.lt_of_le_of_ne hσ (Ne.symm noisy)) (sqrt_pos (cast_pos hN))
    rw [← le_div_iff hL, ← le_div_iff noise, min_eq]
    split
    · exact ⟨long, Std.le_refl _, ‹_›, .inl (div_mul_cancel hL)⟩
    · exact ⟨div_pos hD noise, Std.le_of_not_ge ‹_›, Std.le_refl _, .inr (div_mul_cancel noise)⟩

omit [Fintype Ω] in
theorem shortSteps (hM : M.Standing) (hσ : 0 ≤ σ) (hN : 1 ≤ N) (hD : 0 < D)
    (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) : M.ShortSteps N := by
  obtain ⟨pos, short, -⟩ := constantStep_spec hM.L_pos hσ hD hN
  refine ⟨hN, fun k hk => hγ k hk ▸ pos, fun k hk => Std.not_le.mp fun long => ?_⟩
  rw [hγ k hk, div_le_iff hM.L_pos] at long
  grind_linarith

omit [Fintype Ω] in
/-- The right side of Theorem 2.1 at this stepsize, with `A` for `D_f²` or `D_X²`. -/
theorem bound_le (hM : M.Standing) (hσ : 0 ≤ σ) (hN : 1 ≤ N) (hD : 0 < D)
    (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) {A : ℝ} (hA : 0 ≤ A) :
    (A + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N ≤ M.L * A / N + (D + A / D) * σ / sqrt (N : ℝ) := by
  rw [div_le_iff (W_pos hM (shortSteps hM hσ hN hD hγ))]
  obtain ⟨pos, short, quiet, attained⟩ := constantStep_spec hM.L_pos hσ hD hN
  generalize constantStep M.L σ D N = γ at *
  have total (F : ℝ → ℝ) : ∑ k < N, F (M.γ k) = N * F γ := by
    rw [sum_congr fun k hk => by rw [hγ k (List.mem_range.mp hk)], sum_const, List.length_range]
  rw [total (· ^ 2), show M.W N = _ from total fun γ => 2 * γ - M.L * γ ^ 2]
  have hr := sqrt_pos (cast_pos (ℝ := ℝ) hN)
  have square := sq_sqrt (cast_nonneg (ℝ := ℝ) N)
  generalize sqrt (N : ℝ) = r at *
  rw [← square]
  obtain ⟨a, ha, rfl⟩ : ∃ a, 0 ≤ a ∧ a * D = A :=
    ⟨_, div_nonneg hA (Std.le_of_lt hD), div_mul_cancel hD⟩
  have := Std.ne_of_lt hr
  have := Std.ne_of_lt hD
  clear total hγ square
  rw [show (M.L * (a * D) / r ^ 2 + (D + a * D / D) * σ / r) * (r ^ 2 * (2 * γ - M.L * γ ^ 2))
    = (γ * M.L * (a * D) + (D + a) * (γ * (σ * r))) * (2 - γ * M.L) by
      rw [Lean.Grind.Semiring.pow_two r, ← Lean.Grind.Field.div_div_left]; clear attained; grobner]
  have hu := mul_nonneg (Std.le_of_lt pos) (mul_nonneg hσ (Std.le_of_lt hr))
  have start := mul_nonneg (Std.le_of_lt (mul_pos pos hM.L_pos)) hA
  have := mul_le_mul_of_nonneg_right quiet hu
  have := mul_nonneg ha hu
  have : a * D ≤ γ * M.L * (a * D) + a * (γ * (σ * r)) := by
    rcases attained with h | h <;> rw [h] <;> grind_linarith
  have := mul_le_mul_of_nonneg_left short (show 0 ≤ γ * M.L * (a * D) + (D + a) * (γ * (σ * r)) by
    have := mul_nonneg (Std.le_of_lt hD) hu; grind_linarith)
  grind_linarith

omit [Fintype Ω] in
theorem DfSq_nonneg (hM : M.Standing) : 0 ≤ M.DfSq :=
  div_nonneg (by have := hM.isInf.le M.start trivial; grind_linarith) (Std.le_of_lt hM.L_pos)

/-- (2.14): the squared gradient falls like `1 / √N`, and like `1 / N` without noise. -/
theorem constant_step (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hN : 1 ≤ N) (hD : 0 < D)
    (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) (hR : M.IsOutputIndex P N R) :
    (𝔼 ω ∼ P, ‖∇ M.f (M.x (R ω) ω)‖ ^ 2) / M.L
      ≤ M.L * M.DfSq / N + (D + M.DfSq / D) * σ / sqrt (N : ℝ) :=
  Std.le_trans (gradient_bound hM hA (shortSteps hM hA.σ_nonneg hN hD hγ) hR)
    (bound_le hM hA.σ_nonneg hN hD hγ (DfSq_nonneg hM))

/-- On a convex objective the gap to the minimum falls at the same rate. -/
theorem constant_step_convex (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hN : 1 ≤ N)
    (hD : 0 < D) (hγ : ∀ k < N, M.γ k = constantStep M.L σ D N) (hR : M.IsOutputIndex P N R)
    (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    𝔼 ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ M.L * ‖M.start - xStar‖ ^ 2 / N + (D + ‖M.start - xStar‖ ^ 2 / D) * σ / sqrt (N : ℝ) :=
  Std.le_trans (convex_bound hM hA (shortSteps hM hA.σ_nonneg hN hD hγ) hR convex best)
    (bound_le hM hA.σ_nonneg hN hD hγ (sq_nonneg _))

end RSG
