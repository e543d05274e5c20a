"""The inputs of a build that Lake's settings do not show: finding them, and rebuilding what they outdate."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from tracker.files import code_digest, decode_loosely, digest, read_bytes
from tracker.graphs import dependents
from tracker.lean.inputs import Inputs
from tracker.lean.lake import includes
from tracker.lean.lake.answers import Watched, store_watched
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import discard_compiled, read_trace
from tracker.store.cache import Cache

_SURVEY, _COMPILATIONS = "lake-survey", "lake-compilations"


def find_watched(lake: Lake, inputs: Inputs, cache: Cache) -> None:
    """Must run before any stamp is taken from `inputs`."""
    inputs.watched = watched = Watched(_source_folders(lake, inputs), _included_by_project(inputs))
    stamp = digest(
        code_digest(), inputs.foreign_digest, *map(inputs.from_lean_root, inputs.packages.values())
    )
    survey = cache.get(_SURVEY, "", stamp, dict[str, list[str]])
    if survey is None:
        survey = _included_by_dependencies(inputs)
        cache.put(_SURVEY, "", stamp, survey)
    watched.included_by_dependencies = survey
    store_watched(cache, watched)


def _source_folders(lake: Lake, inputs: Inputs) -> list[str]:
    packages, own = inputs.packages.values(), {it.resolve() for it in inputs.layout.source_folders}

    def is_walked(folder: Path) -> bool:
        inner = (folder.relative_to(it).parts for it in packages if folder.is_relative_to(it))
        return any(not any(part.startswith(".") for part in parts) for parts in inner)

    folders = {it.resolve() for it in lake.source_folders} - own
    return sorted(inputs.from_lean_root(it) for it in folders if not is_walked(it))


def _included_by_project(inputs: Inputs) -> dict[str, list[str]]:
    sources = inputs.sources
    included: dict[str, set[str]] = {}
    likely = None
    for module, source in sources.files.items():
        if includes.KEYWORD not in source.content:
            continue
        file = inputs.from_lean_root(inputs.project.root / source.file)
        paths, computed, by_macro = includes.find_included(sources.text(module), file)
        if computed or by_macro:
            if likely is None:
                likely = includes.likely_paths(inputs.project.lean_root, map(sources.text, sources.files))
            paths += likely
        readers = dependents([module], sources.files, inputs.imports) if by_macro else {module}
        for reader in readers:
            included.setdefault(reader, set()).update(_not_generated(paths))
    return {module: sorted(paths) for module, paths in sorted(included.items()) if paths}


def _included_by_dependencies(inputs: Inputs) -> dict[str, list[str]]:
    included = {}
    for file in inputs.foreign_files:
        if includes.KEYWORD in (content := read_bytes(file, file)):
            source = inputs.from_lean_root(file)
            written = includes.find_included(decode_loosely(content), source).paths
            if paths := _not_generated(written):
                included[source] = paths
    return included


def _not_generated(paths: list[str]) -> list[str]:
    """What Lake makes itself changes during a build, and is Lake's to keep track of."""
    return [path for path in paths if ".lake/build/" not in path]


class _Compilation(Struct, array_like=True):
    olean: str
    trace: str
    included: str  # the digest of the included files at the time


class Includers:
    """The modules that use `include_str`. One counts only if it was compiled from the files as they are now.

    A dependency is taken at Lake's word until one of its files is seen to change.
    """

    def __init__(self, inputs: Inputs, cache: Cache) -> None:
        self._inputs = inputs
        self._cache = cache
        self._known = cache.get(_COMPILATIONS, "", code_digest(), dict[str, _Compilation]) or {}
        watched = inputs.watched.included | inputs.watched.included_by_dependencies
        self._digests = {key: inputs.digest_of_files(paths) for key, paths in watched.items()}
        self._outdated: set[str] = set()

    def discard_outdated(self) -> None:
        """Before the build, so that Lake compiles them again."""
        inputs = self._inputs
        for key, included in self._digests.items():
            known = self._known.get(key)
            if key in inputs.watched.included:
                olean = inputs.layout.olean_place(key)
                outdated = not (
                    known and (known.trace, known.included) == (read_trace(olean).digest, included)
                )
            elif known:
                olean = inputs.project.lean_root / known.olean
                outdated = known.included != included and known.trace == read_trace(olean).digest
            else:
                continue
            if outdated:
                self._outdated.add(key)
                discard_compiled(olean)

    def record(self, oleans: Mapping[str, Path]) -> set[str]:
        """After it. `oleans` go by module, and by source for dependencies. Gives those that cannot count."""
        fetched = set()
        for key in self._digests.keys() & oleans.keys():
            trace = read_trace(oleans[key])
            now = _Compilation(self._inputs.from_lean_root(oleans[key]), trace.digest, self._digests[key])
            if key in self._outdated and trace.synthetic and now != self._known.get(key):
                fetched.add(key)  # Lake's artifact cache goes by the inputs that Lake knows
            else:
                self._known[key] = now
        self._cache.put(_COMPILATIONS, "", code_digest(), self._known)
        return fetched

    def forget(self) -> None:
        for known in self._known.values():
            known.included = ""
        self._cache.put(_COMPILATIONS, "", code_digest(), self._known)
