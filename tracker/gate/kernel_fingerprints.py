"""Fingerprints from kernel evidence, by today's algorithm or by the first."""

from tracker.files import digest
from tracker.graphs import reachable
from tracker.lean.fingerprints import Described, Fingerprint, PartGraph
from tracker.lean.kernel.digests import FIRST_ALGORITHM
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.store import KernelStore
from tracker.lean.names import split_key


class KernelFingerprints:
    def __init__(self, kernel: KernelStore) -> None:
        self._kernel = kernel
        self._parts = PartGraph(self._describe)

    def of(self, key: str, algorithm: int) -> Fingerprint | None:
        if not (constant := self._constant(key)):
            return None
        if algorithm == FIRST_ALGORITHM:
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
