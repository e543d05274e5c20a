"""Choosing each statement's best solution. A solution needs all its statements, and any one solution will do.

This is Knuth's generalisation of Dijkstra's search. A statement is settled only by a solution whose own
statements were settled before, so nothing ever rests on itself.
"""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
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
        self._proofs = proofs
        self._waits_for = [len(proof.statements) for proof in proofs]
        self._ready: list[tuple[int, bool, int, int, Basis]] = []
        self._offered: dict[str, list[Proof]] = {}
        self._users: dict[str, list[int]] = {}
        for number, proof in enumerate(proofs):
            self._offered.setdefault(proof.target, []).append(proof)
            for key in proof.statements:
                self._users.setdefault(key, []).append(number)
            if not proof.statements:
                self._queue(number)
        self._give_up([key for key in unproved if key not in self._offered])
        self._break_circles()

    def _queue(self, number: int) -> None:
        proof = self._proofs[number]
        if proof.target not in self.settled:
            basis = proof.basis(self.settled)
            unproved = len(proof.statements) - sum(map(self.chosen.__contains__, proof.statements))
            heappush(self._ready, (_BEST_FIRST[basis.status], bool(basis.refuted), unproved, number, basis))

    def _settle(self, key: str, basis: Basis) -> None:
        self.settled[key] = basis
        for number in self._users.get(key, ()):
            self._waits_for[number] -= 1
            if not self._waits_for[number]:
                self._queue(number)

    def _give_up(self, keys: list[str]) -> None:
        """Leaves those statements unproved, and settles all that was waiting for them."""
        self.settled.update((key, self._unproved[key]) for key in keys)
        for key in keys:
            self._settle(key, self._unproved[key])
        while self._ready:
            *_, number, basis = heappop(self._ready)
            proof = self._proofs[number]
            if proof.target not in self.settled:
                self.chosen[proof.target] = proof
                self._settle(proof.target, basis)

    def _break_circles(self) -> None:
        """What is left waits for a circle. Each lowest one stays unproved, which frees those above it."""
        groups = [list(self._unproved)]
        while groups:
            left = {key: None for key in groups.pop() if key not in self.settled}

            def needs(key: str, left: Mapping[str, None] = left) -> list[str]:
                return [it for proof in self._offered[key] for it in proof.statements if it in left]

            found = list(components(left, needs))
            if len(found) == 1:
                self.circles.append(self._circle(found[0]))
                self._give_up(found[0])
            else:
                groups += reversed(found)

    def _circle(self, keys: list[str]) -> list[Proof]:
        inside, key = set(keys), min(keys)
        path: dict[str, Proof] = {}
        while key not in path:
            path[key] = next(proof for proof in self._offered[key] if inside.intersection(proof.statements))
            key = min(inside.intersection(path[key].statements))
        return list(path.values())[list(path).index(key) :]
