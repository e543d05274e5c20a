"""Running a project's written witnesses: which have changed, and keeping what they find."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version

import psutil
from msgspec.structs import replace

from tracker.analysis.dag.pairing import Pair, attach_witnesses, statement_of
from tracker.cluster import Cluster
from tracker.commands.witness.selection import Selection, all_pairs, select
from tracker.errors import InputError
from tracker.files import code_digest, digest
from tracker.model import Problem
from tracker.witness import results
from tracker.witness.results import Result, Stored
from tracker.witness.runner.messages import Job
from tracker.witness.runner.pool import run_jobs
from tracker.witness.runner.process import DEFAULT_SECONDS, Finished, WorkerProcess
from tracker.workspace import Workspace


@dataclass
class WitnessRun:
    results: list[Result]  # in the order of the files
    problems: list[Problem]
    reused: int  # results that were not run again

    @property
    def failed(self) -> bool:
        return any(it.failed for it in self.results) or any(it.severity == "error" for it in self.problems)


def run_witnesses(
    workspace: Workspace,
    progress: Callable[[str, int, int], None],
    selection: Selection,
    *,
    force: bool = False,
    seconds: float = DEFAULT_SECONDS,
    width: int | None = None,
    cluster: Cluster | None = None,
) -> WitnessRun:
    """Stores each result as it comes. The workspace's snapshot keeps the problems of before the run."""
    pairs, concerns = selection.pairs, selection.concerns
    engine, names = _engine(), _names(pairs, workspace)
    found = {pair.found.key: pair.result for pair in pairs if not force and _is_current(pair, engine)}
    reused = len(found)
    for pair in pairs:
        if pair.found.key in found:
            _adopt_kernel_fingerprint(workspace, pair)
            found[pair.found.key].set_replays(names[pair.found.key])
    pending = {pair.found.key: pair for pair in pairs if pair.found.key not in found}
    jobs = [Job(root=str(workspace.project.root), found=it.found, seconds=seconds) for it in pending.values()]
    if jobs:
        progress("Running witnesses", 0, len(jobs))
        with closing(
            run_jobs(jobs, min(width or psutil.cpu_count() or 1, len(jobs)), WorkerProcess.run, cluster)
        ) as finishing:
            for done, (job, finished) in enumerate(finishing, 1):
                pair = pending[job.found.key]
                found[job.found.key] = _store(workspace, pair, finished, names[job.found.key], engine)
                progress(f"Running witnesses: {pair.node.full_id}", done, len(jobs))
    nodes = workspace.snapshot.nodes
    problems = attach_witnesses(workspace.project, workspace.cache, nodes, workspace.declarations)
    return WitnessRun([found[pair.found.key] for pair in pairs], list(filter(concerns, problems)), reused)


def replay(workspace: Workspace, target: str, case: str, seconds: float) -> WitnessRun:
    """One input of one witness. Nothing is stored."""
    pairs = select(workspace, target).pairs
    names = _names(pairs, workspace)
    if len(pairs) != 1:
        choices = ", ".join(f"`{name}`" for name in list(names.values())[:5])
        raise InputError(
            f"--case is for one witness; name {f'one, such as {choices}' if pairs else 'its node'}"
        )
    job = Job(root=str(workspace.project.root), found=pairs[0].found, seconds=seconds, case=case)
    [(_, finished)] = run_jobs([job], 1, WorkerProcess.run)
    return WitnessRun([_labelled(finished.result, pairs[0], names[job.found.key])], [], 0)


def _names(pairs: list[Pair], workspace: Workspace) -> dict[str, str]:
    """By key, the shortest target that selects the witness alone."""
    counts = Counter(pair.node.full_id for pair in all_pairs(workspace))
    return {it.found.key: it.node.full_id if counts[it.node.full_id] == 1 else it.found.key for it in pairs}


def _engine() -> str:
    return digest(code_digest(), version("hypothesis"), version("python-flint"))


def _is_current(pair: Pair, engine: str) -> bool:
    """An error may come of the machine, or of a package that has since been installed."""
    if pair.stored is None or pair.changed or pair.stored.engine != engine:
        return False
    return not (pair.stored.result.outcome == "error" or pair.stored.result.cut_short)


def _adopt_kernel_fingerprint(workspace: Workspace, pair: Pair) -> None:
    """A result from before the build has only the source's."""
    statement = statement_of(pair.node, workspace.declarations)
    if pair.stored and statement.kernel and statement != pair.stored.statement:
        results.store(workspace.cache, pair.found.key, replace(pair.stored, statement=statement))


def _store(workspace: Workspace, pair: Pair, finished: Finished, name: str, engine: str) -> Result:
    result = _labelled(finished.result, pair, name)
    if pair.changed == "the statement":
        result.notes.append("the statement has changed and the witness has not; check that they still agree")
    stored = Stored(
        result=result,
        code=finished.read | pair.found.code,
        statement=statement_of(pair.node, workspace.declarations),
        engine=engine,
    )
    results.store(workspace.cache, pair.found.key, stored)
    workspace.cache.save()
    return result


def _labelled(result: Result, pair: Pair, name: str) -> Result:
    result.node = pair.node.full_id
    result.set_replays(name)
    return result
