"""Traces as other versions of Lake write them, made from real ones, and a toolchain with no `leanchecker`."""

import json
import re
import shutil

import pytest

from tests.support import LAKEFILE, Folder
from tracker.commands.build import build_project
from tracker.lean.kernel import freshness
from tracker.lean.lake import toolchain
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import Tie, compare_with_trace
from tracker.project import find_project

CHEAT = "set_option debug.skipKernelTC true in\ntheorem cheat : 1 = 2 := by decide +kernel\n"


def build(project, **options):
    return build_project(find_project(project.root), lambda *_: None, **options)


@pytest.fixture(scope="module")
def compiled(lean, tmp_path_factory):
    """A real `.olean`, and Lean's hashes of its source, its `.ilean` and itself."""
    project = Folder(tmp_path_factory.mktemp("traces")).write(
        {"lakefile.toml": LAKEFILE, "P.lean": "def a := 1"}
    )
    seen = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(freshness, "compare_with_trace", lambda *pair: seen.append(pair) or Tie.HOLDS)
        build(project)
    return seen[0]


def as_in_4_27(trace, ilean, olean):
    """Binary files are hashed without the 1723."""
    return trace | {"outputs": {"o": [f"{olean:016x}.olean"], "i": f"{ilean:016x}.ilean"}}


def as_in_4_21(trace, *_):
    """No outputs, and hashes in decimal."""
    inputs = re.sub(r'"([0-9a-f]{16})"', lambda it: f'"{int(it[1], 16)}"', json.dumps(trace["inputs"]))
    return {"depHash": "1", "inputs": json.loads(inputs)}


def rewritten(compiled, tmp_path, rewrite):
    olean, hashes = compiled
    trace = rewrite(json.loads(olean.with_suffix(".trace").read_text()), *hashes[1:])
    (tmp_path / "P.trace").write_text(json.dumps(trace))
    (tmp_path / "P.olean.hash").write_text(str(hashes[2]))
    return tmp_path / "P.olean"


@pytest.mark.parametrize("rewrite", [lambda trace, *_: trace, as_in_4_27, as_in_4_21])
def test_a_trace_ties_both_the_source_and_the_compiled_file(compiled, tmp_path, rewrite):
    olean, (source, ilean, part) = rewritten(compiled, tmp_path, rewrite), compiled[1]
    assert compare_with_trace(olean, [source, ilean, part]) is Tie.HOLDS
    assert compare_with_trace(olean, [source + 1, ilean, part]) is Tie.BROKEN
    assert compare_with_trace(olean, [source, ilean + 1, part + 1]) is Tie.BROKEN


def test_a_trace_that_cannot_be_compared_is_said_to_be_so(lean, project, monkeypatch):
    monkeypatch.setattr(
        freshness, "compare_with_trace", lambda olean, hashes: compare_with_trace(olean, [1, 2, 3])
    )
    assert not build(project.write({"P.lean": "theorem t : True := .intro"})).failed
    assert [it["code"] for it in project.problems()] == ["trace-not-compared"]


def test_without_leanchecker_our_own_script_replays(lean, project, monkeypatch):
    sound = "module\npublic theorem sound : True := .intro"
    project.write({"P/Sound.lean": sound, "P/Cheat.lean": CHEAT, "P/Later.lean": "def later := 1"})
    monkeypatch.setattr(
        Lake, "program", lambda lake, name: (name != "leanchecker" and shutil.which(name)) or None
    )
    built = build(project)
    assert built.failed and [(it.code, it.file) for it in built.problems] == [
        ("replay-failed", "P/Cheat.lean")
    ]
    assert project.statuses() == {"sound": "proved", "later": "proved", "cheat": "unchecked"}


def test_a_replay_that_stops_proves_nothing_until_one_passes(lean, project, monkeypatch):
    project.write({"P.lean": "theorem sound : True := .intro"})
    with monkeypatch.context() as patch:
        patch.setattr(
            Lake, "program", lambda lake, name: shutil.which("false" if name == "leanchecker" else name)
        )
        built = build(project)
    assert built.failed and [it.code for it in built.problems] == ["replay-unavailable"]
    assert project.statuses() == {"sound": "unchecked"}
    project.run("build")
    assert project.statuses() == {"sound": "proved"}


@pytest.mark.parametrize(
    ("asked", "running", "differs"),
    [
        ("leanprover/lean4:v4.33.0", "4.33.0", False),
        ("leanprover/lean4:4.33.0", "4.33.1", True),
        ("leanprover/lean4:v4.33.0-rc1", "4.33.0", True),
        ("leanprover/lean4:nightly-2026-06-02", "4.32.0-nightly-2026-06-02", False),
        ("leanprover/lean4:stable", "4.33.0", False),
    ],
)
def test_a_toolchain_is_compared_by_its_version(asked, running, differs):
    assert bool(toolchain.mismatch(asked, running)) == differs
