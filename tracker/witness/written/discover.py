"""Finding witnesses, and the digests of their code, without running any of it."""

import ast
import re
import warnings
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from msgspec import Struct

from tracker.errors import InputError
from tracker.files import code_digest, digest, encode
from tracker.model import Problem
from tracker.store.cache import Cache
from tracker.store.disk import DISK, Disk
from tracker.witness.digests import file_digest, inside
from tracker.witness.written.imports import find_module, submodule

_NOT_LITERAL = (
    'this witness cannot be found without running it; write `@witness("node-id", ...)` above a `def`'
)
_DECORATED = re.compile(r"""^@witness\(\s*["']([^"'\n]+)["'](?s:.{0,2000}?)^def (\w+)""", re.MULTILINE)


class Found(Struct, frozen=True, kw_only=True):
    """One `@witness(...)` decorator."""

    node: str  # as written
    name: str  # of the function, with `#2` and so on where a file repeats it
    file: str
    line: int
    end_line: int
    code: dict[str, str] = {}  # digests by file: its own, without other witnesses, and its helpers'

    @property
    def key(self) -> str:
        return f"{self.file}::{self.name}"

    @property
    def mission(self) -> str:
        """The folder that it is in; empty directly in `obligations/`."""
        return "".join(self.file.split("/")[1:-1])

    @property
    def likely_node(self) -> str:
        """The node's full id, as far as it can be told without the plans."""
        return self.node if "/" in self.node or not self.mission else f"{self.mission}/{self.node}"


class _Outline(Struct):
    witnesses: list[Found] = []
    imports: list[tuple[str, int, list[str]]] = []  # module, leading dots, names
    faults: list[tuple[int, str]] = []


def witness_files(root: Path, disk: Disk = DISK) -> list[Path]:
    top = disk.entries(root / "obligations")
    entries = [
        *top,
        *(entry for folder in top if disk.is_dir(folder.path) for entry in disk.entries(folder.path)),
    ]
    return sorted(Path(entry) for entry in entries if fnmatch(entry.name, "witness*.py"))


def project_root(file: Path) -> Path | None:
    """For a file in `obligations/` or in a mission's folder."""
    return next((folder.parent for folder in file.parents[1::-1] if folder.name == "obligations"), None)


def discover(
    root: Path, files: list[Path], cache: Cache, disk: Disk = DISK
) -> tuple[list[Found], list[Problem]]:
    reader = _Reader(root, cache, disk)
    witnesses, problems = [], []
    for path in files:
        file = path.relative_to(root).as_posix()
        outline = reader.outline(path)
        problems += [Problem("witness-unreadable", "error", file, *fault) for fault in outline.faults]
        helpers = reader.helpers(path) if outline.witnesses else {}
        for found in outline.witnesses:
            found.code.update(helpers)
            witnesses.append(found)
    return witnesses, problems


class _Reader:
    def __init__(self, root: Path, cache: Cache, disk: Disk) -> None:
        self.disk = disk
        self.root = root
        self.cache = cache

    def outline(self, path: Path) -> _Outline:
        file = path.relative_to(self.root).as_posix()
        try:
            text = self.disk.read_text(inside(self.disk, self.root, path), file)
        except InputError as error:
            where, _, message = str(error).partition(": ")
            line = where.rpartition(":")[2]
            return _Outline(faults=[(int(line) if line.isdigit() else 1, message)])
        stamp = digest(text, code_digest())
        outline = self.cache.get("witness-outline", file, stamp, _Outline)
        if outline is None:
            outline = _outline(text, file)
            self.cache.put("witness-outline", file, stamp, outline)
        return outline

    def helpers(self, witness_file: Path) -> dict[str, str]:
        """The digests of the project's modules that a file imports, directly or not."""
        seen, pending = {witness_file}, [witness_file]
        while pending:
            importer = pending.pop()
            for module, level, names in self.outline(importer).imports:
                chain = find_module(module, level, importer, witness_file.parent, self.root, self.disk)
                members = [submodule(chain[-1], name, self.disk) for name in names] if chain else []
                for path in (*chain, *members):
                    if path and self.disk.is_dir(path):
                        # `from . import name` runs the folder's `__init__.py`, if there is one.
                        path /= "__init__.py"
                    if path and path not in seen and self.disk.is_file(path):
                        seen.add(path)
                        pending.append(path)
        files = sorted(path.relative_to(self.root).as_posix() for path in seen - {witness_file})
        return {file: file_digest(self.root, file, self.disk) for file in files}


