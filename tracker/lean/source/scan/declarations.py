"""What one module's text declares. Unknown syntax is passed over."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from tracker.files import digest
from tracker.lean import names
from tracker.lean.source.records import Kind, ModuleSummary, Rule, Scan, SourceDeclaration
from tracker.lean.source.scan import holes, instances, signatures
from tracker.lean.source.scan.commands import ATTRIBUTES, DECLARATION_KINDS, RULE_KEYWORDS, Command, commands
from tracker.lean.source.scan.lexer import MODULE_DOC, Lexed
from tracker.lean.source.scan.rules import declaring_commands, reach_of, read_rules
from tracker.lean.source.scan.scopes import Opening, OpenNamespaces, PastLimit, Scope, name_at

_HEADER = re.compile(rf"[\s{MODULE_DOC}]*+(?:module\s++)?(?:prelude\s++)?")
_HEADER_WORDS = ("import", "module", "prelude")
_PRELUDE = re.compile(r"[^a-z]*+(?:module[^a-z]++)?prelude\b")
_OPENING_COMMENT = re.compile(r"\s*+(?:--[^\n]*+\n?)++")
_IMPORT = re.compile(
    rf"\s*+(?:(?:public|private)\s++)?(?:meta\s++)?import\s++(?:(?:all|runtime)\s++)?({names.NAME})"
)
_PRIORITY = re.compile(r"\s*+\(\s*+(?:priority|lemma)\s*+:=[^()]*+(?:\([^()]*+\)[^()]*+)?\)")
_PAIR = re.compile(r"\s*+⟨([^⟨⟩]*+)⟩")
_NAME = re.compile(names.NAME)
_TOKEN = re.compile(rf"{names.NAME}|\S")
_INSTANCE_ATTRIBUTE = re.compile(r"[\[, ]instance\b")
_DEFINITION_NAME = re.compile(r"[^_]*[A-Z][^_]*")


def scan(text: str, hole_rules: Iterable[Rule] = ()) -> Scan:
    """`hole_rules` are the spellings of `sorry` that the module imports."""
    return summary_and_scan(text, hole_rules, "<text>")[1]


def summary_and_scan(text: str, hole_rules: Iterable[Rule], shown_as: str) -> tuple[ModuleSummary, Scan]:
    scanner = _Scanner(Lexed(text), hole_rules)
    try:
        found = scanner.run()
    except PastLimit as limit:
        raise limit.in_file(shown_as, text) from None
    suspects = [d for d in found.declarations if d.holes or d.native or d.after_exit or d.kind == "axiom"]
    examples = [declaration.kind for declaration in found.declarations].count("example")
    summary = ModuleSummary(
        scanner.imports(),
        len(found.declarations) - examples,
        bool(suspects),
        any(not (d.wanted or d.after_exit or d.kind == "example") for d in suspects),
        tuple(rule for rule in found.rules if rule.hole and not rule.local),
        0 if scanner.after_exit else bisect_right(scanner.line_starts, scanner.lexed.unclosed),
        comment[0] if (comment := _OPENING_COMMENT.match(text)) else "",
        "prelude" in text and bool(_PRELUDE.match(scanner.code)),
        "¬" in text or "Not" in text,
        tuple(declaring_commands(scanner.lexed, found.rules)),
        tuple((word, lines[0], len(lines)) for word, lines in scanner.unknown_commands.items()),
        examples,
    )
    return summary, found


class _Scanner:
    def __init__(self, lexed: Lexed, hole_rules: Iterable[Rule]) -> None:
        self.lexed = lexed
        self.code = code = lexed.code
        self.scope = Scope(lexed)
        self.namespaces = OpenNamespaces(self.scope)
        self.hole_rules = holes.HoleRules(hole_rules, self.scope, self.namespaces)
        self.skipped_proofs = holes.SkippedProofs(code, self.scope)
        self.line_starts = [0, *accumulate([len(line) + 1 for line in lexed.text.split("\n")])]
        self.may_have_holes = holes.may_have_holes(code)
        self.may_be_native = "native" in code
        self.after_exit = False
        self.unknown_commands: dict[str, list[int]] = {}  # the lines of each first word
        self.declarations: list[SourceDeclaration] = []

    def run(self) -> Scan:
        lexed, scope = self.lexed, self.scope
        rules: list[Rule] = []
        exports: list[tuple[str, str, str]] = []
        promotions: list[tuple[Command, str]] = []
        found = commands(self.code)
        needs_opens = self.hole_rules.by_token or any(c.keyword in RULE_KEYWORDS for c in found)
        for command in scope.walk(found):
            keyword = command.keyword
            if keyword in DECLARATION_KINDS:
                self._declare(command)
            elif keyword == "attribute" and _INSTANCE_ATTRIBUTE.search(self.code, command.at, command.after):
                promotions.append((command, scope.namespace))
            elif not keyword:
                self._unknown(command)
            elif keyword == "set_option":
                self.skipped_proofs.note(command)
            elif keyword == "#exit":
                self.after_exit = True
            elif keyword == "open" and needs_opens:
                self.namespaces.add(Opening(lexed, command.after, command.end))
            elif keyword == "export":
                export = Opening(lexed, command.after, command.end)
                exports += [
                    (scope.namespace, of, name) for of in export.namespaces[:1] for name in export.chosen
                ]
            elif keyword in RULE_KEYWORDS and not self.after_exit:
                rules += [
                    self.hole_rules.learn(lexed, r) for r in read_rules(lexed, command, scope.namespace)
                ]
        _make_unique(self.declarations)
        if promotions:
            self._promote(promotions)
        return Scan(self.declarations, tuple(rules), tuple(exports))

    def imports(self) -> tuple[str, ...]:
        imports: dict[str, None] = {}
        found = _HEADER.match(self.code)
        while found and (found := _IMPORT.match(self.code, found.end())):
            name = found[1]  # the code has nothing between «», so only then is the text needed
            imports[
                names.canonical(self.lexed.text[found.start(1) : found.end()]) if "«" in name else name
            ] = None
        return tuple(imports)

    def _declare(self, command: Command) -> None:
        code, keyword, after, end = self.code, command.keyword, command.after, command.end
        kind = DECLARATION_KINDS[keyword]
        if kind == "example":
            statement = self.lexed.quoted[after : signatures.signature(code, after, end).body]
            self._add(command, kind, f"example_{digest(*_TOKEN.findall(statement))[:6]}", -1)
            return
        if (kind == "instance" or keyword == "irreducible_def") and (
            option := _PRIORITY.match(code, after, end)
        ):
            after = option.end()
        name, at = name_at(self.lexed, after, end)
        if kind == "instance":
            heads, premises = self._applicability(after, end)
            guess = name or instances.guess_name(heads, premises, self.scope.namespace)
            declaration = self._add(command, kind, guess, at if name else -1)
            declaration.heads, declaration.parents = heads, premises
            declaration.local, declaration.scoped = reach_of(code, command, self.scope.namespace)
        elif keyword == "alias":
            if pair := _PAIR.match(code, after, end):
                for word in list(_NAME.finditer(code, *pair.span(1)))[:2]:
                    if word[0] != "_":
                        self._add(command, kind, *name_at(self.lexed, word.start(), end))
            elif name:
                self._add(command, "def" if _DEFINITION_NAME.fullmatch(names.last(name)) else kind, name, at)
        elif name:
            declaration = self._add(command, kind, name, at)
            if kind in ("structure", "inductive") or code.find("where", after, end) > 0:
                declaration.members = signatures.members(code, kind, after, end)
            if kind == "structure":
                declaration.parents = signatures.parents(code, after, end)
            elif kind != "theorem" and _INSTANCE_ATTRIBUTE.search(code, command.start, command.at):
                declaration.heads, declaration.parents = self._applicability(after, end)
                declaration.local, declaration.scoped = reach_of(code, command, self.scope.namespace)

    def _unknown(self, command: Command) -> None:
        """A command that expands to a `sorry` counts as a theorem. Of any other, only the use is noted."""
        if after := self.hole_rules.by_token and self.hole_rules.statement_at(self.code, command.at):
            name, at = name_at(self.lexed, after, command.end)
            if name:
                declaration = self._add(command, "theorem", name, at)
                declaration.holes = (declaration.line,)
        elif (word := _NAME.match(self.code, command.at, command.end)) and word[0] not in _HEADER_WORDS:
            self.unknown_commands.setdefault(word[0], []).append(bisect_right(self.line_starts, command.at))

    def _applicability(self, start: int, end: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        parts = signatures.signature(self.code, start, end)
        return instances.heads(self.code, start, parts), instances.premises(self.code, start, parts.colon)

    def _promote(self, promotions: list[tuple[Command, str]]) -> None:
        """Applies each `attribute [instance]`, given with its namespace, that importers get too."""
        code, by_name = self.code, {it.name: it for it in self.declarations if not it.heads}
        for command, namespace in promotions:
            if "local" not in code[command.at : command.after]:
                for word in _NAME.findall(code, command.after, command.end):
                    for outer in (*names.enclosing(namespace), ""):
                        if it := by_name.pop(names.qualified(outer, word), None):
                            it.heads, it.parents = self._applicability(it.keyword, it.end)

    def _contain(self, declaration: SourceDeclaration, command: Command, found: list[int]) -> None:
        """Notes holes that the logic does not pass on to all who mention the declaration."""
        code = self.code
        if declaration.kind == "structure":
            defaults = signatures.defaults(code, command.after, command.end)
            found = sorted(found)
            counts = [(name, bisect_left(found, end) - bisect_left(found, at)) for name, at, end in defaults]
            declaration.open_defaults = tuple(name for name, count in counts if count)
            declaration.contained = sum(count for _, count in counts) >= len(found)
        elif "partial" in code[command.start : command.at].split():
            declaration.contained = min(found) > signatures.signature(code, command.after, command.end).body

    def _add(self, command: Command, kind: Kind, name: str, at: int) -> SourceDeclaration:
        code, starts, scope = self.code, self.line_starts, self.scope
        start, end = command.start, command.end
        if name.startswith("_root_."):
            name = name[7:]
        elif scope.namespace and kind != "example":
            name = f"{scope.namespace}.{name}"
        anonymous = at < 0
        if anonymous:
            at = command.at
        line, first = bisect_right(starts, at), bisect_right(starts, start)
        declaration = SourceDeclaration(
            name,
            kind,
            line,
            at - starts[line - 1],
            first,
            start - starts[first - 1],
            bisect_right(starts, end - 1),
        )
        declaration.start, declaration.keyword, declaration.end = start, command.at, end
        declaration.anonymous = anonymous
        declaration.after_exit = self.after_exit
        if start < command.at:
            prefix = code[start : command.at]
            if "pr" in prefix or "unsafe" in prefix:
                modifiers = ATTRIBUTES.sub(" ", prefix).split()
                declaration.private = "private" in modifiers
                declaration.protected = "protected" in modifiers
                declaration.unsafe = "unsafe" in modifiers
        if scope.mutual >= 0:
            declaration.mutual = bisect_right(starts, scope.mutual)
        if self.may_be_native:
            declaration.native = holes.is_native(code, command.after, end)
        found = []
        if self.may_have_holes:
            found = holes.written_holes(code, command.after, end) + self.skipped_proofs.holes(command, kind)
        if found and kind == "inductive":
            named = {it.start for it in signatures.constructors(code, command.after, end)}
            found = [offset for offset in found if offset not in named]
        if self.hole_rules.by_token:
            found += self.hole_rules.uses(code, command.after, end)
        if command.keyword.endswith("_wanted"):
            declaration.wanted = True
            found.append(at)
        if found:
            declaration.holes = tuple(sorted({bisect_right(starts, offset) for offset in found}))
            declaration.hole_count = len(set(found))
            self._contain(declaration, command, found)
        self.declarations.append(declaration)
        return declaration


def _make_unique(declarations: list[SourceDeclaration]) -> None:
    """Numbers repeated names as Lean numbers instances. Written names are served first."""
    taken = {declaration.name for declaration in declarations}
    if len(taken) == len(declarations):
        return
    repeats: dict[str, int] = {}
    for declaration in sorted(declarations, key=lambda declaration: declaration.anonymous):
        name = declaration.name
        if name not in repeats:
            repeats[name] = 0
            continue
        while declaration.name in taken:
            repeats[name] += 1
            declaration.name = f"{name}_{repeats[name]}"
        taken.add(declaration.name)
