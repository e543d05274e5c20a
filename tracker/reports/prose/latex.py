"""LaTeX's running text as HTML. Whatever is not understood loses its markup and keeps its words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import escape

from tracker.latex.conditions import follow_condition
from tracker.latex.counters import HEADINGS
from tracker.latex.macros import COMMAND, DEFINERS, Macro
from tracker.latex.source import SKIPPED, Passage, Place, one_line, without_comments
from tracker.latex.stream import EndlessMacroError, Stream
from tracker.reports.prose.characters import ACCENTS, LETTERS, SYMBOLS, accented, typeset
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.formulas import CITATIONS, DISPLAYS, REFERENCES, Formula, Row
from tracker.reports.prose.mathml import FormulaError, to_mathml
from tracker.reports.prose.maths import displayed_formula, inline_formula, with_punctuation
from tracker.reports.prose.placeholders import Placeholders, without_reserved
from tracker.reports.prose.references import CrossReferences
from tracker.reports.prose.stand_ins import IN_TEXT
from tracker.reports.prose.unclosed import lone_dollar, report_environment, report_formula
from tracker.reports.prose.verbatim import LITERAL, verbatim_block

MAX_NESTING = 40
PARAGRAPH = '<span class="par"></span>'

_TOKEN = re.compile(rf"{COMMAND}|[${{}}&]|{SKIPPED}+(?:\n(?![ \t]*\n)[ \t]*)?|\n[ \t]*\n\s*")
_SPACES = re.compile(" +")
_IN_A_SENTENCE = re.compile(r"[^\W\d],?[ \xa0]\(?\Z")
_PUNCTUATION = re.compile(r"[.,;:!?)]{1,3}")
_ROW_GAP = re.compile(r"\*?(?:\[[^][\n]{0,20}\])?")
_DIMENSION = re.compile(r"\s*=?\s*-?[\d.]*\s*(?:pt|em|ex|cm|mm|in|\\[a-z]+)?")
_STYLES = {
    **dict.fromkeys(["emph", "textit", "textsl", "em", "it", "itshape", "sl", "slshape"], "em"),
    **dict.fromkeys(["textbf", "bf", "bfseries", *HEADINGS], "strong"),
    **dict.fromkeys(["texttt", "tt", "ttfamily"], "code"),
    **dict.fromkeys(["textsc", "sc", "scshape"], 'span class="caps"'),
    **{"underline": "u", "uline": "u", "sout": "s", "textsuperscript": "sup", "textsubscript": "sub"},
}
_SWITCHES = {"em", "it", "itshape", "sl", "slshape", "bf", "bfseries", "tt", "ttfamily", "sc", "scshape"}
_LISTS = {
    **dict.fromkeys(["itemize", "description", "compactitem", "list"], "ul"),
    **dict.fromkeys(["enumerate", "compactenum", "inparaenum"], "ol"),
}
_TABLES = {"tabular": 1, "longtable": 1, "tabularx": 2, "tabular*": 2, "tabulary": 2}  # with their arguments
_WITH_AN_ARGUMENT = ("minipage", "multicols", "subfigure", "adjustbox", "spacing", "otherlanguage")
_BLOCKS = {"quote": "blockquote", "quotation": "blockquote", "center": 'span class="block centred"'}
_AFTER_A_BLOCK = (
    '<span class="display">',
    '<span class="equation">',
    "<h",
    "<li",
    "<details",
    "<ul",
    "<ol",
    "</ul",
    "</ol",
    PARAGRAPH,
)
# The pages keep their own meaning of these, which a document often defines away for print.
PROTECTED = {f"\\{it}" for it in (*REFERENCES, *CITATIONS, *HEADINGS, "label", "item", "begin", "end", "url")}


@dataclass
class Scope:
    """An open group, environment or font switch."""

    name: str  # `{` for a group, and empty for a switch, which ends with the scope around it
    closing: str
    on_close: list[Callable[[], object]] = field(default_factory=list)
    is_barrier: bool = False  # no `}` or `\end` reaches past it


class LatexWriter:
    def __init__(
        self,
        macros: dict[str, Macro],
        placeholders: Placeholders,
        references: CrossReferences,
        failures: Failures,
    ) -> None:
        self.macros = macros
        self.placeholders = placeholders
        self.references = references
        self.failures = failures
        self.stream = Stream(Passage(""), macros)
        self.out: list[str] = []
        self.scopes: list[Scope] = []
        self._nesting = 0
        self._dollars: list[int] = []  # the offsets of those that the paragraph has had

    def html(self, text: str, place: Place | None = None) -> str:
        """Of a piece that stands by itself. It has placeholders."""
        return self._apart(text.strip(), place, self.write).strip()

    def formula(self, text: str, place: Place, *, display: bool) -> str:
        """Of a formula without its delimiters, or of one whole environment."""
        if re.match(rf"\s*\\begin\{{(?:{'|'.join(DISPLAYS)})\*?\}}", text):
            return self.html(text, place)
        return self._apart(text, place, lambda: self._formula("", "" if display else None))

    def write(self) -> None:
        """All of `stream` into `out`."""
        self._dollars = []
        while True:
            try:
                for text, token in self.stream.tokens(_TOKEN):
                    if text:
                        self.text(text)
                    if token:
                        self.token(token)
                return
            except EndlessMacroError as error:
                written = self.stream.source.text[self.stream.start : self.stream.position]
                self.failures.add_formula(written, str(error), self.stream.place)
                self.out.append(f'<code class="formula-source">{escape(without_comments(written))}</code>')

    def text(self, text: str) -> None:
        if text := text.lstrip() if self._is_after_block() else text:
            in_code = any("</code>" in scope.closing for scope in self.scopes[:MAX_NESTING])
            if self.out and self.out[-1].endswith("</math>") and (marks := _PUNCTUATION.match(text)):
                self.out[-1], text = with_punctuation(self.out[-1], marks[0]), text[marks.end() :]
            self.out.append(typeset(text, ligatures=not in_code))

    def token(self, token: str) -> None:
        if token[0] == "\\":
            self.command(token[1:])
        elif token == "$":
            twice = self.stream.take("$", after_space=False)
            self._formula("$$" if twice else "$", "" if twice else None)
        elif token == "{":
            self.open("{")
        elif token == "}":
            self.close("{")
        elif token == "&":
            self.out.append("<td>" if self._in_table() else " ")
        elif token[0] == "\n":
            self._dollars = []
            self.paragraph()
        else:
            self._hidden()

    def paragraph(self) -> None:
        if not self._is_after_block():
            self.out.append(PARAGRAPH)

    def open(self, name: str, element: str = "") -> Scope:
        shown = element and len(self.scopes) < MAX_NESTING
        if shown:
            self.out.append(f"<{element}>")
        self.scopes.append(Scope(name, f"</{element.split()[0]}>" if shown else ""))
        return self.scopes[-1]

    def close(self, name: str) -> None:
        """The innermost scope of that name, and all inside it. A group ends no environment."""
        for depth, scope in enumerate(reversed(self.scopes[-MAX_NESTING:]), 1):
            if scope.name == name:
                self.close_down_to(len(self.scopes) - depth)
                return
            if scope.is_barrier or (name == "{" and scope.name):
                return

    def close_down_to(self, depth: int) -> None:
        while len(self.scopes) > depth:
            scope = self.scopes.pop()
            if scope.closing == "</table>":
                self._drop_empty_row()
            if scope.closing:
                self.out.append(scope.closing)
            for action in scope.on_close:
                action()

    def command(self, name: str) -> None:
        stream = self.stream
        if name in _SWITCHES:
            stream.match(_SPACES)
            self.open("", _STYLES[name])
        elif name in _STYLES:
            stream.take("*")
            self._wrap_argument(_STYLES[name])
        elif name in ("begin", "end"):
            (self.begin if name == "begin" else self.end)(stream.word())
        elif name in ("[", "("):
            self._formula(r"\]" if name == "[" else r"\)", "" if name == "[" else None)
        elif name in REFERENCES or name.lower() == "crefrange":
            stream.take("*")
            place, word = stream.place, stream.word()
            labels = word.split(",") if "cref" in name.lower() else [word]
            labels += [stream.word()] if name.endswith("range") else []
            self.out.append(self.references.reference(name, [it.strip() for it in labels], place))
        elif name == "hyperref":
            label, place = stream.option(), stream.place
            self.out.append(
                self.references.link((label or "").strip("{}"), self.html(stream.argument()), place)
            )
        elif name in CITATIONS:
            stream.take("*")
            notes = [self.html(it) for it in (stream.option(), stream.option()) if it is not None]
            self.cite(name, [key for key, _ in stream.items()], *["", "", *notes][-2:])
        elif name in ("url", "href"):
            self._link(name, stream.argument())
        elif name == "lean":
            self._lean_names([item for item, _ in stream.items()])
        elif name == "item":
            self.item(stream.option())
        elif name == "\\":
            stream.match(_ROW_GAP)
            self.out.append("<tr><td>") if self._in_table() else self.paragraph()
        elif name == "multicolumn":
            self._span_columns(stream.argument().strip(), stream.argument())
        elif name == "footnote":
            stream.option()
            self.out.append(f" <small>({self.html(stream.argument())})</small>")
        elif name == "ensuremath":
            self.out.append(self.formula(stream.argument(), stream.place, display=False))
        elif name in ("vskip", "hskip", "kern", "parindent", "parskip", "itemsep"):
            stream.match(_DIMENSION)
        elif name in DEFINERS:
            stream.define(name, PROTECTED)
        elif name in ACCENTS:
            self.out.append(escape(accented(name, stream.argument())))
        elif name in LETTERS:
            stream.match(_SPACES)
            self.out.append(LETTERS[name])
        elif name in SYMBOLS:
            self.out.append(escape(SYMBOLS[name]))
        elif f"\\{name}" in IN_TEXT:
            stream.expand(f"\\{name}", IN_TEXT[f"\\{name}"])
        elif not follow_condition(stream, name, in_maths=False):
            try:  # a symbol of mathematics that lacks its dollars
                self.out.append(to_mathml(f"\\{name}", False))
            except FormulaError:
                self.unknown(name)

    def unknown(self, command: str) -> None:
        if not command.isalpha():
            self.out.append(escape(command))

    def begin(self, name: str) -> None:
        stream = self.stream
        if name.rstrip("*") in DISPLAYS:
            if name.startswith(("alignat", "xalignat", "IEEE")):
                stream.argument()
            self._formula(name, name)
        elif name == "math":
            self._formula(name, None)
        elif name in _LISTS:
            self.begin_list(name, _LISTS[name], stream.option() or "")
        elif name in _TABLES:
            stream.option()
            for _ in range(_TABLES[name]):
                stream.argument()
            self.open(name, "table")
            self.out.append("<tr><td>" * self._in_table())
        else:
            stream.option()
            if name in _WITH_AN_ARGUMENT:
                stream.argument()
            self.open(name, _BLOCKS.get(name, 'span class="block"'))

    def end(self, name: str) -> None:
        self.close(name)

    def begin_list(self, name: str, element: str, options: str) -> None:
        self.open(name, element)

    def item(self, label: str | None) -> None:
        in_list = self.innermost() in _LISTS
        self.out.append("<br>" if not in_list else "<li>" if label is None else '<li class="named">')
        if label:
            self.out.append(f"<strong>{self.html(label)}</strong> ")

    def cite(self, command: str, keys: list[str], before: str, after: str) -> None:
        self.out.append(in_brackets(before, [str(escape(key)) for key in keys], after))

    def equation_number(self, row: Row) -> str:
        """Outside a document, only an equation that has a tag or a label has one."""
        known = (self.references.targets.get(label) for label in row.labels)
        number = next((it.number for it in known if it), "") if row.tag is None else self.html(row.tag)
        return shown_number(number, row) if number else ""

    def innermost(self) -> str:
        """The name of the innermost scope, once font switches are ended."""
        while self.scopes and not self.scopes[-1].name:
            self.close_down_to(len(self.scopes) - 1)
        return self.scopes[-1].name if self.scopes else ""

    def _apart(self, text: str, place: Place | None, write: Callable[[], None]) -> str:
        if self._nesting > MAX_NESTING:
            return str(escape(without_reserved(text)))
        outer = self.stream, self.out, self.scopes, self._dollars
        self.stream = Stream(Passage(without_reserved(text), *(place or self.stream.place)), self.macros)
        if self._nesting:  # what is read apart still counts against the limit of the whole
            self.stream.budget = min(self.stream.budget, outer[0].budget)
        self.out, self.scopes, self._nesting = [], [], self._nesting + 1
        budget = self.stream.budget
        write()
        self.close_down_to(0)
        html, self._nesting = "".join(self.out), self._nesting - 1
        outer[0].budget -= budget - self.stream.budget + len(text)
        self.stream, self.out, self.scopes, self._dollars = outer
        return html

    def _formula(self, closer: str, environment: str | None) -> None:
        """An inline one has no environment."""
        formula = Formula(self.stream, self.html)
        stream, place = self.stream, self.stream.place
        opening = stream.start
        formula.read(closer)
        if closer == "$" and formula.is_unclosed:
            place = stream.source.place(lone_dollar(stream.source.code, [*self._dollars, opening]))
            self._dollars = []
        elif closer == "$":
            self._dollars += opening, stream.start
        if formula.is_unclosed:
            report_formula(self.failures, closer, place)
        if formula.unclosed_inside:
            report_environment(self.failures, *formula.unclosed_inside)
        if environment is None:
            self.out.append(inline_formula(formula, self.failures))
        else:
            self.out.append(displayed_formula(formula, environment, self.equation_number, self.failures))

    def _hidden(self) -> None:
        """A comment, verbatim text or address, all of which the stream passes over."""
        written = self.stream.written()
        position = 0
        while found := LITERAL.search(written, position):
            position = found.end()
            if found["link"]:
                self._link(found["link"], found["address"])
            elif found["raw"]:
                self.out.append(verbatim_block(found, self.stream, self.failures))
                written = written.rstrip()
            else:
                self.out.append(f"<code>{escape(found['verb'])}</code>")
        if position and written[-1].isspace():
            self.out.append(" ")

    def _lean_names(self, names: list[str]) -> None:
        """In the middle of a sentence they are part of it. Anywhere else they are only a mark."""
        if self.out and _IN_A_SENTENCE.search(self.out[-1][-3:]) and not self.stream.starts_line:
            shown = (escape(name.replace(r"\_", "_")) for name in names)
            self.out.append(", ".join(f"<code>{name}</code>" for name in shown))

    def _link(self, command: str, written: str) -> None:
        address = re.sub(r"\\([#%&_~])|\$\\sim\$", lambda it: it[1] or "~", one_line(written))
        on_the_web = address.lower().startswith(("https://", "http://"))
        element = f'a href="{escape(address)}"' if on_the_web else ""
        if command == "href":
            self._wrap_argument(element)
        else:
            self.out.append(f"<{element}>{escape(address)}</a>" if element else escape(address))

    def _wrap_argument(self, element: str) -> None:
        if not self.stream.take("{"):
            self.stream.push(self.stream.argument() + "}")
        self.open("{", element)

    def _is_after_block(self) -> bool:
        return not self.out or self.out[-1].startswith(_AFTER_A_BLOCK)

    def _in_table(self) -> bool:
        named = next((it for it in reversed(self.scopes[-MAX_NESTING:]) if it.name), None)
        return bool(named and named.closing == "</table>" and self.innermost())

    def _span_columns(self, count: str, _columns: str) -> None:
        cells = (at for at in range(len(self.out) - 1, max(-1, len(self.out) - 9), -1))
        at = next((it for it in cells if self.out[it].endswith("<td>")), None)
        if at is not None and re.fullmatch("[0-9]{1,2}", count):
            self.out[at] = f'{self.out[at][:-1]} colspan="{count}">'

    def _drop_empty_row(self) -> None:
        while self.out and (self.out[-1].isspace() or self.out[-1] in ("<tr><td>", PARAGRAPH)):
            self.out.pop()


def shown_number(number: str, row: Row, anchor: str = "") -> str:
    return f'<span class="number">{anchor}{number if row.bare_tag else f"({number})"}</span>'


def in_brackets(before: str, labels: list[str], after: str) -> str:
    return f"[{before}{' ' * bool(before)}{', '.join([*labels, after] if after else labels)}]"
