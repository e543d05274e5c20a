"""What a declaration meant before the work on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tracker.gate.lock_file import from_document, read_lock, to_document
from tracker.gate.project_state import axiom_name
from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.lean.source.excerpts import up_to
from tracker.model import Declaration, Status
from tracker.proving.kept import KeptProblems, PosedMeaning
from tracker.proving.views import View
from tracker.workspace import Workspace


@dataclass(frozen=True)
class Meant:
    origin: str  # in words
    statement: NamedStatement
    basis: Basis
    status: Status
    axioms: frozenset[str]  # outside the allow-list
    text: str = ""  # of its module up to it, where that is known
    imports: str = ""  # the digest of the project's modules that this text imported


def meaning_now(workspace: Workspace, declaration: Declaration, text: str) -> PosedMeaning:
    """`text` is its module up to it."""
    view = View.of(workspace)
    visible = (
        it
        for module in workspace.sources.closure(declaration.module)
        for it in view.declarations.in_module(module)
    )
    kept = [
        declaration,
        *(it for it in visible if it.status in (Status.OPEN, Status.DISPROVED) or it.kind == "axiom"),
    ]
    nodes = {
        it.key: LockEntry(
            status=it.status, axioms=_axioms(it), statements={it.name: view.fingerprints.of(it)}
        )
        for it in kept
    }
    document = to_document(Lock(basis=view.fingerprints.basis, nodes=nodes, axioms={}))
    beneath = list(view.declarations.beneath([declaration.key]))
    return PosedMeaning(document, text, view.imports_digest(declaration.module), beneath)


class FormerMeanings:
    """For work that was done in the work tree: by the lock, else by what `problem` kept, else by HEAD."""

    def __init__(self, workspace: Workspace, key: str, head: Callable[[], View | None]) -> None:
        self._key = key
        self._head = head
        self._posed = KeptProblems(workspace.cache).meaning(key)
        self._lock = read_lock(workspace.project.root)

    def of(self, declaration: Declaration) -> Iterator[Meant]:
        """In the order of their authority."""
        if self._lock:
            yield from _in_lock(self._lock, declaration)
        if self._posed and (entry := self._posed_lock.nodes.get(declaration.key)):
            own = (self._posed.text, self._posed.imports) if declaration.key == self._key else ("", "")
            statement, basis = entry.statements[declaration.name], self._posed_lock.basis
            yield Meant("the problem", statement, basis, entry.status, frozenset(entry.axioms), *own)
        if (head := self._head()) and (found := head.find(declaration)):
            yield meant_in(head, found, "HEAD")

    def rested_on(self, declaration: Declaration) -> set[str]:
        """Keys of the open work that its unfinished proof used already."""
        if self._posed:
            return set(self._posed.rested_on)
        found = (head := self._head()) and head.find(declaration)
        return set(head.declarations.beneath([found.key])) if head and found else set()

    @cached_property
    def _posed_lock(self) -> Lock:
        assert self._posed
        return from_document(self._posed.lock, "the problem that was kept", "run `obligations problem` again")


class PresentMeanings:
    """For an answer, which has left the work tree as it was: by the lock, and by the project as it is."""

    def __init__(self, workspace: Workspace, untouched: View) -> None:
        self.untouched = untouched
        self._lock = read_lock(workspace.project.root)

    def of(self, declaration: Declaration) -> Iterator[Meant]:
        if self._lock:
            yield from _in_lock(self._lock, declaration)
        if found := self.untouched.find(declaration):
            yield meant_in(self.untouched, found, "the project")

    def rested_on(self, declaration: Declaration) -> set[str]:
        return set(self.untouched.declarations.beneath([declaration.key]))


def meant_in(view: View, declaration: Declaration, origin: str) -> Meant:
    sources, module, text = view.inputs.sources, declaration.module, ""
    if declaration.position is not None:
        text = up_to(sources.text(module), sources.declarations(module), declaration.position)
    statement, axioms = view.fingerprints.of(declaration), frozenset(_axioms(declaration))
    imports = view.imports_digest(module) if text else ""
    return Meant(origin, statement, view.fingerprints.basis, declaration.status, axioms, text, imports)


def _in_lock(lock: Lock, declaration: Declaration) -> Iterator[Meant]:
    entries = [*lock.nodes.values(), LockEntry(status=Status.AXIOMATIC, statements=lock.axioms)]
    for entry in entries:
        found = entry.statements.get(declaration.key) or entry.statements.get(declaration.name)
        if found and (found.source or found.kernel):
            yield Meant("the lock", found, lock.basis, entry.status, frozenset(entry.axioms))
            return


def _axioms(declaration: Declaration) -> list[str]:
    return sorted(set(map(axiom_name, declaration.extra_axioms)))
