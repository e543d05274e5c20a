import Missions.Foundations.Descent
import Missions.Measure.Integral

/-! # Smooth functions under the integral -/

namespace Foundations

open Vec

namespace Law

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {n : Nat} {P : Law ℝ Ω} {L : ℝ} {f : Ω → Vec ℝ n → ℝ}

/-- A slope is a limit of difference quotients, and is near the first of them. -/
private theorem slope_integrable (hL : 0 ≤ L) (smooth : ∀ ω, IsSmooth L (f ω))
    (integrable : ∀ x, P.Integrable (f · x)) (x v : Vec ℝ n) :
    P.Integrable fun ω => ⟪∇ (f ω) x, v⟫ := by
  have rise (h) := HasIntegral.sub (integrable (x + h)) (integrable x)
  obtain ⟨Y, _, hY, le⟩ := (rise v).exists_bound
  refine (hY.hasIntegral.add (P.hasIntegral_const (L / 2 * ‖v‖ ^ 2))).dominates (fun b => ?_)
    fun ω => by
      have := abs_le.mp ((smooth ω).error_le x v)
      have := abs_le.mp (le ω)
      rw [abs_le]
      grind_linarith
  have error (ω) (t : ℝ) := abs_le.mp ((smooth ω).error_le x (t • v))
  simp only [inner_smul, norm_smul, Lean.Grind.CommSemiring.mul_pow, sq_abs] at error
  let steep (t : ℝ) (ω) := 0 < t ∧ t * b + L / 2 * (t ^ 2 * ‖v‖ ^ 2) < f ω (x + t • v) - f ω x
  have sound {t ω} (h : steep t ω) : b < ⟪∇ (f ω) x, v⟫ := Std.not_le.mp fun flat => by
    have := mul_le_mul_of_nonneg_left flat (Std.le_of_lt h.1)
    have := h.2
    have := (error ω t).2
    grind_linarith
  have complete {ω} (h : b < ⟪∇ (f ω) x, v⟫) : ∃ high > 0, ∀ t > 0, t < high → steep t ω := by
    have pos : 0 < L * ‖v‖ ^ 2 + 1 := by have := mul_nonneg hL (sq_nonneg ‖v‖); grind_linarith
    refine ⟨_, div_pos (show 0 < ⟪∇ (f ω) x, v⟫ - b by grind_linarith) pos,
      fun t ht short => ⟨ht, ?_⟩⟩
    have := mul_le_mul_of_nonneg_left ((le_div_iff pos).mp (Std.le_of_lt short)) (Std.le_of_lt ht)
    have := mul_pos ht ht
    have := (error ω t).1
    clear short
    grind_linarith
  exact (Events.has_exists (A := steep)
    (fun t => (P.events.has_const _).and ((rise (t • v)).measurable _))
    fun _ _ h => ⟨0, complete (sound h)⟩).congr fun ω => ⟨fun ⟨_, h⟩ => sound h, fun h =>
      have ⟨high, pos, all⟩ := complete h
      ⟨high / 2, all _ (half_pos pos) (by grind_linarith)⟩⟩

theorem HasMean.inner {V : Ω → Vec ℝ n} {v : Vec ℝ n} (hV : P.HasMean V v) (u : Vec ℝ n) :
    P.HasIntegral (fun ω => ⟪u, V ω⟫) ⟪u, v⟫ :=
  HasIntegral.sum fun i _ => (hV i).const_mul (u.coord i)

/-- The gradient passes under the integral, and the integral is as smooth as its integrands. -/
theorem smooth_integral (hL : 0 ≤ L) (smooth : ∀ ω, IsSmooth L (f ω))
    (integrable : ∀ x, P.Integrable (f · x)) :
    (∀ x, P.HasMean (fun ω => ∇ (f ω) x) (∇ (fun x => ∫ ω ∼ P, f ω x) x)) ∧
      IsSmooth L fun x => ∫ ω ∼ P, f ω x := by
  obtain ⟨g, mean⟩ : ∃ g : Vec ℝ n → Vec ℝ n, ∀ x, P.HasMean (fun ω => ∇ (f ω) x) (g x) := by
    refine ⟨fun x => ⟨fun i => ∫ ω ∼ P, (∇ (f ω) x).coord i⟩, fun x i => ?_⟩
    refine (HasIntegral.congr (slope_integrable hL smooth integrable x ⟨fun j => indicator (j = i)⟩)
      (fun ω => ?_) rfl).integrable
    exact sum_mul_indicator Fintype.nodup (Fintype.complete i) _
  have gradient (x) : HasGradientAt (fun x => ∫ ω ∼ P, f ω x) (g x) x := by
    refine hasGradientAt_of_error (L / 2) (by grind_linarith) fun h => ?_
    have error (ω) := abs_le.mp ((smooth ω).error_le x h)
    have total := (HasIntegral.sub (integrable (x + h)) (integrable x)).sub ((mean x).inner h)
    simp only [inner_comm h] at total
    exact abs_le.mpr ⟨(P.hasIntegral_const _).le total fun ω => (error ω).1,
      total.le (P.hasIntegral_const _) fun ω => (error ω).2⟩
  refine ⟨fun x => (gradient x).gradient_eq ▸ mean x, fun x => (gradient x).differentiableAt,
    fun x y => ?_⟩
  rw [(gradient x).gradient_eq, (gradient y).gradient_eq]
  refine le_of_sq_le_mul ?_ (mul_nonneg hL (norm_nonneg _))
  rw [norm_sq]
  exact (HasMean.inner (V := fun ω => ∇ (f ω) x - ∇ (f ω) y) (v := g x - g y)
    (fun i => (mean x i).sub (mean y i)) _).le (P.hasIntegral_const _) fun ω => Std.le_trans
      (inner_le _ _) (mul_le_mul_of_nonneg_left ((smooth ω).lipschitz x y) (norm_nonneg _))

end Law

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {n : Nat}

theorem Vec.norm_sub_sq_le (x y z : Vec ℝ n) : ‖x - z‖ ^ 2 ≤ 2 * ‖x - y‖ ^ 2 + 2 * ‖y - z‖ ^ 2 := by
  have := sq_le_sq (norm_nonneg _) (norm_sub_le x y z)
  have := sq_nonneg (‖x - y‖ - ‖y - z‖)
  grind_linarith

/-- A smooth function of a square-integrable vector is integrable. -/
theorem IsSmooth.integrable_comp {P : Law ℝ Ω} {f : Vec ℝ n → ℝ} {V : Ω → Vec ℝ n} {x : Vec ℝ n}
    {Y : Ω → ℝ} {L b : ℝ} (hf : IsSmooth L f) (hL : 0 ≤ L) (hV : P.events.MeasuresVec V)
    (hY : P.HasIntegral Y b) (le : ∀ ω, ‖V ω - x‖ ^ 2 ≤ Y ω) : P.Integrable fun ω => f (V ω) := by
  refine ((P.hasIntegral_const (|f x| + ‖∇ f x‖ ^ 2 / 2)).add (hY.const_mul ((L + 1) / 2))).dominates
    (hV.differentiable hf.differentiable) fun ω => abs_le.mpr ?_
  have := abs_le.mp (descent_lemma hf x (V ω))
  have := abs_le.mp (abs_inner_le (∇ f x) (V ω - x))
  have := abs_le.mp (Std.le_refl |f x|)
  have := sq_nonneg (‖∇ f x‖ - ‖V ω - x‖)
  have := le ω
  have := mul_le_mul_of_nonneg_left (le ω) hL
  constructor <;> grind_linarith

end Foundations
