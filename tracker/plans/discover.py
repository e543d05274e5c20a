"""Finds every plan that a project has, with no configuration."""

from pathlib import Path

from tracker.lean.source.index import SourceIndex
from tracker.model import Plan
from tracker.plans.blueprint.plan import Blueprint
from tracker.plans.inputs import read_inside
from tracker.plans.mission_file import FILE_NAME, read_mission
from tracker.plans.statements.plan import complete, named_statements, statements_plan
from tracker.plans.statements.records import PLAN_ID as STATEMENTS
from tracker.plans.statements.records import Catalogue
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.toml_input import TomlFile


def read_plans(project: Project, sources: SourceIndex, cache: Cache, catalogue: Catalogue) -> list[Plan]:
    """The plans in the order of their ids."""
    folders = sorted(Path(entry) for entry in project.disk.entries(project.missions_dir))
    files = {
        folder.name: TomlFile(read_inside(project, path), project.relative(path))
        for folder in folders
        if project.disk.is_file(path := folder / FILE_NAME)
    }
    plans = {plan.id: plan for plan in [Blueprint(project, sources, cache).plan()] if plan}
    if catalogue.statements and STATEMENTS in files:
        plans[STATEMENTS] = statements_plan(catalogue)
    for plan_id, file in files.items():
        plans[plan_id] = read_mission(plan_id, file, plans.get(plan_id))
    if catalogue.statements:
        if not any(named_statements(plan, catalogue) for plan in plans.values()):
            plans[STATEMENTS] = statements_plan(catalogue)
        for plan in plans.values():
            complete(plan, catalogue, sources)
    for folder in folders:
        if folder.name in plans and project.disk.is_file(path := folder / "README.md"):
            plans[folder.name].readme = read_inside(project, path)
    return [plans[plan_id] for plan_id in sorted(plans)]
