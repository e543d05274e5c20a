import Mathlib.Probability.IdentDistrib
import Mathlib.Probability.Kernel.CondDistrib
import Mathlib.Probability.Martingale.Basic
import Mathlib.Probability.UniformOn

/-! Each name starts with what its derived witness must say. -/

open MeasureTheory ProbabilityTheory
open scoped ENNReal

variable {Ω S : Type*} {m : MeasurableSpace Ω} [mΩ : MeasurableSpace Ω] [MeasurableSpace S] {μ ν : Measure Ω}
  {s t : Set Ω} {X Y Z : Ω → ℝ}

theorem supported_union : μ (s ∪ t) ≤ μ s + μ t := sorry
theorem refuted_union : μ (s ∪ t) = μ s + μ t := sorry
theorem supported_complement [IsProbabilityMeasure μ] (h : MeasurableSet s) : μ sᶜ = 1 - μ s := sorry
theorem refuted_complement_of_any_set [IsProbabilityMeasure μ] : μ sᶜ = 1 - μ s := sorry
theorem refuted_complement_of_any_measure (h : MeasurableSet s) : μ sᶜ = μ Set.univ - μ s := sorry
theorem supported_restriction (h : MeasurableSet t) : μ.restrict s t = μ (t ∩ s) := sorry
theorem supported_image {f : Ω → S} (h : Measurable f) : μ.map f Set.univ = μ Set.univ := sorry
theorem refuted_image {f : Ω → S} : μ.map f Set.univ = μ Set.univ := sorry
theorem supported_conditioning [IsFiniteMeasure μ] (h : MeasurableSet s) : μ[t | s] * μ s = μ (s ∩ t) := sorry
theorem supported_uniform (A : Finset (Fin 3)) (h : A.Nonempty) : uniformOn (A : Set (Fin 3)) A = 1 := sorry
theorem supported_product (ρ : Measure S) (u : Set S) : μ.prod ρ (s ×ˢ u) = μ s * ρ u := sorry

theorem supported_linear (hX : Integrable X μ) (hY : Integrable Y μ) : μ[X + Y] = μ[X] + μ[Y] := sorry
theorem refuted_linear : μ[X + Y] = μ[X] + μ[Y] := sorry
theorem supported_lower_integral (f g : Ω → ℝ≥0∞) : ∫⁻ x, f x ∂μ + ∫⁻ x, g x ∂μ ≤ ∫⁻ x, f x + g x ∂μ := sorry
theorem refuted_lower_integral (f g : Ω → ℝ≥0∞) : ∫⁻ x, f x + g x ∂μ ≤ ∫⁻ x, f x ∂μ + ∫⁻ x, g x ∂μ := sorry
theorem supported_jensen [IsProbabilityMeasure μ] (h : MemLp X 2 μ) : μ[X] ^ 2 ≤ μ[X ^ 2] := sorry
theorem refuted_jensen [IsFiniteMeasure μ] (h : MemLp X 2 μ) : μ[X] ^ 2 ≤ μ[X ^ 2] := sorry
theorem supported_almost_equal (h : X =ᵐ[μ] Y) : μ[X] = μ[Y] := sorry
theorem refuted_almost_equal (h : X =ᵐ[μ] Y) : X = Y := sorry
theorem supported_density [IsFiniteMeasure μ] [IsFiniteMeasure ν] (h : μ ≪ ν) : ν.withDensity (μ.rnDeriv ν) = μ := sorry
theorem refuted_density [IsFiniteMeasure μ] [IsFiniteMeasure ν] : ν.withDensity (μ.rnDeriv ν) = μ := sorry
theorem supported_on_the_line : ∫ x in Set.Icc (0 : ℝ) 3, x ^ 2 = 9 := sorry
theorem refuted_on_the_line : ∫ x in Set.Icc (0 : ℝ) 3, x ^ 2 = 8 := sorry

