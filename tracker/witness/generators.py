"""Strategies that statements keep needing. Their sums and means are exact in a precise run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from hypothesis.strategies import SearchStrategy

from tracker.witness.arith import sqrt
from tracker.witness.errors import WitnessError
from tracker.witness.numbers.real import exactly, state
from tracker.witness.written.strategies import direct, draw_real

__all__ = ["NoiseTree", "kernels", "noise_trees", "probability_vectors", "vectors"]

Size = int | tuple[int, int]

_MAX_TREE_NODES = 2000


@dataclass(frozen=True)
class NoiseTree:
    """Noise whose law at each step depends on the values so far, and has mean 0 given them."""

    laws: dict[tuple[Any, ...], list[tuple[Any, Any]]]

    def children(self, prefix: Sequence[Any] = ()) -> list[tuple[Any, Any]]:
        """The probability and value of each next step, after these values. Empty at the end."""
        return self.laws.get(tuple(prefix), [])

    def paths(self) -> list[tuple[Any, tuple[Any, ...]]]:
        """The probability and values of each whole path."""
        paths: list[tuple[Any, tuple[Any, ...]]] = [(1, ())]
        while self.children(paths[0][1]):
            paths = [
                (mass * odds, (*path, step)) for mass, path in paths for odds, step in self.children(path)
            ]
        return paths


def vectors(size: Size, low: Any = -10, high: Any = 10) -> SearchStrategy[list[Any]]:
    """Lists of reals. A size is a number, or the least and the greatest."""
    sizes = _sizes(size, least=0)
    if not low <= high:
        raise WitnessError("`vectors` needs `low` ≤ `high`")
    return direct(lambda data: [draw_real(data, low, high) for _ in range(_draw_size(data, sizes))])


def probability_vectors(size: Size, *, zeros: bool = True) -> SearchStrategy[list[Any]]:
    """Lists that are not negative and sum to 1, with exact zeros unless `zeros` is false."""
    sizes = _sizes(size, least=1)
    return direct(lambda data: _distribution(data, _draw_size(data, sizes), zeros))


def kernels(sizes: Sequence[int], *, zeros: bool = True) -> SearchStrategy[dict[tuple[int, ...], list[Any]]]:
    """For each prefix of a sequence over alphabets of these sizes, the law of the next letter."""
    prefixes: list[tuple[int, ...]] = []
    for length, size in enumerate(sizes):
        _sizes(size, least=1)
        prefixes += product(*map(range, sizes[:length]))
        _check_tree(len(prefixes))
    return direct(lambda data: {it: _distribution(data, sizes[len(it)], zeros) for it in prefixes})


def noise_trees(depth: Size, sigma: Any = 1) -> SearchStrategy[NoiseTree]:
    """Binary trees of noise with conditional mean 0 and conditional variance at most `sigma ** 2`."""
    depths = _sizes(depth, least=0)
    _check_tree(2 ** min(depths[1], 20) - 1)

    def build(data: Any) -> NoiseTree:
        laws = {}
        prefixes: list[tuple[Any, ...]] = [()]
        for _ in range(_draw_size(data, depths)):
            for prefix in prefixes:
                # When both draws shrink to 0, the step is +sigma or -sigma with equal odds.
                odds, size = (1 + draw_real(data, -0.98, 0.98)) / 2, sigma * (1 - draw_real(data, 0, 1))
                up, down = size * sqrt((1 - odds) / odds), -size * sqrt(odds / (1 - odds))
                laws[prefix] = [(odds, up), (1 - odds, down)] if size else [(1, size)]
            prefixes = [(*prefix, step) for prefix in prefixes for _, step in laws[prefix]]
        return NoiseTree(laws)

    return direct(build)


def _distribution(data: Any, size: int, zeros: bool) -> list[Any]:
    weights = [draw_real(data, 0 if zeros else 1e-9, 1) for _ in range(size)]
    if not any(weights):
        weights = [exactly(1.0) if state.precise else 1.0] * size
    total = sum(weights)
    return [weight / total for weight in weights]


def _sizes(size: Any, *, least: int) -> tuple[int, int]:
    match (size, size) if isinstance(size, int) else size:
        case (int(low), int(high)) if least <= low <= high:
            return low, high
    raise WitnessError(f"a size is a whole number from {least}, or a pair such as (2, 5), but got {size!r}")


def _draw_size(data: Any, sizes: tuple[int, int]) -> int:
    return sizes[0] if sizes[0] == sizes[1] else int(data.draw_integer(*sizes))


def _check_tree(nodes: int) -> None:
    if nodes > _MAX_TREE_NODES:
        raise WitnessError(
            f"the tree would have more than {_MAX_TREE_NODES:,} inner nodes; make it shallower"
        )
