"""Each module's declarations with Lean's own verdicts, on the best evidence that is current."""

from functools import cached_property
from sys import intern

from tracker.analysis.status import verdicts
from tracker.analysis.status.log_messages import MessagesByPosition, by_declaration
from tracker.analysis.status.source_axioms import SourceAxioms, Unsound
from tracker.lean.builds.log_evidence import LogEvidence
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.store import KernelStore
from tracker.lean.source.records import Place, SourceDeclaration
from tracker.model import Declaration, Doubt, Status
from tracker.project import STANDARD_AXIOMS


class ModuleTables:
    """A module is judged when it is first asked for."""

    def __init__(self, inputs: Inputs, kernel: KernelStore, log: LogEvidence) -> None:
        self.inputs = inputs
        self.kernel = kernel
        self.log = log
        self.by_key: dict[str, Declaration] = {}  # of the modules judged so far
        self._sources = inputs.sources
        self._config = inputs.project.config
        self._listed: dict[str, list[Declaration]] = {}
        self._compiled_names: dict[Place, str] = {}  # where they differ from the scanner's

    def listed(self, module: str) -> list[Declaration]:
        if module not in self._listed:
            judged = self._from_kernel(module) if self.kernel.facts(module) else self._from_source(module)
            # An example is nobody's dependency, so it matters only as work to be done.
            found = self._listed[module] = [
                it for it in judged if it.kind != "example" or it.status in (Status.OPEN, Status.BROKEN)
            ]
            self.by_key.update([(it.key, it) for it in found])
        return self._listed[module]

    def key_at(self, place: Place) -> str:
        module, position = place
        if module in self.kernel.headers:
            self.listed(module)
        name = self._compiled_names.get(place) or self._sources.declarations(module)[position].name
        return intern(f"{module}:{name}")

    def is_plain(self, module: str) -> bool:
        """Whether all its declarations are simply unchecked, which is known without loading them."""
        return not (module in self._listed or module in self.kernel.headers or module in self._spread.reached)

    @cached_property
    def _messages(self) -> dict[str, MessagesByPosition]:
        """The log's messages, for the modules where the kernel does not know better."""
        return {
            module: by_declaration(messages, self._sources.declarations(module))
            for module, messages in self.log.messages.items()
            if module not in self.kernel.headers
        }

    @cached_property
    def _axioms(self) -> SourceAxioms:
        return SourceAxioms(self._sources, self._messages, self._compiled_unsound)

    @cached_property
    def _spread(self) -> SourceAxioms:
        """Followed through all modules outside tests."""
        files = self._sources.files
        if len(self.kernel.headers) < len(files) or not all(map(self.kernel.facts, files)):
            self._axioms.follow(module for module, source in files.items() if not source.test)
        return self._axioms

    def _compiled_unsound(self, module: str) -> dict[int, Unsound] | None:
        if not self.kernel.facts(module):
            return None
        return {
            it.position: Unsound(it.key, axioms)
            for it in self.listed(module)
            if it.position is not None
            and it.evidence == "kernel"
            and (axioms := frozenset(it.axioms).difference(STANDARD_AXIOMS))
        }

    def _from_source(self, module: str) -> list[Declaration]:
        source, messages = self._sources.files[module], self._messages.get(module, {})
        if source.test:
            self._axioms.follow([module])
        reached = (self._axioms if source.test else self._spread).reached.pop(module, {})
        doubt = Doubt.STALE if module in self.kernel.ever_read else Doubt.NOT_BUILT
        return [
            verdicts.from_source(
                written, at, source, messages.get(at, ()), reached.get(at, ((), ())), doubt, self._config
            )
            for at, written in enumerate(self._sources.declarations(module))
        ]

    def _from_kernel(self, module: str) -> list[Declaration]:
        """The kernel decides names and statuses. The source adds what never reached the kernel."""
        source, constants, config = self._sources.files[module], self.kernel.constants(module), self._config
        placed = {
            (it.range.line, it.range.column): it for it in constants.values() if it.written and it.range
        }
        judged: dict[str, Declaration] = {}
        for at, one in enumerate(self._sources.declarations(module)):
            constant = _compiled_as(one, constants.get(one.name), placed.get((one.line, one.column)))
            if constant and constant.name != one.name:
                self._compiled_names[module, at] = constant.name
            if constant and not one.wanted:
                judged[constant.name] = verdicts.from_kernel(constant, source, config, (one, at))
            elif one.wanted or one.name not in constants:
                reached = tuple(sorted(verdicts.own_axioms(one, ()))), ()
                judged[one.name] = verdicts.from_source(
                    one, at, source, (), reached, Doubt.NOT_PRODUCED, config
                )
        for constant in constants.values():
            if constant.name not in judged and _stands_alone(constant):
                judged[constant.name] = verdicts.from_kernel(constant, source, config)
        return sorted(judged.values(), key=lambda it: it.line)


def _compiled_as(
    written: SourceDeclaration, named: Constant | None, placed: Constant | None
) -> Constant | None:
    if written.kind == "example":
        return None
    if named and not written.anonymous:
        if named.range is None and not written.after_exit:
            return named
        if named.range and written.start_line <= named.range.line <= written.end_line:
            return named
    return placed


def _stands_alone(constant: Constant) -> bool:
    """Whether a constant that the scanner did not see is a declaration all the same."""
    if constant.owner:
        return False
    generated_theorem = constant.kind == "theorem" and constant.range is not None
    return constant.written or generated_theorem or constant.hole or constant.kind == "axiom"
