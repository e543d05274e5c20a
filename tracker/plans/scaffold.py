"""Writing new missions, never over anything."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import tomlkit

from tracker.errors import InputError
from tracker.files import read_text, templates_dir, write_text
from tracker.plans.blueprint.records import PLAN_ID as BLUEPRINT
from tracker.plans.briefs.mission import draft_mission, slug, unique
from tracker.plans.briefs.sections import split_briefs
from tracker.plans.inputs import is_inside
from tracker.plans.mission_file import FILE_NAME
from tracker.plans.statements.records import PLAN_ID as STATEMENTS
from tracker.project import Project

MAX_BRIEF_CHARACTERS = 2_000_000
DEFAULT_MISSION = "main"
IMPORTED = (BLUEPRINT, STATEMENTS)


@dataclass
class Scaffold:
    missions: dict[str, dict[str, str]]  # by mission, the text of each file
    warnings: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)  # the ids of those that were found in the project


class FoundGoal(NamedTuple):
    id: str
    lean: str = ""  # an imported plan has its own


def from_goals(mission: str, goals: list[FoundGoal]) -> Scaffold:
    """Without any, it is a template to fill in."""

    def filled(name: str) -> str:
        return read_text(templates_dir() / "init" / name, name).replace("MISSION", mission)

    if mission in IMPORTED:
        files = {FILE_NAME: filled("additions.toml")}
    else:
        files = {FILE_NAME: filled("goals.toml" if goals else FILE_NAME), "README.md": filled("README.md")}
    for goal in goals:
        keys = {"role": "goal"} | ({"lean": goal.lean} if goal.lean else {})
        files[FILE_NAME] += "\n" + tomlkit.dumps({"nodes": {goal.id: keys}})
    return Scaffold({mission: files}, goals=[goal.id for goal in goals])


def from_briefs(text: str, file: str, mission: str | None) -> Scaffold:
    """A mission for each brief, called after its title unless the only one is given a name."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        raise InputError(f"{file}: longer than the limit of {MAX_BRIEF_CHARACTERS:,} characters; split it")
    briefs = split_briefs(text)
    if not briefs:
        remedy = "put headings such as `Motivation`, `Goal: <title>` and `Milestones` on lines of their own"
        raise InputError(f"{file}: no brief found; {remedy}")
    if mission and len(briefs) > 1:
        raise InputError(
            f"{file}: holds {len(briefs)} briefs; leave out the name `{mission}`, or split the file"
        )
    scaffold, taken = Scaffold({}), set(IMPORTED)
    for draft in map(draft_mission, briefs):
        name = mission or unique(slug(draft.title) or slug(Path(file).stem) or DEFAULT_MISSION, taken)
        scaffold.missions[name] = {FILE_NAME: draft.mission_file(), "README.md": draft.readme()}
        scaffold.warnings += (f"{file}:{line}: {message}" for line, message in draft.warnings)
    return scaffold


def check_mission_id(mission: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,99}", mission):
        raise InputError(
            f"`{mission}` cannot name a mission; use letters, digits and `-`, as in `main-theorem`"
        )


def write_missions(project: Project, scaffold: Scaffold) -> list[str]:
    """Gives the files written, and adds a warning for each that was there before."""
    written, kept = [], []
    for mission, files in scaffold.missions.items():
        folder = project.missions_dir / mission
        if not is_inside(project, folder):
            raise InputError(f"{project.relative(folder)}: links outside the project; remove the link")
        if os.path.lexists(folder / FILE_NAME):
            kept.append(project.relative(folder / FILE_NAME))
            continue
        # The mission's own file comes last, so that an interrupted run can be repeated.
        for name, text in reversed(files.items()):
            file = project.relative(folder / name)
            if os.path.lexists(folder / name):
                kept.append(file)
                continue
            try:
                write_text(folder / name, text)
            except OSError as error:
                raise InputError(f"{file}: cannot be written ({error.strerror}); check the folder") from None
            written.append(file)
    if not written:
        raise InputError(f"{kept[0]}: already exists; edit it, or give the new mission another name")
    scaffold.warnings += (f"{file}: already exists, and is left as it is" for file in kept)
    return written
