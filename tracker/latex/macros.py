"""A document's own commands and environments, and how their definitions are written."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tracker.latex.source import SKIPPED, Source, end_of, without_comments

# After the backslash, this marks a command that has LaTeX's own meaning whatever is defined under its name.
BUILT_IN = "\1"
COMMAND = rf"\\(?:{BUILT_IN}?[a-zA-Z@]+|[\s\S])"

_PREFIXES = ("New", "Renew", "Provide", "Declare")
_COMMAND_DEFINERS = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd"}
_TEX_DEFINERS = {"def", "gdef", "edef", "xdef"}
DEFINERS = {
    *_COMMAND_DEFINERS,
    *_TEX_DEFINERS,
    *("let", "newenvironment", "renewenvironment", "DeclareMathOperator"),
    *("DeclarePairedDelimiter", "DeclarePairedDelimiterX", "DeclareMathAlphabet"),
    *(f"{prefix}Document{kind}" for prefix in _PREFIXES for kind in ("Command", "Environment")),
}
NO_VALUE, TRUE, FALSE = "-NoValue-", r"\BooleanTrue", r"\BooleanFalse"  # as xparse has them

_NAME = re.compile(
    rf"(?P<star>\*?)[\s{SKIPPED}]*(?:\\csname\s*(?P<spelled>[^\\{{}}\n]{{1,100}}?)\s*\\endcsname"
    rf"|\{{\s*(?P<braced>{COMMAND}|[\w@* -]+?)\s*\}}|(?P<bare>{COMMAND}))"
)
_ONE_COMMAND = re.compile(COMMAND)
_EQUALS = re.compile(r"\s*=?")
_TEX_PARAMETERS = re.compile(r"[^{}\n]{0,80}")
_XPARSE_PARAMETER = re.compile(r"([mosg])|[OG]\s*\{((?:[^{}]|\{[^{}]*\})*)\}|t(.)")
_USE_OF_PARAMETER = re.compile(r"#([1-9#])")
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_ALPHABETS = {"dsrom": "mathbb", "bbm": "mathbb", "bbold": "mathbb", "euf": "mathfrak", "rsfs": "mathscr"}


class Parameter(NamedTuple):
    kind: Literal["required", "optional", "flag", "delimited"] = "required"
    text: str = ""  # the default, the flag's character, or what ends the argument


class Macro(NamedTuple):
    body: str
    parameters: tuple[Parameter, ...] = ()

    def filled(self, values: list[str]) -> list[str]:
        """The pieces of the text that a use stands for."""
        pieces = _USE_OF_PARAMETER.split(self.body)
        pieces[1::2] = [it if it == "#" else "".join(values[int(it) - 1 : int(it)]) for it in pieces[1::2]]
        # A space keeps `\alpha` and a following `x` from reading as `\alphax`.
        return [it + " " if _ENDS_IN_COMMAND.search(it[-40:]) else it for it in pieces[:-1]] + pieces[-1:]


def macro(body: str, arguments: int = 0, default: str | None = None) -> Macro:
    """As `\\newcommand` makes it."""
    first = () if default is None else (Parameter("optional", default),)
    return Macro(body, first + (Parameter(),) * (arguments - len(first)))


def read_definition(
    source: Source, definer: str, offset: int, known: Mapping[str, Macro]
) -> tuple[dict[str, Macro], int]:
    """What the definition whose command ends at `offset` defines, and where to read on.

    A command goes under `\\name`, and an environment under `\\begin{name}` and `\\end{name}`.
    """
    found = _NAME.match(source.code, offset)
    if found is None:
        return {}, offset
    name = found["braced"] or found["bare"] or f"\\{found['spelled']}"
    reader = _DefinitionReader(source, found.end())
    try:
        if definer.lower().endswith("environment"):
            defined = {rf"\begin{{{name}}}": reader.read(definer, found["star"], known)}
            defined[rf"\end{{{name}}}"] = Macro(reader.group())
        else:
            defined = {name: reader.read(definer, found["star"], known)}
    except ValueError:
        return {}, offset
    is_kept = definer.lower().startswith("provide") and name in known
    return {} if is_kept else {key: it for key, it in defined.items() if key[0] == "\\"}, reader.offset


class _DefinitionReader:
    def __init__(self, source: Source, offset: int) -> None:
        self._source = source
        self.offset = offset

    def read(self, definer: str, star: str, known: Mapping[str, Macro]) -> Macro:
        if definer == "let":
            self.offset = end_of(_EQUALS, self._source.code, self.offset)
            other = self.group()
            return known.get(other) or Macro(f"\\{BUILT_IN}{other[1:]}" if other[1:].isalpha() else other)
        if definer == "DeclareMathOperator":
            return Macro(rf"\operatorname{star}{{{self.group()}}}")
        if definer == "DeclareMathAlphabet":
            family = [self.group() for _ in range(4)][1]
            return Macro("\\" + BUILT_IN + _ALPHABETS.get(family, "mathcal"))
        if definer.startswith("DeclarePairedDelimiter"):
            return self._paired(has_body=definer.endswith("X"))
        if definer in _TEX_DEFINERS:
            parameters = self._tex_parameters()
        elif "Document" in definer:
            parameters = tuple(map(_xparse_parameter, _XPARSE_PARAMETER.finditer(self.group())))
        else:
            count = self._option() or ""
            parameters = macro(
                "", int(count) if re.fullmatch("[1-9]", count) else 0, self._option()
            ).parameters
        return Macro(self.group(), parameters)

    def group(self) -> str:
        """The content of the next group, or else the next command."""
        source = self._source
        start = source.skip_space(self.offset)
        self.offset = max(source.group_end(start), end_of(_ONE_COMMAND, source.code, start))
        if self.offset == start:
            raise ValueError
        edge = source.code[start] == "{"
        return without_comments(source.text[start + edge : self.offset - edge])

    def _option(self) -> str | None:
        text, after = self._source.option(self.offset)
        given, self.offset = after > self.offset, after
        return text if given else None

    def _paired(self, *, has_body: bool) -> Macro:
        """It takes a star and a size before its arguments. We ignore both, and always stretch."""
        count = self._option() or "1"
        left, right = self.group() or ".", self.group() or "."
        body = self.group() if has_body else "#1"
        shifted = _USE_OF_PARAMETER.sub(
            lambda it: f"#{min(9, int(it[1]) + 2)}" if it[1] != "#" else it[0], body
        )
        required = (Parameter(),) * (int(count) if re.fullmatch("[1-7]", count) else 1)
        stretches = all(_ONE_COMMAND.fullmatch(it) or len(it) == 1 for it in (left, right))
        whole = rf"\left{left} {shifted} \right{right}" if stretches else f"{left} {shifted} {right}"
        return Macro(
            whole.replace(r"\delimsize", r"\middle"),
            (Parameter("flag", "*"), Parameter("optional"), *required),
        )

    def _tex_parameters(self) -> tuple[Parameter, ...]:
        start, self.offset = self.offset, end_of(_TEX_PARAMETERS, self._source.code, self.offset)
        before, *after = (
            it.strip() for it in re.split(r"#\d", without_comments(self._source.text[start : self.offset]))
        )
        if before == "[" and after[:1] == ["]"]:
            return (Parameter("optional"), *(Parameter() for _ in after[1:]))
        if before:
            raise ValueError
        return tuple(Parameter("delimited", it) if it else Parameter() for it in after)


def _xparse_parameter(found: re.Match[str]) -> Parameter:
    if found[1] == "s" or found[3]:
        return Parameter("flag", found[3] or "*")
    if found[1] == "m":
        return Parameter()
    return Parameter("optional", NO_VALUE if found[1] else found[2])
