import pytest

from tests.source.support import index_of, variables
from tracker.errors import InputError


def declared(text):
    return [(it.name, it.kind, it.line) for it in index_of(text).declarations("P")]


def with_holes(modules):
    return {it.name for it in index_of(modules).declarations("P") if it.holes}


def test_names_are_full_and_lines_are_those_of_the_names():
    text = """
        namespace A.B
        section S
        /-- Doc. -/
        @[simp, to_additive (attr := simp) other]
        private noncomputable def
          f.{u} := 1
        end S
        theorem _root_.top : True := trivial theorem «next one» : True := trivial
        end B
        open Nat in lemma C.«d» : True := trivial
        mutual
          inductive Even | zero
          class inductive Odd | one
        end
        instance (priority := low) : Inhabited (List α) := ⟨[]⟩
        end A
        axiom α₁'? : False
        alias ⟨forth, _⟩ := both
    """
    assert declared(text) == [
        ("A.B.f", "def", 6),
        ("top", "theorem", 8),
        ("A.B.«next one»", "theorem", 8),
        ("A.C.d", "theorem", 10),
        ("A.Even", "inductive", 12),
        ("A.Odd", "inductive", 13),
        ("A.instInhabitedList", "instance", 15),
        ("α₁'?", "axiom", 17),
        ("forth", "theorem", 18),
    ]


@pytest.mark.parametrize(
    "decoy",
    [
        "-- theorem no : False := sorry",
        "/- /- -/\ntheorem no : False := sorry -/",
        "/-!\ntheorem no : False := sorry\n-/",
        '#eval "\\" /-\ntheorem no : False := sorry"',
        '#eval r##"\\"#\ntheorem no : False := sorry"##',
        "#eval '\"'",
        'macro "make" : command => `(\ntheorem no : False := sorry)',
        "some_command we do not know ⟪ sorry ⟫",
    ],
)
def test_decoys_declare_nothing_and_hide_nothing(decoy):
    text = f"theorem a : True := trivial\n{decoy}\ntheorem b : False := sorry"
    assert [name for name, _, _ in declared(text)] == ["a", "b"]
    assert with_holes(text) == {"b"}


@pytest.mark.parametrize(
    "proof",
    [
        "sorry",
        "(sorry)",
        "by admit",
        "by\n  stop\n  rfl",
        "by constructor <;> admit",
        "by\n  · skip; admit",
        "by\nintro h\nsorry",
        "sorryAx _ false",
        "@sorryAx _ true",
        "by sorry_using [a]",
        "by first | rfl | sorry",
        "by cases h with\n  | inl h => sorry",
        'f s!"{(sorry : Nat)}"',
        "go\nwhere go : P := sorry",
        "f n\ndecreasing_by all_goals sorry",
        "by\n  set_option maxRecDepth 9 in\n  sorry",
    ],
)
def test_every_spelling_of_a_hole_is_seen(proof):
    assert with_holes(f"theorem t : P := {proof}\ntheorem u : True := trivial") == {"t"}


@pytest.mark.parametrize(
    "text",
    [
        "def t := «sorry» + sorry_free + not_sorry + sorry' + A.sorry",
        "def t := `sorry",
        "def t := `(by sorry)",
        "def t (stop admit : Nat) := by exact stop + admit",
        "inductive T\n  | sorry : T\ndef t : T → Nat\n  | sorry => 0",
    ],
)
def test_lookalikes_are_no_holes(text):
    assert with_holes(text) == set()


