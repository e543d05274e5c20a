"""The randomized stochastic gradient method, as in RSG/Definitions.lean.

Every path of the noise is listed, so expectations are exact. Steps count from 0, and inf f = 0.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hypothesis import strategies as st

from foundations import DIMENSIONS, Vec, points
from objectives import OBJECTIVES, QUADRATICS, Smooth
from tracker.witness.arith import div, sqrt
from tracker.witness.generators import NoiseTree, noise_trees, vectors


class Path(NamedTuple):
    mass: float
    δ: tuple[Vec, ...]  # the oracle's errors
    x: list[Vec]  # the iterates
    g: list[Vec]  # the true gradients


@dataclass(frozen=True)
class Method:
    """The error of step `k` is `ξ k * (direction + ξ (k - 1) * turn)`, with `ξ` drawn from `noise`.

    So its variance given the past can exceed σ², which (A1) asks only of its variance over all paths.
    """

    f: Smooth
    start: Vec
    γ: list[float]
    noise: NoiseTree
    direction: Vec
    turn: Vec | None = None
    echo: bool = False  # breaks (A1): the first error returns at every step, unbiased only on average
    peek: bool = False  # breaks (Out): R keeps its law, but looks at the noise

    @property
    def N(self) -> int:
        return len(self.γ)

    @cached_property
    def w(self) -> list[float]:
        return [2 * γ - self.f.L * γ**2 for γ in self.γ]

    @cached_property
    def W(self) -> float:
        return sum(self.w)

    @property
    def DfSq(self) -> float:
        return 2 * self.f(self.start) / self.f.L

    @cached_property
    def errors(self) -> list[tuple[float, tuple[Vec, ...]]]:
        """The probability and the errors of each path."""
        return [(mass, tuple(self._error(ξ, k) for k in range(self.N))) for mass, ξ in self.noise.paths()]

    def _error(self, ξ: tuple[float, ...], k: int) -> Vec:
        if self.echo or k == 0:
            return self.direction * ξ[0]
        return (self.direction + self.turn * ξ[k - 1] if self.turn else self.direction) * ξ[k]

    @cached_property
    def variance(self) -> float:
        """The least σ² that (A1) allows."""
        return max(sum(mass * δ[k].norm_sq for mass, δ in self.errors) for k in range(self.N))

    @property
    def σ(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def paths(self) -> list[Path]:
        paths, first = [], self.f.gradient(self.start)
        for mass, δ in self.errors:
            x, g = [self.start], [first]
            for k, γ in enumerate(self.γ):
                x.append(x[k] - (g[k] + δ[k]) * γ)
                g.append(self.f.gradient(x[-1]))
            paths.append(Path(mass, δ, x, g))
        return paths

    def gradient_moment(self, k: int) -> float:
        return sum(ω.mass * ω.g[k].norm_sq for ω in self.paths)

    def cells(self, seen: Collection[int]) -> list[list[Path]]:
        """The paths that the errors of these steps cannot tell apart. `ℱ k` has seen `range(k)`."""
        cells: dict[tuple[Vec, ...], list[Path]] = {}
        for ω in self.paths:
            cells.setdefault(tuple(ω.δ[k] for k in seen), []).append(ω)
        return list(cells.values())

    def outcomes(self) -> Iterator[tuple[float, Path, int]]:
        """The joint law of the path and the output index `R`."""
        law = [div(w, self.W) for w in self.w]
        if self.peek:
            return _worst_coupling(self.paths, law)
        return ((ω.mass * share, ω, R) for ω in self.paths for R, share in enumerate(law))

    def at_output(self, h: Callable[[Vec], float]) -> float:
        """The expectation of `h(x_R)`."""
        return sum(mass * h(ω.x[R]) for mass, ω, R in self.outcomes())

    def output_gradient_sq(self) -> float:
        return sum(mass * ω.g[R].norm_sq for mass, ω, R in self.outcomes())


def _worst_coupling(paths: list[Path], law: list[float]) -> Iterator[tuple[float, Path, int]]:
    """Each step takes its share from the paths where its gradient is largest. Step 0 gets the rest."""
    left = [ω.mass for ω in paths]
    for R in [*range(1, len(law)), 0]:
        wanted = law[R]
        for _, i in sorted((-abs(ω.g[R]), i) for i, ω in enumerate(paths)):
            taken = min(wanted, left[i])
            wanted, left[i] = wanted - taken, left[i] - taken
            yield taken, paths[i], R


def constant_step(L: float, σ: float, D: float, N: int) -> float:
    return 1 / L if σ == 0 else min(1 / L, div(D, σ * sqrt(N)))


def independent(N: int, law: list[tuple[float, float]]) -> NoiseTree:
    """Noise with the same probabilities and values at each of `N` steps."""
    laws: dict[tuple[float, ...], list[tuple[float, float]]] = {}
    prefixes: list[tuple[float, ...]] = [()]
    for _ in range(N):
        laws |= dict.fromkeys(prefixes, law)
        prefixes = [(*prefix, value) for prefix in prefixes for _, value in law]
    return NoiseTree(laws)


def signs(N: int) -> NoiseTree:
    return independent(N, [(0.5, 1), (0.5, -1)])


def silence(N: int) -> NoiseTree:
    return independent(N, [(1, 0)])


LENGTHS = st.integers(1, 3)
STEPS = [vectors(N, -0.2, 2.2) for N in range(4)]
TREES = [noise_trees(N) for N in range(4)]


@st.composite
def methods(draw: st.DrawFn, gaussian: bool = False) -> Method:
    """Up to three steps with dependent noise. Some stepsizes fall outside (0, 2 / L).

    With `gaussian`, each `ξ k` stands for a standard normal variable. The objective is then quadratic, so
    each integrand has degree 2 in each `ξ k`, and fair signs give its integral exactly.
    """
    f, N = draw(QUADRATICS if gaussian else OBJECTIVES), draw(LENGTHS)
    n = draw(DIMENSIONS)
    γ = [step / f.L for step in draw(STEPS[N])]
    noise = signs(N) if gaussian else draw(TREES[N])
    return Method(f, draw(points(n)), γ, noise, draw(points(n)) * 0.5, draw(points(n)) * 0.5)
