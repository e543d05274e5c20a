"""Primes, for statements of number theory."""

import math
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress
from typing import Any

from flint import fmpz

from tracker.witness.errors import WitnessError

_SIEVE_LIMIT = 2 * 10**8


class _Sieve:
    def __init__(self) -> None:
        self.bound = 1
        self.primes = array("l")

    def up_to(self, bound: int) -> "array[int]":
        if bound > _SIEVE_LIMIT:
            raise WitnessError(f"primes are listed only up to {_SIEVE_LIMIT:,}; narrow the range")
        if bound > self.bound:
            bound = min(max(bound, 2 * self.bound), _SIEVE_LIMIT)
            flags = bytearray(2) + bytearray([1]) * (bound - 1)
            for factor in range(2, math.isqrt(bound) + 1):
                if flags[factor]:
                    flags[factor * factor :: factor] = bytes(len(range(factor * factor, bound + 1, factor)))
            self.primes, self.bound = array("l", compress(range(bound + 1), flags)), bound
        return self.primes


_sieve = _Sieve()


def is_prime(n: int) -> bool:
    return n > 1 and bool(fmpz(n).is_prime())


def nth_prime(n: int) -> int:
    """The p_n of papers, where p_1 = 2. Lean's `Nat.nth Nat.Prime n` is `nth_prime(n + 1)`."""
    if n < 1:
        raise WitnessError("`nth_prime` counts from 1; `Nat.nth Nat.Prime n` is `nth_prime(n + 1)`")
    if n > len(_sieve.primes):
        _sieve.up_to(11 if n < 6 else int(n * math.log(n * math.log(n))))  # Rosser's bound
    return _sieve.primes[n - 1]


def primes_up_to(bound: int) -> Sequence[int]:
    """In order, and perhaps some larger ones."""
    return _sieve.up_to(bound)


def prime_count(x: Any) -> int:
    """How many primes are at most `x`."""
    bound = math.floor(x)
    return bisect_right(primes_up_to(bound), bound)
