"""Weak specifications: a trivial function meets all that the project states of a definition."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tracker.lean.elaborated.records import Probe
from tracker.model import Finding
from tracker.witness.results import Result


def that_meet(probes: Sequence[Probe], search: Callable[[Probe], Result]) -> dict[str, list[str]]:
    """By definition, the other functions with which one statement is supported."""
    same = {(probe.about, probe.label): probe for probe in probes if probe.kind == "same"}
    found: dict[str, list[str]] = {}
    for probe in probes:
        if (
            probe.kind == "stand-in"
            and (result := search(probe)).outcome == "supported"
            and not result.is_thin
        ):
            twin = same.get((probe.about, probe.label))
            if twin is None or search(twin).outcome == "refuted":
                found.setdefault(probe.about, []).append(probe.label)
    return found


def findings(result: Result, users: Callable[[str], Iterable[Result | None]]) -> Iterator[Finding]:
    """`users` gives the result, if any, of each statement that mentions a definition."""
    for definition, functions in result.stand_ins.items():
        for other in users(definition):
            functions = [it for it in functions if other and it in other.stand_ins.get(definition, ())]
        if functions:
            message = (
                f"is a weak specification: with `{functions[0]}` in the place of `{definition}`, it held in "
                f"every case tried, and so did all else that is stated of `{definition}`"
            )
            yield Finding(code="weak-specification", message=message, about=(definition,))
