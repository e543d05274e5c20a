"""What one declaration or notation says by itself, and what it leads to."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tracker.files import digest
from tracker.lean.source import classes, names
from tracker.lean.source.erasure import Eraser
from tracker.lean.source.lexer import LITERAL
from tracker.lean.source.passages import Passage
from tracker.lean.source.proofs import Judge
from tracker.lean.source.records import Place
from tracker.lean.source.resolver import Resolver, Site
from tracker.lean.source.rules import tokens_of
from tracker.lean.source.shapes import Shape
from tracker.lean.source.signatures import SYMBOL_NAMES
from tracker.lean.source.terms import Run, flatten, parse
from tracker.lean.source.written_types import Types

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
    def __init__(self, name: str, site: Site, types: Types) -> None:
        self.name = name
        self.site = site
        self.digest = ""
        self.context: dict[str, str] = {}  # digests of the variables, `open`s and attributes that bear on it
        self.links: set[Item] = set()
        self.fields: set[str] = set()  # whose owners are not known
        self.near: set[str] = set()  # the types and classes that it mentions or implies
        self.variables: set[str] = set()
        self.depends_on_opens = False
        self._types = types

    def eraser(self, passage: Passage) -> Eraser:
        return Eraser(passage, Judge(self.site, passage, self._types))

    def read(self, passage: Passage, kept: Run, binders: frozenset[int] = frozenset()) -> list[str]:
        """The tokens, with the project's names in full. `binders` lose their names if these go unused."""
        tokens = list(flatten(kept))
        counts = Counter(token.text.partition(".")[0] for token in tokens if token.word)
        texts: list[str] = []
        spelled: list[str] = []
        end = -1
        for token in tokens:
            literal = token.start >= 0 and passage.lexed.quoted[token.start] == LITERAL
            spelled += "" if token.start == end else " ", LITERAL if literal else token.text
            end = token.end if token.items is None else token.start + 1
            if token.word:
                unused = token.start in binders and counts[token.text] == 1
                texts.append("_" if unused else self._read_word(passage, token.text, token.start))
            else:
                texts.append(token.text)
                if not literal:
                    self.near.add(token.text[0] if token.text[0].isdigit() else token.text)
                    self.depends_on_opens |= not (token.text.isascii() or token.text in _FIXED_SYMBOLS)
        code = "".join(spelled)
        rules = self.site.rules_in(tokens_of(code, 0, len(code)), code, 0, len(code))
        self.links.update(Item(it, True) for it in rules if self.site.catalog.rule(it).category != "command")
        return texts

    def _read_word(self, passage: Passage, word: str, at: int) -> str:
        head, _, rest = word.partition(".")
        fields = names.split(rest) if rest else []
        if head and passage.is_free_at(head, at):
            if head in self.site.context.variables.by_name:
                self.variables.add(head)
            elif (resolved := self.site.resolve(word))[0]:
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
        code, piece = passage.code, Piece(declaration.name, site, self._types)
        # An alias has no statement but the name that it stands for.
        alias = code.startswith("alias", declaration.keyword)
        kept = (
            parse(passage.lexed, passage.start, passage.end)
            if alias
            else piece.eraser(passage).declaration(declaration.kind)
        )
        binders = Shape(code, passage.start, passage.signature.colon).binders(
            passage.start, passage.signature.colon
        )
        texts = piece.read(passage, kept, frozenset(at for binder in binders for _, at in binder.names))
        theorem = declaration.kind in ("theorem", "axiom", "example")
        if not theorem:
            modifiers = _MODIFIER.findall(code, declaration.start, passage.start)
            texts += declaration.kind, *("".join(modifier.split()) for modifier in modifiers)
            piece.near.update((names.last(declaration.name), *declaration.parents))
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
            if all(map(self._types.is_proposition, types)) if found else name.startswith("Classical."):
                continue
            piece.links.update(Item(meant.place) for meant in owned)
            piece.context[f"{attribute} {name}"] = digest(attribute, name)


def _foreign_opens(site: Site) -> Iterator[str]:
    """What an `open` of the project's own does shows in the names. Of a library's, the source cannot tell."""
    own = site.view.module.partition(".")[0]
    for written in site.context.written:
        namespace = written.removeprefix("open ").removeprefix("scoped ").partition(" ")[0]
        if not (
            _IDLE_OPEN.fullmatch(written) or namespace.partition(".")[0] == own or site.resolve(namespace)[0]
        ):
            yield written
