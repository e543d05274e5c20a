"""Section variables, and which of them a declaration takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tracker.graphs import reachable
from tracker.lean.source.lexer import Lexed
from tracker.lean.source.passages import Passage
from tracker.lean.source.shapes import Shape


@dataclass(frozen=True, eq=False)
class Variable:
    name: str  # of an anonymous instance: its text, as `[Group G]`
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
        for binder in Shape(code, start, end).binders(start, end):
            bracket = code[binder.start]
            written = [name for name, _ in binder.names] or [_spelling(code[binder.start : binder.end])]
            if binder.type == binder.end and all(name in by_name for name in written):
                brackets |= {by_name[name]: bracket for name in written}
                continue
            passage = Passage(lexed, code, min(binder.type, binder.end - 1), binder.end - 1)
            needs = tuple(_mentioned(by_name, passage))
            for name in written:
                by_name[name] = Variable(name, bracket, passage, needs)
                if bracket == "[":
                    instances.append(by_name[name])
        return Variables(by_name, tuple(instances), self.chosen, brackets)

    def choose(self, lexed: Lexed, start: int, end: int, included: bool) -> "Variables":
        code, chosen = lexed.code, dict(self.chosen)
        for binder in Shape(code, start, end).binders(start, end):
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

    def _instance_of_type(self, text: str) -> Variable | None:
        types = ((it, it.type.code[it.type.start : it.type.end]) for it in reversed(self.instances))
        return next((it for it, written in types if _spelling(written) == text), None)


def _mentioned(by_name: Mapping[str, Variable], passage: Passage) -> Iterable[Variable]:
    heads = ((word.partition(".")[0], word) for word in passage.uses)
    return {by_name[head]: None for head, word in heads if head in by_name and passage.is_free(word)}


def _spelling(text: str) -> str:
    return " ".join(text.split()).replace("[ ", "[").replace(" ]", "]")
