"""Compiling a witness or a helper for one kind of run.

- `float`: as written. Loops and calls are counted, and comparisons in `premise` and `holds` are watched.
- `precise`: also, decimal literals, `/` and `**` are exact.
- `tolerant`: in floats, but numbers within the tolerance are equal, and their difference is 0.
"""

import ast
import math
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

Variant = Literal["float", "precise", "tolerant"]

_CLAIMS = ("at_most", "less", "equal", "holds")
_PRINTING = ("print", "debug", "info", "warning")
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_REPLACED: dict[tuple[Variant, type[ast.operator]], str] = {
    ("precise", ast.Div): "__divide__",
    ("precise", ast.Pow): "__power__",
    ("tolerant", ast.Add): "__sum__",
    ("tolerant", ast.Sub): "__difference__",
}


@dataclass(frozen=True)
class Compiled:
    code: CodeType
    claims: dict[int, str]  # source text, by line
    numbers: list[tuple[int, float]]  # the literals, which the search tries as inputs, with their lines
    witnesses: list[range]  # the lines of each, with its decorators


@lru_cache(maxsize=256)
def compile_text(text: str, path: str, variant: Variant, mode: str = "exec") -> Compiled:
    rewriter = _Rewriter(text, variant)
    tree = ast.fix_missing_locations(rewriter.visit(ast.parse(text, path, mode)))
    code = compile(tree, path, mode, dont_inherit=True)
    return Compiled(code, rewriter.claims, rewriter.numbers, rewriter.witnesses)


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[0]) if arguments else call


class _Rewriter(ast.NodeTransformer):
    def __init__(self, text: str, variant: Variant) -> None:
        self.lines = text.encode().splitlines()
        self.variant = variant
        self.claims: dict[int, str] = {}
        self.numbers: list[tuple[int, float]] = []
        self.witnesses: list[range] = []
        self.aliases: dict[str, str] = {}
        self.watched = variant == "tolerant"
        self.whole_claim: ast.expr | None = None

    def visit_alias(self, node: ast.alias) -> ast.AST:
        self.aliases[node.asname or node.name] = node.name
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, int | float) and not isinstance(node.value, bool) and node.value < 1e300:
            self.numbers.append((node.lineno, node.value))
        if self.variant != "precise" or not isinstance(node.value, float):
            return node
        written = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")
        try:
            # Positions inside an f-string are not always right.
            text = written if float(written) == node.value else repr(node.value)
        except ValueError:
            text = repr(node.value)
        if len(text.lower().partition("e")[2]) > 6 or (math.isinf(node.value) and "inf" in text):
            return node
        return _call("__literal__", ast.copy_location(ast.Constant(text), node))

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        # A sum of a thousand terms is a tree a thousand deep.
        spine = [node]
        while isinstance(left := spine[-1].left, ast.BinOp):
            spine.append(left)
        result: ast.expr = self.visit(left)
        for step in reversed(spine):
            step.left, step.right = result, self.visit(step.right)
            name = _REPLACED.get((self.variant, type(step.op)))
            result = ast.copy_location(_call(name, step.left, step.right), step) if name else step
        return result

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self.variant == "precise" and isinstance(node.op, ast.Div | ast.Pow):
            node.value = _call("__divisor__" if isinstance(node.op, ast.Div) else "__exponent__", node.value)
        return node

    def _callee(self, call: ast.Call) -> str:
        name: str = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        return self.aliases.get(name, name)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if any(isinstance(it, ast.Call) and self._callee(it) == "witness" for it in node.decorator_list):
            self.witnesses.append(range(node.decorator_list[0].lineno, (node.end_lineno or node.lineno) + 1))
        return self._count_body(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = self._callee(node)
        if name in _CLAIMS:
            self.claims[node.func.end_lineno or node.lineno] = ast.unparse(node)
        if name == "holds" and node.args:
            self.whole_claim = node.args[0]
        before = self.watched
        self.watched = before or name in ("premise", "holds")
        self.generic_visit(node)
        self.watched = before
        if self.variant == "precise" and name in _PRINTING:
            return _call("__printed__", ast.copy_location(_call("__leaked__"), node), node)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        whole = node is self.whole_claim and len(node.ops) == 1 and not isinstance(node.ops[0], ast.NotEq)
        self.generic_visit(node)
        if self.watched and all(isinstance(op, _ORDERINGS) for op in node.ops):
            probe = "__claimed__" if whole else "__probe__"
            node.left = _call(probe, node.left)
            node.comparators = [_call(probe, side) for side in node.comparators]
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _call("__tick__"))
        return node

    def _count_body(self, node: Any) -> Any:
        self.generic_visit(node)
        documented = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        node.body.insert(documented, ast.copy_location(ast.Expr(_call("__tick__")), node.body[0]))
        return node

    visit_For = visit_While = _count_body
