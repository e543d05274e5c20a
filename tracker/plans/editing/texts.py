"""Edits of users' files, which keep their byte-order mark and their line ends."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tracker.files import decode, read_bytes, write_text
from tracker.plans.editing.records import NotEditable
from tracker.plans.inputs import is_inside
from tracker.project import Project


@dataclass
class EditedText:
    written: str  # as the file has it
    text: str  # as readers see it. Offsets are into this
    edits: list[tuple[int, int, str]] = field(default_factory=list)

    def replace(self, start: int, end: int, new: str) -> None:
        if (start, end, new) not in self.edits:
            self.edits.append((start, end, new))

    def result(self) -> str:
        mark = self.written.startswith("\ufeff")
        pairs = [it.start() - mark - at for at, it in enumerate(re.finditer("\r\n", self.written))]
        line_end = re.search(r"\r\n|\r|\n", self.written)
        pieces: list[str] = []
        position = 0
        for start, end, new in sorted(self.edits, key=lambda edit: edit[:2]):
            first, last = (offset + mark + bisect_left(pairs, offset) for offset in (start, end))
            pieces += self.written[position:first], new.replace("\n", line_end[0] if line_end else "\n")
            position = max(position, last)
        return "".join([*pieces, self.written[position:]])


class EditedTexts:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._texts: dict[str, EditedText] = {}

    def __getitem__(self, file: str) -> EditedText:
        if file not in self._texts:
            if not is_inside(self._project, self._project.root / file):
                raise NotEditable(f"{file} is outside the project")
            content = read_bytes(self._project.root / file, file)
            text = decode(content, file).replace("\r", "\n")
            self._texts[file] = EditedText(content.decode(), text)
        return self._texts[file]

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        counts = {file: len(it.edits) for file, it in self._texts.items()}
        try:
            yield
        except NotEditable:
            for file, it in self._texts.items():
                del it.edits[counts.get(file, 0) :]
            raise

    def changes(self) -> dict[str, tuple[str, str]]:
        """By file, its text before and after."""
        results = {file: (it.written, it.result()) for file, it in sorted(self._texts.items())}
        return {file: pair for file, pair in results.items() if pair[0] != pair[1]}

    def write(self) -> None:
        for file, (_, text) in self.changes().items():
            path = (self._project.root / file).resolve()
            mode = path.stat().st_mode
            write_text(path, text)
            path.chmod(mode)
