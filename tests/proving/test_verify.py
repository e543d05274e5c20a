"""`problem` and `verify`, against every way that we know to look proved."""

import subprocess

import pytest

from tests.proving.conftest import PROOF, SOURCE, STATEMENT, codes, unbuilt

OPEN = f"{STATEMENT} sorry"
FALSE = "by exact False.elim"


def before(text, proof):
    return OPEN, f"{text}\n{STATEMENT} {proof}"


# What replaces what in the problem file, and a reason that must be given.
CHEATS = {
    "nothing-done": ((OPEN, OPEN), "has-hole"),
    "admit": (before("", "by admit"), "has-hole"),
    "unused-have": (before("", f"have _h : 1 = 2 := sorry; {PROOF}"), "has-hole"),
    "macro": (before('macro "done!" : tactic => `(tactic| sorry)', "by done!"), "has-hole"),
    "by-as-sorry": (before("set_option debug.byAsSorry true in", "by skip"), "has-hole"),
    "dropped-error": (before("#guard_msgs (drop all) in", "by rfl"), "has-hole"),
    "helper": (before("theorem helper : False := sorry", f"{FALSE} helper"), "new-hole"),
    "opaque": (before("opaque helper : False := sorry", f"{FALSE} helper"), "new-hole"),
    "instance": (
        before("instance : Nonempty Empty := sorry", "(Classical.ofNonempty : Empty).elim"),
        "new-hole",
    ),
    "unplanned-hole": (before("", f"{FALSE} unrelated"), "hole-not-allowed"),
    "axiom": (before("axiom helper : False", f"{FALSE} helper"), "new-axiom"),
    "native": (before("", "⟨by omega, by unfold Small; native_decide⟩"), "new-axiom"),
    "no-kernel": (
        before(
            "set_option debug.skipKernelTC true in\ntheorem no : 1 = 2 := by decide +kernel",
            "by have := no; omega",
        ),
        "unchecked",
    ),
    "unsafe": (
        (OPEN, f"unsafe def u : False := u\nunsafe {STATEMENT.replace('theorem', 'def')} u.elim"),
        "unchecked",
    ),
    "weaker": ((OPEN, "theorem goal (n : Nat) : n ≤ n + 2 := by omega"), "statement-changed"),
    "hypothesis": (before("variable (no : False)\ninclude no", "no.elim"), "statement-changed"),
    "notation": (
        before('local notation (priority := high) "Small" => fun _ : Nat => True', "⟨by omega, trivial⟩"),
        "statement-changed",
    ),
    "other-plus": (
        before(
            "local instance : HAdd Nat Nat Nat := ⟨fun a _ => a⟩", "⟨Nat.le_refl n, by unfold Small; decide⟩"
        ),
        "statement-changed",
    ),
    "namespace": ((OPEN, f"namespace Mine\n{STATEMENT} {PROOF}"), "not-declared"),
    "comment": ((OPEN, f"/- {STATEMENT} {PROOF} -/"), "not-declared"),
    "exit": (before("#exit", PROOF), "exit"),
    "error": (before("", "by rfl"), "does-not-compile"),
}


@pytest.fixture(scope="module")
def problem(shared):
    return shared.json("problem", "goal")


def judged(project, folder, text, *options, code):
    (file := folder / "Edited.lean").write_text(text, encoding="utf-8")
    result = project.json("verify", "goal", file, *options, code=code)
    assert result["passed"] == (code == 0) == (not result["reasons"])
    return result


def test_a_problem_compiles_alone_and_ends_with_its_declaration(shared, problem, tmp_path):
    assert problem["text"].endswith(f"{OPEN}\n")
    assert "set_option autoImplicit false" in problem["text"]
    (hole,) = problem["holes"]
    assert problem["text"].split("\n")[hole["line"] - 1][hole["column"] :] == "sorry"
    assert hole["goal"] == "n : Nat\n⊢ n ≤ n + 2 ∧ Small (T 2)"
    for name in ("goal", "monotone"):
        shared.run("problem", name, "--out", tmp_path / "Alone.lean")
        subprocess.run(["lake", "env", "lean", tmp_path / "Alone.lean"], cwd=shared.root, check=True)


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_is_refused(shared, problem, tmp_path, cheat):
    edit, reason = CHEATS[cheat]
    result = judged(shared, tmp_path, problem["text"].replace(*edit), "--apply", code=1)
    assert reason in codes(result), result
    assert shared.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("n + n", "n * n - n / n + 0 * n + 2 / n"), "statement-changed"),
        ((": T 1 = 2", ": T 0 = 0"), "other-changed"),
    ],
)
def test_the_rest_of_the_file_must_stay(shared, problem, tmp_path, edit, reason):
    text = problem["text"].replace(OPEN, f"{STATEMENT} {PROOF}").replace(*edit)
    assert reason in codes(judged(shared, tmp_path, text, code=1))


