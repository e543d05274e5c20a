import Missions.Foundations.Compactness
import Missions.Foundations.Continuity
import Missions.Measure.Events

/-! # Sums, products and continuous functions of measurable variables are measurable -/

namespace Foundations

open Vec

namespace Events

variable {ℝ : Type} [RealField ℝ] {Ω : Type} {n : Nat} {𝒢 ℋ : Events Ω} {X Y : Ω → ℝ}
  {U V : Ω → Vec ℝ n}

theorem measures_const (c : ℝ) : 𝒢.Measures fun _ => c := fun _ => 𝒢.has_const _

theorem Has.indicator {A : Ω → Prop} (hA : 𝒢.Has A) : 𝒢.Measures fun ω => (indicator (A ω) : ℝ) :=
  fun b => ((hA.and (𝒢.has_const (b < 1))).or ((𝒢.compl hA).and (𝒢.has_const (b < 0)))).congr
    fun ω => by by_cases h : A ω <;> simp [Foundations.indicator, h]

namespace Measures

theorem mono (hX : 𝒢.Measures X) (within : 𝒢.Within ℋ) : ℋ.Measures X := fun b => within _ (hX b)

theorem lt (hX : 𝒢.Measures X) (b : ℝ) : 𝒢.Has fun ω => X ω < b :=
  (has_exists (fun r => (𝒢.compl (hX r)).and (𝒢.has_const (r < b))) fun r ω _ =>
    ⟨X ω, b, by grind_linarith, fun _ _ _ => by grind_linarith⟩).congr fun ω =>
    ⟨fun ⟨_, _⟩ => by grind_linarith, fun h => ⟨X ω, Std.lt_irrefl, h⟩⟩

theorem add (hX : 𝒢.Measures X) (hY : 𝒢.Measures Y) : 𝒢.Measures fun ω => X ω + Y ω := fun b =>
  (has_exists (fun r => (hX r).and (hY (b - r))) fun r ω _ =>
    ⟨b - Y ω, X ω, by grind_linarith, fun _ _ _ => by grind_linarith⟩).congr fun ω =>
    ⟨fun ⟨_, _⟩ => by grind_linarith, fun _ => ⟨(b - Y ω + X ω) / 2, by grind_linarith⟩⟩

theorem neg (hX : 𝒢.Measures X) : 𝒢.Measures fun ω => -X ω :=
  fun b => (hX.lt (-b)).congr fun _ => by constructor <;> intro _ <;> grind_linarith

theorem sub (hX : 𝒢.Measures X) (hY : 𝒢.Measures Y) : 𝒢.Measures fun ω => X ω - Y ω := by
  simpa only [Lean.Grind.Ring.sub_eq_add_neg] using hX.add hY.neg

theorem sq (hX : 𝒢.Measures X) : 𝒢.Measures fun ω => X ω ^ 2 := fun b => by
  by_cases hb : 0 ≤ b
  · refine ((hX (sqrt b)).or (hX.lt (-sqrt b))).congr fun ω => ?_
    have : |X ω| ≤ sqrt b ↔ X ω ^ 2 ≤ b :=
      ⟨fun h => sq_abs (X ω) ▸ sq_sqrt hb ▸ sq_le_sq (abs_nonneg _) h,
        fun h => le_sqrt (by rwa [sq_abs])⟩
    rw [← Std.not_le (b := b), ← this, abs_le, Classical.not_and_iff_not_or_not, Std.not_le,
      Std.not_le, Or.comm]
  · exact (𝒢.has_const True).congr fun ω =>
      iff_of_true trivial (Std.lt_of_lt_of_le (Std.not_le.mp hb) (sq_nonneg _))

theorem mul (hX : 𝒢.Measures X) (hY : 𝒢.Measures Y) : 𝒢.Measures fun ω => X ω * Y ω := fun b =>
  ((hX.add hY).sq.sub (hX.sub hY).sq (4 * b)).congr fun _ => by
    constructor <;> intro _ <;> grind_linarith

theorem sum {α : Type} {X : α → Ω → ℝ} (h : ∀ a, 𝒢.Measures (X a)) (l : List α) :
    𝒢.Measures fun ω => ∑ a ∈ l, X a ω := by
  induction l with
  | nil => exact measures_const 0
  | cons a l ih => exact (h a).add ih

end Measures

namespace MeasuresVec

