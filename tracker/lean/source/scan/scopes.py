"""What `namespace`, `section`, `open`, `variable` and their kin have put in force at each command."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from tracker.errors import InputError
from tracker.lean import names
from tracker.lean.source.scan.commands import Command
from tracker.lean.source.scan.lexer import Lexed

MAX_NAMESPACE = 1000  # characters

_NAME_ON_LINE = re.compile(rf"[^\S\n]*+({names.NAME})")
_NAME = re.compile(rf"\s*+({names.NAME})")
_OPEN_TOKEN = re.compile(rf"{names.NAME}|[(→]|->")


class PastLimit(Exception):
    """More is in force at `offset` than any real file has."""

    def __init__(self, offset: int, what: str) -> None:
        self._offset = offset
        self._what = what

    def in_file(self, file: str, text: str) -> InputError:
        line = text.count("\n", 0, self._offset) + 1
        return InputError(f"{file}:{line}: {self._what}; add the missing `end`, or exclude the file")


def name_at(lexed: Lexed, offset: int, end: int) -> tuple[str, int]:
    """The name that follows `offset`, which may be empty, and where it starts."""
    found = _NAME.match(lexed.code, offset, end)
    if not found:
        return "", offset
    name, start = found[1], found.start(1)
    return (names.canonical(lexed.text[start : found.end()]) if "«" in name else name), start


class Opening:
    """One `open` or `export`: whole `namespaces`, or only the `chosen` names of the first."""

    def __init__(self, lexed: Lexed, start: int, end: int) -> None:
        words = [
            names.canonical(lexed.text[token.start() : token.end()])
            for token in _OPEN_TOKEN.finditer(lexed.code, start, end)
        ]
        words = words[: words.index("in")] if "in" in words else words
        self.syntax_only = words[:1] == ["scoped"]
        self.private = words[:1] == ["private"]
        words = words[self.syntax_only or self.private :]
        cut = next((i for i, word in enumerate(words) if word in ("(", "hiding", "renaming", "from")), None)
        self.namespaces = words[:cut]
        how, rest = ("", []) if cut is None else (words[cut], words[cut + 1 :])
        self.hidden = frozenset(rest if how == "hiding" else ())
        self.chosen = {word: word for word in rest} if how == "(" else {}  # by the name that it goes by
        if how == "renaming":
            self.chosen = dict(zip(rest[2::3], rest[::3], strict=False))

    def spellings(self) -> set[str]:
        """One short `open` command for each thing that this one opens."""
        if self.chosen:
            return {
                f"open {it} ({name}{'' if name == alias else f' → {alias}'})"
                for it in self.namespaces[:1]
                for alias, name in self.chosen.items()
            }
        how = "open scoped" if self.syntax_only else "open"
        hiding = " ".join([" hiding", *sorted(self.hidden)]) if self.hidden else ""
        return {f"{how} {namespace}{hiding}" for namespace in self.namespaces}


class Scope:
    """Follows the commands of one module."""

    def __init__(self, lexed: Lexed) -> None:
        self.namespace = ""
        self.mutual = -1  # the offset of the `mutual` block that we are in
        self._lexed = lexed
        self._frames: list[tuple[str, int, int]] = []
        self._undo: list[Callable[[], object]] = []

    def on_exit(self, undo: Callable[[], object]) -> None:
        """Calls `undo` when the current section ends, or the command after the current `… in`."""
        self._undo.append(undo)

    def walk(self, commands: list[Command]) -> Iterator[Command]:
        """Yields all but the commands that only begin or end a scope."""
        code = self._lexed.code
        wrapped = -1
        for command in commands:
            keyword = command.keyword
            if keyword in ("namespace", "section", "mutual", "end"):
                self._nest(command)
            elif code.endswith((" in", "\nin"), 0, command.end):
                wrapped = len(self._undo) if wrapped < 0 else wrapped
                yield command
                continue
            else:
                yield command
            if wrapped >= 0 and self.mutual < 0:
                self._unwind(wrapped)
                wrapped = -1

    def _nest(self, command: Command) -> None:
        named = command.keyword == "namespace" or _NAME_ON_LINE.match(self._lexed.code, command.after)
        name = name_at(self._lexed, command.after, command.end)[0] if named else ""
        for part in names.split(name):
            if command.keyword != "end":
                self._frames.append((self.namespace, self.mutual, len(self._undo)))
                if command.keyword == "mutual":
                    self.mutual = command.at
                elif command.keyword == "namespace" and part:
                    self.namespace = names.qualified(self.namespace, part)
                    if len(self.namespace) > MAX_NAMESPACE:
                        raise PastLimit(
                            command.at, f"nested namespaces pass the limit of {MAX_NAMESPACE} characters"
                        )
            elif self._frames:
                self.namespace, self.mutual, size = self._frames.pop()
                self._unwind(size)

    def _unwind(self, size: int) -> None:
        while len(self._undo) > size:
            self._undo.pop()()


class OpenNamespaces:
    """The namespaces whose scoped syntax is in force. A name as written may mean any of several."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._open: set[str] = set()

    def add(self, opening: Opening) -> None:
        around = ["", *names.enclosing(self._scope.namespace)]
        for written in () if opening.chosen else opening.namespaces:
            new = {names.qualified(outer, written) for outer in around} - self._open
            self._open |= new
            self._scope.on_exit(partial(self._open.difference_update, new))

    def __contains__(self, namespace: str) -> bool:
        if namespace in self._open or f"{self._scope.namespace}.".startswith(f"{namespace}."):
            return True
        # `open A` and then `open B` opens `A.B`.
        return any(
            outer in self._open and namespace[len(outer) + 1 :] in self._open
            for outer in names.enclosing(namespace)[1:]
        )
