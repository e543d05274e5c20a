"""Why a declaration is not proved: the chains down to its holes and axioms."""

from collections.abc import Callable, Iterable, Mapping
from itertools import filterfalse

from tracker.model import Declaration, Status

_OWN_FAULTS = (Status.BROKEN, Status.OPEN, Status.DISPROVED)


def beneath(keys: Iterable[str], get: Callable[[str], Declaration | None]) -> dict[str, Declaration]:
    """The declarations of those keys and all that they rest on, by key."""
    found = {key: get(key) for key in keys}
    pending = list(found.values())
    for declaration in filter(None, pending):
        for key in filterfalse(found.__contains__, declaration.rests_on):
            pending.append(found.setdefault(key, get(key)))
    return {key: it for key, it in found.items() if it}


def own_axioms(declaration: Declaration, declarations: Mapping[str, Declaration]) -> list[str]:
    """The extra axioms that it is, or brings in itself, as opposed to through the project."""
    below = (declarations[key] for key in declaration.rests_on if key in declarations)
    inherited = {axiom for used in below for axiom in used.extra_axioms}
    return [
        axiom for axiom in declaration.extra_axioms if axiom not in inherited or axiom == declaration.name
    ]


def is_cause(declaration: Declaration, declarations: Mapping[str, Declaration]) -> bool:
    """Whether some of the fault is its own."""
    if declaration.status in _OWN_FAULTS or (
        declaration.extra_axioms and own_axioms(declaration, declarations)
    ):
        return True
    doubted = declaration.status == Status.UNCHECKED and declaration.evidence == "kernel"
    return doubted and not any(
        key in declarations and declarations[key].reason for key in declaration.rests_on
    )


def causes(declarations: Mapping[str, Declaration], key: str) -> tuple[list[str], dict[str, str]]:
    """The keys of all causes, nearest first, and for each key on the way the one that uses it."""
    users = {key: ""}
    order = [key]
    for current in order:
        for used in declarations[current].rests_on:
            if used not in users and used in declarations:
                users[used] = current
                order.append(used)
    return [it for it in order if is_cause(declarations[it], declarations)], users


def chain(declarations: Mapping[str, Declaration], key: str, *, limit: int = 200) -> list[list[Declaration]]:
    """A shortest path from `key` to each of its nearest causes, itself included if it is one."""
    found, users = causes(declarations, key)
    paths = []
    for step in found[:limit]:
        path = []
        while step:
            path.append(declarations[step])
            step = users[step]
        paths.append(path[::-1])
    return paths
