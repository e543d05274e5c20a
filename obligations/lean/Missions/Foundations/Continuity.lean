import Missions.Foundations.Convexity

/-! # Continuous functions, and the convex ones among them -/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {S : Set (Vec ℝ n)} {f g : Vec ℝ n → ℝ}

/-- `f` is continuous as a function on `S`. -/
def ContinuousOn (S : Set (Vec ℝ n)) (f : Vec ℝ n → ℝ) : Prop :=
  ∀ x ∈ S, ∀ ε > 0, ∃ δ > 0, ∀ y ∈ S, ‖y - x‖ ≤ δ → |f y - f x| ≤ ε

theorem ContinuousOn.neg (hf : ContinuousOn S f) : ContinuousOn S fun x => -f x := by
  have same (x y) : |(-f y - -f x)| = |f y - f x| := by grind
  simpa only [ContinuousOn, same] using hf

theorem ContinuousOn.sub_mul (hf : ContinuousOn S f) (hg : ContinuousOn S g) {c : ℝ} (hc : 0 < c) :
    ContinuousOn S fun x => f x - c * g x := fun x hx ε hε => by
  obtain ⟨δ, hδ, near⟩ := hf x hx _ (half_pos hε)
  obtain ⟨δ', hδ', near'⟩ := hg x hx _ (div_pos (half_pos hε) hc)
  obtain ⟨r, hr, le, le'⟩ := exists_pos_le hδ hδ'
  refine ⟨r, hr, fun y hy close => abs_le.mpr ?_⟩
  have := abs_le.mp (near y hy (Std.le_trans close le))
  have ⟨low, high⟩ := abs_le.mp (near' y hy (Std.le_trans close le'))
  have := (le_div_iff hc).mp high
  have := (le_div_iff (a := g x - g y) (b := ε / 2) hc).mp (by grind_linarith)
  grind_linarith

