"""The `statements` plan, and the modules that must be built for a statement's status."""

from collections import Counter

from msgspec.structs import replace

from tracker.graphs import reachable
from tracker.lean.source.index import SourceIndex
from tracker.model import Plan, PlannedNode
from tracker.plans.statements.comparator import add_comparator
from tracker.plans.statements.prove2me import add_prove2me, read_header
from tracker.plans.statements.records import PLAN_ID, Catalogue
from tracker.project import Project


def read_statements(project: Project, sources: SourceIndex) -> Catalogue:
    catalogue = Catalogue()
    add_prove2me(catalogue, sources)
    add_comparator(catalogue, project, sources)
    return catalogue


def statements_plan(catalogue: Catalogue) -> Plan:
    """Every statement is a node, and those that no solution imports are the goals."""
    repeats = Counter(statement.name for statement in catalogue.statements.values())
    imported = {key for it in catalogue.solutions for key in it.imports if key != it.targets[0]}
    # To save memory, all nodes share the empty lists of this one. Nothing changes them in place.
    blank = PlannedNode(id="", role="goal", file="", line=0, marked_stated=True, infers_uses=True)
    nodes = [
        replace(
            blank,
            id=statement.name if repeats[statement.name] == 1 else key,
            role="milestone" if key in imported else "goal",
            file=statement.file,
            line=statement.line,
            lean=[key],
        )
        for key, statement in catalogue.statements.items()
    ]
    return Plan(id=PLAN_ID, kind="statements", file=nodes[0].file, title="Statements", nodes=nodes)


def named_statements(plan: Plan, catalogue: Catalogue) -> list[tuple[PlannedNode, str]]:
    """Each node that names a statement, with the statement's key."""
    keys = {statement.name: key for key, statement in catalogue.statements.items()}
    found = ((node, keys.get(name, name)) for node in plan.nodes for name in node.lean)
    return [(node, key) for node, key in found if key in catalogue.statements]


def complete(plan: Plan, catalogue: Catalogue, sources: SourceIndex) -> None:
    """Gives the nodes what their statements' headers say, and the plan the solutions to build."""
    named = named_statements(plan, catalogue)
    for node, key in named:
        module = catalogue.statements[key].module
        header = read_header(sources.summary(module).comment if module in sources.files else "")
        node.title = node.title or " ".join(header.get("title", "").split())
        node.statement = node.statement or header.get("statement", "")
        node.locator = node.locator or header.get("source", "")
        if "url" in header:
            node.see = node.see or header["url"].split()
        node.claimed_status = header.get("status", "")
    solving: dict[str, list[str]] = {}
    for solution in catalogue.solutions if named else ():
        for target in solution.targets:
            solving.setdefault(catalogue.statements[target].module, []).append(solution.module)

    def needs(module: str) -> list[str]:
        return [*solving.get(module, ()), *sources.imports[module]]

    plan.build_modules = reachable((catalogue.statements[key].module for _, key in named), needs)
