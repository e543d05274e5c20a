"""With no plan, the lock holds every public theorem and all that is unfinished."""

import shutil

import pytest

from tests.gate.support import CONFIG, LOCK, Gated
from tests.support import LAKEFILE
from tracker.gate.lock_file import parse_lock

BASE = ("--base", "HEAD")
COMM = "theorem Main.comm (a b : Nat) : a + b = b + a := Nat.add_comm a b\n"
FILES = {
    "lakefile.toml": LAKEFILE,
    ".gitignore": ".lake",
    "P.lean": f"import P.Side\n{COMM}",
    "P/Side.lean": """
        def size := 3
        theorem side : size = 3 := rfl
        private theorem helper : 1 = 1 := rfl
        private theorem wanted : 2 = 2 := sorry
        example : 4 = 4 := rfl
    """,
}


@pytest.fixture
def project(tmp_path):
    project = Gated(tmp_path).write(FILES)
    project.lock("--source")
    project.commit()
    return project


def locked_names(project):
    return {full_id.removeprefix("project/") for full_id in parse_lock(project.text(LOCK)).nodes}


def test_public_theorems_and_open_work_are_locked(project):
    assert locked_names(project) == {"Main.comm", "side", "wanted"}


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("(a b : Nat)", "(a b : Nat) (_ : False)", "statement-changed", "its own text changed"),
        (COMM, "", "statement-vanished", "no longer exists"),
        ("Main.comm", "Main.swap", "statement-vanished", "is it now `project/Main.swap`?"),
    ],
    ids=["weakened", "deleted", "renamed"],
)
def test_a_finished_theorem_is_guarded(project, old, new, code, words):
    errors = project.edit("P.lean", old, new).findings()
    assert list(errors) == [(code, "project/Main.comm")] and words in errors[code, "project/Main.comm"]
    project.lock("--source")
    assert project.verdict()["passed"]
    assert project.findings(*BASE) == errors
    assert "proof-removed" not in project.codes(*BASE, severity="warning")
    assert project.verdict(*BASE, "--approve")["passed"]


def test_moves_new_theorems_and_namesakes_need_no_approval(project):
    project.edit("P.lean", COMM, "theorem more : 5 = 5 := rfl\n").append("P/Side.lean", COMM)
    project.write({"P/Other.lean": "private theorem side : False := sorry"})
    project.edit("P/Side.lean", "private theorem helper : 1 = 1 := rfl\n", "")
    assert project.verdict(*BASE)["passed"]
    assert "lacks new work on 2 nodes" in project.invoke("check").stdout
    project.lock("--source")
    assert project.verdict(*BASE)["passed"]
    assert locked_names(project) == {"Main.comm", "side", "wanted", "more", "P.Other:side"}


def test_a_copy_elsewhere_does_not_stand_in_for_a_weakened_theorem(project):
    project.write({"P/Copy.lean": f"private {COMM}"}).edit("P.lean", "(a b : Nat)", "(a b : Nat) (_ : False)")
    assert set(project.findings(*BASE)) == {("statement-changed", "project/Main.comm")}


@pytest.mark.parametrize(
    ("glob", "kept"),
    [("Main.*", {"Main.comm"}), ("P.Side", {"side", "wanted"}), ("P/S*.lean", {"side", "wanted"})],
    ids=["names", "module", "files"],
)
def test_globs_narrow_the_lock_with_one_approval(project, glob, kept):
    project.write({CONFIG: f'[check]\nguard = ["{glob}"]'}).lock("--source")
    assert locked_names(project) == kept
    assert set(project.findings(*BASE)) == {("setting-loosened", None)}
    assert "lacks new work" not in project.invoke("check").stdout


def test_a_glob_that_matches_nothing_is_reported(project):
    project.write({CONFIG: '[check]\nguard = ["Main.*", "Mian.*"]'})
    assert "`Mian.*`" in project.findings(severity="warning")["unused-exemption", None]
    assert "`Mian.*`" in project.lock("--source")


def test_with_a_build_theorems_from_macros_are_guarded_and_stray_files_hold_nothing_up(lean, tmp_path):
    macro = 'macro "claim " name:ident : command => `(theorem $name : 0 < 1 := by decide)\nclaim made\n'
    project = Gated(tmp_path).write(FILES | {"P/Stray.lean": "theorem stray : 6 = 6 := rfl"})
    project.append("P.lean", macro).run("build")
    assert "no build target reaches `project/stray`" in project.lock()
    assert locked_names(project) == {"Main.comm", "side", "wanted", "made", "stray"}
    assert "up to date" in project.lock()
    project.commit()
    assert project.verdict(*BASE)["findings"] == []

    project.write({"P/New.lean": "theorem new : 8 = 8 := rfl"})
    assert "no current kernel evidence" in project.refusal("lock")
    (project.root / "P/New.lean").unlink()

    shutil.rmtree(project.root / ".obligations")
    assert project.codes() == {"evidence-missing"}
    assert "up to date" in project.lock("--source")

    project.edit("P.lean", "(a b : Nat)", "(a b : Nat) (_ : False)").edit("P.lean", "0 < 1", "0 < 2")
    project.edit("P/Stray.lean", "6 = 6", "7 = 7").run("build")
    assert set(project.findings(*BASE)) == {
        ("statement-changed", f"project/{name}") for name in ("Main.comm", "made", "stray")
    }


def test_a_plain_build_reaches_all_that_is_locked_as_compiled(lean, tmp_path):
    project = Gated(tmp_path).write(FILES | {"P/Stray.lean": "theorem stray : 6 = 6 := rfl"})
    project.run("build", "--all")
    project.lock()
    for folder in (".lake", ".obligations"):
        shutil.rmtree(project.root / folder)
    project.run("build")
    assert project.verdict()["findings"] == []
