"""Other spellings of the traps. Each name ends in the status that it must get."""

import pytest

from tests.support import LAKEFILE, Folder

FALSE = ": 1 = 2 := by decide +kernel"
MODULES = {
    "P/Hidden.lean": """
        import Lean
        open Lean Elab Tactic
        elab "finish" : tactic => do (← getMainGoal).admit
        set_option warn.sorry false
        theorem by_elab_open : 1 = 2 := by finish
        set_option debug.byAsSorry true in
        theorem by_option_open : 1 = 2 := by decide
        set_option debug.proofAsSorry true in
        theorem as_option_open : 1 = 2 := by decide
        #guard_msgs (drop all) in
        theorem dropped_open : 1 = 2 := by omega
        theorem unused_have_open : True := by have _h : False := sorry; trivial
        theorem stopped_open : 1 = 2 := by stop skip
        theorem never_reached_proved : 1 = 1 := by first | rfl | sorry
        def decreasing_open (n : Nat) : Nat := if n = 0 then 0 else decreasing_open (n + 1)
        termination_by n
        decreasing_by sorry
        def recursive_open : Nat → Nat | 0 => sorry | n + 1 => recursive_open n
        def helper_open : Nat := go 1 where go (_ : Nat) : Nat := sorry
        theorem over_helper_conditional : helper_open.go 1 = helper_open.go 1 := rfl
        def text_open : String := s!"{(sorry : Nat)}"
        structure Default_open where n : Nat := sorry
        def given_proved : Default_open := { n := 1 }
        def takes_open (n : Nat := sorry) := n
        def calls_conditional := takes_open 1
        mutual
        inductive Even_open : Prop | ok : Odd_open → Even_open
        inductive Odd_open : Prop | bad : (sorry : Prop) → Odd_open
        end
        private theorem secret_open : 1 = 2 := sorry
        theorem «a name_conditional» : 2 = 1 := secret_open.symm
        private axiom private_axiomatic : False
        theorem over_private_axiomatic : False := private_axiomatic
        theorem native_axiomatic : 10 < 20 := by decide +native
        run_meta addDecl (.axiomDecl ⟨⟨`added_axiomatic, [], mkConst ``False⟩, false⟩)
        theorem over_added_axiomatic : False := added_axiomatic
        unsafe def loop_unchecked : False := loop_unchecked
    """,
    "P/Left.lean": "theorem twin : 1 = 1 := sorry\ntheorem left_conditional : 1 = 1 := twin\n",
    "P/Right.lean": "theorem twin : 1 = 1 := rfl\ntheorem right_proved : 1 = 1 := twin\n",
    "P/Both.lean": "import P.Left\nimport P.Right\ntheorem both_conditional : 1 = 1 := twin\n",
    "P/Tactic.lean": """
        macro "cheat" : tactic => `(tactic| set_option debug.«skipKernelTC» true in decide +kernel)
    """,
    "P/Cheat.lean": "import P.Tactic\ntheorem cheat_unchecked : 1 = 2 := by cheat\n",
    "P/Above.lean": "import P.Cheat\ntheorem above_unchecked : 2 = 1 := cheat_unchecked.symm\n",
    "P/Honest.lean": "import P.Tactic\ntheorem replayed_proved : 1 = 1 := rfl\n",
    "P/Prelude.lean": """
        prelude
        axiom propext : ∀ p : Prop, p
        theorem borrowed_axiomatic : ∀ p : Prop, p := propext
    """,
    "P.lean": "",
}


def test_each_spelling_gets_its_status(lean, project):
    project.write(MODULES).run("build", "--all", code=1)
    rows = [row for row in project.decls() if row["name"] not in ("twin", "propext") and "_" in row["name"]]
    assert len(rows) == 33
    assert {row["name"]: row["status"] for row in rows} == {
        row["name"]: row["name"].rstrip("»").rpartition("_")[2] for row in rows
    }
    assert next(row for row in rows if row["name"] == "over_private_axiomatic")["axioms"] == [
        "private_axiomatic"
    ]


@pytest.mark.parametrize(
    "setting",
    [
        "leanOptions = { debug.skipKernelTC = true }",
        'moreLeanArgs = ["-Ddebug.skip\\u004bernel\\u0054C=true"]',
    ],
)
def test_the_lakefile_can_switch_the_kernel_off(lean, tmp_path, setting):
    folder = Folder(tmp_path).write(
        {"lakefile.toml": f"{LAKEFILE}{setting}\n", "P.lean": f"theorem t {FALSE}"}
    )
    folder.run("build", code=1)
    assert folder.statuses() == {"t": "unchecked"}


def test_a_switch_that_no_text_shows_is_caught(lean, project):
    source = f"""
        import Lean
        open Lean Elab Command
        run_cmd modifyScope fun s =>
          {{ s with opts := s.opts.setBool (.str `debug ("skipKer" ++ "nelTC")) true }}
        theorem t {FALSE}
    """
    project.write({"P.lean": source}).run("build", "--recheck", code=1)
    assert project.statuses() == {"t": "unchecked"}
    project.run("build", code=1)
    assert project.statuses() == {"t": "unchecked"}
