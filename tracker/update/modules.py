"""The graph of a project's modules, in numbers. An update loads the rows of the few that it looks at."""

from itertools import filterfalse

from msgspec import Struct

from tracker.lean.source.records import ModuleSummary
from tracker.model import Status
from tracker.plans.statements.prove2me import related_modules
from tracker.store.cache import Cache
from tracker.store.snapshot_rows import required
from tracker.store.table import Table


class ModuleRow(Struct, array_like=True, gc=False):
    name: str
    file: str
    test: bool
    size: int
    imports: tuple[int, ...] = ()
    importers: list[int] = []
    partners: tuple[int, ...] = ()  # a statement's possible solutions, or a solution's possible statements
    statement: int | None = None  # the number of the declaration that it states
    solves: int | None = None  # the module of its likeliest statement, if it declares a solution
    statuses: tuple[Status, ...] = ()
    is_empty: bool = False  # it declares nothing, as one that only gathers imports
    is_deleted: bool = False


class ModuleIndex(Struct, kw_only=True):
    names: list[str]  # by number; this and the next are empty for one that was deleted
    files: list[str]
    size: int  # of all files
    groups: list[list[int]] = []  # of modules that need each other, each after all that it needs
    foreign_imports: set[str] = set()
    rows: int  # how many the table has
    replaced: dict[int, ModuleRow] = {}  # by updates since


class ModuleGraph(dict[int, ModuleRow]):
    def __init__(self, index: ModuleIndex, cache: Cache, stamp: str) -> None:
        super().__init__(index.replaced)
        self.index = index
        self.numbers = dict(zip(index.names, range(len(index.names)), strict=True))
        self._table = Table(cache, "modules", ModuleRow, stamp, index.rows)

    def __missing__(self, number: int) -> ModuleRow:
        return self.setdefault(number, required(self._table.get(str(number))))

    def store_all(self) -> None:
        self._table.fill({str(number): it for number, it in self.items()})

    def note_replaced(self) -> None:
        self.index.replaced = {
            number: it for number, it in self.items() if it != self._table.get(str(number))
        }

    def needs(self, number: int) -> tuple[int, ...]:
        return self[number].imports + self[number].partners

    def users(self, number: int) -> list[int]:
        """Its importers, without those that only gather imports and would bring in the whole project."""
        return [it for it in self[number].importers if not self[it].is_empty or self[it].importers]

    def connect(self, number: int, summary: ModuleSummary) -> None:
        """Sets its edges. Partners are only added, since a former one must be judged again too."""
        own, numbers = self[number], self.numbers
        targets, prefix = related_modules(own.name, summary)
        self.index.foreign_imports.update(filterfalse(numbers.__contains__, summary.imports))
        imports = [numbers[name] for name in summary.imports if name in numbers]
        if prefix:  # an export's files leave it out of their imports
            unstated = filterfalse(self._is_statement, summary.imports)
            imports += [numbers[prefix + name] for name in unstated if self._is_statement(prefix + name)]
        for imported in own.imports:
            self[imported].importers.remove(number)
        own.imports = tuple(imports)
        for imported in imports:
            self[imported].importers.append(number)
        for target in map(numbers.get, targets):
            if target is not None and target not in own.partners:
                own.partners += (target,)
                self[target].partners += (number,)

    def _is_statement(self, name: str) -> bool:
        return name in self.numbers and self[self.numbers[name]].statement is not None
