"""Putting into words how far a search went, and what bounded it."""

from tracker.lean.elaborated.records import ChosenInstance, ChosenType, Variant
from tracker.witness.derived.evaluate.source import SAMPLED_INPUTS
from tracker.witness.derived.trials import DerivedTrials
from tracker.witness.results import THIN_CASES, tightness_text

FEW_CASES = 3


def instances(variant: Variant) -> list[str]:
    """Those that were chosen, where the statement speaks of any instance of a class."""
    return [
        f"with the instance `{binder.text}` of `{binder.type_text}`"
        for binder in variant.binders
        if isinstance(binder, ChosenInstance)
    ]


def bounds(trials: DerivedTrials, *, exhaustive: bool) -> list[str]:
    """Empty only if every input of the statement was tried, and decided with certainty.

    `exhaustive` says that every input that can be drawn was tried, which for a list is not every list.
    """
    variant = trials.statement.variant
    found = [f"at {types}"] if (types := _types(variant)) else []
    found += instances(variant)
    if not exhaustive or SAMPLED_INPUTS in trials.bounds:
        found += [SAMPLED_INPUTS, *_largest_number(trials)]
    found += [*_of_types(trials), *_of_evaluation(trials)]
    if uncertain := trials.counts["uncertain"]:
        found.append(f"{uncertain:,} decided only by a sample or a tie")
    return found + ["the time limit"] * trials.out_of_time


def summary(trials: DerivedTrials, tightness: float | None, *, exhaustive: bool) -> str:
    """What supports the statement, in one line."""
    cases, types = len(trials.passed), _types(trials.statement.variant)
    is_all = not bounds(trials, exhaustive=exhaustive)
    scope = "all " * (cases > 1) if is_all else "only " * (cases <= THIN_CASES)
    parts = [f"{scope}{cases:,} case{'s' * (cases > 1)}"]
    parts[0] += f" at {types}" if types else ""
    parts += _largest_number(trials) if cases > FEW_CASES and not exhaustive else []
    parts += _of_types(trials)
    parts += [f"tightness {tightness_text(tightness)}"] if tightness else []
    return ", ".join(parts + _of_evaluation(trials))


def _types(variant: Variant) -> str:
    chosen = (binder for binder in variant.binders if isinstance(binder, ChosenType))
    return ", ".join(f"{binder.name} = {binder.text}" for binder in chosen)


def _largest_number(trials: DerivedTrials) -> list[str]:
    size = trials.largest
    text = f"{size:,.0f}" if 100 <= size < 1e6 else f"{size:.3g}" if size < 100 else f"{size:.0e}"
    return [f"numbers up to {text}"] if size else []


def _of_types(trials: DerivedTrials) -> list[str]:
    return sorted(trials.bounds - {SAMPLED_INPUTS})


def _of_evaluation(trials: DerivedTrials) -> list[str]:
    counts = trials.counts
    found = ["inner quantifiers sampled"] if counts["sampled"] else []
    found += ["limits estimated"] if counts["estimated"] else []
    return found + ([f"{counts['undecided']:,} undecided"] if counts["undecided"] else [])