theorem supported_variance [IsProbabilityMeasure μ] (hX : MemLp X 2 μ) (hY : MemLp Y 2 μ) (h : IndepFun X Y μ) :
    Var[X + Y; μ] = Var[X; μ] + Var[Y; μ] := sorry
theorem refuted_variance [IsProbabilityMeasure μ] (hX : MemLp X 2 μ) (hY : MemLp Y 2 μ) (h : IndepFun X Y μ) :
    Var[X - Y; μ] = Var[X; μ] - Var[Y; μ] := sorry
theorem refuted_three_independent (h : iIndepFun ![X, Y, Z] μ) (hY : IdentDistrib X Y μ μ) (hZ : IdentDistrib X Z μ μ) :
    Var[X + Y + Z; μ] = 9 * Var[X; μ] := sorry
theorem refuted_independent_family {n : ℕ} {W : Fin n → Ω → ℝ} (h : iIndepFun W μ) (k : ∀ i, Measurable (W i)) :
    Var[∑ i, W i; μ] ≤ ⨆ i, Var[W i; μ] := sorry
theorem supported_measure_space {T : Type*} [MeasureSpace T] [IsProbabilityMeasure (ℙ : Measure T)] (A : Set T) : ℙ A ≤ 1 := sorry
theorem refuted_measure_space {T : Type*} [MeasureSpace T] (A : Set T) : ℙ A ≤ 1 := sorry

theorem supported_tower [IsFiniteMeasure μ] (h : m ≤ mΩ) : ∫ x, μ[X | m] x ∂μ = ∫ x, X x ∂μ := sorry
theorem refuted_conditional_mean [IsFiniteMeasure μ] (h : m ≤ mΩ) (k : Integrable X μ) : μ[X | m] =ᵐ[μ] X := sorry
/-- Lean leaves the value open on a set of measure 0, so no choice of ours may refute this. -/
theorem inconclusive_null_block : (Measure.dirac (0 : Fin 3))[fun i => (i : ℝ) | .generateFrom {{0}}] 1 = 7 := sorry
theorem supported_martingale [IsFiniteMeasure μ] {ℱ : Filtration (Fin 3) mΩ} : μ[μ[X | ℱ 2] | ℱ 1] =ᵐ[μ] μ[X | ℱ 1] := sorry
theorem refuted_adapted [IsFiniteMeasure μ] {ℱ : Filtration (Fin 2) mΩ} {W : Fin 2 → Ω → ℝ} (h : StronglyAdapted ℱ W) :
    StronglyMeasurable[ℱ 0] (W 1) := sorry

theorem supported_kernel [IsFiniteMeasure μ] (κ : Kernel Ω S) [IsMarkovKernel κ] : (μ ⊗ₘ κ).fst = μ := sorry
theorem refuted_kernel [IsFiniteMeasure μ] (κ : Kernel Ω S) [IsFiniteKernel κ] : (μ ⊗ₘ κ).fst = μ := sorry
theorem supported_disintegration [IsFiniteMeasure μ] {f : Ω → S} (h : Measurable f) (k : Measurable Y) :
    μ.map f ⊗ₘ condDistrib Y f μ = μ.map fun x => (f x, Y x) := sorry

theorem supported_family_of_types {n : ℕ} {T : Fin n → Type*} [∀ i, Fintype (T i)] : Fintype.card (∀ i, T i) = ∏ i, Fintype.card (T i) := sorry

class FiniteGroup (G : Type*) extends AddCommGroup G, Fintype G, MeasurableSpace G
theorem refuted_bundled_class {G : Type*} [FiniteGroup G] (ρ : Measure G) : ρ.map (-·) = ρ := sorry
theorem refuted_every_space : True ∧ ∀ (T : Type) [MeasurableSpace T] (ρ : Measure T), ρ Set.univ ≤ 1 := sorry
theorem supported_some_space : ∃ (T : Type) (_ : MeasurableSpace T) (ρ : Measure T), IsProbabilityMeasure ρ := sorry
/-- It is true of a type with one point, which is not the one that is tried. -/
theorem inconclusive_some_type : ∃ T : Type, ∀ a b : T, a = b := sorry
theorem refuted_centred [IsProbabilityMeasure μ] (h : m ≤ mΩ) (k : Measurable X) (c : μ[X | m] =ᵐ[μ] 0) :
    μ[X ^ 3] = 0 := sorry
