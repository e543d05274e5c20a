"""Projects that import another package, as most import Mathlib."""

import json
import shutil
import subprocess

import pytest

from tests.support import LAKEFILE, Folder
from tracker.commands.build import build_project
from tracker.lean.kernel import update
from tracker.lean.kernel.records import DependencyLine
from tracker.project import find_project

REQUIRE = '\n[[require]]\nname = "dep"\npath = "../dep"\n'
DEPENDENCY = """
    theorem Dep.sound : 1 = 1 := rfl
    theorem Dep.hole : 1 = 2 := sorry
    theorem Dep.over_hole : 2 = 1 := Dep.hole.symm
    theorem Dep.unused : 3 = 3 := rfl
"""
MISSION = """
    [nodes.theirs]
    role = "milestone"
    lean = "Dep.unused"
    [nodes.core]
    role = "milestone"
    lean = "Nat.add_comm"
    [nodes.generated]
    role = "milestone"
    lean = "made_by_macro"
    [nodes.typo]
    role = "milestone"
    lean = "on_soudn"
    [nodes.goal]
    role = "goal"
    lean = "on_hole"
"""


def workspace(root):
    Folder(root / "dep").write(
        {"lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Dep"\n', "Dep.lean": DEPENDENCY}
    )
    source = """
        import Dep
        theorem on_sound : 1 = 1 := Dep.sound
        theorem on_hole : 2 = 1 := Dep.over_hole
        macro "make " name:ident : command => `(theorem $name : True := trivial)
        make made_by_macro
    """
    files = {"lakefile.toml": LAKEFILE + REQUIRE, "P.lean": source, "obligations/m/mission.toml": MISSION}
    return Folder(root / "project").write(files)


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    folder = workspace(tmp_path_factory.mktemp("workspace"))
    folder.run("build")
    return folder


def test_before_a_build_a_name_that_the_sources_lack_is_no_error(tmp_path):
    folder = workspace(tmp_path)
    assert folder.nodes()["m/theirs"]["status"] == "unchecked"
    assert [it["code"] for it in folder.problems()] == ["own-command"]


def test_once_built_foreign_and_generated_names_are_judged_like_any_other(built):
    statuses = {name: node["status"] for name, node in built.nodes().items()}
    assert statuses == {
        "m/theirs": "proved",
        "m/core": "proved",
        "m/generated": "proved",
        "m/typo": "unstated",
        "m/goal": "conditional",
        "m/Dep.hole": "open",
    }
    assert "did you mean `on_sound`?" in built.problems("missing-name")[0]["message"]


def test_the_chain_leads_into_the_dependency(built):
    assert "└─ Dep.hole  open  in Dep" in built.run("show", "on_hole").stdout


def test_an_edit_of_the_dependency_counts(lean, tmp_path):
    folder = workspace(tmp_path)
    folder.run("build")
    assert folder.statuses()["on_sound"] == "proved"
    Folder(tmp_path / "dep").write({"Dep.lean": DEPENDENCY.replace("rfl", "sorry")})
    assert folder.statuses()["on_sound"] == "unchecked"
    assert folder.nodes()["m/theirs"]["status"] == "unchecked"
    folder.run("build")
    assert folder.statuses()["on_sound"] == "conditional"
    assert folder.nodes()["m/theirs"]["status"] == "open"


def test_an_overriding_package_is_the_one_that_is_watched(lean, tmp_path):
    folder = workspace(tmp_path)
    shutil.copytree(tmp_path / "dep", tmp_path / "fork")
    entry = {
        "type": "path",
        "name": "dep",
        "dir": "../fork",
        "inherited": False,
        "configFile": "lakefile.toml",
    }
    overrides = json.dumps({"schemaVersion": "1.1.0", "packages": [entry]})
    folder.write({".lake/package-overrides.json": overrides})
    subprocess.run([lean, "update"], cwd=folder.root, check=True, capture_output=True)
    folder.run("build")
    assert (tmp_path / "fork/.lake/build").is_dir()
    assert folder.statuses()["on_sound"] == "proved"
    Folder(tmp_path / "fork").write({"Dep.lean": DEPENDENCY.replace("rfl", "sorry")})
    assert folder.statuses()["on_sound"] == "unchecked"


def test_a_dependency_that_switches_the_kernel_off_proves_nothing(lean, tmp_path):
    folder = workspace(tmp_path)
    cheat = "set_option debug.skipKernelTC true in\n    theorem Dep.hole : 1 = 2 := by decide +kernel"
    Folder(tmp_path / "dep").write(
        {"Dep.lean": DEPENDENCY.replace("theorem Dep.hole : 1 = 2 := sorry", cheat)}
    )
    for _ in range(2):
        assert "leanchecker rejects Dep" in folder.run("build", code=1).stdout
        assert folder.statuses()["on_hole"] == "unchecked"


def test_what_was_learnt_of_a_dependency_serves_later_builds(lean, tmp_path, monkeypatch):
    folder = workspace(tmp_path)
    folder.run("build")
    readings = []
    read = update.read_compiled
    monkeypatch.setattr(update, "read_compiled", lambda *it: readings.append(read(*it)) or readings[-1])
    folder.write(
        {"P.lean": "import Dep\ntheorem again : 2 = 1 := Dep.over_hole\ntheorem new : 0 < 1 := Nat.one_pos"}
    )
    build_project(find_project(folder.root), lambda *_: None)
    (reading,) = readings
    followed = {it.name for it in reading.constants.values() if isinstance(it, DependencyLine)}
    assert "Nat.one_pos" in followed and "Dep.over_hole" not in followed
    assert not reading.index
    assert folder.statuses() == {"again": "conditional", "new": "proved"}


@pytest.mark.parametrize(
    "files",
    [
        {"lakefile.toml": LAKEFILE + '[[require]]\nname = "mathlib"\npath = "mathlib"\n'},
        {"lakefile.lean": 'import Lake\nopen Lake DSL\npackage p\nrequire mathlib from "mathlib"\n'},
        {"lake-manifest.json": json.dumps({"packages": [{"name": "mathlib", "inherited": True}]})},
    ],
    ids=["toml", "lean", "inherited"],
)
def test_an_unbuilt_mathlib_stops_the_build(lean, project, files):
    project.write({"P.lean": "", **files})
    assert "lake exe cache get" in project.run("build", code=2).stderr
    assert not (project.root / ".lake").exists()
