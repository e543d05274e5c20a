namespace ObligationsEnclosures

/-- It need not be right, since `Ball.log` bounds its error. -/
def guessLog (q : ℚ) : ℚ :=
  let (up, down) := (q.num.natAbs.log2, q.den.log2)
  let t := onGrid ((q * 2 ^ down - 2 ^ up) / (q * 2 ^ down + 2 ^ up))
  onGrid ((up - down) * (6931471805599453 / 10 ^ 16) + 2 * t * (List.range 8).foldr (fun (i : ℕ) rest => 1 / (2 * i + 1) + t * t * rest) 0)

/-- With `y = |x| / exp g` for a guess `g`, `log x - g` lies between `1 - 1 / y` and `y - 1`. -/
def Ball.log (a : Ball) : Ball :=
  let guess := exact (guessLog a.abs.mid)
  let y := a.abs.mul (guess.exp 36).inv
  let above := y.sub (exact 1)
  cond ((exact 0).lt a.abs) ((guess.add above).widen (above.sub ((exact 1).sub y.inv))) .all

theorem Ball.Has.log {a : Ball} {x : ℝ} (h : a.Has x) : a.log.Has (Real.log x) := by
  have hg := has_exact (guessLog a.abs.mid) rfl
  have hy := h.abs.mul (hg.exp 36).inv
  refine has_if (fun nonzero => (hg.add (hy.sub has_one)).widen ((hy.sub has_one).sub (has_one.sub hy.inv)) ?_) has_all
  have nonzero := has_zero.lt h.abs nonzero
  generalize (guessLog a.abs.mid : ℝ) = g
  have positive := mul_pos nonzero (inv_pos.2 (Real.exp_pos g))
  have rest : Real.log (|x| * (Real.exp g)⁻¹) = Real.log x - g := by
    rw [← div_eq_mul_inv, Real.log_div nonzero.ne' (Real.exp_ne_zero g), Real.log_abs, Real.log_exp]
  have bounds := And.intro (Real.log_le_sub_one_of_pos positive) (Real.one_sub_inv_le_log_of_pos positive)
  exact abs_le.2 ⟨by linarith [bounds.2], by linarith [bounds.1, bounds.2]⟩

instance {x : ℝ} {a : Ball} [hx : Encloses x a] : Encloses (Real.log x) a.log := ⟨hx.has.log⟩

end ObligationsEnclosures
