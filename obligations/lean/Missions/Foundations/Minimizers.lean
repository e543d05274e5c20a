import Missions.Foundations.Compactness
import Missions.Foundations.Continuity

/-! # A strongly convex function attains its minimum on a closed convex set -/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat} {S : Set (Vec ℝ n)} {f : Vec ℝ n → ℝ} {μ : ℝ}

/-- Continuity bounds `f` near `x`. Farther out, the quadratic term outgrows any fall. -/
private theorem StronglyConvexOn.bounded_below (hf : StronglyConvexOn S μ f) (hμ : 0 < μ)
    (hS : IsConvex S) (continuous : ContinuousOn S f) {x : Vec ℝ n} (hx : x ∈ S) :
    ∃ b, ∀ y ∈ S, b ≤ f y := by
  obtain ⟨δ, hδ, near⟩ := continuous x hx 1 zero_lt_one
  obtain ⟨c, hc⟩ : ∃ c, c * (μ * δ) = 1 + μ * δ ^ 2 / 2 := ⟨_, div_mul_cancel (mul_pos hμ hδ)⟩
  refine ⟨f x - 1 - μ * c ^ 2 / 2, fun y hy => ?_⟩
  by_cases close : ‖y - x‖ ≤ δ
  · have := (abs_le.mp (near y hy close)).1
    have := mul_nonneg (Std.le_of_lt hμ) (sq_nonneg c)
    grind_linarith
  have far : 0 < ‖y - x‖ := by grind_linarith
  obtain ⟨t, pos, le_one, rfl⟩ : ∃ t, 0 < t ∧ t ≤ 1 ∧ t * ‖y - x‖ = δ :=
    ⟨_, div_pos hδ far, (div_le_iff far).mpr (by grind_linarith), div_mul_cancel far⟩
  have ht := Std.le_of_lt pos
  have := (abs_le.mp (near _ (hS x hx y hy t ht le_one) (by
    rw [show x + t • (y - x) - x = t • (y - x) by coordinatewise, norm_smul_of_nonneg _ ht]
    exact Std.le_refl _))).1
  have := hf x hx y hy t ht le_one
  have := mul_nonneg (Std.le_of_lt (mul_pos pos hμ)) (sq_nonneg (‖y - x‖ - c))
  exact le_of_mul_le_mul_left (by grind_linarith) pos

/-- A continuous, strongly convex function has a minimizer on a nonempty closed convex set.
Near-minimizers are close to each other, so a minimizing sequence converges. -/
theorem StronglyConvexOn.exists_isMinOn (hf : StronglyConvexOn S μ f) (hμ : 0 < μ)
    (nonempty : ∃ x, x ∈ S) (closed : IsClosed S) (hS : IsConvex S)
    (continuous : ContinuousOn S f) : ∃ x, IsMinOn S f x := by
  obtain ⟨_, bounded⟩ := hf.bounded_below hμ hS continuous nonempty.choose_spec
  obtain ⟨m, inf⟩ := exists_isInfOn nonempty bounded
  obtain ⟨x, e, good, vanishing⟩ := exists_sequence fun _ _ hε => inf.exists_le hε
  obtain ⟨p, limit⟩ := exists_limit (x := x) fun ε hε => by
    have := mul_pos hμ (pow_pos hε 2)
    obtain ⟨N, small⟩ := vanishing (μ * ε ^ 2 / 8) (by grind_linarith)
    refine ⟨N, fun j hj k hk => le_of_sq_le_sq (le_of_mul_le_mul_left ?_ hμ) (Std.le_of_lt hε)⟩
    obtain ⟨h₀, h₁⟩ : (0 : ℝ) ≤ 1 / 2 ∧ (1 / 2 : ℝ) ≤ 1 := by grind_linarith
    have ⟨xj, _⟩ := good j
    have ⟨xk, _⟩ := good k
    have := hf _ xk _ xj _ h₀ h₁
    have := inf.le _ (hS _ xk _ xj _ h₀ h₁)
    have := small j hj
    have := small k hk
    grind_linarith
  obtain ⟨mem, le⟩ := continuous.limit_le closed (p := p) (b := m) fun ε hε => by
    obtain ⟨N, close⟩ := limit ε hε
    obtain ⟨N', small⟩ := vanishing ε hε
    have ⟨mem, _⟩ := good (N + N')
    have := small (N + N') (by omega)
    exact ⟨_, mem, close _ (by omega), by grind_linarith⟩
  exact ⟨p, mem, fun y hy => Std.le_trans le (inf.le y hy)⟩

end Foundations
