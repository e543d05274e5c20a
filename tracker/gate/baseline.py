"""A state of the project to compare with later: from a commit, or saved by `status --json`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import digest
from tracker.gate.lock_file import from_document, to_document
from tracker.gate.project_state import ProjectState
from tracker.gate.records import Lock
from tracker.lean.fingerprints import part_names
from tracker.lean.names import split_key
from tracker.model import Action, Declaration, Evidence, Node, Status

STATUS_SCHEMA = 1
# Past these, `status --json` leaves the digests out, which would take it long to work out.
MAX_SAVED_NODES = 5_000
MAX_SOURCE_BYTES = 10 * 2**20

_REMEDY = "save one with `obligations status --json`"


class Hole(Struct):
    """A declaration with a hole written in it. The source always shows these, built or not."""

    name: str
    file: str
    line: int
    count: int = 0  # of its holes; 0 in a status that was saved without it


class Standing(Struct, kw_only=True):
    id: str
    status: Status
    evidence: Evidence
    declared: bool = True
    lean: list[str] = []


class Extras(Struct, kw_only=True):
    """The `baseline` key of `status --json`."""

    holes: list[Hole]
    axioms: list[str]
    ready: list[tuple[str, Action]]
    mission: str | None = None  # where only one was saved
    lock: dict[str, Any] | None = None
    texts: dict[str, str] = {}  # by name, the statements in `lock` and the definitions that they reach
    prose: dict[str, str] = {}  # by full id, a digest of what the plan or the docstring says


class _Mission(Struct):
    id: str
    nodes: list[Standing]


class _Saved(Struct):
    schema: int
    missions: list[_Mission]
    modules: dict[str, int] = {}
    baseline: Extras | None = None


@dataclass(frozen=True)
class Baseline:
    nodes: dict[str, Standing]  # by full id
    built: bool  # so that a node which is absent or unstated was truly so
    extras: Extras | None
    lock: Lock | None
    commit: ProjectState | None = None  # where it is one

    def wording(self, name: str) -> str:
        return (
            wording(self.commit, name)
            if self.commit
            else self.extras.texts.get(name, "")
            if self.extras
            else ""
        )


def wording(state: ProjectState, name: str) -> str:
    """What a reviewer compares: a theorem's statement, or all of a definition. Empty if there is none."""
    if not ((found := _only(state, name)) and (declaration := state.declarations.get(found.key))):
        return ""
    if declaration.kind in ("theorem", "axiom", "example"):
        return declaration.shown
    whole = state.declarations.statements.with_proof(declaration.key)
    return whole[max(0, whole.rfind(declaration.statement)) :] if declaration.statement else whole


def prose_digest(state: ProjectState, node: Node) -> str:
    """Empty where the node has no prose."""
    words = (node.plan.statement or " ".join(it.doc for it in state.named(node))).split()
    return digest(*words)[:12] if words else ""


def _prose(state: ProjectState, nodes: list[Node]) -> dict[str, str]:
    return {node.full_id: found for node in nodes if (found := prose_digest(state, node))}


def _only(state: ProjectState, name: str) -> Declaration | None:
    found = [it for it in state.declarations.find_verdicts(name) if it.position is not None]
    return found[0] if len(found) == 1 else None


def written_holes(state: ProjectState) -> list[Hole]:
    """A statement whose proof is kept elsewhere ends in `sorry` for ever, so its solutions decide."""

    def is_solved(key: str) -> bool:
        found = state.declarations.get(key)
        return bool(found and found.solutions and found.status != Status.OPEN)

    sources = state.sources
    return [
        Hole(it.name, source.file, (*it.holes, it.line)[0], it.hole_count or 1)
        for module, source in sources.files.items()
        if sources.summary(module).suspect and not source.test
        for it in sources.declarations(module)
        if (it.holes or it.wanted) and not is_solved(f"{module}:{it.name}")
    ]


def is_large(state: ProjectState) -> bool:
    """In a large library one statement can reach tens of thousands of definitions, which takes seconds."""
    return sum(source.size for source in state.sources.files.values()) > MAX_SOURCE_BYTES


def extras_to_save(state: ProjectState, mission: str | None) -> Extras:
    extras = _extras(state)
    extras.mission = mission
    nodes = [node for node in state.declared.values() if mission in (None, node.mission)]
    if len(nodes) <= MAX_SAVED_NODES and not is_large(state):
        lock = state.lock(nodes)
        extras.lock, extras.prose = to_document(lock), _prose(state, nodes)
        statements = {name: it for entry in lock.nodes.values() for name, it in entry.statements.items()}
        prints = (it.kernel or it.source for it in statements.values())
        names = {*statements, *part_names(filter(None, prints))}
        found = sorted(filter(None, (_only(state, name) for name in names)), key=lambda it: it.key)
        extras.texts = {it.name: text for it in found if (text := wording(state, it.name))}
    return extras


def baseline_of(state: ProjectState, nodes: dict[str, Node], digested: Iterable[Node]) -> Baseline:
    """Holds the statuses of `nodes`, and the statements of those `digested`."""
    standings = {
        full_id: Standing(
            id=node.id,
            status=node.status,
            evidence=node.evidence,
            declared=node.declared,
            lean=[split_key(name)[1] for name in node.plan.lean],
        )
        for full_id, node in nodes.items()
    }
    digested, extras = list(digested), _extras(state)
    extras.prose = _prose(state, digested)
    return Baseline(standings, False, extras, state.lock(digested), state)


def parse_saved(text: str, shown_as: str) -> Baseline:
    try:
        data = msgspec.json.decode(text)
        schema = data.get("schema") if isinstance(data, dict) else None
        if isinstance(schema, int) and schema > STATUS_SCHEMA:
            raise InputError(
                f"{shown_as}: schema {schema} is newer than this program reads ({STATUS_SCHEMA});"
                " upgrade lean-obligations"
            )
        saved = msgspec.convert(data, _Saved)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(f"{shown_as}: not a saved status ({error}); {_REMEDY}") from None
    nodes = {f"{mission.id}/{node.id}": node for mission in saved.missions for node in mission.nodes}
    built = bool(saved.modules.get("current")) and not saved.modules.get("stale")
    baseline = Baseline(nodes, built, saved.baseline, None)
    if saved.baseline and saved.baseline.lock:
        return replace(baseline, lock=from_document(saved.baseline.lock, shown_as, _REMEDY))
    return baseline


def _extras(state: ProjectState) -> Extras:
    return Extras(
        holes=written_holes(state),
        axioms=list(state.outside_allow_list(state.config)),
        ready=[(task.node, task.action) for task in state.snapshot.tasks if task.ready],
    )
