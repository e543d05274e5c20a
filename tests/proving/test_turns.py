"""Answers that are judged at once wait for each other only where one would outdate another's verdict."""

import subprocess
import sys

import pytest

from tests.gate.support import Gated
from tests.proving.conftest import codes, project_of
from tests.support import LAKEFILE
from tracker.project import find_project
from tracker.proving import turns
from tracker.proving.turns import Needs
from tracker.workspace import Workspace

MODULES = {"P/Low.lean": "", "P/Apart.lean": "", "P/High.lean": "import P.Low\n", "P.lean": "import P.High\n"}
HOLDER = """
import sys
from pathlib import Path
from tracker.project import find_project
from tracker.proving.turns import Needs, taking_turn
from tracker.workspace import Workspace
with taking_turn(Workspace(find_project(Path(sys.argv[1]), None)), sys.argv[2:], Needs.MODULE, writes=True):
    print(flush=True)
    sys.stdin.read()
"""
OPEN = "theorem t (n : Nat) : n ≤ n + 1 := sorry\n"


@pytest.fixture
def workspace(tmp_path):
    Gated(tmp_path).write({"lakefile.toml": LAKEFILE, **MODULES})
    return Workspace(find_project(tmp_path, None))


def holding_a_turn(root, module):
    """Another process, which keeps it until its input is closed."""
    command = [sys.executable, "-c", HOLDER, str(root), module]
    holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    holder.stdout.readline()
    return holder


# What each needs to stay as it is, and whether it writes.
KINDS = {
    "applies": (Needs.MODULE, True),
    "judges": (Needs.IMPORTS, False),
    "builds": (Needs.MODULE, False),
    "judges with importers": (Needs.PROJECT, False),
}


def turn_of(workspace, module, kind="applies"):
    needs, writes = KINDS[kind]
    return turns.taking_turn(workspace, [module], needs, writes=writes)


@pytest.mark.parametrize(
    ("one", "other", "waits"),
    [
        (("P.Low", "applies"), ("P.Low", "applies"), True),
        (("P.Low", "applies"), ("P", "applies"), True),
        (("P.Low", "applies"), ("P", "judges"), True),
        (("P.Low", "applies"), ("P.Low", "builds"), True),
        (("P.Low", "applies"), ("P.Apart", "judges with importers"), True),
        (("P.Low", "applies"), ("P.Low", "judges"), False),
        (("P.Low", "applies"), ("P.Apart", "applies"), False),
        (("P", "applies"), ("P.Low", "builds"), False),
        (("P.Low", "builds"), ("P.Low", "judges with importers"), False),
    ],
)
def test_who_waits_for_whom(workspace, one, other, waits):
    for earlier, later in ((one, other), (other, one)):
        with turn_of(workspace, *earlier) as first, turn_of(workspace, *later) as second:
            assert (first.ahead, bool(second.ahead)) == ([], waits)


def test_where_no_ticket_can_be_written_nobody_waits(workspace):
    (workspace.project.root / ".lake").write_text("no folder")
    with turn_of(workspace, "P.Low", "judges") as turn:
        assert turn.ahead == []


def test_a_turn_ends_with_its_process(workspace):
    with holding_a_turn(workspace.project.root, "P.Low") as holder:
        with turn_of(workspace, "P.Low") as turn:
            (ticket,) = turn.ahead
            turn.wait(lambda *_: holder.kill())
        assert not list(ticket.parent.glob("*.ticket"))


def test_an_answer_that_never_ends_holds_up_no_other_for_good(workspace, monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE_SECONDS", 0.2)
    with holding_a_turn(workspace.project.root, "P.Low") as holder:
        with turn_of(workspace, "P.Low") as turn:
            turn.wait(lambda *_: None)
        assert holder.poll() is None
        with turn_of(workspace, "P.Low") as turn:
            assert turn.ahead == []


def test_the_work_tree_is_judged_only_once_an_earlier_answer_to_an_import_is_through(lean, tmp_path):
    project = project_of(tmp_path / "project", {"P/Low.lean": "", "P.lean": f"import P.Low\n{OPEN}"})
    project.edit("P.lean", "sorry", "by omega")
    with holding_a_turn(project.root, "P.Low"):
        run = subprocess.Popen(project.command("verify", "t"), stderr=subprocess.PIPE)
        assert any(b"Waiting for another answer" in line for line in run.stderr)
        project.write({"P/Low.lean": "-- The other answer.\n"})
    run.communicate()
    assert (run.returncode, project.statuses()["t"]) == (0, "proved")


def test_a_proof_is_written_only_once_an_earlier_answer_to_an_import_is_through(lean, tmp_path):
    project = project_of(tmp_path / "project", {"P/Low.lean": "", "P.lean": f"import P.Low\n{OPEN}"})
    done = project.text("P.lean").replace("sorry", "by omega")
    (file := tmp_path / "Answer.lean").write_text(done, "utf-8")
    with holding_a_turn(project.root, "P.Low"):
        run = subprocess.Popen(project.command("verify", "t", file, "--apply"), stderr=subprocess.PIPE)
        assert any(b"Waiting for another answer" in line for line in run.stderr)
        assert OPEN in project.text("P.lean")
    run.communicate()
    assert (run.returncode, project.text("P.lean")) == (0, done)


# As another's build would: the source is new, and the compiled file is gone until Lean has finished.
REBUILD = (
    '#eval ((do IO.FS.rename "saved" "P/Low.lean"; IO.FS.removeFile ".lake/build/lib/lean/P/Low.olean")'
    " <|> pure () : IO Unit)\n"
)


def test_an_import_that_is_rebuilt_during_the_check_does_not_get_an_answer_refused(lean, tmp_path):
    low = "theorem low (n : Nat) : n ≤ n + 1 := Nat.le_succ n\n"
    project = project_of(tmp_path / "project", {"P/Low.lean": low, "P.lean": f"import P.Low\n{OPEN}"})
    project.write({"saved": f"-- Saved.\n{low}"})
    (file := tmp_path / "Answer.lean").write_text(
        f"import P.Low\n{REBUILD}{OPEN.replace('sorry', 'low n')}", "utf-8"
    )
    result = project.json("verify", "t", file)
    assert (result["status"], codes(result)) == ("proved", [])
    assert project.text("P/Low.lean").startswith("-- Saved.")


def test_nor_does_another_import_of_its_importers(lean, tmp_path):
    files = {
        "P/Low.lean": "",
        "P/Own.lean": OPEN,
        "P/High.lean": f"import P.Own\n{REBUILD}",
        "P.lean": "import P.High\nimport P.Low\n",
    }
    project = project_of(tmp_path / "project", files).write({"saved": "-- Saved.\n"})
    helped = "theorem helper (n : Nat) : n ≤ n + 1 := Nat.le_succ n\n" + OPEN.replace("sorry", "helper n")
    (file := tmp_path / "Answer.lean").write_text(helped, "utf-8")
    project.run("verify", "t", file, "--apply")
    assert (project.text("P/Own.lean"), project.text("P/Low.lean")) == (helped, "-- Saved.\n")
