"""A blueprint's own text: its numbers, references, citations, figures and formulas."""

# ruff: noqa: E501 (the samples keep their lines)
import pytest

from tests.plans.test_blueprint import read
from tests.site.test_pages import Page
from tracker.plans.blueprint.plan import Blueprint
from tracker.project import find_project
from tracker.reports.prose.failures import Failures
from tracker.reports.prose.figures import Figures
from tracker.reports.prose.placeholders import Placeholders
from tracker.reports.prose.plain_text import plain_text
from tracker.reports.prose.references import CrossReferences
from tracker.reports.prose.typesetter import Surroundings, Typesetter
from tracker.store.cache import Cache
from tracker.workspace import Workspace

BIB = r"""
    @article{zed, author = {Zed, Zoe and Erd{\H o}s, Paul}, title = {On $x^2$ & more}, year = 1999, doi = {10.1/a_b}}
    @book{abel, author = "Niels Abel", title = {Works}, year = {1881}, year = {1881}}
    @misc{joao, author = {Jo\~{a}o Gon\c calves and Nu\~nez, \v Stefan and \O ystein~Ore}, title = {T}}
    @misc{unused, title = {Never cited}}
"""


def typeset(project, text, *, with_entries=False):
    """The plain text of all chapters, and the problems."""
    read(project, {"web.tex": text})
    workspace = Workspace(find_project(project.root), cache=Cache(None))
    book = Blueprint(workspace.project, workspace.sources, workspace.cache).book()
    files = {"blueprint/src/refs.bib": BIB.encode()}.get
    site = Surroundings(str, str, lambda node: ("", ""), Figures(files, ""), files, [])
    gaps, failures = Placeholders(), Failures()
    writer = Typesetter(book, site, gaps, CrossReferences(gaps, failures, lambda label: None), failures)
    writer.typeset()
    texts = [it.html for it in writer.chapters]
    texts += [it.text for it in writer.bibliography.entries.values() if with_entries]
    return plain_text(" ".join(gaps.fill(it, "chapter") for it in texts)), failures.problems()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            r"""\newtheorem{theorem}{Theorem}[chapter]\newtheorem{lemma}[theorem]{Lemma}\newtheorem{remark}[theorem]{Remark}
            \chapter{A}\chapter{B}\label{b}\begin{remark}\end{remark}\begin{lemma}\begin{equation}\label{e}x\end{equation}
            \label{l}\end{lemma}\begin{lemma}\label{m}\end{lemma}=> \ref{l} \eqref{e} \Cref{l,m} \cref{e} \autoref{b}""",
            "2.2 (2.1) Lemmas 2.2 and 2.3 equation (2.1) Chapter 2",
        ),
        (
            r"""\numberwithin{equation}{subsection}\section{A}\subsection{B}\[x\]\section{C}\begin{align}a\nonumber\\
            \begin{split}b\\c\label{p}\end{split}\\d\tag{$*$}\label{t}\\e\label{q}\end{align}
            \begin{multline}a\label{m}\\b\end{multline}=> \ref{p} \eqref{t} \ref{q} \ref{m}""",
            "2.0.1 (∗) 2.0.2 2.0.3",
        ),
        (
            r"""\section*{A}\appendix\section{B}\label{s}\begin{subequations}\label{all}\begin{gather}a\\b\label{b}
            \end{gather}\end{subequations}\setcounter{equation}{6}\renewcommand{\theequation}{E\roman{equation}}
            \begin{equation}x\label{x}\end{equation}=> \Cref{s} \ref{all} \ref{b} \ref{x}""",
            "Appendix A 1 1b Evii",
        ),
        (
            r"""\usepackage[capitalize]{cleveref}\declaretheorem[name=Satz,numberwithin=section]{theorem}\section{A}
            \begin{theorem}\begin{enumerate}[label=(\roman*)]\item\item\label{i}\end{enumerate}\label{t}\end{theorem}
            \begin{table}\caption{T}\label{tab}\end{table}=> \cref{t} \ref{i} \cref{tab} $\stackrel{\ref{t}}=$""",
            "Satz 1.1 (ii) Table 1 =1.1",
        ),
        (
            r"\bibliography{refs}=> \cite{zed} \cite[p.~2]{abel,zed} \citet{zed}",
            "[2] [1, 2, p. 2] Zed and Erdős [2]",
        ),
        (r"\bibliographystyle{alpha}\bibliography{refs.bib}=> \cite{zed,abel}", "[ZE99, Abe81]"),
        (
            r"\begin{thebibliography}{9}\bibitem{a} A.\bibitem[X]{b} B.\end{thebibliography}=> \cite{a,b}",
            "[1, X]",
        ),
        (r"\newif\ifweb\webtrue\def\a{1}=> \ifweb\a\else 2\fi \def\a{3}\a \ifdefined\no 4\fi", "1 3"),
    ],
)
def test_numbers_are_those_of_latex(project, text, shown):
    whole, problems = typeset(project, text)
    assert (whole.partition("=> ")[2], problems) == (shown, [])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\DeclareMathOperator{\dens}{\operatorname{dens}} $\dens_1$", "dens₁"),
        (r"\DeclareMathOperator*{\E}{\mathbb{E}} \def\F{\mathop{F}\displaylimits} $\E \F$", "𝔼F"),
        (r"\def\beq{\begin{equation}}\def\eeq{\end{equation}} \beq x \eeq", "x(1)"),
        (r"\NewDocumentCommand\n{s O{2} m}{\IfBooleanTF{#1}{a}{b}#2#3} $\n*c \n[3]d$", "a2cb3d"),
        (r"\def\set#1#2{\expandafter\gdef\csname v#1\endcsname{#2}}\set{7}{y} $\csname v7\endcsname$", "y"),
        (
            r"\def\pair#1,#2.{#2#1}\newenvironment{m}{\begin{matrix}}{\end{matrix}} $\begin{m}\pair a,b.\end{m}$",
            "ba",
        ),
        (r"$A ∩ B ≠ ∅ \left<x\right>$", "A∩B≠∅⟨x⟩"),
        (r"$\begin{array}{@{}*{2}{c}@{}}a&b\end{array}\text{ if \emph{it's} $c$}$", "ab if it’s c"),
        (r"\begin{eqnarray*}a&=&b\\[2pt]&<&c\end{eqnarray*}", "a=b<c"),
        (r"\[\AxiomC{$a$}\AxiomC{b}\RightLabel{r}\BinaryInfC{$c$}\DisplayProof\]", "ab/cr"),
    ],
)
def test_formulas_as_authors_write_them(project, text, shown):
    assert typeset(project, text) == (shown, [])


