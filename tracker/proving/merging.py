"""Putting what an answer changed into the module as it is today.

Three texts take part: the one that was *given* to the prover, the one that it *returned*, and *today's*.
They are compared a command at a time. An answer may rewrite the declarations that it proves, finish others,
and add imports and commands. Whatever else it drops, such as a comment, stays as today's text has it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from tracker.lean.source.excerpts import imports_in
from tracker.lean.source.pieces import Piece, code_of, cut_into_pieces
from tracker.proving.records import Answer, Refused

_WORD = re.compile(r"[\w']+|:=|\S")
_STAND_INS = {"sorry", "admit", "by", ":="}  # to replace these by a proof loses nothing


class Conflict(Exception):
    """Today's text has work that the answer would overwrite. The argument says which."""


def merge(answer: Answer, today: str, is_committed: Callable[[str], bool]) -> tuple[str, list[str]]:
    """The module with the answer in it, and the names that the proved declarations have there."""
    given, returned, current = map(cut_into_pieces, (answer.given, answer.returned, today))
    own = [at for at, piece in enumerate(given.pieces) if piece.declaration and _name(piece) in answer.names]
    in_returned, in_today = _places(given.pieces, returned.pieces), _places(given.pieces, current.pieces)
    _require_declarations(answer, given.pieces, own, in_returned, in_today)
    pieces = list(current.pieces)
    for at in in_returned.keys() & in_today.keys():
        old, new, now = given.pieces[at], returned.pieces[in_returned[at]], pieces[in_today[at]]
        if at in own:
            body = _proved_body(old, new, now, answer.is_given_known, is_committed)
        else:
            body = new.body if _is_taken(old, new, now, answer.is_given_known) else now.body
        if _is_moved(new.lead.replace(old.lead.strip(), ""), answer.given):
            new = replace(new, lead=old.lead)
        pieces[in_today[at]] = replace(_with_prefix(old, new, now), body=body)
    last = max(in_today[at] for at in own)
    anchors = {in_returned[at]: in_today.get(at) for at in in_returned}
    end = max(anchors) + 1
    added = _additions(answer.given, returned.pieces[:end], anchors, current.pieces[: last + 1])
    for at, following in _following(returned.pieces[end:], current.pieces, last).items():
        added[at] = following + added[at]
    known = {code_of(line) for text in (answer.given, today) for line in imports_in(text)}
    imports = "".join(f"{line}\n" for line in imports_in(answer.returned) if code_of(line) not in known)
    text = _joined(current.header, imports)
    for at, piece in enumerate(pieces):
        text = _joined(text, added[at]) + piece.text
    text = _joined(text, added[len(pieces)])
    return text + current.tail, [_name(current.pieces[in_today[at]]) for at in own]


def _name(piece: Piece) -> str:
    return piece.declaration.name if piece.declaration else ""


def _is_named(piece: Piece) -> bool:
    return bool(piece.declaration and not piece.declaration.anonymous)


def _places(old: Sequence[Piece], new: Sequence[Piece]) -> dict[int, int]:
    """Where each old piece is among the new. A named declaration is found even if it has moved."""
    then, now = ([piece.identity for piece in side] for side in (old, new))
    matcher = SequenceMatcher(None, then, now, autojunk=False)
    places = {
        start + step: place + step
        for start, place, length in matcher.get_matching_blocks()
        for step in range(length)
    }
    named = {piece.identity: at for at, piece in enumerate(new) if _is_named(piece)}
    moved = ((at, piece.identity) for at, piece in enumerate(old) if _is_named(piece))
    return places | {at: named[name] for at, name in moved if name in named}


def _require_declarations(
    answer: Answer, given: list[Piece], own: list[int], in_returned: dict[int, int], in_today: dict[int, int]
) -> None:
    for at in own:
        if at not in in_returned:
            raise Refused("not-declared", f"it does not declare `{_name(given[at])}`")
        if at not in in_today:
            raise Conflict(f"`{_name(given[at])}` is no longer as it was")
    dropped = (piece for at, piece in enumerate(given) if at in in_today and at not in in_returned)
    if answer.is_given_known and (names := [_name(piece) for piece in dropped if _is_named(piece)]):
        raise Refused("other-changed", *(f"`{name}`, in the same file, is gone" for name in names))


