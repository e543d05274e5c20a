import Missions.Foundations.Limits
import Missions.Foundations.Vectors

/-! # The Bolzano–Weierstrass theorem, and the completeness of `ℝⁿ` -/

namespace Foundations

open Vec

variable {ℝ : Type} [RealField ℝ] {n : Nat}

/-- The sequence `x` comes close to `p` again and again. -/
def IsClusterPoint (x : Nat → Vec ℝ n) (p : Vec ℝ n) : Prop :=
  ∀ ε > 0, ∀ N, ∃ k ≥ N, ‖x k - p‖ ≤ ε

/-- A bounded sequence of numbers has a subsequence that converges to its upper limit. -/
private theorem exists_subsequence {a : Nat → ℝ} {c b : ℝ} (bounded : ∀ k, |a k - c| ≤ b) :
    ∃ (l : ℝ) (φ : Nat → Nat), (∀ k, k ≤ φ k) ∧ Tendsto (fun k => a (φ k)) l := by
  simp only [abs_le] at bounded
  obtain ⟨l, upper, least⟩ := exists_lub (fun s => ∀ N, ∃ k ≥ N, s ≤ a k)
    ⟨c - b, fun N => ⟨N, N.le_refl, by have := (bounded N).1; grind_linarith⟩⟩
    ⟨c + b, fun s often => by obtain ⟨k, -, _⟩ := often 0; have := (bounded k).2; grind_linarith⟩
  have close (N : Nat) (ε : ℝ) (hε : ε > 0) : ∃ k, N ≤ k ∧ |a k - l| ≤ ε := by
    obtain ⟨N', below⟩ := Classical.not_forall.mp fun often => by
      have := upper (l + ε) often; grind_linarith
    apply Classical.byContradiction fun far => ?_
    have := least (l - ε) fun s often => by
      obtain ⟨k, late, _⟩ := often (N + N')
      have : ¬l + ε ≤ a k := fun h => below ⟨k, by omega, h⟩
      have : ¬(-ε ≤ a k - l ∧ a k - l ≤ ε) := fun h => far ⟨k, by omega, abs_le.mpr h⟩
      grind_linarith
    grind_linarith
  obtain ⟨φ, e, good, vanishing⟩ := exists_sequence close
  exact ⟨l, φ, fun k => (good k).1, fun ε hε =>
    (vanishing ε hε).imp fun _ small k hk => Std.le_trans (good k).2 (small k hk)⟩

theorem norm_le_of_coord_le {x : Vec ℝ n} {ε : ℝ} (hε : 0 ≤ ε) (h : ∀ i, |x.coord i| ≤ ε) :
    ‖x‖ ≤ ε * (n + 1 : Nat) := by
  refine le_of_sq_le_sq ?_ (mul_nonneg hε (cast_nonneg _))
  rw [norm_sq, inner_self, cast_succ]
  refine Std.le_trans (sum_le_sum fun i _ => sq_abs (x.coord i) ▸ sq_le_sq (abs_nonneg _) (h i)) ?_
  rw [sum_const, show (elems : List (Fin n)).length = n from List.length_finRange]
  have := mul_nonneg (sq_nonneg ε) (cast_nonneg n)
  have := sq_nonneg (ε * n)
  have := sq_nonneg ε
  grind_linarith

/-- The Bolzano–Weierstrass theorem: a bounded sequence has a cluster point. The proof thins the
sequence out once for each coordinate. -/
theorem exists_clusterPoint {x : Nat → Vec ℝ n} {c : Vec ℝ n} {b : ℝ}
    (bounded : ∀ k, ‖x k - c‖ ≤ b) : ∃ p, IsClusterPoint x p := by
  have thin (done : List (Fin n)) : ∃ (p : Fin n → ℝ) (φ : Nat → Nat), (∀ k, k ≤ φ k) ∧
      ∀ ε > 0, ∃ N, ∀ k ≥ N, ∀ i ∈ done, |(x (φ k)).coord i - p i| ≤ ε := by
    induction done with
    | nil => exact ⟨c.coord, id, Nat.le_refl, fun _ _ => ⟨0, nofun⟩⟩
    | cons j done ih =>
      obtain ⟨p, φ, hφ, others⟩ := ih
      obtain ⟨l, ψ, hψ, this⟩ := exists_subsequence (a := fun k => (x (φ k)).coord j)
        fun k => Std.le_trans (abs_coord_le (x (φ k) - c) j) (bounded _)
      refine ⟨fun i => if i = j then l else p i, fun k => φ (ψ k),
        fun k => Nat.le_trans (hψ k) (hφ _), fun ε hε => ?_⟩
      obtain ⟨N, near⟩ := this ε hε
      obtain ⟨N', near'⟩ := others ε hε
      refine ⟨N + N', fun k late i hi => ?_⟩
      dsimp only
      split
      next same => exact same ▸ near k (by omega)
      next other =>
        exact near' _ (Nat.le_trans (by omega) (hψ k)) i (List.mem_of_ne_of_mem other hi)
  obtain ⟨p, φ, hφ, converges⟩ := thin elems
  refine ⟨⟨p⟩, fun ε hε N => ?_⟩
  have size : (0 : ℝ) < (n + 1 : Nat) := cast_pos n.succ_pos
  obtain ⟨N', near⟩ := converges _ (div_pos hε size)
  refine ⟨φ (N + N'), Nat.le_trans (by omega) (hφ _), ?_⟩
  rw [← div_mul_cancel (a := ε) size]
  exact norm_le_of_coord_le (Std.le_of_lt (div_pos hε size))
    fun i => near _ (by omega) i (Fintype.complete i)

/-- `ℝⁿ` is complete: every Cauchy sequence converges. -/
theorem exists_limit {x : Nat → Vec ℝ n}
    (cauchy : ∀ ε > 0, ∃ N, ∀ j ≥ N, ∀ k ≥ N, ‖x j - x k‖ ≤ ε) :
    ∃ p, ∀ ε > 0, ∃ N, ∀ k ≥ N, ‖x k - p‖ ≤ ε := by
  obtain ⟨start, bounded⟩ := cauchy 1 zero_lt_one
  obtain ⟨p, cluster⟩ := exists_clusterPoint (x := fun k => x (start + k))
    fun k => bounded _ (start.le_add_right k) start start.le_refl
  refine ⟨p, fun ε hε => ?_⟩
  obtain ⟨N, near⟩ := cauchy _ (half_pos hε)
  obtain ⟨j, late, close⟩ := cluster _ (half_pos hε) N
  refine ⟨N, fun k hk => ?_⟩
  have := near k hk (start + j) (by omega)
  have := norm_sub_le (x k) (x (start + j)) p
  grind_linarith

end Foundations
