"""Reading `lake build` output. Silence in a log proves nothing, so this yields only bad news."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# GitHub's time stamp, which `gh run view --log` puts after the job's and the step's name.
_ACTIONS_PREFIX = re.compile(
    r"(?:[^\t]*\t[^\t]*\t)?\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?(?:##\[(?:error|warning|notice)\])?"
)
_JOB = re.compile(r"(?:\S{1,6} )?\[(\d{1,9})/(\d{1,9})\] (?:\(Optional\) )?[A-Z][a-z]+ (.+)")
_LAKE_MESSAGE = re.compile(r"(error|warning|info|trace): ?(.*)")
_PLACE = re.compile(r"(.+?\.lean):(\d{1,9}):(\d{1,9})(?:-\d+:\d+)?: (.*)")
_LEAN_LEVEL = re.compile(r"(error|warning|info)(?:\([\w.]+\))?: (.*)")
_BAD_IMPORT = re.compile(r"(.+?\.lean): (bad import .*)")
_SORRY = re.compile(r"declaration uses [`']sorry")
_FAILURE_LIST = re.compile(r"Some (?:required targets|required builds|builds) logged failures:")
_SUMMARY = re.compile(r"Build completed successfully|All targets up-to-date")
_FOLLOW_UPS = re.compile(r"Lean exited with code 1$|build failed|.*some modules have bad imports")
_ERROR_CHARACTERS = 50_000
MAX_LINE = 4000  # a longer line is a goal or a command, and its start tells what it is


class Message(Struct, array_like=True, frozen=True):
    """An error or a sorry warning at a place."""

    path: str  # as the log spells it
    line: int  # 0 for the file as a whole
    column: int
    text: str
    error: bool
    sorry: bool
    after_info: int = 0  # the line of an info message that this may be the printed output of


@dataclass
class BuildLog:
    messages: list[Message] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # errors without a place
    failed_targets: list[str] = field(default_factory=list)
    failed: bool = False
    recognised: bool = False
    jobs: tuple[int, int] = (0, 0)  # done and in all
    job: str = ""
    _info: tuple[str, int] = ("", 0)
    _listing_failures: bool = False
    _coloured: bool = False
    _in_error: bool = False
    _gap: str = ""  # line ends since the last text of that error

    def read_line(self, raw: str) -> None:
        raw = raw.rstrip("\r\n").rpartition("\r")[2].rpartition("\x1b[2K")[2][:MAX_LINE]
        line = _COLOUR.sub("", raw)
        coloured = line != raw
        if prefix := _ACTIONS_PREFIX.match(line):
            line = line[prefix.end() :]
        line = line.rstrip()
        if self._listing_failures and line.startswith("- "):
            self.failed_targets.append(line[2:])
            return
        self._listing_failures = bool(_FAILURE_LIST.match(line))
        known = len(self.messages)
        if job := _JOB.match(line):
            self.jobs, self.job = (int(job[1]), int(job[2])), job[3].split(" (")[0]
            self._info, self._coloured = ("", 0), coloured
        elif message := _LAKE_MESSAGE.match(line):
            # Where Lake colours its labels, a plain one is text that the project printed.
            if coloured or not (self._coloured and self._info[0]):
                self._read_message(message[1], message[2])
        elif (place := _PLACE.match(line)) and _LEAN_LEVEL.match(place[4]):
            self._read_message("", line)
        elif not (self._listing_failures or _SUMMARY.match(line)):
            self._continue_error(line)
            return
        self.failed |= self._listing_failures
        self.recognised, self._gap = True, ""
        self._in_error = len(self.messages) > known and self.messages[-1].error

    def _continue_error(self, line: str) -> None:
        if self._in_error:
            self._gap += "\n"
            if line:
                text, self._gap = f"{self.messages[-1].text}{self._gap}{line}", ""
                self._in_error = len(text) <= _ERROR_CHARACTERS
                kept = text if self._in_error else f"{self.messages[-1].text}\n…"
                self.messages[-1] = replace(self.messages[-1], text=kept)

    def _read_message(self, level: str, text: str) -> None:
        if place := _PLACE.match(text):
            path, line, text = place[1], int(place[2]), place[4]
            if own_level := _LEAN_LEVEL.match(text):
                level, text = own_level[1], own_level[2]
            sorry = bool(_SORRY.match(text))
            if level == "info":
                self._info = path, line
            elif level == "error" or (level == "warning" and sorry):
                after_info = self._info[1] if self._info[0] == path else 0
                self.messages.append(
                    Message(path, line, int(place[3]), text, level == "error", sorry, after_info)
                )
        elif level == "error":
            self.failed |= text == "build failed"
            if bad := _BAD_IMPORT.match(text):
                self.messages.append(Message(bad[1], 0, 0, bad[2], error=True, sorry=False))
            elif not _FOLLOW_UPS.match(text):
                self.failures.append(f"{self.job}: {text}" if self.job else text)


def parse_log(text: str) -> BuildLog:
    log = BuildLog()
    for line in re.split(r"\r\n?|\n", text):
        log.read_line(line)
    return log


def by_module(messages: Iterable[Message], modules: dict[str, str]) -> dict[str, list[Message]]:
    """Sorts messages into `modules`, which is keyed by path from the Lean root. Others are dropped."""
    sorted_in: dict[str, list[Message]] = {}
    for message in dict.fromkeys(messages):
        path = [part for part in re.split(r"[\\/]", message.path) if part not in ("", ".")]
        if ".lake" in path or "lake-packages" in path:
            continue
        tails = ("/".join(path[start:]) for start in range(max(0, len(path) - 64), len(path)))
        if module := next((modules[tail] for tail in tails if tail in modules), None):
            sorted_in.setdefault(module, []).append(message)
    return sorted_in
