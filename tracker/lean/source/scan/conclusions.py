"""What a type leads to, after its arrows and quantifiers."""

import re
from typing import NamedTuple

from tracker.lean.names import NAME, WORD_END
from tracker.lean.source.scan import signatures

_RELATIONS = "=≠<>≤≥∈∉∣⊆⊂⊇⊃↔∧∨¬∃≡≈"
_FORMERS = "↪≃⟶⥤≅⊕×"  # of types, so that the name before one is not the head
_MARK = re.compile(
    rf"[(\[{{⟨⦃⟦)\]}}⟩⦄⟧,]|→|->|=>|<\|>?|\|>|<\$>|<<<|>>>|:=|(?<=\S)≥0|(?<=\s)[<≤][a-z]\s|[{_FORMERS}]|[{_RELATIONS}]|[∀ΠΣ]|\b(?:fun|then)\b"
)
_HEAD = re.compile(rf"\s*+[(@]?({NAME})")
_BUNDLED = re.compile(r"(?<=\s→)(?:[^\s(A-Za-z]|[A-Za-z]{1,2}[\s\[])")  # as in `→+` and `→ₗ[R]`
_IS_PROP = re.compile(rf"\s*+Prop{WORD_END}")


class Conclusion(NamedTuple):
    start: int
    head: str  # as written
    relation: str  # the sign of an equation, a conjunction or the like


def conclusion(code: str, start: int, end: int) -> Conclusion:
    depth = binders = 0
    relation = ""
    formed = False
    for mark in _MARK.finditer(code, start, end):
        token = mark[0]
        if token in signatures.OPENING:
            depth += 1
        elif token in signatures.CLOSING:
            depth = max(0, depth - 1)
        elif depth:
            continue
        elif token in ("∀", "Π"):
            binders += not relation
        elif token == "," and binders:
            binders, start = binders - 1, mark.end()
        elif binders:
            continue
        elif token in ("→", "->"):
            relation, formed = "", bool(_BUNDLED.match(code, mark.end()))
            start = start if formed else mark.end()
        elif token in _FORMERS:
            formed = True
        elif token in ("∃", "↔"):
            return Conclusion(start, "", token)
        elif token in ("fun", "then", "Σ", ":="):
            break
        elif token in _RELATIONS:
            relation = token if token in "∧∨" else relation or token
    head = _HEAD.match(code, start, end)
    return Conclusion(start, head[1] if head and not (relation or formed) else "", relation)


def ends_in_prop(code: str, start: int, end: int) -> bool:
    return bool(_IS_PROP.match(code, conclusion(code, start, end).start, end))
