"""Giving a planned node the declarations that it names, and with them its status."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from tracker.analysis.status.declarations import Declarations
from tracker.lean import names
from tracker.model import (
    CitedName,
    Declaration,
    Evidence,
    Node,
    PlannedNode,
    Problem,
    Severity,
    Status,
    weakest,
    worst,
)
from tracker.problems import problem
from tracker.toml_input import suggestion

_MAX_SUGGESTIONS = 50  # each compares with every name of the project


class Namer:
    def __init__(self, declarations: Declarations, known_names: Callable[[], Iterable[str]]) -> None:
        self._declarations = declarations
        self._known_names = known_names
        self.problems: list[Problem] = []

    def node(self, mission: str, planned: PlannedNode) -> Node:
        node = Node(
            id=planned.id,
            mission=mission,
            plan=planned,
            declared=True,
            status=Status.UNSTATED,
            evidence="source",
        )
        found: list[Declaration] = []
        statuses = []
        for name in planned.lean:
            if matches := self._matches(node, name):
                found += matches
            else:
                node.missing.append(name)
                statuses.append(self._status_of_missing(node, name))
        statuses += [declaration.status for declaration in found]
        node.declarations = list(dict.fromkeys(declaration.key for declaration in found))
        node.status = worst(statuses or [Status.CITED if planned.cited else Status.UNSTATED])
        node.evidence = "source" if node.missing else weakest(declaration.evidence for declaration in found)
        return node

    def check_cited(self, mission: str, cited: CitedName) -> None:
        name = cited.name
        if self._declarations.find_verdicts(name) or not self._declarations.is_absent(name):
            return
        hint = self._suggestion(names.split_key(name)[1]) or "; correct the name, or remove it"
        evidence: Evidence = "kernel" if self._declarations.was_looked_up(name) else "source"
        message, node = f"`{name}` is cited, but not declared{hint}", cited.node and f"{mission}/{cited.node}"
        self.problems.append(
            problem("missing-name", cited.file, cited.line, message, node, evidence, severity="warning")
        )

    def _matches(self, node: Node, name: str) -> list[Declaration]:
        """Where a name is ambiguous the node gets all that it could mean, and so the worst status."""
        matches = self._declarations.find_verdicts(name)
        if len(matches) > 1:
            # A solution may repeat the name of its statement, which already has its status.
            statements = [it for it in matches if it.solutions is not None]
            matches = statements or [it for it in matches if not it.test] or matches
        if len(matches) > 1:
            choices = ", ".join(f"`{it.key}`" for it in matches[:4]) + (", …" if len(matches) > 4 else "")
            message = f"`{name}` is declared in {len(matches)} modules; write one of {choices}"
            self._report(node, "ambiguous-name", "error", message, name)
        return matches

    def _status_of_missing(self, node: Node, name: str) -> Status:
        planned = node.plan
        if planned.cited:
            return Status.CITED
        bare = names.split_key(name)[1]
        is_name = re.fullmatch(names.NAME, bare)
        remedy = "; it cannot be a Lean name, so write each name in full, with commas between them"
        if not self._declarations.is_absent(name):
            if not is_name:
                self._report(node, "invalid-name", "warning", f"`{name}` is not declared{remedy}", name)
            return Status.UNCHECKED if is_name else Status.UNSTATED
        hint = self._suggestion(bare) or ("; state it in Lean, or correct the name" if is_name else remedy)
        severity: Severity = "error" if planned.marked_stated else "warning"
        self._report(node, "missing-name", severity, f"`{name}` is not declared{hint}", name)
        return Status.UNSTATED

    def _suggestion(self, name: str) -> str:
        """Tries the wrong module, then the wrong namespace, then a typing error."""
        if elsewhere := self._declarations.find(name):
            return f"; did you mean `{elsewhere[0].key}`?"
        if same_ending := self._by_ending.get(name.rpartition(".")[2]):
            return suggestion(name, same_ending) or f"; did you mean `{same_ending[0]}`?"
        if len(self.problems) >= _MAX_SUGGESTIONS:
            return ""
        return suggestion(name, (known for known in self._known_names() if abs(len(known) - len(name)) < 6))

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self._known_names():
            groups.setdefault(name.rpartition(".")[2], []).append(name)
        return groups

    def _report(self, node: Node, code: str, severity: Severity, message: str, name: str) -> None:
        file, line = node.plan.lean_place or (node.plan.file, node.plan.line)
        evidence: Evidence = "kernel" if self._declarations.was_looked_up(name) else "source"
        self.problems.append(problem(code, file, line, message, node.full_id, evidence, severity=severity))
