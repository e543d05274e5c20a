"""Turning printed constants into the facts kept per module."""

import re
from collections.abc import Callable, Iterable, Mapping

from tracker.graphs import reachable
from tracker.lean.kernel.digests import digest_all
from tracker.lean.kernel.foreign_digests import ForeignDigests, plain_name
from tracker.lean.kernel.ownership import is_written, owners
from tracker.lean.kernel.reach import direct_uses, sorry_numbers
from tracker.lean.kernel.records import (
    TOOLCHAIN,
    Constant,
    ConstantLine,
    ModuleFacts,
    NamedLine,
    Naming,
    Reach,
)
from tracker.lean.kernel.script import ScriptOutput
from tracker.project import STANDARD_AXIOMS

# Lean reuses these from whichever declaration needed one first.
_SHARED = re.compile(r"\.(?:_?proof|match|_simp|_sparseCasesOn)_\d[\d_]*(?:\.|$)")
_OPEN_DATA = re.compile(r"(?:^|;)sorry ")  # a shape leaves out every `sorry` that stands for a proof


class FactBuilder:
    def __init__(
        self,
        reading: ScriptOutput,
        reaches: dict[int, Reach],
        texts: dict[str, str],
        earlier: Callable[[NamedLine], Constant | None],
        foreign: ForeignDigests,
        stand_ins: Mapping[str, Constant] = {},
    ) -> None:
        """`texts` has the source of each module read, and `earlier` the project's other constants."""
        self._reading = reading
        self._reaches = reaches
        self._foreign = foreign
        self._lines: dict[str, list[ConstantLine]] = {module: [] for module in texts}
        self._constants: dict[int, Constant] = {}
        self._auxiliaries: dict[int, list[ConstantLine]] = {}
        self._sorries = sorry_numbers(reading)
        for number, line in reading.constants.items():
            if isinstance(line, ConstantLine):
                self._lines[reading.module_of(line)].append(line)
            elif constant := earlier(line):
                self._constants[number] = constant
        for module, text in texts.items():
            self._classify(self._lines[module], text.split("\n"))
        digest_all(reading, self._constants, texts, foreign.by_number, stand_ins)

    def facts(self, module: str) -> ModuleFacts:
        foreign: dict[str, int] = {}
        mentioned: dict[int, int] = {}
        for line in self._lines[module]:
            constant = self._constants[line.number]
            parts = [line, *self._auxiliaries.get(line.number, ())]
            own_key = f"{module}:{constant.name}"
            used = self._look_through(number for part in parts for number in direct_uses(part))
            constant.uses = self._keys(used, own_key)
            constant.statement_uses = self._keys(self._look_through(line.type_uses), own_key)
            if len(line.body_uses) == 1 and (sole := self._reading.constants.get(line.body_uses[0])):
                constant.sole_use = self._reading.key(sole)
            if _is_unsound(constant.reach):
                unsound = (it for it in used if _is_unsound(self._reaches.get(it, constant.reach)))
                constant.leads = self._keys(unsound, own_key)
            lines = (self._reading.constants.get(number) for number in used if number not in self._constants)
            used_names = sorted(it.name for it in lines if it)
            constant.foreign_uses = tuple(foreign.setdefault(name, len(foreign)) for name in used_names)
            constant.foreign_mentions = tuple(
                mentioned.setdefault(number, len(mentioned)) for number in self._foreign_mentions(line)
            )
        constants = [self._constants[line.number] for line in self._lines[module]]
        meanings, digests = self._reading.meanings, self._foreign
        axioms = {axiom for constant in constants for axiom in constant.reach.axioms}
        return ModuleFacts(
            constants,
            list(foreign),
            [(plain_name(meanings[number].name), digests.by_number[number]) for number in mentioned],
            {axiom: digests.axioms[axiom] for axiom in sorted(axioms & digests.axioms.keys())},
        )

    def _foreign_mentions(self, line: ConstantLine) -> list[int]:
        """The constants of dependencies in its shape, and in those of the auxiliaries that are part of it."""

        def through(number: int) -> list[int]:
            auxiliary = self._reading.constants.get(number)
            if isinstance(auxiliary, ConstantLine) and self._constants[number].naming >= Naming.INLINED:
                return auxiliary.shape.mentions
            return []

        found = map(self._reading.meanings.get, reachable(line.shape.mentions, through))
        return [
            meaning.number
            for meaning in found
            if meaning and meaning.kind != TOOLCHAIN and meaning.number not in self._constants
        ]

    def _classify(self, lines: list[ConstantLine], source: list[str]) -> None:
        owned = owners(lines)
        for line in lines:
            owner = owned.get(line.number)
            hole = not self._sorries.isdisjoint(direct_uses(line))
            disposable = not line.range and line.kind in ("theorem", "def")
            self._constants[line.number] = Constant(
                name=line.user_name,
                raw_name=line.name if line.name != line.user_name else "",
                kind=line.kind,
                written=owner is None and is_written(line, source),
                owner=owner.user_name if owner else "",
                range=line.range,
                hole=hole,
                reach=self._reaches[line.number],
                uses=(),
                statement_uses=(),
                leads=(),
                foreign_uses=(),
                transparent=disposable and not hole and (not owner or bool(_SHARED.search(line.user_name))),
                naming=Naming.BY_NAME,
                label="",
                digest="",
                negates="",
                mentions=(),
                first=None,
                deep_digest="",
                foreign_mentions=(),
                has_open_data=hole and bool(_OPEN_DATA.search(line.shape.text)),
            )
            if owner:
                self._auxiliaries.setdefault(owner.number, []).append(line)
        holes = {line.number for line in lines if self._constants[line.number].hole}
        # A well-founded `mutual` block keeps all its bodies in one constant.
        joint = {number for number in holes if self._constants[number].name.endswith("._mutual")}
        for line in lines:
            if line.number in holes and line.number in owned:
                self._constants[owned[line.number].number].hole = True
            if not joint.isdisjoint(line.body_uses):
                self._constants[line.number].hole = True

    def _look_through(self, numbers: Iterable[int]) -> list[int]:
        def through(number: int) -> list[int]:
            constant = self._constants.get(number)
            return direct_uses(self._reading.constants[number]) if constant and constant.transparent else []

        return reachable(numbers, through)

    def _keys(self, numbers: Iterable[int], own_key: str) -> tuple[str, ...]:
        keys: set[str] = set()
        for number in numbers:
            if constant := self._constants.get(number):
                line = self._reading.constants[number]
                if not constant.transparent:
                    keys.add(f"{self._reading.module_of(line)}:{constant.owner or constant.name}")
                elif not isinstance(line, ConstantLine):
                    keys.update(constant.uses)
        return tuple(sorted(keys - {own_key}))


def _is_unsound(reach: Reach) -> bool:
    return bool(reach.doubts) or any(axiom not in STANDARD_AXIOMS for axiom in reach.axioms)
