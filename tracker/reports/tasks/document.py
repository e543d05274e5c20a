"""`tasks --json` and `claim --json`."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from tracker.reports.tasks.facts import TaskFacts


def tasks_document(tasks: Iterable[TaskFacts]) -> dict[str, Any]:
    return {"schema": 1, "tasks": [_entry(facts) for facts in tasks]}


def claim_document(taken: TaskFacts | None, released: list[str], refusal: str) -> dict[str, Any]:
    return {
        "schema": 1,
        "task": _entry(taken) if taken else None,
        "until": _timestamp(taken.task.claimed_until) if taken else None,
        "released": released,
        "reason": refusal or None,
    }


def _timestamp(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _entry(facts: TaskFacts) -> dict[str, Any]:
    task, node = facts.task, facts.node
    return {
        "node": task.node,
        "action": task.action,
        "ready": task.ready,
        "unlocks": task.unlocks,
        "waiting": task.waiting,
        "claimed_by": task.claimed_by,
        "claimed_until": _timestamp(task.claimed_until),
        "claims_read": _timestamp(task.claims_read),
        "issue": task.issue,
        "title": facts.title,
        "status": node.status,
        "evidence": node.evidence,
        "instruction": facts.instruction,
        "check": facts.check_command,
        "statement": facts.statement,
        "comments": facts.comments,
        "causes": facts.causes,
        "lean": [
            {
                "name": each.name,
                "statement": each.statement,
                "signature": each.signature or None,
                "variables": each.variables,
                "holes": each.goals,
            }
            for each in facts.declarations
        ],
        "file": facts.file,
        "line": facts.line,
        "may_use": [used.full_id for used in facts.may_use],
        "blocked_by": task.blocked_by,
        "witness": {"outcome": node.witness.outcome, "detail": node.witness.detail}
        | node.witness.origin_json,
        "hole_witnesses": [
            {"name": name, "line": line, "outcome": outcome} for name, line, outcome in node.witness.holes
        ],
        "difficulty": facts.difficulty,
        "difficulty_estimated": facts.estimated,
        "closes_with": [each.strip("`") for each in task.closes_with],
        "tags": node.plan.tags,
        "priority": node.plan.priority,
        "chapter": node.plan.group,
        "outside_plan": node.outside_plan,
        "mends_plan": task.mends_plan,
    }
