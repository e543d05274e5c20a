"""What a lock holds where no plan says what matters: the public theorems, and all that is unfinished."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from tracker.analysis.dag.actual_edges import node_for
from tracker.analysis.dag.missions import PROJECT_MISSION
from tracker.files import path_pattern
from tracker.gate.project_state import ProjectState
from tracker.gate.records import Lock
from tracker.lean.kernel.foreign_digests import MACRO_SCOPES
from tracker.model import Declaration, Node


class Globs:
    """The setting `guard`. Each glob is of names, modules or files, and none at all means everything."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._patterns = {glob: path_pattern([glob]) for glob in globs}

    def matching(self, declaration: Declaration) -> Iterator[str]:
        for glob, pattern in self._patterns.items():
            is_named = any(fnmatchcase(name, glob) for name in (declaration.name, declaration.module))
            if is_named or pattern.match(declaration.file):
                yield glob

    def covers(self, state: ProjectState, node: Node) -> bool:
        declarations = filter(None, map(state.declarations.verdict, node.declarations))
        return not self._patterns or any(any(self.matching(declaration)) for declaration in declarations)


def nodes_to_lock(state: ProjectState, last: Lock | None, globs: Sequence[str]) -> dict[str, Node]:
    """By full id. What the last lock held keeps its id, and stays when it is finished."""
    if state.has_plan:
        return state.declared
    earlier = (state.node(full_id, entry.module) for full_id, entry in (last.nodes if last else {}).items())
    nodes = {node.full_id: node for node in earlier if node}
    held = {key for node in nodes.values() for key in node.declarations}
    new = [declaration for declaration in _candidates(state) if declaration.key not in held]
    repeats = Counter(declaration.name for declaration in new)
    for declaration in new:
        name, key = declaration.name, declaration.key
        node = state.declared.get(f"{PROJECT_MISSION}/{name}")
        if not (node and node.declarations == [key] and node.full_id not in nodes):
            is_shared = node or repeats[name] > 1 or f"{PROJECT_MISSION}/{name}" in nodes
            node_id = key if is_shared else name
            node = state.declared.get(f"{PROJECT_MISSION}/{node_id}") or node_for(
                declaration, PROJECT_MISSION, node_id, "infrastructure", declared=True
            )
        nodes[node.full_id] = node
    narrowed = Globs(globs)
    return {full_id: node for full_id, node in nodes.items() if narrowed.covers(state, node)}


def idle_globs(state: ProjectState, globs: Sequence[str]) -> Iterator[str]:
    """A message for each that selects nothing."""
    if globs and state.has_plan:
        yield "`guard` has no effect, since the plan says what is locked; remove it"
    elif globs:
        narrowed = Globs(globs)
        used = {glob for declaration in _candidates(state) for glob in narrowed.matching(declaration)}
        for glob in globs:
            if glob not in used:
                yield f"`{glob}` in `guard` matches no public theorem and nothing unfinished; correct it"


def _candidates(state: ProjectState) -> Iterator[Declaration]:
    unfinished = {key for node in state.declared.values() for key in node.declarations}
    for declaration in state.declarations.listed():
        is_public = not (declaration.private or declaration.test or MACRO_SCOPES.search(declaration.name))
        if declaration.key in unfinished or (declaration.kind == "theorem" and is_public):
            yield declaration
