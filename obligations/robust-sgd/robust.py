"""The robust surrogate on the line and descent on it, as in RobustSGD/Definitions.lean.

The loss is `A(θ) + B(θ) z + s z² / 2` and the cost `(z - z0)² / 2 + w |z - z0|`, so the adversary's
problem has a closed form. The data are `r` and `-r` with equal odds, which makes `F` least at θ = 0.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from hypothesis import strategies as st

from foundations import Interval
from tracker.witness.arith import cos, div, inf, sin, sqrt


@dataclass(frozen=True)
class Problem:
    a: float
    b: float
    s: float
    γ: float
    r: float
    w: float = 0
    radius: float = inf  # of Z
    wavy: bool = False  # A, B = a (1 - cos θ), b sin θ, which is not convex; else a θ² / 2, b θ

    @cached_property
    def Z(self) -> Interval:
        return Interval(-self.radius, self.radius)

    @property
    def data(self) -> tuple[float, float]:
        return self.r, -self.r

    # The constants. Besides these, L_θz = L_zθ = b and L_zz = s.

    @property
    def Lθθ(self) -> float:
        return self.a + self.b * self.radius if self.wavy else self.a

    @cached_property
    def λ(self) -> float:
        return self.γ - self.s

    @property
    def Lφ(self) -> float:
        return self.Lθθ + div(self.b**2, self.λ)

    @property
    def σ(self) -> float:
        """Bounds the noise in the gradient, since the best move is `γ / λ`-Lipschitz in `z0`."""
        return self.b * self.γ / self.λ * self.r

    def bias(self, ε: float) -> float:
        return 2 * self.b**2 * ε / self.λ

    # The loss and the cost.

    def loss(self, θ: float, z: float) -> float:
        A = self.a * (1 - cos(θ) if self.wavy else θ**2 / 2)
        return A + self.loss_z(θ, 0) * z + self.s * z**2 / 2

    def loss_θ(self, θ: float, z: float) -> float:
        return self.a * sin(θ) + self.b * cos(θ) * z if self.wavy else self.a * θ + self.b * z

    def loss_z(self, θ: float, z: float) -> float:
        return self.b * (sin(θ) if self.wavy else θ) + self.s * z

    def cost(self, z: float, z0: float) -> float:
        return (z - z0) ** 2 / 2 + self.w * abs(z - z0)

    def penalized(self, θ: float, z0: float, z: float) -> float:
        return self.loss(θ, z) - self.γ * self.cost(z, z0)

    # The adversary.

    def best_move(self, θ: float, z0: float) -> float:
        if self.λ <= 0:  # the gain is convex on each side of z0
            return max(self.radius, -self.radius, self.Z.project(z0), key=lambda z: self.penalized(θ, z0, z))
        pull, friction = self.loss_z(θ, z0), self.γ * self.w
        return self.Z.project(z0 + (max(pull - friction, 0) + min(pull + friction, 0)) / self.λ)

    def oracle(self, ε: float, θ: float, z0: float) -> float:
        """The largest move that is within `ε` of the best."""
        gain = self.φ(θ, z0) - ε - self.loss(θ, z0)
        # As a function of z - z0, the gain is the lower of two parabolas with these slopes at 0.
        slopes = (self.loss_z(θ, z0) + side * self.γ * self.w for side in (1, -1))
        return self.Z.project(z0 + min(p + sqrt(p**2 - 2 * self.λ * gain) for p in slopes) / self.λ)

    def φ(self, θ: float, z0: float) -> float:
        return self.penalized(θ, z0, self.best_move(θ, z0))

    def grad_φ(self, θ: float, z0: float) -> float:
        """Danskin's formula, which the witness of `surrogate-smooth` checks against `φ`."""
        return self.loss_θ(θ, self.best_move(θ, z0))

    # The objective and the method.

    def F(self, θ: float) -> float:
        return sum(self.φ(θ, z0) for z0 in self.data) / 2

    def grad_F(self, θ: float) -> float:
        return sum(self.grad_φ(θ, z0) for z0 in self.data) / 2

    def variance(self, θ: float) -> float:
        return sum((self.grad_φ(θ, z0) - self.grad_F(θ)) ** 2 for z0 in self.data) / 2

    def step(self, ε: float, α: float, θ: float, z0: float) -> float:
        return θ - α * self.loss_θ(θ, self.oracle(ε, θ, z0))

    def average_gradient_sq(self, ε: float, α: float, θ0: float, T: int) -> float:
        """Follows the whole law of the iterate, so the expectation is exact."""
        laws: list[dict[float, float]] = [{θ0: 1}]
        while len(laws) < T:
            law: dict[float, float] = defaultdict(int)
            for θ, mass in laws[-1].items():
                for z0 in self.data:
                    law[self.step(ε, α, θ, z0)] += mass / 2
            laws.append(law)
        return div(sum(mass * self.grad_F(θ) ** 2 for law in laws for θ, mass in law.items()), T)


def quadratic(r: float) -> Problem:
    """Here φ = (θ + z0)², and most of the mission's inequalities are identities."""
    return Problem(a=1, b=1, s=1, γ=2, r=r)


@st.composite
def problems(draw: st.DrawFn, least_λ: float = 0.1, most_w: float = 0.5) -> Problem:
    """With a positive `least_λ`, they meet the standing assumptions."""
    a, b, s = (draw(st.floats(0, 2)) for _ in range(3))
    λ, w, r = draw(st.floats(least_λ, 3)), draw(st.floats(0, most_w)), draw(st.floats(0, 1))
    return Problem(a, b, s, s + λ, r, w, radius=draw(st.floats(1, 5)), wavy=draw(st.booleans()))
