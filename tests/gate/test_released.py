"""What the first release stored goes on passing and guarding. `tests/data/released` was written by it."""

import shutil

import pytest

from tests.gate.support import LOCK, MISSION, Gated
from tests.support import DATA

BASE = ("--base", "HEAD")


@pytest.fixture(scope="module")
def original(lean, tmp_path_factory):
    project = Gated(shutil.copytree(DATA / "released", tmp_path_factory.mktemp("released") / "project"))
    project.run("build")
    project.commit()
    return project


@pytest.fixture
def released(original, tmp_path):
    return Gated(shutil.copytree(original.root, tmp_path / "project"))


def test_the_old_lock_passes_and_the_old_status_shows_no_change(released):
    assert "version = 1" in released.text(LOCK)
    assert released.verdict(*BASE)["findings"] == []
    assert released.changes(released.root / "status.json") == {}
    assert released.git("status", "--porcelain") == ""


def test_the_old_lock_guards_by_the_kernel(released):
    released.edit("P/Base.lean", "hidden := 7", "hidden := 8").edit("P/Base.lean", "Nat := 1", "Nat := 0")
    released.run("build")
    assert set(released.findings()) == {
        ("statement-changed", "m/seven_pos"),
        ("statement-changed", "m/secrets"),
    }


def test_a_relock_upgrades_it_and_needs_no_approval(released):
    assert released.lock().splitlines()[:-1] == ["basis    digests are now of algorithm 3"]
    assert "version = 3" in released.text(LOCK)
    assert released.verdict(*BASE)["findings"] == []


def test_an_upgrade_hides_no_change(released):
    released.edit("P/Base.lean", "| n + 1 => n", "| n + 1 => n * n").run("build")
    assert "`pred'` changed" in released.lock()
    assert set(released.findings(*BASE)) == {("statement-changed", "m/pred_one")}


def test_without_a_build_a_relock_keeps_the_old_digests(released):
    cache = (released.root / ".obligations").rename(released.root.parent / "aside")
    released.lock("--source")
    assert "kernel_algorithm = 1" in released.text(LOCK)
    shutil.rmtree(released.root / ".obligations")
    cache.rename(released.root / ".obligations")
    assert released.verdict(*BASE)["findings"] == []


def test_the_new_lock_passes_what_is_no_part_of_a_statement(released):
    released.lock()
    released.edit("P/Base.lean", "private def secret", "-- A comment.\nprivate def secret")
    released.edit("P/Base.lean", "define seven", "define six\ndefine seven")
    released.edit("P/Base.lean", "by decide", "by omega").edit("P.lean", ":= by decide)", ":= by omega)")
    released.edit("P/Base.lean", "instance :", "instance addSized :").run("build")
    assert released.verdict()["findings"] == []


def test_the_new_lock_sees_the_arguments_of_a_sorry_and_the_body_of_an_instance(released):
    released.lock()
    released.edit("P/Base.lean", "Nat) n", "Nat) 0").edit(
        "P/Base.lean", "⟨a.n + b.n, Nat.add_pos_left a.h _⟩", "⟨b.n + a.n, Nat.add_pos_left b.h _⟩"
    )
    released.run("build")
    findings = released.findings()
    assert set(findings) == {("statement-changed", "m/unknown_eq"), ("statement-changed", "m/sized")}
    assert "`unknown` changed" in findings["statement-changed", "m/unknown_eq"]
    assert "`instAddSized` changed" in findings["statement-changed", "m/sized"]


def test_a_definition_that_the_kernel_never_reaches_is_not_blamed(lean, tmp_path):
    source = """
        structure Other.S where
          n : Nat := 1
        structure S where n : Nat
        instance : Add S := ⟨fun a b => ⟨a.n + b.n⟩⟩
        theorem t (a : S) : (a + a).n = a.n + a.n := rfl
    """
    project = (
        Gated(tmp_path).sample().write({"P.lean": source, MISSION: '[nodes.t]\nrole = "goal"\nlean = "t"'})
    )
    project.run("build")
    project.lock()
    project.edit("P.lean", ":= 1", ":= 2").edit("P.lean", "⟨a.n + b.n⟩", "⟨b.n + a.n⟩").run("build")
    assert project.findings()["statement-changed", "m/t"].endswith("`instAddS` changed")
