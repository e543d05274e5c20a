"""Lean's hierarchical names, as text."""

import re
from collections.abc import Iterable, Iterator

_PART = re.compile(r"«[^»]*»|[^.]+")
_PLAIN = re.compile(r"[^\W\d][\w'!?₀-₉ₐ-ₜᵢ-ᵪⱼ]*")


def parts(name: str) -> list[str]:
    """The components, without `«»`."""
    if "«" not in name:
        return name.split(".")
    return [part.removeprefix("«").removesuffix("»") for part in _PART.findall(name)]


def join(components: Iterable[str]) -> str:
    """A module's name as Lean prints it."""
    return ".".join(part if _PLAIN.fullmatch(part) else f"«{part}»" for part in components)


def prefixes(name: str) -> Iterator[str]:
    """The proper prefixes, longest first."""
    written = _PART.findall(name)
    return (".".join(written[:length]) for length in range(len(written) - 1, 0, -1))


def unmangled(name: str) -> str:
    """A private constant's name as its author wrote it."""
    return re.sub(r"^_private\..*?\.0\.", "", name)


def split_key(key: str) -> tuple[str, str]:
    """The module (empty if none is given) and the name in `Module:name`."""
    if "«" not in key:
        module, _, name = key.partition(":")
        return (module, name) if module and name else ("", key)
    found = re.match(r"((?:«[^»]*»|[^:«])+):(.+)", key, re.DOTALL)
    return (found[1], found[2]) if found else ("", key)
