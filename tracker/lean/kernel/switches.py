"""Which modules may have been compiled with the kernel switched off, as far as their text shows."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tracker.graphs import components, dependents
from tracker.lean import names

OPTION = b"skipKernelTC"
# Ways to add a declaration that the kernel has not seen. Dependencies hold tools that name the other ways
# without using them on the project's behalf, so there only the option counts.
KERNEL_OFF = re.compile(
    rb"skipKernel|KernelTC|[aA]ddDeclWithoutChecking|addDeclCore|doCheck|_environment_add|_add_decl"
)


class Mentions(NamedTuple):
    everywhere: set[str]  # modules that may switch it off for themselves and all that import them
    in_text: set[str]  # modules of dependencies whose text names the option


def suspects(
    imports: Mapping[str, Sequence[str]],
    mentions: Mentions,
    text_of: Callable[[str], str],
    is_own: Callable[[str], bool],
) -> set[str]:
    """A dependency may name the option only in plain definitions, as tools with a `main` do.

    Those run only where they are named, so they taint just the modules that name them.
    """
    switching, naming = set(mentions.everywhere), set()
    affected = dependents(mentions.in_text, imports, imports.__getitem__)
    words: dict[str, set[str]] = {}  # by module, the names through which the option can be reached
    for (module,) in components(affected, lambda name: affected.intersection(imports[name])):
        words[module] = {OPTION.decode()}.union(*(words.get(name, ()) for name in imports[module]))
        text = text_of(module)
        if not _any_of(words[module]).search(text):
            continue
        naming.add(module)
        if is_own(module) or not _add_plain_definitions(text, words[module]):
            switching.add(module)
    return naming | dependents(switching, imports, imports.__getitem__)


def _add_plain_definitions(text: str, words: set[str]) -> bool:
    """Adds the names of the definitions that mention a word. False if anything else mentions one."""
    from tracker.lean.source.scan.declarations import scan

    plain = [
        it
        for it in scan(text).declarations
        if re.match(r"def\s", text[it.keyword :][:4]) and "@[" not in text[it.start : it.keyword]
    ]
    known = 0
    while known < len(words):
        known = len(words)
        for found in _any_of(words).finditer(text):
            around = next((it for it in plain if it.start <= found.start() < it.end), None)
            if around is None:
                return False
            words.add(names.parts(around.name)[-1])
    return True


def _any_of(words: set[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")
