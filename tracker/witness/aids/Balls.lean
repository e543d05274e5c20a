-- Instance search turns a closed term into a ball, and the kernel computes that.

set_option synthInstance.maxSize 2000

namespace ObligationsEnclosures

inductive Ball
  | all
  | near (mid radius : ℚ)

def Ball.Has : Ball → ℝ → Prop
  | .all, _ => True
  | .near m r, x => |x - m| ≤ r

def grid : ℚ := (2 ^ 128 : ℕ)

def onGrid (q : ℚ) : ℚ := (q * grid).floor / grid

/-- Keeps the fractions short, and an exact one exact. -/
def rounded (m r : ℚ) : Ball :=
  if r = 0 then .near m 0 else
  let bound := onGrid r + 3 / grid
  if r + |m - onGrid m| ≤ bound then .near (onGrid m) bound else .all

theorem has_rounded {x : ℝ} {m r : ℚ} (h : |x - m| ≤ r) : (rounded m r).Has x := by
  unfold rounded
  split
  · subst r; exact h
  · dsimp only
    split
    · next le =>
      have le : (r : ℝ) + |(m : ℝ) - onGrid m| ≤ (onGrid r + 3 / grid : ℚ) := by exact_mod_cast le
      exact (abs_sub_le x m _).trans ((add_le_add h le_rfl).trans le)
    · trivial

def exact (q : ℚ) : Ball := .near q 0

theorem has_exact (q : ℚ) {x : ℝ} (h : x = q) : (exact q).Has x := by simp [exact, Ball.Has, h]

def Ball.add : Ball → Ball → Ball
  | .near m r, .near n s => .near (m + n) (r + s)
  | _, _ => .all

theorem Ball.Has.add {a b : Ball} {x y : ℝ} (hx : a.Has x) (hy : b.Has y) : (a.add b).Has (x + y) := by
  cases a <;> cases b <;> try trivial
  simp only [Ball.add, Ball.Has, abs_le, Rat.cast_add] at *
  constructor <;> linarith

def Ball.neg : Ball → Ball
  | .near m r => .near (-m) r
  | .all => .all

theorem Ball.Has.neg {a : Ball} {x : ℝ} (h : a.Has x) : a.neg.Has (-x) := by
  cases a <;> try trivial
  simp only [Ball.neg, Ball.Has, abs_le, Rat.cast_neg] at *
  constructor <;> linarith

def Ball.sub (a b : Ball) : Ball := a.add b.neg

theorem Ball.Has.sub {a b : Ball} {x y : ℝ} (hx : a.Has x) (hy : b.Has y) : (a.sub b).Has (x - y) :=
  sub_eq_add_neg x y ▸ hx.add hy.neg

def Ball.mul : Ball → Ball → Ball
  | .near m r, .near n s => rounded (m * n) (r * s + |m| * s + r * |n|)
  | _, _ => .all

theorem Ball.Has.mul {a b : Ball} {x y : ℝ} (hx : a.Has x) (hy : b.Has y) : (a.mul b).Has (x * y) := by
  obtain _ | ⟨m, r⟩ := a <;> obtain _ | ⟨n, s⟩ := b <;> try trivial
  apply has_rounded
  push_cast
  rw [show x * y - m * n = (x - m) * (y - n) + m * (y - n) + (x - m) * n by ring]
  refine (abs_add_three _ _ _).trans (add_le_add_three ?_ ?_ ?_) <;> rw [abs_mul]
  · exact mul_le_mul hx hy (abs_nonneg _) ((abs_nonneg _).trans hx)
  · exact mul_le_mul_of_nonneg_left hy (abs_nonneg _)
  · exact mul_le_mul_of_nonneg_right hx (abs_nonneg _)

def Ball.inv : Ball → Ball
  | .near m r => if r < |m| then rounded m⁻¹ (r / ((|m| - r) * |m|)) else .all
  | .all => .all

