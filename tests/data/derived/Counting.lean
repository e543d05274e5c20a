import Mathlib.Combinatorics.SimpleGraph.Finite
import Mathlib.LinearAlgebra.Matrix.Rank
import Mathlib.NumberTheory.Harmonic.EulerMascheroni
import Mathlib.NumberTheory.PrimeCounting

/-! Each name starts with what its derived witness must say. -/

variable {V : Type*} [Fintype V] (G : SimpleGraph V) [DecidableRel G.Adj]

theorem supported_degree (v : V) : G.degree v < Fintype.card V := sorry
theorem refuted_degree (v : V) : G.degree v + 1 < Fintype.card V := sorry
theorem supported_complement (u v : V) (h : G.Adj u v) : ¬ Gᶜ.Adj u v := sorry

theorem supported_rank (A B : Matrix (Fin 2) (Fin 2) ℚ) : (A * B).rank ≤ A.rank := sorry
theorem refuted_rank (A B : Matrix (Fin 2) (Fin 3) ℚ) : (A + B).rank ≤ A.rank := sorry

theorem supported_primes_up_to (n : ℕ) : n.primeCounting = ((Finset.range (n + 1)).filter Nat.Prime).card := sorry
theorem refuted_primes_below (n : ℕ) : n.primeCounting' = n.primeCounting := sorry

theorem supported_euler : 0.577 < Real.eulerMascheroniConstant ∧ Real.eulerMascheroniConstant < 0.578 := sorry
