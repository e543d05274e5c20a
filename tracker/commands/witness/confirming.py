"""Asking Lean about each counterexample.

A proof of the negation, replayed and then read by the trusted reader, confirms the refutation.
With universe variables it negates one instance, which a second theorem proves from the statement alone.
A proof that the statement holds at that very input withdraws it.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tracker.analysis.dag.derived import statement_stamps
from tracker.analysis.status.verdicts import extra_axioms
from tracker.files import digest, write_text
from tracker.lean.builds.vouching import current_among
from tracker.lean.elaborated.proving import accepts, compiles
from tracker.lean.elaborated.worker import Import, Worker
from tracker.lean.kernel.records import Constant
from tracker.lean.kernel.replay import processes, replay
from tracker.lean.kernel.script import ScriptError
from tracker.lean.kernel.store import KernelStore
from tracker.lean.kernel.update import KernelUpdate
from tracker.lean.names import split_key
from tracker.project import SORRY_AXIOM, STANDARD_AXIOMS
from tracker.witness.derived import stored
from tracker.witness.derived.proofs import Proof, proof_from_statement, proofs_of_instance, proofs_of_negation
from tracker.witness.results import ProofHints, Result, undecided
from tracker.workspace import Workspace

_PER_FILE = 25
OPTIONS = "\nset_option linter.all false\nset_option maxHeartbeats 100000\nset_option maxRecDepth 4000\n"
# Why a refutation stays unconfirmed.
HUGE_POWER = "it has a power that is too large for Lean to compute"
NO_TACTIC = "no tactic that was tried proves the negation"

Progress = Callable[[str, int, int], None]
_Proofs = Callable[[str, ProofHints, Sequence[str]], Iterator[Proof]]


@dataclass
class _File:
    """Proofs about some statements of one module."""

    path: Path
    module: str
    candidates: dict[str, list[Proof]]  # by key
    companions: dict[str, str] = field(default_factory=dict)  # by key, a theorem to compile beside the proof
    theorems: dict[str, Proof] = field(default_factory=dict)  # by key, the first that Lean accepted

    @property
    def imports(self) -> Import:
        return Import.of(self.module)

    def prove(self, worker: Worker) -> None:
        for key, proofs in self.candidates.items():
            texts = ((it, "".join([OPTIONS, *it.commands, f"\nexample {it.text}"])) for it in proofs)
            if proof := next((it for it, text in texts if accepts(worker, self.imports, text)), None):
                self.theorems[key] = proof
        companions = [text for key, text in self.companions.items() if key in self.theorems]
        if self.theorems and not compiles(
            worker, self.imports, [*self.texts(self.theorems), *companions], self.path
        ):
            self.theorems = {}

    def texts(self, keys: Collection[str]) -> list[str]:
        """Of a file with the proofs of these, after its imports."""
        commands = dict.fromkeys(command for key in keys for command in self.theorems[key].commands)
        theorems = (f"\ntheorem {_theorem_name(key)} {self.theorems[key].text}" for key in keys)
        return [OPTIONS, *commands, *theorems]


def awaits_lean(workspace: Workspace, results: list[Result]) -> list[Result]:
    """Those with a counterexample that Lean has not judged, or not with today's imports and axioms."""
    doubted = [
        result for result in results if result.counterexample and not result.proof and result.probe is None
    ]
    stamps = _proof_stamps(workspace, doubted)
    return [result for result in doubted if result.unconfirmed_stamp != stamps[result.key]]


def confirm(
    workspace: Workspace, worker: Worker, results: list[Result], progress: Progress
) -> dict[str, Result]:
    """By key, the same results, each confirmed, withdrawn, or with the reason why it is neither."""
    store = KernelStore(workspace.inputs, workspace.cache)
    reasons = {it.key: _obstacle(it, store.constants(it.module).get(it.name)) for it in results}
    provable = [result for result in results if not reasons[result.key]]
    with TemporaryDirectory() as folder:
        prover = _Prover(workspace, worker, store, Path(folder), progress)
        proofs, flaws = prover.negations(provable)
        holding = prover.instances([result for result in provable if result.key not in proofs])
    revised, stamps = {}, _proof_stamps(workspace, results)
    statements = statement_stamps(stamps, workspace.declarations)
    for result in results:
        key = result.key
        if key in proofs:
            result = replace(result, unconfirmed="", unconfirmed_stamp="")
        elif key in holding:
            result = withdrawn(result)
        else:
            reason = reasons[key] or flaws.get(key) or NO_TACTIC
            result = replace(result, unconfirmed=reason, unconfirmed_stamp=stamps[key])
        # A confirmation is stored apart from the result, since it lapses when an import changes.
        stored.revise_result(workspace.cache, statements[key], result)
        revised[key] = replace(result, outcome="refuted", proof=proofs[key]) if key in proofs else result
    workspace.cache.save()
    return revised


