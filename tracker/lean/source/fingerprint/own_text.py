"""What one declaration or notation says by itself, and what it leads to."""

import re
from collections import Counter
from collections.abc import Iterator

from tracker.files import digest
from tracker.lean import names
from tracker.lean.source.fingerprint.erasure import PROOF, Eraser
from tracker.lean.source.fingerprint.proofs import ProofDetector
from tracker.lean.source.fingerprint.terms import Tokens, flatten, parse
from tracker.lean.source.records import Item, Place
from tracker.lean.source.resolve import classes
from tracker.lean.source.resolve.brackets import Brackets
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.resolve.resolver import NameScope, Resolver
from tracker.lean.source.resolve.written_types import Types, WrittenType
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
# `Classical` only adds decidability, and `BigOperators` is obsolete.
_IRRELEVANT_OPEN = re.compile(r"open (?:scoped )?(?:Classical|BigOperators)")


class OwnText:
    def __init__(self, name: str, scope: NameScope, types: Types, body: int = 0) -> None:
        self.name = name
        self.scope = scope
        self.digest = ""
        self.context: dict[str, str] = {}  # digests of the variables, `open`s and attributes that bear on it
        self.links: set[Item] = set()
        self.fields: set[str] = set()  # whose owners are not known
        self.type_words: set[str] = set()  # the types and classes that it mentions or implies
        self.variables: set[str] = set()
        self.depends_on_opens = False
        self.only_proofs = False  # nothing is left of its body
        self._types = types
        self._body = body
        self._before = scope.just_before()

    def eraser(self, passage: Passage) -> Eraser:
        return Eraser(passage, ProofDetector(self.scope, passage, self._types))

    def read(self, passage: Passage, kept: Tokens, binders: frozenset[int] = frozenset()) -> list[str]:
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
                    self.type_words.add(token.text[0] if token.text[0].isdigit() else token.text)
                    self.depends_on_opens |= not (token.text.isascii() or token.text in _FIXED_SYMBOLS)
        self._read_rules(passage, [token for token in tokens if token.start >= 0])
        return texts

    def _read_rules(self, passage: Passage, kept: Tokens) -> None:
        code, start, end = passage.code, passage.start, max((token.end for token in kept), default=0)
        offsets = {token.start for token in kept}
        for place in self.scope.rules_in(passage.tokens, code, start, end):
            rule = self.scope.catalog.rule(place)
            if rule.category != "command" and not offsets.isdisjoint(find_uses(rule, code, start, end)):
                self.links.add(Item(place, True))

    def _read_word(self, passage: Passage, word: str, at: int) -> str:
        head, _, rest = word.partition(".")
        fields = names.split(rest) if rest else []
        if head and passage.is_free_at(head, at):
            if head in self.scope.context.variables.by_name:
                self.variables.add(head)
            elif (resolved := (self.scope if at >= self._body else self._before).resolve(word))[0]:
                found, fields = resolved
                self.links.update(Item(ref.place) for ref in found)
                word = ".".join(["|".join(ref.name for ref in found), *fields])
            else:
                word = SYMBOL_NAMES.get(word, word)
                self.type_words.update(names.split(word))
                qualified = rest and head[0].isupper()
                fields = fields[1:] if qualified else fields
                self.depends_on_opens |= not (qualified or _FIXED_NAME.fullmatch(word.partition(".")[0]))
        self.fields.update(fields)
        return word


