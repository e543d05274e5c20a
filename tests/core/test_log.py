"""Saved `lake build` output, in every spelling."""

import re
import subprocess
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA
from tracker.lean.lake.log import by_module, parse_log

LOGS = {path.stem: path.read_text(encoding="utf-8") for path in (DATA / "logs").glob("*.log")}
MODULES = {"P/A.lean": "P.A", "P/B.lean": "P.B", "P/M.lean": "P.M", "P.lean": "P"}
SOURCE = """
    theorem silent : 1 = 2 := by apply?
    theorem user : 2 = 1 := silent.symm
    theorem wrong (n : Nat) :
        n = n + 1 := by
      skip
    theorem fine : True := trivial
    #eval IO.println "warning: P/A.lean:6:8: declaration uses `sorry`"
    mutual
    def first : Nat → Nat | 0 => 0 | n + 1 => second n
    def second : Nat → Nat | 0 => sorry | n + 1 => first n
    end
"""
EXPECTED = {
    "silent": "open",
    "user": "conditional",
    "wrong": "broken",
    "fine": "unchecked",
    "first": "conditional",
    "second": "open",
}


def found(text):
    sorted_in = by_module(parse_log(text).messages, MODULES)
    return {(module, it.line, it.error) for module, messages in sorted_in.items() for it in messages}


@pytest.mark.parametrize("name", LOGS)
def test_every_saved_log_is_recognised_and_its_verdict_read(name):
    log = parse_log(LOGS[name])
    assert log.recognised
    assert log.failed == (name in ("failed", "badimport", "wfail", "nobuild-cold", "nobuild-failed"))


def test_errors_keep_their_place_and_their_lines():
    errors = [(it.line, it.column, it.text) for it in parse_log(LOGS["failed"]).messages if it.error]
    assert errors[:2] == [
        (16, 37, "unsolved goals\nn : Nat\n⊢ n = n + 1"),
        (18, 24, "Unknown identifier `nope`"),
    ]
    assert {("P.B", 0, True), ("P", 0, True)} <= found(LOGS["badimport"])


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("`sorry`", "'sorry'"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(": P/", ": ././././P/"),
        lambda text: text.replace(": P/", ": /home/runner/work/p/p/P/"),
        lambda text: text.replace(": P/", ": .\\.\\.\\.\\P\\").replace("\n", "\r\n"),
        lambda text: text.replace(": P/", ": D:\\a\\my project\\P\\"),
        lambda text: re.sub("(?m)^", "2026-05-28T15:09:18.9338599Z ", text),
        lambda text: re.sub("(?m)^", "build\tRun lake build\t2026-05-28T15:09:18.9338599Z ", text),
        lambda text: re.sub(r"(?m)^(error|warning): (\S+:\d+:\d+:)", r"\2 \1:", text),
    ],
    ids=["quotes", "returns", "dots", "absolute", "windows", "drive", "actions", "gh", "bare-lean"],
)
def test_other_spellings_give_the_same_messages(respell):
    assert len(found(LOGS["failed"])) > 10
    assert respell(LOGS["failed"]) != LOGS["failed"]
    assert found(respell(LOGS["failed"])) == found(LOGS["failed"])


def test_a_dependency_with_the_same_file_name_is_not_the_project():
    assert found("warning: .lake/packages/q/P/A.lean:1:8: declaration uses `sorry`") == set()


def test_a_live_log_lands_on_declarations_and_proves_nothing(lean, project):
    project.write({"P.lean": "import P.A", "P/A.lean": SOURCE})
    run = subprocess.run(
        [lean, "build"], cwd=project.root, capture_output=True, encoding="utf-8", check=False
    )
    project.write({"build.log": run.stdout + run.stderr})
    assert project.statuses("--log", "build.log") == EXPECTED
    nodes = project.json("status", "--log", "-", stdin=run.stdout)["missions"][0]["nodes"]
    assert {node["id"]: node["evidence"] for node in nodes}["wrong"] == "log"
    assert project.statuses()["wrong"] == "unchecked"


def test_a_file_that_is_no_log_gets_a_warning(project):
    project.write({"P.lean": "theorem t : True := trivial", "notes.txt": "hello"})
    assert "no `lake build` output" in project.run("status", "--log", "notes.txt").stderr
    assert "missing.log: cannot be read" in project.run("status", "--log", "missing.log", code=2).stderr


PIECES = [
    "error: ",
    "warning: ",
    "info: ",
    "P/A.lean",
    ":1",
    ":",
    " ",
    "\n",
    "\r",
    "\t",
    "\x1b[",
    "[1/2] ",
    "Built ",
    "- ",
]


@settings(max_examples=12)
@given(
    st.sampled_from([1, 2, 3, 500])
    .flatmap(lambda size: st.lists(st.sampled_from(PIECES), min_size=size, max_size=size))
    .map("".join)
)
def test_any_text_parses_in_linear_time(unit):
    def seconds(size):
        text = unit * (size // len(unit))
        start = time.process_time()
        by_module(parse_log(text).messages, MODULES)
        return time.process_time() - start

    assert seconds(400_000) < 30 * seconds(40_000) + 0.2
