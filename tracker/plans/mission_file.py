"""`obligations/<mission>/mission.toml`: a plan of its own, or additions to an imported one."""

from typing import Annotated, Any, get_args

from msgspec import Meta, Struct

from tracker.model import Plan, PlannedNode, Role
from tracker.plans.steering import Steering, listed
from tracker.toml_input import TomlFile, suggestion

FILE_NAME = "mission.toml"
VERSION = 1
_ROLES = ", ".join(get_args(Role))


class _Mission(Struct, kw_only=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    title: str = ""
    source: str = ""
    nodes: dict[str, Any] = {}


class _Node(Steering, Struct, kw_only=True):
    role: Role | None = None
    title: str = ""
    statement: str = ""
    lean: str | list[str] = []
    uses: str | list[str] = []
    locator: str = ""
    note: str = ""
    see: str | list[str] = []
    cited: str = ""
    issue: Annotated[int, Meta(ge=1)] | None = None
    witness: bool | None = None


def read_mission(mission_id: str, file: TomlFile, imported: Plan | None) -> Plan:
    """The plan that `file` describes. An `imported` plan of the same id is added to in place."""
    version = file.data.get("version")
    if isinstance(version, int) and version > VERSION:
        message = f"version {version} is newer than this program reads ({VERSION}); upgrade lean-obligations"
        raise file.error(("version",), message)
    mission = file.convert(file.data, _Mission)
    plan = imported or Plan(id=mission_id, kind="mission", file=file.file, title=mission_id)
    plan.title = mission.title or plan.title
    plan.source = mission.source or plan.source
    supplied = {node.id: node for node in plan.nodes}
    for node_id, table in mission.nodes.items():
        written = _read_node(file, node_id, table)
        node = supplied.get(node_id)
        if node is None:
            if written.role is None:
                remedy = suggestion(node_id, supplied) or f"; add `role`, one of {_ROLES}"
                unknown = f" is not in {plan.file}, and" if imported else ""
                raise file.error(("nodes", node_id), f"node `{node_id}`{unknown} has no role{remedy}")
            line = file.line("nodes", node_id)
            node = PlannedNode(id=node_id, role=written.role, file=file.file, line=line, wants_witness=True)
            plan.nodes.append(node)
        _add(node, written, file)
    return plan


def _read_node(file: TomlFile, node_id: str, table: Any) -> _Node:
    path = ("nodes", node_id)
    if not node_id.strip():
        raise file.error(path, "a node's id is empty; write `[nodes.some-id]`")
    if isinstance(table, dict):
        for key, value in table.items():
            if isinstance(value, dict) and key not in _Node.__struct_fields__:
                message = f'unknown key `{key}`; quote an id that has a dot: `[nodes."{node_id}.{key}"]`'
                raise file.error((*path, key), message)
        role = table.get("role")
        if isinstance(role, str) and role not in get_args(Role):
            remedy = suggestion(role.lower(), get_args(Role)) or f"; the roles are {_ROLES}"
            raise file.error((*path, "role"), f"unknown role `{role}`{remedy}")
    node = file.convert(table, _Node, *path)
    node.check(file, *path)
    return node


def _add(node: PlannedNode, written: _Node, file: TomlFile) -> None:
    """Lists grow, and any other key that is given replaces what the node had."""
    for key in ("role", "title", "statement", "locator", "note", "cited", "issue", "hold"):
        if value := getattr(written, key):
            setattr(node, key, value.strip() if isinstance(value, str) else value)
    node.difficulty = str(written.difficulty) or node.difficulty
    node.priority = node.priority if written.priority is None else written.priority
    node.assignee = written.login or node.assignee
    node.tags = list(dict.fromkeys(node.tags + written.tag_list))
    node.see = listed(written.see) or node.see
    if written.witness is not None:
        node.wants_witness = written.witness
    if names := listed(written.lean):
        node.lean = list(dict.fromkeys(node.lean + names))
        node.lean_place = file.file, file.line("nodes", node.id, "lean")
        node.marked_stated = True
    if uses := listed(written.uses):
        node.uses = list(dict.fromkeys(node.uses + uses))
        place = file.file, file.line("nodes", node.id, "uses")
        node.use_places = dict.fromkeys(uses, place) | node.use_places
