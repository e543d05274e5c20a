import time
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import texts_of
from tracker.errors import InputError
from tracker.project import find_project
from tracker.store.cache import Cache
from tracker.workspace import Workspace

WEB = "blueprint/src/web.tex"
LEMMA = r"\begin{lemma}\label{NAME}\end{lemma}" + "\n"


def lemma(name):
    return LEMMA.replace("NAME", name)


def read(project, files, cache=None):
    project.write(
        {
            name if "/" in name or ".lean" in name else f"blueprint/src/{name}": it
            for name, it in files.items()
        }
    )
    (plan,) = Workspace(find_project(project.root), cache=cache or Cache(None)).plans
    return plan


def nodes(plan):
    return {node.id: node for node in plan.nodes}


def places(plan):
    return [(it.code, it.file.removeprefix("blueprint/src/"), it.line) for it in plan.problems]


BOOK = {
    "web.tex": r"""
        \usepackage[thms=definition+lemma+theorem+claim]{blueprint}
        \newcommand{\N}{\mathbb N}
        \newcommand{\done}[1]{\lean{#1}\leanok}
        \title{A book}
        \begin{document}\input{one}\input two.tex
        \end{document}
    """,
    "one.tex": r"""
        \chapter{Früh}
        \begin{definition}[The set $[0, 1]$]\label{set}\label{also-set}\done{Set'}
          In $\N$, 5\%\end{definition}
        % \begin{lemma}\label{commented}\end{lemma}
        \iffalse \begin{lemma}\label{hidden}\end{lemma} \fi
        \begin{claim}\label{step}\lean{α.one,
          two} \uses{also-set} \notready \discussion{12}
          \begin{equation}\label{eq} x \end{equation}
        \end{claim}
        \begin{corollary}\label{no-node}\end{corollary}
    """,
    "two.tex": r"""
        \chapter{Late}
        \begin{theorem}\label{main}\uses{set}\uses{eq}\leanok Main.\end{theorem}
        \begin{proof}\leanok \uses{named, % gone,
          step} By steps.\end{proof}
        \begin{lemma}\lean{named}\end{lemma}
        \begin{lemma}Nameless.\end{lemma}
        \begin{proof}\proves{step}\uses{set} Late proof.\end{proof}
    """,
    "unused.tex": lemma("never-included"),
}


def test_a_blueprint_is_read_as_leanblueprint_reads_it(project):
    plan = read(project, BOOK)
    definition, step, main, named, _ = plan.nodes
    assert (plan.title, plan.macros, plan.problems) == ("A book", r"\newcommand{\N}{\mathbb N}", [])
    assert [(it.id, it.role, it.group) for it in plan.nodes[:4]] == [
        ("set", "definition", "Früh"),
        ("step", "milestone", "Früh"),
        ("main", "goal", "Late"),
        ("named", "milestone", "Late"),
    ]
    assert (definition.title, definition.statement) == ("The set $[0, 1]$", r"In $\N$, 5\%")
    assert (definition.lean, definition.marked_stated) == (["Set'"], True)
    assert (step.lean, step.uses, step.issue, step.marked_not_ready) == (["α.one", "two"], ["set"], 12, True)
    assert (step.proof, step.proof_uses, bool(step.proof_mark)) == ("Late proof.", ["set"], False)
    assert (main.uses, main.proof_uses, bool(main.proof_mark)) == (["set", "step"], ["named", "step"], True)
    assert (named.file, named.line) == ("blueprint/src/two.tex", 5)


def test_the_id_of_a_nameless_node_does_not_depend_on_its_position(project):
    before = read(project, BOOK).nodes[-1].id
    assert read(project, {"one.tex": lemma("new")}).nodes[-1].id == before


def test_the_result_that_the_library_is_named_after_is_a_goal(project):
    plan = read(project, BOOK | {"P.lean": "", "one.tex": lemma("cor:P") + lemma("cor:Q")})
    assert [node.id for node in plan.nodes if node.role == "goal"] == ["cor:P", "main"]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(project, line_end):
    plan = read(project, BOOK)
    for path in (project.root / "blueprint/src").iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", line_end))
    assert read(project, {}) == plan


