"""Statements that a build showed to be false or in doubt, while there is no such build.

Each proof that is written outdates the evidence of all modules that import its own. Their false statements
would then be offered for proof again. So a doubt is remembered for as long as the statement's source stays
the same. It only withholds a task: it gives no status and no outcome, since only a build can confirm it.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.analysis.dag.pairing import statement_of
from tracker.lean.names import split_key
from tracker.model import Node, Status
from tracker.store.cache import Cache

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_KIND, _STAMP = "doubts", "1"


class _Doubt(Struct):
    statement: str  # a digest of its source, and of the definitions that it reaches
    modules: list[str]  # whose evidence showed it
    text: str


def attach_former_doubts(
    cache: Cache, nodes: dict[str, Node], declarations: "Declarations", built: Iterable[str]
) -> None:
    """Also remembers today's doubts. `built` are the modules that have kernel evidence."""
    unbuilt = declarations.inputs.sources.files.keys() - built
    known = cache.get_many(_KIND, dict.fromkeys(cache.stamps(_KIND), _STAMP), _Doubt)
    for full_id, node in nodes.items():
        former = known.get(full_id)
        if node.evidence == "kernel" and (text := _doubt_in_words(node)):
            today = _Doubt(statement_of(node, declarations).source, _modules(node, declarations), text)
            if today != former:
                cache.put(_KIND, full_id, _STAMP, today)
        elif former and node.evidence == "kernel" and unbuilt.isdisjoint(former.modules):
            cache.forget(_KIND, full_id)
        elif former and node.status == Status.OPEN and not node.witness.needs_review:
            is_same = former.statement == statement_of(node, declarations).source
            node.former_doubt = former.text if is_same else ""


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


def _modules(node: Node, declarations: "Declarations") -> list[str]:
    own = filter(None, map(declarations.verdict, node.declarations))
    keys = (key for it in own for key in (it.key, it.disproved_by, *(it.solutions or ())) if key)
    return sorted({split_key(key)[0] for key in keys})
