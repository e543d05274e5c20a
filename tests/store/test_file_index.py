import os

import pytest

from tracker.errors import InputError
from tracker.files import digest
from tracker.store import file_index
from tracker.store.cache import Cache
from tracker.store.file_index import FileIndex


@pytest.fixture
def reads(monkeypatch):
    paths, read = [], file_index.read_bytes
    monkeypatch.setattr(file_index, "read_bytes", lambda path, name: paths.append(path) or read(path, name))
    return paths


def digest_in_a_new_run(path):
    cache = Cache(path.parent / "cache")
    found = FileIndex(cache).look_up(str(path), path.name).digest
    cache.save()
    cache.close()
    return found


def test_a_settled_file_is_read_once(tmp_path, monkeypatch, reads):
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", 0)
    (path := tmp_path / "A.lean").write_text("one")
    assert [digest_in_a_new_run(path) for _ in range(3)] == [digest("one")] * 3
    assert len(reads) == 1


def test_a_fresh_file_is_read_every_time(tmp_path, reads):
    (path := tmp_path / "A.lean").write_text("one")
    assert [digest_in_a_new_run(path) for _ in range(2)] == [digest("one")] * 2
    assert len(reads) == 2


def test_an_edit_that_keeps_size_and_mtime_is_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(file_index, "SETTLED_AFTER_NS", 0)
    (path := tmp_path / "A.lean").write_text("one")
    before = path.stat()
    digest_in_a_new_run(path)
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text("two")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert digest_in_a_new_run(path) == digest("two")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"A\.lean: cannot be read"):
        digest_in_a_new_run(tmp_path / "A.lean")
