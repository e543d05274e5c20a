"""`attempt --with`: handing each problem file to a program, and judging what it returns."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.analysis.tasks.attempts import Attempt, store_attempts
from tracker.commands.proving.attempt import Attempts, open_declarations
from tracker.commands.proving.session import open_bench
from tracker.errors import InputError
from tracker.files import read_text, write_text
from tracker.lean.kernel.update import Progress
from tracker.lean.source.scan.declarations import scan
from tracker.model import Declaration, Status
from tracker.proving.applying import apply_answer
from tracker.proving.bench import Bench
from tracker.proving.checking import check_answer
from tracker.proving.problems import answer_to, pose
from tracker.proving.records import Refused
from tracker.supervisor import supervised
from tracker.workspace import Workspace

PROVER_SECONDS = 600


def with_prover(
    workspace: Workspace, names: Sequence[str], command: str, seconds: int, apply: bool, progress: Progress
) -> Attempts:
    """One at a time: a prover uses the cores itself, and each proof that is applied changes the next."""
    arguments, attempts = _arguments(command), Attempts()
    with open_bench(workspace, progress, seconds) as bench:
        workspace = bench.build(workspace, {it.module for it in open_declarations(workspace, names)})
        holes = open_declarations(workspace, names)
        keys = [hole.key for hole in holes if hole.kind != "example"]
        if examples := len(holes) - len(keys):
            attempts.warnings.append(f"skipped {examples:,} of the holes, since no `example` can be verified")
        bench = replace(bench, progress=lambda *_: None)
        for done, key in enumerate(keys):
            progress("Asking the prover", done, len(keys))
            workspace = workspace.reopened()
            declaration = workspace.declarations.verdict(key)
            if declaration is None or declaration.status != Status.OPEN:  # an earlier answer has proved it
                continue
            writes = apply and declaration.solutions is None
            attempt = _attempt(bench, workspace, declaration, arguments, seconds, writes)
            attempts.results.append(attempt)
            store_attempts(workspace.inputs, key, [attempt])
            if attempt.closed and writes:
                attempts.applied.append(declaration.name)
                bench.build(workspace.reopened(), [declaration.module])
            elif attempt.closed and apply:
                attempts.kept_apart(declaration)
    return attempts


def _attempt(
    bench: Bench,
    workspace: Workspace,
    declaration: Declaration,
    arguments: list[str],
    seconds: int,
    apply: bool,
) -> Attempt:
    attempt = Attempt(
        declaration.name, (*declaration.holes, declaration.line)[0], False, None, by_prover=True
    )
    given = pose(workspace, declaration).text
    text, attempt.note = _ask(arguments, given, workspace.layout.lean_root, seconds)
    if not text:
        return attempt
    try:
        answer = answer_to(workspace, declaration, given, text)
        today = workspace.reopened()  # the prover may have taken minutes
        reasons = (
            apply_answer(bench, today, answer) if apply else check_answer(bench, today, answer)[0]
        ).reasons
    except Refused as refusal:
        reasons = refusal.reasons
    attempt.note = "; ".join(reason.message for reason in reasons)
    if not reasons:
        proved = next(it for it in scan(answer.returned).declarations if it.name in answer.names)
        attempt.closed, attempt.proof = True, answer.returned[proved.keyword : proved.end]
    return attempt


def _arguments(command: str) -> list[str]:
    try:
        arguments = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise InputError(f"--with: {error}; quote the command as for a shell") from None
    if not (arguments and (program := shutil.which(arguments[0]))):
        raise InputError(f"--with: `{command}` names no program; check its path, and that it may be run")
    return [str(Path(program).absolute()), *arguments[1:]]


def _ask(arguments: list[str], text: str, folder: Path, seconds: int) -> tuple[str, str]:
    """The file as the prover left or printed it, or else what went wrong."""
    with TemporaryDirectory() as temporary, Path(temporary, "output").open("w+b") as output:
        write_text(file := Path(temporary, "Problem.lean"), text)
        command = [it.replace("{}", str(file)) for it in arguments] + [str(file)] * all(
            "{}" not in it for it in arguments
        )
        with subprocess.Popen(
            supervised(command), cwd=folder, stdin=subprocess.PIPE, stdout=output
        ) as prover:
            try:
                code = prover.wait(seconds)
            except subprocess.TimeoutExpired:
                return "", f"the prover took more than {seconds} s"
        try:
            edited = read_text(file, "the prover's file")
            answer = edited if edited != text else read_text(Path(output.name), "the prover's output")
        except InputError as error:
            return "", str(error)
    return (
        (answer, "")
        if answer.strip() and (edited != text or not code)
        else ("", f"the prover gave no answer (exit code {code})")
    )
