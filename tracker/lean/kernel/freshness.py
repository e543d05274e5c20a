"""Which of the modules just read cannot be tied to the sources that are watched."""

from collections.abc import Mapping
from pathlib import Path

from tracker.lean.builds.vouching import Compiled
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.dependencies import Place
from tracker.lean.kernel.script import ScriptOutput
from tracker.lean.lake.traces import Tie, compare_with_trace


def ties(reading: ScriptOutput, compiled: Mapping[str, Compiled]) -> dict[str, Tie]:
    hashes = {name: it for name, it in reading.hashes.items() if compiled[name].by_lake}
    return {name: compare_with_trace(compiled[name].olean, it) for name, it in hashes.items()}


def untied(
    reading: ScriptOutput,
    tied: Mapping[str, Tie],
    compiled: Mapping[str, Compiled],
    places: Mapping[str, Place],
    inputs: Inputs,
) -> dict[str, str]:
    """By module, why it is no evidence."""
    own, project, shared = inputs.sources.files, inputs.project, set(inputs.imported_from_outside)
    reasons = {}
    for module in reading.modules:
        name, imported = module.name, own.keys() & reading.imports[module.name]
        if module.stray:
            reasons[name] = (
                f"`{name}` is imported, but Lake does not vouch for it in this workspace, so its compiled"
                " file may be stale; add it to a library in the lakefile, or remove the import"
            )
        elif name in tied:
            olean, source, _ = compiled[name]
            if not _is_same(source, project.root / own[name].file):
                reasons[name] = (
                    f"Lake compiles `{name}` from {project.relative(source)}; remove one of the two"
                )
            elif tied[name] is Tie.BROKEN or imported - set(inputs.imports(name)):
                reasons[name] = (
                    f"{project.relative(olean)} was not compiled from this source; delete it and build again"
                )
        elif name in places and not places[name].is_watched:
            reasons[name] = f"`{name}` is from outside the project and its manifest, so edits go unseen"
        elif name in places and (unseen := imported - shared):
            reasons[name] = (
                f"`{name}` is a dependency's, yet imports `{min(unseen)}` of the project; move one"
            )
    return reasons


def _is_same(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and one.samefile(other)
