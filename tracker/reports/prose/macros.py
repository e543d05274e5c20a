"""LaTeX macros: reading their definitions, and expanding them in a stream of tokens."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

MAX_EXPANDED_CHARACTERS = 200_000

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|%[^\n]*|\s+|.", re.DOTALL)
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_COMMAND_DEFINERS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
DEFINERS = _COMMAND_DEFINERS | {
    *(r"\def", r"\gdef", r"\edef", r"\xdef", r"\let"),
    *(r"\DeclareMathOperator", r"\DeclarePairedDelimiter"),
}


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, where that is optional
    starred: bool = False  # whether a `*` after its name belongs to it


class EndlessMacroError(Exception):
    pass


def split_formula(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] != "%"]


class Tokens:
    """A stream that expands macros as they are read."""

    def __init__(
        self, text: str, macros: Mapping[str, Macro], split: Callable[[str], list[str]] = split_formula
    ) -> None:
        self._split = split
        self._macros = macros
        self._ahead = split(text)[::-1]
        self._budget = MAX_EXPANDED_CHARACTERS + 10 * len(text)

    def __iter__(self) -> "Tokens":
        return self

    def __next__(self) -> str:
        while self._ahead:
            token = self._ahead.pop()
            if token not in self._macros:
                return token
            self.push(self._expansion(self._macros[token]))
        raise StopIteration

    def push(self, text: str) -> None:
        """Has `text` read next."""
        self._budget -= len(text) + 10
        if self._budget < 0:
            raise EndlessMacroError("a macro expands without end")
        self._ahead.extend(reversed(self._split(text)))

    def take(self, token: str) -> bool:
        """Skips `token`, and any space before it, if it comes next."""
        skipped = 2 if len(self._ahead) > 1 and self._ahead[-1].isspace() else 1
        if not self._ahead or self._ahead[-skipped] != token:
            return False
        del self._ahead[-skipped:]
        return True

    def argument(self) -> str:
        """The next group without its braces, or else the next token."""
        if self.take("{"):
            return self._until("}")
        while self._ahead and self._ahead[-1].isspace():
            self._ahead.pop()
        return self._ahead.pop() if self._ahead else ""

    def option(self) -> str | None:
        return self._until("]") if self.take("[") else None

    def skip_space(self) -> None:
        if self._ahead and self._ahead[-1].isspace():
            self._ahead.pop()

    def _until(self, closer: str) -> str:
        taken: list[str] = []
        depth = 0
        while self._ahead and ((token := self._ahead.pop()) != closer or depth):
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return "".join(taken)

    def _expansion(self, macro: Macro) -> str:
        if macro.starred:
            self.take("*")
        values = []
        if macro.default is not None:
            values.append(macro.default if (given := self.option()) is None else given)
        values += [self.argument() for _ in range(macro.arguments - len(values))]
        if sum(map(len, values)) * macro.body.count("#") > self._budget:
            raise EndlessMacroError("a macro expands without end")
        pieces = re.split(r"#([1-9])", macro.body)
        pieces[1::2] = ["".join(values[int(number) - 1 : int(number)]) for number in pieces[1::2]]
        # A space keeps `\alpha` and a following `x` from reading as `\alphax`.
        apart = (piece + " " if _ENDS_IN_COMMAND.search(piece[-40:]) else piece for piece in pieces[:-1])
        return "".join(apart) + pieces[-1]


def read_definitions(text: str) -> tuple[dict[str, Macro], str]:
    """The macros that a text defines, and the text without the definitions."""
    macros: dict[str, Macro] = {}
    rest = []
    tokens = Tokens(text, {})
    for token in tokens:
        if token not in DEFINERS:
            rest.append(token)
            continue
        star = "*" if tokens.take("*") else ""
        name = tokens.argument().strip()
        macro = _read_definition(token, star, tokens, macros)
        if name.startswith("\\") and not (token == r"\providecommand" and name in macros):
            macros[name] = macro
    return macros, "".join(rest)


def _read_definition(definer: str, star: str, tokens: Tokens, known: Mapping[str, Macro]) -> Macro:
    if definer in _COMMAND_DEFINERS:
        count = (tokens.option() or "").strip()
        default = tokens.option()
        return Macro(tokens.argument(), int(count) if re.fullmatch("[1-9]", count) else 0, default)
    if definer == r"\DeclareMathOperator":
        return Macro(rf"\operatorname{star}{{{tokens.argument()}}}")
    if definer == r"\DeclarePairedDelimiter":
        return Macro(rf"\left{tokens.argument()} #2 \right{tokens.argument()}", 2, "", starred=True)
    if definer == r"\let":
        tokens.take("=")
        other = tokens.argument()
        # The `@` marks LaTeX's own meaning, which a later definition of the same name must not change.
        return known.get(other) or Macro(rf"\@{other[1:]}" if other[1:].isalpha() else other)
    parameters = 0
    while tokens.take("#"):
        tokens.argument()
        parameters += 1
    return Macro(tokens.argument(), min(parameters, 9))
