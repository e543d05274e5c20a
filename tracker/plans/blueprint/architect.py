"""LeanArchitect's `@[blueprint]` attributes and `blueprint_comment`s, read from source."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import msgpack

from tracker.graphs import gather
from tracker.latex.source import Passage, Place
from tracker.lean import names
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.scan.lexer import blank
from tracker.plans.blueprint.records import Tag
from tracker.store.cache import Cache
from tracker.store.table import Table

_NAME = r"(?:«[^«»\n]*»|[\w.'!?])+"
_LANDMARK = re.compile(
    r"(?P<attributes>@\[|\battribute\s*\[)|(?P<comment>\bblueprint_comment\b)"
    rf"|(?P<using>\b(?:sorry_using|using)\s*\[)"
    rf"|^(?:(?:noncomputable|public) )*(?P<scope>namespace|section|mutual|end)\b[ ]*(?P<title>{_NAME})?"
    r"|^open (?P<opened>.*)",
    re.MULTILINE,
)
_BLUEPRINT = re.compile(r"(?:[\[,]|:=)\s*blueprint\b\??")
_OPTION = re.compile(r"\s*(\()\s*(\w+)\s*:=")
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
_USE = re.compile(rf'--.*|(-?)(?:"([^"\n]*)"|({_NAME}))')
_TARGET = re.compile(rf"[ ]*(?:\n[ ]+)?({_NAME})")
_FIRST_TARGET = re.compile(rf"\s*({_NAME})")  # this one may start a line
_DOCSTRING = re.compile(r"/--((?:(?!/--|-/).)*)-/", re.DOTALL)
_MAX_SCOPES = 64  # innermost namespaces, and latest `open`s, in which a name is looked up


@dataclass
class _Written:
    """A tag whose uses are still Lean names."""

    tag: Tag
    spaces: list[str]  # prefixes under which a name may be meant, best first
    lists: list[tuple[bool, Passage]] = field(default_factory=list)  # whether of the proof, and the list


class _Found(NamedTuple):
    """What one module holds. It depends on the module's text, and on the kinds of the names in `kinds`."""

    items: list[_Written | Passage]
    kinds: dict[str, str]


def read_tags(sources: SourceIndex, modules: list[str], cache: Cache) -> dict[str, list[Tag | Passage]]:
    """What each module gives the blueprint, imports first."""
    wanted, table = set(modules), Table.shared(cache, "blueprint-tags", _Found)
    found = {module: _items(sources, module, table) for module in sources.order if module in wanted}
    written = [it for items in found.values() for it in items if isinstance(it, _Written)]
    labels = {item.tag.name: item.tag.label for item in written}
    for item in written:
        _resolve_uses(item, labels)
    _find_uses(sources, [item.tag for item in written])
    return {
        module: [it.tag if isinstance(it, _Written) else it for it in items]
        for module, items in found.items()
        if items
    }


def _items(sources: SourceIndex, module: str, table: Table[_Found]) -> list[_Written | Passage]:
    file, stamp = sources.files[module].file, sources.scan_digest(module)
    found = table.get(file, stamp)
    if found is None or any(_kind(sources, name) != kind for name, kind in found.kinds.items()):
        found = _ModuleReader(sources, module).found
        table.put(file, stamp, msgpack.encode(found))
    return found.items


def _kind(sources: SourceIndex, name: str) -> str:
    """Empty if the project declares no such name."""
    return next((sources.declarations(module)[at].kind for module, at in sources.find(name)), "")


