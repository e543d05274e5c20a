import Mathlib.Probability.Moments.Variance

/-! False statements about measures, whose refutations Lean must confirm. -/

open MeasureTheory ProbabilityTheory

variable {Ω : Type*} [MeasurableSpace Ω] [DiscreteMeasurableSpace Ω] (μ : Measure Ω) [IsProbabilityMeasure μ]

theorem additive (s t : Set Ω) : μ (s ∪ t) = μ s + μ t := sorry

theorem product (X Y : Ω → ℝ) : ∫ ω, X ω * Y ω ∂μ = (∫ ω, X ω ∂μ) * ∫ ω, Y ω ∂μ := sorry

theorem spread (X : Ω → ℝ) : variance X μ ≤ ∫ ω, |X ω| ∂μ := sorry

theorem conditioned (s t : Set Ω) (h : μ t ≠ 0) : μ s ≤ μ[s | t] := sorry

noncomputable def surprise (s : Set Ω) : ℝ := -Real.log (μ.real s)

theorem little_surprise (s : Set Ω) : surprise μ s ≤ 1 := sorry
