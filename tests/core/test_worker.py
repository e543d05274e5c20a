"""The Lean process that holds the imports: one for as long as it serves, and another after any fault."""

from contextlib import closing

import pytest

from benchmarks.lean_statements import open_lake
from tracker.lean.elaborated import worker as worker_module
from tracker.lean.elaborated.compiling import Elaborate, Source
from tracker.lean.elaborated.worker import CompileError, Import, ImportFailed, Worker, WorkerError
from tracker.lean.programs import program_command


@pytest.fixture
def worker(lean, tmp_path):
    with closing(Worker(open_lake(tmp_path))) as worker:
        yield worker


def errors(worker, text, *imports):
    header = Import.of(*imports)
    worker.prepare(header)
    found = worker.ask(Elaborate(Source(header.text + text, "", "A")), list[CompileError])
    return [error.text for error in found]


def process_id(worker, *imports):
    return errors(worker, '#eval (do throw (.userError s!"{← IO.Process.getPID}") : IO Unit)', *imports)[0]


def test_the_same_imports_are_loaded_once(worker):
    first = process_id(worker)
    assert first.isdigit() and process_id(worker) == first
    assert process_id(worker, "Init.Data.List") != first


def test_a_text_sees_neither_the_worker_nor_an_earlier_text(worker):
    assert errors(worker, "def one := 1") == []
    assert [len(errors(worker, f"#check {name}")) for name in ("one", "Lean.Expr", "main")] == [1, 1, 1]
    assert errors(worker, 'def main : IO Unit := throw (.userError "its own")\n#eval main') == ["its own"]


def test_a_crash_costs_one_answer(worker):
    with pytest.raises(WorkerError, match="stopped with code 7"):
        errors(worker, "#eval (IO.Process.exit 7 : IO Unit)")
    assert errors(worker, "example : True := trivial") == []


def test_what_the_project_prints_is_no_answer(worker):
    assert errors(worker, '#eval dbgTrace "error: half a line" fun _ => 1\n#eval IO.print "{}"') == []


def test_a_missing_import_is_named(worker):
    with pytest.raises(ImportFailed, match="Nowhere"):
        errors(worker, "", "Nowhere")


def test_without_its_program_the_worker_is_interpreted(worker, monkeypatch):
    program_command(worker.lake, worker_module.SOURCE)
    monkeypatch.setattr("tracker.lean.programs._NAME", "never-linked")
    assert "--run" in program_command(worker.lake, worker_module.SOURCE)[0]
    assert errors(worker, "example : 1 = 2 := by simp") == ["unsolved goals\n⊢ False"]


def test_a_refutation_is_lowered_and_confirmed_by_one_process(lean, project, monkeypatch):
    from tracker.commands.witness.derived import DerivedOptions, derive_witnesses
    from tracker.project import find_project
    from tracker.workspace import Workspace

    project.write({"P.lean": "theorem wrong (n : Nat) : n < 3 := sorry"}).run("build")
    starts = []
    monkeypatch.setattr(
        worker_module, "program_command", lambda *given: starts.append(given) or program_command(*given)
    )
    workspace = Workspace(find_project(project.root))
    run = derive_witnesses(workspace, lambda *_: None, list(workspace.declarations), DerivedOptions())
    assert ([bool(result.proof) for result in run.results], len(starts)) == ([True], 1)
