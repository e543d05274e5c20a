"""`attempt --with`: handing problem files to programs, and judging what they return.

Provers run side by side on an executor. Posing, judging and applying happen here, one at a time. Each answer
is kept the moment it comes, and a task's kept answers are judged before a prover is asked again.
"""

from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

import msgspec

from tracker.analysis.tasks.attempts import NOT_OPEN, Attempt, store_attempts
from tracker.commands.claim import with_local_claims
from tracker.commands.proving.asking import Question, Reply, arguments_of, ask
from tracker.commands.proving.attempt import Attempts, open_declarations
from tracker.commands.proving.session import after_writing, open_bench
from tracker.files import digest
from tracker.lean.kernel.update import Progress
from tracker.model import Declaration, Status
from tracker.proving.applying import judge_answer
from tracker.proving.bench import Bench
from tracker.proving.briefing import briefing
from tracker.proving.fills import has_open_data, piece_of
from tracker.proving.kept import KeptAnswer, KeptProblems
from tracker.proving.problems import answer_to, pose, scanned_name
from tracker.proving.records import Reason, Refused, Verification
from tracker.proving.targets import find_targets
from tracker.proving.views import View
from tracker.workspace import Workspace

if TYPE_CHECKING:
    from tracker.cluster import Cluster

PROVER_SECONDS = 600
_NO_BUDGET = Reason("budget", "the budget was spent before its turn")


@dataclass(frozen=True)
class ProverOptions:
    commands: Sequence[str]
    seconds: int = PROVER_SECONDS
    apply: bool = False
    sketch: bool = False
    fill: Sequence[str] = ()
    retries: int = 0
    budget: int | None = None  # of runs; only with one does it go on to the tasks that sketches leave
    jobs: int | None = None
    force: bool = False  # kept answers play no part
    cluster: "Cluster | None" = None


@dataclass
class _Task:
    declaration: Declaration
    written_name: str  # as the scanner has it
    text: str  # a digest of the declaration as it is written
    meaning: str  # a digest of what it says; empty without a build
    attempt: Attempt
    answers: dict[str, list[tuple[str, list[Reason]]]] = field(default_factory=dict)  # by command, as judged
    settled: Event = field(default_factory=Event)


@dataclass(frozen=True)
class _Run:
    task: _Task
    awaited: KeptAnswer

    def answer(self, reply: Reply) -> KeptAnswer:
        return msgspec.structs.replace(
            self.awaited, text=reply.text, fault=reply.fault, is_mishap=reply.is_mishap
        )


def with_provers(
    workspace: Workspace, names: Sequence[str], options: ProverOptions, progress: Progress
) -> Attempts:
    arguments = {
        command: arguments_of(command, runs_here=not options.cluster) for command in options.commands
    }
    width = options.jobs or (options.cluster.width if options.cluster else len(arguments))
    with open_bench(workspace, progress, options.seconds, sketch=options.sketch, fill=options.fill) as bench:
        workspace = bench.build(workspace, {hole.module for hole in _wanted(workspace, names, options)})
        quiet = replace(bench, progress=lambda *_: None)
        campaign = _Campaign(
            quiet, workspace, options, arguments, options.cluster or ThreadPoolExecutor(width)
        )
        campaign.run(names, width, progress)
    return campaign.attempts


def _wanted(workspace: Workspace, names: Sequence[str], options: ProverOptions) -> list[Declaration]:
    """With a budget, a theorem that is sketched already stands for the open lemmas that it rests on."""
    found = open_declarations(workspace, names)
    if names and options.budget:
        named = (target.declaration for name in names for target in find_targets(workspace, name))
        beneath = workspace.declarations.beneath(it.key for it in named if it.status == Status.CONDITIONAL)
        found += (hole for hole in open_declarations(workspace, []) if hole.key in beneath)
    return list({hole.key: hole for hole in found}.values())


