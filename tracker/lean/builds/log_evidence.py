"""What the last build, or a log that the user gives, says about the current sources."""

from dataclasses import dataclass, field

from msgspec import Struct

from tracker.lean.inputs import Inputs
from tracker.lean.lake.log import BuildLog, Message, by_module
from tracker.model import Problem
from tracker.problems import problem
from tracker.store.cache import Cache

_MESSAGES, _OUTCOME = "log", "log-outcome"


class Outcome(Struct):
    """How a build ended, beyond what its messages say of single modules."""

    problems: list[Problem] = []
    complete: bool = False  # all default targets were built and read, so a name that is absent does not exist


@dataclass
class LogEvidence:
    messages: dict[str, list[Message]] = field(default_factory=dict)  # by module
    outcome: Outcome = field(default_factory=Outcome)


def from_log(log: BuildLog, inputs: Inputs) -> LogEvidence:
    messages = by_module(log.messages, inputs.modules_by_path)
    outcome = Outcome()
    if log.failed:
        explained = any(message.error for some in messages.values() for message in some)
        elsewhere = [f"{it.path}:{it.line}: {it.text}" for it in log.messages if it.error and not explained]
        cause = next(iter(elsewhere + log.failures), "") if not explained else ""
        cause = cause or ", ".join(log.failed_targets[:5]) or "run it to see why"
        outcome.problems.append(
            problem("build-failed", inputs.layout.lakefile, 1, f"`lake build` failed: {cause}")
        )
    return LogEvidence(messages, outcome)


def load(inputs: Inputs, cache: Cache) -> LogEvidence:
    if not cache.stamps(_OUTCOME):
        return LogEvidence()
    logged = cache.stamps(_MESSAGES).keys() & inputs.sources.files.keys()
    messages = cache.get_many(_MESSAGES, {module: inputs.stamp(module) for module in logged}, list[Message])
    return LogEvidence(messages, cache.get(_OUTCOME, "", inputs.whole_stamp, Outcome) or Outcome())


def save(evidence: LogEvidence, compiled: set[str], inputs: Inputs, cache: Cache) -> None:
    """Keeps the messages of modules that were not `compiled` and read; the kernel speaks for the rest."""
    for module in cache.stamps(_MESSAGES).keys() & compiled:
        cache.forget(_MESSAGES, module)
    for module in evidence.messages.keys() - compiled:
        cache.put(_MESSAGES, module, inputs.stamp(module), evidence.messages[module])
    cache.put(_OUTCOME, "", inputs.whole_stamp, evidence.outcome)
