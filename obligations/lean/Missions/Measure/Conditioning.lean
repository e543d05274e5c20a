import Missions.Measure.Integral

/-! # What is known is uncorrelated with what is centered given that knowledge -/

namespace Foundations

namespace Law

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {P : Law ℝ Ω} {𝒢 : Events Ω} {U V Y : Ω → ℝ} {a : ℝ}

/-- The integral of `Y` over events that shrink to nothing becomes small, since `Y` is close to a
bounded function. -/
private theorem HasArea.small_tail (hY : P.HasArea Y a) {B : Nat → Ω → Prop}
    (hB : ∀ k, P.events.Has (B k)) (shrinking : ∀ k ω, B (k + 1) ω → B k ω)
    (vanishing : ∀ ω, ∃ k, ¬B k ω) {ε : ℝ} (hε : 0 < ε) : ∃ k, ∀ Z z, P.HasIntegral Z z →
      (∀ ω, Z ω ≤ Y ω * indicator (B k ω)) → z ≤ 2 * ε := by
  obtain ⟨s, hs, close⟩ : ∃ s, (P.events.Builds s ∧ ∀ ω, value s ω ≤ Y ω) ∧ a - ε ≤ P.mass s :=
    Classical.byContradiction fun far => by
      have := hY.isSup.least (a - ε) fun s hs => Std.le_of_not_ge fun h => far ⟨s, hs, h⟩
      grind_linarith
  obtain ⟨M, pos, bounded⟩ := exists_value_le s
  obtain ⟨k, rare⟩ := P.continuous hB shrinking vanishing _ (div_pos hε pos)
  refine ⟨k, fun Z z hZ le => ?_⟩
  have simple := hasIntegral_value hs.1
  have := hZ.le ((hY.hasIntegral.sub simple).add ((hasIntegral_indicator (hB k)).const_mul M))
    fun ω => Std.le_trans (le ω) <| by
      have := hs.2 ω
      have := bounded ω
      rcases indicator_cases (ℝ := ℝ) (B k ω) with ⟨-, h⟩ | ⟨-, h⟩ <;> rw [h] <;> grind_linarith
  rw [le_div_iff pos] at rare
  grind_linarith

theorem Centered.hasIntegral (hV : P.Centered 𝒢 V) : P.HasIntegral V 0 := by
  simpa only [indicator_pos trivial, Lean.Grind.Semiring.one_mul] using hV _ (𝒢.has_const True)

private theorem Centered.simple (hV : P.Centered 𝒢 V) {s : Simple ℝ Ω} (hs : 𝒢.Builds s) :
    P.HasIntegral (fun ω => value s ω * V ω) 0 :=
  (HasIntegral.sum fun term mem => (hV _ (hs term mem)).const_mul term.1).congr
    (fun ω => by simp only [value, ← sum_mul_right, Lean.Grind.Semiring.mul_assoc])
    (sum_eq_zero fun _ _ => Lean.Grind.Semiring.mul_zero _)

