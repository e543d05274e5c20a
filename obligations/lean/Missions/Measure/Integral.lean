import Missions.Measure.Simple

/-! # The integral is linear and monotone -/

namespace Foundations

namespace Law

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {P : Law ℝ Ω} {X Y : Ω → ℝ} {a b : ℝ}

/-! ## Nonnegative functions -/

theorem hasArea_indicator {A : Ω → Prop} (hA : P.events.Has A) :
    P.HasArea (fun ω => indicator (A ω)) (P.prob A) := by
  have builds : P.events.Builds [((1 : ℝ), A)] := List.forall_mem_singleton.mpr hA
  have unit (x : ℝ) : 1 * x + 0 = x := by grobner
  have same (ω) : value [((1 : ℝ), A)] ω = indicator (A ω) := unit _
  have mass : P.mass [(1, A)] = P.prob A := unit _
  refine ⟨hA.indicator, fun ω => ?_, fun s hs => ?_, fun b bound => ?_⟩
  · rcases indicator_cases (ℝ := ℝ) (A ω) with ⟨-, h⟩ | ⟨-, h⟩ <;> rw [h] <;> grind_linarith
  · simpa only [mass, Lean.Grind.Semiring.add_zero] using P.mass_le hs.1 builds (b := 0)
      (by simpa only [same, Lean.Grind.Semiring.add_zero] using hs.2)
  · exact mass ▸ bound _ ⟨builds, fun ω => Std.le_of_eq (same ω)⟩

theorem hasArea_zero : P.HasArea (fun _ => 0) 0 := by
  simpa only [indicator_neg not_false, P.prob_empty fun _ => not_false]
    using hasArea_indicator P.events.empty

/-- A nonnegative function has an integral if those of the simple functions below it are bounded. -/
theorem exists_hasArea (hX : P.events.Measures X) (nonneg : ∀ ω, 0 ≤ X ω)
    (bounded : ∀ s, (P.events.Builds s ∧ ∀ ω, value s ω ≤ X ω) → P.mass s ≤ b) :
    ∃ a, P.HasArea X a ∧ a ≤ b := by
  obtain ⟨a, upper, least⟩ := exists_lub
    (fun m => ∃ s, (P.events.Builds s ∧ ∀ ω, value s ω ≤ X ω) ∧ P.mass s = m)
    ⟨_, [], ⟨nofun, nonneg⟩, rfl⟩ ⟨b, fun _ ⟨s, hs, e⟩ => e ▸ bounded s hs⟩
  have area : P.HasArea X a := ⟨hX, nonneg, fun s hs => upper _ ⟨s, hs, rfl⟩,
    fun b bound => least b fun _ ⟨s, hs, e⟩ => e ▸ bound s hs⟩
  exact ⟨a, area, area.isSup.least b bounded⟩

namespace HasArea

theorem le (hX : P.HasArea X a) (hY : P.HasArea Y b) (le : ∀ ω, X ω ≤ Y ω) : a ≤ b :=
  hX.isSup.least b fun s hs => hY.isSup.ge s ⟨hs.1, fun ω => Std.le_trans (hs.2 ω) (le ω)⟩

theorem of_le (hY : P.HasArea Y b) (hX : P.events.Measures X) (nonneg : ∀ ω, 0 ≤ X ω)
    (le : ∀ ω, X ω ≤ Y ω) : ∃ a, P.HasArea X a :=
  (exists_hasArea hX nonneg fun s hs =>
    hY.isSup.ge s ⟨hs.1, fun ω => Std.le_trans (hs.2 ω) (le ω)⟩).imp fun _ => (·.1)

