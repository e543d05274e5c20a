"""Badges, as SVG and as endpoints for shields.io."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tracker.model import Snapshot, Status
from tracker.reports import markdown
from tracker.reports.console import printable
from tracker.reports.coverage import has_begun
from tracker.reports.progress import Progress, mission_progress, project_progress
from tracker.reports.publish import file_name, publish

_GREEN, _BLUE, _AMBER, _RED, _GREY = "17803d", "1668d8", "946c00", "c9252d", "6b7480"
_MAX_LABEL = 40


class Badge(NamedTuple):
    name: str  # its path without the suffix
    label: str
    message: str
    colour: str


def badges(snapshot: Snapshot) -> dict[str, list[Badge]]:
    """By mission id, with those of the whole project under the empty one."""
    all_compiled = snapshot.freshness.current == snapshot.freshness.modules
    found = {"": _three(project_progress(snapshot), "", "", all_compiled)}
    for mission in snapshot.missions:
        label = printable(" ".join(mission.id.split()))[:_MAX_LABEL]
        compiled = all(node.evidence == "kernel" for node in mission.nodes if node.declarations)
        folder = f"{file_name(mission.id)}/"
        progress = mission_progress(snapshot, mission)
        found[mission.id] = _three(progress, folder, f"{label} ", compiled and progress.checked)
    return found


def write_badges(snapshot: Snapshot, out: Path) -> None:
    publish((out, "badges", badge_files(badges(snapshot))))


def badge_files(found: dict[str, list[Badge]]) -> Iterator[tuple[str, str]]:
    import anybadge

    # anybadge looks for this optional package once per character, and with it rewrites `:name:` in our text.
    sys.modules.setdefault("emoji", None)  # type: ignore[arg-type]
    for badge in (badge for three in found.values() for badge in three):
        # anybadge fills its template by replacing `{{ name }}`, in our text too.
        label = badge.label.replace("{{", "{\u200b{")
        picture = anybadge.Badge(
            label, badge.message, default_color=f"#{badge.colour}", num_padding_chars=0.5
        )
        # It also numbers its badges, which would change a file whenever a mission is added.
        yield f"{badge.name}.svg", re.sub(r'(?<=["#])anybadge_\d+(?=[")])', "mask", picture.badge_svg_text)
        endpoint = {"schemaVersion": 1, "label": badge.label, "message": badge.message, "color": badge.colour}
        yield f"{badge.name}.json", json.dumps(endpoint) + "\n"


def badge_markdown(three: list[Badge], folder: str, leads_to: str = "") -> str:
    """`folder` is the address or path of the badges."""
    base = quote(folder.rstrip("/"), safe=":/%")
    pictures = [f"![{markdown.inline(badge.label)}]({base}/{badge.name}.svg)" for badge in three]
    return "\n".join(markdown.link(picture, leads_to) for picture in pictures)


def _three(progress: Progress, folder: str, prefix: str, compiled: bool) -> list[Badge]:
    holes = f"{progress.holes:,}" + ("" if compiled else " in source")
    hole_colour = _BLUE if progress.holes else _GREEN if compiled else _GREY
    return [
        Badge(f"{folder}progress", f"{prefix}progress", *_progress(progress)),
        Badge(f"{folder}holes", f"{prefix or 'all '}open holes", holes, hole_colour),
        Badge(f"{folder}witnesses", f"{prefix}witnesses", *_witnesses(progress)),
    ]


def _progress(progress: Progress) -> tuple[str, str]:
    counts = progress.counts
    apart = [Status.UNCHECKED] * progress.checked + [Status.CITED, Status.BROKEN]
    message = f"{progress.done:,}/{progress.total:,} {progress.verdict}"
    message += "".join(f", {counts[status]:,} {status}" for status in apart if status in counts)
    if Status.DISPROVED in counts:
        return f"{message}, {counts[Status.DISPROVED]:,} disproved", _RED
    if Status.BROKEN in counts:
        return message, _RED
    if not progress.checked:
        return message, _AMBER
    return message, _GREEN if progress.done == progress.total > 0 else _BLUE


def _witnesses(progress: Progress) -> tuple[str, str]:
    outcomes = progress.witnesses
    total, supported = sum(outcomes.values()), outcomes.get("supported", 0)
    if not has_begun(outcomes):
        return "none", _GREY
    failed = [
        f"{count:,} {name}" for name, count in outcomes.items() if name in ("refuted", "vacuous", "error")
    ]
    if failed:
        return ", ".join(sorted(failed)), _RED
    if all(name.startswith("not ") for name in outcomes):
        return f"{outcomes['not run']:,} not run", _GREY
    return f"{supported:,}/{total:,} supported", _GREEN if supported == total else _AMBER
