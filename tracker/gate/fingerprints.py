"""What each declaration says, in the terms of a lock: by today's algorithms, or by an older lock's."""

from copy import copy

from msgspec.structs import replace

from tracker.files import digest
from tracker.gate.records import Basis, NamedStatement
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.lean.inputs import Inputs
from tracker.lean.kernel import digests
from tracker.lean.kernel.digests import FIRST_ALGORITHM
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.store import KernelStore
from tracker.lean.names import split_key
from tracker.lean.source.fingerprint import meaning
from tracker.model import Declaration


class Fingerprints:
    def __init__(self, inputs: Inputs, kernel: KernelStore) -> None:
        layout = inputs.layout
        self.basis = Basis(layout.toolchain, layout.manifest_digest, meaning.ALGORITHM, digests.ALGORITHM)
        self._sources = inputs.sources
        self._kernel = kernel
        self._parts = PartGraph(self._describe)
        self._statements: dict[tuple[str, int], NamedStatement] = {}

    def under(self, basis: Basis) -> "Fingerprints":
        """With digests that can be compared with those of a lock of that basis."""
        if basis.kernel_algorithm != FIRST_ALGORITHM:
            return self
        older = copy(self)
        older.basis = replace(self.basis, kernel_algorithm=FIRST_ALGORITHM)
        return older

    def of(self, declaration: Declaration) -> NamedStatement:
        key, position, algorithm = declaration.key, declaration.position, self.basis.kernel_algorithm
        if (key, algorithm) not in self._statements:
            is_compiled = declaration.file and declaration.evidence == "kernel"
            self._statements[key, algorithm] = NamedStatement(
                source=None if position is None else self._sources.fingerprint(declaration.module, position),
                kernel=self._compiled(key) if is_compiled else None,
                dependency=not declaration.file,
            )
        return self._statements[key, algorithm]

    def _compiled(self, key: str) -> Fingerprint | None:
        if not (constant := self._constant(key)):
            return None
        if self.basis.kernel_algorithm == FIRST_ALGORITHM:
            return self._by_first_algorithm(constant)
        uses = tuple(self._parts[used] for used in constant.mentions)
        return Fingerprint(constant.digest, {}, uses)

    def _constant(self, key: str) -> Constant | None:
        module, name = split_key(key)
        return self._kernel.constants(module).get(name)

    def _describe(self, key: str) -> Described[str]:
        if constant := self._constant(key):
            return Described(constant.label or constant.name, constant.digest, {}, constant.mentions)
        return Described(split_key(key)[1], "", {}, ())

    def _by_first_algorithm(self, constant: Constant) -> Fingerprint:
        def mentions(key: str) -> tuple[str, ...]:
            return found.first_digest.mentions if (found := self._constant(key)) else ()

        own = constant.first_digest
        parts: dict[str, str] = {}
        for part in filter(None, map(self._constant, sorted(reachable(own.mentions, mentions)))):
            # Private definitions of two modules can share a name.
            value = part.first_digest.digest
            parts[part.name] = digest(parts[part.name], value) if part.name in parts else value
        return Fingerprint(own.digest, parts)
