"""What a lock holds."""

from msgspec import Struct

from tracker.lean.fingerprints import Fingerprint
from tracker.model import Status

LOCK_FILE = "obligations/statements.lock"


class Basis(Struct, frozen=True, forbid_unknown_fields=True):
    """What digests depend on, besides the statements."""

    toolchain: str
    manifest: str
    source_algorithm: int
    kernel_algorithm: int

    @property
    def environment(self) -> tuple[str, str]:
        return self.toolchain, self.manifest


class NamedStatement(Struct, frozen=True):
    """What one Lean name says. With neither fingerprint, only the name is known."""

    source: Fingerprint | None = None
    kernel: Fingerprint | None = None
    dependency: bool = False


class LockEntry(Struct, kw_only=True):
    """A locked node."""

    status: Status
    module: str = ""  # with no plan, where its declaration stood: that tells namesakes apart
    witness: str = ""  # the digest of its code
    axioms: list[str] = []  # outside the allow-list
    allowed: list[str] | None = []  # on it, but for Lean's own; None where the lock does not say
    statements: dict[str, NamedStatement] = {}  # by name; by key where two share one

    @property
    def is_compiled(self) -> bool:
        return any(statement.kernel for statement in self.statements.values())


class Lock(Struct, kw_only=True):
    basis: Basis
    nodes: dict[str, LockEntry]  # by full id
    axioms: dict[str, NamedStatement]  # all that the project declares or rests on, but for Lean's own
    proofs: frozenset[str] = frozenset()  # keys of all the project's declarations that are proved
