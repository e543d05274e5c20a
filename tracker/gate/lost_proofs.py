"""Proofs and witnesses that a commit had and the project has lost, whether or not they are of a locked node.

A commit holds only sources, and those miss what tactics find. So a fault counts as new only where the sources
show it, where the text of the declaration that brings it in has changed, or where the commit's lock says that
the kernel had confirmed the proof.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tracker.analysis.status.verdicts import is_unfinished, needs_attention
from tracker.gate.codes import finding
from tracker.gate.guard import describe_fault
from tracker.gate.project_state import ProjectState, axiom_name
from tracker.gate.records import Lock
from tracker.gate.statements import listed
from tracker.lean.names import split_key
from tracker.model import Declaration, Node, Problem, Status
from tracker.project import STANDARD_AXIOMS


class SinceCommit:
    """`then` and `written` are the commit and the work tree from source. `state` has the best evidence."""

    def __init__(
        self,
        then: ProjectState,
        written: ProjectState,
        state: ProjectState,
        ref: str,
        lock: Lock | None = None,
    ) -> None:
        self._then = then
        self._written = written
        self._state = state
        self._ref = ref
        self._lock = lock or Lock(basis=state.basis, nodes={}, axioms={})

    def findings(self) -> Iterator[Problem]:
        for it in self._state.declarations.unfinished():
            if fault := self._loss(it):
                yield self._lost(it, fault)
        yield from self._of_nodes()
        yield from self._removed()
        yield from self._rewritten_witnesses()
        for it, axiom in self.new_uses_of_allowed_axioms():
            message = f"`{it.name}` now rests on `{axiom}`, an axiom that the project allows"
            yield finding("allowed-axiom-used", it.file, it.line, message, self._node_naming(it))

    def new_uses_of_allowed_axioms(self) -> Iterator[tuple[Declaration, str]]:
        config = self._state.config
        for it in self._state.declarations.listed() if config.allowed_axioms else ():
            allowed = {
                axiom_name(name) for name in it.axioms if name not in STANDARD_AXIOMS and config.allows(name)
            }
            for axiom in sorted(allowed) if it.kind != "axiom" and not it.test else ():
                if self._brings_in(it, partial(_reaches, axiom)):
                    yield it, axiom

    def _loss(self, declaration: Declaration) -> str:
        """In words, or empty. A failed build and a failed replay are findings already."""
        before, written = self._earlier(declaration), self._as_written(declaration)
        if not (before and written) or before.kind in ("axiom", "example"):
            return ""
        if declaration.status == Status.OPEN:
            had_proof = before.status not in (Status.OPEN, Status.DISPROVED) and not needs_attention(before)
            is_new = written.status == Status.OPEN or self._was_confirmed(declaration)
            return "now has a hole" * (had_proof and (is_new or self._is_rewritten(before, written)))
        if is_unfinished(before):
            return ""
        if declaration.status in (Status.CONDITIONAL, Status.AXIOMATIC) and (
            self._brings_in(declaration, is_unfinished) or self._is_first_loss(declaration)
        ):
            return f"is now {declaration.status}: {describe_fault(self._state.cause_of(declaration))}"
        return f"is now unchecked: {written.reason}" * needs_attention(written)

    def _was_confirmed(self, declaration: Declaration) -> bool:
        before = self._earlier(declaration)
        return declaration.key in self._lock.proofs or bool(before and before.key in self._lock.proofs)

    def _is_first_loss(self, declaration: Declaration) -> bool:
        """Whether the lock had it as proved, and none of the unfinished declarations that it uses."""
        leads = filter(None, map(self._state.declarations.verdict, declaration.rests_on))
        return self._was_confirmed(declaration) and not any(
            self._was_confirmed(lead) for lead in leads if is_unfinished(lead)
        )

    def _brings_in(self, declaration: Declaration, has: Callable[[Declaration], bool]) -> bool:
        """Whether it newly has a fault by its own doing, and not because something beneath it gained one."""
        before, written = self._earlier(declaration), self._as_written(declaration)
        if not written or (before and has(before)):
            return False
        leads = [
            it for key in declaration.rests_on if (it := self._state.declarations.verdict(key)) and has(it)
        ]
        if before is None:
            return not leads or any(it.kind == "axiom" for it in leads)
        earlier = [self._earlier(it) for it in leads]
        if leads and all(it and not has(it) for it in earlier):
            return False
        is_on_new = any(was is None and self._as_written(it) for it, was in zip(leads, earlier, strict=True))
        return has(written) or is_on_new or self._is_rewritten(before, written)

    def _is_rewritten(self, before: Declaration, written: Declaration) -> bool:
        texts = (
            self._then.declarations.statements.with_proof(before.key),
            self._written.declarations.statements.with_proof(written.key),
        )
        return texts[0].split() != texts[1].split()

    def _as_written(self, declaration: Declaration) -> Declaration | None:
        """By its place, since the source can only guess the name of an instance."""
        if declaration.position is None:
            return None
        name = self._written.sources.declarations(declaration.module)[declaration.position].name
        return self._written.declarations.verdict(f"{declaration.module}:{name}")

    def _earlier(self, declaration: Declaration) -> Declaration | None:
        """The same declaration at the commit, where it may have had another file or name."""
        written = self._as_written(declaration)
        return written and (self._then.declarations.verdict(written.key) or self._moves[0].get(written.key))

    @cached_property
    def _moves(self) -> tuple[dict[str, Declaration], list[Declaration]]:
        """What has moved or been renamed, by its new key, and what is gone."""
        gone, new = _only_in(self._then, self._written), _only_in(self._written, self._then)
        moved: dict[str, Declaration] = {}
        for same in (_name, _statement):
            by_trait = {same(self._then, it): it for it in gone} if gone and new else {}
            moved |= {
                it.key: was for it in new if by_trait and (was := by_trait.get(same(self._written, it)))
            }
            found = {it.key for it in moved.values()}
            gone, new = [it for it in gone if it.key not in found], [it for it in new if it.key not in moved]
        return moved, gone

    def _of_nodes(self) -> Iterator[Problem]:
        """A planned node can also lose its proof by naming something else, or by going with it."""
        gone = {it.key for it in self._moves[1]}
        for full_id, was in self._then.declared.items() if self._then.has_plan else ():
            if (
                not was.declarations
                or was.status != Status.UNCHECKED
                or any(map(is_unfinished, self._then.named(was)))
            ):
                continue
            node = self._written.declared.get(full_id)
            others = (
                [it for it in self._written.named(node) if it.key not in was.declarations] if node else []
            )
            unproved = next((it for it in others if is_unfinished(it) and it.key not in self._moves[0]), None)
            if (
                unproved
                and (actual := self._state.declarations.verdict(unproved.key))
                and is_unfinished(actual)
            ):
                text = f"now names `{unproved.name}`, which is {actual.status}"
            elif not others and (lost := sorted(gone.intersection(was.declarations))):
                text = f"`{split_key(lost[0])[1]}` is gone"
            else:
                continue
            place = self._written.place(node) if node else (was.plan.file, 1)
            yield finding(
                "proof-regressed", *place, f"`{full_id}` had a proof at `{self._ref}`, but {text}", full_id
            )

    def _removed(self) -> Iterator[Problem]:
        """To delete a lemma that no plan and no lock names is everyday work, so it is shown and passes."""
        planned = {key for node in self._then.declared.values() for key in node.declarations}
        planned.update(
            f"{entry.module}:{name}" for entry in self._lock.nodes.values() for name in entry.statements
        )
        by_file: dict[str, list[str]] = {}
        for it in self._moves[1]:
            if it.kind == "theorem" and not (it.private or is_unfinished(it) or it.key in planned):
                by_file.setdefault(it.file, []).append(it.name)
        for file, names in by_file.items():
            message = f"gone since `{self._ref}`, with their proofs: {listed(names)}"
            yield finding("proof-removed", file, 1, message)

    def _rewritten_witnesses(self) -> Iterator[Problem]:
        """Only a reader can tell if one now claims less. Those of a file share helpers, and count once."""
        by_file: dict[str, list[Node]] = {}
        for full_id, node in self._written.declared.items():
            was = self._then.declared.get(full_id)
            if was and was.witness.digest and node.witness.digest not in ("", was.witness.digest):
                by_file.setdefault(node.witness.file, []).append(node)
        for file, nodes in by_file.items():
            names = listed([node.full_id for node in nodes])
            message = f"the witness of {names} has been edited since `{self._ref}`, and may claim less"
            yield finding("witness-rewritten", file, nodes[0].witness.line, message)

    def _lost(self, declaration: Declaration, fault: str) -> Problem:
        message = f"`{declaration.name}` had a proof at `{self._ref}`, but {fault}"
        line = (*declaration.holes, declaration.line)[0]
        return finding("proof-regressed", declaration.file, line, message, self._node_naming(declaration))

    def _node_naming(self, declaration: Declaration) -> str:
        return self._nodes_by_key.get(declaration.key, "")

    @cached_property
    def _nodes_by_key(self) -> dict[str, str]:
        return {key: full_id for full_id, node in self._state.declared.items() for key in node.declarations}


def _reaches(axiom: str, declaration: Declaration) -> bool:
    return axiom in map(axiom_name, declaration.axioms)


def _only_in(side: ProjectState, other: ProjectState) -> list[Declaration]:
    theirs = other.sources.files
    return [
        it
        for module, source in side.sources.files.items()
        if not (source.test or (module in theirs and theirs[module].digest == source.digest))
        for it in side.declarations.in_module(module)
        if it.kind != "example" and not other.declarations.verdict(it.key)
    ]


def _name(_: ProjectState, declaration: Declaration) -> str:
    return declaration.name


def _statement(side: ProjectState, declaration: Declaration) -> str:
    fingerprint = side.statement(declaration).source
    return fingerprint.statement if fingerprint else declaration.key
