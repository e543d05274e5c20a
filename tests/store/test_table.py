import multiprocessing
import os
from functools import cache

import pytest
from msgspec import msgpack

from tracker.parallel import map_on_all_cores
from tracker.store.cache import Cache
from tracker.store.table import Table


def test_large_tables_are_written_early_and_evidence_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.store.cache._TABLE_BYTES_HELD", 0)
    cache, other = Cache(tmp_path), Cache(tmp_path)
    cache.put("evidence", "M", "1", "proved")
    table = Table(cache, "rows", str)
    table.put("key", "stamp", msgpack.encode("value"))
    table.flush()
    assert [Table(other, "rows", str).get("key", stamp) for stamp in ("stamp", "other")] == ["value", None]
    assert other.get("evidence", "M", "1", str) is None
    cache.save()
    assert other.get("evidence", "M", "1", str) == "proved"
    cache.close()
    other.close()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="without `fork` there is one process")
def test_work_is_shared_and_that_of_a_dead_worker_is_done_again(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2}, raising=False)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    parent, numbers = os.getpid(), range(200)
    all_have_started = multiprocessing.get_context("fork").Barrier(3, timeout=60)
    wait_once = cache(all_have_started.wait)  # else the first process could take all the work
    pids = map_on_all_cores(lambda _: (wait_once(), b"%d" % os.getpid())[1], numbers, worth_it=True)
    assert len(set(pids)) == 3

    def work(number):
        return b"%d" % number if os.getpid() == parent else os._exit(1)

    assert list(map_on_all_cores(work, numbers, worth_it=True)) == [b"%d" % number for number in numbers]
