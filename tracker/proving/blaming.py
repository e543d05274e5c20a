"""Whose fault an error in the merged module is, and where its reader finds it."""

from collections.abc import Callable
from difflib import SequenceMatcher

from tracker.lean.elaborated.worker import CompileError
from tracker.lean.source.pieces import cut_into_pieces
from tracker.proving.drafts import Draft
from tracker.proving.merging import Conflict
from tracker.proving.records import Answer, Refused
from tracker.proving.side_effects import new_errors


def blame(
    answer: Answer,
    before: Draft,
    after: Draft,
    errors: list[CompileError],
    compile_text: Callable[[str], Draft],
) -> Refused | Conflict:
    """The errors are no fault of an answer that compiles in the text that it was given."""
    module = answer.module
    today, merged = (draft.view.inputs.sources.text(module) for draft in (before, after))
    is_behind = answer.is_given_known and _has_changed(answer.given, today)
    if is_behind and not new_errors(before, compile_text(answer.returned), module, ()):
        complaint = errors[0].text.partition("\n")[0]
        return Conflict(f"later edits and the answer do not compile together ({complaint})")
    file = before.view.inputs.sources.files[module].file
    places = {line: f"{file}:{number}: " for line, number in _line_numbers(merged, today).items()}
    written = answer.written or answer.returned
    places |= {line: f"line {number}: " for line, number in _line_numbers(merged, written).items()}
    return Refused("does-not-compile", *(places.get(error.line, "") + error.text for error in errors))


def _has_changed(given: str, today: str) -> bool:
    """Whether the declarations that were given are no longer the start of today's module."""
    then, now = (
        [piece.body for piece in cut_into_pieces(text).pieces if piece.declaration] for text in (given, today)
    )
    return then != now[: len(then)]


def _line_numbers(text: str, other: str) -> dict[int, int]:
    """For each line that both have, its number in the other."""
    blocks = SequenceMatcher(None, text.split("\n"), other.split("\n"), False).get_matching_blocks()
    return {start + step: place + step for start, place, length in blocks for step in range(1, length + 1)}
