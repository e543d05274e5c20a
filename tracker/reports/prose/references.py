"""What `\\ref` and its kin show, and where they lead."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from markupsafe import escape

from tracker.latex.source import Place
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.placeholders import Placeholders, View

_IRREGULAR_PLURALS = {"Appendix": "Appendices", "Hypothesis": "Hypotheses"}


@dataclass(kw_only=True)
class LabelTarget:
    """Something that a label names. Its texts are HTML, and may have placeholders."""

    kind: str  # its counter or environment
    caption: str  # such as `Lemma`
    number: str = ""
    title: str = ""
    page: str = ""  # the address of its chapter
    node_page: str = ""  # and that of the node that it is, or is part of
    anchor: str = ""
    is_node: bool = False

    def address(self, view: View) -> str:
        if self.node_page and not (view == "chapter" and self.page):
            return self.node_page if self.is_node or not self.anchor else f"{self.node_page}#{self.anchor}"
        return f"{self.page}#{self.anchor}" if self.page and self.anchor else self.page


class CrossReferences:
    """`find_node` gives a target for a label that the text itself does not define."""

    def __init__(
        self, placeholders: Placeholders, failures: Failures, find_node: Callable[[str], LabelTarget | None]
    ) -> None:
        self.targets: dict[str, LabelTarget] = {}  # by label
        self.names: dict[str, tuple[str, str]] = {}  # by kind, from `\crefname`: singular and plural
        self.capitalized = False  # cleveref's option
        self._placeholders = placeholders
        self._failures = failures
        self._find_node = find_node
        self._used: list[tuple[str, Place]] = []
        self._filling: set[str] = set()  # a title may refer to itself

    def reference(self, command: str, labels: list[str], place: Place) -> str:
        self._used += [(label, place) for label in labels]
        return self._placeholders.hold(lambda view: self._html(command, labels, view))

    def link(self, label: str, html: str, place: Place) -> str:
        """With a text of its own."""
        self._used.append((label, place))

        def filled(view: View) -> str:
            target, text = self._find(label), self._placeholders.fill(html, "title")
            return _linked(text, target, view) if target else text

        return self._placeholders.hold(filled)

    def report_unknown(self) -> None:
        for label, place in self._used:
            if not self._find(label):
                message = f"no `\\label` is called `{label}`, so the reference shows that name; mend it"
                self._failures.add("unknown-reference", label, place, message)

    def _find(self, label: str) -> LabelTarget | None:
        return self.targets.get(label) or self._find_node(label)

    def _html(self, command: str, labels: list[str], view: View) -> str:
        found = [(label, self._find(label)) for label in labels]
        groups = []
        for _, run in groupby(found, lambda it: it[1] and it[1].number and it[1].caption):
            members = list(run)
            is_range = command.endswith("range")
            if command.lower() in ("cref", "crefrange") and len(members) > 1 and members[0][1]:
                numbers = [self._one("labelcref", label, target, view) for label, target in members]
                name = (
                    self._name(command, members[0][1], plural=True) + "\xa0" if members[0][1].number else ""
                )
                groups.append(name + (" to ".join(numbers) if is_range else _listed(numbers)))
            else:
                groups += [self._one(command, label, target, view) for label, target in members]
        return _listed(groups)

    def _one(self, command: str, label: str, target: LabelTarget | None, view: View) -> str:
        if target is None or label in self._filling:
            return f'<span class="label">{escape(label)}</span>'
        number = target.number
        if command == "eqref" or (target.kind == "equation" and command not in ("ref", "subref")):
            number = f"({number})"
        if command.lower() == "namecref":
            text = self._name(command[4:], target)
        elif command == "nameref" or not target.number:
            text = target.title or f"{target.caption} {target.number}".strip()
        elif command in ("ref", "eqref", "labelcref", "subref"):
            text = number
        else:
            text = f"{self._name(command, target)}\xa0{number}"
        self._filling.add(label)
        text = self._placeholders.fill(text, "title")
        self._filling.remove(label)
        return _linked(text, target, view)

    def _name(self, command: str, target: LabelTarget, *, plural: bool = False) -> str:
        names = self.names.get(target.kind) or (target.caption, _plural(target.caption))
        name = names[plural]
        if command in ("cref", "crefrange") and not self.capitalized:
            return name if target.kind in self.names else name[:1].lower() + name[1:]
        return name[:1].upper() + name[1:]


def _linked(html: str, target: LabelTarget, view: View) -> str:
    address = target.address(view) if view != "title" else ""
    return f'<a href="{escape(address)}">{html}</a>' if address else html


def _plural(caption: str) -> str:
    return _IRREGULAR_PLURALS.get(caption) or (
        caption[:-1] + "ies" if caption.endswith("y") else caption + "s"
    )


def _listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)
