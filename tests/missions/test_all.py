"""The whole search of every written witness, through the real command."""

import shutil

import pytest

from tests.missions.support import DERIVED_ONLY, MISSIONS, NOT_NUMERIC
from tests.support import Folder

NEEDED = {
    "hellinger-subadditivity": ["n ≥ 2", "kernels read only the prefix"],
    "bounded-ratio-subadditivity": ["V ≥ e"],
    "kl-vs-hellinger": ["p ≤ V q"],
    "hellinger-convex": ["t ≥ 0", "t ≤ 1"],
    "multiplicative-pinsker": ["h ≥ 0", "h ≤ R"],
    "seq-law-mass": ["no alphabet is empty", "kernels read only the prefix"],
    "robust-sgd-rate": ["σ > 0", "T ≥ Lφ Δ / σ²"],
    "smooth-supremum": ["Z is convex"],
    "surrogate-smooth": ["γ > L_zz"],
    "biased-descent": ["α ≥ 0", "L α ≤ 1"],
    "averaged-bound": ["Lφ α ≤ 1"],
    "exp2-lower-bound-goal": ["4 ∣ d"],
    "alternating-regret": ["n is even"],
    "weights-monotone": ["η ≥ 0"],
    "rsg-gradient-bound": [
        "γ > 0",
        "γ < 2 / L",
        "the noise is unbiased given the past",
        "R is independent of the noise",
    ],
    "rsg-convex-bound": ["f is convex"],
    "cocoercivity": ["f is convex"],
    "inner-pull-out": ["U is measurable"],
    "iterate-measurable": ["ℱ is a filtration", "the noise is adapted"],
    "markov-bookkeeping": ["the samples are independent"],
    "diminishing-step-convergence": ["α → 0, as fast as 1 / √j", "∑ α = ∞, as fast as ∑ 1 / j"],
    "constant-step-error": ["α is constant"],
    "cycle-estimate": ["k > 0"],
    "iteration-count": ["the first cycle is as gentle as the others"],
    "almost-monotone": ["Y ≥ 0", "Z ≥ 0", "Y' ≤ Y - Z + W", "∑ |W| ≤ S"],
    "step-length": ["x ∈ X"],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("missions"))
    shutil.copytree(MISSIONS, project.root / "obligations", ignore=shutil.ignore_patterns(".lake"))
    return project


@pytest.fixture(scope="module")
def results(project):
    # The time limit is wide, so that a busy machine does not cut a search short.
    return project.json("witness", "--timeout", 300)["results"]


@pytest.mark.usefixtures("results")
def test_every_written_witness_is_supported_and_no_node_is_forgotten(project):
    status = project.json("status")
    nodes = [node for mission in status["missions"] for node in mission["nodes"] if node["declared"]]
    assert len(status["missions"]) == 5
    outcomes = {node["id"]: node["witness"]["outcome"] for node in nodes}
    assert {
        name for name, outcome in outcomes.items() if outcome != "supported"
    } == NOT_NUMERIC | DERIVED_ONLY


def test_every_witness_searches_beyond_its_pinned_cases(results):
    assert [it["node"] for it in results if it["cases"] < 20 and not it["exhaustive"]] == []


def test_every_witness_is_decided_exactly_and_reaches_all_its_claims(results):
    assert [it["node"] for it in results if it["tolerance"]] == []
    assert [note for it in results for note in it["notes"] if "no input reached" in note] == []


@pytest.mark.parametrize(("node", "premises"), NEEDED.items(), ids=list(NEEDED))
def test_premises_are_shown_to_be_needed(results, node, premises):
    (result,) = (it for it in results if it["node"].endswith(f"/{node}"))
    assert set(premises) <= {premise["name"] for premise in result["premises"] if premise["needed"]}
