"""A mistyped name, which Lean has bound as a new variable."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from tracker.lean.source.scan.declarations import scan
from tracker.model import Finding

_SHORTEST_WITH_SLIP = 3  # `m` and `n` are simply two names
_OTHER_NAMES = r"[^:{}()\[\],]*"


def findings(
    variables: Sequence[tuple[str, bool]],
    source: Callable[[], str],
    line: int,
    declared: Callable[[], Iterable[str]],
) -> Iterator[Finding]:
    """`source` gives the file that has the statement at that line, and `declared` other names."""
    for name in (name for name, is_implicit in variables if is_implicit):
        others = [*(other for other, _ in variables), *declared()]
        if (meant := next((it for it in others if _is_slip(name, it)), None)) and not _is_bound(
            name, source(), line
        ):
            message = f"has `{name}`, which Lean has bound as a new variable; `{meant}` may be meant"
            yield Finding(code="stray-variable", message=message)


def _is_bound(name: str, text: str, line: int) -> bool:
    """Whether the statement has a binder for it, or anything outside the other declarations has."""
    declarations = scan(text).declarations
    if not any(it.start_line <= line <= it.end_line for it in declarations):
        return True  # a macro has written it
    for other in reversed(declarations):
        if not other.start_line <= line <= other.end_line:
            text = text[: other.start] + text[other.end :]
    return bool(
        re.search(rf"[{{⦃(]{_OTHER_NAMES}(?<![\w.]){re.escape(name)}(?![\w']){_OTHER_NAMES}[:}}⦄]", text)
    )


def _is_slip(name: str, other: str) -> bool:
    """One letter is wrong, missing, added or moved, or only the case and the underscores differ."""
    if _without_index(name) == _without_index(other):
        return False
    if name.lower().replace("_", "") == other.lower().replace("_", ""):
        return True
    if min(len(name), len(other)) < _SHORTEST_WITH_SLIP or abs(len(name) - len(other)) > 1:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, name, other).get_matching_blocks())
    return shared >= max(len(name), len(other)) - 1


def _without_index(name: str) -> str:
    return re.sub(r"[\d₀-₉'ᵢⱼₖₗ]+$", "", name)
