"""Corrections to a blueprint in LaTeX, in the form that leanblueprint reads."""

import re

from tracker.latex.source import Passage, Source
from tracker.plans.blueprint.records import Block, Span
from tracker.plans.editing.records import Correction, NotEditable
from tracker.plans.editing.texts import EditedTexts

_MARKS = ("leanok", "mathlibok")
_REST_OF_LINE = re.compile(r"[ \t]*(?:%.*)?(?=\n)")
_NOTHING = re.compile(r"(?:\s|%.*)*+")
_INDENT = re.compile(r"[ \t]*")
_USABLE_LABEL = re.compile(r"[^,{}%\\#]+")


class LatexEditor:
    def __init__(self, blocks: dict[str, list[Block]], texts: EditedTexts) -> None:
        """`blocks` has each node's statements and proofs, by id."""
        self._blocks = blocks
        self._texts = texts

    def correct(self, correction: Correction) -> None:
        blocks = [it for it in self._blocks[correction.node.id] if not it.tag]
        statements = [it for it in blocks if it.environment != "proof"]
        proofs = [it for it in blocks if it.environment == "proof"]
        if not statements:
            raise NotEditable("an attribute holds it")
        # leanblueprint takes only a statement's last proof. None stands for one that has to be added.
        statement = statements[0]
        proof = proofs[-1] if proofs else None if correction.proof_mark else statement
        new: dict[Block | None, list[str]] = {statement: [], proof: []}
        for wrong, name in correction.names.items():
            if wrong:
                self._rename(statements, "lean", wrong, name)
            else:
                new[statement].append(rf"\lean{{{name}}}")
        for wrong, label in correction.renamed_uses.items():
            self._label(label)
            self._rename(blocks, "uses", wrong, label)
        self._remove_marks(blocks, correction)
        for block, wanted in (statement, correction.statement_mark), (proof, correction.proof_mark):
            if wanted and not (block and block.mark):
                new[block].append(r"\leanok")
        uses: dict[Block | None, list[str]] = {}
        for label, in_proof in correction.new_uses.items():
            self._label(label)
            uses.setdefault(proof if in_proof else statement, []).append(label)
        for block, labels in uses.items():
            if written := [it for it in block.spans if it.command == "uses"] if block else []:
                self._extend(written[-1], labels)  # leanblueprint keeps only the last `\uses`
            else:
                new[block].append(rf"\uses{{{', '.join(labels)}}}")
        for block, commands in new.items():
            if commands and block:
                self._insert(block, commands)
            elif commands:
                self._add_proof(statement, commands)

    def _label(self, node: str) -> None:
        """Makes sure that `\\uses` can name the node."""
        if node not in self._blocks or not _USABLE_LABEL.fullmatch(node):
            raise NotEditable(f"`{node}` has no label that `\\uses` can take")
        if not any(node in block.labels for block in self._blocks[node]):
            self._insert(self._blocks[node][0], [rf"\label{{{node}}}"])

    def _insert(self, block: Block, commands: list[str]) -> None:
        """After the marks that open it: on lines of their own, if those end their line."""
        last = _literal(block.spans[0] if block.spans else None)
        edited = self._texts[last.file]
        for span in block.spans[1:]:
            is_next = span.file == last.file and _NOTHING.fullmatch(edited.text, last.end, span.start)
            if not is_next or span.command == "end":
                break
            last = span
        if rest := _REST_OF_LINE.match(edited.text, last.end):
            own_line = last is not block.spans[0] and self._starts_line(last)
            indent = self._indent(last.file, last.start if own_line else rest.end() + 1)
            edited.replace(rest.end(), rest.end(), "".join(f"\n{indent}{it}" for it in commands))
        else:
            gap = " " * (commands[-1][-1].isalpha() and edited.text[last.end : last.end + 1].isalpha())
            edited.replace(last.end, last.end, "".join(commands) + gap)

    def _add_proof(self, statement: Block, commands: list[str]) -> None:
        end = _literal(next((it for it in statement.spans if it.command == "end"), None))
        gap = f"\n{self._indent(end.file, end.start)}" if self._starts_line(end) else ""
        self._texts[end.file].replace(
            end.end, end.end, rf"{gap}\begin{{proof}}{''.join(commands)}\end{{proof}}"
        )

    def _extend(self, uses: Span, labels: list[str]) -> None:
        start, end, source = self._argument(uses)
        items = source.items(start, end)
        if not source.code.startswith("}", end):
            raise NotEditable("its `\\uses` is not closed")
        at = uses.start + start + len(source.code[start:end].rstrip(" \t\n\0,"))
        self._texts[uses.file].replace(at, at, ", ".join([""] * bool(items) + labels))

    def _rename(self, blocks: list[Block], command: str, wrong: str, right: str) -> None:
        if not any(wrong in (block.lean if command == "lean" else block.uses) for block in blocks):
            raise NotEditable(f"`{wrong}` is not written in the blueprint")
        holders = (it for it in blocks if wrong in (it.lean if command == "lean" else it.uses))
        for span in (it for block in holders for it in block.spans if it.command == command):
            start, end, source = self._argument(span)
            for item, offset in source.items(start, end):
                if wrong in (item, item.replace(r"\_", "_")) and source.text.startswith(item, offset):
                    self._texts[span.file].replace(
                        span.start + offset, span.start + offset + len(item), right
                    )

    def _remove_marks(self, blocks: list[Block], correction: Correction) -> None:
        for block in blocks:
            unwanted = (
                correction.proof_mark if block.environment == "proof" else correction.statement_mark
            ) is False
            for span in (it for it in block.spans if it.command in _MARKS):
                if unwanted:
                    self._remove(_literal(span))
                elif span.command == "mathlibok" and correction.proof_mark is False:  # it marks the proof too
                    self._texts[_literal(span).file].replace(span.start, span.end, r"\leanok")

    def _remove(self, span: Span) -> None:
        """With its line, if that holds nothing else: an empty one would end the paragraph."""
        edited = self._texts[span.file]
        start, end = span.start, span.end
        if self._starts_line(span) and (rest := re.compile(r"[ \t]*\n").match(edited.text, end)):
            start, end = edited.text.rfind("\n", 0, start), rest.end() - 1
        edited.replace(max(0, start), end, "")

    def _argument(self, span: Span) -> tuple[int, int, Source]:
        """The offsets of its content, from the span's start."""
        source = Source(Passage(self._texts[_literal(span).file].text[span.start : span.end]))
        start, end, _ = source.argument(len(span.command) + 1)
        return start, end, source

    def _starts_line(self, span: Span) -> bool:
        text = self._texts[span.file].text
        return not text[text.rfind("\n", 0, span.start) + 1 : span.start].strip()

    def _indent(self, file: str, offset: int) -> str:
        text = self._texts[file].text
        found = _INDENT.match(text, text.rfind("\n", 0, offset) + 1)
        return found[0] if found else ""


def _literal(span: Span | None) -> Span:
    if not (span and span.file):
        raise NotEditable("a macro or a Lean file holds its marks")
    return span
