"""Derived witnesses of programs: strings, loops, maps, floats, inductive predicates and long inputs."""

import re
from contextlib import closing

import pytest

from benchmarks.lean_statements import open_lake
from tests.support import DATA
from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.worker import Worker
from tracker.witness.derived.examine import examine
from tracker.witness.theories import THEORIES

SOURCE = DATA / "derived" / "Programs.lean"
NAMES = re.findall(r"theorem (\w+)", SOURCE.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def lowered(lean, tmp_path_factory):
    lake = open_lake(tmp_path_factory.mktemp("programs"))
    code, lines = lake.tool(
        "lean", f"--root={SOURCE.parent}", "-o", str(lake.folder / "Programs.olean"), str(SOURCE)
    )
    assert code == 0, "".join(lines)
    with closing(Worker(lake)) as worker:
        statements = lower(worker, {"Programs": NAMES}, Lesson(THEORIES.vocabulary(), ["Programs"]))
        return {statement.name: statement for statement in statements}


def result_of(statement):
    return examine(statement, THEORIES, {}, premises=False)


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_has_the_outcome_in_its_name(lowered, name):
    result = result_of(lowered[name])
    assert result.outcome == name.partition("_")[0], result.message


def test_the_toolchain_s_types_and_primitives_have_their_shapes(lowered):
    assert lowered[NAMES[0]].misshapen == []


@pytest.mark.parametrize(
    ("name", "blocker"),
    [("read_message", "describe"), ("under_a_monad", "secret"), ("unfinished_branch", "unfinished")],
)
def test_the_blocker_is_the_constant_without_a_value_and_not_the_monad_above(lowered, name, blocker):
    assert result_of(lowered[f"unsupported_{name}"]).blocker == blocker


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("wide_character", {"s": '"é"'}),
        ("signed", {"x": "-128"}),
        ("checksum", {"data": "⟨#[0]⟩"}),
        ("given_length", {"l": "List.replicate 100 1"}),
        ("hash_map", {"m": "Std.HashMap.ofList [(0, 0)]", "k": "0"}),
        ("not_a_number", {"x": "0 / 0"}),
    ],
)
def test_a_counterexample_is_short_and_in_lean_s_syntax(lowered, name, inputs):
    assert result_of(lowered[f"refuted_{name}"]).counterexample.inputs == inputs
