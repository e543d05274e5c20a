"""A blueprint's reading pages: its contents, its chapters and its bibliography."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from tracker.model import Node, Snapshot, Status
from tracker.plans.blueprint.book import Book
from tracker.plans.blueprint.records import PLAN_ID
from tracker.reports.graph.view import tally
from tracker.reports.progress import in_bar_order
from tracker.reports.prose.figures import Figures
from tracker.reports.prose.mission_prose import MissionProse
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.prose.typesetter import Chapter, Surroundings
from tracker.reports.site.addresses import ROOT, link_to, mission_page
from tracker.reports.site.facts import ProjectFacts


@dataclass(frozen=True, eq=False)
class ReadingPage:
    page: str
    number: Markup
    title: Markup
    part: Markup  # the heading of the part that it opens
    sections: list[tuple[str, Markup]]  # anchors and headings
    counts: dict[Status, int]
    html: Callable[[], Markup]


class ReadingPages:
    def __init__(
        self,
        snapshot: Snapshot,
        book: Book,
        facts: ProjectFacts,
        prose: MissionProse,
        draw_status: Callable[[Node], str],
    ) -> None:
        self.mission = next(it for it in snapshot.missions if it.id == PLAN_ID)
        self._nodes = nodes = {node.id: node for node in self.mission.nodes if node.declared}
        self._prose = prose
        figures = Figures(facts.read_file, ROOT)
        prose.typeset(
            book,
            Surroundings(
                chapter_page=lambda name: ROOT + mission_page(PLAN_ID, name or "contents"),
                node_page=lambda node: link_to(nodes[node]),
                node_status=lambda node: (nodes[node].status, draw_status(nodes[node])),
                figures=figures,
                read_file=facts.read_file,
                bibliographies=facts.bibliographies,
            ),
        )
        assert prose.typesetter
        self._targets = prose.typesetter.node_targets
        self._landmarks = prose.typesetter.landmarks
        self.figures = figures.files
        self.front, *self.chapters = map(self._page, prose.typesetter.chapters)
        self.authors = prose.fill(prose.typesetter.authors, "title")
        bibliography = prose.typesetter.bibliography
        self.bibliography_page = bibliography.page.removeprefix(ROOT)
        self.entries = [
            (it.anchor, Markup(it.label), prose.fill(it.text, "excerpt"))
            for it in bibliography.entries.values()
        ]

    def place_of(self, node: Node) -> tuple[Markup, str] | None:
        """What the text calls the node, and the address of its statement there."""
        target = self._targets.get(node.id) if self._nodes.get(node.id) is node else None
        if target is None:
            return None
        return self._prose.fill(f"{target.caption} {target.number}".strip(), "title"), target.address(
            "chapter"
        )

    def places(self) -> Iterator[tuple[str, str, str, str]]:
        """The kind, the number, the title and the address of each heading, remark and the like."""
        pages = {ROOT + page.page for page in (self.front, *self.chapters)}
        for target in self._landmarks:
            caption, number, title = (
                plain_text(self._prose.fill(html, "title"))
                for html in (target.caption, target.number, target.title)
            )
            if target.page in pages:
                yield caption.lower(), number and f"{caption} {number}", title, target.address("chapter")

    def neighbours(self, chapter: ReadingPage) -> tuple[ReadingPage | None, ReadingPage | None]:
        pages = [None, *self.chapters, None]
        position = pages.index(chapter)
        return pages[position - 1], pages[position + 1]

    def _page(self, chapter: Chapter) -> ReadingPage:
        def line(html: str) -> Markup:
            return self._prose.fill(html, "title")

        return ReadingPage(
            page=chapter.page.removeprefix(ROOT),
            number=line(chapter.heading.number if chapter.heading else ""),
            title=line(chapter.heading.title if chapter.heading else "") or Markup("Untitled"),
            part=line(chapter.part),
            sections=[(it.anchor, line(f"{it.number} {it.title}".strip())) for it in chapter.sections],
            counts=in_bar_order(tally([self._nodes[it] for it in dict.fromkeys(chapter.nodes)])),
            html=lambda: self._prose.fill(chapter.html, "chapter"),
        )
