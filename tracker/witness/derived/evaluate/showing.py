"""Numbers in Lean's syntax."""

import re
from decimal import Context, Decimal

from flint import arb, fmpq

from tracker.witness.numbers.balls import HALF, Number, enclosure

ABOUT = "≈"  # marks a text that is no Lean term

_ATOM = re.compile(r"""[\w.⊤∅]+|[!#]?\[[^][]*\]|"([^"\\]|\\.)*"|'(\\.|[^'])'""")
_MAX_DIGITS = 60
_MAX_FORMULA = 60
# By the operation of a ball, Mathlib's name for it.
_FUNCTIONS = {"atan": "arctan", "asin": "arcsin"} | {
    name: name for name in ("exp", "log", "sin", "cos", "sqrt")
}


def integer_text(number: int) -> str:
    return str(number) if abs(number) < 10**_MAX_DIGITS else approximate_text(fmpq(number))


def real_text(number: Number) -> str:
    """Exact where that is short."""
    text = _formula(number, 4)
    return text if text and len(text) <= _MAX_FORMULA else approximate_text(number)


def value_text(number: Number, digits: int = 8) -> str:
    """For the side of a comparison, where the size matters more than the formula."""
    if type(number) is fmpq and number.height_bits() < (200 if number.q == 1 else 40):
        return real_text(number)
    return approximate_text(number, digits)


def approximate_text(number: Number, digits: int = 8) -> str:
    ball = enclosure(number)
    text = (arb(0) if ball.contains(0) else ball.mid()).str(digits, radius=False)
    return ABOUT + re.sub(r"(\.\d*?)0*(e|$)", lambda it: it[1].rstrip(".") + it[2], text)


def argument(text: str) -> str:
    """In brackets, unless it is one word, list or literal."""
    return text if _ATOM.fullmatch(text) else f"({text})"


def _formula(number: Number, depth: int) -> str:
    """Empty where it has none, or a deep one."""
    if type(number) is fmpq:
        return _fraction(number) if number.height_bits() < 4 * _MAX_DIGITS else ""
    if not depth:
        return ""
    parts = [_formula(it, depth - 1) for it in number.arguments]
    if not all(parts):
        return ""
    match number.operation, [argument(it) for it in parts]:
        case "pi", _:
            return "Real.pi"
        case "add", [_, right]:
            return f"{parts[0]} + {right}"
        case "mul", [left, right]:
            return f"-{right}" if parts[0] == "-1" else f"{left} * {right}"
        case "power", [base, exponent]:
            return f"√{base}" if number.arguments[1] == HALF else f"{base} ^ ({exponent} : ℝ)"
        case name, [only] if name in _FUNCTIONS:
            return f"Real.{_FUNCTIONS[name]} {only}"
    return ""


def _fraction(number: fmpq) -> str:
    top, bottom = int(number.p), int(number.q)
    if bottom > 12 and 10**20 % bottom == 0:
        return f"{Context(prec=200).divide(Decimal(top), Decimal(bottom)):f}"
    return f"{top}/{bottom}" if bottom > 1 else str(top)
