"""Verso's markup as LaTeX, line for line, so that one reader and one typesetter serve both."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tracker.latex.source import escaped

_TOKEN = re.compile(
    r"^(?P<indent>[ ]*)(?:"
    r"(?P<fence>`{3,}+)(?P<info>[^`\n]*)$(?P<code>.*?)(?:^[ ]*(?P=fence)`*[ ]*$|\Z)"
    r"|%%%[ ]*$(?P<metadata>.*?)(?:^[ ]*%%%|\Z)"
    r"|(?P<colons>:{3,}+)[ ]*(?P<directive>[^\n]*)"
    r"|(?P<hashes>#+)[ ]+(?P<heading>[^\n]*)"
    r"|\{(?P<command>[\w.]+)(?P<arguments>[^{}\n]*)\}[ ]*$"
    r"|\[[^][\n^]+\]:[ ]*\S+[ ]*$"
    r"|(?P<bullet>[*+-]|\d{1,4}[.)]|:|>)[ ]+"
    r"|(?P<blank>$\n)"
    r"|(?P<line>(?=\S)))"
    r"|(?P<dollars>\${0,2})(?P<ticks>`++)(?P<quoted>.{1,5000}?)(?<!`)(?P=ticks)(?!`)"
    r"|\{(?P<role>[\w.]+)(?P<options>[^{}\n]{0,500})\}(?:(?P<opens>\[)|(?=[`$*_]))"
    r"|!\[(?P<alt>[^][\n]*)\]\((?P<picture>[^()\s]+)\)"
    r"|\[(?=(?:[^][]|\[[^][]*\]){0,500}+\](?:\((?P<address>(?:[^\s()]|\([^\s()]*\))++)\)|\[(?P<link>[^][\n]+)\]))"
    r"|\\(?P<escape>.)|(?P<emphasis>\*+|_+)|[][]",
    re.MULTILINE | re.DOTALL,
)
_ARGUMENT = re.compile(
    r'\((?P<key>\w+)\s*:=\s*(?:"(?P<text>(?:[^"\\]|\\.)*)"|(?P<word>[^()]*?))\s*\)'
    r'|"(?P<string>(?:[^"\\]|\\.)*)"|(?P<bare>[^\s()"]+)'
)
_LINK_DEFINITION = re.compile(r"^[ ]*\[([^][\n^]+)\]:[ ]*(\S+)[ ]*$", re.MULTILINE)
_WHOLE_DISPLAY = re.compile(
    r"\s*\\begin\{((?:align|alignat|gather|multline|equation)\*?)\}.*\\end\{\1\}\s*", re.DOTALL
)
_LISTS = {":": "description", ">": "quote"}
_HIDDEN_CODE = ("tex", "md", "internal")  # sources that a document was translated from, and set-up
_CITATIONS = {"citet": "citet", "citep": "citep", "citehere": "citet", "cite": "cite"}


@dataclass
class Arguments:
    positional: list[str]
    named: dict[str, str]

    @classmethod
    def read(cls, text: str) -> "Arguments":
        arguments = cls([], {})
        for found in _ARGUMENT.finditer(text):
            value = re.sub(
                r"\\(.)", r"\1", found["text"] or found["word"] or found["string"] or found["bare"] or ""
            )
            if found["key"]:
                arguments.named[found["key"]] = value
            else:
                arguments.positional.append(value)
        return arguments

    @property
    def first(self) -> str:
        return self.positional[0] if self.positional else ""


@dataclass(frozen=True)
class Extensions:
    """What a document's genre adds. Each gives LaTeX on one line."""

    directive: Callable[[str, Arguments], tuple[str, str] | None]  # its two ends; `None` hides it
    command: Callable[[str, Arguments], str]
    heading: Callable[[int, str], str]  # of its depth from 0, and its LaTeX
    lean_code: Callable[[Arguments, int, int], str]  # with the offsets of its two ends
    foreign_source: Callable[[str], str]  # of the label of a block that is not shown
    citation_key: Callable[[str], str]


