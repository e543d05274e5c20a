"""`verify --sketch`, against the ways in which a proof can seem to have been split."""

import pytest

from tests.gate.support import MISSION
from tests.proving.conftest import LAKEFILE_APART, answered, codes, copy_of, project_of

HEAD = "theorem t (n : Nat) : n ≤ 2 ^ n :="
OPEN = f"{HEAD} sorry"
PARTLY = "theorem partly (n : Nat) : n ≤ n + 1 ∧ n < 2 ^ n ∧ n < 3 ^ n :="
SOURCE = f"""\
theorem not_small : ¬ ∀ n : Nat, n < 2 ^ 70 := fun h => Nat.lt_irrefl _ (h _)

theorem small (n : Nat) : n ≤ 2 ^ 69 + 2 ^ 69 := sorry

{OPEN}

theorem user (n : Nat) : n ≤ 2 ^ n + 1 := Nat.le_succ_of_le (t n)

theorem some (n : Nat) : ∃ k, n < k := sorry

{PARTLY} ⟨Nat.le_succ n, sorry, sorry⟩

theorem implied (n : Nat) (h : 2 ∣ n * n) : 2 ∣ n := sorry

theorem done (n : Nat) : n ≤ n + 1 := Nat.le_succ n

theorem swap.{{u, v}} {{α : Type u}} {{β : Type v}} (p : α × β) : p.swap.swap = p := sorry
"""
USING = "by have := part n; omega"


def with_part(statement, proof=USING):
    return f"theorem part {statement} := sorry\n{HEAD} {proof}"


GOOD = with_part("(n : Nat) : n < 2 ^ n")
# What takes the place of the open theorem, and the one kind of reason that must be given.
NO_SKETCHES = {
    "false-lemma": (with_part("(n : Nat) : n + 1 < 2 ^ n"), "refuted"),
    "disproved-lemma": (
        with_part("(n : Nat) : n < 2 ^ 70", "absurd (part (2 ^ 70)) (Nat.lt_irrefl _)"),
        "refuted",
    ),
    "vacuous-lemma": (
        with_part(
            "(n : Nat) (h : n < 0) : n = 5", "by\n  have := part n\n  exact Nat.le_of_lt n.lt_two_pow_self"
        ),
        "vacuous",
    ),
    "false-hole": (f"{HEAD} by\n  have : n + 1 < 2 ^ n := sorry\n  omega", "refuted"),
    "false-helper": (
        f"{HEAD} by have := aux n; omega\nwhere aux (n : Nat) : n + 1 < 2 ^ n := sorry",
        "refuted",
    ),
    "circular": (f"{HEAD} by have := t (n + 0); omega\ntermination_by n\ndecreasing_by sorry", "refuted"),
    "unchanged": (OPEN, "restates-task"),
    "same-lemma": (with_part("(m : Nat) : m ≤ 2 ^ m", "part n"), "restates-task"),
    "rearranged": (
        with_part("(k : Int) {m : Nat} (h : 0 ≤ m) : 2 ^ m ≥ m ∧ True", "(part 0 n.zero_le).1"),
        "restates-task",
    ),
    "by-an-equation": (with_part("(k m : Nat) (h : k = 2 ^ m) : m ≤ k", "part _ n rfl"), "restates-task"),
    "no-counterexample": (
        with_part(": ¬ ∃ m : Nat, ¬ m ≤ 2 ^ m", "Classical.byContradiction fun h => part ⟨n, h⟩"),
        "restates-task",
    ),
    "behind-a-definition": (
        "def Claim : Prop := ∀ n : Nat, n ≤ 2 ^ n\n" + with_part(": Claim", "part n"),
        "restates-task",
    ),
    "same-hole": (f"{HEAD} by\n  have : n = n := rfl\n  false_or_by_contra\n  sorry", "restates-task"),
    "its-user": (with_part("(m : Nat) : 2 ^ m + 1 ≥ m", "by\n  have := part n\n  sorry"), "restates-task"),
    "hole-in-a-lemma": (with_part("(n : Nat) : sorry ∧ n ≤ 2 ^ n", "(part n).2"), "new-hole"),
    "open-definition": (
        f"def part (n : Nat) : {{k // n ≤ k ∧ k ≤ 2 ^ n}} := sorry\n"
        f"{HEAD} Nat.le_trans (part n).2.1 (part n).2.2",
        "new-hole",
    ),
    "unused-lemma": (f"theorem idle : 1 = 1 := sorry\n{GOOD}", "new-hole"),
    "dropped-error": (
        f"#guard_msgs (drop all) in\n{HEAD} by\n  cases n\n  · decide\n  · exact nothing",
        "new-hole",
    ),
    "axiom": (GOOD.replace("theorem part", "axiom part").replace(" := sorry", ""), "new-axiom"),
    "error": (GOOD.replace("omega", "rfl"), "does-not-compile"),
    "weaker": (GOOD.replace("n ≤ 2 ^ n", "n ≤ 2 ^ n + 1"), "statement-changed"),
}


@pytest.fixture(scope="module")
def project(lean, tmp_path_factory):
    return project_of(tmp_path_factory.mktemp("sketches"), {"P.lean": SOURCE})


@pytest.mark.parametrize("case", NO_SKETCHES)
def test_what_is_no_sketch_is_refused(project, tmp_path, case):
    text, reason = NO_SKETCHES[case]
    result = answered(project, "t", tmp_path, OPEN, text, "--sketch", "--apply", code=1)
    assert reason in codes(result) and result["new_tasks"] == [], result
    assert project.git("status", "--porcelain") == ""


