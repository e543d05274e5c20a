"""The one command that passes once a task is done, and fails until then."""

from collections.abc import Iterable
from shlex import quote

from tracker.model import Declaration, Status, Task


def check_command(task: Task, declarations: list[Declaration], used: Iterable[Declaration]) -> str:
    """`declarations` are those to work on, and `used` those that they use directly."""
    words = ["obligations", "verify", task.node]
    if not is_proof(task, declarations):
        words += ["--action", task.action]
    else:
        words += fill_options([*declarations, *used])
    return " ".join(quote(" ".join(word.splitlines())) for word in words)


def is_proof(task: Task, declarations: list[Declaration]) -> bool:
    """Whether it can be posed as a problem file. Lean forgets an `example`."""
    return task.action == "prove" and all(declaration.kind != "example" for declaration in declarations)


def fill_options(declarations: Iterable[Declaration]) -> list[str]:
    """Only a build tells a hole for data from one for a proof, and for the second the option does no harm."""
    definitions = (
        declaration
        for declaration in declarations
        if declaration.status == Status.OPEN
        and declaration.kind != "theorem"
        and declaration.position is not None
    )
    return [word for name in dict.fromkeys(found.name for found in definitions) for word in ("--fill", name)]
