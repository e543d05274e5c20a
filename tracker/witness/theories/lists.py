"""Lists and arrays, as tuples."""

from collections.abc import Sequence
from itertools import combinations, groupby, islice, pairwise, permutations, product
from typing import Any

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Function
from tracker.witness.derived.evaluate.ranges import Finder, RangeAnalysis
from tracker.witness.derived.evaluate.showing import argument
from tracker.witness.derived.evaluate.source import Source
from tracker.witness.derived.evaluate.syntax import role
from tracker.witness.derived.evaluate.theory import Layout, Theory
from tracker.witness.derived.evaluate.truth import FALSE, LIKELY, TRUE, UNKNOWN, decide, every, some, truth
from tracker.witness.derived.evaluate.types import MAX_LISTED, Range, Type
from tracker.witness.theories.sequences import SHORT, draw_entries, draw_exactly

List = tuple[Any, ...]

_MAX_WRITTEN_OUT, _MAX_RUNS = 24, 4  # a longer list of so few runs is shown by its runs

theory = Theory(
    shapes={
        "Nat → List": "List.range List.finRange",
        "Type List → Nat": "List.length",
        "Type List → List": "List.reverse List.dedup",
        "Type List List → List": "List.append",
        "Type List Fin → _": "List.get",
        "Type List Nat → Option": "List.get?Internal",
        "Type List Nat _ → List": "List.set",
        "Type List _ → List": "List.concat",
        "Type Array Array → Array": "Array.append",
        "Type Array Nat Nat → Array": "Array.extract",
        "Type Array Nat _ → _": "Array.getD",
        "Type Nat List → List": "List.take List.drop",
        "Type Nat _ → List": "List.replicate",
        "Type Function List → List": "List.filter",
        "Type Type Function List → List": "List.map",
        "Type Type Function _ List → _": "List.foldr List.foldl",
        "Type _ List → Prop": "List.Mem",
        "Type Function List → Prop": "List.Pairwise List.IsChain",
        "Type List List → Prop": "List.Perm List.Sublist List.IsPrefix List.IsSuffix List.IsInfix",
    }
)


class Collections(Type):
    """Any type whose values are held as the tuples of their entries. `plural` is what they are called."""

    def __init__(self, name: str, plural: str, entry: Type) -> None:
        super().__init__(entry.context, name)
        self.plural, self.entry = plural, entry

    def of_entries(self, entries: Sequence[Any]) -> List:
        return tuple(entries)

    def samples(self) -> list[Any]:
        entries = self.of_entries(self.entry.samples()[:3])
        return [value for length in range(4) for value in permutations(entries, length)]

    def _draw(self, source: Source, span: Range, nesting: int) -> List:
        source.bounds.add(f"{self.plural} of up to {SHORT} entries")
        length = source.count(0, SHORT >> nesting)
        return self.of_entries([self.entry.draw(source, span, nesting + 1) for _ in range(length)])


class Lists(Collections):
    def __init__(self, name: str, plural: str, entry: Type) -> None:
        super().__init__(name, plural, entry)
        self.is_plain = entry.is_plain

    def equal(self, a: List, b: List) -> int:
        self.context.spend(len(a) >> 2)
        return every(map(self.entry.equal, a, b)) if len(a) == len(b) else FALSE

    def show(self, value: List) -> str:
        texts = [self.entry.show(entry) for entry in value]
        runs = [(text, len(list(run))) for text, run in groupby(texts)]
        if len(texts) > _MAX_WRITTEN_OUT and len(runs) <= _MAX_RUNS:
            return " ++ ".join(f"{self.name}.replicate {count} {argument(text)}" for text, count in runs)
        return f"{'#' * (self.name == 'Array')}[{', '.join(texts)}]"

    def _draw(self, source: Source, span: Range, nesting: int) -> List:
        bound = f"{self.plural} of up to {{}} entries"
        return tuple(draw_entries(bound, self.entry, source, span, nesting))


class Vectors(Lists):
    def __init__(self, entry: Type, length: int) -> None:
        super().__init__("Vector", "vectors", entry)
        self.length = length

    def elements(self) -> list[Any] | None:
        entries = self.entry.elements() if self.length else ()
        if entries is None or self.length > 16 or len(entries) ** self.length > MAX_LISTED:
            return None
        self.context.spend(len(entries) ** self.length)
        return list(product(entries, repeat=self.length))

    def samples(self) -> list[Any]:
        self.context.spend(self.length)
        return list(islice(product(self.entry.samples()[:3], repeat=self.length), 20))

    def show(self, value: List) -> str:
        return f"#v[{', '.join(map(self.entry.show, value))}]"

    def _draw(self, source: Source, span: Range, nesting: int) -> List:
        return tuple(draw_exactly(self.entry, self.length, source, span, nesting))


def _cons(context: Context, head: Any, tail: List) -> List:
    context.spend(len(tail) >> 6)
    return head, *tail


def _uncons(context: Context, entries: List) -> tuple[Any, ...]:
    context.spend(len(entries) >> 6)
    return (1, entries[0], entries[1:]) if entries else (0,)


theory.type(
    "List",
    "List",
    lambda _, entry: Lists("List", "lists", entry),
    layout=Layout([lambda _: (), _cons], _uncons),
)
theory.type("Array", "List", lambda _, entry: Lists("Array", "arrays", entry))
theory.type("Vector", "Array", lambda _, entry, length: Vectors(entry, length))


