"""What an update needs of the whole project, in numbers, so that it loads in a moment."""

from collections.abc import Mapping
from itertools import filterfalse

from msgspec import Struct

from tracker.analysis.dag.outline import Outline, Vertex
from tracker.graphs import components, reachable
from tracker.lean.lake.log_evidence import was_built
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import ModuleSummary
from tracker.model import Declaration, Snapshot, Status
from tracker.plans.blueprint.plan import may_hold_blueprint
from tracker.plans.mission_file import FILE_NAME
from tracker.plans.statements.prove2me import related_modules
from tracker.plans.statements.records import PLAN_ID
from tracker.plans.steering import read_rules
from tracker.store.snapshot_rows import Place
from tracker.witness.written.discover import witness_files
from tracker.workspace import Workspace

# A node's place starts with one of these. Next is its number, that of its first user, or its file.
DECLARED, DISCOVERED, OUTSIDE_PLAN = range(3)


class Module(Struct, array_like=True, gc=False):
    name: str
    file: str
    test: bool
    size: int
    imports: tuple[int, ...] = ()
    partners: tuple[int, ...] = ()  # a statement's possible solutions, or a solution's possible statements
    statement: int | None = None  # the number of the one that it states
    solves: int | None = None  # the module of its likeliest statement, if it declares a solution
    statuses: tuple[Status, ...] = ()
    is_empty: bool = False  # it declares nothing, as one that only gathers imports
    is_deleted: bool = False


class Ledger(Struct, kw_only=True):
    """Declarations are numbered as the outline's vertices. One that is no node has a vertex without an id."""

    modules: list[Module]
    groups: list[list[int]]  # of modules that need each other, each after all that it needs
    foreign_imports: set[str]
    outline: Outline
    places: dict[int, Place]  # of the undeclared nodes
    keys: list[str]
    rests_on: list[tuple[int, ...]]
    holes: set[int]

    def needs(self, module: int) -> tuple[int, ...]:
        return self.modules[module].imports + self.modules[module].partners

    def place(self, number: int) -> Place:
        return self.places.get(number) or (DECLARED, number, 0)

    def connect(self, module: int, summary: ModuleSummary, numbers: Mapping[str, int]) -> None:
        """Sets its imports. Partners are only added, since a former one must be judged again too."""
        modules, own = self.modules, self.modules[module]
        targets, prefix = related_modules(own.name, summary)
        self.foreign_imports.update(filterfalse(numbers.__contains__, summary.imports))
        imports = list(map(numbers.get, summary.imports))
        for name, number in zip(summary.imports, imports[:], strict=True) if prefix else ():
            if number is None or modules[number].statement is None:  # an export's files leave out its prefix
                cited = numbers.get(prefix + name)
                imports += [cited] * (cited is not None and modules[cited].statement is not None)
        own.imports = tuple([it for it in imports if it is not None])
        for target in map(numbers.get, targets):
            if target is not None and target not in own.partners:
                own.partners += (target,)
                modules[target].partners += (module,)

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


def ledger_of(workspace: Workspace) -> Ledger | None:
    """None unless the project is of the kind that can be updated."""
    if not _is_plain(workspace):
        return None
    snapshot, sources, outline = workspace.snapshot_without_texts, workspace.sources, workspace.outline
    ledger = Ledger(
        modules=[Module(it.module, it.file, it.test, it.size) for it in sources.files.values()],
        groups=[],
        foreign_imports=set(),
        outline=Outline([*outline.vertices], [*outline.groups]),
        places=_places(snapshot, outline),
        keys=[node.declarations[0] for node in snapshot.nodes.values()],
        rests_on=[],
        holes=set(),
    )
    numbers = {key: at for at, key in enumerate(ledger.keys)}
    ledger.outline.groups += ([it] for it in ledger.enter(snapshot.declarations, numbers))
    statements, modules = workspace.statements.statements, {it: at for at, it in enumerate(sources.files)}
    for key, statement in statements.items():
        ledger.modules[modules[statement.module]].statement = numbers[key]
    for solution in workspace.statements.solutions:
        ledger.modules[modules[solution.module]].solves = modules[statements[solution.targets[0]].module]
    for number, module in enumerate(ledger.modules):
        ledger.connect(number, sources.summary(module.name), modules)
        module.statuses = workspace.declarations.statuses(module.name)
        module.is_empty = not (module.statuses or sources.declarations(module.name))
    ledger.groups = list(components(range(len(modules)), ledger.needs))
    return ledger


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


def _places(snapshot: Snapshot, outline: Outline) -> dict[int, Place]:
    nodes, places = list(snapshot.nodes.values()), dict[int, Place]()
    unplaced = {at for at, node in enumerate(nodes) if not node.declared}

    def lemmas(number: int) -> set[int]:
        return unplaced.intersection(outline.vertices[number].actual_uses)

    for user in range(len(nodes) - len(unplaced)) if unplaced else ():
        for number in reachable(lemmas(user), lemmas):
            places[number] = DISCOVERED, user, number
            unplaced.remove(number)
    return places | {it: (OUTSIDE_PLAN, nodes[it].plan.file, it) for it in unplaced}
