"""Statements that say nothing, or not what was meant, through the real command."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.mathlib_project import write_project
from tests.support import DATA, LAKEFILE, Folder
from tests.witness.support import derived

CODES = {
    "trivial": "trivial-statement",
    "vacuous": "vacuous-premises",
    "junk": "decided-by-junk",
    "misread": "misread-notion",
    "stray": "stray-variable",
    "constant": "constant-definition",
    "weak": "weak-specification",
    "answer": "no-answer-fits",
    "step": "false-step",
}


def names_in(file):
    return re.findall(r"theorem (\w+)", (DATA / "findings" / file).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def loose(lean, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("loose")).write({"lakefile.toml": LAKEFILE, "P.lean": ""})
    shutil.copytree(DATA / "findings", project.root / "loose", ignore=lambda *_: ["mathlib"])
    project.write(
        {
            "loose/Broken.lean": "theorem fine (n : Nat) : n < n := sorry\ntheorem broken : 1 := sorry\n",
            "loose/Lost.lean": "import Nowhere\n",
            "loose/Nameless.lean": "example : 1 = 2 := sorry\n",
            # As its usual one, this instance would make the statement false.
            "loose/Local.lean": """
                local instance : Add Nat := ⟨Nat.mul⟩
                theorem own_sum (n : Nat) : n + 1 = n := sorry
                private theorem wrong (n : Nat) : n < 5 := sorry
            """,
        }
    )
    (project.root / "loose/Latin.lean").write_bytes(b"-- caf\xe9\n")
    return project.json("witness", "--file", "loose", code=1)


@pytest.fixture(scope="module")
def results(loose):
    return {result["name"]: result for result in loose["derived"]}


def message(result):
    [finding] = result["finding_details"]
    return finding["message"]


@pytest.fixture(scope="module")
def on_mathlib(lean, tmp_path_factory):
    if not os.environ.get("MATHLIB"):
        pytest.skip("set MATHLIB to a built Mathlib")
    project = Folder(write_project(tmp_path_factory.mktemp("on_mathlib"), Path(os.environ["MATHLIB"])))
    return derived(project, "--file", DATA / "findings/mathlib")


def named_in(file):
    """Each theorem, with the fixture that has its result."""
    return [
        *(("results", name) for name in names_in(file)),
        *(("on_mathlib", name) for name in names_in(f"mathlib/{file}")),
    ]


@pytest.mark.parametrize(("fixture", "name"), named_in("Hollow.lean"))
def test_a_statement_draws_the_finding_in_its_name(lean, request, fixture, name):
    kind, result = name.partition("_")[0], request.getfixturevalue(fixture)[name]
    assert result["findings"] == ([] if kind == "sound" else [CODES[kind]]), result["finding_details"]
    assert (result["outcome"] == "refuted") == (kind == "answer"), result["reason"]
    assert (result["outcome"] == "vacuous") == (kind == "vacuous")


@pytest.mark.parametrize(("fixture", "name"), named_in("Constants.lean"))
def test_a_constant_is_attacked_after_it_is_chosen(lean, request, fixture, name):
    result = request.getfixturevalue(fixture)[name]
    assert result["outcome"] == name.partition("_")[0], result["reason"]


def test_each_finding_shows_its_evidence(results):
    assert message(results["vacuous_pair"]).endswith("`omega` proves `False` from `a < b` and `b < a`")
    assert "as at c = 0" in message(results["trivial_arrow"])
    assert "`1 / 2`, which is 0" in message(results["junk_half"])
    assert "at a = 0, b = 1, 0 - 1 is 0 in ℕ" in message(results["junk_always"])
    assert "`total` may be meant" in message(results["stray_slip"])
    assert "`fun l => l` in the place of `reverse`" in message(results["weak_spec"])
    assert results["vacuous_structure"]["finding_details"][0]["about"] == ["Impossible"]
    assert sorted(results["answer_value"]["counterexample"].values()) == ["0", "1"]


def test_an_existential_shows_its_instance_or_what_defeats_it(results):
    assert results["supported_linear"]["instance"] == "C = 12"
    assert results["refuted_edge"]["counterexample"] == {"n": "0"}
    assert results["refuted_empty"]["counterexample"]["α"] == "Fin 0"
    assert results["refuted_empty"]["confirmed"]
    assert "looks false" in results["inconclusive_logarithm"]["reason"]


def test_the_goal_at_each_hole_has_its_own_witness(results):
    holes = results["step_induction"]["holes"]
    assert [(it["outcome"], it["goal"]) for it in holes] == [
        ("supported", "0 < 2 ^ 0"),
        ("refuted", "2 * k + 2 < 2 ^ (k + 1)"),
    ]
    assert holes[1]["counterexample"]["k"] == "0"
    assert holes[1]["line"] == holes[0]["line"] + 2
    assert [it["outcome"] for it in results["sound_after_hole"]["holes"]] == ["supported", "supported"]
    assert [it["outcome"] for it in results["sound_seldom"]["holes"]] == ["supported"]


def test_a_file_that_does_not_compile_is_reported_and_the_rest_go_on(loose, results):
    assert {(it["file"], it["code"]) for it in loose["problems"]} == {
        ("loose/Broken.lean", "lean-error"),
        ("loose/Lost.lean", "lean-error"),
        ("loose/Latin.lean", "unreadable-input"),
    }
    assert "fine" not in results
    assert loose["notices"] == [
        "loose/Nameless.lean has no theorem; Lean keeps no `example`, so give each a name"
    ]
    assert results["own_sum"]["outcome"] == "supported"
    assert (results["wrong"]["module"], results["wrong"]["confirmed"]) == ("loose/Local.lean", True)


SOURCE = """
    structure Frey where
      n : Nat
      odd : n % 2 = 1
      even : n % 4 = 0
    theorem hollow (n : Nat) (_ : 2 < n) : True := trivial
    theorem solid (n : Nat) (h : 2 < n) : 3 ≤ n := h
    theorem unplanned (n : Nat) (h : 2 < n) : 2 < n := h
    theorem first (p : Frey) : p.n = 1 := sorry
    theorem second (p : Frey) : p.n = 2 := sorry
    theorem step (a b : Nat) : a - b ≤ a := by
      have key : a - b + b = a := by sorry
      omega
    def sort (l : List Nat) : List Nat := sorry
    theorem sorted (l : List Nat) : (sort l).Pairwise (· ≤ ·) := sorry
