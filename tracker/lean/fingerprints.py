"""What a statement says, as digests of itself and of the definitions that it leads to.

Statements share their definitions, so a project's fingerprints take room in proportion to its size.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from tracker.files import digest
from tracker.graphs import components, reachable

K = TypeVar("K", bound=Hashable)


class Described(NamedTuple, Generic[K]):
    """A definition, or from source also a notation, taken alone."""

    name: str
    digest: str
    context: Mapping[str, str]  # digests of the variables, `open`s and attributes that bear on it
    uses: Iterable[K]
    foreign: Mapping[str, str] = {}  # as in `Fingerprint`


@dataclass(eq=False, slots=True)
class Part:
    name: str
    digest: str
    context: Mapping[str, str]
    foreign: Mapping[str, str]
    uses: list["Part"] = field(default_factory=list, repr=False)
    whole: str = ""  # digests all that it leads to as well


class PartGraph(Generic[K]):
    """Makes each part once, when it is first reached."""

    def __init__(self, describe: Callable[[K], Described[K]]) -> None:
        self._describe = describe
        self._parts: dict[K, Part] = {}

    def __getitem__(self, key: K) -> Part:
        described: dict[K, Described[K]] = {}

        def new_uses(user: K) -> list[K]:
            described[user] = self._describe(user)
            return [used for used in described[user].uses if used not in self._parts]

        for cycle in components([key], new_uses) if key not in self._parts else ():
            self._add({member: described[member] for member in cycle})
        return self._parts[key]

    def _add(self, cycle: dict[K, Described[K]]) -> None:
        parts = self._parts
        parts.update((key, Part(it.name, it.digest, it.context, it.foreign)) for key, it in cycle.items())
        shallow = {key: digest(it.name, it.digest, *_pairs(it.context)) for key, it in cycle.items()}
        linked = {}
        for key, it in cycle.items():
            parts[key].uses = [parts[used] for used in it.uses]
            linked[key] = digest(
                shallow[key], *sorted({parts[used].whole or shallow[used] for used in it.uses})
            )
        together = digest(*sorted(linked.values()))
        for key in cycle:
            parts[key].whole = digest(linked[key], together)


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """Only those of the same evidence and algorithm can be compared."""

    statement: str  # the digest of its own text or term; a definition's body is part of that
    given: Mapping[str, str] = field(default_factory=dict)  # parts that lead nowhere, by name
    uses: tuple[Part, ...] = ()
    itself: Part | None = None  # where `uses` lead back to it; it does not count as a part
    # By name, the digests of what it mentions in dependencies, and possibly of more. `statement` covers them
    # already, so they serve only to name what changed.
    foreign: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def whole(self) -> str:
        """Equal digests mean equal fingerprints, which spares listing their parts."""
        uses = sorted({part.whole for part in self.uses})
        return digest(
            self.statement, self.itself.whole if self.itself else "", *_pairs(self.given), "", *uses
        )

    @property
    def parts(self) -> dict[str, str]:
        """By name, the digest of each definition, variable and notation that it reaches."""
        found = defaultdict(set)  # private definitions of two modules can share a name
        for part in reachable(self.uses, lambda it: it.uses):
            if part is not self.itself:
                found[part.name].add(part.digest)
                for name, value in part.context.items():
                    found[f"{name} (for {part.name})"].add(value)
        return {**self.given, **{name: _merged(frozenset(values)) for name, values in found.items()}}

    @property
    def foreign_parts(self) -> Mapping[str, str]:
        """`foreign`, with that of each definition that it reaches."""
        tables = [part.foreign for part in reachable(self.uses, lambda part: part.uses) if part.foreign]
        return merged_tables([self.foreign, *tables]) if tables else self.foreign

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fingerprint) or self.statement != other.statement:
            return False
        return self.whole == other.whole or self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.statement)


def kernel_decides(*, differs: bool, same_environment: bool) -> bool:
    """Or else the sources do, since another toolchain may compile the same text differently."""
    return same_environment or not differs


def part_names(fingerprints: Iterable[Fingerprint]) -> set[str]:
    """Of all the definitions that they reach."""
    starts = (part for it in fingerprints for part in it.uses)
    return {part.name for part in reachable(starts, lambda it: it.uses)}


def merged_tables(tables: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """All statements that were read from a lock share one table, which is copied only once."""
    merged: dict[str, str] = {}
    for table in {id(table): table for table in tables}.values():
        merged.update(table)
    return merged


@lru_cache(maxsize=2**16)
def _merged(digests: frozenset[str]) -> str:
    return digest(*sorted(digests))


def _pairs(table: Mapping[str, str]) -> list[str]:
    return [text for pair in sorted(table.items()) for text in pair]
