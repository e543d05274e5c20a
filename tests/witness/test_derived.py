"""Derived witnesses, through the real command on a project without Mathlib."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import DATA, LAKEFILE, Folder
from tests.witness.support import derived
from tracker.lean.lake.run import Lake

SOURCE = (DATA / "derived" / "Core.lean").read_text(encoding="utf-8")
NAMES = re.findall(r"(?:theorem|axiom) ((?:refuted|supported|open|unsupported)_\w+)", SOURCE)

SMALL = """
    def double (n : Nat) : Nat := 2 * n
    theorem wrong (n : Nat) (h : 0 < n) : double (n / 2) = n := sorry
    theorem right (n : Nat) (h : 0 < n) : n < double n := sorry
    theorem user : double (1 / 2) = 1 := wrong 1 (by decide)
"""
MISSION = '[nodes.wrong]\nrole = "goal"\nlean = "wrong"\n[nodes.right]\nrole = "goal"\nlean = "right"\n'


@pytest.fixture(scope="module")
def core(lean, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("core")).write({"lakefile.toml": LAKEFILE, "P.lean": SOURCE})
    project.run("build")
    return project


@pytest.fixture(scope="module")
def results(core):
    return derived(core)


@pytest.fixture(scope="module")
def built_small(lean, tmp_path_factory):
    files = {"lakefile.toml": LAKEFILE, "P.lean": SMALL, "obligations/m/mission.toml": MISSION}
    project = Folder(tmp_path_factory.mktemp("small")).write(files)
    project.run("build")
    return project


@pytest.fixture
def small(built_small, tmp_path):
    project = Folder(shutil.copytree(built_small.root, tmp_path / "small"))
    project.run("build")
    return project


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_has_the_outcome_in_its_name(results, name):
    expected, result = name.partition("_")[0], results[name]
    assert result["outcome"] == expected, result["reason"]


def test_a_refutation_gives_the_input_both_sides_and_the_junk_value(results):
    result = results["refuted_truncation"]
    a, b = (int(result["counterexample"][name]) for name in "ab")
    assert a < b
    assert result["reads"] == f"{b} = {a}"
    assert f"{a} - {b} is 0 in ℕ" in result["reason"]
    assert results["refuted_halves"]["counterexample"] == {}
    assert results["refuted_system"]["counterexample"] == {"x": "19/5", "y": "-16/5"}


def test_a_supported_statement_has_its_tightness_and_needed_premises(results):
    result = results["supported_premises"]
    assert result["tightness"] == 1
    assert [(it["name"], it["needed"]) for it in result["premises"]] == [("b ≤ a", True), ("a ≠ 1000", False)]


def test_what_has_no_value_is_named_and_ranked(core, results):
    blockers = [results[f"unsupported_{it}"]["blocker"] for it in ("opaque", "hole", "choice", "argument")]
    assert blockers == ["secret", "later", "chosen", "secret"]
    assert "Not evaluated: `later` blocks 2, `secret` blocks 2," in core.run("witness", code=1).stdout


def test_show_says_why_a_witness_decided_nothing(core, results):
    assert "`secret` cannot be evaluated" in core.run("show", "unsupported_opaque").stdout
    assert "Derived witness  inconclusive" in core.run("show", "inconclusive_far_instance").stdout
    assert "Derived witness" not in core.run("show", "refuted_gauss").stdout  # it is the node's own


def test_lean_confirms_refutations_and_they_become_disproved(core, results):
    confirmed = {name for name, it in results.items() if it["confirmed"]}
    assert {
        f"refuted_{it}" for it in ("truncation", "euler", "tree", "function", "no_root", "axiom")
    } <= confirmed
    assert {name for name, status in core.statuses().items() if status == "disproved"} == confirmed
    assert "too large for Lean" in results["refuted_last_digit"]["notes"][-1]
    assert "private" in results["refuted_private"]["notes"][-1]
    proof = results["refuted_euler"]["proof"]
    assert subprocess.run(["lake", "env", "lean", proof], cwd=core.root, check=False).returncode == 0


def test_all_adds_the_proved_theorems_and_reuses_the_rest(core, results):
    assert "proved_commutes" not in results
    everything = derived(core, "--all")
    assert everything["proved_commutes"]["outcome"] == "supported"
    assert everything["proved_commutes"]["node"] is None
    assert {name: everything[name] for name in NAMES} == {name: results[name] for name in NAMES}


def test_results_are_the_same_on_every_run(core, results):
    assert derived(core, "supported_tree", "--force", code=0) == {"supported_tree": results["supported_tree"]}


def test_a_refutation_shows_everywhere_until_the_statement_is_mended(small, tmp_path):
    small.run("lock")
    small.run("check")
    assert "refuted" not in small.run("status").stdout  # stores the rows
    assert derived(small, "--no-confirm")["wrong"]["node"] == "m/wrong"
    assert "refuted" in small.run("status").stdout
    nodes = small.nodes()
    assert nodes["m/wrong"]["witness"] == {"outcome": "refuted", "origin": "derived"}
    assert nodes["m/right"]["witness"] == {"outcome": "supported", "origin": "derived"}
    assert nodes["m/wrong"]["status"] == "open"
    assert "1 / 2 is 0 in ℕ" in small.run("show", "wrong").stdout
    assert {it["node"]: it["action"] for it in small.json("tasks")["tasks"]}["m/wrong"] == "review"
    assert "witness-refuted" in small.run("check", code=1).stdout
    small.run("site", "--out", tmp_path / "site")
    assert any("1 / 2 is 0 in ℕ" in it.read_text("utf-8") for it in (tmp_path / "site").rglob("*.html"))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "obligations"]
    tests = subprocess.run(command, cwd=small.root, capture_output=True, text=True, check=False)
    assert "1 failed, 1 passed" in tests.stdout

    assert derived(small, "wrong", "--confirm")["wrong"]["confirmed"]
    assert small.nodes()["m/wrong"]["status"] == "disproved"
    assert "disproved" in small.run("status").stdout
    small.write({"obligations/config.toml": 'allowed_axioms = ["extra"]\n'})
    assert small.nodes()["m/wrong"]["status"] == "open"
    (small.root / "obligations/config.toml").unlink()
    assert small.nodes()["m/wrong"]["status"] == "disproved"

    small.write({"P.lean": SMALL.replace(":= 2 * n", ":= 3 * n")})
    assert "no current build" in small.run("witness").stderr
    small.run("build")
    assert (small.nodes()["m/wrong"]["status"], small.nodes()["m/wrong"]["witness"]) == (
        "open",
        {"outcome": "none"},
    )


def test_a_new_witness_starts_from_the_derived_one_and_either_can_refute(small):
    small.run("witness", "--new", "wrong")
    path = small.root / "obligations/m/witness_wrong.py"
    assert "equal(double(int_div(n, 2)), n)" in path.read_text("utf-8")
    assert small.json("witness", "wrong", code=1)["results"][0]["outcome"] == "refuted"
    path.write_text(path.read_text("utf-8").replace("equal", "at_most"), "utf-8")
    assert small.json("witness", "wrong", code=1)["results"][0]["outcome"] == "supported"
    assert small.nodes()["m/wrong"]["witness"] == {"outcome": "refuted", "origin": "derived"}


def test_without_lean_derivation_is_skipped_with_a_notice(small):
    result = small.run("witness", env={"PATH": ""})
    assert "`lake` is not on PATH" in result.stderr


def test_witness_fails_and_names_the_version_where_its_script_does_not_run(small):
    # A library that shadows Lean's own leaves the worker without what every module imports.
    small.write({".lake/build/lib/lean/Init.olean": b""})
    result = small.run("witness", code=2)
    assert f"does not run on Lean {Lake(small.root).version} " in " ".join(result.stderr.split())
    assert "No witness to run" not in result.stdout


def test_modules_that_declare_one_name_are_kept_apart(lean, project):
    text = "def answer : Nat := {}\ntheorem {} : answer = 1 := sorry\n"
    lakefile = LAKEFILE + 'globs = ["P.+"]\n'
    project.write(
        {"lakefile.toml": lakefile, "P/A.lean": text.format(1, "a"), "P/B.lean": text.format(2, "b")}
    )
    project.run("build")
    assert {name: it["outcome"] for name, it in derived(project).items()} == {
        "a": "supported",
        "b": "refuted",
    }


MEANT = """
    class Field (R : Type) extends Add R, Mul R, LE R where
      root : R → R
    noncomputable def above (n : Nat) : Nat := Classical.choose (⟨n + 1, rfl⟩ : ∃ m, m = n + 1)
    theorem above_eq (n : Nat) : above n = n + 1 := Classical.choose_spec (⟨n + 1, rfl⟩ : ∃ m, m = n + 1)
    theorem grows (n : Nat) : n < above n := sorry
    theorem doubles (n : Nat) : above n ≤ 2 * n := sorry
    theorem roots {R : Type} [Field R] (x : R) : Field.root (x * x) * Field.root (x * x) ≤ x * x := sorry
"""
MEANINGS = """
    from tracker.witness import meaning, real_numbers
    from tracker.witness.arith import sqrt

    real_numbers("Field")
    meaning("Field.root")(sqrt)

    @meaning("above")
    def above(n):
        return n + 1
"""


def test_a_meaning_supports_never_refutes_and_is_tested_by_proved_theorems(lean, project):
    project.write({"P.lean": MEANT, "obligations/meanings.py": MEANINGS}).run("build")
    found = derived(project, "--no-confirm", code=0)
    assert [found[it]["outcome"] for it in ("grows", "doubles", "roots")] == [
        "supported",
        "inconclusive",
        "supported",
    ]
    assert found["doubles"]["counterexample"] == {"n": "0"}
    assert "the meaning of `above`" in found["doubles"]["reason"]
    assert "above_eq" not in found
    project.write({"obligations/meanings.py": MEANINGS.replace("n + 1", "n + 2")})
    [problem] = project.json("witness", code=1)["problems"]
    assert problem["code"] == "meaning-contradicted"
    assert "`above_eq` is proved" in problem["message"]
    project.write({"obligations/meanings.py": "import nothing_like_it\n"})
    assert "obligations/meanings.py: cannot be loaded" in project.run("witness", code=2).stderr
