"""ℕ and ℤ, as Python's integers."""

import math
import operator
from collections.abc import Callable
from itertools import count

from flint import fmpz

from tracker.witness.derived.evaluate.primitives.table import define
from tracker.witness.derived.evaluate.showing import integer_text
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, truth
from tracker.witness.numbers.meter import NoValue, spend

_MAX_BITS = 2**20
_MAX_FACTORED_BITS = 90


def _pay_for(bits: int) -> None:
    if bits > _MAX_BITS:
        raise NoValue
    spend((bits >> 8) + (bits >> 11) ** 2)


def _mul(a: int, b: int) -> int:
    if (bits := a.bit_length() + b.bit_length()) > 512:
        _pay_for(bits)
    return a * b


def _pow(a: int, n: int) -> int:
    if -1 <= a <= 1:
        return a if n & 1 else a * a if n else 1
    _pay_for((abs(a) - 1).bit_length() * n)
    return a**n  # type: ignore[no-any-return]


def _shift_left(a: int, n: int) -> int:
    _pay_for(a.bit_length() + n)
    return a << n


def _ediv(a: int, b: int) -> int:
    return a // b if b > 0 else -(a // -b) if b else 0


def _tdiv(a: int, b: int) -> int:
    return 0 if not b else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _power_mod(a: int, n: int, modulus: int) -> int:
    if not modulus:
        return _pow(a, n)
    spend(n.bit_length() * (1 + (modulus.bit_length() >> 7) ** 2) >> 2)
    return pow(a, n, abs(modulus))


def _factorial(n: int) -> int:
    _pay_for(n * n.bit_length())
    return math.factorial(n)


def _choose(n: int, k: int) -> int:
    _pay_for(4 * max(min(k, n - k), 0) * n.bit_length())
    return math.comb(n, k)


def _fib(n: int) -> int:
    _pay_for(n)
    return int(fmpz.fib_ui(n))


