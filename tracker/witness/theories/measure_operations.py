"""What is made of measures, and what is said of them."""

import math
from itertools import product

from flint import fmpq

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.compiler import Compiler
from tracker.witness.derived.evaluate.context import Code
from tracker.witness.derived.evaluate.dependent_functions import DependentFunctions
from tracker.witness.derived.evaluate.functions import Function, Table
from tracker.witness.derived.evaluate.syntax import variables
from tracker.witness.derived.evaluate.theory import Primitive, Theory
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every, some, truth
from tracker.witness.derived.evaluate.types import Propositions, Type
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories import extended_numbers as extended
from tracker.witness.theories.measures import NAME, Measure, Measures, on_blocks, with_atoms
from tracker.witness.theories.sigma_algebras import Block, SigmaAlgebra, discrete, pi_algebra, product_algebra

_MEASURE = f"MeasurableSpace {NAME}"

theory = Theory(
    shapes={
        "Type MeasurableSpace → MeasurableSpace": f"{NAME}.instMeasurableSpace",
        f"Type MeasurableSpace → {NAME}": f"{NAME}.count",
        f"Type MeasurableSpace _ → {NAME}": f"{NAME}.dirac",
        f"Type MeasurableSpace Set → {NAME}": "ProbabilityTheory.uniformOn",
        f"Type {_MEASURE} → MeasureTheory.OuterMeasure": f"{NAME}.toOuterMeasure",
        f"Type {_MEASURE} → Prop": "MeasureTheory.IsProbabilityMeasure MeasureTheory.SigmaFinite"
        " MeasureTheory.SFinite",
        f"Type {_MEASURE} {NAME} → Prop": f"{NAME}.AbsolutelyContinuous {NAME}.MutuallySingular",
        f"Type MeasurableSpace Set {NAME} → Prop": "MeasureTheory.NullMeasurableSet",
        f"Type {_MEASURE} Set → {NAME}": f"{NAME}.restrict",
        f"Type {_MEASURE} Function → {NAME}": f"{NAME}.withDensity",
        f"Type MeasurableSpace {_MEASURE} → {NAME}": f"{NAME}.trim",
        f"Type Type MeasurableSpace Function → {NAME}": f"{NAME}.sum",
        f"Type Function Function → {NAME}": f"{NAME}.pi",
        f"Type Type MeasurableSpace MeasurableSpace Function {NAME} → {NAME}": f"{NAME}.map {NAME}.comap",
        f"Type Type MeasurableSpace MeasurableSpace Function {NAME} → Prop": "AEMeasurable",
        f"Type Type MeasurableSpace {_MEASURE} {NAME} → {NAME}": f"{NAME}.prod",
        f"Type Type MeasurableSpace {_MEASURE} Function → {NAME}": f"{NAME}.bind",
    },
)


def measures_on(algebra: SigmaAlgebra) -> SigmaAlgebra:
    """Each measure with finitely many atoms is a measurable point of it."""
    return SigmaAlgebra(Measures(algebra.context, algebra.of, algebra))


def _pushed(measure: Measure, function: Function, target: SigmaAlgebra) -> Measure:
    if not decide(measure.is_measurable(function, target)):
        return Measure(target, ())
    return with_atoms(target, ((function(point), weight) for point, weight in measure.atoms))


def _pulled_back(domain: SigmaAlgebra, _: SigmaAlgebra, function: Function, measure: Measure) -> Measure:
    """It is 0 unless the function is injective, and the image of each measurable set is nearly measurable."""
    context, target = domain.context, measure.algebra.of
    if (points := domain.of.elements()) is None:
        raise context.blocked(f"{NAME}.comap")
    context.spend(len(points) ** 2)
    if len(target.distinct([function(point) for point in points])) < len(points):
        return Measure(domain, ())

    def image(block: Block) -> Function:
        values = [function(point) for point in block]
        return lambda other: some(target.equal(other, value) for value in values)

    images, truths = [(block[0], image(block)) for block in domain.blocks()], discrete(Propositions(context))
    if not decide(every(measure.is_measurable(members, truths) for _, members in images)):
        return Measure(domain, ())
    return with_atoms(domain, ((point, measure.of_set(members)) for point, members in images))


def _bind(_: SigmaAlgebra, target: SigmaAlgebra, measure: Measure, kernel: Function) -> Measure:
    if not decide(measure.is_measurable(kernel, measures_on(target))):
        return Measure(target, ())
    return with_atoms(
        target, (it for point, weight in measure.atoms for it in kernel(point).scaled(weight).atoms)
    )


def _product(left: SigmaAlgebra, right: SigmaAlgebra, first: Measure, second: Measure) -> Measure:
    atoms = [
        ((0, point, other), weight)
        for point, own in first.atoms
        for other, weight in second.scaled(own).atoms
    ]
    return Measure(product_algebra(left, right), atoms)


def _pi(index: Type, algebra_at: Function, measure_at: Function) -> Measure:
    algebra, keys, context = pi_algebra(index, algebra_at), index.listed(), index.context
    factors = [measure_at(key) for key in keys]
    if not all(factor.is_finite for factor in factors):
        raise NoValue
    assert isinstance(algebra.of, DependentFunctions)
    context.spend((4 + 2 * len(keys)) * math.prod(len(factor.atoms) for factor in factors))
    atoms = [
        (
            Table(algebra.of, keys, [point for point, _ in row]),
            extended.product(context, (it for _, it in row)),
        )
        for row in product(*(factor.atoms for factor in factors))
    ]
    return Measure(algebra, atoms)


