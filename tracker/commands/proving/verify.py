"""`verify`: whether one task is done, in the work tree or in a file apart."""

from collections.abc import Sequence
from pathlib import Path

from tracker.commands.build import build_project
from tracker.commands.proving.session import after_writing, open_bench, with_steps_as_tasks
from tracker.errors import InputError
from tracker.lean.kernel.update import Progress
from tracker.model import Action
from tracker.proving.applying import judge_answer
from tracker.proving.problems import answer_in
from tracker.proving.records import Reason, Refused, Verification
from tracker.proving.targets import find_target, find_targets, require_name
from tracker.proving.turns import undisturbed
from tracker.proving.work_tree import check_work_tree
from tracker.workspace import Workspace


def verify_tree(
    workspace: Workspace,
    name: str,
    progress: Progress,
    *,
    sketch: bool = False,
    fill: Sequence[str] = (),
    action: Action | None = None,
) -> Verification:
    if action:
        from tracker.commands.proving import other_tasks  # slow to import, as it runs witnesses

        if action != "prove":
            return other_tasks.verify_action(workspace, name, action, progress)
        if example := other_tasks.example_named(workspace, name):
            return other_tasks.verify_example(workspace, *example, progress)
    declarations = [target.declaration for target in find_targets(workspace, name)]
    for declaration in declarations:
        require_name(declaration)
    # A statement that is kept apart from its proofs needs those too, and the plan knows their modules.
    is_apart = any(declaration.solutions is not None for declaration in declarations)
    modules = [declaration.module for declaration in declarations]
    targets = [] if is_apart else [f"+{module}" for module in modules]
    with (
        open_bench(workspace, progress, sketch=sketch, fill=fill) as bench,
        undisturbed(workspace, modules, progress),
    ):
        workspace.cache.save()
        outcome = build_project(workspace.project, progress, targets=targets)
        workspace = workspace.reopened()
        found = find_targets(workspace, declarations[0].key if len(declarations) == 1 else name)
        result = check_work_tree(bench, workspace, found)
    if result.passed and result.lemmas:
        with_steps_as_tasks(workspace, result.lemmas, progress)
    errors = [problem for problem in outcome.problems if problem.code == "lean-error"]
    if errors and any(target.declaration.evidence != "kernel" for target in found):
        result.reasons = [Reason("does-not-compile", f"{it.file}:{it.line}: {it.message}") for it in errors]
    return result


def verify_file(
    workspace: Workspace,
    name: str,
    text: str,
    path: Path | None,
    progress: Progress,
    *,
    apply: bool,
    sketch: bool = False,
    fill: Sequence[str] = (),
) -> Verification:
    """Of an edited problem file. Its path, if it has one, tells which text was posed."""
    declaration = find_target(workspace, name).declaration
    require_name(declaration)
    if apply and declaration.solutions is not None:
        raise InputError(
            f"`{declaration.name}` is proved in a solution file, not in {declaration.file}; write one"
        )
    try:
        answer = answer_in(workspace, declaration, text, path)
    except Refused as refusal:
        return Verification(refusal.status, refusal.reasons)
    with open_bench(workspace, progress, sketch=sketch, fill=fill) as bench:
        result = judge_answer(bench, workspace, answer, apply=apply)
        if result.applied_to:
            after_writing(bench, workspace, declaration, result)
        return result
