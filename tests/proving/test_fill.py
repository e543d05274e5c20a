"""`verify --fill`: a hole for data may be filled, and nothing else may change with it."""

import pytest

from tests.proving.conftest import answered, codes, copy_of, project_of
from tracker.proving.fills import only_fills_holes

BASE = """\
structure Pointed where
  size : Nat
  point : Nat
  inside : point < size

class Scale where
  factor : Nat

instance scale : Scale := sorry

def shape : Pointed where
  size := 3
  point := sorry
  inside := sorry

def limit : Nat := 100
"""
ANSWER = "def answer : Nat := sorry"
OPEN = "theorem t : answer * answer = 49 ∧ answer < limit := sorry"
SOURCE = f"""\
import P.Base

{ANSWER}

{OPEN}

theorem scaled : 1 < Scale.factor := sorry
"""
BOTH = f"{ANSWER}\n\n{OPEN}"
DONE = BOTH.replace("sorry", "7", 1).replace("sorry", "by decide")
NO_FILLS = {
    "other-type": (DONE.replace("answer : Nat", "answer : Int"), "statement-changed"),
    "other-statement": (DONE.replace("49", "7 * 7"), "statement-changed"),
    "other-instance": (
        DONE.replace("\n\n", "\nlocal instance : HMul Nat Nat Nat := ⟨fun _ _ => 49⟩\n"),
        "statement-changed",
    ),
    "moved-hole": (
        "def helper : Nat := sorry\n"
        + DONE.replace(":= 7", ":= 7 + 0 * helper").replace("decide", "simp [answer, limit]"),
        "new-hole",
    ),
    "no-proof": (BOTH.replace("sorry", "7", 1), "has-hole"),
}


@pytest.fixture(scope="module")
def project(lean, tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("fills"), {"P/Base.lean": BASE, "P.lean": SOURCE})


def test_a_definition_is_filled_with_its_proof_and_the_gate_wants_approval(project, tmp_path):
    project = copy_of(project, tmp_path)
    project.lock()
    refusal = answered(project, "t", tmp_path, BOTH, DONE, code=1)
    assert "`--fill answer`" in refusal["reasons"][-1]["message"]
    result = answered(project, "t", tmp_path, BOTH, DONE, "--fill", "answer", "--apply", code=0)
    assert (result["status"], result["needs_review"]) == ("proved", ["answer"])
    assert project.text("P.lean") == SOURCE.replace(BOTH, DONE)
    assert "A reviewer must read `answer`" in project.run("verify", "t", "--fill", "answer").stdout
    assert "statement-changed" in project.run("check", code=1).stdout


@pytest.mark.parametrize("case", NO_FILLS)
def test_nothing_else_may_change(project, tmp_path, case):
    text, reason = NO_FILLS[case]
    result = answered(project, "t", tmp_path, BOTH, text, "--fill", "answer", "--apply", code=1)
    assert reason in codes(result), result
    assert project.git("status", "--porcelain") == ""


def test_what_was_given_of_the_definition_stays(project, tmp_path):
    given, filled = "3\n  point := sorry\n  inside := sorry", "3\n  point := 2\n  inside := by decide"
    answered(project, "shape", tmp_path, given, filled, "--fill", "shape", code=0)
    result = answered(
        project, "shape", tmp_path, given, filled.replace("3", "3 + 9"), "--fill", "shape", code=1
    )
    assert "other places than its holes" in result["reasons"][0]["message"]


def test_a_value_that_makes_an_open_statement_false_is_refused(project, tmp_path):
    result = answered(project, "scale", tmp_path, "sorry", "⟨1⟩", "--fill", "scale", code=1)
    assert codes(result) == ["refuted"] and "`scaled`" in result["reasons"][0]["message"]
    result = answered(project, "scale", tmp_path, "sorry", "⟨2⟩", "--fill", "scale", code=0)
    assert [(row["name"], row["outcome"]) for row in result["examined"]] == [("scaled", "supported")]


@pytest.mark.parametrize("reference", ["commit", "lock"])
def test_in_the_work_tree_an_instance_of_another_file_is_filled(project, tmp_path, reference):
    project = copy_of(project, tmp_path)
    if reference == "lock":
        project.lock()
        (project.root / ".git").rename(tmp_path / "git")
    project.edit("P/Base.lean", "Scale := sorry", "Scale where\n  factor := 2")
    project.edit("P.lean", "factor := sorry", "factor := by decide")
    assert project.json("verify", "scaled", "--fill", "scale")["needs_review"] == ["scale"]
    project.edit("P.lean", "1 < Scale", "0 < Scale")
    assert codes(project.json("verify", "scaled", "--fill", "scale", code=1)) == ["statement-changed"]


def test_a_finished_definition_cannot_be_filled(project, tmp_path):
    project = copy_of(project, tmp_path).edit("P.lean", BOTH, DONE).edit("P/Base.lean", "100", "101")
    result = project.json("verify", "t", "--fill", "answer", "--fill", "limit", code=1)
    assert codes(result) == ["statement-changed"] and "`limit`" in result["reasons"][0]["message"]
    assert "is a theorem" in project.run("verify", "t", "--fill", "t", code=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("def f : Nat → Nat := by\n  sorry", "def f : Nat → Nat\n  | 0 => 1\n  | n + 1 => f n", True),
        ("def f (n) := g sorry n -- to do", "def f (n) :=\n  g (f (n / 2)) n\ntermination_by n", True),
        ("def p := (sorry, 1, sorry)", "def p := ((2, 1), 1, 3)", True),
        ("def p := (sorry, 1, sorry)", "def p := (2, 2, 3)", False),
        ("def f (n) := n + sorry", "def f (n) := 0 * n + 1", False),
        ("def f (n) := sorry + n", "def f (n) := 1 + n * 0", False),
        ('def s := "a b" ++ sorry', 'def s := "a  b" ++ "c"', False),
        ('def s := "sorry" ++ sorry', 'def s := "other" ++ "c"', False),
    ],
)
def test_only_a_hole_takes_new_text(old, new, expected):
    assert only_fills_holes(old, new) == expected
