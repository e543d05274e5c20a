"""What a reviewer needs of a diff."""

import json

import pytest

from tests.gate.support import MISSION


@pytest.fixture(params=["commit", "saved"])
def since(request):
    return lambda project: project.commit() if request.param == "commit" else project.save()


def test_a_changed_statement_is_shown_before_and_after(sample, since):
    before = since(sample.edit(MISSION, 'lean = "step"', 'lean = "step"\nstatement = "A step up."'))
    sample.edit("P.lean", "(n : Nat) : n ≤ n + 1", "(n : Nat) : n ≤ n + 5")
    old, new = "theorem step (n : Nat) : n ≤ n + 1", "theorem step (n : Nat) : n ≤ n + 5"
    (change,) = json.loads(sample.invoke("diff", before, "--json").stdout)["changed"]
    assert change["edits"] == [{"name": "step", "before": old, "after": new}]
    assert change["detail"].endswith("its prose did not change")
    assert f"    - {old}\n    + {new}\n" in sample.invoke("diff", before).stdout
    assert f"  ```diff\n  - {old}\n  + {new}\n  ```" in sample.invoke("diff", before, "--markdown").stdout
    assert sample.edit(MISSION, "A step", "Five steps").changes(before)["changed"] == {
        "m/step": "its own text changed"
    }


def test_one_cause_is_named_once(sample, since):
    sample.append("P.lean", "theorem four_small : Small 4 := by unfold Small bound; omega\n")
    before = since(sample.append(MISSION, 'lean = "four_small"\n'))
    text = sample.edit("P.lean", ":= 10", ":= 99").invoke("diff", before).stdout
    assert "m/small, m/later: `bound` changed" in text or "m/later, m/small: `bound` changed" in text
    assert text.count("`bound` changed") == text.count("+ def bound : Nat := 99") == 1


def test_one_of_two_holes(sample, since):
    before = since(sample.append("P.lean", "theorem two : 1 = 1 ∧ 2 = 2 := ⟨sorry, sorry⟩\n"))
    assert sample.edit("P.lean", "⟨sorry,", "⟨rfl,").changes(before) == {
        "closed": {"two": "1 of its 2 holes closed"}
    }
    sample.edit("P.lean", "⟨rfl,", "⟨Eq.trans (b := 1) sorry sorry,")
    assert sample.changes(before) == {"holes": {"two": "it had 2, and now has 3"}}


def test_a_holed_theorem_replaced_by_a_proved_one(sample):
    before = sample.append("P.lean", "theorem hard : 1 = 2 := sorry\n").commit()
    sample.edit("P.lean", "hard : 1 = 2 := sorry", "easy : 1 = 1 := rfl")
    assert sample.changes(before) == {"removed": {"hard": "had a hole; its file gained `easy`, with no hole"}}


def test_repairing_the_plan_is_no_regression(sample, since):
    before = since(sample)
    changes = sample.edit(MISSION, '"below_limit"', '["below_limit", "step"]').changes(before)
    assert "regressed" not in changes and list(changes["replanned"]) == ["m/limit"]
    changes = sample.edit("P.lean", "5 < limit := by omega", "5 < limit := sorry").changes(before)
    assert "replanned" not in changes and list(changes["regressed"]) == ["m/limit"]


def test_two_commits(sample):
    first = sample.commit()
    second = sample.edit("P.lean", ":= sorry", ":= by omega").commit()
    sample.edit("P.lean", ":= 10", ":= 99")
    for refs in ((first, second), (f"{first}..{second}",), (f"{first}..",), (f"{first}...HEAD",)):
        document = json.loads(sample.invoke("diff", *refs, "--json").stdout)
        assert ([it["subject"] for it in document["closed"]], document["changed"]) == (["step"], [])
    assert "`nowhere` is no commit" in sample.refusal("diff", f"{first}..nowhere")
    assert "names both ends already" in sample.refusal("diff", f"{first}..{second}", "HEAD")
