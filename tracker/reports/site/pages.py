"""Every file of the site."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from tracker.errors import InputError
from tracker.model import Mission, Snapshot
from tracker.plans.blueprint.records import PLAN_ID as BLUEPRINT
from tracker.reports.badges import badge_markdown, badges
from tracker.reports.console import place, plural
from tracker.reports.graph.view import is_folded
from tracker.reports.looks import LOOKS, SETTLED, WITNESS_LOOKS
from tracker.reports.progress import project_progress
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.publish import file_name
from tracker.reports.relations import Relations
from tracker.reports.site import charts, commands
from tracker.reports.site.addresses import ROOT, link_to, mission_page, node_page
from tracker.reports.site.chains import MAX_CHAINS, Chains
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.site.graphs import Graphs
from tracker.reports.site.highlight import highlight
from tracker.reports.site.lookup import NodeLookup
from tracker.reports.site.prose import SiteProse, breakable, shown_source, web_address, with_code
from tracker.reports.site.reading import Reading
from tracker.reports.site.templating import Templates
from tracker.reports.tasks.facts import VERBS, usable_name

MAX_NODE_PAGES = 20_000  # at up to 30 kB each, they stay within the gigabyte that GitHub Pages takes
_MAX_WARNINGS = 5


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
        self._reading = facts.book and Reading(
            snapshot,
            facts.book,
            facts,
            prose.of_mission(BLUEPRINT),
            lambda node: self._templates.macro("parts.html", "status_link")(node),
        )
        self._graphs = Graphs(snapshot, prose.label, lambda *heading: plain_text(prose.heading(*heading)))
        self._templates = Templates(overrides, self._shared())

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        page = self._templates.page
        yield from self._templates.assets()
        yield "assets/nodes.js", self._search_index()
        for node in self._paged:
            yield page(node_page(node), "node.html", node=node)
        if reading := self._reading:
            yield from reading.figures.items()
            yield page(reading.front.page, "contents.html")
            yield from (page(it.page, "chapter.html", chapter=it) for it in reading.chapters)
            if reading.entries:
                yield page(reading.bibliography_page, "bibliography.html")
        for mission in self._snapshot.missions:
            yield from self._mission_pages(mission)
        yield page("tasks.html", "tasks.html")
        yield page("start.html", "start.html")
        # Last, so that it is the last to be replaced.
        yield page(
            "index.html",
            "overview.html",
            progress=project_progress(self._snapshot),
            history=charts.burn_up(self._facts.history),
            badges=badges(self._snapshot),
        )

    def warnings(self) -> list[str]:
        """Once the files are made."""
        failed = [each for mission in self._snapshot.missions for each in self._prose.problems(mission)]
        messages = [f"{place(each.file, each.line)}: {each.message}" for each in failed[:_MAX_WARNINGS]]
        if len(failed) > _MAX_WARNINGS:
            messages.append(f"and {len(failed) - _MAX_WARNINGS:,} more; see the mission pages")
        return self._templates.unused_overrides() + messages

    def _mission_pages(self, mission: Mission) -> Iterator[tuple[str, str]]:
        page = partial(self._templates.page, mission=mission)
        if lemmas := [node for node in mission.nodes if is_folded(node)]:
            yield page(mission_page(mission.id, "lemmas"), "lemmas.html", lemmas=lemmas)
        first, *others = self._graphs.tabs[mission.id]
        for tab in others:
            yield page(tab.page, "graph.html", tab=tab, picture=self._graphs.picture(mission, tab))
        # After the others, since it lists the formulas that failed on them.
        picture = self._graphs.picture(mission, first)
        yield page(first.page, "mission.html", tab=first, picture=picture, lemmas=len(lemmas))

    def _search_index(self) -> str:
        """A script, because a page opened from disk may not fetch JSON."""
        home = self._graphs.home
        rows = [
            {
                "id": node.full_id,
                "label": self._prose.label(node),
                "lean": " ".join(node.plan.lean),
                "status": node.status,
                "page": node_page(node),
                "graph": home[node.full_id].page if node.full_id in home else "",
            }
            for node in sorted(self._snapshot.nodes.values(), key=lambda node: not node.declared)
        ]
        signs = {status: look.sign for status, look in LOOKS.items()}
        index = json.dumps({"signs": signs, "nodes": rows}, separators=(",", ":"))
        return "window.searchIndex = {};\n".format(index.replace("<", "\\u003c"))

    def _shared(self) -> dict[str, Any]:
        snapshot, facts = self._snapshot, self._facts
        return {
            "snapshot": snapshot,
            "project": facts,
            "lookup": NodeLookup(snapshot),
            "relations": Relations(snapshot),
            "chains": Chains(snapshot),
            "graphs": self._graphs,
            "prose": self._prose,
            "reading": self._reading,
            "root": ROOT,
            "looks": LOOKS,
            "witness_looks": WITNESS_LOOKS,
            "settled": SETTLED,
            "verbs": VERBS,
            "max_chains": MAX_CHAINS,
            "shown_source": partial(shown_source, facts),
            "clone_commands": commands.clone_commands(facts),
            "build_commands": commands.build_commands(facts),
            "set_up_commands": partial(commands.set_up_commands, facts),
            **{
                function.__name__: function
                for function in (
                    *(badge_markdown, breakable, charts.tightness, commands.check_commands, file_name),
                    *(highlight, link_to, mission_page, place, plain_text, plural),
                    *(usable_name, web_address, with_code),
                )
            },
        }
