"""The labels of numbered lists, as LaTeX and enumitem make them."""

import re
from functools import cached_property

from tracker.latex.counters import STYLES, read_keys
from tracker.latex.macros import Macro
from tracker.reports.prose.numbering import NumberingWriter, on_close

_ITEM_COUNTERS = ("enumi", "enumii", "enumiii", "enumiv")
_ITEM_LABELS = (r"\arabic*.", r"(\alph*)", r"\roman*.", r"\Alph*.")
_SHORT_STYLES = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}


class ListWriter(NumberingWriter):
    @cached_property
    def _item_labels(self) -> list[str]:
        """Of each open `enumerate`."""
        return []

    def begin_list(self, name: str, element: str, options: str) -> None:
        scope = self._keeping_label(self.open(name, element))
        if element != "ol" or self._is_finished:
            return
        depth = min(len(self._item_labels), 3)
        counter, keys = _ITEM_COUNTERS[depth], read_keys(options)
        start = int(keys["start"]) if re.fullmatch("[0-9]{1,5}", keys.get("start", "")) else 1
        if "resume" not in keys and "resume*" not in keys:
            self._counters.values[counter] = start - 1
        self._item_labels.append(
            _item_label(options, keys) or self._defined_label(counter) or _ITEM_LABELS[depth]
        )
        on_close(scope, self._item_labels.pop)

    def item(self, label: str | None) -> None:
        self.innermost()
        if (
            label is not None
            or not self.scopes
            or self.scopes[-1].closing != "</ol>"
            or not self._item_labels
        ):
            super().item(label)
            return
        counter = _ITEM_COUNTERS[min(len(self._item_labels), 4) - 1]
        self._counters.step(counter)
        shown = self.html(
            re.sub(rf"(\\(?:{'|'.join(STYLES)}))\*", rf"\1{{{counter}}}", self._item_labels[-1])
        )
        number = shown.strip("().") if self._item_labels[-1] in _ITEM_LABELS else shown.rstrip(".")
        anchor = self._target("enumi", "Item", number)
        self.out.append(f'<li class="marked"><span class="marker">{anchor}{shown}</span>')

    def _defined_label(self, counter: str) -> str:
        if rf"\label{counter}" in self.macros:
            self.macros.setdefault(rf"\the{counter}", Macro(rf"\arabic{{{counter}}}"))
            return rf"\label{counter}"
        return rf"\the{counter}." if rf"\the{counter}" in self.macros else ""


def _item_label(options: str, keys: dict[str, str]) -> str:
    """From enumitem's `label=(\\alph*)`, or the short form `(a)`."""
    if "label" in keys:
        return keys["label"]
    short = options.partition(",")[0]
    found = (
        None
        if "=" in short
        else re.fullmatch(r"((?:\{[^{}]*\}|\\[a-zA-Z]+|[^1aAiI])*+)([1aAiI])([^a-z]*)", short)
    )
    return rf"{found[1]}\{_SHORT_STYLES[found[2]]}*{found[3]}" if found else ""
