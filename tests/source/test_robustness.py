"""Any text, any size, any order of edits."""

import time
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.source.support import everything, index_of
from tests.support import texts_of
from tracker.errors import InputError
from tracker.store.cache import Cache

SIGNS = (
    r"""( ) [ ] { } ⟨ ⟩ ⦃ ⦄ « » " ' ` `( /- -/ /-- /-! -- @[ r#" s!" \ . .. , ; : := => | · → ∀ λ = // ‹"""
)
WORDS = """
    theorem def instance structure inductive class example alias mutual namespace section end open export
    variable include omit attribute notation infixl macro macro_rules syntax elab local scoped private partial
    where by fun do have let match with if then else in hiding renaming extends deriving decreasing_by sorry
    exact intro refine choose a b a.b .a _root_.a _ 1 «a.b» «» Prop #exit import <;> [instance] "a"
"""
SPACES = ["\n", "\n", "\n  ", "\n    ", "\0", "\1", "\t", "\r"]
FRAGMENTS = [*SIGNS.split(), *WORDS.split(), *SPACES, '" "', "(a : b)", "\ndef a :=", "\ndef b : a"]
SAMPLE = """
namespace A
/-- Ünïcode. -/
structure S (α : Type) extends Inhabited α where
  n : Nat := 1
  ok : n = n := by rfl
variable {α : Type} [Add α] (s : S α)
local notation "⊙" x => S.n s + x
macro "later" : tactic => `(tactic| sorry)
instance : Add (S α) where
  add a b := { a with n := b.n, ok := by later }
def f : Nat → {k : Nat // 0 < k}
  | 0 => ⟨1, by decide⟩
  | k + 1 => by
    have h : 0 < 2 := by omega
    exact ⟨⊙ 2, go⟩
where go : 0 < 1 := sorry
open Nat in
theorem t (h : ∀ x, f x = f x) : (s + s).n = "a
b".length := by later
end A
"""


def read_all(modules):
    return everything(index_of(modules))


@settings(max_examples=1000)
@given(texts_of([fragment + space for fragment in FRAGMENTS for space in (" ", "", " ")], 40))
def test_no_soup_of_tokens_crashes(text):
    assert_in_order(("def a " + text).encode())


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(range(len(SAMPLE))), st.integers(0, 11), st.sampled_from(["", *FRAGMENTS])),
        min_size=1,
        max_size=4,
    )
)
def test_no_damage_to_real_code_crashes(damages):
    text = SAMPLE
    for start, length, fragment in damages:
        text = text[:start] + fragment + text[start + length :]
    assert_in_order(text.encode())


def assert_in_order(content):
    _, declarations, *_ = read_all(content)["P"]
    assert all(it.start_line <= it.line <= it.end_line for it in declarations), content
    assert len({it.name for it in declarations}) == len(declarations), content


def seconds(modules):
    start = time.process_time()
    index = index_of(modules)
    for module in index.files:
        index.references.likely(module)
    index.fingerprints.meaning(module, len(index.declarations(module)) - 1)
    return time.process_time() - start


@pytest.mark.parametrize(
    "unit",
    [
        "(",
        "⟨a, ",
        "/- ",
        '"',
        "«",
        "`(",
        "@[",
        "a.",
        "a ",
        "by ",
        "fun a => ",
        "∀ (a : ",
        "have a := ",
        "have a := by ",
        "fun | a => ",
        "by exact (",
        "{a := ",
        " where a := ",
        "where ",
        "a → ",
        "→ₗ ",
        "if a : ",
        "(a : a) ",
        "| a ",
        "{a ",
        "private ",
        "open a in ",
        "\n",
        "\na",
        "sorry ",
        "(a).a ",
        "\ndef a := a",
        "\n  let a := a",
    ],
)
def test_time_is_linear_in_a_repeated_fragment(unit):
    small, large = (seconds(f"def a := 1\ndef t := {unit * count} a") for count in (1000, 8000))
    assert large < 24 * small + 0.1


