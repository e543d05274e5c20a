namespace ObligationsEnclosures

def heron (q : ℚ) : ℕ → ℚ
  | 0 => 2 ^ (q.num.natAbs.log2 / 2) / 2 ^ (q.den.log2 / 2)
  | n + 1 => onGrid ((heron q n + q / heron q n) / 2)

/-- For any positive guess `g`, the root is within `|x - g ^ 2| / g` of it. -/
def Ball.sqrt (a : Ball) : Ball :=
  let guess := exact (heron a.mid 7)
  cond (a.le (exact 0)) (exact 0) <| cond ((exact 0).le a) (cond ((exact 0).lt guess)
    (guess.widen ((a.sub (guess.mul guess)).abs.mul guess.inv)) .all) .all

instance {x : ℝ} {a : Ball} [hx : Encloses x a] : Encloses (Real.sqrt x) a.sqrt := by
  have hg := has_exact (heron a.mid 7) rfl
  refine ⟨has_if (fun h => ?_) (has_if (fun h => has_if (fun positive => ?_) has_all) has_all)⟩
  · rw [Real.sqrt_eq_zero_of_nonpos (hx.has.le has_zero h)]; exact has_zero
  · refine hg.widen ((hx.has.sub (hg.mul hg)).abs.mul hg.inv) ?_
    have positive := has_zero.lt hg positive
    generalize (heron a.mid 7 : ℝ) = g at *
    have factors : x - g * g = (Real.sqrt x - g) * (Real.sqrt x + g) := by
      linarith [Real.mul_self_sqrt (has_zero.le hx.has h)]
    rw [le_mul_inv_iff₀ positive, factors, abs_mul]
    exact mul_le_mul_of_nonneg_left ((le_add_of_nonneg_left (Real.sqrt_nonneg x)).trans (le_abs_self _)) (abs_nonneg _)

end ObligationsEnclosures
