"""Functions on the line with an `L`-Lipschitz gradient. Each is least at 0, where it is 0."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from hypothesis import strategies as st

from foundations import Interval
from tracker.witness.arith import cos, cosh, log, sin, tanh


@dataclass(frozen=True)
class Smooth(ABC):
    L: float
    convex: ClassVar[bool] = True

    @abstractmethod
    def __call__(self, x: float) -> float: ...

    @abstractmethod
    def gradient(self, x: float) -> float: ...

    def is_smooth(self, L: float) -> bool:
        return self.L <= L


class Quadratic(Smooth):
    """Turns most inequalities about smooth functions into identities."""

    def __call__(self, x: float) -> float:
        return self.L * x**2 / 2

    def gradient(self, x: float) -> float:
        return self.L * x


class Cosine(Smooth):
    convex = False

    def __call__(self, x: float) -> float:
        return self.L * (1 - cos(x))

    def gradient(self, x: float) -> float:
        return self.L * sin(x)


class LogCosh(Smooth):
    def __call__(self, x: float) -> float:
        return self.L * log(cosh(x))

    def gradient(self, x: float) -> float:
        return self.L * tanh(x)


@dataclass(frozen=True)
class Huber(Smooth):
    """Quadratic within `τ` of 0, and linear beyond."""

    τ: float

    def __call__(self, x: float) -> float:
        inner = min(abs(x), self.τ)
        return self.L * inner * (abs(x) - inner / 2)

    def gradient(self, x: float) -> float:
        return self.L * Interval(-self.τ, self.τ).project(x)


OBJECTIVES = st.one_of(
    st.floats(0.5, 3).map(Quadratic),
    st.floats(0.5, 3).map(Cosine),
    st.floats(0.5, 3).map(LogCosh),
    st.builds(Huber, L=st.floats(0.5, 3), τ=st.floats(0.01, 2)),
)
