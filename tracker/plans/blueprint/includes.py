"""The files of a blueprint: each is read once, and only if it is LaTeX and inside the project."""

import os
from pathlib import Path

from tracker.errors import InputError
from tracker.files import decode, decode_loosely, digest
from tracker.latex.source import Passage, Place
from tracker.model import Problem
from tracker.plans.inputs import is_inside, is_publishable
from tracker.problems import problem
from tracker.project import Project

_OUTSIDE, _ABSENT, _UNREADABLE, _OTHER_KIND = "outside", "absent", "unreadable", "other kind"
_LATEX = (".tex", ".sty", ".cls", ".ltx", ".latex", ".tikz", ".pgf", ".pdf_tex")
_GENERATED = (".bbl", ".aux", ".toc", ".ind")  # by a run of LaTeX


class Includes:
    def __init__(self, project: Project, folder: Path) -> None:
        self.problems: list[Problem] = []
        self.probed: dict[str, str] = {}  # by path from `folder`, what `probe` found
        self._project = project
        self._folder = folder
        self._files: set[str] = set()
        self._open: set[str] = set()

    @property
    def depth(self) -> int:
        return len(self._open)

    def probe(self, name: str) -> tuple[str, bytes]:
        """A digest of a file or the reason why there is none, and its content."""
        path = self._folder / name
        if not is_inside(self._project, path):
            return _OUTSIDE, b""
        if not self._project.disk.is_file(path):
            return _ABSENT, b""
        if not is_publishable(self._project, path, [".md"] if name.endswith(".md") else _LATEX):
            return _OTHER_KIND, b""
        try:
            content = self._project.disk.read_bytes(path, name)
        except InputError:
            return _UNREADABLE, b""
        return digest(self._file(name), content), content

    def text_of(self, path: Path) -> str:
        """Of a Markdown file, which need not exist."""
        name = os.path.relpath(path, self._folder)
        self.probed[name], content = self.probe(name)
        return decode_loosely(content)

    def open(self, name: str, place: Place, *, optional: bool = False) -> Passage | None:
        """What `\\input{name}` at `place` brings in. Call `close` when it has been read."""
        if ".lake/" in name or name.endswith(_GENERATED):
            return None  # the first is LeanArchitect's output, which the attributes themselves replace
        beside = os.path.relpath((self._project.root / place[0]).parent / name, self._folder)
        for candidate in (f"{name}.tex", name, f"{beside}.tex", beside):
            content = None
            if candidate not in self.probed:
                self.probed[candidate], content = self.probe(candidate)
            if self.probed[candidate] != _ABSENT:
                return self._enter(candidate, content, name, place)
        if not optional:
            remedy = f"give its path from {self._project.relative(self._folder)}/"
            self._report("missing-input", place, f"the input `{name}` is not found; {remedy}")
        return None

    def close(self, passage: Passage) -> None:
        self._open.discard(passage.file)

    def _enter(self, candidate: str, content: bytes | None, name: str, place: Place) -> Passage | None:
        file = self._file(candidate)
        if self.probed[candidate] == _OUTSIDE:
            self._report("input-outside", place, f"the input `{name}` leaves the project; copy the file in")
        elif self.probed[candidate] == _OTHER_KIND or candidate.endswith(".md"):
            message = (
                f"the input `{name}` is left out, since it is no LaTeX source; if it is one, end it in .tex"
            )
            self._report("input-not-latex", place, message)
        elif self.probed[candidate] == _UNREADABLE:
            message = f"the input `{name}` cannot be read; check its permissions, and that it is under 64 MB"
            self._report("unreadable-input", place, message)
        elif file in self._open:
            self._report("input-loop", place, f"the input `{name}` leads back to this line; remove it")
        elif content is not None and file not in self._files:
            self._files.add(file)
            try:
                text = decode(content, file).replace("\r", "\n")
            except InputError as error:
                line, _, message = str(error).removeprefix(f"{file}:").partition(": ")
                self._report("unreadable-input", (file, int(line)), message)
                return None
            self._open.add(file)
            return Passage(text, file, 1)
        return None

    def _file(self, name: str) -> str:
        return self._project.relative(self._project.disk.resolve(self._folder / name))

    def _report(self, code: str, place: Place, message: str) -> None:
        self.problems.append(problem(code, *place, message))
