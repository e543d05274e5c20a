"""The chains from every declaration down to its holes and axioms, found in one walk for all pages."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tracker.analysis.status.chains import is_cause, own_axioms
from tracker.graphs import gather
from tracker.model import Declaration, Node, Snapshot, Status

MAX_CHAINS = 30
_MAX_STEPS = 8


class Chain(NamedTuple):
    """The uses that lead from a node to one hole or axiom."""

    cause: Declaration
    steps: list[Declaration]  # from the node's own declaration on, without the cause
    skipped: int  # further steps before the cause
    axioms: list[str]  # the extra ones that the cause brings in


class Blocker(NamedTuple):
    """A hole or an extra axiom, and how much rests on it."""

    name: str
    declaration: Declaration  # the hole, or where the axiom comes in
    nodes: int  # declared ones that rest on it
    likely: int = 0  # further ones that do by a guess from the source


class Chains:
    def __init__(self, snapshot: Snapshot, *, with_guesses: bool = False) -> None:
        self._known = known = snapshot.declarations
        self._users: dict[str, list[str]] = defaultdict(list)
        for key, declaration in known.items():
            for used in declaration.rests_on + declaration.may_rest_on * with_guesses:
                self._users[used].append(key)
        has_guesses = not with_guesses and any(declaration.may_rest_on for declaration in known.values())
        self._guessing = Chains(snapshot, with_guesses=True) if has_guesses else None
        self._declared = [node for node in snapshot.nodes.values() if node.declared]
        self._causes = [key for key, declaration in known.items() if is_cause(declaration, known)]
        # By key, then by cause, nearest first: the next key of the chain, and the distance.
        self._next: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
        queue = deque((cause, cause, cause, 0) for cause in self._causes)
        while queue:
            key, cause, step, distance = queue.popleft()
            if cause not in self._next[key] and len(self._next[key]) <= MAX_CHAINS:
                self._next[key][cause] = step, distance
                queue.extend((user, cause, key, distance + 1) for user in self._users[key])

    def of(self, node: Node) -> list[Chain]:
        """A shortest one to each cause, nearest first. More than `MAX_CHAINS` means that some are missing."""
        starts: dict[str, str] = {}
        for key in node.declarations:
            starts.update({cause: key for cause in self._next[key] if cause not in starts or cause == key})
        return [self._chain(key, cause) for cause, key in starts.items()][: MAX_CHAINS + 1]

    def likely(self, node: Node) -> list[Chain]:
        """To the further causes that only a guess from the source reaches."""
        if not self._guessing or len(certain := self.of(node)) > MAX_CHAINS:
            return []
        reached = {chain.cause.key for chain in certain}
        return [chain for chain in self._guessing.of(node) if chain.cause.key not in reached]

    def blockers(self) -> tuple[list[Blocker], list[Blocker]]:
        """The holes and the extra axioms beneath the plan, those that most nodes rest on first."""
        holes, axioms = self._counted()
        if not self._guessing:
            return holes, axioms
        likely_holes, likely_axioms = self._guessing.blockers()
        return (
            _beside(holes, likely_holes, lambda blocker: blocker.declaration.key),
            _beside(axioms, likely_axioms, lambda blocker: blocker.name),
        )

    def _counted(self) -> tuple[list[Blocker], list[Blocker]]:
        own: dict[str, list[int]] = defaultdict(list)
        for number, node in enumerate(self._declared):
            for key in node.declarations:
                own[key].append(number)
        resting = gather(self._causes, self._users.__getitem__, lambda key: sum(1 << n for n in own[key]))
        holes = []
        axioms: dict[str, tuple[Declaration, int]] = {}
        for key in self._causes:
            declaration = self._known[key]
            if declaration.status in (Status.OPEN, Status.BROKEN) and resting[key]:
                holes.append(Blocker(declaration.name, declaration, resting[key].bit_count()))
            for axiom in own_axioms(declaration, self._known) if resting[key] else ():
                first, bits = axioms.get(axiom, (declaration, 0))
                axioms[axiom] = declaration if declaration.name == axiom else first, bits | resting[key]
        extra = [Blocker(axiom, first, bits.bit_count()) for axiom, (first, bits) in axioms.items()]
        return sorted(holes, key=_most_nodes_first), sorted(extra, key=_most_nodes_first)

    def _chain(self, key: str, cause: str) -> Chain:
        steps = list(self._steps(key, cause))
        declaration = self._known[cause]
        skipped = self._next[key][cause][1] - len(steps)
        return Chain(declaration, steps, skipped, own_axioms(declaration, self._known))

    def _steps(self, key: str, cause: str) -> Iterator[Declaration]:
        for _ in range(min(_MAX_STEPS, self._next[key][cause][1])):
            yield self._known[key]
            key = self._next[key][cause][0]


def _beside(
    certain: list[Blocker], guessed: list[Blocker], identity: Callable[[Blocker], str]
) -> list[Blocker]:
    """`guessed` counts the certain nodes too."""
    counts = Counter({identity(blocker): blocker.nodes for blocker in certain})
    both = [
        blocker._replace(nodes=counts[identity(blocker)], likely=blocker.nodes - counts[identity(blocker)])
        for blocker in guessed
    ]
    return sorted(both, key=_most_nodes_first)


def _most_nodes_first(blocker: Blocker) -> tuple[int, int, str]:
    return -blocker.nodes, -blocker.likely, blocker.name
