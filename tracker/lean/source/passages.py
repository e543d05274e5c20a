"""The names that a stretch of code mentions, and which of them it binds itself."""

import re
from bisect import bisect_right
from functools import cached_property

from tracker.lean.source import names, signatures
from tracker.lean.source.holes import starts_tactic
from tracker.lean.source.lexer import Lexed
from tracker.lean.source.names import NAME, PART, REST, WORD_END, words
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.shapes import Shape, parts_in

# A leading dot makes it a field; `..`, a backquote and `?` make it no mention of a declaration.
_WORD = re.compile(rf"(?:\.\.|[.`?]`?)?{NAME}")
_HEAD = re.compile(
    rf"\w++(?:\s++(?:inductive|abbrev)\s)?\s*+(?:\(\s*+priority\s*+:=[^()]*+\)\s*+)?({NAME})?(?:\.\{{[^{{}}]*+\}})?"
)
_BINDING = re.compile(
    rf"(?=[a-z])(?<!{REST})(?<!\.)(?:"
    rf"(?:(?P<quantifier>fun|forall|for)|(?P<definition>(?:have|let)I?(?:\s++(?:rec|mut)\s)?|set|obtain)"
    rf"|(?P<tactic>intros?|rintro|ext1?|funext|by_contra!?|rename_i|next|case|choose)|(?P<with>with)){WORD_END}"
    rf"|(?P<label>if|by_cases|suffices|generalize|wlog|match|cases|rcases)(?=\s++{PART}\s*+:[^:=]))"
    rf"|(?P<symbol>[λ∀∃∑∏ΣΠ⋃⋂⨆⨅∫][ᶠᵐ'⁻!]*+)|(?<=\s)(?P<alternative>\|)(?=\s)"
    rf"|(?P<group>[({{])(?=\s*+(?:{PART}\s*+)++(?::|//|[|∈]))|(?P<comma>[,\n])(?=[ ]*+(?:{PART}[ ]*+)++:=)"
)
_PATTERN = re.compile(r"(?:(?!=>|↦|<;>|\b(?:using|at|by)\b)[^\n;:]){0,200}")
_REST_OF_LINE = re.compile(r"[^\n;]{0,400};")
_ARROW = re.compile(r"\s*+(?:→|->|×)")
_SET_BUILDER = re.compile(rf"\{{\s*+{PART}\s*+(?:[:∈][^|\n]{{0,200}}?)?(?:\||//)")
_LABEL = re.compile(rf"\s*+({PART})(?:[ ]++{PART})*+\s*+:=")
_FUNCTION = re.compile(rf"\s*+@?({NAME})")
_COLON = re.compile(r"\s*+:(?!=)")
_BY = re.compile(r"\b(?:decreasing_)?by\b")
# Tactics that theorems are often named after.
_TACTICS = words(
    "ext symm trans refl rfl congr cases induction constructor left right split apply intro lift use set"
    " funext subst decide ring group abel field module bound simp change convert mono unfold"
)


def words_in(lexed: Lexed, code: str, start: int, end: int) -> list[tuple[str, int]]:
    """With their offsets. `code` is one of the renderings of `lexed`."""
    found = [(word[0], word.start()) for word in _WORD.finditer(code, start, end)]
    if code.find("«", start, end) >= 0:
        found = [(names.canonical(lexed.text[at : at + len(word)]), at) for word, at in found]
    return [(w[2:], at + 2) if w[:2] == ".." else (w, at) for w, at in found if w[0] not in "`?"]


class Passage:
    """Scopes follow brackets and indentation. They are worked out only when a name is asked about."""

    def __init__(
        self, lexed: Lexed, code: str, start: int, end: int, declaration: SourceDeclaration | None = None
    ) -> None:
        self.lexed = lexed
        self.code = code
        self.start = start
        self.end = end
        self._declaration = declaration
        self.uses: dict[str, list[int]] = {}  # by word, as written
        for word, at in words_in(lexed, code, start, end):
            self.uses.setdefault(word, []).append(at)

    @classmethod
    def of(cls, lexed: Lexed, declaration: SourceDeclaration) -> "Passage":
        """All that follows the declaration's name."""
        head = _HEAD.match(lexed.code, declaration.keyword, declaration.end)
        return cls(
            lexed, lexed.code, head.end() if head else declaration.keyword, declaration.end, declaration
        )

    @cached_property
    def signature(self) -> signatures.Signature:
        inductive = bool(self._declaration and self._declaration.kind == "inductive")
        return signatures.signature(self.code, self.start, self.end, inductive=inductive)

    def is_free(self, word: str) -> bool:
        """Whether some use of the word starts with a name from outside."""
        head = word.partition(".")[0]
        return any(self.is_free_at(head, at) for at in self.uses[word])

    def is_free_at(self, name: str, offset: int) -> bool:
        if (
            name in _TACTICS
            and self._scopes.is_tactic(offset)
            and not self.code.startswith(".", offset + len(name))
        ):
            return False
        return not self._scopes.binds(name, offset)

    def function_before(self, dot: int) -> str:
        """The `f` of `(f x).field`, given the offset of the dot."""
        if self.code[dot - 1] != ")":
            return ""
        found = _FUNCTION.match(self.code, self._shape.opener(dot - 1) + 1, dot)
        return found[1] if found else ""

    def types_of(self, name: str) -> list[tuple[int, int]]:
        """The offsets of the types that are written for locals of that name."""
        return self._scopes.types.get(name, [])

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self.code, self.start, self.end)

    @cached_property
    def _scopes(self) -> "_Scopes":
        return _Scopes(self, self._shape, self._declaration)