class _Campaign:
    def __init__(
        self,
        bench: Bench,
        workspace: Workspace,
        options: ProverOptions,
        arguments: dict[str, list[str]],
        executor: Executor,
    ) -> None:
        self._bench, self._workspace, self._options = bench, workspace, options
        self._arguments, self._executor = arguments, executor
        self._kept = KeptProblems(workspace.cache)
        self.attempts = Attempts()
        self._keys = deque[str]()  # of the declarations that wait for their turn
        self._turns = deque[tuple[_Task, str]]()  # each with the command that is to run
        self._running: dict[Future[Reply], _Run] = {}
        self._skipped = Counter[str]()  # by cause
        self._judged: set[str] = set()  # names of answers
        self._unasked: set[str] = set()  # keys of those for which the budget did not suffice

    def run(self, names: Sequence[str], width: int, progress: Progress) -> None:
        self._keys.extend(self._askable(names))
        try:
            while self._keys or self._turns or self._running:
                done = len(self.attempts.results)
                progress("Asking the provers", done - len(self._running), done + len(self._keys))
                if finished := next((future for future in self._running if future.done()), None):
                    self._finish(self._running.pop(finished), finished.result())
                elif len(self._running) >= width or not (self._turns or self._keys):
                    wait(self._running, return_when=FIRST_COMPLETED)
                elif self._turns:
                    self._start(*self._turns.popleft())
                else:
                    self._take_up(self._keys.popleft(), skips_claimed=not names)
        finally:
            for run in self._running.values():
                run.task.settled.set()
            self._executor.shutdown(wait=False, cancel_futures=True)
        self.attempts.warnings += (
            f"skipped {count:,} of the holes, since {cause}" for cause, count in self._skipped.items()
        )
        if self._unasked:
            count = len(self._unasked)
            self.attempts.warnings.append(
                f"the budget is spent, and {count:,} of the tasks would have had more runs"
            )

    def _askable(self, names: Sequence[str]) -> list[str]:
        keys, view = [], View.of(self._workspace)
        for hole in _wanted(self._workspace, names, self._options):
            if hole.kind == "example":
                self._skipped["no `example` can be verified"] += 1
            elif has_open_data(view, hole) and hole.key not in self._bench.leeway.fills:
                self._skipped["they stand for data; --fill NAME lets a prover choose that"] += 1
            else:
                keys.append(hole.key)
        return keys

    def _is_claimed(self, key: str) -> bool:
        snapshot = self._workspace.snapshot_without_texts
        own = [task for task in snapshot.tasks if key in snapshot.nodes[task.node].declarations]
        return any(task.claimed_by for task in with_local_claims(self._workspace.project, own))

    def _take_up(self, key: str, *, skips_claimed: bool) -> None:
        """Judges the answers that are kept for it, and gives a turn to each prover that has one left."""
        if not (declaration := self._still_open(key)):
            return
        if skips_claimed and self._is_claimed(key):  # asked only now, since its turn may come after hours
            self._skipped["they are claimed; name one to try it all the same"] += 1
            return
        compiled = View.of(self._workspace).fingerprints.of(declaration).kernel
        line = (*declaration.holes, declaration.line)[0]
        task = _Task(
            declaration,
            scanned_name(self._workspace, declaration),
            digest(self._workspace.declarations.statements.with_proof(key)),
            compiled.whole if compiled else "",
            Attempt(declaration.name, line, False, None, by_prover=True),
        )
        self.attempts.results.append(task.attempt)
        for answer in () if self._options.force else self._kept.answers(key):
            if self._is_for(task, answer) and not task.settled.is_set():
                self._judge(task, answer, is_try=not answer.is_mishap)
        if not task.settled.is_set():
            self._turns.extend(
                (task, command) for command in self._arguments if self._has_turn(task, command)
            )

    def _still_open(self, key: str) -> Declaration | None:
        """An answer to another task may have proved it."""
        declaration = self._workspace.declarations.verdict(key)
        return declaration if declaration and declaration.status == Status.OPEN else None

    def _as_it_is_now(self, task: _Task) -> Declaration | None:
        """Provers take minutes, in which others may finish the task. That settles it, and gives None."""
        self._workspace = self._workspace.reopened()
        if not (declaration := self._still_open(task.declaration.key)):
            task.attempt.reasons = [NOT_OPEN]
            task.settled.set()
        return declaration

    def _is_for(self, task: _Task, answer: KeptAnswer) -> bool:
        return (
            answer.command in self._arguments
            and answer.name not in self._judged  # or two sketches could undo each other without end
            and answer.declaration == task.text
            and (answer.meaning == task.meaning or not (answer.meaning and task.meaning))
            and (bool(answer.text) or answer.seconds >= self._options.seconds)
        )

    def _has_turn(self, task: _Task, command: str) -> bool:
        return len(task.answers.get(command, ())) <= self._options.retries

    def _start(self, task: _Task, command: str) -> None:
        options, key = self._options, task.declaration.key
        if task.settled.is_set():
            return
        if options.budget is not None and self.attempts.runs >= options.budget:
            self._unasked.add(key)
            task.attempt.reasons = task.attempt.reasons or [_NO_BUDGET]
            return
        if not (declaration := self._as_it_is_now(task)):
            return
        workspace = self._workspace
        problem, earlier = pose(workspace, declaration), task.answers.get(command, [])
        told = briefing(workspace, declaration, problem, self._bench.leeway, earlier)
        question = Question(
            self._arguments[command],
            str(workspace.layout.lean_root),
            declaration.name,
            problem.text,
            msgspec.json.encode(told).decode(),
            options.seconds,
        )
        answer = KeptAnswer.awaited(command, task.text, task.meaning, problem.text, options.seconds)
        future = self._executor.submit(ask, question, None if options.cluster else task.settled)
        self._running[future] = run = _Run(task, answer)
        future.add_done_callback(partial(self._keep, run))  # at once, although another is being judged
        self.attempts.runs += 1
        task.attempt.runs += 1

    def _keep(self, run: _Run, future: Future[Reply]) -> None:
        if future.cancelled() or future.exception():
            return
        if (reply := future.result()).text or not reply.is_mishap:
            self._kept.keep_answer(run.task.declaration.key, run.answer(reply))

    def _finish(self, run: _Run, reply: Reply) -> None:
        task, command = run.task, run.awaited.command
        if task.settled.is_set():
            return
        self._judge(task, run.answer(reply), is_try=True)
        if task.settled.is_set():
            for future in [future for future, other in self._running.items() if other.task is task]:
                if future.cancel():
                    del self._running[future]
        elif self._has_turn(task, command):
            self._turns.appendleft((task, command))

    def _judge(self, task: _Task, answer: KeptAnswer, *, is_try: bool) -> None:
        declaration, attempt = task.declaration, task.attempt
        writes = self._options.apply and declaration.solutions is None
        is_shown = answer.text or not attempt.text  # the failure of a later run hides no earlier answer
        if is_shown:
            attempt.prover, attempt.text = answer.command, answer.text or None
        if not (result := self._verdict(task, answer, writes)):
            return
        self._judged.add(answer.name)
        if is_try:
            task.answers.setdefault(answer.command, []).append((answer.text, result.reasons))
        if is_shown:
            attempt.reasons = list(result.reasons)
        if not result.passed:
            return
        task.settled.set()
        attempt.kind, attempt.status, attempt.new_tasks = result.kind, result.status, result.new_tasks
        attempt.needs_review = result.filled
        if result.kind == "proof":
            piece = piece_of(answer.text, task.written_name)
            attempt.closed, attempt.proof = True, piece.body if piece else None
            store_attempts(self._workspace.inputs, declaration.key, [attempt])
        if writes:
            self.attempts.applied.append(declaration.name)
            self._workspace = after_writing(self._bench, self._workspace, declaration, result)
            if result.kind == "sketch" and self._options.budget is not None:
                # Its steps come next, so that the budget finishes one theorem before it starts on another.
                self._keys.extendleft(reversed([*result.lemmas, declaration.key]))
        elif self._options.apply:
            self.attempts.kept_apart(declaration)
        self._workspace.cache.save()

    def _verdict(self, task: _Task, answer: KeptAnswer, writes: bool) -> Verification | None:
        """None if the task is no longer open."""
        if not (declaration := self._as_it_is_now(task)):
            return None
        if not answer.text:
            return Verification(Status.OPEN, [Reason("no-answer", answer.fault)])
        try:
            offer = answer_to(self._workspace, declaration, answer.given, answer.text)
        except Refused as refusal:
            return Verification(refusal.status, refusal.reasons)
        return judge_answer(self._bench, self._workspace, offer, apply=writes)
