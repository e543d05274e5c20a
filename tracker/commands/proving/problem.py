"""`problem`: a task as a Lean file of its own. It runs nothing."""

import re

from msgspec import Struct

from tracker.commands.proving.references import remember
from tracker.commands.proving.targets import ProofTarget
from tracker.lean.lake.options import lean_options
from tracker.lean.source.excerpts import end_of, with_options
from tracker.lean.source.scan.lexer import blank
from tracker.model import HoleGoal
from tracker.workspace import Workspace

_HOLE = re.compile(r"(?<![\w.'])(?:sorry|admit)(?![\w'])")


class ProblemFile(Struct):
    name: str
    module: str
    file: str  # in the project
    signature: str
    text: str
    holes: list[HoleGoal]  # by their places in `text`


def pose(workspace: Workspace, target: ProofTarget) -> ProblemFile:
    """Also keeps what the statement means now, for `verify`."""
    declaration = workspace.declarations.get(target.declaration.key) or target.declaration
    module, sources = declaration.module, workspace.sources
    assert declaration.position is not None
    whole = sources.text(module)
    cut = whole[: end_of(whole, sources.declarations(module), declaration.position)] + "\n"
    text = with_options(cut, lean_options(workspace.layout.config, module))
    remember(workspace, target, cut)
    lines, shift = blank(cut).split("\n"), text.count("\n") - cut.count("\n")
    holes: list[HoleGoal] = []
    for hole in dict.fromkeys(declaration.goals):
        written = [it.start() for it in _HOLE.finditer(lines[hole.line - 1])] if hole.column is None else []
        holes += (HoleGoal(hole.line + shift, column, hole.goal) for column in written or [hole.column or 0])
    return ProblemFile(declaration.name, module, declaration.file, declaration.shown, text, holes)
