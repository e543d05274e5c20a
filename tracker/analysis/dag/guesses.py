"""What declarations rest on: for certain, and by the guesses that reading the source makes.

A status follows only certain uses. The guesses (an instance that may apply, a field of a value whose type is
not written) say what a build will likely add.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.analysis.status.chains import own_axioms
from tracker.graphs import closure, dependents, reachable
from tracker.lean.names import split_key
from tracker.model import Declaration, Node, RestsOn, Status
from tracker.project import SORRY_AXIOM

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

# In a larger project the statuses are found without resolving most modules, and the guesses would undo that.
_MAX_PROJECT_BYTES = 20 * 2**20
_HOLES = (Status.OPEN, Status.BROKEN)


def beneath_with_guesses(keys: Iterable[str], declarations: "Declarations") -> dict[str, Declaration]:
    """The declarations of those keys and all that they rest on or may rest on, with `may_rest_on` set."""
    known, sources = declarations.beneath(keys), declarations.inputs.sources
    starts = [key for key, declaration in known.items() if _is_guessed(declaration)]
    if not starts or sum(source.size for source in sources.files.values()) > _MAX_PROJECT_BYTES:
        return known
    unsound_modules = {module for module in sources.files if sources.summary(module).spreads}
    unsound_modules.update(each.module for each in known.values() if _is_unsound(each))
    exposed = dependents(unsound_modules, sources.files, sources.imports.__getitem__)
    verdict = cache(declarations.verdict)

    @cache
    def uses(key: str) -> Sequence[str]:
        declaration = verdict(key)
        if not (declaration and declaration.module in exposed and _is_guessed(declaration)):
            return ()
        return [used for used in declarations.uses.of(key) if split_key(used)[0] in exposed]

    seen = reachable(starts, uses)
    leading = dependents((key for key in seen if (found := verdict(key)) and _is_unsound(found)), seen, uses)
    known |= declarations.beneath(key for key in seen if key in leading and key not in known)
    for key in filter(leading.__contains__, seen):
        if guessed := leading.intersection(uses(key)).difference(known[key].rests_on):
            known[key] = replace(known[key], may_rest_on=tuple(sorted(guessed)))
    return known


def certain_or_likely(
    keys: Iterable[str], get: Callable[[str], Declaration | None]
) -> dict[str, Declaration]:
    """Those of the keys and all beneath them, nearest first, where `may_rest_on` is set already."""
    get = cache(get)

    def uses(key: str) -> Sequence[str]:
        return (*found.rests_on, *found.may_rest_on) if (found := get(key)) else ()

    return {key: found for key in reachable(keys, uses) if (found := get(key))}


def beneath_node(node: Node, known: Mapping[str, Declaration]) -> RestsOn:
    """Its own holes and axioms are among those."""
    starts = [key for key in node.declarations if key in known]
    certain = closure(starts, lambda key: filter(known.__contains__, known[key].rests_on))
    has_guesses = any(known[key].may_rest_on for key in certain)
    holes: dict[bool, list[str]] = {True: [], False: []}
    axioms: dict[bool, set[str]] = {True: set(), False: set()}
    for key in certain_or_likely(starts, known.get) if has_guesses else certain:
        declaration = known[key]
        if declaration.status in _HOLES:
            holes[key in certain].append(declaration.name)
        if declaration.extra_axioms:
            axioms[key in certain].update(own_axioms(declaration, known))
    return RestsOn(
        holes=sorted(holes[True]),
        axioms=sorted(axioms[True]),
        likely_holes=sorted(holes[False]),
        likely_axioms=sorted(axioms[False] - axioms[True]),
        complete=is_fully_known(node),
    )


def is_fully_known(node: Node) -> bool:
    """Whether the kernel has said all that its Lean uses, so that what is not seen is not there."""
    may_be_elsewhere = bool(node.missing) and node.status not in (Status.UNSTATED, Status.CITED)
    return (node.evidence == "kernel" or not node.declarations) and not may_be_elsewhere


def _is_guessed(declaration: Declaration) -> bool:
    """A statement that is kept apart rests on what its best solution does, and on nothing else."""
    return declaration.evidence != "kernel" and declaration.solutions is None


def _is_unsound(declaration: Declaration) -> bool:
    return SORRY_AXIOM in declaration.axioms or bool(declaration.extra_axioms)
