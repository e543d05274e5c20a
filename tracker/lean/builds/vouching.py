"""Asking Lake which compiled files are current in this workspace, and where they are.

A file on disk may be stale, and a log's silence proves nothing. So only what Lake names here is evidence.
"""

import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.graphs import dependents
from tracker.lean import names
from tracker.lean.inputs import Inputs
from tracker.lean.lake.log import BuildLog
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import OLEAN_PARTS, read_trace

_MAX_QUESTIONS = 40
_UNKNOWN_MODULE = re.compile(r"unknown module [`'](.*)[`']")


class Compiled(NamedTuple):
    olean: Path  # in the build folder, beside its trace
    source: Path
    by_lake: bool = True  # else we compiled it ourselves, so it has no trace


def current_among(lake: Lake, inputs: Inputs, modules: Collection[str]) -> dict[str, Compiled]:
    """Those of the project's modules that are up to date. Lake answers for all of a group or for none."""
    current: dict[str, Compiled] = {}
    groups = [set(modules)]
    for _ in range(_MAX_QUESTIONS):
        if not (groups := [group for group in groups if group]):
            break
        group = groups.pop()
        log, found = ask_for(lake, group, inputs.layout.preferred_libraries)
        current |= found
        if not log.failed:
            continue
        unknown = [name for failure in log.failures for name in _UNKNOWN_MODULE.findall(failure)]
        own = inputs.sources.files.keys()
        stale = dependents(own & {*log.failed_targets, *unknown}, own, inputs.imports)
        if stale & group:
            groups.append(group - stale)
        elif len(group) > 1:  # Lake named none of them
            ordered = [module for module in inputs.sources.order if module in group]
            groups += [set(ordered[len(group) // 2 :]), set(ordered[: len(group) // 2])]
    return current


def ask_for(
    lake: Lake, modules: Iterable[str], preferred: Iterable[str] = ()
) -> tuple[BuildLog, dict[str, Compiled]]:
    """Where the modules' files are, if all are up to date."""
    modules = sorted(modules)
    first = [f"{library}:modules" for library in preferred]  # makes Lake take their files for shared names
    facets = ("olean", "ilean", "lean")
    log, paths = lake.query([f"+{module}:{facet}" for module in modules for facet in facets], str, first)
    if any("facet" in failure for failure in log.failures):  # an older Lake does not tell the source
        log, pairs = lake.query(
            [f"+{module}:{facet}" for module in modules for facet in facets[:2]], str, first
        )
        triples = zip(modules, pairs[::2], pairs[1::2], strict=False)
        paths = [path for module, *pair in triples for path in (*pair, _on_source_path(lake, module))]
    found = {}
    for at, module in enumerate(modules if paths else ()):
        olean, ilean, source = (lake.folder / path for path in paths[3 * at : 3 * at + 3])
        found[module] = Compiled(ilean.with_suffix(".olean"), source)
        if olean != found[module].olean:
            _restore(olean, found[module].olean)
    return log, found


def known_imports(lake: Lake, modules: Iterable[str]) -> set[str]:
    """All that the modules import, directly or not, as far as Lake knows of it."""
    _, lists = lake.query([f"+{module}:transImports" for module in sorted(modules)], list[str])
    return {name for some in lists for name in some}


def _on_source_path(lake: Lake, module: str) -> str:
    file = "/".join(names.parts(module)) + ".lean"
    return str(next((it / file for it in lake.source_folders if (it / file).is_file()), file))


def _restore(artifact: Path, olean: Path) -> None:
    """Brings a module from Lake's artifact cache to where Lean's own tools look for it.

    Lake does so itself under `LAKE_RESTORE_ARTIFACTS`, unless it is too old or a package forbids it.
    """
    later_parts = (artifact.with_name(Path(name).name) for name in read_trace(olean).olean_parts[1:])
    for part, suffix in zip((artifact, *later_parts), OLEAN_PARTS, strict=False):
        place = olean.with_suffix(suffix)
        with suppress(FileNotFoundError):
            if place.samefile(part):
                continue
            place.unlink()
        try:
            os.link(part, place)
        except OSError:
            shutil.copyfile(part, place)