theorem mono (hV : 𝒢.MeasuresVec V) (within : 𝒢.Within ℋ) : ℋ.MeasuresVec V :=
  fun i => (hV i).mono within

theorem sub (hU : 𝒢.MeasuresVec U) (hV : 𝒢.MeasuresVec V) : 𝒢.MeasuresVec fun ω => U ω - V ω :=
  fun i => (hU i).sub (hV i)

theorem smul (hV : 𝒢.MeasuresVec V) (c : ℝ) : 𝒢.MeasuresVec fun ω => c • V ω :=
  fun i => (measures_const c).mul (hV i)

theorem norm_sq (hV : 𝒢.MeasuresVec V) : 𝒢.Measures fun ω => ‖V ω‖ ^ 2 := by
  simpa only [Vec.norm_sq, inner_self] using Measures.sum (fun i => (hV i).sq) elems

/-- An open set is a countable union of boxes. The induction adds one side at a time. -/
private theorem has_open (hV : 𝒢.MeasuresVec V) (sides : List (Fin n)) (O : Vec ℝ n → Prop) :
    𝒢.Has fun ω =>
      ∃ δ > 0, ∀ y : Vec ℝ n, (∀ i ∈ sides, |y.coord i - (V ω).coord i| ≤ δ) → O y := by
  induction sides generalizing O with
  | nil => exact (𝒢.has_const (∀ y, O y)).congr fun _ =>
      ⟨fun h => ⟨1, zero_lt_one, fun y _ => h y⟩, fun ⟨_, _, h⟩ y => h y nofun⟩
  | cons j sides ih =>
    have slab (p q : ℝ) := (hV j p).and <| ((hV j).lt q).and <|
      ih fun y => p < y.coord j → y.coord j < q → O y
    refine (has_exists (fun p => has_exists (slab p) ?_) ?_).congr fun ω => ⟨?_, ?_⟩
    · exact fun q ω ⟨low, high, δ, hδ, box⟩ => ⟨_, q, high, fun r above below =>
        ⟨low, above, δ, hδ, fun y close hp hr => box y close hp (Std.lt_trans hr below)⟩⟩
    · exact fun p ω ⟨q, low, high, δ, hδ, box⟩ => ⟨p, _, low, fun r above below =>
        ⟨q, below, high, δ, hδ, fun y close hr => box y close (Std.lt_trans above hr)⟩⟩
    · intro ⟨p, q, low, high, δ, hδ, box⟩
      obtain ⟨room, pos, _, _⟩ := exists_pos_le (a := ((V ω).coord j - p) / 2)
        (b := (q - (V ω).coord j) / 2) (by grind_linarith) (by grind_linarith)
      obtain ⟨r, hr, le_δ, _⟩ := exists_pos_le hδ pos
      refine ⟨r, hr, fun y close => ?_⟩
      have := abs_le.mp (close j List.mem_cons_self)
      exact box y (fun i hi => Std.le_trans (close i (.tail _ hi)) le_δ) (by grind_linarith)
        (by grind_linarith)
    · intro ⟨δ, hδ, box⟩
      exact ⟨(V ω).coord j - δ, (V ω).coord j + δ, by grind_linarith, by grind_linarith, δ, hδ,
        fun y close _ _ => box y (List.forall_mem_cons.mpr ⟨abs_le.mpr (by grind_linarith), close⟩)⟩

/-- A function that is continuous where a random vector lies is a measurable function of it. -/
theorem continuous (hV : 𝒢.MeasuresVec V) {S : Set (Vec ℝ n)} {f : Vec ℝ n → ℝ}
    (hf : ContinuousOn S f) (mem : ∀ ω, V ω ∈ S) : 𝒢.Measures fun ω => f (V ω) := fun b => by
  refine (hV.has_open elems fun y => y ∈ S → b < f y).congr fun ω =>
    ⟨fun ⟨δ, hδ, box⟩ => ?_, fun h => ?_⟩
  · exact box _ (fun _ _ => abs_le.mpr (by grind_linarith)) (mem ω)
  obtain ⟨δ, hδ, near⟩ := hf _ (mem ω) ((f (V ω) - b) / 2) (by grind_linarith)
  have size : (0 : ℝ) < (n + 1 : Nat) := cast_pos n.succ_pos
  refine ⟨_, div_pos hδ size, fun y close hy => ?_⟩
  have := norm_le_of_coord_le (x := y - V ω) (Std.le_of_lt (div_pos hδ size))
    fun i => close i (Fintype.complete i)
  rw [div_mul_cancel size] at this
  have := (abs_le.mp (near y hy this)).1
  grind_linarith

