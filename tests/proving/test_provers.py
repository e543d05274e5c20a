"""`attempt --with`, with a scripted prover that notes each run."""

import json
import shlex
import subprocess
import sys
import time

import pytest

from tests.proving.conftest import PROOF, SOURCE, codes, copy_of, project_of

# It reads, by target, its tries: what to write above the theorem, and what in the place of its `sorry`.
PROVER = """\
import json, os, pathlib, sys, time
folder, file = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])
task = json.loads(pathlib.Path(os.environ["OBLIGATIONS_TASK"]).read_text("utf-8"))
with (folder / "runs").open("a") as runs:
    print(json.dumps(task), file=runs)
tries = json.loads((folder / "script").read_text())[os.environ["OBLIGATIONS_TARGET"]]
if tries == "hang":
    time.sleep(600)
above, _, proof = tries[len(task["earlier"])].rpartition(" | ")
start, keyword, rest = file.read_text("utf-8").removesuffix("sorry\\n").rpartition("theorem ")
file.write_text(start + above + "\\n" * bool(above) + keyword + rest + proof, "utf-8")
"""
HOLES = """\
theorem first (n : Nat) : n ≤ 2 ^ n := sorry

theorem second (n : Nat) : n < 2 ^ 70 := sorry

def data : Nat := sorry
"""
SKETCH = "theorem part (n : Nat) : n < 2 ^ n := sorry | Nat.le_of_lt (part n)"
DISPROOF = "sorry\ntheorem not_second : ¬ type_of% @second := fun h => Nat.lt_irrefl _ (h _)"


class Prover:
    def __init__(self, folder, **script):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        (folder / "a prover.py").write_text(PROVER, encoding="utf-8")
        (folder / "runs").touch()
        self.learn(**script)
        self.option = "--with", shlex.join([sys.executable, str(folder / "a prover.py"), str(folder)])

    def learn(self, **script):
        (self.folder / "script").write_text(json.dumps(script))

    @property
    def runs(self):
        return [
            json.loads(line) for line in (self.folder / "runs").read_text().splitlines(True) if "\n" in line
        ]

    @property
    def targets(self):
        return [run["name"] for run in self.runs]


@pytest.fixture(scope="module")
def holes(lean, tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("provers"), {"P.lean": HOLES})


def test_a_prover_is_briefed_retried_and_never_paid_twice(built, tmp_path):
    helper = "private theorem helper (n : Nat) : n ≤ n + 2 := by omega"
    prover = Prover(tmp_path, goal=["by rfl", f"{helper} | {PROOF.replace('by omega', 'helper n')}"])
    (result,) = built.json("attempt", "goal", *prover.option)["results"]
    assert (result["closed"], codes(result)) == (False, ["does-not-compile"])
    (result,) = built.json("attempt", "goal", *prover.option, "--retries", "3")["results"]
    assert (result["closed"], result["runs"], result["reasons"]) == (True, 1, [])
    assert helper in result["text"] and result["proof"].startswith("theorem goal")
    assert built.text("P.lean") == SOURCE
    first, second = prover.runs
    assert first["holes"][0]["goal"] == "n : Nat\n⊢ n ≤ n + 2 ∧ Small (T 2)"
    assert [used["signature"] for used in first["may_use"]] == ["theorem step (n : Nat) : n ≤ n + 1"]
    assert (first["witness"]["outcome"], first["earlier"]) == ("none", [])
    assert second["earlier"][0]["text"].endswith("by rfl")
    assert "rfl" in second["earlier"][0]["reasons"][0]["message"]
    assert built.json("attempt", "goal", *prover.option, "--apply")["applied"] == ["goal"]
    assert (built.statuses()["goal"], len(prover.runs)) == ("proved", 2)


