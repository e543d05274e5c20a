"""Every file of the site."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import msgpack

from tracker.analysis.dag.guesses import beneath_node, is_fully_known
from tracker.errors import InputError
from tracker.files import encode
from tracker.model import Mission, Node, Problem, Snapshot
from tracker.parallel import map_on_all_cores
from tracker.plans.blueprint.records import PLAN_ID as BLUEPRINT
from tracker.reports.badges import badge_markdown, badges
from tracker.reports.console import place, plural, printable
from tracker.reports.coverage import COVERAGE_MEANINGS, COVERAGE_WORDS, decided, has_begun
from tracker.reports.graph.view import is_folded
from tracker.reports.looks import LOOKS, SETTLED, WITNESS_LOOKS
from tracker.reports.progress import project_progress
from tracker.reports.prose.failures import Failure
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.publish import file_name
from tracker.reports.relations import Relations
from tracker.reports.site import charts, commands, script_data
from tracker.reports.site.addresses import ROOT, link_to, mission_page, node_page
from tracker.reports.site.chains import MAX_CHAINS, Chains
from tracker.reports.site.definitions import Definitions
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.site.findings import Findings, grouped_problems, problem_title, worst_coverage_first
from tracker.reports.site.graphs import Graphs, Tab
from tracker.reports.site.guides import Guide
from tracker.reports.site.highlight import highlight
from tracker.reports.site.lookup import NodeLookup
from tracker.reports.site.prose import SiteProse, breakable, web_address, with_code
from tracker.reports.site.reading import ReadingPages
from tracker.reports.site.recent import CHANGE_WORDS, with_refutations
from tracker.reports.site.search import search_index
from tracker.reports.site.standing import is_all_known, standing
from tracker.reports.site.templating import OVERRIDES, Templates
from tracker.reports.site.witness_code import models_and_bounds, other_notes, witness_code
from tracker.reports.tasks.facts import VERBS, first_tasks, usable_name

MAX_NODE_PAGES = 20_000  # at up to 30 kB each, they stay within the gigabyte that GitHub Pages takes
_MAX_WARNINGS = 5
_MAX_NAME = 40
_FEW_PAGES, _PAGES_IN_MEMORY = 60, 2000

Route = tuple[str, Callable[[], str | bytes]]  # a path in the site, and what makes its content


class SitePages:
    def __init__(self, snapshot: Snapshot, facts: ProjectFacts, overrides: Mapping[str, str]) -> None:
        self._paged = [node for node in snapshot.nodes.values() if not is_folded(node)]
        if len(self._paged) > MAX_NODE_PAGES:
            raise InputError(
                f"{len(self._paged):,} nodes are past the limit of {MAX_NODE_PAGES:,} for a site;"
                " narrow the project with `exclude` in obligations/config.toml"
            )
        self._snapshot = snapshot
        self._facts = facts
        self._prose = prose = SiteProse(snapshot, facts)
        self._reading = facts.book and ReadingPages(
            snapshot,
            facts.book,
            facts,
            prose.of_mission(BLUEPRINT),
            lambda node: self._templates.piece("parts.html", "status_link", node),
        )
        self._graphs = Graphs(snapshot, prose.label, lambda *heading: plain_text(prose.heading(*heading)))
        self._lookup = NodeLookup(snapshot, self._graphs.graph.edges, facts)
        self._definitions = Definitions(facts, self._lookup.node_of)
        self._guides = [Guide(file, text, facts) for file, text in facts.guides.items()]
        self._findings = Findings(snapshot)
        self._templates = Templates(overrides, self._shared())

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        """As `routes` makes them, but on all cores."""
        routes = list(self._independent_routes())
        failures = [self._prose.of_mission(it.id).failures for it in self._snapshot.missions]

        def make(route: Route) -> bytes:
            content = route[1]()
            return msgpack.encode((encode(content), [it.take() for it in failures]))

        taken = [[it.take() for it in failures]]
        made = map_on_all_cores(make, routes, worth_it=len(routes) > _FEW_PAGES, batch=_PAGES_IN_MEMORY)
        for (path, _), result in zip(routes, made, strict=True):
            content, failed = msgpack.decode(result, type=tuple[bytes, list[list[Failure]]])
            taken += [failed] * any(failed)
            yield path, content
        for failed in taken:  # in the pages' order, whichever process made them
            for own, some in zip(failures, failed, strict=True):
                own.extend(some)
        yield from ((path, make_last()) for path, make_last in self._last_routes())

    def routes(self) -> Iterator[Route]:
        """Listing them makes nothing."""
        yield from self._independent_routes()
        yield from self._last_routes()

    def _independent_routes(self) -> Iterator[Route]:
        snapshot, page, label = self._snapshot, self._page, self._prose.label
        for path, text in self._templates.assets():
            yield path, partial(str, text)
        yield "assets/whole-graph.js", partial(script_data.whole_graph, snapshot, self._graphs, label)
        for mission in snapshot.missions:  # early, since a large graph takes longer than any other page
            yield from self._mission_routes(mission)
        for node in self._paged:
            yield page(node_page(node), "node.html", node=node)
        if reading := self._reading:
            yield from ((path, partial(bytes, content)) for path, content in reading.figures.items())
            yield page(reading.front.page, "contents.html")
            yield from (page(it.page, "chapter.html", chapter=it) for it in reading.chapters)
            if reading.entries:
                yield page(reading.bibliography_page, "bibliography.html")
        yield page("tasks.html", "tasks.html")
        yield page("start.html", "start.html")
        if self._guides:
            yield page("about.html", "about.html")

    def _last_routes(self) -> Iterator[Route]:
        for mission in self._snapshot.missions:  # its page lists the formulas that failed on the others
            first, lemmas = self._graphs.tabs[mission.id][0], sum(map(is_folded, mission.nodes))
            yield first.page, partial(self._graph_page, mission, first, "mission.html", lemmas=lemmas)
        yield "index.html", self._overview
        yield "findings.html", self._findings_page
        yield "assets/nodes.js", self._search_index
        # Last, because only reading every statement tells which there are.
        for path, listed in self._definitions.pages(self._paged).items():
            yield self._page(path, "definitions.html", listed=listed)

    def warnings(self) -> list[str]:
        """Once the files are made."""
        failed = [each for mission in self._snapshot.missions for each in self._prose.problems(mission)]
        messages = [f"{place(each.file, each.line)}: {each.message}" for each in failed[:_MAX_WARNINGS]]
        if len(failed) > _MAX_WARNINGS:
            messages.append(f"and {len(failed) - _MAX_WARNINGS:,} more; see the mission pages")
        return self._templates.unused_overrides() + messages + list(self._gaps())

    def _gaps(self) -> Iterator[str]:
        """What the pages cannot say, and the maintainer can mend."""
        history = self._facts.history()
        if history.shallow_commits:
            yield (
                f"this clone is shallow, so the history has only {plural(history.shallow_commits, 'commit')};"
                " run `git fetch --unshallow`, or in a workflow check out with `fetch-depth: 0`"
            )
        if history.unread_commits:
            yield (
                f"this clone lacks the files of {plural(history.unread_commits, 'commit')}, which the history"
                " leaves out; clone without `--filter`"
            )
        if commands.UNKNOWN_SOURCE in self._templates.page("start.html", "start.html"):
            yield (
                f"start.html tells newcomers to `pip install {commands.UNKNOWN_SOURCE}`, since it is not"
                " known where this copy comes from; install it from GitHub, or fill the block `install` of"
                f" {OVERRIDES}/start.html"
            )

    def faults(self) -> list[Problem]:
        """Of reading and typesetting the plans, as far as their texts have been converted."""
        return [
            *(it for mission in self._snapshot.missions for it in mission.plan.problems),
            *self._prose.faults(),
        ]

    def _page(self, path: str, template: str, **values: Any) -> Route:
        return path, partial(self._templates.page, path, template, **values)

    def _overview(self) -> str:
        refuted, commits = with_refutations(self._facts, self._findings.false_nodes)
        return self._templates.page(
            "index.html",
            "overview.html",
            progress=project_progress(self._snapshot),
            history=charts.burn_up(self._facts.history().moments),
            refuted=refuted,
            commits=commits,
            badges=badges(self._snapshot),
        )

    def _findings_page(self) -> str:
        snapshot = self._snapshot
        in_prose = [problem for mission in snapshot.missions for problem in self._prose.problems(mission)]
        groups = grouped_problems(snapshot.problems + in_prose)
        return self._templates.page(
            "findings.html", "findings.html", progress=project_progress(snapshot), groups=groups
        )

    def _graph_page(self, mission: Mission, tab: Tab, template: str, **values: Any) -> str:
        goals = self._lookup.summaries[mission.id].goals
        picture = self._graphs.picture(
            tab, goals[0].full_id if goals and mission.plan.kind != "project" else ""
        )
        return self._templates.page(tab.page, template, mission=mission, tab=tab, picture=picture, **values)

    def _mission_routes(self, mission: Mission) -> Iterator[Route]:
        if lemmas := [node for node in mission.nodes if is_folded(node)]:
            yield self._page(
                mission_page(mission.id, "lemmas"), "lemmas.html", mission=mission, lemmas=lemmas
            )
        tabs = self._graphs.tabs[mission.id]
        for tab in tabs:
            if own := [node for node in tab.members if self._graphs.home[node.full_id] is tab]:
                yield script_data.panels_file(tab), partial(self._panels, own)
        for tab in tabs[1:]:
            yield tab.page, partial(self._graph_page, mission, tab, "graph.html")

    def _panels(self, nodes: list[Node]) -> str:
        panel = partial(self._templates.piece, "graph_parts.html", "panel")
        return script_data.script("panels", {node.full_id: printable(panel(node)) for node in nodes})

    def _search_index(self) -> str:
        places = []
        for mission in self._snapshot.missions:
            title = plain_text(self._prose.heading(mission, mission.title))
            places.append(("mission", title, mission_page(mission.id)))
            places += [("part of the graph", tab.title, tab.page) for tab in self._graphs.parts[mission.id]]
        return search_index(self._snapshot, self._prose, self._reading or None, self._definitions, places)

    def _shared(self) -> dict[str, Any]:
        snapshot, facts = self._snapshot, self._facts
        readme = next((it for it in self._guides if it.is_readme), None)
        return {
            "snapshot": snapshot,
            "site_name": readme.title if readme and 0 < len(readme.title) <= _MAX_NAME else snapshot.name,
            "readme": readme,
            "guides": self._guides,
            "definitions": self._definitions,
            "standing": partial(standing, snapshot, self._graphs.graph.edges),
            "beneath_node": lambda node: beneath_node(node, snapshot.declarations),
            "is_all_known": is_all_known(snapshot),
            "frontier": self._graphs.frontier,
            "findings": self._findings,
            "change_words": CHANGE_WORDS,
            "code_of": lambda result: witness_code(result, facts.witness_files.get(result.file, "")),
            "project": facts,
            "lookup": self._lookup,
            "relations": Relations(snapshot),
            "chains": Chains(snapshot),
            "graphs": self._graphs,
            "prose": self._prose,
            "reading": self._reading,
            "root": ROOT,
            "looks": LOOKS,
            "witness_looks": WITNESS_LOOKS,
            "coverage_words": COVERAGE_WORDS,
            "coverage_meanings": COVERAGE_MEANINGS,
            "settled": SETTLED,
            "verbs": VERBS,
            "max_chains": MAX_CHAINS,
            "clone_commands": commands.clone_commands(facts),
            "problem_commands": commands.problem_commands,
            "install_commands": commands.install_commands(facts),
            "build_commands": commands.build_commands(facts),
            "set_up_commands": partial(commands.set_up_commands, facts),
            **{
                function.__name__: function
                for function in (
                    *(badge_markdown, breakable, charts.tightness, commands.check_commands, file_name),
                    *(highlight, link_to, mission_page, place, plain_text, plural),
                    *(grouped_problems, is_fully_known, problem_title, worst_coverage_first),
                    *(first_tasks, models_and_bounds, other_notes),
                    *(decided, has_begun, usable_name, web_address, with_code),
                )
            },
        }
