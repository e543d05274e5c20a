"""Numbers, anchors and labels in a whole document. What takes a number is what the next `\\label` names."""

import re
from collections import Counter
from collections.abc import Callable

from tracker.latex.counters import Counters
from tracker.latex.macros import Macro
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.formulas import Row
from tracker.reports.prose.latex import LatexWriter, Scope, shown_number
from tracker.reports.prose.placeholders import Placeholders
from tracker.reports.prose.references import CrossReferences, LabelTarget


class NumberingWriter(LatexWriter):
    _counters: Counters  # set by the subclass, which knows the kind of document

    def __init__(
        self,
        placeholders: Placeholders,
        references: CrossReferences,
        failures: Failures,
        page: str,
        node_page: Callable[[str], str],
    ) -> None:
        super().__init__({}, placeholders, references, failures)
        self._page, self._node_page = page, node_page
        self._node = ""  # the id of the one whose text is being written
        self._current = LabelTarget(kind="", caption="", page=page)  # what a `\label` names
        self._anchors: Counter[str] = Counter()
        self._is_finished = False  # text that comes later, such as a node's note, takes no numbers

    def equation_number(self, row: Row) -> str:
        if self._is_finished:
            return super().equation_number(row)
        outer = self._current
        number = self.html(row.tag) if row.tag is not None else self._step("equation") if row.numbered else ""
        anchor = self._target("equation", "Equation", number) if number else ""
        for label in row.labels:
            self._label(label)
        self._current = outer
        return shown_number(number, row, anchor) if number else ""

    def _begin_subequations(self) -> None:
        scope = self._keeping_label(self.open("subequations"))
        counters, shown = self._counters, self.macros[r"\theequation"]
        number = self._step("equation")
        self.out.append(self._target("equation", "Equation", number))
        value, counters.values["equation"] = counters.value("equation"), 0
        self.macros[r"\theequation"] = Macro(re.sub("<[^>]*>", "", number) + r"\alph{equation}")

        def end() -> None:
            counters.values["equation"], self.macros[r"\theequation"] = value, shown

        on_close(scope, end)

    def _keeping_label(self, scope: Scope) -> Scope:
        """Once the scope ends, a `\\label` names what it named before."""
        outer = self._current
        return on_close(scope, lambda: setattr(self, "_current", outer))

    def _step(self, counter: str) -> str:
        return self.html(self._counters.step(counter))

    def _target(self, kind: str, caption: str, number: str, *, has_anchor: bool = True) -> str:
        """Makes it what a `\\label` names, and gives the HTML of its anchor."""
        words = re.findall(r"[a-z0-9]+", f"{kind} {re.sub('<[^>]*>', '', number)[:30]}".lower())
        anchor = self._unique("-".join(["the", *words][bool(number) :])) if has_anchor else ""
        node_page = self._node_page(self._node) if self._node else ""
        self._current = LabelTarget(
            kind=kind,
            caption=caption,
            number=number,
            page=self._page,
            node_page=node_page,
            anchor=anchor,
        )
        return self.placeholders.anchor(anchor) if has_anchor else ""

    def _unique(self, wanted: str) -> str:
        """No anchor or page has two hyphens of its own."""
        self._anchors[wanted] += 1
        return wanted if self._anchors[wanted] == 1 else f"{wanted}--{self._anchors[wanted]}"

    def _label(self, label: str) -> None:
        self.references.targets[label] = self.references.targets.get(label) or self._current


def on_close(scope: Scope, action: Callable[[], object]) -> Scope:
    scope.on_close.append(action)
    return scope
