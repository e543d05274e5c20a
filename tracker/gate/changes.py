"""What changed since a baseline. A difference of evidence alone is no change."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.dag.missions import PROJECT_MISSION
from tracker.analysis.status.verdicts import needs_attention
from tracker.gate.baseline import Baseline, Extras, Hole, Standing, prose_digest, wording, written_holes
from tracker.gate.guard import changed_axioms, describe_axiom, why_unproved
from tracker.gate.project_state import ProjectState
from tracker.gate.records import Lock, NamedStatement
from tracker.gate.statements import Comparison, compare_all, edited_parts
from tracker.lean.names import split_key
from tracker.model import Node, Status, worst

_PARTS_SHOWN = _SUCCESSORS_SHOWN = 3
_LEAN_HAS_NO_SAY = (Status.UNSTATED, Status.CITED, Status.BROKEN)


class Edit(Struct, frozen=True):
    name: str
    before: str
    after: str


class Change(Struct, frozen=True):
    subject: str  # a node's full id, or a Lean name
    detail: str = ""
    file: str = ""
    line: int = 0
    cause: str = ""  # the end of `detail`, where other changes may have the same
    edits: tuple[Edit, ...] = ()


@dataclass
class Diff:
    since: str
    proved: list[Change] = field(default_factory=list)
    closed: list[Change] = field(default_factory=list)  # holes
    regressed: list[Change] = field(default_factory=list)
    holes: list[Change] = field(default_factory=list)
    axioms: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    replanned: list[Change] = field(default_factory=list)  # the plan changed, and the Lean did not
    removed: list[Change] = field(default_factory=list)
    ready: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what could not be compared

    @property
    def empty(self) -> bool:
        good, bad = (self.proved, self.closed, self.ready), (self.regressed, self.holes, self.axioms)
        return not any((*good, *bad, self.changed, self.replanned, self.removed))


def changes(before: Baseline, state: ProjectState, since: str) -> Diff:
    return _Differ(before, state, since).run()


def allowed_use(user: str, axiom: str, file: str, line: int) -> Change:
    return Change(axiom, f"it is allowed, and `{user}` now rests on it", file, line)


class _Differ:
    def __init__(self, before: Baseline, state: ProjectState, since: str) -> None:
        self._before = before
        self._state = state
        self._diff = Diff(since)
        self._mission = before.extras.mission if before.extras else None
        self._holes = written_holes(state)
        self._new_holes = _without(self._holes, before.extras.holes) if before.extras else []
        self._new_hole_names = {hole.name for hole in self._new_holes}
        self._proved_names: set[str] = set()
        self._earlier_ids: dict[str, str] = {}

    def run(self) -> Diff:
        before, diff = self._before, self._diff
        unlike = sum(not self._compare(then, node) for then, node in self._pairs())
        if unlike:
            diff.notes.append(
                f"Lean had confirmed {unlike:,} of the nodes on one side only, so for them only holes and"
                " statements are compared."
            )
        if before.extras:
            self._compare_extras(before.extras)
        if before.lock:
            self._compare_statements(before.lock)
        else:
            lacking = "statements" if before.extras else "statements, holes, axioms and tasks"
            diff.notes.append(
                f"The saved status does not hold {lacking}; compare with a commit to see those."
            )
        return diff

    def _pairs(self) -> Iterator[tuple[Standing | None, Node]]:
        """A node that no plan declares goes by its Lean name: it comes and goes with what uses it."""
        state, waiting = self._state, dict(self._before.nodes)
        nodes = {name: it for name, it in state.snapshot.nodes.items() if self._mission in (None, it.mission)}
        unplanned = {
            then.lean[0]: full_id
            for full_id, then in waiting.items()
            if then.lean and (not then.declared or full_id.startswith(f"{PROJECT_MISSION}/"))
        }
        for full_id, node in nodes.items():
            if full_id not in waiting and len(node.plan.lean) == 1:
                earlier = unplanned.get(node.plan.lean[0], full_id)
                self._earlier_ids[full_id] = full_id if earlier in nodes else earlier
            yield waiting.pop(self._earlier_ids.get(full_id, full_id), None), node
        for full_id, then in waiting.items():
            planned = then.declared and not full_id.startswith(f"{PROJECT_MISSION}/")
            if not planned and (stand_in := state.stand_in(full_id, then.id)):
                yield then, stand_in
            elif planned or full_id in (self._before.lock.nodes if self._before.lock else ()):
                self._diff.removed.append(Change(full_id, f"was {then.status}"))

    def _compare(self, then: Standing | None, node: Node) -> bool:
        """Says whether the evidence was alike."""
        state, diff, built = self._state, self._diff, self._before.built
        if then is None or then.status == Status.BROKEN:
            alike = True
        elif then.status in _LEAN_HAS_NO_SAY:
            # A name that only Lean can find looks unstated until the project is built.
            alike = built or node.evidence != "kernel" or not then.lean
        else:
            alike = (then.evidence == "kernel") == (node.evidence == "kernel")
        is_news = alike and (then.status != node.status if then else node.declared)
        if is_news and node.status == Status.PROVED:
            diff.proved.append(
                Change(node.full_id, f"was {then.status}" if then else "new", *state.place(node))
            )
            self._proved_names.update(it.name for it in state.named(node))
        if then and _is_worse(node.status, then.status) and (alike or self._is_plainly_worse(node)):
            cause, file, line = why_unproved(node, state)
            was = "no hole" if then.status == Status.UNCHECKED else then.status
            detail = f"{was} → {node.status}" + (cause and f": {cause}")
            section = diff.replanned if self._is_replanned(then, node) else diff.regressed
            section.append(Change(node.full_id, detail, file, line, cause))
        if is_news and node.status == Status.OPEN and (then or built):
            self._add_hidden_holes(node)
        return alike or node.status in _LEAN_HAS_NO_SAY

    def _is_replanned(self, then: Standing, node: Node) -> bool:
        """Whether it is worse only for naming other declarations, while those that it named are no worse."""
        state, extras = self._state, self._before.extras
        if not extras or set(then.lean) == {split_key(name)[1] for name in node.plan.lean}:
            return False
        cause = state.cause(node)
        if cause and (cause.status == Status.BROKEN or cause.name in self._new_hole_names):
            return False
        if not set(state.axioms_of(node, state.config)) <= set(extras.axioms):
            return False
        return not any(
            _is_worse(found[0].status, then.status)
            if (found := state.declarations.find_verdicts(name))
            else self._had_source(node.full_id, name)
            for name in then.lean
        )

    def _had_source(self, full_id: str, name: str) -> bool:
        """True also where the baseline does not say."""
        entry = self._before.lock and self._before.lock.nodes.get(full_id)
        return not entry or bool(name in entry.statements and entry.statements[name].source)

    def _is_plainly_worse(self, node: Node) -> bool:
        """Whether a fault is new on any evidence."""
        if node.status == Status.UNSTATED:
            return not node.missing or self._state.snapshot.freshness.current > 0
        if any(map(needs_attention, self._state.named(node))):
            return True
        cause, extras = self._state.cause(node), self._before.extras
        if node.status == Status.AXIOMATIC and extras:
            return not set(self._state.axioms_of(node, self._state.config)) <= set(extras.axioms)
        return cause is not None and (cause.status == Status.BROKEN or cause.name in self._new_hole_names)

    def _add_hidden_holes(self, node: Node) -> None:
        for it in self._state.named(node):
            if it.status == Status.OPEN and it.evidence == "kernel" and not it.holes:
                self._diff.holes.append(Change(it.name, "only the kernel sees it", it.file, it.line))

    def _compare_extras(self, extras: Extras) -> None:
        state, diff = self._state, self._diff
        diff.holes += (Change(hole.name, "", hole.file, hole.line) for hole in self._new_holes)
        for hole in _without(extras.holes, self._holes):
            found = state.declarations.find(hole.name)
            closed = next(
                (it for it in found if it.file and it.status not in (Status.OPEN, Status.BROKEN)), None
            )
            if closed and closed.name not in self._proved_names and closed.kind != "axiom":
                unfinished = closed.status in (Status.CONDITIONAL, Status.AXIOMATIC)
                diff.closed.append(
                    Change(hole.name, f"now {closed.status}" * unfinished, closed.file, closed.line)
                )
            elif not any(it.file for it in found):
                self._add_removed_hole(hole)
        self._compare_hole_counts(extras.holes)
        for name, it in state.outside_allow_list(state.config).items():
            # If the earlier side was not built, an axiom that only the kernel sees may not be new.
            if name not in extras.axioms and (
                self._before.built or it.evidence != "kernel" or it.name == name
            ):
                detail = "" if it.name == name else describe_axiom(name, it)
                diff.axioms.append(Change(name, detail, it.file, it.line))
        ready = set(extras.ready)
        for task in state.snapshot.tasks:
            node = state.snapshot.nodes[task.node]
            earlier = self._earlier_ids.get(task.node, task.node)
            if task.ready and (earlier, task.action) not in ready and self._mission in (None, node.mission):
                diff.ready.append(Change(task.node, task.action, *state.place(node)))

    def _add_removed_hole(self, hole: Hole) -> None:
        removed, then, state = self._diff.removed, self._before.commit, self._state
        module = next((it.module for it in state.sources.files.values() if it.file == hole.file), None)
        written = state.declarations.in_module(module) if then and module else ()
        new = [
            f"`{it.name}`"
            for it in written
            if then and it.kind != "example" and not it.holes and not then.sources.find(it.name)
        ]
        successors = (
            f"; its file gained {', '.join(new)}, with no hole" if 0 < len(new) <= _SUCCESSORS_SHOWN else ""
        )
        known = next((at for at, it in enumerate(removed) if it.subject.partition("/")[2] == hole.name), None)
        if known is None:
            removed.append(Change(hole.name, f"had a hole{successors}", hole.file))
        else:
            removed[known] = replace(removed[known], detail=removed[known].detail + successors)

    def _compare_hole_counts(self, earlier: list[Hole]) -> None:
        counts = {(hole.name, hole.file): hole.count for hole in earlier}
        for hole in self._holes:
            if (was := counts.get((hole.name, hole.file))) and hole.count < was:
                detail = f"{was - hole.count} of its {was} holes closed"
                self._diff.closed.append(Change(hole.name, detail, hole.file, hole.line))
            elif was and hole.count > was:
                detail = f"it had {was}, and now has {hole.count}"
                self._diff.holes.append(Change(hole.name, detail, hole.file, hole.line))

    def _edits(self, it: Comparison, old: NamedStatement, new: NamedStatement | None) -> tuple[Edit, ...]:
        """Its own statement first, then the definitions that it reaches."""
        parts = edited_parts(old, new)[:_PARTS_SHOWN] if new else []
        pairs = [(it.old, it.new), *((name, name) for name in parts)]
        edits = (
            Edit(now or was, self._before.wording(was), now and wording(self._state, now))
            for was, now in pairs
        )
        return tuple(
            edit for edit in edits if edit.before and edit.after and edit.before.split() != edit.after.split()
        )

    def _has_same_prose(self, full_id: str, node: Node) -> bool:
        was = self._before.extras and self._before.extras.prose.get(full_id)
        return bool(was) and was == prose_digest(self._state, node)

    def _compare_statements(self, lock: Lock) -> None:
        state, diff = self._state.under(lock.basis), self._diff
        unknown = 0
        for full_id, entry in lock.nodes.items():
            if not (node := state.node(full_id, entry.module)):
                continue
            now = state.entry(node).statements
            for it in compare_all(entry.statements, now, lock.basis, state.basis):
                unbuilt = (
                    it.kind == "vanished" and not entry.statements[it.old].source and it.old in node.missing
                )
                if it.kind == "not-comparable" or (unbuilt and not state.snapshot.freshness.current):
                    unknown += 1
                elif it.kind != "same":
                    cause = it.cause or f"`{it.old}` is gone"
                    detail = f"same source, but {cause}" if it.kind == "kernel-differs" else cause
                    if it.cause and len(entry.statements) > 1:
                        detail = f"in `{it.old}`, {detail}"
                    edits = self._edits(it, entry.statements[it.old], now.get(it.new))
                    is_own = bool(edits) and edits[0].name == it.new
                    if is_own and self._has_same_prose(full_id, node):
                        detail += "; its prose did not change"
                    shared = it.cause if edits and not is_own else ""
                    diff.changed.append(Change(full_id, detail, *state.place(node, it.new), shared, edits))
        diff.changed += (Change(name, cause, *place) for name, place, _, cause in changed_axioms(lock, state))
        if unknown:
            diff.notes.append(f"The digests of {unknown:,} of the statements could not be compared.")


def _is_worse(now: Status, then: Status) -> bool:
    """To state a node, or to start on one that was cited, is progress."""
    if now in (Status.DISPROVED, Status.BROKEN) or then != Status.CITED:
        return now != then and worst([now, then]) == now
    return now == Status.UNSTATED


def _without(holes: list[Hole], others: list[Hole]) -> list[Hole]:
    """By name, so that moving a declaration changes nothing. Of namesakes, those in the same file pair up."""
    in_place = {(hole.name, hole.file) for hole in holes} & {(hole.name, hole.file) for hole in others}
    spare = Counter(hole.name for hole in others if (hole.name, hole.file) not in in_place)
    left = []
    for hole in holes:
        if (hole.name, hole.file) not in in_place:
            spare[hole.name] -= 1
            if spare[hole.name] < 0:
                left.append(hole)
    return left
