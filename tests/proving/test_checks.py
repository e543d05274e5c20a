"""Each kind of task names one command, which fails until the task is done and passes from then on."""

import shlex
from typing import get_args

import pytest

from tests.gate.support import MISSION, Gated
from tests.proving.conftest import LAKEFILE_APART
from tests.support import LAKEFILE
from tracker.model import Action

WITNESS = """\
from hypothesis import strategies as st

from tracker.witness import at_most, witness

@witness("t", n=st.integers(0, 100))
def doubling(n):
    at_most(n, 2 * n)
"""
PLAN = '[nodes.t]\nrole = "goal"\nlean = "t"\nwitness = false\n'
TRUE = "theorem t (n : Nat) : n ≤ 2 * n := sorry\n"
PROVED = TRUE.replace("sorry", "by omega")
ANSWER = "def answer : Nat := sorry\ntheorem t : answer * answer = 49 := sorry\n"
BLUEPRINT = "\\begin{lemma}\\label{t}\\lean{gone}\\leanok Doubling.\\end{lemma}\n"
# The action, the project's files before and after the work, and the end of the task's id.
TASKS = {
    "theorem": ("prove", {"P.lean": TRUE}, {"P.lean": PROVED}, "/t"),
    "definition": ("prove", {"P.lean": "def t : Nat := sorry\n"}, {"P.lean": "def t : Nat := 7\n"}, "/t"),
    "theorem-about-a-hole": (
        "prove",
        {"P.lean": ANSWER},
        {"P.lean": ANSWER.replace("sorry", "7", 1).replace("sorry", "rfl")},
        "/t",
    ),
    "example": (
        "prove",
        {"P.lean": PROVED + "example : 1 < 2 := sorry\n"},
        {"P.lean": PROVED + "example : 1 < 2 := by decide\n"},
        "",
    ),
    "kept-apart": (
        "prove",
        {
            "lakefile.toml": LAKEFILE_APART,
            "Theorems/Thm_t.lean": TRUE,
        },
        {"Solutions/Sol_t.lean": PROVED.replace("theorem t", "theorem solution")},
        "/t",
    ),
    "statement": ("state", {"P.lean": "\n"}, {"P.lean": TRUE}, "/t"),
    "error": ("fix", {"P.lean": TRUE.replace("sorry", "by rfl")}, {"P.lean": PROVED}, "/t"),
    "false-statement": ("review", {"P.lean": TRUE.replace("≤", "<")}, {"P.lean": TRUE}, "/t"),
    "axiom": ("review", {"P.lean": "axiom t (n : Nat) : n ≤ 2 * n\n"}, {"P.lean": PROVED}, "/t"),
    "plan-to-mend": (
        "review",
        {"P.lean": PROVED, MISSION: None, "blueprint/src/content.tex": BLUEPRINT},
        {"blueprint/src/content.tex": "\\begin{lemma}\\label{u}\\lean{t}\\leanok Doubling.\\end{lemma}\n"},
        "/t",
    ),
    "witness": (
        "witness",
        {"P.lean": "theorem t (f : IO Unit) : f = f := sorry\n", MISSION: PLAN.replace("false", "true")},
        {"obligations/m/witness_t.py": WITNESS},
        "/t",
    ),
}


def test_every_action_has_a_case():
    assert {action for action, *_ in TASKS.values()} == set(get_args(Action))


@pytest.mark.parametrize("kind", TASKS)
def test_the_command_of_a_task_passes_once_it_is_done(lean, tmp_path, kind):
    action, before, after, ending = TASKS[kind]
    files = {"lakefile.toml": LAKEFILE, ".gitignore": ".lake\n", MISSION: PLAN, **before}
    project = Gated(tmp_path).write({name: text for name, text in files.items() if text})
    project.run("build", code=int(kind == "error"))
    project.commit()
    if kind == "false-statement":
        project.run("witness", "--no-confirm", code=1)
    tasks = project.json("tasks", "--action", action)["tasks"]
    (task,) = (task for task in tasks if task["node"].endswith(ending))
    program, *arguments = shlex.split(task["check"])
    assert program == "obligations"
    project.run(*arguments, code=1)
    project.write(after).run(*arguments)
