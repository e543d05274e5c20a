"""A theory is one module: the evaluator and Lean learn of its types only from what it declares."""

import ast
import re
from contextlib import closing

import pytest

from benchmarks.lean_statements import open_lake
from tests.support import REPOSITORY
from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.proving import compiles
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.derived.evaluate.theory import Theories
from tracker.witness.derived.examine import examine
from tracker.witness.theories import THEORIES

NAMES = {name for name, known in THEORIES.types.items() if known.shape} | THEORIES.primitives.keys()


def test_the_evaluator_names_no_type_or_primitive_of_a_theory():
    trees = (
        ast.parse(file.read_text("utf-8")) for file in (REPOSITORY / "tracker/witness/derived").rglob("*.py")
    )
    constants = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert "primitive" in constants
    assert constants & NAMES == {"Real.pi"}  # in how a ball is written


def test_lowering_names_only_the_type_of_the_kernel_s_literals():
    worker = REPOSITORY / "tracker/lean/elaborated/ObligationsWorker"
    # The checks for findings are about slips with particular types, and lower nothing.
    files = (file for file in worker.rglob("*.lean") if file.parent.name != "Inspect")
    code = re.sub(r"(?s)/-.*?-/|--[^\n]*", "", "".join(file.read_text("utf-8") for file in files))
    assert set(re.findall(r"`([A-Z][\w.]*)", code)) & NAMES == {"Nat"}


def test_the_theory_in_the_manual_decides_a_statement_that_was_unsupported(lean, tmp_path):
    namespace = {}
    exec(
        re.search(r"(?s)```python\n(.*?)```", (REPOSITORY / "docs/architecture.md").read_text("utf-8"))[1],
        namespace,
    )

    def outcome(worker, theories):
        [lowered] = lower(worker, {"Loose": ["claim"]}, Lesson(theories.vocabulary(), ["Loose"]))
        return examine(lowered, theories, {}).outcome

    statement = "theorem claim (path : System.FilePath) : path.isRelative := sorry"
    with closing(Worker(open_lake(tmp_path))) as worker:
        assert compiles(worker, Import.of(), [statement], tmp_path / "Loose.lean")
        assert outcome(worker, THEORIES) == "unsupported"
        assert outcome(worker, Theories([*THEORIES.each, namespace["theory"]], "Real")) == "refuted"


@pytest.mark.parametrize("table", ["types", "primitives"])
def test_no_two_theories_claim_one_name(table):
    assert sum(len(getattr(theory, table)) for theory in THEORIES.each) == len(getattr(THEORIES, table))
