"""Judging an answer while others change the project, and writing it: once, if nothing has changed."""

from contextlib import ExitStack, closing
from difflib import SequenceMatcher
from itertools import accumulate

from filelock import FileLock

from tracker.edited_text import EditedText
from tracker.errors import FileChanged
from tracker.files import decode, write_text
from tracker.lean.builds.exclusion import no_other_build
from tracker.model import Status
from tracker.project import Project
from tracker.proving.bench import Bench
from tracker.proving.checking import Merged, check_answer, may_reach_importers
from tracker.proving.records import Answer, Reason, Verification
from tracker.proving.turns import Needs, taking_turn
from tracker.store.cache import Cache
from tracker.workspace import Workspace

_LOCK_FILE = ".lake/obligations-apply.lock"  # not in the cache folder, which two runs need not share
_MAX_ROUNDS = 4


def judge_answer(bench: Bench, workspace: Workspace, answer: Answer, *, apply: bool) -> Verification:
    """If the project changes while the answer is judged, the answer is merged and judged again."""
    project, module, file = workspace.project, answer.module, workspace.sources.files[answer.module].file
    lock = FileLock(project.lean_root / _LOCK_FILE)
    needs = Needs.MODULE if apply else Needs.IMPORTS
    if may_reach_importers(workspace, answer):
        needs = Needs.PROJECT  # since they may import anything
    with taking_turn(workspace, [module], needs, writes=apply) as turn, ExitStack() as held:
        for is_again in map(bool, range(_MAX_ROUNDS)):
            if is_again or (turn.ahead and not turn.has_free_cores):
                turn.wait(bench.progress)
                workspace = workspace.reopened()
            if module not in workspace.sources.files:
                break
            own = {module: workspace.inputs.stamp(module)} if apply else {}
            checked = check_answer(bench, workspace, answer)
            result, merged, stamps = checked.result, checked.merged, checked.stamps | own
            # Any verdict may be of a mixture of two states, as when an import was rebuilt while Lean read it.
            if not (apply and merged) and _is_current(project, stamps):
                return result
            if not apply:
                continue
            turn.wait(bench.progress)
            # The lock is kept through any later round, so that other answers cannot overtake this one again.
            bench.progress("Writing", 0, 0)
            held.enter_context(lock)
            with no_other_build(workspace.cache, bench.progress):
                if merged and _is_current(project, stamps) and _write(project, merged):
                    result.applied_to = file
                    return result
    message = f"{file}, or a file that was judged with it, kept changing, so nothing was written; try again"
    return Verification(Status.UNCHECKED, [Reason("out-of-date", message)])


def _is_current(project: Project, stamps: dict[str, str]) -> bool:
    """Whether those modules, their imports and Lake's settings are as they were."""
    with closing(Cache(project.cache_dir)) as cache:
        now = Workspace(project, cache=cache)
        return stamps == {
            module: now.inputs.stamp(module) for module in stamps if module in now.sources.files
        }


def _write(project: Project, merged: Merged) -> bool:
    """False if the file has changed."""
    source = merged.source
    text = _with_line_ends(source.content, decode(source.content, source.file), merged.text)
    try:
        if text.encode() != source.content:
            write_text((project.root / source.file).resolve(), text, replacing=source.content)
    except FileChanged:
        return False
    return True


def _with_line_ends(content: bytes, today: str, merged: str) -> str:
    """The merged text, in which the lines that stay are byte for byte as the file has them."""
    edited = EditedText(content.decode(), today)
    old, new = today.splitlines(keepends=True), merged.splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, old))]
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            edited.replace(offsets[start], offsets[end], "".join(new[first:last]))
    return edited.result()
