"""`obligations mcp`."""

import typer

from tracker.cli.context import Options
from tracker.errors import InputError


def mcp(context: typer.Context) -> None:
    """Serve tasks, the test of a statement and `verify` to an agent, over standard input and output."""
    from tracker.commands.agent.session import Session
    from tracker.project import find_project

    try:
        from tracker.commands.agent.server import serve
    except ImportError as error:
        raise InputError(
            f"`mcp` needs the MCP SDK ({error}); run `pip install 'lean-obligations[mcp]'`"
        ) from None
    options: Options = context.obj
    find_project(options.directory, options.cache_dir)  # so that a wrong folder is refused at once
    serve(Session(options.directory, options.cache_dir))
