"""What stored derived witnesses say of declarations and nodes."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.lean.names import split_key
from tracker.model import Declaration, Node, Status
from tracker.store.cache import Cache
from tracker.witness.derived import stored
from tracker.witness.results import Result

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

STATING_KINDS = ("theorem", "axiom")


def statement_stamps(keys: Iterable[str], declarations: "Declarations") -> dict[str, str]:
    """Of those that have current kernel evidence."""
    meanings = ((key, declarations.statements.meaning(key, "kernel")) for key in keys)
    return {key: stored.statement_stamp(it, declarations.inputs) for key, it in meanings if it}


def current_disproofs(cache: Cache, declarations: "Declarations") -> dict[str, stored.Disproof]:
    found, inputs = stored.load_disproofs(cache), declarations.inputs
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


def results_by_node(
    cache: Cache, nodes: Mapping[str, Node], declarations: "Declarations"
) -> dict[str, list[Result]]:
    """The refutations of a node's statements, or else their results if all of them are supported."""
    results = current_results(cache, (key for it in nodes.values() for key in it.declarations), declarations)
    by_node = {}
    for full_id, node in nodes.items() if results else ():
        if results.keys().isdisjoint(node.declarations):
            continue
        own = [it for it in map(declarations.verdict, node.declarations) if it and it.kind in STATING_KINDS]
        tested = [(it, results.get(it.key)) for it in own if it.status != Status.PROVED or it.key in results]
        refuted = [(it, found) for it, found in tested if found and found.outcome == "refuted"]
        supported = [(it, found) for it, found in tested if found and found.outcome == "supported"]
        if shown := refuted or (supported if len(supported) == len(tested) else []):
            by_node[full_id] = [
                replace(found, node=full_id, file=it.file, line=it.line) for it, found in shown
            ]
    return by_node
