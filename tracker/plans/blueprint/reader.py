"""Reads a blueprint from its first file to its last, into statements and proofs."""

import re
from collections import Counter
from collections.abc import Iterator

from tracker.latex.counters import HEADINGS, read_theorem
from tracker.latex.macros import BUILT_IN, COMMAND, DEFINERS, Macro
from tracker.latex.source import Passage, Place, one_line, without_comments
from tracker.latex.stream import EndlessMacroError, Stream
from tracker.plans.blueprint.includes import Includes
from tracker.plans.blueprint.records import Block, Tag
from tracker.problems import problem

# Reading a passage yields the steps that read whatever it includes, so deep inclusion needs no recursion.
Steps = Iterator["Steps"]

MAX_EXPANDED = 2_000_000  # characters that the project's own macros may stand for, in all
_MAX_HEADING = 300
_DEFAULT_ENVIRONMENTS = ("definition", "lemma", "proposition", "theorem", "corollary")
_MARKS = ("label", "lean", "uses", "proves", "leanok", "mathlibok", "notready", "discussion", "alsoIn")
_HEADINGS = HEADINGS[:5]
_INPUTS = ("input", "include", "subfile", "InputIfFileExists", "import", "subimport")
_PULLS = ("inputleanmodule", "inputleannode")
_DECLARERS = ("newtheorem", "declaretheorem")
_KNOWN = {"begin", "end", "endinput", "title", "usepackage"}
_KNOWN.update(_MARKS, _HEADINGS, _INPUTS, _PULLS, _DECLARERS, DEFINERS)
_COMMAND = re.compile(COMMAND)
_COMMAND_NAME = re.compile(rf"\\{BUILT_IN}?([a-zA-Z@]+)")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_BARE_FILE = re.compile(r"[ \t]+([^\s\\{}\0]+)")


