"""Merging what an answer changed into today's module. No Lean is needed for that."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.lean.source.pieces import cut_into_pieces
from tracker.proving.merging import Conflict, merge
from tracker.proving.records import Answer, Refused

GIVEN = """\
/- Copyright -/
import A

namespace N
-- The first step.
theorem a : 1 = 1 := sorry -- easy

/-- The goal. -/
theorem t (n : Nat) :
    n ≤ n + 1 := by
  -- by induction?
  sorry
"""
REST = "\ntheorem later : 2 = 2 := rfl\nend N\n"
PROVED = GIVEN.replace("?\n  sorry", "?\n  omega")
HELPER = "private theorem helper : True := trivial\n\n"


def merged(returned, today=GIVEN + REST, *, given=GIVEN, known=True, committed=False):
    return merge(Answer("P", ("N.t",), given, returned, known), today, lambda _: committed)[0]


@pytest.mark.parametrize(
    "edit",
    [
        ("import A\n", "import A\nimport B\n"),
        ("/-- The goal", f"{HELPER}/-- The goal"),
        ("/-- The goal", "set_option maxHeartbeats 400000 in\n/-- The goal"),
        ("theorem t", "@[simp] theorem t"),
        ("1 = 1 := sorry", "1 = 1 := rfl"),
        ("namespace N\n", "open Nat\nnamespace N\n"),
    ],
)
@pytest.mark.parametrize("known", [True, False])
def test_what_an_answer_adds_lands_as_it_was_written(edit, known):
    assert merged(PROVED.replace(*edit), known=known) == PROVED.replace(*edit) + REST


@pytest.mark.parametrize(
    "dropped", ["/- Copyright -/\n", "import A\n", "-- The first step.\n", " -- easy", "/-- The goal. -/\n"]
)
def test_what_an_answer_drops_stays(dropped):
    assert merged(PROVED.replace(dropped, "")) == PROVED + REST


def test_the_options_of_the_problem_file_do_not_land():
    given = GIVEN.replace("import A\n", "import A\nset_option autoImplicit false -- from the lakefile\n")
    returned = given.replace("?\n  sorry", "?\n  omega").replace(" -- from the lakefile", "")
    assert merged(returned, given=given) == PROVED + REST


@pytest.mark.parametrize(
    "edit",
    [
        ("import A\n", "import A\nimport C\n/-! Notes. -/\nexample : True := trivial\n"),
        ("1 = 1 := sorry", "1 = 1 := by\n  skip -- progress\n  sorry"),
        ("The goal.", "The main goal."),
        ("n ≤ n + 1", "n ≤ n + 2"),
        ("theorem a : 1 = 1 := sorry -- easy\n", ""),
    ],
)
def test_later_edits_survive(edit):
    assert merged(PROVED, (GIVEN + REST).replace(*edit)) == PROVED.replace(*edit) + REST


def test_a_helper_never_comes_between_a_theorem_and_what_was_put_on_it():
    attached = "open Nat in\n/-- The goal"
    result = merged(
        PROVED.replace("/-- The goal", f"{HELPER}/-- The goal"), GIVEN.replace("/-- The goal", attached)
    )
    assert result.index("helper") < result.index(attached)


def test_a_helper_that_has_landed_already_is_not_repeated():
    with_helper = PROVED.replace("/-- The goal", f"{HELPER}/-- The goal")
    assert merged(with_helper, with_helper + REST) == with_helper + REST


def test_an_import_goes_to_the_top_of_a_file_that_has_none():
    given, proved = (text.replace("import A\n", "") for text in (GIVEN, PROVED))
    assert merged(PROVED, given + REST, given=given) == f"import A\n{proved}{REST}"


@pytest.mark.parametrize("edit", [("?\n  sorry", "?\n  simp"), ("theorem t", "theorem renamed")])
def test_work_on_the_same_lines_is_a_conflict(edit):
    with pytest.raises(Conflict):
        merged(PROVED, (GIVEN + REST).replace(*edit))


def test_a_dropped_declaration_is_refused():
    with pytest.raises(Refused) as refusal:
        merged(PROVED.replace("theorem a : 1 = 1 := sorry", ""))
    assert [reason.code for reason in refusal.value.reasons] == ["other-changed"]


def test_where_the_problem_was_not_kept_an_old_answer_undoes_nothing():
    today = GIVEN.replace("1 = 1 := sorry", "1 = 1 := by simp\ntheorem new : True := trivial")
    assert merged(PROVED, today, given=today, known=False) == today.replace("?\n  sorry", "?\n  omega")
    today = GIVEN.replace("by induction?", "a day of notes")
    with pytest.raises(Conflict):
        merged(PROVED, today, given=today, known=False)
    assert merged(PROVED, today, given=today, known=False, committed=True) == PROVED


BLOCKS = [
    "-- note NAME\n",
    "/-! ## NAME -/\n",
    "example : True := trivial -- NAME\n",
    "/-- NAME -/\ntheorem NAME : True := by\n  sorry\n",
    "open Nat in\nprivate def NAME := 1\n\n",
    "section NAME\nend NAME\n",
    'def NAME := "theorem t" def NAME_too := 2\n',
]
INSERTIONS = st.lists(
    st.tuples(st.sampled_from(["namespace N", "-- The first", "/-- The goal"]), st.sampled_from(BLOCKS))
)


def with_blocks(text, insertions, prefix):
    for number, (place, block) in enumerate(insertions):
        text = text.replace(place, block.replace("NAME", f"{prefix}{number}") + place)
    return text


@settings(max_examples=200)
@given(INSERTIONS, INSERTIONS, st.booleans())
def test_no_line_of_today_is_lost_and_every_helper_lands_once(by_user, by_answer, known):
    today, returned = with_blocks(GIVEN, by_user, "user"), with_blocks(PROVED, by_answer, "helper")
    pieces = cut_into_pieces(today + REST)
    assert pieces.header + "".join(piece.text for piece in pieces.pieces) + pieces.tail == today + REST
    result = merged(returned, today + REST, given=GIVEN if known else today, known=known)
    remaining = iter(result.split("\n"))
    assert all(
        line in remaining for line in (with_blocks(PROVED, by_user, "user") + REST).split("\n") if line
    )
    for piece in cut_into_pieces(returned).pieces:
        if piece.declaration and "helper" in piece.body:
            assert result.split("theorem t (n")[0].count(piece.body) == 1
