"""The functions of Python's `math`, with the same domains, on `Real`."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from flint import arb, fmpq

from tracker.witness.numbers.real import DomainError, Real, enclosing, exactly, lift, make, state

_CONSTANTS = {"e": arb.const_e, "pi": arb.pi, "tau": lambda: 2 * arb.pi()}


def _function(
    name: str,
    *,
    low: int | None = None,
    high: int | None = None,
    closed: bool = False,
    flat_beyond: int | None = None,
) -> Callable[[Any], Any]:
    """`flat_beyond` is where the function comes so near its limit that a true gap could look like a tie."""

    def function(number: Any) -> Any:
        real = lift(number)
        if not isinstance(real, Real):
            return exactly(getattr(math, name)(real))
        value = real.value
        for end, outward in ((low, -1), (high, 1)):
            if end is not None and (side := state.compare(value, fmpq(end)) * outward) >= 0:
                if side > 0 or not closed:
                    raise DomainError("math domain error")
                value = fmpq(end)
        if flat_beyond and abs(real.enclosure) > flat_beyond:
            state.extreme = True
        result = make(state.apply(name, value))
        state.operations += 0 if result.is_exact else 1 + state.digits // 100
        return result

    function.__name__ = name
    return function


sqrt = _function("sqrt", low=0, closed=True)
_log = _function("log", low=0)
_gamma = _function("gamma")


def log(number: Any, base: Any = None) -> Any:
    return _log(number) if base is None else _log(number) / _log(base)


def gamma(number: Any) -> Any:
    real = lift(number)
    if isinstance(real, Real) and real.sign() <= 0 and real.is_integer():
        raise DomainError("math domain error")
    return _gamma(real)


def lgamma(number: Any) -> Any:
    return _function("lgamma")(number) if number > 0 else log(abs(gamma(number)))


def cbrt(number: Any) -> Any:
    return copysign(abs(lift(number)) ** make(fmpq(1, 3)), number)


def copysign(size: Any, sign: Any) -> Any:
    return lift(abs(size)) * (-1 if sign < 0 else 1)


def atan2(y: Any, x: Any) -> Any:
    if x == 0:
        return constant("pi") / 2 * ((y > 0) - (y < 0))
    angle = FUNCTIONS["atan"](lift(y) / x)
    return angle if x > 0 else angle + copysign(constant("pi"), y)


def fsum(terms: Iterable[Any]) -> Any:
    return lift(sum(terms))


def hypot(*sides: Any) -> Any:
    return sqrt(sum(side * side for side in sides))


def isclose(a: Any, b: Any, *, rel_tol: Any = None, abs_tol: Any = 0) -> bool:
    if not (_is_finite(a) and _is_finite(b)):
        return bool(a == b)
    relative = make(fmpq(1, 10**9)) if rel_tol is None else rel_tol
    return bool(abs(a - b) <= max(relative * max(abs(a), abs(b)), abs_tol))


def _is_finite(number: Any) -> bool:
    return isinstance(lift(number), Real)


def constant(name: str) -> Real:
    return enclosing(_CONSTANTS[name]())


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _function(name) for name in ("exp", "expm1", "sin", "cos", "tan", "atan", "asinh")},
    **{name: _function(name, flat_beyond=100) for name in ("sinh", "cosh", "tanh")},
    **{name: _function(name, flat_beyond=10) for name in ("erf", "erfc")},
    **{name: _function(name, low=-1, high=1, closed=True) for name in ("asin", "acos")},
    **{it.__name__: it for it in (sqrt, log, gamma, lgamma, cbrt, copysign, atan2, fsum, hypot, isclose)},
    "acosh": _function("acosh", low=1, closed=True),
    "atanh": _function("atanh", low=-1, high=1),
    "log1p": _function("log1p", low=-1),
    "log2": lambda x: log(x, 2),
    "log10": lambda x: log(x, 10),
    "exp2": lambda x: 2 ** lift(x),
    "pow": lambda x, y: lift(x) ** y,
    "fabs": lambda x: abs(lift(x)),
    "fmod": lambda x, y: lift(x) - y * math.trunc(lift(x) / y),
    "ldexp": lambda x, n: x * lift(2) ** n,
    "dist": lambda p, q: hypot(*(a - b for a, b in zip(p, q, strict=True))),
    "sumprod": lambda p, q: sum(a * b for a, b in zip(p, q, strict=True)),
    "radians": lambda x: x * constant("pi") / 180,
    "degrees": lambda x: x * 180 / constant("pi"),
    "isfinite": _is_finite,
    "isinf": lambda x: not _is_finite(x) and math.isinf(x),
    "isnan": lambda x: not _is_finite(x) and math.isnan(x),
}
