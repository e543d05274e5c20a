"""Functions of the norm, on any ℝⁿ, with an `L`-Lipschitz gradient. Each is least at 0, where it is 0."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from hypothesis import strategies as st

from foundations import Vec
from tracker.witness.arith import cos, cosh, div, log, sin, tanh


@dataclass(frozen=True)
class Smooth(ABC):
    L: float
    convex: ClassVar[bool] = True

    @abstractmethod
    def __call__(self, x: Vec) -> float: ...

    @abstractmethod
    def gradient(self, x: Vec) -> Vec: ...

    def is_smooth(self, L: float) -> bool:
        return self.L <= L


class Quadratic(Smooth):
    """Turns most inequalities about smooth functions into identities."""

    def __call__(self, x: Vec) -> float:
        return self.L * x.norm_sq / 2

    def gradient(self, x: Vec) -> Vec:
        return x * self.L


class Cosine(Smooth):
    convex = False

    def __call__(self, x: Vec) -> float:
        return self.L * (1 - cos(abs(x)))

    def gradient(self, x: Vec) -> Vec:
        return x * div(self.L * sin(r := abs(x)), r)


class LogCosh(Smooth):
    def __call__(self, x: Vec) -> float:
        return self.L * log(cosh(abs(x)))

    def gradient(self, x: Vec) -> Vec:
        return x * div(self.L * tanh(r := abs(x)), r)


@dataclass(frozen=True)
class Huber(Smooth):
    """Quadratic within `τ` of 0, and a cone beyond."""

    τ: float

    def __call__(self, x: Vec) -> float:
        inner = min(r := abs(x), self.τ)
        return self.L * inner * (r - inner / 2)

    def gradient(self, x: Vec) -> Vec:
        return x * (self.L * self.τ / max(abs(x), self.τ))


QUADRATICS = st.floats(0.5, 3).map(Quadratic)
OBJECTIVES = st.one_of(
    QUADRATICS,
    st.floats(0.5, 3).map(Cosine),
    st.floats(0.5, 3).map(LogCosh),
    st.builds(Huber, L=st.floats(0.5, 3), τ=st.floats(0.01, 2)),
)
