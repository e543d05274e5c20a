"""Gives a statement that is kept apart from its proofs the status of its best solution."""

from typing import Any

from tracker.model import Problem
from tracker.project import Project


def resolve_solutions(project: Project, sources: Any, declarations: Any) -> list[Problem]:
    return []
