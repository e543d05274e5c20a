"""The lock from version 2 on. Each definition is written once, with those that it uses directly."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, Part, PartGraph, merged_tables
from tracker.lean.names import split_key
from tracker.model import Status

# 1: each statement lists all that it reaches.
# 2: it lists only what it uses directly, and nodes hold their allowed axioms.
# 3: adds `dependencies`, `proofs` and a node's `module`.
# Any new key needs a new version, since older programs refuse keys they do not know.
VERSION = 3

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
    module: str = ""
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
    dependencies: dict[
        str, str
    ] = {}  # the digest of each of their constants that a statement or part mentions
    proofs: dict[str, list[str]] = {}  # names by module


def read_document(data: dict[str, Any]) -> Lock:
    """Raises `ValidationError`, or `KeyError` for a part that its table lacks."""
    document = msgspec.convert(data, _Document)
    source, kernel = _graph(document.source_parts), _graph(document.kernel_parts)

    def statement(it: _Statement) -> NamedStatement:
        itself = source[it.source_itself] if it.source_itself else None
        written = Fingerprint(it.source, it.source_given, tuple(source[at] for at in it.source_uses), itself)
        uses = tuple(kernel[at] for at in it.kernel_uses)
        compiled = Fingerprint(it.kernel, it.kernel_given, uses, foreign=document.dependencies)
        return NamedStatement(written if it.source else None, compiled if it.kernel else None, it.dependency)

    nodes = {
        full_id: LockEntry(
            status=node.status,
            module=node.module,
            witness=node.witness,
            axioms=node.axioms,
            allowed=node.allowed_axioms,
            statements={name: statement(it) for name, it in node.lean.items()},
        )
        for full_id, node in document.nodes.items()
    }
    axioms = {name: statement(it) for name, it in document.axioms.items()}
    proofs = frozenset(f"{module}:{name}" for module, names in document.proofs.items() for name in names)
    return Lock(basis=document.basis, nodes=nodes, axioms=axioms, proofs=proofs)


def write_document(lock: Lock) -> dict[str, Any]:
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
            module=entry.module,
            witness=entry.witness,
            axioms=entry.axioms,
            allowed_axioms=entry.allowed or [],
            lean={name: statement(it) for name, it in sorted(entry.statements.items())},
        )
        for full_id, entry in sorted(lock.nodes.items())
    }
    axioms = {name: statement(it) for name, it in sorted(lock.axioms.items())}
    foreign = [
        *(it.kernel.foreign for it in statements if it.kernel),
        *(part.foreign for part in kernel.parts),
    ]
    proofs: dict[str, list[str]] = {}
    for module, name in sorted(map(split_key, lock.proofs)):
        proofs.setdefault(module, []).append(name)
    document: dict[str, Any] = msgspec.to_builtins(
        _Document(
            version=VERSION,
            basis=lock.basis,
            nodes=nodes,
            axioms=axioms,
            source_parts=source.table(),
            kernel_parts=kernel.table(),
            dependencies=dict(sorted(merged_tables(foreign).items())),
            proofs=proofs,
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
        self.parts = {part.whole: part for part in reachable(roots, lambda part: part.uses)}.values()
        self._repeats = Counter(part.name for part in self.parts)

    def of(self, parts: Iterable[Part]) -> list[str]:
        return sorted(set(map(self._label, parts)))

    def table(self) -> dict[str, _Part]:
        return {
            self._label(it): _Part(
                digest=it.digest, uses=self.of(it.uses), context=dict(sorted(it.context.items()))
            )
            for it in sorted(self.parts, key=self._label)
        }

    def _label(self, part: Part) -> str:
        is_plain = self._repeats[part.name] == 1 and not _SUFFIX.search(part.name)
        return part.name if is_plain else f"{part.name} #{part.whole[:12]}"