theorem Ball.Has.inv {a : Ball} {x : ℝ} (h : a.Has x) : a.inv.Has x⁻¹ := by
  obtain _ | ⟨m, r⟩ := a
  · trivial
  simp only [Ball.inv]
  split
  · next lt =>
    have lt : (r : ℝ) < |(m : ℝ)| := by exact_mod_cast lt
    have h : |(m : ℝ) - x| ≤ r := (abs_sub_comm _ _).trans_le h
    have hr := (abs_nonneg _).trans h
    have far : |(m : ℝ)| - r ≤ |x| := by linarith [abs_sub_abs_le_abs_sub (m : ℝ) x]
    apply has_rounded
    push_cast
    rw [inv_sub_inv (abs_pos.1 (by linarith)) (abs_pos.1 (hr.trans_lt lt)), abs_div, abs_mul]
    exact div_le_div₀ hr h (mul_pos (sub_pos.2 lt) (hr.trans_lt lt)) (mul_le_mul_of_nonneg_right far (abs_nonneg _))
  · trivial

def Ball.abs : Ball → Ball
  | .near m r => .near |m| r
  | .all => .all

theorem Ball.Has.abs {a : Ball} {x : ℝ} (h : a.Has x) : a.abs.Has |x| := by
  cases a <;> try trivial
  simp only [Ball.abs, Ball.Has, Rat.cast_abs]
  exact (abs_abs_sub_abs_le_abs_sub _ _).trans h

def Ball.pow (a : Ball) : ℕ → Ball
  | 0 => exact 1
  | n + 1 => (a.pow n).mul a

theorem Ball.Has.pow {a : Ball} {x : ℝ} (h : a.Has x) : ∀ n, (a.pow n).Has (x ^ n)
  | 0 => has_exact 1 (by simp)
  | n + 1 => pow_succ x n ▸ (h.pow n).mul h

def Ball.half : Ball → Ball
  | .near m r => .near (m / 2) (r / 2)
  | .all => .all

theorem Ball.Has.half {a : Ball} {x : ℝ} (h : a.Has x) : a.half.Has (x / 2) := by
  cases a <;> try trivial
  simp only [Ball.half, Ball.Has, abs_le, Rat.cast_div, Rat.cast_ofNat] at *
  constructor <;> linarith

/-- For a number whose distance from one in `a` is at most one in `error`. -/
def Ball.widen : Ball → Ball → Ball
  | .near m r, .near n s => .near m (r + n + s)
  | _, _ => .all

theorem Ball.Has.widen {a error : Ball} {x y e : ℝ} (hx : a.Has x) (he : error.Has e) (h : |y - x| ≤ e) :
    (a.widen error).Has y := by
  cases a <;> cases error <;> try trivial
  simp only [Ball.widen, Ball.Has, abs_le, Rat.cast_add] at *
  constructor <;> linarith

def Ball.mid : Ball → ℚ
  | .near m _ => m
  | .all => 0

def Ball.le : Ball → Ball → Bool
  | .near m r, .near n s => m + r ≤ n - s
  | _, _ => false

def Ball.lt : Ball → Ball → Bool
  | .near m r, .near n s => m + r < n - s
  | _, _ => false

theorem Ball.Has.le {a b : Ball} {x y : ℝ} (hx : a.Has x) (hy : b.Has y) (h : a.le b = true) : x ≤ y := by
  cases a <;> cases b <;> try contradiction
  have h := (Rat.cast_le (K := ℝ)).2 (of_decide_eq_true h)
  push_cast at h
  linarith [(abs_le.1 hx).2, (abs_le.1 hy).1]

theorem Ball.Has.lt {a b : Ball} {x y : ℝ} (hx : a.Has x) (hy : b.Has y) (h : a.lt b = true) : x < y := by
  cases a <;> cases b <;> try contradiction
  have h := (Rat.cast_lt (K := ℝ)).2 (of_decide_eq_true h)
  push_cast at h
  linarith [(abs_le.1 hx).2, (abs_le.1 hy).1]

theorem has_zero : (exact 0).Has 0 := has_exact 0 Rat.cast_zero.symm

theorem has_one : (exact 1).Has 1 := has_exact 1 Rat.cast_one.symm

theorem has_if {c : Bool} {a b : Ball} {x : ℝ} (yes : c = true → a.Has x) (no : b.Has x) : (cond c a b).Has x := by
  cases c
  exacts [no, yes rfl]

theorem has_all {x : ℝ} : Ball.all.Has x := trivial

-- Only the kernel is quick enough to compute a ball, so the elaborator must not try.
attribute [irreducible] Ball.Has Ball.add Ball.mul Ball.le Ball.lt

