"""The shell commands that a newcomer types, from this project's own facts."""

from shlex import quote

from tracker.lean.names import split_key
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.tasks.facts import TaskFacts

UNKNOWN_SOURCE = "PATH/TO/obligations"


def clone_commands(facts: ProjectFacts) -> list[str]:
    if not facts.repository:
        return []
    folder = f"{facts.repository.rpartition('/')[2]}/{facts.folder}".rstrip("/")
    return [f"git clone {quote(facts.repository)}", f"cd {_argument(folder)}"]


def install_commands(facts: ProjectFacts) -> list[str]:
    source = quote(facts.installation) if facts.installation else UNKNOWN_SOURCE
    return [
        "python3 -m venv ~/.venvs/obligations",
        ". ~/.venvs/obligations/bin/activate",
        f"pip install {source}",
    ]


def build_commands(facts: ProjectFacts, modules: list[str] | None = None) -> list[str]:
    if not facts.has_lakefile:
        return []
    build = " ".join(["lake build", *map(_argument, modules or [])])
    commands = ["lake exe cache get"] * facts.needs_mathlib + [build]
    if facts.lean_folder == ".":
        return commands
    return [f"(cd {_argument(facts.lean_folder)} && {' && '.join(commands)})"]


def set_up_commands(facts: ProjectFacts, task: TaskFacts) -> list[str]:
    """Builds no more than the task needs."""
    modules = [split_key(each.key)[0] for each in task.declarations if each.file]
    return clone_commands(facts) + build_commands(facts, list(dict.fromkeys(modules)))


def check_commands(task: TaskFacts) -> list[str]:
    starts_witness = task.task.action == "witness" and not task.node.witness.digest
    return [*[f"obligations witness --new {_argument(task.task.node)}"] * starts_witness, task.check_command]


def problem_commands(task: TaskFacts) -> list[str]:
    """For a proof that is written away from the project's files."""
    problem = f"obligations problem {_argument(task.task.node)} --out Task.lean"
    return [problem, f"{task.check_command} Task.lean --apply"]


def _argument(text: str) -> str:
    return quote(" ".join(text.splitlines()))
