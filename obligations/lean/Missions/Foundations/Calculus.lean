import Missions.Foundations.Sets
import Missions.Foundations.Vectors

/-! # Gradients, smooth functions and closed sets -/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {m n : Nat}

/-- `f` is differentiable at `x`, with gradient `g`. -/
def HasGradientAt (f : Vec ℝ n → ℝ) (g x : Vec ℝ n) : Prop :=
  ∀ ε > 0, ∃ δ > 0, ∀ h, ‖h‖ ≤ δ → |f (x + h) - f x - ⟪g, h⟫| ≤ ε * ‖h‖

/-- The gradient, written `∇ f x`. Where there is none, the value is unspecified. -/
noncomputable def gradient (f : Vec ℝ n → ℝ) (x : Vec ℝ n) : Vec ℝ n :=
  @Classical.epsilon _ ⟨0⟩ fun g => HasGradientAt f g x

@[inherit_doc gradient] scoped notation "∇" => gradient

/-- `f` is differentiable at `x`. -/
def DifferentiableAt (f : Vec ℝ n → ℝ) (x : Vec ℝ n) : Prop := HasGradientAt f (∇ f x) x

/-- `F` is `L`-Lipschitz on `S`. -/
def LipschitzOn (S : Set (Vec ℝ m)) (L : ℝ) (F : Vec ℝ m → Vec ℝ n) : Prop :=
  ∀ x ∈ S, ∀ y ∈ S, ‖F x - F y‖ ≤ L * ‖x - y‖

/-- `F` is `L`-Lipschitz everywhere. -/
def Lipschitz (L : ℝ) (F : Vec ℝ m → Vec ℝ n) : Prop := ∀ x y, ‖F x - F y‖ ≤ L * ‖x - y‖

/-- `f` is differentiable, with an `L`-Lipschitz gradient. -/
structure IsSmooth (L : ℝ) (f : Vec ℝ n → ℝ) : Prop where
  differentiable : ∀ x, DifferentiableAt f x
  lipschitz : Lipschitz L (∇ f)

/-- `S` holds every point that it comes arbitrarily close to. -/
def IsClosed (S : Set (Vec ℝ n)) : Prop := ∀ x, (∀ ε > 0, ∃ y ∈ S, ‖y - x‖ < ε) → x ∈ S

