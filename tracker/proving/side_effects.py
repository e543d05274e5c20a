"""What an answer does to the rest of the project: to its own module, and to those that import it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from tracker.graphs import dependents
from tracker.lean.elaborated.worker import CompileError
from tracker.lean.source.excerpts import imports_in
from tracker.lean.source.pieces import Piece, code_of, cut_into_pieces
from tracker.model import Declaration, Status
from tracker.proving.drafts import Draft
from tracker.proving.records import Reason
from tracker.proving.views import View
from tracker.workspace import Workspace

# These end with the file. What they do to its later declarations is compared like any other change.
_LOCAL_COMMANDS = {"open", "set_option", "variable", "universe", "include", "omit", "example"}
# `simp` and `dsimp` treat a theorem differently when this is its proof.
_BY_DEFINITION = re.compile(r":= (?:by )?(?:exact )?rfl")
_PINS_AXIOMS = re.compile(r"#guard_msgs[^#]*#print\s+axioms")


def affected_importers(workspace: Workspace, module: str, old: str, new: str) -> set[str]:
    """Those that must be compiled over the module's new text, since they could see a difference."""
    sources, imports = workspace.sources, workspace.inputs.imports
    importers = dependents([module], sources.files, imports) - {module}
    if _exports(old) != _exports(new):
        return importers
    # Of a theorem's proof, others see only its axioms, and a file can insist on those.
    insisting = (name for name in importers if _PINS_AXIOMS.search(sources.text(name)))
    return importers & {name for importer in insisting for name in sources.closure(importer)}


def _exports(text: str) -> list[str]:
    return [*imports_in(text), *filter(None, map(_exported, cut_into_pieces(text).pieces))]


def _exported(piece: Piece) -> str:
    modifiers, declaration = code_of(piece.modifiers), piece.declaration
    if piece.keyword in _LOCAL_COMMANDS:
        return ""
    if (
        declaration
        and declaration.private
        and declaration.kind in ("theorem", "def")
        and "@[" not in modifiers
    ):
        return ""
    proof = code_of(piece.body[len(piece.statement) :])
    if declaration and declaration.kind == "theorem" and not _BY_DEFINITION.fullmatch(proof):
        return modifiers + piece.statement
    return modifiers + piece.body


def new_errors(
    before: Draft, after: Draft, module: str, proved: Collection[Declaration]
) -> list[CompileError]:
    """An error is old if a line with the same text had one, and it is outside the proved declarations."""
    errors = after.errors.get(module, [])
    old = Counter(_line_of(before, module, error) for error in before.errors.get(module, ()) if error.line)
    new = []
    for error in errors:
        line = _line_of(after, module, error)
        old[line] -= 1
        if old[line] < 0 or any(it.line <= error.line <= it.end_line for it in proved):
            new.append(error)
    return new


def _line_of(draft: Draft, module: str, error: CompileError) -> str | None:
    return draft.view.inputs.sources.text(module).split("\n")[error.line - 1] if error.line else None


def changed_declarations(
    before: View, after: View, module: str, proved: Collection[str], where: str
) -> Iterator[Reason]:
    """All of a module but the `proved` names must say what it said, and gain no hole."""
    old, new = ({it.name: it for it in side.declarations.in_module(module)} for side in (before, after))
    then, now = (side.kernel.constants(module) for side in (before, after))
    for name, was in old.items():
        if (
            was.evidence == "kernel"
            and name not in proved
            and (name not in now or now[name].digest != then[name].digest)
        ):
            yield Reason("other-changed", f"`{name}`, in {where}, is gone or says something else")
    for name, it in new.items():
        earlier = old[name].status if name in old else None
        if name in proved or it.kind == "example":
            continue
        if it.status == Status.OPEN and earlier != Status.OPEN:
            yield Reason("new-hole", f"`{name}`, in {where}, has a new hole")
        elif earlier == Status.PROVED and it.status != Status.PROVED:
            yield Reason("other-changed", f"`{name}`, in {where}, is now {it.status}")
        elif it.kind == "axiom" and not (name in old and old[name].kind == "axiom"):
            yield Reason("new-axiom", f"`{name}`, in {where}, is a new axiom")
        elif it.status == Status.UNCHECKED and it.evidence == "kernel" and earlier != Status.UNCHECKED:
            yield Reason("unchecked", f"`{name}`, in {where}: {it.reason}")
    if _open_examples(new.values()) > _open_examples(old.values()):
        yield Reason("new-hole", f"an `example` in {where} has a new hole")


def _open_examples(declarations: Collection[Declaration]) -> int:
    return sum(declaration.kind == "example" for declaration in declarations)  # finished ones are not listed
