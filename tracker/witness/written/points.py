"""Putting an input, and the claim there, into words."""

import dataclasses
import math
import re
import traceback
from fractions import Fraction
from pathlib import Path
from typing import Any

from tracker.errors import InputError
from tracker.files import encode
from tracker.witness.errors import WitnessError
from tracker.witness.numbers.libraries import as_python
from tracker.witness.numbers.real import MOST_DIGITS, Real, exactly, lift, precision
from tracker.witness.results import Point, case_token
from tracker.witness.search.choices import Trial
from tracker.witness.written.imports import is_own
from tracker.witness.written.judge import Verdict
from tracker.witness.written.measures import Measure
from tracker.witness.written.subject import LoadedWitness

_MAX_TEXT = 300  # of one input
_MAX_UNNAMED = 60
_MAX_CASE_OPTION = 200
_SIDE_DIGITS = (8, 12, 17, 25)
_HINTS: dict[type[BaseException], str] = {
    ZeroDivisionError: "Lean's x / 0 = 0 is `div` of `tracker.witness.arith`",
    AssertionError: "state a claim with `holds`, not `assert`",
    OverflowError: "narrow the range, or use the functions of `tracker.witness.arith`",
    ModuleNotFoundError: "install it where `obligations` is, or put the helper beside the witness",
}


def point(subject: LoadedWitness, verdict: Verdict, trial: Trial, measure: Measure | None) -> Point:
    with precision(MOST_DIGITS):
        inputs = verdict.call.inputs
        names = subject.names(verdict.mode)
        shown = {name: _shown(value, names) for name, value in inputs.items()}
        text = ", ".join(f"{name}={it}" for name, (it, _) in shown.items())
        readable = verdict.mode != "float" and all(literal for _, literal in shown.values())
        readable &= 0 < len(text) < _MAX_CASE_OPTION
        found = Point(
            inputs={name: _json(value) for name, value in inputs.items()},
            text=text,
            case=text if readable else case_token(*trial),
        )
        if measure:
            found.claim, found.relation = subject.claim_text(measure.site), measure.relation
            if measure.relation != "holds":
                found.lhs, found.rhs = _sides(measure)
    return found


def _shown(value: Any, names: dict[int, str]) -> tuple[str, bool]:
    """The text of an input, and whether `--case` can read it. A long one goes by its name, if it has one."""
    text = _text(value)
    if id(value) in names and (len(text) > _MAX_UNNAMED or callable(value)):
        return names[id(value)], True
    return (text, _is_literal(value)) if len(text) <= _MAX_TEXT else (f"{text[:_MAX_TEXT]}…", False)


def error_text(error: BaseException, root: Path) -> str:
    """What was raised, and on which line of the project."""
    frames = [(it.filename, it.lineno) for it in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    own = [(Path(file), line) for file, line in frames if is_own(Path(file), root)]
    where = f" ({own[-1][0].relative_to(root).as_posix()}:{own[-1][1]})" if own else ""
    said = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
    if isinstance(error, WitnessError | InputError):
        return f"{said}{where}"
    hint = _HINTS.get(type(error), "")
    if re.search("math domain|expected a (positive|nonnegative)", said):
        hint = "`tracker.witness.arith` has Lean's total `sqrt` and `log`"
    return f"{type(error).__name__}{said and ': '}{said}{where}{hint and '; '}{hint}"


def _sides(measure: Measure) -> tuple[str, str]:
    """With enough digits to differ. A gap too small for that is written out."""
    lhs, rhs = (lift(exactly(side)) for side in (measure.lhs, measure.rhs))
    for digits in _SIDE_DIGITS:
        texts = _decimal(lhs, digits), _decimal(rhs, digits)
        if measure.tied:
            return (min(texts, key=len),) * 2
        if texts[0] != texts[1]:
            return texts
    gap, right = _decimal(lhs - rhs, 3), _decimal(rhs, _SIDE_DIGITS[0])
    return f"{right} - {gap[1:]}" if gap.startswith("-") else f"{right} + {gap}", right


def _decimal(number: Any, digits: int) -> str:
    if not isinstance(number, Real):
        return "∞" if number > 0 else "-∞"
    if number.is_exact and number.denominator == 1 and abs(number.numerator) < 10**25:
        return str(number.numerator)
    if number.enclosure.contains(0):
        return "0"
    mantissa, mark, exponent = number.enclosure.mid().str(digits, radius=False).partition("e")
    return str(f"{mantissa.rstrip('0').rstrip('.') if '.' in mantissa else mantissa}{mark}{exponent}")


def _is_decimal(number: Real) -> bool:
    return number.is_exact and math.isfinite(nearest := number.approximately()) and exactly(nearest) == number


def _is_literal(value: Any) -> bool:
    """Whether its text, read as the source of a witness is, gives the same value."""
    if type(value) in (list, tuple):
        return all(map(_is_literal, value))
    if isinstance(value, Real):
        return _is_decimal(value) or _is_short_fraction(value)
    return type(value) in (bool, type(None)) or (type(value) in (int, float) and abs(value) < 1e300)


def _is_short_fraction(number: Real) -> bool:
    return number.is_exact and number.value.height_bits() < 20


def _text(value: Any) -> str:
    value = as_python(value)
    if isinstance(value, Real) and not _is_decimal(value) and _is_short_fraction(value):
        return f"{value.numerator}/{value.denominator}"
    if (fields := _fields(value)) is not None:
        return f"{type(value).__name__}({', '.join(f'{name}={_text(it)}' for name, it in fields.items())})"
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, list):
        texts = list(map(_text, value))
        return (
            f"[{texts[0]}] * {len(texts)}"
            if len(texts) > 8 and len(set(texts)) == 1
            else f"[{', '.join(texts)}]"
        )
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(key)}: {_text(part)}" for key, part in value.items()) + "}"
    if isinstance(value, int) and value.bit_length() > 1000:
        return _decimal(lift(value), 17)
    return getattr(value, "__name__", None) or re.sub(r" at 0x\w+|\w+@\d+\.", "", repr(value))


def _json(value: Any) -> Any:
    value = as_python(value)
    if isinstance(value, Real):
        value = value.approximately()
    if (fields := _fields(value)) is not None:
        return {type(value).__name__: _json(fields)}
    if isinstance(value, list | tuple):
        return [_json(part) for part in value]
    if isinstance(value, dict):
        return {key if isinstance(key, str) else _text(key): _json(part) for key, part in value.items()}
    if isinstance(value, bool | None) or (isinstance(value, int | float) and abs(value) < 2**1024):
        return value
    text = value if isinstance(value, str) else _text(value)
    return encode(text).decode()


def _fields(value: Any) -> dict[str, Any] | None:
    """Of a named tuple or a dataclass, without those that are hidden or at their default."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if not dataclasses.is_dataclass(value) or isinstance(value, type):
        return None
    shown = ((field, getattr(value, field.name, None)) for field in dataclasses.fields(value) if field.repr)
    return {field.name: it for field, it in shown if _text(it) != _text(field.default)}
