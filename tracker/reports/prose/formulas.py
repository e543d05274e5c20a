"""Reads one formula from a stream: macros expanded, and its rows, labels and tags told apart."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from textwrap import dedent

from tracker.latex.conditions import follow_condition
from tracker.latex.macros import COMMAND, DEFINERS
from tracker.latex.source import SKIPPED, Passage, Place, without_comments
from tracker.latex.stream import EndlessMacroError, Stream
from tracker.reports.prose import proof_trees
from tracker.reports.prose.characters import ACCENTS
from tracker.reports.prose.diagrams.amscd import read_amscd
from tracker.reports.prose.diagrams.drawing import draw
from tracker.reports.prose.diagrams.records import UnknownSyntaxError
from tracker.reports.prose.diagrams.tikzcd import read_tikzcd
from tracker.reports.prose.stand_ins import IN_MATHS
from tracker.reports.prose.unclosed import FormulaExtent

ALIGNED = {"align", "alignat", "flalign", "eqnarray", "xalignat", "IEEEeqnarray"}
STACKED = {"gather", "multline"}
PICTURES = {"tikzcd", "tikzpicture", "picture", "xy", "CD", "forest", "pspicture"}
DISPLAYS = {"equation", "displaymath", "dmath", "prooftree", *ALIGNED, *STACKED, *PICTURES}
REFERENCES = {"ref", "eqref", "cref", "Cref", "autoref", "Autoref", "nameref", "pageref", "cpageref", "vref"}
REFERENCES |= {"labelcref", "namecref", "nameCref", "subref", "thref", "fullref"}
CITATIONS = {"cite", "citep", "citet", "Cite", "parencite", "textcite", "autocite", "footcite", "citealp"}
CITATIONS |= {"citeauthor", "citeyear", "citealt", "cites", "nocite"}
PICTURE = "a picture is not drawn"

_DIAGRAMS = {"tikzcd": read_tikzcd, "CD": read_amscd}
_MAX_DIAGRAM = 10_000  # characters
_RENAMED = {
    **dict.fromkeys(["split", "alignedat", "align", "align*"], "aligned"),
    **{"multlined": "gathered", "cases*": "cases", "dcases*": "dcases", "tabular": "array"},
    **{f"{it}smallmatrix": f"{it}matrix" for it in ("", "p", "b", "B", "v", "V")},
    **{f"{it}matrix*": f"{it}matrix" for it in ("", "p", "b", "B", "v", "V")},
}
_TEXTS = {"text", "textrm", "textit", "textbf", "textsf", "texttt", "textsc", "emph", "fbox"}
_TOKEN = re.compile(rf"{COMMAND}|\$|\n[ \t]*\n")
_ROW_GAP = re.compile(r"\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
_LENGTH = re.compile(r"-?\d*\.?\d+(?:em|ex|pt|mm|cm|in)")
_SHIFT = re.compile(r"\s*-?[\d.]*\s*(?:pt|em|ex|cm|mm|in|\\(?:height|depth|width|baselineskip))")
_ANGLE = re.compile(r"\s*([<>])")
_SIZES_DELIMITER = re.compile("left|right|middle|[bB]igg?[lrm]?")
_ALIGNMENT = re.compile(r"\s*\[[tbclr]\]")
_STRUCTURE = re.compile(r"(\{|\\begin\b)|(\}|\\end\b)|(\\\\|&)|\\.")
_UPRIGHT = re.compile(r"\\(?:operatorname\*?|mathrm|text|textrm|rm|mathop)(?![a-zA-Z])\s*")
_PLAIN_NAME = re.compile(r"(?:[\w\s.*'/-]|\\[,;:! ])*")
_COLUMN_EXTRAS = re.compile(r"[@!<>]\s*\{(?:[^{}]|\{[^{}]*\})*\}|\s")
_PLAIN_TEXT = re.compile(r"[^\\${}`~\n]*")
_MAX_NESTING = 20
# The converter never sees HTML or numbering. Its index stands between these noncharacters instead.
_NOTE = re.compile("\ufdd3(\\d+)\ufdd3")
_INSERT = re.compile("<mtext>\\(insert(\\d+)\\)</mtext>|\ufdd4(\\d+)\ufdd4")  # a tag has to be ASCII


@dataclass
class Row:
    latex: str
    labels: list[str] = field(default_factory=list)
    tag: str | None = None  # LaTeX
    bare_tag: bool = False  # shown without brackets
    numbered: bool = True
    text_above: str = ""  # HTML, from `\intertext`


class Formula:
    """`text_to_html` converts the text inside it."""

    def __init__(self, stream: Stream, text_to_html: Callable[[str], str]) -> None:
        self.latex = ""
        self.fault = ""  # why it cannot be converted, if reading showed that
        self.is_unclosed = False
        self.unclosed_inside: tuple[str, Place] | None = None  # an environment
        self._stream = stream
        self._text_to_html = text_to_html
        self._start = stream.start
        self._content = stream.position, stream.position
        self._notes: list[tuple[str, str]] = []  # commands about numbering, and their arguments
        self._inserts: list[str] = []
        self._origins: list[tuple[int, int, str]] = []  # offsets in `latex` and the source, and the macro
        self._nesting = 0
        self._tree = proof_trees.ProofTree()

    def read(self, closer: str) -> None:
        """Up to `$`, `$$`, `\\]`, `\\)`, an environment's name, or the end if that is empty."""
        if diagram := self._diagram(self._stream, closer):
            self.latex = diagram
            return
        pieces: list[str] = []
        while True:
            try:
                self._read(self._stream, closer, pieces)
                break
            except EndlessMacroError as error:
                self.fault = str(error)
        self.latex = "".join(pieces) + self._tree.finish()

    @property
    def source(self) -> str:
        """As its author wrote it."""
        written = self._stream.source.text[slice(*self._content)]
        written = without_comments(written if written.strip() else _NOTE.sub("", self.latex))
        first, _, rest = written.partition("\n")
        return f"{first}\n{dedent(rest)}".strip()

    def locate(self, offset: int, command: str) -> tuple[Place, str]:
        """Where what is at that offset of `latex` was written, and the macro that it came from."""
        source = self._stream.source
        written = re.compile(re.escape(command) + "(?![a-zA-Z])")
        if command and (found := written.search(source.text, *self._content)):
            return source.place(found.start()), ""
        origins = [it for it in self._origins if it[0] <= offset]
        _, start, macro = origins[-1] if origins else (0, self._start, "")
        return source.place(start), macro if macro in self._stream.macros else ""

    def rows(self, environment: str) -> list[Row]:
        """Joined by two characters, their LaTeX has the offsets of `latex`."""
        rows = []
        for text in _split(self.latex, "\\\\") if environment in ALIGNED | STACKED else [self.latex]:
            if environment.endswith("eqnarray") and len(cells := _split(text, "&")) == 3:
                text = f"{cells[0]}&{cells[1]} {cells[2]}"
            row = Row(_NOTE.sub(lambda note: " " * len(note[0]), text) if self._notes else text)
            for command, argument in (self._notes[int(it)] for it in _NOTE.findall(text)):
                if command == "label":
                    row.labels.append(argument)
                elif command == "intertext":
                    row.text_above += argument
                elif command.startswith("tag"):
                    row.tag, row.bare_tag = argument, command == "tag*"
                else:
                    row.numbered = False
            rows.append(row)
        return rows

    def insert(self, html: str, *, as_tag: bool = False) -> str:
        """LaTeX that `with_inserts` turns into this HTML."""
        self._inserts.append(html)
        number = len(self._inserts) - 1
        return f"\\tag{{insert{number}}}" if as_tag else f"\\text{{\ufdd4{number}\ufdd4}}"

    def with_inserts(self, mathml: str) -> str:
        def html(found: re.Match[str]) -> str:
            inserted = "".join(self._inserts[int(found[1] or found[2]) :][:1])
            # Chromium gives each child of an `mtext` a row of its own, so there is only one.
            return f"<mtext>{inserted}</mtext>" if found[1] else f"<span>{inserted}</span>"

        return _INSERT.sub(html, mathml) if self._inserts else mathml

    def _read(self, stream: Stream, closer: str, pieces: list[str]) -> None:
        size = sum(map(len, pieces))
        picture = closer if closer in PICTURES else ""
        self.fault = self.fault or (PICTURE if picture else "")
        is_whole = stream is self._stream
        extent = FormulaExtent(closer, stream)
        for text, token in stream.tokens(_TOKEN):
            text = without_comments(text)
            name = stream.word() if token in (r"\begin", r"\end") else ""
            if token == r"\begin" and not picture and (diagram := self._diagram(stream, name)):
                text, token, name = text + diagram, "", ""
            if is_whole:
                self._content = self._content[0], stream.start if token else stream.position
            pieces.append(text)
            if (name or not picture) and extent.closes(text, token, name):
                self.unclosed_inside = None if self.fault else extent.open_environment
                return
            # A picture may hold anything but the start of the next one.
            if closer and extent.has_run_on(text, token, name, len(pieces)) and picture in ("", name):
                break
            if name:
                if name in PICTURES:
                    picture, self.fault = name if token == r"\begin" else "", PICTURE
                token = self._environment(stream, token, name)
            elif token.startswith("\\") and not picture:
                if is_whole:
                    self._origins.append((size + len(text), stream.start, stream.expanding))
                token = self._command(stream, token)
            pieces.append(token)
            size += len(text) + len(token)
        if closer:
            self.is_unclosed, self.fault = True, "it is never closed"
            offset, count = extent.likely_end or (self._start, 0)
            if offset > self._start:  # what follows is text, and is shown as that
                stream.go_back(offset)
                self._content = self._content[0], offset
                del pieces[count:]

    def _diagram(self, stream: Stream, environment: str) -> str:
        """Reads to its end if it can be drawn, and gives the LaTeX that stands for it."""
        end = rf"\end{{{environment}}}"
        if environment not in _DIAGRAMS or (text := stream.peek_until(end, _MAX_DIAGRAM)) is None:
            return ""
        try:
            html = draw(_DIAGRAMS[environment](text), lambda latex: self._text_to_html(rf"\({latex} \)"))
        except UnknownSyntaxError:
            return ""
        stream.until(end)
        return self.insert(html)

    def _environment(self, stream: Stream, command: str, name: str) -> str:
        columns = ""
        if command == r"\begin":
            if name in ("array", "tabular", "aligned", "gathered", "alignedat") or name.endswith("matrix*"):
                stream.match(_ALIGNMENT)
            if name == "alignedat":
                stream.argument()
            elif name in ("array", "tabular"):
                columns = f"{{{_columns(stream.argument())}}}"
        return f"{command}{{{_RENAMED.get(name, name)}}}{columns}"

    def _command(self, stream: Stream, token: str) -> str:
        name = token[1:]
        if token in IN_MATHS:
            stream.expand(token, IN_MATHS[token])
        elif name == "hspace":
            stream.take("*")
            length = stream.argument().strip()
            return rf"\hspace{{{length}}}" if _LENGTH.fullmatch(length) else r"\quad "
        elif name in ("label", "tag", "nonumber", "notag"):
            name += "*" * (name == "tag" and stream.take("*"))
            self._notes.append((name, "" if name.startswith("no") else stream.argument().strip()))
            return f"\ufdd3{len(self._notes) - 1}\ufdd3"
        elif name in ("intertext", "shortintertext"):
            self._notes.append(("intertext", self._text_to_html(stream.argument())))
            return f"\ufdd3{len(self._notes) - 1}\ufdd3"
        elif name in ("raise", "lower", "moveleft", "moveright"):
            stream.match(_SHIFT)
        elif name in ACCENTS and not name.isalpha():  # `\d` or `\H` is more likely a macro that is missing
            return self._text("text", f"{token}{{{stream.argument()}}}")
        elif name in ("url", "hyperref"):
            option = stream.option()
            return self._text("text", f"{token}{f'[{option}]' if option else ''}{{{stream.argument()}}}")
        elif name in _TEXTS:
            return self._text(name, stream.argument())
        elif name in REFERENCES or name in CITATIONS:
            stream.take("*")
            option = stream.option()
            return self.insert(
                self._text_to_html(f"{token}{f'[{option}]' if option else ''}{{{stream.word()}}}")
            )
        elif name == "operatorname":
            return self._operator("*" * stream.take("*"), stream.argument())
        elif name in proof_trees.WITH_TEXT:
            self._tree.add(name, self._text("text", stream.argument()))
        elif name == "DisplayProof" or name in proof_trees.LAYOUT:
            return self._tree.finish() if name == "DisplayProof" else ""
        elif name == "xymatrix":
            self.fault = PICTURE
        elif name == "\\":
            stream.match(_ROW_GAP)
            return token
        elif name.isspace() or name == SKIPPED:
            return "\\ "
        elif _SIZES_DELIMITER.fullmatch(name):
            angle = stream.match(_ANGLE)
            return token + (" " if not angle else r"\langle " if angle[1] == "<" else r"\rangle ")
        elif name in DEFINERS:
            stream.define(name)
        elif name in ("lean", "uses", "leanok"):
            stream.word()
        elif name not in ("/", "-", "@", "egroup") and not follow_condition(stream, name, in_maths=True):
            return token + " " if name.isalpha() else token
        return ""

    def _text(self, command: str, text: str) -> str:
        if text.strip() == r"\bgroup":  # a box that `\egroup` ends
            return ""
        if _PLAIN_TEXT.fullmatch(text) and command not in ("emph", "textsc"):
            return rf"\{command}{{{text}}}"
        # MathML drops the spaces at the ends of a text.
        before, after = ("\xa0" * end.isspace() for end in (text[:1], text[-1:]))
        inner = self._text_to_html(rf"\{command}{{{text.strip()}}}")
        return self.insert(before + inner + after)

    def _operator(self, star: str, argument: str) -> str:
        """The converter takes only letters for a name, where LaTeX takes any formula."""
        pieces = [argument]
        if "\\" in argument and self._nesting < _MAX_NESTING:
            self._nesting += 1
            try:
                self._read(Stream(Passage(argument), self._stream.macros), "", pieces := [])
            finally:
                self._nesting -= 1
        latex = "".join(pieces)
        if (
            _PLAIN_NAME.fullmatch(letters := re.sub("[{}]", "", _UPRIGHT.sub("", latex)))
            and "_" not in letters
        ):
            return rf"\operatorname{star}{{{letters}}}"
        return rf"\mathop{{\mathrm{{{latex}}}}}"


def _split(latex: str, separator: str) -> list[str]:
    """Outside groups and environments."""
    pieces = []
    depth = start = 0
    for found in _STRUCTURE.finditer(latex):
        depth += bool(found[1]) - bool(found[2])
        if found[3] == separator and depth <= 0:
            pieces.append(latex[start : found.start()])
            start = found.end()
    return [*pieces, latex[start:]]


def _columns(written: str) -> str:
    """An array's columns, without what only adjusts their spacing."""
    columns = re.sub(r"[pmb]\{[^{}]*\}", "l", _COLUMN_EXTRAS.sub("", written))
    return re.sub(
        r"\*\{?(\d\d?)\}?(?:\{([^{}]*)\}|(\w))", lambda it: (it[2] or it[3] or "") * int(it[1]), columns
    )
