# ruff: noqa: E501 (the samples keep their lines)
from hypothesis import given, settings

from tests.plans.test_blueprint import lemma, nodes, places, read
from tests.site.test_pages import Page
from tests.support import texts_of

HEADER = "import VersoBlueprint\nopen Informal\n"
VERSO = {
    "P.lean": """
        import P.One
        #doc (Manual) "The plan" =>

        We aim at {bpref "main"}[].

        {include 0 P.One}
        {blueprint_graph}
    """,
    "P/One.lean": r"""
        import VersoBlueprint
        theorem key : 1 = 2 := sorry
        /-- Twice *any* number. -/
        @[blueprint "twice"] def twice (n : Nat) := n + n
        tex_prelude r#"\newcommand{\N}{\mathbb{N}}"#
        @[bib "hardy"]
        def book : Citable := .article { title := inlines!"Inequalities", authors := #[inlines!"G. Hardy"], year := 1934 }

        #doc (Manual) "First steps" =>

        :::author "ann" (name := "Ann Example")
        :::
        :::group "basics"
        Not shown.
        :::

        # Sums

        {blueprint_node "twice"}

        :::lemma_ "step" (lean := "key") (owner := "ann") (tags := "easy, sums") (effort := "small") (priority := "high")
        In $`\N`, _one_ is 100% `two_2`, by {uses "twice"}[doubling] and {citet book}[]
        ([here](https://example.org/a_(b))):
        $$`1
        + 1`

        * first
          * inner
        * second
        :::

        ```tex "step"
        :::theorem "quoted"
        ```

        ::::theorem "main"
        All is well.
        ::::

        :::proof "main" (uses := "step, nowhere")
        Clear.
        :::

        ```lean "main"
        theorem all_well : True := trivial
        ```
    """,
}


def test_a_verso_blueprint_has_nodes_names_edges_and_details(project):
    plan = read(project, VERSO)
    twice, step, main = plan.nodes
    assert (plan.title, plan.file, plan.problems) == ("The plan", "P.lean", [])
    assert (twice.id, twice.role, twice.lean) == ("twice", "definition", ["twice"])
    assert (step.lean, step.uses, step.group, step.line) == (["key"], ["twice"], "Sums", 21)
    assert (step.assignee, step.tags, step.difficulty, step.priority) == (
        "Ann Example",
        ["easy", "sums"],
        "small",
        1,
    )
    assert (main.role, main.lean, main.proof, main.proof_uses) == (
        "goal",
        ["all_well"],
        "Clear.",
        ["step", "nowhere"],
    )


def test_its_status_and_its_faults_are_reported(project):
    report = project.write(VERSO).json("status")
    assert [(it["status"], it["assignee"]) for it in report["missions"][0]["nodes"]] == [
        ("unchecked", ""),
        ("open", "Ann Example"),
        ("unchecked", ""),
    ]
    assert [(it["code"], it["file"], it["line"]) for it in report["problems"]] == [
        ("unknown-node", "P/One.lean", 40)
    ]


def test_its_text_has_reading_pages(project):
    warnings = project.write(VERSO).run("site", "--out", "out").stderr.splitlines()
    assert [warning for warning in warnings if "pip install" not in warning] == []
    folder = project.root / "out/missions/blueprint"
    page = Page(folder / "chapter-first-steps.html")
    assert "In ℕ, one is 100% two_2, by doubling and Hardy [1] (here):" in page.text
    assert ("a", "https://example.org/a_(b)") in page.addresses()
    assert "Twice any number." in page.text and "Not shown" not in page.text and "quoted" not in page.text
    assert sum(tag == "ul" and not it for tag, it in page.elements) == 2
    assert "We aim at Theorem 1.3." in Page(folder / "contents.html").text


def test_of_two_blueprints_the_one_that_is_not_read_is_named(project):
    plan = read(project, VERSO | {"web.tex": lemma("a")})
    assert ("main" in nodes(plan), places(plan)) == (True, [("unread-blueprint", "web.tex", 1)])
    plan = read(project, {"web.tex": "".join(map(lemma, "abcdefg"))})
    assert ("a" in nodes(plan), places(plan)) == (True, [("unread-blueprint", "P.lean", 1)])


def test_no_document_crashes_the_reader(project):
    pieces = [
        *"[]{}()*_`$#:%\\\n\n a",
        '\n:::theorem "a"',
        '\n:::proof "a"',
        "\n:::",
        '\n:::group "g"',
        "\n* ",
        "\n  1. ",
    ]
    pieces += [
        '{uses "a"}[',
        '\n```lean "a"\n',
        "\n```",
        "\n{include P}\n",
        "\n%%%\n",
        "](x)",
        "\n# ",
        "\n{include}\n",
    ]

    @settings(max_examples=150)
    @given(texts_of(pieces, 60))
    def check(rest):
        text = HEADER + '#doc (Manual) "T" =>\n:::lemma_ "z"\n:::\n' + rest
        assert "z" in nodes(read(project, {"P.lean": text.encode()}))

    check()
