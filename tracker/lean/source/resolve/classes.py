"""The classes that stand behind Lean's and Mathlib's notation."""

import re
from collections.abc import Iterable

from tracker.lean.source.scan.signatures import SYMBOL_NAMES

_ORDER = "LE LT Preorder PartialOrder LinearOrder"
_MEMBERSHIP = "Membership SetLike"
_OPERATORS = {
    "+": "Add HAdd Append HAppend",
    "-": "Sub HSub Neg",
    "*": "Mul HMul",
    "/": "Div HDiv",
    "%": "Mod HMod",
    "^": "Pow HPow NatPow HomogeneousPow",
    "•": "SMul HSMul",
    "⁻": "Inv",
    "∣": "Dvd",
    "≤": _ORDER,
    "≥": _ORDER,
    "<": _ORDER,
    ">": _ORDER,
    "∈": _MEMBERSHIP,
    "∉": _MEMBERSHIP,
    "⊆": "HasSubset",
    "⊂": "HasSSubset",
    "∪": "Union",
    "∩": "Inter",
    "\\": "SDiff",
    "ᶜ": "HasCompl Compl",
    "∅": "EmptyCollection",
    "⊔": "Max",
    "⊓": "Min",
    "max": "Max",
    "min": "Min",
    "⊤": "Top",
    "⊥": "Bot",
    "≈": "HasEquiv Setoid",
    "‖": "Norm",
    "0": "Zero",
    "1": "One",
    "==": "BEq",
    "!=": "BEq",
    "⌞": "GetElem GetElem?",
    "for": "ForIn ForIn' ToStream Stream",
    "forIn": "ForIn",
    "toStream": "ToStream",
    "forM": "ForM",
    "default": "Inhabited",
    "compare": "Ord",
    "toString": "ToString",
    "repr": "Repr",
    "hash": "Hashable",
}
_IMPLIED = {token: classes.split() for token, classes in _OPERATORS.items()}
for _digit in "0123456789":
    _IMPLIED.setdefault(_digit, []).append("OfNat")
for _symbol, _name in SYMBOL_NAMES.items():
    _IMPLIED[_symbol] = [_name]

# These apply only where their operator or their name is written.
SPELLED_OUT = {name for classes in _OPERATORS.values() for name in classes.split()} - {"SetLike", "Setoid"}
# Classes whose choice of instance does not change what a statement means.
is_irrelevant = re.compile(
    r"Decidable\w*|Fintype|(?:To|From)Json|ToExpr|ToFormat|ToMessageData|Trans|Quote"
).fullmatch


def with_implied(tokens: Iterable[str]) -> set[str]:
    """The tokens, and the classes and types that they stand for."""
    found = set(tokens)
    return found.union(*(_IMPLIED[token] for token in _IMPLIED.keys() & found))
