"""The real numbers of every witness: exact fractions where possible, else balls that enclose the value.

Nothing here guesses. Where a function jumps, as `floor` and `1 / x` do, a ball across the jump has no value.
So whatever does have a value on a ball is continuous on it.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from typing import Any, Self

from flint import arb, fmpq, fmpz

from tracker.witness.numbers.conventions import Conventions
from tracker.witness.numbers.meter import Meter, NoValue
from tracker.witness.numbers.normal_form import Algebra, Ball

Number = Any  # an `fmpq` or a `Ball`

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
TIE, UNCLEAR = 2, 3  # what `order` gives besides -1, 0 and 1

_TIE_WIDTH = arb(2) ** -80
_MAX_FLOOR = arb(2) ** 3000
_MAX_JUMPS = 200  # of a floor, on the range of a variable
_AT_ZERO = {"exp": ONE, "cos": ONE, "sin": ZERO, "atan": ZERO, "asin": ZERO}


def as_real(number: Any) -> Number:
    return fmpq(number) if type(number) is int else number


def enclosure(x: Number) -> arb:
    return x.enclosure if type(x) is Ball else arb(x)


def unknown(value: arb) -> Ball:
    """Some number in the ball, of which nothing else is known."""
    return Ball(value, "unknown", ())


def pi() -> Ball:
    return Ball(arb.pi(), "pi", ())


def midpoint(x: Number) -> fmpq:
    if type(x) is fmpq:
        return x
    if not x.enclosure.is_finite():
        raise NoValue
    mantissa, exponent = x.enclosure.mid().man_exp()
    if exponent > 10_000:
        raise NoValue
    return ZERO if exponent < -10_000 else fmpq(mantissa) * fmpq(2) ** int(exponent)


def to_float(x: Number) -> float:
    return float(enclosure(x))


def _is_square_root(x: Ball) -> bool:
    return x.operation == "length" or (x.operation == "power" and x.arguments[1] == HALF)


class Variable(ABC):
    """Balls that stand for many numbers at once, such as all those just above 0.

    Inside `with`, a comparison is decided only if it comes out alike for each of these numbers. So a function
    that is given such a ball returns its own formula there, in the `operation` and `arguments` of the result.
    """

    def __init__(self, numbers: "Arithmetic", *enclosures: arb) -> None:
        self.numbers, self.balls = numbers, [unknown(it) for it in enclosures]
        self.known: dict[object, Any] = {}  # for what its expansions share
        self._moving = dict.fromkeys(self.balls, True)

    def __enter__(self) -> Self:
        self.numbers.variables.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self.numbers.variables.pop()

    def moves(self, x: Number) -> bool:
        """Whether it may depend on the variable, as any later number of unknown origin may."""
        if type(x) is not Ball or not self.balls or x.serial < self.balls[0].serial:
            return False
        if (known := self._moving.get(x)) is None:
            self.numbers.fuel -= 1
            known = self._moving[x] = x.operation == "unknown" or any(map(self.moves, x.arguments))
        return known

    @abstractmethod
    def sign(self, x: Ball) -> int:
        """Of a number that moves, as `Arithmetic.order` gives it."""


class Arithmetic(Meter, Conventions):
    """Computes at FLINT's present precision, pays for each step, and records whether it met a tie."""

    def __init__(self) -> None:
        super().__init__()
        self.careful = False  # whether to keep longer fractions, and to try algebra on a tie
        self.tied = False  # two numbers were too close to tell apart
        self.roughness = 0.0  # the relative width of the widest ball that a quadrature gave
        self.variables: list[Variable] = []  # the innermost last

    @property
    def max_exact_bits(self) -> int:
        """An iteration can double the length of a fraction at each step, so a longer one becomes a ball."""
        return 64_000 if self.careful else 4000

    @property
    def tie_width(self) -> Any:
        """Relative. Balls that overlap and are wider than this do not even suggest that they are equal."""
        return self.roughness or _TIE_WIDTH

    def no_value(self) -> BaseException:
        """To be raised where only a higher precision could give the value."""
        self.tied = True
        return NoValue()

    def ball(self, value: arb, operation: str, *arguments: Number) -> Ball:
        self.fuel -= 6 if self.careful else 2
        return Ball(value, operation, arguments)

    def shortened(self, x: fmpq) -> Number:
        if (bits := x.height_bits()) < 300:
            return x
        self.fuel -= bits >> 8
        return x if bits < self.max_exact_bits else self.ball(arb(x), "exact", x)

    def exact(self, x: Number) -> fmpq:
        """Of a rational number, which only its length can have made a ball."""
        if type(x) is not fmpq:
            raise self.no_value()
        return x

    def whole(self, n: int, like: Number = None) -> fmpq:
        return fmpq(n)

    def add(self, x: Number, y: Number) -> Number:
        if type(x) is fmpq and type(y) is fmpq:
            return self.shortened(x + y)
        return self.ball(enclosure(x) + enclosure(y), "add", x, y)

    def neg(self, x: Number) -> Number:
        return -x if type(x) is fmpq else self.ball(-x.enclosure, "mul", -ONE, x)

    def sub(self, x: Number, y: Number) -> Number:
        if type(x) is fmpq and type(y) is fmpq:
            return self.shortened(x - y)
        return ZERO if x is y else self.add(x, self.neg(y))

    def mul(self, x: Number, y: Number) -> Number:
        if type(x) is fmpq:
            if type(y) is fmpq:
                return self.shortened(x * y)
            if not x:
                return ZERO
        elif type(y) is fmpq and not y:
            return ZERO
        return self.ball(enclosure(x) * enclosure(y), "mul", x, y)

    def quotient(self, x: Number, y: Number) -> Number:
        return self.mul(x, 1 / y if type(y) is fmpq else self.ball(1 / y.enclosure, "power", y, -ONE))

    def div(self, x: Number, y: Number) -> Number:
        # Whether `y` is 0 makes no difference then, so it need not be decided.
        return ZERO if type(x) is fmpq and not x else super().div(x, y)

    def inv(self, x: Number) -> Number:
        return self.div(ONE, x)

    def power(self, x: Number, n: int) -> Number:
        if n <= 0:
            return self.power(self.inv(x), -n) if n else ONE
        if type(x) is fmpq and x in (0, 1, -1):
            return x if n & 1 else x * x
        if type(x) is fmpq and x.height_bits() * n < self.max_exact_bits:
            return self.shortened(x**n)
        if n % 2 == 0 and type(x) is Ball and _is_square_root(x):
            return self.power(x.arguments[0], n // 2)
        self.spend(n.bit_length())
        base = enclosure(x)
        # FLINT gives no power of a ball whose midpoint is 0.
        value = arb(0, (base.abs_upper() ** n).abs_upper()) if base.mid().is_zero() else base**n
        return self.ball(value, "power", x, fmpq(n))

    def positive_power(self, x: Number, y: Number) -> Number:
        if type(y) is not fmpq:
            return self.exp(self.mul(self.apply("log", x), y))
        if y.q == 1:
            return self.power(x, int(y.p))
        if type(x) is fmpq and y.q < 100:
            root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
            if root ** int(y.q) == x:
                return self.power(root, int(y.p))
        self.spend(100 if self.careful else 3)
        return self.ball(enclosure(x).sqrt() if y == HALF else enclosure(x) ** arb(y), "power", x, y)

    def rpow(self, x: Number, y: Number) -> Number:
        # A whole power has a value even where the sign of `x` is not known.
        return self.power(x, int(y.p)) if type(y) is fmpq and y.q == 1 else super().rpow(x, y)

    def sqrt(self, x: Number) -> Number:
        # The root does not jump at 0, so a ball across 0 has one.
        if self.order(x, ZERO) > 1:
            return self.ball(arb(0).union(abs(x.enclosure).upper().sqrt()), "sqrt", x)
        return super().sqrt(x)

    def length(self, square: Number) -> Number:
        """The root of a number that cannot be negative, so that squaring undoes it even at 0."""
        root = self.sqrt(square)
        is_unclear = type(root) is Ball and root.operation == "sqrt" and root.arguments[0] is square
        return self.ball(root.enclosure, "length", square) if is_unclear else root

    def exp(self, x: Number) -> Number:
        return self.apply("exp", x)

    def gamma(self, x: Number, name: str = "gamma") -> Number:
        # A positive number is no pole, so it need not be told from the integers.
        return self.apply(name, x) if enclosure(x) > 0 else super().gamma(x, name)

    def half_turns(self, count: Number) -> Number:
        return self.mul(count, pi())

    def apply(self, name: str, x: Number) -> Number:
        if (known := self._closed_form(name, x)) is not None:
            return known
        self.spend(100 if self.careful else 3)
        return self.ball(getattr(enclosure(x), name)(), name, x)

    def _closed_form(self, name: str, x: Number) -> Number | None:
        """The function's value where a simpler operation gives it, so that algebra can go on from it."""
        if type(x) is fmpq and not x and name in _AT_ZERO:
            return _AT_ZERO[name]
        match name:
            case "sqrt":
                return self.positive_power(x, HALF) if self.sign(x) else ZERO
            case "log" if type(x) is fmpq and x == 1:
                return ZERO
            case "asin" if not self.compare(self.absolute(x), ONE):
                return self.half_turns(fmpq(self.sign(x), 2))
            case "acos":
                return self.sub(self.half_turns(HALF), self.apply("asin", x))
            case "gamma" if any(it.moves(x) for it in self.variables):
                return None
            case "gamma" if enclosure(x) < self.max_exact_bits and self.equals(x, n := self.floor(x)):
                self.spend(n)
                return self.shortened(fmpq(fmpz.fac_ui(n - 1)))
        return None

    def order(self, x: Number, y: Number) -> int:
        """The sign of `x - y`; else `TIE` if they agree to very many digits, or `UNCLEAR`."""
        if type(x) is fmpq and type(y) is fmpq:
            return -1 if x < y else 1 if x > y else 0
        if x is y:
            return 0
        gap = enclosure(x) - enclosure(y)
        if gap > 0:
            return 1
        if gap < 0:
            return -1
        if gap.is_zero():
            return 0
        if self.variables:
            difference = x if type(y) is fmpq and not y else self.sub(x, y)
            if mover := next((it for it in reversed(self.variables) if it.moves(difference)), None):
                side = mover.sign(difference)
                return 0 if side > 1 and self.careful and Algebra(self).is_zero(difference) else side
        if (self.careful or self.variables) and Algebra(self).is_zero(self.sub(x, y)):
            return 0
        self.tied = True
        if not gap.is_finite():
            return UNCLEAR
        return TIE if gap.rad() < self.tie_width * (1 + enclosure(x).abs_lower()) else UNCLEAR

    def compare(self, x: Number, y: Number) -> int:
        """The sign of `x - y`, where that is certain."""
        if (side := self.order(x, y)) > 1:
            raise self.no_value()
        return side

    def sign(self, x: Number) -> int:
        return self.compare(x, ZERO)

    def exact_sign(self, x: Number) -> int:
        """As `order` gives it, but algebra is tried on a tie at any precision."""
        side = self.order(x, ZERO)
        return 0 if side > 1 and Algebra(self).is_zero(x) else side

    def equals(self, x: Number, n: int) -> bool:
        return x == n if type(x) is fmpq else not self.compare(x, fmpq(n))

    def is_below(self, x: Number, n: int) -> bool:
        return x < n if type(x) is fmpq else self.compare(x, fmpq(n)) < 0

    def maximum(self, x: Number, y: Number) -> Number:
        side = self.order(x, y)
        return self.ball(enclosure(x).max(enclosure(y)), "max", x, y) if side > 1 else y if side < 0 else x

    def minimum(self, x: Number, y: Number) -> Number:
        side = self.order(x, y)
        return self.neg(self.maximum(self.neg(x), self.neg(y))) if side > 1 else y if side > 0 else x

    def absolute(self, x: Number) -> Number:
        return abs(x) if type(x) is fmpq else self.maximum(x, self.neg(x))

    def floor(self, x: Number) -> int:
        if type(x) is fmpq:
            return int(x.floor())
        if self.variables and 0.25 <= x.enclosure.rad() < _MAX_JUMPS and abs(x.enclosure) < _MAX_FLOOR:
            centre = int(midpoint(x).floor())
            reach = int(float(x.enclosure.rad())) + 2
            whole = range(centre - reach, centre + reach + 1)
            return whole[bisect_left(whole, True, key=lambda n: self.is_below(x, n)) - 1]
        if not (x.enclosure.rad() < 0.25 and abs(x.enclosure) < _MAX_FLOOR):
            raise self.no_value()
        nearest = int((midpoint(x) + HALF).floor())
        return nearest - self.is_below(x, nearest)

    def ceil(self, x: Number) -> int:
        return -self.floor(self.neg(x))
