"""Reads a blueprint from its first file to its last, into statements, proofs and the text around them."""

import re
from collections.abc import Iterator

from tracker.latex.counters import HEADINGS, read_theorem
from tracker.latex.macros import BUILT_IN, COMMAND, DEFINERS, Macro
from tracker.latex.source import Passage, Place, escaped, one_line, without_comments
from tracker.latex.stream import EndlessMacroError, Stream
from tracker.plans.blueprint.blocks import MARKS, Blocks
from tracker.plans.blueprint.book import BookWriter
from tracker.plans.blueprint.includes import Includes
from tracker.plans.blueprint.records import Block, Span, Tag
from tracker.problems import problem

# Reading a passage yields the steps that read whatever it includes, so deep inclusion needs no recursion.
Steps = Iterator["Steps"]

MAX_EXPANDED = 2_000_000  # characters that the project's own macros may stand for, in all
_MAX_HEADING = 300
_HEADINGS = HEADINGS[:5]
_INPUTS = ("input", "include", "subfile", "InputIfFileExists", "import", "subimport")
_PULLS = ("inputleanmodule", "inputleannode")
_DECLARERS = ("newtheorem", "declaretheorem")
_KNOWN = {"begin", "end", "endinput", "title", "usepackage", "RequirePackage"}
_KNOWN.update(MARKS, _HEADINGS, _INPUTS, _PULLS, _DECLARERS, DEFINERS)
_FOLLOWED = {*MARKS, *_INPUTS, *_PULLS, "chapter", "section"}  # a macro that holds one of these is expanded
_COMMAND = re.compile(COMMAND)
_USED = re.compile(rf"\\{BUILT_IN}?([a-zA-Z@]+)(?:\{{([\w*-]+)\}})?")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_BARE_FILE = re.compile(r"[ \t]+([^\s\\{}\0]+)")
_INTRODUCTION = re.compile(r"(?i)\b(?:intro|preface|overview|the project|goals?\b|main (?:result|theorem))")


