"""Witnesses for Exp2/Weights.lean: what EXP2 does on any action set."""

from itertools import combinations, pairwise

from hypothesis import strategies as st

from exp2 import Action, Losses, expected_losses, loss, regret, total_loss, weights
from tracker.witness import at_most, equal, premise, witness
from tracker.witness.arith import exp, log
from tracker.witness.generators import vectors

D = 4
RATES = st.floats(-2, 5)
ROUND = vectors(D, 0, 1)
ROUNDS = st.lists(ROUND, max_size=4)
ACTION_SETS = [  # all of them, in dimension D
    list(A)
    for ones in range(D + 1)
    for size in range(1, 2**D)
    for A in combinations(combinations(range(D), ones), size)
]


@witness("exp2-game", A=ACTION_SETS, η=st.floats(0.01, 5), z=ROUNDS)
def game(A: list[Action], η: float, z: Losses) -> None:
    equal(regret(A[:1], η, z), 0, "a single action has no regret")
    hoeffding = log(len(A)) / η + η * len(z) * len(A[0]) ** 2 / 8
    at_most(regret(A, η, z), hoeffding, "the classical bound for exponential weights")


@witness("weights-closed-form", A=ACTION_SETS, η=RATES, z=ROUNDS)
def closed_form(A: list[Action], η: float, z: Losses) -> None:
    scores = [exp(-η * total_loss(a, z)) for a in A]
    equal(weights(A, η, z)[-1], [score / sum(scores) for score in scores])


@witness("weights-monotone", A=ACTION_SETS, η=RATES, z=ROUND, n=range(2, 6))
def monotone(A: list[Action], η: float, z: list[float], n: int) -> None:
    premise("η ≥ 0", η >= 0)
    for before, after in pairwise(expected_losses(A, η, [z] * n)):
        at_most(after, before, "the expected loss never rises")
    best = min(range(len(A)), key=lambda i: loss(A[i], z))
    for p, p_next in pairwise(weights(A, η, [z] * n)):
        at_most(p[best], p_next[best], "the weight of a best action never falls")
