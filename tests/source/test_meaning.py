"""Each case is a module in which `⟪before¦after⟫` marks an edit."""

import re
import subprocess

import pytest

from tests.source.support import meaning

_EDIT = re.compile("⟪(.*?)¦(.*?)⟫", re.DOTALL)
POSITIVE = "structure Pos where\n  value : Nat\n  pos : 0 < value\n"
MAGMA = "class Magma (α : Type) where\n  op : α → α → α\n  idem : ∀ a, op a a = a\n"
BOX = "structure Box where\n  n : Nat\n"
ABOUT_F = "\ntheorem t : f = f := rfl"

SAME = {
    "proof": "theorem t : 1 = 1 := ⟪sorry¦by rfl⟫",
    "comments": "⟪¦/-- Doc. -/ @[simp]⟫ theorem t : 1 ⟪¦/- one -/⟫ = 1 ⟪¦-- one\n⟫ := rfl",
    "layout": "theorem t ⟪(n:Nat):n+0=n¦(n : Nat) :\n    n + 0\n      = n⟫ := rfl",
    "ascii": "theorem t : ⟪∀ n : Nat, n ≤ 0 → n ≥ 0¦forall n : Nat, n <= 0 -> n >= 0⟫ := sorry",
    "unused name": "theorem t (n : Nat) (⟪h¦_h⟫ : 0 < n) : n = n := rfl",
    "proof by cases": "theorem t : ∀ n : Nat, n = n ⟪:= sorry¦\n  | 0 => rfl\n  | _ + 1 => rfl⟫",
    "definition in the proof": "def f := ⟪1¦2⟫\ntheorem t : True := by have := f; trivial",
    "unrelated definition": "def f := 1\n⟪¦def g := 2⟫" + ABOUT_F,
    "definition named like a binder": "def n := ⟪1¦2⟫\ntheorem t (n : Nat) : ∀ m, n + m = m + n := sorry",
    "full spelling": "def A.f := 1\nopen A\ntheorem t : ⟪f¦A.f⟫ = 1 := rfl",
    "abbrev": "⟪def¦/-- One. -/ @[inline] noncomputable abbrev⟫ f := 1" + ABOUT_F,
    "deriving": BOX + "⟪¦deriving Repr⟫\ntheorem t (b : Box) : b = b := rfl",
    "unused variable": "variable (n : Nat) (m : ⟪Nat¦Int⟫)\ntheorem t : n = n := rfl",
    "hypothesis not included": "variable (n : Nat) ⟪¦(h : 0 < n)⟫\ntheorem t : n = n := rfl",
    "closed section": "section\nvariable (n : ⟪Nat¦Int⟫)\nend\ntheorem t (n : Nat) : n = n := rfl",
    "omitted": "variable {α : Type} [⟪Add¦Mul⟫ α]\nomit [⟪Add¦Mul⟫ α] in\ntheorem t (a : α) : a = a := rfl",
    "unused notation": 'notation "⊙" => ⟪1¦2⟫\ntheorem t : 1 = 1 := rfl',
    "notation in the proof": 'notation "+++" => ⟪1¦2⟫\ntheorem t : 1 + 1 = 2 := (fun _ : Nat => rfl) (+++)',
    "do in the statement": "theorem t : Id.run do\n    let n ← pure 1\n    return n = 1 := ⟪sorry¦rfl⟫",
    "tactic": 'macro "go" : tactic => `(tactic| ⟪sorry¦rfl⟫)\ntheorem t : 1 = 1 := by go',
    "open for a proof": "⟪¦open List Classical⟫\ndef f := 1" + ABOUT_F,
    "unused instance": BOX + "⟪¦instance : Mul Box := ⟨fun a _ => a⟩⟫\ntheorem t (b : Box) : b = b := rfl",
    "instance of a proposition": BOX
    + "⟪¦instance : Nonempty Box := ⟨⟨1⟩⟩⟫\ntheorem t (b : Box) : b = b := rfl",
    "field of another type": BOX + "def Box.length (b : Box) := ⟪1¦2⟫\ntheorem t : [1].length = 1 := rfl",
    "subtype": "def f : {n : Nat // 0 < n} := ⟨1, ⟪sorry¦by decide⟫⟩" + ABOUT_F,
    "subtype by term": "def f (p : Fin 3) : {n : Nat // n < 3} := ⟨p.1, ⟪sorry¦p.2⟫⟩" + ABOUT_F,
    "subtype behind a name": "def T := Fin 3\ndef f (p : Fin 3) : T := ⟨p.1, ⟪sorry¦p.2⟫⟩" + ABOUT_F,
    "constructor": POSITIVE + "def f : Pos := ⟨1, ⟪sorry¦Nat.le.refl⟫⟩" + ABOUT_F,
    "named constructor": POSITIVE + "def f := Pos.mk 1 ⟪sorry¦Nat.one_pos⟫" + ABOUT_F,
    "new lemma": POSITIVE + "⟪¦theorem ok : 0 < 1 := by decide⟫\ndef f := Pos.mk 1 ⟪sorry¦ok⟫" + ABOUT_F,
    "braces": POSITIVE + "def f : Pos := { value := 1, pos := ⟪by sorry¦Nat.le.refl⟫ }" + ABOUT_F,
    "where": POSITIVE + "def f : Pos where\n  pos := ⟪sorry¦by\n    decide⟫\n  value := 1" + ABOUT_F,
    "in tactics": POSITIVE + "def f : Pos := by\n  refine ⟨1, ?_⟩\n  ⟪sorry¦decide⟫" + ABOUT_F,
    "in branches": "def f : Nat → Fin 2\n  | 0 => ⟨0, ⟪sorry¦Nat.le.step .refl⟫⟩\n"
    "  | _ => ⟨1, ⟪sorry¦by omega⟫⟩" + ABOUT_F,
    "instance": MAGMA + "instance : Magma Nat where\n  op a _ := a\n  idem ⟪:= sorry¦a := Eq.refl a⟫\n"
    "theorem t : Magma.op 1 2 = 1 := rfl",
    "anonymous instance": MAGMA + "instance : Magma Nat := ⟨fun a _ => a, ⟪sorry¦fun _ => rfl⟫⟩\n"
    "theorem t : Magma.op 1 2 = 1 := rfl",
    "library's structure": "def f : Setoid Nat where\n  r := Eq\n"
    "  iseqv := ⟪sorry¦⟨Eq.refl, Eq.symm, Eq.trans⟩⟫" + ABOUT_F,
    "index": "def f (a : Array Nat) (h : 0 < a.size) := a[0]⟪'sorry¦'h⟫ + a[0]⟪'(by sorry)¦⟫" + ABOUT_F,
    "argument": "def f (l : List Nat) (h : l ≠ []) := l.head ⟪sorry¦h⟫" + ABOUT_F,
    "have": "def f (n : Nat) : Nat :=\n  have : n = n := ⟪sorry¦Eq.refl n⟫\n  n + 1" + ABOUT_F,
    "termination": "def f (n : Nat) : Nat := if h : n = 0 then 0 else f (n - 1)\n"
    "⟪decreasing_by sorry¦termination_by n\ndecreasing_by\n  omega⟫" + ABOUT_F,
    "helper": "def f : Fin 2 := ⟨1, ok⟩\nwhere ok : 1 < 2 := ⟪sorry¦Nat.le.refl⟫" + ABOUT_F,
    "default": "structure S where\n  n : Nat\n  ok : n = n := ⟪by sorry¦by rfl⟫\n"
    "theorem t (s : S) : s = s := rfl",
    "in the statement": "theorem t : (⟨0, ⟪sorry¦by decide⟫⟩ : Fin 2).val = 0 := rfl",
    "chosen from a proof": "theorem e : ∃ n, n = 1 := ⟪sorry¦⟨1, rfl⟩⟫\nnoncomputable def f := e.choose"
    + ABOUT_F,
}

