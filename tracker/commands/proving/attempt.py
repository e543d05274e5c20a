"""`attempt`: tactics, or a prover, on the holes."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.analysis.tasks.attempts import Attempt, store_attempts
from tracker.commands.proving.problem import pose
from tracker.commands.proving.targets import find_target, find_targets
from tracker.commands.proving.verify import apply_text, replace_module, replaying_lake, verify_text
from tracker.commands.proving.views import built
from tracker.errors import InputError
from tracker.files import read_text, write_text
from tracker.lean.elaborated.attempting import AttemptRequest, Try, try_tactics
from tracker.lean.kernel.replay import processes
from tracker.lean.kernel.update import Progress
from tracker.lean.lake.options import lean_options
from tracker.lean.lake.preparing import open_lake
from tracker.lean.source.excerpts import with_named_examples, with_options
from tracker.lean.source.scan.declarations import scan
from tracker.model import Declaration, Status
from tracker.supervisor import supervised
from tracker.workspace import Workspace

# A tactic that the project does not import fails at once. `exact?` is last, being the slowest.
TACTICS = ("rfl", "decide", "omega", "simp", "norm_num", "positivity", "linarith", "grind", "aesop", "exact?")
TACTIC_SECONDS, PROVER_SECONDS = 20, 600


@dataclass
class Attempts:
    results: list[Attempt] = field(default_factory=list)
    applied: list[str] = field(default_factory=list)  # names
    warnings: list[str] = field(default_factory=list)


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
    lake = open_lake(workspace.layout)
    modules = {it.module for it in open_declarations(workspace, names)}
    workspace = built(
        workspace, [it for module in modules for it in workspace.sources.closure(module)], progress
    )
    by_module: dict[str, list[Declaration]] = {}
    for it in sorted(open_declarations(workspace, names), key=lambda it: (it.module, it.line)):
        by_module.setdefault(it.module, []).append(it)
    attempts = Attempts()
    for module in sorted(by_module):
        if not set(workspace.inputs.imports(module)) <= workspace.kernel.headers.keys():
            attempts.warnings.append(
                f"{by_module.pop(module)[0].file}: skipped, since its imports do not build"
            )
    tries: dict[str, list[Try]] = {module: [] for module in by_module}
    requests = _requests(workspace, by_module, tactics, seconds)
    _ = lake.environment  # asked once, before the threads
    pool = ThreadPoolExecutor(processes())
    try:
        running = {pool.submit(try_tactics, lake, it): it for it in requests}
        done, total = 0, sum(len(it.spans) for it in requests)
        progress("Trying tactics", done, total)
        for future in as_completed(running):
            tries[running[future].module] += future.result()
            progress("Trying tactics", done := done + len(running[future].spans), total)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    closed = {module: _record(workspace, some, tries[module], attempts) for module, some in by_module.items()}
    for module in [it for it in workspace.sources.order if closed.get(it)] if apply else ():
        workspace = _apply(built(workspace, [module], progress), closed[module], attempts, progress)
    return attempts


def _requests(
    workspace: Workspace, by_module: dict[str, list[Declaration]], tactics: Sequence[str], seconds: int
) -> list[AttemptRequest]:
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
            requests.append(AttemptRequest(text, file, module, spans, tactics, unsound, seconds))
    return requests


def _record(
    workspace: Workspace, declarations: list[Declaration], tries: list[Try], attempts: Attempts
) -> list[tuple[Declaration, list[Try]]]:
    """Gives those whose holes are all closed."""
    closed = []
    for it in declarations:
        own = sorted(
            (one for one in tries if it.line <= one.line <= it.end_line),
            key=lambda one: (one.line, one.column),
        )
        results = [Attempt(it.name, one.line, bool(one.proof), one.proof) for one in own]
        hidden = set(it.holes or [it.line] * (not own)) - {one.line for one in own}
        results += (
            Attempt(it.name, line, False, None, note="it is no plain `sorry`") for line in sorted(hidden)
        )
        attempts.results += results
        store_attempts(workspace.inputs, it.key, results)
        if all(one.closed for one in results):
            closed.append((it, own))
    return closed


def _apply(
    workspace: Workspace, closed: list[tuple[Declaration, list[Try]]], attempts: Attempts, progress: Progress
) -> Workspace:
    if apart := next((it for it, _ in closed if it.solutions is not None), None):
        attempts.warnings.append(f"{apart.file}: not changed, since its proofs belong in solution files")
        return workspace
    module, file = closed[0][0].module, closed[0][0].file
    lines = workspace.sources.text(module).split("\n")
    for one in sorted(
        (one for _, tries in closed for one in tries), key=lambda it: (it.line, it.column), reverse=True
    ):
        before, after = lines[one.line - 1][: one.column], lines[one.line - 1][one.column + one.width :]
        stands_alone = before.rstrip().endswith(":=") and not after.strip()
        proof = (
            str(one.proof) if not one.is_term else f"by {one.proof}" if stands_alone else f"(by {one.proof})"
        )
        lines[one.line - 1] = before + proof + after
    workspace, reasons = replace_module(workspace, module, "\n".join(lines), progress)
    attempts.warnings += (f"{file}: not changed: {it.message}" for it in reasons)
    attempts.applied += () if reasons else (it.name for it, _ in closed)
    return workspace


def with_prover(
    workspace: Workspace, names: Sequence[str], command: str, seconds: int, apply: bool, progress: Progress
) -> Attempts:
    """One at a time: a prover uses the cores itself, and each proof that is applied changes the next."""
    arguments = _arguments(command)
    lake, attempts = replaying_lake(workspace), Attempts()
    modules = {it.module for it in open_declarations(workspace, names)}
    workspace = built(workspace, sorted(modules), progress)
    holes = open_declarations(workspace, names)
    keys = [it.key for it in holes if it.kind != "example"]
    if examples := len(holes) - len(keys):
        attempts.warnings.append(f"skipped {examples:,} of the holes, since no `example` can be verified")
    for done, key in enumerate(keys):
        progress("Asking the prover", done, len(keys))
        target = find_target(workspace, key)
        declaration, posed = target.declaration, pose(workspace, target).text
        attempt = Attempt(
            declaration.name, (*declaration.holes, declaration.line)[0], False, None, by_prover=True
        )
        attempts.results.append(attempt)
        answer, attempt.note = _ask(arguments, posed, workspace.layout.lean_root, seconds)
        if not answer:
            continue
        result, workspace = verify_text(workspace, lake, key, answer, lambda *_: None, seconds)
        if result.passed:
            last = next(
                it
                for it in scan(result.text).declarations[::-1]
                if it.name == declaration.name or it.anonymous
            )
            attempt.closed, attempt.proof = True, result.text[last.keyword : last.end]
            store_attempts(workspace.inputs, key, [attempt])
            if apply:
                workspace = apply_text(workspace, key, result, lambda *_: None)
                attempts.applied += [declaration.name] * result.passed
        attempt.note = "; ".join(it.message for it in result.reasons)
    return attempts


def _arguments(command: str) -> list[str]:
    try:
        arguments = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise InputError(f"--with: {error}; quote the command as for a shell") from None
    if not (arguments and (program := shutil.which(arguments[0]))):
        raise InputError(f"--with: `{command}` names no program; check its path, and that it may be run")
    return [str(Path(program).absolute()), *arguments[1:]]


def _ask(arguments: list[str], text: str, folder: Path, seconds: int) -> tuple[str, str]:
    """The file as the prover left or printed it, or else what went wrong."""
    with TemporaryDirectory() as temporary, Path(temporary, "output").open("w+b") as output:
        write_text(file := Path(temporary, "Problem.lean"), text)
        command = [it.replace("{}", str(file)) for it in arguments] + [str(file)] * all(
            "{}" not in it for it in arguments
        )
        with subprocess.Popen(
            supervised(command), cwd=folder, stdin=subprocess.PIPE, stdout=output
        ) as prover:
            try:
                code = prover.wait(seconds)
            except subprocess.TimeoutExpired:
                return "", f"the prover took more than {seconds} s"
        try:
            edited = read_text(file, "the prover's file")
            answer = edited if edited != text else read_text(Path(output.name), "the prover's output")
        except InputError as error:
            return "", str(error)
    return (
        (answer, "")
        if answer.strip() and (edited != text or not code)
        else ("", f"the prover gave no answer (exit code {code})")
    )
