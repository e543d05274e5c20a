"""A project's life with real git and real Lean. Each test starts from the same commit, with all proved."""

import shutil

import pytest

from tests.gate.support import CONFIG, LOCK, MISSION, RELEASED, Gated
from tracker.gate.lock_file import parse_lock
from tracker.gate.project_state import ProjectState
from tracker.lean.kernel import digests
from tracker.project import find_project
from tracker.workspace import Workspace

PROOF = "n ≤ n + 1 := Nat.le_succ n"
BASE = ("--base", "HEAD")


@pytest.fixture(scope="module")
def history(lean, tmp_path_factory):
    """Lock, then a proof lands. Gives the project and what the gate said on the way."""
    project = Gated(tmp_path_factory.mktemp("life") / "project").sample().write({".gitignore": ".lake\n"})
    seen = {"refusal": project.refusal("lock")}
    project.run("build")
    seen["first lock"] = project.lock()
    project.commit("lock")
    seen["open work"] = project.verdict(*BASE)
    saved = project.save()
    project.edit("P.lean", "n ≤ n + 1 := sorry", PROOF).run("build")
    seen |= {
        "proof": project.verdict(*BASE),
        "since saved": project.changes(saved),
        "since commit": project.changes("HEAD"),
        "second lock": project.lock(),
        "relocked": project.verdict(*BASE),
    }
    project.commit("prove the step")
    project.save()
    return project, seen


@pytest.fixture
def life(history, tmp_path):
    shutil.copytree(history[0].root.parent, tmp_path / "life")
    project = Gated(tmp_path / "life/project")
    project.saved = tmp_path / "life/saved.json"
    return project


def test_lock_needs_a_build_and_open_work_passes(history):
    _, seen = history
    assert "obligations build" in seen["refusal"] and "--source" in seen["refusal"]
    assert "6 nodes, 3 proved" in seen["first lock"]
    assert seen["open work"]["passed"] and not seen["open work"]["findings"]


def test_a_proof_lands_and_is_locked_without_approval(history):
    _, seen = history
    assert seen["proof"]["passed"] and not seen["proof"]["findings"]
    assert seen["since saved"] == {"proved": {"m/step": "was open", "m/goal": "was conditional"}}
    assert seen["since commit"] == {"closed": {"step": ""}}
    assert "`m/step`: open → proved" in seen["second lock"]
    assert seen["relocked"]["passed"] and not seen["relocked"]["findings"]


def test_the_first_algorithm_gives_the_digests_of_the_released_lock(life):
    then = parse_lock(RELEASED.read_text(encoding="utf-8"))
    state = ProjectState(Workspace(find_project(life.root))).under(then.basis)
    for node in ("m/goal", "m/limit", "m/nonzero"):
        (old,), (new,) = (it.statements.values() for it in (then.nodes[node], state.entry(state.node(node))))
        assert old.source and old.kernel
        assert (old.source, old.kernel) == (new.source, new.kernel)


@pytest.mark.parametrize(
    ("old", "new", "node", "culprit"),
    [
        ("(n : Nat) : n ≤ n + 2", "(n : Nat) (_ : n = 0) : n ≤ n + 2", "m/goal", "its own text"),
        ("bound : Nat := 10", "bound : Nat := 1000", "m/small", "`bound`"),
        ("positive : 0 < k", "positive : 7 < k", "m/nonzero", "positive"),
        ('"limit" => 100', '"limit" => 999', "m/limit", "limit"),
    ],
    ids=["directly", "definition", "variable", "notation"],
)
def test_a_weakened_statement_fails_until_a_maintainer_approves(life, old, new, node, culprit):
    life.edit("P.lean", old, new).run("build")
    errors = life.findings()
    assert list(errors) == [("statement-changed", node)]
    assert culprit in errors["statement-changed", node].rpartition("): ")[2]
    for since in ("HEAD", life.saved):
        changes = life.changes(since)
        assert list(changes) == ["changed"] and list(changes["changed"]) == [node]
        assert culprit in changes["changed"][node]

    assert culprit in life.lock()
    assert life.verdict()["passed"]
    assert life.findings(*BASE) == errors
    approved = life.verdict(*BASE, "--approve")
    assert approved["passed"] and [it["node"] for it in approved["approved"]] == [node]


