"""What the project breaks of a lock."""

from collections.abc import Iterator
from functools import cached_property

from tracker.gate.codes import finding
from tracker.gate.moved_entries import locked_node, was_prose
from tracker.gate.project_state import ProjectState, awaits_build
from tracker.gate.records import LOCK_FILE, Lock, LockEntry
from tracker.gate.statements import Comparison, Kind, compare, compare_all, listed
from tracker.gate.unplanned import nodes_to_lock
from tracker.model import Declaration, Node, Problem, Status
from tracker.project import NATIVE_AXIOMS, Config

_UNCONFIRMED = "is locked as proved, but Lean has not confirmed it; run `obligations build`"


def guard(lock: Lock, config: Config, state: ProjectState) -> list[Problem]:
    """`config` has the allow-list that goes with the lock."""
    state = state.under(lock.basis)
    relock = _new_algorithm(lock, state)
    findings = [*relock, *_axioms(lock, config, state)]
    successors = _Successors(lock, state)
    for full_id, entry in lock.nodes.items():
        if node := locked_node(state, full_id, entry):
            findings += _NodeGuard(lock, entry, node, state).findings(config, new_algorithm=bool(relock))
        elif state.is_hidden_until_built(entry):
            if entry.status == Status.PROVED:
                message = f"`{full_id}` {_UNCONFIRMED}"
                findings.append(finding("evidence-missing", LOCK_FILE, 1, message, full_id))
        elif not was_prose(state, full_id):
            renamed = successors.of(entry)
            hint = f"; is it now `{renamed}`?" if renamed else ""
            message = f"`{full_id}` is locked, but no longer exists{hint}"
            findings.append(finding("statement-vanished", LOCK_FILE, 1, message, full_id))
    return [*findings, *_after_a_bump(lock, state, findings)]


def _after_a_bump(lock: Lock, state: ProjectState, findings: list[Problem]) -> Iterator[Problem]:
    """One error for all of them, since a new Mathlib can change a definition beneath every statement."""
    if not (differing := [problem for problem in findings if problem.code == "compiled-differently"]):
        return
    first, *others = differing
    what = "toolchain" if lock.basis.toolchain != state.basis.toolchain else "manifest"
    message = f"under the new {what}, {first.message}"
    if others:
        nodes = listed(sorted({problem.node or "an axiom" for problem in others}))
        message += f". The same goes for {nodes}; `check --json` gives the cause of each"
    yield finding("kernel-differs", first.file, first.line, message, "" if others else first.node)


class _Successors:
    """Guesses the new id of a locked node that is gone."""

    def __init__(self, lock: Lock, state: ProjectState) -> None:
        self._lock = lock
        self._state = state

    def of(self, entry: LockEntry) -> str | None:
        return self._unlocked.get(self._traits(entry)) if entry.statements else None

    @cached_property
    def _unlocked(self) -> dict[tuple[object, ...], str]:
        nodes = nodes_to_lock(self._state, self._lock, ()).values()
        new = (node for node in nodes if node.full_id not in self._lock.nodes)
        return {self._traits(self._state.entry(node)): node.full_id for node in new}

    def _traits(self, entry: LockEntry) -> tuple[object, ...]:
        """A planned node keeps its Lean names. With no plan the name is the id, and the text stays."""
        if self._state.has_plan:
            return tuple(entry.statements)
        return tuple(statement.source or name for name, statement in entry.statements.items())


def new_allowed_uses(lock: Lock, state: ProjectState) -> dict[str, list[Node]]:
    """By allowed axiom, the locked nodes that have come to rest on it. To have built is no new use."""
    users: dict[str, list[Node]] = {}
    for full_id, entry in lock.nodes.items():
        if entry.allowed is None or not (node := state.node(full_id, entry.module)):
            continue
        if node.evidence != "kernel" or entry.is_compiled:
            for axiom in set(state.allowed_axioms_of(node)) - {*entry.allowed, *entry.axioms}:
                users.setdefault(axiom, []).append(node)
    return dict(sorted(users.items()))


def why_unproved(node: Node, state: ProjectState) -> tuple[str, str, int]:
    """The cause in words, and its place."""
    cause = state.cause(node)
    if cause is None:
        reasons = [it.reason for it in state.named(node) if it.status == node.status and it.reason]
        missing = [f"`{name}` is not declared" for name in node.missing]
        return next(iter(missing + reasons), ""), *state.place(node)
    file, line = (cause.file, (*cause.holes, cause.line)[0]) if cause.file else state.place(node)
    return describe_fault(cause), file, line


def describe_fault(cause: Declaration) -> str:
    if cause.status == Status.OPEN:
        return f"`{cause.name}` has a hole"
    if cause.status == Status.BROKEN:
        return f"`{cause.name}` does not compile"
    if cause.status == Status.DISPROVED:
        return f"`{cause.name}` is disproved"
    if cause.name in cause.extra_axioms:
        return f"`{cause.name}` is an axiom"
    if cause.extra_axioms:
        return f"`{cause.name}` uses the axiom `{cause.extra_axioms[0]}`"
    return f"`{cause.name}` is unchecked: {cause.reason}"


def _new_algorithm(lock: Lock, state: ProjectState) -> list[Problem]:
    then, now = lock.basis, state.basis
    statements = [
        *lock.axioms.values(),
        *(it for entry in lock.nodes.values() for it in entry.statements.values()),
    ]
    used = [
        ("source", then.source_algorithm, now.source_algorithm, any(it.source for it in statements)),
        ("kernel", then.kernel_algorithm, now.kernel_algorithm, any(it.kernel for it in statements)),
    ]
    findings = []
    for evidence, locked, current, in_use in used:
        if in_use and locked != current:
            remedy = "run `obligations lock` again" if locked < current else "upgrade lean-obligations"
            message = (
                f"the lock's {evidence} digests are of algorithm {locked} and this program has {current},"
                f" so they cannot be compared; {remedy}"
            )
            findings.append(finding("relock-needed", LOCK_FILE, 1, message))
    return findings