class BlueprintReader:
    def __init__(self, includes: Includes, modules: dict[str, list[Tag | Passage]]) -> None:
        """`modules` has what LeanArchitect takes from each Lean module, in order."""
        self.statements: list[Block] = []
        self.proofs: list[Block] = []
        self.other_labels: set[str] = set()  # of sections, remarks and the like
        self.macros: list[str] = []
        self.captions: dict[str, str] = {}  # by theorem-like environment
        self.title = ""
        self.problems = includes.problems
        self._includes = includes
        self._modules = dict(modules)
        self._tags: dict[str, list[Tag]] = {}
        for items in modules.values():
            for tag in items:
                if isinstance(tag, Tag):
                    self._tags.setdefault(tag.label, []).append(tag)
        self._environments = set(_DEFAULT_ENVIRONMENTS)
        self._open: list[Block] = []
        self._open_count: Counter[str] = Counter()
        self._latest: Block | None = None
        self._chapter = self._section = ""
        self._marking_macros: dict[str, Macro] = {}  # those that stand for marks such as `\lean`
        self._budget = MAX_EXPANDED
        self._ended = False

    def read(self, main: str | None, place: Place) -> None:
        """The file `main`, then the Lean modules that it leaves out."""
        if main:
            self._run(self._input(main, place))
        self._ended = False
        for module in list(self._modules):
            self._chapter = self._section = module
            self._run(self._pull_module(module))

    def _run(self, first: Steps) -> None:
        stack = [first]
        while stack and not self._ended:
            if inner := next(stack[-1], None):
                stack.append(inner)
            else:
                stack.pop()
        self._close_all()

    def _input(self, name: str, place: Place, *, optional: bool = False) -> Steps:
        if passage := self._includes.open(name, place, optional=optional):
            yield self._read(passage)
            self._includes.close(passage)

    def _read(self, passage: Passage) -> Steps:
        stream = Stream(passage, self._marking_macros, self._budget)
        while True:
            try:
                yield from self._read_commands(stream)
                break
            except EndlessMacroError as error:
                self._report("macro-limit", stream.place, f"{error}; does it call itself?")
                self._marking_macros.clear()
        self._budget = min(self._budget, stream.budget)
        for offset in stream.source.unclosed_braces():
            self._report(
                "unclosed-brace", stream.source.place(offset), "this `{` is never closed; add its `}`"
            )

    def _read_commands(self, stream: Stream) -> Steps:
        for text, token in stream.tokens(_COMMAND):
            name = token[1:]
            if name not in _KNOWN:
                self._add_text(text + token)
                continue
            self._add_text(text)
            if name == "endinput":
                return
            if name in ("begin", "end"):
                self._environment(name, stream)
            elif name in _MARKS:
                self._mark(name, stream)
            elif inner := self._structure(name, stream):
                yield inner
            if self._ended:
                return

    def _add_text(self, text: str) -> None:
        if self._open:
            self._open[-1].text.append(text)

    def _environment(self, command: str, stream: Stream) -> None:
        place, name = stream.place, stream.word()
        if command == "end":
            # A subfile has a `document` of its own.
            self._ended = name == "document" and self._includes.depth == 1
            if self._open_count[name]:
                self._close(name)
                return
            if self._open and self._open[-1].depth:
                self._open[-1].depth -= 1
        elif name == "proof" or name in self._environments:
            title = stream.option() or ""
            block = self._begin(name, place)
            block.labels = dict.fromkeys(_LABEL.findall(title), block.place)
            block.title = one_line(_LABEL.sub("", title))
            return
        elif self._open:
            self._open[-1].depth += 1
        elif name in self.captions and not name.startswith(("rem", "rmk")):
            self._latest = None  # a proof after a statement that is no node is that statement's
        self._add_text(stream.written())

    def _begin(self, environment: str, place: Place) -> Block:
        block = Block(environment=environment, place=place, chapter=self._chapter, section=self._section)
        if environment == "proof":
            block.follows = self._latest
            self.proofs.append(block)
        else:
            self._latest = block
            self.statements.append(block)
        self._open.append(block)
        self._open_count[environment] += 1
        return block

    def _close(self, environment: str | None) -> None:
        """Closes blocks down to the innermost of that environment."""
        while self._open:
            block = self._open.pop()
            self._open_count[block.environment] -= 1
            self._latest = block.follows if block.environment == "proof" else block
            if block.environment == environment:
                return
            message = f"this {block.environment} never ends; add `\\end{{{block.environment}}}`"
            self._report("unclosed-environment", block.place, message)

    def _close_all(self) -> None:
        self._close(None)
        self._latest = None

    def _mark(self, name: str, stream: Stream) -> None:
        place = stream.place
        block = self._open[-1] if self._open else Block(environment="", place=place)
        if name in ("lean", "uses", "alsoIn"):
            for item, offset in stream.items():
                if name == "lean":
                    block.lean.setdefault(item.replace(r"\_", "_"), stream.source.place(offset))
                elif name == "uses":
                    block.uses.setdefault(item, stream.source.place(offset))
        elif name in ("label", "proves", "discussion"):
            word = stream.word()
            if name == "proves":
                block.proves = word, place
            elif name == "discussion":
                number = re.fullmatch(r"\\?#?\s*([0-9]{1,9})", word)
                block.issue = int(number[1]) if number else None
            elif not self._open:
                self.other_labels.add(word)
            elif block.depth:
                block.inner_labels.append(word)
            elif word:
                block.labels.setdefault(word, place)
        elif name == "notready":
            block.not_ready = True
        else:
            block.mark = block.mark or place
            block.in_mathlib |= name == "mathlibok"

    def _structure(self, name: str, stream: Stream) -> Steps | None:
        place = stream.place
        if name in DEFINERS:
            self._define(name, stream)
            return None
        if name in _DECLARERS:
            environment, theorem, _ = read_theorem(stream, name)
            self.captions[environment] = theorem.caption
            return None
        if name == "input" and (bare := stream.match(_BARE_FILE)):
            return self._input(bare[1], place)
        stream.take("*", after_space=False)
        option, word = stream.option() or "", stream.word()
        if name in _INPUTS:
            if name.endswith("import"):
                word = f"{word.rstrip('/') or '.'}/{stream.word()}"
            if word and "#" not in word:
                return self._input(word.strip('"'), place, optional=name == "InputIfFileExists")
        elif name in _PULLS:
            return self._pull(name, word, place)
        elif name == "usepackage":
            return self._use_packages([it.strip() for it in word.split(",")], option, place)
        else:
            self._heading(name, word)
        return None

    def _heading(self, name: str, text: str) -> None:
        self.other_labels.update(_LABEL.findall(text))
        text = one_line(_LABEL.sub("", text).replace("\\\\", " "))[:_MAX_HEADING]
        if name == "title":
            self.title = text
            return
        if name == "chapter":
            self._chapter, self._section = text, ""
        elif name == "section":
            self._section = text
        # Long proofs have subsections of their own.
        if name in ("part", "chapter") or not self._open:
            self._close_all()

    def _use_packages(self, packages: list[str], options: str, place: Place) -> Steps:
        for package in packages:
            if package not in ("blueprint", "depgraph"):
                yield self._input(f"{package}.sty", place, optional=True)
            elif kinds := re.search(r"\bthms ?= ?([^,]*)", options):
                self._environments = {kind.strip("{} ") for kind in kinds[1].split("+")}

    def _define(self, definer: str, stream: Stream) -> None:
        for name, macro in stream.definition(definer).items():
            if name[1:] in _KNOWN or "{" in name:
                continue
            used = _COMMAND_NAME.findall(macro.body)
            if any(it in _MARKS or f"\\{it}" in self._marking_macros for it in used):
                self._marking_macros[name] = macro._replace(body=macro.body.replace("\n", " "))
            else:
                self._marking_macros.pop(name, None)
                self.macros.append(without_comments(stream.written()))

    def _pull(self, command: str, name: str, place: Place) -> Steps:
        if command == "inputleanmodule":
            yield self._pull_module(name)
        elif name in self._tags:
            yield self._pull_label(name)
        else:
            message = f"no `@[blueprint]` attribute in the project has the label `{name}`; add one or mend it"
            self._report("unknown-lean-node", place, message)

    def _pull_module(self, module: str) -> Steps:
        for item in self._modules.pop(module, ()):
            yield self._pull_label(item.label) if isinstance(item, Tag) else self._read(item)

    def _pull_label(self, label: str) -> Steps:
        tags, self._tags[label] = self._tags[label], []
        for tag in tags:
            for environment, passage in (tag.environment, tag.statement), ("proof", tag.proof):
                block = self._begin(environment, tag.place)
                block.tag = tag
                if environment == "proof":
                    block.uses = dict(tag.proof_uses)
                else:
                    block.title, block.not_ready, block.issue = tag.title, tag.not_ready, tag.issue
                    block.labels, block.lean = {label: tag.place}, {tag.name: tag.place}
                    block.uses = dict(tag.uses)
                yield self._read(passage)
                self._close(environment)

    def _report(self, code: str, place: Place, message: str) -> None:
        self.problems.append(problem(code, *place, message))
