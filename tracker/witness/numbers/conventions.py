"""The junk values: what Lean and Mathlib define where mathematics leaves a function undefined.

Derived witnesses and `tracker.witness.arith` both take them from here.
"""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

N = TypeVar("N", int, float)


def nat_sub(x: N, y: N) -> N:
    """Truncated subtraction, as in `ℕ`, `ℝ≥0` and `ℝ≥0∞`."""
    return 0 if x <= y else x - y


def int_div(x: int, y: int) -> int:
    """`/` of `ℕ` and `ℤ`: the remainder is never negative, and `x / 0 = 0`."""
    return x // y if y > 0 else -(x // -y) if y else 0


def int_mod(x: int, y: int) -> int:
    """`%` of `ℕ` and `ℤ`: never negative, and `x % 0 = x`."""
    return x % abs(y) if y else x


class Conventions(ABC):
    """Mathlib's total functions of real numbers, made from the partial ones of some kind of number."""

    @abstractmethod
    def equals(self, x: Any, n: int) -> bool: ...

    @abstractmethod
    def is_below(self, x: Any, n: int) -> bool: ...

    @abstractmethod
    def whole(self, n: int, like: Any) -> Any:
        """The integer, as a number of the same kind as `like`."""

    @abstractmethod
    def floor(self, x: Any) -> int: ...

    @abstractmethod
    def neg(self, x: Any) -> Any: ...

    @abstractmethod
    def mul(self, x: Any, y: Any) -> Any: ...

    @abstractmethod
    def quotient(self, x: Any, y: Any) -> Any:
        """`y` is not 0."""

    @abstractmethod
    def positive_power(self, x: Any, y: Any) -> Any:
        """`x` is positive."""

    @abstractmethod
    def apply(self, name: str, x: Any) -> Any:
        """The function that Python's `math` calls so, at a number in its domain."""

    @abstractmethod
    def half_turns(self, count: Any) -> Any:
        """`count * π`."""

    def div(self, x: Any, y: Any) -> Any:
        """`x / 0 = 0`."""
        return self.whole(0, y if isinstance(x, int) else x) if self.equals(y, 0) else self.quotient(x, y)

    def nat_floor(self, x: Any) -> int:
        return max(self.floor(x), 0)

    def nat_ceil(self, x: Any) -> int:
        return max(-self.floor(self.neg(x)), 0)

    def sqrt(self, x: Any) -> Any:
        """0 for a negative number."""
        return self.whole(0, x) if self.is_below(x, 0) else self.apply("sqrt", x)

    def log(self, x: Any, name: str = "log") -> Any:
        """The logarithm of `|x|`, where `log 0 = 0`."""
        if self.is_below(x, 0):
            return self.apply(name, self.neg(x))
        return self.whole(0, x) if self.equals(x, 0) else self.apply(name, x)

    def rpow(self, x: Any, y: Any) -> Any:
        """The real power: `0 ^ 0 = 1`, else `0 ^ y = 0`, and `|x| ^ y * cos (π y)` for a negative `x`."""
        if self.equals(x, 0):
            return self.whole(int(self.equals(y, 0)), x)
        if not self.is_below(x, 0):
            return self.positive_power(x, y)
        return self.mul(self.positive_power(self.neg(x), y), self.cosine_of_half_turns(y))

    def cosine_of_half_turns(self, count: Any) -> Any:
        return self.apply("cos", self.half_turns(count))

    def tan(self, x: Any) -> Any:
        """0 where the cosine is."""
        return self.div(self.apply("sin", x), self.apply("cos", x))

    def arcsin(self, x: Any) -> Any:
        """Constant outside [-1, 1]."""
        return self.apply("asin", self._cut_off(x))

    def arccos(self, x: Any) -> Any:
        """Constant outside [-1, 1]."""
        return self.apply("acos", self._cut_off(x))

    def artanh(self, x: Any) -> Any:
        """0 outside (-1, 1)."""
        inside = self._cut_off(x)
        return (
            self.whole(0, x) if self.equals(inside, 1) or self.equals(inside, -1) else self.apply("atanh", x)
        )

    def gamma(self, x: Any, name: str = "gamma") -> Any:
        """0 at 0 and the negative integers."""
        is_pole = self.is_below(x, 1) and self.equals(x, self.floor(x))
        return self.whole(0, x) if is_pole else self.apply(name, x)

    def _cut_off(self, x: Any) -> Any:
        if self.is_below(x, -1):
            return self.whole(-1, x)
        return self.whole(1, x) if self.is_below(self.neg(x), -1) else x
