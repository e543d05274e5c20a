"""The pictures that a blueprint includes."""

import posixpath
from base64 import b64encode
from collections.abc import Callable

from markupsafe import escape

from tracker.files import digest
from tracker.latex.source import Place
from tracker.reports.prose.failures import Failures

_SHOWN = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
FIGURE_SUFFIXES = (*_SHOWN, ".pdf", ".eps")


class Figures:
    def __init__(self, read_file: Callable[[str], bytes | None], root: str) -> None:
        """`root` leads from any page to the site's top folder."""
        self.files: dict[str, bytes] = {}  # by their paths in the site
        self.folders = [""]  # as `\graphicspath` gives them
        self._read_file = read_file
        self._root = root

    def html(self, folder: str, name: str, place: Place, failures: Failures) -> str:
        """A picture in a format of the web is preferred to the one that is named."""
        stem, suffix = posixpath.splitext(name)
        stem = stem if suffix.lower() in FIGURE_SUFFIXES else name
        first = [suffix] if suffix.lower() in _SHOWN else []
        folders = [*(posixpath.join(folder, it) for it in self.folders), posixpath.dirname(place[0])]
        for ending in (*first, *FIGURE_SUFFIXES):
            for path in (posixpath.join(it, stem + ending) for it in folders):
                if (content := self._read_file(path)) is not None:
                    return self._shown(content, ending.lower(), name, place, failures)
        message = f"the figure `{name}` is not in the project; give its path from {folder}/"
        failures.add("figure", name, place, message)
        return f'<span class="label">[figure {escape(name)}]</span>'

    def _shown(self, content: bytes, suffix: str, name: str, place: Place, failures: Failures) -> str:
        if suffix == ".svg":  # as a file of the site, it could be opened by itself and run scripts
            address = f"data:image/svg+xml;base64,{b64encode(content).decode()}"
        else:
            path = f"figures/{digest(content)[:16]}{suffix}"
            self.files[path], address = content, self._root + path
        if suffix in _SHOWN:
            return f'<img src="{address}" alt="Figure {escape(name)}" loading="lazy">'
        message = (
            f"the figure `{name}` is only linked, since pages show no {suffix}; put a .svg or .png beside it"
        )
        failures.add("figure", name, place, message)
        return f'<a class="block" href="{address}">Figure {escape(name)}</a>'
