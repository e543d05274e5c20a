import Missions.Proximal.Definitions

/-!
# The hypotheses of `Proximal.diminishing_step_convergence` can be met

One component, `f = h = x` on the half-line `x ≥ 0`, with stepsizes `1 / (k + 1)`. From `x = 1` the
first step reaches the minimizer 0, and the projection holds the run there.
-/

namespace Proximal.Example

open Foundations Vec

variable {ℝ : Type} [RealField ℝ]

/-- The stepsizes. -/
def harmonic (k : Nat) : ℝ := 1 / ((k : ℝ) + 1)

private theorem succ_pos (k : Nat) : (0 : ℝ) < k + 1 := by grind [cast_nonneg (ℝ := ℝ) k]

private theorem harmonic_pos (k : Nat) : (0 : ℝ) < harmonic k := div_pos (by grind) (succ_pos k)

private theorem harmonic_mul (k : Nat) : harmonic k * ((k : ℝ) + 1) = 1 :=
  Lean.Grind.Field.div_mul_cancel (Std.ne_of_lt (succ_pos k)).symm

private theorem harmonic_le {j k : Nat} (h : j ≤ k) : (harmonic k : ℝ) ≤ harmonic j := by
  have := mul_le_mul_of_nonneg_left (cast_le h) (Std.le_of_lt (harmonic_pos (ℝ := ℝ) j))
  exact (div_le_iff (succ_pos k)).mpr (by grind [harmonic_mul (ℝ := ℝ) j])

theorem vanishing : Tendsto (harmonic : Nat → ℝ) 0 := fun ε hε => by
  obtain ⟨N, large⟩ := exists_nat_ge (1 / ε)
  rw [div_le_iff hε] at large
  have small : harmonic N ≤ ε := (div_le_iff (succ_pos N)).mpr (by grind)
  exact ⟨N, fun k hk => by grind [harmonic_le (ℝ := ℝ) hk, harmonic_pos (ℝ := ℝ) k]⟩

/-- Each doubling of the number of terms adds at least `1 / 2`. -/
private theorem sum_harmonic (j : Nat) : ∃ N, (j : ℝ) / 2 ≤ ∑ k < N, (harmonic k : ℝ) := by
  induction j with
  | zero => exact ⟨0, by simp only [List.range_zero, sum_nil, cast_zero]; grind⟩
  | succ j ih =>
    obtain ⟨N, ih⟩ := ih
    refine ⟨N + (N + 1), ?_⟩
    have more : ∑ _k < N + 1, (harmonic (N + N) : ℝ) ≤ ∑ k < N + 1, (harmonic (N + k) : ℝ) :=
      sum_le_sum fun k hk => harmonic_le (by grind)
    rw [sum_const, List.length_range, cast_succ] at more
    have one := harmonic_mul (ℝ := ℝ) (N + N)
    rw [Lean.Grind.Semiring.natCast_add] at one
    rw [List.range_add, sum_append, sum_map, cast_succ]
    grind [harmonic_pos (ℝ := ℝ) (N + N)]

theorem divergent : SumsToInfinity (harmonic : Nat → ℝ) := fun b => by
  obtain ⟨j, large⟩ := exists_nat_ge (2 * b)
  obtain ⟨N, passed⟩ := sum_harmonic (ℝ := ℝ) j
  refine ⟨N, fun n hn => Std.le_trans (by grind) <|
    le_of_rising (a := fun n => ∑ k < n, (harmonic k : ℝ)) (fun k => ?_) hn⟩
  simp only [sum_range_succ]
  grind [harmonic_pos (ℝ := ℝ) k]

