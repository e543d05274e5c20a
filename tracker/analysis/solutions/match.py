"""Whether a solution says what its statement says, on kernel evidence.

A digest holds the project's definitions by name only, and a solution's file may define those names anew.
So the two sides' definitions are paired off and compared too, all the way down.
"""

from collections import Counter
from typing import NamedTuple

from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.store import KernelStore
from tracker.lean.names import split_key


class Match(NamedTuple):
    refutes: bool = False
    difference: str = ""  # empty when they match
    filled: str = ""  # a definition that the statement leaves to the solution


class Constants:
    """The compiled constants that a key identifies beyond doubt."""

    def __init__(self, kernel: KernelStore) -> None:
        self._kernel = kernel
        self._repeated: dict[str, set[str]] = {}

    def is_compiled(self, module: str) -> bool:
        return module in self._kernel.headers and self._kernel.facts(module) is not None

    def get(self, key: str) -> Constant | None:
        module, name = split_key(key)
        if module not in self._repeated:
            # A metaprogram can give a module a private and a public constant of one name.
            counts = Counter(constant.name for constant in self._in(module))
            self._repeated[module] = {name for name, count in counts.items() if count > 1}
        return None if name in self._repeated[module] else self._kernel.constants(module).get(name)

    def unsound_part(self, key: str) -> Constant | None:
        """A helper that has or reaches a hole. It can say anything, yet its users seem to use its owner."""
        module, name = split_key(key)
        parts = (it for it in self._in(module) if it.owner == name and not it.transparent)
        return next((it for it in parts if it.hole or set(it.leads) - {key}), None)

    def _in(self, module: str) -> list[Constant]:
        facts = self._kernel.facts(module) if self.is_compiled(module) else None
        return facts.constants if facts else []


def compare(statement_key: str, solution_key: str, fills: frozenset[str], constants: Constants) -> Match:
    statement, solution = constants.get(statement_key), constants.get(solution_key)
    if not (statement and solution):
        return Match(
            difference=f"Lean produced no one theorem `{solution_key if statement else statement_key}`"
        )
    if statement.kind != "theorem":
        return Match(difference="the statement is no theorem")
    if statement.digest not in (solution.digest, solution.negates):
        return Match(difference="its type is another")
    refutes = statement.digest != solution.digest
    if statement.mentions == solution.mentions and not fills and _by_name(statement) is not None:
        return Match(refutes)
    return _compare_definitions(statement, solution, fills, constants)._replace(refutes=refutes)


def _compare_definitions(
    statement: Constant, solution: Constant, fills: frozenset[str], constants: Constants
) -> Match:
    pairs = [(statement, solution)]
    partners: tuple[dict[str, str], dict[str, str]] = {}, {}
    filled = ""
    for pair in pairs:
        stated, offered = map(_by_name, pair)
        if stated is None or offered is None:
            return Match(difference=f"`{pair[0].name}` mentions two private definitions of one name")
        for name in sorted(stated.keys() | offered.keys()):
            different = Match(difference=f"its `{name}` is not the statement's")
            if name not in stated or name not in offered:
                return different
            left, right = stated[name], offered[name]
            is_new = left not in partners[0]
            if (partners[0].setdefault(left, right), partners[1].setdefault(right, left)) != (right, left):
                return different
            if name in fills:
                filled = name
            elif is_new:
                one, other = constants.get(left), constants.get(right)
                if not (one and other and (one.kind, one.digest) == (other.kind, other.digest)):
                    return different
                pairs.append((one, other))
    return Match(filled=filled)


def _by_name(constant: Constant) -> dict[str, str] | None:
    """The keys that it mentions, unless two share a name and its digest cannot tell them apart."""
    keys = {split_key(key)[1]: key for key in constant.mentions}
    return keys if len(keys) == len(constant.mentions) else None
