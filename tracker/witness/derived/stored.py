"""Derived results in the cache, and whether they still speak of the statement. Nothing here evaluates."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.files import code_digest, digest
from tracker.lean.inputs import Inputs
from tracker.model import Meaning
from tracker.project import Project
from tracker.store.cache import Cache
from tracker.witness.digests import file_digest
from tracker.witness.results import Hole, Result

MEANINGS_FILE = "obligations/meanings.py"

_RESULTS, _PROOFS, _STEPS = "derived", "derived-proofs", "derived-steps"
_DOUBTED = "derived-doubted"


class StoredResult(Struct):
    result: Result
    files: dict[str, str]  # digests of the file of meanings, even if there is none, and of what that imports


class Disproof(Struct):
    """Lean has accepted a proof of the negation."""

    stamp: str
    file: str
    axioms: list[str]
    module: str  # its stamp, where the proof may rest on an axiom of the statement's own file


def statement_stamp(meaning: Meaning, inputs: Inputs) -> str:
    """Of the compiled statement, its definitions, the toolchain, the dependencies and this program."""
    return digest(code_digest(), inputs.environment, meaning.statement, *sorted(meaning.parts.values()))


def proof_stamp(statement: str, module: str, inputs: Inputs) -> str:
    imports = sorted(map(inputs.stamp, inputs.imports(module)))
    return digest(statement, *imports, "allowed", *sorted(inputs.project.config.allowed_axioms))


def file_digests(project: Project, files: Iterable[str]) -> dict[str, str]:
    return {file: file_digest(project.root, file, project.disk) for file in sorted({MEANINGS_FILE, *files})}


def keys_with_results(cache: Cache) -> set[str]:
    return set(cache.stamps(_RESULTS))


def keys_in_doubt(cache: Cache) -> set[str]:
    """Those whose results may have findings. Loading all results of a large library would take too long."""
    return set(cache.stamps(_DOUBTED))


def load_results(cache: Cache, project: Project, stamps: dict[str, str]) -> dict[str, Result]:
    """By key, those that are current. `stamps` are the statements'."""
    stored = cache.get_many(_RESULTS, stamps, StoredResult)
    now = file_digests(project, (file for it in stored.values() for file in it.files)) if stored else {}
    return {key: it.result for key, it in stored.items() if it.files.items() <= now.items()}


def store_result(cache: Cache, stamp: str, result: Result, files: dict[str, str]) -> None:
    cache.put(_RESULTS, result.key, stamp, StoredResult(result, files))
    if result.findings or result.stand_ins:
        cache.put(_DOUBTED, result.key, stamp, True)


def revise_result(cache: Cache, stamp: str, result: Result) -> None:
    """Replaces a stored result by one that depends on the same files."""
    if before := cache.get(_RESULTS, result.key, stamp, StoredResult):
        store_result(cache, stamp, result, before.files)


def load_steps(cache: Cache, stamps: dict[str, str]) -> dict[str, list[Hole]]:
    """They are kept apart from the results, since they depend on the proofs too."""
    return cache.get_many(_STEPS, stamps, list[Hole])


def store_steps(cache: Cache, key: str, stamp: str, holes: list[Hole]) -> None:
    cache.put(_STEPS, key, stamp, holes)


def load_disproofs(cache: Cache) -> dict[str, Disproof]:
    """By key, current or not."""
    return cache.get_many(_PROOFS, dict.fromkeys(cache.stamps(_PROOFS), code_digest()), Disproof)


def store_disproof(cache: Cache, key: str, disproof: Disproof) -> None:
    cache.put(_PROOFS, key, code_digest(), disproof)
