"""Finding what a user names on the command line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.errors import InputError
from tracker.model import Declaration, Node, Snapshot
from tracker.toml_input import suggestion

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_LISTED_CHOICES = 5


@dataclass(frozen=True)
class Subject:
    node: Node | None
    declarations: list[Declaration]


def only_mission(snapshot: Snapshot, mission_id: str) -> Snapshot:
    """With that mission's tasks and problems, and the problems that belong to no other mission."""
    missions = {mission.id: mission for mission in snapshot.missions}
    wanted = mission_id.rstrip("/").removeprefix("obligations/")
    if wanted not in missions:
        hint = suggestion(wanted, missions) or f"; choose from {_choices(missions)}"
        raise InputError(f"no mission is called `{mission_id}`{hint}")
    return replace(
        snapshot,
        missions=[missions[wanted]],
        tasks=[task for task in snapshot.tasks if task.node.partition("/")[0] == wanted],
        held=[it for it in snapshot.held if it.partition("/")[0] == wanted],
        problems=[it for it in snapshot.problems if it.node.partition("/")[0] in ("", wanted)],
    )


def find_subject(
    snapshot: Snapshot, declarations: "Declarations", known_names: Callable[[], Iterable[str]], name: str
) -> Subject:
    """Tries a full id, a node's id, a Lean name, then the end of a Lean name."""
    nodes = (
        [snapshot.nodes[name]]
        if name in snapshot.nodes
        else [it for it in snapshot.nodes.values() if it.id == name]
    )
    if len(nodes) > 1:
        raise _ambiguous(name, (node.full_id for node in nodes))
    if nodes:
        return Subject(nodes[0], [snapshot.declarations[key] for key in nodes[0].declarations])
    mission, slash, rest = name.partition("/")
    is_full_id = slash and any(it.id == mission for it in snapshot.missions)
    # A declaration that no plan names stops being a node once it is finished.
    found = declarations.find(rest if is_full_id else name) or [
        it for known in known_names() if known.endswith(f".{name}") for it in declarations.find(known)
    ]
    if len(found) > 1:
        raise _ambiguous(name, (declaration.key for declaration in found))
    if found:
        node = next((it for it in snapshot.nodes.values() if found[0].key in it.declarations), None)
        return Subject(node, found)
    if node := next((it for it in snapshot.nodes.values() if name in it.missing), None):
        return Subject(node, [])
    ids = (it for node in snapshot.nodes.values() for it in (node.id, node.full_id))
    hint = suggestion(name, (it for it in chain(ids, known_names()) if abs(len(it) - len(name)) < 6))
    raise InputError(f"no node or declaration is called `{name}`{hint or '; `obligations decls` lists them'}")


def _ambiguous(name: str, choices: Iterable[str]) -> InputError:
    return InputError(f"`{name}` could mean several things; write one of {_choices(choices)}")


def _choices(choices: Iterable[str]) -> str:
    quoted = [f"`{choice}`" for choice in choices]
    return ", ".join(quoted[:_LISTED_CHOICES]) + (", …" if len(quoted) > _LISTED_CHOICES else "")
