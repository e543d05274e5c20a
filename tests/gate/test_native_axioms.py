"""Before Lean 4.29, native evaluation rests on axioms of Lean's own."""

import pytest

from tracker.project import NATIVE_AXIOMS, Config


@pytest.mark.parametrize("axiom", NATIVE_AXIOMS)
@pytest.mark.parametrize(
    ("globs", "is_allowed"),
    [
        (["*._native.*"], True),
        (["*._native.native_decide.*"], True),
        (["Only.this._native.*"], False),
        ([], False),
    ],
)
def test_a_glob_for_all_native_evaluation_allows_them(axiom, globs, is_allowed):
    assert Config(allowed_axioms=globs).allows(axiom) == is_allowed


def test_the_documented_glob_allows_a_proof_that_rests_on_them(lean, project):
    source = "def yes := true\ntheorem t : yes = true := Lean.ofReduceBool yes true rfl"
    project.write({"P.lean": source}).run("build")
    assert project.statuses()["t"] == "axiomatic"
    project.write({"obligations/config.toml": 'allowed_axioms = ["*._native.*"]'})
    assert project.statuses()["t"] == "proved"
