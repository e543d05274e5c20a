"""The kernel's fingerprint of a statement covers its meaning, and neither proofs nor layout."""

from tracker.project import find_project
from tracker.workspace import Workspace

# Each module is written twice, and has a theorem `t`.
USE = "\ntheorem t : f 1 = f 1 := rfl"
DESCENT = "def f (n : Nat) : Nat := if h : n = 0 then 0 else f (n / 2) + 1\ntermination_by n\ndecreasing_by "
POSITIVE = "structure Pos' where\n  n : Nat\n  pos : 0 < n\n"
SAME = {
    "Proof": ("theorem t : 1 = 1 := sorry", "/-- Now done. -/\ntheorem t :\n  1 = 1 := by rfl"),
    "Binder": ("theorem t (a : Nat) : a = a := rfl", "theorem t (b : Nat) : b = b := rfl"),
    "Universes": tuple(
        f"theorem t.{{{us}}} (_ : Type u) (_ : Type v) : True := .intro" for us in ("u,v", "v,u")
    ),
    "Field": (
        f"{POSITIVE}def f (n : Nat) : Pos' := ⟨n + 1, sorry⟩{USE}",
        f"{POSITIVE}def f (n : Nat) : Pos' := ⟨n + 1, by omega⟩{USE}",
    ),
    "Descent": (f"{DESCENT}sorry{USE}", f"{DESCENT}omega{USE}"),
    "Index": (f"def f (n : Nat) := #[n][0]'sorry{USE}", f"def f (n : Nat) := #[n][0]'(by simp){USE}"),
    "Matcher": (
        f"def f : Nat → Nat | 0 => 1 | _ + 1 => 2{USE}",
        f"def g : Nat → Nat | 0 => 5 | _ + 1 => 6\ndef f : Nat → Nat | 0 => 1 | _ + 1 => 2{USE}",
    ),
}
DIFFERENT = {
    "Type'": ("theorem t : 1 ≤ 2 := by decide", "theorem t : 1 ≤ 3 := by decide"),
    "Deep": (f"def g := 1\ndef f (n : Nat) := n + g{USE}", f"def g := 2\ndef f (n : Nat) := n + g{USE}"),
    "Data": (f"def f (_ : Nat) : Nat := sorry{USE}", f"def f (_ : Nat) : Nat := 0{USE}"),
    "Recursion": (f"{DESCENT}omega{USE}", f"{DESCENT.replace('+ 1', '+ 2')}omega{USE}"),
    "Structural": tuple(f"def f : Nat → Nat | 0 => {n} | n + 1 => f n{USE}" for n in (0, 1)),
    "Variable": tuple(f"variable (n : {of})\ntheorem t : n = n := rfl" for of in ("Nat", "Int")),
    "Notation": tuple(f'notation "c" => {n}\ntheorem t : c = c := rfl' for n in (1, 2)),
    "Law": tuple(
        f"class C : Prop where law : {p}\ntheorem t [C] : True := trivial" for p in ("True", "False")
    ),
    "Opaque": tuple(f"{kind} f : Nat → Nat := id{USE}" for kind in ("def", "opaque")),
}


def test_only_a_change_of_meaning_changes_the_fingerprint(lean, project):
    pairs = SAME | DIFFERENT
    project.write({f"P/{name}{side}.lean": pair[side] for name, pair in pairs.items() for side in (0, 1)})
    project.run("build")
    declarations = Workspace(find_project(project.root)).declarations
    meanings = {
        name: [declarations.statements.meaning(f"P.{name}{side}:t", "kernel") for side in (0, 1)]
        for name in pairs
    }
    assert all(before and after for before, after in meanings.values())
    assert {name for name, (before, after) in meanings.items() if before == after} == set(SAME)
    before, after = meanings["Deep"]
    assert [name for name in before.parts if before.parts[name] != after.parts[name]] == ["g"]
