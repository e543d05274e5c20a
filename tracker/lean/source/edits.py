"""Whether edits leave all that the analysis used of the sources as it was, as most edits in a proof do."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import InputError
from tracker.graphs import reachable
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.model import Span
from tracker.store.cache import Cache
from tracker.store.file_index import FileEntry

_MAX_RESOLVED = 500  # modules; for more, the whole analysis is about as quick


class ModuleUse(Struct, array_like=True, gc=False):
    """What the analysis used of a module, besides its summary."""

    module: str
    file: str
    test: bool
    imports: tuple[str, ...]
    text: bool
    declarations: bool
    references: bool
    absent_words: frozenset[bytes]


class Absorbed(NamedTuple):
    moved: dict[str, tuple[int, Span]]  # by key, the new end line and span
    added: int  # declarations outside tests, in modules where they were only counted


def module_uses(sources: SourceIndex) -> list[ModuleUse]:
    """Imports first. Empty where any edit may matter."""
    files = () if sources.all_exposed or sources.problems else map(sources.files.__getitem__, sources.order)
    return [
        ModuleUse(
            it.module, it.file, it.test, sources.imports[it.module], it.exposed, *sources.used(it.module)
        )
        for it in files
    ]


def absorb(
    edits: dict[str, FileEntry],
    before: dict[str, tuple[int, str]],
    uses: list[ModuleUse],
    root: str,
    cache: Cache,
) -> Absorbed | None:
    """None if the analysis must run again. `edits` and the digests `before` are by absolute path."""
    files = {path.removeprefix(f"{root}/") for path in edits}
    edited = [use for use in uses if use.file in files and not use.text]
    affected = {use.module for use in edited}
    for use in uses:
        if not affected.isdisjoint(use.imports):
            affected.add(use.module)
    by_module = {use.module: use for use in uses}
    resolved = [module for module in affected if by_module[module].references]
    if len(edited) < len(edits) or len(resolved) > _MAX_RESOLVED:
        return None
    needed = reachable([*(use.module for use in edited), *resolved], lambda module: by_module[module].imports)

    def index(changed: dict[str, FileEntry]) -> SourceIndex:
        paths = ((by_module[module], f"{root}/{by_module[module].file}") for module in needed)
        entries = ((use, changed.get(path) or FileEntry(before[path][1], 0, 0)) for use, path in paths)
        return SourceIndex(
            [SourceFile(use.module, use.file, it.content, it.digest, root=root) for use, it in entries], cache
        )

    try:  # the old text is gone, so whatever the cache lacks of it raises FileChanged
        sources = index({})
        old, old_count = [_view(sources, use) for use in edited], _count(sources, edited)
        old_references = _references(sources, resolved)
        sources = index(edits)
        if [_view(sources, use) for use in edited] != old or any(
            sources.mentions(use.module, use.absent_words) for use in edited
        ):
            return None
        if _references(sources, resolved) != old_references:
            return None
    except InputError:
        return None
    written = (
        (use.module, it) for use in edited if use.declarations for it in sources.declarations(use.module)
    )
    moved = {f"{module}:{it.name}": (it.end_line, it.span) for module, it in written}
    return Absorbed(moved, _count(sources, edited) - old_count)


def _view(sources: SourceIndex, use: ModuleUse) -> object:
    """Leaves out what `Absorbed` brings up to date."""
    written = sources.declarations(use.module) if use.declarations else []
    summary = replace(sources.summary(use.module), declarations=0, examples=0)
    return summary, [replace(it, end_line=0, start=0, keyword=0, end=0) for it in written]


def _references(sources: SourceIndex, modules: list[str]) -> list[object]:
    sources.resolve(modules)
    return [(sources.references(module), sources.certain_references(module)) for module in modules]


def _count(sources: SourceIndex, uses: list[ModuleUse]) -> int:
    return sum(sources.summary(use.module).declarations for use in uses if not use.test)
