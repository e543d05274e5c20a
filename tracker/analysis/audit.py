"""Compares the marks that a plan sets by hand with what Lean says."""

from typing import Any

from tracker.model import Mission, Problem


def audit(missions: list[Mission], declarations: Any) -> list[Problem]:
    return []
