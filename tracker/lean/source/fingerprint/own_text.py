"""What one declaration or notation says by itself, and what it leads to."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tracker.files import digest
from tracker.lean.source import names
from tracker.lean.source.fingerprint.erasure import PROOF, Eraser
from tracker.lean.source.fingerprint.proofs import Judge
from tracker.lean.source.fingerprint.terms import Run, flatten, parse
from tracker.lean.source.records import Place
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.resolve.resolver import Resolver, Site
from tracker.lean.source.resolve.shapes import Shape
from tracker.lean.source.resolve.written_types import Types, Written
from tracker.lean.source.scan.lexer import LITERAL
from tracker.lean.source.scan.rules import find_uses
from tracker.lean.source.scan.signatures import SYMBOL_NAMES

_MODIFIER = re.compile(
    r"\b(?:partial|unsafe|default_instance|instance\s++\w++(?=\s*+[\],])|priority\s*+:=[^)]*+)"
)
# No `open` changes what these mean.
_FIXED_NAME = re.compile(
    r"[_a-zA-Zα-δ][0-9₀-₉']*|Type|Sort|Prop|True|False|Nat|Int|Rat|Real|Complex|Bool|Unit|Char|String|Fin|List"
    r"|Array|Option|Set|Finset|Multiset|Fintype|Finite|Nonempty|Decidable\w*|Inhabited|true|false|some|none|id"
)
_FIXED_SYMBOLS = frozenset("⟨⟩⦃⦄→←↔∀∃¬∧∨≠≤≥∈∉⊆⊂∪∩∅×∘∣•·⁻¹ᶜ⊤⊥⊔⊓∑∏√‖⌊⌋⌈⌉₊↑⋯⌞⌟▸")
# These open only decidability, or nothing any more.
_IDLE_OPEN = re.compile(r"open (?:scoped )?(?:Classical|BigOperators)")


class Item(NamedTuple):
    place: Place
    is_rule: bool = False


class Piece:
    def __init__(self, name: str, site: Site, types: Types, body: int = 0) -> None:
        self.name = name
        self.site = site
        self.digest = ""
        self.context: dict[str, str] = {}  # digests of the variables, `open`s and attributes that bear on it
        self.links: set[Item] = set()
        self.fields: set[str] = set()  # whose owners are not known
        self.near: set[str] = set()  # the types and classes that it mentions or implies
        self.variables: set[str] = set()
        self.depends_on_opens = False
        self.only_proofs = False  # nothing is left of its body
        self._types = types
        self._body = body
        self._before = site.just_before()

    def eraser(self, passage: Passage) -> Eraser:
        return Eraser(passage, Judge(self.site, passage, self._types))

    def read(self, passage: Passage, kept: Run, binders: frozenset[int] = frozenset()) -> list[str]:
        """The tokens, with the project's names in full. `binders` lose their names if these go unused."""
        tokens = list(flatten(kept))
        counts = Counter(token.text.partition(".")[0] for token in tokens if token.word)
        texts: list[str] = []
        for token in tokens:
            if token.word:
                unused = token.start in binders and counts[token.text] == 1
                texts.append("_" if unused else self._read_word(passage, token.text, token.start))
            else:
                texts.append(token.text)
                if token.start < 0 or passage.lexed.quoted[token.start] != LITERAL:
                    self.near.add(token.text[0] if token.text[0].isdigit() else token.text)
                    self.depends_on_opens |= not (token.text.isascii() or token.text in _FIXED_SYMBOLS)
        self._read_rules(passage, [token for token in tokens if token.start >= 0])
        return texts

    def _read_rules(self, passage: Passage, kept: Run) -> None:
        code, start, end = passage.code, passage.start, max((token.end for token in kept), default=0)
        offsets = {token.start for token in kept}
        for place in self.site.rules_in(passage.tokens, code, start, end):
            rule = self.site.catalog.rule(place)
            if rule.category != "command" and not offsets.isdisjoint(find_uses(rule, code, start, end)):
                self.links.add(Item(place, True))

    def _read_word(self, passage: Passage, word: str, at: int) -> str:
        head, _, rest = word.partition(".")
        fields = names.split(rest) if rest else []
        if head and passage.is_free_at(head, at):
            if head in self.site.context.variables.by_name:
                self.variables.add(head)
            elif (resolved := (self.site if at >= self._body else self._before).resolve(word))[0]:
                found, fields = resolved
                self.links.update(Item(meant.place) for meant in found)
                word = ".".join(["|".join(meant.name for meant in found), *fields])
            else:
                word = SYMBOL_NAMES.get(word, word)
                self.near.update(names.split(word))
                qualified = rest and head[0].isupper()
                fields = fields[1:] if qualified else fields
                self.depends_on_opens |= not (qualified or _FIXED_NAME.fullmatch(word.partition(".")[0]))
        self.fields.update(fields)
        return word


