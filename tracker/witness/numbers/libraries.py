"""The one door to NumPy and mpmath, which a witness may use and which we do not require.

Nothing here imports either. Their values can turn up only once a witness has done so.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def is_array(value: Any) -> bool:
    return bool(getattr(value, "ndim", 0))


def is_numpy_array(value: Any) -> bool:
    """Unlike `is_array`, false for another library's array."""
    return type(value).__name__ == "ndarray"


def holds(array: Any, kinds: str) -> bool:
    """Whether it is an array of one of these kinds: `i` and `u` for integers, `f` floats, `O` objects."""
    return is_array(array) and array.dtype.kind in kinds


def as_objects(array: Any) -> Any:
    """The same entries as Python's own numbers, which do not wrap around."""
    return array.astype(object)


def as_python(value: Any) -> Any:
    """An array as nested lists, and one of NumPy's numbers as Python's. Anything else stays as it is."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def new_array(entries: Any) -> Any:
    return sys.modules["numpy"].array(entries)


def entrywise(function: Callable[..., Any], arity: int = 1) -> Any:
    """The function, for arrays too. It gives arrays of objects."""
    return sys.modules["numpy"].frompyfunc(function, arity, 1)


def paired_entries(left: Any, right: Any) -> list[tuple[Any, Any]]:
    return list(sys.modules["numpy"].broadcast(left, right))


def seed_numpy(seed: int) -> None:
    sys.modules["numpy"].random.seed(seed)


def is_mpf(number: Any) -> bool:
    """Whether it is a real number of mpmath."""
    return hasattr(number, "_mpf_")


def mpf_parts(number: Any) -> tuple[int, int] | None:
    """The mantissa and the binary exponent of one of mpmath's numbers, unless it is 0, infinite or NaN."""
    if not (is_mpf(number) and number._mpf_[1]):
        return None
    negative, mantissa, exponent, _ = number._mpf_
    return int(-mantissa if negative else mantissa), int(exponent)


def as_mpf(number: Any) -> Any:
    """From a number, or from a mantissa and a binary exponent. It is rounded to mpmath's precision."""
    mpmath = sys.modules["mpmath"]
    return mpmath.mpf(number) if type(number) is tuple else +mpmath.mpmathify(number)


def mpmath_digits() -> int:
    return int(sys.modules["mpmath"].mp.dps)


@contextmanager
def mpmath_precision(digits: int | None) -> Iterator[None]:
    """Sets mpmath's digits, if any are given. Whatever a witness sets meanwhile is undone too."""
    if not (mpmath := sys.modules.get("mpmath")):
        yield
        return
    with mpmath.workprec(mpmath.mp.prec):
        if digits:
            mpmath.mp.dps = digits
        yield
