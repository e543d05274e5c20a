"""What an update needs of the whole project, in numbers, so that it loads in a moment."""

from collections.abc import Mapping
from itertools import filterfalse

from msgspec import Struct

from tracker.analysis.dag.outline import Outline, Vertex
from tracker.graphs import components, reachable
from tracker.lean.lake.log_evidence import was_built
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Snapshot, Status
from tracker.plans.blueprint.plan import may_hold_blueprint
from tracker.plans.mission_file import FILE_NAME
from tracker.plans.statements.records import PLAN_ID
from tracker.plans.steering import read_rules
from tracker.store.snapshot_rows import NodePlace
from tracker.update.modules import ModuleGraph, ModuleIndex, ModuleRow
from tracker.witness.written.discover import witness_files
from tracker.workspace import Workspace

# Nodes are sorted first by these groups, then by their own number, their first user's, or their file.
DECLARED, DISCOVERED, OUTSIDE_PLAN = range(3)


class Ledger(Struct, kw_only=True):
    """Declarations are numbered as the outline's vertices. One that is no node has a vertex without an id."""

    modules: ModuleIndex
    outline: Outline
    places: dict[int, NodePlace]  # of the undeclared nodes
    keys: list[str]
    rests_on: list[tuple[int, ...]] = []
    holes: set[int] = set()

    def place(self, number: int) -> NodePlace:
        return self.places.get(number) or (DECLARED, number, 0)

    def graph(self, size: int) -> object:
        """A copy of what ranks and goals are worked out from, to compare with a later one.

        A declaration past `size` matters only if it is a node or an earlier one rests on it, which both show.
        """
        return self.outline.vertices[:size], self.rests_on[:size], {*self.holes}, {**self.places}

    def enter(self, declarations: Mapping[str, Declaration], numbers: dict[str, int]) -> list[int]:
        """Records what they rest on. Gives the numbers of the new ones, which `numbers` gains."""
        first = len(self.keys)
        for key in filterfalse(numbers.__contains__, declarations):
            numbers[key] = len(self.keys)
            self.keys.append(key)
            self.outline.vertices.append(NO_NODE)
        self.rests_on += [()] * (len(self.keys) - len(self.rests_on))
        for key, it in declarations.items():
            self.rests_on[numbers[key]] = tuple(map(numbers.__getitem__, it.rests_on))
            (self.holes.add if it.status == Status.OPEN else self.holes.discard)(numbers[key])
        return list(range(first, len(self.keys)))


NO_NODE = Vertex(full_id="", status=Status.PROVED)


def ledger_of(workspace: Workspace, stamp: str) -> Ledger | None:
    """None unless the project is of the kind that can be updated. Stores its modules' rows under `stamp`."""
    if not _is_plain(workspace):
        return None
    snapshot, outline = workspace.snapshot_without_texts, workspace.outline
    keys = [node.declarations[0] for node in snapshot.nodes.values()]
    numbers = {key: at for at, key in enumerate(keys)}
    ledger = Ledger(
        modules=_stored_modules(workspace, numbers, stamp),
        outline=Outline([*outline.vertices], [*outline.groups]),
        places=_places(snapshot, outline),
        keys=keys,
    )
    ledger.outline.groups += ([it] for it in ledger.enter(snapshot.declarations, numbers))
    return ledger


def _stored_modules(workspace: Workspace, numbers: Mapping[str, int], stamp: str) -> ModuleIndex:
    sources, statements = workspace.sources, workspace.statements.statements
    files = sources.files.values()
    index = ModuleIndex(
        names=[*sources.files], files=[it.file for it in files], size=sources.whole_size, rows=len(files)
    )
    modules = ModuleGraph(index, workspace.cache, stamp)
    modules |= zip(
        modules.numbers.values(),
        (ModuleRow(it.module, it.file, it.test, it.size) for it in files),
        strict=True,
    )
    for key, statement in statements.items():
        modules[modules.numbers[statement.module]].statement = numbers[key]
    for solution in workspace.statements.solutions:
        solves = modules.numbers[statements[solution.targets[0]].module]
        modules[modules.numbers[solution.module]].solves = solves
    for number, module in modules.items():
        modules.connect(number, summary := sources.summary(module.name))
        module.statuses = workspace.declarations.statuses(module.name)
        module.is_empty = not (module.statuses or summary.examples)
    index.groups = list(components(modules, modules.needs))
    modules.store_all()
    return index


def _is_plain(workspace: Workspace) -> bool:
    """Whether statements are its only plan, and sources its only evidence. So no update says `proved`."""
    project, sources, catalogue = workspace.project, workspace.sources, workspace.statements
    return (
        [it.kind for it in workspace.plans] == ["statements"]
        and not (was_built(workspace.cache) or workspace.kernel.ever_read or catalogue.has_challenges)
        and not (project.missions_dir / PLAN_ID / FILE_NAME).exists()
        and not (witness_files(project.root) or read_rules(project))
        and is_local(sources)
    )


def is_local(sources: SourceIndex) -> bool:
    """Whether nothing in these modules has an effect beyond the modules that need them."""
    defines_commands = any(sources.summary(module).own_commands for module in sources.files)
    return not (sources.problems or defines_commands or may_hold_blueprint(sources))


def _places(snapshot: Snapshot, outline: Outline) -> dict[int, NodePlace]:
    nodes, places = list(snapshot.nodes.values()), dict[int, NodePlace]()
    unplaced = {at for at, node in enumerate(nodes) if not node.declared}

    def lemmas(number: int) -> set[int]:
        return unplaced.intersection(outline.vertices[number].actual_uses)

    for user in range(len(nodes) - len(unplaced)) if unplaced else ():
        for number in reachable(lemmas(user), lemmas):
            places[number] = DISCOVERED, user, number
            unplaced.remove(number)
    return places | {it: (OUTSIDE_PLAN, nodes[it].plan.file, it) for it in unplaced}
