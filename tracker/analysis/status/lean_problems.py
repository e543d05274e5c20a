"""What went wrong in the build, and how fresh its evidence is."""

from collections.abc import Iterator

from tracker.lean.builds.log_evidence import LogEvidence
from tracker.lean.kernel.store import KernelStore
from tracker.lean.source.index import SourceIndex
from tracker.model import Freshness, Problem
from tracker.problems import problem


def lean_problems(sources: SourceIndex, kernel: KernelStore, log: LogEvidence) -> Iterator[Problem]:
    yield from sources.problems
    yield from log.outcome.problems
    for module, messages in log.messages.items():
        file = sources.files[module].file
        for error in (message for message in messages if message.error):
            if module in kernel.headers:
                text = "the log has an error here, but this very source has compiled; the log is out of date"
                yield problem("log-outdated", file, error.line or 1, text, evidence="log")
                break
            yield problem("lean-error", file, error.line or 1, error.text, evidence="log")
    for module, header in kernel.headers.items():
        if doubt := header.doubt:
            yield problem(doubt.code, sources.files[module].file, 1, doubt.message, evidence="kernel")


def freshness(sources: SourceIndex, kernel: KernelStore, log: LogEvidence) -> Freshness:
    """Test modules count only once they have been built."""
    current = kernel.headers.keys()
    failed = {
        module for module, messages in log.messages.items() if any(it.error for it in messages)
    } - current
    counted = {module for module, source in sources.files.items() if not source.test}
    return Freshness(
        modules=len(counted | current | failed),
        current=len(current),
        stale=len((kernel.ever_read & counted) - current - failed),
        failed=len(failed),
    )