def test_a_hole_returns(life):
    life.edit("P.lean", PROOF, "n ≤ n + 1 := by admit")
    assert life.findings()["proof-regressed", "m/step"].endswith("is open: `step` has a hole")
    life.run("build")
    assert life.findings() == {
        ("proof-regressed", "m/step"): "`m/step` is locked as proved, but is open: `step` has a hole",
        ("proof-regressed", "m/goal"): "`m/goal` is locked as proved, but is conditional: `step` has a hole",
    }
    for since in ("HEAD", life.saved):
        changes = life.changes(since)
        assert {key: set(some) for key, some in changes.items()} == {
            "regressed": {"m/step", "m/goal"},
            "holes": {"step"},
            "ready": {"m/step"},
        }
    assert life.codes(*BASE, "--approve") == {"proof-regressed"}
    life.lock()
    assert life.codes(*BASE) == {"proof-regressed"}
    assert life.verdict(*BASE, "--approve")["passed"]


def test_an_axiom_slips_in(life):
    life.edit("P.lean", "def bound", "axiom cheat : False\ndef bound")
    life.edit("P.lean", PROOF, "n ≤ n + 1 := cheat.elim").run("build")
    assert set(life.findings()) == {
        ("new-axiom", None),
        ("proof-regressed", "m/step"),
        ("proof-regressed", "m/goal"),
    }
    for since in ("HEAD", life.saved):
        changes = life.changes(since)
        assert list(changes["axioms"]) == ["cheat"]
        assert changes["regressed"]["m/goal"].endswith("→ axiomatic: `cheat` is an axiom")

    life.write({CONFIG: 'allowed_axioms = ["cheat"]'})
    assert life.verdict()["passed"]
    assert life.codes(*BASE) == {"new-axiom", "setting-loosened"}


def test_harmless_edits_trip_nothing(life):
    life.edit(
        "P.lean", "theorem goal (n : Nat) : n ≤ n + 2", "/-- Why. -/\ntheorem aim (m : Nat) :\n    m ≤ m + 2"
    )
    life.edit("P.lean", "Nat.le_trans (step n) (step (n + 1))", "by omega -- shorter")
    life.edit("P.lean", "def bound : Nat := 10", "-- sorry\ndef bound : Nat :=\n  (10)")
    life.append("P.lean", "theorem extra : True := trivial\n")
    life.write(
        {"P/Moved.lean": life.text("P.lean").replace("\n", "\r\n").encode(), "P.lean": "import P.Moved"}
    )
    life.edit(MISSION, 'lean = "goal"\nuses = ["step"]', 'lean = "aim"\ntitle = "New"').run("build")
    assert life.verdict(*BASE)["findings"] == []
    assert life.changes(life.saved) == {}
    assert "`goal` → `aim`" in life.lock()
    assert life.verdict(*BASE)["findings"] == []


def test_only_the_kernel_sees_a_macro_from_outside_the_project(life):
    spy = "macro_rules | `($a ≠ $b) => `($a = $a ∨ $b = $b)\n"
    life.edit("lakefile.toml", 'name = "P"\n', 'name = "P"\n[[lean_lib]]\nname = "Spy"\n')
    life.write(
        {"Spy.lean": spy, CONFIG: 'exclude = ["Spy.lean"]', "P.lean": "import Spy\n" + life.text("P.lean")}
    )
    life.run("build")
    assert "reads the same text differently" in life.findings()["statement-changed", "m/nonzero"]

    # As the lock would be had the toolchain been upgraded since.
    life.edit(LOCK, 'toolchain = ""', 'toolchain = "leanprover/lean4:v4.0.0"')
    assert set(life.findings()) == {("kernel-differs", "m/nonzero")}
    assert life.codes(severity="warning") == {"environment-changed"}
    assert life.codes(*BASE) == {"statement-changed", "kernel-differs", "setting-loosened", "lock-loosened"}


