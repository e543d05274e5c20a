"""The robust surrogate and descent on it, as in RobustSGD/Definitions.lean.

Along each axis the loss is `A(θ) + B(θ) z + s z² / 2` and the cost `(z - z0)² / 2 + w |z - z0|`. The axes
add up and Z is a box, so the adversary's problem has a closed form. The data are `r` and `-r` with equal
odds, which makes `F` least at θ = 0.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from hypothesis import strategies as st

from foundations import DIMENSIONS, Box, Interval, Vec, mean, points
from tracker.witness.arith import cos, div, inf, sin, sqrt
from tracker.witness.generators import vectors


@dataclass(frozen=True)
class Axis:
    a: float
    b: float
    s: float
    r: float
    w: float = 0
    radius: float = inf  # of Z
    wavy: bool = False  # A, B = a (1 - cos θ), b sin θ, which is not convex; else a θ² / 2, b θ

    @cached_property
    def Z(self) -> Interval:
        return Interval(-self.radius, self.radius)

    def loss(self, θ: float, z: float) -> float:
        A = self.a * (1 - cos(θ) if self.wavy else θ**2 / 2)
        return A + self.loss_z(θ, 0) * z + self.s * z**2 / 2

    def loss_θ(self, θ: float, z: float) -> float:
        return self.a * sin(θ) + self.b * cos(θ) * z if self.wavy else self.a * θ + self.b * z

    def loss_z(self, θ: float, z: float) -> float:
        return self.b * (sin(θ) if self.wavy else θ) + self.s * z

    def penalized(self, γ: float, θ: float, z0: float, z: float) -> float:
        return self.loss(θ, z) - γ * ((z - z0) ** 2 / 2 + self.w * abs(z - z0))

    def best_move(self, γ: float, θ: float, z0: float) -> float:
        if γ <= self.s:  # the gain is convex on each side of z0
            return max(
                self.radius, -self.radius, self.Z.project(z0), key=lambda z: self.penalized(γ, θ, z0, z)
            )
        pull, friction = self.loss_z(θ, z0), γ * self.w
        return self.Z.project(z0 + (max(pull - friction, 0) + min(pull + friction, 0)) / (γ - self.s))

    def oracle(self, γ: float, ε: float, θ: float, z0: float) -> float:
        """The largest move that is within `ε` of the best."""
        λ, gain = γ - self.s, self.penalized(γ, θ, z0, self.best_move(γ, θ, z0)) - ε - self.loss(θ, z0)
        # As a function of z - z0, the gain is the lower of two parabolas with these slopes at 0.
        slopes = (self.loss_z(θ, z0) + side * γ * self.w for side in (1, -1))
        return self.Z.project(z0 + min(p + sqrt(p**2 - 2 * λ * gain) for p in slopes) / λ)


class Problem:
    def __init__(self, γ: float, *axes: Axis) -> None:
        self.γ, self.axes, self.n = γ, axes, len(axes)
        self.Z, self.origin = Box(*(it.Z for it in axes)), Vec(*[0] * len(axes))
        self.data = Vec(*(it.r for it in axes)), Vec(*(-it.r for it in axes))
        # The least constants. L_θz is below L_zθ if the strongest coupling is along an axis where Z is flat.
        self.Lθθ = max(it.a + it.b * it.radius if it.wavy else it.a for it in axes)
        self.Lθz = max(it.b if it.radius > 0 else 0 for it in axes)
        self.Lzθ = max(it.b for it in axes)
        self.Lzz = max(it.s for it in axes)
        self.λ = γ - self.Lzz
        self.Lφ = self.Lθθ + div(self.Lθz * self.Lzθ, self.λ)

    def __repr__(self) -> str:
        return f"Problem({', '.join(map(repr, (self.γ, *self.axes)))})"

    @cached_property
    def σ(self) -> float:
        """Bounds the noise in the gradient, since the best move is `γ / (γ - s)`-Lipschitz in `z0`."""
        return abs(Vec(*(it.b * self.γ / (self.γ - it.s) * it.r for it in self.axes)))

    def bias(self, ε: float) -> float:
        return 2 * self.Lθz**2 * ε / self.λ

    # The loss and the adversary, axis by axis.

    def loss(self, θ: Vec, z: Vec) -> float:
        return sum(map(Axis.loss, self.axes, θ, z))

    def loss_θ(self, θ: Vec, z: Vec) -> Vec:
        return Vec(*map(Axis.loss_θ, self.axes, θ, z))

    def loss_z(self, θ: Vec, z: Vec) -> Vec:
        return Vec(*map(Axis.loss_z, self.axes, θ, z))

    def penalized(self, θ: Vec, z0: Vec, z: Vec) -> float:
        return sum(map(Axis.penalized, self.axes, [self.γ] * self.n, θ, z0, z))

    def best_move(self, θ: Vec, z0: Vec) -> Vec:
        return Vec(*map(Axis.best_move, self.axes, [self.γ] * self.n, θ, z0))

    def oracle(self, ε: float, θ: Vec, z0: Vec) -> Vec:
        """Each axis takes an equal share of the error."""
        return Vec(*map(Axis.oracle, self.axes, [self.γ] * self.n, [ε / self.n] * self.n, θ, z0))

    def φ(self, θ: Vec, z0: Vec) -> float:
        return self.penalized(θ, z0, self.best_move(θ, z0))

    def grad_φ(self, θ: Vec, z0: Vec) -> Vec:
        """Danskin's formula, which the witness of `surrogate-smooth` checks against `φ`."""
        return self.loss_θ(θ, self.best_move(θ, z0))

    # The objective and the method.

    def F(self, θ: Vec) -> float:
        return sum(self.φ(θ, z0) for z0 in self.data) / 2

    def gap(self, θ: Vec) -> float:
        return self.F(θ) - self.F(self.origin)

    def grad_F(self, θ: Vec) -> Vec:
        return mean([0.5, 0.5], (self.grad_φ(θ, z0) for z0 in self.data))

    def variance(self, θ: Vec) -> float:
        center = self.grad_F(θ)
        return sum((self.grad_φ(θ, z0) - center).norm_sq for z0 in self.data) / 2

    def step(self, ε: float, α: float, θ: Vec, z0: Vec) -> Vec:
        return θ - self.loss_θ(θ, self.oracle(ε, θ, z0)) * α

    def average_gradient_sq(self, ε: float, α: float, θ0: Vec, T: int) -> float:
        """Follows the whole law of the iterate, so the expectation is exact."""
        laws: list[dict[Vec, float]] = [{θ0: 1}]
        while len(laws) < T:
            law: dict[Vec, float] = defaultdict(int)
            for θ, mass in laws[-1].items():
                for z0 in self.data:
                    law[self.step(ε, α, θ, z0)] += mass / 2
            laws.append(law)
        return div(sum(mass * self.grad_F(θ).norm_sq for law in laws for θ, mass in law.items()), T)


