"""Filling a definition's holes for data, which changes the meaning of all that mentions it.

So a draft with the definition filled is digested as if the holes were still there: its *stand-in* is the
compiled definition from before. Any other change then shows as it always does, and the definition itself must
keep its type and all of its text that was no hole.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from tracker.lean.elaborated.worker import Worker, WorkerError
from tracker.lean.kernel.records import Constant, Naming
from tracker.lean.source.pieces import Piece, cut_into_pieces
from tracker.lean.source.scan.lexer import DOCSTRING, LITERAL, Lexed
from tracker.model import Declaration, Status
from tracker.proving.bench import Bench, examined_rows, faults_among
from tracker.proving.drafts import Draft
from tracker.proving.records import Reason, Refused, Verification
from tracker.proving.views import View
from tracker.witness.results import shell_word
from tracker.workspace import Workspace

_TOKEN = re.compile(rf'"{LITERAL}*"|[\w\'.{LITERAL}]+|:=|[^\s{DOCSTRING}]')
_HOLE = re.compile(r"(?<!\S)(?::= )?(?:by )?(?:exact )?(?:sorry|admit)(?!\S)")
_AFTERWORD = re.compile(r"(?:termination_by|decreasing_by|partial_fixpoint|where) ")


def piece_of(text: str, name: str) -> Piece | None:
    """By the name that the scanner gives its declaration."""
    pieces = cut_into_pieces(text).pieces
    return next((piece for piece in pieces if piece.declaration and piece.declaration.name == name), None)


def piece_in(view: View, declaration: Declaration, text: str | None = None) -> Piece | None:
    """The declaration's command in its own module, or in another text for that module."""
    if declaration.position is None:
        return None
    sources = view.inputs.sources
    name = sources.declarations(declaration.module)[declaration.position].name
    return piece_of(sources.text(declaration.module) if text is None else text, name)


def with_holes_back(text: str, name: str, former: Piece | None) -> str:
    """The module with that definition as it was. Where that is not known, its whole value was a hole."""
    cut = cut_into_pieces(text)

    def restored(piece: Piece) -> Piece:
        if not (piece.declaration and piece.declaration.name == name):
            return piece
        return (
            replace(former, lead=piece.lead, trail=piece.trail)
            if former
            else replace(piece, body=f"{piece.statement} := sorry")
        )

    return cut.header + "".join(restored(piece).text for piece in cut.pieces) + cut.tail


def needs_option(definition: Declaration) -> Reason:
    option = f"--fill {shell_word(definition.name)}"
    return Reason(
        "statement-changed", f"to fill a hole for data is to change a definition; `{option}` allows that"
    )


def has_open_data(view: View, declaration: Declaration) -> bool:
    return declaration.status == Status.OPEN and any(
        constant.has_open_data and constant.kind != "theorem" for constant in _constants(view, declaration)
    )


def stand_ins(unfilled: View, definitions: Iterable[Declaration]) -> dict[str, Constant]:
    """By key. A `where` helper is part of its definition, and may be filled with it."""
    return {
        f"{definition.module}:{constant.name}": constant
        for definition in definitions
        for constant in _constants(unfilled, definition)
        if constant.kind != "theorem" and constant.naming == Naming.BY_NAME
    }


def _constants(view: View, declaration: Declaration) -> Iterator[Constant]:
    constants = view.kernel.constants(declaration.module).values()
    return (constant for constant in constants if declaration.name in (constant.name, constant.owner))


def faults_of_fill(unfilled: View, filled: View, was: Declaration) -> Iterator[Reason]:
    """Of the definition itself."""
    name, now = was.name, filled.declarations.verdict(was.key)
    old, new = (side.declarations.constant(was.key) for side in (unfilled, filled))
    old_piece, new_piece = piece_in(unfilled, was), now and piece_in(filled, now)
    if not (old and new and old_piece and new_piece):
        yield Reason("not-declared", f"Lean finds no `{name}` in it")
    elif old.kind != new.kind:
        yield Reason(
            "statement-changed", f"`{name}` has become another kind of constant, as `partial` makes it"
        )
    elif old.type_digest != new.type_digest:
        message = (
            f"the type of `{name}` has changed, as it also does when the value uses another section variable"
        )
        yield Reason("statement-changed", message)
    elif not only_fills_holes(old_piece.body, new_piece.body):
        yield Reason("statement-changed", f"`{name}` has changed in other places than its holes")


def only_fills_holes(old: str, new: str) -> bool:
    """Whether the new text is the old with something in the place of each hole, whatever its layout."""
    first, *others = (f" {part.strip()} ".replace("  ", " ") for part in _HOLE.split(_words(old)))
    words = f" {_words(new)} "
    if not words.startswith(first):
        return False
    position = len(first) - 1
    for part in others[:-1]:
        if (found := words.find(part, position)) < 0:
            return False
        position = found + len(part) - 1
    if not others:
        return words == first
    ends = [len(words), *(found.start() for found in _AFTERWORD.finditer(words, position))]
    return any(words[position:end].endswith(others[-1]) for end in ends)


def _words(text: str) -> str:
    """Without comments, and with one space between tokens and none in them."""
    tokens = (text[found.start() : found.end()] for found in _TOKEN.finditer(Lexed(text).quoted))
    return " ".join(token.replace(" ", LITERAL) for token in tokens)


def examine_users(
    bench: Bench,
    workspace: Workspace,
    filled: Draft,
    definitions: Collection[Declaration],
    unfilled: View,
    result: Verification,
) -> None:
    """Adds what `witness` says of the open statements about the definitions, which a wrong value can refute.

    Those that were proved with the fill count too, since a wrong value can also make them vacuous.
    """
    keys, declarations = {definition.key for definition in definitions}, filled.view.declarations
    wanted: dict[str, list[str]] = {}
    for module in filled.view.kernel.headers:
        for user in declarations.in_module(module):
            was = unfilled.declarations.verdict(user.key) if module in unfilled.kernel.headers else None
            is_open = Status.OPEN in (user.status, was and was.status)
            if (
                is_open
                and user.kind == "theorem"
                and keys.intersection(declarations.statements.definitions(user.key))
            ):
                wanted.setdefault(module, []).append(user.name)
    if not wanted:
        return
    try:
        with closing(Worker(filled.lake)) as worker:
            rows = [row for row in examined_rows(bench.examine(workspace, worker, wanted)) if not row.hole]
    except WorkerError as error:
        raise Refused(
            "unexamined", f"the statements about the definition cannot be examined: {error}"
        ) from None
    result.examined = list(dict.fromkeys([*result.examined, *rows]))
    result.reasons += faults_among(rows, "with that value, ")