variable {f : Vec ℝ n → ℝ} {g g' x : Vec ℝ n}

/-- The gradient gives the derivative along each ray. -/
theorem HasGradientAt.along (hf : HasGradientAt f g x) (v : Vec ℝ n) {ε : ℝ} (hε : 0 < ε) :
    ∃ δ > 0, ∀ t, |t| ≤ δ → |f (x + t • v) - f x - t * ⟪g, v⟫| ≤ ε * |t| := by
  have hv : 0 < ‖v‖ + 1 := by grind [norm_nonneg v]
  obtain ⟨δ, hδ, near⟩ := hf (ε / (‖v‖ + 1)) (div_pos hε hv)
  refine ⟨δ / (‖v‖ + 1), div_pos hδ hv, fun t ht => ?_⟩
  have short : ‖t • v‖ ≤ |t| * (‖v‖ + 1) := by rw [norm_smul]; grind [abs_nonneg t]
  rw [← inner_smul]
  calc _ ≤ ε / (‖v‖ + 1) * ‖t • v‖ := near _ (Std.le_trans short ((le_div_iff hv).mp ht))
    _ ≤ ε / (‖v‖ + 1) * (|t| * (‖v‖ + 1)) :=
      mul_le_mul_of_nonneg_left short (Std.le_of_lt (div_pos hε hv))
    _ = ε * |t| := by grind [Std.ne_of_lt hv]

/-- The same, for one short step forward. -/
theorem HasGradientAt.exists_step (hf : HasGradientAt f g x) (v : Vec ℝ n) {ε : ℝ} (hε : 0 < ε) :
    ∃ δ > 0, ∀ t > 0, t ≤ δ → |f (x + t • v) - f x - t * ⟪g, v⟫| ≤ ε * t := by
  obtain ⟨δ, hδ, near⟩ := hf.along v hε
  refine ⟨δ, hδ, fun t pos small => ?_⟩
  have e : |t| = t := by grind
  simpa only [e] using near t (by rwa [e])

/-- A function has at most one gradient at a point. -/
theorem HasGradientAt.gradient_eq (hf : HasGradientAt f g x) : ∇ f x = g := by
  have hf' : HasGradientAt f (∇ f x) x :=
    Classical.epsilon_spec (p := fun g => HasGradientAt f g x) ⟨g, hf⟩
  generalize ∇ f x = g' at hf'
  refine eq_of_norm_sub_le_zero (le_of_sq_le_sq ?_ (by grind))
  refine le_of_forall_small (c := 2) fun ε hε _ => ?_
  obtain ⟨δ, hδ, near⟩ := hf.exists_step (g' - g) hε
  obtain ⟨δ', hδ', near'⟩ := hf'.exists_step (g' - g) hε
  obtain ⟨t, pos, small, small'⟩ := exists_pos_le hδ hδ'
  have := (abs_le.mp (near t pos small)).2
  have := (abs_le.mp (near' t pos small')).1
  rw [norm_sq, sub_inner]
  exact le_of_mul_le_mul_left (by grind) pos

theorem HasGradientAt.differentiableAt (hf : HasGradientAt f g x) : DifferentiableAt f x := by
  rwa [DifferentiableAt, hf.gradient_eq]

theorem HasGradientAt.neg (hf : HasGradientAt f g x) :
    HasGradientAt (fun x => -f x) (0 - g) x := fun ε hε => by
  obtain ⟨δ, hδ, near⟩ := hf ε hε
  refine ⟨δ, hδ, fun h short => abs_le.mpr ?_⟩
  have := abs_le.mp (near h short)
  rw [sub_inner, zero_inner]
  grind_linarith

theorem HasGradientAt.sub {f' : Vec ℝ n → ℝ} (hf : HasGradientAt f g x)
    (hf' : HasGradientAt f' g' x) : HasGradientAt (fun x => f x - f' x) (g - g') x := fun ε hε => by
  obtain ⟨δ, hδ, near⟩ := hf (ε / 2) (half_pos hε)
  obtain ⟨δ', hδ', near'⟩ := hf' (ε / 2) (half_pos hε)
  obtain ⟨r, hr, le, le'⟩ := exists_pos_le hδ hδ'
  refine ⟨r, hr, fun h short => abs_le.mpr ?_⟩
  have := abs_le.mp (near h (Std.le_trans short le))
  have := abs_le.mp (near' h (Std.le_trans short le'))
  rw [sub_inner]
  grind_linarith

/-- A linear approximation with an error of second order is the derivative. -/
theorem hasGradientAt_of_error (c : ℝ) (hc : 0 ≤ c)
    (error : ∀ h, |f (x + h) - f x - ⟪g, h⟫| ≤ c * ‖h‖ ^ 2) : HasGradientAt f g x := by
  have pos : 0 < c + 1 := by grind_linarith
  refine fun ε hε => ⟨ε / (c + 1), div_pos hε pos, fun h short => Std.le_trans (error h) ?_⟩
  have := mul_le_mul_of_nonneg_right ((le_div_iff pos).mp short) (norm_nonneg h)
  have := sq_nonneg ‖h‖
  grind_linarith

/-- The gradient of a convex quadratic function, read off from its expansion at `x`. -/
theorem hasGradientAt_of_expansion (c : ℝ) (hc : 0 ≤ c)
    (expansion : ∀ h, f (x + h) = f x + ⟪g, h⟫ + c * ‖h‖ ^ 2) : HasGradientAt f g x :=
  hasGradientAt_of_error c hc fun h => by
    have := mul_nonneg hc (sq_nonneg ‖h‖)
    rw [expansion, abs_le]
    grind_linarith

end Foundations
