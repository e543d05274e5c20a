import Missions.Hellinger.Definitions

/-! # The Hellinger distance, and how it compares with other divergences -/

namespace Hellinger

open Foundations

variable {ℝ : Type} [RealField ℝ] {α : Type} [Fintype α] {p q r : α → ℝ}

/-- The Hellinger distance obeys the triangle inequality. -/
theorem triangle (_hp : IsDist p) (_hq : IsDist q) (_hr : IsDist r) :
    hellinger p q ≤ hellinger p r + hellinger r q := by
  have := minkowski elems (fun a => sqrt (p a) - sqrt (r a)) (fun a => sqrt (r a) - sqrt (q a))
  rwa [sum_congr (g := fun a => (sqrt (p a) - sqrt (q a)) ^ 2) (by grind)] at this

theorem hellingerSq_eq (hp : IsDist p) (hq : IsDist q) :
    hellingerSq p q = 2 - 2 * ∑ a, sqrt (p a) * sqrt (q a) := by
  rw [hellingerSq, sum_congr (g := fun a => p a + q a - 2 * (sqrt (p a) * sqrt (q a))) fun a _ => by
    have := sq_sqrt (hp.nonneg a); have := sq_sqrt (hq.nonneg a); grobner]
  rw [sum_sub, sum_add, sum_mul_left, hp.total, hq.total]
  grobner

theorem hellingerSq_le_two (hp : IsDist p) (hq : IsDist q) : hellingerSq p q ≤ 2 := by
  have := sum_nonneg (l := elems) fun a _ =>
    mul_nonneg (sqrt_nonneg (hp.nonneg a)) (sqrt_nonneg (hq.nonneg a))
  rw [hellingerSq_eq hp hq]
  grind_linarith

private theorem sqrt_concave {a b t : ℝ} (ha : 0 ≤ a) (hb : 0 ≤ b) (h₀ : 0 ≤ t) (h₁ : t ≤ 1) :
    (1 - t) * sqrt a + t * sqrt b ≤ sqrt ((1 - t) * a + t * b) := by
  have : 0 ≤ t * (1 - t) * (sqrt a - sqrt b) ^ 2 :=
    mul_nonneg (mul_nonneg h₀ (by grind)) (sq_nonneg _)
  have : ((1 - t) * sqrt a + t * sqrt b) ^ 2 ≤ (1 - t) * sqrt a ^ 2 + t * sqrt b ^ 2 := by grind
  exact le_sqrt (by rwa [sq_sqrt ha, sq_sqrt hb] at this)

/-- The squared Hellinger distance is convex in its second argument. -/
theorem convex (hp : IsDist p) (hq : IsDist q) (hr : IsDist r) {t : ℝ} (h₀ : 0 ≤ t) (h₁ : t ≤ 1) :
    hellingerSq r (fun a => (1 - t) * p a + t * q a)
      ≤ (1 - t) * hellingerSq r p + t * hellingerSq r q := by
  simp only [hellingerSq, ← sum_mul_left, ← sum_add]
  refine sum_le_sum fun a _ => ?_
  have hpa := hp.nonneg a
  have hqa := hq.nonneg a
  have mix : 0 ≤ (1 - t) * p a + t * q a := by
    grind [mul_nonneg h₀ hqa, mul_nonneg (show 0 ≤ 1 - t by grind) hpa]
  have : sqrt ((1 - t) * p a + t * q a) ^ 2 = (1 - t) * sqrt (p a) ^ 2 + t * sqrt (q a) ^ 2 := by
    rw [sq_sqrt mix, sq_sqrt hpa, sq_sqrt hqa]
  have := mul_le_mul_of_nonneg_left (sqrt_concave hpa hqa h₀ h₁) (sqrt_nonneg (hr.nonneg a))
  grind

/-- Cauchy–Schwarz, applied to `p - q = (√p + √q) (√p - √q)`. -/
private theorem sq_gap_le (hp : IsDist p) (hq : IsDist q) (h : α → ℝ) :
    (expect p h - expect q h) ^ 2
      ≤ 2 * (𝔼 a ∼ p, h a ^ 2 + 𝔼 a ∼ q, h a ^ 2) * hellingerSq p q := by
  have cs := cauchy_schwarz elems (fun a => h a * (sqrt (p a) + sqrt (q a)))
    (fun a => sqrt (p a) - sqrt (q a))
  rw [sum_congr (g := fun a => p a * h a - q a * h a)
    fun a _ => by grind [sq_sqrt (hp.nonneg a), sq_sqrt (hq.nonneg a)], sum_sub] at cs
  refine Std.le_trans cs (mul_le_mul_of_nonneg_right ?_ sum_sq_nonneg)
  simp only [expect, ← sum_add, ← sum_mul_left]
  refine sum_le_sum fun a _ => ?_
  have : (h a * (sqrt (p a) + sqrt (q a))) ^ 2 ≤
      2 * (sqrt (p a) ^ 2 * h a ^ 2 + sqrt (q a) ^ 2 * h a ^ 2) := by
    grind [sq_nonneg (h a * (sqrt (p a) - sqrt (q a)))]
  rwa [sq_sqrt (hp.nonneg a), sq_sqrt (hq.nonneg a)] at this

