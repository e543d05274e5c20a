"""Putting a region's results in the place of the stored ones, and ranking the whole again."""

from collections import Counter
from heapq import nlargest
from operator import attrgetter

from msgspec.structs import replace

from tracker.analysis.dag.overview import LEADING_GOALS, prominence_of
from tracker.analysis.status.chains import beneath
from tracker.analysis.tasks.claims import attach_claims
from tracker.analysis.tasks.ranking import rank_tasks, unranked_tasks, vertex_of
from tracker.analysis.tasks.work import find_work
from tracker.graphs import closure
from tracker.lean.names import split_key
from tracker.model import Declaration, Goal, Role, Status, Task, worst_first
from tracker.problems import in_order
from tracker.store.snapshot_rows import SnapshotRows, required
from tracker.update.edits import Edits
from tracker.update.ledger import NO_NODE, Ledger
from tracker.update.nodes import RegionNodes
from tracker.update.region import Region


def update_rows(edits: Edits, ledger: Ledger, rows: SnapshotRows) -> None:
    """Changes the rows and the ledger in memory. After an error, neither is of any use."""
    before = ledger.graph(size := len(ledger.keys))
    update = _Update(edits, ledger, rows)
    update.count_modules()
    update.replace_problems()
    has_new_tasks = update.replace_nodes(update.replace_declarations())
    # The ledger does not hold the axioms that are shown beside a goal.
    shows_axioms = any(it.status == Status.AXIOMATIC for it in rows.overview.missions[0].leading_goals)
    if has_new_tasks or shows_axioms or ledger.graph(size) != before:
        update.rank()
        update.sum_up()


