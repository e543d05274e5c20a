"""Asking the worker for statements as data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec import Raw, Struct
from msgspec.structs import replace

from tracker.graphs import reachable
from tracker.lean.elaborated.grouping import imported
from tracker.lean.elaborated.records import Definition, Lowered, Term, Variant, Vocabulary
from tracker.lean.elaborated.worker import Import, Request, Worker, WorkerError

# By module, the names of declarations, or None for all its theorems.
Wanted = Mapping[str, Sequence[str] | None]

T = TypeVar("T")

_SECONDS_EACH = 120
_SECONDS_TO_ADOPT = 600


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


class Reply(Struct):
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
    with worker_faults(worker):
        for lowering, module in lowerings(
            worker, groups or [list(wanted)] * bool(wanted), lesson, unimportable
        ):
            names = wanted[module]
            yield from (
                lowering.statement(module, name)
                for name in (lowering.theorems(module) if names is None else names)
            )
    for module, reason in unimportable.items():
        yield from (Lowered(module, name, reason=reason) for name in wanted[module] or ())


def lowerings(
    worker: Worker, groups: Sequence[Sequence[str]], lesson: Lesson, unimportable: dict[str, str]
) -> Iterator[tuple["Lowering", str]]:
    """Each module, once the worker has imported it. `unimportable` gets the reason for each of the others."""
    complaints: dict[str, str] = {}
    for imports, group in imported(worker, groups, complaints):
        # A lesson of its own, at which the worker forgets what it has sent.
        lowering = Lowering(worker, imports, replace(lesson))
        yield from ((lowering, module) for module in group)
    if complaints and len(complaints) == sum(map(len, groups)):
        raise LoweringError(worker, next(iter(complaints.values())))
    unimportable |= {module: f"its module cannot be imported: {text}" for module, text in complaints.items()}


@contextmanager
def worker_faults(worker: Worker) -> Iterator[None]:
    """Around steps whose failure is that of the worker itself, and not of one statement."""
    try:
        yield
    except WorkerError as error:
        raise LoweringError(worker, error) from None


class Lowering:
    """The worker sends each definition once, so they are kept here for the statements that follow.

    An `adoption` has the worker elaborate a text, whose statements then take the place of the imports'.
    """

    def __init__(
        self, worker: Worker, imports: Import, lesson: Lesson, adoption: Request | None = None
    ) -> None:
        self.worker, self._imports, self._lesson, self._adoption = worker, imports, lesson, adoption
        self._definitions: dict[int, Definition] = {}
        self._calls: dict[int, list[int]] = {}
        self._is_adopted = False

    def theorems(self, module: str) -> list[str]:
        self.worker.prepare(self._imports)
        return self.worker.ask(Theorems(module), list[str])

    def adopt(self, of: type[T]) -> T:
        """Gives the answer to the adoption. An error in the text leaves the imports loaded."""
        assert self._adoption
        self.worker.prepare(self._imports, self._lesson)
        answer = self.worker.ask(self._adoption, of, _SECONDS_TO_ADOPT)
        self._is_adopted = True
        return answer

    def resume(self) -> None:
        """After the worker has served another: the text is adopted afresh when it is next needed."""
        self._is_adopted = False

    def statement(self, module: str, name: str) -> Lowered:
        if reply := self.ask(_Lower(module, name), Reply):
            return self.received(module, name, reply)
        return Lowered(module, name, reason="it is too large for Lean to lower")

    def ask(self, request: Request, of: type[T], seconds: float = _SECONDS_EACH) -> T | None:
        """There is no answer if the request crashes the worker, or takes too much time or memory."""
        self.worker.prepare(self._imports, self._lesson)
        try:
            if self._adoption and not self._is_adopted:
                self.adopt(Raw)
            return self.worker.ask(request, of, seconds, is_search=True)
        except WorkerError:
            self._definitions, self._calls = {}, {}  # the next process numbers them afresh
            self._is_adopted = False
            return None

    def received(self, module: str, name: str, reply: Reply) -> Lowered:
        """Every reply must come here, in the order in which the worker made them."""
        for definition in reply.definitions:
            self._definitions[definition.number] = definition
            self._calls[definition.number] = _called([definition.body])
        terms = [term for variant in reply.variants for term in variant.terms]
        reached = {
            number: self._definitions[number] for number in reachable(_called(terms), self._calls.__getitem__)
        }
        misshapen = self.worker.answer_to(self._lesson, list[str])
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