def quadratic(r: float) -> Problem:
    """Here φ = (θ + z0)², and most of the mission's inequalities are identities."""
    return Problem(2, Axis(a=1, b=1, s=1, r=r))


def parameters(M: Problem) -> st.SearchStrategy[Vec]:
    return points(M.n)


COEFFICIENTS, SHARES, RADII, COINS = vectors(3, 0, 2), st.floats(0, 1), st.floats(1, 5), st.booleans()


@st.composite
def problems(draw: st.DrawFn, least_λ: float = 0.1, most_w: float = 0.5, gaussian: bool = False) -> Problem:
    """With a positive `least_λ`, they meet the standing assumptions.

    With `gaussian`, the data are `r` times a standard normal variable. Z is then everything and each step is
    affine, so each integrand has degree 2 in each sample, and the data `±r` give its integral exactly.
    """
    axes: list[Axis] = []
    for _ in range(draw(DIMENSIONS)):
        a, b, s = draw(COEFFICIENTS)
        if gaussian:
            axes.append(Axis(a, b, s, r=draw(SHARES)))
        elif len(axes) > 0 and draw(COINS):
            axes.append(Axis(a, b, s, r=0, radius=0))
        else:
            r, w, radius = draw(SHARES), most_w * draw(SHARES), draw(RADII)
            axes.append(Axis(a, b, s, r, w, radius, wavy=draw(COINS)))
    return Problem(max(it.s for it in axes) + draw(st.floats(least_λ, 3)), *axes)
