"""What the written type of a declaration, a field or a local says of its values."""

import re
from typing import NamedTuple

from tracker.lean import names
from tracker.lean.source.records import Place
from tracker.lean.source.resolve.passages import Passage, words_in
from tracker.lean.source.resolve.resolver import NameScope, Referent, Resolver
from tracker.lean.source.scan import signatures
from tracker.lean.source.scan.conclusions import Conclusion, conclusion, ends_in_prop
from tracker.lean.source.scan.instances import is_letter
from tracker.lean.source.scan.signatures import SYMBOL_NAMES

MAX_UNFOLDINGS = 8
_MAX_HOMONYMS = 8  # locals of one name whose types are looked at
# These unfold to no other type.
CORE_DATA = {
    *SYMBOL_NAMES.values(),
    "Bool",
    "List",
    "Array",
    "Option",
    "String",
    "Finset",
    "Fin",
    "Prop",
    "Type",
}

_LIBRARY_PROPOSITION = re.compile(
    r"True|False|Fact|Nonempty|Finite|Infinite|Countable|Subsingleton|Nontrivial|NeZero|Char(?:Zero|P)|Even|Odd"
    r"|Prime|Irreducible|Coprime|Disjoint|Nodup|Sorted|Pairwise|WellFounded|Acc|Convex(?:On)?"
    r"|(?:In|Sur|Bi)jective|(?:Left|Right)Inverse|(?:Strict)?(?:Mono|Anti)(?:tone)?(?:On)?|Tendsto|Summable"
    r"|(?:Continuous|Differentiable|Measurable|Integrable)(?:On|At|Set)?|Bdd(?:Above|Below)|(?:Is|Lawful)[A-Z]\w*"
    r"|(?:Compact|Complete|Connected|T\d)Space"
)
_RELATION_NAMES = {
    "=": "Eq",
    "↔": "Iff",
    "∧": "And",
    "∨": "Or",
    "∃": "Exists",
    "≠": "Ne",
    "≤": "LE.le",
    "<": "LT.lt",
}


class WrittenType(NamedTuple):
    """A type in the source, and the place at which its names resolve."""

    scope: NameScope
    start: int
    end: int

    def conclusion(self) -> Conclusion:
        return conclusion(self.scope.view.lexed.code, self.start, self.end)

    def heads(self) -> list[Referent]:
        """The project's declarations that it may be an application of."""
        found, fields = self.scope.resolve(self.conclusion().head)
        return [] if fields else found


