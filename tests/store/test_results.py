"""The stored snapshot equals one that is worked out from nothing."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import support
from tests.store.support import cold, stored
from tests.support import Folder
from tracker.project import find_project
from tracker.results import Results
from tracker.store import file_index
from tracker.store.cache import FILE_NAME, Cache

LAKEFILE = """
    name = "p"
    defaultTargets = ["Theorems", "Solutions"]
    lean_lib = [{name = "Theorems", globs = ["Theorems.+"]}, {name = "Solutions", globs = ["Solutions.+"]}]
"""
THEOREMS = 6
CHANCES = st.randoms(note_method_calls=True)  # Hypothesis makes each of its choices, and so can shrink them
MISSION = {"obligations/m/mission.toml": '[nodes.top]\nrole = "goal"\nlean = "t5"\n'}


def statement(number, doc=""):
    return {f"Theorems/Thm_t{number}.lean": f"{doc}theorem t{number} : {number} = {number} := by\n  sorry\n"}


def solution(number, cited=(), end="rfl"):
    imports = "".join(f"import Theorems.Thm_t{other}\n" for other in cited)
    steps = "".join(f"  have _ := t{other}\n" for other in cited)
    text = f"{imports}theorem solution : {number} = {number} := by\n{steps}  {end}\n"
    return {f"Solutions/Sol_t{number}.lean": text}


def write_solved(root):
    """t0 is open, and each other theorem's solution cites the one before."""
    folder = Folder(root).write({"lakefile.toml": LAKEFILE} | statement(0))
    for number in range(1, THEOREMS):
        folder.write(statement(number) | solution(number, [number - 1]))
    return folder


@pytest.fixture
def solved(tmp_path, monkeypatch):
    """Its files count as settled."""
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", 0)
    return write_solved(tmp_path / "project")


def change(folder, chance):
    number, other = chance.sample(range(THEOREMS), 2)
    path = chance.choice(sorted(folder.root.glob("*/*.lean")))
    before = path.stat()
    match chance.randrange(11):
        case 0:
            folder.write(statement(number, chance.choice(["", "/-- Its doc. -/\n", "-- title : New\n"])))
        case 1 | 2:
            cited = chance.sample(range(THEOREMS), chance.randrange(3))
            folder.write(solution(number, cited, chance.choice(["rfl", "rfl", "sorry", "native_decide"])))
        case 3 if path.parent.name == "Solutions":
            path.unlink()
        case 4:
            path.replace(path.with_name(f"{path.name[:4]}t{other}.lean"))
        case 5:  # the same size and mtime
            path.write_text(path.read_text().replace("sorry", "  rfl").replace("_ := t", "_ := u"))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        case 6:
            mission = f'[nodes.top]\nrole = "goal"\nlean = "t{number}"\n'
            shutil.rmtree(folder.root / "obligations", ignore_errors=True)
            folder.write(chance.choice([{"obligations/m/mission.toml": mission}, {}, {}]))
        case 7:
            path.write_text(path.read_text() + f"theorem extra{other} : True := trivial\n")
        case _:
            path.write_text(path.read_text().replace(":= by\n", ":= by\n  skip\n", 1))


# With the longer time, no file has settled, as in a project that is being typed into.
@pytest.mark.parametrize("settled_after", [0, 10**12])
@settings(max_examples=6)
@given(chance=CHANCES)
def test_after_any_changes_the_rows_equal_a_cold_result(tmp_path_factory, monkeypatch, settled_after, chance):
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", settled_after)
    solved = write_solved(tmp_path_factory.mktemp("solved"))
    for _ in range(15):
        for _ in range(chance.choice([1, 1, 2])):
            change(solved, chance)
        found, _ = stored(solved)
        assert found == cold(solved)
        assert stored(solved) == (found, False)