class _ModuleReader:
    def __init__(self, sources: SourceIndex, module: str) -> None:
        self.found = _Found([], {})
        self._module = module
        self._sources = sources
        self._file = sources.files[module].file
        self._text = sources.text(module)
        self._code = blank(self._text)
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self._text))]
        self._closers = _closers(self._code)
        self._declarations = sources.declarations(module)
        self._offsets = [self._line_starts[it.line - 1] + it.column for it in self._declarations]
        self._scopes: list[str] = []  # the namespace in force inside each open scope
        self._opened: list[str] = []
        self._tagged: set[int] = set()
        self._last_line = 0  # of the declaration that was tagged last
        self._last_lists: list[tuple[bool, Passage]] = []  # likewise
        position = 0
        while found := _LANDMARK.search(self._code, position):
            position = self._visit(found)

    def _visit(self, found: re.Match[str]) -> int:
        if found["scope"] == "end":
            del self._scopes[-1:]
        elif found["scope"]:
            outer = self._scopes[-1] if self._scopes else ""
            named = found["scope"] == "namespace" and found["title"] and len(self._scopes) < _MAX_SCOPES
            self._scopes.append(f"{outer}{found['title']}." if named else outer)
        elif found["opened"]:
            self._opened += (f"{name}." for name in re.findall(_NAME, found["opened"]))
        elif found["comment"]:
            self.found.items.append(self._docstring(found.end(), _blank_end(self._code, found.end())))
        elif end := self._closers.get(found.end() - 1):
            if found["using"]:
                if self._place(found.start())[1] <= self._last_line:
                    self._last_lists.append((True, self._passage(found.end(), end)))
            elif attribute := _BLUEPRINT.search(self._code, found.start(), end):
                self._tag_targets(found["attributes"] == "@[", attribute.end(), end)
            return end
        return found.end()

    def _tag_targets(self, is_inline: bool, start: int, end: int) -> None:
        position = bisect_left(self._offsets, end)
        if not is_inline:
            self._last_line = 0
            template = None
            while (target := (_TARGET if template else _FIRST_TARGET).match(self._code, end)) and target[
                1
            ] != "in":
                name, is_theorem = self._look_up(target[1])
                template = self._tag(name, is_theorem, start, template)
                end = target.end()
        elif position < len(self._declarations) and position not in self._tagged:
            self._tagged.add(position)
            declaration = self._declarations[position]
            written = self._tag(declaration.name, declaration.kind == "theorem", start, None)
            tag, self._last_lists, self._last_line = written.tag, written.lists, declaration.end_line
            body_start = self._offsets[position]
            body_end = self._line_starts[min(declaration.end_line, len(self._line_starts) - 1)]
            if not tag.statement.text:
                tag.statement = Passage(self._sources.texts(self._module, position).doc, *tag.place)
            if tag.has_proof and not tag.proof.text:
                body_end = min([body_end, *self._offsets[position + 1 : position + 2]])
                steps = _DOCSTRING.findall(self._text, body_start, body_end)
                tag.proof = Passage("\n\n".join(steps), *tag.place)

    def _look_up(self, written: str) -> tuple[str, bool]:
        """The full name, and whether it is a theorem's. A dependency's stays as it is written."""
        for name in _readings(written, self._spaces("")):
            if kind := self.found.kinds.setdefault(name, _kind(self._sources, name)):
                return name, kind == "theorem"
        return written.removeprefix("_root_."), True

    def _spaces(self, name: str) -> list[str]:
        inner = name or f"{self._scopes[-1] if self._scopes else ''}_"
        enclosing = names.prefixes(inner) if inner.count(".") < _MAX_SCOPES else ()
        return [*(f"{space}." for space in enclosing), "", *self._opened[-_MAX_SCOPES:]]

    def _tag(self, name: str, is_theorem: bool, start: int, template: _Written | None) -> _Written:
        """Further names of one `attribute` command share the label of the first, and nothing else."""
        place = self._place(start)
        empty = Passage("", *place)
        tag = Tag(label=name, name=name, place=place, has_proof=is_theorem, statement=empty, proof=empty)
        written = _Written(tag, self._spaces(name))
        if template is None:
            self._read_options(written, start)
        elif template.tag.label != template.tag.name:
            tag.label = template.tag.label
        tag.environment = tag.environment or ("theorem" if tag.has_proof else "definition")
        self.found.items.append(written)
        return template or written

    def _read_options(self, written: _Written, start: int) -> None:
        tag, has_proof = written.tag, None
        if label := _STRING.match(self._code, _blank_end(self._code, start)):
            tag.label, start = _string(self._text[label.start() : label.end()]) or tag.label, label.end()
        while (option := _OPTION.match(self._code, start)) and option.start(1) in self._closers:
            key, start = option[2], self._closers[option.start(1)]
            span = option.end(), start - 1
            value = self._text[slice(*span)].strip()
            if key in ("statement", "proof"):
                setattr(tag, key, self._docstring(*span))
            elif key in ("uses", "proofUses"):
                written.lists.append((key == "proofUses", self._passage(*span)))
            elif key == "title":
                tag.title = " ".join((self._docstring(*span).text or _string(value)).split())
            elif key == "latexEnv" and _string(value) not in ("", "proof"):
                tag.environment = _string(value)
            elif key == "latexLabel":
                tag.label = _string(value) or tag.label
            elif key == "notReady":
                tag.not_ready = value.startswith("true")
            elif key == "discussion" and (number := re.match("[0-9]{1,9}", value)):
                tag.issue = int(number[0])
            elif key == "hasProof":
                has_proof = value.startswith("true")
        tag.has_proof = (tag.has_proof or bool(tag.proof.text)) if has_proof is None else has_proof

    def _docstring(self, start: int, end: int) -> Passage:
        """The first docstring in a stretch that holds nothing but comments."""
        opening = self._text.find("/--", start, end)
        if opening < 0:
            return self._passage(start, start)
        depth = 1
        for found in re.compile("/-|-/").finditer(self._text, opening + 3, end):
            depth += 1 if found[0] == "/-" else -1
            if depth == 0:
                return self._passage(opening + 3, found.start())
        return self._passage(opening + 3, end)

    def _passage(self, start: int, end: int) -> Passage:
        return Passage(self._text[start:end], *self._place(start))

    def _place(self, offset: int) -> Place:
        return self._file, bisect_left(self._line_starts, offset + 1)


