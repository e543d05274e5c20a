import Missions.Foundations.Convexity

/-!
# The descent lemma

Two missions rest on it. With no integral at hand, the proof goes along the segment from `x` to `y`
by induction on the real numbers, which is where completeness comes in.
-/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- A function whose slopes around each point of `[0, 1]` are at most `ε` rises by at most `ε`. -/
private theorem rise_le_of_slope_le (φ : ℝ → ℝ) (ε : ℝ)
    (slope : ∀ s, 0 ≤ s → s ≤ 1 → ∃ δ > 0, ∀ t, 0 ≤ t → t ≤ δ →
      φ (s + t) - φ s ≤ ε * t ∧ φ s - φ (s - t) ≤ ε * t) : φ 1 ≤ φ 0 + ε := by
  let good (s : ℝ) := s ≤ 1 ∧ φ s ≤ φ 0 + ε * s
  have start : good 0 := by grind
  obtain ⟨s, upper, least⟩ := exists_lub good ⟨0, start⟩ ⟨1, fun _ h => h.1⟩
  have s_le : s ≤ 1 := least 1 fun _ h => h.1
  obtain ⟨δ, hδ, near⟩ := slope s (upper 0 start) s_le
  clear slope
  obtain ⟨r, hr, close⟩ : ∃ r, good r ∧ s - δ < r := Classical.byContradiction fun none => by
    have := least (s - δ) fun r hr => Std.not_lt.mp fun close => none ⟨r, hr, close⟩
    clear near upper least none
    grind
  have r_le := upper r hr
  obtain ⟨t, ht⟩ : ∃ t, t = min δ (1 - s) := ⟨_, rfl⟩
  have behind := near (s - r)
  have ahead := near t
  have last := upper (s + t)
  clear near upper least
  rw [show s - (s - r) = r by grind] at behind
  obtain rfl : s = 1 := by grind
  grind

/-- The mean value inequality along a segment, with a linear bound on the slope. -/
theorem rise_le {f : Vec ℝ n → ℝ} {g : ℝ → Vec ℝ n} {x v : Vec ℝ n} {a b : ℝ}
    (hf : ∀ s : ℝ, 0 ≤ s → s ≤ 1 → HasGradientAt f (g s) (x + s • v))
    (slope : ∀ s : ℝ, 0 ≤ s → s ≤ 1 → ⟪g s, v⟫ ≤ a + 2 * b * s) : f (x + v) - f x ≤ a + b := by
  refine le_of_forall_small (c := 2) fun ε hε _ => ?_
  have rise := rise_le_of_slope_le (fun s => f (x + s • v) - a * s - b * s ^ 2) (2 * ε) ?_
  · rw [show x + (1 : ℝ) • v = x + v by coordinatewise,
      show x + (0 : ℝ) • v = x by coordinatewise] at rise
    grind_linarith
  intro s h₀ h₁
  obtain ⟨δ, hδ, near⟩ := HasGradientAt.along (hf s h₀ h₁) v hε
  have hb : 0 < |b| + 1 := by grind
  obtain ⟨δ', pos, le_δ, le_ε⟩ := exists_pos_le hδ (div_pos hε hb)
  refine ⟨δ', pos, fun t ht small => ?_⟩
  replace slope := slope s h₀ h₁
  have ⟨ahead, behind⟩ := And.intro (near t) (near (-t))
  clear near hf
  replace ahead := abs_le.mp (ahead (by grind))
  replace behind := abs_le.mp (behind (by grind))
  rw [show |t| = t by grind, show x + s • v + t • v = x + (s + t) • v by coordinatewise] at ahead
  rw [show |(-t)| = t by grind,
    show x + s • v + (-t) • v = x + (s - t) • v by coordinatewise] at behind
  have linear := mul_le_mul_of_nonneg_left slope ht
  have square := mul_le_mul_of_nonneg_left ((le_div_iff hb).mp (Std.le_trans small le_ε)) ht
  have := mul_le_mul_of_nonneg_left (show b ≤ |b| + 1 by grind) (sq_nonneg t)
  have := mul_le_mul_of_nonneg_left (show -b ≤ |b| + 1 by grind) (sq_nonneg t)
  generalize |b| = B at *
  constructor <;> grind_linarith

/-- The descent lemma within a convex set. -/
theorem descent_on {S : Set (Vec ℝ n)} {f : Vec ℝ n → ℝ} {L : ℝ} {x y : Vec ℝ n} (hS : IsConvex S)
    (hf : ∀ x ∈ S, DifferentiableAt f x) (hL : LipschitzOn S L (∇ f)) (hx : x ∈ S) (hy : y ∈ S) :
    |f y - f x - ⟪∇ f x, y - x⟫| ≤ L / 2 * ‖y - x‖ ^ 2 := by
  have segment := hS x hx y hy
  obtain ⟨v, rfl⟩ : ∃ v, y = x + v := ⟨y - x, by coordinatewise⟩
  rw [show x + v - x = v by coordinatewise] at segment ⊢
  have slope (s : ℝ) (h₀ : 0 ≤ s) (h₁ : s ≤ 1) :
      |⟪∇ f (x + s • v), v⟫ - ⟪∇ f x, v⟫| ≤ L * (s * ‖v‖) * ‖v‖ := by
    have := hL _ (segment s h₀ h₁) x hx
    rw [show x + s • v - x = s • v by coordinatewise, norm_smul_of_nonneg v h₀] at this
    rw [← sub_inner]
    exact Std.le_trans (abs_inner_le _ _) (mul_le_mul_of_nonneg_right this (norm_nonneg v))
  simp only [abs_le] at slope ⊢
  have above := rise_le (a := ⟪∇ f x, v⟫) (b := L / 2 * ‖v‖ ^ 2)
    (fun s h₀ h₁ => hf _ (segment s h₀ h₁))
    fun s h₀ h₁ => by have := (slope s h₀ h₁).2; grind_linarith
  have below := rise_le (a := -⟪∇ f x, v⟫) (b := L / 2 * ‖v‖ ^ 2)
    (fun s h₀ h₁ => HasGradientAt.neg (hf _ (segment s h₀ h₁)))
    fun s h₀ h₁ => by have := (slope s h₀ h₁).1; rw [sub_inner, zero_inner]; grind_linarith
  constructor <;> grind_linarith

/-- A function with an `L`-Lipschitz gradient stays within `L / 2 * ‖y - x‖ ^ 2` of its tangent
at `x`. It need not be convex. -/
theorem descent_lemma {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (x y : Vec ℝ n) :
    |f y - f x - ⟪∇ f x, y - x⟫| ≤ L / 2 * ‖y - x‖ ^ 2 :=
  descent_on isConvex_univ (fun x _ => hf.differentiable x) (fun x _ y _ => hf.lipschitz x y)
    trivial trivial

/-- The descent lemma, for a step `h`. -/
theorem IsSmooth.error_le {f : Vec ℝ n → ℝ} {L : ℝ} (hf : IsSmooth L f) (x h : Vec ℝ n) :
    |f (x + h) - f x - ⟪∇ f x, h⟫| ≤ L / 2 * ‖h‖ ^ 2 := by
  have := descent_lemma hf x (x + h)
  rwa [show x + h - x = h by coordinatewise] at this

end Foundations