/-- Cut `U` off where it is large, and follow the rest with a staircase. -/
private theorem Centered.nonpos (hV : P.Centered 𝒢 V) (within : 𝒢.Within P.events)
    (hU : 𝒢.Measures U) (product : P.HasIntegral (fun ω => U ω * V ω) a) : a ≤ 0 := by
  obtain ⟨Y, _, hY, le_Y⟩ := product.exists_bound
  obtain ⟨W, w, hW, le_W⟩ := hV.hasIntegral.exists_bound
  refine le_of_forall_small (c := w + 2) fun ε hε _ => ?_
  have large (k : Nat) : 𝒢.Has fun ω => ¬|U ω| ≤ k :=
    ((hU.lt (-k)).or (hU k)).congr fun _ => by
      rw [abs_le, Classical.not_and_iff_not_or_not, Std.not_le, Std.not_le]
  obtain ⟨k, tail⟩ := hY.small_tail (fun k => within _ (large k))
    (fun k ω => mt fun h => Std.le_trans h (cast_le k.le_succ))
    (fun ω => (exists_nat_ge |U ω|).imp fun _ => not_not_intro) hε
  have cut (ω) :
      -k ≤ U ω - U ω * indicator (¬|U ω| ≤ k) ∧ U ω - U ω * indicator (¬|U ω| ≤ k) ≤ k := by
    have := cast_nonneg (ℝ := ℝ) k
    rcases indicator_cases (ℝ := ℝ) (¬|U ω| ≤ k) with ⟨-, h⟩ | ⟨small, h⟩ <;> rw [h]
    · grind_linarith
    · have := abs_le.mp (Classical.not_not.mp small); grind_linarith
  obtain ⟨s, hs, follows⟩ :=
    (hU.sub (hU.mul (large k).indicator)).staircase (fun ω => (cut ω).1) hε k
  have := tail _ _ ((product.sub (hV.simple hs)).sub (hW.hasIntegral.const_mul ε)) fun ω => by
    have nonneg := (hasArea_indicator (within _ (large k))).nonneg ω
    obtain ⟨-, below, near⟩ := follows ω
    have top := (cut ω).2
    generalize (indicator (¬|U ω| ≤ k) : ℝ) = i at *
    have := mul_le_mul_of_nonneg_left (abs_le.mp (le_W ω)).2
      (show 0 ≤ U ω - U ω * i - value s ω by clear near; grind_linarith)
    have := mul_le_mul_of_nonneg_right (show U ω - U ω * i - value s ω ≤ ε by grind_linarith)
      (hW.nonneg ω)
    have := mul_le_mul_of_nonneg_right (abs_le.mp (le_Y ω)).2 nonneg
    clear near
    grind_linarith
  grind_linarith

/-- If `𝔼[V | 𝒢] = 0` and `U` is `𝒢`-measurable, then `𝔼[U V] = 0`, provided that it exists. -/
theorem Centered.orthogonal (hV : P.Centered 𝒢 V) (within : 𝒢.Within P.events) (hU : 𝒢.Measures U)
    (product : P.Integrable fun ω => U ω * V ω) : P.HasIntegral (fun ω => U ω * V ω) 0 := by
  have := hV.nonpos within hU product
  have := hV.nonpos within hU.neg
    ((HasIntegral.const_mul product (-1)).congr (fun _ => by grobner) rfl)
  exact HasIntegral.congr product (fun _ => rfl) (by grind_linarith)

/-- The probability of an independent event factors out of an integral. -/
theorem Independent.integral_mul {B : Ω → Prop} (independent : P.Independent 𝒢 B)
    (hB : P.events.Has B) (within : 𝒢.Within P.events) (hU : 𝒢.Measures U)
    (integral : P.HasIntegral U a) :
    P.HasIntegral (fun ω => U ω * indicator (B ω)) (P.prob B * a) := by
  have centered : P.Centered 𝒢 fun ω => indicator (B ω) - P.prob B := fun A hA =>
    ((hasIntegral_indicator ((within A hA).and hB)).sub
      ((hasIntegral_indicator (within A hA)).const_mul (P.prob B))).congr
      (fun ω => by
        by_cases h : A ω
        · simp only [h, true_and, indicator_pos trivial]; grobner
        · simp only [h, false_and, indicator_neg not_false]; grobner)
      (by rw [independent A hA]; grobner)
  obtain ⟨Y, _, hY, le⟩ := integral.exists_bound
  have part := hY.hasIntegral.dominates (integral.measurable.mul hB.indicator) fun ω => by
    rcases indicator_cases (ℝ := ℝ) (B ω) with ⟨-, h⟩ | ⟨-, h⟩ <;> rw [h]
    · rw [Lean.Grind.Semiring.mul_one]; exact le ω
    · have := hY.nonneg ω; rw [abs_le]; grind_linarith
  have zero := centered.orthogonal within hU <| HasIntegral.integrable <|
    (HasIntegral.sub part (integral.const_mul (P.prob B))).congr (fun _ => by grobner) rfl
  exact (zero.add (integral.const_mul (P.prob B))).congr (fun _ => by grobner) (by grobner)

end Law

end Foundations
