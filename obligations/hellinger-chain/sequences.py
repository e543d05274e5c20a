"""Sequences drawn step by step, as in Hellinger/Definitions.lean. Every sequence is listed."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from math import prod

from divergences import Dist, hellinger_sq
from foundations import expect

Alphabets = tuple[int, ...]  # the size of each
Word = tuple[int, ...]
Kernels = Callable[[int, Word], Dist]  # `P(i, x)` is the law of entry `i`, given the sequence `x`


@dataclass(frozen=True)
class Tree:
    """Kernels that hold a law for each prefix."""

    laws: dict[Word, Dist]

    def __call__(self, i: int, x: Word) -> Dist:
        return self.laws[x[:i]]


def words(X: Alphabets) -> list[Word]:
    return list(product(*map(range, X)))


def steps(X: Alphabets) -> list[tuple[int, Word]]:
    """All the arguments of a kernel."""
    return list(product(range(len(X)), words(X)))


def reads_prefix(X: Alphabets, P: Kernels) -> bool:
    return all(P(i, x) == P(i, x[:i] + (0,) * (len(X) - i)) for i, x in steps(X))


def seq_law(X: Alphabets, P: Kernels) -> Dist:
    return [prod(P(i, x)[letter] for i, letter in enumerate(x)) for x in words(X)]


def along(x: Word, divergence: Callable[[Dist, Dist], float], P: Kernels, Q: Kernels) -> float:
    """The divergences of the single steps, summed along `x`."""
    return sum(divergence(P(i, x), Q(i, x)) for i in range(len(x)))


def cond_hellinger_sum(X: Alphabets, P: Kernels, Q: Kernels) -> float:
    return expect(seq_law(X, P), (along(x, hellinger_sq, P, Q) for x in words(X)))


def two_bits(first: float, after_zero: Dist) -> Tree:
    """The first bit is 0 with probability `first`. After a 1, the second is a fair coin."""
    return Tree({(): [first, 1 - first], (0,): after_zero, (1,): [0.5, 0.5]})


def fair_bits(i: int, x: Word) -> Dist:
    return [0.5, 0.5]


def paradox(i: int, x: Word) -> Dist:
    """The first bit copies the second, which contradicts the first. No sequence has any mass."""
    bit = x[1] if i == 0 else 1 - x[0]
    return [1 - bit, bit]
