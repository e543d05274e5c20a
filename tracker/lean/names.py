"""Lean's identifiers and dotted names, as text."""

import re
from collections.abc import Iterable

LETTERS = "A-Za-z_α-κμ-ωΑ-ΟΡΤ-Ωϊ-ϻἀ-῾℀-⅏𝒜-𝖟À-ÖØ-öø-ſ"
FIRST = f"[{LETTERS}]"
REST = f"[{LETTERS}0-9'!?₀-₉ₐ-ₜᵢ-ᵪⱼ]"
PART = f"(?:{FIRST}{REST}*+|«[^«»\\n]*+»)"
NAME = rf"{PART}(?:\.{PART})*"
WORD_END = rf"(?!{REST}|\.{FIRST})"

_PLAIN = re.compile(f"{FIRST}{REST}*")
_PARTS = re.compile("«[^«»]*»|[^.]+")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def split(name: str) -> list[str]:
    """The components as written, with any `«»`."""
    return (_PARTS.findall(name) or [name]) if "«" in name else name.split(".")


def parts(name: str) -> list[str]:
    """The components, without `«»`."""
    if "«" not in name:
        return name.split(".")
    return [part.removeprefix("«").removesuffix("»") for part in _PARTS.findall(name)]


def last(name: str) -> str:
    return split(name)[-1] if "«" in name else name[name.rfind(".") + 1 :]


def join(components: Iterable[str]) -> str:
    """The name as Lean prints it: with `«»` around the components that need them."""
    return ".".join([part if _PLAIN.fullmatch(part) else f"«{part}»" for part in components])


def qualified(namespace: str, name: str) -> str:
    return f"{namespace}.{name}" if namespace else name


def canonical(name: str) -> str:
    """Without the `«»` that it does not need."""
    if "«" not in name:
        return name
    return ".".join(
        part[1:-1] if part[0] == "«" and _PLAIN.fullmatch(part[1:-1]) else part for part in split(name)
    )


def enclosing(namespace: str) -> list[str]:
    """The namespace and those around it, innermost first, without the root."""
    written = split(namespace) if namespace else []
    return [".".join(written[:count]) for count in range(len(written), 0, -1)]


def prefixes(name: str) -> list[str]:
    """The proper prefixes, longest first."""
    return enclosing(name)[1:]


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
