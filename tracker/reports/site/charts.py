"""Where the marks of the two charts go, in percent of the plot, so that it can take any width."""

from itertools import pairwise
from math import ceil, floor, isfinite, log10
from statistics import StatisticsError, correlation
from typing import NamedTuple

from tracker.reports.site.facts import Moment
from tracker.witness.results import Sample

_MAX_RATIO = 2.0  # larger ratios sit on the top edge
_FAR_FROM_TIGHT = 0.2  # below this the plot would be a flat line, so it leaves the bound out
_TELLING_CORRELATION = 0.5

Ticks = list[tuple[float, str]]


class BurnUp(NamedTuple):
    stated: str  # the points of a polyline
    done: str
    holes: str  # on a scale of its own
    count_ticks: Ticks
    hole_ticks: Ticks
    day_ticks: Ticks
    columns: list[tuple[float, float, float, Moment]]  # for each commit: its place, and the ends of its strip


class Tightness(NamedTuple):
    points: list[tuple[float, float, Sample]]
    bound: float | None  # where the two sides are equal, if that is on the plot
    ratio_ticks: Ticks
    input_ticks: Ticks
    input: str  # the one along the axis; empty where the cases are simply sorted


def burn_up(history: list[Moment]) -> BurnUp | None:
    if len(history) < 2:
        return None
    days = [moment.day.toordinal() for moment in history]
    by_date = days == sorted(days) and days[-1] - days[0] >= len(days)
    steps = days if by_date else list(range(len(days)))
    across = [_share(step, steps[0], steps[-1]) for step in steps]

    def line(values: list[int], top: int) -> str:
        return " ".join(f"{x},{_share(value, top, 0)}" for x, value in zip(across, values, strict=True))

    top, count_ticks = _count_scale(max(moment.declarations for moment in history), 4)
    hole_top, hole_ticks = _count_scale(max(moment.with_holes for moment in history), 2)
    middle = min(range(len(history)), key=lambda index: abs(across[index] - 50))
    is_telling = 35 <= across[middle] <= 65 and days[0] < days[middle] < days[-1]
    borders = [0.0, *(round((one + other) / 2, 2) for one, other in pairwise(across)), 100.0]
    labelled = [0, *[middle] * is_telling, -1]
    return BurnUp(
        line([moment.declarations for moment in history], top),
        line([moment.declarations - moment.with_holes for moment in history], top),
        line([moment.with_holes for moment in history], hole_top),
        count_ticks,
        hole_ticks,
        [(across[index], history[index].day.isoformat()) for index in labelled],
        list(zip(across, borders, borders[1:], history, strict=False)),
    )


def tightness(samples: list[Sample]) -> Tightness | None:
    samples = sorted((each for each in samples if isfinite(each.ratio)), key=lambda each: each.ratio)
    if len(samples) < 2:
        return None
    largest = samples[-1].ratio
    far_from_tight = 1e-300 < largest < _FAR_FROM_TIGHT and samples[0].ratio >= 0
    marks = (0, largest / 2, largest) if far_from_tight else (-1, 0, 0.5, 1, 2)
    top = 1.08 * (largest if far_from_tight else min(_MAX_RATIO, max(1.0, largest)))
    bottom = -1.0 if samples[0].ratio < -0.05 else 0.0
    name = _telling_input(samples)
    values = [each.inputs[name] for each in samples] if name else list(range(len(samples)))
    low, high = min(values), max(values)
    scaled = [log10(value) for value in values] if low > 0 and high / low > 1000 else values
    ends = min(scaled), max(scaled)
    points = [
        (2 + 0.96 * _share(x, *ends), _share(min(top, max(bottom, each.ratio)), top, bottom), each)
        for x, each in zip(scaled, samples, strict=True)
    ]
    ticks = [(_share(ratio, top, bottom), f"{ratio:.2g}") for ratio in marks if bottom <= ratio < top]
    input_ticks = [(2.0, f"{low:.3g}"), (98.0, f"{high:.3g}")] if name else []
    axis = f"{name} (logarithmic)" if scaled is not values else name
    return Tightness(points, None if far_from_tight else _share(1, top, bottom), ticks, input_ticks, axis)


def _telling_input(samples: list[Sample]) -> str:
    """The input that the ratio follows most closely, if it follows any. The samples are sorted by ratio."""
    best = _TELLING_CORRELATION, ""
    for name in samples[0].inputs:
        values = [each.inputs.get(name, float("nan")) for each in samples]
        if all(abs(value) < 1e300 for value in values) and len(set(values)) > 4:
            try:
                ratios = _ranks([each.ratio for each in samples])
                best = max(best, (abs(correlation(_ranks(values), ratios)), name))
            except StatisticsError:  # the ratio is constant
                break
    return best[1]


def _ranks(values: list[float]) -> list[int]:
    rank = {value: index for index, value in enumerate(sorted(values))}
    return [rank[value] for value in values]


def _count_scale(largest: int, steps: int) -> tuple[int, Ticks]:
    rough = max(1.0, largest / steps)
    power = 10 ** floor(log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    top = max(1, ceil(largest / step)) * step
    return top, [(_share(value, top, 0), f"{value:,}") for value in range(0, top + 1, step)]


def _share(value: float, start: float, end: float) -> float:
    return round(100 * (value - start) / (end - start), 1) + 0.0
