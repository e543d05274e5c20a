"""Derived witnesses of programs: strings, loops, maps, floats, inductive predicates and long inputs."""

import re
from contextlib import closing
from functools import cache

import pytest

from benchmarks.lean_statements import open_lake
from tests.support import DATA
from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.proving import accepts
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.derived.examine import examine
from tracker.witness.theories import THEORIES

SOURCE = DATA / "derived" / "Programs.lean"
NAMES = re.findall(r"theorem (\w+)", SOURCE.read_text(encoding="utf-8"))
# Lean cannot run these: they have a predicate without a decision procedure, or code with a hole.
NOT_RUNNABLE = "relation even ascending search_tree square cycle finished_branch empty_index any_order"
RUNNABLE = [
    name
    for name in NAMES
    if name.startswith("refuted_") and name.removeprefix("refuted_") not in NOT_RUNNABLE.split()
]


@pytest.fixture(scope="module")
def worker(lean, tmp_path_factory):
    lake = open_lake(tmp_path_factory.mktemp("programs"))
    olean = lake.folder / "Programs.olean"
    code, lines = lake.tool("lean", f"--root={SOURCE.parent}", "-o", str(olean), str(SOURCE))
    assert code == 0, "".join(lines)
    with closing(Worker(lake)) as started:
        yield started


@pytest.fixture(scope="module")
def lowered(worker):
    statements = lower(worker, {"Programs": NAMES}, Lesson(THEORIES.vocabulary(), ["Programs"]))
    return {statement.name: statement for statement in statements}


@pytest.fixture(scope="module")
def result_of(lowered):
    return cache(lambda name: examine(lowered[name], THEORIES, {}, premises=False))


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_has_the_outcome_in_its_name(result_of, name):
    result = result_of(name)
    assert result.outcome == name.partition("_")[0], result.message


def test_the_toolchain_s_types_and_primitives_have_their_shapes(lowered):
    assert lowered[NAMES[0]].misshapen == []


@pytest.mark.parametrize(
    ("name", "blocker"),
    [("read_message", "describe"), ("under_a_monad", "secret"), ("unfinished_branch", "unfinished")],
)
def test_the_blocker_is_the_constant_without_a_value_and_not_the_monad_above(result_of, name, blocker):
    assert result_of(f"unsupported_{name}").blocker == blocker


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
def test_a_counterexample_is_short_and_in_lean_s_syntax(result_of, name, inputs):
    assert result_of(f"refuted_{name}").counterexample.inputs == inputs


@pytest.mark.parametrize("name", RUNNABLE)
def test_lean_s_compiled_code_agrees_with_a_counterexample(worker, result_of, name):
    arguments = " ".join(argument or "(by native_decide)" for argument in result_of(name).hints.arguments)
    proof = "deriving instance DecidableEq for Except\n"
    proof += f"example : False := absurd (@{name} {arguments}) (by native_decide)\n"
    assert accepts(worker, Import.of("Programs"), proof), proof


def test_lists_deep_inside_an_input_are_not_said_to_be_all_tried(result_of):
    assert result_of("supported_deep_lists").bounds == ["only short lists or strings deep inside an input"]


def test_a_counterexample_names_the_code_that_it_ran(result_of):
    assert any("`collatz`" in note for note in result_of("refuted_partial").notes)
    assert not result_of("refuted_shout").notes
