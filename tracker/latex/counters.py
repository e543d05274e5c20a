"""LaTeX's counters and theorem environments: what gets which number."""

import re
from itertools import pairwise
from typing import NamedTuple

from tracker.latex.macros import Macro
from tracker.latex.stream import Stream

HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
STYLES = ("arabic", "alph", "Alph", "roman", "Roman", "fnsymbol")
_ROMAN = [(1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")]
_ROMAN += [(10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]
_KEY = re.compile(r"([^,=]+)(?:=\s*(?:\{([^{}]*)\}|([^,]*)))?")
_VALUE = re.compile(r"\s*(?:(-?\d{1,6})|\\value\s*\{(\w+)\})\s*")


class Theorem(NamedTuple):
    """A theorem-like environment."""

    caption: str
    counter: str  # empty if it has no number


def read_theorem(stream: Stream, command: str) -> tuple[str, Theorem, str]:
    """After `\\newtheorem` or `\\declaretheorem`: the environment, and the counter that resets its own."""
    if command == "newtheorem":
        starred, name = stream.take("*"), stream.word()
        shared, caption, within = stream.option(), stream.word(), stream.option()
        return name, Theorem(caption, "" if starred else shared or name), within or ""
    before, name = stream.option(), stream.word()
    keys = read_keys(f"{before or ''},{stream.option() or ''}")

    def first(*names: str) -> str:
        return next((keys[it] for it in names if it in keys), "")

    counter = "" if keys.get("numbered") == "no" else first("sibling", "numberlike", "sharenumber") or name
    caption = first("name", "title", "heading") or name.capitalize()
    return name, Theorem(caption, counter), first("numberwithin", "parent", "within")


def read_keys(options: str) -> dict[str, str]:
    return {key.strip(): (braced or bare).strip() for key, braced, bare in _KEY.findall(options)}


def styled(value: int, style: str) -> str:
    if style.lower() == "alph" and 0 < value <= 26:
        text = chr(ord("a") + value - 1)
    elif style.lower() == "roman" and 0 < value < 4000:
        text = ""
        for size, letters in _ROMAN:
            text, value = text + letters * (value // size), value % size
    else:
        return "*†‡§¶‖"[value - 1] if style == "fnsymbol" and 0 < value <= 6 else str(value)
    return text.upper() if style[0].isupper() else text


class Counters:
    """How a counter is shown is the macro `\\theCOUNTER`, which a document may redefine."""

    def __init__(self, macros: dict[str, Macro], *, has_chapters: bool) -> None:
        self.theorems: dict[str, Theorem] = {}
        self.values = {"secnumdepth": 2 if has_chapters else 3}
        self._macros = macros
        self._parents: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._top = "chapter" if has_chapters else "section"
        for name in ("chapter", "section", "equation", "figure", "table", "algorithm", "footnote"):
            self.declare(name, "chapter" if has_chapters and name not in ("chapter", "algorithm") else "")
        for parent, name in pairwise(HEADINGS[2:]):
            self.declare(name, parent)
        macros[r"\thepart"] = Macro(r"\Roman{part}")

    def declare(self, name: str, within: str = "", *, shows_parent: bool = True) -> None:
        self._parents[name] = within
        prefix = rf"\the{within}." if within and shows_parent else ""
        self._macros[rf"\the{name}"] = Macro(rf"{prefix}\arabic{{{name}}}")

    def theorem(self, environment: str) -> Theorem:
        """One that the document does not declare is numbered with its theorems."""
        if environment not in self.theorems:
            if "theorem" not in self._parents:
                self.declare("theorem", self._top if self.values.get(self._top) else "")
            self.theorems[environment] = Theorem(environment.rstrip("*").capitalize(), "theorem")
        return self.theorems[environment]

    def value(self, name: str) -> int:
        return self.values.get(self._aliases.get(name, name), 0)

    def step(self, name: str) -> str:
        """Gives the LaTeX for its new number."""
        counter = self._aliases.get(name, name)
        self.values[counter] = self.value(counter) + 1
        reset = [counter]
        for parent in reset:
            reset += [it for it, above in self._parents.items() if above == parent and it not in reset]
        self.values.update(dict.fromkeys(reset[1:], 0))
        return self._macros.get(rf"\the{counter}", Macro(str(self.values[counter]))).body

    def follow(self, stream: Stream, command: str) -> bool:
        """Carries out the command, if it is about counters."""
        if command in ("newtheorem", "declaretheorem"):
            name, theorem, within = read_theorem(stream, command)
            self.theorems[name] = theorem
            if theorem.counter == name and name not in self._aliases:
                self.declare(name, within)
        elif command == "newcounter":
            self.declare(stream.word(), stream.option() or "", shows_parent=False)
        elif command in ("numberwithin", "counterwithin", "counterwithout", "@addtoreset"):
            only_resets = stream.take("*") or command == "@addtoreset"
            stream.option()
            name, parent = stream.word(), stream.word()
            self._parents[name] = "" if command == "counterwithout" else parent
            if not only_resets:
                self.declare(name, self._parents[name])
        elif command == "newaliascnt":
            name, other = stream.word(), stream.word()
            self._aliases[name] = other
        elif command in ("setcounter", "addtocounter"):
            name, written = stream.word(), _VALUE.fullmatch(stream.word())
            if written:
                amount = self.value(written[2]) if written[2] else int(written[1])
                self.values[name] = amount + (self.value(name) if command == "addtocounter" else 0)
        elif command == "stepcounter":
            self.step(stream.word())
        elif command == "appendix":
            self.values.update({self._top: 0, HEADINGS[HEADINGS.index(self._top) + 1]: 0})
            self._macros[rf"\the{self._top}"] = Macro(rf"\Alph{{{self._top}}}")
        else:
            return False
        return True
