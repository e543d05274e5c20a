"""`[[tasks.rule]]`: what maintainers say of many nodes at once."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from tracker.analysis.status.declarations import Declarations
from tracker.files import path_pattern
from tracker.lean.names import split_key
from tracker.lean.source.index import SourceIndex
from tracker.model import Node, Problem
from tracker.plans.steering import TaskRule
from tracker.problems import problem
from tracker.project import CONFIG_FILE

_OUTER_COMMA = re.compile(r""",(?=(?:[^"]*"[^"]*")*[^"]*$)(?![^(\[]*[)\]])""")


def apply_rules(
    rules: list[tuple[int, TaskRule]],
    nodes: dict[str, Node],
    declarations: Declarations,
    sources: SourceIndex,
) -> Iterator[Problem]:
    """A node's own key wins over a rule's, and a later rule over an earlier one. Tags add up."""
    for line, rule in reversed(rules):
        files = path_pattern([rule.file])
        matching = [node for node in nodes.values() if _matches(rule, files, node, declarations, sources)]
        for plan in (node.plan for node in matching):
            plan.priority = plan.priority or rule.priority or 0
            plan.hold = plan.hold or rule.hold.strip()
            plan.assignee = plan.assignee or rule.login
            plan.difficulty = plan.difficulty or str(rule.difficulty)
            plan.tags = list(dict.fromkeys(plan.tags + rule.tag_list))
        if not matching:
            yield problem("unused-rule", CONFIG_FILE, line, f"the rule for {rule.describe()} matches no node")


def _matches(
    rule: TaskRule, files: re.Pattern[str], node: Node, declarations: Declarations, sources: SourceIndex
) -> bool:
    own = [it for it in map(declarations.verdict, node.declarations) if it and it.file]
    names = (node.id, node.full_id, *(split_key(it)[1] for it in node.plan.lean))
    attributes = (
        " ".join(attribute.split())
        for it in own
        if it.position is not None
        for attribute in _OUTER_COMMA.split(sources.texts(it.module, it.position).attributes)
    )
    return (
        (not rule.file or any(map(files.match, (node.plan.file, *(it.file for it in own)))))
        and (not rule.name or any(fnmatchcase(it, rule.name) for it in names))
        and (not rule.attribute or any(_is_attribute(it, rule.attribute) for it in attributes))
    )


def _is_attribute(written: str, glob: str) -> bool:
    """The glob may leave out the last arguments."""
    glob = " ".join(glob.strip().removeprefix("@[").removesuffix("]" * glob.startswith("@[")).split())
    return bool(written) and (fnmatchcase(written, glob) or fnmatchcase(written, f"{glob} *"))
