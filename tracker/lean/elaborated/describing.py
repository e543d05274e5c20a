"""Running `Signatures.lean`."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tracker.files import code_digest
from tracker.graphs import gather, reachable
from tracker.lean.elaborated.signatures import KIND, ModuleWords
from tracker.lean.lake.run import Lake
from tracker.lean.names import split_key
from tracker.lean.scripts import run_command
from tracker.lean.source.index import SourceIndex
from tracker.store.cache import Cache

_SCRIPT = Path(__file__).with_name("Signatures.lean")
_MAX_RUNS = 6  # modules that define the same name cannot be imported together, and each run imports afresh
_OPEN = re.compile(r"^\s*open +(?:scoped +)?([^\n(]*)", re.MULTILINE)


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
    pool = ThreadPoolExecutor(1)
    describing = pool.submit(_describe, lake, texts, _groups(sources, texts))
    pool.shutdown(wait=False)
    for module in texts:
        cache.forget(KIND, module)
    yield
    found, fault = describing.result()
    for module in found.keys() & texts.keys():
        cache.put(KIND, module, code_digest(), found[module])
    on_lacking(sorted(texts.keys() - found.keys()), fault)


def _groups(sources: SourceIndex, texts: Mapping[str, str]) -> list[list[str]]:
    """Of modules that can be imported together, as far as the sources show. Those with holes come first."""
    if len(texts) < 2:
        return [list(texts)]
    closure = reachable(texts, lambda it: [name for name in sources.imports[it] if name in sources.files])
    declared = {
        it: [each.name for each in sources.declarations(it) if not (each.private or each.anonymous)]
        for it in closure
    }
    counts = Counter(chain.from_iterable(declared.values()))
    contested = gather(
        texts,
        lambda it: [name for name in sources.imports[it] if name in declared],
        lambda it: frozenset(f"{it}:{name}" for name in declared[it] if counts[name] > 1),
    )
    groups: list[tuple[dict[str, str], list[str]]] = [({}, []) for _ in range(_MAX_RUNS // 2)]
    for module in sorted(texts, key=lambda it: ("sorry" not in texts[it], it)):
        needed = {name: owner for owner, name in map(split_key, contested[module])}
        for owners, group in groups:
            if all(owners.get(name, owner) == owner for name, owner in needed.items()):
                owners.update(needed)
                group.append(module)
                break
    return [group for _, group in reversed(groups) if group]


def _describe(
    lake: Lake, texts: Mapping[str, str], groups: list[list[str]]
) -> tuple[dict[str, ModuleWords], str]:
    """Also says why some are left out."""
    found: dict[str, ModuleWords] = {}
    fault = "too many modules declare the same name"
    for _ in range(_MAX_RUNS):
        if not (groups and (group := groups.pop())):
            break
        described, complaint = _run(lake, {module: texts[module] for module in group})
        found |= described
        left = [module for module in group if module not in described]
        fault = complaint if left else fault
        if len(left) > 1 and (described or "already contains" in complaint):
            groups += [left[len(left) // 2 :], left[: len(left) // 2]]
    return found, fault


def _run(lake: Lake, texts: Mapping[str, str]) -> tuple[dict[str, ModuleWords], str]:
    request = [
        {"module": module, "opened": sorted({name for line in _OPEN.findall(text) for name in line.split()})}
        for module, text in texts.items()
    ]
    with TemporaryDirectory() as folder:
        (file := Path(folder, "request.json")).write_bytes(msgspec.json.encode(request))
        (output := Path(folder, "output.json")).touch()
        paths = (json.dumps(str(it), ensure_ascii=False) for it in (file, output))
        code, complaints = run_command(lake, _SCRIPT, texts, f"#obligations_describe {' '.join(paths)}")
        lines = output.read_bytes().splitlines()
    found = {}
    for line in lines:
        with suppress(msgspec.DecodeError):  # Lean stopped in the middle of it
            words = msgspec.json.decode(line, type=ModuleWords)
            found[words.module] = words
    errors = (it.strip() for it in complaints if "error" in it or "exception" in it)
    return found, next(errors, f"lean exited with code {code}")[:300]
