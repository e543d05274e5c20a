import Missions.Foundations.Sums

/-! # The real numbers with `+∞`, where the Kullback–Leibler divergence takes its values -/

namespace Foundations

open Classical

/-- A real number or `+∞`. -/
inductive Extended (ℝ : Type) where
  | finite (a : ℝ)
  | infinity

namespace Extended

variable {ℝ : Type} [RealField ℝ]

instance : Zero (Extended ℝ) := ⟨finite 0⟩

instance : LE (Extended ℝ) where
  le
    | finite a, finite b => a ≤ b
    | infinity, finite _ => False
    | _, infinity => True

instance : Add (Extended ℝ) where
  add
    | finite a, finite b => finite (a + b)
    | _, _ => infinity

/-- Scaling by a nonnegative weight, with `0 • ∞ = 0`. -/
noncomputable instance : SMul ℝ (Extended ℝ) where
  smul
    | c, finite a => finite (c * a)
    | c, infinity => if c = 0 then 0 else infinity

variable {α : Type} {l : List α} {f : α → Extended ℝ}

theorem sum_finite {g : α → ℝ} (h : ∀ a ∈ l, f a = finite (g a)) : sum l f = finite (sum l g) := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    show f a + sum l f = _
    rw [h a List.mem_cons_self, ih fun b hb => h b (List.mem_cons_of_mem a hb)]; rfl

theorem sum_infinity {a : α} (ha : a ∈ l) (h : f a = infinity) : sum l f = infinity := by
  induction ha with
  | head l => show f a + sum l f = _; rw [h]; rfl
  | @tail b l _ ih => show f b + sum l f = _; rw [ih]; cases f b <;> rfl

theorem exists_finite_of_le {x : Extended ℝ} {b : ℝ} (h : x ≤ finite b) :
    ∃ a, x = finite a ∧ a ≤ b := by
  cases x
  · exact ⟨_, rfl, h⟩
  · exact h.elim

theorem zero_smul (x : Extended ℝ) : (0 : ℝ) • x = finite 0 := by
  cases x
  · exact congrArg finite (Lean.Grind.Semiring.zero_mul _)
  · exact if_pos rfl

theorem smul_infinity {c : ℝ} (hc : c ≠ 0) : c • (infinity : Extended ℝ) = infinity := if_neg hc

end Extended

end Foundations
