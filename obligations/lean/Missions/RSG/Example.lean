import Missions.RSG.Definitions

/-!
# The hypotheses of `RSG.gradient_bound` can be met

Two steps on `x ^ 2 / 2`, with three fair coins: one for the error of each step, one for the output.
-/

namespace RSG.Example

open Foundations Vec

variable {ℝ : Type} [RealField ℝ]

/-- The three coins. -/
structure Coins where
  (first second output : Bool)
  deriving DecidableEq

instance : Fintype Coins where
  elems := [false, true].flatMap fun a => [false, true].flatMap fun b =>
    [⟨a, b, false⟩, ⟨a, b, true⟩]
  nodup := by decide
  complete := by rintro ⟨_ | _, _ | _, _ | _⟩ <;> decide

/-- The coins are fair and independent. -/
def fair (_ : Coins) : ℝ := 1 / 8

/-- Steps of size `1 / 2` from `x = 1`, with an oracle that errs by `±1`. -/
def method : Method ℝ 1 Coins Bool where
  f x := ‖x‖ ^ 2 / 2
  L := 1
  fInf := 0
  G x heads := x + (if heads then 1 else -1 : ℝ) • e
  ξ k ω := if k = 0 then ω.first else ω.second
  start := e
  γ _ := 1 / 2

/-- The coins thrown before step `k`. -/
def past (k : Nat) : Partition Coins := .of fun ω => (0 < k && ω.first, 1 < k && ω.second)

private theorem hasGradientAt (x : Vec ℝ 1) : HasGradientAt method.f x x :=
  hasGradientAt_of_expansion (1 / 2) (by grind) fun h => by simp only [method]; expand_inner

private theorem δ_eq (k : Nat) (ω : Coins) :
    (method (ℝ := ℝ)).δ k ω =
      (if (if k = 0 then ω.first else ω.second) then 1 else -1 : ℝ) • e := by
  rw [Method.δ, Method.g, (hasGradientAt _).gradient_eq]
  generalize (method (ℝ := ℝ)).x k ω = x
  simp only [method]
  coordinatewise

private theorem isDist_fair : IsDist (fair : Coins → ℝ) :=
  ⟨by unfold fair; grind, by simp [elems, fair]; grind⟩

open Classical in
private theorem indicator_and (p q : Prop) [Decidable (p ∧ q)] :
    (if p ∧ q then 1 else 0 : ℝ) = (if p then 1 else 0) * (if q then 1 else 0) := by grind

private theorem output_factors (a : Nat → ℝ) (b : Bool → Bool → ℝ) :
    𝔼 ω ∼ fair, a ω.output.toNat * b ω.first ω.second
      = (𝔼 ω ∼ fair, a ω.output.toNat) * 𝔼 ω ∼ fair, b ω.first ω.second := by
  simp [expect, elems, fair]; grind

theorem standing : (method (ℝ := ℝ)).Standing where
  smooth := ⟨fun x => (hasGradientAt x).differentiableAt, fun x y => by
    simp only [(hasGradientAt _).gradient_eq]; simp only [method]; grind⟩
  L_pos := by simp only [method]; grind
  isInf := ⟨fun x _ => by simp only [method]; grind [sq_nonneg ‖x‖],
    fun b h => by have := h 0 trivial; simp only [method, norm_zero] at *; grind⟩

theorem assumptionA1 : method.AssumptionA1 (fair : Coins → ℝ) past 1 2 where
  isDist := isDist_fair
  adapted := ⟨fun k ω ω' => by simp only [past, Partition.of, Prod.mk.injEq]; grind,
    fun k ω ω' => by simp only [past, Partition.of, method]; grind⟩
  unbiased k hk ω := by
    ext i
    simp only [mean, expect_given, δ_eq]
    generalize prob (fair : Coins → ℝ) ((past k).Same ω) = cell
    obtain rfl | rfl : k = 0 ∨ k = 1 := by omega
    all_goals cases h : ω.first <;> simp [expect, elems, past, Partition.of, fair, h] <;> grind
  σ_nonneg := by grind
  variance k _ := by
    refine Std.le_of_eq ((expect_congr fun ω => ?_).trans (expect_const isDist_fair _))
    rw [δ_eq, norm_smul, norm_e]
    grind

theorem shortSteps : (method (ℝ := ℝ)).ShortSteps 2 := by
  constructor <;> intros <;> (try simp only [method]) <;> grind

theorem isOutputIndex : method.IsOutputIndex (fair : Coins → ℝ) 2 (·.output.toNat) where
  lt ω := Bool.toNat_lt _
  law k hk := by
    have total : (method (ℝ := ℝ)).W 2 = 3 / 2 := by
      simp [Method.W, List.range_succ, Method.w, method]; grind
    obtain rfl | rfl : k = 0 ∨ k = 1 := by omega
    all_goals rw [total]; simp [prob, expect, elems, fair, Method.w, method]; grind
  independent A B := by
    simp only [prob, indicator_and]
    exact output_factors (fun k => open Classical in if A k then 1 else 0) fun first second =>
      open Classical in if B fun k => if k = 0 then first else second then 1 else 0

end RSG.Example
