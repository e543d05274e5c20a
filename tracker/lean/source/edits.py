"""Whether edits leave all that the analysis sees of the sources as it was, as most edits in a proof do."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import InputError
from tracker.graphs import reachable
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.model import Span
from tracker.store.cache import Cache
from tracker.store.file_index import Entry

_MAX_AFFECTED = 500  # modules; for more, the whole analysis is about as quick


class ModuleRow(Struct, array_like=True, gc=False):
    module: str
    file: str
    imports: tuple[str, ...]
    exposed: bool


def module_rows(sources: SourceIndex) -> list[ModuleRow]:
    """Imports first. Empty where any edit may matter."""
    files = () if sources.all_exposed or sources.problems else map(sources.files.__getitem__, sources.order)
    return [ModuleRow(it.module, it.file, sources.imports[it.module], it.exposed) for it in files]


def moved_by(
    edits: dict[str, Entry],
    before: dict[str, tuple[int, str]],
    rows: list[ModuleRow],
    root: str,
    cache: Cache,
) -> dict[str, tuple[int, Span]] | None:
    """The new end line and span of each declaration in the edited files. None if more than that changed.

    `edits` and `before` are by absolute path. Only the edited modules and their importers are looked at.
    """
    files = {path.removeprefix(f"{root}/") for path in edits}
    edited = [row.module for row in rows if row.file in files and not row.exposed]
    if len(edited) < len(edits):
        return None
    by_module = {row.module: row for row in rows}
    affected = set(edited)
    for row in rows:
        if not affected.isdisjoint(row.imports):
            affected.add(row.module)
    if len(affected) > _MAX_AFFECTED:
        return None
    seen = [by_module[it] for it in reachable(sorted(affected), lambda module: by_module[module].imports)]

    def index(changed: dict[str, Entry]) -> SourceIndex:
        paths = ((row, f"{root}/{row.file}") for row in seen)
        entries = ((row, changed.get(path) or Entry(before[path][1], 0, 0)) for row, path in paths)
        return SourceIndex(
            [SourceFile(row.module, row.file, it.content, it.digest, root=root) for row, it in entries], cache
        )

    try:  # the old text is gone, so what the cache lacks of it raises FileChanged
        old = _view(index({}), affected)
        sources = index(edits)
        if old != _view(sources, affected):
            return None
    except InputError:
        return None
    written = ((module, it) for module in edited for it in sources.declarations(module))
    return {f"{module}:{it.name}": (it.end_line, it.span) for module, it in written}


def _view(sources: SourceIndex, modules: set[str]) -> dict[str, object]:
    """What the analysis sees of a module that is not `exposed`, but for where its declarations end."""
    sources.resolve(modules)
    return {
        module: (
            sources.summary(module),
            sources.references(module),
            sources.certain_references(module),
            [replace(it, end_line=0, start=0, keyword=0, end=0) for it in sources.declarations(module)],
        )
        for module in modules
    }
