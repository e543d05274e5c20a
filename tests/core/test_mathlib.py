"""A project on a built Mathlib, which the variable `MATHLIB` names."""

import os
from pathlib import Path

import pytest

from benchmarks.mathlib_project import write_project
from tests.core.oracle import oracle_statuses
from tests.gate.support import Gated

pytestmark = pytest.mark.skipif(
    not os.environ.get("MATHLIB"), reason="set MATHLIB to a built Mathlib's folder"
)


def test_from_the_build_to_the_pages(lean, tmp_path):
    project = Gated(write_project(tmp_path / "project", Path(os.environ["MATHLIB"])))
    project.run("build", "--recheck")
    assert {
        name.partition("/")[2]: node["status"] for name, node in project.nodes().items() if node["declared"]
    } == {
        "log-mul": "proved",
        "sqrt": "proved",
        "gap": "proved",
        "sharp": "open",
        "main": "conditional",
        "typo": "unstated",
    }
    assert {
        name: status for (_, name), status in oracle_statuses(project.root, ["P"]).items()
    } == project.statuses()
    project.lock()
    project.edit("P.lean", ":= sorry", ":= by linarith [Real.add_one_le_exp x]").run("build")
    assert project.statuses()["main"] == "proved"
    project.run("check")
    project.run("site", "--out", tmp_path / "site")
    assert (tmp_path / "site/index.html").is_file()


def test_from_a_task_to_proved(lean, tmp_path):
    project = Gated(write_project(tmp_path / "project", Path(os.environ["MATHLIB"])))
    project.run("build")
    (task,) = project.json("tasks", "--action", "prove")["tasks"]
    assert task["lean"][0]["holes"][0]["goal"] == "x : ℝ\n⊢ x < Real.exp x"
    text = project.json("problem", task["node"])["text"]
    file = tmp_path / "Sharp.lean"
    file.write_text(text.replace(":= sorry", ":= by linarith [Real.add_one_le_exp x]"), encoding="utf-8")
    assert project.json("verify", task["node"], file, "--apply")["status"] == "proved"
    assert project.statuses()["main"] == "proved"
    project.append("P.lean", "theorem easy (x : ℝ) : 0 < Real.exp x + x ^ 2 := sorry\n")
    assert [it["proof"] for it in project.json("attempt")["results"]] == ["positivity"]
