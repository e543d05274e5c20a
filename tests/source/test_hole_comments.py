from tracker.lean.source.scan.comments import hole_comments
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import Lexed

SOURCE = """\
/-! A module's docstring. -/
theorem plain : 1 = 1 := sorry

-- A heading, set apart.

-- This is ongoing work.
-- Please do not work on it.
theorem held : 1 = 1 := sorry -- ask first
/- One block,
   two lines. -/
set_option maxRecDepth 100 in
/-- A docstring. -/
-- Below the docstring.
theorem steps : "-- no comment" = "" ∧ 2 = 2 := by
  -- About the split.
  constructor
  /- The hard
     case. -/
  · sorry
  · sorry
  -- exact rfl
theorem last : 1 = 1 := sorry"""


def test_the_comments_above_a_declaration_and_at_its_holes():
    lexed = Lexed(SOURCE)
    assert {it.name: hole_comments(lexed, it.span, it.holes) for it in scan(SOURCE).declarations} == {
        "plain": (),
        "held": ("This is ongoing work.\nPlease do not work on it.", "ask first"),
        "steps": ("One block,\ntwo lines.", "Below the docstring.", "The hard\ncase."),
        "last": (),
    }
