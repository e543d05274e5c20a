"""What a lakefile says about where the sources are. `lakefile.lean` is read as text, never run."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.lean.source.scan.lexer import blank
from tracker.toml_input import TomlFile


class LeanSettings(Struct, rename="camel", kw_only=True):
    """What a package and each of its targets can pass to Lean."""

    lean_options: Any = None  # a table, or a list of names and values
    more_lean_args: list[str] = []


class Target(LeanSettings, rename="camel"):
    """A library or an executable."""

    name: str
    src_dir: str = "."
    root: str = ""
    roots: list[str] | None = None
    globs: list[str] | str = []  # `A`, `A.+` (below A) or `A.*` (both)


class Requirement(Struct):
    name: str
    path: str | None = None  # of one that is not fetched; empty where it is computed


class Lakefile(LeanSettings, rename="camel"):
    name: str = ""
    src_dir: str = "."
    build_dir: str = ".lake/build"
    lean_lib_dir: str = "lib/lean"
    test_driver: str = ""
    default_targets: list[str] = []
    libraries: list[Target] = msgspec.field(default_factory=list, name="lean_lib")
    executables: list[Target] = msgspec.field(default_factory=list, name="lean_exe")
    require: list[Requirement] = []
    computed_at: int = (
        0  # in the text of a `lakefile.lean`, the line of a setting that only Lake can work out
    )


def parse_lakefile(text: str, file: str) -> Lakefile:
    if not file.endswith(".toml"):
        return _parse_lean(text)
    try:
        return msgspec.convert(TomlFile(text, file).data, Lakefile)
    except msgspec.ValidationError as error:
        raise InputError(f"{file}: {error}; mend it so that `lake build` accepts it") from None


_NAME = r"(?:«[^»\n]*»|[\w'!?]+)(?:\.(?:«[^»\n]*»|[\w'!?]+))*"
_STRING = r'"[^"\n]*"'
_PATH = rf"{_STRING}(?:\s*/\s*{_STRING})*+"
_COMMAND = re.compile(
    r"(?:@\[(?P<attributes>[^\]@]*)\]\s*|^[ \t]*|(?<=then )|(?<=else ))"
    r"(?P<keyword>package|lean_lib|lean_exe|require|script|target|extern_lib|input_file|input_dir|def|abbrev"
    rf"|\w+_facet|post_update)\s+(?:{_STRING}\s*/\s*)?(?P<name>{_NAME}|{_STRING})",
    re.MULTILINE,
)
_GLOB = re.compile(rf"(?:(?P<kind>submodules|andSubmodules)\s+)?(?:`(?P<name>{_NAME})(?P<tail>\.[*+])?)")
_FROM_PATH = re.compile(rf"\s+from\s++(?!git\b)((?:{_PATH}(?!\s*[/+]))?)")
_WRITTEN_GLOB = rf"(?:(?:Glob)?\.(?:one|submodules|andSubmodules)\s+)?`{_NAME}(?:\.[*+])?"
_COMPUTED = re.compile(
    rf"\bsrcDir\s*:=\s*+(?!{_PATH}(?!\s*[/+]))"
    rf"|\b(?:roots?|globs)\s*:=\s*+(?!(?:{_WRITTEN_GLOB}|#\[(?:\s*{_WRITTEN_GLOB}\s*,?)*\s*\])(?!\s*\+\+|\.map))"
)


def _parse_lean(text: str) -> Lakefile:
    code = blank(text)
    lakefile = Lakefile()
    commands = list(_COMMAND.finditer(code))
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        name = text[command.start("name") : command.end("name")].strip('"')
        end = following.start() if following else len(code)
        fields = _fields(text, code, command.end(), end)
        if computed := _COMPUTED.search(code, command.end(), end):
            lakefile.computed_at = lakefile.computed_at or code.count("\n", 0, computed.start()) + 1
        if "default_target" in (command["attributes"] or ""):
            lakefile.default_targets.append(name)
        match command["keyword"]:
            case "package":
                lakefile.name = name.strip("«»")
                lakefile.src_dir = fields.get("srcDir", ".")
                lakefile.build_dir = fields.get("buildDir", lakefile.build_dir)
                lakefile.lean_lib_dir = fields.get("leanLibDir", lakefile.lean_lib_dir)
                lakefile.test_driver = fields.get("testDriver", lakefile.test_driver)
                lakefile.lean_options = fields.get("leanOptions")
            case "require":
                source = _FROM_PATH.match(code, command.end(), end)
                path = _joined(text[source.start(1) : source.end(1)]) if source else None
                lakefile.require.append(Requirement(name.strip("«»"), path))
            case "lean_lib" | "lean_exe":
                targets = lakefile.libraries if command["keyword"] == "lean_lib" else lakefile.executables
                targets.append(msgspec.convert({**fields, "name": name}, Target))
                if "test_driver" in (command["attributes"] or ""):
                    lakefile.test_driver = name
    return lakefile


def _fields(text: str, code: str, start: int, end: int) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    paths = re.compile(rf"\b(srcDir|buildDir|leanLibDir|testDriver)\s*:=\s*({_PATH})")
    for found in paths.finditer(code, start, end):
        fields[found[1]] = _joined(text[found.start(2) : found.end(2)])
    for found in re.compile(rf"\broot\s*:=\s*`({_NAME})").finditer(code, start, end):
        fields["root"] = found[1]
    for found in re.compile(r"\b(roots|globs)\s*:=\s*(#\[[^\]#]*\]|.*)").finditer(code, start, end):
        tails = {"submodules": ".+", "andSubmodules": ".*", None: ""}
        names = [glob["name"] + (glob["tail"] or tails[glob["kind"]]) for glob in _GLOB.finditer(found[2])]
        if names or found[2].startswith("#["):
            fields[found[1]] = names
    options = re.compile(rf"⟨\s*`({_NAME})\s*,\s*(?:\.of\w+\s+)?(true|false|\d{{1,9}})\s*⟩").findall(
        code, start, end
    )
    fields["leanOptions"] = {name: int(it) if it.isdigit() else it == "true" for name, it in options}
    return fields


def _joined(path: str) -> str:
    return "/".join(re.findall(r'"([^"]*)"', path))
