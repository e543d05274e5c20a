"""Every planned node is examined, and reports say which have a decided witness, and why the others do not."""

import pytest

from tests.support import LAKEFILE, Folder
from tests.witness.support import derived

SOURCE = """
    opaque secret : Nat → Nat
    def double (n : Nat) : Nat := 2 * n
    theorem helper (n : Nat) : n ≤ n + n := by omega
    theorem done (n : Nat) (h : 0 < n) : n < double n := by have := helper n; unfold double; omega
    theorem wrong (n : Nat) : n < double n := sorry
    theorem hidden (n : Nat) : secret n ≤ n := sorry
    theorem unmet (n : Nat) (h : 2 ^ n % 1009 = 0) : n = 0 := sorry
    theorem lone (n : Nat) (h : double n % 10 ^ 9 = 0) (small : n % 10 ^ 9 = n % 7) : n % 2 = 0 := sorry
    theorem closed : double 2 = 4 := rfl
    theorem apart (n : Nat) : n + 1 ≤ double n + 1 := sorry
    theorem beside : 1 ≤ double 0 + 1 := apart 0
"""
# By node, its Lean names and how it counts after a run.
NODES = {
    "done": (["done"], "supported"),
    "closed": (["closed"], "supported"),
    "upstream": (["Nat.add_comm"], "supported"),
    "wrong": (["wrong"], "refuted"),
    "lone": (["lone"], "thin"),
    "unmet": (["unmet"], "inconclusive"),
    "hidden": (["hidden"], "unsupported"),
    "both": (["done", "hidden"], "unsupported"),
    "later": ([], "not stated"),
    "double": (["double"], None),
}


def words(run):
    return " ".join(run.stdout.split())


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    plan = "".join(f'[nodes.{node}]\nrole = "goal"\nlean = {names}\n' for node, (names, _) in NODES.items())
    files = {"lakefile.toml": LAKEFILE, "P.lean": SOURCE, "obligations/m/mission.toml": plan}
    project = Folder(tmp_path_factory.mktemp("coverage")).write(files)
    assert "witnesses:" not in project.run("status").stdout
    project.run("build")
    assert "witnesses: 0 of 10 decided; 9 not run, 1 not stated" in words(project.run("status"))
    assert "Witness not run: `obligations witness m/hidden`" in words(project.run("show", "hidden"))
    return project


@pytest.fixture(scope="module")
def results(built):
    return derived(built, "--no-confirm")


def test_planned_and_unfinished_statements_are_examined_and_other_lemmas_are_not(results):
    planned = {name for names, _ in NODES.values() for name in names} - {"double"}
    assert results.keys() == planned | {"apart", "beside"}


def test_each_node_counts_by_its_outcome_or_by_why_it_has_none(built, results):
    [mission] = built.json("status")["missions"]
    nodes = {node["id"]: node for node in mission["nodes"]}
    assert {name: nodes[name]["coverage"] for name in NODES} == {name: it[1] for name, it in NODES.items()}
    assert (mission["witnesses"]["nodes"], mission["witnesses"]["decided"]) == (10, 5)
    assert mission["witnesses"]["blockers"] == {"secret": 2}
    assert nodes["lone"]["witness"] == {"outcome": "supported", "origin": "derived", "thin": True}
    assert nodes["both"]["witness"]["reason"] == "`hidden`: `secret` cannot be evaluated"
    assert (
        "witnesses: 5 of 10 decided (4 supported, 1 refuted); 1 thinly supported, 1 inconclusive, "
        "2 unsupported (`secret` blocks 2), 1 not stated"
    ) in words(built.run("status"))


def test_a_witness_that_ran_is_never_called_none_and_its_node_still_wants_one(built, results):
    tasks = {(it["node"], it["action"]): it for it in built.json("tasks")["tasks"]}
    assert tasks["m/hidden", "prove"]["witness"]["outcome"] == "unsupported"
    assert {node for node, action in tasks if action == "witness"} >= {"m/hidden", "m/unmet"}
    assert ("m/done", "witness") not in tasks
    shown = words(built.run("show", "hidden"))
    assert "Derived witness unsupported" in shown and "none" not in shown


def test_the_pages_list_the_nodes_by_reason(built, results, tmp_path):
    built.run("site", "--out", tmp_path)
    overview = (tmp_path / "index.html").read_text("utf-8")
    assert "2 unsupported" in overview and "<code>secret</code> (2)" in overview
    assert "thinly supported" in (tmp_path / "nodes/m/lone.html").read_text("utf-8")
    assert "inputs sampled" in (tmp_path / "nodes/m/done.html").read_text("utf-8")


def test_a_proved_node_gets_the_full_search_only_when_it_is_named(built, results):
    named = derived(built, "done", code=0)["done"]
    assert (results["done"]["premises"], [it["needed"] for it in named["premises"]]) == ([], [True])
    assert named["cases"] > results["done"]["cases"] > 2
    assert derived(built, "--no-confirm")["done"] == named
