"""The filters that `tasks` and `claim` share."""

from enum import StrEnum
from typing import Annotated

import typer


class Kind(StrEnum):
    STATE = "state"
    PROVE = "prove"
    FIX = "fix"
    WITNESS = "witness"
    REVIEW = "review"


Action = Annotated[list[Kind] | None, typer.Option(help="Only this action; may be repeated.")]
Ready = Annotated[
    bool | None, typer.Option("--ready/--blocked", help="Only those that are ready, or are not.")
]
File = Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Only in this file or folder.")]
Chapter = Annotated[
    list[str] | None, typer.Option(metavar="TEXT", help="Only in chapters with this in the title.")
]
Goal = Annotated[list[str] | None, typer.Option(metavar="NODE", help="Only what this node needs.")]
Tag = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Only with this tag.")]
Difficulty = Annotated[
    list[str] | None, typer.Option(metavar="TEXT", help="Only of this difficulty, or `unrated`.")
]
