"""Divisibility, primes, digits and counting."""

import math
from collections.abc import Callable
from itertools import count

from flint import fmpz

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context, Environment
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis
from tracker.witness.derived.evaluate.syntax import role
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import decide, truth
from tracker.witness.derived.evaluate.types import EVERYWHERE, Range
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.primes import is_prime
from tracker.witness.theories.integers import pay_for

_MAX_FACTORED_BITS = 90

theory = Theory(
    shapes={
        "Nat → Nat": "Nat.factorial Nat.fib Nat.minFac Nat.totient",
        "Nat Nat → Nat": "Nat.gcd Nat.log Nat.choose padicValNat",
        "Nat → Prop": "Nat.Prime",
        "Nat → List": "Nat.primeFactorsList",
        "Nat Nat → List": "Nat.digits",
        "Nat → Finset": "Nat.divisors Nat.properDivisors Nat.primeFactors",
        "Function → Nat": "Nat.find",
        "Function Nat → Nat": "Nat.nth",
        "Type _ → Prop": "Even Odd IsSquare Prime Irreducible IsPrimePow Squarefree",
        "Type _ _ → Prop": "IsCoprime",
    }
)


def _factorial(context: Context, n: int) -> int:
    pay_for(context, n * n.bit_length())
    return math.factorial(n)


def _choose(context: Context, n: int, k: int) -> int:
    pay_for(context, 4 * max(min(k, n - k), 0) * n.bit_length())
    return math.comb(n, k)


def _fib(context: Context, n: int) -> int:
    pay_for(context, n)
    return int(fmpz.fib_ui(n))


def _is_prime(context: Context, n: int) -> int:
    """Or the negative of one."""
    if (n := abs(n)).bit_length() > 64:
        context.spend(n.bit_length() ** 2 // 50)
        if not fmpz(n).is_probable_prime():
            return truth(False)
        context.spend(n.bit_length() ** 3 // 100)
    return truth(is_prime(n))


def _factors(context: Context, n: int) -> list[tuple[int, int]]:
    if n.bit_length() > _MAX_FACTORED_BITS:
        context.spend(n.bit_length() * 5)
        found = fmpz(n).factor_smooth(14)
        if not all(prime < 2**64 and prime.is_prime() for prime, _ in found):
            raise NoValue
    else:
        context.spend(3 + 2 ** (n.bit_length() // 7))
        found = fmpz(n).factor() if n else []
    return sorted((int(prime), int(times)) for prime, times in found)


def _divisors(context: Context, n: int) -> tuple[int, ...]:
    found = [1] if n else []
    for prime, times in _factors(context, n):
        context.spend(len(found) * times)
        found = [divisor * prime**power for power in range(times + 1) for divisor in found]
    return tuple(sorted(found))


def _totient(context: Context, n: int) -> int:
    return n and math.prod((prime - 1) * prime ** (times - 1) for prime, times in _factors(context, n))


def _digits(context: Context, base: int, n: int) -> tuple[int, ...]:
    if base < 2:
        context.spend(n if base else 1)
        return (1,) * n if base else (n,) if n else ()
    context.spend(n.bit_length() // base.bit_length() * (1 + (n.bit_length() >> 12)))
    digits = []
    while n:
        n, digit = divmod(n, base)
        digits.append(digit)
    return tuple(digits)


def _valuation(context: Context, base: int, n: int) -> int:
    return next(at for at, digit in enumerate(_digits(context, base, n)) if digit) if base > 1 and n else 0


def _nth(context: Context, holds: Callable[[int], int], position: int = 0) -> int:
    for n in count():
        context.spend(2)
        if decide(holds(n)) and (position := position - 1) < 0:
            break
    return n


theory.define_pure(
    "Dvd.dvd Nat, Dvd.dvd Int",
    lambda a, b: truth(not (b % a if a else b)),
    "dvd",
    python="(int_mod({1}, {0}) == 0)",
)
theory.define_pure("Nat.gcd", math.gcd, python="math.gcd({0}, {1})")
theory.define_pure("Even Nat, Even Int", lambda a: truth(not a & 1), "even", python="({0.atom} % 2 == 0)")
theory.define_pure("Odd Nat, Odd Int", lambda a: truth(a & 1), "odd", python="({0.atom} % 2 == 1)")
theory.define_pure("IsSquare Nat, IsSquare Int", lambda a: truth(a >= 0 and math.isqrt(a) ** 2 == a))
theory.define_pure("IsCoprime Int", lambda a, b: truth(math.gcd(a, b) == 1))
theory.define("Nat.Prime", _is_prime, python="is_prime({0})")
theory.define("Prime Nat, Prime Int, Irreducible Nat, Irreducible Int", _is_prime)
theory.define("IsPrimePow Nat", lambda context, n: truth(len(_factors(context, n)) == 1))
theory.define(
    "Squarefree Nat, Squarefree Int",
    lambda context, a: truth(a and all(times == 1 for _, times in _factors(context, abs(a)))),
)
theory.define("Nat.divisors", _divisors)
theory.define("Nat.properDivisors", lambda context, n: _divisors(context, n)[:-1])
theory.define("Nat.minFac", lambda context, n: _factors(context, n)[0][0] if n > 1 else 2 - n)
theory.define("Nat.primeFactors", lambda context, n: tuple(prime for prime, _ in _factors(context, n)))
theory.define(
    "Nat.primeFactorsList",
    lambda context, n: tuple(prime for prime, times in _factors(context, n) for _ in range(times)),
)
theory.define("Nat.totient", _totient)
theory.define("Nat.digits", _digits)
theory.define("Nat.log", lambda context, base, n: len(_digits(context, base, n)) - 1 if base > 1 and n else 0)
theory.define("padicValNat", _valuation)
theory.define("Nat.factorial", _factorial, python="math.factorial({0})", lemmas=["Nat.factorial"])
theory.define("Nat.choose", _choose, python="math.comb({0}, {1})")
theory.define("Nat.fib", _fib)
theory.define("Nat.find, Nat.nth", _nth)


def _among_divisors(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From `x ∣ n`."""
    if not (holds and role(atom) == "dvd" and atom[2] == analysis.variable and analysis.line):
        return None
    if not (multiple := analysis.fixed(atom[3], depth)):
        return None
    signs = (1, -1) if analysis.line.has_negatives else (1,)

    def find(environment: Environment) -> Range:
        positive = _divisors(analysis.context, abs(multiple(environment)))
        return Range(points=tuple(sign * n for sign in signs for n in positive)) if positive else EVERYWHERE

    return find


theory.range_rules.append(_among_divisors)
