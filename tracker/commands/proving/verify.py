"""`verify`: whether one task is done, in the work tree or in a file apart."""

import re
from contextlib import closing
from dataclasses import dataclass, field

from tracker.commands.build import build_project
from tracker.commands.proving.judging import Judge, Reason, changed_declarations
from tracker.commands.proving.references import FormerMeanings
from tracker.commands.proving.targets import ProofTarget, find_target, find_targets, require_name
from tracker.commands.proving.views import Refused, View, built, imports_of, with_text
from tracker.errors import InputError
from tracker.files import read_bytes, write_text
from tracker.lean.kernel.replay import UNAVAILABLE, can_replay
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.preparing import open_lake
from tracker.lean.lake.run import Lake, LakeError
from tracker.lean.source.excerpts import end_of, without_options
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import blank
from tracker.model import Declaration, Status, worst
from tracker.workspace import Workspace

_EXIT = re.compile(r"#exit\b")


@dataclass
class Verification:
    status: Status
    reasons: list[Reason]
    rests_on: list[str] = field(default_factory=list)  # names of open declarations
    text: str = ""  # what was judged, where that was a file apart
    applied_to: str = ""

    @property
    def passed(self) -> bool:
        return not self.reasons


def replaying_lake(workspace: Workspace) -> Lake:
    lake = open_lake(workspace.layout)
    try:
        if not can_replay(lake):
            raise InputError(f"cannot verify, since {UNAVAILABLE}; use Lean 4.28 or later")
    except LakeError as error:
        raise InputError(f"lake: {error}; mend it so that `lake build` runs") from None
    return lake


def verify_tree(workspace: Workspace, name: str, progress: Progress) -> Verification:
    lake = replaying_lake(workspace)
    declarations = [it.declaration for it in find_targets(workspace, name)]
    for it in declarations:
        require_name(it)
    # A statement that is kept apart from its proofs needs those too, and the plan knows their modules.
    modules = (
        [] if any(it.solutions is not None for it in declarations) else [it.module for it in declarations]
    )
    workspace.cache.save()
    outcome = build_project(workspace.project, progress, targets=[f"+{it}" for it in modules], recheck=True)
    workspace = Workspace(workspace.project, cache=workspace.cache)
    view = View.of(workspace)
    targets = find_targets(workspace, declarations[0].key if len(declarations) == 1 else name)
    results = [_judged(workspace, lake, it, view, it.declaration, None, progress) for it in targets]
    reasons = [reason for it in results for reason in it.reasons]
    if any(it.declaration.evidence != "kernel" for it in targets):
        errors = (it for it in outcome.problems if it.code == "lean-error")
        reasons = [
            Reason("does-not-compile", f"{it.file}:{it.line}: {it.message}") for it in errors
        ] or reasons
    holes = sorted({hole for it in results for hole in it.rests_on})
    return Verification(worst(it.status for it in results), reasons, holes)


def verify_text(
    workspace: Workspace, lake: Lake, name: str, text: str, progress: Progress, seconds: float | None = None
) -> tuple[Verification, Workspace]:
    """Of an edited problem file, up to the declaration's end. Also gives the project as it is after."""
    original = find_target(workspace, name).declaration
    require_name(original)
    written = scan(text).declarations
    scanned_name = workspace.sources.declarations(original.module)[original.position or 0].name
    position = next((at for at, it in enumerate(written) if it.name == scanned_name), None)
    if _EXIT.search(blank(text)):
        return Verification(
            Status.UNCHECKED, [Reason("exit", "it has `#exit`, after which Lean reads nothing")]
        ), workspace
    if position is None:
        return Verification(
            Status.UNSTATED, [Reason("not-declared", f"it does not declare `{original.name}`")]
        ), workspace
    text = text[: end_of(text, written, position)] + "\n"
    workspace = built(workspace, [original.module, *imports_of(workspace, original.module, text)], progress)
    target = find_target(workspace, _key_now(workspace, original))
    try:
        view = with_text(workspace, lake, original.module, text, progress, seconds)
    except Refused as refusal:
        code, *messages = refusal.args
        status = Status.BROKEN if code == "does-not-compile" else Status.UNCHECKED
        return Verification(status, [Reason(code, message) for message in messages]), workspace
    declaration = next(
        (it for it in view.declarations.in_module(original.module) if it.position == position), None
    )
    if declaration is None or (
        declaration.name != target.declaration.name and target.declaration.evidence == "kernel"
    ):
        return Verification(
            Status.UNSTATED, [Reason("not-declared", f"Lean finds no `{original.name}` in it")]
        ), workspace
    result = _judged(workspace, lake, target, view, declaration, View.of(workspace), progress)
    result.text = text
    return result, workspace