/-- A simple function below `X + Y` lies almost below the sum of a staircase for each. -/
theorem add (hX : P.HasArea X a) (hY : P.HasArea Y b) : P.HasArea (fun ω => X ω + Y ω) (a + b) := by
  refine ⟨hX.measurable.add hY.measurable,
    fun ω => by have := hX.nonneg ω; have := hY.nonneg ω; grind_linarith,
    fun r hr => le_of_forall_small (c := 2) fun ε hε _ => ?_, fun c bound => ?_⟩
  · obtain ⟨M, -, low⟩ := exists_value_le r
    obtain ⟨s, hs, follows⟩ := hX.measurable.staircase hX.nonneg hε M
    obtain ⟨t, ht, follows'⟩ := hY.measurable.staircase hY.nonneg hε M
    have := hX.isSup.ge s ⟨hs, fun ω => (follows ω).2.1⟩
    have := hY.isSup.ge t ⟨ht, fun ω => (follows' ω).2.1⟩
    have total := P.mass_le hr.1 (hs.append ht) (b := 2 * ε) fun ω => by
      have := follows ω; have := follows' ω; have := low ω; have := hr.2 ω
      rw [value_append]
      grind_linarith
    rw [mass_append] at total
    grind_linarith
  · have := hX.isSup.least (c - b) fun s hs => by
      have := hY.isSup.least (c - P.mass s) fun t ht => by
        have := bound (s ++ t) ⟨hs.1.append ht.1, fun ω => by
          have := hs.2 ω; have := ht.2 ω; rw [value_append]; grind_linarith⟩
        rw [mass_append] at this
        grind_linarith
      grind_linarith
    grind_linarith

theorem const_mul (hX : P.HasArea X a) {c : ℝ} (hc : 0 ≤ c) :
    P.HasArea (fun ω => c * X ω) (c * a) := by
  by_cases zero : 0 = c
  · simpa only [← zero, Lean.Grind.Semiring.zero_mul] using hasArea_zero
  have pos := Std.lt_of_le_of_ne hc zero
  have undo (x y : ℝ) : 1 / c * x ≤ y ↔ x ≤ c * y := by
    rw [Lean.Grind.Field.div_mul, Lean.Grind.Semiring.one_mul, div_le_iff pos,
      Lean.Grind.CommSemiring.mul_comm]
  refine ⟨(Events.measures_const c).mul hX.measurable, fun ω => mul_nonneg hc (hX.nonneg ω),
    fun s hs => ?_, fun b bound => ?_⟩
  · rw [← undo, ← mass_scale]
    exact hX.isSup.ge _ ⟨hs.1.scale _, fun ω => by rw [value_scale, undo]; exact hs.2 ω⟩
  · rw [Lean.Grind.CommSemiring.mul_comm, ← le_div_iff pos]
    refine hX.isSup.least _ fun s hs => ?_
    rw [le_div_iff pos, Lean.Grind.CommSemiring.mul_comm, ← mass_scale]
    exact bound _ ⟨hs.1.scale c, fun ω => value_scale c ω ▸ mul_le_mul_of_nonneg_left (hs.2 ω) hc⟩

theorem hasIntegral (hX : P.HasArea X a) : P.HasIntegral X a :=
  ⟨_, _, _, _, hX, hasArea_zero, fun _ => by grobner, by grobner⟩

end HasArea

/-! ## Functions of either sign -/

namespace HasIntegral

theorem congr (hX : P.HasIntegral X a) (same : ∀ ω, X ω = Y ω) (value : a = b) :
    P.HasIntegral Y b :=
  funext same ▸ value ▸ hX

theorem measurable (hX : P.HasIntegral X a) : P.events.Measures X :=
  have ⟨_, _, _, _, hU, hV, parts, _⟩ := hX
  funext parts ▸ hU.measurable.sub hV.measurable

/-- The integral is additive. -/
theorem add (hX : P.HasIntegral X a) (hY : P.HasIntegral Y b) :
    P.HasIntegral (fun ω => X ω + Y ω) (a + b) := by
  obtain ⟨_, _, _, _, hU, hV, parts, rfl⟩ := hX
  obtain ⟨_, _, _, _, hU', hV', parts', rfl⟩ := hY
  exact ⟨_, _, _, _, hU.add hU', hV.add hV', fun ω => by simp only [parts, parts']; grobner,
    by grobner⟩

/-- A constant factor passes through the integral. -/
theorem const_mul (hX : P.HasIntegral X a) (c : ℝ) : P.HasIntegral (fun ω => c * X ω) (c * a) := by
  obtain ⟨_, _, _, _, hU, hV, parts, rfl⟩ := hX
  simp only [parts]
  by_cases hc : 0 ≤ c
  · exact ⟨_, _, _, _, hU.const_mul hc, hV.const_mul hc, fun _ => by grobner, by grobner⟩
  · have hc : 0 ≤ -c := by grind_linarith
    exact ⟨_, _, _, _, hV.const_mul hc, hU.const_mul hc, fun _ => by grobner, by grobner⟩

theorem sub (hX : P.HasIntegral X a) (hY : P.HasIntegral Y b) :
    P.HasIntegral (fun ω => X ω - Y ω) (a - b) :=
  (hX.add (hY.const_mul (-1))).congr (fun _ => by grobner) (by grobner)

theorem sum {α : Type} {l : List α} {X : α → Ω → ℝ} {a : α → ℝ}
    (h : ∀ i ∈ l, P.HasIntegral (X i) (a i)) :
    P.HasIntegral (fun ω => ∑ i ∈ l, X i ω) (∑ i ∈ l, a i) := by
  induction l with
  | nil => exact hasArea_zero.hasIntegral
  | cons i l ih => exact (h i (.head _)).add (ih fun j hj => h j (.tail _ hj))

/-- The integral is monotone, and so a function has only one. -/
theorem le (hX : P.HasIntegral X a) (hY : P.HasIntegral Y b) (le : ∀ ω, X ω ≤ Y ω) : a ≤ b := by
  obtain ⟨_, _, _, _, hU, hV, parts, rfl⟩ := hX
  obtain ⟨_, _, _, _, hU', hV', parts', rfl⟩ := hY
  have := (hU.add hV').le (hU'.add hV) fun ω => by
    have := le ω; rw [parts, parts'] at this; grind_linarith
  grind_linarith

theorem integrable (hX : P.HasIntegral X a) : P.Integrable X := Classical.epsilon_spec ⟨a, hX⟩

theorem integral_eq (hX : P.HasIntegral X a) : P.integral X = a :=
  Std.le_antisymm (le hX.integrable hX fun _ => Std.le_refl _)
    (le hX hX.integrable fun _ => Std.le_refl _)

theorem exists_bound (hX : P.HasIntegral X a) : ∃ Y b, P.HasArea Y b ∧ ∀ ω, |X ω| ≤ Y ω := by
  obtain ⟨_, _, _, _, hU, hV, parts, -⟩ := hX
  refine ⟨_, _, hU.add hV, fun ω => ?_⟩
  have := hU.nonneg ω
  have := hV.nonneg ω
  rw [parts, abs_le]
  grind_linarith

/-- A measurable function that an integrable one dominates is integrable. -/
theorem dominates (hY : P.HasIntegral Y b) (hX : P.events.Measures X) (le : ∀ ω, |X ω| ≤ Y ω) :
    P.Integrable X := by
  obtain ⟨Z, _, hZ, bound⟩ := hY.exists_bound
  have between (ω) := abs_le.mp (Std.le_trans (le ω) (abs_le.mp (bound ω)).2)
  obtain ⟨_, shifted⟩ := (hZ.add hZ).of_le (hX.add hZ.measurable)
    (fun ω => by have := between ω; grind_linarith) fun ω => by have := between ω; grind_linarith
  exact integrable ⟨_, _, _, _, shifted, hZ, fun _ => by grobner, rfl⟩

end HasIntegral

theorem hasIntegral_indicator {A : Ω → Prop} (hA : P.events.Has A) :
    P.HasIntegral (fun ω => indicator (A ω)) (P.prob A) :=
  (hasArea_indicator hA).hasIntegral

theorem hasIntegral_value {s : Simple ℝ Ω} (hs : P.events.Builds s) :
    P.HasIntegral (value s) (P.mass s) :=
  .sum fun term mem => (hasIntegral_indicator (hs term mem)).const_mul _

theorem hasIntegral_const (P : Law ℝ Ω) (c : ℝ) : P.HasIntegral (fun _ => c) c := by
  simpa only [indicator_pos trivial, P.total, Lean.Grind.Semiring.mul_one]
    using (hasIntegral_indicator (P.events.has_const True)).const_mul c

end Law

end Foundations
