"""A whole blueprint as chapters of HTML, numbered as LaTeX numbers it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import escape

from tracker.latex.counters import HEADINGS, STYLES, Counters, read_keys, styled
from tracker.latex.source import Passage
from tracker.latex.stream import Stream
from tracker.plans.blueprint.book import Book, Closing, Opening
from tracker.reports.prose.bibliography import Bibliography
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.figures import Figures
from tracker.reports.prose.formulas import DISPLAYS
from tracker.reports.prose.latex import PARAGRAPH, Scope
from tracker.reports.prose.lists import ListWriter
from tracker.reports.prose.numbering import on_close
from tracker.reports.prose.placeholders import Placeholders, View, without_reserved
from tracker.reports.prose.references import CrossReferences, LabelTarget
from tracker.reports.prose.unclosed import OpenEnvironments

_FLOATS = {"figure": "figure", "wrapfigure": "figure", "table": "table", "algorithm": "algorithm"}
_BOOKS = re.compile(r"report|book|memoir|scrreprt|thesis")
_MAX_SLUG = 42


@dataclass
class Chapter:
    """One reading page. Its texts are HTML with placeholders."""

    page: str
    heading: LabelTarget | None  # the first page, with the title and the contents, has none
    part: str = ""  # the heading of the part that it opens
    html: str = ""
    sections: list[LabelTarget] = field(default_factory=list)
    nodes: list[str] = field(default_factory=list)  # ids


@dataclass(frozen=True)
class Surroundings:
    """What the typesetter needs of the site and the project."""

    chapter_page: Callable[[str], str]  # the address for a name; for the empty one, of the first page
    node_page: Callable[[str], str]  # by id
    node_status: Callable[[str], tuple[str, str]]  # by id: a CSS class, and HTML for beside the heading
    figures: Figures
    read_file: Callable[[str], bytes | None]  # by path from the project's root
    bibliographies: list[str]  # paths of the `.bib` files to try if the document names none


class Typesetter(ListWriter):
    def __init__(
        self,
        book: Book,
        site: Surroundings,
        placeholders: Placeholders,
        references: CrossReferences,
        failures: Failures,
    ) -> None:
        text = "".join(it.text for it in book.items if isinstance(it, Passage))
        self._top = "chapter" if re.search(r"\\chapter\b", text) else "section"
        kind = re.search(r"\\documentclass\s*(?:\[[^]]*\])?\s*\{([^}]*)", text)
        super().__init__(placeholders, references, failures, site.chapter_page(""), site.node_page)
        has_chapters = self._top == "chapter" or bool(kind and _BOOKS.search(kind[1]))
        self._counters = Counters(self.macros, has_chapters=has_chapters)
        self.chapters = [Chapter(site.chapter_page(""), None)]
        self.statements: dict[str, str] = {}  # by id
        self.proofs: dict[str, str] = {}
        self.node_targets: dict[str, LabelTarget] = {}
        self.landmarks: list[LabelTarget] = []  # the headings, and the statements that are no nodes
        self.authors = ""
        self.bibliography = Bibliography(self, site.chapter_page("bibliography"))
        self._book, self._site = book, site
        self._in_preamble = bool(re.search(r"\\begin\s*\{document\}", text))
        self._part = ""
        self._numbers_chapters = True
        self._environments = OpenEnvironments(failures)

    def typeset(self) -> None:
        for item in self._book.items:
            if isinstance(item, Opening):
                self._in_preamble = False
                self._open_box(item).is_barrier = True
                self._environments.begin_box(item.place)
            elif isinstance(item, Closing):
                self._environments.end_box()
                self.close_down_to(max(at for at, it in enumerate(self.scopes) if it.is_barrier))
            else:
                self.stream = Stream(item._replace(text=without_reserved(item.text)), self.macros)
                self.write()
        self._end_chapter()
        self._environments.finish()
        self.bibliography.finish(self._book.folder, self._site.read_file, self._site.bibliographies)
        self.references.report_unknown()
        self.chapters[1:] = [it for it in self.chapters[1:] if it.html or (it.heading and it.heading.number)]
        self._is_finished = True

    def token(self, token: str) -> None:
        if not (self._in_preamble and token in ("$", r"\[", r"\(", "{", "}")):
            super().token(token)

    def command(self, name: str) -> None:
        if name in STYLES:
            self.out.append(styled(self._counters.value(self.stream.word()), name))
        elif self._is_finished or not (self._setting(name) or self._structure(name)):
            super().command(name)

    def unknown(self, command: str) -> None:
        if command.isalpha() and not self._in_preamble:
            message = f"the pages do not know `\\{command}`, and show only the text of its arguments"
            self.failures.add("unknown-command", command, self.stream.place, message)
        super().unknown(command)

    def begin(self, name: str) -> None:
        stream, base = self.stream, name.rstrip("*")
        if self._is_in_running_text(name) and base not in (*DISPLAYS, "math"):
            self._environments.begin(name, stream.place)
        if name == "document":
            self.close_down_to(0 if self._in_preamble else len(self.scopes))
            self.out, self._in_preamble = [] if self._in_preamble else self.out, False
        elif self._in_preamble:
            pass
        elif self._is_finished:
            super().begin(name)
        elif name in self._counters.theorems:
            self._open_box(Opening(name, stream.place, stream.option() or "", [], "", continues=False))
        elif base in _FLOATS:
            stream.option()
            for _ in range(2 * (base == "wrapfigure")):
                stream.argument()
            self._keeping_label(self.open(name, "figure"))
        elif name == "subequations":
            self._begin_subequations()
        elif name == "thebibliography":
            stream.argument()
            self.bibliography.begin_list()
        elif name == "appendices":
            self._counters.follow(stream, "appendix")
        else:
            super().begin(name)
            self.out.append("<strong>Abstract.</strong> " * (name == "abstract"))

    def end(self, name: str) -> None:
        if self._is_in_running_text(name):
            self._environments.end(name, self.stream.place)
        super().end(name)

    def _is_in_running_text(self, environment: str) -> bool:
        return environment not in ("document", "") and not (self._in_preamble or self._is_finished)

    def cite(self, command: str, keys: list[str], before: str, after: str) -> None:
        self.out.append(self.bibliography.cite(command, keys, before, after))

    def _setting(self, name: str) -> bool:
        """Follows a command that shows nothing, if it is one."""
        stream, references = self.stream, self.references
        if name == "label":
            stream.option()
            self._label(stream.word())
        elif name in ("usepackage", "RequirePackage", "documentclass"):
            options, packages = stream.option() or "", stream.word()
            references.capitalized |= "cleveref" in packages and "capitali" in options
            self.bibliography.style = read_keys(options).get("style", self.bibliography.style)
        elif name in ("crefname", "Crefname"):
            kind, one, many = stream.word(), self.html(stream.argument()), self.html(stream.argument())
            if name == "crefname" or kind not in references.names:
                references.names[kind] = one, many
        elif name in ("title", "author"):
            stream.option()
            text = re.sub(r",?\s*(?:\\and\b|\\\\)\s*", ", ", stream.argument())
            self.authors = ", ".join(
                filter(None, [self.authors, self.html(text) if name == "author" else ""])
            )
        elif name == "graphicspath":
            self._site.figures.folders += re.findall(r"\{([^{}]*)\}", stream.argument())
        elif name in ("frontmatter", "mainmatter", "backmatter"):
            self._numbers_chapters = name == "mainmatter"
        elif name == "refstepcounter":
            counter = stream.word()
            self.out.append(self._target(counter, str(escape(counter.capitalize())), self._step(counter)))
        else:
            return (
                name == "maketitle" or self._counters.follow(stream, name) or self.bibliography.follow(name)
            )
        return True

    def _structure(self, name: str) -> bool:
        stream = self.stream
        if name in HEADINGS and not self._in_preamble:
            self._heading(name)
        elif name in ("caption", "captionof"):
            floats = (_FLOATS.get(it.name.rstrip("*")) for it in reversed(self.scopes))
            kind = stream.word() if name == "captionof" else next(filter(None, floats), "figure")
            starred, _, lead = stream.take("*"), stream.option(), ""
            if not starred:
                caption, number = str(escape(kind.capitalize())), self._step(kind)
                lead = f"{self._target(kind, caption, number)}<strong>{caption} {number}.</strong> "
            self.out.append(f"<figcaption>{lead}{self.html(stream.argument())}</figcaption>")
        elif name == "includegraphics":
            stream.take("*")
            stream.option()
            self.out.append(
                self._site.figures.html(self._book.folder, stream.word(), stream.place, self.failures)
            )
        else:
            return False
        return True

    def _heading(self, name: str) -> None:
        stream, level = self.stream, HEADINGS.index(name)
        starred, _, written = stream.take("*"), stream.option(), stream.argument()
        is_numbered = not starred and level - 1 <= self._counters.value("secnumdepth")
        number = self._step(name) if is_numbered and self._numbers_chapters else ""
        in_box = any(it.is_barrier for it in self.scopes)
        is_top = name in ("part", self._top) and not in_box
        if is_top and name != "part":
            self._end_chapter()
            self.chapters.append(Chapter(self._new_page(written), None, self._part))
            self._part, self._page = "", self.chapters[-1].page
        caption = (
            "Appendix" if name == self._top and number.isalpha() else re.sub("sub", "", name).capitalize()
        )
        anchor = self._target(name, caption, number, has_anchor=not is_top)
        target = self._current
        target.title = title = self.html(written)
        self.landmarks += [target] * (name != "part" and bool(number or is_top))
        if not is_top:
            depth = max(2, min(6, level - HEADINGS.index(self._top) + 1 + in_box))
            self.out.append(f"<h{depth}>{anchor}{number}{'&ensp;' * bool(number)}{title}</h{depth}>")
            self.chapters[-1].sections += [target] * (depth == 2)
        elif name == "part":
            self._part, target.page = f"Part {number}: {title}" if number else title, self.chapters[0].page
        else:
            self.chapters[-1].heading = target

    def _new_page(self, title: str) -> str:
        words = re.findall(
            r"[a-z0-9]+", re.sub(r"\\label\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}']", "", title).lower()
        )
        slug = "-".join(["chapter", *words])
        slug = slug if len(slug) <= _MAX_SLUG else slug[:_MAX_SLUG].rpartition("-")[0]
        return self._site.chapter_page(self._unique(slug))

    def _end_chapter(self) -> None:
        self.close_down_to(0)
        self.chapters[-1].html, self.out = _trimmed(self.out), []

    def _open_box(self, opening: Opening) -> Scope:
        start, outer_node = len(self.out), self._node
        scope = self._keeping_label(self.open(opening.environment))
        self.out.append(PARAGRAPH)  # so that its text starts as after any block
        self._node = opening.node or self._node
        self.failures.node = self._node and f"blueprint/{self._node}"
        is_proof = opening.environment == "proof"
        if is_proof:
            heading = f"<em>{self.html(opening.title, opening.place).rstrip('.') or 'Proof'}.</em> "
        else:
            heading = self._statement_heading(opening)

        def end() -> None:
            body, self.out[start:] = _trimmed(self.out[start:]), []
            if opening.node:
                texts = self.proofs if is_proof else self.statements
                texts[opening.node] = PARAGRAPH.join(filter(None, [texts.get(opening.node), body]))
            if not is_proof:
                self.out.append(self.placeholders.hold(lambda view: self._box(opening, heading, body, view)))
            elif body:
                self.out.append(f'<div class="proof">{heading}{body}</div>')
            self.out.append(PARAGRAPH)
            self._node = outer_node
            self.failures.node = self._node and f"blueprint/{self._node}"

        return on_close(scope, end)

    def _statement_heading(self, opening: Opening) -> str:
        if opening.continues:
            return ""
        theorem = self._counters.theorem(opening.environment)
        caption = self.html(theorem.caption, opening.place)
        number = self._step(theorem.counter) if theorem.counter else ""
        anchor = self._target(opening.environment, caption, number)
        target = self._current
        target.title, target.is_node = self.html(opening.title, opening.place), bool(opening.node)
        for label in opening.labels:
            self._label(label)
        if opening.node:
            self.node_targets.setdefault(opening.node, target)
            self.chapters[-1].nodes.append(opening.node)
        elif number or target.title:
            self.landmarks.append(target)
        title = f" ({target.title})" if target.title else ""
        return f"<span>{anchor}<strong>{f'{caption} {number}'.strip()}</strong>{title}</span>"

    def _box(self, opening: Opening, heading: str, body: str, view: View) -> str:
        style, status = self._site.node_status(opening.node) if opening.node else ("aside", "")
        top = f'<div class="heading">{heading}{status}</div>' if heading else ""
        return self.placeholders.fill(f'<div class="theorem {style}">{top}{body}</div>', view)


def _trimmed(pieces: list[str]) -> str:
    return "".join(pieces).strip().removeprefix(PARAGRAPH).removesuffix(PARAGRAPH).strip()
