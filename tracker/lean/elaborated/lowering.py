"""Asking the worker for statements as data."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.graphs import reachable
from tracker.lean.elaborated.grouping import imported
from tracker.lean.elaborated.records import Definition, Lowered, Term, Variant, Vocabulary
from tracker.lean.elaborated.worker import Import, Request, Worker, WorkerError

# By module, the names of declarations, or None for all its theorems.
Wanted = Mapping[str, Sequence[str] | None]

_SECONDS_EACH = 120


class Lesson(Request, tag="vocabulary"):
    """What lowering must know before the first statement."""

    vocabulary: Vocabulary
    project: Sequence[str]
    package: str = ""


class Theorems(Request, tag="theorems"):
    module: str


class _Lower(Request, tag="lower"):
    module: str
    name: str


class _Reply(Struct):
    variants: list[Variant]
    blocker: str
    reason: str
    definitions: list[Definition]


class LoweringError(Exception):
    def __init__(self, worker: Worker, complaint: object) -> None:
        super().__init__(
            f"the script that reads statements does not run on Lean {worker.lake.version} ({complaint})"
        )


def lower(
    worker: Worker, wanted: Wanted, lesson: Lesson, groups: Sequence[Sequence[str]] = ()
) -> Iterator[Lowered]:
    """A crash costs one statement its result. `groups` are of modules that are likely to import together."""
    unimportable: dict[str, str] = {}
    try:
        for imports, group in imported(worker, groups or [list(wanted)] * bool(wanted), unimportable):
            lowering = _Lowering(worker, imports, lesson)
            for module in group:
                names = wanted[module]
                yield from (
                    lowering.statement(module, name)
                    for name in (lowering.theorems(module) if names is None else names)
                )
    except WorkerError as error:
        raise LoweringError(worker, error) from None
    for module, complaint in unimportable.items():
        if len(unimportable) == len(wanted):
            raise LoweringError(worker, complaint)
        reason = f"its module cannot be imported: {complaint}"
        yield from (Lowered(module, name, reason=reason) for name in wanted[module] or ())


class _Lowering:
    """The worker sends each definition once, so they are kept here for the statements that follow."""

    def __init__(self, worker: Worker, imports: Import, lesson: Lesson) -> None:
        self._worker, self._imports = worker, imports
        self._lesson = replace(lesson)  # a step of its own, at which the worker forgets what it has sent
        self._definitions: dict[int, Definition] = {}
        self._calls: dict[int, list[int]] = {}

    def theorems(self, module: str) -> list[str]:
        self._worker.prepare(self._imports)
        return self._worker.ask(Theorems(module), list[str])

    def statement(self, module: str, name: str) -> Lowered:
        self._worker.prepare(self._imports, self._lesson)
        misshapen = self._worker.answer_to(self._lesson, list[str])
        try:
            reply = self._worker.ask(_Lower(module, name), _Reply, _SECONDS_EACH, is_search=True)
        except WorkerError:
            self._definitions, self._calls = {}, {}  # the next process numbers them afresh
            return Lowered(module, name, reason="it is too large for Lean to lower")
        for definition in reply.definitions:
            self._definitions[definition.number] = definition
            self._calls[definition.number] = _called([definition.body])
        terms = [term for variant in reply.variants for term in variant.terms]
        reached = {
            number: self._definitions[number] for number in reachable(_called(terms), self._calls.__getitem__)
        }
        return Lowered(module, name, reply.variants, reply.blocker, reply.reason, misshapen, reached)


def _called(terms: list[Term]) -> list[int]:
    """The numbers of the definitions that they call."""
    numbers, pending = [], list(terms)
    while pending:
        term = pending.pop()
        if len(term) > 1 and term[0] == "call" and type(term[1]) is int:
            numbers.append(term[1])
        pending += [part for part in term if type(part) is list]
    return numbers
