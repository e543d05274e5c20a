"""Derived witnesses on Lean's own theorems, and on statements over Mathlib's numbers."""

import os
import re
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from benchmarks.lean_statements import open_lake
from tests.support import DATA, REPOSITORY
from tracker.lean.elaborated import proving
from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.proving import accepts
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.derived.examine import examine
from tracker.witness.theories import THEORIES

SOURCES = {file.stem: file.read_text(encoding="utf-8") for file in sorted(DATA.glob("derived/*.lean"))}
NAMES = {
    module: re.findall(r"theorem (\w+)", text) for module, text in SOURCES.items() if "import Mathlib" in text
}


def accepted(folder, proofs):
    with closing(Worker(open_lake(folder))) as worker:
        return [accepts(worker, Import.of(), proof) for proof in proofs]


def test_a_proof_is_judged_alone_after_many_that_fail(lean, tmp_path):
    proofs = ["example : False := missing\n"] * 120 + ["example : True := trivial\n"]
    assert accepted(tmp_path, proofs) == [False] * 120 + [True]


def test_a_proof_that_hangs_fails_alone(lean, tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "_SECONDS_EACH", 3)
    good, hanging = "example : True := trivial\n", "#eval IO.sleep 1000000\n"
    assert accepted(tmp_path, [good, hanging, good]) == [True, False, True]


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
def mathlib(lean, tmp_path_factory):
    """A Lake project that sees it."""
    if not os.environ.get("MATHLIB"):
        pytest.skip("set MATHLIB to the folder of a built Mathlib")
    return open_lake(tmp_path_factory.mktemp("mathlib"))


@cache
def lowered(lake, module):
    imports = re.findall(r"^import (\S+)", SOURCES[module], re.MULTILINE)
    built = Path(os.environ["MATHLIB"], ".lake/build/lib/lean")
    if lacking := [it for it in imports if not (built / f"{it.replace('.', '/')}.olean").is_file()]:
        pytest.skip(f"this Mathlib is not built as far as {lacking[0]}")
    source, olean = DATA / "derived" / f"{module}.lean", lake.folder / f"{module}.olean"
    code, lines = lake.tool("lean", f"--root={source.parent}", "-o", str(olean), str(source))
    assert code == 0, "".join(lines)
    with closing(Worker(lake)) as worker:
        statements = lower(worker, {module: NAMES[module]}, Lesson(THEORIES.vocabulary(), [module]))
        return {statement.name: statement for statement in statements}


@pytest.mark.parametrize("module", NAMES)
def test_mathlib_s_types_and_primitives_have_their_shapes(mathlib, module):
    assert next(iter(lowered(mathlib, module).values())).misshapen == []


@pytest.mark.parametrize(("module", "name"), [(module, it) for module in NAMES for it in NAMES[module]])
def test_a_statement_over_mathlib_has_the_outcome_in_its_name(mathlib, module, name):
    expected, result = (
        name.partition("_")[0],
        examine(lowered(mathlib, module)[name], THEORIES, {}, premises=False),
    )
    assert result.outcome == expected, result.message
    if (module, expected) == ("Limits", "inconclusive"):
        assert result.message.startswith("it looks false")


def test_a_graph_is_written_by_its_edges(mathlib):
    result = examine(lowered(mathlib, "Counting")["refuted_degree"], THEORIES, {})
    assert re.fullmatch(
        r"SimpleGraph.fromEdgeSet \{s\(\d, \d\)(, s\(\d, \d\))*\}", result.counterexample.inputs["G"]
    )
