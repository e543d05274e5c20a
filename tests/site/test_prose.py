import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.model import Mission, Node, Plan, PlannedNode, Status
from tracker.reports.prose.mission_prose import MissionProse
from tracker.reports.prose.plain_text import plain_text

MACROS = r"""
    \newcommand{\R}{\mathbb{R}} \newcommand{\pair}[2][x]{(#1, #2)} \def\twice#1{#1#1}
    \DeclareMathOperator{\Gal}{Gal} \DeclarePairedDelimiter{\abs}{|}{|}
    \let\oldphi\phi \renewcommand{\phi}{\oldphi'} \newcommand{\again}{\again\again}
"""


def convert(text, kind="blueprint"):
    plan = PlannedNode(id="n", role="goal", file="f.tex", line=3, title="Lemma $x_1$", statement=text)
    node = Node(id="n", mission="m", plan=plan, declared=True, status=Status.OPEN, evidence="source")
    whole = Plan(id="m", kind=kind, file="f.tex", macros=MACROS)
    mission = Mission(id="m", title="", plan=whole, nodes=[node], counts={}, progress={})
    prose = MissionProse(mission, lambda node: "n.html")
    return str(prose.text(text, node)), list(prose.problems)


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"$\R^2$", "ℝ²"),
        (r"$\pair{b} \pair[a]{b} \twice c$", "(x,b)(a,b)cc"),
        (r"$\Gal \abs{x}$", "Gal|x|"),
        (r"$\phi$", "ϕ′"),
        (r"$\sum_{\substack{a \\ b}} x$", "∑_abx"),
        ("$a\\\nb$", "a b"),
        (r"$\text{if $x$ is}$", "if x is"),
        (r"$\overline{x}$", "x̅"),
        (r"Erd\H{o}s--Szemer\'edi, Gau\ss, 5\% % unseen", "Erdős–Szemerédi, Gauß, 5%"),
        (r"\'{\^e} \"{\o} \'\i{} \th $\mathrm{\'et}$", "ế ø̈ í þét"),
        (r"$\mathop{\mathchoice{\vcenter{\hbox{\Large$E$}}}{\kern0pt E}{\no}{\no}}\displaylimits_n$", "Eₙ"),
        (
            r"$\mathop{\mathrm{aaaaaaaaaa}\,\mathrm{bbbbbbbbbb}\,\mathrm{c}}\nolimits$",
            "aaaaaaaaaabbbbbbbbbbc",
        ),
        (r"$a \raise.2ex\hbox{b} \buildrel n \over c \infer[r]{d}{e}$", "abcne/dr"),
        (r"\begin{align*}a&=b\\ \intertext{so $x$ is} &=d\end{align*}", "a=bso x is=d"),
        ("By \\lean{a\\_b, c}, done. \\lean{mark} And\n\\lean{mark}", "By a_b, c, done. And"),
        (r"\unknown{kept} \cite[p.~2]{key}", "kept [key, p. 2]"),
        (r"\begin{equation}\label{e} x \end{equation} by \eqref{e} and \Cref{n}", "x(1)by (1) and Lemma x₁"),
    ],
)
def test_latex_with_the_projects_macros(latex, shown):
    html, problems = convert(latex)
    assert (plain_text(html), problems) == (shown, [])


def test_a_long_formula_may_break_outside_its_brackets():
    html, _ = convert(r"\[ f(alpha + beta, gamma) \le \frac{delta + epsilon}{2} + zeta \]")
    assert [plain_text(piece)[-1] for piece in html.split("<wbr>")] == ["≤", "+", "a"]
    assert html.count('<math displaystyle="true">') == html.count("</math>") == 3


def test_a_long_formula_may_break_after_an_arrow():
    assert convert(r"$\mathsf{Statement} \to \mathsf{Computation}$")[0].count("<wbr>") == 1