def test_a_20_megabyte_file_is_read():
    proof = "  simp only [Nat.add_comm, Nat.mul_comm] -- and so on\n" * 40
    text = "".join(f"theorem t{number} : True := by\n{proof}" for number in range(9400)) + "  sorry"
    assert len(text) > 20 * 10**6
    declarations = index_of(text.encode()).declarations("P")
    assert (len(declarations), declarations[-1].holes) == (9400, (9400 * 41 + 1,))


def test_deep_nesting_keeps_what_is_at_the_bottom():
    def meaning(bottom):
        return index_of(f"def t := {'(⟨by exact ' * 3000}{bottom}{'⟩)' * 3000}").fingerprints.meaning("P", 0)

    assert meaning("1") != meaning("2")


def test_a_chain_50000_deep():
    index = index_of("def d0 := 0\n" + "".join(f"def d{n + 1} := d{n}\n" for n in range(50_000)))
    assert index.references.likely("P")[-1] == [("P", 49_999)]
    assert len(index.fingerprints.meaning("P", 50_000).parts) == 50_000


def test_time_is_linear_in_a_chain_of_modules():
    def chain(count):
        text = "import M{0}\nprivate def aux := d{0}\ninstance : Add Type{1} := aux\ndef d{1} := aux"
        return {f"M{n + 1}": text.format(n, n + 1) for n in range(count)}

    assert seconds(chain(2400)) < 24 * seconds(chain(300))


@pytest.mark.parametrize("line", ["namespace a{}\n", "variable (a{} : Nat)\n", "open a{}\n"])
def test_scopes_past_the_limit_are_refused(line):
    with pytest.raises(InputError, match=r"P\.lean:\d+: .* limit of \d+"):
        read_all("".join(map(line.format, range(5000))) + "def t := 1")


def test_crlf_and_a_byte_order_mark_change_nothing():
    assert read_all(b"\xef\xbb\xbf" + SAMPLE.replace("\n", "\r\n").encode()) == read_all(SAMPLE.encode())


def test_after_any_edits_a_warm_run_equals_a_cold_one(tmp_path):
    lines = [
        'macro "later" : tactic => `(tactic| sorry)',
        'macro "soon" : tactic => `(tactic| later)',
        'notation "⊙" => f',
        "def f := 1",
        "def f := 2",
        "def N.f := 3",
        "private def g := f",
        "open N",
        "export N (f)",
        "instance : Add Nat := sorry",
        "theorem a : f + g = ⊙ := by later",
        "theorem b : f = 1 := by soon",
    ]
    names = st.sampled_from("ABCD")
    imports = st.lists(names.map("import {}".format), max_size=2, unique=True)
    texts = st.builds(
        lambda *parts: "\n".join(chain(*parts)),
        imports,
        st.lists(st.sampled_from(lines), min_size=2, max_size=5, unique=True),
    )

    @settings(max_examples=10)
    @given(st.lists(st.tuples(names, st.one_of(texts, texts, texts, st.none())), min_size=6, max_size=12))
    def check(edits):
        modules, folder = {}, Path(mkdtemp(dir=tmp_path))
        for name, text in edits:
            modules = {other: kept for other, kept in sorted((modules | {name: text}).items()) if kept}
            for _ in range(2):
                cache = Cache(folder)
                assert everything(index_of(modules, cache)) == read_all(modules)
                cache.save()
                cache.close()

    check()


def test_worker_processes_give_the_same_answers(monkeypatch):
    modules = {f"M{number}": SAMPLE for number in range(8)}
    alone = read_all(modules)
    for module in ("modules", "reference_index"):
        monkeypatch.setattr(f"tracker.lean.source.{module}.PARALLEL_FROM_BYTES", 0)
    assert read_all(modules) == alone
    with pytest.raises(InputError, match=r"Bad\.lean:1: not UTF-8"):
        index_of(modules | {"Bad": b"\xff"})
