"""Section variables, and which of them a declaration takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from tracker.graphs import reachable
from tracker.lean.source.resolve.brackets import Brackets
from tracker.lean.source.resolve.passages import Passage
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.signatures import CLOSING, OPENING

_CLOSERS = dict(zip(OPENING, CLOSING, strict=True))


@dataclass(frozen=True, eq=False)
class Variable:
    name: str  # of an anonymous instance: its text, as `[Group G]`
    offset: int
    bracket: str
    type: Passage
    needs: tuple["Variable", ...]  # those that its type mentions


@dataclass(frozen=True)
class Variables:
    """Those in force at some point."""

    by_name: Mapping[str, Variable] = field(default_factory=dict)
    instances: tuple[Variable, ...] = ()
    chosen: Mapping[Variable, bool] = field(default_factory=dict)  # true for `include`, false for `omit`
    brackets: Mapping[Variable, str] = field(default_factory=dict)  # as `variable (x)` has changed them

    def __len__(self) -> int:
        return len(self.by_name) + len(self.instances) + len(self.chosen)

    def declare(self, lexed: Lexed, start: int, end: int) -> "Variables":
        code = lexed.code
        by_name, instances, brackets = dict(self.by_name), list(self.instances), dict(self.brackets)
        for binder in Brackets(code, start, end).binders(start, end):
            bracket = code[binder.start]
            written = dict(binder.names) or {_spelling(code[binder.start : binder.end]): binder.start}
            if binder.type == binder.end and all(name in by_name for name in written):
                brackets |= {by_name[name]: bracket for name in written}
                continue
            passage = Passage(lexed, code, min(binder.type, binder.end - 1), binder.end - 1)
            needs = tuple(_mentioned(by_name, passage))
            for name, offset in written.items():
                by_name[name] = Variable(name, offset, bracket, passage, needs)
                if bracket == "[":
                    instances.append(by_name[name])
        return Variables(by_name, tuple(instances), self.chosen, brackets)

    def choose(self, lexed: Lexed, start: int, end: int, included: bool) -> "Variables":
        code, chosen = lexed.code, dict(self.chosen)
        for binder in Brackets(code, start, end).binders(start, end):
            text = _spelling(code[binder.start : binder.end])
            if variable := self.by_name.get(text) or self._instance_of_type(text[1:-1]):
                chosen[variable] = included
        return replace(self, chosen=chosen)

    def taken(self, mentioned: Iterable[str], *, theorem: bool) -> list[Variable]:
        """Those mentioned or included, all that they need, and the instances that speak only of these."""
        named = [self.by_name[name] for name in mentioned if name in self.by_name]
        chosen = self.chosen if theorem else {}
        named += [variable for variable, included in chosen.items() if included]
        taken = dict.fromkeys(reachable(named, lambda variable: variable.needs))
        for instance in self.instances:
            if chosen.get(instance, True) and all(need in taken for need in instance.needs):
                taken[instance] = None
        return list(taken)

    def binders(self, passage: Passage, *, theorem: bool) -> list[str]:
        """Those that the declaration may take, as a reader would see them in its signature.

        Only Lean knows which instances a notation or a unification brings in, so all are given.
        """
        end = passage.signature.body if theorem else passage.end
        heads = (
            (word.partition(".")[0], at) for word, uses in passage.uses.items() for at in uses if at < end
        )
        mentioned = {head for head, at in heads if head in self.by_name and passage.is_free_at(head, at)}
        mentioned.update(it.name for it in self.instances if self.chosen.get(it, True) or not theorem)
        taken = sorted(self.taken(mentioned, theorem=theorem), key=lambda it: it.offset)
        binders = []
        for (type_, bracket), group in groupby(
            taken, lambda it: (it.type, self.brackets.get(it, it.bracket))
        ):
            named = " ".join(it.name for it in group if it.name[0] != "[")
            written = " ".join(type_.lexed.text[type_.start : type_.end].split())
            binders.append(
                f"{bracket}{' : '.join(filter(None, (named, written)))}{_CLOSERS.get(bracket, '')}"
            )
        return binders

    def _instance_of_type(self, text: str) -> Variable | None:
        types = ((it, it.type.code[it.type.start : it.type.end]) for it in reversed(self.instances))
        return next((it for it, written in types if _spelling(written) == text), None)


def _mentioned(by_name: Mapping[str, Variable], passage: Passage) -> Iterable[Variable]:
    heads = ((word.partition(".")[0], word) for word in passage.uses)
    return {by_name[head]: None for head, word in heads if head in by_name and passage.is_free(word)}


def _spelling(text: str) -> str:
    return " ".join(text.split()).replace("[ ", "[").replace(" ]", "]")
