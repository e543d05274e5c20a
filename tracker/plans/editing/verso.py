"""Corrections to a Verso blueprint: the options on the line that opens a directive."""

import re

from tracker.edited_text import EditedText
from tracker.plans.blueprint.records import Block
from tracker.plans.editing.records import Correction, NotEditable
from tracker.plans.editing.texts import EditedTexts


def correct_verso(correction: Correction, blocks: list[Block], texts: EditedTexts) -> None:
    directives = [it for it in blocks if not it.tag]
    if not directives:
        raise NotEditable("an attribute holds it")
    statement, proof = directives[0], directives[-1]
    for block in directives:
        added = [
            it for it, in_proof in correction.new_uses.items() if block is (proof if in_proof else statement)
        ]
        renamed = {wrong: right for wrong, right in correction.renamed_uses.items() if wrong in block.uses}
        _set_option(texts[block.place[0]], block.place[1], "uses", renamed, added)
    renamed = {wrong: right for wrong, right in correction.names.items() if wrong}
    added = [right for wrong, right in correction.names.items() if not wrong]
    _set_option(texts[statement.place[0]], statement.place[1], "lean", renamed, added)


def _set_option(edited: EditedText, line: int, key: str, renamed: dict[str, str], added: list[str]) -> None:
    if any(re.search(r'[,"\\]', it) for it in (*added, *renamed.values())):
        raise NotEditable("a label has a comma or a quote")
    lines = edited.text.split("\n")
    start, text = sum(len(it) + 1 for it in lines[: line - 1]), lines[line - 1].rstrip()
    option = re.search(rf'\({key}\s*:=\s*"([^"]*)"', text)
    items = (
        {it[0]: it.span() for it in re.compile(r"[^,\s](?:[^,]*[^,\s])?").finditer(text, *option.span(1))}
        if option
        else {}
    )
    if not renamed.keys() <= items.keys():
        raise NotEditable("a role in its text holds the use")
    for wrong, right in renamed.items():
        edited.replace(start + items[wrong][0], start + items[wrong][1], right)
    if added:
        at = start + (option.end(1) if option else len(text))
        listed = ", ".join([""] * bool(items) + added)
        edited.replace(at, at, listed if option else f' ({key} := "{listed}")')
