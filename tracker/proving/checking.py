"""Whether an answer settles its task once it is merged: as a proof, a sketch or a disproof."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from tracker.lean.elaborated.worker import CompileError
from tracker.lean.kernel.records import Constant
from tracker.lean.source.records import SourceFile
from tracker.model import Declaration, Status
from tracker.proving import disproofs, fills
from tracker.proving.bench import Bench
from tracker.proving.blaming import blame
from tracker.proving.drafts import Draft, Drafts, imports_of
from tracker.proving.judging import Judge
from tracker.proving.merging import Conflict, merge
from tracker.proving.records import Answer, Reason, Refused, Verification
from tracker.proving.references import PresentMeanings
from tracker.proving.refuted import refuted_among
from tracker.proving.side_effects import affected_importers, changed_declarations, new_errors
from tracker.proving.sketches import judge_with_sketch
from tracker.proving.targets import target_for
from tracker.workspace import Workspace

_BREAKING = ("statement-changed", "unchecked")  # faults that make the users of a theorem fail
_NO_PROOF = ("has-hole", "not-declared", "statement-changed")  # as a disproof is, when judged as a proof

_Pair = tuple[Declaration, Declaration]  # before and after


@dataclass(frozen=True)
class Merged:
    """An answer that has passed."""

    source: SourceFile  # the module as it was read
    text: str  # the whole module, with the answer in it


@dataclass(frozen=True)
class Checked:
    result: Verification
    merged: Merged | None
    stamps: dict[str, str]  # of the other modules that went into the verdict, as they were then


def check_answer(bench: Bench, workspace: Workspace, answer: Answer) -> Checked:
    """No file of the project is written."""
    imports = imports_of(workspace, answer.module, answer.returned)
    stamps = {module: workspace.inputs.stamp(module) for module in imports}
    workspace = bench.build(workspace, [answer.module, *imports])
    with Drafts(bench.lake, bench.progress) as drafts:
        offered, doubts = disproofs.as_disproof(answer), list[Reason]()
        if offered:
            result, merged = _Trial(bench, drafts, workspace, offered.answer, stamps).outcome(offered)
            if result.kind == "disproof":
                return Checked(result, merged, stamps)
            doubts = result.reasons
        result, merged = _Trial(bench, drafts, workspace, answer, stamps).outcome(None)
    if any(reason.code in _NO_PROOF for reason in result.reasons):
        result.reasons = list(dict.fromkeys(result.reasons + doubts))
    return Checked(result, merged, stamps)


def may_reach_importers(workspace: Workspace, answer: Answer) -> bool:
    """Whether they are likely to be judged with it. Only the merged text will tell for certain."""
    offered = disproofs.as_disproof(answer)
    returned = offered.answer.returned if offered else answer.returned
    return bool(affected_importers(workspace, answer.module, answer.given, returned))


class _Trial:
    def __init__(
        self, bench: Bench, drafts: Drafts, workspace: Workspace, answer: Answer, stamps: dict[str, str]
    ) -> None:
        """`stamps` gets those of the importers, if they are judged."""
        self._bench, self._drafts, self._workspace, self._answer = bench, drafts, workspace, answer
        self._module, self._stamps = answer.module, stamps
        self._filled: list[Declaration] = []  # as they were
        self._is_disproof = False

    def outcome(self, offered: disproofs.Offered | None) -> tuple[Verification, Merged | None]:
        """With a disproof on offer, the result is of that kind only if the kernel finds the negation."""
        merged = None
        try:
            text, names = merge(self._answer, self._workspace.sources.text(self._module), self._is_committed)
            allowed = () if offered else self._bench.leeway.fills
            self._filled = [was for was in self._rewritten_data(text) if was.key in allowed]
            after = self._compile(text)
            if self._module not in after.view.kernel.headers:  # an import fails, or Lean has stopped
                raise self._blame(after, after.errors[self._module])
            result = self._as_disproof(after, names[0], offered) if offered else self._as_proof(after, names)
            if result.passed and (self._is_disproof or not offered):
                merged = self._with_importers(text, after, result)
        except Refused as refusal:
            result = Verification(refusal.status, refusal.reasons)
        except Conflict as conflict:
            file = self._workspace.sources.files[self._module].file
            message = (
                f"the problem file is out of date: in {file}, {conflict}; write a new one with"
                " `obligations problem --out`, and carry the proof over"
            )
            result = Verification(Status.UNCHECKED, [Reason("out-of-date", message)])
        if self._is_disproof:
            result.kind = "disproof"
        return result, merged if result.passed else None

    @cached_property
    def _before(self) -> Draft:
        return self._drafts.untouched(self._workspace, self._module)

    @property
    def _stand_ins(self) -> Mapping[str, Constant]:
        return fills.stand_ins(self._before.view, self._filled)

    def _compile(self, text: str) -> Draft:
        return self._drafts.compile(
            self._workspace, {self._module: text}, seconds=self._bench.seconds, stand_ins=self._stand_ins
        )

    def _blame(self, after: Draft, errors: list[CompileError]) -> Refused | Conflict:
        return blame(self._answer, self._before, after, errors, self._compile)

    def _is_committed(self, text: str) -> bool:
        sources = head.inputs.sources if (head := self._bench.head()) else None
        return bool(sources and self._module in sources.files and text in sources.text(self._module))

    def _rewritten_data(self, text: str) -> list[Declaration]:
        """The definitions that have a hole for data, and another body in that text."""
        view = self._before.view
        return [
            was
            for was in view.declarations.in_module(self._module)
            if was.kind != "theorem"
            and fills.has_open_data(view, was)
            and (old := fills.piece_in(view, was))
            and (new := fills.piece_in(view, was, text))
            and old.body != new.body
        ]

    def _as_proof(self, after: Draft, names: list[str]) -> Verification:
        before, module = self._before, self._module
        proved = self._proved(after, names)
        errors = new_errors(before, after, module, [now for _, now in proved])
        # Lean puts a hole in the place of an error, so with one there is no sketch to examine.
        result = self._judged(after, proved, allows_sketch=self._bench.leeway.sketch and not errors)
        result.reasons += (
            fault for was in self._filled for fault in fills.faults_of_fill(before.view, after.view, was)
        )
        if errors:
            # An error further down may follow from a changed statement, which is then the better reason.
            end = max((now.end_line for _, now in proved), default=0)
            result.reasons = [reason for reason in result.reasons if reason.code in _BREAKING]
            if not result.reasons or any(error.line <= end for error in errors):
                raise self._blame(after, errors)
        else:
            judged = [*(declaration.name for pair in proved for declaration in pair), *result.new_tasks]
            result.reasons += changed_declarations(before.view, after.view, module, judged, "the same file")
        if any(reason.code in ("statement-changed", "other-changed") for reason in result.reasons):
            rewritten = self._rewritten_data(after.view.inputs.sources.text(module))
            result.reasons += (fills.needs_option(was) for was in rewritten if was not in self._filled)
        result.filled = [definition.name for definition in self._filled]
        return result

    def _as_disproof(self, after: Draft, name: str, offered: disproofs.Offered) -> Verification:
        before, module = self._before, self._module
        was, now = self._pair(after, name)
        negation = disproofs.negation_in(after.view, now, offered)
        self._is_disproof = negation is not None
        if errors := new_errors(before, after, module, [negation] if negation else []):
            raise self._blame(after, errors)
        if negation is None:
            return Verification(now.status, disproofs.inexact(offered))
        others = self._proved(after, [])
        reasons = [
            *self._judge(after, was, allows_sketch=False).statement_faults(now),
            *disproofs.faults_of_disproof(now, negation),
            *self._judged(after, others, allows_sketch=False).reasons,
        ]
        judged = [declaration.name for pair in others for declaration in pair]
        reasons += changed_declarations(before.view, after.view, module, judged, "the same file")
        return Verification(now.status if reasons else Status.DISPROVED, reasons, disproof=negation.name)

    def _pair(self, after: Draft, name: str) -> _Pair:
        was, now = (draft.view.scanned_as(self._module, name) for draft in (self._before, after))
        if not (was and now) or (was.name != now.name and was.evidence == now.evidence):
            raise Refused("not-declared", f"Lean finds no `{name}` in it")
        return was, now

    def _proved(self, after: Draft, names: list[str]) -> list[_Pair]:
        """The declarations that were asked for, then those that were filled, or whose holes are gone."""
        before, proved = self._before.view, dict[str, _Pair]()
        for name in names:
            was = before.scanned_as(self._module, name)
            if not (was and was.kind == "example"):  # Lean keeps none, so only its errors can be judged
                pair = self._pair(after, name)
                proved[pair[0].key] = pair
        for was in before.declarations.in_module(self._module):
            now = after.view.declarations.verdict(was.key)
            had_hole = was.status == Status.OPEN and was.kind != "example"
            if had_hole and now and (now.status != Status.OPEN or was in self._filled):
                proved.setdefault(was.key, (was, now))
        return list(proved.values())

    def _judged(self, after: Draft, proved: list[_Pair], *, allows_sketch: bool) -> Verification:
        return Verification.together(
            judge_with_sketch(
                self._bench,
                self._workspace,
                self._judge(after, was, allows_sketch=allows_sketch),
                after,
                now,
                lambda: self._before,
            )
            for was, now in proved
        )

    def _judge(self, after: Draft, was: Declaration, *, allows_sketch: bool) -> Judge:
        workspace, before = self._workspace, self._before.view
        return Judge(
            target_for(workspace.snapshot_without_texts, workspace.declarations, was),
            PresentMeanings(workspace, before),
            after.view,
            partial(refuted_among, workspace, before),
            lambda text: self._drafts.compile(workspace, {self._module: text}).view,
            allows_sketch,
        )

    def _with_importers(self, text: str, after: Draft, result: Verification) -> Merged:
        """Adds to the result what the answer does to the modules that import its own."""
        workspace, module = self._workspace, self._module
        importers = affected_importers(workspace, module, workspace.sources.text(module), text)
        self._stamps |= {importer: workspace.inputs.stamp(importer) for importer in importers}
        merged = Merged(workspace.sources.files[module], text)
        if importers:
            workspace = self._bench.build(workspace, importers)
            before = self._drafts.untouched(workspace, module, importers)
            after = self._drafts.compile(workspace, {module: text}, importers, stand_ins=self._stand_ins)
            result.reasons += _in_importers(before, after, importers)
        if self._filled and result.passed:
            fills.examine_users(self._bench, workspace, after, self._filled, self._before.view, result)
        return merged


def _in_importers(before: Draft, after: Draft, importers: Collection[str]) -> list[Reason]:
    reasons: list[Reason] = []
    for importer in sorted(after.errors.keys() & importers):
        file = after.view.inputs.sources.files[importer].file
        if errors := new_errors(before, after, importer, ()):
            reasons += (Reason("does-not-compile", f"{file}:{error.line}: {error.text}") for error in errors)
        else:
            reasons += changed_declarations(before.view, after.view, importer, (), file)
    return reasons
