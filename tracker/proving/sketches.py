"""Why a sketch does not count. A sketch is a proof that rests on new open lemmas, or leaves smaller holes.

Those lemmas and holes are its *steps*. The judge has seen to the statement, the axioms and the older holes.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from tracker.analysis.solutions.negations import Negations, is_disproof
from tracker.lean.elaborated.sketching import Named, Step, Steps, open_steps
from tracker.lean.elaborated.worker import Worker, WorkerError
from tracker.lean.kernel.records import Constant
from tracker.model import Declaration, Status
from tracker.proving.bench import Bench, examined_rows, faults_among
from tracker.proving.drafts import Draft
from tracker.proving.judging import Judge
from tracker.proving.records import Examined, Reason, Refused, Verification
from tracker.proving.refuted import refuted_among
from tracker.proving.views import View
from tracker.workspace import Workspace

_UNPROVED = (Status.OPEN, Status.BROKEN, Status.DISPROVED, Status.UNSTATED)
_MOST_COMPARED = 8  # the task and its nearest users; the others are compared by their digests alone
_NO_STEP = {
    "data": "a hole that stands for data; choose the value",
    "statement": "a hole in what it says",
    "hidden": "a hole that is no written `sorry`, such as an error leaves",
}


def judge_with_sketch(
    bench: Bench,
    workspace: Workspace,
    judge: Judge,
    now: Draft,
    task: Declaration,
    former: Callable[[], Draft | None],
) -> Verification:
    """The judge's verdict, and where that has let a sketch through, the verdict on its steps."""
    result = judge.verification(task)
    lemmas = judge.new_lemmas(task)
    if not (judge.allows_sketch and (lemmas or task.status == Status.OPEN)):
        return result
    result.kind, result.lemmas = "sketch", [lemma.key for lemma in lemmas]
    sketch = _Sketch(bench, workspace, now, task, lemmas, former)
    *_, latest = None, *judge.references.of(judge.target.declaration)
    replaceable = _UNPROVED if task.status == Status.OPEN else (*_UNPROVED, Status.CONDITIONAL)
    if latest and latest.status not in replaceable:
        message = f"`{task.name}` has a proof in {latest.origin}, which a sketch may not replace"
        result.reasons.append(Reason("no-progress", message))
    result.reasons = result.reasons or list(sketch.faults_of_statements())
    if result.passed:
        try:
            result.reasons, result.examined = sketch.examination()
        except WorkerError as error:
            raise Refused("unexamined", f"the steps of the sketch cannot be examined: {error}") from None
    return result