def _outline(text: str, file: str) -> _Outline:
    text = text.replace("\r", "\n")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except SyntaxError as error:
        fault = error.lineno or 1, f"not valid Python ({error.msg}); mend that line"
        return _Outline(witnesses=_guessed(text, file), faults=[fault])
    except (ValueError, RecursionError, MemoryError):
        return _Outline(faults=[(1, "not valid Python, or nested too deeply; simplify it")])
    outline = _Outline()
    nodes = list(ast.walk(tree))
    aliases = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            outline.imports += [(alias.name, 0, []) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            outline.imports.append((node.module or "", node.level, [alias.name for alias in node.names]))
            aliases |= {alias.asname or "witness" for alias in node.names if alias.name == "witness"}
    calls = {node for node in nodes if isinstance(node, ast.Call) and _is_witness(node.func, aliases)}
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    for function in functions:
        outline.faults += [
            (it.lineno, _NOT_LITERAL) for it in function.decorator_list if _is_witness(it, aliases)
        ]
    functions = sorted((it for it in functions if calls.intersection(it.decorator_list)), key=_span)
    constants = _string_constants(tree)
    digests = _own_digests(text, functions, nodes)
    repeats = Counter[str]()
    for function in functions:
        for call in function.decorator_list:
            if isinstance(call, ast.Call) and call in calls and (node_id := _node_id(call, constants)):
                calls.remove(call)
                repeats[function.name] += 1
                count = repeats[function.name]
                found = Found(
                    node=node_id,
                    name=function.name if count == 1 else f"{function.name}#{count}",
                    file=file,
                    line=call.lineno,
                    end_line=call.end_lineno or call.lineno,
                    code={file: digests[function]},
                )
                outline.witnesses.append(found)
    outline.faults += sorted((call.lineno, _NOT_LITERAL) for call in calls)
    return outline


def _guessed(text: str, file: str) -> list[Found]:
    """The witnesses of a file that does not parse, so that their nodes show an error and not a lack."""
    guesses = []
    for match in _DECORATED.finditer(text):
        line = text.count("\n", 0, match.start()) + 1
        code = {file: digest(text)}
        guesses.append(Found(node=match[1], name=match[2], file=file, line=line, end_line=line, code=code))
    return guesses


def _is_witness(callee: ast.expr, aliases: set[str]) -> bool:
    if isinstance(callee, ast.Name):
        return callee.id == "witness" or callee.id in aliases
    return isinstance(callee, ast.Attribute) and callee.attr == "witness"


def _string_constants(tree: ast.Module) -> dict[str, object]:
    """Names that the file assigns once, at its top level, to a literal."""
    constants: dict[str, object] = {}
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name):
            constants[target.id] = None if target.id in constants else getattr(statement.value, "value", None)
    return constants


def _node_id(call: ast.Call, constants: dict[str, object]) -> str:
    value: object = None
    match call.args:
        case [ast.Constant(value=literal), *_]:
            value = literal
        case [ast.Name(id=name), *_]:
            value = constants.get(name)
    return encode(value).decode() if isinstance(value, str) else ""


Function = ast.FunctionDef | ast.AsyncFunctionDef


def _span(function: Function) -> tuple[int, int]:
    return function.decorator_list[0].lineno - 1, function.end_lineno or function.lineno


def _own_digests(text: str, functions: list[Function], nodes: list[ast.AST]) -> dict[Function, str]:
    """Editing one witness leaves its neighbours current, unless the file refers to it by name."""
    lines = text.split("\n")
    own = {function: "\n".join(lines[slice(*_span(function))]) for function in functions}
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for function in functions:
        if function.name not in read:
            start, end = _span(function)
            lines[start:end] = [""] * (end - start)
    shared = digest(*filter(str.strip, lines))
    return {function: digest(shared, source) for function, source in own.items()}