open Classical in
private theorem totalVariation_sq_le (hp : IsDist p) (hq : IsDist q) :
    totalVariation p q ^ 2 ≤ hellingerSq p q := by
  let sign (a : α) : ℝ := if q a ≤ p a then 1 else -1
  have gap : expect p sign - expect q sign = ∑ a, |p a - q a| :=
    sum_sub.symm.trans (sum_congr (by grind))
  have unit (a : α) : sign a ^ 2 = 1 := by grind
  have := sq_gap_le hp hq sign
  simp only [gap, unit, expect_const hp, expect_const hq] at this
  unfold totalVariation
  grind

/-- One term of the comparison with KL: `log x ≥ 1 - 1 / x` at `x = √a / √b`. -/
private theorem sq_sub_le_mul_log {a b : ℝ} (ha : 0 < a) (hb : 0 < b) :
    (sqrt a - sqrt b) ^ 2 + a - b ≤ a * log (a / b) := by
  have ea := sq_sqrt (Std.le_of_lt ha)
  have eb := sq_sqrt (Std.le_of_lt hb)
  have ratio := div_pos (sqrt_pos ha) (sqrt_pos hb)
  have : sqrt a ≠ 0 ∧ sqrt b ≠ 0 := by grind [sqrt_pos ha, sqrt_pos hb]
  rw [show a / b = sqrt a / sqrt b * (sqrt a / sqrt b) by grind, log_mul ratio ratio,
    show (sqrt a - sqrt b) ^ 2 + a - b = 2 * (a * (1 - 1 / (sqrt a / sqrt b))) by grind]
  grind [mul_le_mul_of_nonneg_left (one_sub_inv_le_log ratio) (Std.le_of_lt ha)]

open Classical in
private theorem hellingerSq_le_klDiv (hp : IsDist p) (hq : IsDist q) :
    .finite (hellingerSq p q) ≤ klDiv p q := by
  unfold klDiv
  split
  · trivial
  have : ∑ a, ((sqrt (p a) - sqrt (q a)) ^ 2 + p a - q a)
      ≤ ∑ a, if 0 < p a then p a * log (p a / q a) else 0 := by
    refine sum_le_sum fun a _ => ?_
    split
    · exact sq_sub_le_mul_log ‹_› (by grind [hq.nonneg a])
    · have zero : p a = 0 := by grind [hp.nonneg a]
      rw [zero, sqrt_eq (a := 0) (b := 0) (by grind) (by grind)]
      grind [sq_sqrt (hq.nonneg a)]
  rw [sum_sub, sum_add, hp.total, hq.total] at this
  exact Std.le_trans (α := ℝ) (by grind [hellingerSq]) this

/-- Lemma A.5: `TV² ≤ H² ≤ KL`. -/
theorem tv_hellinger_kl (hp : IsDist p) (hq : IsDist q) :
    totalVariation p q ^ 2 ≤ hellingerSq p q ∧ .finite (hellingerSq p q) ≤ klDiv p q :=
  ⟨totalVariation_sq_le hp hq, hellingerSq_le_klDiv hp hq⟩

private theorem second_moment_le (hp : IsDist p) {h : α → ℝ} {R : ℝ}
    (bounded : ∀ a, 0 < p a → 0 ≤ h a ∧ h a ≤ R) :
    0 ≤ R ∧ 0 ≤ expect p h ∧ 𝔼 a ∼ p, h a ^ 2 ≤ R * expect p h := by
  have term (a : α) : 0 ≤ p a * R ∧ 0 ≤ p a * h a ∧ p a * h a ^ 2 ≤ R * (p a * h a) := by
    have hpa := hp.nonneg a
    by_cases pos : 0 < p a
    · obtain ⟨low, high⟩ := bounded a pos
      have := mul_le_mul_of_nonneg_left high (mul_nonneg hpa low)
      exact ⟨mul_nonneg hpa (by grind), mul_nonneg hpa low, by grind⟩
    · rw [show p a = 0 by grind]; grind
  refine ⟨expect_const hp R ▸ sum_nonneg fun a _ => (term a).1,
    sum_nonneg fun a _ => (term a).2.1, ?_⟩
  simp only [expect, ← sum_mul_left]
  exact sum_le_sum fun a _ => (term a).2.2

/-- Lemma A.11: a change of measure whose error shrinks with the expectations themselves. -/
theorem multiplicative_pinsker (hp : IsDist p) (hq : IsDist q) {h : α → ℝ} {R : ℝ}
    (bounded : ∀ a, 0 < p a ∨ 0 < q a → 0 ≤ h a ∧ h a ≤ R) :
    |expect p h - expect q h| ≤ sqrt (2 * R * (expect p h + expect q h) * hellingerSq p q) ∧
      expect p h ≤ 3 * expect q h + 4 * R * hellingerSq p q := by
  obtain ⟨hR, meanP, momentP⟩ := second_moment_le hp fun a ha => bounded a (.inl ha)
  obtain ⟨-, meanQ, momentQ⟩ := second_moment_le hq fun a ha => bounded a (.inr ha)
  have hH : 0 ≤ hellingerSq p q := sum_sq_nonneg
  have gap : (expect p h - expect q h) ^ 2 ≤ 2 * R * (expect p h + expect q h) * hellingerSq p q :=
    Std.le_trans (sq_gap_le hp hq h) (mul_le_mul_of_nonneg_right (by grind) hH)
  refine ⟨le_sqrt (by rwa [sq_abs]), ?_⟩
  have hRH := mul_nonneg hR hH
  have : expect p h - expect q h ≤ (expect p h + expect q h) / 2 + R * hellingerSq p q :=
    le_of_sq_le_sq (by grind [sq_nonneg ((expect p h + expect q h) / 2 - R * hellingerSq p q)])
      (by grind)
  grind

end Hellinger
