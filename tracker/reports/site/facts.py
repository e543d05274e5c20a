"""What the pages show besides the snapshot. The command gathers it, since reports run no git."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from tracker.analysis.status.mentions import Mentions
from tracker.model import Declaration, Node
from tracker.plans.blueprint.book import Book
from tracker.witness.results import Result

# `written` is a proof without a hole of its own. It is `proved` if the kernel accepts it today.
ChangeKind = Literal["refuted", "restated", "opened", "proved", "written", "defined"]


class Moment(NamedTuple):
    commit: str
    day: date
    declarations: int
    with_holes: int


class History(NamedTuple):
    moments: list[Moment]  # oldest first
    shallow_commits: int = 0  # how many a shallow clone has
    unread_commits: int = 0  # those of the sample whose files a partial clone lacks
    solved_elsewhere: int = 0  # statements that are not counted, since another file has their proof


class Change(NamedTuple):
    kind: ChangeKind
    name: str
    file: str  # as the commit has it
    today: Declaration | None


class Commit(NamedTuple):
    id: str
    day: date
    subject: str
    age: int  # how many later commits change a Lean file
    changes: list[Change]


class LatestChanges(NamedTuple):
    commits: list[Commit]  # newest first
    read: int  # how many commits were compared with their parents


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
    lacks_mathlib: bool  # for certain
    guides: dict[str, str]  # by file, its READMEs and its advice to contributors
    installation: str  # what pip installs this tool from; empty if that is not known
    claim_bot: bool  # a workflow assigns issues to whoever comments `claim`
    history: Callable[[], History]
    changes: Callable[[], LatestChanges]
    commit_of: Callable[[str], Commit | None]  # the one that last changed a file
    witnesses: dict[str, list[Result]]  # by full id
    witness_files: dict[str, str]  # their texts
    permalink: Callable[[str, int], str]  # of a file and line; empty where there is none
    declaration: Callable[[str], Declaration | None]  # by key, also one that the snapshot lacks
    source_text: Callable[[str], str]  # of a declaration, by key
    statement_text: Callable[[str], str]  # the part of that before the proof
    mentions: Mentions  # what the names and the notation in a statement stand for
    book: Book | None  # the blueprint's whole text
    bibliographies: list[str]  # the `.bib` files in its folder
    read_file: Callable[[str], bytes | None]  # by path from the root; nothing for one outside the project

    def declarations(self, node: Node) -> list[Declaration]:
        """With their texts, which those of the pages' snapshot lack."""
        return list(filter(None, map(self.declaration, node.declarations)))