@settings(max_examples=6)
@given(chance=CHANCES)
def test_the_same_holds_in_a_large_library_without_a_plan(tmp_path_factory, monkeypatch, chance):
    """There most modules are only counted, and searched for the names of holes."""
    monkeypatch.setattr("tracker.analysis.status.source_axioms._LARGE_PROJECT_BYTES", 0)
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", 0)
    project = Folder(tmp_path_factory.mktemp("large"))
    project.write({"lakefile.toml": support.LAKEFILE, "P/M0.lean": "theorem hole : False := sorry\n"})
    project.write(
        {f"P/M{n}.lean": f"import P.M{n // 2}\ntheorem a{n} : True := trivial\n" for n in range(1, 6)}
    )
    lines = [
        "theorem u : False := hole",
        "theorem v : False := u",
        "theorem w : False := by later",
        "-- hole",
    ]
    lines += ['macro "later" : tactic => `(tactic| sorry)', *(f"def d{n} := {n}" for n in range(9))]
    for _ in range(15):
        path = chance.choice(sorted(project.root.glob("P/*.lean")))
        kept = path.read_text().splitlines()[: chance.choice([2, 9, 9])]
        path.write_text("\n".join(dict.fromkeys([*kept, chance.choice(lines), ""])))
        found, _ = stored(project)
        assert found == stored(project)[0] == cold(project)


def test_the_same_holds_with_builds_between_the_changes(lean, solved):
    chance, statuses = random.Random(5), set()
    solved.write(solution(0))
    for step in range(18):
        if step % 9 == 0:
            stored(solved)
            subprocess.run(solved.command("build"), capture_output=True, check=False)
        else:
            change(solved, chance)
        found, _ = stored(solved)
        assert stored(solved) == (found, False)
        assert found == cold(solved)
        statuses |= {node["status"] for node in found[1]}
    assert {"proved", "unchecked"} <= statuses


@pytest.mark.parametrize("damage", ["delete from entry", "update entry set value = x'00'"])
def test_damaged_rows_are_worked_out_again(solved, damage):
    found, _ = stored(solved)
    with closing(sqlite3.connect(solved.root / ".obligations" / FILE_NAME)) as database, database:
        database.execute(f"{damage} where kind = 'table:nodes'")
    assert [stored(solved) for _ in range(2)] == [(found, True), (found, False)]


def test_a_file_that_changes_between_its_check_and_its_use_is_read_anew(solved):
    stored(solved)
    project = find_project(solved.root)
    results = Results(project, Cache(project.cache_dir))

    def query(rows):
        solved.write(statement(0, "/-- Added. -/\n"))
        return results.texts.filled_in(rows.declaration("Theorems.Thm_t0:t0")).doc

    assert results.read(query) == "Added."
    results.cache.close()


def test_a_result_that_cannot_be_stored_is_still_shown(project):
    mission = f'[nodes.top]\nrole = "goal"\nissue = {10**30}\n'
    project.write({"P.lean": "", "obligations/m/mission.toml": mission})
    assert [f"issue {10**30}" in project.run("tasks").stdout for _ in range(2)] == [True, True]


KILLED_WHILE_SAVING = """
import os, signal, sys
from tracker.cli.app import main
from tracker.store import cache

def checksum(value, crc32=cache.zlib.crc32, written=[]):
    written += [value] * (sys._getframe(1).f_code.co_name == "<genexpr>")
    if len(written) == int(os.environ["ROW"]):
        os.kill(os.getpid(), signal.SIGKILL)
    return crc32(value)

cache.zlib.crc32 = checksum
main()
"""


@pytest.mark.parametrize(("row", "plan"), [(2, {}), (2, MISSION), (6, MISSION)])
def test_a_kill_in_the_middle_of_a_write_loses_nothing(solved, row, plan):
    before, _ = stored(solved.write(plan))
    solved.write(solution(3, [1]))
    command = [sys.executable, "-c", KILLED_WHILE_SAVING, "-C", solved.root, "status"]
    killed = subprocess.run(command, env={**os.environ, "ROW": str(row)}, capture_output=True, check=False)
    assert killed.returncode == -signal.SIGKILL
    assert (solved.root / ".obligations" / f"{FILE_NAME}-journal").exists()
    solved.write(solution(3, [2]))
    assert stored(solved) == (before, False)
    solved.write(solution(3, [1]))
    assert stored(solved)[0] == cold(solved) != before
