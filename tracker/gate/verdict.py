"""The gate's decision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tracker.gate.codes import CHANGES, GATE_CODES, finding
from tracker.gate.guard import describe_axiom, guard, new_allowed_uses
from tracker.gate.loosening import loosened_lock, loosened_settings
from tracker.gate.project_state import ProjectState, awaits_build
from tracker.gate.records import LOCK_FILE, Lock
from tracker.gate.settings import LEVELS, GateSettings, Weighed
from tracker.gate.unplanned import Globs, idle_globs, nodes_to_lock
from tracker.lean.kernel.digests import ALGORITHM
from tracker.model import Problem, Status
from tracker.project import CONFIG_FILE, LAKEFILES

_LOSSES = ("proof-regressed", "statement-vanished", "new-axiom")
_WITNESS_FAULTS = {
    "refuted": ("witness-refuted", "is refuted: {}"),
    "vacuous": ("witness-vacuous", "is vacuous: {}"),
    "error": ("witness-error", "fails: {}"),
    "stale": ("witness-stale", "has no current result: {}; run `obligations witness`"),
    "none": ("witness-stale", "has not been run; run `obligations witness`"),
}


@dataclass(frozen=True)
class Rules:
    """The lock and the settings of the work tree, or of a commit."""

    lock: Lock | None
    settings: GateSettings
    faults: list[Problem] = field(default_factory=list)  # of a commit: what could not be had from it
    losses: list[Problem] = field(default_factory=list)  # since a commit, whatever its lock says


@dataclass(frozen=True)
class GateVerdict:
    findings: list[Problem]  # worst first
    approved: list[Problem]  # errors, but for a maintainer's approval
    accepted: list[Problem]  # by the settings
    needs_approval: bool
    guarded: int | None  # locked nodes; None where there is no lock
    unlocked: int  # nodes with a statement or a proof that the lock does not have yet

    @property
    def errors(self) -> list[Problem]:
        return [it for it in self.findings if it.severity == "error"]

    @property
    def passed(self) -> bool:
        return not self.errors


def judge(
    state: ProjectState, head: Rules, base: Rules | None = None, *, approve: bool = False
) -> GateVerdict:
    """With a base, the project must satisfy both sets of rules, and its own may not be the looser."""
    common = [*state.snapshot.problems, *_witnesses(state), *_nothing_read(state)]
    found = [*common, *_advice(head.lock, state), *_against(head, state)]
    for message in idle_globs(state, head.settings.guard):
        found.append(
            finding("unused-exemption", CONFIG_FILE, head.settings.toml.line("check", "guard"), message)
        )
    if head.lock and not base:  # against a base, each use is named where it comes in
        found += _allowed_uses(head.lock, state)
    own = head.settings.weigh([*found, *head.settings.unused([*found, *(base.losses if base else ())])])
    theirs = _by_base(state, head, base, common) if base else own
    failing = {_identity(it) for it in own.findings if it.severity == "error"}
    approvable = [
        it
        for it in (theirs.findings if base else ())
        if it.severity == "error"
        and it.code not in ("evidence-missing", "nothing-read")
        and (it.code in CHANGES or _identity(it) not in failing)
    ]
    approved = approvable if approve else []
    findings = _strictest([*own.findings, *theirs.findings], without=approved)
    if any(_identity(it) in failing for it in approved):
        message = (
            "the lock lacks the approved changes, so `check` fails after the merge; run `obligations lock`"
        )
        findings += head.settings.weigh([finding("lock-outdated", LOCK_FILE, 1, message)]).findings
    listed = set(map(_identity, [*findings, *approved]))
    lock = head.lock or (base.lock if base else None)
    return GateVerdict(
        findings=sorted(findings, key=_gravity),
        approved=sorted(approved, key=_gravity),
        accepted=[it for it in own.accepted if _identity(it) not in listed],
        needs_approval=bool(approvable) and not approve,
        guarded=len(lock.nodes) if lock else None,
        unlocked=_unlocked(lock, state, head.settings.guard) if lock else 0,
    )


def _against(rules: Rules, state: ProjectState) -> list[Problem]:
    return guard(rules.lock, rules.settings.config, state) if rules.lock else []


def _by_base(state: ProjectState, head: Rules, base: Rules, common: list[Problem]) -> Weighed:
    found = _against(base, state)
    # The lock's finding says more, and may be that of a node which only rests on the declaration.
    said = {trait for it in found if it.code in _LOSSES for trait in (it.node, (it.file, it.line))}
    found += [
        it
        for it in base.losses
        if it.code not in _LOSSES or said.isdisjoint({it.node or None, (it.file, it.line)})
    ]
    reported = {it.node for it in base.settings.weigh(found).findings if it.severity == "error"}
    if base.lock:
        found += loosened_lock(base.lock, head.lock, state, reported, Globs(head.settings.guard))
    found += loosened_settings(base.settings, head.settings)
    return base.settings.weigh([*common, *base.faults, *found])


def _gravity(problem: Problem) -> tuple[int, int, str, int]:
    """The project's own problems come first, since the gate's findings often follow from them."""
    rank = list(GATE_CODES).index(problem.code) if problem.code in GATE_CODES else -1
    return LEVELS.index(problem.severity), rank, problem.file, problem.line


def _identity(problem: Problem) -> Problem:
    return replace(problem, severity="error")


def _strictest(findings: list[Problem], without: list[Problem]) -> list[Problem]:
    strictest = {_identity(it): it for it in sorted(findings, key=lambda it: -LEVELS.index(it.severity))}
    for problem in without:
        strictest.pop(_identity(problem), None)
    return list(strictest.values())


def _nothing_read(state: ProjectState) -> Iterator[Problem]:
    layout = state.layout
    if layout.files:
        return
    if layout.config.computed_at:
        cause = "only Lake can work out where they are; run `obligations build`"
    elif unread := next(iter(layout.outside), "") or _any_source(layout.lean_root):
        cause = f"{unread} and all others are excluded, or in no library of the lakefile"
    else:
        return
    yield finding("nothing-read", layout.lakefile, 1, f"none of the Lean sources was read: {cause}")


def _any_source(root: Path) -> str:
    """In a package below this one."""
    folders = (it for it in sorted(root.iterdir()) if it.is_dir() and not it.name.startswith("."))
    found = (file for folder in folders for file in folder.rglob("*.lean") if file.name not in LAKEFILES)
    return next((file.relative_to(root).as_posix() for file in found), "")


def _allowed_uses(lock: Lock, state: ProjectState) -> Iterator[Problem]:
    for axiom, (node, *others) in new_allowed_uses(lock, state).items():
        rest = f"and {len(others):,} more now rest" if others else "now rests"
        message = f"`{node.full_id}` {rest} on `{axiom}`, an axiom that the project allows"
        yield finding("allowed-axiom-used", *state.place(node), message, node.full_id)


def _witnesses(state: ProjectState) -> Iterator[Problem]:
    for full_id, node in state.snapshot.nodes.items():
        witness = node.witness
        is_finding = (witness.outcome, witness.origin) == ("vacuous", "derived")  # and so a problem already
        if witness.file and witness.outcome in _WITNESS_FAULTS and not is_finding:
            code, fault = _WITNESS_FAULTS[witness.outcome]
            message = f"the witness of `{full_id}` {fault.format(witness.detail)}"
            yield finding(code, witness.file, witness.line, message, full_id)


def _advice(lock: Lock | None, state: ProjectState) -> Iterator[Problem]:
    """Where the work tree's lock guards less than it could."""
    if lock is None:
        yield finding(
            "no-lock", "", 0, f"there is no {LOCK_FILE}, so nothing is guarded; run `obligations lock`"
        )
        for name, it in state.outside_allow_list(state.config).items():
            message = f"axiom outside the allow-list: {describe_axiom(name, it)}"
            yield finding("unlocked-axiom", it.file, it.line, message)
        return
    compiled = [
        node
        for full_id, entry in lock.nodes.items()
        if entry.is_compiled and (node := state.node(full_id, entry.module))
    ]
    if compiled and lock.basis.environment != state.basis.environment:
        what = "toolchain" if lock.basis.toolchain != state.basis.toolchain else "manifest"
        message = f"the {what} has changed since the lock; build, then run `obligations lock`"
        yield finding("environment-changed", LOCK_FILE, 1, message)
    if compiled and lock.basis.kernel_algorithm < ALGORITHM and state.layout.requires:
        message = "this lock is too old to see a changed definition in a dependency; run `obligations lock`"
        yield finding("old-lock", LOCK_FILE, 1, message)
    if unbuilt := [node.full_id for node in compiled if any(map(awaits_build, state.named(node)))]:
        others = f" and {len(unbuilt) - 1:,} more" if len(unbuilt) > 1 else ""
        message = f"only sources are compared for `{unbuilt[0]}`{others}; run `obligations build`"
        yield finding("source-only", "", 0, message)
    elif (modules := state.snapshot.freshness).stale or not (modules.current or modules.failed):
        message = "there is no current build, so only sources are checked; run `obligations build`"
        yield finding("source-only", "", 0, message)


def _unlocked(lock: Lock, state: ProjectState, globs: list[str]) -> int:
    count = len(nodes_to_lock(state, lock, globs).keys() - lock.nodes.keys())
    for full_id, entry in lock.nodes.items():
        if entry.status != Status.PROVED and (node := state.node(full_id, entry.module)):
            count += node.status == Status.PROVED or len(node.declarations) > len(entry.statements)
    return count
