"""Collects witnesses as ordinary tests. Every run of pytest loads this, so the engine is imported late."""

from collections.abc import Generator, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tracker.witness.results import Result
    from tracker.witness.runner.process import WorkerProcess
    from tracker.witness.written.discover import Found

_WORKER: "pytest.StashKey[WorkerProcess]" = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--witness-timeout", type=float, metavar="SECONDS", help="the time limit of each witness"
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    if fnmatchcase(file_path.name, "witness*.py"):
        from tracker.witness.written.discover import project_root

        if root := project_root(file_path):
            # In place of pytest's own, which would import a file that is named on the command line.
            return [WitnessFile.from_parent(parent, path=file_path, root=root)]
    if file_path.name in ("mission.toml", "lakefile.lean", "lakefile.toml"):
        from tracker.commands.witness.stored import derived_beside

        if results := derived_beside(file_path):
            return [*collectors, DerivedFile.from_parent(parent, path=file_path, results=results)]
    return collectors


class DerivedFile(pytest.File):
    """What `obligations witness` has derived for a mission, or for a project without one. Lean is not run."""

    def __init__(self, *, results: "list[Result]", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.results = results

    def collect(self) -> Iterator[pytest.Item]:
        return (DerivedItem.from_parent(self, name=it.name, result=it) for it in self.results)


class DerivedItem(pytest.Item):
    def __init__(self, *, result: "Result", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.result = result

    def runtest(self) -> None:
        from tracker.reports.console import printable
        from tracker.reports.derived import details

        if self.result.outcome == "refuted" or any(not it.accepted for it in self.result.findings):
            pytest.fail(printable("\n".join([self.result.outcome, *details(self.result)])), pytrace=False)
        if self.result.outcome != "supported":
            pytest.skip(printable(f"{self.result.outcome}: {self.result.message}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"witness derived from {self.name}"


class WitnessFile(pytest.File):
    def __init__(self, *, root: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.root = root.resolve()
        self.file = self.root / self.path.relative_to(root)

    def collect(self) -> Iterator[pytest.Item]:
        from tracker.store.cache import Cache
        from tracker.witness.written.discover import discover

        witnesses, problems = discover(self.root, [self.file], Cache(None))
        if problems:
            raise self.CollectError("\n".join(f"{it.file}:{it.line}: {it.message}" for it in problems))
        for found in witnesses:
            yield WitnessItem.from_parent(self, name=found.name, root=self.root, found=found)


class WitnessItem(pytest.Item):
    def __init__(self, *, root: Path, found: "Found", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.root = root
        self.found = found
        self.extra_keyword_matches.add(found.node)

    def runtest(self) -> None:
        from tracker.reports.witness import result_lines
        from tracker.witness.runner.messages import Job
        from tracker.witness.runner.process import DEFAULT_SECONDS, WorkerProcess

        if _WORKER not in self.config.stash:
            self.config.stash[_WORKER] = WorkerProcess()
            self.config.add_cleanup(self.config.stash[_WORKER].close)
        seconds = self.config.getoption("--witness-timeout") or DEFAULT_SECONDS
        result = (
            self.config.stash[_WORKER].run(Job(root=str(self.root), found=self.found, seconds=seconds)).result
        )
        if result.failed:
            result.set_replays(self.found.key)
            pytest.fail("\n".join(line.plain for line in result_lines(result)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.found.line - 1, f"witness of {self.found.likely_node}"
