"""TOML that users write, checked with errors that name the line and the nearest valid key."""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from tracker.errors import InputError

S = TypeVar("S", bound=msgspec.Struct)

_PART = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_LOCATED = re.compile(
    rf"""^[ \t]*(?:\[(?P<repeats>\[)?[ \t]*(?P<table>{_KEY})[ \t]*\]|(?P<key>{_KEY})[ \t]*=)"""
    r'''|"""(?s:.*?)"""'''
    r"""|'''(?s:.*?)'''|#.*""",
    re.MULTILINE,
)
_TYPE_WORDS = {
    "str": "text",
    "int": "a number",
    "float": "a decimal number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
# What `\b`, `\t`, `\f` and `\r` become when LaTeX is typed between double quotes.
_SWALLOWED_LATEX = re.compile(r"[\x08\x0c]|\r(?!\n)|\$[^$\n]*\t[a-z]")


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of a message that offers the nearest known word, or nothing."""
    close = difflib.get_close_matches(word, list(known), n=1)
    return f"; did you mean `{close[0]}`?" if close else ""


class TomlFile:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        try:
            self.data = tomllib.loads(text)
        except RecursionError:
            raise InputError(f"{file}: nested too deeply to be read; flatten it") from None
        except tomllib.TOMLDecodeError as error:
            raise InputError(_syntax_error(str(error), text, file)) from None
        except ValueError:  # Python refuses to read a number of thousands of digits
            line = (
                text.count("\n", 0, max(re.finditer(r"[\d_]+", text), key=lambda it: len(it[0])).start()) + 1
            )
            raise InputError(f"{file}:{line}: this number is too long to be read; shorten it") from None
        self._lines = _key_lines(text)

    def line(self, *path: str) -> int:
        """The line of a key, or of the nearest table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def error(self, path: tuple[str, ...], message: str) -> InputError:
        return InputError(f"{self.file}:{self.line(*path)}: {message}")

    def convert(self, table: Any, of: type[S], *path: str) -> S:
        """The table found at `path`, as a record."""
        if not isinstance(table, Mapping):
            raise self.error(path, f"`{path[-1]}` must be a table; write `[{'.'.join(path)}]` above its keys")
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(of)}
        for key, value in table.items():
            if key not in fields:
                hint = suggestion(key, fields) or f"; the keys are {', '.join(fields)}"
                raise self.error((*path, key), f"unknown key `{key}`{hint}")
            if isinstance(value, str) and _SWALLOWED_LATEX.search(value):
                message = f"`{key}` lost a backslash to an escape; put LaTeX between single quotes"
                raise self.error((*path, key), message)
            try:
                msgspec.convert(value, fields[key])
            except msgspec.ValidationError as error:
                detail = re.sub(r"`([\w |]+)`", _in_words, str(error).split(" - at ")[0])
                raise self.error((*path, key), f"`{key}`: {detail[0].lower()}{detail[1:]}") from None
        return msgspec.convert(table, of)


def _in_words(types: re.Match[str]) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in types[1].split(" | ") if name != "null")


def _syntax_error(message: str, text: str, file: str) -> str:
    what, _, place = message.rpartition(" (at ")
    lines = text.split("\n")
    number = int(found[0]) if (found := re.search(r"\d+", place)) else len(text.rstrip().split("\n"))
    remedy = "mend the TOML on that line"
    if "\\" in lines[number - 1]:
        remedy = "put text with backslashes between single quotes"
    elif lines[number - 1].startswith("```"):
        remedy = "remove the Markdown fence"
    elif "\r" in lines[number - 1]:
        remedy = "save the file with LF or CRLF line ends"
    elif re.search("[“”‘’]", lines[number - 1]):
        remedy = "replace the curly quotes with straight ones"
    elif re.search("[\xa0\u200b]", lines[number - 1]):
        remedy = "replace the no-break or zero-width space with a plain one"
    return f"{file}:{number}: not valid TOML ({what[:1].lower()}{what[1:]}); {remedy}"


def _key_lines(text: str) -> dict[tuple[str, ...], int]:
    lines: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    repeats: Counter[tuple[str, ...]] = Counter()
    line, counted = 1, 0
    for found in _LOCATED.finditer(text):
        if written := found["table"] or found["key"]:
            line += text.count("\n", counted, found.start())
            counted = found.start()
            path = tuple(part.strip("\"'") for part in re.findall(_PART, written))
            if found["repeats"]:  # each table of a list goes by its number
                repeats[path] += 1
                path = (*path, str(repeats[path] - 1))
            if found["table"]:
                table = path
            else:
                path = table + path
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], line)
    return lines