@pytest.mark.parametrize(
    ("fault", "code", "place"),
    [
        (r"\input{absent}", "missing-input", ("web.tex", 2)),
        (r"\input{loop}", "input-loop", ("loop.tex", 1)),
        (r"\input{../../../secret}", "input-outside", ("web.tex", 2)),
        (r"\input{link}", "input-outside", ("web.tex", 2)),
        (r"\input{../../lakefile.toml}", "input-not-latex", ("web.tex", 2)),
        (r"\input{latin}", "unreadable-input", ("latin.tex", 2)),
        (r"\textbf{bold", "unclosed-brace", ("web.tex", 2)),
        (r"\begin{proof}\uses{a \end{proof}", "unclosed-brace", ("web.tex", 2)),
        (r"\begin{proof}", "unclosed-environment", ("web.tex", 2)),
        (r"\begin{proof}\proves{c}\end{proof}", "unknown-proves", ("web.tex", 2)),
        (r"\def\x{\leanok}\def\x{\x\x}\x", "macro-limit", ("web.tex", 2)),
    ],
)
def test_a_fault_is_located_and_the_rest_still_loads(project, fault, code, place):
    (project.root.parent / "secret.tex").write_text(lemma("secret"))
    project.write({"blueprint/src/loop.tex": r"\input{web}", "blueprint/src/latin.tex": b"\n\xe9"})
    (project.root / "blueprint/src/link.tex").symlink_to(project.root.parent / "secret.tex")
    plan = read(project, {"web.tex": f"{lemma('a')}{fault}\n{lemma('b')}"})
    assert (places(plan), list(nodes(plan))) == ([(code, *place)], ["a", "b"])


def test_a_cached_reading_ends_when_an_input_changes_or_appears(project):
    cache = Cache(None)
    assert list(nodes(read(project, {"web.tex": r"\input{a}\input{b}", "a.tex": lemma("a")}, cache))) == ["a"]
    assert list(nodes(read(project, {"a.tex": lemma("c")}, cache))) == ["c"]
    assert list(nodes(read(project, {"b.tex": lemma("b")}, cache))) == ["c", "b"]


def test_dead_labels_and_cycles_are_reported_where_they_are_written(project):
    text = r"""
        \begin{lemma}\label{a}\lean{first}\uses{b}\end{lemma}
        \begin{lemma}\label{b}\uses{a,
        first,
        second}\end{lemma}
    """
    project.write({WEB: text, "P.lean": "theorem first : True := trivial\ntheorem second : True := trivial"})
    cycle, first, second = project.problems()
    assert (cycle["line"], first["line"], second["line"]) == (1, 3, 4)
    assert "a → b → a" in cycle["message"]
    assert "that is a Lean name, and its node is `a`" in first["message"]
    assert "that is a Lean name, which no node has" in second["message"]


def test_a_mission_file_adds_to_the_blueprint(project):
    additions = """
        [nodes.step]
        role = "companion"
        note = "Hard."
        uses = ["named"]

        [nodes.extra]
        role = "goal"
    """
    found = nodes(read(project, BOOK | {"obligations/blueprint/mission.toml": additions}))
    assert (found["step"].role, found["step"].note, found["step"].uses) == (
        "companion",
        "Hard.",
        ["set", "named"],
    )
    assert (found["step"].wants_witness, found["extra"].wants_witness) == (False, True)


def test_a_witness_attaches_to_a_blueprint_node(project):
    witness = """
        from tracker.witness import at_most, witness

        @witness("thm:a", n=range(5))
        def square(n):
            at_most(n, n * n)
    """
    project.write({WEB: lemma("thm:a"), "obligations/blueprint/witness.py": witness}).run("witness")
    assert project.nodes()["blueprint/thm:a"]["witness"]["outcome"] == "supported"


TAGGED = """
    namespace N
    /-- Twice $n$. -/
    @[blueprint "def:twice" (title := "Twice")]
    def twice (n : Nat) := n + n

    @[simp, blueprint (statement := /-- It is even. -/) (notReady := true) (discussion := 7)
      (uses := [twice]) (proofUses := ["lem:prose"])]
    theorem even : twice 1 = 2 := by
      /-- By hand. -/
      sorry_using [later]

    theorem later : True := trivial
    attribute [blueprint "lem:later" (proof := /-- Clear. -/)] later
    -- @[blueprint "commented"]
    theorem untagged : True := trivial
    end N
"""


