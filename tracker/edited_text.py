"""An edit of a user's file, which keeps its byte-order mark and its line ends."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field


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
