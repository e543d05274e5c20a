"""`attempt`: tactics on the holes."""

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from tracker.analysis.tasks.attempts import Attempt, store_attempts
from tracker.commands.proving.session import open_bench
from tracker.files import code_digest, digest
from tracker.lean.elaborated.attempting import Hole, Holes, try_tactics
from tracker.lean.elaborated.compiling import Source
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.options import lean_options
from tracker.lean.lake.run import Lake
from tracker.lean.source.excerpts import with_named_examples, with_options
from tracker.model import Declaration, Status
from tracker.proving.applying import judge_answer
from tracker.proving.problems import scanned_name
from tracker.proving.records import Answer, Reason
from tracker.proving.targets import find_targets
from tracker.workspace import Workspace

if TYPE_CHECKING:
    from tracker.cluster import Cluster

# A tactic that the project does not import fails at once. The slowest are last.
TACTICS = (
    *("rfl", "decide", "omega", "simp", "norm_num", "positivity", "linarith", "grind", "aesop"),
    *("decide +kernel", "exact?"),
)
TACTIC_SECONDS = 20
_TRIED = "attempted-holes"
_IS_DATA = Reason("data", "it stands for data, which a person must choose")
_NOT_PLAIN = Reason("not-tried", "it is no plain `sorry`")
_NOT_CLOSED = Reason("not-closed", "no tactic closes it")

_Closed = list[tuple[Declaration, list[Hole]]]  # each with the proofs of all its holes


@dataclass(frozen=True)
class TacticOptions:
    tactics: Sequence[str] = TACTICS
    seconds: int = TACTIC_SECONDS
    apply: bool = False
    jobs: int | None = None
    force: bool = False  # also tries what the same tactics have been tried on
    cluster: "Cluster | None" = None


@dataclass
class Attempts:
    results: list[Attempt] = field(default_factory=list)
    applied: list[str] = field(default_factory=list)  # names
    warnings: list[str] = field(default_factory=list)
    runs: int = 0  # of provers

    def kept_apart(self, declaration: Declaration) -> None:
        self.warnings.append(f"{declaration.file}: not changed, since its proofs belong in solution files")


def open_declarations(workspace: Workspace, names: Sequence[str]) -> list[Declaration]:
    """Those named, else those of every task to prove."""
    if names:
        found = [it.declaration for name in names for it in find_targets(workspace, name)]
    else:
        snapshot = workspace.snapshot_without_texts
        keys = (
            it.declarations or snapshot.nodes[it.node].declarations
            for it in snapshot.tasks
            if it.action == "prove"
        )
        found = [snapshot.declarations[key] for some in keys for key in some]
    return list({it.key: it for it in found if it.status == Status.OPEN and it.position is not None}.values())


def with_tactics(
    workspace: Workspace, names: Sequence[str], options: TacticOptions, progress: Progress
) -> Attempts:
    attempts = Attempts()
    with open_bench(workspace, progress) as bench:
        modules = {it.module for it in open_declarations(workspace, names)}
        workspace = bench.build(
            workspace, {it for module in modules for it in workspace.sources.closure(module)}
        )
        closed = _try_all(workspace, bench.lake, names, options, attempts, progress)
        written = []
        for module in [it for it in workspace.sources.order if closed.get(it)] if options.apply else ():
            declarations = [declaration for declaration, _ in closed[module]]
            if apart := next((it for it in declarations if it.solutions is not None), None):
                attempts.kept_apart(apart)
                continue
            answer = _as_answer(workspace, module, closed[module])
            result = judge_answer(bench, workspace.reopened(), answer, apply=True)
            attempts.warnings += (
                f"{declarations[0].file}: not changed: {it.message}" for it in result.reasons
            )
            if result.passed:
                attempts.applied += (declaration.name for declaration in declarations)
                written.append(module)
        bench.build(workspace.reopened(), written)  # so that `status` shows the proofs
    return attempts


