"""Our HTML as plain text."""

import re
from html import unescape

_TAG = re.compile(r"<(/?)(\w+)[^>]*?(/?)>|[^<]+")
_JOINERS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "munderover": "_^", "mfrac": "/"}
_SCRIPTS = {
    "_": dict(zip("0123456789aeijkmnpt", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₘₙₚₜ", strict=True)),
    "^": dict(zip("0123456789n′×*", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ′ˣ*", strict=True)),
}


def plain_text(html: str) -> str:
    """What our HTML says, for places that take no markup: `x_i²` for its formulas."""
    elements: list[tuple[str, list[str]]] = [("", [])]
    for tag in _TAG.finditer(html):
        if not tag[2]:
            elements[-1][1].append(unescape(tag[0]))
        elif tag[1] and len(elements) > 1:
            name, children = elements.pop()
            elements[-1][1].append(_element_text(name, children))
        elif not tag[3] and tag[2] not in ("br", "wbr"):
            elements.append((tag[2], []))
    text = "".join("".join(children) for _, children in elements)
    return " ".join(re.sub("[\u2061-\u2064\ufe00\ufe01]", "", text).split())


def _element_text(name: str, children: list[str]) -> str:
    if name == "mover" and len(children) == 1:  # under a rule
        return "".join(character + "\u0305" for character in children[0])
    if name == "msqrt":
        return "√" + "".join(children)
    if name not in _JOINERS or not children:
        return "".join(children)
    text = children[0]
    for joiner, child in zip(_JOINERS[name], children[1:], strict=False):
        small = _SCRIPTS.get(joiner, {})
        if all(character in small for character in child):
            text += "".join(small[character] for character in child)
        else:
            text += joiner + (child if child.isalnum() or len(child) == 1 else f"({child})")
    return text