def test_a_formula_that_fails_is_reported_once_for_each_cause_at_its_own_line(project):
    text = "\\def\\bad{\\nosuch}\n\\begin{lemma}\n\n\\begin{align}a\\\\\n\\bad\\end{align}\\end{lemma}$\\bad+1$\n$a\n\\other$"
    through_macro, direct = typeset(project, text)[1]
    assert (through_macro.line, direct.line) == (5, 7)
    assert 'unknown command "\\nosuch", in the macro `\\bad` (and 1 more' in through_macro.message
    assert "macro" not in direct.message


def test_accents_do_not_part_the_names_of_a_bibliography(project):
    shown, _ = typeset(project, r"\bibliography{refs}\cite{joao}", with_entries=True)
    assert shown == "[1] João Gonçalves, Štefan Nuñez, Øystein Ore. T."


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (
            "Let $a$ be one,\nand $b be two, so that\n$c$ and $d^2$ agree,\nas does $e$.",
            2,
            "`$` in this line",
        ),
        ("Let $a$ be one,\nand b$ be two, so that\n$c$ and $d$ agree.", 2, "`$` in this line"),
        ("Let $a +\nb$ be one and\nlet $c be two: \\[ d \\] and $e$.", 3, "`$` in this line"),
        ("\\begin{itemize}\n\\item $a\n\\item $b$\n\\end{itemize}", 2, "`$` in this line"),
        ("Then\n\\[ a = b\nand\n\\[ c \\]", 2, "add its `\\]`"),
        ("Then\n\\( a = b\nand\n\\( c \\)", 2, "add its `\\)`"),
        ("Then\n$$ a = b\n\nso we have\n$$ c $$", 2, "add its `$$`"),
        ("Then\n$$ a = b\nwhere $c$ is\n$$ c $$", 2, "add its `$$`"),
        ("Then\n\\begin{align}a\n\n\\begin{align}b\\end{align}", 2, "add `\\end{align}`"),
        ("Then\n\\[ a =\n\\begin{cases}a\\]", 3, "add `\\end{cases}`"),
        ("Then\n\\begin{itemize}\\item a\n\\begin{quote}b\\end{quote}", 2, "add `\\end{itemize}`"),
        ("\\begin{lemma}\n\\begin{enumerate}\\item a\n\\end{lemma}", 2, "add `\\end{enumerate}`"),
        ("\\begin{tikzpicture}\n\n\\begin{tikzpicture}\\end{tikzpicture}", 1, "add `\\end{tikzpicture}`"),
        ("Then\n\\end{remark}", 2, "ends nothing"),
    ],
)
def test_what_never_ends_is_one_error_at_its_line_and_the_text_goes_on(project, text, line, words):
    shown, problems = typeset(project, f"{text}\n\nThe rest is read, as $x_1$ shows.")
    [error] = [it for it in problems if it.severity == "error"]
    assert (error.line, words in error.message) == (line, True), error.message
    assert shown.endswith("The rest is read, as x₁ shows.")


