"""`statements.lock` as TOML."""

from pathlib import Path
from typing import Any

import msgspec

from tracker.errors import InputError
from tracker.files import MAX_FILE_BYTES, digest, read_text
from tracker.gate.lock_document import VERSION, read_document, write_document
from tracker.gate.lock_version_1 import read_version_1
from tracker.gate.records import LOCK_FILE, Lock
from tracker.store.cache import Cache
from tracker.toml_input import TomlFile

_HEADING = "# Written by `obligations lock`. Commit it, and do not edit it by hand.\n"
_REMEDY = "restore it from git, or delete it and run `obligations lock`"


def read_lock(root: Path) -> Lock | None:
    path = root / LOCK_FILE
    return parse_lock(read_text(path, LOCK_FILE)) if path.exists() else None


def locked_modules(root: Path, cache: Cache) -> list[str]:
    """Those that must be built to check a lock with no plan. Empty if it is unusable, as `check` will say."""
    try:
        text = read_text(root / LOCK_FILE, LOCK_FILE)
        stamp = digest(text)
        if (modules := cache.get("locked-modules", "", stamp, list[str])) is None:
            entries = parse_lock(text).nodes.values()
            modules = sorted({entry.module for entry in entries if entry.module and entry.is_compiled})
            cache.put("locked-modules", "", stamp, modules)
    except InputError:
        return []
    return modules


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
            f"{LOCK_FILE}: would be larger than the limit of 64 MB;"
            " narrow `guard` under [check] in config.toml, or `exclude` part of the project"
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
        return read_document(data) if version in range(2, VERSION + 1) else read_version_1(data)
    except msgspec.ValidationError as error:
        raise InputError(f"{shown_as}: damaged ({error}); {remedy}") from None
    except KeyError as error:
        raise InputError(f"{shown_as}: damaged (no digest for `{error.args[0]}`); {remedy}") from None


def to_document(lock: Lock) -> dict[str, Any]:
    return write_document(lock)
