"""Lake says which modules exist and where their files are. What it does not vouch for is no evidence."""

import shutil
import subprocess

import pytest

from tests.gate.support import Gated
from tests.support import LAKEFILE, Folder

THEOREM = "theorem t : 1 = 1 := rfl\n"
ON_Q = "import Q\ntheorem t : 1 = 1 := q\n"
Q = "theorem q : 1 = 1 := rfl\n"
LIBRARY_Q = '[[lean_lib]]\nname = "Q"\n'
REQUIRE = '[[require]]\nname = "dep"\npath = "../dep"\n'
COMPUTED = """
    import Lake
    open Lake DSL
    def whereIs : System.FilePath := ".." / "code"
    package p where
      buildDir := "out"
      leanLibDir := "compiled"
    @[default_target] lean_lib P where
      srcDir := whereIs
"""


def codes(folder):
    return {it["code"] for it in folder.problems()}


def dependency(root, lakefile="", files=None):
    return Folder(root / "dep").write(
        {"lakefile.toml": f'name = "dep"\n{lakefile}{LIBRARY_Q}', **(files or {"Q.lean": Q})}
    )


def test_settings_that_only_lake_can_work_out_are_asked_for_and_kept(lean, tmp_path):
    project = Gated(tmp_path / "p").write({"lakefile.lean": COMPUTED})
    code = Folder(tmp_path / "code").write({"P.lean": "axiom magic : False\n" + THEOREM})
    assert [it["line"] for it in project.problems("lakefile-guessed")] == [8]
    assert project.codes() == {"nothing-read"}
    project.run("build")
    assert project.run("decls", env={"PATH": ""}).stdout.count("../code/P.lean") == 2
    assert (project.statuses(), codes(project)) == ({"magic": "axiomatic", "t": "proved"}, set())
    code.write({"P.lean": THEOREM.replace("rfl", "by rfl")})
    assert project.statuses() == {"t": "unchecked"}


@pytest.mark.parametrize(
    "setting",
    [
        'srcDir := "a" / "b"',
        "globs := #[.submodules `A, `B.*, Glob.one `C]",
        "roots := #[`A]",
        "globs := `A.+",
    ],
)
def test_a_setting_that_is_written_out_is_no_guess(project, setting):
    project.write({"lakefile.lean": f"package p\nlean_lib P where\n  {setting}\n"})
    assert project.problems() == []


def test_of_two_files_for_one_module_the_one_that_lake_compiles_counts(lean, project):
    second = '[[lean_lib]]\nname = "Later"\nsrcDir = ".later"\nroots = ["P"]\n'
    project.write(
        {"lakefile.toml": LAKEFILE + second, "P.lean": THEOREM, ".later/P.lean": "theorem t : 1 = 1 := sorry"}
    )
    project.run("build", "+P")
    assert [(it["file"], it["status"], it["evidence"]) for it in project.decls()] == [
        (".later/P.lean", "open", "kernel")
    ]


@pytest.mark.parametrize("whose", ["project", "dependency"])
def test_the_compiled_file_of_a_dropped_library_is_no_evidence(lean, project, whose):
    owner = project if whose == "project" else Folder(project.root.parent / "dep")
    kept = LAKEFILE if whose == "project" else 'name = "dep"\n'
    project.write({"lakefile.toml": LAKEFILE + REQUIRE, "P.lean": ON_Q})
    owner.write({"lakefile.toml": kept + LIBRARY_Q, "Q.lean": Q})
    project.run("build")
    assert project.statuses()["t"] == "proved"
    owner.write({"lakefile.toml": kept, "Q.lean": Q.replace("rfl", "sorry")})
    assert "`Q` is imported, but Lake does not vouch" in project.run("build", code=1).stdout
    assert project.statuses()["t"] == "unchecked"


def test_a_dependency_whose_sources_lie_outside_its_folder_is_watched(lean, project):
    dependency(project.root.parent, 'srcDir = "../elsewhere"\n', {"../elsewhere/Q.lean": Q})
    project.write({"lakefile.toml": LAKEFILE + REQUIRE, "P.lean": ON_Q}).run("build")
    assert project.statuses() == {"t": "proved"}
    project.write({"../elsewhere/Q.lean": Q.replace("rfl", "sorry")})
    assert project.statuses() == {"t": "unchecked"}


def test_a_hole_is_followed_through_an_excluded_file(lean, project):
    project.write(
        {
            "obligations/config.toml": 'exclude = ["P/Between.lean"]',
            "P.lean": "import P.Between\ntheorem t : 1 = 1 := between",
            "P/Between.lean": "import P.Q\ntheorem between : 1 = 1 := q",
            "P/Q.lean": Q,
        }
    ).run("build")
    assert project.statuses() == {"t": "proved", "q": "proved"}
    project.write({"P/Q.lean": Q.replace("rfl", "sorry")})
    assert project.statuses()["t"] == "unchecked"
    project.run("build")
    assert project.statuses()["t"] == "conditional"


@pytest.mark.parametrize("restore", ["", "restoreAllArtifacts = false\n"], ids=["by lake", "by us"])
def test_what_comes_from_the_artifact_cache_is_evidence(lean, project, tmp_path, monkeypatch, restore):
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "artifacts"))
    settings = f"enableArtifactCache = true\n{restore}"
    dependency(tmp_path, settings, {"Q.lean": "module\npublic theorem q : 1 = 1 := by sorry"})
    project.write(
        {"lakefile.toml": settings + LAKEFILE + REQUIRE, "P.lean": ON_Q + "theorem u : True := .intro"}
    )
    subprocess.run([lean, "build"], cwd=project.root, check=True, capture_output=True)
    for folder in (project.root, tmp_path / "dep"):
        shutil.rmtree(folder / ".lake")
    project.run("build", "--recheck")
    assert '"synthetic": true' in (project.root / ".lake/build/lib/lean/P.trace").read_text()
    assert (project.statuses(), codes(project)) == ({"t": "conditional", "u": "proved"}, set())


