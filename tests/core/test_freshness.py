"""Kernel evidence counts only while everything that it came from is unchanged."""

import os
import shutil

import pytest

from tests.support import LAKEFILE, Folder

BASE = "theorem base : 1 + 1 = 2 := by decide\n"
HOLED = "theorem base : 1 + 1 = 2 := by  sorry\n"  # of the same size
SOURCES = {
    "lakefile.toml": LAKEFILE,
    "P.lean": "import P.Middle\nimport P.Apart\ntheorem top : 2 = 1 + 1 := middle.symm\n",
    "P/Base.lean": BASE,
    "P/Middle.lean": "import P.Base\ntheorem middle : 1 + 1 = 2 := base\n",
    "P/Apart.lean": "theorem apart : True := trivial\n",
}
ALL_PROVED = dict.fromkeys(("top", "base", "middle", "apart"), "proved")
LIBRARY = ".lake/build/lib/lean/P"


@pytest.fixture(scope="module")
def original(lean, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("original")).write(SOURCES)
    folder.run("build")
    return folder


@pytest.fixture
def built(original, tmp_path):
    return Folder(shutil.copytree(original.root, tmp_path / "a copy é"))


def proved(folder):
    return {name for name, status in folder.statuses().items() if status == "proved"}


def test_the_manifest_that_lake_creates_is_no_edit(original):
    assert (original.root / "lake-manifest.json").exists()
    assert original.statuses() == ALL_PROVED
    assert original.problems() == []


def test_an_edit_that_keeps_size_and_time_unproves_all_importers_until_undone(built):
    path = built.root / "P/Base.lean"
    before = path.stat()
    built.write({"P/Base.lean": HOLED})
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    assert built.statuses() == {
        "base": "open",
        "middle": "conditional",
        "top": "conditional",
        "apart": "proved",
    }
    assert "kernel for 1 of 4 modules; 3 changed" in built.run("status").stdout
    built.write({"P/Base.lean": BASE})
    assert built.statuses() == ALL_PROVED


@pytest.mark.parametrize("name", ["lakefile.toml", "lake-manifest.json", "lean-toolchain"])
def test_a_changed_setting_unproves_everything(built, name):
    with (built.root / name).open("a") as file:
        file.write("\n")
    assert proved(built) == set()


def test_a_deleted_import_unproves_its_importers_though_its_olean_stays(built):
    (built.root / "P/Base.lean").unlink()
    assert proved(built) == {"apart"}
    built.run("build", code=1)
    assert proved(built) == {"apart"}


def test_after_a_failed_build_only_what_did_build_is_proved(built):
    built.write(
        {
            "P/Base.lean": "theorem base : 1 + 1 = 3 := by decide\n",
            "P/Apart.lean": "theorem new : True := .intro\n",
        }
    )
    assert "P/Base.lean:1: error" in built.run("build", code=1).stdout
    assert (built.root / LIBRARY / "Middle.olean").exists()
    statuses = built.statuses()
    assert (statuses["base"], statuses["new"]) == ("broken", "proved")
    assert proved(built) == {"new"}
    assert {it["code"] for it in built.problems()} == {"build-failed", "lean-error"}
    built.write({"P/Base.lean": BASE})
    assert built.problems() == []


def test_building_one_target_does_not_vouch_for_stale_importers(built):
    built.write({"P/Base.lean": "theorem other : True := trivial\n"})
    built.run("build", "P.Base")
    assert proved(built) == {"other", "apart"}


def test_an_olean_from_another_source_is_refused(built):
    sound = (built.root / LIBRARY / "Base.olean").read_bytes()
    built.write({"P/Base.lean": HOLED})
    built.run("build", "P.Base")
    built.write({f"{LIBRARY}/Base.olean": sound})
    shutil.rmtree(built.root / ".obligations")
    built.run("build")
    assert proved(built) == {"apart"}
    assert "P/Base.lean" in [it["file"] for it in built.problems("unverified-module")]


@pytest.mark.parametrize("content", [HOLED, BASE], ids=["kept", "undone"])
def test_an_edit_during_the_build_is_not_confirmed(built, content):
    edit = f'#eval IO.FS.writeFile "P/Base.lean" "{content.strip()}\\n"\n'
    built.write({"P.lean": SOURCES["P.lean"] + edit})
    assert "edited during the build" in built.run("build").stdout
    assert proved(built) == {"apart"}


def test_an_excluded_import_still_counts(built):
    built.write({"obligations/config.toml": 'exclude = ["P/Base.lean"]'})
    built.run("build")
    assert proved(built) == {"top", "middle", "apart"}
    built.write({"P/Base.lean": HOLED})
    assert proved(built) <= {"apart"}


def test_a_proof_edit_in_a_module_file_reaches_importers_that_lake_does_not_rebuild(lean, project):
    header = "module\npublic axiom a : 1 = 1\n"
    project.write(
        {
            "P.lean": "module\npublic import P.A\npublic theorem top : 1 = 1 := inner\n",
            "P/A.lean": header + "public theorem inner : 1 = 1 := by decide\n",
        }
    )
    project.run("build")
    assert project.statuses()["top"] == "proved"
    project.write({"P/A.lean": header + "public theorem inner : 1 = 1 := by sorry\n"})
    project.run("build")
    assert project.statuses()["top"] == "conditional"


def test_a_file_that_stops_being_a_module_is_not_read_from_its_old_parts(lean, project):
    project.write({"P.lean": "module\npublic theorem t : 1 = 1 := by decide\n"})
    project.run("build")
    project.write({"P.lean": "#guard_msgs (drop all) in\ntheorem t : 1 = 2 := by decide\n"})
    project.run("build")
    assert project.statuses() == {"t": "open"}


def test_a_cache_that_git_tracks_is_not_believed(built):
    built.commit()
    assert built.statuses() == ALL_PROVED
    built.git("add", "--force", ".obligations")
    assert "git tracks it" in built.run("status").stderr
    assert proved(built) == set()


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[: len(data) // 2]])
def test_a_corrupt_cache_costs_only_a_build(built, damage):
    (file,) = (built.root / ".obligations").glob("*.sqlite")
    file.write_bytes(damage(file.read_bytes()))
    assert "corrupt" in built.run("status").stderr
    assert proved(built) == set()
    built.run("build")
    assert built.statuses() == ALL_PROVED
