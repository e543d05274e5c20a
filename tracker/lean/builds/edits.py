"""Noticing what was edited while a build ran."""

import os
from contextlib import suppress

from tracker.lean.inputs import Inputs

Signature = tuple[int, int, int]


def signatures(inputs: Inputs) -> dict[str, Signature]:
    """They show an edit even if it is undone before the build ends."""
    project, watched = inputs.project, inputs.watched
    included = (*watched.included.values(), *watched.included_by_dependencies.values())
    names = {*inputs.layout.settings, *(path for paths in included for path in paths)}
    lean_root = project.lean_root
    paths = [
        *(f"{project.root}/{source.file}" for source in inputs.layout.files),
        *(f"{lean_root}/{name}" for name in names),
        *inputs.foreign_files,
    ]
    found = {}
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116 (a Path per file is slow)
            found[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return found


def edited_modules(before: Inputs, after: Inputs, earlier: dict[str, Signature]) -> set[str]:
    touched = {path for path, _ in earlier.items() ^ signatures(before).items()}
    modules = {f"{before.project.root}/{source.file}": source.module for source in before.layout.files}
    if touched - modules.keys() or before.environment != after.environment:
        return set(before.sources.files)
    digests = {source.module: source.digest for source in after.layout.files}
    rewritten = {
        source.module for source in before.layout.files if digests.get(source.module) != source.digest
    }
    return rewritten | {modules[path] for path in touched}
