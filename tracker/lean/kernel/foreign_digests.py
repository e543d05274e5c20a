"""Digests of what constants outside the project mean, each with all the definitions beneath it.

A definition is its type and its body, so neither its name nor its module counts. A type, an axiom and
whatever else cannot be unfolded also goes by its name. The toolchain's constants go by their names alone:
Lean is trusted, and rewrites its own definitions in every release.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tracker.files import digest
from tracker.graphs import components
from tracker.lean.kernel.records import TOOLCHAIN, MeaningLine
from tracker.lean.kernel.script import ScriptOutput
from tracker.lean.names import unmangled

MACRO_SCOPES = re.compile(r"\._@\..*?\._hyg(?:\.\d+)+")


@dataclass(frozen=True)
class ForeignDigests:
    by_number: dict[int, str]  # for the `meanings` of one reading
    axioms: dict[str, str]  # by name, for all axioms of dependencies that any reading has met


def foreign_digests(
    reading: ScriptOutput, known: Mapping[str, str], known_axioms: Mapping[str, str]
) -> ForeignDigests:
    """`known` has the digests from earlier readings, by key."""
    lines = reading.meanings
    digests: dict[int, str] = {}

    def mentions(number: int) -> list[int]:
        shape = lines[number].shape
        return [mention for mention in shape.mentions if mention in lines] if shape else []

    def spelled(mention: int) -> str:
        """Within a cycle, such as that of an inductive type, there is no digest yet."""
        return digests.get(mention) or (plain_name(lines[mention].name) if mention in lines else "")

    def alone(line: MeaningLine) -> str:
        if line.shape is None:
            return digest(TOOLCHAIN, plain_name(line.name))
        # Two holes may be filled differently, and only their names tell them apart.
        is_nameless = line.kind == "theorem" or (line.kind == "def" and "sorry" not in line.shape.text)
        names = [] if is_nameless else [line.name, *line.constructors]
        nature = " ".join([line.kind, *map(plain_name, names)])
        return digest(line.shape.text, nature, *map(spelled, line.shape.mentions))

    for cycle in components(lines, mentions):
        line = lines[cycle[0]]
        if line.shape is None and line.kind != TOOLCHAIN:
            digests[line.number] = known[reading.key(line)]
            continue
        own = [alone(lines[number]) for number in cycle]
        together = digest(*sorted(own))
        digests.update((number, digest(value, together)) for number, value in zip(cycle, own, strict=True))
    axioms = {unmangled(line.name): digests[number] for number, line in lines.items() if line.kind == "axiom"}
    return ForeignDigests(digests, {**known_axioms, **axioms})


def plain_name(name: str) -> str:
    """Without the parts that say in which module it stands."""
    return MACRO_SCOPES.sub("", unmangled(name))
