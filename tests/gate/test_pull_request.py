"""`check --base`: the ways in which a change could approve itself."""

import re
import shutil

import pytest

from tests.gate.support import CONFIG, LOCK, MISSION, Gated
from tests.support import LAKEFILE
from tracker.lean.source.fingerprint import meaning

BASE = ("--base", "HEAD")
WEAKER = ("P.lean", "n ≤ n + 2 :=", "n ≤ n + 20 :=")
CHANGED = {("statement-changed", "m/goal")}


@pytest.mark.parametrize(
    ("edits", "code", "words"),
    [
        ([(MISSION, '[nodes.later]\nrole = "companion"', "")], "statement-vanished", "no longer exists"),
        ([(MISSION, "nodes.limit", "nodes.cap")], "statement-vanished", "is it now `m/cap`?"),
        ([(MISSION, 'lean = "goal"\n', "")], "statement-vanished", "no longer one of its names"),
        (
            [(MISSION, 'lean = "goal"', 'lean = "three_small"')],
            "statement-changed",
            "now names `three_small`",
        ),
        ([(MISSION, "[nodes.later]", '[nodes.later]\ncited = "a book"')], "newly-cited", "proved elsewhere"),
        (
            [
                (MISSION, 'lean = "goal"', 'lean = "goal"\ncited = "a book"'),
                ("P.lean", "theorem goal", "-- "),
            ],
            "statement-vanished",
            "`goal` is no longer declared",
        ),
        ([("P.lean", "def bound", "axiom cheat : False\ndef bound")], "new-axiom", "`cheat`"),
        (
            [("P.lean", "5 < limit := by omega", "5 < limit := by native_decide")],
            "new-axiom",
            "native_decide",
        ),
    ],
)
def test_relocking_does_not_approve_a_loss(locked, edits, code, words):
    for edit in edits:
        locked.edit(*edit)
    errors = locked.findings()
    assert any(words in message for (found, _), message in errors.items() if found == code), errors
    locked.lock("--source")
    assert locked.verdict()["passed"]
    verdict = locked.verdict(*BASE)
    assert not verdict["passed"] and verdict["needs_approval"]
    assert locked.findings(*BASE) == errors
    assert locked.verdict(*BASE, "--approve")["passed"]


def test_deleting_the_mission_loses_every_node(locked):
    shutil.rmtree(locked.root / "obligations/m")
    assert [code for code, _ in locked.findings()] == ["statement-vanished"] * 6


def test_new_work_needs_no_approval(locked):
    locked.append("P.lean", "theorem more : 1 = 1 := sorry\ntheorem also : 2 = 2 := rfl\n")
    locked.edit(MISSION, "[nodes.later]", '[nodes.new]\nrole = "goal"\n[nodes.later]\nlean = "more"')
    locked.edit(MISSION, 'lean = "below_limit"', 'lean = ["below_limit", "also"]\nstatement = "Reworded."')
    assert locked.verdict(*BASE)["passed"]
    assert "lacks new work on 3 nodes" in locked.invoke("check").stdout
    locked.lock("--source")
    assert locked.verdict(*BASE)["passed"]


def test_the_first_lock_needs_no_approval(sample):
    sample.commit()
    sample.lock("--source")
    assert sample.verdict(*BASE)["passed"]


def test_an_approved_change_that_is_not_locked_passes_with_a_warning(locked):
    locked.edit(*WEAKER)
    assert locked.verdict(*BASE, "--approve")["passed"]
    assert "lock-outdated" in locked.codes(*BASE, "--approve", severity="warning")


