"""A file that `include_str` reads is an input, though Lake does not know of it."""

import pytest

from tests.support import LAKEFILE, Folder
from tracker.lean.lake.includes import find_included

CLAIM = 'theorem t : s = "a" := rfl\n'
READERS = {
    "written": {"P.lean": "import P.A\n" + CLAIM, "P/A.lean": 'def s := include_str ".." / "d.txt"'},
    "computed": {"P.lean": 'def name := "d" ++ ".txt"\ndef s := include_str name\n' + CLAIM},
    "macro": {
        "P.lean": "import P.A\ndef s := data%\n" + CLAIM,
        "P/A.lean": 'macro "data%" : term => `(include_str "d.txt")',
    },
    "dependency": {
        "lakefile.toml": LAKEFILE + '[[require]]\nname = "dep"\npath = "dep"\n',
        "dep/lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Q"\n',
        "dep/Q.lean": 'def s := include_str "../d.txt"',
        "P.lean": "import Q\n" + CLAIM,
    },
}


@pytest.mark.parametrize("reader", READERS)
def test_a_changed_file_unproves_and_the_next_build_compiles_again(lean, project, reader):
    project.write({**READERS[reader], "d.txt": "a"}).run("build")
    assert project.statuses()["t"] == "proved"
    project.write({"d.txt": "b"})
    assert project.statuses()["t"] == "unchecked"
    project.run("build", code=1)
    assert project.statuses()["t"] == "broken"


def test_a_module_is_compiled_again_only_when_its_file_has_changed(lean, project):
    project.write({**READERS["written"], "d.txt": "a", "other.txt": ""}).run("build")
    trace = project.root / ".lake/build/lib/lean/P/A.trace"
    compiled_at = trace.stat().st_mtime_ns
    project.write({"other.txt": "b"}).run("build")
    assert trace.stat().st_mtime_ns == compiled_at


def test_the_artifact_cache_cannot_bring_back_the_old_text(lean, tmp_path, monkeypatch):
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "artifacts"))
    files = {**READERS["written"], "d.txt": "a", "lakefile.toml": "enableArtifactCache = true\n" + LAKEFILE}
    project = Folder(tmp_path / "p").write(files)
    project.run("build")
    assert (
        "artifact cache" in project.write({"d.txt": "b"}).run("build", code=1, env={"COLUMNS": "300"}).stdout
    )
    assert project.statuses()["t"] == "unchecked"


@pytest.mark.parametrize(
    ("text", "paths", "computed"),
    [
        ('def s := include_str "é.txt"', ["A/é.txt"], False),
        ('def s := (include_str (".." / "x" /\n "y.js")).length', ["x/y.js"], False),
        ('-- include_str "no"\ndef s := "include_str \\"no\\""\ndef my_include_str := 1', [], False),
        ('def s := include_str "x" / name', [], True),
        ('def s := include_str "x" ++ ".txt"', [], True),
    ],
)
def test_paths_are_read_as_lean_reads_them(text, paths, computed):
    assert find_included(text, "A/B.lean") == (paths, computed, False)
