"""A blueprint's statements and proofs, and the marks inside them."""

import re
from collections import Counter
from dataclasses import dataclass

from tracker.latex.source import Place
from tracker.latex.stream import Stream
from tracker.model import Problem, Severity
from tracker.plans.blueprint.records import Block
from tracker.problems import problem

MARKS = ("label", "lean", "uses", "proves", "leanok", "mathlibok", "notready", "discussion", "alsoIn")
_DEFAULT_ENVIRONMENTS = ("definition", "lemma", "proposition", "theorem", "corollary")
_LAYOUT = ("document", "itemize", "enumerate", "description", "center", "quote", "minipage", "abstract")


@dataclass
class _Other:
    """An open environment that is no node."""

    name: str
    place: Place
    inside: Block | None
    statement: "_Other | None"  # the innermost theorem-like one around it, within the same block
    reported: Problem | None = None


class Blocks:
    def __init__(self, problems: list[Problem]) -> None:
        self.statements: list[Block] = []
        self.proofs: list[Block] = []
        self.other_labels: set[str] = set()  # of sections, remarks and the like
        self.cited: list[
            tuple[str, Place, Block | None]
        ] = []  # each Lean name that states no node, and its block
        self.captions: dict[str, str] = {}  # by theorem-like environment
        self.environments = set(_DEFAULT_ENVIRONMENTS)  # of nodes
        self.problems = problems
        self._open: list[Block] = []
        self._open_count: Counter[str] = Counter()
        self._others: list[_Other] = []
        self._latest: Block | None = None
        self._after_other = False  # the latest statement was no node

    @property
    def innermost(self) -> Block | None:
        return self._open[-1] if self._open else None

    def is_block(self, environment: str) -> bool:
        return environment == "proof" or environment in self.environments

    def is_open(self, environment: str) -> bool:
        return self._open_count[environment] > 0

    def begin(self, block: Block) -> None:
        if block.environment == "proof":
            block.follows, block.follows_other = self._latest, self._after_other
            self.proofs.append(block)
        else:
            self._latest, self._after_other = block, False
            self.statements.append(block)
        self._open.append(block)
        self._open_count[block.environment] += 1

    def close(self, environment: str | None) -> list[Block]:
        """Closes blocks down to the innermost of that environment, or all, and gives them."""
        closed = []
        while self._open:
            closed.append(block := self._open.pop())
            while self._others and self._others[-1].inside is block:
                self._others.pop()
            self._open_count[block.environment] -= 1
            self._latest = block.follows if block.environment == "proof" else block
            if block.environment == environment:
                return closed
            message = f"this {block.environment} never ends; add `\\end{{{block.environment}}}`"
            self.problems.append(problem("unclosed-environment", *block.place, message))
        self._latest = None
        return closed

    def begin_other(self, name: str, place: Place) -> None:
        around = self._other()
        other = _Other(name, place, self.innermost, around and around.statement)
        if name in self.captions or not (self._open or other.statement or name in _LAYOUT):
            other.statement = other
        self._others.append(other)
        if name in self.captions and not self._open and not name.startswith(("rem", "rmk")):
            self._latest, self._after_other = None, True  # a proof that comes next is that statement's

    def end_other(self) -> None:
        if self._other():
            self._others.pop()

    def mark(self, name: str, stream: Stream) -> None:
        """Reads one of `MARKS`."""
        place = stream.place
        block = self.innermost or Block(environment="", place=place)
        items = stream.items() if name in ("lean", "uses", "alsoIn") else []
        if name == "lean" and (block.environment == "proof" or not self.counts_for_block(name)):
            self.cited += [
                (item.replace(r"\_", "_"), stream.source.place(offset), self.innermost)
                for item, offset in items
            ]
        if name in ("label", "proves", "discussion"):
            self._name(name, stream.word(), block, place)
        elif (items or name in ("leanok", "mathlibok")) and name != "alsoIn" and self._is_lost(name, place):
            block.cites += [item.replace(r"\_", "_") for item, _ in items if name == "lean"]
        elif name == "lean":
            for item, offset in items:
                block.lean.setdefault(item.replace(r"\_", "_"), stream.source.place(offset))
        elif name == "uses":
            for item, offset in items:
                block.uses.setdefault(item, stream.source.place(offset))
        elif name == "notready":
            block.not_ready = True
        elif name != "alsoIn":
            block.mark = block.mark or place
            block.in_mathlib |= name == "mathlibok"

    def counts_for_block(self, mark: str) -> bool:
        """A claim inside a proof has its own `\\lean` and `\\leanok`, but what it uses, the proof uses."""
        other = self._other()
        return bool(self._open) and (mark == "uses" or not (other and other.statement))

    def _other(self) -> _Other | None:
        return self._others[-1] if self._others and self._others[-1].inside is self.innermost else None

    def _name(self, command: str, word: str, block: Block, place: Place) -> None:
        if command == "proves":
            block.proves = word, place
        elif command == "discussion":
            number = re.fullmatch(r"\\?#?\s*([0-9]{1,9})", word)
            block.issue = int(number[1]) if number else None
        elif not self._open:
            self.other_labels.add(word)
        elif self._other():
            block.inner_labels.append(word)
        elif word:
            block.labels.setdefault(word, place)

    def _is_lost(self, mark: str, place: Place) -> bool:
        """Reports a mark that belongs to no node."""
        if self.counts_for_block(mark):
            return False
        other = self._other()
        if not (statement := other and other.statement):
            message = f"this `\\{mark}` is outside every statement, so it counts for none; move it inside one"
            self.problems.append(problem("stray-mark", *place, message))
        elif not statement.reported or (mark != "uses" and statement.reported.severity == "info"):
            listed = "+".join([*sorted(self.environments), statement.name])
            message = (
                f"this `{statement.name}` has a `\\{mark}`, but is no node and is not tracked;"
                f" give the package `blueprint` the option `thms={listed}`"
            )
            if statement.reported:
                self.problems.remove(statement.reported)
            severity: Severity = "info" if mark == "uses" else "warning"  # only an edge is lost
            statement.reported = problem("unlisted-environment", *statement.place, message, severity=severity)
            self.problems.append(statement.reported)
        return True
