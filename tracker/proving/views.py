"""Declarations with their fingerprints: of the work tree, of a commit, or of a draft."""

from dataclasses import dataclass

from tracker.analysis.status.declarations import Declarations
from tracker.analysis.status.module_tables import ModuleTables
from tracker.files import digest
from tracker.gate.fingerprints import Fingerprints
from tracker.lean.builds.log_evidence import LogEvidence
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.store import KernelStore
from tracker.model import Declaration
from tracker.workspace import Workspace


@dataclass(frozen=True)
class View:
    inputs: Inputs
    kernel: KernelStore
    declarations: Declarations
    fingerprints: Fingerprints

    @classmethod
    def of(cls, workspace: Workspace) -> "View":
        fingerprints = Fingerprints(workspace.inputs, workspace.kernel)
        return cls(workspace.inputs, workspace.kernel, workspace.declarations, fingerprints)

    @classmethod
    def by_lean_alone(cls, inputs: Inputs, kernel: KernelStore) -> "View":
        """Without what disproofs and solution files add to Lean's verdicts, since a draft has neither."""
        declarations = Declarations(ModuleTables(inputs, kernel, LogEvidence()))
        return cls(inputs, kernel, declarations, Fingerprints(inputs, kernel))

    def scanned_as(self, module: str, name: str) -> Declaration | None:
        """The declaration that the scanner calls so. Lean may give an instance another name."""
        names = [written.name for written in self.inputs.sources.declarations(module)]
        listed = self.declarations.in_module(module)
        return next((it for it in listed if it.position is not None and names[it.position] == name), None)

    def find(self, like: Declaration) -> Declaration | None:
        """The same declaration, in the same file or another."""
        if found := self.declarations.verdict(like.key):
            return found
        namesakes = [it for it in self.declarations.find_verdicts(like.name) if it.file]
        return namesakes[0] if len(namesakes) == 1 else None

    def imports_digest(self, module: str) -> str:
        sources = self.inputs.sources
        below = sorted(sources.closure(module) - {module})
        return digest(*(part for it in below for part in (it, sources.text(it))))