def _with_density(algebra: SigmaAlgebra, measure: Measure, density: Function) -> Measure:
    context = algebra.context
    return with_atoms(
        algebra,
        (
            (at, extended.mul(context, weight, measure.least_on_block(density, at)))
            for at, weight in measure.atoms
        ),
    )


def _counting(algebra: SigmaAlgebra) -> Measure:
    if (points := algebra.of.elements()) is None:
        raise algebra.context.blocked(f"{NAME}.count")
    return with_atoms(algebra, ((point, extended.ONE) for point in points))


def _uniform(algebra: SigmaAlgebra, members: Function) -> Measure:
    if isinstance(members, Table) and members.rest == FALSE and not algebra.block_of:
        counted = with_atoms(algebra, ((point, extended.ONE) for point in members.keys)).restricted(members)
    else:
        counted = _counting(algebra).restricted(members)
    return counted.scaled(extended.inv(algebra.context, counted.total))


def _sum(_: Type, index: Type, algebra: SigmaAlgebra, measure_at: Function) -> Measure:
    return with_atoms(algebra, (atom for key in index.listed() for atom in measure_at(key).atoms))


def _of_solutions(compiler: Compiler, depth: int, measure: Term, equation: Term) -> Code:
    """The measure of `{x | x = a}` is looked up, since an entropy asks for that of every point."""
    weights, (_, _, left, right) = compiler.compile(measure, depth), equation[1]
    if left == ("variable", depth) and depth not in variables(right, depth + 1):
        point = compiler.compile(right, depth + 1)
        return lambda environment: weights(environment).of_block(point((*environment, None)))
    members = compiler.compile(equation, depth)
    return lambda environment: weights(environment).of_set(members(environment))


def _at_an_equation(term: Term) -> Term | None:
    match term:
        case (
            "apply",
            ("field", "wrapper", 0, ("primitive", Primitive(role="outer measure"), _, measure)),
            ("lambda", ("equal", *_)) as equation,
        ):
            return "compiled", _of_solutions, measure, equation
    return None


theory.rewrites.append(_at_an_equation)
theory.define_pure(f"{NAME}.instMeasurableSpace", measures_on)
theory.define_pure(f"{NAME}.toOuterMeasure", lambda _, measure: measure.of_set, "outer measure")
theory.define_pure(f"{NAME}.dirac", lambda algebra, point: Measure(algebra, [(point, extended.ONE)]))
theory.define_pure(f"{NAME}.count", _counting)
theory.define_pure("ProbabilityTheory.uniformOn", _uniform)
theory.define_pure(f"{NAME}.restrict", lambda _, measure, members: measure.restricted(members))
theory.define_pure(f"{NAME}.trim", lambda coarse, _, measure: with_atoms(coarse, measure.atoms))
theory.define_pure(f"{NAME}.withDensity", _with_density)
theory.define_pure(f"{NAME}.comap", _pulled_back)
theory.define_pure(f"{NAME}.bind", _bind)
theory.define_pure(f"{NAME}.prod", _product)
theory.define_pure(f"{NAME}.pi", _pi, given="types")
theory.define_pure(f"{NAME}.sum", _sum, given="types")
theory.define_pure(
    f"{NAME}.map",
    lambda _, target, function, measure: _pushed(measure, function, target),
    "image",
    junk=lambda _, __, target, function, measure: (
        measure.is_measurable(function, target) == FALSE
        and "the image under a map that is not measurable is 0"
    ),
)
theory.define_pure(f"Zero.zero {NAME}", lambda of: Measure(of.algebra, ()), given="types")
theory.define_pure(f"Add.add {NAME}", lambda a, b: with_atoms(a.algebra, [*a.atoms, *b.atoms]))
theory.define_pure(f"SMul.smul ENNReal {NAME}", lambda factor, measure: measure.scaled(factor))
theory.define_pure(f"SMul.smul NNReal {NAME}", lambda factor, measure: measure.scaled((1, factor)))
theory.define_pure(f"SMul.smul Nat {NAME}", lambda factor, measure: measure.scaled((1, fmpq(factor))))
theory.define_pure(f"LE.le {NAME}", lambda a, b: on_blocks(a, b, extended.at_most))
theory.define_pure(
    "AEMeasurable", lambda target, _, function, measure: measure.is_measurable(function, target)
)
theory.define(
    "MeasureTheory.IsProbabilityMeasure",
    lambda context, _, measure: extended.equal(context, measure.total, extended.ONE),
)
theory.define(
    "MeasureTheory.NullMeasurableSet",
    lambda context, _, members, measure: measure.is_measurable(members, discrete(Propositions(context))),
)
theory.define_pure("MeasureTheory.SigmaFinite", lambda _, measure: truth(measure.is_sigma_finite))
theory.define_pure("MeasureTheory.SFinite", lambda *_: TRUE)  # an infinite atom is a sum of finite ones
theory.define_pure(
    f"{NAME}.AbsolutelyContinuous",
    lambda _, a, b: on_blocks(a, b, lambda context, _, other: truth(not extended.is_zero(context, other))),
)
theory.define_pure(
    f"{NAME}.MutuallySingular",
    lambda _, a, b: on_blocks(a, b, lambda context, _, other: truth(extended.is_zero(context, other))),
)
