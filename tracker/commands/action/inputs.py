"""The Action's inputs, which `action.yml` passes as `OBLIGATIONS_*` variables."""

import os
from dataclasses import replace
from pathlib import Path

from tracker.commands.action.runner import variable
from tracker.errors import InputError
from tracker.files import digest
from tracker.project import Project, find_project

STATE_FOLDER = "obligations-state"  # what action.yml caches


def text(name: str) -> str:
    return os.environ.get(f"OBLIGATIONS_{name.upper().replace('-', '_')}", "").strip()


def choice(name: str, *choices: str) -> str:
    """An expression that has no value gives an empty input, which means the first choice."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise InputError(f"input `{name}`: `{text(name)}` is not understood; write {' or '.join(choices)}")
    return value


def flag(name: str, *, default: bool) -> bool:
    return choice(name, "true", "false") == "true" if text(name) else default


def path(name: str) -> Path:
    return Path(variable("GITHUB_WORKSPACE"), text(name))


def open_project() -> Project:
    """Its cache lies outside the checkout, where no commit can put anything."""
    if not path("directory").is_dir():
        raise InputError(
            f"input `directory`: no folder `{text('directory')}`; give it from the repository's top"
        )
    project = find_project(path("directory"))
    name = digest(os.path.relpath(project.root, variable("GITHUB_WORKSPACE")))[:8]
    return replace(project, cache_dir=Path(variable("RUNNER_TEMP"), STATE_FOLDER, name))
