import os
import signal
import subprocess
import time
from types import SimpleNamespace

import psutil
import pytest

from tests.witness.support import mission, outcomes, results
from tracker.store.cache import Cache
from tracker.witness.runner.messages import Job
from tracker.witness.runner.pool import run_jobs
from tracker.witness.runner.process import WorkerProcess
from tracker.witness.written.discover import discover, witness_files

ABOVE = "import os, signal, subprocess, sys, time\n"
SLEEPER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(100)'])"
FINE = "n=range(3)", "at_most(n, 2)"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_runner_outlives_its_witnesses(project):
    faults = {
        "loop": "while n == 2: pass",
        "one-long-step": "n == 2 and 10**10**10",
        "exit": "n == 2 and os._exit(0)",
        "killed": "n == 2 and os.kill(os.getpid(), signal.SIGTERM)",
        "orphan": f"n == 2 and [open('pid', 'w').write(str({SLEEPER}.pid)), os._exit(1)]",
        "input": "n == 2 and input()",
        "interrupt": "if n == 2: raise KeyboardInterrupt",
    }
    witnesses = {name: (FINE[0], f"{fault};; {FINE[1]}") for name, fault in faults.items()}
    noisy = FINE[0], f"os.write(1, b'x' * 10**5);; os.write(2, b'y');; os.chdir('..');; {FINE[1]}"
    project.write(mission("m", {"noisy": noisy, **witnesses, "last": FINE}, above=ABOVE))
    found = results(project, "--timeout", 2, code=1)
    assert [found.pop(node)["outcome"] for node in ("m/noisy", "m/last")] == ["supported"] * 2
    for result in found.values():
        assert result["outcome"] == "error"
        assert result["message"].endswith("at n=2")
    assert "timed out after 2 s" in found["m/loop"]["message"]
    assert "exit code 0" in found["m/exit"]["message"]
    wait_for(lambda: has_ended(int((project.root / "pid").read_text())))


def test_a_hang_without_a_premise_does_not_cost_the_result(project):
    body = "premise('n ≥ 1', n >= 1);; time.sleep(0 if n else 100);; holds(n > 0)"
    project.write(mission("m", {"a": ("n=range(3)", body)}, above=ABOVE))
    result = results(project, "--timeout", 2)["m/a"]
    assert (result["outcome"], result["premises"][0]["needed"]) == ("supported", False)
    assert "without a premise was cut off" in result["notes"][0]


def test_a_witness_that_fills_the_memory_is_ended(project, monkeypatch):
    project.write(mission("m", {"a": ("", "hoard = b'x' * 2**28;; time.sleep(100)")}, above=ABOVE))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=800 * 2**20))
    [found], _ = discover(project.root, witness_files(project.root), Cache(None))
    [(_, finished)] = run_jobs([Job(root=str(project.root), found=found, seconds=60)], 1, WorkerProcess.run)
    assert "a quarter of the memory" in finished.result.message


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_no_process_and_keeps_what_it_had(project, how):
    hang = "", f"{SLEEPER};; open('started', 'w').close();; 10**10**10"
    project.write(mission("m", {"first": FINE, "hang": hang}, above=ABOVE))
    with subprocess.Popen(
        project.command("witness", "--jobs", 1), stderr=subprocess.PIPE, text=True
    ) as runner:
        wait_for((project.root / "started").exists)
        wait_for(lambda: project.nodes()["m/first"]["witness"]["outcome"] == "supported")
        started = [process.pid for process in psutil.Process(runner.pid).children(recursive=True)]
        runner.send_signal(getattr(signal, how))
        assert "Traceback" not in runner.communicate(timeout=20)[1]
    assert runner.returncode != 0
    assert len(started) == 3
    wait_for(lambda: all(map(has_ended, started)))
    assert outcomes(project, "first") == {"m/first": "supported"}
