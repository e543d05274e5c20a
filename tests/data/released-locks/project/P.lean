import Dep
import P.Base

private def secret : Nat := 2

theorem secrets : viaSecret < secret := by decide
theorem sized (a : Sized) : (a + a).n = a.n + a.n := rfl
theorem pred_one : pred' 1 = 0 := rfl
theorem unknown_eq : unknown 1 = unknown 2 := sorry
theorem seven_pos (n : Nat) (h : 0 < n := by decide) : 0 < seven + n := Nat.add_pos_right _ h

mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end

axiom known : 3 = 3

theorem on_goal : Goal 2 := sorry
theorem on_known : 3 = 3 := known
theorem divides (n : Nat) : n ∣ 7 := sorry