def _axioms(lock: Lock, config: Config, state: ProjectState) -> Iterator[Problem]:
    for name, declaration in state.outside_allow_list(config).items():
        if name not in lock.axioms:
            message = f"new axiom outside the allow-list: {describe_axiom(name, declaration)}"
            yield finding("new-axiom", declaration.file, declaration.line, message)
    for name, place, kind, cause in changed_axioms(lock, state):
        code = "statement-changed" if kind == "changed" else "compiled-differently"
        yield finding(code, *place, f"the axiom `{name}` changed: {cause}")


def changed_axioms(lock: Lock, state: ProjectState) -> Iterator[tuple[str, tuple[str, int], Kind, str]]:
    """The name and place of each, and how it changed."""
    for name, statement in state.axiom_statements().items():
        if name in lock.axioms:
            kind, cause = compare(lock.axioms[name], statement, lock.basis, state.basis)
            if cause:
                own = state.declared_axioms.get(name)
                yield name, (own.file, own.line) if own else (state.layout.lakefile, 1), kind, cause


def describe_axiom(name: str, declaration: Declaration) -> str:
    if name.endswith("._native"):
        return f"`native_decide` or its like, in `{name.removesuffix('._native')}`"
    if name in NATIVE_AXIOMS:
        return f"`{name}`, which `{declaration.name}` reaches through `native_decide` or its like"
    return f"`{name}`" if declaration.name == name else f"`{name}`, which `{declaration.name}` reaches"


class _NodeGuard:
    def __init__(self, lock: Lock, entry: LockEntry, node: Node, state: ProjectState) -> None:
        self._lock = lock
        self._entry = entry
        self._node = node
        self._state = state

    def findings(self, config: Config, *, new_algorithm: bool) -> Iterator[Problem]:
        state, entry = self._state, self._entry
        now = state.entry(self._node)
        comparisons = list(compare_all(entry.statements, now.statements, self._lock.basis, state.basis))
        for comparison in comparisons:
            if comparison.kind != "same" and not (new_algorithm and comparison.kind == "not-comparable"):
                yield self._statement(comparison)
        for it in state.named(self._node):
            locked = entry.statements.get(it.name) or entry.statements.get(it.key)
            if locked and locked.kernel and it.evidence != "kernel" and not awaits_build(it):
                text = f"has lost its locked statement: `{it.name}` is in the source, but {it.reason}"
                yield self._finding("statement-vanished", text, (it.file, it.line))
        if all(comparison.kind != "vanished" for comparison in comparisons) or self._node.declarations:
            yield from self._status()
        for axiom in state.axioms_of(self._node, config):
            # An axiom that is new to the whole project is reported once, where it comes in.
            if axiom not in entry.axioms and axiom in self._lock.axioms:
                yield self._finding("new-axiom", f"now rests on `{axiom}`, an axiom outside the allow-list")
        if entry.witness and not now.witness:
            yield self._finding("witness-removed", "has lost its witness")
        elif entry.witness and entry.witness != now.witness:
            place = self._node.witness.file, self._node.witness.line
            yield self._finding("witness-changed", "has a witness that was edited since the lock", place)

    def _statement(self, comparison: Comparison) -> Problem:
        name, cause = comparison.old, comparison.cause
        place = self._state.place(self._node, comparison.new)
        if comparison.kind == "changed":
            return self._finding(
                "statement-changed", f"no longer says what is locked (`{name}`): {cause}", place
            )
        if comparison.kind == "kernel-differs":
            text = f"may no longer say what is locked (`{name}`): {cause}"
            return self._finding("compiled-differently", text, place)
        if comparison.kind == "not-comparable":
            text = f"cannot be compared with the lock: only the kernel knows `{name}`; build, or lock again"
            return self._finding("statement-unverified", text, place)
        still_named = any(it.endswith(name) for it in self._node.missing)
        what = "is no longer declared" if still_named else "is no longer one of its names"
        if still_named and not self._entry.statements[name].source:
            what = "is not in the sources; if a macro or a dependency supplies it, run `obligations build`"
        plan = self._node.plan
        place = plan.lean_place or (plan.file, plan.line)
        return self._finding("statement-vanished", f"has lost its locked statement: `{name}` {what}", place)

    def _status(self) -> Iterator[Problem]:
        node, state, locked = self._node, self._state, self._entry.status
        if locked == Status.PROVED and node.status != Status.PROVED:
            if node.status == Status.UNCHECKED and (
                node.missing or any(map(awaits_build, state.named(node)))
            ):
                yield self._finding("evidence-missing", _UNCONFIRMED)
                return
            cause, file, line = why_unproved(node, state)
            text = f"is locked as proved, but is {node.status}" + (f": {cause}" if cause else "")
            yield self._finding("proof-regressed", text, (file, line))
        elif node.status == Status.CITED and locked != Status.CITED:
            text = f"is locked as {locked}, but the plan now says that it is proved elsewhere"
            yield self._finding("newly-cited", text, (node.plan.file, node.plan.line))

    def _finding(self, code: str, text: str, place: tuple[str, int] | None = None) -> Problem:
        full_id = self._node.full_id
        return finding(code, *(place or self._state.place(self._node)), f"`{full_id}` {text}", full_id)
