"""Reading a premise that defines an input, in the text that Lean has printed of it.

The evaluator knows that it is such a premise. The text only supplies the wording of its parts.
"""

from typing import NamedTuple

_OPENING, _CLOSING = "([{⟨⦃⟦⌊⌈", ")]}⟩⦄⟧⌋⌉"
_UNWRITABLE = "⋯✝…"  # what Lean prints for a part that it leaves out, or for a name that cannot be typed


class Clause(NamedTuple):
    """`∀ …, guards → f arguments = value`."""

    guards: list[str]
    arguments: list[str]
    value: str
    is_membership: bool  # it says `x ∈ s`, where another would apply a function


def read_clause(text: str, name: str) -> Clause | None:
    """Of the input with that name. A set is read as a function, so `x ∈ s` has the argument `x`."""
    if any(sign in text for sign in _UNWRITABLE):
        return None
    guards = []
    while True:
        if text.startswith("∀ "):
            binder, *rest = _split(text.removeprefix("∀ "), ", ")
            guards += [] if binder[0] in _OPENING else [binder]  # as in `∀ n ≥ 2,`
            text = ", ".join(rest)
        elif len(parts := _split(text, " → ")) > 1 and not _is_about(parts[0], name, " ↔ "):
            guards.append(parts[0])
            text = " → ".join(parts[1:])
        else:
            break
    for relation in (" ↔ ", " = "):
        first, *middle = _split(text, relation)
        if middle:
            last = middle.pop()
            for side, value in ((first, [*middle, last]), (last, [first, *middle])):
                if (arguments := _arguments(side, name)) is not None:
                    return Clause(guards, arguments, relation.join(value), side.endswith(f" ∈ {name}"))
    return None


def _is_about(text: str, name: str, relation: str) -> bool:
    left, *right = _split(text, relation)
    return bool(right) and _arguments(left, name) is not None


def _arguments(application: str, name: str) -> list[str] | None:
    match _split(application, " "):
        case [member, "∈", whole] if whole == name:
            return [member]
        case [head, *arguments] if head == name and all(_is_argument(it) for it in arguments):
            return arguments
    return None


def _is_argument(word: str) -> bool:
    """As opposed to an operator."""
    return word[0].isalnum() or word[0] in _OPENING + "_"


def _split(text: str, separator: str) -> list[str]:
    """Only outside brackets."""
    parts, start, depth = [], 0, 0
    for position, character in enumerate(text):
        depth += (character in _OPENING) - (character in _CLOSING)
        if not depth and position > start and text.startswith(separator, position):
            parts.append(text[start:position])
            start = position + len(separator)
    return [*parts, text[start:]] if text[start:] else parts or [text]
