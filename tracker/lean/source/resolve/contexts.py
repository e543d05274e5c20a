"""What is in force at each command of a module: its namespace, `open`s, section variables and attributes."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from tracker.lean import names
from tracker.lean.source.resolve.passages import words_in
from tracker.lean.source.resolve.variables import Variables
from tracker.lean.source.scan.commands import Command, commands
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.scopes import Opening, PastLimit, Scope

MAX_IN_FORCE = 2000  # of `open` namespaces, of variables, and of instance attributes

_SETTERS = ("namespace", "open", "variable", "include", "omit", "attribute", "local")
_INSTANCE_ATTRIBUTE = re.compile(r"[\[, -](?:default_)?instance\b")


class Context(NamedTuple):
    namespace: str = ""
    opens: Mapping[str, frozenset[str]] = {}  # the project's open namespaces, each with what it hides
    aliases: Mapping[str, tuple[str, ...]] = {}  # from `open A (x)` and `renaming`: full names
    scoped: frozenset[str] = frozenset()  # those of the project whose scoped syntax and instances apply
    written: frozenset[str] = frozenset()  # every `open` as written, those of libraries too
    variables: Variables = Variables()
    attributes: tuple[tuple[str, str], ...] = ()  # `attribute [instance]` and its kin, with the name

    def opened(self, opening: Opening, known: Container[str]) -> "Context":
        """`known` are the project's namespaces."""
        opens, aliases, scoped = dict(self.opens), dict(self.aliases), set(self.scoped)
        around = [*names.enclosing(self.namespace), ""]
        for written in opening.namespaces[:MAX_IN_FORCE]:
            candidates = [
                it for outer in (*around, *opens) if (it := names.qualified(outer, written)) in known
            ]
            for alias, name in opening.chosen.items():
                full = (names.qualified(namespace, name) for namespace in candidates)
                aliases[alias] = tuple({*aliases.get(alias, ()), *full})
            if opening.private:
                aliases[written] = tuple(names.qualified(outer, written) for outer in (*around, *opens))
            elif not opening.chosen:
                scoped.update(candidates)
                for namespace in () if opening.syntax_only else candidates:
                    opens[namespace] = opens.get(namespace, opening.hidden) & opening.hidden
        return self._replace(
            opens=opens, aliases=aliases, scoped=frozenset(scoped), written=self.written | opening.spellings()
        )

    def has_open(self, namespace: str) -> bool:
        return namespace in self.scoped or f"{self.namespace}.".startswith(f"{namespace}.")


class Contexts:
    def __init__(self, lexed: Lexed, known: Container[str]) -> None:
        self._starts = [-1]
        self._contexts = [Context()]
        self._lifetimes: dict[int, int] = {}  # by start: the last command that a local one applies to
        self._current = Context()
        scope = Scope(lexed)
        for command in scope.walk(
            commands(lexed.code) if any(map(lexed.code.__contains__, _SETTERS)) else []
        ):
            if scope.namespace != self._current.namespace:
                self._current = self._current._replace(namespace=scope.namespace)
            self._starts.append(command.start)
            self._contexts.append(self._current)
            if lexed.code.find("local", command.start, command.at) >= 0:
                scope.on_exit(partial(self._expire, command.start))
            if changed := _changed(self._current, lexed, command, known):
                if max(len(changed.written), len(changed.variables), len(changed.attributes)) > MAX_IN_FORCE:
                    what = f"`{command.keyword}` passes the limit of {MAX_IN_FORCE} in force at once"
                    raise PastLimit(command.at, what)
                scope.on_exit(partial(setattr, self, "_current", self._current))
                self._current = changed

    def at(self, offset: int) -> Context:
        return self._contexts[bisect_right(self._starts, offset) - 1]

    def lasts(self, local: int, offset: int) -> bool:
        """Whether the `local` command at the first offset still applies at the second."""
        defined, asked = (self._starts[bisect_right(self._starts, at) - 1] for at in (local, offset))
        return asked <= self._lifetimes.get(defined, asked)

    def _expire(self, start: int) -> None:
        self._lifetimes[start] = self._starts[-1]


def _changed(context: Context, lexed: Lexed, command: Command, known: Container[str]) -> Context | None:
    keyword, start, end = command.keyword, command.after, command.end
    if lexed.code.endswith((" in", "\nin"), start, end):
        end -= 3
    if keyword == "open":
        return context.opened(Opening(lexed, start, end), known)
    if keyword == "variable":
        return context._replace(variables=context.variables.declare(lexed, start, end))
    if keyword in ("include", "omit"):
        return context._replace(variables=context.variables.choose(lexed, start, end, keyword == "include"))
    if keyword == "attribute" and _INSTANCE_ATTRIBUTE.search(lexed.code, command.at, start):
        written = " ".join(lexed.code[command.at : start].split())
        added: Iterable[tuple[str, str]] = ((written, it) for it in words_in(lexed, lexed.code, start, end))
        return context._replace(attributes=tuple(dict.fromkeys([*context.attributes, *added])))
    return None