def test_deleting_the_lock_hides_nothing(locked):
    (locked.root / LOCK).unlink()
    locked.edit(*WEAKER)
    assert locked.verdict()["passed"]
    assert set(locked.findings(*BASE)) == {*CHANGED, ("lock-loosened", None)}


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r'(?s)\[nodes\."m/goal"\].*?(?=\[nodes\."m/later"\])', ""),
        (r'(?s)\[nodes\."m/goal"\.lean.*?(?=\[nodes\."m/later"\])', ""),
        (r'(lean\.goal\]\n)source = "\w+"', r"\1"),
        (r'toolchain = ""', 'toolchain = "other"'),
        (r'manifest = ""', 'manifest = "other"'),
        (r"kernel_algorithm = \d+", "kernel_algorithm = 0"),
        (r'status = "unstated"', 'status = "cited"'),
        (r'status = "open"', 'status = "open"\naxioms = ["cheat"]'),
        (r"\Z", "\n[axioms.cheat]\n"),
    ],
)
def test_an_edit_of_the_lock_alone_is_seen(locked, pattern, replacement):
    locked.write({LOCK: re.sub(pattern, replacement, locked.text(LOCK)).encode()})
    assert locked.verdict()["passed"]
    assert locked.codes(*BASE) == {"lock-loosened"}


def test_one_change_does_not_cover_for_an_edit_of_the_same_entry(locked):
    locked.edit(*WEAKER).lock("--source")
    locked.edit(LOCK, 'status = "conditional"', 'status = "cited"')
    assert set(locked.findings(*BASE)) == {*CHANGED, ("lock-loosened", "m/goal")}


def test_a_weaker_statement_cannot_be_locked_ahead_of_time(locked):
    locked.edit(*WEAKER).lock("--source")
    locked.git("checkout", "P.lean")
    assert set(locked.findings(*BASE)) == {*CHANGED, ("lock-loosened", "m/goal")}


def test_a_link_in_the_locks_place_is_seen(locked):
    (locked.root / LOCK).rename(locked.root / "copy")
    (locked.root / LOCK).symlink_to("../copy")
    assert locked.codes(*BASE) == {"lock-loosened"}


def test_another_toolchain_or_manifest_hides_nothing_and_trips_nothing(locked):
    locked.write({"lean-toolchain": "leanprover/lean4:v9.0.0", "lake-manifest.json": "{}"})
    assert locked.verdict(*BASE)["passed"]
    locked.lock("--source")
    assert locked.verdict(*BASE)["passed"]
    locked.edit(*WEAKER).lock("--source")
    assert set(locked.findings(*BASE)) == CHANGED


def test_another_algorithm_is_neither_a_pass_nor_a_change(locked, monkeypatch):
    monkeypatch.setattr(meaning, "ALGORITHM", meaning.ALGORITHM + 1)
    locked.edit(*WEAKER)
    assert "run `obligations lock` again" in locked.findings()["relock-needed", None]
    assert locked.codes() == {"relock-needed"}
    monkeypatch.setattr(meaning, "ALGORITHM", meaning.ALGORITHM - 2)
    assert "upgrade" in locked.findings()["relock-needed", None]


def test_an_allowed_axiom_cannot_come_to_say_more(sample):
    sample.write({CONFIG: 'allowed_axioms = ["known"]'}).append("P.lean", "axiom known : 1 = 1\n")
    sample.lock("--source")
    sample.commit()
    sample.edit("P.lean", "known : 1 = 1", "known : False")
    assert "the axiom `known` changed" in sample.findings()["statement-changed", None]
    sample.git("checkout", "P.lean")
    sample.write({LOCK: re.sub(r'\[axioms.known\]\nsource = "\w+"', "", sample.text(LOCK)).encode()})
    assert sample.codes(*BASE) == {"lock-loosened"}


def test_an_axiom_that_the_project_has_is_new_to_a_node(sample):
    sample.edit("P.lean", "def bound", "axiom cheat : False\ndef bound").lock("--source")
    assert sample.verdict()["passed"]
    sample.edit("P.lean", ":= sorry", ":= cheat.elim")
    assert set(sample.findings()) == {("new-axiom", "m/step"), ("new-axiom", "m/goal")}


STRICT = """\
allowed_axioms = ["a"]
exclude = ["X"]
[check]
guard = ["a*", "b*"]
accept = [{ code = "missing-name", file = "f", count = 2 }, { code = "unknown-node" }]
severity = { proof-removed = "error", missing-edge = "error", witness-stale = "warning" }
"""