def test_sketches_are_followed_within_the_budget_and_disproofs_are_taken(holes, tmp_path):
    project = copy_of(holes, tmp_path)
    prover = Prover(tmp_path, first=[SKETCH], part=["Nat.lt_two_pow_self"], second=[DISPROOF])
    options = *prover.option, "--sketch", "--apply", "--budget", "2"
    run = project.run("attempt", "first", "second", "data", *options, "--json")
    results = json.loads(run.stdout)["results"]
    assert [(result["name"], result["kind"], result["new_tasks"]) for result in results] == [
        ("first", "sketch", ["part"]),
        ("part", "proof", []),
        ("second", None, []),
    ]
    assert "the budget is spent" in run.stderr and "they stand for data" in run.stderr
    assert prover.runs[1]["witness"]["outcome"] == "supported"
    assert "Closed 0 of 1 hole, disproved 1." in project.run("attempt", *options).stdout
    assert [project.statuses()[name] for name in ("first", "second")] == ["proved", "disproved"]
    assert prover.targets == ["first", "part", "second"]


def test_the_first_of_several_provers_wins_and_the_others_are_ended(holes, tmp_path):
    slow = Prover(tmp_path / "slow", first="hang")
    quick = Prover(tmp_path / "quick", first=["Nat.le_of_lt n.lt_two_pow_self"])
    (result,) = copy_of(holes, tmp_path).json("attempt", "first", *slow.option, *quick.option)["results"]
    assert (result["closed"], result["prover"], slow.targets) == (True, quick.option[1], ["first"])


def test_after_a_kill_it_resumes(holes, tmp_path):
    project = copy_of(holes, tmp_path)
    prover = Prover(tmp_path, first=["Nat.le_of_lt n.lt_two_pow_self"], second="hang")
    arguments = "attempt", "first", "second", *prover.option, "--jobs", "2"
    with subprocess.Popen(project.command(*arguments)) as running:
        deadline = time.monotonic() + 300
        while len(prover.runs) < 2 or not list(project.root.glob(".obligations/problems/*/answers/*.json")):
            assert time.monotonic() < deadline and running.poll() is None
            time.sleep(0.05)
        running.kill()
    prover.learn(second=["by omega"])
    assert project.json(*arguments, "--apply")["applied"] == ["first"]
    assert sorted(prover.targets) == ["first", "second", "second"]


def test_a_prover_that_crashes_is_asked_again_and_bad_options_are_refused(holes, tmp_path):
    project, prover = copy_of(holes, tmp_path), Prover(tmp_path)
    for _ in range(2):
        assert codes(project.json("attempt", "first", *prover.option)["results"][0]) == ["no-answer"]
    assert prover.targets == ["first", "first"]
    assert "names no program" in project.run("attempt", "--with", "no-such-prover", code=2).stderr
    assert "is for a prover" in project.run("attempt", "--budget", "3", code=2).stderr


def test_a_task_that_is_claimed_during_the_run_is_left_to_its_holder(holes, tmp_path):
    project = copy_of(holes, tmp_path)
    claim = list(map(str, project.command("claim", "second", "--as", "another")))
    claiming = f"import subprocess; subprocess.run({claim!r}, capture_output=True)"
    run = project.run("attempt", "--with", shlex.join([sys.executable, "-c", claiming]), "--json")
    assert [result["name"] for result in json.loads(run.stdout)["results"]] == ["first"]
    assert "they are claimed" in run.stderr


@pytest.mark.parametrize("reply", ["", "print(text)"], ids=["no answer", "an answer"])
def test_tasks_that_others_finish_during_the_run_cost_no_prover_and_are_not_called_open(
    lean, tmp_path, reply
):
    project = project_of(tmp_path, {"P.lean": "theorem one : 1 < 2 := sorry\ntheorem two : 2 < 3 := sorry\n"})
    finishing = "import pathlib; file = pathlib.Path('P.lean'); text = file.read_text()"
    finishing += f"; file.write_text(text.replace('sorry', 'by omega')); {reply}"
    shown = project.run("attempt", "--with", shlex.join([sys.executable, "-c", finishing])).stdout
    assert shown.splitlines()[0] == "skipped   one, line 1: it is no longer open"
    assert "Provers ran 1 time." in shown
