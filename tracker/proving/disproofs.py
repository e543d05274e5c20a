"""An answer that proves its statement false. The text shows only its form; the verdict is the kernel's.

A prover may write the negation above or below the statement, in its place, or under its very name. In the
module the statement always stays as it is, and the negation becomes a theorem beside it.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from tracker.analysis.solutions.negations import Negations, is_disproof
from tracker.lean.names import join, parts
from tracker.lean.source.pieces import Piece, code_of, cut_into_pieces
from tracker.lean.source.scan.declarations import scan
from tracker.model import Declaration, Status
from tracker.proving.records import Answer, Reason
from tracker.proving.views import View

_NEGATION = re.compile(r"¬|≠|\b(?:Not|Ne|False)\b")
_NAME = re.compile(r"\A(\w+\s+)((?:«[^»]*»|[^\s«:(\[{⦃])*(?<!\.))")
_FAULTS = {
    Status.OPEN: ("has-hole", "has a hole"),
    Status.CONDITIONAL: ("hole-not-allowed", "rests on a hole, which a disproof may not"),
    Status.AXIOMATIC: ("new-axiom", "rests on an axiom that is not allowed"),
}


class Offered(NamedTuple):
    answer: Answer  # with the statement as it was given
    names: list[str]  # of the theorems that may be its negation
    seeming: list[str]  # those of them that read like a negation


def as_disproof(answer: Answer) -> Offered | None:
    """None if the text does not look like one, which spares compiling it a second time."""
    given, written = (cut_into_pieces(text) for text in (answer.given, answer.written))
    own = next((piece for piece in given.pieces if (_name(piece),) == answer.names), None)
    if not (own and own.declaration and own.declaration.kind == "theorem" and answer.written):
        return None
    pieces = _with_statement(list(written.pieces), given.pieces, own)
    finished = {_name(piece) for piece in given.pieces if _is_finished_theorem(piece)}
    new = [piece for piece in pieces if _is_finished_theorem(piece) and _name(piece) not in finished]
    if not any(_negations(piece) or _negations(own) for piece in new):
        return None
    end = max(at for at, piece in enumerate(pieces) if piece in new or _name(piece) == _name(own)) + 1
    lines = (piece.text + "\n" * (not piece.text.endswith("\n")) for piece in pieces[:end])
    returned = written.header + "".join(lines)
    # They are scanned again, since one that was renamed or has moved may be called otherwise.
    theorems = {found.name for found in scan(returned).declarations if not found.holes}
    names = sorted(theorems - finished - {_name(own)})
    seeming = [_name(piece) for piece in new if _negations(piece) > _negations(own)]
    return Offered(replace(answer, returned=returned), names, seeming)


def _with_statement(pieces: list[Piece], given: list[Piece], own: Piece) -> list[Piece]:
    """The answer's commands with the statement as it was given. None of them if it has a proof of that."""
    at = next((at for at, piece in enumerate(pieces) if _name(piece) == _name(own)), None)
    if at is None:
        above = {piece.identity for piece in given[: given.index(own)]}
        at = max((at + 1 for at, piece in enumerate(pieces) if piece.identity in above - {"end"}), default=0)
        return [*pieces[:at], own, *pieces[at:]]
    mine = pieces[at]
    if not _is_finished_theorem(mine):
        return [*pieces[:at], replace(own, lead=mine.lead), *pieces[at + 1 :]]
    if _negations(mine) == _negations(own):
        return []
    body = _NAME.sub(lambda found: found[1] + _disproof_name(found[2]), mine.body)
    renamed = replace(mine, lead="\n", modifiers="", body=body)
    return [*pieces[:at], replace(own, lead=mine.lead), renamed, *pieces[at + 1 :]]


def _disproof_name(name: str) -> str:
    *spaces, last = parts(name)
    return join([*spaces, f"{last}_disproved"])


def _name(piece: Piece) -> str:
    return piece.declaration.name if piece.declaration else ""


def _is_finished_theorem(piece: Piece) -> bool:
    return bool(piece.declaration and piece.declaration.kind == "theorem" and not piece.declaration.holes)


def _negations(piece: Piece) -> int:
    return len(_NEGATION.findall(code_of(piece.statement)))


def negation_in(view: View, statement: Declaration, offered: Offered) -> Declaration | None:
    """The offered theorem that is the statement's exact negation, a proved one if there is any."""
    constant = view.declarations.constant(statement.key)
    if not (constant and constant.kind == "theorem"):
        return None
    keys = Negations(view.inputs.sources, view.kernel).of(constant)
    theorems = filter(None, (view.scanned_as(statement.module, name) for name in offered.names))
    exact = [theorem for theorem in theorems if theorem.key in keys]
    return next(filter(is_disproof, exact), exact[0] if exact else None)


def faults_of_disproof(statement: Declaration, negation: Declaration) -> list[Reason]:
    if statement.status == Status.PROVED:
        return [Reason("not-a-disproof", f"`{statement.name}` is proved; check `allowed_axioms`")]
    if is_disproof(negation):
        return []
    code, fault = _FAULTS.get(negation.status, ("unchecked", f"is unchecked: {negation.reason}"))
    return [Reason(code, f"the disproof `{negation.name}` {fault}")]


def inexact(offered: Offered) -> list[Reason]:
    """For an answer that is no proof either."""
    name = offered.answer.names[0]
    remedy = f"below the statement, `¬ type_of% @{name}` says that"
    return [
        Reason("not-a-disproof", f"the answer's `{theorem}` is not the exact negation of the task; {remedy}")
        for theorem in offered.seeming[-1:]
    ]
