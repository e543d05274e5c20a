"""Tells a proof from data, by the types that are written and by the way Lean's libraries name things."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from tracker.lean import names
from tracker.lean.names import words
from tracker.lean.source.fingerprint.terms import Token, Tokens, index_of
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.resolve.resolver import NameScope, Referent
from tracker.lean.source.resolve.written_types import (
    MAX_UNFOLDINGS,
    Types,
    WrittenType,
    local_types,
    namespaces_of,
)
from tracker.lean.source.scan import signatures

_OBVIOUS = frozenset(("sorry", "sorryAx", "rfl", "trivial", "nofun", "absurd", "Eq.refl", "Or.inl", "Or.inr"))
_LEMMA_WORDS = words(
    "le lt ge gt eq ne not of iff mem pos neg nonneg nonpos zero one two succ pred add sub mul div mod"
    " pow dvd self comm assoc refl trans symm spec def inj injective surjective bijective subset nonempty"
    " cancel apply mono finite exists forall nil cons inv id comp continuous measurable"
)
# Applied to a proof, these give a proof.
_STEPS = words("symm trans mp mpr le lt ge gt ne ne' left right out 1 2")
_PROOF_FIELDS = words("property prop isLt nodup iseqv naturality injective surjective")
_LAWS = words("refl symm trans assoc comm")  # as fields of a structure; `Equiv.refl` is data
_SNAKE_CASE = re.compile(r"[a-z][^_]*+_.+|(?:is[A-Z]\w*|inj|\w+jective|monotone|measurable|commutes|nonneg)'")
_SUBTYPE = re.compile(r"\s*+(?:\{[^{}]*?//|(?:Fin|Subtype)\s)")


class Sort(Enum):
    PROOF = auto()
    DATA = auto()
    BODY = auto()  # of a definition whose type we cannot judge: data, most likely
    UNKNOWN = auto()


class Expected(NamedTuple):
    """What is expected at some position of a term."""

    sort: Sort
    type: WrittenType | None = None


UNKNOWN = Expected(Sort.UNKNOWN)


class ProofDetector:
    """For the terms of one passage."""

    def __init__(self, scope: NameScope, passage: Passage, types: Types) -> None:
        self._scope = scope
        self._passage = passage
        self._types = types
        self._hypotheses: dict[str, bool] = {}

    def expected(self, written: WrittenType, otherwise: Sort = Sort.UNKNOWN) -> Expected:
        if self._types.is_proposition(written):
            return Expected(Sort.PROOF)
        return Expected(Sort.DATA if self._types.is_data(written) else otherwise, written)

    def expected_between(self, colon: int, end: int, otherwise: Sort = Sort.UNKNOWN) -> Expected:
        return (
            self.expected(WrittenType(self._scope, colon + 1, end), otherwise)
            if colon < end
            else Expected(otherwise)
        )

    def fields(self, expected: Expected) -> tuple[dict[str, Expected], bool]:
        """Those of the expected structure, and whether they are all that its constructor takes."""
        written = expected.type
        for _ in range(MAX_UNFOLDINGS):
            if written is None:
                break
            code = written.scope.view.lexed.code
            if _SUBTYPE.match(code, written.conclusion().start, written.end):
                return {"val": Expected(Sort.BODY), "property": Expected(Sort.PROOF)}, True
            heads = written.heads()
            if len(heads) != 1:
                break
            declaration = self._scope.catalog.declaration(heads[0].place)
            if declaration.kind == "structure":
                types = self._types.written(heads[0].place)
                wanted = {
                    name: self.expected(types[name], Sort.BODY)
                    for name in declaration.members
                    if name in types
                }
                return wanted, not declaration.parents and len(wanted) == len(declaration.members)
            written = self._types.unfolded(heads[0].place)
        return {}, False

    def field(self, name: str) -> Expected:
        """For a field of a structure that is not known."""
        if wanted := [self.expected(it, Sort.BODY) for it in map(self._types.of, self._members(name)) if it]:
            return wanted[0] if len({expected.sort for expected in wanted}) == 1 else UNKNOWN
        return (
            Expected(Sort.PROOF) if name in _PROOF_FIELDS | _LAWS or _SNAKE_CASE.fullmatch(name) else UNKNOWN
        )

    def note_hypothesis(self, name: str) -> None:
        self._hypotheses[name] = True

    def is_library_function(self, token: Token) -> bool:
        return (
            token.word
            and token.text[0] != "."
            and not (self.is_local(token) or self._scope.resolve(token.text)[0])
        )

    def is_local(self, token: Token) -> bool:
        head = token.text.partition(".")[0]
        bound = not self._passage.is_free_at(head, token.start)
        return bound or head == "this" or head in self._scope.context.variables.by_name

    def is_proof(self, run: Tokens) -> bool:
        """Whether the run is a lemma or a hypothesis, perhaps with arguments."""
        run = run[: index_of(run, ("fun", "by", "<|"))]
        run = run[1:] if run and run[0].text == "@" else run
        if not run or not all(
            token.word or token.items is not None or token.text[-1].isdigit() for token in run
        ):
            return len(run) > 2 and run[0].text == "‹" and run[-1].text == "›"
        head, fields = run[0], []
        for before, token in pairwise(run):
            if token.text[0] != "." or token.start != before.end:
                break
            fields += token.text[1:].split(".")
        if head.word:
            proof, own = self._named(head)
            fields = own + fields
        else:
            proof = head.text == "(" and self.is_proof(head.items or [])
        for field in fields:
            proof = proof if field in _STEPS else self._is_proof_field(field, of_proof=proof)
        return proof

    def _named(self, token: Token) -> tuple[bool, list[str]]:
        """Whether the name stands for a proof, and the fields that follow it."""
        head, *fields = names.split(token.text)
        if self.is_local(token):
            namespaces = (it for written in self._local_types(head) for it in namespaces_of(written))
            if fields and (
                found := [it for space in namespaces for it in self._scope.declared(space, fields[0])]
            ):
                return all(map(self._is_theorem, found)), fields[1:]
            return self._is_hypothesis(head), fields
        found, rest = self._scope.resolve(token.text)
        if found:
            return all(map(self._is_theorem, found)), rest
        if token.text in _OBVIOUS:
            return True, []
        if head[:1].islower():
            return _is_lemma_name(head), fields
        return _is_lemma_name(fields[-1] if fields else ""), []

    def _is_hypothesis(self, name: str) -> bool:
        if name not in self._hypotheses:
            types = self._local_types(name)
            self._hypotheses[name] = bool(types) and all(map(self._types.is_proposition, types))
        return self._hypotheses[name]

    def _local_types(self, name: str) -> list[WrittenType]:
        return local_types(self._scope, self._passage, name)

    def _is_proof_field(self, name: str, *, of_proof: bool) -> bool:
        """A project theorem of that name is not enough: `map` could also be a library's function."""
        found = self._scope.fields(name)
        if not all(map(self._is_theorem, found)):
            return False
        return name in _PROOF_FIELDS or _is_lemma_name(name) or (bool(found) and (of_proof or "_" in name))

    def _is_theorem(self, ref: Referent) -> bool:
        declaration = self._scope.catalog.declaration(ref.place)
        if declaration.kind == "theorem":
            return True
        written = self._types.of(ref)
        return bool(written and self._types.is_proposition(written))

    def _members(self, name: str) -> list[Referent]:
        declaration = self._scope.catalog.declaration
        return [it for it in self._scope.fields(name) if name in declaration(it.place).members]

    def signature(self, run: Tokens) -> signatures.Signature:
        return signatures.signature(self._passage.code, run[0].start, run[-1].end)


def _is_lemma_name(name: str) -> bool:
    return "_" in name and name[:1].islower() and not _LEMMA_WORDS.isdisjoint(name.rstrip("'₀").split("_"))
