"""Nothing is skipped in silence, and a mark counts only where it belongs."""

import pytest

from tests.plans.test_blueprint import lemma, nodes, places, read
from tests.support import LAKEFILE, Folder

WEB = "blueprint/src/web.tex"
KEY = r"\begin{lemma}\label{one}\lean{key}\leanok S.\end{lemma}\begin{proof}\leanok\end{proof}"
REQUIRES = LAKEFILE + '[[require]]\nname = "mathlib"\n'


@pytest.mark.parametrize(
    ("text", "code", "severity"),
    [
        (
            r"\begin{thm}\uses{a}\lean{b}\leanok\end{thm}\begin{proof}\leanok\end{proof}",
            "unlisted-environment",
            "warning",
        ),
        (
            r"\begin{undeclared}\begin{itemize}\lean{b}\end{itemize}\end{undeclared}",
            "unlisted-environment",
            "warning",
        ),
        (r"\begin{thm}\uses{a}\end{thm}", "unlisted-environment", "info"),
        (r"\begin{proof}\begin{thm}\lean{b}\leanok\end{thm}\end{proof}", "unlisted-environment", "warning"),
        (r"\lean{b}", "stray-mark", "warning"),
        (r"\begin{proof}\lean{b}\end{proof}", "stray-mark", "warning"),
        (r"\section{Next}\begin{proof}\leanok\end{proof}", "stray-mark", "warning"),
    ],
)
def test_a_mark_that_belongs_to_no_node_is_reported(project, text, code, severity):
    plan = read(project, {"web.tex": r"\newtheorem{thm}{Theorem}" + lemma("a") + text})
    assert (places(plan), plan.problems[0].severity) == ([(code, "web.tex", 2)], severity)
    assert [(it.id, it.lean, it.proof_mark) for it in plan.nodes] == [("a", [], None)]


def test_an_environment_or_macro_of_the_projects_own_may_hold_a_statement(project):
    text = r"""
        \newenvironment{key}[1]{\begin{lemma}\label{#1}}{\end{lemma}}
        \newcommand{\quick}[2]{\begin{theorem}\label{#1}#2\end{theorem}}
        \begin{key}{a}\lean{x} Words.\end{key} \quick{b}{More \uses{a}}
    """
    plan = read(project, {"web.tex": text})
    assert [(it.id, it.statement, it.lean, it.uses) for it in plan.nodes] == [
        ("a", "Words.", ["x"], []),
        ("b", "More", [], ["a"]),
    ]
    assert not plan.problems


def test_a_lean_name_in_a_proof_cites_and_does_not_join(project):
    text = r"""
        \begin{lemma}\label{h}\lean{helper}\leanok H.\end{lemma}
        \begin{theorem}\label{t}\lean{top}\leanok T.\end{theorem}
        \begin{proof}\uses{h}\lean{helper}\leanok By symmetry.\end{proof}
    """
    project.write(
        {WEB: text, "P.lean": "theorem helper : 1 = 2 := sorry\ntheorem top : 2 = 1 := helper.symm"}
    )
    top = project.nodes()["blueprint/t"]
    assert (top["lean"], top["status"], project.problems()) == (["top"], "conditional", [])


def test_before_a_build_a_name_may_be_a_dependencys_if_it_can_be_a_name(project):
    text = r"""
        \begin{definition}\label{size}\lean{Q.size}\end{definition}
        \begin{definition}\label{typo}\lean{Q.size Q.more}\leanok\end{definition}
    """
    project.write({WEB: text, "lakefile.toml": REQUIRES, "P.lean": ""})
    assert [it["status"] for it in project.nodes().values()] == ["unchecked", "unstated"]
    assert [(it["code"], it["line"]) for it in project.problems()] == [("invalid-name", 2)]


def test_a_command_of_the_projects_own_that_declares_is_reported(project):
    commands = """
        import Lean
        syntax (name := hunch) "hunch " ident " : " term : command
        @[command_elab hunch] def elabHunch : CommandElab
          | `(hunch $n : $t) => withoutModifyingEnv do elabCommand (← `(axiom $n : $t))
        @[command_parser] def guess := leading_parser declModifiers false >> "guess" >> declId
    """
    quiet = 'elab "greet " ident : command => logInfo "hello"\n\ngreet you'
    uses = "import P.Commands\n\nhunch b : 1 = 2\n\nhunch c : 1 = 3\n\n@[simp]\nguess d"
    project.write({"P/Commands.lean": commands, "P/Quiet.lean": quiet, "P.lean": uses})
    hunch, guess = project.problems()
    assert (hunch["code"], hunch["file"], hunch["line"], guess["line"]) == ("own-command", "P.lean", 3, 8)
    assert "`hunch` is used 2 times" in " ".join(project.run("status").stdout.split())


def test_a_blueprint_finds_the_one_package_beside_it(tmp_path):
    project = Folder(tmp_path).write(
        {WEB: KEY, "formal/lakefile.toml": LAKEFILE, "formal/P.lean": "theorem key : True := trivial"}
    )
    assert (project.nodes()["blueprint/one"]["status"], project.problems()) == ("unchecked", [])
    project.run("lock", "--source")
    project.run("check", "--base", project.commit())
    assert [it["code"] for it in Folder(tmp_path / "formal").problems()] == ["unread-blueprint"]


def test_packages_in_subfolders_are_named_and_cause_no_false_error(tmp_path):
    packages = {
        f"{it}/{file}": text for it in "ab" for file, text in (("lakefile.toml", LAKEFILE), ("P.lean", ""))
    }
    project = Folder(tmp_path).write({WEB: KEY, "docbuild/lakefile.toml": LAKEFILE, **packages})
    assert [(it["code"], it["file"]) for it in project.problems()] == [
        ("nested-package", f"{it}/lakefile.toml") for it in "ab"
    ]
    project.write(
        {
            "lakefile.toml": LAKEFILE + '[[require]]\nname = "a"\npath = "./a"',
            "obligations/config.toml": 'exclude = ["b"]',
        }
    )
    assert not project.problems()


def test_leanarchitect_says_what_has_a_proof(project):
    lean = """
        @[blueprint (hasProof := true)] def built : Nat := by
          /-- Take one. -/
          exact 1
        @[blueprint (hasProof := false) (proofUses := [built])] theorem fact : True := trivial
        theorem late : True := trivial
        attribute [blueprint "late"]
        late
    """
    found = nodes(read(project, {"P.lean": lean}))
    assert (found["built"].defines, found["built"].proof) == (False, "Take one.")
    assert (found["fact"].defines, found["fact"].uses, found["fact"].proof_place) == (True, ["built"], None)
    assert found["late"].lean == ["late"]
