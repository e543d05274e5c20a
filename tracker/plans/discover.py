"""Finds every plan that a project has, with no configuration."""

from typing import TYPE_CHECKING

from tracker.cache import Cache
from tracker.model import Plan
from tracker.plans.blueprint.plan import read_blueprint
from tracker.plans.inputs import is_file, read_inside
from tracker.plans.mission_file import FILE_NAME, read_mission
from tracker.project import Project
from tracker.toml_input import TomlFile

if TYPE_CHECKING:
    from tracker.lean.source.index import SourceIndex


def read_plans(project: Project, sources: "SourceIndex", cache: Cache) -> list[Plan]:
    """The plans in the order of their ids."""
    plans = {plan.id: plan for plan in [read_blueprint(project, sources, cache)] if plan}
    folders = sorted(project.missions_dir.iterdir()) if project.missions_dir.is_dir() else []
    for folder in folders:
        if is_file(path := folder / FILE_NAME):
            file = TomlFile(read_inside(project, path), project.relative(path))
            plans[folder.name] = read_mission(folder.name, file, plans.get(folder.name))
        if folder.name in plans and is_file(path := folder / "README.md"):
            plans[folder.name].readme = read_inside(project, path)
    return [plans[plan_id] for plan_id in sorted(plans)]
