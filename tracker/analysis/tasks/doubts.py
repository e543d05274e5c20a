"""Statements that a build showed to be false or in doubt, while there is no such build.

Each proof that is written outdates the evidence of all modules that import its own. Their false statements
would then be offered for proof again. So a doubt is remembered for as long as the statement's source stays
the same. It withholds a task, and keeps proofs from resting on what was disproved. It gives no status and no
outcome, since only a build can confirm it.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.analysis.dag.derived import statement_stamps
from tracker.analysis.dag.pairing import statement_of
from tracker.lean.names import split_key
from tracker.model import Declaration, Node, Status
from tracker.store.cache import Cache

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_KIND, _STAMP = "doubts", "2"


class _Doubt(Struct):
    statement: str  # a digest of its source, and of the definitions that it reaches
    modules: list[str]  # whose evidence showed it
    text: str
    disproved: dict[str, str]  # stamps of the compiled statements, by key


def attach_former_doubts(
    cache: Cache, nodes: dict[str, Node], declarations: "Declarations", built: Iterable[str]
) -> None:
    """Also remembers today's doubts. `built` are the modules that have kernel evidence."""
    unbuilt = declarations.inputs.sources.files.keys() - built
    known = _known(cache)
    for full_id, node in nodes.items():
        former = known.get(full_id)
        if node.evidence == "kernel" and (text := _doubt_in_words(node)):
            own = list(filter(None, map(declarations.verdict, node.declarations)))
            disproved = statement_stamps(
                (it.key for it in own if it.status == Status.DISPROVED), declarations
            )
            today = _Doubt(statement_of(node, declarations).source, _modules(own), text, disproved)
            if today != former:
                cache.put(_KIND, full_id, _STAMP, today)
        elif former and node.evidence == "kernel" and unbuilt.isdisjoint(former.modules):
            cache.forget(_KIND, full_id)
        elif former and node.status == Status.OPEN and not node.witness.needs_review:
            is_same = former.statement == statement_of(node, declarations).source
            node.former_doubt = former.text if is_same else ""


def formerly_disproved(cache: Cache, keys: Iterable[str], declarations: "Declarations") -> set[str]:
    """Compiled statements are compared, since a dependency can give the same words another meaning."""
    former = {key: stamp for doubt in _known(cache).values() for key, stamp in doubt.disproved.items()}
    stamps = statement_stamps(former.keys() & keys, declarations)
    return {key for key, stamp in stamps.items() if stamp == former[key]}


def _known(cache: Cache) -> dict[str, _Doubt]:
    """By full id."""
    return cache.get_many(_KIND, dict.fromkeys(cache.stamps(_KIND), _STAMP), _Doubt)


def _doubt_in_words(node: Node) -> str:
    """Empty unless that doubt keeps it from being a task to prove."""
    if node.status == Status.DISPROVED:
        return "it was disproved"
    if node.status != Status.OPEN or not node.witness.needs_review:
        return ""
    findings = node.witness.open_findings
    if findings and node.witness.outcome != "refuted":
        return findings[0].text
    return f"its witness was {node.witness.outcome}"


def _modules(own: list[Declaration]) -> list[str]:
    keys = (key for it in own for key in (it.key, it.disproved_by, *(it.solutions or ())) if key)
    return sorted({split_key(key)[0] for key in keys})
