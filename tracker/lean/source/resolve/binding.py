"""Which names a stretch of code binds, and how far. Scopes follow brackets and indentation."""

import re
from bisect import bisect_right
from collections.abc import Mapping

from tracker.lean.names import PART, words
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.resolve.brackets import Brackets, parts_in
from tracker.lean.source.scan import signatures
from tracker.lean.source.scan.holes import starts_tactic

_KEYWORDS = {
    **dict.fromkeys(words("fun forall for"), "quantifier"),
    **dict.fromkeys(words("have haveI let letI set obtain"), "definition"),
    **dict.fromkeys(words("intro intros rintro ext ext1 funext by_contra by_contra! rename_i"), "tactic"),
    **dict.fromkeys(words("next case choose"), "tactic"),
    **dict.fromkeys(words("if by_cases suffices generalize wlog match cases rcases"), "label"),
    "with": "with",
}
# One class of characters comes first, which makes the search several times faster.
_SIGN = re.compile(
    r"[λ∀∃∑∏ΣΠ⋃⋂⨆⨅∫|({,\n](?:(?<![|({,\n])(?P<quantifier>[ᶠᵐ'⁻!]*+)|(?<=\s\|)(?P<alternative>(?=\s))"
    rf"|(?P<group>(?<=[({{])(?=\s*+(?:{PART}\s*+)++(?::|//|[|∈]))|(?<=[,\n])(?=[ ]*+(?:{PART}[ ]*+)++:=)))"
)
_HYPOTHESIS = re.compile(rf"\s++({PART})\s*+(?=:[^:=])")
_LET_MODIFIER = re.compile(r"\s++(rec|mut)\s")
_PATTERN = re.compile(r"(?:(?!=>|↦|<;>|\b(?:using|at|by)\b)[^\n;:]){0,200}")
_REST_OF_LINE = re.compile(r"[^\n;]{0,400};")
_ARROW = re.compile(r"\s*+(?:→|->|×)")
_SET_BUILDER = re.compile(rf"\{{\s*+{PART}\s*+(?:[:∈][^|\n]{{0,200}}?)?(?:\||//)")
_LABEL = re.compile(rf"\s*+({PART})(?:[ ]++{PART})*+\s*+:=")
_MAX_BINDINGS = 200  # of one name, that are told apart
_COLON = re.compile(r"\s*+:(?!=)")


