"""Whether statements still say what they said. Like is compared with like, and the kernel knows best."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tracker.gate.records import Basis, NamedStatement
from tracker.lean.fingerprints import Fingerprint
from tracker.lean.kernel.digests import FIRST_ALGORITHM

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
    old: Mapping[str, NamedStatement], new: Mapping[str, NamedStatement], before: Basis, after: Basis
) -> Iterator[Comparison]:
    """One for each old statement. A declaration may change its name as long as it says the same."""
    spare = {name: statement for name, statement in new.items() if name not in old}
    gone = [name for name in old if name not in new]
    for name in sorted(old.keys() & new.keys()):
        if old[name].source and new[name] == NamedStatement():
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


def compare(old: NamedStatement, new: NamedStatement, before: Basis, after: Basis) -> tuple[Kind, str]:
    """`kernel-differs` is a change that the new toolchain or manifest made, and no edit of the project."""
    if not old.source and (old.dependency or not old.kernel):
        if old.dependency and not new.dependency and (new.source or new.kernel):
            return "changed", "a declaration of the project took the dependency's place"
        if not (old.kernel and new.kernel):
            return "same", ""
    elif new.dependency:
        return "changed", "it now comes from a dependency, where it cannot be compared"

    def compare_sources() -> _Difference | None:
        is_comparable = before.source_algorithm == after.source_algorithm
        return _difference(old.source, new.source) if is_comparable else None

    if not (old.kernel and new.kernel and before.kernel_algorithm == after.kernel_algorithm):
        if (source := compare_sources()) is None:
            return "not-comparable", ""
        return ("changed", source.describe()) if source else ("same", "")
    kernel = _between(old.kernel, new.kernel)
    # From the second algorithm on, a part comes or goes by itself only where an instance is renamed.
    if not (kernel if after.kernel_algorithm == FIRST_ALGORITHM else kernel.is_edit):
        return "same", ""
    source = compare_sources()
    edits = _Difference(False, [], [], []) if source is None else _reached_by(kernel, source)
    # A new `open` seldom changes a meaning, so the lock may have lacked it for long.
    is_edited = edits.own or any(not name.startswith("open ") for name in edits.names)
    kind: Kind = "changed" if is_edited or before.environment == after.environment else "kernel-differs"
    then, now = old.kernel.foreign_parts, new.kernel.foreign_parts
    if changed := sorted(name for name, digest in now.items() if then.get(name, digest) != digest):
        # All that leads to them has another digest too, so only the source can tell what else was edited.
        cause = f"the meaning of {listed(changed)} changed in a dependency"
        cause = f"{edits.describe()}, and {cause}" if is_edited else cause
    else:
        cause = _kernel_cause(kernel, source)
    if not is_edited and (added := sorted(name for name in now if name not in then)):
        cause += f"; it now uses {listed(added)} of a dependency"
    return kind, cause


def edited_parts(old: NamedStatement, new: NamedStatement) -> list[str]:
    """The names of what both reach, and that differs."""
    found = _difference(old.kernel, new.kernel) or _difference(old.source, new.source)
    return found.changed if found else []


@dataclass(frozen=True)
class _Difference:
    own: bool
    changed: list[str]
    added: list[str]
    dropped: list[str]
    reached: Collection[str] = ()  # on either side

    @property
    def names(self) -> list[str]:
        return [*self.changed, *self.added, *self.dropped]

    @property
    def is_edit(self) -> bool:
        return self.own or bool(self.changed)

    def __bool__(self) -> bool:
        return bool(self.own or self.changed or self.added or self.dropped)

    def describe(self, own: str = "its own text changed") -> str:
        """Reaching other definitions mostly follows from an edit, so then only the edit is named."""
        edits = [own] * self.own + [f"{listed(self.changed)} changed"] * bool(self.changed)
        added, dropped = (
            [name for name in names if not edits or (_is_own_variable(name) and not self.own)]
            for names in (self.added, self.dropped)
        )
        edits += [f"it now depends on {listed(added)}"] * bool(added)
        edits += [f"it no longer depends on {listed(dropped)}"] * bool(dropped)
        return ", and ".join(edits)


def _is_own_variable(name: str) -> bool:
    return name.startswith("variable ") and " (for " not in name


def _difference(old: Fingerprint | None, new: Fingerprint | None) -> _Difference | None:
    return _between(old, new) if old and new else None


def _between(old: Fingerprint, new: Fingerprint) -> _Difference:
    then, now = ({}, {}) if old.whole == new.whole else (old.parts, new.parts)
    return _Difference(
        own=old.statement != new.statement,
        changed=sorted(name for name, digest in then.items() if now.get(name, digest) != digest),
        added=sorted(now.keys() - then.keys()),
        dropped=sorted(then.keys() - now.keys()),
        reached=then.keys() | now.keys(),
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
        _reached_by(kernel, source).describe()
        or replace(kernel, own=False).describe()
        or "Lean reads the same text differently (look at instances, notation, `open` and imports)"
    )


def _reached_by(kernel: _Difference, source: _Difference) -> _Difference:
    """The source takes in every definition that might be meant, and the kernel knows which are."""

    def is_reached(name: str) -> bool:
        owner = name.rpartition(" (for ")[2].removesuffix(")") if " (for " in name else name
        return " " in owner or owner in kernel.reached

    changed, added, dropped = (
        list(filter(is_reached, names)) for names in (source.changed, source.added, source.dropped)
    )
    return _Difference(source.own, changed, added, dropped)


def listed(names: list[str]) -> str:
    """The first few in backticks, and the count of the others."""
    telling = sorted(names, key=lambda name: (name.startswith("open "), " (for " in name))
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(f"`{name}`" for name in telling[:_NAMES_SHOWN]) + more