theorem supported_centred [IsProbabilityMeasure μ] (h : m ≤ mΩ) (k : Measurable X) (c : μ[X | m] =ᵐ[μ] 0)
    (a : StronglyMeasurable[m] Y) : μ[X * Y] = 0 := sorry

theorem supported_null_measurable (h : NullMeasurableSet s μ) : μ s + μ sᶜ = μ Set.univ := sorry
theorem supported_length (a b : ℝ) : volume (Set.Icc a b ∪ {7}) = ENNReal.ofReal (b - a) := sorry
theorem refuted_length (a b : ℝ) : volume (Set.Icc a b) = ENNReal.ofReal |b - a| := sorry
theorem supported_almost_all_reals (a : ℝ) : ∀ᵐ x : ℝ, 0 < (x - a) ^ 2 := sorry
theorem refuted_almost_all_reals (a : ℝ) : ∀ᵐ x : ℝ, a < x ^ 2 := sorry
theorem supported_infinite_integral : ∫⁻ x in Set.Ioo (0 : ℝ) 1, ‖x⁻¹‖ₑ = ⊤ := sorry
theorem refuted_finite_integral : ∫⁻ x in Set.Ioo (0 : ℝ) 2, ‖x‖ₑ = 1 := sorry

/-- No value of this type meets the premise, so the search must not make one by scaling a measure. -/
theorem inconclusive_heavy (ρ : {ρ : Measure (Fin 2) // ρ Set.univ = 2}) [IsProbabilityMeasure ρ.1] : False := sorry
theorem supported_kernel_on_many_points (κ : Kernel (Ω × Ω × Ω × Ω × Ω × Ω) S) : Measurable κ := sorry
/-- Two families with equal laws within each must not share their values, which are of different types. -/
theorem supported_two_families {A : Fin 2 → Ω → ℤ} {B : Fin 2 → Ω → ℕ} (a : iIndepFun A μ) (b : iIndepFun B μ)
    (h : IdentDistrib (A 0) (A 1) μ μ) (ω : Ω) : 0 ≤ (B 0 ω : ℤ) := sorry

/-- No small group that is written with `*` has a σ-algebra of its own. -/
theorem refuted_commuting_laws {G : Type*} [Group G] [Countable G] [MeasurableSpace G] [MeasurableSingletonClass G]
    (A B : Ω → G) : μ.map (A * B) = μ.map (B * A) := sorry
theorem supported_point (x : Ω) : μ {x} = μ (Set.univ ∩ {x}) := sorry

/-- Independence reads the outer measure of an event that is not measurable. -/
theorem refuted_independent_so_measurable [IsProbabilityMeasure μ] (h : IndepFun X Y μ) : AEMeasurable X μ := sorry
theorem supported_independent_events (h : IndepFun X Y μ) (a b : ℝ) :
    μ (X ⁻¹' {a} ∩ Y ⁻¹' {b}) = μ (X ⁻¹' {a}) * μ (Y ⁻¹' {b}) := sorry

theorem supported_pulled_back (f : S → Ω) (h : MeasurableEmbedding f) (u : Set S) : μ.comap f u = μ (f '' u) := sorry
theorem refuted_pulled_back (f : S → Ω) (h : Function.Injective f) : μ.comap f Set.univ = μ (Set.range f) := sorry
theorem supported_independent_of_a_process {R : Ω → ℕ} {A : ℕ → Ω → ℤ} (N : ℕ) (r : ∀ ω, R ω ∈ Finset.Icc 40 (40 + N))
    (h : IndepFun R (fun ω k => A k ω) μ) : IndepFun R (A 1) μ := sorry