class Types:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._written: dict[Place, dict[str, WrittenType]] = {}
        self._arguments: dict[Place, list[str]] = {}
        self._subjects: dict[Place, list[Referent]] = {}
        self._predicates: dict[tuple[Referent, int], bool] = {}
        self._results: dict[Referent, list[str]] = {}

    def written(self, place: Place) -> dict[str, WrittenType]:
        """The types of a declaration (under the empty name) and of its fields, in order."""
        if place not in self._written:
            scope, passage = self._resolver.at_declaration(place)
            code, (colon, body) = passage.code, passage.signature
            found = {"": WrittenType(scope, min(colon + 1, body), body)}
            if self._catalog.declaration(place).kind == "structure":
                for field in signatures.fields(code, body, passage.end):
                    colon, default = signatures.signature(code, field.after, field.end)
                    if colon < default:
                        found[field.name] = WrittenType(scope, colon + 1, default)
            self._written[place] = found
        return self._written[place]

    def of(self, ref: Referent) -> WrittenType | None:
        own = self._catalog.declaration(ref.place).name == ref.name
        return self.written(ref.place).get("" if own else names.last(ref.name))

    def result(self, ref: Referent) -> list[str]:
        """The namespaces in which a field of its value is looked up."""
        if ref not in self._results:
            written = self.of(ref)
            self._results[ref] = namespaces_of(written) if written else []
        return self._results[ref]

    def arguments(self, instance: Place) -> list[str]:
        """The constants that its class is applied to. A letter is one only if it is declared."""
        if instance not in self._arguments:
            _, *heads = self._catalog.declaration(instance).heads
            self._arguments[instance] = [
                it for it in heads if not is_letter(it) or self._declares(instance, it)
            ]
        return self._arguments[instance]

    def subjects(self, instance: Place) -> list[Referent]:
        """Those of its arguments that are the project's: its own `Real` is not Mathlib's."""
        if instance not in self._subjects:
            scope, start, end = self.written(instance)[""]
            arguments, lexed = self.arguments(instance), scope.view.lexed
            words = (
                word for word in words_in(lexed, lexed.code, start, end) if names.last(word) in arguments
            )
            resolved = map(scope.just_before().resolve, words)
            self._subjects[instance] = [
                found[0] for found, fields in resolved if len(found) == 1 and not fields
            ]
        return self._subjects[instance]

    def _declares(self, place: Place, name: str) -> bool:
        if name not in self._catalog.by_last_part:
            return False
        scope = self.written(place)[""].scope
        return name not in scope.context.variables.by_name and bool(scope.resolve(name)[0])

    def is_proposition(self, written: WrittenType, fuel: int = MAX_UNFOLDINGS) -> bool:
        found = written.conclusion()
        if found.relation:
            return True
        if heads := written.heads():
            return all(self._is_predicate(it, fuel) for it in heads)
        if variable := written.scope.context.variables.by_name.get(found.head):
            return ends_in_prop(variable.type.code, variable.type.start, variable.type.end)
        return bool(_LIBRARY_PROPOSITION.fullmatch(names.last(found.head)))

    def is_data(self, written: WrittenType) -> bool:
        """Whether the type is certainly not a proposition. Ask `is_proposition` first."""
        head = written.conclusion().head
        if heads := written.heads():
            types = map(self.of, heads)
            kinds = {self._catalog.declaration(it.place).kind for it in heads}
            return kinds <= {"structure", "inductive"} or all(it and it.start < it.end for it in types)
        return SYMBOL_NAMES.get(head, head) in CORE_DATA

    def unfolded(self, place: Place) -> WrittenType | None:
        """The body of a definition, taken for a type."""
        scope, _, body = self.written(place)[""]
        found = scope.view.lexed.code.startswith(":=", body)
        return WrittenType(scope, body + 2, self._catalog.declaration(place).end) if found else None

    def _is_predicate(self, ref: Referent, fuel: int) -> bool:
        if (ref, fuel) not in self._predicates:
            self._predicates[ref, fuel] = fuel > 0 and self._unfolds_to_proposition(ref, fuel - 1)
        return self._predicates[ref, fuel]

    def _unfolds_to_proposition(self, ref: Referent, fuel: int) -> bool:
        written, declaration = self.of(ref), self._catalog.declaration(ref.place)
        if written is None:
            return False
        if written.start < written.end:
            return ends_in_prop(written.scope.view.lexed.code, written.start, written.end)
        if declaration.kind == "structure":  # Lean makes it a proposition if all its fields are
            fields = [it for name, it in self.written(ref.place).items() if name]
            inherits = all(_LIBRARY_PROPOSITION.fullmatch(parent) for parent in declaration.parents)
            plausible = (fields and inherits) or _LIBRARY_PROPOSITION.fullmatch(names.last(ref.name))
            return bool(plausible) and all(self.is_proposition(it, fuel) for it in fields)
        body = self.unfolded(ref.place)
        return bool(body and self.is_proposition(body, fuel))


def namespaces_of(written: WrittenType) -> list[str]:
    found = written.conclusion()
    head = _RELATION_NAMES.get(found.relation) or SYMBOL_NAMES.get(found.head, found.head)
    return [ref.name for ref in written.heads()] or ([head] if head else [])


def local_types(scope: NameScope, passage: Passage, name: str) -> list[WrittenType]:
    """Those written for the locals of that name, else for the section variable."""
    spans = passage.types_of(name)[:_MAX_HOMONYMS]
    if not spans and (variable := scope.context.variables.by_name.get(name)):
        spans = [(variable.type.start, variable.type.end)]
    return [WrittenType(scope, *span) for span in spans]
