"""The site replaces only its own files, and only once it is complete."""

import json
import signal
import subprocess
import sys

import pytest

from tests.site.projects import ODD_IDS, SUMS, files_in
from tracker.errors import InputError
from tracker.reports.publish import file_name, publish

OLD = {"index.html": "old", "a/gone.html": "old", "b/kept.html": "same"}
NEW = {"b/kept.html": "same", "c/new.html": "new", "index.html": "new"}
# Dies without any clean-up just before its n-th change to the disk.
DIE_MIDWAY = """
import json, os, sys
from pathlib import Path
from tracker.reports.publish import publish

left = int(sys.argv[2])
def count(event, arguments):
    global left
    writes = event == "open" and arguments[1] == "w"
    if writes or event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
publish((Path(sys.argv[1]), "site", json.loads(sys.argv[3]).items()))
"""


def pages(folder):
    return {name: text.decode() for name, text in files_in(folder).items() if name.endswith(".html")}


def write(folder, files):
    publish((folder, "site", files.items()))


def test_only_our_own_files_are_removed(tmp_path):
    write(tmp_path, OLD | {"edited.html": "old"})
    (tmp_path / "a" / "mine.html").write_text("mine")
    (tmp_path / "edited.html").write_text("mine")
    write(tmp_path, NEW)
    assert pages(tmp_path) == NEW | {"a/mine.html": "mine", "edited.html": "mine"}


@pytest.mark.parametrize("mine", ["index.html", "c"])
def test_a_users_file_in_the_way_stops_everything(tmp_path, mine):
    (tmp_path / mine).write_text("mine")
    with pytest.raises(InputError, match="is in the way"):
        write(tmp_path, NEW)
    assert {name: text for name, text in files_in(tmp_path).items() if text} == {mine: b"mine"}


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    write(tmp_path / "out", OLD)
    (tmp_path / "out" / "c").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="symbolic link"):
        write(tmp_path / "out", NEW)
    assert files_in(tmp_path / "elsewhere") == {}


@pytest.mark.parametrize(("listing", "message"), [('{"schema": 2}', "newer obligations"), ("{", "damaged")])
def test_a_list_that_cannot_be_read_is_refused(tmp_path, listing, message):
    (tmp_path / "obligations-site.json").write_text(listing)
    with pytest.raises(InputError, match=message):
        write(tmp_path, NEW)


def test_killed_at_any_moment(tmp_path):
    write(tmp_path / "clean", NEW)
    for moment in range(100):
        out = tmp_path / str(moment)
        write(out, OLD)
        (out / "mine.html").write_text("mine")
        code = subprocess.run(
            [sys.executable, "-c", DIE_MIDWAY, out, str(moment), json.dumps(NEW)]
        ).returncode
        assert code in (0, 9)
        left = pages(out)
        assert left.items() <= {*OLD.items(), *NEW.items(), ("mine.html", "mine")}
        assert left.keys() >= {*(OLD.keys() & NEW.keys()), "mine.html"}
        write(out, NEW)
        assert files_in(out) == files_in(tmp_path / "clean") | {"mine.html": b"mine"}
        if code == 0:
            break
    assert 8 < moment < 99


def test_two_runs_at_once_and_any_hash_seed_give_the_same_bytes(unbuilt, tmp_path):
    runs = [subprocess.Popen(unbuilt.command("site", "--out", tmp_path)) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert files_in(tmp_path) == files_in(unbuilt.site)


def test_a_disk_that_fills_leaves_the_earlier_site(project, tmp_path):
    resource = pytest.importorskip("resource")
    out = tmp_path / "out"
    project.write(SUMS).run("site", "--out", out)
    before = files_in(out)
    project.write({"obligations/sums/README.md": "Much longer. " * 10_000, "P.lean": ""})

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    result = subprocess.run(
        project.command("site", "--out", out), preexec_fn=limit_files, capture_output=True
    )
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert b"cannot write the site" in result.stderr
    assert files_in(out) == before


def test_file_names_are_safe_and_distinct():
    names = [file_name(each) for each in [*ODD_IDS, "", "x" * 301, file_name("A")]]
    assert len({name.lower() for name in names}) == len(names)
    assert all(name.replace("-", "").isalnum() and name.isascii() and len(name) < 70 for name in names)
    assert not {"con", "index"} & set(names)
