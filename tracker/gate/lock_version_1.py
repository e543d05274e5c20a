"""The first format of the lock, in which each statement lists all that it reaches. It is only read."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.lean.fingerprints import Fingerprint
from tracker.model import Status

_Written = str | dict[str, str]  # a digest; or `itself`, and the variables and notation that bear on it

_SUFFIX = re.compile(r" #[0-9a-f]{12}\Z")  # where a name means several things


class _Table(Struct, kw_only=True, forbid_unknown_fields=True):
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
    source_parts: dict[str, _Written] = {}
    kernel_parts: dict[str, _Written] = {}


def read_version_1(data: dict[str, Any]) -> Lock:
    """Raises `ValidationError`, or `KeyError` for a part that its table lacks."""
    document = msgspec.convert(data, _Document)

    def statements(written: dict[str, _Statement]) -> dict[str, NamedStatement]:
        return {
            name: NamedStatement(
                _fingerprint(it.source, it.source_parts, document.source_parts),
                _fingerprint(it.kernel, it.kernel_parts, document.kernel_parts),
                it.dependency,
            )
            for name, it in written.items()
        }

    nodes = {
        full_id: LockEntry(
            status=it.status,
            witness=it.witness,
            axioms=it.axioms,
            allowed=None,
            statements=statements(it.lean),
        )
        for full_id, it in document.nodes.items()
    }
    return Lock(basis=document.basis, nodes=nodes, axioms=statements(document.axioms))


def _fingerprint(statement: str, labels: list[str], table: dict[str, _Written]) -> Fingerprint | None:
    parts = {}
    for label in labels:
        name, written = _SUFFIX.sub("", label), table[label]
        for key, value in [("itself", written)] if isinstance(written, str) else written.items():
            parts[name if key == "itself" else f"{key} (for {name})"] = value
    return Fingerprint(statement, parts) if statement else None
