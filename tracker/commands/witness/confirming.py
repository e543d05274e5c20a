"""`witness --confirm`: a Lean proof of each negation, replayed and then read by the trusted reader."""

import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tracker.analysis.dag.derived import statement_stamps
from tracker.analysis.status.verdicts import extra_axioms
from tracker.files import digest, write_text
from tracker.lean.elaborated.proving import accepted, compiles
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.replay import replay
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate
from tracker.lean.lake.run import Lake
from tracker.lean.lake.vouching import current_among
from tracker.lean.names import split_key
from tracker.project import SORRY_AXIOM, STANDARD_AXIOMS
from tracker.witness.derived import stored
from tracker.witness.derived.proofs import candidate_proofs
from tracker.witness.derived.results import Derived
from tracker.workspace import Workspace

_MAX_PROCESSES = 4
_PER_FILE = 25
_OPTIONS = "set_option linter.all false\nset_option maxHeartbeats 100000\nset_option maxRecDepth 4000\n"


@dataclass
class _File:
    """The refutations of some statements of one module."""

    path: Path
    module: str
    candidates: dict[str, list[str]]  # by key
    theorems: dict[str, str] = field(default_factory=dict)  # by key, the first that Lean accepted

    @property
    def header(self) -> str:
        return f"import {self.module}\n\n{_OPTIONS}"

    def prove(self, lake: Lake) -> None:
        tries = [(key, proof) for key, proofs in self.candidates.items() for proof in proofs]
        verdicts = accepted(lake, self.path, self.header, [f"example {proof}" for _, proof in tries])
        for (key, proof), is_accepted in zip(tries, verdicts, strict=True):
            if is_accepted:
                self.theorems.setdefault(key, f"theorem {_theorem_name(key)} {proof}")
        if self.theorems and not compiles(lake, self.path, self.header, list(self.theorems.values())):
            self.theorems = {}


def confirm(
    workspace: Workspace, lake: Lake, results: list[Derived], progress: Callable[[str, int, int], None]
) -> dict[str, Derived]:
    """By key, the same results, each confirmed or with the reason why not."""
    if not results:
        return {}
    store = KernelStore(workspace.inputs, workspace.cache)
    reasons = {it.key: _obstacle(it, store.constants(it.module).get(it.name)) for it in results}
    proofs = {}
    with TemporaryDirectory() as folder:
        files = _files(workspace, Path(folder), [it for it in results if not reasons[it.key]])
        threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_PROCESSES))
        try:
            progress("Proving the negations", 0, len(files))
            for done, _ in enumerate(threads.map(lambda file: file.prove(lake), files), 1):
                progress("Proving the negations", done, len(files))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        files = [it for it in files if it.theorems]
        for file, (constants, fault) in zip(
            files, _checked(workspace, lake, store, files, progress), strict=True
        ):
            for key, theorem in file.theorems.items():
                proof, (module, name) = constants.get(_theorem_name(key)), split_key(key)
                reasons[key] = fault or _flaw(workspace, store.constants(module)[name], proof)
                if proof and not reasons[key]:
                    proofs[key] = _keep(workspace, key, f"{file.header}\n{theorem}", proof)
    workspace.cache.save()
    return {
        it.key: replace(it, outcome="refuted", confirmed=True, proof=proofs[it.key])
        if it.key in proofs
        else replace(it, unconfirmed=reasons[it.key] or "no tactic that was tried proves the negation")
        for it in results
    }


def _theorem_name(key: str) -> str:
    return f"not_{re.sub('[^A-Za-z0-9]+', '_', split_key(key)[1])[-80:]}_{digest(key)[:6]}"


def _obstacle(result: Derived, statement: Constant | None) -> str:
    if not statement or statement.raw_name:
        return "a private statement cannot be named in another file"
    if result.counterexample and result.counterexample.has_huge_power:
        return "it has a power that is too large for Lean to compute"
    return ""


def _files(workspace: Workspace, folder: Path, results: list[Derived]) -> list[_File]:
    declarations, files = workspace.declarations, list[_File]()
    for result in sorted(results, key=lambda it: it.module):
        if not files or files[-1].module != result.module or len(files[-1].candidates) == _PER_FILE:
            files.append(_File(folder / f"ObligationsRefutation{len(files)}.lean", result.module, {}))
        reached = filter(None, map(declarations.verdict, declarations.definitions(result.key)))
        names = [
            it.name for it in reached if it.kind == "def" and not it.private and declarations.is_listed(it)
        ]
        assert result.counterexample
        files[-1].candidates[result.key] = list(candidate_proofs(result.name, result.counterexample, names))
    return files


def _checked(
    workspace: Workspace,
    lake: Lake,
    store: KernelStore,
    files: list[_File],
    progress: Callable[[str, int, int], None],
) -> list[tuple[dict[str, Constant], str]]:
    """For each file, its constants by name, or what went wrong."""
    if not files:
        return []
    inputs = workspace.inputs
    oleans = {it.path.stem: it.path.with_suffix(".olean") for it in files}
    replays = replay(lake, oleans, lambda done, total: progress("Replaying", done, total))
    update = KernelUpdate(inputs, store, workspace.cache, lake, progress)
    try:
        facts = update.read_beside(
            {it.path.stem: it.path for it in files}, current_among(lake, inputs, store.headers)
        )
    except ScriptError as error:
        return [({}, f"the proof cannot be read: {error}")] * len(files)
    return [
        (
            {it.name: it for it in facts[name].constants},
            replays[name] and f"the replay failed: {replays[name]}",
        )
        for name in oleans
    ]


def _flaw(workspace: Workspace, statement: Constant, proof: Constant | None) -> str:
    if (
        not proof
        or proof.kind != "theorem"
        or (proof.negates, proof.mentions) != (statement.digest, statement.mentions)
    ):
        return "what Lean proved is not the exact negation, as when the statement has universe variables"
    if SORRY_AXIOM in proof.reach.axioms or proof.reach.foreign_holes:
        return "the proof, or a definition in the statement, rests on `sorry`"
    if extra := extra_axioms(proof.reach.axioms, workspace.project.config):
        return f"the proof rests on `{extra[0]}`, which is not an allowed axiom"
    return "".join(proof.reach.doubts[:1])


def _keep(workspace: Workspace, key: str, text: str, proof: Constant) -> str:
    """Gives the path of the file."""
    inputs, module, axioms = workspace.inputs, split_key(key)[0], list(proof.reach.axioms)
    path = workspace.cache.prepare_directory() / "refutations" / f"{_theorem_name(key)}.lean"
    write_text(path, text)
    stamp = stored.proof_stamp(statement_stamps([key], workspace.declarations)[key], module, inputs)
    own = "" if set(axioms) <= set(STANDARD_AXIOMS) else inputs.stamp(module)
    stored.store_disproof(
        workspace.cache, key, stored.Disproof(stamp, file := workspace.project.relative(path), axioms, own)
    )
    return file