def test_blank_lines_and_inner_environments_end_no_formula(project):
    text = "\\[ a\n\nb c d \\] $$\\begin{align}e\\end{align}$$ \\[\\text{\\(f\\) $g$}\\]"
    text += r"\begin{multicols}{2}\section{A}\begin{lemma}\end{lemma}\section{B}\end{multicols}"
    assert typeset(project, text)[1] == []


def test_what_latex_could_not_resolve_either_is_reported(project):
    problems = typeset(project, "\\ref{a}\n\\cite{b}\n\\includegraphics{c}\n\\unheard{d}")[1]
    assert sorted((it.line, it.code) for it in problems) == [
        (1, "unknown-reference"),
        (2, "unknown-citation"),
        (3, "figure"),
        (4, "unknown-command"),
    ]


def test_a_chapter_has_its_prose_its_figures_and_each_statements_status(article):
    page = Page(article.site / "missions/blueprint/chapter-second-thoughts.html")
    assert "Between the statements. Lemma 2.1 (Small)small ○ openBy (1.1)" in page.text
    assert ("a", "../../missions/blueprint/chapter-first.html#equation-1-1") in page.addresses()
    [(_, figure)] = [it for it in page.addresses() if it[0] == "img"]
    assert (article.site / "missions/blueprint" / figure).read_bytes() == b"\x89PNG picture"


def test_a_node_page_has_the_numbers_of_the_text(article):
    page = Page(article.site / "nodes/blueprint/small.html")
    assert "Lemma 2.1 in the text" in page.text and "By (1.1) and [1]" in page.text
    assert "Niels Abel. Works. 1881." in Page(article.site / "missions/blueprint/bibliography.html").text


def test_only_pictures_inside_the_project_are_published(project):
    (project.root.parent / "secret.png").write_text("secret")
    project.write(
        {
            ".env": "secret",
            "blueprint/src/web.tex": r"\includegraphics{../../../secret}\includegraphics{link}",
        }
    )
    (project.root / "blueprint/src/link.png").symlink_to(project.root / ".env")
    assert project.run("site", "--out", "out").stderr.count("is not in the project") == 2
    assert not (project.root / "out/figures").exists()
