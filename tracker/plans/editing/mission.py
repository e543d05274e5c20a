"""Corrections to a `mission.toml`."""

from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

import tomlkit

from tracker.edited_text import EditedText
from tracker.plans.editing.records import Correction, NotEditable


def correct_mission(corrections: list[Correction], edited: EditedText) -> None:
    document = tomlkit.parse(edited.text)
    if tomlkit.dumps(document) != edited.text:
        raise NotEditable("its file is laid out in a way that an edit would not keep")
    nodes: Any = document["nodes"]
    for correction in corrections:
        table, names = nodes[correction.node.id], correction.names
        _change(table, "uses", correction.renamed_uses, list(correction.new_uses))
        _change(table, "lean", names, [names[""]] if "" in names else [])
    _replace_changed_lines(edited, tomlkit.dumps(document))


def _change(table: Any, key: str, renamed: dict[str, str], added: list[str]) -> None:
    """The value may be one string or a list."""
    written = table.get(key)
    if isinstance(written, list):
        for at, item in enumerate(written):
            if item in renamed:
                written[at] = renamed[item]
        for item in added:
            written.append(item)
        return
    items = [*([renamed.get(written, written)] if written else []), *added]
    if items != ([written] if written else []):
        table[key] = items[0] if len(items) == 1 and (written or key == "lean") else items


def _replace_changed_lines(edited: EditedText, text: str) -> None:
    """So that every other line keeps its own line end."""
    old, new = edited.text.splitlines(keepends=True), text.splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, old))]
    for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            edited.replace(offsets[start], offsets[end], "".join(new[first:last]))
