"""What the text of an instance says of where it applies, and of the name that Lean gives it."""

import re

from tracker.lean import names
from tracker.lean.names import NAME
from tracker.lean.source.scan.conclusions import conclusion
from tracker.lean.source.scan.signatures import SYMBOL_NAMES, Signature, bound_names

_TYPE_TOKEN = re.compile(rf"{NAME}|[→×⊕]")
_INSTANCE_BINDER = re.compile(rf"\[(?:{NAME} : )?({NAME})")
_QUANTIFIED = re.compile("[→∀]")
_NO_CONSTANT = re.compile(r"_.*|fun|Type|Sort")
_TYPE_FORMERS = {"→": "Forall", "×": "Prod", "⊕": "Sum", **SYMBOL_NAMES}

is_letter = re.compile(r".[0-9]?[₀-₉ₐ-ₜᵢ-ᵪ']*").fullmatch  # a section variable, most likely


def heads(code: str, start: int, parts: Signature) -> tuple[str, ...]:
    """The last components of the names in its type that it does not bind, the class first."""
    bound = bound_names(code, start, parts.body)
    found: dict[str, None] = {}
    typed = parts.colon + 1
    if _QUANTIFIED.search(code, typed, parts.body):
        typed = conclusion(code, typed, parts.body).start
    for word in _TYPE_TOKEN.findall(code, typed, parts.body):
        if word in _TYPE_FORMERS:
            if found:
                found[_TYPE_FORMERS[word]] = None
        elif not (word in bound or _NO_CONSTANT.fullmatch(word)):
            found[names.last(word)] = None
    return tuple(found)


def premises(code: str, start: int, colon: int) -> tuple[str, ...]:
    """The last components of the classes that it takes."""
    return tuple(dict.fromkeys(map(names.last, _INSTANCE_BINDER.findall(code, start, colon))))


def guess_name(heads: tuple[str, ...], premises: tuple[str, ...], namespace: str) -> str:
    """Lean derives the name from the elaborated type, of which we see only the text."""
    seen = namespace.split(".")
    shown = [head for at, head in enumerate(heads) if head not in seen and not (at and is_letter(head))]
    name = "inst" + "".join(head[0].upper() + head[1:] for head in shown)
    name += "".join(f"Of{premise}" for premise in premises if premise not in seen and premise not in heads)
    return name.replace("«", "").replace("»", "").replace("\0", "")
