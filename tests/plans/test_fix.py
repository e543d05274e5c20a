# ruff: noqa: E501 (the samples keep their lines)
import shutil

import pytest

from tests.support import LAKEFILE, Folder

LEAN = """
    def size := 3
    theorem base : size = 3 := rfl
    theorem gap : 2 = 2 := sorry
    theorem helper : 4 = 4 := sorry
    theorem above : 4 = 4 := helper
    theorem top : size = 3 ∧ 2 = 2 := ⟨base, gap⟩
    theorem bare : 5 = 5 := rfl
    theorem after : 5 = 5 ∧ size = 3 := ⟨bare, base⟩
    theorem sum_of_two_squares : 1 + 4 = 5 := rfl
"""
# A line that starts with `-` is only in the stale blueprint, and one with `+` only in the mended one.
BLUEPRINT = r"""
-\begin{definition}\label{d}\lean{size}Größe.\end{definition}
+\begin{definition}\label{d}\lean{size}\leanok Größe.\end{definition}
 \begin{lemma}
 ⇥\label{b} % \leanok
 ⇥\lean{base}
+⇥\leanok
+⇥\uses{d}
 ⇥Text.
 \end{lemma}
 \begin{proof}
+  \leanok
   Words.
 \end{proof}
 \begin{lemma}\label{g}\lean{gap}\leanok\end{lemma}
 \begin{proof}
-  \leanok
   Later.
 \end{proof}
-\begin{lemma}\label{a}\lean{above}\end{lemma}\begin{proof}\leanok\end{proof}
+\begin{lemma}\label{a}\lean{above}\leanok\end{lemma}\begin{proof}\end{proof}
-\begin{theorem}\label{t}\lean{top}\leanok\end{theorem}
+\begin{theorem}\label{t}\lean{top}\leanok\uses{d}\end{theorem}
-\begin{proof}\leanok\uses{base, % the first
+\begin{proof}\leanok\uses{b, g, % the first
 }\end{proof}
-\begin{lemma}\lean{bare}\leanok\end{lemma}
+\begin{lemma}\lean{bare}\leanok\label{bare}\end{lemma}\begin{proof}\leanok\end{proof}
-\begin{lemma}\label{f}\lean{after}\leanok\uses{b}\end{lemma}\begin{proof}\leanok\end{proof}
+\begin{lemma}\label{f}\lean{after}\leanok\uses{b, d}\end{lemma}\begin{proof}\leanok\uses{bare}\end{proof}
 \begin{lemma}\label{lem:two-squares-sum} Unstated.\end{lemma}
"""
WEB = "blueprint/src/web.tex"


def version(sign):
    return (
        "".join(f"{line[1:]}\n" for line in BLUEPRINT.splitlines() if line[:1] in (" ", sign))
        .replace("⇥", "\t")
        .encode()
    )


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("fix")).write(
        {"lakefile.toml": LAKEFILE, "P.lean": LEAN, WEB: version("-")}
    )
    folder.run("build")
    return folder


@pytest.fixture
def stale(built):
    shutil.rmtree(built.root / "obligations", ignore_errors=True)
    return built.write({WEB: version("-")})


@pytest.mark.parametrize(
    "saved", [lambda it: it, lambda it: b"\xef\xbb\xbf" + it.replace(b"\n", b"\r\n")], ids=["lf", "bom-crlf"]
)
def test_fix_writes_what_the_audit_is_sure_of_and_no_other_byte(stale, saved):
    path = stale.write({WEB: saved(version("-"))}).root / WEB
    shown = stale.run("fix").stdout
    assert "\n+\t\\uses{d}\n" in shown and path.read_bytes() == saved(version("-"))
    assert stale.run("fix", "--apply").stdout == shown
    assert path.read_bytes() == saved(version("+"))
    assert [it["code"] for it in stale.problems()] == ["likely-stated"]
    assert stale.run("fix", "--apply").stdout == "Nothing to fix.\n"


def test_a_likely_declaration_is_written_only_for_a_node_that_is_named(stale):
    assert "`obligations fix lem:two-squares-sum --apply`" in stale.problems("likely-stated")[0]["message"]
    assert "only a guess" in stale.run("fix", "lem:two-squares-sum", "--apply").stderr
    named = rb"\lean{sum_of_two_squares}\leanok Unstated.\end{lemma}\begin{proof}\leanok\end{proof}"
    assert (stale.root / WEB).read_bytes() == version("-").replace(rb" Unstated.\end{lemma}", named)
    assert stale.run("fix", "lem:two-squares-sum", "--apply").stdout == "Nothing to fix.\n"


def test_what_cannot_be_written_safely_is_left_and_said(stale):
    text = r"""
        \newcommand{\done}{\leanok}
        \begin{lemma}\label{g}\lean{gap}\leanok\uses{t}\end{lemma}\begin{proof}\done\end{proof}
        \begin{lemma}\label{t}\lean{top}\leanok\end{lemma}\begin{proof}\leanok\end{proof}
    """
    result = stale.write({WEB: text}).run("fix", "--apply")
    assert result.stdout == "Nothing to fix.\n"
    assert "web.tex:3: `t` is left to you: a use of `g` would make a cycle" in result.stderr
    assert "web.tex:2: `g` is left to you: a macro" in result.stderr


def test_a_mission_file_gets_its_uses(stale):
    before = '[nodes.b]  # first\nrole = "milestone"\nlean = "base"\n\n[nodes.g]\nrole = "milestone"\nlean = "gap"\n\n[nodes.t]\nrole = "goal"\nuses = [ "base" ]\nlean = "top"\n'
    path = stale.write({WEB: "", "obligations/m/mission.toml": before}).root / "obligations/m/mission.toml"
    stale.run("fix", "--apply")
    assert path.read_text() == before.replace('[ "base" ]', '[ "b", "g" ]')


def test_without_a_build_only_labels_are_mended(project):
    result = project.write({"P.lean": LEAN, WEB: version("-")}).run("fix", "--apply")
    assert (project.root / WEB).read_bytes() == version("-").replace(b"{base, %", b"{b, %")
    assert "not compared for 7 nodes without kernel evidence" in result.stderr


def test_a_verso_directive_is_mended(project):
    text = 'import VersoBlueprint\ntheorem key : True := trivial\ntheorem last_step : True := key\n#doc (Manual) "T" =>\n:::lemma_ "k" (lean := "key")\n:::\n:::theorem "last-step" (uses := "key")\n:::\n'
    project.write({"P.lean": text}).run("fix", "last-step", "--apply")
    assert (project.root / "P.lean").read_text() == text.replace(
        '(uses := "key")', '(uses := "k") (lean := "last_step")'
    )