@pytest.mark.parametrize(
    ("old", "new", "loosens"),
    [
        ('["a"]', '["a", "*"]', True),
        ('["X"]', '["X", "Y"]', True),
        ("exclude", 'lean_root = "other"\nexclude', True),
        ("count = 2", "count = 3", True),
        (", count = 2", "", True),
        ('file = "f", ', "", True),
        ('proof-removed = "error", ', "", True),
        ('guard = ["a*", "b*"]', 'guard = ["a*"]', True),
        ('guard = ["a*", "b*"]', 'guard = ["a*", "b*", "c*"]', False),
        ('guard = ["a*", "b*"]', "", False),
        ('missing-edge = "error", ', "", True),
        ('"warning"', '"ignore"', True),
        ("severity = { ", 'severity = { setting-loosened = "ignore", ', True),
        ("severity = { ", 'severity = { lean-error = "warning", ', True),
        ('["a"]', "[]", False),
        ('["X"]', "[]", False),
        ("exclude", '# why\nlean_root = "./"\nrepository = "a/b"\nexclude', False),
        ("count = 2", 'count = 1, reason = "soon"', False),
        ('"unknown-node"', '"unknown-node", node = "m/goal"', False),
        (', witness-stale = "warning"', "", False),
        ("severity = { ", 'severity = { no-lock = "error", unused-edge = "error", ', False),
    ],
)
def test_settings_may_only_tighten(sample, old, new, loosens):
    sample.write({CONFIG: STRICT, "other/lakefile.toml": LAKEFILE, "other/P.lean": sample.text("P.lean")})
    sample.lock("--source")
    sample.commit()
    sample.edit(CONFIG, old, new)
    assert sample.codes(*BASE) == ({"setting-loosened"} if loosens else set())
    assert sample.verdict(*BASE, "--approve")["passed"]


def test_a_new_exemption_does_not_hide_its_finding(locked):
    locked.edit(*WEAKER).write({CONFIG: '[check.severity]\nstatement-changed = "ignore"'})
    assert locked.verdict()["passed"]
    assert locked.codes(*BASE) == {"statement-changed", "setting-loosened"}


def test_approval_does_not_cover_an_error_of_the_project(locked):
    locked.edit(MISSION, 'uses = ["step"]', 'uses = ["nothing"]')
    assert not locked.verdict(*BASE)["needs_approval"]
    assert locked.codes(*BASE, "--approve") == {"unknown-node"}
    assert "--base" in locked.refusal("check", "--approve")


def test_a_damaged_lock_at_the_base_can_be_mended_with_approval(locked):
    sound = locked.text(LOCK)
    locked.write({LOCK: "<<<<<<< ours\n"}).commit()
    locked.write({LOCK: sound})
    assert "merge conflict" in locked.findings(*BASE)["base-unreadable", None]
    assert locked.verdict(*BASE, "--approve")["passed"]


def test_the_root_cannot_be_moved_away_from_the_lock(tmp_path):
    top, inner = Gated(tmp_path), Gated(tmp_path / "lean").sample()
    inner.lock("--source")
    top.commit()
    inner.edit(*WEAKER)
    assert set(inner.findings(*BASE)) == CHANGED
    top.write({CONFIG: 'lean_root = "lean"'})
    assert "lean/obligations/statements.lock" in inner.findings(*BASE)["lock-loosened", None]

    (top.root / "obligations/m").mkdir()
    (inner.root / MISSION).rename(top.root / MISSION)
    shutil.rmtree(inner.root / "obligations")
    top.lock("--source")
    top.commit()
    (top.root / CONFIG).unlink()
    assert inner.codes(*BASE) == {"lock-loosened"}


def test_a_nested_project_with_a_lock_is_no_concern_of_the_outer_one(sample):
    Gated(sample.root / "demo").sample().lock("--source")
    sample.commit()
    assert sample.verdict(*BASE)["passed"]


@pytest.mark.parametrize("ref", ["nowhere", "", "--all", "HEAD:P.lean", "HEAD..HEAD", "^HEAD", "0" * 40])
def test_a_base_that_is_no_commit_is_refused(locked, ref):
    assert "is no commit" in locked.refusal("check", f"--base={ref}")
