"""What the source alone may and may not be taken to show."""

import pytest

from tests.support import LAKEFILE, Folder

GOOD = """
def Good (a b : Nat) : Prop := a < b + 1
theorem Good.symm {a b : Nat} (h : Good a b) : Good b a := sorry
class Sized (α : Type) where size : Nat
instance : Sized Good := sorry
"""
PLAN = r"""
    \begin{definition}\label{d}\lean{Good}\leanok D.\end{definition}
    \begin{lemma}\label{s}\lean{Good.symm}\uses{d}\leanok S.\end{lemma}
    \begin{theorem}\label{t}\lean{top}\uses{d}\leanok T.\end{theorem}\begin{proof}\leanok\end{proof}
"""
MISSION = """
    nodes.s = {role = "milestone", lean = "Good.symm"}
    nodes.t = {role = "goal", lean = "top"}
"""


@pytest.mark.parametrize(
    "plan", [{"blueprint/src/web.tex": PLAN}, {"obligations/blueprint/mission.toml": MISSION}]
)
@pytest.mark.parametrize(
    ("proof", "is_certain"),
    [
        ("⟨h, fun h => h.symm⟩", False),
        ("by\n  intro g\n  exact g.symm", False),
        ("Sized.size", False),
        ("h.symm", True),
        ("⟨h.symm, fun h => h⟩", True),
        ("fun (g : Good a b) => g.symm", True),
    ],
)
def test_a_guessed_use_makes_no_finding_and_no_conditional(project, plan, proof, is_certain):
    project.write({"P.lean": f"{GOOD}theorem top {{a b : Nat}} (h : Good a b) : Claim := {proof}", **plan})
    report = project.json("status")
    top = next(it for it in report["missions"][0]["nodes"] if it["id"] == "t")
    assert top["status"] == ("conditional" if is_certain else "unchecked")
    assert [it["code"] for it in report["problems"]] == ["missing-edge"] * is_certain


TYPES = {
    "lakefile.toml": LAKEFILE,
    "P.lean": """
        inductive Tree | leaf | node (l r : Tree)
        structure Pt where
          x : Nat
          pos : 0 < x
        structure Named extends Pt where
          name : String
    """,
    "blueprint/src/web.tex": r"""
        \begin{definition}\label{t}\lean{Tree, Tree.leaf}\leanok A tree.\end{definition}
        \begin{definition}\label{p}\lean{Pt.mk, Pt.x, Pt.pos, Named.toPt}\leanok A point.\end{definition}
        \begin{definition}\label{typo}\lean{Pt.y}\leanok Not there.\end{definition}
    """,
}


def test_fields_and_constructors_are_names(project):
    statuses = {name: it["status"] for name, it in project.write(TYPES).nodes().items()}
    assert statuses == {"blueprint/t": "unchecked", "blueprint/p": "unchecked", "blueprint/typo": "unstated"}
    assert [(it["code"], it["line"]) for it in project.problems()] == [("missing-name", 3)]


@pytest.mark.usefixtures("lean")
def test_the_kernel_has_the_same_fields_and_constructors(tmp_path):
    project = Folder(tmp_path).write(TYPES)
    project.run("lock", "--source")
    project.run("build")
    assert [it["status"] for it in project.nodes().values()] == ["proved", "proved", "unstated"]
    assert {it["code"] for it in project.json("check", code=1)["findings"] if it["severity"] == "error"} == {
        "missing-name"
    }


def test_the_prose_of_a_verso_document_is_not_lean(project):
    text = """
        import VersoManual
        theorem before : True := trivial
        #docs (Manual) short "Short" :=
        :::::::
        An
        axiom inside.
        :::::::
        theorem between : True := trivial

        #doc (Manual) "Notes" =>

        A monoid obeys two laws, the second
        axiom saying that one is neutral. The next
        theorem shows a 5" disc is round, sorry /- as

        ```lean "label"
        theorem kept : 1 = 2 := sorry -- a "comment
        ```

        ```lean +error
        theorem refused : 1 = 2 := rfl
        ```

        ```tex
        theorem quoted : True := trivial
        ```
        def ends it.
    """
    assert project.write({"P.lean": text}).statuses() == {
        "before": "unchecked",
        "between": "unchecked",
        "kept": "open",
    }
    assert not project.problems()
