"""Asking the worker for the steps that a sketch leaves open. `Sketch.lean` explains the fields."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracker.lean.elaborated.worker import Import, Request, Worker

Named = tuple[str, str]  # a module, and the name of one of its constants

_SECONDS = 300


class Steps(Request, tag="steps", rename="camel"):
    with_holes: Sequence[Named]
    lemmas: Sequence[Named] = ()
    compared: Sequence[Named] = ()


class Step(Struct, frozen=True):
    constant: Named
    line: int
    kind: Literal["lemma", "proof", "data", "statement", "hidden"]
    hash: str
    restates: str | None = None


def open_steps(worker: Worker, request: Steps) -> list[Step]:
    named = (*request.with_holes, *request.lemmas, *request.compared)
    worker.prepare(Import.of(*sorted({module for module, _ in named})))
    return worker.ask(request, list[Step], _SECONDS, is_search=True)
