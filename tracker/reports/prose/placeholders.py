"""HTML with gaps, for what depends on text that comes later or on the page that shows it."""

import re
from collections.abc import Callable
from typing import Literal

from markupsafe import Markup

# A chapter's page, the node's own page, any other page, or a place that can take no link.
View = Literal["chapter", "node", "excerpt", "title"]

_GAP = re.compile("\ufdd1(\\d+)\ufdd1")
_RESERVED = re.compile("[\ufdd0-\ufdef]")  # noncharacters, which Unicode sets aside for such uses


def without_reserved(text: str) -> str:
    return _RESERVED.sub("\ufffd", text)


class Placeholders:
    def __init__(self) -> None:
        self._fillers: list[Callable[[View], str]] = []

    def hold(self, filler: Callable[[View], str]) -> str:
        self._fillers.append(filler)
        return f"\ufdd1{len(self._fillers) - 1}\ufdd1"

    def anchor(self, name: str) -> str:
        """An id may occur only once on a page, so excerpts have none."""
        return self.hold(lambda view: f'<span id="{name}"></span>' if view in ("chapter", "node") else "")

    def fill(self, html: str, view: View) -> Markup:
        return Markup(_GAP.sub(lambda gap: self._fillers[int(gap[1])](view), html))
