"""Reads a passage from start to end, and expands macros on the way."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tracker.latex.macros import BUILT_IN, COMMAND, DEFINERS, FALSE, TRUE, Macro, Parameter, read_definition
from tracker.latex.source import Passage, Place, Source, one_line, without_comments

MAX_EXPANDED = 200_000  # characters that the macros of a passage may stand for, beyond ten times its length
_MAX_DEPTH = 100
_COST_OF_A_USE = 20
_ONE_TOKEN = re.compile(rf"{COMMAND}|[^}}]")
_DEFINER = re.compile(rf"\\({'|'.join(sorted(DEFINERS))})(?![a-zA-Z@])")
_ENVIRONMENT = re.compile(r"\s*(\{[^{}\n]{1,80}\})")


class EndlessMacroError(Exception):
    """The stream has dropped the expansion, and can be read on."""


@dataclass(slots=True)
class _Frame:
    source: Source
    position: int = 0
    macro: str = ""  # that it is the expansion of


class Stream:
    def __init__(self, passage: Passage, macros: dict[str, Macro], budget: int = MAX_EXPANDED) -> None:
        self.source = Source(passage)
        self.macros = macros
        self.start = 0  # in `source`: of the latest token, or of the macro that gave it
        self.budget = budget + 10 * len(passage.text)
        self._frames = [_Frame(self.source)]
        self._written = ""  # of the latest token and its arguments, the part in frames that have ended
        self._unwritten = 0  # and where the rest starts in the top frame

    @property
    def place(self) -> Place:
        return self.source.place(self.start)

    @property
    def position(self) -> int:
        """How far `source` has been read."""
        return self._frames[0].position

    @property
    def expanding(self) -> str:
        """The macro written in `source` that the latest token came from, if any."""
        return self._frames[1].macro if len(self._frames) > 1 else ""

    @property
    def starts_line(self) -> bool:
        """Whether the latest token is the first of its line."""
        return not self.source.text[max(0, self.start - 80) : self.start].rpartition("\n")[2].strip()

    @property
    def in_expansion(self) -> bool:
        return len(self._frames) > 1

    def tokens(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
        """Each match that is no macro, with the text before it. Either may be empty.

        The pattern has to match every command. Comments and verbatim material are never matched.
        """
        frames, macros = self._frames, self.macros
        while True:
            frame = frames[-1]
            source, position = frame.source, frame.position
            found = pattern.search(source.code, position)
            if found is None:
                frame.position = len(source.text)
                if position < frame.position:
                    yield source.text[position:], ""
                elif len(frames) == 1:
                    return
                else:
                    frames.pop()
                continue
            start, end = found.span()
            token = key = found[0]
            if token in (r"\begin", r"\end") and (name := _ENVIRONMENT.match(source.code, end)):
                key += name[1]
                end = name.end() if key in macros else end
            if key in macros and start > position:
                frame.position = start
                yield source.text[position:start], ""
                continue
            frame.position = end
            if len(frames) == 1:
                self.start = start
            if key in macros:
                self._written = ""
                self.expand(key, macros[key])
            else:
                self._unwritten, self._written = start, ""
                yield source.text[position:start], token.replace(BUILT_IN, "") if len(token) > 2 else token

    def written(self) -> str:
        """The latest token, and all that was read after it."""
        frame = self._frames[-1]
        return self._written + frame.source.text[self._unwritten : frame.position]

    def push(self, text: str, macro: str = "") -> None:
        """Has `text` read next."""
        self._spend(len(text), macro)
        self._frames.append(_Frame(Source(Passage(text)), 0, macro))

    def go_back(self, offset: int) -> None:
        """Reads on from that offset of `source`."""
        del self._frames[1:]
        self._frames[0].position = offset

    def expand(self, name: str, found: Macro) -> None:
        """Reads the macro's arguments, and has what it stands for read next."""
        if "#" not in found.body and not found.parameters:
            self.push(found.body, name)
            return
        outer = self.expanding
        pieces = found.filled([self._value(it) for it in found.parameters])
        self._spend(sum(map(len, pieces)), name)  # before they are joined, which could fill the memory
        self._frames.append(_Frame(Source(Passage("".join(pieces))), 0, outer or name))

    def take(self, text: str, *, after_space: bool = True) -> bool:
        """Skips `text` if it comes next."""
        frame = self._current() if after_space else self._frames[-1]
        start = frame.source.skip_space(frame.position) if after_space else frame.position
        if found := frame.source.code.startswith(text, start):
            frame.position = start + len(text)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Skips what matches right here."""
        frame = self._frames[-1]
        if found := pattern.match(frame.source.text, frame.position):
            frame.position = found.end()
        return found

    def argument(self) -> str:
        """The next group without its braces, or else the next token."""
        frame = self._current()
        source = frame.source
        start = source.skip_space(frame.position)
        if (end := source.group_end(start)) > start:
            frame.position = end
            return without_comments(source.text[start + 1 : end - 1])
        if source.code.startswith("{", start):
            return self.word()
        found = _ONE_TOKEN.match(source.code, start)
        frame.position = found.end() if found else frame.position
        return found[0] if found else ""

    def word(self) -> str:
        """A short `{argument}` on one line, such as a name. It never runs past an `\\end`."""
        frame = self._current()
        start, end, frame.position = frame.source.argument(frame.position)
        return one_line(frame.source.text[start:end])

    def items(self) -> list[tuple[str, int]]:
        """The same for a list with commas: each entry, and its offset in `source`."""
        frame = self._current()
        start, end, frame.position = frame.source.argument(frame.position)
        items = frame.source.items(start, end)
        return [(item, self.start) for item, _ in items] if self.in_expansion else items

    def option(self) -> str | None:
        frame = self._current()
        text, after = frame.source.option(frame.position)
        given, frame.position = after > frame.position, after
        return text if given else None

    def until(self, closer: str) -> str:
        """All before the next `closer`, or the rest if there is none."""
        frame = self._current()
        start, end = frame.position, frame.source.code.find(closer, frame.position)
        end = len(frame.source.code) if end < 0 else end
        frame.position = min(end + len(closer), len(frame.source.code))
        return without_comments(frame.source.text[start:end])

    def peek_until(self, closer: str, limit: int) -> str | None:
        """The same without reading it, and only if `closer` comes within so many characters."""
        frame = self._current()
        end = frame.source.code.find(closer, frame.position, frame.position + limit)
        return None if end < 0 else without_comments(frame.source.text[frame.position : end])

    def definition(self, definer: str) -> dict[str, Macro]:
        """Reads what follows a command such as `\\newcommand`."""
        frame = self._current()
        defined, frame.position = read_definition(frame.source, definer, frame.position, self.macros)
        return defined

    def define(self, definer: str, protected: Collection[str] = ()) -> None:
        self.macros.update(
            {name: it for name, it in self.definition(definer).items() if name not in protected}
        )

    def _current(self) -> _Frame:
        """The frame that an argument comes from: a macro's last command takes it from after the macro."""
        frames = self._frames
        while len(frames) > 1 and frames[-1].source.skip_space(frames[-1].position) == len(
            frames[-1].source.text
        ):
            self._written += frames.pop().source.text[self._unwritten :]
            self._unwritten = frames[-1].position
        return frames[-1]

    def _value(self, parameter: Parameter) -> str:
        if parameter.kind == "optional":
            return parameter.text if (given := self.option()) is None else given
        if parameter.kind == "flag":
            return TRUE if self.take(parameter.text) else FALSE
        return self.until(parameter.text) if parameter.kind == "delimited" else self.argument()

    def _spend(self, size: int, name: str) -> None:
        self.budget -= size + _COST_OF_A_USE
        if self.budget < 0 or len(self._frames) > _MAX_DEPTH:
            name = name or self.expanding
            del self._frames[1:]
            raise EndlessMacroError(
                f"the macro `{name}` expands without end" if name else "it is nested too deeply"
            )


def read_definitions(passage: Passage, macros: dict[str, Macro], protected: Collection[str] = ()) -> None:
    """Adds all that a passage defines to `macros`, and expands none."""
    source, position = Source(passage), 0
    while found := _DEFINER.search(source.code, position):
        defined, position = read_definition(source, found[1], found.end(), macros)
        macros.update({name: it for name, it in defined.items() if name not in protected})
