"""Lists, as tuples. An array, a multiset and a finite set are each held as a list."""

from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any

from tracker.witness.derived.evaluate.primitives.table import define
from tracker.witness.derived.evaluate.truth import FALSE, TRUE, decide, every, some, truth
from tracker.witness.derived.evaluate.types import Type, same_entries
from tracker.witness.numbers.meter import spend

List = tuple[Any, ...]
Function = Callable[[Any], Any]


def _paid(entries: List) -> List:
    spend(1 + len(entries))
    return entries


def _range(start: int, stop: int) -> List:
    spend(max(stop - start, 0) // 2)
    return tuple(range(start, stop))


def _append(left: List, right: List) -> List:
    spend(1 + (len(left) + len(right) >> 4))
    return left + right


def _replicate(count: int, entry: Any) -> List:
    spend(count)
    return (entry,) * count


def _foldr(step: Function, result: Any, entries: List) -> Any:
    for entry in reversed(_paid(entries)):
        result = step(entry)(result)
    return result


def _foldl(step: Function, result: Any, entries: List) -> Any:
    for entry in _paid(entries):
        result = step(result)(entry)
    return result


def _contains(of: Type, entries: List, entry: Any) -> int:
    if of.is_plain:
        spend(len(entries) >> 5)
        return truth(entry in entries)
    return some(of.equal(entry, it) for it in _paid(entries))


def _pairwise(related: Function, entries: List) -> int:
    spend(len(entries) ** 2 // 2)
    return every(related(a)(b) for a, b in combinations(entries, 2))


def _without_repeats(of: Type, entries: List) -> List:
    """Keeps the last of each, as `List.dedup` does."""
    if of.is_plain:
        return tuple(dict.fromkeys(reversed(_paid(entries))))[::-1]
    return tuple(it for at, it in enumerate(entries) if not decide(_contains(of, entries[at + 1 :], it)))


def _is_sublist(of: Type, short: List, long: List) -> int:
    rest = iter(_paid(long))
    return truth(all(any(decide(of.equal(entry, it)) for it in rest) for entry in short))


def _is_prefix(of: Type, short: List, long: List) -> int:
    return every(map(of.equal, _paid(short), long)) if len(short) <= len(long) else FALSE


define("List.length", len)
define("List.append", _append)
define("List.reverse", lambda entries: _paid(entries)[::-1])
define("List.get", lambda entries, at: entries[at])
define("List.take", lambda count, entries: entries[:count])
define("List.drop", lambda count, entries: entries[count:])
define("List.replicate", _replicate)
define("List.map", lambda function, entries: tuple([function(it) for it in _paid(entries)]))
define("List.filter", lambda keeps, entries: tuple([it for it in _paid(entries) if keeps(it)]))
define("List.foldr", _foldr)
define("List.foldl", _foldl)
define("List.range, List.finRange, Finset.range", lambda stop: _range(0, stop), "below")
define("Finset.Icc Nat, Finset.Icc Int", lambda low, high: _range(low, high + 1), "up to")
define("Finset.Ico Nat, Finset.Ico Int", _range, "below")
define("Finset.Ioc Nat, Finset.Ioc Int", lambda low, high: _range(low + 1, high + 1), "up to")
define("Finset.Ioo Nat, Finset.Ioo Int", lambda low, high: _range(low + 1, high), "below")
define("List.Mem", lambda of, entry, entries: _contains(of, entries, entry), "in list", typed=True)
define("Multiset.Mem", _contains, "contains", typed=True)
define("List.Pairwise", _pairwise)
define("List.IsChain", lambda related, entries: every(related(a)(b) for a, b in pairwise(_paid(entries))))
define("List.dedup", _without_repeats, typed=True)
define("List.Perm", same_entries, typed=True)
define("List.Sublist", _is_sublist, typed=True)
define("List.IsPrefix", _is_prefix, typed=True)
define("List.IsSuffix", lambda of, short, long: _is_prefix(of, short[::-1], long[::-1]), typed=True)
define(
    "List.IsInfix",
    lambda of, short, long: some(_is_prefix(of, short, long[at:]) for at in range(len(long) + 1)),
    typed=True,
)
# Any two `Fintype` instances of a type are equal, so these need not look at the instance.
define("Finset.univ", lambda of: tuple(of.listed()), typed=True)
define("Fintype.card, Nat.card", lambda of: len(of.listed()), typed=True)
define("ENat.card", lambda of: (1, len(of.listed())), typed=True)
define("Finite", lambda of: FALSE if of.is_infinite else of.listed() is not None and TRUE, typed=True)
