import pytest

from tests.support import LAKEFILE, Folder

LEAN = """
    theorem done : 1 = 1 := rfl
    theorem gap : 2 = 2 := sorry
    theorem honest_gap : 3 = 3 := sorry
    theorem above_node : 3 = 3 := honest_gap
    theorem helper : 4 = 4 := sorry
    theorem above_helper : 4 = 4 := helper
    theorem native : 5 = 5 := by native_decide
    theorem forgotten : 6 = 6 := rfl
    theorem stated : 7 = 7 := sorry
    theorem cites : 1 = 1 := done
    theorem alone : 8 = 8 := rfl
    theorem from_core : 0 + 1 = 1 := rfl
    def later : Nat := sorry
    def number := 3
    def Conjecture : Prop := 1 = 2
"""
OK = r"\leanok"


def theorem(label, name=None, *, stated=OK, proof=OK, uses=""):
    statement = rf"\begin{{lemma}}\label{{{label}}}\lean{{{name or label}}}{stated}\end{{lemma}}"
    return statement + rf"\begin{{proof}}{proof}\uses{{{uses}}}\end{{proof}}"


LINES = {
    "done": theorem("done"),
    "twin": theorem("twin", "done"),
    "gap": theorem("gap"),
    "honest_gap": theorem("honest_gap", proof=""),
    "above_node": theorem("above_node", uses="honest_gap"),
    "above_helper": theorem("above_helper"),
    "native": theorem("native"),
    "forgotten": theorem("forgotten", proof=""),
    "stated": theorem("stated", stated="", proof=""),
    "cites": theorem("cites", uses="done"),
    "alone": theorem("alone", uses="done"),
    "core": theorem("core", "Nat.zero_add", uses="done"),
    "from_core": theorem("from_core", uses="core"),
    "claim": theorem("claim", "Conjecture", proof=""),
    "typo": theorem("typo", "forgoten"),
    "unplanned": theorem("unplanned", "cites"),
    "later": r"\begin{definition}\label{later}\lean{later}\leanok\end{definition}",
    "number": r"\begin{definition}\label{number}\leanok\end{definition}",
}
FILES = {"lakefile.toml": LAKEFILE, "P.lean": LEAN, "blueprint/src/web.tex": "\n".join(LINES.values())}


def findings(project):
    labels = list(LINES)
    problems = project.problems()
    assert {it["file"] for it in problems} == {"blueprint/src/web.tex"}
    return {(labels[it["line"] - 1], it["code"], it["severity"]): it for it in problems}


def test_the_source_alone_accuses_only_of_what_it_shows(tmp_path):
    found = findings(
        Folder(tmp_path).write(FILES | {"lakefile.toml": LAKEFILE + '[[require]]\nname = "mathlib"'})
    )
    assert found.keys() == {
        ("gap", "leanok-contradicted", "warning"),
        ("later", "leanok-contradicted", "warning"),
        ("number", "leanok-unnamed", "info"),
        ("claim", "names-a-claim", "warning"),
        ("unplanned", "missing-edge", "info"),
    }
    assert "`gap` has a `sorry` at P.lean:2" in found["gap", "leanok-contradicted", "warning"]["message"]
    assert found["gap", "leanok-contradicted", "warning"]["evidence"] == "source"
    assert r"add `\lean{number}`" in found["number", "leanok-unnamed", "info"]["message"]


@pytest.mark.usefixtures("lean")
def test_the_kernel_shows_marks_that_are_wrong_in_either_direction(tmp_path):
    project = Folder(tmp_path).write(FILES)
    project.run("build")
    found = findings(project)
    assert found.keys() == {
        ("gap", "leanok-contradicted", "error"),
        ("later", "leanok-contradicted", "warning"),
        ("above_helper", "leanok-incomplete", "warning"),
        ("native", "leanok-incomplete", "warning"),
        ("forgotten", "leanok-missing", "warning"),
        ("stated", "leanok-missing", "info"),
        ("number", "leanok-unnamed", "info"),
        ("claim", "names-a-claim", "warning"),
        ("typo", "missing-name", "error"),
        ("alone", "unused-edge", "info"),
        ("unplanned", "missing-edge", "warning"),
    }
    assert "`helper` at P.lean:5" in found["above_helper", "leanok-incomplete", "warning"]["message"]
    assert {
        it["evidence"]
        for (_, code, _), it in found.items()
        if code not in ("leanok-unnamed", "names-a-claim")
    } == {"kernel"}
