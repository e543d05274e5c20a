"""`statements.lock` as TOML."""

from pathlib import Path
from typing import Any

import msgspec

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, read_text
from tracker.gate.lock_version_1 import read_version_1
from tracker.gate.lock_version_2 import read_version_2, write_version_2
from tracker.gate.records import LOCK_FILE, Lock
from tracker.toml_input import TomlFile

# 1: each statement lists all that it reaches.
# 2: it lists only what it uses directly, and nodes hold their allowed axioms.
# Any new key needs a new version, since older programs refuse keys they do not know.
VERSION = 2

_HEADING = "# Written by `obligations lock`. Commit it, and do not edit it by hand.\n"
_REMEDY = "restore it from git, or delete it and run `obligations lock`"


def read_lock(root: Path) -> Lock | None:
    path = root / LOCK_FILE
    return parse_lock(read_text(path, LOCK_FILE)) if path.exists() else None


def parse_lock(text: str) -> Lock:
    before, conflict, _ = f"\n{text}".partition("\n<<<<<<< ")
    if conflict:
        line = before.count("\n") + 1
        raise InputError(f"{LOCK_FILE}:{line}: merge conflict; take either side, then run `obligations lock`")
    try:
        data = TomlFile(text, LOCK_FILE).data
    except InputError as error:
        raise InputError(f"{str(error).rpartition('; ')[0]}; {_REMEDY}") from None
    return from_document(data, LOCK_FILE, _REMEDY)


def format_lock(lock: Lock) -> str:
    content = msgspec.toml.encode(to_document(lock))
    if len(_HEADING) + len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"{LOCK_FILE}: would be larger than the limit of 64 MB; `exclude` part of the project"
        )
    return _HEADING + content.decode()


def from_document(data: dict[str, Any], shown_as: str, remedy: str) -> Lock:
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{shown_as}: version {version} is newer than this program reads ({VERSION});"
            " upgrade lean-obligations"
        )
    try:
        return read_version_2(data) if version == VERSION else read_version_1(data)
    except msgspec.ValidationError as error:
        raise InputError(f"{shown_as}: damaged ({error}); {remedy}") from None
    except KeyError as error:
        raise InputError(f"{shown_as}: damaged (no digest for `{error.args[0]}`); {remedy}") from None


def to_document(lock: Lock) -> dict[str, Any]:
    return write_version_2(lock)
