"""What the written type of a declaration, a field or a local says of its values."""

import re
from typing import NamedTuple

from tracker.lean.source import names
from tracker.lean.source.records import Place
from tracker.lean.source.resolve.passages import Passage, words_in
from tracker.lean.source.resolve.resolver import Meant, Resolver, Site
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


class Written(NamedTuple):
    """A type in the source, and the place at which its names resolve."""

    site: Site
    start: int
    end: int

    def conclusion(self) -> Conclusion:
        return conclusion(self.site.view.lexed.code, self.start, self.end)

    def heads(self) -> list[Meant]:
        """The project's declarations that it may be an application of."""
        found, fields = self.site.resolve(self.conclusion().head)
        return [] if fields else found


class Types:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._written: dict[Place, dict[str, Written]] = {}
        self._arguments: dict[Place, list[str]] = {}
        self._subjects: dict[Place, list[Meant]] = {}
        self._predicates: dict[tuple[Meant, int], bool] = {}
        self._results: dict[Meant, list[str]] = {}

    def written(self, place: Place) -> dict[str, Written]:
        """The types of a declaration (under the empty name) and of its fields, in order."""
        if place not in self._written:
            site, passage = self._resolver.at_declaration(place)
            code, (colon, body) = passage.code, passage.signature
            found = {"": Written(site, min(colon + 1, body), body)}
            if self._catalog.declaration(place).kind == "structure":
                for field in signatures.fields(code, body, passage.end):
                    colon, default = signatures.signature(code, field.after, field.end)
                    if colon < default:
                        found[field.name] = Written(site, colon + 1, default)
            self._written[place] = found
        return self._written[place]

    def of(self, meant: Meant) -> Written | None:
        own = self._catalog.declaration(meant.place).name == meant.name
        return self.written(meant.place).get("" if own else names.last(meant.name))

    def result(self, meant: Meant) -> list[str]:
        """The namespaces in which a field of its value is looked up."""
        if meant not in self._results:
            written = self.of(meant)
            self._results[meant] = namespaces_of(written) if written else []
        return self._results[meant]

    def arguments(self, instance: Place) -> list[str]:
        """The constants that its class is applied to. A letter is one only if it is declared."""
        if instance not in self._arguments:
            _, *heads = self._catalog.declaration(instance).heads
            self._arguments[instance] = [
                it for it in heads if not is_letter(it) or self._declares(instance, it)
            ]
        return self._arguments[instance]

    def subjects(self, instance: Place) -> list[Meant]:
        """Those of its arguments that are the project's: its own `Real` is not Mathlib's."""
        if instance not in self._subjects:
            site, start, end = self.written(instance)[""]
            arguments, lexed = self.arguments(instance), site.view.lexed
            words = (
                word for word in words_in(lexed, lexed.code, start, end) if names.last(word) in arguments
            )
            resolved = map(site.just_before().resolve, words)
            self._subjects[instance] = [
                found[0] for found, fields in resolved if len(found) == 1 and not fields
            ]
        return self._subjects[instance]

    def _declares(self, place: Place, name: str) -> bool:
        if name not in self._catalog.homes:
            return False
        site = self.written(place)[""].site
        return name not in site.context.variables.by_name and bool(site.resolve(name)[0])

    def is_proposition(self, written: Written, fuel: int = MAX_UNFOLDINGS) -> bool:
        found = written.conclusion()
        if found.relation:
            return True
        if meant := written.heads():
            return all(self._is_predicate(it, fuel) for it in meant)
        if variable := written.site.context.variables.by_name.get(found.head):
            return ends_in_prop(variable.type.code, variable.type.start, variable.type.end)
        return bool(_LIBRARY_PROPOSITION.fullmatch(names.last(found.head)))

    def is_data(self, written: Written) -> bool:
        """For a type that is no proposition as far as we can tell: whether that is certain."""
        head = written.conclusion().head
        if meant := written.heads():
            types = map(self.of, meant)
            kinds = {self._catalog.declaration(it.place).kind for it in meant}
            return kinds <= {"structure", "inductive"} or all(it and it.start < it.end for it in types)
        return SYMBOL_NAMES.get(head, head) in CORE_DATA

    def unfolded(self, place: Place) -> Written | None:
        """The body of a definition, taken for a type."""
        site, _, body = self.written(place)[""]
        found = site.view.lexed.code.startswith(":=", body)
        return Written(site, body + 2, self._catalog.declaration(place).end) if found else None

    def _is_predicate(self, meant: Meant, fuel: int) -> bool:
        if (meant, fuel) not in self._predicates:
            self._predicates[meant, fuel] = fuel > 0 and self._unfolds_to_proposition(meant, fuel - 1)
        return self._predicates[meant, fuel]

    def _unfolds_to_proposition(self, meant: Meant, fuel: int) -> bool:
        written, declaration = self.of(meant), self._catalog.declaration(meant.place)
        if written is None:
            return False
        if written.start < written.end:
            return ends_in_prop(written.site.view.lexed.code, written.start, written.end)
        if declaration.kind == "structure":  # Lean makes it a proposition if all its fields are
            fields = [it for name, it in self.written(meant.place).items() if name]
            inherits = all(_LIBRARY_PROPOSITION.fullmatch(parent) for parent in declaration.parents)
            plausible = (fields and inherits) or _LIBRARY_PROPOSITION.fullmatch(names.last(meant.name))
            return bool(plausible) and all(self.is_proposition(it, fuel) for it in fields)
        body = self.unfolded(meant.place)
        return bool(body and self.is_proposition(body, fuel))


def namespaces_of(written: Written) -> list[str]:
    found = written.conclusion()
    head = _RELATION_NAMES.get(found.relation) or SYMBOL_NAMES.get(found.head, found.head)
    return [meant.name for meant in written.heads()] or ([head] if head else [])


def local_types(site: Site, passage: Passage, name: str) -> list[Written]:
    """Those written for the locals of that name, else for the section variable."""
    spans = passage.types_of(name)[:_MAX_HOMONYMS]
    if not spans and (variable := site.context.variables.by_name.get(name)):
        spans = [(variable.type.start, variable.type.end)]
    return [Written(site, *span) for span in spans]
