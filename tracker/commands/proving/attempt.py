"""`attempt`: tactics on the holes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field

from tracker.analysis.tasks.attempts import Attempt, store_attempts
from tracker.commands.proving.session import open_bench
from tracker.lean.elaborated.attempting import Hole, Holes, try_tactics
from tracker.lean.elaborated.compiling import Source
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.options import lean_options
from tracker.lean.lake.run import Lake
from tracker.lean.source.excerpts import with_named_examples, with_options
from tracker.model import Declaration, Status
from tracker.proving.applying import apply_answer
from tracker.proving.problems import scanned_name
from tracker.proving.records import Answer
from tracker.proving.targets import find_targets
from tracker.workspace import Workspace

# A tactic that the project does not import fails at once. `exact?` is last, being the slowest.
TACTICS = ("rfl", "decide", "omega", "simp", "norm_num", "positivity", "linarith", "grind", "aesop", "exact?")
TACTIC_SECONDS = 20
_DATA_NOTE = "it stands for data, which a person must choose"

_Closed = list[tuple[Declaration, list[Hole]]]  # each with the proofs of all its holes


@dataclass
class Attempts:
    results: list[Attempt] = field(default_factory=list)
    applied: list[str] = field(default_factory=list)  # names
    warnings: list[str] = field(default_factory=list)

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
    workspace: Workspace,
    names: Sequence[str],
    tactics: Sequence[str],
    seconds: int,
    apply: bool,
    progress: Progress,
) -> Attempts:
    attempts = Attempts()
    with open_bench(workspace, progress) as bench:
        modules = {it.module for it in open_declarations(workspace, names)}
        workspace = bench.build(
            workspace, {it for module in modules for it in workspace.sources.closure(module)}
        )
        closed = _try_all(workspace, bench.lake, names, tactics, seconds, attempts, progress)
        written = []
        for module in [it for it in workspace.sources.order if closed.get(it)] if apply else ():
            declarations = [declaration for declaration, _ in closed[module]]
            if apart := next((it for it in declarations if it.solutions is not None), None):
                attempts.kept_apart(apart)
                continue
            result = apply_answer(bench, workspace.reopened(), _as_answer(workspace, module, closed[module]))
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
    tactics: Sequence[str],
    seconds: int,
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
    tries: dict[str, list[Hole]] = {module: [] for module in by_module}
    requests = _requests(workspace, by_module)
    pool = ThreadPoolExecutor(processes())
    try:
        running = {pool.submit(try_tactics, lake, it, tactics, seconds): it for it in requests}
        done, total = 0, sum(len(it.spans) for it in requests)
        progress("Trying tactics", done, total)
        for future in as_completed(running):
            tries[running[future].source.module] += future.result()
            progress("Trying tactics", done := done + len(running[future].spans), total)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return {module: _record(workspace, some, tries[module], attempts) for module, some in by_module.items()}


def _requests(workspace: Workspace, by_module: dict[str, list[Declaration]]) -> list[Holes]:
    """Each elaborates its file once, so a file is split only to fill the cores."""
    unsound = sorted({it.name for it in workspace.declarations.unfinished()})
    shares = max(1, processes() // max(1, len(by_module)))
    requests = []
    for module, declarations in by_module.items():
        options = lean_options(workspace.layout.config, module)
        text = with_named_examples(workspace.sources.text(module), workspace.sources.declarations(module))
        text = with_options(text, options, same_lines=True)
        file = str(workspace.project.root / declarations[0].file)
        for share in filter(None, (declarations[start::shares] for start in range(shares))):
            spans = [(it.line, it.end_line) for it in share]
            requests.append(Holes(Source(text, file, module), spans, unsound))
    return requests


def _record(
    workspace: Workspace, declarations: list[Declaration], tries: list[Hole], attempts: Attempts
) -> _Closed:
    """Gives those whose holes are all closed."""
    closed = []
    for it in declarations:
        own = sorted(
            (one for one in tries if it.line <= one.line <= it.end_line),
            key=lambda one: (one.line, one.column),
        )
        results = [
            Attempt(it.name, one.line, bool(one.proof), one.proof, note=_DATA_NOTE if one.is_data else "")
            for one in own
        ]
        hidden = set(it.holes or [it.line] * (not own)) - {one.line for one in own}
        results += (
            Attempt(it.name, line, False, None, note="it is no plain `sorry`") for line in sorted(hidden)
        )
        attempts.results += results
        store_attempts(workspace.inputs, it.key, results)
        if all(one.closed for one in results):
            closed.append((it, own))
    return closed


def _as_answer(workspace: Workspace, module: str, closed: _Closed) -> Answer:
    given = workspace.sources.text(module)
    lines = given.split("\n")
    for one in sorted(
        (one for _, tries in closed for one in tries), key=lambda it: (it.line, it.column), reverse=True
    ):
        before, after = lines[one.line - 1][: one.column], lines[one.line - 1][one.column + one.width :]
        stands_alone = before.rstrip().endswith(":=") and not after.strip()
        proof = (
            str(one.proof) if not one.is_term else f"by {one.proof}" if stands_alone else f"(by {one.proof})"
        )
        lines[one.line - 1] = before + proof + after
    names = tuple(scanned_name(workspace, declaration) for declaration, _ in closed)
    return Answer(module, names, given, "\n".join(lines))
