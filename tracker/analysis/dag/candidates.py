"""The declarations that an unstated node most likely means, by the words of their names. Only a guess."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from math import fsum, log
from typing import NamedTuple

from tracker.analysis.status.declarations import Declarations
from tracker.model import Declaration, Node

_SHOWN = 3
_LIKELY = 0.6  # of the words' weight, that the two names must share
_MAX_WITH_A_WORD = 2000  # a word that more names have tells nothing
_KIND_PREFIX = re.compile(r"(?i)^(?:lem|lemma|thm|theorem|def|defn|definition|prop|cor|corollary)[:_-]\s*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]")


class Candidate(NamedTuple):
    name: str
    likeness: float  # 1 for the same words


class Candidates:
    def __init__(self, declarations: Declarations, named: set[str]) -> None:
        """`named` has the keys that nodes already name."""
        self._declarations = declarations
        self._named = named
        self._weight = cache(self._weight_of)

    def of(self, node: Node, missing: str = "") -> list[Candidate]:
        """Best first: for a Lean name that does not exist, or else for the node's id and title."""
        plan = node.plan
        texts = (
            [missing.rpartition(".")[2], missing] if missing else [_KIND_PREFIX.sub("", plan.id), plan.title]
        )
        found: dict[str, float] = {}
        for text in filter(None, texts):
            words = _words(text)
            sharing = (self._by_word.get(word, []) for word in words)
            for it in {
                it.key: it for some in sharing if len(some) <= _MAX_WITH_A_WORD for it in some
            }.values():
                if missing or (it.kind in ("theorem", "axiom")) != (plan.role == "definition"):
                    likeness = max(
                        self._likeness(words, _words(name)) for name in (it.name, it.name.rpartition(".")[2])
                    )
                    if missing and likeness > _LIKELY / 3:  # a slip of the keys spoils a whole word
                        likeness = max(likeness, SequenceMatcher(None, missing, it.name).ratio() ** 3)
                    found[it.name] = max(found.get(it.name, 0), likeness + (it.name == text))
        best = sorted(found.items(), key=lambda it: (-it[1], it[0]))[:_SHOWN]
        return [Candidate(*it) for it in best if it[1] >= _LIKELY]

    def _likeness(self, one: frozenset[str], other: frozenset[str]) -> float:
        return fsum(map(self._weight, one & other)) / fsum(map(self._weight, one | other))

    def _weight_of(self, word: str) -> float:
        """Rare words weigh more."""
        return log(2 + len(self._free) / (1 + len(self._by_word.get(word, ()))))

    @cached_property
    def _free(self) -> list[Declaration]:
        listed = self._declarations.listed()
        return [it for it in listed if it.key not in self._named and not it.test and it.kind != "example"]

    @cached_property
    def _by_word(self) -> dict[str, list[Declaration]]:
        by_word = defaultdict(list)
        for declaration in self._free:
            for word in _words(declaration.name):
                by_word[word].append(declaration)
        return by_word


@lru_cache(maxsize=2**15)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD.findall(name))
