"""Kernels and filtrations. Each is held as its function, into measures or into σ-algebras."""

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function, Functions, Table
from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import LIKELY, TRUE, every, truth
from tracker.witness.derived.evaluate.types import Range, Type
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories.measures import NAME, Measure, Measures, with_atoms
from tracker.witness.theories.sigma_algebras import (
    SigmaAlgebra,
    SigmaAlgebras,
    draw_coarser,
    is_countable,
    is_measurable,
    made_measurable,
)

_KERNEL = "ProbabilityTheory.Kernel"
_TWO, _THREE = "Type Type MeasurableSpace MeasurableSpace", "Type Type Type" + " MeasurableSpace" * 3
_STEPS = 4  # after which a drawn filtration stays the same

theory = Theory(
    shapes={
        f"{_TWO} {_KERNEL} → Prop": "ProbabilityTheory.IsFiniteKernel ProbabilityTheory.IsSFiniteKernel",
        f"{_TWO} {NAME} → {_KERNEL}": f"{NAME}.condKernel",
        f"{_THREE} {_KERNEL} → {_KERNEL}": f"{_KERNEL}.condKernel",
    },
    preferred={_KERNEL: ([("Fin", 2)], [("Fin", 3)])},
)


class Kernels(Functions):
    def __init__(
        self, context: Context, domain: Type, points: Type, own: SigmaAlgebra, target: SigmaAlgebra
    ) -> None:
        super().__init__(context, domain, Measures(context, points, target))
        self.name, self.algebra = _KERNEL, own

    def samples(self) -> list[Table]:
        return [Table(self, (), (), measure) for measure in self.target.samples()[:4]]

    def show(self, value: Function) -> str:
        return f"⟨{super().show(value)}, by measurability⟩"

    def _draw(self, source: Source, span: Range, nesting: int) -> Function:
        kernel = made_measurable(super()._draw(source, span, nesting), self.algebra)
        source.require(is_measurable(self.algebra, SigmaAlgebra(self.target), kernel))
        return kernel


class Filtrations(Functions):
    """Only those on ℕ or `Fin n` are drawn, from the last σ-algebra back to the first."""

    def __init__(self, context: Context, points: Type, times: Type, whole: SigmaAlgebra) -> None:
        super().__init__(context, times, SigmaAlgebras(context, points))
        self.name, self.whole = "MeasureTheory.Filtration", whole

    def elements(self) -> None:
        return None

    def samples(self) -> list[Table]:
        return [Table(self, (), (), self.whole)]

    def show(self, value: Function) -> str:
        return f"{ABOUT}⟨{super().show(value)}, …⟩"

    def _draw(self, source: Source, span: Range, nesting: int) -> Table:
        source.bounds.add(f"filtrations of up to {_STEPS} steps")
        if self.domain.name not in ("Nat", "Fin") or self.whole.of.elements() is None:
            return Table(self, (), (), self.whole)
        algebras = [draw_coarser(self.whole, source)]
        while len(algebras) < _STEPS:
            algebras.insert(0, draw_coarser(algebras[0], source))
        times = self.domain.elements()
        count = _STEPS - 1 if times is None else min(len(times), _STEPS - 1)
        return Table(self, range(count), algebras[:count], algebras[count])


theory.type(_KERNEL, "Function", Kernels, is_function=True)
theory.type("MeasureTheory.Filtration", "Function", Filtrations, has_instances=True)


def _is_finite(domain: SigmaAlgebra, _: SigmaAlgebra, kernel: Function) -> int:
    if (points := domain.of.elements()) is not None:
        return every(truth(kernel(point).is_finite) for point in points)
    if isinstance(kernel, Table):
        return every(truth(measure.is_finite) for measure in (*kernel.values, kernel.rest))
    domain.context.sampled = True
    return min(LIKELY, every(truth(kernel(point).is_finite) for point in domain.of.samples()))


def _is_sum_of_finite(domain: SigmaAlgebra, _: SigmaAlgebra, kernel: Function) -> int:
    """Each of the measures is a countable sum of finite ones, so it is if they are countably many."""
    return TRUE if is_countable(domain.of) or isinstance(kernel, Table) else LIKELY


def _given(first: SigmaAlgebra, second: SigmaAlgebra, joint: Measure, point: object) -> Measure:
    """The law of the second component. Lean leaves open what it is where the first has no weight."""
    section = joint.restricted(lambda pair: first.together(pair[1], point))
    if not section.atoms:
        raise NoValue
    share = extended.inv(first.context, section.total)
    return with_atoms(second, ((pair[2], weight) for pair, weight in section.scaled(share).atoms))


theory.define_pure("ProbabilityTheory.IsFiniteKernel", _is_finite)
theory.define_pure("ProbabilityTheory.IsSFiniteKernel", _is_sum_of_finite)
theory.define_pure(
    f"{NAME}.condKernel", lambda first, second, joint: lambda point: _given(first, second, joint, point)
)
theory.define_pure(
    f"{_KERNEL}.condKernel",
    lambda _, first, second, kernel: lambda pair: _given(first, second, kernel(pair[1]), pair[2]),
)
