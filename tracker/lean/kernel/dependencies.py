"""What builds have learnt of the dependencies. It is kept while they and the toolchain are the same."""

import os
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.files import digest, read_bytes
from tracker.lean import names
from tracker.lean.builds.vouching import Compiled, ask_for, known_imports
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.foreign_digests import ForeignDigests, foreign_digests
from tracker.lean.kernel.records import Reach
from tracker.lean.kernel.script import ScriptOutput
from tracker.lean.lake.run import Lake
from tracker.lean.lake.traces import read_trace
from tracker.store.cache import Cache

_INDEX, _KNOWN = "kernel-index", "kernel-dependencies"
_HAS_REACH, _HAS_DIGEST = 1, 2  # the bits of `flags`, as the reading script knows them
_OPTION = b"skipKernelTC"


class Place(Struct, array_like=True, frozen=True, gc=False):
    """A module that Lake has vouched for. Paths are from the Lean root."""

    olean: str
    source: str
    trace: str
    signature: tuple[int, int]  # of the `.olean`
    is_watched: bool  # an edit of its source would be noticed
    names_option: bool  # its source, or how Lake compiled it, names the option that switches the kernel off


class _Known(Struct):
    places: dict[str, Place] = {}
    index: str = ""  # the stamp of the index whose numbers `flags` follows
    flags: bytes = b""
    reaches: list[tuple[Reach, list[str]]] = []
    digests: dict[str, str] = {}  # by key
    axioms: dict[str, str] = {}  # the digests of axioms again, by name


class Dependencies:
    def __init__(self, inputs: Inputs, cache: Cache, lake: Lake) -> None:
        self._inputs = inputs
        self._cache = cache
        self._lake = lake
        self._has_learnt = False

    @property
    def places(self) -> dict[str, Place]:
        return self._known.places

    @cached_property
    def index(self) -> bytes:
        """As the reading script saved it; empty if there is none."""
        return self._cache.get(_INDEX, "", self._known.index, bytes) or b""

    @cached_property
    def flags(self) -> bytearray:
        """For each constant of the index, whether its reach and its digest are known."""
        return bytearray(self._known.flags if self.index else b"")

    @cached_property
    def reaches(self) -> dict[str, Reach]:
        return {key: reach for reach, keys in self._known.reaches for key in keys}

    def path(self, stored: str) -> Path:
        return self._lake.folder / stored

    def is_available(self, module: str) -> bool:
        file = "/".join(names.parts(module)) + ".olean"
        return module in self.places or (self._lake.sysroot / "lib/lean" / file).is_file()

    def locate(self, *groups: Collection[str]) -> None:
        """Has Lake vouch for all that these modules of the project import, a group at a time."""
        inputs, places = self._inputs, self.places
        before = dict(places)
        touched = {name: it for name, it in places.items() if _signature(self.path(it.olean)) != it.signature}
        for name in touched:
            del places[name]
        for group in groups:
            asking = [
                it for it in group if touched or not all(map(self.is_available, inputs.foreign_imports(it)))
            ]
            imported = known_imports(self._lake, inputs.outermost(asking)) if asking else set()
            self._add(imported)
        if any(name not in places or places[name].trace != it.trace for name, it in touched.items()):
            self._known = _Known(places)  # the rest was learnt from other files
        self._has_learnt |= places != before

    def locate_imports(self, modules: Iterable[str]) -> None:
        """The same for modules of dependencies that no file of the project need import."""
        if lacking := {it for it in modules if not self.is_available(it)}:
            self._add(lacking | known_imports(self._lake, lacking))

    def grow_index(self, index: bytes, constants: int) -> None:
        self.flags += bytes(constants - len(self.flags))
        self.index = index
        self._known.index = digest(index)
        self._cache.put(_INDEX, "", self._known.index, index)
        self._has_learnt = True

    def learn(self, reached: Iterable[tuple[int, str, Reach]]) -> None:
        """Takes each constant's number, key and reach."""
        flags, reaches = self.flags, self.reaches
        for number, key, reach in reached:
            self._has_learnt |= key not in reaches
            reaches[key] = reach
            if number < len(flags):
                flags[number] |= _HAS_REACH

    def digests(self, reading: ScriptOutput) -> ForeignDigests:
        return foreign_digests(reading, self._known.digests, self._known.axioms)

    def learn_digests(self, reading: ScriptOutput, refused: Collection[str]) -> ForeignDigests:
        """Gives them all, and keeps those outside the `refused` modules."""
        found, known, flags = self.digests(reading), self._known, self.flags
        for number, line in reading.meanings.items():
            if line.shape and reading.module_of(line) not in refused:
                self._has_learnt = True
                known.digests[reading.key(line)] = found.by_number[number]
                if line.kind == "axiom":
                    known.axioms[names.unmangled(line.name)] = found.by_number[number]
                if number < len(flags):
                    flags[number] |= _HAS_DIGEST
        return found

    def save(self) -> None:
        if self._has_learnt:
            groups: dict[Reach, list[str]] = {}
            for key, reach in self.reaches.items():
                groups.setdefault(reach, []).append(key)
            known = replace(self._known, flags=bytes(self.flags), reaches=list(groups.items()))
            self._cache.put(_KNOWN, "", self._stamp, known)

    def forget(self) -> None:
        self._cache.forget(_KNOWN, "")

    @cached_property
    def _stamp(self) -> str:
        return digest(self._inputs.environment, self._lake.environment.get("LEAN_GITHASH", ""))

    @cached_property
    def _known(self) -> _Known:
        return self._cache.get(_KNOWN, "", self._stamp, _Known) or _Known()

    def _add(self, modules: set[str]) -> None:
        if new := modules - self.places.keys() - self._inputs.sources.files.keys():
            self.places.update((name, self._place(it)) for name, it in ask_for(self._lake, new)[1].items())

    def _place(self, compiled: Compiled) -> Place:
        olean, source = map(self._inputs.from_lean_root, compiled[:2])
        trace, real = read_trace(compiled.olean), os.path.realpath(compiled.source)
        is_watched = real in self._watched
        return Place(
            olean,
            source,
            trace.digest,
            _signature(compiled.olean),
            is_watched,
            names_option=_OPTION in trace.options or (is_watched and _OPTION in read_bytes(real, source)),
        )

    @cached_property
    def _watched(self) -> set[str]:
        return set(map(os.path.realpath, self._inputs.foreign_files))


def _signature(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return -1, 0
    return status.st_size, status.st_mtime_ns
