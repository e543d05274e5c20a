"""What the search box of every page can find."""

from collections.abc import Iterable, Iterator

from tracker.model import Node, Snapshot
from tracker.reports.looks import LOOKS
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.site.addresses import ROOT, node_page
from tracker.reports.site.definitions import Definitions
from tracker.reports.site.prose import SiteProse
from tracker.reports.site.reading import ReadingPages
from tracker.reports.site.script_data import script


def search_index(
    snapshot: Snapshot,
    prose: SiteProse,
    reading: ReadingPages | None,
    definitions: Definitions,
    places: Iterable[tuple[str, str, str]],
) -> str:
    """`places` are the kind, the title and the page of the missions and their parts."""
    nodes = sorted(snapshot.nodes.values(), key=lambda node: not node.declared)
    rows = [{"kind": kind, "label": title, "page": page} for kind, title, page in places]
    rows += _places_in_the_text(reading) if reading else []
    rows += [
        {
            "kind": f"definition · {definition.module}",
            "label": definition.name,
            "lean": definition.name,
            "page": definitions.address(definition).removeprefix(ROOT),
        }
        for listed in definitions.pages(snapshot.nodes.values()).values()
        for definition in listed
    ]
    signs = {status: look.sign for status, look in LOOKS.items()}
    return script(
        "searchIndex", {"signs": signs, "nodes": [_node(it, prose) for it in nodes], "places": rows}
    )


def _node(node: Node, prose: SiteProse) -> dict[str, str]:
    number = plain_text(prose.of_mission(node.mission).number(node))
    return {
        "id": node.full_id,
        "label": prose.label(node),
        "lean": " ".join(node.plan.lean),
        "status": node.status,
        "page": node_page(node),
        **({"number": number} if number else {}),
    }


def _places_in_the_text(reading: ReadingPages) -> Iterator[dict[str, str]]:
    for kind, number, title, address in reading.places():
        row = {"kind": kind, "label": title or number, "page": address.removeprefix(ROOT)}
        yield row | ({"number": number} if number else {})
