"""Running the scripts of `ObligationsLower/`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from tracker.graphs import reachable
from tracker.lean.elaborated.records import Definition, Lowered, Vocabulary
from tracker.lean.lake.run import Lake
from tracker.lean.scripts import run_script

_PARTS = [
    Path(__file__).with_name("ObligationsLower") / f"{it}.lean"
    for it in ("Context", "Shapes", "Terms", "Statements", "Main")
]
_CALL = re.compile(r'\["call",(\d+)')

Wanted = Mapping[
    str, Sequence[str] | None
]  # by module, the names of declarations, or None for all its theorems


class _Start(Struct, tag="start", tag_field="tag", array_like=True):
    module: str
    name: str


class _Finished(Struct, tag="finished", tag_field="tag", array_like=True):
    module: str


class LoweringError(Exception):
    """The script does not run on this toolchain."""

    def __init__(self, lake: Lake, complaint: str) -> None:
        super().__init__(
            f"the script that reads statements does not run on Lean {lake.version} ({complaint})"
        )


def lower(
    lake: Lake, wanted: Wanted, project: Sequence[str], vocabulary: Vocabulary, *, package: str = ""
) -> Iterator[Lowered]:
    """Modules that cannot be imported together take several runs. A crash costs one statement its result.

    `project` has the modules of the project, and `package` is its name.
    """
    groups, seen = [dict(wanted)], set[tuple[str, str]]()
    unimportable: dict[str, str] = {}  # by module, what Lean said
    while groups:
        if not (group := groups.pop()):
            continue
        request = {
            "wanted": [{"module": module, "names": names} for module, names in group.items()],
            "skipped": [f"{module}:{name}" for module, name in seen if module in group],
            "project": project,
            "package": package.lower(),
            "vocabulary": vocabulary,
        }
        run = _Run(_output(lake, request))
        for lowered in run.statements:
            seen.add((lowered.module, lowered.name))
            yield lowered
        for module in run.finished:
            missing = [name for name in group.pop(module) or () if (module, name) not in seen]
            yield from (
                Lowered(module, name, reason="the compiled module does not hold it") for name in missing
            )
        if run.statements or run.finished:
            groups.append(group)
        elif not run.started:
            raise LoweringError(lake, run.complaint)
        elif len(group) > 1:
            modules = list(group)
            groups += [
                {it: group[it] for it in half}
                for half in (modules[len(group) // 2 :], modules[: len(group) // 2])
            ]
        else:
            unimportable |= dict.fromkeys(group, run.complaint)
    for module, complaint in unimportable.items():
        if len(unimportable) == len(wanted):
            raise LoweringError(lake, complaint)
        reason = f"its module cannot be imported: {complaint}"
        yield from (Lowered(module, name, reason=reason) for name in wanted[module] or ())


def _output(lake: Lake, request: object) -> list[str]:
    # The parts import each other, so that an editor can check them. Joined, they are one script.
    parts = (re.sub(r"(?m)^import .*", "", part.read_text("utf-8")) for part in _PARTS)
    with TemporaryDirectory() as folder:
        script, file = Path(folder, "Lower.lean"), Path(folder, "request.json")
        script.write_text("import Lean" + "".join(parts), "utf-8")
        file.write_bytes(msgspec.json.encode(request))
        return run_script(lake, script, str(file))[1]


class _Run:
    def __init__(self, lines: list[str]) -> None:
        self.statements: list[Lowered] = []
        self.finished: list[str] = []
        self.started = '["ready"]\n' in lines
        self._definitions: dict[int, Definition] = {}
        self._calls: dict[int, list[int]] = {}
        complaints = [line.strip() for line in lines if not line.startswith('["')]
        self.complaint = next(
            (it for it in complaints if "error" in it), complaints[0] if complaints else "Lean crashed"
        )[:300]
        decoder, current = msgspec.json.Decoder(Definition | Lowered | _Start | _Finished), None
        for text in lines:
            try:
                line = decoder.decode(text)
            except (msgspec.DecodeError, RecursionError):
                continue
            if isinstance(line, _Start):
                self._lose(current)
                current = line
            elif isinstance(line, _Finished):
                self._lose(current)
                current = None
                self.finished.append(line.module)
            elif isinstance(line, Definition):
                self._definitions[line.number], self._calls[line.number] = line, _called(text)
            else:
                reached = reachable(_called(text), lambda number: self._calls.get(number, ()))
                if all(number in self._definitions for number in reached):
                    line.definitions = {number: self._definitions[number] for number in reached}
                    self.statements.append(line)
                    current = None
        self._lose(current)

    def _lose(self, started: _Start | None) -> None:
        if started:
            self.statements.append(
                Lowered(started.module, started.name, reason="it is too large for Lean to lower")
            )


def _called(line: str) -> list[int]:
    return list(map(int, _CALL.findall(line)))
