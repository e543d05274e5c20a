"""`claim`, among the processes and work trees of one clone."""

import json
import subprocess
import time
from datetime import datetime

import pytest

from tests.gate.support import MISSION, Gated
from tests.support import LAKEFILE
from tracker.commands.claim import parse_duration
from tracker.errors import InputError

SOURCE = """\
theorem base : 1 = 1 := sorry
theorem other : 2 = 2 := sorry
theorem top : 1 = 1 ∧ 2 = 2 := ⟨base, other⟩
"""
PLAN = """\
[nodes]
top = { role = "goal", lean = "top", witness = false }
first = { role = "milestone", lean = "base", priority = 1, witness = false }
second = { role = "milestone", lean = "other", tags = ["sums"], witness = false }
"""
BLOCKED = """\
planned = { role = "milestone", uses = ["missing"], witness = false }
missing = { role = "milestone", hold = "not yet", witness = false }
"""


@pytest.fixture
def sample(tmp_path):
    files = {"lakefile.toml": LAKEFILE, "P.lean": SOURCE, MISSION: PLAN, ".gitignore": ".lake\n"}
    return Gated(tmp_path / "project").write(files)


def claim(project, holder, *arguments, code=0):
    task = project.json("claim", "--as", holder, *arguments, code=code)["task"]
    return task and task["node"]


def holders(project, *filters):
    return {task["node"]: task["claimed_by"] for task in project.json("tasks", *filters)["tasks"]}


def test_each_claim_takes_the_best_free_task_that_is_ready(sample):
    sample.write({MISSION: PLAN + BLOCKED})
    taken = sample.json("claim", "--as", "ada", "--for", "1h30m")
    assert taken["task"] == sample.json("tasks")["tasks"][0]
    assert (taken["task"]["node"], taken["task"]["claimed_by"]) == ("m/first", ["ada"])
    assert 5000 < datetime.fromisoformat(taken["until"]).timestamp() - time.time() <= 5400
    assert "ada until 20" in sample.run("tasks").stdout
    assert list(holders(sample, "--unclaimed")) == ["m/second", "m/planned"]

    assert "Claimed: prove m/second" in sample.run("claim", "--as", "bob").stdout
    none = sample.json("claim", "--as", "cy", code=1)
    assert (none["task"], none["until"]) == (None, None)
    assert "No task is free" in none["reason"]
    assert claim(sample, "cy", "--blocked") == "m/planned"


def test_a_claim_takes_a_filter_a_mission_a_node_or_a_lean_name(sample):
    assert claim(sample, "ada", "--action", "fix", code=1) is None
    assert claim(sample, "ada", "m", "--tag", "sums") == "m/second"
    assert "m/second is claimed by ada until" in sample.run("claim", "other", "--as", "bob", code=1).stdout
    assert "top has no task" in sample.run("claim", "top", "--as", "bob", code=1).stdout
    assert "did you mean `first`" in sample.run("claim", "frist", "--as", "bob", code=2).stderr
    assert claim(sample, "bob", "base") == "m/first"


def test_a_node_means_its_proof_unless_its_witness_is_asked_for(sample):
    sample.write({MISSION: PLAN.replace("priority = 1, witness = false", "priority = 1")})

    def action(holder, *arguments, code=0):
        task = sample.json("claim", "first", "--as", holder, *arguments, code=code)["task"]
        return task and task["action"]

    assert [action("ada"), action("bob", code=1)] == ["prove", None]
    assert [action("bob", "--action", "witness"), action("bob")] == ["witness", "witness"]


def test_a_task_that_is_assigned_is_only_for_its_assignee(sample):
    sample.write({MISSION: PLAN.replace("priority = 1", "priority = 1, assignee = 'ada'")})
    assert claim(sample, "bob") == "m/second"
    assert claim(sample, "bob", "first", code=1) is None
    assert claim(sample, "ada", "first") == "m/first"