def test_what_the_source_still_shows_but_lean_does_not_have(life):
    failed = "#guard_msgs (drop error) in\ntheorem below_limit : 5 < limit := by fail"
    life.edit("P.lean", "theorem below_limit : 5 < limit := by omega", failed)
    life.edit("P.lean", "\nsection\n", "\n#exit\nsection\n").run("build")
    errors = life.findings()
    assert "`#exit`" in errors["statement-vanished", "m/nonzero"]
    assert "has a hole" in errors["proof-regressed", "m/limit"]
    changes = life.changes(life.saved)
    assert changes["holes"] == {"below_limit": "only the kernel sees it"}
    assert set(changes["regressed"]) == {"m/limit", "m/nonzero"}


def test_a_failed_replay_fails(life):
    cheat = "set_option debug.skipKernelTC true in\ntheorem wrong : 1 = 2 := by decide +kernel\n"
    life.append("P.lean", cheat).run("build", "--recheck", code=1)
    assert life.codes(*BASE, "--approve") == {"replay-failed", "proof-regressed"}


def test_a_broken_build_fails_and_cannot_be_approved(life):
    life.edit("P.lean", PROOF, "n ≤ n + 1 := rfl").run("build", code=1)
    assert life.codes(*BASE, "--approve") == {
        "build-failed",
        "lean-error",
        "proof-regressed",
        "evidence-missing",
    }
    assert set(life.changes(life.saved)["regressed"]) == {"m/step", "m/goal"}


def test_missing_evidence_is_no_pass_and_no_change(life):
    shutil.rmtree(life.root / ".obligations")
    assert life.codes() == {"evidence-missing"}
    assert life.changes(life.saved) == {}
    before = life.text(LOCK)
    assert "up to date" in life.lock("--source") and life.text(LOCK) == before
    (life.root / LOCK).unlink()
    assert life.codes(*BASE, "--approve") == {"evidence-missing"}


def test_a_cache_that_git_tracks_is_not_believed(life):
    assert life.verdict()["passed"]
    life.git("add", "--force", ".obligations")
    assert life.codes() == {"evidence-missing"}


def test_a_build_is_no_change(life):
    cache = life.root / ".obligations"
    aside = cache.rename(life.root.parent / "aside")
    (life.root / LOCK).unlink()
    life.lock("--source")
    saved = life.save()
    shutil.rmtree(cache)
    aside.rename(cache)
    assert life.verdict()["findings"] == []
    assert life.changes(saved) == {}


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        ('status = "proved"', 'status = "open"', "proved to open"),
        ("\nkernel = ", "\n# kernel = ", "lost digests"),
    ],
)
def test_the_lock_cannot_be_thinned_out_for_later(life, old, new, loss):
    life.edit(LOCK, old, new)
    assert life.verdict()["passed"]
    assert loss in life.findings(*BASE)["lock-loosened", "m/goal"]


def test_a_new_kernel_algorithm_asks_for_a_relock(life, monkeypatch):
    monkeypatch.setattr(digests, "ALGORITHM", digests.ALGORITHM + 1)
    assert life.codes() == life.codes(*BASE, "--approve") == {"relock-needed"}
    assert "new digest algorithm" in life.lock()
    assert life.verdict()["passed"]
    assert life.codes(*BASE) == {"relock-needed"}
    assert life.verdict(*BASE, "--approve")["passed"]


def test_without_a_plan_a_proof_stays_guarded(life):
    proved = life.text("P.lean")
    shutil.rmtree(life.root / "obligations")
    cache = life.root / ".obligations"
    life.edit("P.lean", PROOF, "n ≤ n + 1 := sorry")
    aside = cache.rename(life.root.parent / "aside")
    life.lock("--source")
    shutil.rmtree(cache)
    aside.rename(cache)
    life.write({"P.lean": proved})
    assert life.verdict()["findings"] == []
    assert "5 nodes, 5 proved" in life.lock()
    life.edit("P.lean", PROOF, "n ≤ n + 1 := sorry")
    regressed = {node for code, node in life.findings() if code == "proof-regressed"}
    assert regressed == {"project/step", "project/goal"}
