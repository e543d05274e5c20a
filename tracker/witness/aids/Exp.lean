namespace ObligationsEnclosures

/-- Halves its argument so many times, after which `1 + x` is close enough. -/
def Ball.exp (a : Ball) : ℕ → Ball
  | 0 => cond (a.abs.le (exact 1)) (((exact 1).add a).widen (a.mul a)) .all
  | n + 1 => let root := a.half.exp n; root.mul root

theorem Ball.Has.exp (n : ℕ) {a : Ball} {x : ℝ} (h : a.Has x) : (a.exp n).Has (Real.exp x) := by
  induction n generalizing a x with
  | zero =>
    refine has_if (fun small => (has_one.add h).widen (h.mul h) ?_) has_all
    rw [← sub_sub, ← sq]
    exact Real.abs_exp_sub_one_sub_id_le (h.abs.le has_one small)
  | succ n step =>
    have square := (step h.half).mul (step h.half)
    rwa [← Real.exp_add, add_halves] at square

instance {x : ℝ} {a : Ball} [hx : Encloses x a] : Encloses (Real.exp x) (a.exp 36) := ⟨hx.has.exp _⟩

end ObligationsEnclosures
