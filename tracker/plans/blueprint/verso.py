"""A verso-blueprint: Lean modules whose `#doc` has directives such as `:::theorem "label"`."""

import re
from collections.abc import Iterator

from tracker.latex.counters import HEADINGS
from tracker.latex.source import Passage, escaped
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.scan.lexer import verso_documents
from tracker.model import Problem
from tracker.plans.blueprint.records import BlueprintNode, Tag
from tracker.plans.blueprint.verso_markup import (
    Arguments,
    Extensions,
    name_in_latex,
    title_to_latex,
    verso_to_latex,
)
from tracker.problems import problem

_STATEMENTS = {
    it: it.rstrip("_") for it in ("definition", "proposition", "lemma_", "lemma", "theorem", "corollary")
}
_PRIORITIES = {"high": 1, "medium": 0, "low": -1}
_MAX_DEPTH = 50
_STRING = r'r(?P<hashes>#*)"(?P<raw>.*?)"(?P=hashes)|"(?P<plain>(?:[^"\\]|\\.)*)"'
_PRELUDE = re.compile(rf"^tex_prelude\s+(?:{_STRING})", re.MULTILINE | re.DOTALL)
_ENTRY = re.compile(
    r'^(?:@\[bib "([^"\n]+)"\]\s*)?def ([^\s:]+)\s*:\s*\S*'
    r"(?:Citable|Article|InProceedings|Thesis|ArXiv)\b((?:.|\n(?!\n))*)",
    re.MULTILINE,
)
_FIELD = re.compile(r"(\w+)\s*:=((?:\"(?:[^\"\\]|\\.)*\"|(?!\w+\s*:=)[^\"])*)")
_LABEL = re.compile(r'^[ ]*:::+[ ]*[\w.]+ +"([^"\n]*)"', re.MULTILINE)
_INCLUDE = re.compile(r"^[ ]*\{include\s+(?:\d+\s+)?([^\s}]+)", re.MULTILINE)


