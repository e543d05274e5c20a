"""The EXP2 forecaster and its hard instance, as in Exp2/Definitions.lean. Rounds count from 0."""

from itertools import combinations

from foundations import expect
from tracker.witness.arith import div, exp, int_div, log

Action = tuple[int, ...]  # the coordinates that are 1
Losses = list[list[float]]  # for each round, the loss of each coordinate


def loss(a: Action, z: list[float]) -> float:
    return sum(map(z.__getitem__, a))


def weights(A: list[Action], η: float, z: Losses) -> list[list[float]]:
    """The law of the action in each round, and after the last."""
    p = [[1 / len(A)] * len(A)]
    for losses in z:
        scaled = [weight * exp(-η * loss(a, losses)) for weight, a in zip(p[-1], A, strict=True)]
        total = sum(scaled)
        p.append([weight / total for weight in scaled])
    return p


def total_loss(a: Action, z: Losses) -> float:
    return sum(loss(a, losses) for losses in z)


def expected_losses(A: list[Action], η: float, z: Losses) -> list[float]:
    p = weights(A, η, z)
    return [expect(p[t], (loss(a, losses) for a in A)) for t, losses in enumerate(z)]


def regret(A: list[Action], η: float, z: Losses) -> float:
    return sum(expected_losses(A, η, z)) - min(total_loss(a, z) for a in A)


def blocks(d: int) -> list[int]:
    """For each coordinate, which block of length `d / 4` holds it."""
    return [int_div(i, d // 4) for i in range(d)]


def hard_set(d: int) -> list[Action]:
    """The actions that take half of the first two blocks, and all of just one of the last two."""
    B = [tuple(i for i, block in enumerate(blocks(d)) if block == b) for b in range(4)]
    return sorted({half + full for half in combinations(B[0] + B[1], d // 4) for full in B[2:]})


def alternating(d: int, n: int) -> Losses:
    """The first adversary charges the last two blocks in turn."""
    return [[1 if block == 2 + t % 2 else 0 for block in blocks(d)] for t in range(n)]


def constant(d: int, n: int, ε: float) -> Losses:
    """The second adversary always makes the first block cheaper by `ε`."""
    return [[1 - ε if block == 0 else 1 if block == 1 else 0 for block in blocks(d)]] * n


def tuned_gap(η: float, n: int) -> float:
    """The `ε` with which the second adversary meets the rate `η`."""
    return min(div(log(2), η * n), 1)