class Pieces:
    def __init__(self, resolver: Resolver, types: Types) -> None:
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._types = types
        self._known: dict[Item, Piece] = {}

    def __getitem__(self, item: Item) -> Piece:
        if item not in self._known:
            piece = self._known[item] = (self._rule if item.is_rule else self._declaration)(item.place)
            piece.near = classes.evoked(piece.near)
            if piece.depends_on_opens:
                piece.context |= {written: digest(written) for written in _foreign_opens(piece.site)}
        return self._known[item]

    def _declaration(self, place: Place) -> Piece:
        declaration = self._catalog.declaration(place)
        site, passage = self._resolver.at_declaration(place)
        theorem = declaration.kind in ("theorem", "axiom", "example")
        site = site.just_before() if theorem else site
        code, piece = passage.code, Piece(declaration.name, site, self._types, passage.signature.body)
        if code.startswith("alias", declaration.keyword):  # no statement but the name that it stands for
            kept = parse(passage.lexed, passage.start, passage.end)
        else:
            kept = piece.eraser(passage).declaration(declaration.kind)
        start, colon = passage.start, passage.signature.colon
        binders = Shape(code, start, colon).binders(start, colon)
        texts = piece.read(passage, kept, frozenset(at for binder in binders for _, at in binder.names))
        if not theorem:
            modifiers = _MODIFIER.findall(code, declaration.start, passage.start)
            texts += declaration.kind, *("".join(modifier.split()) for modifier in modifiers)
            piece.near.update((names.last(declaration.name), *declaration.parents))
        piece.near.update(names.split(declaration.name)[:-1])  # `x.f` in `T.g` may never name `T`
        piece.only_proofs = kept[-1:] == [PROOF] or texts[-2:] == ["inferInstance", declaration.kind]
        piece.digest = digest(*texts)
        self._add_variables(piece, theorem=theorem)
        self._add_attributes(piece)
        return piece

    def _rule(self, place: Place) -> Piece:
        rule = self._catalog.rule(place)
        site, passage = self._resolver.at_rule(place)
        piece = Piece(f"{'notation' if rule.notation else 'macro'} {' '.join(rule.atoms)}", site, self._types)
        head = [token.text.strip() for token in flatten(parse(passage.lexed, rule.start, rule.body))]
        kept = piece.eraser(passage).term() if rule.notation else parse(passage.lexed, rule.body, rule.end)
        piece.digest = digest(*head, *piece.read(passage, kept))
        piece.links.discard(Item(place, True))
        return piece

    def _add_variables(self, piece: Piece, *, theorem: bool) -> None:
        variables = piece.site.context.variables
        for item in list(piece.links):
            if item.is_rule and self._catalog.rule(item.place).local:
                piece.variables |= self[item].variables
        for variable in variables.taken(sorted(piece.variables), theorem=theorem):
            texts = piece.read(variable.type, piece.eraser(variable.type).term())
            name = f"variable {variable.name}"
            own = digest(name, variables.brackets.get(variable, variable.bracket), *texts)
            piece.context[name] = digest(piece.context[name], own) if name in piece.context else own

    def _add_attributes(self, piece: Piece) -> None:
        """Those that switch an instance on or off. A field or a proof that is made one changes nothing."""
        for attribute, name in piece.site.context.attributes:
            found, _ = piece.site.resolve(name)
            owned = [meant for meant in found if self._catalog.declaration(meant.place).name == meant.name]
            types = (self._types.written(meant.place)[""] for meant in owned)
            if all(map(self._is_idle, types)) if found else name.startswith("Classical."):
                continue
            piece.links.update(Item(meant.place) for meant in owned)
            piece.context[f"{attribute} {name}"] = digest(attribute, name)

    def _is_idle(self, instance: Written) -> bool:
        return self._types.is_proposition(instance) or bool(classes.is_idle(instance.conclusion().head))


def _foreign_opens(site: Site) -> Iterator[str]:
    """What an `open` of the project's own does shows in the names. Of a library's, the source cannot tell."""
    own = site.view.module.partition(".")[0]
    for written in site.context.written:
        namespace = written.removeprefix("open ").removeprefix("scoped ").partition(" ")[0]
        if not (
            _IDLE_OPEN.fullmatch(written) or namespace.partition(".")[0] == own or site.resolve(namespace)[0]
        ):
            yield written
