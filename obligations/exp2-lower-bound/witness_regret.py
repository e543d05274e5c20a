"""Witnesses for the hard instance, the regret against its two adversaries, and the lower bound."""

from collections import Counter
from itertools import chain
from math import comb

from hypothesis import strategies as st

from exp2 import alternating, constant, hard_set, regret, total_loss, tuned_gap
from tracker.witness import at_most, case, equal, holds, premise, witness
from tracker.witness.arith import div, log, sqrt, tanh

DIMENSIONS = [4, 8, 0, 5]
RATES = st.floats(-2, 10)


@witness(
    "exp2-lower-bound-goal",
    case(d=4, n=4, η=0.79755),  # the two regrets cross here
    case(d=1, n=1, η=1),
    d=[4, 8, 0, 1],
    n=lambda d: range(d, d + 4),
    η=st.floats(0, 10),
)
def lower_bound(d: int, n: int, η: float) -> None:
    """The statement says "there is", so a failure of this set and these losses need not refute it.

    That is why the ranges break a premise only at d = 1, where every action set has a single member.
    """
    premise("4 ∣ d", d % 4 == 0)
    premise("n ≥ d", n >= d)
    premise("η ≥ 0", η >= 0)
    adversaries = alternating(d, n), constant(d, n, tuned_gap(η, n) if η > 0 else 1)
    holds(all(0 <= it <= 1 for z in adversaries for it in chain(*z)), "the losses lie in [0, 1]")
    at_most(0.01 * d * sqrt(d) * sqrt(n), max(regret(hard_set(d), η, z) for z in adversaries))


@witness("hard-instance", d=range(4, 17), ε=[0, 0.3, 1])
def hard_instance(d: int, ε: float) -> None:
    premise("4 ∣ d", d % 4 == 0)
    A, k = hard_set(d), d // 4
    equal(len(A), 2 * comb(2 * k, k), "the number of actions")
    for a in A:
        ones = [sum(i // k == block for i in a) for block in range(4)]
        holds(sum(ones[:2]) == k and sorted(ones[2:]) == [0, k], "half of two blocks, and all of a third")
        equal(len(a), d // 2, "each action has d / 2 ones")
        equal(total_loss(a, alternating(d, 2)), k, "the first adversary favours no action")
        equal(total_loss(a, constant(d, 1, ε)), k - ε * ones[0], "the second favours the first block")


@witness("alternating-regret", case(d=8, n=9, η=0.5), d=DIMENSIONS, n=range(7), η=RATES)
def alternating_regret(d: int, n: int, η: float) -> None:
    premise("4 ∣ d", d % 4 == 0)
    premise("n is even", n % 2 == 0)
    equal(regret(hard_set(d), η, alternating(d, n)), n * d / 16 * tanh(η * d / 8))


@witness("odd-horizon", d=DIMENSIONS, n=range(7), η=RATES)
def odd_horizon(d: int, n: int, η: float) -> None:
    premise("4 ∣ d", d % 4 == 0)
    premise("n is odd", n % 2 == 1)
    R = regret(hard_set(d), η, alternating(d, n))
    equal(R, (n - 1) * d / 16 * tanh(η * d / 8) + d / 8, "the last round costs d / 8")
    at_most(n * d / 16 * tanh(η * d / 8), R, "the formula for even n is a lower bound")


@witness("constant-regret", d=DIMENSIONS, n=range(9), η=st.floats(0, 10))
def constant_regret(d: int, n: int, η: float) -> None:
    premise("4 ∣ d", d % 4 == 0)
    premise("n ≥ 1", n >= 1)
    premise("η > 0", η > 0)
    at_most(min(div(d * log(2), 12 * η), n * d / 12), regret(hard_set(d), η, constant(d, n, tuned_gap(η, n))))


@witness("rate-tradeoff", case(n=1, d=16, η=0.96412), n=range(200), d=range(200), η=RATES)
def rate_tradeoff(n: int, d: int, η: float) -> None:
    premise("η > 0", η > 0)
    first, second = n * d / 16 * tanh(η * d / 8), min(div(d * log(2), 12 * η), n * d / 12)
    at_most(min(0.04 * n * d, 0.01 * d * sqrt(d) * sqrt(n)), max(first, second))


@witness("hard-set-size", k=range(7))
def hard_set_size(k: int) -> None:
    premise("k > 0", k > 0)
    actions = hard_set(4 * k)
    equal(len(actions), 2 * comb(2 * k, k), "the size")
    kinds = Counter((sum(i < k for i in a), 2 * k in a) for a in actions)
    expected = {(i, third): comb(k, i) ** 2 for i in range(k + 1) for third in (False, True)}
    equal(dict(kinds), expected, "the actions of each kind")
