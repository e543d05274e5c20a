"""Writing an answer into its module: once, after it has passed, and only if nothing has changed meanwhile."""

from contextlib import ExitStack, closing
from difflib import SequenceMatcher
from itertools import accumulate

from filelock import FileLock

from tracker.edited_text import EditedText
from tracker.errors import FileChanged
from tracker.files import decode, write_text
from tracker.model import Status
from tracker.project import Project
from tracker.proving.checking import Checker, Merged
from tracker.proving.records import Answer, Reason, Verification
from tracker.store.cache import Cache
from tracker.workspace import Workspace

_LOCK_FILE = ".lake/obligations-apply.lock"  # not in the cache folder, which two runs need not share
_MAX_ROUNDS = 4


def apply_answer(checker: Checker, workspace: Workspace, answer: Answer) -> Verification:
    """If the project changes while the answer is judged, the answer is merged and judged again."""
    project, file = workspace.project, workspace.sources.files[answer.module].file
    lock = FileLock(project.lean_root / _LOCK_FILE)
    with ExitStack() as held:
        for _ in range(_MAX_ROUNDS):
            result, merged = checker.answer(workspace, answer)
            if merged is None:
                return result
            # The lock is kept through any later round, so that other answers cannot overtake this one again.
            checker.progress("Writing", 0, 0)
            held.enter_context(lock)
            if _write(project, merged):
                result.applied_to = file
                return result
            workspace = Workspace(project, cache=workspace.cache)
            if answer.module not in workspace.sources.files:
                break
    message = f"{file}, or a file that was judged with it, kept changing, so nothing was written; try again"
    return Verification(Status.UNCHECKED, [Reason("out-of-date", message)])


def _write(project: Project, merged: Merged) -> bool:
    with closing(Cache(project.cache_dir)) as cache:
        now = Workspace(project, cache=cache)
        for module, stamp in merged.stamps.items():
            if module not in now.sources.files or now.inputs.stamp(module) != stamp:
                return False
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
