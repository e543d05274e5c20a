"""A statement that hangs or crashes costs its own result and no other, and keeps what it had found."""

import time

from tests.witness.support import derived

SOURCE = """
    opaque endless : Nat → Nat
    opaque fatal : Nat → Nat
    opaque endlessAtZero : Nat → Nat
    theorem hangs (n : Nat) : endless n ≤ n := sorry
    theorem crashes (n : Nat) : fatal n ≤ n := sorry
    theorem hangs_without_its_premise (n : Nat) (h : 0 < n) : endlessAtZero n ≤ n := sorry
    theorem sound (n : Nat) : n ≤ n * n := sorry
"""
MEANINGS = """
    import os
    import time

    from tracker.witness import meaning

    meaning("endless")(lambda n: time.sleep(1000))
    meaning("fatal")(lambda n: os._exit(3))
    meaning("endlessAtZero")(lambda n: n or time.sleep(1000))
"""


def test_a_search_that_never_ends_is_cut_off_at_its_time_limit(lean, project):
    project.write({"P.lean": SOURCE, "obligations/meanings.py": MEANINGS}).run("build")
    started = time.monotonic()
    results = derived(project, "--timeout", 4, "--jobs", 2, code=0)
    assert time.monotonic() - started < 100
    assert results["hangs"]["reason"] == "its search was cut off: timed out after 4 s"
    assert results["crashes"]["reason"] == "its search was cut off: it ended its process (exit code 3)"
    kept = results["hangs_without_its_premise"]
    assert (kept["outcome"], results["sound"]["outcome"]) == ("supported", "supported")
    assert "timed out after 4 s" in kept["notes"][0]