class _Scopes:
    def __init__(self, passage: Passage, shape: Shape, declaration: SourceDeclaration | None) -> None:
        self._code, start, self._end = passage.code, passage.start, passage.end
        self._shape = shape
        self._sites: set[int] = set()
        self._spans: dict[str, list[tuple[int, int]]] = {}
        self.types: dict[str, list[tuple[int, int]]] = {}
        self._body = start
        by = _BY.search(self._code, start, self._end)
        self._tactics = by.end() if by else self._end
        if declaration:
            self._body = passage.signature.body
            self._bind_run(start, self._body, self._end)
            self._bind_members(declaration)
        for found in _BINDING.finditer(self._code, start, self._end):
            self._bind_after(found.lastgroup or "", *found.span())
        for name, spans in self._spans.items():
            self._spans[name] = _merged(spans)

    def binds(self, name: str, offset: int) -> bool:
        if offset in self._sites:
            return True
        spans = self._spans.get(name, ())
        before = bisect_right(spans, (offset, self._end + 1))
        return before > 0 and offset < spans[before - 1][1]

    def is_tactic(self, offset: int) -> bool:
        return offset >= self._tactics and starts_tactic(self._code, offset)

    def _bind_members(self, declaration: SourceDeclaration) -> None:
        code, body, end = self._code, self._body, self._end
        if declaration.kind == "inductive":
            for constructor in signatures.constructors(code, body, end):
                self._sites.add(constructor.start)
                self._bind_run(constructor.after, constructor.end, constructor.end)
            return
        if declaration.kind != "structure" and not code.startswith("where", body):
            self._spans.update({helper: [(body, end)] for helper in declaration.members})
            body = signatures.helpers_start(code, body, end)
        for field in signatures.fields(code, body, end):
            self._sites.add(field.start)
            if field.start + len(field.name) == field.after:
                self._bind_run(field.after, field.end, field.end)
            if declaration.kind == "structure":
                self._bind([(field.name, field.start)], field.end, end)
                self._note_type(field.name, field.after, field.end)

    def _bind_after(self, kind: str, at: int, after: int) -> None:
        code, shape = self._code, self._shape
        if kind in ("group", "comma"):
            self._bind_group(at, after)
            return
        stop = min(shape.block_end(at), self._body if at < self._body else self._end)
        if kind in ("quantifier", "symbol"):
            self._bind_run(after, stop, stop)
        elif kind == "label":
            colon = code.index(":", after)
            self._bind(parts_in(code, after, colon), after, stop)
            self._note_type(code[after:colon].strip(), colon, min(stop, colon + 80))
        elif kind == "definition":
            self._define(at, after, stop)
        elif pattern := _PATTERN.match(code, after, stop):
            if kind == "alternative":
                stop = shape.step_end(at)
                binds = code.startswith(("=>", "↦"), pattern.end())
            else:
                binds = self.is_tactic(at) if kind == "tactic" else at > self._tactics
                binds = binds and not (kind == "with" and code.startswith("{", shape.opener(at)))
            if binds:
                self._bind(parts_in(code, *pattern.span()), pattern.end(), stop)

    def _bind_group(self, at: int, after: int) -> None:
        """`(x : A) → …`, `{x | …}`, a named argument, or a field between braces."""
        code, shape = self._code, self._shape
        opener = shape.opener(after)
        closer = shape.closer(opener)
        if label := _LABEL.match(code, after, closer):
            if opener == at or code.startswith("{", opener):
                self._sites.add(label.start(1))
                self._bind(
                    parts_in(code, label.end(1), label.end()), label.end(), shape.step_end(label.end())
                )
        elif opener == at and _ARROW.match(code, closer + 1, self._end):
            self._bind_run(
                at, closer + 1, min(shape.block_end(at), self._body if at < self._body else self._end)
            )
        elif builder := _SET_BUILDER.match(code, at, closer):
            self._bind(parts_in(code, at, builder.end())[:1], builder.end(), closer)

    def _define(self, at: int, after: int, stop: int) -> None:
        """What `have` names is not yet in scope in its own value."""
        value_end = min(self._shape.step_end(at), stop)
        if semicolon := _REST_OF_LINE.match(self._code, after, value_end):
            value_end = semicolon.end()
        first = next(self._shape.binders(after, value_end), None)
        if first:
            recursive = "rec" in self._code[at:after]
            self._bind(first.names, first.end if recursive else value_end, stop)
            typed = self._bind_run(first.end, value_end, value_end)
            for name, _ in first.names[:1]:
                self._note_type(name, typed, value_end)

    def _note_type(self, name: str, start: int, end: int) -> None:
        if colon := _COLON.match(self._code, start, end):
            self.types.setdefault(name, []).append((colon.end(), end))

    def _bind_run(self, start: int, end: int, stop: int) -> int:
        """Binds until `stop` what the binders from `start` name, and tells where they end."""
        for binder in self._shape.binders(start, end):
            start = binder.end
            self._bind(binder.names, start, stop)
            if binder.type < start:
                for name, _ in binder.names:
                    self.types.setdefault(name, []).append((binder.type, start - 1))
        return start

    def _bind(self, bound: list[tuple[str, int]], start: int, stop: int) -> None:
        for name, at in bound:
            self._sites.add(at)
            self._spans.setdefault(name, []).append((start, stop))


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
