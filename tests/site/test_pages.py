"""What the pages say, read without a browser."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from tests.site.projects import MARKUP, ODD_IDS, SUMS, files_in
from tests.support import LAKEFILE


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())
        self.ids = [attributes["id"] for _, attributes in self.elements if "id" in attributes]

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self.text += " " * (tag in ("dd", "dt", "li") or "inputs" in dict(attributes).get("class", ""))

    def handle_data(self, data):
        self.text += data

    def addresses(self):
        return [(tag, it[name]) for tag, it in self.elements for name in ("href", "src") if name in it]


@pytest.mark.parametrize("name", ["sums", "unbuilt", "odd", "book", "article"])
def test_no_link_is_broken_and_nothing_loads_from_outside(request, name):
    site = request.getfixturevalue(name).site
    pages = {path: Page(path) for path in site.rglob("*.html")}
    reached = set()
    for path, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), path
        for tag, address in page.addresses():
            parts = urlsplit(address)
            if parts.scheme:
                assert (tag, parts.scheme) in (("a", "https"), ("link", "data")), (path, address)
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            assert target.is_file() and target.is_relative_to(site), (path, address)
            assert not parts.fragment or "=" in parts.fragment or parts.fragment in pages[target].ids, address
            reached.add(target)
    assert reached >= pages.keys()


def test_the_overview_says_where_the_project_stands(sums):
    text = Page(sums.site / "index.html").text
    assert "2 of 8 nodes proved 25%" in text
    assert "Goal The main bound ◐ conditional" in text
    assert f"Kernel evidence. Lean compiled 1 module of commit {sums.head[:7]}." in text
    assert "le_square P.lean:7 2 nodes" in text
    assert "oracle P.lean:19 1 node" in text
    assert "Source evidence: the whole project at 2 commits" in text


def test_source_evidence_shows_nothing_as_proved(unbuilt):
    assert "No kernel evidence" in Page(unbuilt.site / "index.html").text
    for path in [*unbuilt.site.glob("nodes/*/*"), *unbuilt.site.glob("missions/*/*")]:
        assert not any("proved" in it.get("class", "").split() for _, it in Page(path).elements), path


def test_a_node_page_has_the_chain_to_its_hole(sums):
    page = Page(sums.site / "nodes/sums/main.html")
    assert "main → between → le_square" in page.text
    assert ("a", f"https://example.org/team/sums/blob/{sums.head}/P.lean#L8") in page.addresses()
    assert ("math", {"display": "block"}) in page.elements


def test_a_node_page_shows_what_its_witness_found(sums):
    page = Page(sums.site / "nodes/sums/le-square.html")
    assert "n ≥ 1 Needed. Without it the claim reads" in page.text
    assert "Tightness 1 " in page.text
    assert sum(tag == "circle" for tag, _ in page.elements) > 20
    refuted = Page(sums.site / "nodes/sums/wrong.html").text
    assert "Counterexample 0 < 0 in less(n, n * n) at n=0" in refuted
    assert "do not try to prove it" in refuted


def test_users_text_stays_text(odd):
    assert len(list(odd.site.glob("nodes/*/*.html"))) == len(ODD_IDS) + 2
    for path in odd.site.rglob("*.html"):
        page = Page(path)
        assert not any("onerror" in it or it.get("src") == "x" for _, it in page.elements), path
    text = Page(next(odd.site.glob("nodes/*/texts.html"))).text
    assert text.startswith(MARKUP)
    assert f"Difficulty {MARKUP}" in text


def test_a_formula_that_fails_is_reported(odd):
    assert "is shown as source: unknown command" in Page(next(odd.site.glob("missions/*/index.html"))).text
    assert "`\\nosuch{<img src=x>}` is shown as source" in odd.run("site", "--out", odd.site).stderr


def test_starting_out_follows_the_projects_own_facts(project):
    project.write(
        {
            "my lean/lakefile.toml": LAKEFILE + '[[require]]\nname = "mathlib"\n',
            "my lean/lean-toolchain": "leanprover/lean4:v4.33.0\r\n",
            "my lean/P.lean": "theorem t' : True := sorry",
            "obligations/config.toml": 'lean_root = "my lean"\nrepository = "team/work"',
            ".github/workflows/claims.yml": "uses: leanprover-community/intentions/x.yml@v1",
        }
    ).run("site", "--out", "out")
    text = Page(project.root / "out/start.html").text
    assert (
        "git clone https://github.com/team/work cd work (cd 'my lean' && lake exe cache get && lake build)"
        in text
    )
    assert "toolchain, leanprover/lean4:v4.33.0, by" in text
    assert "comment claim" in text
    [task] = project.root.glob("out/nodes/project/*")
    assert """obligations verify 'project/t'"'"''""" in Page(task).text


def test_a_statement_with_no_label_is_called_by_its_first_words(project):
    lemma = r"\begin{lemma}Every $x_1$ is small" + ", and more" * 9 + r"\end{lemma}"
    project.write({"blueprint/src/web.tex": lemma}).run("site", "--out", "out")
    [page] = project.root.glob("out/nodes/blueprint/*")
    assert Page(page).text.startswith("Lemma 1 (Every x₁ is small, and more, and more, and more, and…) · p")


def test_hypotheses_among_the_section_variables_are_shown(project):
    lean = "variable (n m : Nat) (h : 0 < n)\ninclude h\ntheorem t : n ≠ 0 := sorry"
    project.write({"P.lean": lean}).run("site", "--out", "out")
    assert "variable (n : Nat) (h : 0 < n) theorem t" in Page(project.root / "out/nodes/project/t.html").text


def test_a_statement_kept_apart_leads_to_its_solution(project):
    libraries = ", ".join(f'{{name = "{name}", globs = ["{name}.+"]}}' for name in ("Theorems", "Solutions"))
    project.write(
        {
            "lakefile.toml": f'name = "p"\nlean_lib = [{libraries}]',
            "Theorems/Thm_a.lean": "theorem a : True := by sorry",
            "Solutions/Sol_a.lean": "theorem solution : True := trivial",
        }
    ).run("site", "--out", "out")
    assert "Solution Solutions/Sol_a.lean:1" in Page(project.root / "out/nodes/statements/a.html").text


def test_a_project_with_nothing_left_to_do(project):
    project.write({"P.lean": "theorem t : True := trivial"}).run("site", "--out", "out")
    assert "1 of 1 declaration with no hole seen, unchecked" in Page(project.root / "out/index.html").text


def test_a_long_chain_is_shortened(project):
    steps = [f"theorem t{number + 1} : True := t{number}" for number in range(30)]
    project.write({"P.lean": "\n".join(["theorem t0 : True := sorry", *steps])}).run("site", "--out", "out")
    assert "t24 → t23 → 22 more steps → t0" in Page(project.root / "out/nodes/project/t30.html").text


def test_a_project_overrides_a_template(project):
    base = '{% extends "default/base.html" %}{% block footer %}Ask {{ snapshot.name }}{% endblock %}'
    overrides = {"base.html": base, "custom.css": "body { color: red }", "strat.html": ""}
    project.write(SUMS | {f"obligations/templates/{name}": text for name, text in overrides.items()})
    warnings = project.run("site", "--out", "out").stderr
    assert all(Page(path).text.endswith("Ask p") for path in (project.root / "out").rglob("*.html"))
    assert (project.root / "out/assets/custom.css").read_text() == "body { color: red }"
    assert "strat.html: replaces no template; did you mean `start.html`?" in warnings


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\n{% if %}", "start.html:2: Expected an expression"),
        ("{{ nothing }}", "start.html:1: 'nothing' is undefined"),
        ('{% extends "start.html" %}', 'start.html:1: the template uses itself; name ours as "default/'),
        ("{{ link_to.__globals__ }}", "is unsafe"),
    ],
)
def test_a_faulty_override_is_named_and_changes_nothing(project, template, message):
    project.write({"P.lean": "", "obligations/templates/start.html": b"%b" % template.encode()})
    assert message in project.run("site", "--out", "out", code=2).stderr
    assert not any(files_in(project.root / "out").values())