@pytest.mark.parametrize(
    ("definition", "proof"),
    [
        ('macro "later" : tactic => `(tactic| sorry)', "by later"),
        ('macro "todo!" s:str : term => `(sorry)', 'todo! "why"'),
        ('notation "⁇" => sorry', "f ⁇"),
        ('syntax "later" : tactic\nmacro_rules | `(tactic| later) => `(tactic| admit)', "by simp; later"),
        ('macro "a" : tactic => `(tactic| sorry)\nmacro "b" : tactic => `(tactic| (intros; a))', "by b"),
        ('elab "later" : tactic => do\n  (← getMainGoal).admit', "by later"),
        ('elab "later" : tactic => do admitGoal (← getMainGoal)', "by later"),
        ('macro "later" : tactic => `(tactic| exact sorryAx _ false)', "by later"),
    ],
)
def test_a_projects_own_sorry_is_a_hole_here_and_in_importers(definition, proof):
    use = f"theorem t : P := {proof}\ntheorem u : True := trivial"
    assert with_holes(f"{definition}\n{use}") == {"t"}
    assert with_holes({"A": definition, "B": "import A", "P": f"import B\n{use}"}) == {"t"}
    assert with_holes({"A": definition, "P": use}) == set()


def test_a_macro_for_sorry_keeps_to_its_scope():
    scoped = 'namespace N\nscoped macro "later" : tactic => `(tactic| sorry)\nend N\n'
    local = 'section\nlocal macro "later" : tactic => `(tactic| sorry)\nend\n'
    use = "theorem t : P := by later"
    assert with_holes(scoped + use) == with_holes(local + use) == set()
    assert with_holes({"A": scoped, "P": f"import A\nopen N\n{use}"}) == {"t"}


def test_a_command_that_states_a_theorem_with_sorry_declares_it():
    macro = 'macro "conjecture " n:ident " : " t:term : command => `(theorem $n : $t := sorry)'
    use = "theorem a : True := trivial\n/-- Doc. -/\nconjecture b : 1 = 2\nconjecture c : 1 = 3"
    assert with_holes(f"{macro}\n{use}") == with_holes({"A": macro, "P": f"import A\n{use}"}) == {"b", "c"}


def test_options_that_skip_proofs_make_holes():
    text = """
        set_option debug.byAsSorry true in
        theorem a : True := by trivial
        theorem b : True := by trivial
        section
        set_option debug.proofAsSorry true
        theorem c : True := trivial
        def d := 1
        end
        theorem e : True := trivial
    """
    assert with_holes(text) == {"a", "c"}


def test_flags_of_a_declaration():
    text = "theorem a : P := by decide +native\nunsafe def b := 1\nproof_wanted c : P\n#exit\ndef d := 1"
    a, b, c, d = index_of(text).declarations("P")
    assert (a.native, b.unsafe, c.wanted, d.after_exit) == (True,) * 4
    assert (b.native, a.unsafe, a.wanted, c.after_exit) == (False,) * 4


def test_texts_of_a_declaration():
    whole = "/-- Says so. -/\n@[simp] theorem t (n := 1) :\n    let m := n; m = n := by\n  rfl"
    texts = index_of(f"{whole}\n\n-- The end.\n").texts("P", 0)
    assert texts == ("Says so.", "simp", "theorem t (n := 1) :\n    let m := n; m = n", whole)


def test_the_variables_that_a_statement_may_take():
    text = """
        variable {G H : Type} [Add G] [inst : Add H] (c b a : G) (h : a = b) (n : Nat)
        variable {a}
        include h in
        theorem t (n : Int) : c + a = n := by cases H
    """
    expected = ["{G H : Type}", "[Add G]", "[inst : Add H]", "(c b : G)", "{a : G}", "(h : a = b)"]
    assert variables(index_of(text), "P", 0) == " ".join(expected)


def test_imports_in_every_form():
    text = "/- import No -/\nmodule\npublic import A.B\nmeta import all «C d»\nimport E\ndef x := 1"
    assert index_of(text).summary("P").imports == ("A.B", "«C d»", "E")


def test_an_open_comment_and_an_import_cycle_are_problems():
    index = index_of({"A": "import B\n\n/- open", "B": "import A"})
    found = {(problem.code, problem.file, problem.line) for problem in index.problems}
    assert found == {("unclosed-text", "A.lean", 3), ("import-cycle", "B.lean", 1)}


def test_a_file_that_is_not_utf8_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"P\.lean:2: not UTF-8"):
        index_of("def a := 1\n-- é".encode("latin-1"))
