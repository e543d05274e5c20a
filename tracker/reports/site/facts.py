"""What the pages show besides the snapshot. The command gathers it, since reports run no git."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tracker.model import Declaration
from tracker.plans.blueprint.book import Book
from tracker.witness.results import Result


class Moment(NamedTuple):
    commit: str
    day: date
    declarations: int
    with_holes: int


@dataclass(frozen=True, kw_only=True)
class ProjectFacts:
    repository: str  # its web address, or nothing
    commit: str
    modified: bool  # some Lean file is not as that commit has it
    folder: str  # from the top of the repository to the project
    lean_folder: str  # from the project to its lakefile
    toolchain: str
    allowed_axioms: list[str]
    has_lakefile: bool
    needs_mathlib: bool
    guide: str  # the address of its own advice to contributors
    claim_bot: bool  # a workflow assigns issues to whoever comments `claim`
    history: list[Moment]
    witnesses: dict[str, list[Result]]  # by full id
    permalink: Callable[[str, int], str]  # of a file and line; empty where there is none
    declaration: Callable[[str], Declaration | None]  # by key, also one that the snapshot lacks
    source_text: Callable[[str], str]  # of a declaration, by key
    variables: Callable[[Declaration], list[str]]  # the section variables that it takes, as binders
    book: Book | None  # the blueprint's whole text
    bibliographies: list[str]  # the `.bib` files in its folder
    read_file: Callable[[str], bytes | None]  # by path from the root; nothing for one outside the project
