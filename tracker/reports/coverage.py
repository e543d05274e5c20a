"""The words for how many nodes have a decided witness, and why the others have none."""

from collections.abc import Mapping

from rich.text import Text

from tracker.model import Coverage
from tracker.reports.console import WITNESS_STYLES, plain

DECIDED: tuple[Coverage, ...] = ("supported", "refuted")
COVERAGE_WORDS: dict[Coverage, str] = {
    "supported": "supported",
    "refuted": "refuted",
    "thin": "thinly supported",
    "vacuous": "vacuous",
    "error": "failed to run",
    "stale": "stale",
    "inconclusive": "inconclusive",
    "unsupported": "unsupported",
    "not run": "not run",
    "not built": "not built",
    "not stated": "not stated",
}
# For a reader of the pages, who may not know the words.
COVERAGE_MEANINGS: dict[Coverage, str] = {
    "supported": "the search found no counterexample; that is evidence, not a proof",
    "refuted": "the search found a counterexample",
    "thin": "no counterexample was found, but only one or two cases met the premises",
    "vacuous": "no case met the premises",
    "error": "the written witness crashed or took too long",
    "stale": "the statement or the written witness changed since the last run",
    "inconclusive": "the statement was searched without a verdict",
    "unsupported": "the statement needs something that cannot be evaluated",
    "not run": "`obligations witness` has not examined the statement as it is now",
    "not built": "a witness can be derived only after `obligations build`",
    "not stated": "there is no Lean statement to derive a witness from",
}


def decided(counts: Mapping[Coverage, int]) -> int:
    return sum(counts.get(coverage, 0) for coverage in DECIDED)


def has_begun(counts: Mapping[Coverage, int]) -> bool:
    """Until some node can have a witness, the counts only repeat the statuses."""
    return any(coverage not in ("not built", "not stated") for coverage in counts)


def coverage_text(counts: Mapping[Coverage, int], blockers: Mapping[str, int]) -> Text:
    """As in `3 of 5 decided (2 supported, 1 refuted); 2 unsupported`."""
    tallies = {
        coverage: Text.assemble(f"{count:,} ", (COVERAGE_WORDS[coverage], WITNESS_STYLES.get(coverage, "")))
        for coverage, count in counts.items()
    }
    if worst := next(iter(blockers), None):
        tallies["unsupported"] += plain(f" (`{worst}` blocks {blockers[worst]:,})")
    line = Text(f"{decided(counts):,} of {sum(counts.values()):,} decided")
    if some := [text for coverage, text in tallies.items() if coverage in DECIDED]:
        line += Text.assemble(" (", Text(", ").join(some), ")")
    if others := [text for coverage, text in tallies.items() if coverage not in DECIDED]:
        line += Text.assemble("; ", Text(", ").join(others))
    return line
