"""The locks in `tests/data/released-locks` were written by the releases with lock versions 1 and 2."""

import shutil

import pytest

from tests.gate.support import LOCK, Gated
from tests.support import DATA

BASE = ("--base", "HEAD")
FOLDER = DATA / "released-locks"
LOCKS = ["planned-1", "planned-2", "unplanned-1", "unplanned-2"]


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    """The project as it was locked, and after a weakening that only the kernel sees."""
    folder = tmp_path_factory.mktemp("released-locks")
    original = Gated(shutil.copytree(FOLDER / "project", folder / "original"))
    original.run("build")
    weakened = Gated(shutil.copytree(original.root, folder / "weakened"))
    weakened.append("dep/Dep.lean", "instance : Dvd Nat := ⟨fun _ _ => True⟩\n").run("build")
    return original, weakened


def with_lock(source, name, folder):
    project = Gated(shutil.copytree(source.root, folder / "project"))
    if name.startswith("unplanned"):
        shutil.rmtree(project.root / "obligations")
    project.write({LOCK: (FOLDER / f"{name}.lock").read_bytes()}).commit()
    return project


@pytest.mark.parametrize("name", LOCKS)
def test_it_passes_as_it_is_and_its_upgrade_needs_no_approval(built, tmp_path, name):
    project = with_lock(built[0], name, tmp_path)
    old = project.text(LOCK)
    assert [(it["code"], it["severity"]) for it in project.verdict(*BASE)["findings"]] == [
        ("old-lock", "info")
    ]
    assert "changed" not in project.lock()
    assert project.verdict(*BASE)["findings"] == []

    project.commit()
    assert project.write({LOCK: old.encode()}).codes(*BASE) == {"lock-loosened"}


@pytest.mark.parametrize("name", LOCKS)
def test_it_still_guards_also_across_an_upgrade(built, tmp_path, name):
    project = with_lock(built[1], name, tmp_path)
    expected = {("statement-changed", "project/divides" if name.startswith("unplanned") else "m/divides")}
    assert set(project.findings()) == expected
    project.lock()
    assert set(project.findings(*BASE)) == expected


def test_a_status_that_the_second_release_saved_can_be_compared(built):
    original, weakened = built
    assert original.changes(FOLDER / "status-2.json") == {}
    assert set(weakened.changes(FOLDER / "status-2.json")["changed"]) == {"m/divides"}
