"""Trying tactics on the holes of one file."""

from collections.abc import Sequence
from contextlib import closing, suppress

from msgspec import Struct

from tracker.errors import InputError
from tracker.lean.elaborated.compiling import Source
from tracker.lean.elaborated.worker import Import, Request, Worker, WorkerError
from tracker.lean.lake.run import Lake

_LIBRARY_SEARCHES = ("exact?", "apply?")


class Holes(Request, tag="holes"):
    source: Source
    spans: list[tuple[int, int]]
    unsound: list[str]


class Hole(Struct, rename="camel"):
    line: int
    column: int
    width: int  # of the `sorry`
    is_term: bool  # the `sorry` is a term, not a tactic
    is_data: bool  # it stands for a value and not for a proof, so nothing is tried
    proof: str | None = None


class _IndexLibrary(Request, tag="index"):
    pass


class _Try(Request, tag="try"):
    hole: int
    tactic: str


def try_tactics(lake: Lake, request: Holes, tactics: Sequence[str], seconds: float) -> list[Hole]:
    """Each hole with the proof that the first tactic to close it gives."""
    source, indexing = request.source, _IndexLibrary()
    imports = Import(source.text, source.module)

    def proof(worker: Worker, number: int, tactic: str) -> str | None:
        worker.prepare(imports, request)
        with suppress(WorkerError):
            if tactic.endswith(_LIBRARY_SEARCHES):
                worker.prepare(imports, indexing)
            return worker.ask(_Try(number, tactic), str | None, seconds)  # type: ignore[arg-type]
        return None

    try:
        with closing(Worker(lake)) as worker:
            worker.prepare(imports, request)
            holes = worker.answer_to(request, list[Hole])
            for number, hole in enumerate(holes):
                proofs = (proof(worker, number, tactic) for tactic in tactics if not hole.is_data)
                hole.proof = next(filter(None, proofs), None)
            return holes
    except WorkerError as error:
        raise InputError(
            f"{source.file}: Lean {lake.version} cannot try tactics here ({error}); check that it builds"
        ) from None
