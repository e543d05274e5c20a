"""Propagating axioms, holes and doubts along the direct uses that the script printed."""

from collections.abc import Callable
from functools import cache

from tracker.graphs import gather
from tracker.lean.kernel.records import UNSAFE, ConstantLine, DependencyLine, NamedLine, Reach
from tracker.lean.kernel.script import ScriptOutput
from tracker.lean.names import unmangled
from tracker.project import SORRY_AXIOM, STANDARD_AXIOMS

MISSING = "it uses a constant that its imports do not have; run `lake clean`, then build again"


def direct_uses(line: NamedLine | None) -> list[int]:
    if isinstance(line, ConstantLine):
        return line.type_uses + line.body_uses
    return line.uses if isinstance(line, DependencyLine) else []


def sorry_numbers(reading: ScriptOutput) -> set[int]:
    return {number for number, line in reading.constants.items() if line.name == SORRY_AXIOM}


def propagate(
    reading: ScriptOutput, earlier: Callable[[NamedLine], Reach | None], doubts: dict[str, str]
) -> dict[int, Reach]:
    """What each constant reaches. `earlier` answers for known ones, and `doubts` are by module."""
    labels: dict[tuple[int, str], int] = {}
    sorries = sorry_numbers(reading)

    @cache
    def bits(reach: Reach) -> int:
        fields = enumerate((reach.axioms, reach.foreign_holes, reach.doubts))
        return sum(
            {1 << labels.setdefault((at, text), len(labels)) for at, texts in fields for text in texts}
        )

    def own(number: int) -> int:
        line = reading.constants.get(number)
        if not isinstance(line, ConstantLine | DependencyLine):
            known = earlier(line) if line else None
            return bits(known if known is not None else Reach(doubts=(MISSING,)))
        foreign_hole = isinstance(line, DependencyLine) and not sorries.isdisjoint(line.uses)
        return bits(
            Reach(
                (_axiom_name(reading, line),) if line.kind == "axiom" else (),
                (reading.key(line),) if foreign_hole else (),
                tuple(filter(None, (doubts.get(reading.module_of(line)), UNSAFE if line.unsafe else ""))),
            )
        )

    gathered = gather(reading.constants, lambda number: direct_uses(reading.constants.get(number)), own)
    ordered = list(labels)

    @cache
    def spelled(mask: int) -> Reach:
        fields: tuple[list[str], ...] = ([], [], [])
        while mask:
            at, text = ordered[mask.bit_length() - 1]
            fields[at].append(text)
            mask ^= 1 << mask.bit_length() - 1
        return Reach(*(tuple(sorted(texts)) for texts in fields))

    return {number: spelled(mask) for number, mask in gathered.items()}


def _axiom_name(reading: ScriptOutput, line: NamedLine) -> str:
    """As a user writes it, unless it would pass for one of Lean's own, as in a `prelude` file it can."""
    name, module = unmangled(line.name), reading.module_of(line)
    borrowed = name in STANDARD_AXIOMS and (isinstance(line, ConstantLine) or not module.startswith("Init."))
    return f"{module}:{name}" if borrowed else name
