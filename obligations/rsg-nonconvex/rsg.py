"""The randomized stochastic gradient method on the line, as in RSG/Definitions.lean.

Every path of the noise is listed, so expectations are exact. Steps count from 0, and inf f = 0.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hypothesis import strategies as st

from objectives import OBJECTIVES, Smooth
from tracker.witness.arith import div, sqrt
from tracker.witness.generators import NoiseTree, noise_trees, vectors


class Path(NamedTuple):
    mass: float
    δ: tuple[float, ...]  # the oracle's errors
    x: list[float]  # the iterates
    g: list[float]  # the true gradients


@dataclass(frozen=True)
class Method:
    f: Smooth
    start: float
    γ: list[float]
    σ: float
    noise: NoiseTree  # of variance at most 1, and scaled by σ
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
    def paths(self) -> list[Path]:
        paths = []
        for mass, ξ in self.noise.paths():
            δ = tuple(self.σ * ξ[0 if self.echo else k] for k in range(self.N))
            x, g = [self.start], [self.f.gradient(self.start)]
            for k, γ in enumerate(self.γ):
                x.append(x[k] - γ * (g[k] + δ[k]))
                g.append(self.f.gradient(x[-1]))
            paths.append(Path(mass, δ, x, g))
        return paths

    def gradient_moment(self, k: int) -> float:
        return sum(ω.mass * ω.g[k] ** 2 for ω in self.paths)

    def cells(self, k: int) -> list[list[Path]]:
        """The partition `ℱ k`: the paths that cannot be told apart before step `k`."""
        cells: dict[tuple[float, ...], list[Path]] = {}
        for ω in self.paths:
            cells.setdefault(ω.δ[:k], []).append(ω)
        return list(cells.values())

    def outcomes(self) -> Iterator[tuple[float, Path, int]]:
        """The joint law of the path and the output index `R`."""
        law = [div(w, self.W) for w in self.w]
        if self.peek:
            return _worst_coupling(self.paths, law)
        return ((ω.mass * share, ω, R) for ω in self.paths for R, share in enumerate(law))

    def at_output(self, h: Callable[[float], float]) -> float:
        """The expectation of `h(x_R)`."""
        return sum(mass * h(ω.x[R]) for mass, ω, R in self.outcomes())

    def output_gradient_sq(self) -> float:
        return self.at_output(lambda x: self.f.gradient(x) ** 2)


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


@st.composite
def methods(draw: st.DrawFn) -> Method:
    """Up to three steps with dependent noise. Some stepsizes fall outside (0, 2 / L)."""
    f, N = draw(OBJECTIVES), draw(st.integers(1, 3))
    γ = [step / f.L for step in draw(vectors(N, -0.2, 2.2))]
    return Method(f, draw(st.floats(-4, 4)), γ, draw(st.floats(0, 2)), draw(noise_trees(N)))