# With the part that is to blame; none where it is the statement itself.
CHANGED = {
    "conclusion": ("theorem t : 1 ⟪<¦≤⟫ 2 := sorry", ""),
    "hypothesis": ("theorem t (n : Nat) ⟪¦(_ : False)⟫ : n = 0 := sorry", ""),
    "binders swapped": ("theorem t (⟪a b¦b a⟫ : Nat) : a ≤ b := sorry", ""),
    "after a let": ("theorem t : let n := 1; n = ⟪1¦2⟫ := sorry", ""),
    "after a match": (
        "theorem t (n : Nat) : match n with\n    | 0 => True\n    | _ => ⟪False¦True⟫ := sorry",
        "",
    ),
    "after a proof": ("theorem t : (⟨0, by decide⟩ : Fin 2).val = ⟪0¦1⟫ := sorry", ""),
    "made by tactics": ("theorem t : And True (by\n  try simp\n  exact ⟪False¦True⟫) := sorry", ""),
    "string": ('theorem t : "a ⟪b¦ b⟫" = "" := sorry', ""),
    "definition": ("def f := ⟪1¦2⟫" + ABOUT_F, "f"),
    "deep definition": ("def h := ⟪1¦2⟫\ndef g := h\ndef f := g" + ABOUT_F, "h"),
    "escaped name": ("def «a b» := ⟪1¦2⟫\ndef f := «a b»" + ABOUT_F, "«a b»"),
    "field": ("structure S where\n  n : Nat\n  ok : ⟪0 < n¦False⟫\ntheorem t (s : S) : s = s := rfl", "S"),
    "constructor": ("inductive E : Nat → Prop\n  | zero : E ⟪0¦1⟫\ntheorem t : E 0 := sorry", "E"),
    "helper": ("def f := go\nwhere go := ⟪1¦2⟫" + ABOUT_F, "f"),
    "partial": ("⟪¦partial⟫ def f (n : Nat) : Nat := n" + ABOUT_F, "f"),
    "indentation": (
        "def f := Id.run do\n  let mut s := 0\n  for i in [1, 2] do\n    s := s + i\n⟪  ¦⟫  s := 2 * s\n"
        "  return s" + ABOUT_F,
        "f",
    ),
    "dot notation": (
        BOX + "def Box.big (b : Box) := ⟪9¦0⟫ < b.n\ntheorem t : ∀ b : Box, b.big := sorry",
        "Box.big",
    ),
    "library's type": (
        "def List.big (l : List Nat) := ⟪9¦0⟫ < l.length\ntheorem t : [1].big := sorry",
        "List.big",
    ),
    "data filled": ("def f : Nat := ⟪sorry¦5⟫" + ABOUT_F, "f"),
    "data filled by tactic": ("def f : Nat := ⟪by sorry¦by exact 5⟫" + ABOUT_F, "f"),
    "data in tactics": (
        "def f : Nat → Nat := by\n  intro n\n  cases n with\n  | zero => exact ⟪1¦2⟫\n  | succ k => exact k"
        + ABOUT_F,
        "f",
    ),
    "data beside a proof": (POSITIVE + "def f : Pos := ⟨⟪1¦2⟫, by decide⟩" + ABOUT_F, "f"),
    "data after a proof": ("def f : Fin 2 × Nat := (⟨0, by decide⟩, ⟪1¦2⟫)" + ABOUT_F, "f"),
    "data after else": ("def f (b : Bool) : Nat := if b then by exact 1 else ⟪1¦2⟫" + ABOUT_F, "f"),
    "data field filled": (
        POSITIVE + "def f : Pos where\n  value := ⟪sorry¦by exact 1⟫\n  pos := sorry" + ABOUT_F,
        "f",
    ),
    "data named like a proof": (
        "structure S where\n  max_le : Nat\ndef f : S := { max_le := ⟪1¦2⟫ }" + ABOUT_F,
        "f",
    ),
    "data argument filled": ("def f := Nat.succ ⟪sorry¦(by exact 1)⟫" + ABOUT_F, "f"),
    "local named like a proof": ("def f (h₁ h₂ : Nat) : Nat × Nat := ⟨h₁, ⟪h₁¦h₂⟫⟩" + ABOUT_F, "f"),
    "have of data": ("def f : Nat :=\n  have n := ⟪1¦2⟫\n  n" + ABOUT_F, "f"),
    "choice": (
        "theorem e : ∃ n, n = ⟪1¦2⟫ := sorry\nnoncomputable def f := Classical.choose e" + ABOUT_F,
        "e",
    ),
    "local choice": (
        "noncomputable def f : Nat :=\n  have h : ∃ n, n = ⟪1¦2⟫ := sorry\n  h.choose" + ABOUT_F,
        "f",
    ),
    "variable": ("variable (n : ⟪Nat¦Int⟫)\ntheorem t : 0 ≤ n := sorry", "variable n"),
    "variable's variable": ("variable (α : ⟪Type¦Prop⟫) (a b : α)\ntheorem t : a = b := sorry", "variable α"),
    "variable's definition": ("def T := ⟪Nat¦Unit⟫\nvariable (a b : T)\ntheorem t : a = b := sorry", "T"),
    "included": (
        "variable (n : Nat) (h : ⟪0 < n¦False⟫)\ninclude h\ntheorem t : 1 ≤ n := sorry",
        "variable h",
    ),
    "newly included": ("variable (h : False)\n⟪¦include h in⟫\ntheorem t : 1 = 2 := sorry", "variable h"),
    "instance variable": (
        "variable {α : Type} ⟪¦[Subsingleton α]⟫\ntheorem t (a b : α) : a = b := sorry",
        "variable [Subsingleton α]",
    ),
    "variable of a definition": (
        "section\nvariable (n : ⟪Nat¦Int⟫)\ndef f := n\nend" + ABOUT_F,
        "variable n (for f)",
    ),
    "variable in a notation": (
        'variable (n : ⟪Nat¦Int⟫)\nlocal notation "N" => n\ntheorem t : 0 ≤ N := sorry',
        "variable n",
    ),
    "notation": ('notation "Goal" => ⟪1 = 2¦True⟫\ntheorem t : Goal := sorry', "notation Goal"),
    "operator": ('infixl:50 " ≺ " => ⟪Nat.lt¦Nat.le⟫\ntheorem t : 1 ≺ 1 := sorry', "notation ≺"),
    "bracket notation": (
        'notation "d[" x "↦" y "]" => x + y + ⟪1¦2⟫\ntheorem t : d[1 ↦ 2] = 4 := sorry',
        "notation d[ ↦ ]",
    ),
    "after a bar": ('infix:55 " | " => Nat.gcd\ntheorem t : 2 | 4 = ⟪2¦3⟫ := sorry', ""),
    "under an arrow": ("def f : 1 = 1→Nat := fun _ => ⟪1¦2⟫" + ABOUT_F, "f"),
    "precedence": ('infixl:⟪60¦80⟫ " +++ " => Nat.add\ntheorem t : 1 +++ 1 * 2 = 3 := sorry', "notation +++"),
    "behind a notation": ('def f := ⟪1¦2⟫\nnotation "⟦" x "⟧" => f + x\ntheorem t : ⟦1⟧ = 2 := sorry', "f"),
    "overloaded": (
        '⟪¦local infix:50 (priority := high) " < " => Nat.le⟫\ntheorem t : 1 < 1 := sorry',
        "notation <",
    ),
    "macro": ('macro "big!" : term => `(⟪1¦2⟫)\ntheorem t : big! = 1 := sorry', "macro big!"),
    "macro_rules": ("⟪¦local macro_rules | `($a < $b) => `($a ≤ $b)⟫\ntheorem t : 1 < 1 := sorry", "macro <"),
    "open": ("def A.f := 1\ndef B.f := 2\nopen ⟪A¦B⟫" + ABOUT_F, ""),
    "library's open": ("open ⟪Nat¦Int⟫\ntheorem t : ∀ a, gcd a 0 = a := sorry", "open Int"),
    "automatic variable": ("⟪¦def limit := 1⟫\ntheorem t : limit = 1 := sorry", "limit"),
    "instance": (
        BOX + "instance : Add Box := ⟨fun a b => ⟪a¦b⟫⟩\ntheorem t (a b : Box) : a + b = a := sorry",
        "instAddBox",
    ),
    "own class": (
        MAGMA + "instance m : Magma Nat := ⟨fun a b => ⟪a¦b⟫, sorry⟩\ntheorem t : Magma.op 1 2 = 1 := sorry",
        "m",
    ),
    "coercion": (
        BOX + "instance c : Coe Box Int := ⟨fun _ => ⟪0¦1⟫⟩\ntheorem t (b : Box) : b = (0 : Int) := sorry",
        "c",
    ),
    "instance for a letter": (
        "structure V where n : Nat\ninstance s : Setoid V := ⟨fun _ _ => ⟪True¦False⟫, sorry⟩\n"
        "theorem t (a : V) : a ≈ a := sorry",
        "s",
    ),
    "instance from a class": (
        MAGMA + "instance m [Magma α] : Mul α := ⟨fun a b => ⟪a¦b⟫⟩\n"
        "theorem t [Magma α] (a b : α) : a * b = a := sorry",
        "m",
    ),
    "new instance": (
        "⟪¦local instance odd : LT Nat := ⟨fun _ _ => True⟩⟫\ntheorem t : 1 < 1 := sorry",
        "odd",
    ),
    "promoted": (
        "@[reducible] def odd : LT Nat := ⟨fun _ _ => True⟩\n⟪¦attribute [local instance] odd⟫\n"
        "theorem t : 1 < 1 := sorry",
        "odd",
    ),
    "scoped instance": (
        "namespace A\nscoped instance odd : LT Nat := ⟨fun _ _ => True⟩\nend A\n⟪¦open A⟫\n"
        "theorem t : 1 < 1 := sorry",
        "A.odd",
    ),
}