"""
NODES = ("hollow", "solid", "first", "second", "step", "sorted")
FOUND = {
    "m/hollow": "trivial-statement",
    "m/first": "vacuous-premises",
    "m/second": "vacuous-premises",
    "m/step": "false-step",
    "m/sorted": "weak-specification",
}


@pytest.fixture(scope="module")
def examined(lean, tmp_path_factory):
    mission = "".join(f'[nodes.{name}]\nrole = "goal"\nlean = "{name}"\n' for name in NODES)
    files = {"lakefile.toml": LAKEFILE, "P.lean": SOURCE, "obligations/m/mission.toml": mission}
    project = Folder(tmp_path_factory.mktemp("examined")).write(files)
    project.run("build")
    project.run("witness")
    project.run("lock")
    project.commit()
    return project


@pytest.fixture
def project(examined, tmp_path):
    project = Folder(shutil.copytree(examined.root, tmp_path / "project"))
    project.run("build")
    project.run("witness")
    return project


def found(project):
    return {
        it["node"]: it["code"] for it in project.json("status")["problems"] if it["code"] in CODES.values()
    }


def actions(project):
    return {it["node"]: it["action"] for it in project.json("tasks")["tasks"] if it["action"] != "witness"}


def test_findings_go_wherever_a_refutation_goes(examined, tmp_path):
    assert found(examined) == FOUND
    assert actions(examined) == dict.fromkeys(FOUND, "review") | {"m/sort": "prove"}
    assert "which says nothing" in examined.run("show", "hollow").stdout
    assert "false-step" in examined.run("check").stdout
    assert "<details open>" in examined.run("check", "--format", "markdown").stdout
    examined.run("site", "--out", tmp_path / "site")
    assert any("has a false step" in it.read_text("utf-8") for it in (tmp_path / "site").rglob("*.html"))
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "obligations"]
    tests = subprocess.run(command, cwd=examined.root, capture_output=True, text=True, check=False)
    assert "5 failed, 1 passed" in tests.stdout


def test_an_acceptance_lasts_while_the_statement_is_unchanged(project):
    project.run("witness", "hollow", "--accept", "a placeholder, on purpose")
    project.run("witness", "first", "--accept", "we argue by contradiction", "--about", "Frey")
    assert found(project).keys() == {"m/step", "m/sorted"}
    assert actions(project)["m/second"] == "prove"
    assert derived(project, code=0)["hollow"]["finding_details"][0]["accepted"] == "a placeholder, on purpose"
    assert "unused-exemption" not in project.run("check").stdout
    assert "setting-loosened" in project.run("check", "--base", "HEAD", code=1).stdout

    project.write({"P.lean": SOURCE.replace("(_ : 2 < n)", "(_ : 3 < n)").replace("p.n = 2", "p.n = 3")})
    project.run("build")
    project.run("witness")
    assert found(project).keys() == {"m/hollow", "m/step", "m/sorted"}
    assert "for another version of the statement" in " ".join(project.run("status").stdout.split())


def test_a_proved_theorem_that_no_node_names_has_its_findings_too(project):
    project.run("witness", "--all")
    assert any("`unplanned` concludes" in it["message"] for it in project.json("status")["problems"])
    project.run("witness", "unplanned", "--accept", "it is meant")
    assert found(project) == FOUND


def test_an_acceptance_needs_a_reason_and_a_fingerprint(project):
    entries = """
        { code = "trivial-statement", node = "m/hollow", reason = "meant" },
        { code = "false-step", node = "m/step" },
    """
    project.write({"obligations/config.toml": f"[check]\naccept = [{entries}]\n"})
    messages = {it["node"]: it["message"] for it in project.json("status")["problems"]}
    assert "which `witness --accept` writes" in messages["m/hollow"]
    assert "gives no `reason`" in messages["m/step"]
    assert "no open finding" in project.run("witness", "solid", "--accept", "why", code=2).stderr


def test_a_finding_goes_when_a_proof_or_another_statement_removes_its_cause(project):
    permuted = "    theorem permuted (l : List Nat) : (sort l).Perm l := sorry\n"
    project.write({"P.lean": SOURCE.replace("a - b + b = a", "a - b + 0 ≤ a") + permuted})
    project.run("build")
    assert found(project).keys() == {"m/hollow", "m/first", "m/second"}
    assert [it["outcome"] for it in derived(project, code=0)["step"]["holes"]] == ["supported"]
    assert found(project).keys() == {"m/hollow", "m/first", "m/second"}
