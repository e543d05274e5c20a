"""The names that a stretch of code mentions, and which of them it binds itself."""

import re
from collections import defaultdict
from functools import cached_property
from string import ascii_letters, digits

from tracker.lean import names
from tracker.lean.names import LETTERS, NAME, PART, REST, words
from tracker.lean.source.records import SourceDeclaration
from tracker.lean.source.resolve.binding import Locals
from tracker.lean.source.resolve.brackets import Brackets
from tracker.lean.source.scan import signatures
from tracker.lean.source.scan.lexer import Lexed

# A word after a dot is a field. One after a backquote or `?` mentions no declaration.
_MAX_OCCURRENCES = 50  # of one word, whose types are looked at
_WORD = re.compile(
    rf"[{LETTERS}«.`?](?:(?<=[.`?])[.`]?{PART}|(?<=«)[^«»\n]*+»|(?<![«.`?]){REST}*+)(?:\.{PART})*+"
)
_DIGIT = re.compile(r"[0-9](?<![\w.][0-9])")
_ALPHANUMERIC = frozenset(ascii_letters + digits)
_HEAD = re.compile(
    rf"\w++(?:\s++(?:inductive|abbrev)\s)?\s*+(?:\(\s*+priority\s*+:=[^()]*+\)\s*+)?({NAME})?(?:\.\{{[^{{}}]*+\}})?"
)
_FUNCTION = re.compile(rf"\s*+@?({NAME})")
_NO_BINDER_FOLLOWS = (
    ":= ",
    " : ",
    " exact ",
    " apply ",
    " refine ",
    " using ",
    "rw [",
    "simp [",
    "only [",
    "@",
)
# Tactics that theorems are often named after.
_TACTICS = words(
    "ext symm trans refl rfl congr cases induction constructor left right split apply intro lift use set"
    " funext subst decide ring group abel field module bound simp change convert mono unfold"
)


def words_in(lexed: Lexed, code: str, start: int, end: int) -> dict[str, list[int]]:
    """The offsets of each. `code` is one of the renderings of `lexed`."""
    uses: defaultdict[str, list[int]] = defaultdict(list)
    for found in _WORD.finditer(code, start, end):
        uses[found[0]].append(found.start())
    for word in [word for word in uses if word[0] in "`?" or word[:2] == ".." or "«" in word]:
        skip = 2 if word[:2] == ".." else 0
        for at in uses.pop(word):
            if word[0] not in "`?":
                uses[names.canonical(lexed.text[at + skip : at + len(word)])].append(at + skip)
    return dict(uses)


class Passage:
    """A stretch of code. Finding its local names is slow, so that waits until one could hide a global."""

    def __init__(
        self, lexed: Lexed, code: str, start: int, end: int, declaration: SourceDeclaration | None = None
    ) -> None:
        self.lexed = lexed
        self.code = code
        self.start = start
        self.end = end
        self._declaration = declaration
        self._may_bind: dict[str, bool] = {}
        self.uses = words_in(lexed, code, start, end)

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

    @cached_property
    def tokens(self) -> set[str]:
        """The components of its words, its signs, and the first digits of its numerals."""
        signs = set(self.code[self.start : self.end]) - _ALPHANUMERIC
        joined = ".".join(self.uses)
        return signs.union(names.split(joined), _DIGIT.findall(self.code, self.start, self.end))

    @cached_property
    def parameters(self) -> set[str]:
        """The names that the declaration's signature binds: much quicker to find than all its locals."""
        return (
            signatures.bound_names(self.code, self.start, self.signature.colon)
            if self._declaration
            else set()
        )

    def is_free(self, word: str) -> bool:
        """Whether some use of the word starts with a name from outside."""
        head = word.partition(".")[0]
        if head not in self.uses and head not in _TACTICS:  # what never stands alone is never bound
            return True
        return any(self.is_free_at(head, at) for at in self.uses[word])

    def is_free_at(self, name: str, offset: int) -> bool:
        if (
            name in _TACTICS
            and self._locals.is_tactic(offset)
            and not self.code.startswith(".", offset + len(name))
        ):
            return False
        if name not in self._may_bind:
            alone = self.uses.get(name, ())
            self._may_bind[name] = not all(self.code.endswith(_NO_BINDER_FOLLOWS, 0, at) for at in alone)
        return not (self._may_bind[name] and self._locals.binds(name, offset))

    def function_before(self, dot: int) -> str:
        """The `f` of `(f x).field`, given the offset of the dot."""
        if self.code[dot - 1] != ")":
            return ""
        found = _FUNCTION.match(self.code, self._brackets.opener(dot - 1) + 1, dot)
        return found[1] if found else ""

    def types_of(self, name: str) -> list[tuple[int, int]]:
        """The offsets of the types that are written for locals of that name."""
        return self._locals.types.get(name, [])

    def types_in_force(self, name: str, word: str) -> list[tuple[int, int] | None]:
        """The types that `name` is known to have where `word` occurs; None where no local hides it."""
        types: dict[tuple[int, int] | None, None] = {}
        for at in self.uses[word][:_MAX_OCCURRENCES]:
            if (written := self._locals.type_at(name, at)) or not self._locals.binds(name, at):
                types[written] = None
        return list(types)

    @cached_property
    def _brackets(self) -> Brackets:
        return Brackets(self.code, self.start, self.end)

    @cached_property
    def _locals(self) -> Locals:
        body = self.signature.body if self._declaration else self.start
        return Locals(self._brackets, self.uses, self._declaration, body)
