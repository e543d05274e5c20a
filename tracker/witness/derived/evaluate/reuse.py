"""Computing a term once for a case, where it would be computed again and again with the same result.

In `∑ y, μ.map f {y}`, the image of the measure does not depend on `y`. And the sides of a comparison are
needed both to decide it and to steer the search.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from tracker.lean.elaborated.records import Term
from tracker.witness.derived.evaluate.context import Code, Context, Environment

_COMPUTING = ("primitive", "call", "type")
_LEAST_PARTS = 4  # looking up a shorter term costs as much as computing it
_NO_SLOT = -1


class _Outline(NamedTuple):
    term: Term  # kept, so that no other term gets its `id`
    slots: frozenset[int]  # of its variables, the bound ones too
    tags: frozenset[str]
    size: int


class Reuse:
    """For one compiler. A result serves for as long as the term's variables hold the very same objects.

    If it `joins_copies`, equal terms in different places share their result.
    """

    def __init__(self, context: Context, constants: Container[Code], *, joins_copies: bool) -> None:
        self._context, self._constants, self._joins_copies = context, constants, joins_copies
        self._loops: tuple[int, ...] = ()  # the slots of the variables around that take many values
        self._keys: dict[tuple[Term, int], object] = {}
        self._outlines: dict[int, _Outline] = {}

    def inside(self, slot: int) -> AbstractContextManager[None]:
        """While compiling what is evaluated for many values of the variable at that slot."""
        return self._with_loops((*self._loops, slot))

    def compile(self, term: Term, depth: int, plainly: Callable[[Term, int], Code]) -> Code:
        """`plainly` compiles the term itself."""
        if term[0] not in _COMPUTING:
            return plainly(term, depth)
        outline, loops = self._outline(term), self._loops
        slots = sorted(slot for slot in outline.slots if slot < depth)
        last = slots[-1] if slots else _NO_SLOT
        if loops:
            is_repeated = last < loops[-1] and (outline.size >= _LEAST_PARTS or "call" in outline.tags)
            loops = (_NO_SLOT, *(slot for slot in loops if slot <= last))
        else:
            is_repeated = not outline.tags.isdisjoint(("call", "lambda"))
        # An enclosing type depends on variables that the term does not name.
        if not is_repeated or "enclosing" in outline.tags:
            return plainly(term, depth)
        with self._with_loops(loops):
            code = plainly(term, depth)
        if code in self._constants:
            return code
        key = self._keys.setdefault((term, depth), object()) if self._joins_copies else object()
        return _remembering(self._context, key, slots, code)

    @contextmanager
    def _with_loops(self, loops: tuple[int, ...]) -> Iterator[None]:
        before, self._loops = self._loops, loops
        try:
            yield
        finally:
            self._loops = before

    def _outline(self, term: Term) -> _Outline:
        if (known := self._outlines.get(id(term))) is None:
            parts = [self._outline(part) for part in term if isinstance(part, tuple)]
            tags = frozenset(tag for tag in term[:1] if isinstance(tag, str))
            slots = frozenset(term[1:] if "variable" in tags else ())
            known = self._outlines[id(term)] = _Outline(
                term,
                slots.union(*[part.slots for part in parts]),
                tags.union(*[part.tags for part in parts]),
                1 + sum(part.size for part in parts),
            )
        return known


def _remembering(context: Context, key: object, slots: Sequence[int], code: Code) -> Code:
    def remembered(environment: Environment) -> Any:
        known: Any = context.calls.get(key)
        if known:
            earlier = known[0]
            for slot in slots:
                if environment[slot] is not earlier[slot]:
                    break
            else:
                return known[1]
        value = code(environment)
        # Whoever asks again must learn of a guess too, and near a point a value may hold only there.
        if not (context.variables or context.guessed or context.estimated):
            context.calls[key] = environment, value
        return value

    return remembered
