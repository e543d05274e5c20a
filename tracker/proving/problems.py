"""Problem files: posing a task as one, and recalling which text an answer started from. Nothing runs."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import read_text, write_text
from tracker.lean.lake.options import lean_options
from tracker.lean.source.excerpts import up_to, with_options
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import blank
from tracker.model import Declaration, HoleGoal
from tracker.proving.kept import KeptProblems
from tracker.proving.records import Answer, Refused
from tracker.proving.references import meaning_now
from tracker.workspace import Workspace

_HOLE = re.compile(r"(?<![\w.'])(?:sorry|admit)(?![\w'])")
_EXIT = re.compile(r"#exit\b")


class ProblemFile(Struct):
    name: str
    module: str
    file: str  # in the project
    signature: str
    text: str
    holes: list[HoleGoal]  # by their places in `text`


def pose(workspace: Workspace, declaration: Declaration) -> ProblemFile:
    """Also keeps the text, and what the statement means now, for `verify`."""
    declaration = workspace.declarations.get(declaration.key) or declaration
    cut, text = _texts(workspace, declaration)
    KeptProblems(workspace.cache).keep(declaration.key, text, meaning_now(workspace, declaration, cut))
    lines, shift = blank(cut).split("\n"), text.count("\n") - cut.count("\n")
    holes: list[HoleGoal] = []
    for hole in dict.fromkeys(declaration.goals):
        written = [it.start() for it in _HOLE.finditer(lines[hole.line - 1])] if hole.column is None else []
        holes += (HoleGoal(hole.line + shift, column, hole.goal) for column in written or [hole.column or 0])
    return ProblemFile(declaration.name, declaration.module, declaration.file, declaration.shown, text, holes)


def pose_in_file(workspace: Workspace, declaration: Declaration, path: Path, shown_as: str) -> ProblemFile:
    """A file that is there already is replaced only if it is a problem that nobody has worked on."""
    if workspace.project.relative(path) in {source.file for source in workspace.layout.files}:
        raise InputError(f"{shown_as}: this is a source of the project; choose another file")
    kept, existing = KeptProblems(workspace.cache), read_text(path, shown_as) if path.exists() else ""
    if (
        existing.strip()
        and not kept.was_written(path, existing)
        and existing != _texts(workspace, declaration)[1]
    ):
        raise InputError(
            f"{shown_as}: it has text that would be lost; choose another file, or delete this one first"
        )
    posed = pose(workspace, declaration)
    write_text(path, posed.text)
    kept.note_written(path, posed.text)
    return posed


def answer_in(workspace: Workspace, declaration: Declaration, text: str, path: Path | None) -> Answer:
    """What an edited problem file has changed."""
    kept = KeptProblems(workspace.cache)
    posed = kept.texts(declaration.key)
    # A file that `problem` did not write is compared with all that was posed, and with today's module.
    candidates = [given for given in posed if path and kept.was_written(path, given)]
    candidates = candidates or [*posed, _texts(workspace, declaration)[1]]
    given = min(candidates, key=lambda candidate: _distance(candidate, text))
    return replace(answer_to(workspace, declaration, given, text), is_given_known=given in posed)


def answer_to(workspace: Workspace, declaration: Declaration, given: str, text: str) -> Answer:
    """What follows the declaration in the text is left out, unless it turns out to be a disproof."""
    if _EXIT.search(blank(text)):
        raise Refused("exit", "it has `#exit`, after which Lean reads nothing")
    name, written = scanned_name(workspace, declaration), scan(text).declarations
    position = next((at for at, found in enumerate(written) if found.name == name), None)
    returned = text if position is None else up_to(text, written, position)
    return Answer(declaration.module, (name,), given, returned, written=text)


def scanned_name(workspace: Workspace, declaration: Declaration) -> str:
    """Lean may give an instance another name than the scanner guesses."""
    return workspace.sources.declarations(declaration.module)[declaration.position or 0].name


def _texts(workspace: Workspace, declaration: Declaration) -> tuple[str, str]:
    """Its module up to its end, and the same with the lakefile's options."""
    module, sources = declaration.module, workspace.sources
    assert declaration.position is not None
    cut = up_to(sources.text(module), sources.declarations(module), declaration.position)
    return cut, with_options(cut, lean_options(workspace.layout.config, module))


def _distance(one: str, other: str) -> int:
    """How many words only one of the two has."""
    words = Counter(one.split())
    words.subtract(other.split())
    return sum(map(abs, words.values()))