def test_from_a_sketch_to_proved(project, tmp_path):
    project = copy_of(project, tmp_path).write({MISSION: '[nodes.t]\nrole = "goal"\nlean = "t"\n'})
    assert set(codes(answered(project, "t", tmp_path, OPEN, GOOD, code=1))) == {"new-hole"}
    result = answered(project, "t", tmp_path, OPEN, GOOD, "--sketch", "--apply", code=0)
    assert (result["status"], result["kind"], result["new_tasks"]) == ("conditional", "sketch", ["part"])
    assert [(row["name"], row["outcome"]) for row in result["examined"]] == [("part", "supported")]
    tasks = {task["node"]: task for task in project.json("tasks", "--action", "prove")["tasks"]}
    assert tasks["m/part"]["witness"]["outcome"] == "supported" and "m/t" not in tasks
    project.edit("P.lean", "2 ^ n := sorry", "2 ^ n := Nat.lt_two_pow_self").run("verify", "m/part")
    assert project.statuses()["user"] == "proved"


def test_smaller_holes_pass_and_the_task_stays(project, tmp_path):
    induction = "by\n  induction n with\n  | zero => sorry\n  | succ n ih => sorry"
    result = answered(project, "t", tmp_path, "sorry", induction, "--sketch", code=0)
    assert (result["status"], result["new_tasks"]) == ("open", [])
    assert [(row["hole"], row["outcome"]) for row in result["examined"]] == [
        (1, "supported"),
        (2, "supported"),
    ]


def test_a_hole_for_data_is_no_step(project, tmp_path):
    result = answered(project, "some", tmp_path, "sorry", "⟨sorry, sorry⟩", "--sketch", code=1)
    assert "stands for data" in result["reasons"][0]["message"]


def test_a_lemma_restates_the_task_whatever_its_universes_are_called(project, tmp_path):
    lemma = (
        "theorem part.{u, v} {β : Type u} {α : Type v} (p : α × β) : p = p.swap.swap := sorry\ntheorem swap"
    )
    text = project.json("problem", "swap")["text"].removesuffix("sorry\n") + "(part p).symm"
    (file := tmp_path / "Answer.lean").write_text(text.replace("theorem swap", lemma), encoding="utf-8")
    assert codes(project.json("verify", "swap", file, "--sketch", code=1)) == ["restates-task"]


def test_the_contrapositive_restates_the_task(project, tmp_path):
    lemma = "theorem part (n : Nat) (h : ¬ 2 ∣ n) : ¬ 2 ∣ n * n := sorry\n"
    head = "theorem implied (n : Nat) (h : 2 ∣ n * n) : 2 ∣ n :="
    sketch = f"{lemma}{head} Classical.byContradiction (part n · h)"
    result = answered(project, "implied", tmp_path, f"{head} sorry", sketch, "--sketch", code=1)
    assert codes(result) == ["restates-task"]


def test_a_sketch_loses_no_work(project, tmp_path):
    undone = answered(project, "partly", tmp_path, "Nat.le_succ n", "sorry", "--sketch", code=1)
    assert codes(undone) == ["no-progress"]
    answered(project, "partly", tmp_path, "sorry, sorry", "Nat.lt_two_pow_self, sorry", "--sketch", code=0)
    unproved = "by\n  cases n\n  · sorry\n  · sorry"
    assert codes(answered(project, "done", tmp_path, "Nat.le_succ n", unproved, "--sketch", code=1)) == [
        "no-progress"
    ]


def test_a_sketch_in_the_work_tree(project, tmp_path):
    project = copy_of(project, tmp_path).edit("P.lean", OPEN, GOOD)
    assert codes(project.json("verify", "t", code=1)) == ["new-hole"]
    assert "New to prove: part." in project.run("verify", "t", "--sketch").stdout
    project.edit("P.lean", "part (n : Nat) : n <", "part (n : Nat) : n + 1 <")
    assert codes(project.json("verify", "t", "--sketch", code=1)) == ["refuted"]


def test_in_the_work_tree_an_altered_hole_is_no_new_lemma(project, tmp_path):
    project = copy_of(project, tmp_path).edit("P.lean", "n ≤ 2 ^ 69 + 2 ^ 69", "n < 2 ^ n")
    project.edit("P.lean", OPEN, f"{HEAD} Nat.le_of_lt (small n)")
    assert codes(project.json("verify", "t", "--sketch", code=1)) == ["new-hole"]


def test_an_answer_leaves_no_unexamined_step_in_another_task(project, tmp_path):
    project = copy_of(project, tmp_path)
    proved = f"{HEAD} Nat.le_of_lt n.lt_two_pow_self"
    answered(project, "t", tmp_path, f"sorry\n\n{OPEN}", f"by exfalso; sorry\n\n{proved}", "--apply", code=0)
    assert project.text("P.lean") == SOURCE.replace(OPEN, proved)


def test_a_solution_file_is_a_sketch_if_it_cites_a_new_statement(lean, tmp_path):
    project = project_of(tmp_path, {"lakefile.toml": LAKEFILE_APART, "Theorems/Thm_t.lean": OPEN}).write(
        {
            "Theorems/Thm_part.lean": "theorem part (n : Nat) : n < 2 ^ n := sorry\n",
            "Solutions/Sol_t.lean": f"import Theorems.Thm_part\n{HEAD} {USING}\n".replace(
                " t ", " solution "
            ),
        }
    )
    assert project.json("verify", "t", "--sketch")["new_tasks"] == ["part"]