def name_in_latex(name: str) -> str:
    """A label or Lean name. LaTeX takes those as they stand, but for a few characters."""
    return re.sub(r"[%{}\\]", "-", re.sub("^«([^«»]*)»$", r"\1", name.strip()))


def verso_to_latex(text: str, extensions: Extensions) -> str:
    return _Translator(text, extensions).translate()


def title_to_latex(text: str, extensions: Extensions) -> str:
    """After a letter, a title such as `1. Start` opens no list."""
    return verso_to_latex(f"x {text}", extensions)[2:]


class _Translator:
    def __init__(self, text: str, extensions: Extensions) -> None:
        self._text = text
        self._extensions = extensions
        self._links = dict(_LINK_DEFINITION.findall(text))
        self._out: list[str] = []
        self._inline: list[tuple[str, str]] = []  # what opened each, and the LaTeX that ends it
        self._lists: list[tuple[int, str]] = []  # the indentation and environment of each
        self._directives: list[
            tuple[str, str | None, int, int]
        ] = []  # colons, end, lists and `out` before it
        self._after_blank = True

    def translate(self) -> str:
        position = 0
        for found in _TOKEN.finditer(self._text):
            if found.start() < position:  # the address of a link
                continue
            self._out.append(escaped(self._text[position : found.start()]))
            position = found.end()
            if found["indent"] is not None:
                self._block(found)
            else:
                position += self._inline_token(found)
        self._out.append(escaped(self._text[position:]))
        self._end_inline()
        self._end_lists(-1)
        return "".join(self._out)

    def _block(self, found: re.Match[str]) -> None:
        indent, after_blank, self._after_blank = len(found["indent"]), self._after_blank, bool(found["blank"])
        if found["line"] is not None and not after_blank:
            self._out.append(found["indent"])
            return
        self._end_inline()
        if found["blank"]:
            self._out.append("\n")
        elif found["bullet"]:
            self._item(indent, found["bullet"])
        else:
            self._end_lists(indent)
            latex = self._whole_lines(found)
            self._out.append(latex + "%\n" * (found[0].count("\n") - latex.count("\n")))

    def _whole_lines(self, found: re.Match[str]) -> str:
        extensions = self._extensions
        if found["fence"]:
            language, _, options = found["info"].strip().partition(" ")
            arguments, code = Arguments.read(options), found["code"].replace(r"\end{verbatim}", "")
            hidden = language in _HIDDEN_CODE or "-show" in arguments.positional
            marks = extensions.lean_code(arguments, *found.span("code")) if language == "lean" else ""
            if language in _HIDDEN_CODE and arguments.first:
                marks = extensions.foreign_source(name_in_latex(arguments.first))
            return marks if hidden else rf"{marks}\begin{{verbatim}}{code}\end{{verbatim}}"
        if found["metadata"] is not None:
            tag = re.search(r'\btag\s*:=\s*(?:some\s*)?"([^"\n]*)"', found["metadata"])
            return rf"\label{{{name_in_latex(tag[1])}}}" if tag else ""
        if found["colons"]:
            return self._directive(found["colons"], found["directive"].strip())
        if found["hashes"]:
            return extensions.heading(len(found["hashes"]) - 1, title_to_latex(found["heading"], extensions))
        if found["command"]:
            return extensions.command(found["command"], Arguments.read(found["arguments"]))
        return ""

    def _directive(self, colons: str, opening: str) -> str:
        if opening:
            name, _, options = opening.partition(" ")
            ends = self._extensions.directive(name, Arguments.read(options))
            self._directives.append((colons, ends and ends[1], len(self._lists), len(self._out)))
            return ends[0] if ends else ""
        if not self._directives:
            return ""
        self._end_lists(-1)
        _, end, _, start = self._directives.pop()
        if end is None:
            self._out[start:] = ["%\n" * "".join(self._out[start:]).count("\n")]
        return end or ""

    def _item(self, indent: int, bullet: str) -> None:
        environment = _LISTS.get(bullet) or ("enumerate" if bullet[0].isdigit() else "itemize")
        self._end_lists(indent + 1)
        if self._lists[self._outer_lists :][-1:] != [(indent, environment)]:
            self._end_lists(indent)
            self._lists.append((indent, environment))
            self._out.append(rf"\begin{{{environment}}}")
        if environment != "quote":
            self._out.append(r"\item\relax ")

    @property
    def _outer_lists(self) -> int:
        """How many are open around the innermost directive."""
        return self._directives[-1][2] if self._directives else 0

    def _end_lists(self, indent: int) -> None:
        while len(self._lists) > self._outer_lists and self._lists[-1][0] >= indent:
            self._out.append(rf"\end{{{self._lists.pop()[1]}}}")

    def _end_inline(self) -> None:
        if self._inline and self._out[-1].endswith("\n"):  # on the paragraph's own last line
            self._out[-1] = self._out[-1][:-1]
            self._inline.insert(0, ("", "\n"))
        self._out += [closing for _, closing in reversed(self._inline)]
        self._inline.clear()

    def _inline_token(self, found: re.Match[str]) -> int:
        """Gives how many further characters it takes."""
        out, inline = self._out, self._inline
        if found["ticks"]:
            out.append(_quoted(found["dollars"], found["quoted"]))
        elif found["role"]:
            is_empty = self._text.startswith("]", found.end())
            opening = self._role(found["role"].rpartition(".")[2], Arguments.read(found["options"]), is_empty)
            out.append(opening + ("{" if found["opens"] else ""))
            inline += [("[", "}")] if found["opens"] else []
        elif found["picture"]:
            out.append(rf"\includegraphics{{{name_in_latex(found['picture'])}}}")
        elif address := found["address"] or self._links.get(found["link"]):
            out.append(rf"\href{{{re.sub('[{}]', '', address)}}}{{")
            inline.append((f"[{len(found['address'] or found['link']) + 2}", "}"))
        elif found["emphasis"]:
            self._emphasis(found)
        elif found[0] == "]" and inline and inline[-1][0].startswith("["):
            opener, closing = inline.pop()
            out.append(closing)
            return int(opener[1:] or 0)
        elif found[0] == "[":
            out.append("{[}")
            inline.append(("[", "{]}"))
        else:
            out.append(escaped(found["escape"] or found[0]))
        return 0

    def _emphasis(self, found: re.Match[str]) -> None:
        before, after = (
            self._text[found.start() - 1 : found.start()],
            self._text[found.end() : found.end() + 1],
        )
        if self._inline and self._inline[-1][0] == found[0]:
            self._out.append(self._inline.pop()[1])
        elif after.strip() and not (found[0][0] == "_" and before.isalnum()):
            self._out.append(r"\textbf{" if found[0][0] == "*" else r"\emph{")
            self._inline.append((found[0], "}"))
        else:
            self._out.append(escaped(found[0]))

    def _role(self, name: str, arguments: Arguments, is_empty: bool) -> str:
        """What comes before the group of its text."""
        label = name_in_latex(arguments.first)
        if name in _CITATIONS:
            keys = ",".join(name_in_latex(self._extensions.citation_key(it)) for it in arguments.positional)
            where = escaped(
                " ".join(arguments.named.get(it, "") for it in ("kind", "index")).strip().lstrip(".")
            )
            return rf"\{_CITATIONS[name]}{f'[{where}]' if where else ''}{{{keys}}}"
        if name in ("uses", "bpref", "ref"):
            edge = rf"\uses{{{label}}}" if name == "uses" and self._directives else ""
            return edge + (rf"\Cref{{{label}}}" if is_empty else rf"\hyperref[{{{label}}}]")
        return r"\footnote" if name == "margin" else ""


def _quoted(dollars: str, text: str) -> str:
    if not dollars:
        return rf"\texttt{{{escaped(text)}}}"
    text = re.sub(r"(?<!\\)%", r"\\%", text)
    if dollars == "$":
        return rf"\({text}\)"
    # Verso numbers no equation.
    whole = _WHOLE_DISPLAY.fullmatch(text)
    return text.replace(f"{{{whole[1]}}}", f"{{{whole[1].rstrip('*')}*}}") if whole else rf"\[{text}\]"
