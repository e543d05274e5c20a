"""Pairing nodes with their witnesses, and telling whether a stored result still speaks of them."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from tracker.analysis.dag.derived import is_statement
from tracker.analysis.dag.findings import finding_problems, findings_outside_nodes, reviewed_results
from tracker.files import digest
from tracker.lean.fingerprints import kernel_decides
from tracker.model import Node, Outcome, Problem, Status, Witness
from tracker.problems import problem
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.toml_input import suggestion
from tracker.witness import results
from tracker.witness.digests import file_digest
from tracker.witness.results import Result, StatementDigests, Stored
from tracker.witness.written.discover import Found, discover, witness_files

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_WORST_FIRST: tuple[Outcome, ...] = (
    "refuted",
    "error",
    "vacuous",
    "stale",
    "none",
    "supported",
    "inconclusive",
    "unsupported",
)
# A node is not supported while one of its statements is undecided.
_DERIVED_WORST_FIRST: tuple[Outcome, ...] = ("refuted", "vacuous", "unsupported", "inconclusive", "supported")


@dataclass
class Pair:
    found: Found
    node: Node
    stored: Stored | None
    changed: str  # what has changed since the stored result, if anything

    @property
    def result(self) -> Result:
        """What to show. A stale result keeps nothing of the old run but its outcome, in the message."""
        found, node = self.found, self.node.full_id
        if self.stored and not self.changed:
            return replace(self.stored.result, node=node, line=found.line)
        message = "not run yet"
        if self.stored:
            message = f"{self.changed} changed since the last run ({self.stored.result.outcome})"
        outcome: Outcome = "stale" if self.stored else "none"
        return Result(
            node=node, name=found.name, file=found.file, line=found.line, outcome=outcome, message=message
        )


def pair_witnesses(
    project: Project, cache: Cache, nodes: dict[str, Node], declarations: "Declarations"
) -> tuple[list[Pair], list[Problem]]:
    witnesses, problems = discover(
        project.root, witness_files(project.root, project.disk), cache, project.disk
    )
    stored = results.load(cache, [found.key for found in witnesses])
    pairs = []
    for found in witnesses:
        node = nodes.get(f"{found.mission}/{found.node}") or nodes.get(found.node)
        if node is None:
            problems.append(_unknown_node(found, nodes, declarations))
            continue
        last = stored.get(found.key)
        changed = last and (
            _changed_code(project, found, last) or _changed_statement(node, declarations, last)
        )
        pairs.append(Pair(found, node, last, changed or ""))
    return pairs, problems


def stored_results(
    project: Project, cache: Cache, nodes: dict[str, Node], declarations: "Declarations"
) -> dict[str, list[Result]]:
    """By full id, each witness of the node: the worst first, the undecided last. Imports no witness."""
    pairs, _ = pair_witnesses(project, cache, nodes, declarations)
    found = {node: [pair.result for pair in own] for node, own in _by_node(pairs).items()}
    for node, derived in _derived_by_node(cache, nodes, declarations)[0].items():
        found[node] = sorted([*found.get(node, ()), *derived], key=lambda it: _WORST_FIRST.index(it.outcome))
    return found


def attach_witnesses(
    project: Project, cache: Cache, nodes: dict[str, Node], declarations: "Declarations"
) -> list[Problem]:
    pairs, problems = pair_witnesses(project, cache, nodes, declarations)
    for full_id, own in _by_node(pairs).items():
        worst = own[0].result
        outcome, detail = worst.outcome, worst.message
        if outcome == "none" and any(pair.stored for pair in own):
            outcome, detail = "stale", f"`{worst.name}` has not been run yet"
        code = sorted(part for pair in own for part in pair.found.code.values())
        nodes[full_id].witness = Witness(
            outcome=outcome,
            detail=detail,
            file=worst.file,
            line=worst.line,
            digest=digest(*code),
            origin="written",
            stand_in=worst.stand_in,
            is_thin=all(pair.result.is_thin for pair in own),
        )
    derived, examined = _derived_by_node(cache, nodes, declarations)
    for full_id, (first, *others) in derived.items():
        written = nodes[full_id].witness
        if not written.digest or (first.outcome == "refuted" and written.outcome != "refuted"):
            nodes[full_id].witness = Witness(
                outcome=first.outcome,
                detail=f"`{first.name}`: {first.message}" if others else first.message,
                file=first.file,
                line=first.line,
                digest=written.digest,
                origin="derived",
                is_thin=first.is_thin,
                blocker=first.blocker,
            )
    for full_id, own_results in examined.items():
        node = nodes[full_id]
        findings = tuple(finding for result in own_results for finding in result.findings)
        holes = tuple((it.name, hole.line, hole.outcome) for it in own_results for hole in it.holes)
        node.witness = replace(node.witness, findings=findings, holes=holes)
        problems += finding_problems(own_results, declarations)
    problems += findings_outside_nodes(cache, nodes.values(), declarations)
    tested = dict.fromkeys([*(pair.node.full_id for pair in pairs), *derived])
    refuted = {it: nodes[it] for it in tested if nodes[it].witness.outcome == "refuted"}
    problems += [_proved_but_refuted(node) for node in refuted.values() if node.status == Status.PROVED]
    return problems + _resting_on(refuted, nodes)


def _derived_by_node(
    cache: Cache, nodes: dict[str, Node], declarations: "Declarations"
) -> tuple[dict[str, list[Result]], dict[str, list[Result]]]:
    """The results that speak for each node, the worst first, and those of all its declarations.

    Support for some statements does not speak while another, which is not proved, has no result.
    """
    found = reviewed_results(cache, (key for it in nodes.values() for key in it.declarations), declarations)
    speaking, examined = {}, {}
    for full_id, node in nodes.items() if found else ():
        if found.keys().isdisjoint(node.declarations):
            continue
        verdicts = list(filter(None, map(declarations.verdict, node.declarations)))
        examined[full_id] = [
            replace(
                found[it.key], node=full_id, file=it.file or node.plan.file, line=it.line or node.plan.line
            )
            for it in verdicts
            if it.key in found
        ]
        own = {it.key: it for it in verdicts if is_statement(it, declarations)}
        is_whole = all(key in found or it.status == Status.PROVED for key, it in own.items())
        shown = [it for it in examined[full_id] if it.key in own and (is_whole or it.outcome != "supported")]
        if shown:
            speaking[full_id] = sorted(
                shown, key=lambda it: (_DERIVED_WORST_FIRST.index(it.outcome), not it.is_thin)
            )
    return speaking, examined


def statement_of(node: Node, declarations: "Declarations") -> StatementDigests:
    """Where the sources show no declaration, the node's Lean names and prose stand for it, built or not."""
    source, kernel = (_fingerprints(node, declarations, evidence) for evidence in ("source", "kernel"))
    unseen = sorted(node.plan.lean) if len(source) < len(node.plan.lean) else []
    prose = [] if source else node.plan.statement.split()
    compiled = kernel and len(kernel) == len(node.declarations) and not node.missing
    return StatementDigests(
        source=digest(*source, *unseen, *prose),
        kernel=digest(*kernel) if compiled else "",
        environment=str(declarations.environment),
    )


