"""From a statement to what it mentions, and from the search box to anything that has a name or a number."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.site.conftest import with_site
from tests.support import LAKEFILE, Folder

FILES = {
    "lakefile.toml": LAKEFILE,
    "P.lean": """
        def gap (a b : Nat) : Nat := a - b
        def gapGiven (a b c : Nat) : Nat := gap a b + List.length [c]
        def other (a : Nat) : Nat := a
        def weight (a : Nat) : Nat := a
        notation "d[" a " # " b "]" => gap a b
        notation "d[" a " # " b " | " c "]" => gapGiven a b c
        notation "W[" a "]" => weight a
        local notation "TWO" => 1 + 1
        theorem small (a : Nat) : d[d[a # a | TWO] # W[a]] ≤ a.succ + TWO := sorry
    """,
    "blueprint/src/web.tex": r"""\newtheorem{lemma}{Lemma}[section]\newtheorem{remark}[lemma]{Remark}
        \section{Basics}\setcounter{lemma}{9}
        \begin{definition}[Weights]\label{weights}\lean{other, weight}Two of them.\end{definition}
        \begin{lemma}\label{ten}\lean{Nat.zero_add}Known.\end{lemma}
        \setcounter{lemma}{0}\begin{lemma}\label{small}\lean{small}
        $\begin{cases} 1 \text{ if $x>0$}\\
        0 \text{ by \Cref{ten}, if $x+x+x+x+x+x+x+x+x+x+x\le 0$ }\end{cases}$
        \end{lemma}\begin{remark}Aside $x + y$, so.\end{remark}""",
}
SMALL = "nodes/blueprint/small.html"
DOCS = "https://leanprover-community.github.io/mathlib4_docs/find/?pattern={}#doc"


@pytest.fixture(scope="module")
def from_source(tmp_path_factory):
    return with_site(Folder(tmp_path_factory.mktemp("links") / "project").write(FILES))


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("links") / "project").write(FILES)
    folder.run("build")
    return with_site(folder)


def links(html):
    """The text, the title and the address of each in the Lean."""
    lean = "".join(re.findall('<pre class="lean">.*?</pre>', html, re.DOTALL))
    found = re.findall(r'<a[^<>]*?(?: href="([^"]*)")? title="([^"]*)">([^<]*)</a>', lean)
    return [(text, unescape(title), address) for address, title, text in found]


def test_from_source_each_notation_leads_to_its_own_definition(from_source):
    found = [link[:2] for link in links((from_source.site / SMALL).read_text())]
    two = ("TWO", 'notation "TWO" => 1 + 1')
    assert found == [("d[", "gap"), ("d[", "gapGiven"), two, ("W[", "weight"), two]


def test_after_a_build_lean_says_what_each_token_is(built):
    found = links((built.site / SMALL).read_text())
    notation = [("d[", "gap"), ("d[", "gapGiven"), ("W[", "weight")]
    assert [link[:2] for link in found] == [("Nat", "Nat"), *notation, ("succ", "Nat.succ")]
    assert found[-1][2] == DOCS.format("Nat.succ")
    [definitions] = built.site.glob("definitions/*")
    assert ("length", "List.length", DOCS.format("List.length")) in links(definitions.read_text())
    assert DOCS.format("Nat.zero_add") in (built.site / "nodes/blueprint/ten.html").read_text()


@pytest.mark.parametrize(("notation", "name"), [("d[", "gap"), ("W[", "weight")])
def test_a_link_opens_at_the_definition(from_source, visit, notation, name):
    page = visit(from_source, SMALL)
    page.get_by_role("link", name=notation).first.click()
    expect(page.locator(":target code").first).to_have_text(name)


@pytest.mark.parametrize(
    ("query", "arrival"),
    [
        ("Lemma 1.1", SMALL),
        ("1.10", "ten.html"),
        ("remark 1.2", "chapter-basics.html#remark-1-2"),
        ("Section 1", "chapter-basics.html"),
        ("gap", ".html#gap"),
    ],
)
def test_search_finds_numbers_and_definitions(from_source, visit, query, arrival):
    page = visit(from_source, "index.html")
    page.locator("#finder input").fill(query)
    first = page.locator("#finder .results a").first
    expect(first).to_have_attribute("href", re.compile(re.escape(arrival) + "$"))


def test_search_says_that_its_index_failed_and_tries_again(from_source, browser):
    with browser.new_page() as page:
        page.route("**/nodes.js", lambda route: route.abort())
        page.goto((from_source.site / "index.html").as_uri())
        page.locator("#finder input").fill("gap")
        expect(page.locator("#finder .results")).to_contain_text("The index did not load")
        page.unroute("**/nodes.js")
        page.locator("#finder input").fill("small")
        expect(page.locator("#finder .results a").first).to_contain_text("Lemma 1.1")


def test_an_untitled_node_is_headed_by_its_number(from_source, visit):
    page = visit(from_source, SMALL)
    expect(page.locator("h1")).to_have_text("Lemma 1.1")
    expect(page.locator(".facts code")).to_have_text("small")
    assert page.title().startswith("Lemma 1.1 (small)")


@pytest.mark.parametrize("width", [1440, 390])
def test_text_inside_a_formula_stays_on_its_row(from_source, visit, width):
    page = visit(from_source, SMALL, viewport={"width": width, "height": 800})
    heights = page.locator("mtext").evaluate_all(
        """texts => texts.map(
            text => text.getBoundingClientRect().height / parseFloat(getComputedStyle(text).fontSize))"""
    )
    assert len(heights) == 2 and max(heights) < 2


def test_no_line_starts_with_the_comma_after_a_formula(from_source, visit):
    page = visit(from_source, "missions/blueprint/chapter-basics.html")
    apart = page.locator(".aside").evaluate(
        """box => {
            box.style.width = "1px";
            const formula = box.querySelector("math"), comma = document.createRange();
            comma.setStart(formula.nextSibling, 0);
            comma.setEnd(formula.nextSibling, 1);
            return comma.getBoundingClientRect().left - formula.getBoundingClientRect().right;
        }"""
    )
    assert abs(apart) < 2
