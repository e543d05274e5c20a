"""A build in the terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tracker.lean.kernel.update import Progress
from tracker.model import Built
from tracker.reports.console import console, plain, plural, printable, problem_text, say

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Where stderr is no terminal, a line now and then takes the bar's place."""
    out = console(sys.stderr)
    if not out.is_terminal:
        yield _occasional_lines()
        return
    from rich import progress
    from rich.table import Column

    columns = (
        progress.BarColumn(bar_width=24),
        progress.TaskProgressColumn("{task.completed:.0f}/{task.total:.0f}"),
        progress.TimeElapsedColumn(),
        progress.TextColumn(
            "{task.description}",
            markup=False,
            table_column=Column(no_wrap=True, overflow="ellipsis", ratio=1),
        ),
    )
    with progress.Progress(*columns, console=out, transient=True, expand=True) as bar:
        task = bar.add_task("Reading the sources", total=None)
        yield lambda text, done, total: bar.update(
            task, description=printable(text), completed=done, total=max(total, done + 1)
        )


def _occasional_lines() -> Progress:
    last_stage, last_time = "", 0.0

    def report(text: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        stage = text.partition(" ")[0]
        if stage != last_stage or time.monotonic() - last_time > _SECONDS_BETWEEN_LINES:
            last_stage, last_time = stage, time.monotonic()
            print(printable(f"[{done}/{total}] {text}" if done else text), file=sys.stderr)

    return report


def print_outcome(built: Built) -> None:
    out = console()
    for problem in built.problems:
        say(out, problem_text(problem))
    freshness = built.freshness
    verdict = ("The build failed.", "bold red") if built.failed else ("Built.", "bold green")
    say(out, verdict, f" Kernel evidence for {freshness.current:,} of {plural(freshness.modules, 'module')}.")
    if built.unbuilt:
        others = f" and {len(built.unbuilt) - 1:,} more" if len(built.unbuilt) > 1 else ""
        say(
            out, plain(f"Not built: {built.unbuilt[0]}{others}; `obligations build --all` builds every file.")
        )
