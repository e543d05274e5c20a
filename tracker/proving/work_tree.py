"""Whether a task is done by the work tree as it is, once that is built."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from tracker.gate.statements import edited_parts
from tracker.graphs import dependents
from tracker.lean.source.pieces import Piece
from tracker.model import Declaration
from tracker.proving import fills
from tracker.proving.bench import Bench
from tracker.proving.drafts import Draft, Drafts
from tracker.proving.judging import Judge
from tracker.proving.problems import scanned_name
from tracker.proving.records import Refused, Verification
from tracker.proving.references import FormerMeanings
from tracker.proving.refuted import refuted_among
from tracker.proving.sketches import judge_with_sketch
from tracker.proving.targets import ProofTarget
from tracker.proving.views import View
from tracker.workspace import Workspace


def check_work_tree(bench: Bench, workspace: Workspace, targets: list[ProofTarget]) -> Verification:
    today = Draft(View.of(workspace), {}, bench.lake)
    with Drafts(bench.lake, bench.progress) as drafts:
        try:
            return Verification.together(
                _InPlace(bench, drafts, workspace, today, target).verification() for target in targets
            )
        except Refused as refusal:
            return Verification(refusal.status, refusal.reasons)


class _InPlace:
    def __init__(
        self, bench: Bench, drafts: Drafts, workspace: Workspace, today: Draft, target: ProofTarget
    ) -> None:
        self._bench, self._drafts, self._workspace, self._today = bench, drafts, workspace, today
        self._target, self._task = target, target.declaration
        self._references = FormerMeanings(workspace, self._task.key, bench.head)

    def verification(self) -> Verification:
        result = self._judged(self._today, None, {})
        if not any(reason.code == "statement-changed" for reason in result.reasons):
            return result
        allowed = [found for found, _ in self._edited if found.key in self._bench.leeway.fills]
        if allowed:
            result = self._with_fills([pair for pair in self._edited if pair[0] in allowed])
        if not result.passed:
            had_holes = (found for found, former in self._edited if former and found not in allowed)
            result.reasons += map(fills.needs_option, had_holes)
        return result

    def _judged(self, now: Draft, unfilled: Draft | None, unfilled_texts: Mapping[str, str]) -> Verification:
        workspace, module = self._workspace, self._task.module

        def compile_text(text: str) -> Draft:
            return self._drafts.compile(
                workspace, {**unfilled_texts, module: text}, self._above(unfilled_texts)
            )

        def former() -> Draft | None:
            text = next((meant.text for meant in self._references.of(self._task) if meant.text), "")
            return compile_text(text) if text else None

        judge = Judge(
            self._target,
            self._references,
            now.view,
            partial(refuted_among, workspace, self._today.view),
            lambda text: compile_text(text).view,
            self._bench.leeway.sketch,
            unfilled.view if unfilled else None,
        )
        task = now.view.find(self._task) if unfilled else self._task
        if task is None:
            raise Refused("not-declared", f"Lean finds no `{self._task.name}`")
        return judge_with_sketch(self._bench, workspace, judge, now, task, former)

    def _with_fills(self, edited: list[tuple[Declaration, Piece | None]]) -> Verification:
        """The holes are put back, and the project must then be as the references have it.

        So the former text of a definition need not be trusted, and can be guessed where none is known.
        """
        workspace, texts = self._workspace, dict[str, str]()
        for definition, former in edited:
            text = texts.get(definition.module, workspace.sources.text(definition.module))
            name = scanned_name(workspace, definition)
            texts[definition.module] = fills.with_holes_back(text, name, former)
        modules = self._above(texts)
        unfilled = self._drafts.compile(workspace, texts, modules)
        found = filter(None, (unfilled.view.find(definition) for definition, _ in edited))
        definitions = [definition for definition in found if fills.has_open_data(unfilled.view, definition)]
        filled = self._drafts.compile(
            workspace, {}, modules, stand_ins=fills.stand_ins(unfilled.view, definitions)
        )
        result = self._judged(filled, unfilled, texts)
        for definition in definitions:
            result.reasons += fills.faults_of_fill(unfilled.view, filled.view, definition)
            result.filled.append(definition.name)
        if result.passed:
            fills.examine_users(self._bench, workspace, self._today, definitions, unfilled.view, result)
        return result

    def _above(self, modules: Mapping[str, str]) -> set[str]:
        """Those modules, and all between them and the task."""
        imported = self._workspace.sources.closure(self._task.module)
        return dependents(modules, imported, self._workspace.inputs.imports) & imported

    @cached_property
    def _edited(self) -> list[tuple[Declaration, Piece | None]]:
        """The definitions in the statement that have changed, each with a former text that has a hole."""
        view, task = self._today.view, self._task
        authority = next(self._references.of(task))
        names = edited_parts(authority.statement, view.fingerprints.under(authority.basis).of(task))
        reached = filter(
            None, map(view.declarations.verdict, view.declarations.statements.definitions(task.key))
        )
        return [
            (definition, next(filter(_has_hole, self._former_pieces(definition)), None))
            for definition in (task, *reached)
            if definition.kind != "theorem" and definition.position is not None
            if definition is task
            or not {definition.name, scanned_name(self._workspace, definition)}.isdisjoint(names)
        ]

    def _former_pieces(self, definition: Declaration) -> Iterator[Piece | None]:
        meanings = list(FormerMeanings(self._workspace, definition.key, self._bench.head).of(definition))
        if definition.module == self._task.module:
            meanings = [*self._references.of(self._task), *meanings]
        return (fills.piece_in(self._today.view, definition, meant.text) for meant in meanings if meant.text)


def _has_hole(piece: Piece | None) -> bool:
    return bool(piece and piece.declaration and piece.declaration.holes)
