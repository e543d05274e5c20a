"""The modules that an edit can reach, judged by the usual analysis as if they were the whole project."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, filterfalse
from typing import NamedTuple

from tracker.analysis.solutions.resolve import resolve_solutions
from tracker.analysis.status.declarations import Declarations
from tracker.analysis.status.module_tables import ModuleTables
from tracker.graphs import reachable
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.store import KernelStore
from tracker.lean.lake.log_evidence import LogEvidence
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration, Problem
from tracker.plans.statements.prove2me import add_prove2me
from tracker.plans.statements.records import Catalogue
from tracker.store.snapshot_rows import SnapshotRows, required
from tracker.update.edits import Edits, NotLocal
from tracker.update.ledger import Ledger, is_local

# A region may have so many modules, and this share of the project. Beyond that, it saves little.
_MODULES, _SHARE = 2000, 0.1


class Judged(NamedTuple):
    sources: SourceIndex
    catalogue: Catalogue
    declarations: Declarations
    given: dict[str, Declaration]  # the statements that the region only cites, as they are stored
    problems: list[Problem]


class Region:
    def __init__(self, edits: Edits, ledger: Ledger, rows: SnapshotRows) -> None:
        self.inside: set[int] = set()
        self.followed: set[int] = set()  # those of them whose importers are all inside
        self._edits, self._ledger, self._rows = edits, ledger, rows
        self._group_of = {module: group for group in edits.modules.index.groups for module in group}
        self.follow(edits.edited)
        for module in chain.from_iterable(edits.former_groups):
            self.follow(self._take_in(module))

    def follow(self, modules: Iterable[int]) -> None:
        """Takes them in, and all that imports them."""
        pending = list(modules)
        while pending:
            if (module := pending.pop()) not in self.followed:
                self.followed.add(module)
                pending += self._edits.modules.users(module)
                pending += self._take_in(module)

    def _take_in(self, module: int) -> list[int]:
        """With its group. Gives those to follow at once: a statement is followed if its verdict changes."""
        group = [] if module in self.inside else self._group_of[module]
        self.inside.update(group)
        self._check_size(len(self.inside))
        return [it for it in group if self._edits.modules[it].statement is None]

    def settle(self) -> Judged:
        """Grows until no statement at its border has another verdict than before."""
        while changed := self._changed(judged := self._judge()):
            wanted = 2 * len(self.inside)  # else a long chain takes a round for each link
            self.follow(changed)
            while len(self.inside) < wanted and self.inside != self.followed:
                self.follow(self.inside - self.followed)
        return judged

    def _changed(self, judged: Judged) -> list[int]:
        def to_users(it: Declaration | None) -> object:
            return it and (it.status, it.axioms, it.extra_axioms, it.reason, it.evidence, it.doubt)

        border = ((it, self._stated(it)) for it in self.inside - self.followed)
        verdict, stored = judged.declarations.verdict, self._rows.declaration
        return [module for module, key in border if to_users(verdict(key)) != to_users(stored(key))]

    def _judge(self) -> Judged:
        edits, known = self._edits, self._edits.modules
        present = [
            it for it in reachable(self.inside, lambda it: known[it].imports) if not known[it].is_deleted
        ]
        self._check_size(len(present))
        files = sorted(map(edits.source, present), key=lambda it: it.file)
        sources, catalogue = SourceIndex(files, edits.cache, known.index.size), Catalogue()
        inputs = Inputs(edits.project, replace(edits.layout, files=files), sources, edits.cache)
        kernel = KernelStore(inputs, edits.cache)
        add_prove2me(catalogue, sources, certain=True)
        stated = {self._stated(it) for it in present} - {""}
        if kernel.ever_read or catalogue.statements.keys() != stated or not is_local(sources):
            raise NotLocal
        cited = filter(None, map(self._stated, filterfalse(self.inside.__contains__, present)))
        given = {key: required(self._rows.declaration(key)) for key in cited}
        tables = ModuleTables(inputs, kernel, LogEvidence())
        solved, problems = resolve_solutions(catalogue, sources, kernel, Declarations(tables), given)
        return Judged(sources, catalogue, Declarations(tables, solved), given, problems)

    def _stated(self, module: int) -> str:
        number = self._edits.modules[module].statement
        return "" if number is None else self._ledger.keys[number]

    def _check_size(self, modules: int) -> None:
        if modules > _MODULES + _SHARE * len(self._edits.modules.numbers):
            raise NotLocal
