"""Bad input gets one clear line, and no fault loses a file or leaves a process."""

import os
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import psutil
import pytest

from tests.support import LAKEFILE, Folder
from tracker.cli import app
from tracker.commands.build import build_project
from tracker.lean.kernel import script
from tracker.project import find_project

THEOREMS = "/-- Déjà vu. -/\ntheorem hôle : 1 = 2 := sorry\ntheorem user : 2 = 1 := hôle.symm\n"
MISSION = '[nodes.but]\nrole = "goal"\ntitle = "Été"\nlean = "user"\n'
SLOW = """
#eval IO.FS.writeFile "started" ""
#eval show IO Unit from do while !(← System.FilePath.pathExists "go") do IO.sleep 50
"""


def the_error(folder, *arguments, **options):
    result = folder.run(*arguments, code=2, **options)
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start_slow_build(project):
    project.write({"P.lean": THEOREMS + SLOW})
    process = subprocess.Popen(
        project.command("build"), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    wait_until((project.root / "started").exists)
    return process


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"lakefile.toml": 'name = "p"\n[[lean_lib]\n'}, "lakefile.toml:2"),
        ({"P.lean": "-- one\n-- café".encode("latin-1")}, "P.lean:2: not UTF-8; save the file as UTF-8"),
        ({"obligations/config.toml": "alowed_axioms = []"}, "did you mean `allowed_axioms`?"),
        ({"obligations/config.toml": 'allowed_axioms = ["sorryAx"]'}, "config.toml:1"),
        ({"obligations/config.toml": 'lean_root = "nowhere"'}, "`nowhere`, which is no folder"),
        ({"obligations/m/mission.toml": "[nodes.a]\nrole = goal"}, "obligations/m/mission.toml:2"),
        (
            {"obligations/m/mission.toml": "title = 't'\nversion = " + "9" * 5000},
            "mission.toml:2: this number is too long",
        ),
    ],
)
def test_unusable_input_is_one_located_line(project, files, expected):
    assert expected in the_error(project.write(files), "status")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such file names")
def test_a_file_name_that_is_not_utf_8_is_named(project):
    project.write({os.fsdecode(b"P/caf\xe9.lean"): THEOREMS})
    assert "its name is not UTF-8" in the_error(project, "status")
    project.write({"obligations/config.toml": 'exclude = ["P/caf*"]', "P.lean": THEOREMS})
    assert "1 open" in project.run("status").stdout


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (MemoryError(), "out of memory"),
        (RecursionError(), "nested too deeply"),
        (KeyError("a\nb\x1b"), "unexpected KeyError"),
        (ValueError("a\nb\x1b"), "a b\N{REPLACEMENT CHARACTER}"),
    ],
)
def test_whatever_goes_wrong_is_one_line(monkeypatch, capsys, fault, words):
    def fail(**_):
        raise fault

    monkeypatch.setattr(app, "app", fail)
    monkeypatch.setattr(app, "gc", Mock())
    with pytest.raises(SystemExit, match="2"):
        app.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line


def test_a_folder_with_no_project_is_refused_and_left_alone(tmp_path):
    for command in ("status", "build", "decls"):
        assert "no Lean project here" in the_error(Folder(tmp_path), command)
    assert list(tmp_path.iterdir()) == []


def test_a_project_one_folder_down_is_pointed_out(project):
    assert "pass `-C project`" in the_error(Folder(project.root.parent), "status")


def test_a_file_past_the_limit_is_refused_unread(project):
    with (project.root / "P.lean").open("wb") as file:
        file.truncate(65 * 2**20)
    assert "P.lean: larger than the limit of 64 MB" in the_error(project, "status")


def test_without_lake_only_build_is_refused(project):
    project.write({"P.lean": THEOREMS})
    assert "`lake` is not on PATH" in the_error(project, "build", env={"PATH": ""})
    assert "1 open" in project.run("status", env={"PATH": ""}).stdout


def test_an_unknown_target_is_a_bad_call(lean, project):
    assert "Nope" in project.write({"P.lean": ""}).run("build", "Nope", code=2).stderr


def test_files_as_people_save_them_give_the_same_results(tmp_path):
    files = {"lakefile.toml": LAKEFILE, "P.lean": THEOREMS, "obligations/m/mission.toml": MISSION}
    clean = Folder(tmp_path / "clean").write(files)
    saved = {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in files.items()}
    odd = Folder(tmp_path / "mes preuves é").write(saved)
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in (["status"], ["status", "--json"], ["decls"], ["show", "user"]):
        assert odd.run(*command, env=plain_locale).stdout == clean.run(*command).stdout


def test_control_characters_never_reach_the_terminal(project):
    mission = 'title = "a\\u001b[2Jb"\n[nodes.n]\nrole = "goal"\nlean = "t"\nstatement = "\\u001b]0;x\\u0007"'
    project.write(
        {"P.lean": "theorem t /- \x1b[2J -/ : False := sorry", "obligations/m/mission.toml": mission}
    )
    for command in (["status"], ["status", "m"], ["show", "n"]):
        output = project.run(*command).stdout
        assert "\N{REPLACEMENT CHARACTER}" in output
        assert "\x1b" not in output


def test_a_reader_that_stops_early_gets_no_traceback(project):
    project.write({"P.lean": "".join(f"theorem t{n} : True := trivial\n" for n in range(9000))})
    with subprocess.Popen(
        project.command("decls"), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert b"t0" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_where_the_cache_cannot_be_written_reports_still_work(lean, project):
    project.write({"P.lean": THEOREMS, ".obligations": "a file in its place"})
    assert project.statuses() == {"hôle": "open", "user": "conditional"}
    assert "--cache-dir" in project.run("build", code=2).stderr


def test_a_full_disk_costs_only_the_cache(project):
    resource = pytest.importorskip("resource")
    project.write({"P.lean": THEOREMS})
    full = subprocess.run(
        project.command("status"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": "80"},
        check=True,
    )
    assert full.stdout == project.run("status").stdout
    assert (project.root / ".obligations/.gitignore").read_text() == "*\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_process_and_the_next_is_right(lean, project, name):
    process = start_slow_build(project)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2
    process.send_signal(getattr(signal, name))
    _, errors = process.communicate()
    assert "Traceback" not in errors
    assert name == "SIGKILL" or (process.returncode == 130 and "interrupted" in errors)
    wait_until(lambda: all(map(is_gone, children)))
    project.write({"go": ""}).run("build")
    assert {row["evidence"] for row in project.decls()} == {"kernel"}


def test_a_second_build_waits_and_status_does_not(lean, project):
    first = start_slow_build(project)
    second = subprocess.Popen(
        project.command("build"), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    assert second.stderr.readline() == "Waiting for another build\n"
    assert project.statuses()["user"] == "conditional"
    project.write({"go": ""})
    for process in (first, second):
        assert "Kernel evidence for 1 of 1 module" in process.communicate()[0]


def test_where_the_script_fails_so_does_the_build_and_the_weaker_evidence_remains(lean, project, monkeypatch):
    project.write(
        {"P.lean": "theorem t : 1 = 2 := by apply?\ntheorem u : True := trivial", "Old.lean": "#check gone"}
    )
    monkeypatch.setattr(script, "SCRIPT", project.root / "Old.lean")
    assert build_project(find_project(project.root), lambda *_: None).failed
    assert {row["name"]: (row["status"], row["evidence"]) for row in project.decls()} == {
        "t": ("open", "log"),
        "u": ("unchecked", "source"),
    }
    assert "Unknown identifier `gone`" in project.problems("kernel-unreadable")[0]["message"]