@dataclass(frozen=True)
class _Sketch:
    bench: Bench
    workspace: Workspace
    now: Draft
    task: Declaration
    lemmas: list[Declaration]
    former: Callable[[], Draft | None]  # the task's module before the work

    def faults_of_statements(self) -> Iterator[Reason]:
        """Those that the kernel's facts show, of the sketch or of the rest of the project."""
        for lemma in self.lemmas:
            if lemma.kind != "theorem" or lemma.position is None:
                message = f"`{lemma.name}` is new and open, and only what is written as a `theorem` may be"
                yield Reason("new-hole", message)
        project = View.of(self.workspace)
        for declaration in (self.task, *self.lemmas):
            constant = self.now.view.declarations.constant(declaration.key)
            if constant and constant.kind == "theorem":
                yield from self._known_faults(declaration, constant, project)

    def _known_faults(self, declaration: Declaration, constant: Constant, project: View) -> Iterator[Reason]:
        name = declaration.name
        for view in (self.now.view, project):
            keys = Negations(view.inputs.sources, view.kernel).of(constant)
            negations = map(view.declarations.verdict, keys)
            if disproof := next((found for found in negations if found and is_disproof(found)), None):
                yield Reason("refuted", f"`{name}` is false: `{disproof.name}` proves its negation")
                return
        twins = {
            other.key: other
            for other in project.declarations.unfinished()
            if (found := project.declarations.constant(other.key))
            and (found.digest, found.mentions) == (constant.digest, constant.mentions)
        }
        for key in sorted(refuted_among(self.workspace, project, twins)):
            same = "" if key == declaration.key else f" says the same as `{twins[key].name}`, which"
            yield Reason("refuted", f"`{name}`{same} is refuted")
        for key, twin in twins.items() if declaration is not self.task else ():
            if key != declaration.key and self.task.key in project.declarations.beneath([key]):
                yield self._restating(f"`{name}`", twin.name)

    def examination(self) -> tuple[list[Reason], list[Examined]]:
        with closing(Worker(self.now.lake)) as worker:
            self.bench.progress("Examining the sketch", 0, 0)
            steps = open_steps(worker, self._request())
            if reasons := list(dict.fromkeys(self._faults_of_steps(steps))):
                return reasons, []
            results = self.bench.examine(self.workspace, worker, self._statements())
        examined = {(result.module, hole.line) for result in results for hole in result.holes}
        statements = {step.hash for step in steps if step.kind == "lemma"}
        missed = (
            Reason(
                "unexamined", f"not every hole of `{step.constant[1]}` can be examined; make some into lemmas"
            )
            for step in steps
            if step.kind == "proof"
            and step.hash not in statements
            and (step.constant[0], step.line) not in examined
        )
        # The task's own statement is no step, but no sketch of a false one can be finished.
        rows = examined_rows(results)
        rows = [row for row in rows if row.name != self.task.name or row.hole or row.outcome == "refuted"]
        return faults_among(rows) or list(dict.fromkeys(missed)), rows

    def _statements(self) -> dict[str, list[str]]:
        """By module: the lemmas and the task, each with its open `where` helpers."""
        view, wanted = self.now.view, dict[str, list[str]]()
        for declaration in (*self.lemmas, self.task):
            for module, name in _parts(view, declaration):
                constant = view.kernel.constants(module)[name]
                if name == declaration.name or (constant.range and constant.hole):
                    wanted.setdefault(module, []).append(name)
        return wanted

    def _request(self) -> Steps:
        view, task = self.now.view, self.task
        users = (
            other
            for other in view.declarations.in_module(task.module)
            if other.kind == "theorem"
            and other.evidence == "kernel"
            and task.key in view.declarations.beneath([other.key])
        )
        # A statement that is proved in a solution file keeps its own `sorry`, which is then no step.
        sketched = [task] * (task.status == Status.OPEN) + self.lemmas
        return Steps(
            with_holes=[part for declaration in sketched for part in _parts(view, declaration)],
            lemmas=[(lemma.module, lemma.name) for lemma in self.lemmas],
            compared=[(user.module, user.name) for user in islice(users, _MOST_COMPARED)],
        )

    def _faults_of_steps(self, steps: list[Step]) -> Iterator[Reason]:
        own_parts = _parts(self.now.view, self.task)
        holes = [step for step in steps if step.constant in own_parts]
        earlier = self._earlier_holes() if holes else Counter[str]()
        restating_lemmas = {step.constant for step in steps if step.kind == "lemma" and step.restates}
        for step in steps:
            name = self.task.name if step in holes else step.constant[1]
            if step.kind in _NO_STEP and not (step in holes and step.hash in earlier):
                yield Reason("new-hole", f"`{name}` has {_NO_STEP[step.kind]}")
            elif step.restates and (step.kind == "lemma" or step.constant not in restating_lemmas):
                subject = f"`{name}`" if step.kind == "lemma" else f"the goal at a hole of `{name}`"
                yield self._restating(subject, step.restates)
        if earlier and earlier <= Counter(step.hash for step in holes):
            yield Reason("no-progress", f"`{self.task.name}` still has every hole that it had")

    def _earlier_holes(self) -> Counter[str]:
        """The hashes of their goals."""
        former = self.former()
        was = former and former.view.find(self.task)
        if not (former and was and was.status == Status.OPEN and was.evidence == "kernel"):
            return Counter()
        with closing(Worker(former.lake)) as worker:
            return Counter(step.hash for step in open_steps(worker, Steps(_parts(former.view, was))))

    def _restating(self, subject: str, restated: str) -> Reason:
        which = "the task" if restated == self.task.name else f"`{restated}`, which rests on the task"
        return Reason("restates-task", f"{subject} only restates {which}")


def _parts(view: View, declaration: Declaration) -> list[Named]:
    """It and its auxiliaries. A well-founded `mutual` block keeps all its bodies in one of those."""
    constants = view.kernel.constants(declaration.module)
    owners = {declaration.name}
    if declaration.position is not None:
        written = view.inputs.sources.declarations(declaration.module)
        block = written[declaration.position].mutual
        owners.update(member.name for member in written if block and member.mutual == block)
    return [
        (declaration.module, name)
        for name, constant in constants.items()
        if name == declaration.name
        or constant.owner == declaration.name
        or (constant.owner in owners and name.endswith("._mutual"))
    ]
