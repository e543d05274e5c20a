namespace ObligationsEnclosures

section
variable {x : ℝ} {a : Ball} [hx : Encloses x a]

instance : Encloses (Real.sinh x) ((a.exp 36).sub (a.neg.exp 36)).half :=
  ⟨Real.sinh_eq x ▸ ((hx.has.exp _).sub (hx.has.neg.exp _)).half⟩
instance : Encloses (Real.cosh x) ((a.exp 36).add (a.neg.exp 36)).half :=
  ⟨Real.cosh_eq x ▸ ((hx.has.exp _).add (hx.has.neg.exp _)).half⟩
instance {b : Ball} [quotient : Encloses (Real.sinh x / Real.cosh x) b] : Encloses (Real.tanh x) b :=
  Real.tanh_eq_sinh_div_cosh x ▸ quotient

end

end ObligationsEnclosures
