"""Digests of what compiled constants say, from the shapes that the script printed.

Algorithm 2 leaves out what is no part of a statement: positions in a panic, default proofs, macro scopes and
the names of instances. It keeps the type and arguments of a `sorry`. Algorithm 1 does neither, and stays as
it is for the locks that hold it. Both know a constant of a dependency by its module and name, which is enough
within one build. Algorithm 3 is for comparing builds: it is algorithm 2 with what those constants mean.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from tracker.files import digest
from tracker.graphs import components
from tracker.lean.kernel.foreign_digests import MACRO_SCOPES
from tracker.lean.kernel.records import Constant, ConstantLine, Digest, Naming, Shape
from tracker.lean.kernel.script import ScriptOutput

FIRST_ALGORITHM = 1
SECOND_ALGORITHM = 2
ALGORITHM = 3  # any change to shapes, or to how they are combined, needs a new one

_BEFORE_INSTANCE_NAME = re.compile(r"\binstance\s*(?:\([^()]*\)\s*)?\Z")


def digest_all(
    reading: ScriptOutput,
    constants: Mapping[int, Constant],
    texts: Mapping[str, str],
    foreign: Mapping[int, str],
    stand_ins: Mapping[str, Constant],
) -> None:
    """Fills in those of the project's `constants` that have just been read, from these sources.

    `foreign` has the digests of the constants outside the project. `stand_ins` has, by key, earlier versions
    of some constants, whose digests they are to keep. Only a draft that fills a definition has any.
    """
    lines = {number: it for number, it in reading.constants.items() if isinstance(it, ConstantLine)}
    sources = {module: text.split("\n") for module, text in texts.items()}
    repeats: Counter[tuple[int, str]] = Counter()
    for line in sorted(lines.values(), key=lambda it: it.range or ()):
        constant = constants[line.number]
        constant.naming = _naming(line, sources[reading.module_of(line)])
        if (plain := MACRO_SCOPES.sub("", line.user_name)) != line.user_name:
            repeats[line.module, plain] += 1
            constant.label = f"{plain}✝{repeats[line.module, plain]}"
    digested = dict(lines)
    for number, line in lines.items() if stand_ins else ():
        constant = constants[number]
        if old := stand_ins.get(f"{reading.module_of(line)}:{constant.name}"):
            constant.naming, constant.mentions, constant.first = old.naming, old.mentions, old.first
            constant.digest, constant.deep_digest = old.digest, old.deep_digest
            del digested[number]
    for algorithm in (SECOND_ALGORITHM, FIRST_ALGORITHM, ALGORITHM):
        digester = _Digester(reading, constants, digested, foreign, algorithm)
        digester.run()
        for number, line in lines.items() if algorithm == SECOND_ALGORITHM else ():
            constants[number].negates = digester.digest_of(line.negated)
            constants[number].type_digest = digester.digest_of(line.type_shape)


def _naming(line: ConstantLine, source: list[str]) -> Naming:
    place = line.range
    if line.kind != "def":
        return Naming.BY_NAME
    if place is None:
        return Naming.GENERATED
    if (
        "sorry" in line.shape.text
    ):  # two holes may be filled differently, and only their names tell them apart
        return Naming.BY_NAME
    if MACRO_SCOPES.search(line.user_name):
        return Naming.INLINED
    above, own = source[place.start_line - 1 : place.line - 1], "".join(source[place.line - 1 : place.line])
    before = "\n".join([*above, own[: place.column]])
    is_instance = own[place.column : place.name_end_column] == "instance" or _BEFORE_INSTANCE_NAME.search(
        before
    )
    return Naming.BY_CONTENT if is_instance else Naming.BY_NAME


class _Digester:
    def __init__(
        self,
        reading: ScriptOutput,
        constants: Mapping[int, Constant],
        lines: dict[int, ConstantLine],
        foreign: Mapping[int, str],
        algorithm: int,
    ) -> None:
        self._reading = reading
        self._constants = constants
        self._lines = lines
        self._foreign = foreign
        self._first = algorithm == FIRST_ALGORITHM
        self._deep = algorithm > SECOND_ALGORITHM
        self._done: dict[int, Digest] = {}

    def run(self) -> None:
        for component in components(self._lines, self._held_by_content):
            for number in component:
                if line := self._lines.get(number):
                    self._fill(line, self._constants[number])

    def digest_of(self, shape: Shape | None) -> str:
        """After `run`."""
        return self._digest(shape).digest if shape else ""

    def _fill(self, line: ConstantLine, constant: Constant) -> None:
        found = self._done[line.number] = self._digest(self._shape(line), self._nature(line))
        if self._deep:
            constant.deep_digest = found.digest
        elif not self._first:
            constant.digest, constant.mentions = found
        elif found != constant.first_digest:
            constant.first = found

    def _shape(self, line: ConstantLine) -> Shape:
        return (self._first and line.first_shape) or line.shape

    def _naming(self, constant: Constant) -> Naming:
        return Naming.BY_NAME if self._first and constant.naming != Naming.GENERATED else constant.naming

    def _name(self, constant: Constant) -> str:
        return constant.name if self._first else constant.label or constant.name

    def _held_by_content(self, number: int) -> Iterator[int]:
        for mention in self._shape(self._lines[number]).mentions if number in self._lines else ():
            if mention in self._constants and self._naming(self._constants[mention]) != Naming.BY_NAME:
                yield mention

    def _nature(self, line: ConstantLine) -> str:
        """What a shape omits. Constructors are mentioned by name, so swapping two changes what is said."""
        if line.kind != "inductive":
            return "opaque" if line.kind == "opaque" else ""
        constructors = (self._constants[it] for it in line.body_uses if it in self._constants)
        return f"inductive {list(map(self._name, constructors))}"

    def _digest(self, shape: Shape, extra: str = "") -> Digest:
        spelled = []
        mentions: set[str] = set()
        for number in shape.mentions:
            line, constant = self._reading.constants.get(number), self._constants.get(number)
            if line is None or constant is None:
                key = self._reading.key(line) if line else ""  # two dependencies can share a name
                spelled.append(self._foreign.get(number, key) if self._deep else key)
                continue
            naming, content = self._naming(constant), self._content(number, constant)
            spelled.append(self._name(constant) if naming == Naming.BY_NAME else content.digest)
            if naming in (Naming.BY_NAME, Naming.BY_CONTENT):
                mentions.add(f"{self._reading.module_of(line)}:{constant.name}")
            else:
                mentions.update(content.mentions)
        return Digest(digest(shape.text, extra, *spelled), tuple(sorted(mentions)))

    def _content(self, number: int, constant: Constant) -> Digest:
        if number in self._lines:
            return self._done.get(number) or Digest("", ())  # empty within a cycle
        if self._first:
            return constant.first_digest
        return Digest(constant.deep_digest if self._deep else constant.digest, constant.mentions)