def integers_between(context: Context, start: int, stop: int) -> List:
    context.spend(max(stop - start, 0) // 2)
    return tuple(range(start, stop))


def contains(of: Type, entries: List, entry: Any) -> int:
    if of.is_plain:
        of.context.spend(len(entries) >> 5)
        return truth(entry in entries)
    return some(of.equal(entry, other) for other in _paid(of.context, entries))


def same_entries(of: Type, left: List, right: List) -> int:
    """In any order."""
    if len(left) != len(right):
        return FALSE
    of.context.spend(len(left) ** 2 >> 3)
    rest, known = list(right), TRUE
    for entry in left:
        matches = [of.equal(entry, other) for other in rest]
        if (best := max(matches)) < LIKELY:
            return FALSE if best == FALSE and known == TRUE else UNKNOWN
        known = min(known, best)
        del rest[matches.index(best)]
    return known


def _paid(context: Context, entries: List) -> List:
    context.spend(1 + len(entries))
    return entries


def _append(context: Context, left: List, right: List) -> List:
    context.spend(1 + (len(left) + len(right) >> 4))
    return left + right


def _set(context: Context, entries: List, at: int, entry: Any) -> List:
    context.spend(1 + (len(entries) >> 6))
    return (*entries[:at], entry, *entries[at + 1 :]) if at < len(entries) else entries


def _extract(context: Context, entries: List, start: int, stop: int) -> List:
    context.spend(1 + (len(entries) >> 7))
    return entries[start:stop]


def _replicate(context: Context, count: int, entry: Any) -> List:
    context.spend(1 + (count >> 3))
    return (entry,) * count


def _foldr(context: Context, step: Function, result: Any, entries: List) -> Any:
    for entry in reversed(_paid(context, entries)):
        result = step(entry)(result)
    return result


def _foldl(context: Context, step: Function, result: Any, entries: List) -> Any:
    for entry in _paid(context, entries):
        result = step(result)(entry)
    return result


def _pairwise(context: Context, related: Function, entries: List) -> int:
    context.spend(len(entries) ** 2 // 2)
    return every(related(a)(b) for a, b in combinations(entries, 2))


def _is_chain(context: Context, related: Function, entries: List) -> int:
    return every(related(a)(b) for a, b in pairwise(_paid(context, entries)))


def _without_repeats(of: Type, entries: List) -> List:
    """Keeps the last of each, as `List.dedup` does."""
    if of.is_plain:
        return tuple(dict.fromkeys(reversed(_paid(of.context, entries))))[::-1]
    return tuple(
        entry for at, entry in enumerate(entries) if not decide(contains(of, entries[at + 1 :], entry))
    )


def _is_sublist(of: Type, short: List, long: List) -> int:
    rest = iter(_paid(of.context, long))
    return truth(all(any(decide(of.equal(entry, other)) for other in rest) for entry in short))


def _is_prefix(of: Type, short: List, long: List) -> int:
    return every(map(of.equal, _paid(of.context, short), long)) if len(short) <= len(long) else FALSE


def _is_infix(of: Type, short: List, long: List) -> int:
    return some(_is_prefix(of, short, long[at:]) for at in range(len(long) + 1))


theory.define_pure("List.length", len)
theory.define("List.append, Array.append", _append)
theory.define("List.concat", lambda context, entries, last: _append(context, entries, (last,)))
theory.define("List.set", _set)
theory.define("Array.extract", _extract)
theory.define_pure("Array.getD", lambda entries, at, default: entries[at] if at < len(entries) else default)
theory.define_pure("List.get?Internal", lambda entries, at: (1, entries[at]) if at < len(entries) else (0,))
theory.define("List.reverse", lambda context, entries: _paid(context, entries)[::-1])
theory.define_pure("List.get", lambda entries, at: entries[at])
theory.define_pure("List.take", lambda count, entries: entries[:count])
theory.define_pure("List.drop", lambda count, entries: entries[count:])
theory.define("List.replicate", _replicate)
theory.define(
    "List.map", lambda context, function, entries: tuple([function(x) for x in _paid(context, entries)])
)
theory.define(
    "List.filter", lambda context, keeps, entries: tuple([x for x in _paid(context, entries) if keeps(x)])
)
theory.define("List.foldr", _foldr)
theory.define("List.foldl", _foldl)
theory.define(
    "List.range, List.finRange",
    lambda context, stop: integers_between(context, 0, stop),
    "below",
    python="range({0})",
)
theory.define("List.Pairwise", _pairwise)
theory.define("List.IsChain", _is_chain)
# These pay through the type that they are given.
theory.define_pure(
    "List.Mem", lambda of, entry, entries: contains(of, entries, entry), "is in", given="types"
)
theory.define_pure("List.dedup", _without_repeats, given="types")
theory.define_pure("List.Perm", same_entries, given="types")
theory.define_pure("List.Sublist", _is_sublist, given="types")
theory.define_pure("List.IsPrefix", _is_prefix, given="types")
theory.define_pure(
    "List.IsSuffix", lambda of, short, long: _is_prefix(of, short[::-1], long[::-1]), given="types"
)
theory.define_pure("List.IsInfix", _is_infix, given="types")


def _among_entries(analysis: RangeAnalysis, atom: Term, holds: bool, depth: int) -> Finder | None:
    """From `x ∈ entries`, for any collection."""
    if not (holds and role(atom) in ("is in", "contains")):
        return None
    entry, whole = atom[-2:] if role(atom) == "is in" else atom[:-3:-1]
    if entry == analysis.variable and (entries := analysis.fixed(whole, depth)):
        return lambda environment: Range(points=entries(environment))
    return None


theory.range_rules.append(_among_entries)
