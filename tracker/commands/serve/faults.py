"""The faults in a plan's text that an author should see while editing it."""

from html import escape

from tracker.model import Problem
from tracker.problems import in_order
from tracker.reports.console import place, plural, printable
from tracker.reports.site.prose import with_code

MAX_SHOWN = 10

_BANNER = """<details id="faults" role="alert" open style="position: fixed; inset: auto 0 0; z-index: 100;
max-height: 40vh; overflow: auto; padding: .6rem 1rem; border-top: 3px solid #c01c28;
background: light-dark(#fff0f0, #3a181b); font-size: .9rem; overflow-wrap: anywhere">
<summary><b>{heading}</b></summary><ul style="margin: .3rem 0 0; padding-left: 1.2rem">{items}</ul></details>
"""


class FaultFilter:
    """Lets through every error. A lesser fault passes only if it is new, since there may be hundreds."""

    def __init__(self, at_start: list[Problem]) -> None:
        self._known = set(map(_identity, at_start))

    def __call__(self, faults: list[Problem]) -> list[Problem]:
        return in_order(it for it in faults if it.severity == "error" or _identity(it) not in self._known)


def banner(faults: list[Problem]) -> str:
    """HTML for the end of any page."""
    items = [
        f"<li><code>{escape(place(it.file, it.line))}</code>: {with_code(it.message)}</li>"
        for it in faults[:MAX_SHOWN]
    ]
    items += [f"<li>{rest}</li>"] if (rest := left_out(faults)) else []
    heading = f"{plural(len(faults), 'fault')} in the text"
    return printable(_BANNER.format(heading=heading, items="".join(items))) if faults else ""


def left_out(faults: list[Problem]) -> str:
    more = len(faults) - MAX_SHOWN
    return f"and {more:,} more; see the mission’s page" if more > 0 else ""


def _identity(fault: Problem) -> tuple[str, str, str]:
    """Without its line, which any edit above it changes."""
    return fault.code, fault.file, fault.message
