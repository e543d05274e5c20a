"""Which files are the project."""

import pytest

from tests.support import LAKEFILE, Folder

THEOREM = "theorem t : True := trivial\n"
TOML = """
    name = "p"
    testDriver = "Checks"
    [[lean_lib]]
    name = "A"
    srcDir = "src"
    [[lean_lib]]
    name = "Other"
    roots = ["B", "A"]
    srcDir = "src"
    [[lean_lib]]
    name = "Checks"
    globs = ["Checks.+"]
    [[lean_exe]]
    name = "tool"
    root = "Main"
"""
LEAN = """
    import Lake
    open Lake DSL
    package p
    -- lean_lib Scratch
    @[default_target] lean_lib «A» where
      srcDir := "src"
    lean_lib Other { roots := #[`B, `A], srcDir := "src" }
    @[test_driver]
    lean_lib Checks where
      globs := #[.submodules `Checks]
    lean_exe tool where root := `Main
"""
FILES = ("src/A.lean", "src/A/Deep/Er.lean", "src/B.lean", "Checks/One.lean", "Main.lean", "Scratch.lean")
STRANGERS = (".lake/packages/q/A.lean", "src/A/Nested/X.lean", "src/A/Nested/lakefile.lean")


def modules(folder):
    return sorted(row["module"] for row in folder.decls())


@pytest.mark.parametrize("lakefile", [{"lakefile.toml": TOML}, {"lakefile.lean": LEAN}], ids=["toml", "lean"])
def test_the_project_is_what_the_lakefile_declares(tmp_path, lakefile):
    folder = Folder(tmp_path).write(lakefile | dict.fromkeys(FILES + STRANGERS, THEOREM))
    assert modules(folder) == ["A", "A.Deep.Er", "B", "Checks.One", "Main"]
    assert folder.json("status")["declarations"] == {"unchecked": 4}


def test_a_bare_folder_is_a_project_that_cannot_be_built(tmp_path):
    folder = Folder(tmp_path).write({"One.lean": THEOREM, "my dir/Twö.lean": THEOREM})
    assert modules(folder) == ["One", "«my dir».Twö"]
    assert "no lakefile" in folder.run("build", code=2).stderr


def test_the_root_is_found_from_below_and_the_config_outranks_a_lakefile(tmp_path):
    config = 'lean_root = "lean"\nexclude = ["**/Old"]'
    files = {"lean/P.lean": THEOREM, "lean/P/Old/X.lean": THEOREM, "lean/lakefile.toml": LAKEFILE}
    Folder(tmp_path).write({"obligations/config.toml": config, **files})
    assert [row["file"] for row in Folder(tmp_path / "lean/P").decls()] == ["lean/P.lean"]


def test_symlink_loops_are_walked_once(project):
    project.write({"P/A.lean": THEOREM})
    (project.root / "P/Loop").symlink_to(project.root / "P")
    (project.root / "P/Self.lean").symlink_to("Self.lean")
    assert modules(project) == ["P.A"]


def test_a_default_library_without_a_root_file_builds(lean, project):
    project.write({"P/A.lean": THEOREM}).run("build")
    assert project.statuses() == {"t": "proved"}


def test_a_module_whose_name_lean_quotes_is_found_by_its_import(project):
    user = "import P.«定理»\ntheorem user : False := hole\n"
    project.write({"P/定理.lean": "theorem hole : False := sorry\n", "P.lean": user})
    assert {row["module"]: row["status"] for row in project.decls()} == {
        "P": "conditional",
        "P.«定理»": "open",
    }
    assert "hole  open" in project.run("show", "P.定理:hole").stdout
