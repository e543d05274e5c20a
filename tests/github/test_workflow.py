import json
import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest
import yaml

from tests.github.runner import ACTION, expand
from tests.support import LAKEFILE, REPOSITORY, Folder, require
from tracker.commands.workflow import WORKFLOW, write_workflow
from tracker.project import find_project

ZIZMOR = ("zizmor", "--offline", "--strict-collection", "--persona=pedantic")
COMMIT = "0123456789" * 4
NEEDS_LIBRARY = """\
#!/bin/sh
case "$LD_LIBRARY_PATH" in */x64/lib*) ;; *) exit 127 ;; esac
if [ "$3" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin/python"; fi
"""
PAGES = {
    ".github/workflows/blueprint.yml": "jobs:\n  a:\n    steps:\n      - uses: actions/deploy-pages@v5\n"
}


@pytest.fixture
def installed_from(monkeypatch):
    def pretend(origin):
        package = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
        monkeypatch.setattr("tracker.commands.workflow.distribution", lambda _: package)

    return pretend


def written(folder):
    return yaml.safe_load((folder.root / WORKFLOW).read_text(encoding="utf-8"))


def our_step(folder):
    return next(it for it in written(folder)["jobs"]["check"]["steps"] if it.get("id") == "obligations")


def assert_clean(folder, linter, *arguments):
    command = [require(linter), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_action_and_our_own_workflows_are_lint_clean():
    workflows = list((REPOSITORY / ".github/workflows").iterdir())
    assert_clean(REPOSITORY, *ZIZMOR, "action.yml", *workflows)
    assert_clean(REPOSITORY, "actionlint", *workflows)


@pytest.mark.parametrize("files", [{}, PAGES])
def test_the_generated_workflow_is_lint_clean_and_fits_the_action(project, installed_from, files):
    installed_from({"url": "https://github.com/example-org/tool.git", "vcs_info": {"commit_id": COMMIT}})
    project.write(files | {"obligations/requirements.txt": "numpy\n"}).commit()
    write_workflow(find_project(project.root))
    assert our_step(project)["uses"] == f"example-org/tool@{COMMIT}"
    assert_clean(project.root, *ZIZMOR, WORKFLOW)
    assert_clean(project.root, "actionlint", WORKFLOW)

    # actionlint checks inputs and outputs only against an action that it can read.
    shutil.copy(REPOSITORY / "action.yml", project.root)
    path = project.root / WORKFLOW
    path.write_text(path.read_text().replace(f"example-org/tool@{COMMIT}", "./"))
    assert_clean(project.root, "actionlint", WORKFLOW)


def test_no_expression_becomes_script_text():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_the_python_that_is_set_up_finds_its_library_in_every_step(tmp_path):
    """This stand-in fails as Python does in a container, and makes a copy of itself for an environment."""
    python = Folder(tmp_path).write({"x64/bin/python": NEEDS_LIBRARY}).root / "x64/bin/python"
    python.chmod(0o755)
    install, *later = (step for step in ACTION["runs"]["steps"] if "run" in step)
    contexts = {"steps": {"python": {"outputs": {"python-path": str(python)}}}, "runner": {}, "inputs": {}}
    variables = {name: expand(value, contexts) for name, value in install["env"].items()}
    variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": str(tmp_path / "output")}
    subprocess.run(
        ["bash", "-e", "-c", install["run"]],
        env=os.environ | variables | {"LD_LIBRARY_PATH": "/own"},
        check=True,
    )
    outputs = dict(line.split("=") for line in (tmp_path / "output").read_text().splitlines())
    contexts["steps"]["install"] = {"outputs": outputs}
    assert {expand(step["env"]["LD_LIBRARY_PATH"], contexts) for step in later} == {
        f"{tmp_path}/x64/lib:/own"
    }


def test_it_follows_the_layout_and_the_branch(tmp_path):
    top = Folder(tmp_path).write(
        {"é: #1/obligations/config.toml": 'lean_root = "lean"', "é: #1/lean/lakefile.toml": LAKEFILE}
    )
    top.commit()
    top.git("branch", "-m", "master")
    top.git("checkout", "-b", "add-the-workflow")
    said = Folder(tmp_path / "é: #1").run("init", "--github").stdout
    assert "lean-action needs lean-toolchain and lake-manifest.json" in said
    workflow = written(top)
    assert workflow[True]["push"]["branches"] == ["master"]  # YAML reads the key `on` as true
    assert workflow["jobs"]["check"]["steps"][1]["with"]["lake-package-directory"] == "é: #1/lean"
    assert our_step(top)["with"]["directory"] == "é: #1"
    assert "deploy" in workflow["jobs"]


@pytest.mark.parametrize(
    ("action", "label", "approved"),
    [
        ("labeled", "statements-approved", "true"),
        ("labeled", "other", "false"),
        ("unlabeled", "statements-approved", "false"),
        ("synchronize", "", "false"),
        ("reopened", "", "false"),
    ],
)
def test_a_label_that_stays_on_approves_no_later_push(project, action, label, approved):
    write_workflow(find_project(project.root))
    pull = {"labels": [{"name": "statements-approved"}]}
    event = {"action": action, "label": {"name": label}, "pull_request": pull}
    assert expand(our_step(project)["with"]["approve"], {"github": {"event": event}}) == approved


def test_it_replaces_neither_a_workflow_nor_a_site(project):
    assert "would replace the site of blueprint.yml" in project.write(PAGES).run("init", "--github").stdout
    assert list(written(project)["jobs"]) == ["check"]
    project.write({WORKFLOW: "name: Mine\n"})
    assert "Kept" in project.run("init", "--github").stdout
    assert written(project) == {"name": "Mine"}


def test_the_action_is_named_by_the_clone_that_it_was_installed_from(project, installed_from, tmp_path):
    clone = Folder(tmp_path / "a clone")
    commit = clone.commit()
    clone.git("remote", "add", "origin", "https://me:secret@github.com/example-org/tool.git")
    installed_from({"url": clone.root.as_uri(), "dir_info": {}})
    write_workflow(find_project(project.root))
    assert our_step(project)["uses"] == f"example-org/tool@{commit}"


def test_an_unknown_origin_is_asked_for(project, installed_from):
    installed_from(None)
    assert "Put in the repository and commit" in write_workflow(find_project(project.root))[1]
    assert our_step(project)["uses"] == "_OWNER_/_REPOSITORY_@_COMMIT_"