def _try_all(
    workspace: Workspace,
    lake: Lake,
    names: Sequence[str],
    options: TacticOptions,
    attempts: Attempts,
    progress: Progress,
) -> dict[str, _Closed]:
    """By module."""
    by_module: dict[str, list[Declaration]] = {}
    for it in sorted(open_declarations(workspace, names), key=lambda it: (it.module, it.line)):
        by_module.setdefault(it.module, []).append(it)
    for module in sorted(by_module):
        if not set(workspace.inputs.imports(module)) <= workspace.kernel.headers.keys():
            attempts.warnings.append(
                f"{by_module.pop(module)[0].file}: skipped, since its imports do not build"
            )
    stamps = {
        it.key: digest(code_digest(), workspace.inputs.stamp(module), str(options.seconds), *options.tactics)
        for module, declarations in by_module.items()
        for it in declarations
    }
    tries = {} if options.force else workspace.cache.get_many(_TRIED, stamps, list[Hole])
    pending = {module: [it for it in some if it.key not in tries] for module, some in by_module.items()}
    with closing(_tried(workspace, lake, pending, options, progress)) as finishing:
        for share, holes in finishing:
            for it in share:
                tries[it.key] = [hole for hole in holes if it.line <= hole.line <= it.end_line]
                workspace.cache.put(_TRIED, it.key, stamps[it.key], tries[it.key])
                store_attempts(workspace.inputs, it.key, _results(workspace, it, tries[it.key]))
            workspace.cache.save()  # so that a run which is ended keeps what it has found
    closed: dict[str, _Closed] = {}
    for it in chain.from_iterable(by_module.values()):
        attempts.results += (results := _results(workspace, it, tries[it.key]))
        if all(result.closed for result in results):
            closed.setdefault(it.module, []).append((it, tries[it.key]))
    return closed


def _tried(
    workspace: Workspace,
    lake: Lake,
    by_module: dict[str, list[Declaration]],
    options: TacticOptions,
    progress: Progress,
) -> Generator[tuple[list[Declaration], list[Hole]], None, None]:
    """Some declarations at a time, as they finish."""
    width = options.jobs or (options.cluster.width if options.cluster else processes())
    requests = _requests(workspace, {module: some for module, some in by_module.items() if some}, width)
    pool = options.cluster or ThreadPoolExecutor(width)
    try:
        running = {
            pool.submit(try_tactics, lake, request, options.tactics, options.seconds): share
            for share, request in requests
        }
        done, total = 0, sum(map(len, running.values()))
        progress("Trying tactics", done, total)
        for future in as_completed(running):
            yield running[future], future.result()
            progress("Trying tactics", done := done + len(running[future]), total)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _requests(
    workspace: Workspace, by_module: dict[str, list[Declaration]], width: int
) -> list[tuple[list[Declaration], Holes]]:
    """Each elaborates its file once, so a file is split only to fill the cores."""
    unsound = sorted({it.name for it in workspace.declarations.unfinished()})
    shares = max(1, width // max(1, len(by_module)))
    requests = []
    for module, declarations in by_module.items():
        options = lean_options(workspace.layout.config, module)
        text = with_named_examples(workspace.sources.text(module), workspace.sources.declarations(module))
        text = with_options(text, options, same_lines=True)
        file = str(workspace.project.root / declarations[0].file)
        for share in filter(None, (declarations[start::shares] for start in range(shares))):
            spans = [(it.line, it.end_line) for it in share]
            requests.append((share, Holes(Source(text, file, module), spans, unsound)))
    return requests


def _results(workspace: Workspace, declaration: Declaration, holes: list[Hole]) -> list[Attempt]:
    """One for each hole."""
    name, found = declaration.name, [hole for hole in holes if hole.proof]
    lines = _with_proofs(workspace.sources.text(declaration.module), found).split("\n") if found else []
    text = "\n".join(lines[declaration.line - 1 : declaration.end_line])
    results = [
        Attempt(name, hole.line, True, hole.proof, text=text, kind="proof")
        if hole.proof
        else Attempt(name, hole.line, False, None, reasons=[_IS_DATA if hole.is_data else _NOT_CLOSED])
        for hole in sorted(holes, key=_place)
    ]
    hidden = set(declaration.holes or [declaration.line] * (not holes)) - {hole.line for hole in holes}
    return results + [Attempt(name, line, False, None, reasons=[_NOT_PLAIN]) for line in sorted(hidden)]


def _place(hole: Hole) -> tuple[int, int]:
    return hole.line, hole.column


def _with_proofs(text: str, holes: Iterable[Hole]) -> str:
    lines = text.split("\n")
    for hole in sorted(holes, key=_place, reverse=True):
        line, proof = lines[hole.line - 1], str(hole.proof)
        before, after = line[: hole.column], line[hole.column + hole.width :]
        if hole.is_term:
            proof = f"by {proof}" if before.rstrip().endswith(":=") and not after.strip() else f"(by {proof})"
        lines[hole.line - 1] = before + proof + after
    return "\n".join(lines)


def _as_answer(workspace: Workspace, module: str, closed: _Closed) -> Answer:
    given = workspace.sources.text(module)
    names = tuple(scanned_name(workspace, declaration) for declaration, _ in closed)
    return Answer(module, names, given, _with_proofs(given, (hole for _, holes in closed for hole in holes)))