class VersoBlueprint:
    """As the LaTeX that says the same. `items` has what its attributes give, and gets its documents."""

    def __init__(
        self, sources: SourceIndex, modules: list[str], items: dict[str, list[Tag | Passage]]
    ) -> None:
        self.items = items
        self.problems: list[Problem] = []
        self.file = ""  # of the document that includes the others
        self._sources = sources
        self._details: dict[str, dict[str, str]] = {}  # by label, the options of its statement
        self._authors: dict[str, str] = {}
        self._keys: dict[str, str] = {}  # of the bibliography, by Lean name
        self._texts = {module: sources.text(module) for module in modules}
        self._unread = {
            module: found for module, text in self._texts.items() if (found := verso_documents(text))
        }
        self._code: list[Tag] = []
        self._stated = {name_in_latex(it) for text in self._texts.values() for it in _LABEL.findall(text)}
        bibliography = "".join(self._bibliography())
        for tag in (it for some in items.values() for it in some if isinstance(it, Tag)):
            for part in ("statement", "proof"):
                passage: Passage = getattr(tag, part)
                latex = verso_to_latex(passage.text, self._extensions("", passage.line, 0))
                setattr(tag, part, passage._replace(text=latex))
        included = {name for module in self._unread for name in _INCLUDE.findall(self._texts[module])}
        roots = [it for it in self._unread if it not in included]
        roots.sort(key=lambda it: -len(_INCLUDE.findall(self._texts[it])))
        pulls: list[str] = []
        for module in [*roots, *self._unread]:
            if module in self._unread:
                self.file = self.file or sources.files[module].file
                pulls.append(self._include(module, 0 if pulls else -1))
        self.items["Lean code"] = [*self._code]
        preludes = "\n".join(self._preludes())
        self.main = Passage(rf"{preludes}\begin{{document}}{''.join(pulls)}{bibliography}", self.file, 1)

    def add_details(self, nodes: list[BlueprintNode]) -> None:
        for node in nodes:
            details = self._details.get(node.id, {})
            node.has_marks, node.marked_by_hand, node.marked_stated = False, False, bool(node.lean)
            node.assignee = self._authors.get(details.get("owner", "")) or details.get("owner", "")
            node.tags = [tag for it in details.get("tags", "").split(",") if (tag := it.strip())]
            node.difficulty = details.get("effort", "")
            node.priority = _PRIORITIES.get(details.get("priority", "").lower(), 0)
            node.see += [it.strip() for key in ("issue_url", "pr_url") if (it := details.get(key))]
            node.infers_uses |= details.get("autoDeps") == "true"

    def _include(self, module: str, level: int, depth: int = 0) -> str:
        """Its title becomes a heading of that level: 0 for a chapter, and -1 for the title of the whole."""
        if module not in self._unread or depth > _MAX_DEPTH:
            if module not in self._texts:
                message = f"`{module}` is no document of this project, so its nodes are not read"
                self.problems.append(problem("unread-blueprint", self.file, 1, message))
            return ""
        text, file = self._texts[module], self._sources.files[module].file
        passages: list[Tag | Passage] = []
        for title, start, end in self._unread.pop(module):
            line = text.count("\n", 0, start) + 1
            extensions = self._extensions(module, line, level + 1, text[start:end], depth)
            heading = extensions.heading(-1, title_to_latex(title, extensions))
            passages.append(Passage(heading + verso_to_latex(text[start:end], extensions), file, line))
        self.items[f"#doc {module}"] = passages
        return rf"\inputleanmodule{{#doc {module}}}"

    def _extensions(self, module: str, line: int, level: int, text: str = "", depth: int = 0) -> Extensions:
        current = level  # of what is included without a level

        def heading(below: int, title: str) -> str:
            nonlocal current
            current = level + below + 1
            return rf"\title{{{title}}}" if current == 0 else rf"\{HEADINGS[min(current, 5)]}{{{title}}}"

        def command(name: str, arguments: Arguments) -> str:
            *number, target = arguments.positional[:2] or [""]
            at = (
                level + int(number[0]) if number and number[0].isdecimal() and len(number[0]) < 3 else current
            )
            if name == "include":
                return self._include(target, at, depth + 1)
            if name == "includeBlueprintModule":
                title = escaped(arguments.named.get("title") or target.rpartition(".")[2])
                return rf"\{HEADINGS[min(at + 1, 5)]}{{{title}}}\inputleanmodule{{{target}}}"
            label = name_in_latex(arguments.first)
            if name == "blueprint_node":
                tagged = any(
                    isinstance(it, Tag) and it.label == label for some in self.items.values() for it in some
                )
                return rf"\inputleannode{{{label}}}" if tagged else rf"See \Cref{{{label}}}."
            return ""

        def lean_code(arguments: Arguments, start: int, end: int) -> str:
            first = line + text.count("\n", 0, start)
            return self._attach(module, arguments.first, first, first + text.count("\n", start, end))

        return Extensions(
            self._directive,
            command,
            heading,
            lean_code,
            foreign_source=lambda label: "" if label in self._stated else rf"\label{{{label}}}",
            citation_key=lambda name: self._keys.get(name, name),
        )

    def _directive(self, name: str, arguments: Arguments) -> tuple[str, str] | None:
        name, label, named = name.rpartition(".")[2], name_in_latex(arguments.first), arguments.named
        if name == "author":
            self._authors[label] = named.get("name", "")
        if name in ("group", "author"):
            return None
        if name != "proof" and name not in _STATEMENTS:
            return "", ""
        if name != "proof":
            self._details[label] = self._details.get(label, {}) | named
        marks = "".join(
            rf"\{key}{{{','.join(map(name_in_latex, named[key].split(',')))}}}"
            for key in ("lean", "uses")
            if key in named
        )
        environment = _STATEMENTS.get(name, name)
        naming = rf"\{'proves' if name == 'proof' else 'label'}{{{label}}}"
        return rf"\begin{{{environment}}}{naming}{marks}", rf"\end{{{environment}}}"

    def _attach(self, module: str, label: str, first: int, last: int) -> str:
        """What a block of code with a label declares belongs to the node of that label."""
        if not (module and label) or label[0] in "+-":
            return ""
        file, label = self._sources.files[module].file, name_in_latex(label)
        declared = [
            it for it in self._sources.declarations(module) if first <= it.line <= last and not it.anonymous
        ]
        is_claim = any(it.kind == "theorem" for it in declared)
        for it in declared:
            empty = Passage("", file, it.line)
            tag = Tag(label=label, name=it.name, place=(file, it.line), statement=empty, proof=empty)
            tag.environment = "theorem" if is_claim else "definition"
            self._code.append(tag)
        is_own_node = declared and label not in self._stated
        return rf"\inputleannode{{{label}}}" if is_own_node else ""

    def _preludes(self) -> Iterator[str]:
        for text in self._texts.values():
            for found in _PRELUDE.finditer(text):
                yield found["raw"] or _unescaped(found["plain"] or "")

    def _bibliography(self) -> Iterator[str]:
        yield r"\begin{thebibliography}{}"
        for text in self._texts.values():
            for key, name, body in _ENTRY.findall(text):
                fields = {
                    field: [_unescaped(it) for it in re.findall(r'"((?:[^"\\]|\\.)*)"', value)]
                    or re.findall(r"\d+", value)
                    for field, value in _FIELD.findall(body)
                }
                self._keys[name] = key or name
                yield _bibitem(name_in_latex(key or name), fields)
        yield r"\end{thebibliography}"


def _bibitem(key: str, fields: dict[str, list[str]]) -> str:
    def text(field: str, joiner: str = " ") -> str:
        return escaped(joiner.join(fields.get(field, [])))

    authors = fields.get("authors") or fields.get("author") or [key]
    surnames = [it.split()[-1] for it in authors if it.strip()] or [key]
    short = escaped(" and ".join(surnames) if len(surnames) < 3 else f"{surnames[0]} et al.")
    where = [text(it) for it in ("journal", "booktitle", "university", "volume", "id")]
    parts = [
        escaped(", ".join(authors)),
        rf"\emph{{{text('title')}}}",
        *where,
        text("pages", "–"),
        text("year"),
    ]
    address = "".join(rf" \url{{{re.sub('[{}]', '', it)}}}" for it in fields.get("url", []))
    return rf"\bibitem[{{{short}({text('year')})}}]{{{key}}} {', '.join(filter(None, parts))}.{address}"


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda it: "\n" if it[1] == "n" else it[1], text)
