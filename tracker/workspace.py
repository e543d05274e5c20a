"""A project's readers and analysis put together. Nothing here runs Lean or the project's Python."""

from functools import cached_property

from msgspec.structs import replace

from tracker.analysis.dag.audit import audit
from tracker.analysis.dag.derived import disproved
from tracker.analysis.dag.guesses import beneath_with_guesses
from tracker.analysis.dag.missions import planned_missions, project_mission
from tracker.analysis.dag.outline import Outline
from tracker.analysis.dag.overview import add_overviews
from tracker.analysis.dag.pairing import attach_witnesses
from tracker.analysis.solutions.resolve import resolve_solutions
from tracker.analysis.status.declarations import Declarations
from tracker.analysis.status.lean_problems import freshness, lean_problems
from tracker.analysis.status.module_tables import ModuleTables
from tracker.analysis.status.unread_input import unread_input
from tracker.analysis.tasks.attempts import attach_attempts
from tracker.analysis.tasks.claims import attach_claims
from tracker.analysis.tasks.doubts import attach_former_doubts
from tracker.analysis.tasks.ranking import rank_tasks, unranked_tasks, vertex_of
from tracker.analysis.tasks.rules import apply_rules
from tracker.analysis.tasks.work import find_work
from tracker.lean.builds import log_evidence
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.store import KernelStore
from tracker.lean.lake.layout import Layout, read_layout
from tracker.lean.lake.log import BuildLog
from tracker.lean.source.index import SourceIndex
from tracker.model import Plan, Problem, Snapshot
from tracker.plans.discover import read_plans
from tracker.plans.statements.plan import read_statements
from tracker.plans.statements.records import Catalogue
from tracker.plans.steering import read_rules
from tracker.problems import in_order
from tracker.project import Project, no_lean_error
from tracker.store.cache import Cache


class Workspace:
    """Each part is read once, on first use. A `log` takes the place of the last build's."""

    def __init__(
        self, project: Project, *, log: BuildLog | None = None, cache: Cache | None = None, late: bool = False
    ) -> None:
        self.project = project
        self.cache = cache or Cache(project.cache_dir)
        self._given_log = log
        self._late = late

    def reopened(self) -> "Workspace":
        """The same project and cache, with the files as they are now."""
        return Workspace(self.project, cache=self.cache)

    @cached_property
    def layout(self) -> Layout:
        return read_layout(self.project, self.cache, late=self._late)

    @cached_property
    def sources(self) -> SourceIndex:
        return SourceIndex(self.layout.files, self.cache)

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.project, self.layout, self.sources, self.cache)

    @cached_property
    def statements(self) -> Catalogue:
        return read_statements(self.project, self.sources)

    @cached_property
    def plans(self) -> list[Plan]:
        plans = read_plans(self.project, self.sources, self.cache, self.statements)
        if not (plans or self.layout.lakefile or self.layout.files):
            raise no_lean_error(self.project)
        return plans

    @property
    def declarations(self) -> Declarations:
        return self._resolved[0]

    @cached_property
    def snapshot(self) -> Snapshot:
        bare, get = self.snapshot_without_texts, self.declarations.get
        in_file_order = sorted(bare.declarations)  # so that each file is lexed once
        filled = dict(zip(in_file_order, map(get, in_file_order), strict=True))
        with_texts = {
            key: replace(filled[key] or it, may_rest_on=it.may_rest_on)
            for key, it in bare.declarations.items()
        }
        return replace(bare, declarations=with_texts)

    @cached_property
    def snapshot_without_texts(self) -> Snapshot:
        """Its declarations lack their texts."""
        declarations, problems = self._resolved
        problems = [*self.layout.problems, *lean_problems(self.sources, self.kernel, self._log), *problems]
        problems += unread_input(self.project, self.layout, self.sources, self.kernel)
        if self.plans:
            missions, found = planned_missions(self.plans, declarations, self.sources.names)
            problems += found + audit(missions, declarations)
        else:
            missions = [project_mission(self.layout.name, declarations)]
        nodes = {node.full_id: node for mission in missions for node in mission.nodes}
        problems += attach_witnesses(self.project, self.cache, nodes, declarations)
        attach_former_doubts(self.cache, nodes, declarations, self.kernel.headers)
        named = beneath_with_guesses((key for it in nodes.values() for key in it.declarations), declarations)
        problems += apply_rules(read_rules(self.project), nodes, declarations, self.sources)
        work, numbers = find_work(nodes, named), {full_id: at for at, full_id in enumerate(nodes)}
        outline = Outline([vertex_of(node, numbers, work, named) for node in nodes.values()])
        add_overviews(missions, outline, numbers, named)
        tasks = list(unranked_tasks(nodes.values(), work, outline, numbers))
        rank_tasks(tasks, outline, numbers)
        attach_claims(self.cache, tasks, nodes)
        attach_attempts(self.inputs, tasks, nodes, named)
        return Snapshot(
            name=self.layout.name,
            missions=missions,
            nodes=nodes,
            declarations=named,
            totals=declarations.totals(),
            tasks=tasks,
            held=sorted(work.held),
            problems=in_order(problems),
            freshness=freshness(self.sources, self.kernel, self._log),
        )

    @cached_property
    def kernel(self) -> KernelStore:
        return KernelStore(self.inputs, self.cache)

    @cached_property
    def _log(self) -> log_evidence.LogEvidence:
        if self._given_log:
            return log_evidence.from_log(self._given_log, self.inputs)
        return log_evidence.load(self.inputs, self.cache)

    @cached_property
    def _resolved(self) -> tuple[Declarations, list[Problem]]:
        if not self.statements.statements:
            _ = self.plans  # refuses a folder that is no project
        tables = ModuleTables(self.inputs, self.kernel, self._log)
        solved, problems = resolve_solutions(self.statements, self.sources, self.kernel, Declarations(tables))
        solved.declarations.update(disproved(self.cache, Declarations(tables, solved)))
        return Declarations(tables, solved), problems
