"""The one place where evidence about a declaration becomes a status."""

from collections.abc import Sequence

from tracker.lean.kernel.records import UNSAFE, Constant, Foreign, Reach
from tracker.lean.lake.log import Message
from tracker.lean.source.records import SourceDeclaration, SourceFile
from tracker.model import Declaration, Doubt, Status
from tracker.project import SORRY_AXIOM, Config

Reached = tuple[tuple[str, ...], tuple[str, ...]]  # axioms, and the keys of the uses that lead to them

_REASONS = {
    Doubt.NOT_BUILT: "Lean has not confirmed it; run `obligations build`",
    Doubt.STALE: "it, or something that it imports, changed since the build; run `obligations build`",
    Doubt.AFTER_EXIT: "it follows `#exit`, so Lean never reads it",
    Doubt.NOT_PRODUCED: "its file compiled, but Lean did not produce this declaration",
}
_HARMLESS = (Doubt.NOT_BUILT, Doubt.STALE, Doubt.UNSAFE)


def status_of(
    *, broken: bool, hole: bool, axioms: Sequence[str], extra: Sequence[str], confirmed: bool
) -> Status:
    if broken:
        return Status.BROKEN
    if hole:
        return Status.OPEN
    if SORRY_AXIOM in axioms:
        return Status.CONDITIONAL
    if extra:
        return Status.AXIOMATIC
    return Status.PROVED if confirmed else Status.UNCHECKED


def needs_attention(declaration: Declaration) -> bool:
    """Whether it is unchecked for a reason that building will not remove."""
    return declaration.status == Status.UNCHECKED and declaration.doubt not in _HARMLESS


def is_unfinished(declaration: Declaration) -> bool:
    """`unsafe` code is no open work, even where it reaches the compiler's own axioms."""
    if declaration.status == Status.AXIOMATIC:
        return declaration.doubt != Doubt.UNSAFE
    return declaration.status not in (Status.PROVED, Status.UNCHECKED) or needs_attention(declaration)


def extra_axioms(axioms: Sequence[str], config: Config) -> tuple[str, ...]:
    return tuple(axiom for axiom in axioms if axiom != SORRY_AXIOM and not config.allows(axiom))


def own_axioms(written: SourceDeclaration, messages: Sequence[Message]) -> set[str]:
    """The axioms that the source and the log show a declaration to bring in itself."""
    axioms = {written.name} if written.kind == "axiom" else set()
    if written.native:  # spelled as Lean spells it, so that the same globs allow it
        axioms.add(f"{written.name}._native.native_decide.ax_1")
    if written.holes or written.wanted or messages:  # Lean replaces a failed proof by a hole
        axioms.add(SORRY_AXIOM)
    return axioms


def from_source(
    written: SourceDeclaration,
    position: int,
    source: SourceFile,
    messages: Sequence[Message],
    reached: Reached,
    doubt: Doubt,
    config: Config,
) -> Declaration:
    error = next((message for message in messages if message.error), None)
    holes = written.holes or ((written.line,) if written.wanted or any(it.sorry for it in messages) else ())
    axioms, leads = reached
    extra = extra_axioms(axioms, config)
    doubt = Doubt.OTHER if error else Doubt.AFTER_EXIT if written.after_exit else doubt
    return Declaration(
        name=written.name,
        module=source.module,
        file=source.file,
        line=written.line,
        end_line=written.end_line,
        kind=written.kind,
        status=status_of(broken=bool(error), hole=bool(holes), axioms=axioms, extra=extra, confirmed=False),
        evidence="log" if messages else "source",
        axioms=axioms,
        extra_axioms=extra,
        holes=holes,
        rests_on=leads,
        reason=error.text if error else _REASONS[doubt],
        doubt=doubt,
        private=written.private,
        test=source.test,
        position=position,
        span=written.span,
    )


def from_kernel(
    constant: Constant,
    source: SourceFile,
    config: Config,
    scanned: tuple[SourceDeclaration, int] | None = None,
) -> Declaration:
    place = constant.range
    declaration = _compiled(
        constant.name, source.module, constant.kind, constant.hole, constant.reach, config
    )
    declaration.file, declaration.test = source.file, source.test
    declaration.line, declaration.end_line = (place.line, place.end_line) if place else (1, 1)
    declaration.private = bool(constant.raw_name)
    declaration.rests_on = constant.leads
    if scanned:
        written, declaration.position = scanned
        declaration.kind, declaration.span = written.kind, written.span
        declaration.holes = written.holes if constant.hole else ()
    return declaration


def from_dependency(name: str, foreign: Foreign, config: Config) -> Declaration:
    key = f"{foreign.module}:{name}"
    holes = foreign.reach.foreign_holes
    declaration = _compiled(name, foreign.module, foreign.kind, key in holes, foreign.reach, config)
    declaration.rests_on = tuple(hole for hole in holes if hole != key)
    return declaration


def _compiled(name: str, module: str, kind: str, hole: bool, reach: Reach, config: Config) -> Declaration:
    extra = extra_axioms(reach.axioms, config)
    return Declaration(
        name=name,
        module=module,
        file="",
        line=0,
        end_line=0,
        kind=kind,
        status=status_of(
            broken=False, hole=hole, axioms=reach.axioms, extra=extra, confirmed=not reach.doubts
        ),
        evidence="kernel",
        axioms=reach.axioms,
        extra_axioms=extra,
        reason=reach.doubts[0] if reach.doubts else "",
        doubt=Doubt.UNSAFE if reach.doubts == (UNSAFE,) else Doubt.OTHER if reach.doubts else Doubt.NONE,
    )
