"""`statements.lock` as TOML. Each definition's digest is written once, however many statements reach it."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.analysis.gate.records import LOCK_FILE, Basis, Entry, Lock, Statement
from tracker.errors import InputError
from tracker.files import read_text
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
    source_parts: dict[str, str] = {}
    kernel_parts: dict[str, str] = {}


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
    return _HEADING + msgspec.toml.encode(to_document(lock)).decode()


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
    source, kernel = _Parts(it.source for it in statements), _Parts(it.kernel for it in statements)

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
            source_parts=source.table(),
            kernel_parts=kernel.table(),
        )
    )
    return document


class _Parts:
    """A part's label is its name, and the start of its digest where the name has several meanings."""

    def __init__(self, meanings: Iterable[Meaning | None]) -> None:
        parts = {part for meaning in meanings if meaning for part in meaning.parts.items()}
        repeats = Counter(name for name, _ in parts)
        self._labels = {
            (name, digest): name if repeats[name] == 1 else name + _suffix(digest) for name, digest in parts
        }

    def labels_of(self, meaning: Meaning | None) -> list[str]:
        return sorted(map(self._labels.__getitem__, meaning.parts.items())) if meaning else []

    def table(self) -> dict[str, str]:
        return dict(sorted((label, digest) for (_, digest), label in self._labels.items()))


def _suffix(digest: str) -> str:
    return f" #{digest[:12]}"


def _read_statements(written: dict[str, _Statement], document: _Document) -> dict[str, Statement]:
    return {
        name: Statement(
            _read_meaning(it.source, it.source_parts, document.source_parts),
            _read_meaning(it.kernel, it.kernel_parts, document.kernel_parts),
            it.dependency,
        )
        for name, it in written.items()
    }


def _read_meaning(statement: str, labels: list[str], table: dict[str, str]) -> Meaning | None:
    parts = {label.removesuffix(_suffix(table[label])): table[label] for label in labels}
    return Meaning(statement, parts) if statement else None