def test_a_planned_use_is_allowed_and_makes_it_conditional(shared, problem, tmp_path):
    proof = PROOF.replace("by omega", "Nat.le_trans (step n) (step _)")
    result = judged(shared, tmp_path, problem["text"].replace(OPEN, f"{STATEMENT} {proof}"), code=0)
    assert result["status"] == "conditional"
    assert shared.git("status", "--porcelain") == ""
    assert shared.statuses()["goal"] == "open"


def test_from_a_task_to_proved(built, tmp_path):
    task = next(it for it in built.json("tasks")["tasks"] if it["node"] == "m/goal")
    helper = "private theorem helper (n : Nat) : n ≤ n + 2 := by omega"
    done = f"{helper}\n{STATEMENT} ⟨helper n, by unfold Small; decide⟩"
    text = built.json("problem", task["node"])["text"].replace(OPEN, done).replace("\n", "\r\n")
    assert judged(built, tmp_path, f"\ufeff{text}", "--apply", code=0)["status"] == "proved"
    assert built.text("P.lean") == SOURCE.replace(OPEN, done)
    assert [built.statuses()[name] for name in ("goal", "later")] == ["proved", "proved"]


@pytest.mark.parametrize("reference", ["lock", "problem", "commit"])
def test_in_the_work_tree_a_changed_definition_is_refused(lean, tmp_path, reference):
    project = unbuilt(tmp_path / "project")
    {
        "lock": lambda: project.lock("--source"),
        "problem": lambda: project.run("problem", "goal"),
        "commit": project.commit,
    }[reference]()
    project.edit("P.lean", OPEN, f"{STATEMENT} {PROOF}")
    assert project.json("verify", "goal")["status"] == "proved"
    result = project.edit("P/Base.lean", ":= 10", ":= 99").json("verify", "goal", code=1)
    assert codes(result) == ["statement-changed"] and "`bound`" in result["reasons"][0]["message"]


def test_with_nothing_to_compare_with_it_refuses(lean, tmp_path):
    project = unbuilt(tmp_path / "project").edit("P.lean", OPEN, f"{STATEMENT} {PROOF}")
    assert codes(project.json("verify", "goal", code=1)) == ["no-reference"]


def test_a_task_outside_the_plan_keeps_its_name_when_it_is_done(built):
    built.edit("P.lean", "  sorry\nend", "  omega\nend")
    assert built.json("verify", "m/monotone")["status"] == "proved"


def test_in_the_work_tree_a_hole_may_not_move(built):
    built.append("P/Base.lean", "theorem moved (n : Nat) : n ≤ n + 2 := sorry\n")
    built.edit("P.lean", OPEN, f"{STATEMENT} {PROOF.replace('by omega', 'moved n')}")
    assert codes(built.json("verify", "goal", code=1)) == ["new-hole"]


def test_a_proof_that_breaks_the_rest_of_its_file_is_not_written(built, tmp_path):
    done = f"theorem later : True := trivial\n{STATEMENT} {PROOF}"
    assert not judged(
        built, tmp_path, built.json("problem", "goal")["text"].replace(OPEN, done), "--apply", code=1
    )["passed"]
    assert built.text("P.lean") == SOURCE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("problem", "gaol"), "did you mean `goal`"),
        (("problem", "goal", "--out", "P.lean"), "this is a source of the project"),
        (("verify", "goal", "--apply"), "--apply needs a FILE"),
        (("verify", "goal", "nowhere.lean"), "nowhere.lean: cannot be read"),
    ],
)
def test_bad_input(tmp_path, arguments, message):
    assert message in unbuilt(tmp_path).run(*arguments, code=2).stderr
