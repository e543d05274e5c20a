"""The nodes of a region, as the analysis of the whole project would have named, ordered and linked them."""

from collections.abc import Iterator
from functools import cache

from tracker.analysis.dag.actual_edges import lemmas_beneath, link, naming, node_for, take_id
from tracker.analysis.dag.naming import Namer
from tracker.analysis.dag.outside_plan import unnamed_holes
from tracker.lean.names import split_key
from tracker.model import Node
from tracker.plans.statements.plan import complete, statements_plan
from tracker.plans.statements.records import PLAN_ID
from tracker.store.snapshot_rows import NodePlace
from tracker.update.edits import Edits
from tracker.update.ledger import DISCOVERED, OUTSIDE_PLAN, Ledger
from tracker.update.region import Judged, Region


class RegionNodes:
    """They hold only if `to_follow` is empty. It has the modules whose other users would see a change."""

    def __init__(
        self, edits: Edits, ledger: Ledger, region: Region, judged: Judged, numbers: dict[str, int]
    ) -> None:
        self._edits, self._ledger, self._region = edits, ledger, region
        self._judged, self._numbers = judged, numbers
        self.to_follow: set[int] = set()
        self.declared = list(self._statements())
        users = {numbers[node.declarations[0]] for node in self.declared}
        self.replaced = {
            number
            for number, (kind, user, _) in self._ledger.places.items()
            if (
                user in users
                if kind == DISCOVERED
                else self._module(self._ledger.keys[number]) in region.followed
            )
        }
        self._kept = {self._ledger.keys[it]: it for it in self._ledger.places.keys() - self.replaced}
        self._uses = cache(judged.declarations.uses)
        self.places = self._lemmas()  # by key
        self.undeclared = list(self._named())
        self._link()

    def _statements(self) -> Iterator[Node]:
        judged = self._judged
        if not judged.catalogue.statements:
            return
        plan, namer = statements_plan(judged.catalogue), Namer(judged.declarations, judged.sources.names)
        complete(plan, judged.catalogue, judged.sources)
        for planned in sorted(plan.nodes, key=lambda it: self._numbers[it.lean[0]]):
            if (key := planned.lean[0]) not in judged.given:
                planned.id = self._full_id(key).removeprefix(f"{PLAN_ID}/")
                yield namer.node(PLAN_ID, planned)

    def _lemmas(self) -> dict[str, NodePlace]:
        declarations, statements = self._judged.declarations, self._judged.catalogue.statements
        declarations.prepare_uses(node.declarations[0] for node in self.declared)
        before = {self._ledger.keys[it]: self._ledger.places[it] for it in self.replaced}
        places: dict[str, NodePlace] = {}
        for at, (user, it) in enumerate(lemmas_beneath(self.declared, statements, declarations, self._uses)):
            place = DISCOVERED, self._numbers[user.declarations[0]], at
            if it.key not in self._kept or place < self._ledger.places[self._kept[it.key]]:
                places[it.key] = place
        for at, it in enumerate(unnamed_holes({*statements, *places, *self._kept}, declarations)):
            if self._module(it.key) in self._region.followed:
                places[it.key] = OUTSIDE_PLAN, it.file, at
        for key in places.keys() | before.keys():
            if places.get(key, ())[:2] != before.get(key, ())[:2]:
                self._differs(key)
        return places

    def _named(self) -> Iterator[Node]:
        """Of the lemmas that share a name, the first in the whole project has it as its id."""
        ledger = self._ledger
        names = {split_key(key)[1] for key in (*self.places, *map(ledger.keys.__getitem__, self.replaced))}
        rivals = {key: ledger.places[it] for key, it in self._kept.items() if split_key(key)[1] in names}
        vertices = enumerate(ledger.outline.vertices if names else ())
        taken = {it.full_id for at, it in vertices if at not in ledger.places}
        for key, place in sorted((rivals | self.places).items(), key=lambda it: it[1]):
            node_id = take_id(key, PLAN_ID, taken)
            if f"{PLAN_ID}/{node_id}" != self._full_id(key):
                self._differs(key)
            if key in self.places and (declaration := self._judged.declarations.verdict(key)):
                node = node_for(declaration, PLAN_ID, node_id, "infrastructure", declared=False)
                node.outside_plan = place[0] == OUTSIDE_PLAN
                yield node

    def _link(self) -> None:
        statements = {key: [self._full_id(key)] for key in self._judged.catalogue.statements}
        link(self.declared, statements, self._uses)
        named = statements | {key: [self._full_id(key)] for key in self._kept} | naming(self.undeclared)
        link([*self.declared, *self.undeclared], named, self._uses)

    def _differs(self, key: str) -> None:
        self.to_follow |= {self._module(key)} - self._region.followed

    def _module(self, key: str) -> int:
        return self._edits.modules.numbers[split_key(key)[0]]

    def _full_id(self, key: str) -> str:
        """As stored."""
        return self._ledger.outline.vertices[self._numbers[key]].full_id if key in self._numbers else ""
