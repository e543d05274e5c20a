"""`--cluster`, on a real Dask scheduler and two workers, which listen on this machine only."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from tests.support import REPOSITORY
from tests.witness.support import mission
from tracker import cluster as cluster_module
from tracker.cluster import Cluster
from tracker.errors import InputError
from tracker.supervisor import supervised

pytestmark = pytest.mark.slow

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SOURCE = """\
theorem swap (a b : Nat) : a + b = b + a := sorry
theorem cancel (a b : Nat) : a - b + b = a := sorry
theorem twice (l : List Nat) : l.reverse.reverse = l := sorry
theorem square (n : Nat) (h : 2 ≤ n) : 2 * n ≤ n * n := sorry
"""
# On a cluster, the first process to come here leaves its id, and waits to be killed.
STALL = """\
import os, time
def stall():
    if (path := os.environ.get("STALLED")) and not os.path.exists(path):
        with open(path, "w") as file:
            file.write(str(os.getpid()))
        time.sleep(600)
"""
WITNESSES = {
    "true": ("n=range(2, 9)", "at_most(2 * n, n * n)"),
    "false": ("n=range(1, 9)", "at_most(2 * n, n * n)"),
    "stalls": ("n=range(9)", "stall();; at_most(n, 9)"),
    "raises": ("n=range(9)", "at_most(1 / n, 1)"),
}


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.file, self.stalled = folder / "scheduler.json", folder / "stalled"
        self.scheduler = self._start("scheduler", "--port", "0")
        self.workers = [self.add_worker(), self.add_worker()]
        wait_for(self.file.exists)

    def add_worker(self):
        return self._start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", self.folder)

    def _start(self, kind, *options):
        command = [sys.executable, "-m", "dask", kind, "--scheduler-file", self.file, *LOCAL, *options]
        variables = os.environ | {"STALLED": str(self.stalled), "PYTHONPATH": str(REPOSITORY)}
        process = subprocess.Popen(supervised(list(map(str, command))), stdin=subprocess.PIPE, env=variables)
        return self.stack.enter_context(process)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_witness_gives_the_same_results_though_a_worker_is_killed_midway(project, dask, lean):
    project.write({"P.lean": SOURCE, **mission("m", WITNESSES, above=STALL)}).run("build")
    cache = project.root / ".obligations"
    cache_before = shutil.copytree(cache, project.root.with_name("cache"))
    command = project.command("witness", "--json", "--timeout", "300", "--cluster", dask.file)
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as run:
        stalled = wait_for(
            lambda: run.poll() is not None or (dask.stalled.exists() and dask.stalled.read_text())
        )
        assert run.poll() is None, run.stdout.read()
        witness = psutil.Process(int(stalled))
        [worker] = (it for it in witness.parents() if it.ppid() in [each.pid for each in dask.workers])
        worker.kill()
        on_cluster = json.loads(run.communicate()[0])
    wait_for(lambda: not witness.is_running() or witness.status() == psutil.STATUS_ZOMBIE)

    assert run.returncode == 1
    assert [it["outcome"] for it in on_cluster["results"]] == ["supported", "refuted", "supported", "error"]
    assert [it["outcome"] for it in on_cluster["derived"]] == [
        "supported",
        "refuted",
        "supported",
        "supported",
    ]
    assert project.statuses()["cancel"] == "disproved"
    shutil.rmtree(cache)
    cache_before.rename(cache)
    assert project.json("witness", "--timeout", "300", code=1) == on_cluster


def test_attempt_closes_holes_on_the_cluster(project, dask, lean):
    project.write({"P.lean": SOURCE}).run("build")
    found = project.json("attempt", "swap", "cancel", "--tactic", "omega", "--cluster", dask.file)["results"]
    assert {it["name"]: it["closed"] for it in found} == {"swap": True, "cancel": False}

    # This prover has an answer only where the cluster's variable is set.
    script = (
        "import os, sys; os.environ['STALLED']; print(open(sys.argv[1]).read().replace('sorry', 'by omega'))"
    )
    prover = shlex.join([sys.executable, "-c", script])
    project.run("attempt", "swap", "--with", prover, "--apply", "--cluster", dask.file)
    assert project.statuses()["swap"] == "proved"


def test_a_worker_with_other_code_or_another_checkout_is_refused(project, dask, monkeypatch):
    with closing(Cluster(dask.file, project.root)) as cluster:
        assert cluster.submit(divmod, 7, 2).result() == (3, 1)
        assert isinstance(cluster.submit(divmod, 7, 0).exception(), ZeroDivisionError)
        with monkeypatch.context() as patch:
            patch.setattr(cluster_module, "code_digest", lambda: "another")
            assert "another version of obligations" in str(cluster.submit(abs, 1).exception())
    assert [path.name for path in project.root.iterdir()] == ["lakefile.toml"]

    with closing(Cluster(dask.file, project.root)) as cluster:
        # A copy from before the command began, at the same path.
        [landmark] = project.root.glob(".obligations-cluster-*")
        hidden = landmark.rename(project.root.with_name("hidden"))
        assert "share the checkout" in str(cluster.submit(abs, 1).exception())
        hidden.rename(landmark)


def test_the_end_of_the_scheduler_is_an_error_and_no_hang(project, dask):
    with closing(Cluster(dask.file, project.root)) as cluster:
        job = cluster.submit(time.sleep, 600)
        dask.scheduler.stdin.close()
        with pytest.raises(InputError, match="the cluster failed"):
            job.result(timeout=120)


def test_a_wrong_address_or_a_missing_extra_says_what_to_do(project, monkeypatch):
    project.write(mission("m", {"true": WITNESSES["true"]}))
    assert "no such file" in project.run("witness", "--cluster", "gone.json", code=2).stderr
    assert "--cluster is empty" in project.run("witness", "--cluster", "", code=2).stderr
    assert "no Dask scheduler answers" in project.run("witness", "--cluster", "nonsense://x", code=2).stderr
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install 'lean-obligations\[cluster\]'"):
        Cluster("tcp://127.0.0.1:1", project.root)
