"""The record notices when an answer would be another, and the analysis reads nothing behind its back."""

import builtins
import io
import json
import os
import re
import traceback

import pytest

from tests.support import LAKEFILE, Folder
from tracker.project import find_project
from tracker.store import file_index
from tracker.store.cache import Cache
from tracker.store.disk import DISK
from tracker.store.file_index import FileIndex
from tracker.store.reads import recording
from tracker.workspace import Workspace

SOURCE = """
    import Q
    import P.Out
    def s := include_str "s.txt"
    theorem t (n : Nat) : n < 1 := sorry
"""
WITNESS = """
    import helper
    from tracker.witness import witness

    @witness("t", n=range(3))
    def holds(n):
        return n >= 0
"""


@pytest.fixture(params=[0, 10**12], ids=["settled", "fresh"])
def root(request, tmp_path, monkeypatch):
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", request.param)
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/a").write_text("one")
    (tmp_path / "link").symlink_to("deep/b")
    return tmp_path


@pytest.fixture
def cache(root):
    cache = Cache(root / "cache")
    yield cache
    cache.close()


def attempt(read):
    try:
        return read()
    except Exception as error:
        return type(error)


@pytest.mark.parametrize(
    ("read", "written"),
    [
        (lambda disk, root, _: disk.read_text(root / "deep/a", "a"), "deep/a"),
        (lambda disk, root, _: disk.read_bytes(root / "deep/b", "b"), "deep/b"),
        (lambda disk, root, cache: disk.indexed(FileIndex(cache), f"{root}/deep/a").digest, "deep/a"),
        (lambda disk, root, cache: disk.indexed(FileIndex(cache), f"{root}/deep/b").digest, "deep/b"),
        (lambda disk, root, _: disk.is_file(root / "deep/b"), "deep/b"),
        (lambda disk, root, _: disk.is_file(root / "link"), "deep/b"),
        (lambda disk, root, _: disk.size(root / "deep/a"), "deep/a"),
        (lambda disk, root, _: [it.is_file() for it in disk.entries(root) if it.name == "link"], "deep/b"),
        (lambda disk, root, _: len(disk.entries(root / "deep")), "deep/b"),
    ],
)
def test_a_change_to_what_was_read_is_noticed(root, cache, read, written):
    with recording(cache) as disk:
        before = attempt(lambda: read(disk, root, cache))
    assert disk.reads.are_current(cache)
    (root / written).write_text("other")
    assert attempt(lambda: read(DISK, root, cache)) != before
    assert not disk.reads.are_current(cache)


def test_a_link_that_leads_elsewhere_is_noticed(root, cache):
    with recording(cache) as disk:
        assert disk.resolve(root / "link") == root / "deep/b"
    (root / "link").unlink()
    (root / "link").symlink_to("deep/c")
    assert not disk.reads.are_current(cache)


def test_what_was_not_read_or_was_only_touched_is_no_change(root, cache):
    with recording(cache) as disk:
        assert disk.is_file(root / "deep/a") and disk.read_text(root / "deep/a", "a") == "one"
    (root / "deep/b").write_text("new")
    (root / "deep/a").write_text("one")
    assert disk.reads.are_current(cache)


def test_another_commands_write_to_the_cache_is_a_change_and_the_computations_own_is_not(root, cache):
    with recording(cache) as disk:
        cache.get("evidence", "M", "1", str)
        cache.put("evidence", "M", "1", "first")
    other = Cache(cache.directory)
    other.put("unread", "M", "1", "second")
    other.save()
    assert disk.reads.are_current(cache)
    other.put("evidence", "M", "1", "second")
    other.save()
    other.close()
    assert not disk.reads.are_current(cache)


# These may touch files directly: the disk itself, the cache, and readers of what is on record already.
_DIRECT = re.compile(r"tracker/(store/|lean/source/records\.py)|importlib")


def direct_reads(folder, monkeypatch):
    """The calls that get at a file of the project without its disk."""
    project, found = find_project(folder.root), set()

    def watched(function):
        def call(path=".", *arguments, **options):
            if str(path).startswith(str(folder.root.parent)):
                frames = traceback.extract_stack()
                if not any(_DIRECT.search(frame.filename) for frame in frames):
                    found.add(next(frame.name for frame in frames if "/tracker/" in frame.filename))
            return function(path, *arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("stat", "lstat", "access", "readlink", "scandir", "listdir", "open"):
            patch.setattr(os, name, watched(getattr(os, name)))
        for module in (builtins, io):
            patch.setattr(module, "open", watched(module.open))
        workspace = Workspace(project)
        assert workspace.snapshot_without_texts.nodes
        find_project(folder.root)  # it reads directly, which shows that such reads are seen
    workspace.cache.close()
    return found


def test_the_analysis_reads_only_through_the_disk(lean, project, monkeypatch):
    Folder(project.root.parent / "dep").write(
        {"lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Q"\n', "Q.lean": ""}
    )
    comparator = {
        "challenge_module": "P",
        "solution_module": "P",
        "theorem_names": [],
        "permitted_axioms": [],
    }
    project.write(
        {
            "lakefile.toml": LAKEFILE + '[[require]]\nname = "dep"\npath = "../dep"\n',
            "P.lean": SOURCE,
            "P/Out.lean": "",
            "s.txt": "",
            "nested/lakefile.toml": "",
            "comparator.json": json.dumps(comparator),
            "blueprint/src/content.tex": r"\input{part}\input{absent}",
            "blueprint/src/part.tex": r"\begin{lemma}\label{a}\lean{t}\end{lemma}",
            "obligations/config.toml": 'exclude = ["P/Out.lean"]\n[[tasks.rule]]\nname = "t"\npriority = 1',
            "obligations/m/mission.toml": '[nodes.t]\nrole = "goal"\nlean = "t"',
            "obligations/m/README.md": "",
            "obligations/m/helper.py": "",
            "obligations/m/witness.py": WITNESS,
        }
    )
    assert direct_reads(project, monkeypatch) == {"find_project"}
    project.run("build")
    project.run("witness", code=1)
    assert direct_reads(project, monkeypatch) == {"find_project"}
