"""How a change to the settings or to the lock would guard less once it is merged."""

import math
import posixpath
from collections.abc import Iterable, Iterator

from tracker.gate.codes import GATE_CODES, finding
from tracker.gate.project_state import ProjectState
from tracker.gate.records import LOCK_FILE, Lock, LockEntry, NamedStatement
from tracker.gate.settings import LEVELS, GateSettings, scope, scopes_around
from tracker.gate.statements import Comparison, compare_all, listed
from tracker.gate.unplanned import Globs
from tracker.lean.names import split_key
from tracker.model import Problem, Status
from tracker.problems import FINDINGS
from tracker.project import CONFIG_FILE


def loosened_settings(base: GateSettings, head: GateSettings) -> Iterator[Problem]:
    def loosened(message: str, *key: str) -> Problem:
        return finding("setting-loosened", CONFIG_FILE, head.toml.line(*key), message)

    then, now = base.config, head.config
    for key in ("allowed_axioms", "exclude"):
        for glob in getattr(now, key):
            if glob not in getattr(then, key):
                yield loosened(f"`{key}` has gained `{glob}`", key)
    # No globs at all guard everything.
    if head.guard and (lost := [glob for glob in base.guard or ["*"] if glob not in head.guard]):
        yield loosened(
            f"`guard` no longer has `{lost[0]}`" if base.guard else "`guard` is new", "check", "guard"
        )
    if posixpath.normpath(then.lean_root) != posixpath.normpath(now.lean_root):
        yield loosened(f"`lean_root` has changed from `{then.lean_root}` to `{now.lean_root}`", "lean_root")
    for code in sorted(base.severities.keys() | head.severities.keys()):
        # Outside the gate's own codes the default depends on the case, so the worst is assumed.
        before = base.severities.get(code) or GATE_CODES.get(code, "error")
        after = head.severities.get(code) or GATE_CODES.get(code, "info")
        if LEVELS.index(after) > LEVELS.index(before):
            change = f"is now {after}" if code in head.severities else f"is no longer set to {before}"
            yield loosened(f"the severity of `{code}` {change}", "check", "severity", code)
    allowed: dict[tuple[str, str, str], float] = {}
    for exemption in base.exemptions:
        allowed[scope(exemption)] = max(allowed.get(scope(exemption), 0), exemption.count or math.inf)
    of_statements = {(it.code, it.about, it.statement) for it in base.exemptions if it.reason.strip()}
    for exemption in head.exemptions:
        if exemption.code in FINDINGS:
            if (exemption.code, exemption.about, exemption.statement) not in of_statements:
                yield loosened(f"{exemption} is newly accepted", "check", "accept")
            continue
        most = max(allowed.get(wider, 0) for wider in scopes_around(exemption))
        # A count over a wider scope limits all its findings together, and narrower ones could add up to more.
        if most != math.inf and (exemption.count or math.inf) > allowed.get(scope(exemption), 0):
            yield loosened(f"{exemption} is newly accepted, or more often", "check", "accept")


def loosened_lock(
    base: Lock, head: Lock | None, state: ProjectState, reported: set[str], guard: Globs
) -> Iterator[Problem]:
    """Whatever the lock now holds must be as it was, or be true of the project.

    To relock one of the `reported` nodes adds nothing to what is said of it. Nor does it to drop one
    that is outside `guard`, which is a setting.
    """

    def loosened(message: str, node: str = "") -> Problem:
        return finding("lock-loosened", LOCK_FILE, 1, message, node)

    if head is None:
        yield loosened("the lock has been deleted")
        return
    as_base, state = state.under(base.basis), state.under(head.basis)
    if head.basis not in (base.basis, state.basis):
        yield loosened("the lock's toolchain, manifest or algorithm is neither the base's nor the project's")
    elif head.basis.kernel_algorithm < base.basis.kernel_algorithm:
        yield loosened("the lock's digests are of an older algorithm than the base's, which sees less")
    if dropped := sorted((base.proofs - head.proofs) & state.proofs):
        yield loosened(
            f"the lock no longer holds the proof of {listed([split_key(key)[1] for key in dropped])}"
        )
    for full_id, entry in base.nodes.items():
        kept = head.nodes.get(full_id)
        if kept == entry or not (node := state.node(full_id, entry.module)):
            continue
        if kept is None and not (state.has_plan or guard.covers(state, node)):
            continue
        actual = state.entry(node)
        if full_id in reported and kept == actual:
            continue
        comparisons = compare_all(entry.statements, as_base.entry(node).statements, base.basis, as_base.basis)
        if loss := _loss(entry, kept, actual, comparisons):
            yield loosened(f"the lock's entry for `{full_id}` {loss}", full_id)
    if head.axioms != base.axioms:
        axioms = state.lock([]).axioms
        for name in sorted(head.axioms.keys() - base.axioms.keys() - axioms.keys()):
            yield loosened(f"the lock admits the axiom `{name}`, which the project does not have")
        for name in sorted(base.axioms.keys() & (axioms.keys() | head.axioms.keys())):
            if not _is_faithful(head.axioms.get(name), base.axioms[name], axioms.get(name, NamedStatement())):
                yield loosened(f"the lock no longer holds the statement of the axiom `{name}`")


def _loss(
    then: LockEntry, kept: LockEntry | None, actual: LockEntry, comparisons: Iterable[Comparison]
) -> str:
    if kept is None:
        return "has been removed"
    if kept.status != then.status and (then.status == Status.PROVED or kept.status == Status.CITED):
        return f"went from {then.status} to {kept.status}"
    if then.module and kept.module not in (then.module, actual.module):
        return "names a module that is neither the base's nor the project's"
    if then.witness and not kept.witness:
        return "has lost its witness"
    if admitted := sorted({*kept.axioms} - {*then.axioms, *actual.axioms}):
        return f"admits the axiom `{admitted[0]}`"
    for it in comparisons:
        held = kept.statements.get(it.new) or kept.statements.get(it.old)
        if not _is_faithful(held, then.statements[it.old], actual.statements.get(it.new, NamedStatement())):
            return (
                f"has lost digests of `{it.old}`, or has some that are neither the base's nor the project's"
            )
    return ""


def _is_faithful(held: NamedStatement | None, then: NamedStatement, actual: NamedStatement) -> bool:
    return (
        held is not None
        and held.dependency >= then.dependency
        and (not then.source or held.source in (then.source, actual.source or then.source))
        and (not then.kernel or held.kernel in (then.kernel, actual.kernel or then.kernel))
    )