theorem differentiable (hV : 𝒢.MeasuresVec V) {f : Vec ℝ n → ℝ} (hf : ∀ x, DifferentiableAt f x) :
    𝒢.Measures fun ω => f (V ω) :=
  hV.continuous (S := .univ) (continuousOn_of_differentiable fun x _ => hf x) fun _ => trivial

variable {m k : Nat} {L K : ℝ}

theorem lipschitzOn (hV : 𝒢.MeasuresVec V) {S : Set (Vec ℝ n)} {F : Vec ℝ n → Vec ℝ m} (hL : 0 ≤ L)
    (hF : LipschitzOn S L F) (mem : ∀ ω, V ω ∈ S) : 𝒢.MeasuresVec fun ω => F (V ω) := fun i => by
  refine hV.continuous (f := fun x => (F x).coord i) (fun x hx ε hε => ?_) mem
  have pos : 0 < L + 1 := by grind_linarith
  refine ⟨_, div_pos hε pos, fun y hy close => Std.le_trans (abs_coord_le (F y - F x) i) ?_⟩
  have := (le_div_iff pos).mp close
  have := hF y hy x hx
  have := norm_nonneg (y - x)
  grind_linarith

theorem lipschitz (hV : 𝒢.MeasuresVec V) {F : Vec ℝ n → Vec ℝ m} (hL : 0 ≤ L) (hF : Lipschitz L F) :
    𝒢.MeasuresVec fun ω => F (V ω) :=
  hV.lipschitzOn (S := .univ) hL (fun x _ y _ => hF x y) fun _ => trivial

/-- A function that is Lipschitz in each of two vectors is Lipschitz in their concatenation. -/
theorem lipschitz₂ {W : Ω → Vec ℝ m} (hV : 𝒢.MeasuresVec V) (hW : 𝒢.MeasuresVec W)
    {S : Set (Vec ℝ m)} {F : Vec ℝ n → Vec ℝ m → Vec ℝ k} (hL : 0 ≤ L) (hK : 0 ≤ K)
    (first : ∀ z ∈ S, Lipschitz L (F · z)) (second : ∀ x, LipschitzOn S K (F x))
    (mem : ∀ ω, W ω ∈ S) : 𝒢.MeasuresVec fun ω => F (V ω) (W ω) := by
  let left (x : Vec ℝ (n + m)) : Vec ℝ n := ⟨fun i => x.coord (i.castAdd m)⟩
  let right (x : Vec ℝ (n + m)) : Vec ℝ m := ⟨fun i => x.coord (i.natAdd n)⟩
  have both : 𝒢.MeasuresVec fun ω => (⟨Fin.addCases (V ω).coord (W ω).coord⟩ : Vec ℝ (n + m)) :=
    Fin.addCases (by simpa only [Fin.addCases_left] using! hV)
      (by simpa only [Fin.addCases_right] using! hW)
  have := both.lipschitzOn (S := ⟨fun x => right x ∈ S⟩) (F := fun x => F (left x) (right x))
    (L := L * (n + 1 : Nat) + K * (m + 1 : Nat)) (by
      have := mul_nonneg hL (cast_nonneg (n + 1))
      have := mul_nonneg hK (cast_nonneg (m + 1))
      grind_linarith)
    (fun x hx y hy => by
      have := mul_le_mul_of_nonneg_left (norm_le_of_coord_le (x := left x - left y)
        (norm_nonneg (x - y)) fun _ => abs_coord_le (x - y) _) hL
      have := mul_le_mul_of_nonneg_left (norm_le_of_coord_le (x := right x - right y)
        (norm_nonneg (x - y)) fun _ => abs_coord_le (x - y) _) hK
      have := first _ hx (left x) (left y)
      have := second (left y) _ hx _ hy
      have := norm_sub_le (F (left x) (right x)) (F (left y) (right x)) (F (left y) (right y))
      clear_value left right
      grind_linarith)
    fun ω => show right _ ∈ S by simpa only [right, Fin.addCases_right] using mem ω
  simpa only [left, right, Fin.addCases_left, Fin.addCases_right] using this

end MeasuresVec

end Events

end Foundations
