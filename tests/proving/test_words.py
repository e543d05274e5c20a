"""Signatures, goals and errors, as Lean words them."""

from tests.proving.conftest import unbuilt

SIGNATURE = "theorem monotone {m n : Nat} (h : m ≤ n) : T m ≤ T n"


def monotone(project):
    return next(it for it in project.json("tasks")["tasks"] if it["node"] == "m/monotone")["lean"][0]


def test_a_build_gives_the_signature_and_the_goal(shared):
    found = monotone(shared)
    assert (found["signature"], found["statement"]) == (SIGNATURE, "theorem monotone : T m ≤ T n")
    assert found["holes"] == [{"line": 13, "column": 2, "goal": "m n : Nat\nh : m ≤ n\n⊢ m + m ≤ n + n"}]
    assert {it["name"]: it["signature"] for it in shared.decls()}["monotone"] == SIGNATURE
    for command in (("show", "monotone"), ("tasks",), ("tasks", "--markdown")):
        text = shared.run(*command).stdout
        assert SIGNATURE in text and "⊢ m + m ≤ n + n" in text


def test_after_an_edit_the_old_words_are_not_shown(built):
    found = monotone(built.edit("P.lean", "T m ≤ T n", "T m ≤ T n + 1"))
    assert (found["signature"], found["holes"]) == (None, [{"line": 13, "column": None, "goal": None}])


def test_unbuilt_every_variable_that_may_apply_is_shown(tmp_path):
    project = unbuilt(tmp_path).edit(
        "P.lean", "(h : m ≤ n)", "(h : m ≤ n) {X : Type} [Inhabited X] (k : Nat)"
    )
    assert "variable {m n : Nat} (h : m ≤ n) {X : Type} [Inhabited X]\n" in project.run("tasks").stdout
    assert {it["signature"] for it in project.decls()} == {None}


def test_an_error_is_shown_whole(built):
    hypotheses = " ".join(f"(h{number} : m + {number} ≤ n + {number})" for number in range(20))
    built.append("P.lean", f"theorem wrong (m n : Nat) {hypotheses} : m = n := by\n  skip\n")
    for text in (
        built.run("build", code=1).stdout,
        built.run("show", "wrong").stdout,
        built.run("tasks").stdout,
    ):
        lines = [line.strip() for line in text.splitlines()]
        assert {"h0 : m + 0 ≤ n + 0", "h19 : m + 19 ≤ n + 19", "⊢ m = n"} <= set(lines)
    assert built.problems("lean-error")[0]["message"].endswith("\n⊢ m = n")
    assert "h19" not in built.run("status").stdout


def test_modules_that_cannot_be_imported_together_are_all_described(lean, project):
    project.write({"P.lean": "", "P/A.lean": "def twin : Nat := sorry", "P/B.lean": "def twin : Int := 1"})
    project.run("build", "--all")
    assert [it["signature"] for it in project.decls()] == ["def twin : Nat", "def twin : Int"]