theorem square_summable : Summable fun k => (harmonic k : ℝ) ^ 2 := by
  have bound (n : Nat) : ∑ k < n, (harmonic k : ℝ) ^ 2 ≤ 2 - 2 * harmonic n := by
    induction n with
    | zero => simp only [List.range_zero, sum_nil, harmonic, cast_zero]; grind
    | succ n ih =>
      have now := harmonic_mul (ℝ := ℝ) n
      have next := harmonic_mul (ℝ := ℝ) (n + 1)
      rw [cast_succ] at next
      have : (harmonic n : ℝ) ^ 2 + n * harmonic n ^ 2 * harmonic (n + 1) =
        2 * harmonic n - 2 * harmonic (n + 1) := by grind
      have := mul_nonneg (mul_nonneg (cast_nonneg n) (sq_nonneg (harmonic n : ℝ)))
        (Std.le_of_lt (harmonic_pos (n + 1)))
      rw [sum_range_succ]
      grind
  refine exists_tendsto_of_rising (b := 2) (fun k => ?_) fun k => ?_
  · rw [sum_range_succ]; grind [sq_nonneg (harmonic k : ℝ)]
  · grind [bound k, harmonic_pos (ℝ := ℝ) k]

private theorem slope_le (x y : Vec ℝ 1) : ⟪e, x⟫ - ⟪e, y⟫ ≤ 1 * ‖x - y‖ := by
  simpa only [inner_sub, norm_e] using inner_le e (x - y)

/-- To minimize `x + x` over `x ≥ 0`. -/
def problem : Problem ℝ 1 1 where
  X := ⟨fun x => 0 ≤ ⟪e, x⟫⟩
  f _ x := ⟪e, x⟫
  h _ x := ⟪e, x⟫
  nonempty := ⟨0, Std.le_of_eq (inner_zero e).symm⟩
  closed x near := show 0 ≤ ⟪e, x⟫ from le_of_forall_small (c := 1) fun ε hε _ => by
    obtain ⟨y, (hy : 0 ≤ ⟪e, y⟫), close⟩ := near ε hε
    grind [slope_le y x]
  convex x (hx : 0 ≤ ⟪e, x⟫) y (hy : 0 ≤ ⟪e, y⟫) t h₀ h₁ := by
    have := mul_nonneg h₀ hy
    have := mul_le_mul_of_nonneg_right h₁ hx
    show 0 ≤ ⟪e, x + t • (y - x)⟫
    expand_inner
  f_convex _ _ _ _ _ _ _ _ := by expand_inner
  h_convex _ _ _ _ _ _ _ _ := by expand_inner

private theorem projects_to_zero {x : Vec ℝ 1} {a : ℝ} (ha : 0 ≤ a) (hx : x = 0 - a • e) :
    IsProjection problem.X x 0 := by
  refine ⟨Std.le_of_eq (inner_zero e).symm, fun y (hy : 0 ≤ ⟪e, y⟫) => ?_⟩
  refine le_of_sq_le_sq ?_ (norm_nonneg _)
  have := mul_nonneg ha hy
  have := sq_nonneg ‖y‖
  subst hx
  expand_inner

/-- The run of variant (19) from `x = 1`. -/
def run : Run (problem (ℝ := ℝ)) where
  variant := .proxFirst
  α := harmonic
  x k := if k = 0 then e else 0
  z _ := 0
  u _ := e
  v _ := e
  α_pos := harmonic_pos
  α_cyclic k _ j hj := by rw [show k + j = k by omega]
  step k := by
    have subgradient : IsSubgradient (fun x : Vec ℝ 1 => ⟪e, x⟫) 0 e := fun y _ => by expand_inner
    have next := projects_to_zero (Std.le_of_lt (harmonic_pos (ℝ := ℝ) k)) rfl
    refine ⟨?_, next, subgradient, subgradient⟩
    cases k with
    | zero => exact projects_to_zero (Std.le_refl 0) (by ext; simp [harmonic, cast_zero]; grind)
    | succ k => exact next

theorem bounded : (run (ℝ := ℝ)).Bounded 1 where
  u_le _ := Std.le_of_eq norm_e
  v_le _ := Std.le_of_eq norm_e
  gentle _ _ _ _ := ⟨slope_le _ _, slope_le _ _⟩

theorem zero_mem_minimizers : (0 : Vec ℝ 1) ∈ problem.minimizers :=
  ⟨Std.le_of_eq (inner_zero e).symm, fun y (hy : 0 ≤ ⟪e, y⟫) =>
    sum_le_sum fun _ _ => by simp only [problem, inner_zero]; grind⟩

end Proximal.Example
