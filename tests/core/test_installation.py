"""The package as users get it, in an environment of its own and away from this checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import REPOSITORY, Folder

PACKAGED = ("tracker", "templates", "obligations", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
WITNESS = """
    from tracker.witness import at_most, witness

    @witness("grows", n=range(9))
    def grows(n):
        at_most(n, n + 1)
"""
FILES = {
    "P.lean": "theorem grows (n : Nat) : n ≤ n + 1 := by omega",
    "obligations/theirs/mission.toml": '[nodes.grows]\nrole = "goal"\nlean = "grows"',
    "obligations/theirs/witnesses.py": WITNESS,
}
# Most imports are lazy, so only running a command shows that its dependencies are declared.
COMMANDS = (
    "build",
    "witness",
    "decls",
    "show grows",
    "tasks",
    "graph --format svg",
    "lock",
    "check",
    "diff",
    "site --out pages",
    "badge --out badges",
    "init --github",
)


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of_the_sources(destination):
    folder = Folder(destination)
    skipped = shutil.ignore_patterns(".lake", "__pycache__")
    for name in PACKAGED:
        if (REPOSITORY / name).is_dir():
            shutil.copytree(REPOSITORY / name, destination / name, ignore=skipped)
        else:
            shutil.copy(REPOSITORY / name, destination)
    folder.commit()
    return destination


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It holds nothing but what installing the package has brought."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", ".", cwd=folder)
    return folder


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_package_serves_another_project(lean, project, environment, tmp_path, way):
    sources = copy_of_the_sources(tmp_path / "sources")
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "uninstall", "--yes", "lean-obligations", cwd=tmp_path)
    assert not list(programs.glob("obligations*"))
    requirement = f"git+{sources.as_uri()}"
    if way == "wheel":
        run(programs / "pip", "wheel", "--no-deps", sources, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    run(programs / "pip", "install", "--no-compile", requirement, cwd=tmp_path)
    sources.rename(tmp_path / "gone")

    project.write(FILES)
    project.commit()
    for command in COMMANDS:
        run(programs / "obligations", *command.split(), cwd=project.root)
    (mission,) = json.loads(run(programs / "obligations", "status", "--json", cwd=project.root))["missions"]
    (node,) = mission["nodes"]
    assert (mission["id"], node["status"], node["witness"]["outcome"]) == ("theirs", "proved", "supported")
    assert "theirs" in (project.root / "pages/index.html").read_text(encoding="utf-8")
    assert not list(environment.rglob("hellinger-chain"))