class BlueprintReader:
    def __init__(self, includes: Includes, modules: dict[str, list[Tag | Passage]]) -> None:
        """`modules` has what each Lean module gives the blueprint, in order."""
        self.problems = includes.problems
        self.blocks = Blocks(self.problems)
        self.book = BookWriter()
        self.macros: list[str] = []
        self.title = ""
        self.introduction: list[str] = []  # the text before the first chapter, and that if it introduces
        self._includes = includes
        self._modules = dict(modules)
        self._tags: dict[str, list[Tag]] = {}
        for items in modules.values():
            for tag in items:
                if isinstance(tag, Tag):
                    self._tags.setdefault(tag.label, []).append(tag)
        self._chapter = self._section = ""
        self._top_heading = ""  # `chapter` or `section`, whichever came first
        self._in_introduction = True
        self._followed_macros: dict[str, Macro] = {}
        self._budget = MAX_EXPANDED
        self._written_to: tuple[Stream, int] | None = None  # where the book's latest text ended
        self._ended = False

    def read(self, main: str | Passage | None, place: Place) -> None:
        """The file or text `main`, then the Lean modules that it leaves out."""
        if main:
            self._run(self._input(main, place) if isinstance(main, str) else self._read(main))
        self._ended = self._in_introduction = False
        for module in list(self._modules):
            self._chapter = self._section = module
            self.book.add(rf"\{self._top_heading or 'chapter'}*{{{escaped(module)}}}", place)
            self._run(self._pull_module(module))

    def _run(self, first: Steps) -> None:
        stack = [first]
        while stack and not self._ended:
            if inner := next(stack[-1], None):
                stack.append(inner)
            else:
                stack.pop()
        self._close(None)

    def _input(self, name: str, place: Place, *, optional: bool = False) -> Steps:
        if passage := self._includes.open(name, place, optional=optional):
            yield self._read(passage, is_file=True)
            self._includes.close(passage)

    def _read(self, passage: Passage, *, is_file: bool = False) -> Steps:
        stream = Stream(passage, self._followed_macros, self._budget)
        while True:
            try:
                yield from self._read_commands(stream, passage.file if is_file else "")
                break
            except EndlessMacroError as error:
                self._report("macro-limit", stream.place, f"{error}; does it call itself?")
                self._followed_macros.clear()
        self._budget = min(self._budget, stream.budget)
        self.book.add("" if passage.text.endswith("\n") else "\n", None)
        for offset in stream.source.unclosed_braces():
            message = "this `{` is never closed; add its `}`"
            self._report("unclosed-brace", stream.source.place(offset), message)

    def _read_commands(self, stream: Stream, file: str) -> Steps:
        """`file` is given where the stream is all of one, so that its offsets are the file's."""
        for text, token in stream.tokens(_COMMAND):
            name = token[1:]
            if name not in _KNOWN:
                self._add_prose(stream, text + token)
                continue
            self._add_prose(stream, text, len(token))
            start, is_literal = stream.start, bool(file) and not stream.in_expansion
            block, inner = self.blocks.innermost, None
            if name == "endinput":
                return
            if name in ("begin", "end"):
                block = self._environment(name, stream)
            elif name in MARKS:
                block = block if self.blocks.counts_for_block(name) else None
                self.blocks.mark(name, stream)
                self._add_to_book(stream, stream.written())
            else:
                block, inner = None, self._structure(name, stream)
            if block:
                block.spans.append(Span(name, file if is_literal else "", start, stream.position))
            if inner:
                yield inner
            if self._ended:
                return

    def _add_prose(self, stream: Stream, text: str, read_beyond: int = 0) -> None:
        if block := self.blocks.innermost:
            block.text.append(text)
        self._add_to_book(stream, text, read_beyond)

    def _add_to_book(self, stream: Stream, text: str, read_beyond: int = 0) -> None:
        end = stream.position - read_beyond
        start = stream.start if stream.in_expansion else max(0, end - len(text))
        goes_on = self._written_to == (stream, start) and not self.book.is_between_passages
        self.book.add(text, None if goes_on else stream.source.place(start))
        self._written_to = None if stream.in_expansion else (stream, end)
        if self._in_introduction:
            self.introduction.append(text)

    def _environment(self, command: str, stream: Stream) -> Block | None:
        """Gives the block that it begins or ends."""
        place, name = stream.place, stream.word()
        if command == "end" and self.blocks.is_open(name):
            return self._close(name)[-1]
        if command == "begin" and self.blocks.is_block(name):
            title = stream.option() or ""
            block = self._begin(name, place)
            block.labels = dict.fromkeys(_LABEL.findall(title), block.place)
            block.title = one_line(_LABEL.sub("", title))
            return block
        if command == "begin":
            self.blocks.begin_other(name, place)
        else:
            self.blocks.end_other()
            # A subfile has a `document` of its own.
            self._ended = name == "document" and self._includes.depth == 1
        self._add_prose(stream, stream.written())
        return None

    def _begin(self, environment: str, place: Place) -> Block:
        block = Block(environment=environment, place=place, chapter=self._chapter, section=self._section)
        block.in_introduction = self._in_introduction and bool(self._top_heading)
        self.blocks.begin(block)
        self.book.open(block)
        return block

    def _close(self, environment: str | None) -> list[Block]:
        closed = self.blocks.close(environment)
        for _ in closed:
            self.book.close()
        return closed

    def _structure(self, name: str, stream: Stream) -> Steps | None:
        place, inner = stream.place, None
        if name in DEFINERS:
            self._define(name, stream)
        elif name in _DECLARERS:
            environment, theorem, _ = read_theorem(stream, name)
            self.blocks.captions[environment] = theorem.caption
        elif name == "input" and (bare := stream.match(_BARE_FILE)):
            return self._input(bare[1], place)
        else:
            stream.take("*", after_space=False)
            option, word = stream.option() or "", stream.word()
            if name in _INPUTS:
                return self._include(name, word, stream)
            if name in _PULLS:
                return self._pull(name, word, place)
            if name in ("usepackage", "RequirePackage"):
                inner = self._use_packages([it.strip() for it in word.split(",")], option, place)
            else:
                self._heading(name, word)
        self._add_to_book(stream, stream.written())
        return inner

    def _include(self, command: str, name: str, stream: Stream) -> Steps | None:
        if command.endswith("import"):
            name = f"{name.rstrip('/') or '.'}/{stream.word()}"
        if not name or "#" in name:
            return None
        return self._input(name.strip('"'), stream.place, optional=command == "InputIfFileExists")

    def _heading(self, name: str, text: str) -> None:
        self.blocks.other_labels.update(_LABEL.findall(text))
        text = one_line(_LABEL.sub("", text).replace("\\\\", " "))[:_MAX_HEADING]
        if name == "title":
            self.title = text
            return
        if name == "chapter":
            self._chapter, self._section = text, ""
        elif name == "section":
            self._section = text
        if name == "chapter" or (name == "section" and self._top_heading != "chapter"):
            self._in_introduction = self._top_heading != name and bool(_INTRODUCTION.search(text))
            self._top_heading = name
        # Long proofs have subsections of their own.
        if name in ("part", "chapter") or not self.blocks.innermost:
            self._close(None)

    def _use_packages(self, packages: list[str], options: str, place: Place) -> Steps:
        for package in packages:
            if package not in ("blueprint", "depgraph"):
                yield self._input(f"{package}.sty", place, optional=True)
            elif kinds := re.search(r"\bthms ?= ?([^,]*)", options):
                self.blocks.environments = {kind.strip("{} ") for kind in kinds[1].split("+")}

    def _define(self, definer: str, stream: Stream) -> None:
        defined = stream.definition(definer)
        names = [name.partition("{")[2][:-1] or name[1:] for name in defined]
        if not defined or (self.blocks.is_block(names[0]) if len(names) > 1 else names[0] in _KNOWN):
            return
        if any(map(self._is_followed, defined.values())):
            for name, macro in defined.items():
                self._followed_macros[name] = macro._replace(body=macro.body.replace("\n", " "))
        else:
            for name in defined:
                self._followed_macros.pop(name, None)
            self.macros.append(without_comments(stream.written()))

    def _is_followed(self, macro: Macro) -> bool:
        return any(
            name in _FOLLOWED
            or f"\\{name}" in self._followed_macros
            or f"\\{name}{{{argument}}}" in self._followed_macros
            or (name in ("begin", "end") and self.blocks.is_block(argument))
            for name, argument in _USED.findall(macro.body)
        )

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
            self.book.add("\n\n", None)
            yield self._pull_label(item.label) if isinstance(item, Tag) else self._read(item)

    def _pull_label(self, label: str) -> Steps:
        tags, self._tags[label] = self._tags[label], []
        for tag in tags:
            block = self._begin(tag.environment, tag.place)
            block.tag, block.title, block.not_ready, block.issue = tag, tag.title, tag.not_ready, tag.issue
            block.labels, block.lean = {label: tag.place}, {tag.name: tag.place}
            block.uses = dict(tag.uses) if tag.has_proof else tag.uses | tag.proof_uses
            yield self._read(tag.statement)
            self._close(tag.environment)
        for tag in (it for it in tags if it.has_proof):
            block = self._begin("proof", tag.place)
            block.tag, block.uses = tag, dict(tag.proof_uses)
            yield self._read(tag.proof)
            self._close("proof")

    def _report(self, code: str, place: Place, message: str) -> None:
        self.problems.append(problem(code, *place, message))
