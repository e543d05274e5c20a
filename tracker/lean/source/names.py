"""Lean's identifiers and dotted names."""

import re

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
    return (_PARTS.findall(name) or [name]) if "«" in name else name.split(".")


def last(name: str) -> str:
    return split(name)[-1] if "«" in name else name[name.rfind(".") + 1 :]


def join(namespace: str, name: str) -> str:
    return f"{namespace}.{name}" if namespace else name


def canonical(name: str) -> str:
    """As Lean prints it: with `«»` only around the parts that need them."""
    if "«" not in name:
        return name
    return ".".join(
        part[1:-1] if part[0] == "«" and _PLAIN.fullmatch(part[1:-1]) else part for part in split(name)
    )


def enclosing(namespace: str) -> list[str]:
    """The namespace and those around it, innermost first, without the root."""
    parts = split(namespace) if namespace else []
    return [".".join(parts[:count]) for count in range(len(parts), 0, -1)]
