"""The options that the lakefile gives Lean, for a file that is compiled without Lake."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tracker.lean.lake.lakefile import Lakefile, Target

# These change what Lean prints, and not what a file means.
_COSMETIC = re.compile(r"weak\.|linter\.|warn\.|warningAsError|experimental\.|pp\.")


def lean_options(lakefile: Lakefile, module: str) -> dict[str, str]:
    """Those that change what a file means. Values are as Lean's source spells them."""
    return {name: value for name, value in all_options(lakefile, module).items() if not _COSMETIC.match(name)}


def all_options(lakefile: Lakefile, module: str) -> dict[str, str]:
    owner = next((it for it in lakefile.libraries[::-1] + lakefile.executables if _holds(it, module)), None)
    options: dict[str, str] = {}
    for settings in filter(None, (lakefile, owner)):
        options.update(_flattened(settings.lean_options, ""))
        for name, value in re.findall(r"-D\s*([\w.]+)=(\S+)", " ".join(settings.more_lean_args)):
            options[name] = value if re.fullmatch(r"true|false|\d+", value) else json.dumps(value)
    return {name: value for name, value in options.items() if re.fullmatch(r"[\w.]+", name)}


def _holds(target: Target, module: str) -> bool:
    globs = [target.globs] if isinstance(target.globs, str) else target.globs
    roots = [target.root or target.name] if target.roots is None else target.roots
    return any(f"{module}.".startswith(f"{it.rstrip('.*+')}.") for it in (*roots, *globs))


def _flattened(options: Any, prefix: str) -> Iterator[tuple[str, str]]:
    if isinstance(options, list):
        options = {it.get("name", ""): it.get("value") for it in options if isinstance(it, dict)}
    for name, value in options.items() if isinstance(options, dict) else ():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, bool | int | str):
            yield f"{prefix}{name}", json.dumps(value, ensure_ascii=False)