def test_only_its_holder_renews_or_releases_a_claim_and_time_ends_it(sample):
    assert [claim(sample, "ada"), claim(sample, "ada")] == ["m/first", "m/second"]
    assert (
        "claimed by ada, not by bob" in sample.run("claim", "base", "--as", "bob", "--release", code=1).stdout
    )
    assert sample.json("claim", "other", "--as", "ada", "--release")["released"] == ["m/second"]
    assert holders(sample) == {"m/first": ["ada"], "m/second": []}

    assert claim(sample, "ada", "first", "--for", "0.2s") == "m/first"
    time.sleep(0.2)
    assert holders(sample) == {"m/first": [], "m/second": []}
    assert claim(sample, "bob") == "m/first"
    assert sample.json("claim", "--as", "ada", "--release")["released"] == []
    assert sample.json("claim", "--as", "bob", "--release")["released"] == ["m/first"]


def test_provers_that_start_together_in_two_work_trees_never_share_a_task(sample, tmp_path):
    sample.write({"P.lean": SOURCE + "theorem third : 3 = 3 := sorry\n"}).commit()
    sample.git("worktree", "add", tmp_path / "tree")
    trees = [sample, Gated(tmp_path / "tree")]
    commands = [trees[number % 2].command("claim", "--as", number, "--json") for number in range(5)]
    provers = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
    tasks = [json.loads(prover.communicate()[0])["task"] for prover in provers]
    assert sorted(task["node"] for task in tasks if task) == ["m/first", "m/second", "m/third"]
    assert sorted(prover.returncode for prover in provers) == [0, 0, 0, 1, 1]
    assert holders(trees[0]) == holders(trees[1])
    assert sample.git("status", "--porcelain") == ""


def test_a_claim_to_state_ends_with_the_statement(sample):
    sample.write({MISSION: PLAN + 'new = { role = "milestone", lean = "new", witness = false }\n'})
    assert claim(sample, "ada", "new") == "m/new"
    sample.write({"P.lean": SOURCE + "theorem new : 3 = 3 := sorry\n"})
    assert holders(sample)["m/new"] == []


def test_a_claim_outlasts_a_failed_try_and_ends_with_the_proof_where_that_is(sample, tmp_path, lean):
    sample.commit()
    sample.git("worktree", "add", tmp_path / "tree")
    assert claim(sample, "ada") == "m/first"
    sample.write({"P.lean": SOURCE.replace("sorry", "trivial 1", 1)})
    assert claim(sample, "bob") == "m/second"
    sample.run("build", code=1)
    assert holders(sample, "--action", "fix")["m/first"] == ["ada"]

    sample.write({"P.lean": SOURCE.replace("sorry", "rfl", 1)}).run("build")
    assert claim(sample, "cy", code=1) is None
    assert holders(Gated(tmp_path / "tree"))["m/first"] == ["ada"]
    sample.write({"P.lean": SOURCE})
    assert holders(sample)["m/first"] == []


def test_bad_input_is_refused_and_changes_no_claim(sample):
    claim(sample, "ada")
    assert "needs a name" in sample.run("claim", "--as", " ", code=2).stderr
    assert "needs a name" in sample.run("claim", "--as", "a\x1b[2J", code=2).stderr
    assert "takes no filter" in sample.run("claim", "--as", "ada", "--release", "--tag", "x", code=2).stderr
    assert holders(sample)["m/first"] == ["ada"]
    (sample.root / ".obligations/claims.json").write_text("{")
    assert "claims.json: damaged" in sample.run("claim", "--as", "bob", code=2).stderr


def test_durations():
    assert list(map(parse_duration, ["90", "90s", "1.5m", "1h 30m", "2D"])) == [90, 90, 90, 5400, 172_800]
    for text in ("", "0", "-1h", "soon", "1y", "1ms", "inf", "400d", "1e3"):
        with pytest.raises(InputError, match="no duration"):
            parse_duration(text)
