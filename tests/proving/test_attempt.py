from tracker.commands.proving.attempt import TACTICS

HOLES = """\
theorem hard (n : Nat) : n * n ≠ 2 * (n + 7) ^ 2 := sorry

theorem same (n : Nat) : n * n ≠ 2 * (n + 7) ^ 2 := by sorry

theorem two (a b : Nat) : a + b = b + a ∧ "é".length = 1 := ⟨sorry, by sorry⟩

theorem searched (a b : List Nat) : (a ++ b).reverse = b.reverse ++ a.reverse := by
  sorry
"""


def closed(project, *arguments):
    return [(it["name"], it["proof"]) for it in project.json("attempt", *arguments)["results"]]


def test_tactics_close_holes_and_tasks_say_so(lean, project):
    project.write({"P.lean": HOLES})
    found = closed(project, "--tactic", "omega", "--tactic", "decide", "--tactic", "exact?")
    assert found == [
        ("hard", None),
        ("same", None),  # the search finds `hard`, which is open
        ("two", "omega"),
        ("two", "decide"),
        ("searched", "exact List.reverse_append"),
    ]
    assert (project.root / "P.lean").read_text() == HOLES
    tasks = {it["node"]: it["difficulty"] for it in project.json("tasks")["tasks"]}
    assert (tasks["project/two"], tasks["project/hard"]) == ("easy", "unrated")
    assert "closes with `omega`, `decide`" in project.run("tasks").stdout
    project.write({"P.lean": HOLES.replace("b + a", "b + a + 1")})
    assert "closes with" not in project.run("tasks").stdout


def test_apply_writes_whole_proofs_only(built):
    built.append("P.lean", "theorem half : 1 = 1 ∧ ∀ n : Nat, n * n ≠ 7 := ⟨sorry, sorry⟩\n")
    built.run("attempt", "step", "monotone", "half", "--apply", "--tactic", "omega")
    statuses = built.statuses()
    assert [statuses[name] for name in ("step", "monotone", "half")] == ["proved", "proved", "open"]
    assert "n ≤ n + 1 := by omega\n" in built.text("P/Base.lean")
    assert "  unfold T\n  omega\nend" in built.text("P.lean") and "⟨sorry, sorry⟩" in built.text("P.lean")


def test_examples_are_tried_but_not_verified(lean, project):
    project.write(
        {"P.lean": "theorem no : False := sorry\nexample : 1 < 2 := sorry\nexample : 2 < 1 := sorry"}
    )
    found = closed(project, "--tactic", "decide", "--tactic", "exact no.elim")
    assert [proof for _, proof in found] == [None, "decide", None]
    assert "make it a `theorem`" in project.run("verify", found[1][0], code=2).stderr


def test_a_try_that_hangs_costs_only_itself(built):
    found = closed(
        built, "step", "--timeout", "3", "--tactic", "sleep 600000", "--tactic", "sorry", "--tactic", "omega"
    )
    assert found == [("step", "omega")]


def test_indexing_the_imports_counts_against_no_try(lean, project):
    project.write({"P.lean": "import Lean\n" + HOLES})
    found = closed(project, "searched", "--timeout", "3", "--tactic", "exact?")
    assert found == [("searched", "exact List.reverse_append")]


def test_the_kernel_decides_what_decide_cannot(lean, project):
    project.write(
        {"P.lean": "theorem yes : ∀ n < 900, n * n ≠ 7 := sorry\ntheorem no : 900 * 900 = 7 := sorry\n"}
    )
    results = project.json("attempt", "--tactic", "decide", "--tactic", "decide +kernel")["results"]
    assert [result["proof"] for result in results] == ["decide +kernel", None]
    assert results[0]["text"] == "theorem yes : ∀ n < 900, n * n ≠ 7 := by decide +kernel"
    assert results[1]["reasons"][0]["code"] == "not-closed"
    assert "decide +kernel" in TACTICS
