"""The project's own README and advice to contributors."""

import posixpath
import re
from functools import cached_property
from urllib.parse import unquote

from markupsafe import Markup

from tracker.reports.prose.mission_prose import plain_prose
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.site.facts import ProjectFacts

_TITLE = re.compile(r"\A\s*#[ \t]+([^\n]*)")
_CODE_OR_CLUTTER = re.compile(  # comments, pictures, and tags for layout
    r"(```.*?```|`[^`\n]*`)|<!--.*?-->|\[!\[[^\]\n]*\]\([^)\n]*\)\]\([^)\n]*\)"
    r"|</?(?:div|p|img|br|a|h\d|center|details|summary|picture|source)(?: [^<>\n]*)?/?>",
    re.DOTALL,
)
_PARAGRAPH = re.compile(r"^<p>(.*?)</p>", re.DOTALL | re.MULTILINE)
_MAX_TEXT = 200_000
_SENTENCE = range(30, 700)  # characters: any shorter is a link or a caption


class Guide:
    def __init__(self, file: str, text: str, facts: ProjectFacts) -> None:
        self.file = file
        self.is_readme = posixpath.basename(file).startswith("README")
        self._text = _CODE_OR_CLUTTER.sub(lambda it: it[1] or "", text[:_MAX_TEXT])
        self.is_cut = len(text) > _MAX_TEXT

        def link_to_file(path: str) -> str:
            target = posixpath.join(posixpath.dirname(file), unquote(path.partition("#")[0]))
            return facts.permalink(posixpath.normpath(target).lstrip("/"), 0)

        self._prose = plain_prose(file, link_to_file)

    @cached_property
    def title(self) -> str:
        found = _TITLE.match(self._text)
        return plain_text(self._prose.markdown(found[1])).strip() if found else ""

    @cached_property
    def html(self) -> Markup:
        """Without its title."""
        return self._prose.markdown(_TITLE.sub("", self._text))

    @property
    def opening(self) -> Markup:
        """Its first paragraph of prose, if that is near the top."""
        paragraphs = map(Markup, _PARAGRAPH.findall(self.html)[:3])
        return next((it for it in paragraphs if len(plain_text(it)) in _SENTENCE), Markup())
