"""`statements.lock` as TOML."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, read_text
from tracker.gate.part_table import PartTable, Written, look_up
from tracker.gate.records import LOCK_FILE, Basis, Entry, Lock, Statement
from tracker.model import Meaning, Status
from tracker.toml_input import TomlFile

# 1: the first format. Any new key needs a new version, since older programs refuse keys they do not know.
VERSION = 1

_HEADING = "# Written by `obligations lock`. Commit it, and do not edit it by hand.\n"
_REMEDY = "restore it from git, or delete it and run `obligations lock`"


class _Table(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Statement(_Table):
    dependency: bool = False
    source: str = ""
    kernel: str = ""
    source_parts: list[str] = []
    kernel_parts: list[str] = []


class _Node(_Table):
    status: Status
    witness: str = ""
    axioms: list[str] = []
    lean: dict[str, _Statement] = {}


class _Document(_Table):
    version: int
    basis: Basis
    nodes: dict[str, _Node] = {}
    axioms: dict[str, _Statement] = {}
    source_parts: dict[str, Written] = {}
    kernel_parts: dict[str, Written] = {}


def read_lock(root: Path) -> Lock | None:
    path = root / LOCK_FILE
    return parse_lock(read_text(path, LOCK_FILE)) if path.exists() else None


def parse_lock(text: str) -> Lock:
    before, conflict, _ = f"\n{text}".partition("\n<<<<<<< ")
    if conflict:
        line = before.count("\n") + 1
        raise InputError(f"{LOCK_FILE}:{line}: merge conflict; take either side, then run `obligations lock`")
    try:
        data = TomlFile(text, LOCK_FILE).data
    except InputError as error:
        raise InputError(f"{str(error).rpartition('; ')[0]}; {_REMEDY}") from None
    return from_document(data, LOCK_FILE, _REMEDY)


def format_lock(lock: Lock) -> str:
    content = msgspec.toml.encode(to_document(lock))
    if len(_HEADING) + len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"{LOCK_FILE}: would be larger than the limit of 64 MB; `exclude` part of the project"
        )
    return _HEADING + content.decode()


def from_document(data: dict[str, Any], shown_as: str, remedy: str) -> Lock:
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{shown_as}: version {version} is newer than this program reads ({VERSION});"
            " upgrade lean-obligations"
        )
    try:
        document = msgspec.convert(data, _Document)
        nodes = {
            full_id: Entry(
                status=node.status,
                witness=node.witness,
                axioms=node.axioms,
                statements=_read_statements(node.lean, document),
            )
            for full_id, node in document.nodes.items()
        }
        return Lock(basis=document.basis, nodes=nodes, axioms=_read_statements(document.axioms, document))
    except msgspec.ValidationError as error:
        raise InputError(f"{shown_as}: damaged ({error}); {remedy}") from None
    except KeyError as error:
        raise InputError(f"{shown_as}: damaged (no digest for `{error.args[0]}`); {remedy}") from None


def to_document(lock: Lock) -> dict[str, Any]:
    groups = [lock.axioms, *(entry.statements for entry in lock.nodes.values())]
    statements = [statement for group in groups for statement in group.values()]
    source, kernel = PartTable(it.source for it in statements), PartTable(it.kernel for it in statements)

    def written(group: dict[str, Statement]) -> dict[str, _Statement]:
        return {
            name: _Statement(
                dependency=it.dependency,
                source=it.source.statement if it.source else "",
                kernel=it.kernel.statement if it.kernel else "",
                source_parts=source.labels_of(it.source),
                kernel_parts=kernel.labels_of(it.kernel),
            )
            for name, it in sorted(group.items())
        }

    nodes = {
        full_id: _Node(status=it.status, witness=it.witness, axioms=it.axioms, lean=written(it.statements))
        for full_id, it in sorted(lock.nodes.items())
    }
    document: dict[str, Any] = msgspec.to_builtins(
        _Document(
            version=VERSION,
            basis=lock.basis,
            nodes=nodes,
            axioms=written(lock.axioms),
            source_parts=source.written(),
            kernel_parts=kernel.written(),
        )
    )
    return document


def _read_statements(written: dict[str, _Statement], document: _Document) -> dict[str, Statement]:
    def meaning(statement: str, parts: dict[str, str]) -> Meaning | None:
        return Meaning(statement, parts) if statement else None

    return {
        name: Statement(
            meaning(it.source, look_up(it.source_parts, document.source_parts)),
            meaning(it.kernel, look_up(it.kernel_parts, document.kernel_parts)),
            it.dependency,
        )
        for name, it in written.items()
    }
