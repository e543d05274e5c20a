"""`obligations graph`."""

from enum import StrEnum
from typing import Annotated

import typer

from tracker.cli.context import LogOption, open_workspace
from tracker.files import encode


class Format(StrEnum):
    DOT = "dot"
    MERMAID = "mermaid"
    GRAPHML = "graphml"
    JSON = "json"
    SVG = "svg"


def graph(
    context: typer.Context,
    mission: Annotated[str | None, typer.Argument(help="Only this mission, and what it uses.")] = None,
    output: Annotated[Format, typer.Option("--format", help="What to print.")] = Format.DOT,
    focus: Annotated[
        str | None, typer.Option(metavar="NODE", help="Only this node, its ancestors and its descendants.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also the finished lemmas that no plan names.")
    ] = False,
    log: LogOption = None,
) -> None:
    """The DAG of nodes, with planned and actual edges."""
    from tracker.analysis.dag.selection import find_subject, only_mission
    from tracker.errors import InputError
    from tracker.reports.console import print_json
    from tracker.reports.graph import formats
    from tracker.reports.graph.export import Export

    workspace = open_workspace(context, log)
    snapshot = workspace.snapshot_without_texts
    snapshot = snapshot if mission is None else only_mission(snapshot, mission)
    centre = None
    if focus is not None:
        centre = find_subject(snapshot, workspace.declarations, workspace.sources.names, focus).node
        if centre is None:
            raise InputError(f"`{focus}` is in no mission's graph; `obligations show` draws its chain")
    export = Export(snapshot, centre, everything=everything)
    view = export.view
    if output == Format.JSON:
        print_json(formats.as_document(view, snapshot))
    elif output == Format.GRAPHML:
        typer.echo(encode(formats.as_graphml(view, snapshot)))
    elif output == Format.SVG:
        typer.echo(encode(export.svg()))
    else:
        text = formats.as_dot(view) if output == Format.DOT else export.mermaid()
        typer.echo(encode(text))