def test_a_colon_has_room_after_it():
    assert re.search(r':</m[io]>(</mrow>)?<mspace width="0.33', convert(r"$f\colon A$")[0])


def test_a_missing_macro_is_not_taken_for_an_accent():
    assert 'unknown command "\\d"' in convert(r"$\d x$")[1][0].message


def test_verbatim_text_keeps_all_its_lines():
    html, problems = convert("\\begin{verbatim}\n  a $ <b>\n\n    c % d\n\\end{verbatim} after")
    assert (html, problems) == ("<pre><code>a $ &lt;b&gt;\n\n  c % d</code></pre> after", [])


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("> [!WARNING]\n> Mind it.", '<p class="markdown-alert-title">Warning</p>\n<p>Mind it.</p>'),
        ("- [x] done", 'type="checkbox" checked'),
        ("see https://example.org/a_b.", '<a href="https://example.org/a_b">https://example.org/a_b</a>.'),
        ("```math\nx\n```", '<math display="block"><mi>x</mi></math>'),
        ("$`x`$", "<math><mi>x</mi></math>"),
        ("```lean\n<x>\n```", '<code class="language-lean">&lt;x&gt;'),
    ],
)
def test_what_github_adds_to_markdown(markdown, html):
    assert html in convert(markdown, "mission")[0]


def test_escaped_brackets_in_markdown_are_no_formula():
    assert convert(r"on \[0,1\]", "mission")[0] == "<p>on [0,1]</p>\n"


def test_structure_of_latex():
    html, _ = convert(
        r"\emph{a} {\bf b} \begin{enumerate}\item c\end{enumerate}\href{https://example.org/a_b}{d}"
    )
    assert html == '<em>a</em> <strong>b</strong> <ol><li>c</ol><a href="https://example.org/a_b">d</a>'


@pytest.mark.parametrize("formula", ["$x$", "$$x$$", r"\(x\)", r"\[ x \]", r"\begin{align}x\end{align}"])
def test_formulas_in_markdown(formula):
    assert "<mi>x</mi>" in convert(formula, "mission")[0]


@pytest.mark.parametrize("kind", ["blueprint", "mission"])
@pytest.mark.parametrize(
    "formula", [r"\nosuch <b>", r"\again", "{" * 5000 + "}" * 5000, r"\sqrt" * 5000 + " x"], ids=len
)
def test_a_formula_that_fails_shows_its_source_and_is_reported(formula, kind):
    html, [problem] = convert(f"before ${formula}$ after", kind)
    assert formula.replace("<b>", "&lt;b&gt;") in html
    assert re.search("before.*after", html)
    assert (problem.code, problem.file, problem.line, problem.node) == ("formula", "f.tex", 3, "m/n")


PIECES = [
    *"${}[]\\%&#^_ \n`*()",
    "<img>",
    '"',
    "javascript:x",
    r"\href{",
    r"\url{",
    r"\text",
    r"\verb|",
    r"\item",
]
PIECES += [
    r"\begin{itemize}",
    r"\end{align}",
    r"\begin{align}",
    r"\tag",
    r"\label",
    r"\def",
    r"\em",
    r"\color",
    r"\'",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["blueprint", "mission"]))
def test_any_text_converts_and_brings_no_markup(text, kind):
    html, _ = convert(text, kind)
    assert "<img" not in html
    assert 'href="javascript' not in html


@pytest.mark.parametrize("kind", ["blueprint", "mission"])
@pytest.mark.parametrize(
    "piece", ["$", "{", r"\emph{", r"\(", "\\[\n\n", "$$a\n\n", r"\pair[", r"\cite[", "\\begin{align}\n\n"]
)
def test_unclosed_markup_takes_linear_time(piece, kind):
    def seconds(count):
        start = time.process_time()
        convert(piece * count, kind)
        return time.process_time() - start

    # Quadratic time would take 100 times as long.
    assert seconds(5_000) < 30 * seconds(500) + 0.5