def _is_prime(n: int) -> bool:
    if n.bit_length() > 64:
        spend(n.bit_length() ** 2 // 50)
        if not fmpz(n).is_probable_prime():
            return False
        spend(n.bit_length() ** 3 // 100)
    return n > 1 and bool(fmpz(n).is_prime())


def _factors(n: int) -> list[tuple[int, int]]:
    if n.bit_length() > _MAX_FACTORED_BITS and n >> _MAX_FACTORED_BITS:
        spend(n.bit_length() * 5)
        found = fmpz(n).factor_smooth(14)
        if not all(prime < 2**64 and prime.is_prime() for prime, _ in found):
            raise NoValue
    else:
        spend(3 + 2 ** (n.bit_length() // 7))
        found = fmpz(n).factor() if n else []
    return sorted((int(prime), int(times)) for prime, times in found)


def divisors(n: int) -> tuple[int, ...]:
    found = [1] if n else []
    for prime, times in _factors(n):
        spend(len(found) * times)
        found = [it * prime**power for power in range(times + 1) for it in found]
    return tuple(sorted(found))


def _digits(base: int, n: int) -> tuple[int, ...]:
    if base < 2:
        spend(n if base else 1)
        return (1,) * n if base else (n,) if n else ()
    spend(n.bit_length() // base.bit_length() * (1 + (n.bit_length() >> 12)))
    digits = []
    while n:
        n, digit = divmod(n, base)
        digits.append(digit)
    return tuple(digits)


def _valuation(base: int, n: int) -> int:
    return next(at for at, digit in enumerate(_digits(base, n)) if digit) if base > 1 and n else 0


def _nth(holds: Callable[[int], int], position: int) -> int:
    for n in count():
        spend(2)
        if decide(holds(n)) and (position := position - 1) < 0:
            break
    return n


def _rounded(symbol: str) -> Callable[[int, int], object]:
    def junk(a: int, b: int) -> object:
        if not b:
            return f"{integer_text(a)} / 0 is 0"
        return a % b and f"{integer_text(a)} / {integer_text(b)} is {integer_text(_ediv(a, b))} in {symbol}"

    return junk


define("Nat.add, Int.add", operator.add, "add")
define("Nat.mul, Int.mul", _mul, "mul")
define("Int.sub", operator.sub, "sub")
define("Int.neg", operator.neg, "neg")
define(
    "Nat.sub",
    lambda a, b: a - b if a > b else 0,
    "truncated sub",
    junk=lambda a, b: a < b and f"{integer_text(a)} - {integer_text(b)} is 0 in ℕ",
)
define("Nat.div", _ediv, "rounded div", junk=_rounded("ℕ"))
define("Int.ediv", _ediv, junk=_rounded("ℤ"))
define(
    "Nat.mod, Int.emod",
    lambda a, b: a % abs(b) if b else a,
    "mod",
    junk=lambda a, b: not b and f"{integer_text(a)} % 0 is {integer_text(a)}",
)
define("Int.tdiv", _tdiv)
define("Int.tmod", lambda a, b: a - b * _tdiv(a, b))
define("Int.fdiv", lambda a, b: a // b if b else 0)
define("Int.fmod", lambda a, b: a % b if b else a)
define("Nat.pow, Int.pow", _pow, "pow")
define("power mod", _power_mod)
define("Pow.pow ZMod Nat", lambda ring, _, a, n: _power_mod(a, n, ring.modulus), typed=True)
define("Nat.le, Int.le", lambda a, b: TRUE if a <= b else FALSE, "le")
define("Nat.lt, Int.lt", lambda a, b: TRUE if a < b else FALSE, "lt")
define("Nat.beq", operator.eq)
define("Nat.ble", operator.le)
define("Dvd.dvd Nat, Dvd.dvd Int", lambda a, b: truth(not (b % a if a else b)), "dvd")
define("Int.ofNat", lambda a: a, "cast")
define("Int.natAbs, abs Int", abs, "abs")
define("Int.toNat", lambda a: max(a, 0), junk=lambda a: a < 0 and f"Int.toNat ({integer_text(a)}) is 0")
define("Nat.gcd", math.gcd)
define("Nat.land", operator.and_)
define("Nat.lor", operator.or_)
define("Nat.xor", operator.xor)
define("Nat.shiftLeft", _shift_left)
define("Nat.shiftRight", lambda a, n: a >> min(n, a.bit_length()))
define("Nat.log2", lambda a: max(a.bit_length() - 1, 0))
define("Nat.sqrt", math.isqrt)
define("Nat.log", lambda base, n: len(_digits(base, n)) - 1 if base > 1 and n else 0)
define("Nat.factorial", _factorial)
define("Nat.choose", _choose)
define("Nat.fib", _fib)
define("Nat.digits", _digits)
define("Even Nat, Even Int", lambda a: truth(not a & 1))
define("Odd Nat, Odd Int", lambda a: truth(a & 1))
define("IsSquare Nat, IsSquare Int", lambda a: truth(a >= 0 and math.isqrt(a) ** 2 == a))
define("IsUnit Nat, IsUnit Int", lambda a: truth(abs(a) == 1))
define("IsCoprime Int", lambda a, b: truth(math.gcd(a, b) == 1))
define(
    "Nat.Prime, Prime Nat, Prime Int, Irreducible Nat, Irreducible Int", lambda a: truth(_is_prime(abs(a)))
)
define("IsPrimePow Nat", lambda n: truth(len(_factors(n)) == 1))
define("Squarefree Nat, Squarefree Int", lambda a: truth(a and all(it[1] == 1 for it in _factors(abs(a)))))
define("Nat.divisors", divisors)
define("Nat.properDivisors", lambda n: divisors(n)[:-1])
define("Nat.minFac", lambda n: _factors(n)[0][0] if n > 1 else 2 - n)
define("Nat.primeFactors", lambda n: tuple(prime for prime, _ in _factors(n)))
define("Nat.primeFactorsList", lambda n: tuple(prime for prime, times in _factors(n) for _ in range(times)))
define("Nat.totient", lambda n: n and math.prod((p - 1) * p ** (times - 1) for p, times in _factors(n)))
define("padicValNat", _valuation)
define("Nat.find", lambda holds: _nth(holds, 0))
define("Nat.nth", _nth)
