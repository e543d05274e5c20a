"""`check --base` knows the base's proofs from its sources, locked or not."""

import pytest

from tests.gate.support import CONFIG, LOCK, MISSION, Gated
from tests.support import LAKEFILE

BASE = ("--base", "HEAD")
SOURCE = """\
axiom known (p : Prop) : p
theorem wanted : 2 = 2 := sorry
theorem small : 1 + 1 = 2 := rfl
theorem user : 2 = 1 + 1 := small.symm
theorem waiting : 2 = 2 := wanted
"""
PLAN = '[nodes.n]\nrole = "goal"\nlean = "user"\n'


@pytest.fixture(params=["no plan", "plan"])
def base(request, tmp_path):
    """The lock leaves out `small` and `waiting`."""
    files = {
        "lakefile.toml": LAKEFILE,
        "P.lean": SOURCE,
        CONFIG: 'allowed_axioms = ["known"]',
        ".gitignore": ".lake",
    }
    project = Gated(tmp_path).write(files | ({MISSION: PLAN} if request.param == "plan" else {}))
    project.append(CONFIG, '\n[check]\nguard = ["wanted"]' * (request.param == "no plan"))
    project.lock("--source")
    project.commit()
    return project


def messages(project, code, severity="error"):
    findings = project.verdict(*BASE)["findings"]
    return [it["message"] for it in findings if (it["code"], it["severity"]) == (code, severity)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2 := rfl", "2 := by admit", "`small` had a proof at `HEAD`, but now has a hole"),
        (
            "2 := rfl",
            "2 := wanted",
            "`small` had a proof at `HEAD`, but is now conditional: `wanted` has a hole",
        ),
        ("2 := wanted", "2 := sorry", "`waiting` had a proof at `HEAD`, but now has a hole"),
        ("theorem user", "#exit\ntheorem user", "`user` had a proof at `HEAD`, but is now unchecked"),
    ],
)
@pytest.mark.parametrize("relock", [False, True])
def test_a_lost_proof_fails_once_until_it_is_approved(base, old, new, words, relock):
    base.edit("P.lean", old, new)
    if relock:
        base.lock("--source")
    (message,) = messages(base, "proof-regressed")
    assert message.startswith(words)
    assert base.verdict(*BASE, "--approve")["passed"]


def test_a_move_or_a_new_name_does_not_hide_the_loss(base):
    base.edit("P.lean", "theorem small : 1 + 1 = 2 := rfl\n", "").edit("P.lean", "small.symm", "tiny.symm")
    base.write(
        {"P/A.lean": "theorem tiny : 1 + 1 = 2 := sorry", "P.lean": "import P.A\n" + base.text("P.lean")}
    )
    assert messages(base, "proof-regressed") == ["`tiny` had a proof at `HEAD`, but now has a hole"]


def test_new_open_work_a_new_name_and_a_new_proof_pass(base):
    base.edit("P.lean", "small", "tiny").edit("P.lean", "2 := sorry", "2 := rfl")
    base.append("P.lean", "theorem fresh : 3 = 3 := sorry\ntheorem on_fresh : 3 = 3 := fresh\n")
    assert {it["code"] for it in base.verdict(*BASE)["findings"]} == {"source-only"}


def test_a_deleted_theorem_fails_only_where_a_plan_named_it(base):
    planned = (base.root / MISSION).exists()
    base.edit("P.lean", "theorem user : 2 = 1 + 1 := small.symm\n", "")
    if planned:
        assert "statement-vanished" in base.codes(*BASE)
    else:
        assert base.verdict(*BASE)["passed"]
        assert "`user`" in messages(base, "proof-removed", "warning")[0]


def test_an_unlocked_node_cannot_be_pointed_at_open_work(tmp_path):
    project = Gated(tmp_path).write({"lakefile.toml": LAKEFILE, "P.lean": SOURCE, MISSION: PLAN})
    project.commit()
    project.edit(MISSION, '"user"', '"wanted"')
    assert "now names `wanted`, which is open" in project.findings(*BASE)["proof-regressed", "m/n"]


def test_a_new_use_of_an_allowed_axiom_is_reported_where_it_comes_in(base):
    saved = base.save()
    base.edit("P.lean", "2 := rfl", "2 := known _")
    assert base.verdict(*BASE)["passed"]
    assert messages(base, "allowed-axiom-used", "warning") == [
        "`small` now rests on `known`, an axiom that the project allows"
    ]
    assert "`small`" in base.changes("HEAD")["axioms"]["known"]
    if (base.root / MISSION).exists():
        assert "`m/n`" in base.findings(severity="warning")["allowed-axiom-used", "m/n"]
        assert "`m/n`" in base.changes(saved)["axioms"]["known"]
        assert "now rests on the allowed `known`" in base.lock("--source")


def test_what_only_the_kernel_sees_is_a_loss_only_where_the_text_changed(lean, tmp_path):
    source = """
        opaque f : Nat
        @[simp] theorem f_zero : f = 0 := sorry
        theorem unseen : f + 1 = 1 := by simp
        theorem sound : 1 = 1 := rfl
        theorem other : f * 0 = 0 := Nat.mul_zero _
    """
    project = Gated(tmp_path).write({"lakefile.toml": LAKEFILE, "P.lean": source, ".gitignore": ".lake"})
    project.commit()
    project.edit(
        "P.lean",
        "theorem sound : 1 = 1 := rfl",
        "#guard_msgs (drop all) in\ntheorem sound : 1 = 1 := by fail",
    )
    project.edit("P.lean", "Nat.mul_zero _", "by simp only [show f = 0 by simp]").run("build")
    assert project.statuses()["unseen"] == "conditional"
    assert [it.split("`")[1] for it in messages(project, "proof-regressed")] == ["sound", "other"]


def test_what_only_the_kernel_sees_is_a_loss_wherever_the_lock_had_the_proof(lean, tmp_path):
    source = """
        def f : Nat := 0
        @[simp] theorem f_zero : f = 0 := rfl
        theorem f_open : f = 0 := sorry
        theorem by_simp : f + 1 = 1 := by simp
        theorem user : 1 = f + 1 := by_simp.symm
    """
    files = {"P.lean": source, MISSION: PLAN.replace("user", "f_zero"), ".gitignore": ".lake"}
    project = Gated(tmp_path).write({"lakefile.toml": LAKEFILE, **files})
    project.run("build")
    project.lock()
    project.commit()
    project.edit(LOCK, '    "by_simp",\n', "")
    assert "the proof of `by_simp`" in project.findings(*BASE)["lock-loosened", None]
    project.git("checkout", LOCK)

    project.edit("P.lean", "@[simp] theorem f_zero", "theorem f_zero")
    project.edit("P.lean", "theorem f_open", "@[simp] theorem f_open").run("build")
    project.lock()
    assert messages(project, "proof-regressed") == [
        "`by_simp` had a proof at `HEAD`, but is now conditional: `f_open` has a hole"
    ]
    assert project.verdict(*BASE, "--approve")["passed"]
