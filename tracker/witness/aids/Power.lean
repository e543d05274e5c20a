namespace ObligationsEnclosures

/-- For a negative base, Mathlib takes the real part of the complex power. -/
def Ball.rpow (a b : Ball) : Ball :=
  let size := (a.log.mul b).exp 36
  cond ((exact 0).lt a) size (cond (a.lt (exact 0)) (size.mul ((b.mul (halfPi.add halfPi)).cos 20)) .all)

instance {x y : ℝ} {a b : Ball} [hx : Encloses x a] [hy : Encloses y b] : Encloses (x ^ y) (a.rpow b) := by
  have size := (hx.has.log.mul hy.has).exp 36
  refine ⟨has_if (fun h => ?_) (has_if (fun h => ?_) has_all)⟩
  · rwa [Real.rpow_def_of_pos (has_zero.lt hx.has h)]
  · rw [Real.rpow_def_of_neg (hx.has.lt has_zero h)]
    exact size.mul ((hy.has.mul has_pi).cos 20)

end ObligationsEnclosures
