"""`status --json`. Users save it, so keys may be added but none changed or removed."""

from typing import Any

import msgspec

from tracker.analysis.dag.selection import only_mission
from tracker.gate.baseline import STATUS_SCHEMA, extras_to_save
from tracker.gate.project_state import ProjectState
from tracker.lean.names import split_key
from tracker.model import Mission, Node, Problem, Snapshot
from tracker.problems import CODES
from tracker.reports.coverage import decided
from tracker.workspace import Workspace


def saved_status(workspace: Workspace, mission: str | None = None) -> dict[str, Any]:
    """With `baseline`: what `diff` needs beyond the statuses."""
    snapshot = workspace.snapshot if mission is None else only_mission(workspace.snapshot, mission)
    baseline = extras_to_save(ProjectState(workspace), None if mission is None else snapshot.missions[0].id)
    return status_document(snapshot) | {"baseline": msgspec.to_builtins(baseline)}


def status_document(snapshot: Snapshot) -> dict[str, Any]:
    freshness = snapshot.freshness
    return {
        "schema": STATUS_SCHEMA,
        "project": snapshot.name,
        "modules": {
            "total": freshness.modules,
            "current": freshness.current,
            "stale": freshness.stale,
            "failed": freshness.failed,
        },
        "declarations": snapshot.totals,
        "missions": [_mission(mission) for mission in snapshot.missions],
        "problems": [problem_document(problem) for problem in snapshot.problems],
    }


def problem_document(problem: Problem) -> dict[str, Any]:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "file": problem.file,
        "line": problem.line,
        "message": problem.message,
        "node": problem.node or None,
        "evidence": problem.evidence,
        "remedy": CODES[problem.code].remedy if problem.code in CODES else None,
    }


def _mission(mission: Mission) -> dict[str, Any]:
    nodes = [_node(node) for node in mission.nodes]
    witnesses = {
        "nodes": sum(mission.witnesses.values()),
        "decided": decided(mission.witnesses),
        "counts": mission.witnesses,
        "blockers": mission.blockers,
    }
    return {
        "id": mission.id,
        "title": mission.title,
        "counts": mission.counts,
        "witnesses": witnesses,
        "leading_goals": msgspec.to_builtins(mission.leading_goals),
        "nodes": nodes,
    }


def _node(node: Node) -> dict[str, Any]:
    witness = node.witness
    reason = {"reason": witness.detail} if witness.is_undecided else {}
    codes = list(dict.fromkeys(finding.code for finding in witness.open_findings))
    return {
        "id": node.id,
        "role": node.plan.role,
        "declared": node.declared,
        "title": node.plan.title,
        "lean": [split_key(name)[1] for name in node.plan.lean],
        "status": node.status,
        "evidence": node.evidence,
        "planned_uses": node.planned_uses,
        "actual_uses": node.actual_uses,
        "witness": {"outcome": witness.outcome}
        | witness.origin_json
        | reason
        | ({"findings": codes} if codes else {}),
        "coverage": node.coverage,
        "assignee": node.plan.assignee,
        "tags": node.plan.tags,
        "difficulty": node.plan.difficulty,
        "priority": node.plan.priority,
        "hold": node.plan.hold,
        "outside_plan": node.outside_plan,
    }
