"""`obligations fix`."""

from typing import Annotated

import typer

from tracker.cli.context import open_workspace

_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def fix(
    context: typer.Context,
    node: Annotated[
        str | None, typer.Argument(help="Only this node. If it is unstated, it gets its likeliest Lean name.")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write the changes, not only show them.")] = False,
) -> None:
    """Mend in the plan what the audit is sure of: marks, missing uses, and Lean names typed for labels."""
    import sys

    from tracker.commands.fix import fix_plans
    from tracker.reports.console import console, plain, plural, printable, warn

    fixed, out = fix_plans(open_workspace(context), node, apply=apply), console()
    for line in fixed.diff():
        if out.is_terminal:
            out.print(plain(line, _STYLES.get(line[0], "")), soft_wrap=True)
        else:
            print(printable(line))  # with its tabs, so that `patch` takes it
    for message in fixed.left:
        warn(message)
    for name in fixed.guessed:
        warn(f"`{name}` is only a guess from its name; check that it says what the node says")
    if fixed.unchecked:
        what = (
            f"marks and uses are not compared for {plural(fixed.unchecked, 'node')} without kernel evidence"
        )
        warn(f"{what}; run `obligations build` first")
    files = plural(len(fixed.changes), "file")
    summary = f"Changed {files}." if apply else f"With --apply this changes {files}."
    print(summary if fixed.changes else "Nothing to fix.", file=sys.stderr if fixed.changes else sys.stdout)
