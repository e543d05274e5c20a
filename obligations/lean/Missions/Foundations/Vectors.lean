import Missions.Foundations.Sums

/-! # Euclidean space -/

namespace Foundations

/-- A point of `ℝⁿ`. -/
@[ext] structure Vec (ℝ : Type) (n : Nat) where
  /-- The coordinates. -/
  coord : Fin n → ℝ

namespace Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

instance : Zero (Vec ℝ n) := ⟨⟨fun _ => 0⟩⟩
instance : Add (Vec ℝ n) := ⟨fun x y => ⟨fun i => x.coord i + y.coord i⟩⟩
instance : Sub (Vec ℝ n) := ⟨fun x y => ⟨fun i => x.coord i - y.coord i⟩⟩
instance : SMul ℝ (Vec ℝ n) := ⟨fun c x => ⟨fun i => c * x.coord i⟩⟩

/-- The inner product, written `⟪x, y⟫`. -/
def inner (x y : Vec ℝ n) : ℝ := ∑ i, x.coord i * y.coord i

@[inherit_doc inner] scoped notation "⟪" x ", " y "⟫" => inner x y

/-- The Euclidean norm, written `‖x‖`. -/
def norm (x : Vec ℝ n) : ℝ := sqrt ⟪x, x⟫

@[inherit_doc norm] scoped macro:max atomic("‖" noWs) x:term noWs "‖" : term =>
  `(norm $x)

/-- Shows norms in goals as they are written. -/
@[scoped app_unexpander norm] def unexpandNorm : Lean.PrettyPrinter.Unexpander
  | `($_ $x) => `(‖$x‖)
  | _ => throw ()

variable (x y z : Vec ℝ n) (c : ℝ) (i : Fin n)

@[simp] theorem coord_zero : (0 : Vec ℝ n).coord i = 0 := rfl
@[simp] theorem coord_add : (x + y).coord i = x.coord i + y.coord i := rfl
@[simp] theorem coord_sub : (x - y).coord i = x.coord i - y.coord i := rfl
@[simp] theorem coord_smul : (c • x).coord i = c * x.coord i := rfl

/-- Proves an equation between linear combinations of vectors, coordinate by coordinate. -/
scoped macro "coordinatewise" : tactic =>
  `(tactic| (ext; simp only [coord_zero, coord_add, coord_sub, coord_smul]; grobner))

theorem inner_comm : ⟪x, y⟫ = ⟪y, x⟫ := sum_congr (by grind)
theorem zero_inner : ⟪0, x⟫ = 0 := sum_eq_zero (by grind [coord_zero])
theorem add_inner : ⟪x + y, z⟫ = ⟪x, z⟫ + ⟪y, z⟫ := (sum_congr (by grind [coord_add])).trans sum_add
theorem sub_inner : ⟪x - y, z⟫ = ⟪x, z⟫ - ⟪y, z⟫ := (sum_congr (by grind [coord_sub])).trans sum_sub
theorem smul_inner : ⟪c • x, y⟫ = c * ⟪x, y⟫ :=
  (sum_congr (by grind [coord_smul])).trans (sum_mul_left c)
theorem inner_zero : ⟪x, 0⟫ = 0 := by rw [inner_comm, zero_inner]
theorem inner_add : ⟪z, x + y⟫ = ⟪z, x⟫ + ⟪z, y⟫ := by simp only [inner_comm z, add_inner]
theorem inner_sub : ⟪z, x - y⟫ = ⟪z, x⟫ - ⟪z, y⟫ := by simp only [inner_comm z, sub_inner]
theorem inner_smul : ⟪y, c • x⟫ = c * ⟪y, x⟫ := by simp only [inner_comm y, smul_inner]

theorem inner_self : ⟪x, x⟫ = ∑ i, x.coord i ^ 2 := sum_congr (by grind)
theorem norm_sq : ‖x‖ ^ 2 = ⟪x, x⟫ := sq_sqrt (inner_self x ▸ sum_sq_nonneg)
theorem norm_nonneg : 0 ≤ ‖x‖ := sqrt_nonneg (inner_self x ▸ sum_sq_nonneg)

/-- Multiplies out all squared norms and inner products, and leaves the rest to `grind`. -/
scoped macro "expand_inner" : tactic =>
  `(tactic| (simp only [norm_sq, zero_inner, add_inner, sub_inner, smul_inner, inner_zero,
      inner_add, inner_sub, inner_smul, inner_comm] at * <;> grind))

theorem norm_zero : ‖(0 : Vec ℝ n)‖ = 0 := sqrt_eq (by grind) (by grind [zero_inner])

theorem norm_smul : ‖c • x‖ = |c| * ‖x‖ := by
  refine sqrt_eq (mul_nonneg (abs_nonneg c) (norm_nonneg x)) ?_
  rw [Lean.Grind.CommSemiring.mul_pow, sq_abs]
  expand_inner

theorem norm_smul_of_nonneg {c : ℝ} (hc : 0 ≤ c) : ‖c • x‖ = c * ‖x‖ := by
  rw [norm_smul, abs_eq, if_pos hc]

theorem norm_sub_self : ‖x - x‖ = 0 := by rw [show x - x = 0 by coordinatewise, norm_zero]

theorem norm_sub_comm : ‖x - y‖ = ‖y - x‖ := congrArg sqrt (by expand_inner)

/-- The Cauchy–Schwarz inequality. -/
theorem abs_inner_le : |⟪x, y⟫| ≤ ‖x‖ * ‖y‖ := by
  refine le_of_sq_le_sq ?_ (mul_nonneg (norm_nonneg x) (norm_nonneg y))
  rw [sq_abs, Lean.Grind.CommSemiring.mul_pow, norm_sq, norm_sq, inner_self, inner_self]
  exact cauchy_schwarz _ _ _

theorem inner_le : ⟪x, y⟫ ≤ ‖x‖ * ‖y‖ := (abs_le.mp (abs_inner_le x y)).2

theorem norm_add_le : ‖x + y‖ ≤ ‖x‖ + ‖y‖ := by
  simp only [norm, inner_self]
  exact minkowski _ _ _

theorem norm_sub_le : ‖x - z‖ ≤ ‖x - y‖ + ‖y - z‖ := by
  rw [show x - z = (x - y) + (y - z) by coordinatewise]
  exact norm_add_le _ _

theorem abs_coord_le : |x.coord i| ≤ ‖x‖ := by
  refine le_of_sq_le_sq ?_ (norm_nonneg x)
  rw [sq_abs, norm_sq, inner_self]
  exact le_sum (f := fun i => x.coord i ^ 2) (fun _ _ => sq_nonneg _) (Fintype.complete i)

theorem eq_of_norm_sub_le_zero {x y : Vec ℝ n} (h : ‖x - y‖ ≤ 0) : x = y := by
  ext i
  have := abs_le.mp (Std.le_trans (abs_coord_le (x - y) i) h)
  rw [coord_sub] at this
  grind_linarith

/-- The unit vector of the line, on which the examples live. -/
def e : Vec ℝ 1 := ⟨fun _ => 1⟩

theorem inner_e : ⟪e, (e : Vec ℝ 1)⟫ = 1 := by
  show (1 : ℝ) * 1 + 0 = 1; grind

theorem norm_e : ‖(e : Vec ℝ 1)‖ = 1 := sqrt_eq (by grind) (by grind [inner_e])

end Vec

end Foundations
