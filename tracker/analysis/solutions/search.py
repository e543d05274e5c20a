"""Choosing each statement's best solution. A solution needs all its statements, and any one solution will do.

A statement is settled only by a solution whose own statements were settled before, so nothing ever rests on
itself. Its result depends on nothing but the statements beneath it. Those that cite each other are settled
together, by Knuth's generalisation of Dijkstra's search.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from tracker.analysis.status.verdicts import status_of
from tracker.graphs import components
from tracker.model import Doubt, Evidence, Status, weakest

_BEST_FIRST = {status: rank for rank, status in enumerate(reversed(Status))}


class Basis(NamedTuple):
    """All that a proof rests on."""

    axioms: frozenset[str]
    extra_axioms: frozenset[str]
    reason: str  # why it is unchecked
    evidence: Evidence
    refuted: str = ""  # the key of a disproved statement among it
    doubt: Doubt = Doubt.NONE

    @property
    def status(self) -> Status:
        return _status(self)


@lru_cache
def _status(basis: Basis) -> Status:
    confirmed = basis.evidence == "kernel" and not basis.reason
    axioms, extra = tuple(basis.axioms), tuple(basis.extra_axioms)
    return status_of(broken=False, hole=False, axioms=axioms, extra=extra, confirmed=confirmed)


def joined(*parts: Basis) -> Basis:
    return _joined(tuple(dict.fromkeys(parts)))


@lru_cache  # most proofs of a large project have one of a few bases, which they then share
def _joined(parts: tuple[Basis, ...]) -> Basis:
    doubted = next((part for part in parts if part.reason), parts[0])
    return Basis(
        frozenset().union(*(part.axioms for part in parts)),
        frozenset().union(*(part.extra_axioms for part in parts)),
        doubted.reason,
        weakest(part.evidence for part in parts),
        next((part.refuted for part in parts if part.refuted), ""),
        doubted.doubt,
    )


class Proof(NamedTuple):
    key: str  # of the solution, or of a statement that has a proof of its own
    target: str
    own: Basis  # as if its statements needed no proof
    statements: tuple[str, ...]
    permitted_axioms: frozenset[str] | None = None

    def basis(self, settled: Mapping[str, Basis]) -> Basis:
        basis = joined(self.own, *map(settled.__getitem__, self.statements))
        if self.permitted_axioms is None:
            return basis
        return basis._replace(extra_axioms=basis.extra_axioms | basis.axioms - self.permitted_axioms)


class Search:
    def __init__(self, unproved: Mapping[str, Basis], proofs: list[Proof]) -> None:
        """`unproved` has every statement, with its basis should it find no proof."""
        self.settled: dict[str, Basis] = {}
        self.chosen: dict[str, Proof] = {}
        self.circles: list[list[Proof]] = []  # each proof needs the next one's target
        self._unproved = unproved
        self._open: set[str] = set()
        self._offered: dict[str, list[Proof]] = {}
        for proof in proofs:
            self._offered.setdefault(proof.target, []).append(proof)
        for group in components(unproved, self._needs):
            offered = self._offered.get(key := group[0])
            if not offered:
                self._give_up(key)
            elif len(group) == 1 and key not in self._needs(key):
                self._choose(min(offered, key=self._rank) if offered[1:] else offered[0])
            else:
                self._settle_together(sorted(group))

    def _needs(self, key: str) -> Iterable[str]:
        return chain.from_iterable([proof.statements for proof in self._offered.get(key, ())])

    def _rank(self, proof: Proof) -> tuple[int, bool, int]:
        """Lower is better."""
        basis = proof.basis(self.settled)
        return _BEST_FIRST[basis.status], bool(basis.refuted), len(self._open.intersection(proof.statements))

    def _choose(self, proof: Proof) -> None:
        self.chosen[proof.target], self.settled[proof.target] = proof, proof.basis(self.settled)

    def _give_up(self, key: str) -> None:
        self.settled[key] = self._unproved[key]
        if all(proof.key != key for proof in self._offered.get(key, ())):
            self._open.add(key)

    def _settle_together(self, group: list[str]) -> None:
        proofs = [proof for key in group for proof in self._offered[key]]
        waits_for = [{it for it in proof.statements if it not in self.settled} for proof in proofs]
        users: dict[str, list[int]] = {}
        for number, keys in enumerate(waits_for):
            for key in keys:
                users.setdefault(key, []).append(number)
        ready = sorted((self._rank(proof), at) for at, proof in enumerate(proofs) if not waits_for[at])

        def release(key: str) -> None:
            for number in users.get(key, ()):
                waits_for[number].remove(key)
                if not waits_for[number]:
                    heappush(ready, (self._rank(proofs[number]), number))

        def take_ready() -> None:
            while ready:
                if (proof := proofs[heappop(ready)[1]]).target not in self.settled:
                    self._choose(proof)
                    release(proof.target)

        take_ready()
        for circle in self._lowest_circles(group):
            self.circles.append(self._circle(circle))
            for key in circle:
                self._give_up(key)
                release(key)
            take_ready()

    def _lowest_circles(self, group: list[str]) -> Iterator[list[str]]:
        """Of what is unsettled at each step. Leaving one unproved frees the statements above it."""
        groups = [group]
        while groups:
            left = {key: None for key in groups.pop() if key not in self.settled}

            def needs(key: str, left: Mapping[str, None] = left) -> Iterable[str]:
                return filter(left.__contains__, self._needs(key))

            found = list(components(left, needs))
            if len(found) == 1:
                yield found[0]
            else:
                groups += reversed(found)

    def _circle(self, keys: list[str]) -> list[Proof]:
        inside, key = set(keys), min(keys)
        path: dict[str, Proof] = {}
        while key not in path:
            path[key] = next(proof for proof in self._offered[key] if inside.intersection(proof.statements))
            key = min(inside.intersection(path[key].statements))
        return list(path.values())[list(path).index(key) :]
