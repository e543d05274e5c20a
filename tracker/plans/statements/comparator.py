"""comparator: a JSON file names a challenge module, a solution module and the theorems that they share."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.lean import names
from tracker.lean.source.index import SourceIndex
from tracker.model import Severity
from tracker.plans.statements.records import Catalogue, PosedStatement, Solution
from tracker.problems import problem
from tracker.project import LAKEFILES, Project
from tracker.store.disk import Disk

MAX_DEPTH = 3  # folders between the project's root and a configuration
_MAX_BYTES = 2**20


class _Configuration(Struct):
    challenge_module: str
    solution_module: str
    theorem_names: list[str]
    permitted_axioms: list[str]
    definition_names: list[str] | None = None


def add_comparator(catalogue: Catalogue, project: Project, sources: SourceIndex) -> None:
    for path in sorted(_configurations(project)):
        file = project.relative(path)
        try:
            text = project.disk.read_text(path, file)
            configuration = msgspec.convert(json.loads(text), _Configuration)
        except (InputError, ValueError, RecursionError) as error:
            message = (
                f"not a configuration that comparator can read ({getattr(error, 'msg', error)}); mend it"
            )
            line = getattr(error, "lineno", 1)
            catalogue.problems.append(problem("bad-challenge", file, line, message))
        else:
            _Challenge(catalogue, sources, file, text).add(configuration)


def _configurations(project: Project) -> Iterator[Path]:
    """They have no fixed name. Links, hidden folders and other Lake projects are not searched."""
    own = {str(project.root), str(project.lean_root)}
    folders = [(str(project.root), 0)]
    for folder, depth in folders:
        entries = [
            it for it in project.disk.entries(folder) if it.name in LAKEFILES or it.name[-5:] != ".lean"
        ]
        if folder not in own and any(entry.name in LAKEFILES for entry in entries):
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if depth < MAX_DEPTH and entry.name[0] != "." and entry.name != "node_modules":
                    folders.append((entry.path, depth + 1))
            elif _is_configuration(project.disk, entry):
                yield Path(entry.path)


def _is_configuration(disk: Disk, entry: os.DirEntry[str]) -> bool:
    is_json = entry.name.endswith(".json") and entry.is_file(follow_symlinks=False)
    if is_json and disk.size(entry.path) <= _MAX_BYTES:
        with suppress(InputError):
            return b'"challenge_module"' in disk.read_bytes(entry.path, "").replace(b"\0", b"")  # UTF-16 too
    return False


class _Challenge:
    def __init__(self, catalogue: Catalogue, sources: SourceIndex, file: str, text: str) -> None:
        self._catalogue = catalogue
        self._sources = sources
        self._file = file
        self._text = text

    def add(self, configuration: _Configuration) -> None:
        stating = self._modules(configuration.challenge_module)
        if not stating and self._file.count("/") > 1:
            return  # far from the root, it is a sample or another project's
        solving = self._modules(configuration.solution_module)
        for module, found in (
            (configuration.challenge_module, stating),
            (configuration.solution_module, solving),
        ):
            if not found:
                self._report(
                    "warning", module, f"`{module}` is no module of this project; add it to the lakefile"
                )
        for written in configuration.theorem_names if stating else ():
            name = names.join(names.parts(written))
            statement = self._statement(name, configuration.challenge_module, stating)
            self._catalogue.statements.setdefault(statement.key, statement)
            self._catalogue.solutions += (
                Solution(
                    key=f"{module}:{name}",
                    module=module,
                    targets=(statement.key,),
                    permitted_axioms=frozenset(configuration.permitted_axioms),
                    fills=frozenset(configuration.definition_names or ()),
                )
                for module, _ in self._sources.find(name)
                if module in solving and module != statement.module
            )

    def _modules(self, written: str) -> set[str]:
        """A module and its imports, any of which may hold a theorem."""
        module = names.join(names.parts(written))
        return self._sources.closure(module) if module in self._sources.files else set()

    def _statement(self, name: str, challenge: str, modules: set[str]) -> PosedStatement:
        for module, position in self._sources.find(name):
            if module in modules:
                line = self._sources.declarations(module)[position].line
                return PosedStatement(module, name, self._sources.files[module].file, line)
        return PosedStatement(names.join(names.parts(challenge)), name, self._file, self._line(name))

    def _line(self, word: str) -> int:
        return self._text.count("\n", 0, max(0, self._text.find(f'"{word}"'))) + 1

    def _report(self, severity: Severity, word: str, message: str) -> None:
        self._catalogue.problems.append(
            problem("bad-challenge", self._file, self._line(word), message, severity=severity)
        )
