"""The findings of stored derived witnesses, and which of them a maintainer has accepted."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tracker.analysis.dag.derived import STATING_KINDS, current_results, steps_stamps
from tracker.files import digest
from tracker.lean.names import split_key
from tracker.model import Finding, Node, Problem
from tracker.problems import FINDINGS, problem
from tracker.project import CONFIG_FILE
from tracker.store.cache import Cache
from tracker.witness.derived import stored
from tracker.witness.findings.gathering import gathered
from tracker.witness.results import Result

if TYPE_CHECKING:
    from tracker.analysis.status.declarations import Declarations

_DIGITS = 12


def reviewed_results(cache: Cache, keys: Iterable[str], declarations: "Declarations") -> dict[str, Result]:
    """By key, the current results with their holes and all their findings."""
    return reviewed(cache, current_results(cache, keys, declarations), declarations)


def reviewed(store: Cache, results: Mapping[str, Result], declarations: "Declarations") -> dict[str, Result]:
    holes = stored.load_steps(store, steps_stamps(results, declarations)) if results else {}

    @cache
    def users(definition: str) -> list[Result | None]:
        statements = (it.key for it in declarations.listed() if it.kind in STATING_KINDS)
        keys = [key for key in statements if definition in declarations.statements.mentioned_names(key)]
        known = {**current_results(store, keys, declarations), **results}
        return [known.get(key) for key in keys]

    def weighed(result: Result) -> Result:
        findings = [replace(it, accepted=_reason(it, result.key, declarations)) for it in result.findings]
        return replace(result, findings=findings)

    return {key: weighed(gathered(it, holes.get(key, ()), users)) for key, it in results.items()}


def fingerprint(key: str, declarations: "Declarations") -> str:
    """Of a statement or a definition. That from the source comes first, as it outlasts a new toolchain."""
    statements = declarations.statements
    meaning = statements.meaning(key, "source") or statements.meaning(key, "kernel")
    parts = [meaning.statement, *sorted(meaning.parts.values())] if meaning else []
    return digest(split_key(key)[1], *parts)[:_DIGITS]


def fingerprint_for(finding: Finding, key: str, declarations: "Declarations") -> str:
    """What an entry of `accept` must give as `statement`. A step is known by its goal too."""
    own = fingerprint(key, declarations)
    return digest(own, finding.message.partition("`: ")[0])[:_DIGITS] if finding.line else own


def finding_problems(results: Iterable[Result], declarations: "Declarations") -> Iterator[Problem]:
    """The results must have their places, and their nodes if they have any."""
    for result in results:
        for finding in (it for it in result.findings if not it.accepted):
            message = finding.text + _why_not_accepted(finding, result.node, declarations)
            yield problem(finding.code, result.file, finding.line or result.line, message, result.node)


def findings_outside_nodes(
    store: Cache, nodes: Iterable[Node], declarations: "Declarations"
) -> Iterator[Problem]:
    """Of the proved theorems that `witness --all` has examined."""
    if keys := stored.keys_in_doubt(store):
        keys.difference_update(key for node in nodes for key in node.declarations)
    for key, result in reviewed_results(store, sorted(keys), declarations).items():
        if (place := declarations.verdict(key)) and place.file:
            yield from finding_problems([replace(result, file=place.file, line=place.line)], declarations)


def _entries(code: str, declarations: "Declarations") -> list[dict[str, Any]]:
    """The gate says what is wrong with a malformed one."""
    written = declarations.inputs.project.config.check.get("accept")
    entries = written if isinstance(written, list) and code in FINDINGS else []
    return [entry for entry in entries if isinstance(entry, dict) and entry.get("code") == code]


def _reason(finding: Finding, key: str, declarations: "Declarations") -> str:
    for entry in _entries(finding.code, declarations):
        if not (about := entry.get("about")):
            fitting = [fingerprint_for(finding, key, declarations)]
        else:
            causes = declarations.find_verdicts(about) if about in finding.about else []
            fitting = [fingerprint(cause.key, declarations) for cause in causes]
        if entry.get("statement") in fitting and (reason := str(entry.get("reason", "")).strip()):
            return reason
    return ""


def _why_not_accepted(finding: Finding, node: str, declarations: "Declarations") -> str:
    for entry in _entries(finding.code, declarations):
        if entry.get("node") in (node, node.partition("/")[2]) or entry.get("about") in finding.about:
            if not str(entry.get("reason", "")).strip():
                cause = "gives no `reason`"
            elif "statement" in entry:
                cause = "is for another version of the statement"
            else:
                cause = "lacks the fingerprint of the statement, which `witness --accept` writes"
            return f"; its entry of `accept` in {CONFIG_FILE} {cause}"
    return ""
