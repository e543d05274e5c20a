"""Running `Signatures.lean`."""

import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tracker.files import code_digest
from tracker.lean.elaborated.signatures import KIND, ModuleWords
from tracker.lean.lake.run import Lake
from tracker.lean.scripts import run_script
from tracker.store.cache import Cache

_SCRIPT = Path(__file__).with_name("Signatures.lean")
_MAX_RUNS = 48  # modules that define the same name cannot be imported together, and each run imports afresh
_OPEN = re.compile(r"^\s*open +(?:scoped +)?([^\n(]*)", re.MULTILINE)


@contextmanager
def described(
    lake: Lake, cache: Cache, texts: Mapping[str, str], on_lacking: Callable[[list[str], str], None]
) -> Iterator[None]:
    """Describes compiled modules, given with their sources, while the caller reads them.

    So what is stored of a module is current for as long as its kernel evidence is.
    """
    pool = ThreadPoolExecutor(1)
    describing = pool.submit(_describe, lake, texts)
    pool.shutdown(wait=False)
    for module in texts:
        cache.forget(KIND, module)
    yield
    found, fault = describing.result()
    for module in found.keys() & texts.keys():
        cache.put(KIND, module, code_digest(), found[module])
    on_lacking(sorted(texts.keys() - found.keys()), fault)


def _describe(lake: Lake, texts: Mapping[str, str]) -> tuple[dict[str, ModuleWords], str]:
    """Also says why some are left out."""
    found: dict[str, ModuleWords] = {}
    groups, fault = [sorted(texts, key=lambda it: "sorry" not in texts[it])], ""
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
        code, lines = run_script(lake, _SCRIPT, str(file))
    found, complaints = {}, []
    for line in lines:
        try:
            words = msgspec.json.decode(line, type=ModuleWords)
            found[words.module] = words
        except msgspec.DecodeError:
            complaints.append(line.strip())
    errors = (it for it in complaints if "error" in it or "exception" in it)
    return found, next(errors, f"lean exited with code {code}")[:300]