class Locals:
    """`uses` are the offsets of each word. `body` is that of the declaration, where there is one."""

    def __init__(
        self,
        brackets: Brackets,
        uses: Mapping[str, list[int]],
        declaration: SourceDeclaration | None,
        body: int,
    ) -> None:
        self._code, start, self._end = brackets.code, brackets.start, brackets.end
        self._brackets = brackets
        self._binder_offsets: set[int] = set()
        self._spans: dict[str, list[tuple[int, int]]] = {}
        self._bindings: dict[str, list[tuple[int, int, int]]] = {}  # each scope, and its binder's offset
        self.types: dict[str, list[tuple[int, int]]] = {}
        self._body = body
        self._tactics = min([*uses.get("by", ())[:1], *uses.get("decreasing_by", ())[:1], self._end])
        if declaration:
            self._bind_run(start, self._body, self._end)
            self._bind_members(declaration)
        for word in _KEYWORDS.keys() & uses.keys():
            for at in uses[word]:
                self._bind_after(_KEYWORDS[word], at, at + len(word))
        for found in _SIGN.finditer(self._code, start, self._end):
            self._bind_after(found.lastgroup or "", *found.span())
        for name, spans in self._spans.items():
            if len(spans) > 1:
                self._spans[name] = _merged(spans)

    def binds(self, name: str, offset: int) -> bool:
        if offset in self._binder_offsets:
            return True
        spans = self._spans.get(name, ())
        before = bisect_right(spans, (offset, self._end + 1))
        return before > 0 and offset < spans[before - 1][1]

    def type_at(self, name: str, offset: int) -> tuple[int, int] | None:
        """The type that is written for the innermost local of that name, which may hide others."""
        around = (it for it in self._bindings.get(name, ())[:_MAX_BINDINGS] if it[0] <= offset < it[1])
        start, _, binder = max(around, default=(0, 0, 0))
        return next((it for it in self.types.get(name, ())[:_MAX_BINDINGS] if binder < it[0] < start), None)

    def is_tactic(self, offset: int) -> bool:
        return offset > self._tactics and starts_tactic(self._code, offset)

    def _bind_members(self, declaration: SourceDeclaration) -> None:
        code, body, end = self._code, self._body, self._end
        if declaration.kind == "inductive":
            for constructor in signatures.constructors(code, body, end):
                self._binder_offsets.add(constructor.start)
                self._bind_run(constructor.after, constructor.end, constructor.end)
            return
        if declaration.kind != "structure" and not code.startswith("where", body):
            self._spans.update({helper: [(body, end)] for helper in declaration.members})
            body = signatures.helpers_start(code, body, end)
        for field in signatures.fields(code, body, end):
            self._binder_offsets.add(field.start)
            if field.start + len(field.name) == field.after:
                self._bind_run(field.after, field.end, field.end)
            if declaration.kind == "structure":
                self._bind([(field.name, field.start)], field.end, end)
                self._note_type(field.name, field.after, field.end)

    def _bind_after(self, kind: str, at: int, after: int) -> None:
        code, brackets = self._code, self._brackets
        if kind == "group":
            self._bind_group(at, after)
            return
        stop = min(brackets.block_end(at), self._body if at < self._body else self._end)
        if kind == "quantifier":
            self._bind_run(after, stop, stop)
        elif kind == "label":
            if label := _HYPOTHESIS.match(code, after, stop):
                self._bind([(label[1], label.start(1))], after, stop)
                self._note_type(label[1], label.end(), min(stop, label.end() + 80))
        elif kind == "definition":
            self._define(at, after, stop)
        elif pattern := _PATTERN.match(code, after, stop):
            if kind == "alternative":
                stop = brackets.step_end(at)
                binds = code.startswith(("=>", "↦"), pattern.end())
            else:
                binds = self.is_tactic(at) if kind == "tactic" else at > self._tactics
                binds = binds and not (kind == "with" and code.startswith("{", brackets.opener(at)))
            if binds:
                self._bind(parts_in(code, *pattern.span()), pattern.end(), stop)

    def _bind_group(self, at: int, after: int) -> None:
        """`(x : A) → …`, `{x | …}`, a named argument, or a field between braces."""
        code, brackets = self._code, self._brackets
        opener = brackets.opener(after)
        closer = brackets.closer(opener)
        if label := _LABEL.match(code, after, closer):
            if opener == at or code.startswith("{", opener):
                self._binder_offsets.add(label.start(1))
                self._bind(
                    parts_in(code, label.end(1), label.end()), label.end(), brackets.step_end(label.end())
                )
        elif opener == at and _ARROW.match(code, closer + 1, self._end):
            self._bind_run(
                at, closer + 1, min(brackets.block_end(at), self._body if at < self._body else self._end)
            )
        elif builder := _SET_BUILDER.match(code, at, closer):
            self._bind(parts_in(code, at, builder.end())[:1], builder.end(), closer)

    def _define(self, at: int, after: int, stop: int) -> None:
        """What `have` names is not yet in scope in its own value."""
        value_end = min(self._brackets.step_end(at), stop)
        if semicolon := _REST_OF_LINE.match(self._code, after, value_end):
            value_end = semicolon.end()
        modifier = _LET_MODIFIER.match(self._code, after, value_end)
        first = next(self._brackets.binders(modifier.end() if modifier else after, value_end), None)
        if first and first.type < first.end:  # it has parameters, and no name
            self._bind_run(first.start, value_end, value_end)
        elif first:
            self._bind(first.names, first.end if modifier and modifier[1] == "rec" else value_end, stop)
            typed = self._bind_run(first.end, value_end, value_end)
            if len(first.names) == 1:
                self._note_type(first.names[0][0], typed, value_end)

    def _note_type(self, name: str, start: int, end: int) -> None:
        if colon := _COLON.match(self._code, start, end):
            self.types.setdefault(name, []).append((colon.end(), end))

    def _bind_run(self, start: int, end: int, stop: int) -> int:
        """Binds until `stop` what the binders from `start` name, and tells where they end."""
        for binder in self._brackets.binders(start, end):
            start = binder.end
            self._bind(binder.names, start, stop)
            if binder.type < start:
                for name, _ in binder.names:
                    self.types.setdefault(name, []).append((binder.type, start - 1))
        return start

    def _bind(self, bound: list[tuple[str, int]], start: int, stop: int) -> None:
        for name, at in bound:
            self._binder_offsets.add(at)
            self._spans.setdefault(name, []).append((start, stop))
            self._bindings.setdefault(name, []).append((start, stop, at))


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
