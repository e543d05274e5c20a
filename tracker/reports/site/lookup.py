"""What the pages look up about nodes and missions."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model import Declaration, Mission, Node, Problem, Snapshot
from tracker.reports.graph.edges import Edges, depths
from tracker.reports.progress import Progress, mission_progress
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.tasks.facts import TaskFacts, task_facts


class Summary(NamedTuple):
    progress: Progress
    goals: list[Node]  # the project's namesake, then those at the end of the longest chains
    ready: int  # tasks


class NodeLookup:
    def __init__(self, snapshot: Snapshot, edges: Edges, facts: ProjectFacts) -> None:
        self._snapshot = snapshot
        self.declarations = facts.declarations
        worked_on = {
            it.key: it for task in snapshot.tasks for it in facts.declarations(snapshot.nodes[task.node])
        }
        with_texts = replace(snapshot, declarations=snapshot.declarations | worked_on)
        self.tasks = list(task_facts(with_texts, snapshot.tasks))
        self.missions = {mission.id: mission for mission in snapshot.missions}
        self._tasks: dict[str, list[TaskFacts]] = defaultdict(list)
        for each in self.tasks:
            self._tasks[each.task.node].append(each)
        nodes = sorted(snapshot.nodes.values(), key=lambda node: -len(node.declarations))
        self._nodes = {key: node for node in nodes for key in node.declarations}
        self._problems: dict[str, list[Problem]] = defaultdict(list)  # by full id and by mission
        for problem in snapshot.problems:
            self._problems[self._mission_of(problem)].append(problem)
            if problem.node in snapshot.nodes:
                self._problems[problem.node].append(problem)
        depth = depths(edges)
        self.summaries = {mission.id: self._summary(mission, depth) for mission in snapshot.missions}
        blueprints = [it for it in snapshot.missions if it.plan.kind == "blueprint"]
        main = (blueprints or snapshot.missions) if blueprints or len(snapshot.missions) == 1 else []
        # Missions side by side have no main one.
        self.main_goal = next((goal for it in main for goal in self.summaries[it.id].goals), None)

    def node_of(self, declaration: Declaration) -> Node | None:
        """Of several, the one that names the fewest declarations."""
        return self._nodes.get(declaration.key)

    def tasks_of(self, node: Node) -> list[TaskFacts]:
        return self._tasks.get(node.full_id, [])

    def problems(self, subject: str) -> list[Problem]:
        """Of a node's full id, of a mission, or of the project as a whole under the empty name."""
        return self._problems.get(subject, [])

    def _mission_of(self, problem: Problem) -> str:
        if len(self.missions) == 1:
            return next(iter(self.missions))
        folder = problem.file.removeprefix("obligations/").partition("/")[0]
        mission = problem.node.partition("/")[0] or folder
        return mission if mission in self.missions else ""

    def _summary(self, mission: Mission, depth: dict[str, int]) -> Summary:
        goals = [node for node in mission.nodes if node.plan.role == "goal"]
        namesake = self._snapshot.name.lower()
        return Summary(
            mission_progress(self._snapshot, mission),
            sorted(
                goals,
                key=lambda node: (node.plan.goal_rank, node.id.lower() != namesake, -depth[node.full_id]),
            ),
            sum(facts.task.ready for node in mission.nodes for facts in self.tasks_of(node)),
        )
