"""The edits that `fix` makes to the files of plans."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.edited_text import EditedText
from tracker.files import decode, read_bytes, write_text
from tracker.plans.editing.records import NotEditable
from tracker.plans.inputs import is_inside
from tracker.project import Project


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
        for file, (before, after) in self.changes().items():
            write_text((self._project.root / file).resolve(), after, replacing=before.encode())
