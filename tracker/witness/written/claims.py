"""Premises and claims. They only record: the judge decides once the function has returned."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Container, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.witness.errors import WitnessError
from tracker.witness.numbers.libraries import as_python, is_array, paired_entries
from tracker.witness.numbers.real import is_number

if TYPE_CHECKING:
    from tracker.witness.results import Relation
    from tracker.witness.search.trials import ClaimId

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "≤": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "≥": operator.ge,
    ">": operator.gt,
    "≠": operator.ne,
}


class Excluded(BaseException):
    """Ends a case that fails a premise. It passes through a witness's own `except Exception`."""


class Comparison(NamedTuple):
    """The `a <= b` of `holds(a <= b)`, which the loader leaves undecided."""

    relation: str
    lhs: Any
    rhs: Any

    def __bool__(self) -> bool:
        return bool(OPERATORS[self.relation](self.lhs, self.rhs))


class Run:
    """What one call of a witness recorded."""

    current: Run | None = None

    def __init__(self, dropped: Container[str], last: str | None = None) -> None:
        self.last = last  # the premise after which a run that has failed any ends
        self.dropped = dropped  # the premises that this run does without
        self.premises: list[str] = []
        self.failed: list[str] = []
        self.missed: list[tuple[Any, Any]] = []  # the sides of the last comparison in each of those
        self.guards: list[tuple[Any, Any]] = []  # the sides of the comparisons inside premises
        self.claims: list[tuple[ClaimId, Relation, Any, Any]] = []
        self.compared: list[tuple[Any, Any]] = []  # the sides of comparisons inside `premise` and `holds`
        self.places: set[tuple[str, int]] = set()  # the files and lines of the claims
        self.ended_on_equality = False  # whether the last of those was an `==`
        self.divisors: list[Any] = []  # the first few that `div` was given
        self.seen = 0  # how many of those belong to earlier calls


def premise(name: str, condition: Any = None) -> None:
    """A hypothesis of the statement. A case that fails it is discarded, with all its claims."""
    run = _current("premise")
    if not isinstance(name, str):
        raise WitnessError('a premise starts with its name: write `premise("n ≥ 2", n >= 2)`')
    run.premises.append(name)
    own = run.compared[run.seen :]
    run.guards += own
    run.seen = len(run.compared)
    if not _truth(condition, "premise"):
        run.failed.append(name)
        run.missed += own[-1:]
        if name not in run.dropped:
            raise Excluded
    if run.failed and name == run.last:
        raise Excluded


def at_most(lhs: Any, rhs: Any, name: str = "") -> None:
    """Claims `lhs ≤ rhs`. A tie passes."""
    _order(*_claim("at_most", name), "≤", lhs, rhs)


def less(lhs: Any, rhs: Any, name: str = "") -> None:
    """Claims `lhs < rhs`. A tie fails."""
    _order(*_claim("less", name), "<", lhs, rhs)


def equal(lhs: Any, rhs: Any, name: str = "") -> None:
    """Claims `lhs = rhs`, entry by entry for lists, tuples and dictionaries."""
    _equal(*_claim("equal", name), lhs, rhs)


def holds(condition: Any, name: str = "") -> None:
    """Claims that a condition is true."""
    if isinstance(condition, str):
        raise WitnessError('`holds` takes the condition first: write `holds(n % 2 == 0, "n is even")`')
    run, site = _claim("holds", name)
    match condition:
        case Comparison("≤" | "<" | "≥" | ">" as relation, lhs, rhs) if is_number(lhs) and is_number(rhs):
            lhs, rhs = (rhs, lhs) if relation in "≥>" else (lhs, rhs)
            run.claims.append((site, "≤" if relation in "≤≥" else "<", lhs, rhs))
        case Comparison("=", lhs, rhs) if lhs is not None and rhs is not None:
            _equal(run, site, lhs, rhs)
        case _:
            truth = _truth(condition, "holds")
            run.claims.append((site, "holds", truth, run.compared[run.seen :]))
    run.seen = len(run.compared)


def _order(run: Run, site: ClaimId, relation: Relation, lhs: Any, rhs: Any) -> None:
    if is_array(lhs) or is_array(rhs):
        run.claims += [(site, relation, a, b) for a, b in paired_entries(lhs, rhs)]
    else:
        run.claims.append((site, relation, lhs, rhs))


def _equal(run: Run, site: ClaimId, lhs: Any, rhs: Any) -> None:
    if type(lhs) is type(rhs) and type(lhs) in (int, float):
        run.claims.append((site, "=", lhs, rhs))
        return
    pending = [(lhs, rhs)]
    while pending:
        lhs, rhs = (as_python(side) if is_array(side) else side for side in pending.pop())
        if isinstance(lhs, list | tuple) and isinstance(rhs, list | tuple) and len(lhs) == len(rhs) > 0:
            pending += zip(reversed(lhs), reversed(rhs), strict=True)
        elif isinstance(lhs, Mapping) and isinstance(rhs, Mapping) and lhs and lhs.keys() == rhs.keys():
            pending += [(lhs[key], rhs[key]) for key in lhs]
        elif isinstance(lhs, complex) or isinstance(rhs, complex):
            # Shifted, so that a tolerance is relative to the whole number and not to a part that is 0.
            lhs, rhs = complex(lhs), complex(rhs)
            shift = abs(lhs) + abs(rhs)
            pending += [(shift + lhs.real, shift + rhs.real), (shift + lhs.imag, shift + rhs.imag)]
        elif all(isinstance(side, list | tuple | Mapping | set | frozenset | str) for side in (lhs, rhs)):
            run.claims.append((site, "holds", lhs == rhs or len(lhs) == len(rhs) == 0, []))
        elif (
            is_number(lhs)
            or is_number(rhs)
            or getattr(lhs.__eq__, "__objclass__", None) is object
            or lhs is None
        ):
            run.claims.append((site, "=", lhs, rhs))
        else:
            run.claims.append((site, "holds", bool(lhs == rhs), []))


def _truth(condition: Any, function: str) -> bool:
    # A text, a list or a generator would be true whatever it holds.
    if isinstance(condition, int | Comparison) or type(condition).__name__.lower().startswith("bool"):
        return bool(condition)
    hint = "; use `all(...)`" if hasattr(condition, "__iter__") and not isinstance(condition, str) else ""
    raise WitnessError(f"`{function}` needs True or False, but got a {type(condition).__name__}{hint}")


def _claim(function: str, name: str) -> tuple[Run, ClaimId]:
    if not isinstance(name, str):
        raise WitnessError("a claim's last argument is its name, as text; there is no tolerance to give")
    run, caller = _current(function), sys._getframe(2)
    place = caller.f_code.co_filename, caller.f_lineno
    run.places.add(place)
    return run, name or place


def _current(function: str) -> Run:
    if Run.current is None:
        raise WitnessError(f"`{function}` was called outside a run; use `obligations witness`")
    return Run.current