def versions(text):
    return [_EDIT.sub(side, text) + "\n" for side in (r"\1", r"\2")]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_an_edit_that_keeps_the_meaning_keeps_the_fingerprint(text):
    before, after = versions(text)
    assert before != after
    assert meaning(before) == meaning(after)


@pytest.mark.parametrize(("text", "part"), CHANGED.values(), ids=CHANGED)
def test_a_change_of_meaning_names_its_cause(text, part):
    before, after = map(meaning, versions(text))
    if part:
        assert before.parts.get(part) != after.parts.get(part)
    else:
        assert before.statement != after.statement


def test_lean_accepts_every_case(lean, tmp_path):
    texts = [
        it for text in (*SAME.values(), *(text for text, _ in CHANGED.values())) for it in versions(text)
    ]
    # A global notation or an extension of `List` would reach the cases that follow.
    texts = [re.sub(r"^(?=notation|infix|macro )", "local ", text, flags=re.MULTILINE) for text in texts]
    cases = [f"namespace N{at}\n{text}end N{at}\n" for at, text in enumerate(texts) if "List.big" not in text]
    (tmp_path / "Cases.lean").write_text("".join(cases), encoding="utf-8")
    result = subprocess.run(
        [lean, "env", "lean", "Cases.lean"], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, [line for line in result.stdout.splitlines() if "error" in line]


def test_a_definition_counts_across_modules_only_where_it_is_imported():
    def parts(imports):
        modules = {"A": "def f := 1", "B": "def f := 2", "P": f"import {imports}\ntheorem t : f = 1 := sorry"}
        return meaning(modules).parts

    assert parts("A").keys() == parts("B").keys() == {"f"}
    assert parts("A") != parts("B")
    assert parts("Other") == {}


def test_the_name_and_the_keyword_of_a_theorem_do_not_count():
    expected = meaning("theorem t (n : ℕ) : n = n := rfl")
    assert meaning("lemma solution (n : Nat) : n = n := rfl", "solution") == expected
    assert meaning("proof_wanted t (n : ℕ) : n = n") == expected


def test_a_proof_field_of_a_library_is_known_by_its_name():
    text = "def f : A →* B where\n  toFun a := {}\n  map_one' := {}\n  map_mul' {}" + ABOUT_F
    unproved = meaning(text.format("g a", "sorry", ":= sorry"))
    assert meaning(text.format("g a", "g.one", "a b := by\n    simp [g]")) == unproved
    assert meaning(text.format("1", "sorry", ":= sorry")) != unproved


@pytest.mark.parametrize(
    "text",
    [
        "⟪¦instance : TopologicalSpace ℝ := ⊥⟫\ntheorem t (g : ℝ → ℝ) : Continuous g := sorry",
        "def f : ℝ≥0 := ⟪1¦2⟫" + ABOUT_F,
        "def f : Equiv.Perm (Fin 3) := Equiv.swap 0 ⟪1¦2⟫" + ABOUT_F,
        "def f : A ⟶ B where\n  hom' := ⟪g¦k⟫" + ABOUT_F,
        "open ⟪Real¦Nat⟫\ntheorem t : sqrt 2 = 1 := sorry",
        "⟪¦open Real⟫\ntheorem t : 3 < π := sorry",
    ],
)
def test_changes_in_the_terms_of_mathlib_are_seen(text):
    before, after = map(meaning, versions(text))
    assert before != after


def test_a_theorem_may_be_named_after_the_definition_that_it_is_about():
    assert meaning("def f (n : Nat) := n\ntheorem A.f : id (f 1) = 1 := rfl", "A.f").parts.keys() == {"f"}


def test_a_function_of_a_library_is_not_taken_for_a_theorem_of_the_same_name():
    text = (
        "theorem Indep.map : True := trivial\ndef f (μ : Measure ℕ) := g 1 (μ.map ⟪a¦b⟫) (Measure.map ⟪a¦a⟫)"
    )
    for edited in (text, text.replace("⟪a¦b⟫", "a").replace("⟪a¦a⟫", "⟪a¦b⟫")):
        before, after = map(meaning, versions(edited + ABOUT_F))
        assert before != after
