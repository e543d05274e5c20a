"""Characters, as their code points, and strings, as Python's.

Lean defines a string by its UTF-8 bytes. The layout gives those, so what is no primitive here is followed.
"""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits, punctuation
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Layout, Primitive, Theory
from tracker.witness.derived.evaluate.truth import truth
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.theories.lists import List
from tracker.witness.theories.sequences import draw_entries

_UNUSUAL = "é€😀\n\t\0"  # of two, three and four bytes, and control characters
_MIXED = f"abcAB019 ,.-zZ{_UNUSUAL[:4]}"
_EVERY = "".join(dict.fromkeys(_MIXED + ascii_lowercase + ascii_uppercase + digits + punctuation + _UNUSUAL))
# Programs often ask for strings of one kind of character only.
_ALPHABETS = (_MIXED, "ab", "01", ascii_lowercase, digits, "abeAB  ", _EVERY)
_MAX_WORD, _MAX_WORDS = 12, 32  # a longer text in a program is a message, and no likely input
_COMMON = 10
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}

theory = Theory(
    shapes={
        "Nat → Char": "Char.ofNat",
        "Nat → String": "Nat.repr",
        "List → String": "String.ofList",
        "String → List": "String.toList",
        "String → Nat": "String.length String.utf8ByteSize",
        "String String → String": "String.append",
        "String Char → String": "String.push",
        "String Nat → Char": "String.decodeChar",
        "ByteArray → Prop": "ByteArray.IsValidUTF8",
    }
)


def _quoted(text: str, quote: str) -> str:
    def escaped(character: str) -> str:
        if character in _ESCAPES or character == quote:
            return _ESCAPES.get(character, f"\\{quote}")
        return character if character.isprintable() or ord(character) > 0xFFFF else f"\\u{ord(character):04x}"

    return f"{quote}{''.join(map(escaped, text))}{quote}"


def _words(context: Context) -> list[str]:
    """The characters and the short strings that the statement and the project's code mention."""
    return [text for text in context.literals if type(text) is str and 0 < len(text) <= _MAX_WORD][
        :_MAX_WORDS
    ]


class _Pieces(Type):
    """What one string is put together from."""

    is_plain = True

    def __init__(self, context: Context, pieces: Sequence[str]) -> None:
        super().__init__(context, "")
        self._pieces = pieces

    def _draw(self, source: Source, span: Range, nesting: int) -> str:
        return self._pieces[source.count(0, len(self._pieces) - 1)]


class Characters(Type):
    is_plain = True

    @cached_property
    def _alphabet(self) -> str:
        """The program's own characters come early, with their neighbours, at which its ranges end."""
        own = [text for text in _words(self.context) if len(text) == 1]
        near = [chr(ord(text) + step) for text in own if " " < text < "~" for step in (1, -1)]
        return "".join(dict.fromkeys(["a", *own, *_MIXED, *near, *_EVERY]))

    def samples(self) -> list[int]:
        return list(map(ord, self._alphabet))

    def show(self, value: int) -> str:
        return _quoted(chr(value), "'")

    def _draw(self, source: Source, span: Range, nesting: int) -> int:
        source.bounds.add("only some characters")
        # Mostly one of the first few, so that two characters are often the same.
        if (at := source.count(0, _COMMON + 3)) >= _COMMON:
            at = source.count(0, len(self._alphabet) - 1)
        return ord(self._alphabet[at])


class Strings(Type):
    is_plain = is_infinite = True

    @cached_property
    def _alphabets(self) -> list[_Pieces]:
        words = _words(self.context)
        own = [words, [*words, "a", "1"], [*words, *_MIXED]] if words else []
        return [_Pieces(self.context, pieces) for pieces in (_ALPHABETS[0], *own, *_ALPHABETS[1:])]

    def samples(self) -> list[str]:
        return list(dict.fromkeys(["", "a", "b", *_words(self.context), "ab", "0", " ", "A", "é", "a b"]))

    def show(self, value: str) -> str:
        return _quoted(value, '"')

    def _draw(self, source: Source, span: Range, nesting: int) -> str:
        source.bounds.add("only some characters")
        pieces = self._alphabets[0 if nesting > 1 else source.count(0, len(self._alphabets) - 1)]
        bound = "strings of up to {} characters or words"
        return "".join(draw_entries(bound, pieces, source, span, nesting))


def _paid(context: Context, text: str) -> str:
    context.spend(len(text) >> 4)
    return text


def _is_valid(context: Context, data: List) -> int:
    context.spend(1 + len(data) // 8)
    try:
        bytes(data).decode()
    except UnicodeDecodeError:
        return truth(False)
    return truth(True)


def _character_at(context: Context, text: str, position: int) -> int:
    return ord(_paid(context, text).encode()[position:].decode()[0])


def _decimal(context: Context, number: int) -> str:
    context.spend(number.bit_length() >> 4)
    return str(number)


def _character(code: int) -> int:
    """Lean takes what is no Unicode scalar value for the null character."""
    return code if code < 0xD800 or 0xDFFF < code < 0x110000 else 0


theory.type("Char", "UInt32", lambda context: Characters(context, "Char"))
theory.type(
    "String",
    "ByteArray",
    lambda context: Strings(context, "String"),
    layout=Layout(
        [lambda context, data: _paid(context, bytes(data).decode())],
        lambda context, text: (0, tuple(_paid(context, text).encode())),
    ),
)
theory.define_pure("Char.ofNat", _character)
theory.define("Nat.repr", _decimal)
theory.define("String.ofList", lambda context, codes: _paid(context, "".join(map(chr, codes))))
theory.define("String.toList", lambda context, text: tuple(map(ord, _paid(context, text))))
theory.define_pure("String.length", len)
theory.define("String.utf8ByteSize", lambda context, text: len(_paid(context, text).encode()))
theory.define("String.append", lambda context, a, b: _paid(context, a + b))
theory.define("String.push", lambda context, text, code: _paid(context, text) + chr(code))
theory.define("String.decodeChar", _character_at)
theory.define("ByteArray.IsValidUTF8", _is_valid)
theory.define_pure("LT.lt String", lambda a, b: truth(a < b))

_CODE_POINT = Primitive("a character's code point", ord, is_pure=True, python="ord({0})")


def _character_as_text(term: Term) -> Any:
    """So that `'a'` counts among the texts that a program mentions, and not as the number 97."""
    match term:
        case ("primitive", Primitive(key="Char.ofNat"), ("number", code)):
            return "primitive", _CODE_POINT, ("text", chr(_character(code)))
    return None


theory.rewrites.append(_character_as_text)
