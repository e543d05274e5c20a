"""One run of a prover. It needs only the checkout, so any executor can do it, and it gives no verdict."""

import os
import shlex
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import IO

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import read_text, write_text
from tracker.supervisor import supervised

_POLL_SECONDS = 0.2
_SIGNALLED = 128  # above this, the supervisor's exit code stands for a signal


class Question(Struct):
    arguments: list[str]
    folder: str  # in which it runs
    name: str  # of the declaration
    problem: str  # the text of the Lean file
    briefing: str  # JSON
    seconds: int


class Reply(Struct):
    text: str = ""  # the file as the prover left or printed it
    fault: str = ""  # why there is none
    is_mishap: bool = False  # the prover crashed or was stopped, so the run does not count as a try


def arguments_of(command: str, *, runs_here: bool) -> list[str]:
    """A cluster's workers may have a program that this machine lacks."""
    try:
        arguments = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise InputError(f"--with: {error}; quote the command as for a shell") from None
    if arguments and (program := shutil.which(arguments[0])):
        return [str(Path(program).absolute()), *arguments[1:]]
    if runs_here or not arguments:
        raise InputError(f"--with: `{command}` names no program; check its path, and that it may be run")
    return arguments


def ask(question: Question, withdrawn: Event | None = None) -> Reply:
    """Setting `withdrawn` ends the prover. What it has saved in the file by then is still its answer."""
    if not shutil.which(question.arguments[0]):
        return Reply(fault=f"`{question.arguments[0]}` is no program where the job ran", is_mishap=True)
    withdrawn = withdrawn or Event()
    with TemporaryDirectory() as temporary:
        problem, briefing, output = (
            Path(temporary, name) for name in ("Problem.lean", "task.json", "output")
        )
        write_text(problem, question.problem)
        write_text(briefing, question.briefing)
        with output.open("wb") as printed:
            code = _run(question, problem, briefing, printed, withdrawn)
        try:
            text = read_text(problem, "the prover's file")
            if text == question.problem:
                text = read_text(output, "the prover's output") if code == 0 else ""
        except InputError as error:
            return Reply(fault=str(error), is_mishap=True)
    is_stopped = withdrawn.is_set() if code is None else code > _SIGNALLED
    if text.strip():
        return Reply(text, is_mishap=is_stopped)
    if is_stopped:
        return Reply(fault="the prover was stopped", is_mishap=True)
    if code is None:
        return Reply(fault=f"the prover took more than {question.seconds} s")
    return Reply(fault=f"the prover gave no answer (exit code {code})", is_mishap=code != 0)


def _run(
    question: Question, problem: Path, briefing: Path, output: IO[bytes], withdrawn: Event
) -> int | None:
    """The exit code, or None if it had to be ended."""
    command = [
        word.replace("{}", str(problem)).replace("{task}", str(briefing)) for word in question.arguments
    ]
    if all("{}" not in word for word in question.arguments):
        command.append(str(problem))
    variables = {**os.environ, "OBLIGATIONS_TARGET": question.name, "OBLIGATIONS_TASK": str(briefing)}
    deadline = time.monotonic() + question.seconds
    with subprocess.Popen(
        supervised(command), cwd=question.folder, env=variables, stdin=subprocess.PIPE, stdout=output
    ) as prover:
        while time.monotonic() < deadline and not withdrawn.is_set():
            with suppress(subprocess.TimeoutExpired):
                return prover.wait(_POLL_SECONDS)
    return None
