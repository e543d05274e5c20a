"""What Lean proves of the missions, and the witnesses that are derived from it."""

import shutil

import pytest

from tests.missions.support import DERIVED_ONLY, MISSIONS, about
from tests.support import Folder


@pytest.fixture(scope="module")
def project(lean, tmp_path_factory):
    """Without the written witnesses. Lake reuses the checkout's last build, which is then renewed."""
    project = Folder(tmp_path_factory.mktemp("missions"))
    shutil.copytree(MISSIONS, project.root / "obligations", ignore=shutil.ignore_patterns("witness_*.py"))
    project.run("build", "--recheck")
    shutil.copytree(project.root / "obligations/lean/.lake", MISSIONS / "lean/.lake", dirs_exist_ok=True)
    return project


def declared(project):
    return {node["id"]: node for node in project.nodes().values() if node["declared"]}


def test_every_goal_is_proved_and_only_the_listed_tasks_are_open(project):
    nodes = declared(project)
    assert [node["status"] for node in nodes.values() if node["role"] == "goal"] == ["proved"] * 7
    assert {name for name, node in nodes.items() if node["status"] == "open"} == {
        "distance-integrable",
        "general-expected-gaps",
        "prox-step",
        "uniform-law",
    }


def test_derived_witnesses_support_the_nodes_that_have_no_written_one(project):
    run = project.json("witness", "hellinger-chain/log-constant", "--timeout", 300)
    assert run["problems"] == []  # no proved theorem contradicts a meaning
    (result,) = run["derived"]
    assert result["tightness"] == about("0.912901")
    assert [premise["needed"] for premise in result["premises"]] == [True]
    project.run("witness", "finite-independent-factor", "--timeout", 300)  # a brief search meets no case
    supported = {
        name for name, node in declared(project).items() if node["witness"]["outcome"] == "supported"
    }
    assert supported >= DERIVED_ONLY
    assert len(supported) >= 25