class _Update:
    def __init__(self, edits: Edits, ledger: Ledger, rows: SnapshotRows) -> None:
        self._edits, self._ledger, self._rows = edits, ledger, rows
        self._numbers = {key: at for at, key in enumerate(self._ledger.keys)}
        self._region = region = Region(edits, ledger, rows)
        while True:
            self._judged = region.settle()
            self._nodes = RegionNodes(edits, ledger, region, self._judged, self._numbers)
            if not self._nodes.to_follow:
                break
            region.follow(self._nodes.to_follow)
        self._inside = [self._edits.modules[it] for it in region.inside]
        self._changed: set[int] = set()  # vertices
        self._node_numbers: dict[str, int] = {}  # by full id, once the nodes are replaced

    def count_modules(self) -> None:
        overview, judged, numbers = self._rows.overview, self._judged, self._edits.modules.numbers
        solves = {it.module: numbers[split_key(it.targets[0])[0]] for it in judged.catalogue.solutions}
        totals = Counter(overview.totals)
        for it in self._inside:
            statuses = () if it.is_deleted else judged.declarations.statuses(it.name)
            if not it.test:
                totals.subtract(it.statuses)
                totals.update(statuses)
            it.statuses, it.solves = statuses, None if it.is_deleted else solves.get(it.name)
            it.is_empty = it.is_deleted or not (statuses or judged.sources.summary(it.name).examples)
        overview.totals = worst_first(totals)
        overview.freshness.modules += self._edits.added_modules
        self._edits.modules.note_replaced()

    def replace_problems(self) -> None:
        overview, files = self._rows.overview, {it.file for it in self._inside}
        kept = [it for it in overview.problems if it.file not in files]
        overview.problems = in_order(kept + [it for it in self._judged.problems if it.file in files])

    def replace_declarations(self) -> dict[str, Declaration]:
        """Gives those of the region and all that they rest on directly."""
        judged = self._judged
        listed = (judged.declarations.in_module(it.name) for it in self._inside if not it.is_deleted)
        keys = [*(it.key for some in listed for it in some), *self._nodes.places]
        found = beneath(keys, lambda key: None if key in judged.given else judged.declarations.verdict(key))
        self._changed.update(self._ledger.enter(found, self._numbers))
        for declaration in found.values():
            self._rows.put_declaration(declaration)
        return found | judged.given

    def replace_nodes(self, declarations: dict[str, Declaration]) -> bool:
        """Tells whether their tasks differ from before."""
        ledger, rows, vertices = self._ledger, self._rows, self._ledger.outline.vertices
        nodes = {it.full_id: it for it in (*self._nodes.declared, *self._nodes.undeclared)}
        former = {vertices[it].full_id for it in self._nodes.replaced}
        for number in self._nodes.replaced:
            vertices[number] = NO_NODE
            del ledger.places[number]
        for full_id in former - nodes.keys():
            rows.drop_node(full_id)
        ledger.places |= {self._numbers[key]: place for key, place in self._nodes.places.items()}
        numbers = self._node_numbers = {it.full_id: at for at, it in enumerate(vertices)}
        numbers |= {full_id: self._numbers[it.declarations[0]] for full_id, it in nodes.items()}
        for node in self._nodes.declared:
            node.plan.role = self._role(self._edits.modules.numbers[split_key(node.declarations[0])[0]])
        work = find_work(nodes, declarations)
        for full_id, node in nodes.items():
            vertices[number := numbers[full_id]] = vertex_of(node, numbers, work, declarations)
            rows.put_node(ledger.place(number), node)
            self._changed.add(number)
        self._recast_cited()
        ledger.outline.regroup(self._changed)
        tasks = list(unranked_tasks(nodes.values(), work, ledger.outline, numbers))
        attach_claims(self._edits.cache, tasks, nodes)
        return self._replace_tasks(former | nodes.keys(), tasks)

    def rank(self) -> None:
        tasks, numbers = self._rows.overview.tasks, self._node_numbers
        tasks.sort(key=lambda it: self._ledger.place(numbers[it.node]))
        rank_tasks(tasks, self._ledger.outline, numbers)

    def sum_up(self) -> None:
        outline, mission = self._ledger.outline, self._rows.overview.missions[0]
        statements = outline.vertices[: sum(mission.counts.values())]
        mission.progress = mission.counts = worst_first(Counter(it.status for it in statements))
        mission.outside_plan = sum(outline.vertices[it].outside_plan for it in self._ledger.places)
        goals = [at for at, it in enumerate(statements) if it.role == "goal"]
        mission.goals = len(goals)
        if len(goals) > LEADING_GOALS:
            goals = nlargest(LEADING_GOALS, goals, key=prominence_of(outline).__getitem__)
        mission.leading_goals = list(map(self._goal, goals))

    def _replace_tasks(self, nodes: set[str], tasks: list[Task]) -> bool:
        """Equal tasks keep their ranks."""
        overview = self._rows.overview
        former = [replace(it, unlocks=0, waiting=0) for it in overview.tasks if it.node in nodes]
        if sorted(former, key=attrgetter("node")) == sorted(tasks, key=attrgetter("node")):
            return False
        overview.tasks = tasks + [it for it in overview.tasks if it.node not in nodes]
        return True

    def _recast_cited(self) -> None:
        """A statement beyond the region changes its role with its first citation, or the loss of its last."""
        known, vertices = self._edits.modules, self._ledger.outline.vertices
        cited = self._edits.former_imports.union(*(known[it].imports for it in self._edits.edited))
        for module in cited - self._region.inside:
            number = known[module].statement
            if number is not None and (role := self._role(module)) != vertices[number].role:
                node = required(self._rows.node(vertices[number].full_id))
                vertices[number] = replace(vertices[number], role=role)
                self._rows.put_node(
                    self._ledger.place(number), replace(node, plan=replace(node.plan, role=role))
                )

    def _role(self, module: int) -> Role:
        solved = (self._edits.modules[it].solves for it in self._edits.modules.users(module))
        return "milestone" if any(it not in (None, module) for it in solved) else "goal"

    def _goal(self, number: int) -> Goal:
        ledger, vertex = self._ledger, self._ledger.outline.vertices[number]
        below: list[str] = []
        if vertex.status == Status.CONDITIONAL:
            holes = ledger.holes & closure([number], ledger.rests_on.__getitem__)
            below = [split_key(ledger.keys[it])[1] for it in holes]
        elif vertex.status == Status.AXIOMATIC:
            below = [*required(self._rows.declaration(ledger.keys[number])).extra_axioms]
        return Goal(vertex.full_id.partition("/")[2], vertex.status, sorted(below))
