"""Commutative diagrams: what is read of them, and where it is drawn."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.site.test_prose import convert
from tracker.reports.prose.diagrams.amscd import read_amscd
from tracker.reports.prose.diagrams.records import Arrow, Label
from tracker.reports.prose.diagrams.tikzcd import read_tikzcd

A, B, C, D = (0, 0), (0, 1), (1, 0), (1, 1)
SQUARE = [Arrow(A, B, [Label("f")]), Arrow(D, B, [Label("g, h", side=-1)])]


@pytest.mark.parametrize(
    "text",
    [
        r"""[row sep=small] A \arrow[r, "f"] & B \\[2pt] C & D \ar[u, "g, h"']""",
        r"""A & B \\ C & D \arrow["f", from=1-1, to=1-2] \arrow["g, h"'{pos=0.5}, from=2-2, to=1-2]""",
        r"A \arrow{r}{f} & B \\ C & D \arrow[swap]{u}{g, h}",
        r"[ampersand replacement=\&] A \rar{f} \& B \\ C \& D \uar[swap]{g, h}",
    ],
)
def test_each_way_to_write_a_square_reads_alike(text):
    diagram = read_tikzcd(text)
    assert (diagram.cells, diagram.arrows) == ({A: "A", B: "B", C: "C", D: "D"}, SQUARE)


def test_a_square_of_amscd():
    diagram = read_amscd(r"A @>f>> B \\ @. @AA{g, h}A \\ C @= D")
    assert diagram.cells == {A: "A", B: "B", C: "C", D: "D"}
    upward = Arrow(D, B, [Label("{g, h}", side=-1)])
    assert diagram.arrows == [SQUARE[0], upward, Arrow(C, D, head="", is_double=True)]


@pytest.mark.parametrize("around", ["{}", r"\[ {} \]", r"\begin{{equation}}{}\end{{equation}}"])
def test_an_arrow_runs_between_its_objects_and_its_label_is_on_its_side(around):
    diagram = r"""\begin{tikzcd} A & \R \arrow[l, "f"] \end{tikzcd}"""
    html, problems = convert(around.format(diagram))
    places = re.findall(r'left:([\d.]+)em;top:([\d.]+)em">.*?<mi[^>]*>(.)', html)
    at = {name: (float(left), float(top)) for left, top, name in places}
    shaft, head = (
        [float(x) for x in re.findall(r"([\d.]+),", it)] for it in re.findall('points="(.*?)"', html)
    )
    assert at["A"][0] < shaft[-1] == min(head) < at["f"][0] < shaft[0] < at["ℝ"][0]
    assert at["f"][1] > at["A"][1] == at["ℝ"][1]  # the left of an arrow that points left is below it
    assert problems == []


@pytest.mark.parametrize("arrow", ["r, squiggly", "loop", "u", "from=nowhere, to=1-2"])
def test_a_diagram_with_anything_unknown_is_shown_as_source(arrow):
    html, [problem] = convert(rf"\begin{{tikzcd}} A \arrow[{arrow}] & B \end{{tikzcd}}")
    assert "<svg" not in html and arrow in html and "a picture is not drawn" in problem.message


PIECES = [
    *"&[]{}\"',=A@>V",
    r"\\",
    r"\arrow[",
    r"\arrow[r]",
    r"\arrow[d,",
    r"\rar",
    "<b>",
    "pos=1",
    "Rightarrow",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["tikzcd", "CD"]))
def test_any_diagram_converts_and_brings_no_markup(text, environment):
    assert "<b>" not in convert(rf"\begin{{{environment}}}A {text}\end{{{environment}}}")[0]
