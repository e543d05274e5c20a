from tests.gate.support import MISSION

FILE = "obligations/m/witnesses.py"
WITNESSES = """\
from tracker.witness import at_most, premise, witness

@witness("goal", n=range(5))
def goal(n):
    at_most(n, n + 2)
"""
FAULTY = """
@witness("step", n=range(5))
def step(n):
    at_most(n + 1, n)

@witness("limit", n=range(5))
def limit(n):
    premise("never", n > 9)
    at_most(n, n)

@witness("nonzero", n=range(5))
def nonzero(n):
    raise ValueError
"""


def test_only_a_supported_and_current_witness_passes(locked):
    locked.write({FILE: WITNESSES + FAULTY})
    assert [code for code, _ in locked.findings()] == ["witness-stale"] * 4
    locked.run("witness", code=1)
    assert set(locked.findings("--base", "HEAD", "--approve")) == {
        ("witness-refuted", "m/step"),
        ("witness-vacuous", "m/limit"),
        ("witness-error", "m/nonzero"),
    }
    assert locked.write({FILE: WITNESSES}).verdict()["passed"]
    locked.lock("--source")
    assert set(locked.edit(FILE, "n + 2", "n + 3").findings()) == {("witness-stale", "m/goal")}
    assert ("witness-changed", "m/goal") in locked.findings(severity="info")


def test_a_witness_cannot_be_dropped_quietly(sample):
    sample.write({FILE: WITNESSES}).lock("--source")
    sample.commit()
    (sample.root / FILE).unlink()
    sample.edit(MISSION, 'lean = "goal"', 'lean = "goal"\nwitness = false').lock("--source")
    assert set(sample.findings("--base", "HEAD")) == {("witness-removed", "m/goal")}


def test_lock_warns_when_a_statement_changed_and_its_witness_did_not(sample):
    warning = "the statement of `m/goal` changed and its witness did not"
    sample.write({FILE: WITNESSES}).lock("--source")
    assert warning in sample.edit("P.lean", "n + 2", "n + 3").run("lock", "--source").stderr
    sample.edit("P.lean", "n + 3", "n + 4").edit(FILE, "n + 2", "n + 4")
    assert warning not in sample.lock("--source")


def test_an_edited_witness_needs_approval_and_a_new_one_does_not(sample):
    base = ("--base", "HEAD")
    sample.write({FILE: WITNESSES}).lock("--source")
    sample.commit()
    sample.append(FILE, '\n@witness("step", n=range(5))\ndef step(n):\n    at_most(n, n + 1)\n').run(
        "witness"
    )
    assert sample.verdict(*base)["passed"]
    sample.edit(FILE, "at_most(n, n + 2)", "at_most(0, 1)").run("witness")
    sample.lock("--source")
    assert "the witness of `m/goal` has been edited" in sample.findings(*base)["witness-rewritten", None]
    assert sample.verdict(*base, "--approve")["passed"]
