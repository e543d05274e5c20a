"""What each tool of `mcp` does. Every call opens the project anew, and so sees all edits and builds."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from tracker.commands import claim
from tracker.commands.agent.statements import WarmStatements
from tracker.commands.proving.verify import verify_file, verify_tree
from tracker.commands.reading import for_show, for_status
from tracker.commands.task_filters import Only
from tracker.errors import InputError
from tracker.lean.kernel.update import Progress
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.texts import declaration_text
from tracker.model import Action
from tracker.project import find_project
from tracker.proving.problems import pose, scanned_name
from tracker.proving.targets import find_target
from tracker.reports.console import console, warn
from tracker.reports.proving import verification_document
from tracker.reports.show import print_subject
from tracker.reports.status.document import status_document
from tracker.reports.tasks.document import claim_document
from tracker.reports.tasks.facts import task_facts
from tracker.results import Results
from tracker.store.cache import Cache
from tracker.workspace import Workspace

Document = dict[str, Any]

_PROBLEMS_SHOWN = 20  # all that a tool returns takes room in the agent's context
_UNWRAPPED_COLUMNS = 10_000


class Session:
    """For one thread."""

    def __init__(self, directory: Path, cache_dir: Path | None) -> None:
        self._directory, self._cache_dir = directory, cache_dir
        self._statements = WarmStatements()

    def status(self, mission: str | None) -> Document:
        with self._open() as results:
            snapshot = for_status(results, mission, 0)
        document = status_document(snapshot)
        for entry, each in zip(document["missions"], snapshot.missions, strict=True):
            entry["leading_goals"] = each.leading_goals
            if mission is None:
                del entry["nodes"]
        return document | {
            "tasks": len(snapshot.tasks),
            "problems": document["problems"][:_PROBLEMS_SHOWN],
            "problems_left_out": len(snapshot.problems[_PROBLEMS_SHOWN:]),
        }

    def next_task(self, mission: str | None, only: Only) -> Document:
        with self._open() as results:
            snapshot, free = claim.tasks_with_claims(results, mission, only.with_ready(), 1, unclaimed=True)
        best = next(task_facts(snapshot, free[:1]), None)
        return claim_document(best, [], "" if best else "No task that matches is ready and free.")

    def claim(self, name: str | None, holder: str, duration: str, only: Only) -> Document:
        with self._open() as results:
            outcome = claim.take(results, name, holder, claim.parse_duration(duration), only)
        return claim_document(outcome.taken, outcome.released, outcome.refusal)

    def release(self, name: str | None, holder: str) -> Document:
        with self._open() as results:
            outcome = claim.release(results, name, holder)
        return claim_document(outcome.taken, outcome.released, outcome.refusal)

    def context(self, name: str, *, with_problem: bool) -> Document:
        out = console(shown := io.StringIO())
        out.width = _UNWRAPPED_COLUMNS
        with self._open() as results:
            print_subject(out, results, *for_show(results, name))
        document: Document = {"schema": 1, "description": shown.getvalue(), "problem": None}
        if with_problem:
            with self._open(late=False) as results:
                try:
                    declaration = find_target(results.workspace, name).declaration
                    document["problem"] = asdict(pose(results.workspace, declaration))
                except InputError as error:
                    document["no_problem"] = str(error)
        return document

    def test_statement(self, text: str, progress: Progress, *, confirm: bool) -> Document:
        with self._open(late=False) as results:
            return self._statements.examine(results.project, results.cache, text, progress, confirm=confirm)

    def verify(
        self,
        name: str,
        answer: str | None,
        proof: str | None,
        progress: Progress,
        *,
        apply: bool,
        sketch: bool,
        fill: Sequence[str],
        action: Action | None,
    ) -> Document:
        if answer is not None and proof is not None:
            raise InputError("`answer` and `proof` exclude each other; give one")
        if action not in (None, "prove") and (answer or proof or sketch or fill):
            raise InputError(f"a task to {action} is judged in the work tree; give only `node` and `action`")
        if apply and answer is None and proof is None:
            raise InputError("`apply` needs an `answer` or a `proof`; without one, the work tree is judged")
        with self._open(late=False) as results:
            workspace = results.workspace
            text = answer if proof is None else _with_proof(workspace, name, proof)
            if text is None:
                result = verify_tree(workspace, name, progress, sketch=sketch, fill=fill, action=action)
            else:
                text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n")
                result = verify_file(
                    workspace, name, text, None, progress, apply=apply, sketch=sketch, fill=fill
                )
        if result.passed and (apply or text is None):
            with self._open() as results, suppress(InputError):  # which must not hide that it was written
                claim.end_finished_claims(results)
        return verification_document(result)

    def close(self) -> None:
        self._statements.close()

    @contextmanager
    def _open(self, *, late: bool = True) -> Iterator[Results]:
        project = find_project(self._directory, self._cache_dir)
        cache = Cache(project.cache_dir)
        try:
            yield Results(project, cache, late=late)
        finally:
            cache.save()
            cache.close()
            if cache.notice:
                warn(cache.notice)


def _with_proof(workspace: Workspace, name: str, proof: str) -> str:
    """Its problem file with that proof, so that an agent need not send back all that is above it."""
    declaration = find_target(workspace, name).declaration
    text, scanned = pose(workspace, declaration).text, scanned_name(workspace, declaration)
    written = next(each for each in scan(text).declarations if each.name == scanned)
    statement = declaration_text(Lexed(text), written.span, written.kind).statement
    start = text[: written.keyword + len(statement)]
    return f"{start} := {proof.strip().removeprefix(':=').lstrip()}\n"
