"""What stored derived witnesses say of declarations and nodes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.files import digest
from tracker.lean.names import split_key
from tracker.model import Declaration, Meaning, Status
from tracker.store.cache import Cache
from tracker.witness.derived import stored
from tracker.witness.results import Result

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

STATING_KINDS = ("theorem", "axiom")

_WITH_HOLES = (Status.OPEN, Status.DISPROVED)


def is_statement(declaration: Declaration, declarations: "Declarations") -> bool:
    """Only a build tells whether an instance is that of a proposition."""
    if declaration.kind != "instance":
        return declaration.kind in STATING_KINDS
    constant = declarations.constant(declaration.key)
    return bool(constant and constant.kind in STATING_KINDS)


def statement_stamps(keys: Iterable[str], declarations: "Declarations") -> dict[str, str]:
    """Of those that have current kernel evidence."""
    meanings = ((key, _meaning(key, declarations)) for key in keys)
    return {key: stored.statement_stamp(it, declarations.inputs) for key, it in meanings if it}


def steps_stamps(keys: Iterable[str], declarations: "Declarations") -> dict[str, str]:
    """Of those that have a hole of their own. Its goal may depend on anything in the module."""
    verdicts = filter(None, map(declarations.verdict, keys))
    places = {it.key: it for it in verdicts if it.file and it.status in _WITH_HOLES and it.kind != "axiom"}
    inputs = declarations.inputs
    meanings = stored.file_digests(inputs.project, ()).values() if places else ()
    return {
        key: digest(stamp, inputs.stamp(places[key].module), *meanings)
        for key, stamp in statement_stamps(places, declarations).items()
    }


def _meaning(key: str, declarations: "Declarations") -> Meaning | None:
    """A statement of a dependency is known by its key, since the stamp covers all of the dependencies."""
    if meaning := declarations.statements.meaning(key, "kernel"):
        return meaning
    declaration = declarations.verdict(key)
    return Meaning(key, {}) if declaration and not declaration.file else None


def current_disproofs(cache: Cache, declarations: "Declarations") -> dict[str, stored.Disproof]:
    inputs = declarations.inputs
    disproofs = stored.load_disproofs(cache).items()
    found = {key: proof for key, proof in disproofs if split_key(key)[0] in inputs.sources.files}
    return {
        key: found[key]
        for key, stamp in statement_stamps(found, declarations).items()
        if found[key].stamp == stored.proof_stamp(stamp, module := split_key(key)[0], inputs)
        and found[key].module in ("", inputs.stamp(module))
    }


def disproved(cache: Cache, declarations: "Declarations") -> dict[str, Declaration]:
    """The new verdicts of the declarations whose negation Lean has confirmed."""
    return {
        key: replace(it, status=Status.DISPROVED, axioms=tuple(proof.axioms), extra_axioms=(), rests_on=())
        for key, proof in current_disproofs(cache, declarations).items()
        if (it := declarations.verdict(key)) and it.status != Status.PROVED
    }


def current_results(cache: Cache, keys: Iterable[str], declarations: "Declarations") -> dict[str, Result]:
    """By key."""
    if not (known := stored.keys_with_results(cache)):
        return {}
    stamps = statement_stamps(filter(known.__contains__, keys), declarations)
    results = stored.load_results(cache, declarations.inputs.project, stamps)
    for key, proof in current_disproofs(cache, declarations).items():
        if key in results:
            results[key] = replace(results[key], outcome="refuted", proof=proof.file)
    return results
