"""However a computation reads, the record notices when the answer would be another."""

import os
import subprocess
import sys

import pytest

from tracker.store import file_index
from tracker.store.cache import Cache
from tracker.store.file_index import FileIndex
from tracker.store.reads import recording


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
        (lambda root, _: (root / "deep/a").read_text(), "deep/a"),
        (lambda root, _: (root / "deep/b").read_bytes(), "deep/b"),
        (lambda root, cache: FileIndex(cache).digest(f"{root}/deep/a"), "deep/a"),
        (lambda root, cache: FileIndex(cache).digest(f"{root}/deep/b"), "deep/b"),
        (lambda root, _: (root / "deep/b").is_file(), "deep/b"),
        (lambda root, _: os.access(root / "deep/b", os.R_OK), "deep/b"),
        (lambda root, _: (root / "link").exists(), "deep/b"),
        (lambda root, _: [it.is_file() for it in os.scandir(root) if it.name == "link"], "deep/b"),
        (lambda root, _: list(root.glob("deep/*")), "deep/b"),
        (lambda root, _: list(os.walk(root / "deep")), "deep/b"),
    ],
)
def test_a_change_to_what_was_read_is_noticed(root, cache, read, written):
    with recording(cache) as reads:
        before = attempt(lambda: read(root, cache))
    assert reads.changes(cache) == ({}, {})
    (root / written).write_text("other")
    assert attempt(lambda: read(root, cache)) != before
    assert reads.changes(cache) != ({}, {})


def test_what_was_not_read_or_was_only_touched_is_no_change(root, cache):
    with recording(cache) as reads:
        assert (root / "deep/a").is_file()
        (root / "deep/a").read_text()
    (root / "deep/b").write_text("new")
    (root / "deep/a").write_text("one")
    assert reads.changes(cache) == ({}, {})


def test_another_commands_write_to_the_cache_is_a_change_and_the_computations_own_is_not(root, cache):
    with recording(cache) as reads:
        cache.get("evidence", "M", "1", str)
        cache.put("evidence", "M", "1", "first")
    other = Cache(cache.directory)
    other.put("unread", "M", "1", "second")
    other.save()
    assert reads.changes(cache) == ({}, {})
    other.put("evidence", "M", "1", "second")
    other.save()
    other.close()
    assert reads.changes(cache) is None


def test_an_answer_from_another_program_is_never_kept(cache):
    with recording(cache) as reads:
        subprocess.run([sys.executable, "-c", ""], check=True)
    assert reads.changes(cache) is None