def _closers(code: str) -> dict[int, int]:
    """By the offset of each opening bracket, the offset past its partner."""
    closers, opened = {}, []
    for found in re.finditer(r"[][()]", code):
        if found[0] in "[(":
            opened.append(found.start())
        elif opened:
            closers[opened.pop()] = found.end()
    return closers


def _blank_end(code: str, start: int) -> int:
    found = re.compile(r"\S").search(code, start)
    return found.start() if found else len(code)


def _string(text: str) -> str:
    found = _STRING.match(text.lstrip())
    return re.sub(r"\\([\\\"'])", r"\1", found[1]) if found else ""


def _readings(written: str, spaces: list[str]) -> list[str]:
    if written.startswith("_root_."):
        return [written.removeprefix("_root_.")]
    return [space + written for space in spaces]


def _resolve_uses(item: _Written, labels: dict[str, str]) -> None:
    """A Lean name that carries no tag is no edge of its own: the actual edges pass through it."""
    excluded = []
    for of_proof, passage in item.lists:
        uses = item.tag.proof_uses if of_proof else item.tag.uses
        for line, text in enumerate(passage.text.split("\n"), passage.line):
            for minus, label, name in _USE.findall(text):
                tagged = (labels[it] for it in _readings(name, item.spaces) if it in labels)
                if label := label or next(tagged, ""):
                    uses.setdefault(label, (passage.file, line))
                    excluded += [(uses, label)] if minus else []
    for uses, label in excluded:
        uses.pop(label, None)


def _find_uses(sources: SourceIndex, tags: list[Tag]) -> None:
    """Looks through the declarations that have no tag."""
    labels = {place: frozenset([tag.label]) for tag in tags for place in sources.find(tag.name)}

    def uses(place: tuple[str, int]) -> list[tuple[str, int]]:
        return sources.references.likely(place[0])[place[1]]

    sources.references.prepare(module for module, _ in labels)
    starts = [used for place in labels for used in uses(place)]
    nearest = gather(
        starts, lambda it: () if it in labels else uses(it), lambda it: labels.get(it, frozenset())
    )
    for tag in tags:
        tag.reaches = sorted(
            {it for place in sources.find(tag.name) for used in uses(place) for it in nearest[used]}
        )
