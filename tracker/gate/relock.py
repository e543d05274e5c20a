"""The lock that `obligations lock` writes, and how it differs from the last."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.analysis.status.verdicts import is_unfinished
from tracker.errors import InputError
from tracker.gate.project_state import ProjectState, awaits_build
from tracker.gate.records import Lock, LockEntry, NamedStatement
from tracker.gate.statements import compare, compare_all, listed
from tracker.gate.unplanned import idle_globs, nodes_to_lock
from tracker.lean.names import split_key
from tracker.model import Node, Status


@dataclass
class Relock:
    lock: Lock
    first: bool
    changes: list[tuple[str, str]] = field(default_factory=list)  # a word for the kind, and the text
    warnings: list[str] = field(default_factory=list)


def relock(state: ProjectState, last: Lock | None, globs: list[str], *, source: bool) -> Relock:
    nodes = list(nodes_to_lock(state, last, globs).values())
    unreached = _unreached(state, last, nodes)
    if not source:
        _require_kernel(state, [node for node in nodes if node.full_id not in unreached])
    if last and source and _would_lose_digests(last, state, nodes):
        state = state.under(last.basis)
    lock = state.lock(nodes)
    lock.proofs = state.proofs
    result = Relock(lock, first=last is None, warnings=list(idle_globs(state, globs)))
    if last:
        _keep_unconfirmed(last, lock, state)
        older = state.under(last.basis)
        comparable = lock if older is state else replace(older.lock(nodes), proofs=lock.proofs)
        result.changes += _changes(last, comparable, result.warnings)
        if older is not state:
            result.changes.insert(0, ("basis", f"digests are now of algorithm {lock.basis.kernel_algorithm}"))
    if unseen := [name for node in nodes for name in state.unseen(node)]:
        others = f" and {len(unseen) - 1:,} more" if len(unseen) > 1 else ""
        result.warnings.append(
            f"the sources lack `{unseen[0]}`{others}; only a build can lock more than a name"
        )
    if unreached and not source:
        result.warnings.append(
            f"no build target reaches {listed(sorted(unreached))}, so only the source text is locked;"
            " to guard the proofs too, run `obligations build --all` first"
        )
    return result


def _unreached(state: ProjectState, last: Lock | None, nodes: list[Node]) -> set[str]:
    """With no plan, the ids of finished theorems in files that nothing imports."""
    if state.has_plan or not state.is_built:
        return set()
    locked = last.nodes if last else {}
    return {
        node.full_id
        for node in nodes
        if all(map(awaits_build, state.named(node)))
        and node.full_id not in state.declared
        and not (node.full_id in locked and locked[node.full_id].is_compiled)
    }


def _require_kernel(state: ProjectState, nodes: list[Node]) -> None:
    remedy = "run `obligations build{}`, or lock the sources alone with --source"
    freshness = state.snapshot.freshness
    for node in nodes:
        waiting = [it.name for it in state.named(node) if awaits_build(it)] + state.unseen(node)
        if waiting:
            # Without a plan, no node makes `build` reach a file that nothing imports.
            orphan = not state.has_plan and state.is_built
            raise InputError(
                f"no current kernel evidence for `{waiting[0]}`; " + remedy.format(" --all" if orphan else "")
            )
    if freshness.modules and not freshness.current:
        raise InputError("no current kernel evidence; " + remedy.format(""))


def _would_lose_digests(last: Lock, state: ProjectState, nodes: list[Node]) -> bool:
    """Without a build, kernel digests can be kept only by keeping their algorithm."""
    return any(
        node.evidence != "kernel" and last.nodes[node.full_id].is_compiled
        for node in nodes
        if node.full_id in last.nodes
    )


def _keep_unconfirmed(last: Lock, lock: Lock, state: ProjectState) -> None:
    """What the kernel said stays locked while the source says the same, so `--source` loses nothing."""
    lock.proofs |= {key for key in last.proofs if _may_still_be_proved(key, state)}
    if last.basis != lock.basis:
        return
    for full_id, entry in last.nodes.items() if not state.has_plan else ():
        if state.is_hidden_until_built(entry):
            lock.nodes.setdefault(full_id, entry)

    def is_unchanged(then: NamedStatement | None, now: NamedStatement) -> bool:
        return then is not None and not (now.kernel or now.dependency) and now.source == then.source

    for full_id, entry in lock.nodes.items():
        if then := last.nodes.get(full_id):
            kept = [
                name for name, it in entry.statements.items() if is_unchanged(then.statements.get(name), it)
            ]
            entry.statements |= {name: then.statements[name] for name in kept}
            node = state.node(full_id, entry.module)
            if node and node.evidence != "kernel" and entry.statements == then.statements:
                entry.axioms = sorted({*entry.axioms, *then.axioms})
                entry.allowed = sorted({*(entry.allowed or ()), *(then.allowed or ())})
                entry.status = then.status if entry.status == Status.UNCHECKED else entry.status
    used = {name for entry in lock.nodes.values() for name in entry.axioms}
    if not state.built_modules or state.snapshot.freshness.stale:
        # Only a build can tell that an axiom of a dependency is no longer used.
        used.update(name for name, axiom in last.axioms.items() if axiom.dependency)
    for name in used | lock.axioms.keys():
        if is_unchanged(last.axioms.get(name), lock.axioms.get(name, NamedStatement())):
            lock.axioms[name] = last.axioms[name]


def _may_still_be_proved(key: str, state: ProjectState) -> bool:
    module = split_key(key)[0]
    if module not in state.sources.files or module in state.built_modules:
        return False
    declaration = state.declarations.verdict(key)
    return not (declaration and is_unfinished(declaration))


def _changes(last: Lock, lock: Lock, warnings: list[str]) -> Iterator[tuple[str, str]]:
    then, now = last.basis, lock.basis
    if then.toolchain != now.toolchain:
        yield "basis", f"toolchain {then.toolchain or 'none'} → {now.toolchain or 'none'}"
    if then.manifest != now.manifest:
        yield "basis", "the manifest changed"
    if replace(then, toolchain=now.toolchain, manifest=now.manifest) != now:
        yield "basis", "new digest algorithm; digests of the old one could not be compared"
    if last.proofs and len(last.proofs) != len(lock.proofs):
        yield "proofs", f"proved declarations: {len(last.proofs):,} → {len(lock.proofs):,}"
    for name in sorted(last.axioms.keys() | lock.axioms.keys()):
        if name not in lock.axioms or name not in last.axioms:
            yield "added" if name in lock.axioms else "removed", f"axiom `{name}`"
        elif cause := compare(last.axioms[name], lock.axioms[name], then, now)[1]:
            yield "changed", f"axiom `{name}`: {cause}"
    for full_id in sorted(last.nodes.keys() | lock.nodes.keys()):
        old, new = last.nodes.get(full_id), lock.nodes.get(full_id)
        if old and new and old != new:
            changes = list(_entry_changes(old, new, last, lock))
            yield from ((kind, f"`{full_id}`: {text}") for kind, text in changes)
            if old.witness and old.witness == new.witness and any(kind == "changed" for kind, _ in changes):
                warnings.append(f"the statement of `{full_id}` changed and its witness did not; compare them")
        elif old != new:
            yield ("added", f"`{full_id}` ({new.status})") if new else ("removed", f"`{full_id}`")


def _entry_changes(old: LockEntry, new: LockEntry, last: Lock, lock: Lock) -> Iterator[tuple[str, str]]:
    comparisons = list(compare_all(old.statements, new.statements, last.basis, lock.basis))
    for it in comparisons:
        if it.kind == "changed":
            yield "changed", f"`{it.old}`: {it.cause}"
        elif it.kind == "vanished":
            yield "removed", f"the statement `{it.old}`"
        elif it.kind == "kernel-differs":
            yield "review", f"`{it.old}` has the same source, but {it.cause}"
        elif it.kind == "not-comparable":
            yield "review", f"`{it.old}` could not be compared"
        elif it.old != it.new:
            yield "renamed", f"`{it.old}` → `{it.new}`"
        elif old.statements[it.old].kernel and not new.statements[it.new].kernel:
            yield "removed", f"the kernel digests of `{it.old}`"
        elif old.statements[it.old] != new.statements[it.new]:
            yield "digests", f"`{it.old}` says the same, with new digests"
    for name in sorted(new.statements.keys() - {it.new for it in comparisons}):
        yield "added", f"the statement `{name}`"
    if old.status != new.status:
        yield "status", f"{old.status} → {new.status}"
    for axiom in sorted({*old.axioms} ^ {*new.axioms}):
        yield "axiom", f"{'now' if axiom in new.axioms else 'no longer'} rests on `{axiom}`"
    allowed = set(new.allowed or ())
    for axiom in sorted(allowed ^ set(old.allowed)) if old.allowed is not None else ():
        yield "axiom", f"{'now' if axiom in allowed else 'no longer'} rests on the allowed `{axiom}`"
    if old.witness != new.witness:
        yield "witness", "edited" if old.witness and new.witness else "added" if new.witness else "removed"
