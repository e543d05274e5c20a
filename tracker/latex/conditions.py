"""TeX's conditions, as far as they can be decided without typesetting. Any other counts as true."""

import re

from tracker.latex.macros import COMMAND, NO_VALUE, TRUE, Macro
from tracker.latex.stream import Stream

_FLAGS = {"iftrue": True, "iffalse": False, "ifplastex": True, "ifpdf": False, "ifpdftex": False}
_PRIMITIVES = {"ifmmode", "ifdefined", "ifx", "if", "ifnum", "ifdim", "ifcsname", "ifvmode", "ifhmode"}
_TESTS = re.compile(r"If(Boolean|NoValue|Value|Blank)(TF|T|F)")
_WITH_BRANCHES = {"ifthenelse", "ifstrempty", "ifblank", "@ifstar", "@ifnextchar", "@ifundefined"}
_UP_TO_A_CONDITION = re.compile(rf"(?:[^\\]|(?!\\(?:if|else|fi)){COMMAND})*+\\([a-zA-Z@]+)")
_COMPARISON = re.compile(r"[^<>=\n]{0,60}[<>=]\s*(?:-?[\d.]+(?:pt)?|\\[a-zA-Z@]+)")
_EQUAL = re.compile(r"\s*\\(?:equal\s*\{(.*)\}\s*\{(.*)\}|isempty\s*\{(.*)\})\s*", re.DOTALL)
_ON = Macro("")


def follow_condition(stream: Stream, name: str, *, in_maths: bool) -> bool:
    """Carries out the command, if it is a condition or steers expansion."""
    if name == "newif":
        stream.macros[stream.argument()[1:]] = Macro("false")  # without a backslash, so it is never expanded
    elif name.endswith(("true", "false")) and _is_flag(
        stream, flag := "if" + re.sub("(true|false)$", "", name)
    ):
        stream.macros[flag] = _ON if name.endswith("true") else Macro("false")
    elif name == "csname":
        command = "\\" + stream.until(r"\endcsname").strip()
        stream.expand(command, stream.macros.get(command) or Macro(command if command[1:].isalpha() else ""))
    elif name == "else":
        _skip_branch(stream)
    elif name in _PRIMITIVES or _is_flag(stream, name):
        if not _holds(stream, name, in_maths):
            _skip_branch(stream)
    elif name in _WITH_BRANCHES:
        _choose(stream, _test(stream, name), "TF")
    elif test := _TESTS.fullmatch(name):
        value = stream.argument().strip()
        outcomes = {"Boolean": value == TRUE, "NoValue": value == NO_VALUE, "Blank": not value}
        _choose(stream, outcomes.get(test[1], value != NO_VALUE), test[2])
    else:
        return name in ("fi", "expandafter", "noexpand", "relax", "protect", "global", "long")
    return True


def _is_flag(stream: Stream, name: str) -> bool:
    return name in _FLAGS or name in stream.macros


def _holds(stream: Stream, name: str, in_maths: bool) -> bool:
    if name == "ifmmode":
        return in_maths
    if name == "ifdefined":
        return stream.argument() in stream.macros
    if name == "ifcsname":
        return "\\" + stream.until(r"\endcsname").strip() in stream.macros
    if name in ("ifx", "if"):
        one, other = stream.argument(), stream.argument()
        meanings = [stream.macros.get(it) or ("" if "undefined" in it else it) for it in (one, other)]
        return meanings[0] == meanings[1] or ("" in meanings and {one, other}.isdisjoint(stream.macros))
    if name in ("ifnum", "ifdim"):
        stream.match(_COMPARISON)
    return stream.macros[name] is _ON if name in stream.macros else _FLAGS.get(name, True)


def _test(stream: Stream, name: str) -> bool:
    if name == "@ifstar":
        return False
    argument = stream.argument()
    if name == "ifthenelse":
        equal = _EQUAL.fullmatch(argument)
        return not equal or (equal[1] == equal[2] if equal[3] is None else not equal[3])
    if name == "@ifundefined":
        return f"\\{argument}" not in stream.macros
    return name != "@ifnextchar" and not argument.strip()


def _choose(stream: Stream, holds: bool, branches: str) -> None:
    texts = {branch: stream.argument() for branch in branches}
    stream.push(texts.get("T" if holds else "F", ""))


def _skip_branch(stream: Stream) -> None:
    depth = 0
    while found := stream.match(_UP_TO_A_CONDITION):
        depth += (found[1] in _PRIMITIVES or _is_flag(stream, found[1])) - (found[1] == "fi")
        if depth < 0 or (depth == 0 and found[1] == "else"):
            return
