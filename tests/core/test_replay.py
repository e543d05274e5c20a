"""A plain `build` replays whatever could have been added with the kernel off."""

import pytest

from tests.support import LAKEFILE, Folder
from tracker.commands.build import build_project
from tracker.lean.kernel import suspects
from tracker.project import find_project

COMPUTED_NAME = """\
import Lean
open Lean Elab Command
run_cmd liftCoreM <| withOptions (·.setBool (.str `debug ("skip" ++ "Kernel" ++ "TC")) true) do
  addDecl <| .thmDecl {
    name := `no, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro }
"""
NAMED = "set_option debug.skipKernelTC true in\ntheorem no : False := by decide +kernel\n"
THEOREM = "theorem t : 1 = 2 := no.elim\n"


def requiring(project, name, folder, source):
    package = Folder(project.root / folder)
    package.write({"lakefile.toml": f'name = "{name}"\n[[lean_lib]]\nname = "Q"\n', "Q.lean": source})
    requirement = f'[[require]]\nname = "{name}"\npath = "{folder}"\n'
    return project.write({"lakefile.toml": LAKEFILE + requirement, "P.lean": f"import Q\n{THEOREM}"})


def test_an_option_whose_name_is_computed_is_caught(lean, project):
    built = project.write({"P.lean": COMPUTED_NAME + THEOREM}).run("build", code=1)
    assert "leanchecker rejects P" in built.stdout
    assert project.statuses()["t"] == "unchecked"


@pytest.mark.parametrize(
    ("name", "folder", "source"),
    [
        ("dep", "../dep", COMPUTED_NAME),
        ("mathlib", "inside", COMPUTED_NAME),
        ("mathlib", "../mathlib", NAMED),
    ],
    ids=["any dependency", "a Mathlib inside the project", "a Mathlib that names the option"],
)
def test_it_is_caught_in_a_dependency_too(lean, project, name, folder, source):
    built = requiring(project, name, folder, source).run("build", "--build-deps", code=1)
    assert "leanchecker rejects Q" in built.stdout
    assert project.statuses() == {"t": "unchecked"}


def test_a_mathlib_that_is_not_among_the_projects_files_is_not_replayed(lean, project, monkeypatch):
    replayed, replay = [], suspects.replay
    monkeypatch.setattr(
        suspects, "replay", lambda lake, oleans, tell: replayed.extend(oleans) or replay(lake, oleans, tell)
    )
    requiring(project, "mathlib", "../mathlib", "theorem no : False := sorry")
    build_project(find_project(project.root), lambda *_: None, build_dependencies=True)
    assert (replayed, project.statuses()) == (["P"], {"t": "conditional"})


def test_a_native_proof_that_cannot_be_replayed_hides_no_other_fault(lean, project):
    native = "def yes := true\ntheorem native : yes = true := Lean.ofReduceBool yes true rfl\n"
    project.write({"P/Sound.lean": native, "P/Unsound.lean": f"namespace N\n{native}{NAMED}"}).run(
        "build", code=1
    )
    statuses = project.statuses()
    assert [statuses[name] for name in ("yes", "native", "N.no")] == ["proved", "axiomatic", "unchecked"]


def test_only_changed_modules_are_replayed_unless_all_are_asked_for(lean, project):
    project.write({"P.lean": "theorem t : 1 = 1 := rfl"})
    replayed = ["Replaying" in project.run("build", *options).stderr for options in ((), (), ["--recheck"])]
    assert replayed == [True, False, True]
    assert project.statuses() == {"t": "proved"}
