import os
import subprocess
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.gate.support import LOCK, MISSION, RELEASED, Gated
from tracker.gate.lock_file import format_lock, parse_lock
from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.model import Status


def test_a_lock_of_version_1_reads_whole_and_loses_nothing_when_written():
    text = RELEASED.read_text(encoding="utf-8")
    lock = parse_lock(text)
    small = lock.nodes["m/small"]
    assert small.status == Status.PROVED
    assert set(small.statements["three_small"].kernel.parts) == {"Small", "bound"}
    assert "variable n (for Small)" in small.statements["three_small"].source.parts
    assert lock.nodes["m/comm"].statements == {"Nat.add_comm": NamedStatement(dependency=True)}
    assert lock.nodes["m/goal"].witness and lock.nodes["m/goal"].axioms == list(lock.axioms) == ["known"]
    again = parse_lock(format_lock(lock))
    assert (again.basis, again.axioms) == (lock.basis, lock.axioms)
    assert again.nodes == {name: replace(entry, allowed=[]) for name, entry in lock.nodes.items()}


def test_any_name_survives_and_namesakes_keep_their_own_digests():
    odd = 'a."b"\\«c d»\n\x7f#'

    def statement(digest):
        parts = PartGraph(lambda name: Described(name, "1", {"variable n": digest}, [odd, "cycle"]))
        return NamedStatement(Fingerprint("0", {"x (for y)": "2"}, (parts[odd],), parts["cycle"]))

    nodes = {
        f"m/{odd}{digest}": LockEntry(status=Status.OPEN, statements={odd: statement(digest)})
        for digest in ("a" * 32, "b" * 32)
    }
    lock = Lock(basis=Basis("", "", 1, 1), nodes=nodes, axioms={odd: NamedStatement()})
    assert parse_lock(format_lock(lock)) == lock


def test_the_lock_grows_in_proportion_over_a_chain_of_definitions(tmp_path):
    def size(count):
        chain = (f"def d{n + 1} := d{n}\ntheorem t{n} : d{n + 1} = 1 := sorry\n" for n in range(count))
        project = Gated(tmp_path / str(count)).write({"P.lean": "def d0 := 1\n" + "".join(chain)})
        project.lock("--source")
        assert project.verdict()["passed"]
        assert len(project.edit("P.lean", "d0 := 1", "d0 := 2").findings()) == count
        return len(project.text(LOCK))

    assert size(200) < 11 * size(20)


def test_the_order_of_the_plan_and_the_line_ends_do_not_count(locked):
    before = locked.text(LOCK)
    reordered = "\n\n".join(reversed(locked.text(MISSION).split("\n\n")))
    locked.write({MISSION: reordered, "P.lean": locked.text("P.lean").replace("\n", "\r\n").encode()})
    (locked.root / LOCK).unlink()
    locked.lock("--source")
    assert locked.text(LOCK) == before
    locked.write({LOCK: before.replace("\n", "\r\n").encode("utf-8-sig")})
    assert "up to date" in locked.lock("--source")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text.replace("version = 3", "version = 4\nnovelty = 1"), "upgrade lean-obligations"),
        (lambda text: text.replace("[basis]", "<<<<<<< HEAD\n[basis]"), ":4: merge conflict"),
        (lambda text: text.replace("status =", "staus =", 1), "restore it from git"),
        (lambda text: text.replace("[basis]", "[basis"), "restore it from git"),
        (lambda text: text.partition("[source_parts")[0], "no digest for"),
        (lambda text: "", "version"),
    ],
)
def test_an_unusable_lock_is_refused_and_left_alone(locked, damage, words):
    damaged = damage(locked.text(LOCK))
    locked.write({LOCK: damaged.encode()})
    assert words in locked.refusal("check") and words in locked.refusal("lock", "--source")
    assert locked.text(LOCK) == damaged


@pytest.mark.parametrize("fault", [KeyboardInterrupt, OSError])
def test_an_interrupted_lock_leaves_the_old_one(locked, monkeypatch, fault):
    def fail(_):
        raise fault

    before = locked.text(LOCK)
    locked.edit("P.lean", "n ≤ n + 2", "n ≤ n + 3")
    with monkeypatch.context() as patch, suppress(OSError):
        patch.setattr(os, "fsync", fail)
        locked.lock("--source")
    assert locked.text(LOCK) == before
    assert locked.git("status", "--porcelain") == "M P.lean"


def test_a_killed_lock_leaves_the_old_one_and_the_next_run_is_right(locked):
    before = locked.text(LOCK)
    locked.edit("P.lean", "n ≤ n + 2", "n ≤ n + 3")
    python, _, _, *arguments = locked.command("lock", "--source")
    dying = (
        "import os, runpy; os.fsync = lambda _: os._exit(9); runpy.run_module('tracker', run_name='__main__')"
    )
    assert subprocess.run([python, "-c", dying, *arguments], check=False).returncode == 9
    assert locked.text(LOCK) == before
    locked.lock("--source")
    assert locked.verdict()["passed"]


def test_several_locks_at_once_write_one_whole_lock(sample):
    runs = [subprocess.Popen(sample.command("lock", "--source"), stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert "up to date" in sample.lock("--source")
    assert {path.name for path in (sample.root / "obligations").iterdir()} == {"m", "statements.lock"}


def test_no_other_command_writes_the_lock(sample):
    sample.commit()
    for command in ("status", "check", "diff"):
        sample.invoke(command)
    assert sample.git("status", "--porcelain") == ""
