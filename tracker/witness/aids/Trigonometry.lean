namespace ObligationsEnclosures

/-- Halves its argument so many times, after which `1 - x ^ 2 / 2` is close enough. -/
def Ball.cos (a : Ball) : ℕ → Ball
  | 0 => cond (a.abs.le (exact 1)) (((exact 1).sub (a.pow 2).half).widen (a.abs.pow 4)) .all
  | n + 1 => let before := a.half.cos n; let square := before.mul before; (square.add square).sub (exact 1)

theorem Ball.Has.cos (n : ℕ) {a : Ball} {x : ℝ} (h : a.Has x) : (a.cos n).Has (Real.cos x) := by
  induction n generalizing a x with
  | zero =>
    refine has_if (fun small => (has_one.sub (h.pow 2).half).widen (h.abs.pow 4) ?_) has_all
    linarith [Real.cos_bound (h.abs.le has_one small), pow_nonneg (abs_nonneg x) 4]
  | succ n step =>
    have square := (step h.half).mul (step h.half)
    have double := (square.add square).sub has_one
    rwa [← sq, ← two_mul, ← Real.cos_two_mul, mul_div_cancel₀ x two_ne_zero] at double

def halfPi : Ball := .near (15707963268 / 10 ^ 10) (1 / 10 ^ 10)

/-- The cosine changes its sign between the two ends. -/
theorem has_halfPi : halfPi.Has (Real.pi / 2) := by
  have low := has_zero.lt ((has_exact (15707963267 / 10 ^ 10) rfl).cos 20) (by decide +kernel)
  have high := ((has_exact (15707963269 / 10 ^ 10) rfl).cos 20).lt has_zero (by decide +kernel)
  have two := Real.two_le_pi
  simp only [halfPi, Ball.Has, abs_le]
  push_cast at *
  constructor <;> by_contra outside
  · exact low.not_ge (Real.cos_nonpos_of_pi_div_two_le_of_le (by linarith) (by linarith))
  · exact high.not_ge (Real.cos_nonneg_of_mem_Icc ⟨by linarith, by linarith⟩)

theorem has_pi : (halfPi.add halfPi).Has Real.pi := add_halves Real.pi ▸ has_halfPi.add has_halfPi

def Ball.sin (a : Ball) : Ball := (halfPi.sub a).cos 20

theorem Ball.Has.sin {a : Ball} {x : ℝ} (h : a.Has x) : a.sin.Has (Real.sin x) :=
  Real.cos_pi_div_two_sub x ▸ (has_halfPi.sub h).cos 20

section
variable {x : ℝ} {a : Ball} [hx : Encloses x a]

instance : Encloses Real.pi (halfPi.add halfPi) := ⟨has_pi⟩
instance : Encloses (Real.cos x) (a.cos 20) := ⟨hx.has.cos _⟩
instance : Encloses (Real.sin x) a.sin := ⟨hx.has.sin⟩
instance : Encloses (Real.tan x) (a.sin.mul (a.cos 20).inv) :=
  ⟨by rw [Real.tan_eq_sin_div_cos, div_eq_mul_inv]; exact hx.has.sin.mul (hx.has.cos _).inv⟩

end

end ObligationsEnclosures
