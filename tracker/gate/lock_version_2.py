"""Today's format of the lock. Each definition is written once, with those that it uses directly."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, Part, PartGraph
from tracker.model import Status

_SUFFIX = re.compile(r" #[0-9a-f]{12}\Z")


class _Table(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Part(_Table):
    digest: str
    uses: list[str] = []
    context: dict[str, str] = {}


class _Statement(_Table):
    dependency: bool = False
    source: str = ""
    kernel: str = ""
    source_uses: list[str] = []
    kernel_uses: list[str] = []
    source_itself: str = ""
    source_given: dict[str, str] = {}
    kernel_given: dict[str, str] = {}


class _Node(_Table):
    status: Status
    witness: str = ""
    axioms: list[str] = []
    allowed_axioms: list[str] = []
    lean: dict[str, _Statement] = {}


class _Document(_Table):
    version: int
    basis: Basis
    nodes: dict[str, _Node] = {}
    axioms: dict[str, _Statement] = {}
    source_parts: dict[str, _Part] = {}
    kernel_parts: dict[str, _Part] = {}


def read_version_2(data: dict[str, Any]) -> Lock:
    """Raises `ValidationError`, or `KeyError` for a part that its table lacks."""
    document = msgspec.convert(data, _Document)
    source, kernel = _graph(document.source_parts), _graph(document.kernel_parts)

    def statement(it: _Statement) -> NamedStatement:
        itself = source[it.source_itself] if it.source_itself else None
        written = Fingerprint(it.source, it.source_given, tuple(source[at] for at in it.source_uses), itself)
        compiled = Fingerprint(it.kernel, it.kernel_given, tuple(kernel[at] for at in it.kernel_uses))
        return NamedStatement(written if it.source else None, compiled if it.kernel else None, it.dependency)

    nodes = {
        full_id: LockEntry(
            status=node.status,
            witness=node.witness,
            axioms=node.axioms,
            allowed=node.allowed_axioms,
            statements={name: statement(it) for name, it in node.lean.items()},
        )
        for full_id, node in document.nodes.items()
    }
    axioms = {name: statement(it) for name, it in document.axioms.items()}
    return Lock(basis=document.basis, nodes=nodes, axioms=axioms)


def write_version_2(lock: Lock) -> dict[str, Any]:
    groups = [lock.axioms, *(entry.statements for entry in lock.nodes.values())]
    statements = [statement for group in groups for statement in group.values()]
    source, kernel = _Labels(it.source for it in statements), _Labels(it.kernel for it in statements)

    def statement(it: NamedStatement) -> _Statement:
        written, compiled = it.source or Fingerprint(""), it.kernel or Fingerprint("")
        return _Statement(
            dependency=it.dependency,
            source=written.statement,
            kernel=compiled.statement,
            source_uses=source.of(written.uses),
            kernel_uses=kernel.of(compiled.uses),
            source_itself=source.of([written.itself])[0] if written.itself else "",
            source_given=dict(sorted(written.given.items())),
            kernel_given=dict(sorted(compiled.given.items())),
        )

    nodes = {
        full_id: _Node(
            status=entry.status,
            witness=entry.witness,
            axioms=entry.axioms,
            allowed_axioms=entry.allowed or [],
            lean={name: statement(it) for name, it in sorted(entry.statements.items())},
        )
        for full_id, entry in sorted(lock.nodes.items())
    }
    axioms = {name: statement(it) for name, it in sorted(lock.axioms.items())}
    document: dict[str, Any] = msgspec.to_builtins(
        _Document(
            version=2,
            basis=lock.basis,
            nodes=nodes,
            axioms=axioms,
            source_parts=source.table(),
            kernel_parts=kernel.table(),
        )
    )
    return document


def _graph(table: dict[str, _Part]) -> PartGraph[str]:
    def describe(label: str) -> Described[str]:
        part = table[label]
        return Described(_SUFFIX.sub("", label), part.digest, part.context, part.uses)

    return PartGraph(describe)


class _Labels:
    """A part's label is its name, with a suffix where the name means several things."""

    def __init__(self, fingerprints: Iterable[Fingerprint | None]) -> None:
        roots = (part for it in fingerprints if it for part in it.uses)
        self._parts = {part.whole: part for part in reachable(roots, lambda part: part.uses)}
        self._repeats = Counter(part.name for part in self._parts.values())

    def of(self, parts: Iterable[Part]) -> list[str]:
        return sorted(set(map(self._label, parts)))

    def table(self) -> dict[str, _Part]:
        return {
            self._label(it): _Part(
                digest=it.digest, uses=self.of(it.uses), context=dict(sorted(it.context.items()))
            )
            for it in sorted(self._parts.values(), key=self._label)
        }

    def _label(self, part: Part) -> str:
        is_plain = self._repeats[part.name] == 1 and not _SUFFIX.search(part.name)
        return part.name if is_plain else f"{part.name} #{part.whole[:12]}"