def test_a_dependency_that_lake_checks_out_is_no_edit(lean, project, tmp_path):
    theirs = dependency(tmp_path)
    old = theirs.commit()
    require = f'[[require]]\nname = "dep"\ngit = "{theirs.root.as_posix()}"\nrev = "main"\n'
    project.write({"lakefile.toml": LAKEFILE + require, "P.lean": ON_Q}).run("build")
    new = theirs.write({"Q.lean": Q.replace("rfl", "sorry")}).commit()
    Gated(project.root).edit("lake-manifest.json", old, new).run("build")
    assert [(it["status"], it["evidence"]) for it in project.decls()] == [("conditional", "kernel")]


@pytest.mark.parametrize(
    "lakefile",
    [
        {"lakefile.toml": LAKEFILE + '[[require]]\nname = "mathlib"\npath = "../dep"\n'},
        {
            "lakefile.lean": "import Lake\nopen Lake DSL\npackage p\n"
            'require mathlib from ".." / "dep"\n@[default_target] lean_lib P'
        },
    ],
    ids=["toml", "lean"],
)
def test_a_built_mathlib_that_is_required_by_path_needs_no_manifest(lean, project, tmp_path, lakefile):
    files = {"lakefile.toml": 'name = "mathlib"\n[[lean_lib]]\nname = "Mathlib"\n', "Mathlib/Init.lean": ""}
    theirs = Folder(tmp_path / "dep").write(files)
    subprocess.run([lean, "build", "+Mathlib.Init"], cwd=theirs.root, check=True, capture_output=True)
    assert "1 of 1 module" in project.write({"P.lean": THEOREM, **lakefile}).run("build").stdout


def test_a_compiled_file_without_a_trace_is_compiled_again(lean, project):
    project.write({"P.lean": THEOREM}).run("build")
    olean = project.root / ".lake/build/lib/lean/P.olean"
    sound = olean.read_bytes()
    project.write({"P.lean": "#guard_msgs (drop all) in\ntheorem t : 1 = 1 := by fail"})
    olean.with_suffix(".trace").unlink()
    for file in (project.root / ".lake/build").rglob("P.*"):
        file.touch()
    project.run("build")
    assert olean.read_bytes() != sound
    assert project.statuses() == {"t": "open"}


def test_a_build_with_evidence_for_nothing_fails_and_says_why(lean, project):
    project.write({"lakefile.toml": 'name = "p"\n[[lean_lib]]\nname = "P"\n', "P.lean": THEOREM})
    result = project.run("build", code=1, env={"COLUMNS": "300"})
    assert "default target" in result.stdout
    project.run("build", "--all")
    project.write({"obligations/config.toml": 'exclude = ["P.lean"]'})
    assert "P.lean is excluded" in project.run("build", "P", code=1, env={"COLUMNS": "300"}).stdout
    assert "nothing-read" in Gated(project.root).codes()


def test_a_check_fails_where_all_the_lean_is_in_a_package_below(project):
    project.write({"inner/lakefile.toml": LAKEFILE, "inner/P.lean": THEOREM})
    assert "inner/P.lean" in Gated(project.root).findings()["nothing-read", None]


@pytest.mark.parametrize("target", ["P.t", "+P.Nope", "@p/+P.Nope:olean", "P:nofacet", "@nobody", "-x"])
def test_a_mistyped_target_is_a_bad_call_and_stores_nothing(lean, project, target):
    project.write({"P.lean": THEOREM})
    assert len(project.run("build", "--", target, code=2).stderr.splitlines()) <= 2
    assert project.problems() == []


def test_another_toolchain_than_the_one_asked_for_is_named(lean, project):
    if "elan" in lean:
        pytest.skip("elan would fetch the toolchain that is asked for")
    project.write({"P.lean": THEOREM, "lean-toolchain": "leanprover/lean4:v4.19.0\n"})
    assert "4.19.0" in project.run("build").stdout
    assert [it["file"] for it in project.problems("toolchain-mismatch")] == ["lean-toolchain"]
    assert project.statuses() == {"t": "proved"}


def test_the_file_of_the_library_that_was_built_counts_and_its_rival_is_watched(lean, project):
    libraries = (
        f'[[lean_lib]]\nname = "{it}"\nsrcDir = "{it.lower()}"\nroots = ["{it}", "Q"]\n' for it in "BA"
    )
    lakefile = 'name = "p"\ndefaultTargets = ["B", "A"]\n' + "".join(libraries)
    project.write({"lakefile.toml": lakefile, "a/A.lean": ON_Q, "b/B.lean": "", "a/Q.lean": Q, "b/Q.lean": Q})
    project.run("build")
    assert {it["name"]: (it["file"], it["status"]) for it in project.decls()}["q"] == ("b/Q.lean", "proved")
    for file in ("a/Q.lean", "b/Q.lean"):
        assert project.write({file: Q.replace("rfl", "sorry")}).statuses()["t"] != "proved"
        project.write({file: Q})
    project.write({"b/Q.lean": Q.replace("rfl", "sorry")}).run("build")
    assert project.statuses() == {"t": "conditional", "q": "open"}
