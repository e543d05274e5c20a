"""Lean that the project has, and that the sources alone do not show."""

from collections.abc import Iterator

from tracker.lean.kernel.store import KernelStore
from tracker.lean.lake.layout import Layout
from tracker.lean.source.index import SourceIndex
from tracker.model import Problem
from tracker.problems import problem
from tracker.project import CONFIG_FILE, Project, has_blueprint


def unread_input(
    project: Project, layout: Layout, sources: SourceIndex, kernel: KernelStore
) -> Iterator[Problem]:
    yield from _own_commands(sources, kernel)
    for lakefile in layout.nested_packages:
        folder = lakefile.rpartition("/")[0]
        message = (
            f"{folder}/ is a Lake package of its own, and is not read; pass `-C {folder}`,"
            f' or set `lean_root = "{folder}"` or `exclude = ["{folder}"]` in {CONFIG_FILE}'
        )
        yield problem("nested-package", lakefile, 1, message, severity="info" if layout.files else None)
    disk, root = project.disk, project.root
    if has_blueprint(disk, root.parent) and not has_blueprint(disk, root) and not disk.kind(root / ".git"):
        message = "the blueprint in the folder above is not read; run the command there, or pass `-C ..`"
        yield problem("unread-blueprint", layout.lakefile, 1, message)


def _own_commands(sources: SourceIndex, kernel: KernelStore) -> Iterator[Problem]:
    """Once for each command. A build shows what one declares, unless it takes that back again."""
    defined = {word: module for module in sources.files for word in sources.summary(module).own_commands}
    if not defined:
        return
    undone = {word for word, module in defined.items() if "withoutModifyingEnv" in sources.text(module)}
    uses: dict[str, list[tuple[str, int, int]]] = {}
    for module, source in sources.files.items():
        for word, line, count in sources.summary(module).unknown_commands:
            if word in defined and not source.test and (word in undone or module not in kernel.headers):
                uses.setdefault(word, []).append((source.file, line, count))
    for word, places in uses.items():
        count = sum(count for _, _, count in places)
        remedy = "not even a build shows it" if word in undone else "`obligations build` shows it"
        message = (
            f"the project's own command `{word}` is used {f'{count:,} times' if count > 1 else 'here'},"
            f" and what it declares is not counted; {remedy}"
        )
        yield problem("own-command", *places[0][:2], message, evidence="source")