def _proved_body(
    old: Piece, new: Piece, now: Piece, is_given_known: bool, is_committed: Callable[[str], bool]
) -> str:
    if new.body in (old.body, now.body):
        return now.body
    if now.body != old.body:
        if (merged := _merge_lines(old.body, new.body, now.body)) is None:
            raise Conflict(f"`{_name(now)}` has been edited since the problem was written")
        return merged
    if not (is_given_known or _only_adds(now.body, new.body) or is_committed(now.body)):
        raise Conflict(f"`{_name(now)}` has uncommitted text that the answer lacks")
    return new.body


def _is_taken(old: Piece, new: Piece, now: Piece, is_given_known: bool) -> bool:
    """Whether the answer's version of a command that it was not asked about replaces today's."""
    if now.body != old.body:
        return False
    is_open_theorem = bool(new.declaration and new.declaration.kind == "theorem" and new.declaration.holes)
    if is_open_theorem and old.declaration and old.declaration.holes and new.statement == old.statement:
        return False  # nothing examines the steps that it leaves in another task
    if _only_adds(old.body, new.body):
        return True
    is_finished = bool(new.declaration and not new.declaration.holes)
    return is_given_known and is_finished and code_of(new.body) != code_of(old.body)


def _with_prefix(old: Piece, new: Piece, now: Piece) -> Piece:
    """Today's piece, with what the answer has put before its keyword."""
    if now.before_body == old.before_body and _only_adds(old.before_body, new.before_body):
        return replace(now, lead=new.lead, wrappers=new.wrappers, modifiers=new.modifiers)
    known = set(map(code_of, old.wrappers + now.wrappers))
    added = (wrapper for wrapper in new.wrappers if code_of(wrapper) not in known)
    return replace(now, wrappers=(*added, *now.wrappers))


def _additions(
    given: str, returned: list[Piece], anchors: dict[int, int | None], today: list[Piece]
) -> dict[int, str]:
    """The answer's new commands, by the position of today's piece that they go before.

    `anchors` has the pieces that are not new, each with its position today if it is still there.
    """
    present = {(piece.identity, code_of(piece.body)) for piece in today if piece.declaration}
    added: dict[int, str] = defaultdict(str)
    anchor = len(today) - 1
    for at, piece in reversed(list(enumerate(returned))):
        if at in anchors:
            if (place := anchors[at]) is not None:
                anchor = min(anchor, place)
        elif piece.identity and (piece.identity, code_of(piece.body)) not in present:
            if _is_moved(piece.lead, given):
                piece = replace(piece, lead="\n" * piece.lead.startswith("\n"))
            added[anchor] = piece.text + "\n" * (not piece.text.endswith("\n")) + added[anchor]
    return added


def _following(returned: list[Piece], today: list[Piece], own: int) -> dict[int, str]:
    """The same for the commands after the declaration, which only a disproof has. It is `own` today.

    They follow it at once, or else the last of their neighbours that the module has too, such as an `end`.
    """
    places, place = _places(returned, today[own + 1 :]), own + 1
    added: dict[int, str] = defaultdict(str)
    for at, piece in enumerate(returned):
        if at in places:
            place = max(place, own + places[at] + 2)
        else:
            added[place] += piece.text + "\n" * (not piece.text.endswith("\n"))
    return added


def _is_moved(comments: str, given: str) -> bool:
    """Whether they stood above another command, as when a helper is put between a comment and its theorem.

    They stay in their old place, and must not be repeated.
    """
    return bool(comments.strip()) and comments.strip() in given


def _joined(text: str, lines: str) -> str:
    return text + "\n" * bool(lines and text and not text.endswith("\n")) + lines


def _only_adds(old: str, new: str) -> bool:
    """Whether all words of the old text, those of its comments too, are in the new and in order."""
    remaining = iter(_WORD.findall(new))
    return all(word in remaining for word in _WORD.findall(old) if word not in _STAND_INS)


def _merge_lines(base: str, one: str, other: str) -> str | None:
    """None if both have changed one line. Unlike git, it merges changes to neighbouring lines."""
    lines = base.split("\n")
    changes = sorted(
        {
            (start, end, tuple(side[first:last]))
            for side in (one.split("\n"), other.split("\n"))
            for kind, start, end, first, last in SequenceMatcher(None, lines, side, False).get_opcodes()
            if kind != "equal"
        }
    )
    if any(upper[1] > lower[0] or upper[:2] == lower[:2] for upper, lower in pairwise(changes)):
        return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "\n".join(lines)