theorem continuousOn_of_differentiable (hf : ∀ x ∈ S, DifferentiableAt f x) :
    ContinuousOn S f := fun x hx ε hε => by
  have pos : 0 < ‖∇ f x‖ + 1 := by have := norm_nonneg (∇ f x); grind_linarith
  obtain ⟨δ, hδ, near⟩ := hf x hx 1 zero_lt_one
  obtain ⟨r, hr, le, le'⟩ := exists_pos_le hδ (div_pos hε pos)
  refine ⟨r, hr, fun y _ close => abs_le.mpr ?_⟩
  have tangent := abs_le.mp (near (y - x) (Std.le_trans close le))
  rw [show x + (y - x) = y by coordinatewise] at tangent
  have := abs_le.mp (abs_inner_le (∇ f x) (y - x))
  have := (le_div_iff pos).mp (Std.le_trans close le')
  grind_linarith

/-- A limit of points of a closed set is in it, and keeps their bound on a continuous function. -/
theorem ContinuousOn.limit_le (hf : ContinuousOn S f) (closed : IsClosed S) {p : Vec ℝ n} {b : ℝ}
    (near : ∀ ε > 0, ∃ y ∈ S, ‖y - p‖ ≤ ε ∧ f y ≤ b + ε) : p ∈ S ∧ f p ≤ b := by
  have mem : p ∈ S := closed p fun ε hε =>
    have ⟨y, hy, close, _⟩ := near _ (half_pos hε)
    ⟨y, hy, by grind_linarith⟩
  refine ⟨mem, le_of_forall_small (c := 2) fun ε hε _ => ?_⟩
  obtain ⟨δ, hδ, continuous⟩ := hf p mem ε hε
  obtain ⟨r, hr, le_δ, le_ε⟩ := exists_pos_le hδ hε
  obtain ⟨y, hy, close, low⟩ := near r hr
  have := (abs_le.mp (continuous y hy (Std.le_trans close le_δ))).1
  grind_linarith

/-- A convex function is bounded above on a cube, by its values at the corners. -/
private theorem ConvexOn.bounded_on_cube (hf : ConvexOn .univ f) (sides : List (Fin n))
    (x : Vec ℝ n) : ∃ b, ∀ y : Vec ℝ n, (∀ i, |y.coord i - x.coord i| ≤ 1) →
      (∀ i ∉ sides, y.coord i = x.coord i) → f y ≤ b := by
  induction sides generalizing x with
  | nil => exact ⟨f x, fun y _ same =>
      Std.le_of_eq (congrArg f (Vec.ext (funext fun i => same i List.not_mem_nil)))⟩
  | cons j sides ih =>
    let set (y : Vec ℝ n) (a : ℝ) : Vec ℝ n := ⟨fun i => if i = j then a else y.coord i⟩
    have face (a : ℝ) : ∃ b, ∀ y : Vec ℝ n, (∀ i, |y.coord i - x.coord i| ≤ 1) →
        (∀ i ∉ j :: sides, y.coord i = x.coord i) → f (set y a) ≤ b :=
      (ih (set x a)).imp fun b bound y close same => bound _
        (fun i => by dsimp only [set]; split; exact abs_le.mpr (by grind_linarith); exact close i)
        (fun i hi => by dsimp only [set]; split; rfl; exact same i (by simp [*]))
    obtain ⟨b, low⟩ := face (x.coord j - 1)
    obtain ⟨b', high⟩ := face (x.coord j + 1)
    refine ⟨max b b', fun y close same => ?_⟩
    have := abs_le.mp (close j)
    obtain ⟨t, ht⟩ : ∃ t, t = (y.coord j - x.coord j + 1) / 2 := ⟨_, rfl⟩
    obtain ⟨h₀, h₁, h₂⟩ : 0 ≤ t ∧ t ≤ 1 ∧ 0 ≤ 1 - t := by grind_linarith
    have chord := hf (set y (x.coord j - 1)) trivial (set y (x.coord j + 1)) trivial t h₀ h₁
    rw [show set y (x.coord j - 1) + t • (set y (x.coord j + 1) - set y (x.coord j - 1)) = y by
      ext i; simp only [coord_add, coord_sub, coord_smul, set]; split <;> grobner] at chord
    have := mul_le_mul_of_nonneg_left (le_max (c := b').mpr (.inl (low y close same))) h₂
    have := mul_le_mul_of_nonneg_left (le_max (b := b).mpr (.inr (high y close same))) h₀
    grind_linarith

/-- A convex function on `ℝⁿ` is continuous. -/
theorem ConvexOn.continuousOn (hf : ConvexOn .univ f) (S : Set (Vec ℝ n)) : ContinuousOn S f := by
  intro x _ ε hε
  obtain ⟨b, bound⟩ := hf.bounded_on_cube elems x
  obtain ⟨rise, pos, le⟩ : ∃ rise, 0 < rise ∧ b ≤ f x + rise :=
    ⟨|b - f x| + 1, by grind only [abs_eq]⟩
  obtain ⟨t, ht, le_one, small⟩ := exists_pos_le zero_lt_one (div_pos hε pos)
  have above (y) (close : ‖y - x‖ ≤ t) : f y ≤ f x + ε := by
    have := Std.ne_of_lt ht
    obtain ⟨w, rfl⟩ : ∃ w, y = x + t • (w - x) :=
      ⟨x + (1 / t) • (y - x), by coordinatewise⟩
    rw [show x + t • (w - x) - x = t • (w - x) by coordinatewise,
      norm_smul_of_nonneg _ (Std.le_of_lt ht)] at close
    have within : ‖w - x‖ ≤ 1 := le_of_mul_le_mul_left (by grind_linarith) ht
    have := bound w (fun i => Std.le_trans (abs_coord_le (w - x) i) within)
      fun i hi => (hi (Fintype.complete i)).elim
    have := mul_le_mul_of_nonneg_left (Std.le_trans this le) (Std.le_of_lt ht)
    have := hf x trivial w trivial t (Std.le_of_lt ht) le_one
    have := (le_div_iff pos).mp small
    grind_linarith
  refine ⟨t, ht, fun y _ close => abs_le.mpr ?_⟩
  -- `x` lies halfway between `y` and its mirror image, so an upper bound gives a lower one.
  have mirror := above (x + (x - y)) (by
    rwa [show x + (x - y) - x = x - y by coordinatewise, norm_sub_comm])
  have chord := hf y trivial (x + (x - y)) trivial (1 / 2) (by grind_linarith) (by grind_linarith)
  rw [show y + (1 / 2 : ℝ) • (x + (x - y) - y) = x by coordinatewise] at chord
  have := above y close
  grind_linarith

end Foundations