class Encloses (x : ℝ) (ball : outParam Ball) : Prop where
  has : ball.Has x

/-- The first flag shows that the proposition is true, and the second that it is false. -/
class Settles (p : Prop) (yes no : outParam Bool) : Prop where
  holds : yes = true → p
  fails : no = true → ¬ p

theorem settle (p : Prop) {yes no : Bool} [it : Settles p yes no] (h : yes = true) : p := it.holds h

section
variable {x y : ℝ} {a b : Ball} [hx : Encloses x a] [hy : Encloses y b]
variable {p q : Prop} {s t u v : Bool} [hp : Settles p s t] [hq : Settles q u v]

instance (priority := low) : Encloses x .all := ⟨has_all⟩
instance : Encloses 0 (exact 0) := ⟨has_zero⟩
instance : Encloses 1 (exact 1) := ⟨has_one⟩
instance (n : ℕ) [n.AtLeastTwo] : Encloses (no_index (OfNat.ofNat n)) (exact n) := ⟨has_exact _ (Rat.cast_natCast n).symm⟩
instance : Encloses (x + y) (a.add b) := ⟨hx.has.add hy.has⟩
instance : Encloses (-x) a.neg := ⟨hx.has.neg⟩
instance : Encloses (x - y) (a.sub b) := ⟨hx.has.sub hy.has⟩
instance : Encloses (x * y) (a.mul b) := ⟨hx.has.mul hy.has⟩
instance : Encloses x⁻¹ a.inv := ⟨hx.has.inv⟩
instance : Encloses (x / y) (a.mul b.inv) := ⟨div_eq_mul_inv x y ▸ hx.has.mul hy.has.inv⟩
instance : Encloses |x| a.abs := ⟨hx.has.abs⟩
instance (n : ℕ) : Encloses (x ^ n) (a.pow n) := ⟨hx.has.pow n⟩
instance : Encloses (max x y) (cond (a.le b) b (cond (b.le a) a .all)) :=
  ⟨has_if (fun h => (max_eq_right (hx.has.le hy.has h)).symm ▸ hy.has)
    (has_if (fun h => (max_eq_left (hy.has.le hx.has h)).symm ▸ hx.has) has_all)⟩
instance : Encloses (min x y) (cond (a.le b) a (cond (b.le a) b .all)) :=
  ⟨has_if (fun h => (min_eq_left (hx.has.le hy.has h)).symm ▸ hx.has)
    (has_if (fun h => (min_eq_right (hy.has.le hx.has h)).symm ▸ hy.has) has_all)⟩
instance {_ : Decidable p} : Encloses (if p then x else y) (cond s a (cond t b .all)) :=
  ⟨has_if (fun h => by rw [if_pos (hp.holds h)]; exact hx.has)
    (has_if (fun h => by rw [if_neg (hp.fails h)]; exact hy.has) has_all)⟩

instance (priority := low) : Settles p false false := ⟨nofun, nofun⟩
instance : Settles (x ≤ y) (a.le b) (b.lt a) := ⟨hx.has.le hy.has, fun h => (hy.has.lt hx.has h).not_ge⟩
instance : Settles (x < y) (a.lt b) (b.le a) := ⟨hx.has.lt hy.has, fun h => (hy.has.le hx.has h).not_gt⟩
instance : Settles (x = y) (a.le b && b.le a) (a.lt b || b.lt a) :=
  ⟨fun h => le_antisymm (hx.has.le hy.has (Bool.and_eq_true_iff.1 h).1) (hy.has.le hx.has (Bool.and_eq_true_iff.1 h).2),
    fun h => (Bool.or_eq_true_iff.1 h).elim (fun h => (hx.has.lt hy.has h).ne) fun h => (hy.has.lt hx.has h).ne'⟩
instance : Settles (¬ p) t s := ⟨hp.fails, fun h => not_not.2 (hp.holds h)⟩
instance : Settles (p ∧ q) (s && u) (t || v) := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hp hq; constructor <;> grind
instance : Settles (p ∨ q) (s || u) (t && v) := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hp hq; constructor <;> grind
instance : Settles (p → q) (t || u) (s && v) := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hp hq; constructor <;> grind
instance : Settles (p ↔ q) (s && u || t && v) (s && v || t && u) := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hp hq; constructor <;> grind

end

end ObligationsEnclosures
