"""Derived witnesses on Lean's own theorems, and on statements over Mathlib's numbers."""

import os
import re
import subprocess
import sys

import pytest

from benchmarks.lean_statements import open_lake
from tests.support import DATA, REPOSITORY
from tracker.lean.elaborated.lowering import lower
from tracker.witness.derived.examine import examine
from tracker.witness.derived.meanings import Meanings

SOURCE = DATA / "derived" / "Reals.lean"
NAMES = re.findall(r"theorem (\w+)", SOURCE.read_text(encoding="utf-8"))


def test_no_proved_theorem_of_a_seeded_sample_is_refuted_and_their_mutants_are(lean):
    modules = [
        "Init.Data.Int.DivMod.Lemmas",
        "Init.Data.Rat",
        "Init.Data.List.TakeDrop",
        "Init.Data.Fin.Lemmas",
    ]
    options = ["--sample", "200", "--effort", "0.2", "--mutants"]
    command = [sys.executable, "-m", "benchmarks.derived_sweep", *modules, *options]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) supported", done.stdout)[1]) >= 170
    refuted, tried = map(int, re.search(r"premise dropped: (\d+) of (\d+)", done.stdout).groups())
    assert refuted >= 0.85 * tried > 50


@pytest.fixture(scope="module")
def lowered(lean, tmp_path_factory):
    if not os.environ.get("MATHLIB"):
        pytest.skip("set MATHLIB to the folder of a built Mathlib")
    folder = tmp_path_factory.mktemp("reals")
    lake = open_lake(folder)
    code, lines = lake.tool("lean", f"--root={SOURCE.parent}", "-o", str(folder / "Reals.olean"), str(SOURCE))
    assert code == 0, "".join(lines)
    return {it.name: it for it in lower(lake, {"Reals": NAMES}, ["Reals"], Meanings().vocabulary)}


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_over_the_reals_has_the_outcome_in_its_name(lowered, name):
    expected, result = name.partition("_")[0], examine(lowered[name], {}, premises=False)
    assert result.outcome != "refuted" if expected == "open" else result.outcome == expected, result.reason
