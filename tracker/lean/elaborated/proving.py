"""Having Lean elaborate theorems beside the project. What it accepts is still to be checked."""

from pathlib import Path

from tracker.files import write_text
from tracker.lean.elaborated.compiling import Elaborate, Source
from tracker.lean.elaborated.worker import CompileError, Import, NotInstalled, Worker, WorkerError

_SECONDS_EACH = 60


def accepts(worker: Worker, imports: Import, text: str) -> bool:
    """Whether the text has no error after those imports. One that takes too much time or memory has."""
    return _has_no_error(worker, imports, Elaborate(Source(imports.text + text, "", "Trial")), _SECONDS_EACH)


def compiles(worker: Worker, imports: Import, texts: list[str], file: Path) -> bool:
    """Writes them to the file as one module. If that has no error, its `.olean` is beside it."""
    write_text(file, text := imports.text + "".join(texts))
    request = Elaborate(Source(text, str(file), file.stem), str(file.with_suffix(".olean")))
    return _has_no_error(worker, imports, request, _SECONDS_EACH * len(texts))


def _has_no_error(worker: Worker, imports: Import, request: Elaborate, seconds: float) -> bool:
    try:
        worker.prepare(imports)
        return not worker.ask(request, list[CompileError], seconds, is_search=True)
    except NotInstalled:
        raise
    except WorkerError:
        return False
