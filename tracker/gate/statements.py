"""Whether statements still say what they said. Like is compared with like, and the kernel knows best."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tracker.gate.records import Basis, Statement
from tracker.model import Meaning

Kind = Literal["same", "changed", "vanished", "kernel-differs", "not-comparable"]

_NAMES_SHOWN = 3
_COMPILED = "its compiled form changed"


@dataclass(frozen=True)
class Comparison:
    old: str  # the name
    new: str  # empty if it has vanished
    kind: Kind
    cause: str = ""


def compare_all(
    old: Mapping[str, Statement], new: Mapping[str, Statement], before: Basis, after: Basis
) -> Iterator[Comparison]:
    """One for each old statement. A declaration may change its name as long as it says the same."""
    spare = {name: statement for name, statement in new.items() if name not in old}
    gone = [name for name in old if name not in new]
    for name in sorted(old.keys() & new.keys()):
        if old[name].source and new[name] == Statement():
            yield Comparison(name, "", "vanished")
        else:
            yield Comparison(name, name, *compare(old[name], new[name], before, after))
    for name in gone:
        statement = old[name]
        renamed = (other for other, it in spare.items() if compare(statement, it, before, after)[0] == "same")
        if (statement.source or statement.kernel) and (other := next(renamed, "")):
            del spare[other]
            yield Comparison(name, other, "same")
        elif len(gone) == len(spare) == 1:
            (other,) = spare
            yield Comparison(name, other, "changed", f"the node now names `{other}`, a different statement")
        else:
            yield Comparison(name, "", "vanished")


def compare(old: Statement, new: Statement, before: Basis, after: Basis) -> tuple[Kind, str]:
    if not (old.source or old.kernel):
        replaced = old.dependency and (new.source or new.kernel)
        return (
            ("changed", "a declaration of the project took the dependency's place")
            if replaced
            else ("same", "")
        )
    if new.dependency:
        return "changed", "it now comes from a dependency, where it cannot be compared"
    source = (
        _difference(old.source, new.source) if before.source_algorithm == after.source_algorithm else None
    )
    kernel = (
        _difference(old.kernel, new.kernel) if before.kernel_algorithm == after.kernel_algorithm else None
    )
    if kernel is not None and not kernel:
        return "same", ""
    if kernel and before.environment == after.environment:
        return "changed", _kernel_cause(kernel, source)
    if source is None:
        return "not-comparable", ""
    if source:
        return "changed", source.describe()
    return ("kernel-differs", kernel.describe(own=_COMPILED)) if kernel else ("same", "")


@dataclass(frozen=True)
class _Difference:
    own: bool
    changed: list[str]
    added: list[str]
    dropped: list[str]

    def __bool__(self) -> bool:
        return bool(self.own or self.changed or self.added or self.dropped)

    def describe(self, own: str = "its own text changed") -> str:
        """Reaching other definitions mostly follows from an edit, so then only the edit is named."""
        edits = [own] * self.own + [f"{_listed(self.changed)} changed"] * bool(self.changed)
        added, dropped = (
            [name for name in names if not edits or (_is_own_variable(name) and not self.own)]
            for names in (self.added, self.dropped)
        )
        edits += [f"it now depends on {_listed(added)}"] * bool(added)
        edits += [f"it no longer depends on {_listed(dropped)}"] * bool(dropped)
        return ", and ".join(edits)


def _is_own_variable(name: str) -> bool:
    return name.startswith("variable ") and " (for " not in name


def _difference(old: Meaning | None, new: Meaning | None) -> _Difference | None:
    if not (old and new):
        return None
    return _Difference(
        own=old.statement != new.statement,
        changed=sorted(name for name, digest in old.parts.items() if new.parts.get(name, digest) != digest),
        added=sorted(new.parts.keys() - old.parts.keys()),
        dropped=sorted(old.parts.keys() - new.parts.keys()),
    )


def _kernel_cause(kernel: _Difference, source: _Difference | None) -> str:
    """The kernel sees that something changed. Only the source can name a variable or a notation."""
    if source is None:
        return kernel.describe(own=_COMPILED)
    if not kernel.own:
        # Its text may have been reworded as well, and definitions may differ in text alone.
        blamed = [name for name in source.changed if name in kernel.changed]
        return replace(kernel, changed=blamed or kernel.changed or source.changed).describe()
    return (
        source.describe()
        or replace(kernel, own=False).describe()
        or "Lean reads the same text differently (look at instances, `open` and imports)"
    )


def _listed(names: list[str]) -> str:
    telling = sorted(names, key=lambda name: (name.startswith("open "), " (for " in name))
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(f"`{name}`" for name in telling[:_NAMES_SHOWN]) + more
