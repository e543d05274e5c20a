"""What each declaration says, in the terms of a lock: by today's algorithms, or by an older lock's."""

from functools import cached_property

from tracker.files import digest
from tracker.gate.records import Basis, NamedStatement
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.lean.inputs import Inputs
from tracker.lean.kernel import digests
from tracker.lean.kernel.digests import FIRST_ALGORITHM, SECOND_ALGORITHM
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.store import KernelStore
from tracker.lean.names import split_key
from tracker.lean.source.fingerprint import meaning
from tracker.model import Declaration


class Fingerprints:
    def __init__(self, inputs: Inputs, kernel: KernelStore, algorithm: int | None = None) -> None:
        layout, algorithm = inputs.layout, algorithm or digests.ALGORITHM
        self.basis = Basis(layout.toolchain, layout.manifest_digest, meaning.ALGORITHM, algorithm)
        self._inputs = inputs
        self._is_deep = algorithm > SECOND_ALGORITHM
        self._kernel = kernel
        self._parts = PartGraph(self._describe)
        self._statements: dict[str, NamedStatement] = {}
        self._older: dict[int, Fingerprints] = {}

    def under(self, basis: Basis) -> "Fingerprints":
        """With digests that can be compared with those of a lock of that basis."""
        algorithm = basis.kernel_algorithm
        if algorithm == self.basis.kernel_algorithm or algorithm not in (FIRST_ALGORITHM, SECOND_ALGORITHM):
            return self
        if algorithm not in self._older:
            self._older[algorithm] = Fingerprints(self._inputs, self._kernel, algorithm)
        return self._older[algorithm]

    def of(self, declaration: Declaration) -> NamedStatement:
        if declaration.key not in self._statements:
            self._statements[declaration.key] = (
                self._own(declaration) if declaration.file else self._foreign(declaration)
            )
        return self._statements[declaration.key]

    @cached_property
    def foreign_axioms(self) -> dict[str, NamedStatement]:
        """By name, the axioms of dependencies that the project's built modules rest on."""
        modules = sorted(self._kernel.headers) if self._is_deep else ()
        return {
            name: _of_dependency(name, value)
            for facts in filter(None, map(self._kernel.facts, modules))
            for name, value in facts.foreign_axioms.items()
        }

    def _own(self, declaration: Declaration) -> NamedStatement:
        module, position = declaration.module, declaration.position
        return NamedStatement(
            source=None if position is None else self._inputs.sources.fingerprints.of(module, position),
            kernel=self._compiled(declaration.key) if declaration.evidence == "kernel" else None,
        )

    def _foreign(self, declaration: Declaration) -> NamedStatement:
        for found in self._kernel.lookups.get(declaration.name, ()) if self._is_deep else ():
            if found.module == declaration.module:
                return _of_dependency(declaration.name, found.digest)
        return NamedStatement(dependency=True)

    def _compiled(self, key: str) -> Fingerprint | None:
        if not (constant := self._constant(key)):
            return None
        if self.basis.kernel_algorithm == FIRST_ALGORITHM:
            return self._by_first_algorithm(constant)
        own = self._describe(key)
        return Fingerprint(own.digest, {}, tuple(self._parts[used] for used in own.uses), foreign=own.foreign)

    def _constant(self, key: str) -> Constant | None:
        module, name = split_key(key)
        return self._kernel.constants(module).get(name)

    def _describe(self, key: str) -> Described[str]:
        module, name = split_key(key)
        constant, facts = self._constant(key), self._kernel.facts(module)
        if not (constant and facts):
            return Described(name, "", {}, ())
        if not self._is_deep:
            return Described(constant.label or name, constant.digest, {}, constant.mentions)
        foreign = dict(facts.foreign_digests[position] for position in constant.foreign_mentions)
        return Described(constant.label or name, constant.deep_digest, {}, constant.mentions, foreign)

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


def _of_dependency(name: str, value: str) -> NamedStatement:
    return NamedStatement(kernel=Fingerprint(value, foreign={name: value}), dependency=True)
