"""How the claims of one call stand: in floats, at a precision, or within the tolerance."""

import math
from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

from tracker.witness.errors import WitnessError
from tracker.witness.numbers.real import TOLERANCE, Real, approximately, is_number, lift, make, state
from tracker.witness.results import Relation
from tracker.witness.search.trials import ClaimId
from tracker.witness.written.claims import OPERATORS, Run

_ROUNDING = 1e-13  # relative: a gap that floats alone may well have made
_UNDERFLOW = 1e-307


class FloatDoubt(IntEnum):
    """How much a call in floats needs a precise one."""

    NONE = 0
    ROUNDING = 1  # a tie that would pass, as far as floats can tell
    SERIOUS = 2


class Measure(NamedTuple):
    site: ClaimId
    relation: Relation
    lhs: Any
    rhs: Any
    true: bool
    tied: bool
    gap: float  # lhs - rhs; for `holds`, minus the distance to the nearest comparison that could flip
    closeness: float  # the gap relative to the sides, from -1 to 1
    ratio: float | None = None


def in_floats(run: Run) -> tuple[list[Measure], FloatDoubt]:
    measures, doubt = [], FloatDoubt.NONE
    for site, relation, lhs, rhs in run.claims:
        if relation == "holds":
            measures.append(_truth(site, lhs, rhs))
            doubt = doubt if lhs else FloatDoubt.SERIOUS
            continue
        gap, closeness = _gap(lhs, rhs)
        true = gap < 0 if relation == "<" else gap <= 0 if relation == "≤" else gap == 0
        measures.append(
            Measure(site, relation, lhs, rhs, true, gap == 0, gap, closeness, _ratio(lhs, rhs, relation))
        )
        if true and (TOLERANCE < -closeness < 1 or (_is_exact(lhs) and _is_exact(rhs))):
            continue
        if true and closeness == -1 and -math.inf < gap < -_ROUNDING:
            continue
        harmless = relation != "<" and (abs(closeness) < _ROUNDING or true)
        doubt = max(doubt, FloatDoubt.ROUNDING if harmless else FloatDoubt.SERIOUS)
    return measures, doubt


def doubt_of_conditions(run: Run) -> FloatDoubt:
    for lhs, rhs in run.compared:
        if not (_is_exact(lhs) and _is_exact(rhs)):
            gap, closeness = _gap(lhs, rhs)
            if not (abs(closeness) > TOLERANCE and abs(gap) > _ROUNDING):
                return FloatDoubt.ROUNDING
    return FloatDoubt.NONE


def within_tolerance(run: Run) -> list[Measure]:
    measures = in_floats(run)[0]
    for position, measure in enumerate(measures):
        if measure.relation == "holds" or (_is_exact(measure.lhs) and _is_exact(measure.rhs)):
            continue
        _refuse_nan(measure.lhs, measure.rhs)
        if not measure.true and (abs(measure.closeness) <= TOLERANCE / 2 or abs(measure.gap) < _UNDERFLOW):
            measures[position] = as_tie(measure)
    return measures


def precisely(run: Run) -> list[Measure]:
    """To be called at the precision of the run."""
    measures = []
    for site, relation, lhs, rhs in run.claims:
        if relation == "holds":
            measures.append(_truth(site, lhs, rhs))
            continue
        lhs, rhs = lift(lhs), lift(rhs)
        if isinstance(lhs, Real) and isinstance(rhs, Real):
            side = state.compare(lhs.value, rhs.value)
            difference = make(state.sub(lhs.value, rhs.value))
            gap = difference.approximately() if side else 0.0
            closeness = _quotient(difference, abs(lhs) + abs(rhs)) if side else 0.0
        else:
            _refuse_nan(lhs, rhs)
            gap, closeness = _gap(*(0 if isinstance(it, Real) else it for it in (lhs, rhs)))
            side = (gap > 0) - (gap < 0)
        true = OPERATORS[relation](side, 0)
        ratio = _precise_ratio(lhs, rhs, side) if relation != "=" else None
        measures.append(Measure(site, relation, lhs, rhs, true, not side, gap, closeness, ratio))
    return measures


def is_close(measure: Measure) -> bool:
    return abs(measure.closeness) < _ROUNDING or abs(measure.gap) < _ROUNDING


def as_tie(measure: Measure) -> Measure:
    ratio = 1.0 if measure.ratio is not None and abs(measure.ratio - 1) < 1e-6 else None
    return measure._replace(true=measure.relation != "<", tied=True, gap=0.0, closeness=0.0, ratio=ratio)


def distances(pairs: Iterable[tuple[Any, Any]]) -> list[float]:
    return [abs(gap) for gap, _ in (_gap(lhs, rhs) for lhs, rhs in pairs) if not math.isnan(gap)]


def to_float(number: Any) -> float:
    """Too large a number becomes an infinity."""
    try:
        return float(approximately(number))
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _is_exact(number: Any) -> bool:
    return type(number) in (int, bool, Fraction)


def _truth(site: ClaimId, true: bool, compared: list[tuple[Any, Any]]) -> Measure:
    gap = -min(distances(compared), default=math.inf)
    return Measure(site, "holds", None, None, true, False, gap, gap / (1 - gap) if gap > -math.inf else -1.0)


def _gap(lhs: Any, rhs: Any) -> tuple[float, float]:
    """`lhs - rhs`, and that relative to both."""
    if type(lhs) is not float or type(rhs) is not float:
        if _is_exact(lhs) and _is_exact(rhs):
            if lhs == rhs:
                return 0.0, 0.0
            gap = to_float(lhs - rhs) or (math.ulp(0) if lhs > rhs else -math.ulp(0))
            return gap, float((lhs - rhs) / (abs(lhs) + abs(rhs)))
        for side in (lhs, rhs):
            if not is_number(side) or isinstance(side, complex):
                hint = "; `arith.rpow` is the real power" if isinstance(side, complex) else ""
                raise WitnessError(f"a claim compares real numbers, but got a {type(side).__name__}{hint}")
        lhs, rhs = to_float(lhs), to_float(rhs)
    if lhs == rhs:
        return 0.0, 0.0
    gap, size = lhs - rhs, abs(lhs) + abs(rhs)
    return gap, gap / size if size != math.inf else math.copysign(1, gap)


def _ratio(lhs: Any, rhs: Any, relation: Relation) -> float | None:
    """Above 1 means false."""
    if relation == "=":
        return None
    lhs, rhs = to_float(lhs), to_float(rhs)
    ratio = lhs / rhs if rhs > 0 else rhs / lhs if lhs < 0 and rhs < 0 else math.nan
    return ratio if math.isfinite(ratio) else None


def _precise_ratio(lhs: Any, rhs: Any, side: int) -> float | None:
    if not (isinstance(lhs, Real) and isinstance(rhs, Real)):
        return _ratio(lhs, rhs, "≤")
    if not (rhs.enclosure > 0 or (lhs.enclosure < 0 and rhs.enclosure < 0)):
        return None
    ratio = 1.0 if not side else _quotient(lhs, rhs) if rhs.enclosure > 0 else _quotient(rhs, lhs)
    return ratio if math.isfinite(ratio) else None


def _quotient(top: Real, bottom: Real) -> float:
    return make(state.quotient(top.value, bottom.value)).approximately()


def _refuse_nan(*sides: Any) -> None:
    for which, side in zip(("left", "right"), sides, strict=True):
        if not isinstance(side, Real) and side != side:
            raise WitnessError(
                f"the {which} side of a claim is NaN; `tracker.witness.arith` has total functions"
            )
