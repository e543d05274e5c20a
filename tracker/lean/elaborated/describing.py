"""Asking the worker for the signatures and the goals of compiled modules."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice

from tracker.files import code_digest
from tracker.lean.elaborated.grouping import importable_together, imported
from tracker.lean.elaborated.signatures import KIND, ModuleWords
from tracker.lean.elaborated.worker import Request, Worker, WorkerError
from tracker.lean.lake.run import Lake
from tracker.lean.source.index import SourceIndex
from tracker.store.cache import Cache

_MAX_IMPORTS = 6  # each takes seconds, and no status depends on a signature
_OPEN = re.compile(r"^\s*open +(?:scoped +)?([^\n(]*)", re.MULTILINE)


class _Describe(Request, tag="describe"):
    module: str
    opened: list[str]


@contextmanager
def described(
    lake: Lake,
    cache: Cache,
    sources: SourceIndex,
    modules: Collection[str],
    on_lacking: Callable[[list[str], str], None],
) -> Iterator[None]:
    """Describes compiled modules while the caller reads them.

    So what is stored of a module is current for as long as its kernel evidence is.
    """
    texts = {module: sources.text(module) for module in modules}
    holes_first = sorted(texts, key=lambda module: ("sorry" not in texts[module], module))
    pool = ThreadPoolExecutor(1)
    describing = pool.submit(
        _describe, lake, texts, importable_together(sources, holes_first, _MAX_IMPORTS // 2)
    )
    pool.shutdown(wait=False)
    for module in texts:
        cache.forget(KIND, module)
    yield
    found, fault = describing.result()
    for module, words in found.items():
        cache.put(KIND, module, code_digest(), words)
    on_lacking(sorted(texts.keys() - found.keys()), fault)


def _describe(
    lake: Lake, texts: Mapping[str, str], groups: list[list[str]]
) -> tuple[dict[str, ModuleWords], str]:
    """Also says why some are left out."""
    found: dict[str, ModuleWords] = {}
    faults: dict[str, str] = {}
    try:
        with closing(Worker(lake)) as worker:
            for imports, group in islice(imported(worker, groups, faults), _MAX_IMPORTS):
                for module in group:
                    opened = sorted({name for line in _OPEN.findall(texts[module]) for name in line.split()})
                    worker.prepare(imports)
                    try:
                        found[module] = worker.ask(_Describe(module, opened), ModuleWords)
                    except WorkerError as error:
                        faults[module] = str(error)
    except WorkerError as error:
        return found, str(error)
    return found, faults[min(faults)] if faults else "too many modules declare the same name"
