"""What a witness tests. For a written one, that is read from its source without running it."""

import ast
import warnings
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tracker.witness.results import Result

_CHOICES = ("at ", "with the instance ")  # as witness/derived/extent.py words them
_SETTINGS = ("effort", "stand_in")


class WitnessCode(NamedTuple):
    doc: str
    ranges: list[tuple[str, str]]  # each input, and where its values come from
    replaced: list[str]  # the assignments by which it puts other values in place of its inputs
    source: str  # the function, under the constants and helpers of its file that it names


def witness_code(result: Result, text: str) -> WitnessCode | None:
    statements = _statements(text)
    functions = (it for top in statements for it in ast.walk(top) if isinstance(it, ast.FunctionDef))
    calls = ((it, call) for it in functions for call in it.decorator_list if isinstance(call, ast.Call))
    found = next((pair for pair in calls if pair[1].lineno == result.line), None)
    if found is None:
        return None
    function, call = found
    defined = {name: it for it in statements if it is not function and (name := _name_of(it))}
    named = {it.id for it in ast.walk(function) if isinstance(it, ast.Name)}

    def domain(value: ast.expr) -> str:
        constant = defined.get(value.id) if isinstance(value, ast.Name) else None
        return ast.unparse(constant.value if isinstance(constant, ast.Assign) else value)

    inputs = {it.arg for it in [*function.args.args, *function.args.kwonlyargs]}
    assignments = (it for it in ast.walk(function) if isinstance(it, ast.Assign | ast.AugAssign))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    shown = [*(it for name, it in defined.items() if name in named), function]
    return WitnessCode(
        ast.get_docstring(function) or "",
        [(it.arg or "…", domain(it.value)) for it in call.keywords if it.arg not in _SETTINGS],
        [ast.unparse(it) for it in assignments if inputs & _assigned(it)],
        "\n\n".join("\n".join(lines[_first_line(it) - 1 : it.end_lineno]) for it in shown),
    )


def models_and_bounds(result: Result) -> tuple[list[str], list[str]]:
    """The types and instances that a derived witness chose, apart from what else limited its search."""
    models = [bound for bound in result.bounds if bound.startswith(_CHOICES)]
    return models, [bound for bound in result.bounds if bound not in models]


def other_notes(result: Result) -> list[str]:
    """Without that on its meanings, which a card lists apart."""
    return replace(result, meanings=[]).all_notes


@lru_cache(maxsize=16)
def _statements(text: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the witness's result says so
        return []


def _assigned(statement: ast.Assign | ast.AugAssign) -> set[str]:
    """The names that it changes, in whole or in part."""
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    stored = (it for target in targets for it in ast.walk(target) if hasattr(it, "ctx"))
    changed = (getattr(it, "value", it) for it in stored if isinstance(it.ctx, ast.Store))
    return {it.id for it in changed if isinstance(it, ast.Name)}


def _name_of(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return ""


def _first_line(statement: ast.stmt) -> int:
    return min(it.lineno for it in [statement, *getattr(statement, "decorator_list", ())])
