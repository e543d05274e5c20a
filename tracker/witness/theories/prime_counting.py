"""The number of primes up to a bound, and Chebyshev's functions.

Their definitions could be followed, but estimates of them often begin in the millions.
"""

import math
from bisect import bisect_right
from functools import cache

from flint import arb, ctx, fmpq, fmpz

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.numbers.balls import Number
from tracker.witness.numbers.meter import NoValue
from tracker.witness.numbers.primes import primes_up_to

_MAX_BOUND = 2**25
_MAX_EXACT = 50  # the logarithm of a product of so few primes is kept as such, for algebra
_BLOCK, _BLOCK_BITS = 64, 192

theory = Theory(
    shapes={"Nat → Nat": "Nat.primeCounting'", "Real → Real": "Chebyshev.theta Chebyshev.psi"},
)


def _count(context: Context, bound: int) -> int:
    """Of the primes up to it. The sieve serves all later cases, so each pays only a little of it."""
    if bound >= _MAX_BOUND:
        raise NoValue
    context.spend(5 + (max(bound, 0) >> 15))
    return bisect_right(primes_up_to(bound), bound)


@cache
def _sums_of_blocks(power: int) -> list[arb]:
    """The sums of the logarithms of the first primes up to `2 ^ power`, at every `_BLOCK` of them."""
    primes, sums = primes_up_to(2**power), [arb(0)]
    with ctx.workprec(_BLOCK_BITS):
        for end in range(_BLOCK, bisect_right(primes, 2**power) + 1, _BLOCK):
            sums.append(sums[-1] + arb(math.prod(primes[end - _BLOCK : end])).log())
    return sums


def _theta(context: Context, x: Number) -> Number:
    count = _count(context, bound := context.nat_floor(x))
    if bound <= _MAX_EXACT:
        return context.log(fmpq(fmpz.primorial_ui(bound)))
    context.spend(15)
    rest = math.prod(primes_up_to(bound)[count - count % _BLOCK : count])
    value = _sums_of_blocks(bound.bit_length())[count // _BLOCK] + arb(rest).log()
    return context.ball(value, "the logarithm of the first primes' product", fmpq(count))


def _psi(context: Context, x: Number) -> Number:
    """Each prime counts once more for each of its higher powers."""
    theta, bound = _theta(context, x), context.nat_floor(x)
    small = primes_up_to(bound)[: _count(context, math.isqrt(bound))]
    context.spend(len(small))
    product = 1
    for prime in small:
        power = prime * prime
        while power <= bound:
            product, power = product * prime, power * prime
    return context.add(theta, context.log(fmpq(product)))


theory.define("Nat.primeCounting'", lambda context, n: _count(context, n - 1))
theory.define("Chebyshev.theta", _theta)
theory.define("Chebyshev.psi", _psi)
