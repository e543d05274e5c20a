"""A blueprint's own macros."""

import re
from typing import NamedTuple

from tracker.plans.blueprint.latex import Latex, end_of, without_comments

# By the number of groups that follow the name.
DEFINERS = {
    "let": 0,
    **dict.fromkeys(["newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"], 1),
    **dict.fromkeys(["def", "gdef", "DeclareMathOperator"], 1),
    **dict.fromkeys(["DeclarePairedDelimiter", "NewDocumentCommand", "RenewDocumentCommand"], 2),
    **dict.fromkeys(["newenvironment", "renewenvironment"], 2),
}
_NAME = re.compile(r"\*?\s*(?:\{\s*(\\?[a-zA-Z@*]+|\\.)\s*\}|(\\[a-zA-Z@]+|\\.))")
_PARAMETERS = re.compile(r"\s*\[\s*(\d)\s*\](?:\s*\[([^][\n]*)\])?|((?:\s*#\d)+)")
_COMMAND = re.compile(r"=?\s*\\(?:[a-zA-Z@]+|.)")


class Macro(NamedTuple):
    name: str  # with its backslash; an environment has none
    parameters: int
    default: str | None  # of the first parameter, which it makes optional
    body: str
    end: int  # the offset past the definition


def read_macro(latex: Latex, definer: str, offset: int) -> Macro | None:
    """The definition whose command ends at `offset`, unless it is of a form that is not followed."""
    name = _NAME.match(latex.code, offset)
    if name is None:
        return None
    count, default, end = 0, None, name.end()
    if parameters := _PARAMETERS.match(latex.code, end):
        count = int(parameters[1]) if parameters[1] else parameters[3].count("#")
        default, end = parameters[2], parameters.end()
    body = ""
    for _ in range(DEFINERS[definer] or 1):
        start = latex.skip_space(end)
        end = max(latex.group_end(start), end_of(_COMMAND, latex.code, start))
        if end == start:
            return None
        body = (
            latex.text[start + 1 : end - 1] if latex.code[start] == "{" else latex.text[start:end].lstrip("=")
        )
    return Macro(name[1] or name[2], count, default, without_comments(body), end)


def expand(macro: Macro, latex: Latex, offset: int) -> tuple[list[str], int]:
    """The pieces of the text that a use of the macro stands for, and where to read on."""
    values = {}
    for number in range(1, macro.parameters + 1):
        if number == 1 and macro.default is not None:
            value, after = latex.option(offset)
            values["#1"], offset = value if after > offset else macro.default, after
        else:
            values[f"#{number}"], offset = latex.word(offset)
    return [values.get(piece, piece) for piece in re.split(r"(#\d)", macro.body)], offset
