private def secret : Nat := 1
def viaSecret : Nat := secret

structure Sized where
  n : Nat
  h : 0 < n := by decide

instance : Add Sized := ⟨fun a b => ⟨a.n + b.n, Nat.add_pos_left a.h _⟩⟩

def pred' : Nat → Nat
  | 0 => unreachable!
  | n + 1 => n

def unknown (n : Nat) : Nat := (sorry : Nat → Nat) n

macro "define " name:ident : command => `(def hidden := 7 def $name := hidden)
define seven