def test_attributes_alone_are_a_blueprint(project):
    twice, even, later = read(project, {"P.lean": TAGGED}).nodes
    assert (twice.id, twice.role, twice.title, twice.statement) == (
        "def:twice",
        "definition",
        "Twice",
        "Twice $n$.",
    )
    assert (even.id, even.statement, even.proof) == ("N.even", "It is even.", "By hand.")
    assert (even.uses, even.proof_uses) == (["def:twice"], ["lem:prose", "lem:later"])
    assert (even.marked_not_ready, even.issue, even.file, even.line) == (True, 7, "P.lean", 6)
    assert (later.id, later.lean, later.proof) == ("lem:later", ["N.later"], "Clear.")


def test_stored_attributes_follow_edits_of_other_modules(project):
    cache, tags = Cache(None), "import P.Q\nnamespace N\nattribute [blueprint] far\nend N\n"
    steps = [
        ("theorem far : True := trivial", "far", False),
        ("theorem far : True := by trivial", "far", False),
        ("def far := 1", "far", True),
        ("def far := 1\ntheorem N.far : True := trivial", "N.far", False),
    ]
    for text, name, defines in steps:
        files = {"P.lean": TAGGED, "P/R.lean": tags, "P/Q.lean": text}
        plan = read(project, files, cache)
        assert (nodes(plan)[name].lean, nodes(plan)[name].defines) == ([name], defines)
        assert plan == read(project, files)


def test_attributes_merge_with_the_latex(project):
    web = (
        lemma("lem:prose")
        + r"\inputleannode{N.even}\begin{lemma}\label{lem:later}Prose.\end{lemma}\inputleannode{x}"
    )
    plan = read(project, {"P.lean": TAGGED, "web.tex": web})
    assert list(nodes(plan)) == ["lem:prose", "N.even", "lem:later", "def:twice"]
    assert (nodes(plan)["lem:later"].statement, nodes(plan)["lem:later"].lean) == ("Prose.", ["N.later"])
    assert places(plan) == [("unknown-lean-node", "web.tex", 2)]


COMMANDS = r"""
    \begin{lemma} \end{lemma} \begin{proof} \end{proof} \begin \end{ \label{a} \uses{a, \lean{ \leanok
    \proves{a} \input{web} \input \def \def\x{\leanok\y} \x \newcommand{\y}[1][ \let \iffalse \else \fi
    \verb| \url{ \begin{verbatim} \chapter{ \usepackage[thms= \newtheorem \discussion{ \inputleannode
"""
LATEX = [*COMMANDS.split(), *"{}[]$%\\#,a é\n\0"]
LEAN = [
    *(
        "@[blueprint",
        "@[",
        "attribute [blueprint]",
        "blueprint_comment",
        "(uses := [",
        "(title := ",
        "sorry_using [",
    ),
    *(
        "\ntheorem t : True := ",
        "\nnamespace N",
        "\nend",
        "\nopen N",
        "/--",
        "-/",
        r"\uses{t}",
        *'[]()"«., t\n',
    ),
]


@pytest.mark.parametrize(("file", "pieces"), [("web.tex", LATEX), ("P.lean", LEAN)])
def test_no_text_crashes_the_reader_or_repeats_an_id(project, file, pieces):
    @settings(max_examples=250)
    @given(texts_of(pieces, 80))
    def check(text):
        plan = read(project, {"web.tex": "", file: text.encode()})
        assert len(nodes(plan)) == len(plan.nodes)

    check()


@pytest.mark.parametrize(("file", "pieces"), [("web.tex", LATEX), ("P.lean", LEAN)])
def test_reading_takes_linear_time(project, file, pieces):
    def seconds(text):
        start = time.process_time()
        with suppress(InputError):  # past a stated limit, which must be found as quickly
            read(project, {"web.tex": "", file: text.encode()})
        return time.process_time() - start

    @settings(max_examples=20)
    @given(st.sampled_from(pieces), st.tuples(*[st.sampled_from(pieces)] * 2).map("".join))
    @example("", r"\chapter[")
    def check(second, unit):
        opening = pieces[0] + second
        # Quadratic time would take 64 times as long.
        assert seconds(opening + unit * 4000) < 24 * seconds(opening + unit * 500) + 0.1

    check()
