"""`verify --action`: whether a task that is no proof of a named declaration is done."""

from tracker.analysis.dag.selection import Subject, find_subject
from tracker.commands.build import build_project
from tracker.commands.proving.session import open_bench
from tracker.commands.witness.derived import derive_witnesses
from tracker.commands.witness.examining import DerivedOptions
from tracker.commands.witness.selection import select
from tracker.commands.witness.written import run_witnesses
from tracker.errors import InputError
from tracker.lean.kernel.update import Progress
from tracker.lean.names import split_key
from tracker.model import Action, Declaration, Status, worst
from tracker.proving.bench import Bench
from tracker.proving.drafts import Drafts, imports_of
from tracker.proving.records import Reason, Refused, Verification
from tracker.reports.tasks.facts import task_facts
from tracker.witness.runner.process import DEFAULT_SECONDS
from tracker.workspace import Workspace

_NAMED_EXAMPLE = "def ϡex"  # as long as the keyword, so that nothing moves


def verify_action(workspace: Workspace, name: str, action: Action, progress: Progress) -> Verification:
    """It builds, and runs the node's witnesses where the task is about them. Statements may have changed."""
    with open_bench(workspace, progress) as bench:
        workspace.cache.save()
        build_project(workspace.project, progress)
        workspace = workspace.reopened()
        try:
            subject = _subject(workspace, name)
        except InputError:
            if action == "review" and _was_planned(bench, name):
                return Verification(Status.UNSTATED, [], kind=action)  # the node was dropped
            raise
        own = [declaration for declaration in subject.declarations if declaration.file]
        workspace = bench.build(workspace, {declaration.module for declaration in own})
        name = subject.node.full_id if subject.node and subject.node.declared else subject.declarations[0].key
        reasons = _errors(bench, workspace, _subject(workspace, name).declarations)
    if not reasons and action in ("review", "witness"):
        reasons = _run_witnesses(workspace, name, progress, is_needed=action == "witness")
        workspace = workspace.reopened()
    subject = _subject(workspace, name)
    status = subject.node.status if subject.node else worst(found.status for found in subject.declarations)
    return Verification(status, reasons or _what_remains(workspace, subject, action), kind=action)


def _subject(workspace: Workspace, name: str) -> Subject:
    return find_subject(
        workspace.snapshot_without_texts, workspace.declarations, workspace.sources.names, name
    )


def _was_planned(bench: Bench, name: str) -> bool:
    plans = Workspace(head.inputs.project, cache=head.inputs.cache).plans if (head := bench.head()) else []
    return any(name in (node.id, f"{plan.id}/{node.id}") for plan in plans for node in plan.nodes)


def _errors(bench: Bench, workspace: Workspace, declarations: list[Declaration]) -> list[Reason]:
    """In those declarations. An error elsewhere in their files is another task."""
    reasons: list[Reason] = []
    with Drafts(bench.lake, bench.progress) as drafts:
        for module in sorted({declaration.module for declaration in declarations if declaration.file}):
            try:
                draft = drafts.untouched(workspace, module)
            except Refused as refusal:
                return refusal.reasons
            own = [declaration for declaration in declarations if declaration.module == module]
            reasons += (
                Reason("does-not-compile", f"{own[0].file}:{error.line}: {error.text}")
                for error in draft.errors.get(module, ())
                if module not in draft.view.kernel.headers
                or any(declaration.line <= error.line <= declaration.end_line for declaration in own)
            )
    return reasons


def _run_witnesses(workspace: Workspace, name: str, progress: Progress, *, is_needed: bool) -> list[Reason]:
    try:
        selection = select(workspace, name)
    except InputError as error:
        return [Reason("task-remains", str(error))] * is_needed
    settings = DerivedOptions(proved_depth=selection.proved_depth)
    derived = derive_witnesses(workspace, progress, selection.statements, settings)
    run_witnesses(workspace, progress, selection, force=False, seconds=DEFAULT_SECONDS, width=None)
    return [Reason("unexamined", derived.fault)] * bool(derived.fault)


def _what_remains(workspace: Workspace, subject: Subject, action: Action) -> list[Reason]:
    """A task also vanishes if its node is put on hold or is not built, so the node is looked at too."""
    node, snapshot = subject.node, workspace.snapshot_without_texts
    same = [task for task in snapshot.tasks if node and (task.node, task.action) == (node.full_id, action)]
    for facts in task_facts(snapshot, same):
        witness = [f"Witness: {facts.witness_text}"] * (facts.node.witness.outcome != "none")
        return [Reason("task-remains", "\n".join([facts.instruction, *(facts.causes or witness)]))]
    if node and node.status == Status.UNSTATED and action in ("state", "fix"):
        return [Reason("not-declared", f"`{node.full_id}` is not stated in Lean")]
    if node and node.missing and node.status != Status.UNSTATED:
        return [Reason("not-declared", f"no build has found `{node.missing[0]}`")]
    if action == "witness" and not (node and node.witness.outcome in ("supported", "refuted")):
        return [Reason("task-remains", "no witness decides a case of it")]
    if action == "review" and node and (node.witness.needs_review or node.status == Status.DISPROVED):
        return [Reason("task-remains", "its statement is still in doubt")]
    modules = {declaration.module for declaration in subject.declarations if declaration.file}
    if action == "review" and not modules <= workspace.kernel.headers.keys():
        return [Reason("unchecked", "its file does not build, so nothing confirms the repair")]
    return []


def example_named(workspace: Workspace, name: str) -> tuple[str, int] | None:
    """Its module and position. Only the scanner knows an `example` that has no hole, by its statement."""
    module, written = split_key(name.partition("/")[2] or name)
    places = [place for place in workspace.sources.find(written) if module in ("", place[0])]
    is_example = (
        len(places) == 1 and workspace.sources.declarations(places[0][0])[places[0][1]].kind == "example"
    )
    return places[0] if is_example else None


def verify_example(workspace: Workspace, module: str, position: int, progress: Progress) -> Verification:
    """Lean keeps no `example`, so it is compiled as a definition. Its name vouches for its statement."""
    text, written = workspace.sources.text(module), workspace.sources.declarations(module)[position]
    named = text[: written.keyword] + _NAMED_EXAMPLE + text[written.keyword + len(_NAMED_EXAMPLE) :]
    with open_bench(workspace, progress) as bench, Drafts(bench.lake, progress) as drafts:
        workspace = bench.build(workspace, imports_of(workspace, module, text))
        try:
            draft = drafts.compile(workspace, {module: named})
        except Refused as refusal:
            return Verification(refusal.status, refusal.reasons)
        found = next(
            (it for it in draft.view.declarations.in_module(module) if it.position == position), None
        )
    file = workspace.sources.files[module].file
    errors = [error for error in draft.errors[module] if written.start_line <= error.line <= written.end_line]
    if errors or found is None or found.evidence != "kernel":
        messages = [f"{file}:{error.line}: {error.text}" for error in errors or draft.errors[module]]
        return Verification(Status.BROKEN, [Reason("does-not-compile", text) for text in messages or [file]])
    faults = {
        Status.OPEN: Reason("has-hole", "the `example` still has a hole"),
        Status.AXIOMATIC: Reason("new-axiom", "the `example` rests on an axiom that is not allowed"),
        Status.UNCHECKED: Reason("unchecked", f"the `example`: {found.reason}"),
    }
    return Verification(found.status, [faults[found.status]] if found.status in faults else [])
