import Missions.RSG.Expectations

/-! # Theorem 2.1 b): the convex case -/

namespace RSG

open Foundations Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- The tangent at `x` lies below `f` even at the point that a gradient step from `y` reaches. -/
private theorem above_tangent {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (hL : 0 < L)
    (convex : ConvexOn .univ f) (x y : Vec ℝ n) :
    f x + ⟪∇ f x, y - x⟫ + ‖∇ f x - ∇ f y‖ ^ 2 / L / 2 ≤ f y := by
  generalize hv : ∇ f x - ∇ f y = v
  have below := convex.tangent_le (hf.differentiable x) (y + (1 / L) • v)
  have above := (abs_le.mp (hf.error_le y ((1 / L) • v))).2
  have square : ⟪∇ f x, v⟫ = ‖v‖ ^ 2 + ⟪∇ f y, v⟫ := by
    rw [norm_sq, ← hv, sub_inner]; grobner
  have := Std.ne_of_lt hL
  rw [show y + (1 / L) • v - x = y - x + (1 / L) • v by coordinatewise, inner_add, inner_smul,
    square] at below
  rw [inner_smul, norm_smul, Lean.Grind.CommSemiring.mul_pow, sq_abs,
    show L / 2 * ((1 / L) ^ 2 * ‖v‖ ^ 2) = ‖v‖ ^ 2 / L / 2 by grobner] at above
  grind_linarith

/-- (1.8): the gradient of a smooth convex function is cocoercive. -/
theorem cocoercivity {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (hL : 0 < L)
    (convex : ConvexOn .univ f) (x y : Vec ℝ n) :
    ‖∇ f x - ∇ f y‖ ^ 2 / L ≤ ⟪∇ f x - ∇ f y, x - y⟫ := by
  have there := above_tangent hf hL convex x y
  have back := above_tangent hf hL convex y x
  rw [norm_sub_comm] at back
  simp only [sub_inner, inner_sub] at there back ⊢
  grind_linarith

/-- (2.12): cocoercivity, with one of the points stationary. -/
theorem gradient_vs_distance {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (hL : 0 < L)
    (convex : ConvexOn .univ f) {xStar : Vec ℝ n} (stationary : ∇ f xStar = 0) (y : Vec ℝ n) :
    ‖∇ f y‖ ^ 2 / L ≤ ⟪∇ f y, y - xStar⟫ := by
  have := cocoercivity hf hL convex y xStar
  rwa [stationary, show ∇ f y - 0 = ∇ f y by coordinatewise] at this

variable {Ω Ξ : Type} [Fintype Ω] {M : Method ℝ n Ω Ξ} {P : Ω → ℝ} {ℱ : Nat → Partition Ω}
  {σ : ℝ} {N : Nat} {R : Ω → Nat} {xStar : Vec ℝ n}

omit [Fintype Ω] in
/-- The gradient vanishes at a minimizer, or a step against it would lead lower. -/
private theorem stationary (hM : M.Standing) (best : IsMinOn .univ M.f xStar) :
    ∇ M.f xStar = 0 := by
  have descent := (abs_le.mp (hM.smooth.error_le xStar ((-1 / M.L) • ∇ M.f xStar))).2
  have := best.2 (xStar + (-1 / M.L) • ∇ M.f xStar) trivial
  have := Std.ne_of_lt hM.L_pos
  rw [inner_smul, ← norm_sq, norm_smul, Lean.Grind.CommSemiring.mul_pow, sq_abs,
    show M.L / 2 * ((-1 / M.L) ^ 2 * ‖∇ M.f xStar‖ ^ 2)
      = 1 / M.L * ‖∇ M.f xStar‖ ^ 2 / 2 by grobner] at descent
  refine eq_of_norm_sub_le_zero (le_of_sq_le_sq ?_ (Std.le_refl 0))
  rw [show ∇ M.f xStar - 0 = ∇ M.f xStar by coordinatewise]
  exact le_of_mul_le_mul_left (by grind_linarith) (div_pos zero_lt_one hM.L_pos)

omit [Fintype Ω] in
/-- On every path a step comes closer to the minimizer, but for the noise. -/
theorem distance_step (hM : M.Standing) (hγ : M.ShortSteps N) (convex : ConvexOn .univ M.f)
    (best : IsMinOn .univ M.f xStar) {k : Nat} (hk : k < N) (ω : Ω) :
    ‖M.x (k + 1) ω - xStar‖ ^ 2 ≤ ‖M.x k ω - xStar‖ ^ 2 - M.w k * (M.f (M.x k ω) - M.fInf)
      - 2 * M.γ k * ⟪M.x k ω - xStar - M.γ k • ∇ M.f (M.x k ω), M.δ k ω⟫
      + M.γ k ^ 2 * ‖M.δ k ω‖ ^ 2 := by
  rw [show M.x (k + 1) ω - xStar = M.x k ω - xStar - M.γ k • ∇ M.f (M.x k ω) - M.γ k • M.δ k ω by
    rw [Method.x, Method.δ, Method.g]; coordinatewise]
  generalize M.x k ω = x
  have gap : M.f x - M.fInf ≤ ⟪∇ M.f x, x - xStar⟫ := by
    have := convex.tangent_le (hM.smooth.differentiable x) xStar
    have := hM.isInf.greatest _ best.2
    simp only [inner_sub] at *
    grind_linarith
  replace gap := mul_le_mul_of_nonneg_left gap (Std.le_of_lt (w_pos hM hγ hk))
  have short := mul_le_mul_of_nonneg_left ((div_le_iff hM.L_pos).mp
    (gradient_vs_distance hM.smooth hM.L_pos convex (stationary hM best) x)) (sq_nonneg (M.γ k))
  generalize x - xStar = v at gap short
  simp only [Method.w] at gap ⊢
  expand_inner

/-- Theorem 2.1 b): on a convex objective the same method nearly reaches the minimum. -/
theorem convex_bound (hM : M.Standing) (hA : M.AssumptionA1 P ℱ σ N) (hγ : M.ShortSteps N)
    (hR : M.IsOutputIndex P N R) (convex : ConvexOn .univ M.f) (best : IsMinOn .univ M.f xStar) :
    𝔼 ω ∼ P, (M.f (M.x (R ω) ω) - M.fInf)
      ≤ (‖M.start - xStar‖ ^ 2 + σ ^ 2 * ∑ k < N, M.γ k ^ 2) / M.W N := by
  have hP := hA.isDist
  have progress (K : Nat) (hK : K ≤ N) : ∑ k < K, M.w k * 𝔼 ω ∼ P, (M.f (M.x k ω) - M.fInf)
      ≤ ‖M.start - xStar‖ ^ 2 - 𝔼 ω ∼ P, ‖M.x K ω - xStar‖ ^ 2 + σ ^ 2 * ∑ k < K, M.γ k ^ 2 := by
    induction K with
    | zero => simp only [List.range_zero, sum_nil, Method.x, expect_const hP]; grind_linarith
    | succ k ih =>
      have := ih (Nat.le_of_lt hK)
      have step := expect_le_expect hP (distance_step hM hγ convex best hK)
      have cross := tower hP (ℱ k) fun ω => ⟪M.x k ω - xStar - M.γ k • ∇ M.f (M.x k ω), M.δ k ω⟫
      rw [expect_congr (uncorrelated hA hK fun x => x - xStar - M.γ k • ∇ M.f x), expect_const hP]
        at cross
      rw [expect_add, expect_sub, expect_sub, expect_mul_left, expect_mul_left, expect_mul_left,
        ← cross] at step
      have := mul_le_mul_of_nonneg_left (hA.variance k hK) (sq_nonneg (M.γ k))
      rw [sum_range_succ, sum_range_succ]
      grind_linarith
  have := progress N N.le_refl
  have := expect_nonneg hP fun ω => sq_nonneg ‖M.x N ω - xStar‖
  rw [expect_output hP hR (M.f · - M.fInf)]
  exact div_le_div_right (by grind_linarith) (Std.le_of_lt (W_pos hM hγ))

end RSG
