"""One module's declarations, with what the source and the kernel say of each put together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tracker.analysis.status import verdicts
from tracker.lean.kernel.records import Constant
from tracker.lean.lake.log import Message
from tracker.lean.source.records import SourceDeclaration, SourceFile
from tracker.model import Declaration, Status
from tracker.project import Config

Taint = tuple[tuple[str, ...], tuple[str, ...]]  # the axioms reached, and the keys that lead to them


@dataclass(slots=True)
class ModuleTable:
    listed: dict[str, Declaration] = field(default_factory=dict)  # by name
    names: list[str] = field(default_factory=list)  # by position in the source
    positions: dict[str, int] = field(default_factory=dict)

    def add(self, declaration: Declaration, position: int) -> None:
        self.positions[declaration.name] = position
        # An example is nobody's dependency, so it matters only as work to be done.
        if declaration.kind != "example" or declaration.status in (Status.OPEN, Status.BROKEN):
            self.listed[declaration.name] = declaration


def source_table(
    source: SourceFile,
    written: list[SourceDeclaration],
    messages: Mapping[int | None, Sequence[Message]],
    taints: Mapping[int, Taint],
    reason: str,
    config: Config,
) -> ModuleTable:
    table = ModuleTable(names=[it.name for it in written])
    for position, one in enumerate(written):
        axioms, leads = taints.get(position, ((), ()))
        declaration = verdicts.from_source(one, source, messages.get(position, ()), axioms, reason, config)
        declaration.rests_on = leads
        table.add(declaration, position)
    return table


def kernel_table(
    source: SourceFile, written: list[SourceDeclaration], constants: dict[str, Constant], config: Config
) -> ModuleTable:
    """The kernel decides names and statuses. The source adds what never reached the kernel."""
    by_place = {(it.range.line, it.range.column): it for it in constants.values() if it.written and it.range}
    table = ModuleTable()
    for position, one in enumerate(written):
        constant = _compiled_as(one, constants.get(one.name), by_place.get((one.line, one.column)))
        table.names.append(constant.name if constant else one.name)
        if constant and not one.wanted:
            table.add(verdicts.from_kernel(constant, one, source, config), position)
        elif one.wanted or one.name not in constants:
            axioms = tuple(sorted(verdicts.own_axioms(one, ())))
            table.add(verdicts.from_source(one, source, (), axioms, verdicts.NOT_PRODUCED, config), position)
    for constant in constants.values():
        if constant.name not in table.listed and _stands_alone(constant):
            table.listed[constant.name] = verdicts.from_kernel(constant, None, source, config)
    table.listed = dict(sorted(table.listed.items(), key=lambda entry: entry[1].line))
    return table


def _compiled_as(
    written: SourceDeclaration, named: Constant | None, placed: Constant | None
) -> Constant | None:
    if written.kind == "example":
        return None
    if named and not written.anonymous:
        if named.range is None and not written.after_exit:
            return named
        if named.range and written.start_line <= named.range.line <= written.end_line:
            return named
    return placed


def _stands_alone(constant: Constant) -> bool:
    """Whether a constant that the scanner did not see is a declaration all the same."""
    if constant.owner:
        return False
    generated_theorem = constant.kind == "theorem" and constant.range is not None
    return constant.written or generated_theorem or constant.hole or constant.kind == "axiom"