@dataclass
class _Prover:
    workspace: Workspace
    worker: Worker
    store: KernelStore
    folder: Path
    progress: Progress

    def negations(self, results: list[Result]) -> tuple[dict[str, str], dict[str, str]]:
        """By key, the files of the proofs that count, and the flaws of those that do not."""
        proofs, flaws = dict[str, str](), dict[str, str]()
        files = self._proved("Proving the negations", "Refutation", results, proofs_of_negation)
        oleans = {file.path.stem: file.path.with_suffix(".olean") for file in files}
        replays = replay(
            self.worker.lake, oleans, lambda done, total: self.progress("Replaying", done, total)
        )
        try:
            theorems = self._read(files)
        except ScriptError as error:
            return {}, {key: f"the proof cannot be read: {error}" for file in files for key in file.theorems}
        for file in files:
            fault = replays[file.path.stem] and f"the replay failed: {replays[file.path.stem]}"
            for key in file.theorems:
                proof = theorems.get(_theorem_name(key))
                flaws[key] = fault or _flaw(self.workspace, self._negated(key, file, theorems), proof)
                if proof and not flaws[key]:
                    text = file.imports.text + "".join(file.texts([key]))
                    proofs[key] = _keep(self.workspace, key, text, proof)
        return proofs, flaws

    def _negated(self, key: str, file: _File, theorems: dict[str, Constant]) -> Constant | None:
        """The statement, or else its instance, provided that this follows from nothing but the statement."""
        if key not in file.companions:
            module, name = split_key(key)
            return self.store.constants(module)[name]
        instance = theorems.get(_instance_name(key))
        return instance if instance and instance.kind == "theorem" and instance.sole_use == key else None

    def instances(self, results: list[Result]) -> set[str]:
        """The keys of the statements that hold at their counterexamples.

        These proofs give no verdict, so they are not replayed. They may use only Lean's own axioms,
        because `simp` can prove an instance from the statement itself, be that open or an allowed axiom.
        """
        try:
            theorems = self._read(
                self._proved("Checking the counterexamples", "Instance", results, proofs_of_instance)
            )
        except ScriptError:
            return set()
        return {
            result.key
            for result in results
            if (proof := theorems.get(_theorem_name(result.key)))
            and set(proof.reach.axioms) <= set(STANDARD_AXIOMS)
            and not proof.reach.foreign_holes
        }

    def _proved(self, title: str, stem: str, results: list[Result], proofs: _Proofs) -> list[_File]:
        """The compiled files in which Lean has accepted a proof."""
        if not results:
            return []
        files = _files(self.workspace, self.folder / f"Obligations{stem}", results, proofs)
        # The command's own worker may hold the imports of the first file already.
        others = [Worker(self.worker.lake) for _ in range(min(processes(), len(files)) - 1)]
        idle = SimpleQueue[Worker]()
        for worker in (self.worker, *others):
            idle.put(worker)

        def prove(file: _File) -> None:
            worker = idle.get()
            try:
                file.prove(worker)
            finally:
                idle.put(worker)

        threads = ThreadPoolExecutor(1 + len(others))
        try:
            self.progress(title, 0, len(files))
            for done, _ in enumerate(threads.map(prove, files), 1):
                self.progress(title, done, len(files))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in others:
                worker.close()
        return [file for file in files if file.theorems]

    def _read(self, files: list[_File]) -> dict[str, Constant]:
        """By its name, each theorem as the trusted reader sees it."""
        if not files:
            return {}
        inputs = self.workspace.inputs
        update = KernelUpdate(inputs, self.store, self.workspace.cache, self.worker.lake, self.progress)
        facts = update.read_beside(
            {file.path.stem: file.path for file in files},
            current_among(self.worker.lake, inputs, self.store.headers),
        )
        return {constant.name: constant for file in files for constant in facts[file.path.stem].constants}


def _proof_stamps(workspace: Workspace, results: list[Result]) -> dict[str, str]:
    statements = statement_stamps((result.key for result in results), workspace.declarations)
    return {
        result.key: stored.proof_stamp(statements[result.key], result.module, workspace.inputs)
        for result in results
    }


def withdrawn(result: Result) -> Result:
    assert result.counterexample
    at = f" at {result.counterexample.text}" if result.counterexample.inputs else ""
    cause = (
        f"correct the meaning of {', '.join(f'`{name}`' for name in result.meanings)}"
        if result.meanings
        else "`obligations` evaluated it wrongly there, so please report this"
    )
    reason = f"a refutation was withdrawn, since Lean proves the statement{at}; {cause}"
    findings = [finding for finding in result.findings if finding.code != "no-answer-fits"]
    return replace(undecided(result.module, result.name, reason), findings=findings, depth=result.depth)


def _theorem_name(key: str) -> str:
    return f"not_{re.sub('[^A-Za-z0-9]+', '_', split_key(key)[1])[-80:]}_{digest(key)[:6]}"


def _instance_name(key: str) -> str:
    return f"{_theorem_name(key)}_instance"


def _obstacle(result: Result, statement: Constant | None) -> str:
    if not statement or statement.raw_name:
        return "a private statement cannot be named in another file"
    if result.hints.has_huge_power:
        return HUGE_POWER
    return ""


def _files(workspace: Workspace, prefix: Path, results: list[Result], proofs: _Proofs) -> list[_File]:
    declarations, files = workspace.declarations, list[_File]()
    for result in sorted(results, key=lambda it: it.module):
        if not files or files[-1].module != result.module or len(files[-1].candidates) == _PER_FILE:
            files.append(_File(Path(f"{prefix}{len(files)}.lean"), result.module, {}))
        reached = filter(None, map(declarations.verdict, declarations.statements.definitions(result.key)))
        names = [
            it.name for it in reached if it.kind == "def" and not it.private and declarations.is_listed(it)
        ]
        files[-1].candidates[result.key] = list(proofs(result.name, result.hints, names))
        if result.hints.universes:
            proof = proof_from_statement(result.name, result.hints)
            files[-1].companions[result.key] = f"\ntheorem {_instance_name(result.key)} {proof}"
    return files


def _flaw(workspace: Workspace, statement: Constant | None, proof: Constant | None) -> str:
    if (
        not (statement and proof)
        or proof.kind != "theorem"
        or (proof.negates, proof.mentions) != (statement.digest, statement.mentions)
    ):
        return "what Lean proved is not the exact negation"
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