def _key_now(workspace: Workspace, declaration: Declaration) -> str:
    """A build may give an instance another name than the one that was guessed."""
    listed = workspace.declarations.in_module(declaration.module)
    return next((it.key for it in listed if it.position == declaration.position), declaration.key)


def _judged(
    workspace: Workspace,
    lake: Lake,
    target: ProofTarget,
    now: View,
    declaration: Declaration,
    tree: View | None,
    progress: Progress,
) -> Verification:
    def compile_text(text: str) -> View:
        return with_text(workspace, lake, declaration.module, text, progress)

    with closing(FormerMeanings(workspace, target.declaration.key)) as references:
        reasons = list(dict.fromkeys(Judge(target, references, now, tree, compile_text).reasons(declaration)))
    beneath = now.declarations.beneath([declaration.key]).values()
    holes = [it.name for it in beneath if it.status == Status.OPEN and it.key != declaration.key]
    return Verification(declaration.status, reasons, holes)


def apply_text(workspace: Workspace, name: str, result: Verification, progress: Progress) -> Workspace:
    """Puts a verified text in place of the start of its module. If the rest objects, `result` says so."""
    declaration = find_target(workspace, name).declaration
    module, sources = declaration.module, workspace.sources
    if declaration.solutions is not None:
        raise InputError(
            f"`{declaration.name}` is proved in a solution file, not in {declaration.file}; write one"
        )
    whole = sources.text(module)
    rest = whole[end_of(whole, sources.declarations(module), declaration.position or 0) :]
    text = without_options(result.text).rstrip("\n") + rest
    workspace, result.reasons = replace_module(workspace, module, text, progress)
    result.applied_to = "" if result.reasons else declaration.file
    return workspace


def replace_module(
    workspace: Workspace, module: str, text: str, progress: Progress
) -> tuple[Workspace, list[Reason]]:
    """Writes and builds it, and takes it back if another of its declarations suffers."""
    project, source, before = workspace.project, workspace.sources.files[module], View.of(workspace)
    path, old = (project.root / source.file).resolve(), source.content
    if read_bytes(path, source.file) != old:
        raise InputError(
            f"{source.file}: edited while this ran, so nothing was written; run the command again"
        )
    was_built = bool(workspace.kernel.facts(module))  # loaded now, since the build replaces them
    workspace.cache.save()
    reasons = [Reason("does-not-compile", "the build was cut short")]
    write_text(path, text.replace("\n", "\r\n") if b"\r\n" in old else text)
    try:
        outcome = build_project(project, progress, targets=[f"+{module}"])
        after = Workspace(project, cache=workspace.cache)
        if module in after.kernel.headers:
            reasons = list(changed_declarations(before, View.of(after), None, module)) if was_built else []
        else:
            errors = (it for it in outcome.problems if it.severity == "error" and it.code != "build-failed")
            reasons = [
                Reason("does-not-compile", f"{it.file}:{it.line}: {it.message}") for it in errors
            ] * was_built
    finally:
        if reasons:
            write_text(path, old.decode())
    if reasons:
        build_project(project, progress, targets=[f"+{module}"])
    return Workspace(project, cache=workspace.cache), reasons