def _fingerprints(
    node: Node, declarations: "Declarations", evidence: Literal["source", "kernel"]
) -> list[str]:
    meanings = (declarations.statements.meaning(key, evidence) for key in node.declarations)
    return sorted(
        digest(meaning.statement, *sorted(meaning.parts.values())) for meaning in meanings if meaning
    )


def _changed_code(project: Project, found: Found, stored: Stored) -> str:
    for file in found.code | stored.code:
        if stored.code.get(file) != (found.code.get(file) or file_digest(project.root, file, project.disk)):
            return "the witness" if file == found.file else file
    return ""


def _changed_statement(node: Node, declarations: "Declarations", stored: Stored) -> str:
    old, new = stored.statement, statement_of(node, declarations)
    differs, same_environment = old.kernel != new.kernel, old.environment == new.environment
    if not (old.kernel and new.kernel and kernel_decides(differs=differs, same_environment=same_environment)):
        differs = old.source != new.source
    return "the statement" if differs else ""


def _by_node(pairs: list[Pair]) -> dict[str, list[Pair]]:
    by_node = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: _WORST_FIRST.index(pair.result.outcome)):
        by_node[pair.node.full_id].append(pair)
    return dict(by_node)


def _unknown_node(found: Found, nodes: dict[str, Node], declarations: "Declarations") -> Problem:
    near = {node.id: node for node in nodes.values() if node.mission == found.mission}
    elsewhere = [full_id for full_id, node in nodes.items() if found.node in (node.id, *node.plan.lean)]
    hint = f"; did you mean `{elsewhere[0]}`?" if elsewhere else suggestion(found.node, near or nodes)
    if not elsewhere and declarations.find(found.node):
        hint = "; add a node for that declaration to a mission.toml, and give its id"
    remedy = hint or "; give the id of a node of this folder's mission, or `mission/node`"
    message = f"witness `{found.name}` is for `{found.node}`, which is no node{remedy}"
    return problem("witness-unknown-node", found.file, found.line, message)


def _proved_but_refuted(node: Node) -> Problem:
    message = (
        f"`{node.full_id}` is proved, but its witness is refuted ({node.witness.detail}); "
        "the Lean statement and the witness say different things: compare them"
    )
    return problem("proved-but-refuted", node.witness.file, node.witness.line, message, node.full_id)


def _resting_on(refuted: dict[str, Node], nodes: dict[str, Node]) -> list[Problem]:
    """One problem for each node that uses a refuted one, directly or not. It names the nearest."""
    if not refuted:
        return []
    users = defaultdict(list)
    for node in nodes.values():
        for used in (*node.planned_uses, *node.actual_uses):
            users[used].append(node)
    problems: dict[str, Problem] = {}
    queue = deque((full_id, full_id) for full_id in refuted)
    while queue:
        used, cause = queue.popleft()
        for user in users[used]:
            if user.full_id not in problems and user.full_id != cause:
                through = "" if used == cause else f" (through `{used}`)"
                message = (
                    f"`{user.full_id}` rests on `{cause}`{through}, whose witness is refuted; mend that first"
                )
                plan = user.plan
                problems[user.full_id] = problem(
                    "rests-on-refuted", plan.file, plan.line, message, user.full_id
                )
                queue.append((user.full_id, cause))
    return list(problems.values())
