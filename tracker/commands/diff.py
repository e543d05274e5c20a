"""`diff`, against a commit or a saved status."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tracker.analysis.dag.actual_edges import node_for
from tracker.analysis.dag.missions import PROJECT_MISSION
from tracker.commands.at_commit import at_commit, side_by_side
from tracker.errors import InputError
from tracker.files import decode
from tracker.gate.baseline import Baseline, Extras, baseline_of, is_large, parse_saved
from tracker.gate.changes import Diff, allowed_use, changes
from tracker.gate.guard import new_allowed_uses
from tracker.gate.lost_proofs import SinceCommit
from tracker.gate.project_state import ProjectState
from tracker.gate.records import Lock
from tracker.graphs import dependents
from tracker.lean.names import split_key
from tracker.model import Node
from tracker.repo.revision import Revision
from tracker.workspace import Workspace

MAX_SAVED_BYTES = 2**30

_SOURCES_ONLY = "A commit holds sources only, so a hole that is closed is not yet known to be proved."
_WITHOUT_TYPES = "Sources show no types, so a statement counts as changed wherever it could have."
_EDITED_FILES_ONLY = "The project is large, so statements are compared only for nodes in edited files."


def diff_saved(workspace: Workspace, path: Path, label: str = "") -> Diff:
    """`label` is what to call the saved state, if not by its file's name."""
    if not path.exists():
        raise InputError(f"{path}: no such file; save one with `obligations status --json`")
    if path.stat().st_size > MAX_SAVED_BYTES:
        raise InputError(f"{path}: larger than the limit of 1 GB; compare with a commit instead")
    before = parse_saved(decode(path.read_bytes(), str(path)), str(path))
    state = ProjectState(workspace)
    diff = changes(before, state, label or path.name)
    for axiom, nodes in new_allowed_uses(before.lock, state).items() if before.lock else ():
        diff.axioms += (allowed_use(node.full_id, axiom, *state.place(node)) for node in nodes)
    return diff


def diff_ref(workspace: Workspace, ref: str, later_ref: str = "") -> Diff:
    """Up to a later commit, else to the work tree. Both are read from source: a commit has no more."""
    with ExitStack() as stack:
        revision = stack.enter_context(closing(Revision(workspace.project, ref)))
        label = revision.label
        if later_ref:
            later = stack.enter_context(closing(Revision(workspace.project, later_ref)))
            label += f", up to {later.label}"
            with _blamed_on(later_ref):
                if not (found := stack.enter_context(at_commit(workspace, later))):
                    raise InputError("there is no Lean project; give the earlier commit first")
                _ = found.plans
            workspace = found
        _ = workspace.plans  # a fault of the work tree is not the commit's
        with _blamed_on(ref):
            earlier, written = stack.enter_context(side_by_side(workspace, revision))
            then = ProjectState(earlier) if earlier else None
        state = ProjectState(written)
        diff = changes(_baseline(then, state), state, label)
        uses = SinceCommit(then, state, state, ref).new_uses_of_allowed_axioms() if then else ()
        diff.axioms += (allowed_use(it.name, axiom, it.file, it.line) for it, axiom in uses)
    if diff.closed:
        diff.notes.append(_SOURCES_ONLY)
    if diff.changed:
        diff.notes.append(_WITHOUT_TYPES)
    if is_large(state):
        diff.notes.append(_EDITED_FILES_ONLY)
    return diff


@contextmanager
def _blamed_on(ref: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"at `{ref}`, {error}") from None


def two_ends(workspace: Workspace, first: str, second: str) -> tuple[str, str]:
    """As git reads `A B`, `A..B` and `A...B`. The second is empty for the work tree."""
    start, dots, end = first.partition("..." if "..." in first else "..")
    if not dots or first.startswith(":/"):
        return first, second
    if second:
        raise InputError(f"`{first}` names both ends already; leave out `{second}`")
    start, end = start or "HEAD", end or "HEAD"
    if dots == "...":
        with (
            closing(Revision(workspace.project, start)) as one,
            closing(Revision(workspace.project, end)) as other,
        ):
            start = one.merge_base(other)
    return start, end


def _baseline(then: ProjectState | None, state: ProjectState) -> Baseline:
    if then is None:
        nothing = Lock(basis=state.basis, nodes={}, axioms={})
        return Baseline({}, False, Extras(holes=[], axioms=[], ready=[]), nothing)
    edited = {module for module in then.sources.files if _is_edited(module, then, state)}
    followed = {} if then.has_plan else {it.full_id: it for it in _declarations_in(edited, then)}
    candidates = then.declared if is_large(state) else followed | then.declared
    if not is_large(state):
        edited = dependents(edited, then.sources.files, then.imports)

    def may_differ(node: Node) -> bool:
        now = state.node(node.full_id)
        same_names = now and (now.declarations, now.missing) == (node.declarations, node.missing)
        return not same_names or any(split_key(key)[0] in edited for key in node.declarations)

    return baseline_of(then, followed | then.snapshot.nodes, filter(may_differ, candidates.values()))


def _is_edited(module: str, then: ProjectState, state: ProjectState) -> bool:
    """A module that it imports may also have joined the project, or left it."""

    def contents(side: ProjectState) -> tuple[bytes, list[bool]]:
        sources = side.sources
        own_imports = [name in sources.files for name in sources.summary(module).imports]
        return sources.files[module].content.replace(b"\r\n", b"\n"), own_imports

    return module not in state.sources.files or contents(then) != contents(state)


def _declarations_in(modules: set[str], then: ProjectState) -> Iterator[Node]:
    """With no plan to say what matters, every declaration does that could have been edited."""
    for module in sorted(modules):
        for it in then.declarations.in_module(module):
            if not it.test and it.kind != "example" and len(then.sources.find(it.name)) == 1:
                yield node_for(it, PROJECT_MISSION, it.name, "infrastructure", declared=True)
