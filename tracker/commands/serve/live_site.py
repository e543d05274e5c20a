"""The site of a project that keeps changing. Each file is made when it is first asked for."""

import secrets
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tracker.commands.serve.faults import MAX_SHOWN, FaultFilter, banner, left_out
from tracker.commands.site import site_pages
from tracker.errors import in_words
from tracker.files import encode
from tracker.model import Problem
from tracker.project import find_project
from tracker.reports.badges import badge_files, badges
from tracker.reports.console import console, plain, problem_text, say
from tracker.reports.site.pages import Route
from tracker.store.cache import Cache
from tracker.workspace import Workspace


class _Edition:
    """The site as the project stood at one moment."""

    def __init__(self, start: Path, cache_dir: Path | None, history: bool) -> None:
        self.project = project = find_project(start, cache_dir)
        self._cache = Cache(project.cache_dir)
        self._evidence: dict[str, str] = {}  # the version of each kind of cache entry, when it was first read
        self._cache.versions_read = self._evidence
        self._workspace = Workspace(project, cache=self._cache)
        try:
            self._pages = site_pages(self._workspace, history=history)
        finally:
            self._save()
        self.faults = self._pages.faults()
        self._unlisted = self._pages.routes()
        self._routes: dict[str, Callable[[], str | bytes]] = {}
        self._made: dict[str, bytes] = {}

    def file(self, path: str) -> bytes | None:
        try:
            if path not in self._made and (make := self._route(path)):
                content = make()
                self._made[path] = encode(content)
        finally:
            self._save()
        return self._made.get(path)

    def has_new_evidence(self) -> bool:
        try:
            return not self._cache.has_versions(self._evidence)
        finally:
            self._cache.close()

    def _route(self, path: str) -> Callable[[], str | bytes] | None:
        if path not in self._routes:
            for listed, make in self._badges() if path.startswith("badges/") else self._unlisted:
                self._routes[listed] = make
                if listed == path:
                    break
        return self._routes.get(path)

    def _badges(self) -> Iterator[Route]:
        for name, text in badge_files(badges(self._workspace.snapshot_without_texts)):
            yield f"badges/{name}", partial(str, text)

    def _save(self) -> None:
        self._cache.save()
        self._cache.close()  # a connection serves only one thread


class LiveSite:
    """Any thread may call it. The work is done by one, in the order of the calls."""

    def __init__(self, start: Path, cache_dir: Path | None, *, history: bool) -> None:
        self._read = partial(_Edition, start, cache_dir, history)
        self._edition: _Edition | None = self._read()
        self.project = self._edition.project
        self.version = secrets.token_hex(8)
        self._worker = ThreadPoolExecutor(1)
        self._worth_showing = FaultFilter(self._edition.faults)
        self._reported: list[Problem] | str = []  # the faults, or why the site could not be made

    def file(self, path: str) -> bytes | None:
        """Nothing for a path that `site` would not write. Raises what `site` would."""
        return self._worker.submit(lambda: self._current().file(path)).result()

    def banner(self) -> str:
        """HTML that tells of the faults in the text, if there are any."""
        return self._worker.submit(lambda: banner(self._worth_showing(self._current().faults))).result()

    def changed(self, *, only_the_cache: bool) -> None:
        self._worker.submit(self._outdate, only_the_cache).result()
        if not only_the_cache:
            self.report_faults()

    def report_faults(self) -> None:
        """Prints them soon, unless they are those printed last. No browser need be open."""
        self._worker.submit(self._report_faults)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _current(self) -> _Edition:
        self._edition = self._edition or self._read()
        self.project = self._edition.project
        return self._edition

    def _outdate(self, only_the_cache: bool) -> None:
        if not only_the_cache or (self._edition and self._edition.has_new_evidence()):
            self._edition, self.version = None, secrets.token_hex(8)

    def _report_faults(self) -> None:
        found: list[Problem] | str
        try:
            found = self._worth_showing(self._current().faults)
        except Exception as error:
            found = in_words(error)
        if found == self._reported:
            return
        self._reported, out = found, console(sys.stderr)
        if isinstance(found, str):
            say(out, plain(f"error: {found}"))
            return
        for fault in found[:MAX_SHOWN]:
            say(out, problem_text(fault))
        if ending := left_out(found) if found else "The faults are mended.":
            say(out, ending)
