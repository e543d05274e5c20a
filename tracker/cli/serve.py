"""`obligations serve`."""

from typing import Annotated

import typer


def serve(
    context: typer.Context,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port on 127.0.0.1; 0 takes a free one.")
    ] = 8000,
    history: Annotated[
        bool, typer.Option("--history/--no-history", help="Chart the progress over git's history.")
    ] = True,
) -> None:
    """The site on this machine. Pages reload as you edit, build and test."""
    from contextlib import closing, suppress
    from threading import Thread

    from tracker.commands.serve.live_site import LiveSite
    from tracker.commands.serve.server import HOST, Server
    from tracker.commands.serve.watching import follow_changes

    options = context.obj
    with (
        Server(port) as server,
        closing(LiveSite(options.directory, options.cache_dir, history=history)) as site,
    ):
        server.site = site

        def start() -> None:
            Thread(target=server.serve_forever, daemon=True).start()
            print(f"Serving http://{HOST}:{server.server_port}/ until you press Ctrl-C.", flush=True)

        with suppress(KeyboardInterrupt):
            follow_changes(site, start)
