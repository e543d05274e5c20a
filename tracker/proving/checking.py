"""Whether a task is done: by the work tree as it is, or by an answer once it is merged."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial

from tracker.lean.kernel.update import Progress
from tracker.lean.lake.run import Lake
from tracker.lean.source.records import SourceFile
from tracker.model import Declaration, Status, worst
from tracker.proving.blaming import blame
from tracker.proving.drafts import Draft, compile_draft, imports_of
from tracker.proving.judging import Judge
from tracker.proving.merging import Conflict, merge
from tracker.proving.records import Answer, Reason, Refused, Verification
from tracker.proving.references import FormerMeanings, PresentMeanings
from tracker.proving.refuted import refuted_among
from tracker.proving.side_effects import affected_importers, changed_declarations, new_errors
from tracker.proving.targets import ProofTarget, target_for
from tracker.proving.views import View
from tracker.workspace import Workspace

_BREAKING = ("statement-changed", "unchecked")  # faults that make the users of a theorem fail


@dataclass(frozen=True)
class Merged:
    """An answer that has passed."""

    source: SourceFile  # the module as it was read
    text: str  # the whole module, with the answer in it
    stamps: dict[str, str]  # of the modules that went into the verdict, as they were then


@dataclass(frozen=True)
class Checker:
    lake: Lake
    build: Callable[[Workspace, Collection[str]], Workspace]  # gives the project with those modules built
    head: Callable[[], View | None]  # the last commit
    progress: Progress
    seconds: float | None = None  # for compiling an answer

    def in_work_tree(self, workspace: Workspace, targets: list[ProofTarget]) -> Verification:
        view = View.of(workspace)
        return _together(
            self._judge(
                workspace, target, FormerMeanings(workspace, target.declaration.key, self.head), view, view
            ).verification(target.declaration)
            for target in targets
        )

    def answer(self, workspace: Workspace, answer: Answer) -> tuple[Verification, Merged | None]:
        """No file of the project is written."""
        try:
            return self._answer(workspace, answer)
        except Refused as refusal:
            return Verification(refusal.status, refusal.reasons), None
        except Conflict as conflict:
            file = workspace.sources.files[answer.module].file
            message = (
                f"the problem file is out of date: in {file}, {conflict}; write a new one with"
                " `obligations problem --out`, and carry the proof over"
            )
            return Verification(Status.UNCHECKED, [Reason("out-of-date", message)]), None

    def _answer(self, workspace: Workspace, answer: Answer) -> tuple[Verification, Merged | None]:
        module = answer.module
        workspace = self.build(workspace, [module, *imports_of(workspace, module, answer.returned)])
        text, names = merge(answer, workspace.sources.text(module), partial(self._is_committed, module))

        def compile_text(text: str) -> Draft:
            return compile_draft(workspace, self.lake, module, text, (), self.progress, self.seconds)

        before, after = self._untouched(workspace, module, ()), compile_text(text)
        if module not in after.view.kernel.headers:  # an import fails, or Lean has stopped
            raise blame(answer, before, after, after.errors[module], compile_text)
        proved = self._proved(before.view, after.view, module, names)
        result = self._judged(workspace, before.view, after.view, proved)
        if errors := new_errors(before, after, module, [now for _, now in proved]):
            # An error further down may follow from a changed statement, which is then the better reason.
            end = max((now.end_line for _, now in proved), default=0)
            result.reasons = [reason for reason in result.reasons if reason.code in _BREAKING]
            if not result.reasons or any(error.line <= end for error in errors):
                raise blame(answer, before, after, errors, compile_text)
        else:
            names = [declaration.name for pair in proved for declaration in pair]
            result.reasons += changed_declarations(before.view, after.view, module, names, "the same file")
        if not result.passed:
            return result, None
        importers = affected_importers(workspace, module, text)
        judged = {module, *imports_of(workspace, module, text), *importers}
        merged = Merged(
            workspace.sources.files[module], text, {name: workspace.inputs.stamp(name) for name in judged}
        )
        if importers:
            result.reasons += self._in_importers(self.build(workspace, importers), module, text, importers)
        return result, merged if result.passed else None

    def _is_committed(self, module: str, text: str) -> bool:
        sources = head.inputs.sources if (head := self.head()) else None
        return bool(sources and module in sources.files and text in sources.text(module))

    def _untouched(self, workspace: Workspace, module: str, importers: Collection[str]) -> Draft:
        """Today's modules. Those with an error have no compiled file, so they become a draft too."""
        # The facts are loaded here and now, since another run's build may replace them in the cache.
        if all(map(workspace.kernel.facts, (module, *importers))):
            return Draft(View.by_lean_alone(workspace.inputs, workspace.kernel), {})
        text = workspace.sources.text(module)
        return compile_draft(workspace, self.lake, module, text, importers, self.progress)

    def _proved(
        self, before: View, after: View, module: str, names: list[str]
    ) -> list[tuple[Declaration, Declaration]]:
        """Before and after: the declarations that were asked for, then others whose holes are gone."""
        proved = {}
        for name in names:
            was, now = before.scanned_as(module, name), after.scanned_as(module, name)
            if was and was.kind == "example":  # Lean keeps none, so only its errors can be judged
                continue
            if not (was and now) or (was.name != now.name and was.evidence == now.evidence):
                raise Refused("not-declared", f"Lean finds no `{name}` in it")
            proved[was.key] = was, now
        for was in before.declarations.in_module(module):
            now = after.declarations.verdict(was.key)
            if was.status == Status.OPEN and was.kind != "example" and now and now.status != Status.OPEN:
                proved.setdefault(was.key, (was, now))
        return list(proved.values())

    def _judged(
        self,
        workspace: Workspace,
        before: View,
        after: View,
        proved: list[tuple[Declaration, Declaration]],
    ) -> Verification:
        references, snapshot = PresentMeanings(workspace, before), workspace.snapshot_without_texts
        return _together(
            self._judge(
                workspace, target_for(snapshot, workspace.declarations, was), references, before, after
            ).verification(now)
            for was, now in proved
        )

    def _judge(
        self,
        workspace: Workspace,
        target: ProofTarget,
        references: FormerMeanings | PresentMeanings,
        before: View,
        after: View,
    ) -> Judge:
        def compile_text(text: str) -> View:
            return compile_draft(
                workspace, self.lake, target.declaration.module, text, (), self.progress
            ).view

        return Judge(target, references, after, partial(refuted_among, workspace, before), compile_text)

    def _in_importers(
        self, workspace: Workspace, module: str, text: str, importers: set[str]
    ) -> list[Reason]:
        before = self._untouched(workspace, module, importers)
        after = compile_draft(workspace, self.lake, module, text, importers, self.progress)
        reasons: list[Reason] = []
        for importer in sorted(importers & after.errors.keys()):
            file = workspace.sources.files[importer].file
            if errors := new_errors(before, after, importer, ()):
                reasons += (
                    Reason("does-not-compile", f"{file}:{error.line}: {error.text}") for error in errors
                )
            else:
                reasons += changed_declarations(before.view, after.view, importer, (), file)
        return reasons


def _together(results: Iterable[Verification]) -> Verification:
    results = list(results)
    return Verification(
        worst([Status.PROVED, *(result.status for result in results)]),
        [reason for result in results for reason in result.reasons],
        sorted({hole for result in results for hole in result.rests_on}),
    )