class OwnTexts:
    def __init__(self, resolver: Resolver, types: Types) -> None:
        self._resolver = resolver
        self._catalog = resolver.catalog
        self._types = types
        self._known: dict[Item, OwnText] = {}

    def __getitem__(self, item: Item) -> OwnText:
        if item not in self._known:
            own_text = self._known[item] = (self._rule if item.is_rule else self._declaration)(item.place)
            own_text.type_words = classes.with_implied(own_text.type_words)
            if own_text.depends_on_opens:
                own_text.context |= {written: digest(written) for written in _foreign_opens(own_text.scope)}
        return self._known[item]

    def _declaration(self, place: Place) -> OwnText:
        declaration = self._catalog.declaration(place)
        scope, passage = self._resolver.at_declaration(place)
        theorem = declaration.kind in ("theorem", "axiom", "example")
        scope = scope.just_before() if theorem else scope
        code, own_text = passage.code, OwnText(declaration.name, scope, self._types, passage.signature.body)
        if code.startswith("alias", declaration.keyword):  # its meaning is the name that it stands for
            kept = parse(passage.lexed, passage.start, passage.end)
        else:
            kept = own_text.eraser(passage).declaration(declaration.kind)
        start, colon = passage.start, passage.signature.colon
        binders = Brackets(code, start, colon).binders(start, colon)
        texts = own_text.read(passage, kept, frozenset(at for binder in binders for _, at in binder.names))
        if not theorem:
            modifiers = _MODIFIER.findall(code, declaration.start, passage.start)
            texts += declaration.kind, *("".join(modifier.split()) for modifier in modifiers)
            own_text.type_words.update((names.last(declaration.name), *declaration.parents))
        own_text.type_words.update(names.split(declaration.name)[:-1])  # `x.f` in `T.g` may never name `T`
        own_text.only_proofs = kept[-1:] == [PROOF] or texts[-2:] == ["inferInstance", declaration.kind]
        own_text.digest = digest(*texts)
        self._add_variables(own_text, theorem=theorem)
        self._add_attributes(own_text)
        return own_text

    def _rule(self, place: Place) -> OwnText:
        rule = self._catalog.rule(place)
        scope, passage = self._resolver.at_rule(place)
        own_text = OwnText(
            f"{'notation' if rule.notation else 'macro'} {' '.join(rule.atoms)}", scope, self._types
        )
        head = [token.text.strip() for token in flatten(parse(passage.lexed, rule.start, rule.body))]
        kept = own_text.eraser(passage).term() if rule.notation else parse(passage.lexed, rule.body, rule.end)
        own_text.digest = digest(*head, *own_text.read(passage, kept))
        own_text.links.discard(Item(place, True))
        return own_text

    def _add_variables(self, own_text: OwnText, *, theorem: bool) -> None:
        variables = own_text.scope.context.variables
        for item in list(own_text.links):
            if item.is_rule and self._catalog.rule(item.place).local:
                own_text.variables |= self[item].variables
        for variable in variables.taken(sorted(own_text.variables), theorem=theorem):
            texts = own_text.read(variable.type, own_text.eraser(variable.type).term())
            name = f"variable {variable.name}"
            own = digest(name, variables.brackets.get(variable, variable.bracket), *texts)
            own_text.context[name] = digest(own_text.context[name], own) if name in own_text.context else own

    def _add_attributes(self, own_text: OwnText) -> None:
        """Adds those that switch an instance on or off, unless that instance is a field or a proof."""
        for attribute, name in own_text.scope.context.attributes:
            found, _ = own_text.scope.resolve(name)
            owned = [ref for ref in found if self._catalog.declaration(ref.place).name == ref.name]
            types = (self._types.written(ref.place)[""] for ref in owned)
            if all(map(self._is_irrelevant, types)) if found else name.startswith("Classical."):
                continue
            own_text.links.update(Item(ref.place) for ref in owned)
            own_text.context[f"{attribute} {name}"] = digest(attribute, name)

    def _is_irrelevant(self, instance: WrittenType) -> bool:
        return self._types.is_proposition(instance) or bool(classes.is_irrelevant(instance.conclusion().head))


def _foreign_opens(scope: NameScope) -> Iterator[str]:
    """The `open`s of libraries. Those of the project need no digest, as they show in the resolved names."""
    own = scope.view.module.partition(".")[0]
    for written in scope.context.written:
        namespace = written.removeprefix("open ").removeprefix("scoped ").partition(" ")[0]
        if not (
            _IRRELEVANT_OPEN.fullmatch(written)
            or namespace.partition(".")[0] == own
            or scope.resolve(namespace)[0]
        ):
            yield written
