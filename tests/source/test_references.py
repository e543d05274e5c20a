import pytest

from tests.source.support import index_of, uses

TWO = """
namespace A
def f := 1
protected def p := 1
def g := 1
end A
namespace B
def f := 2
def C.f := 3
end B
def x := 0
theorem ext : True := trivial
"""
TYPES = """
structure Box where
  n : Nat
structure Crate extends Box where
  inner : Box
structure Bag where
  n : Nat
def Box.size (b : Box) := b.n
def Bag.size (b : Bag) := b.n
def Bag.box (b : Bag) : Box := ⟨b.n⟩
def bag : Bag := ⟨1⟩
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("def t := A.f", "A.f"),
        ("def t := f", ""),
        ("namespace A\ndef t' := f\ndef _root_.t := f", "A.f"),
        ("open A\ndef t := f + p", "A.f"),
        ("open A\ndef t := A.p", "A.p"),
        ("open B C\ndef t := C.f", "B.C.f"),
        ("open A hiding f\ndef t := f + g", "A.g"),
        ("open A (g)\ndef t := f + g", "A.g"),
        ("open A renaming f → one, g → two\ndef t := one + g", "A.f"),
        ("open scoped A\ndef t := f", ""),
        ("open A in\ndef t := f", "A.f"),
        ("open A in\ndef s := f\ndef t := f", ""),
        ("section\nopen A\nend\ndef t := f", ""),
        ("theorem t : True := by\n  open B in exact f", "B.f"),
        ("export A (g)\ndef t := g", "A.g"),
        ("def A.x := 1\nnamespace A\ndef _root_.t := _root_.x", "x"),
        ("def t := later\ndef later := 1", ""),
        ("mutual\ndef t := later\ndef later := t\nend", "later"),
        ('def t := ("x", `x, ``x, `(x)) -- x', ""),
        ('def t := s!"{x}"', "x"),
        ("def t := A.f.succ", "A.f"),
        ("def t := A.«f»", "A.f"),
        ("def t := [1..x]", "x"),
        ("proof_wanted w : True\ndef t := w", ""),
    ],
)
def test_names_resolve_as_in_lean(text, expected):
    assert uses(TWO + text) == set(expected.split())


def test_a_dotted_name_enters_its_namespace():
    assert uses(TWO + "open B\ndef A.t := f", "A.t") == {"A.f"}


@pytest.mark.parametrize(
    "text",
    [
        "def t (x : Nat) := x",
        "def t {y x : Nat} := x.succ",
        "def t := fun x => x",
        "def t := λ ⟨x, _⟩ ↦ x",
        "theorem t : ∀ x ∈ s, ∃ y, x = y := h",
        "theorem t : ∑ x ∈ s, x = 0 := h",
        "def t := {x | x = 1}",
        "def t := {x : Nat // x = 1}",
        "def t := (x : Nat) → Fin x",
        "def t := let x := 1; x",
        "def t : Nat → Nat\n  | 0 => 0\n  | x + 1 => x",
        "def t := foo (x := 1)",
        "def t := { x := 1 }",
        "def t : S where\n  x := 1\n  y x := x",
        "def t := x\nwhere x := 1",
        "structure t where\n  x : Nat\n  ok : x = 1",
        "inductive t\n  | x\n  | y (x : Nat) (h : x = 1)",
        "theorem t : P := by\n  intro x\n  exact x",
        "theorem t : P := by\n  obtain ⟨x, h⟩ := e\n  exact x",
        "theorem t : P := by\n  rcases e with ⟨x, h⟩\n  exact x",
        "theorem t : P := by\n  ext i\n  rfl",
        "variable (x : Nat)\ndef t := x",
    ],
)
def test_a_local_shadows_a_declaration(text):
    assert uses(TWO + text) == set()


@pytest.mark.parametrize(
    "text",
    [
        "def t := (fun x => x) x",
        "theorem t : ∀ x, x = 1 := foo x",
        "def t := (x : Int)",
        "theorem t : P := by\n  have x := x\n  exact x",
        "theorem t : P := by\n  · intro x\n    exact x\n  · exact x",
        "def t : Nat → Nat\n  | x + 1 => 0\n  | 0 => x",
        "theorem t :\n    1 =\n    x := rfl",
        "def t := foo (y := x)",
    ],
)
def test_a_local_shadows_only_within_its_scope(text):
    assert uses(TWO + text) == {"x"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("def t (b : Box) (_ : Bag) := b.size", "Box Bag Box.size"),
        ("def t := bag.box.size", "bag Bag.box Box.size"),
        ("def t := (Bag.box bag).size", "bag Bag.box Box.size"),
        ("def t (c : Crate) := c.inner.size", "Crate Box.size"),
        ("def t (c : Crate) := c.size", "Crate Box.size"),
        ("def t : Bag → Nat := fun b => b.size", "Bag Bag.size"),
        ("def t (a : Array Bag) := a.size", "Bag"),
        ("def t := Box.mk", "Box"),
        ("open Box\ndef t := n", "Box"),
        ("variable (b : Box) (c : Bag)\ndef t := b.size", "Box Box.size"),
    ],
)
def test_fields_follow_types(text, expected):
    assert uses(TYPES + text) == set(expected.split())


def test_only_imported_and_public_names_are_seen():
    modules = {"A": "def a := 1\nprivate def hidden := 1", "B": "import A", "C": "def c := 1"}
    assert uses(modules | {"P": "import B\ndef t := a + c + hidden"}) == {"a"}
    assert uses(modules | {"P": "import A\nopen private hidden from A\ndef t := hidden"}) == {"hidden"}
    assert uses(modules | {"P": "module\nimport all A\ndef t := hidden"}) == {"hidden"}


def test_among_many_homonyms_the_imported_one_is_meant():
    modules = {f"S{number}": "theorem solution : True := trivial" for number in range(100)}
    index = index_of(modules | {"P": "import S7\ndef t := solution"})
    assert index.references.likely("P") == [[("S7", 0)]]


def test_a_notation_leads_to_what_it_stands_for():
    library = """
        def f := 1
        def g := 2
        notation "⊙" => f
        notation "⊙⊙" x => ⊙ + x
        namespace N
        scoped notation "⊗" => g
        local notation "⊘" => g
        end N
        macro "finish" : tactic => `(tactic| exact g)
    """

    def used(text):
        return uses({"A": library, "P": f"import A\n{text}"})

    assert used("def t := ⊙⊙ 1") == {"f"}
    assert used("def t := ⊗ + ⊘") == set()
    assert used("open scoped N\ndef t := ⊗") == {"g"}
    assert used("def t : Nat := by finish") == {"g"}


def test_an_instance_is_used_where_its_class_and_type_meet():
    library = """
        class Weight (α : Type) where weight : Nat
        structure Box where n : Nat
        instance ofNat : Weight Nat := sorry
        instance ofBool : Weight Bool := sorry
        instance plus : Add Box := sorry
        structure V where n : Nat
        instance : Add V := sorry
        instance [Weight α] : Add α := sorry
    """
    assert uses(library + "    def t := Weight.weight Nat") == {"Weight", "ofNat"}
    assert uses(library + "    def t (b : Box) := b + b") == {"Box", "plus"}
    assert uses(library + "    def t (b : Box) := b") == {"Box"}


def test_a_hole_that_the_logic_does_not_see_is_not_passed_on():
    library = "partial def spin (n : Nat) : Nat := sorry\nstructure S where\n  size : Nat := sorry\n"
    assert uses(library + "theorem t : spin 1 = spin 1 := rfl") == set()
    assert uses(library + "def t : S := { size := 1 }") == set()
    assert uses(library + "def t : S := {}") == {"S"}


def test_an_instance_for_the_projects_own_type_is_not_one_for_its_namesake():
    library = "namespace Mine\nstructure Real where n : Nat\ninstance order : LE Real := sorry\nend Mine\n"
    assert uses(library + "theorem t (x : ℝ) : x ≤ x := h") == set()
    assert uses(library + "theorem t (x : Mine.Real) : x ≤ x := h") == {"Mine.Real", "Mine.order"}
