"""The `obligations` command."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from tracker import __version__
from tracker.cli.context import Options
from tracker.errors import in_words

COMMANDS = (
    *("status", "build", "decls", "show", "tasks", "claim", "graph", "witness", "problem", "verify"),
    *("attempt", "mcp", "lock", "check", "diff", "site", "serve", "badge", "sync", "init", "fix", "action"),
)
_INTERRUPTED = 130
_RESERVE_BYTES = 8 * 2**20  # given back when memory runs out, so that there is room to say so

app = typer.Typer(
    help="What is proved in a Lean 4 project, what only looks proved, and what to do next.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in COMMANDS:
    app.command(name, hidden=name == "action")(getattr(import_module(f"tracker.cli.{name}"), name))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"obligations {__version__}")
        raise typer.Exit


@app.callback()
def global_options(
    context: typer.Context,
    directory: Annotated[Path, typer.Option("-C", metavar="DIR", help="Run as if started in DIR.")] = Path(),
    cache_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the cache here, not in .obligations/.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    context.obj = Options(directory, directory / cache_dir if cache_dir else None)


def main() -> None:
    """The one boundary: whatever goes wrong below becomes one line and exit code 2."""
    gc.set_threshold(200_000, 50, 100)  # a large project is millions of records, and none is garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    reserve = bytes(_RESERVE_BYTES)
    try:
        app(prog_name="obligations")
    except Exception as error:
        del reserve
        if os.environ.get("OBLIGATIONS_TRACEBACK"):
            raise
        _fail(" ".join(in_words(error).splitlines()))
    except SystemExit as leaving:
        if leaving.code == _INTERRUPTED:
            print("interrupted; run the command again to finish it", file=sys.stderr)
        raise
    finally:
        gc.freeze()  # spares the collection at exit


def _fail(message: str) -> NoReturn:
    if not message.isprintable():  # only then, since memory may be too short to import anything
        from tracker.reports.console import printable

        message = printable(message)
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)
