"""The projects that these tests share."""

# ruff: noqa: E501 (the samples keep their lines)
import json

from tests.support import LAKEFILE

SUMS = {
    "lakefile.toml": LAKEFILE,
    "P.lean": """
        def double (n : Nat) : Nat := n + n

        theorem helper (n : Nat) : n + n = 2 * n := by omega

        theorem double_eq (n : Nat) : double n = 2 * n := helper n

        theorem le_square (n : Nat) (h : 1 ≤ n) : n ≤ n * n := by
          sorry

        theorem between (n : Nat) (h : 1 ≤ n) : double n ≤ 2 * (n * n) := by
          have := le_square n h
          rw [double_eq]; omega

        theorem main (n : Nat) (h : 1 ≤ n) : double n ≤ 2 * (n * n) + 1 :=
          Nat.le_succ_of_le (between n h)

        theorem wrong (n : Nat) : n < n * n := sorry

        axiom oracle : 7 ≤ 9

        theorem trusted : 7 ≤ 9 := oracle

        theorem blocked : double 0 = 0 := sorry
        """,
    "obligations/config.toml": 'repository = "https://example.org/team/sums"',
    "obligations/sums/README.md": """
        # Sums

        Why $n \\le n^2$ matters for [the goal](#main).
        """,
    "obligations/sums/mission.toml": """
        title = "Sums and squares"

        [nodes.double]
        role = "definition"
        lean = "double"

        [nodes.double-eq]
        role = "milestone"
        title = "Doubling"
        lean = "double_eq"
        uses = ["double"]
        witness = false

        [nodes.le-square]
        role = "milestone"
        title = "Squares are large"
        statement = 'If $n \\ge 1$ then $n \\le n^2$.'
        lean = "le_square"
        difficulty = "easy"
        issue = 7

        [nodes.main]
        role = "goal"
        title = "The main bound"
        statement = '$$2n \\le 2n^2 + 1$$'
        lean = "main"
        uses = ["double-eq", "le-square"]
        witness = false

        [nodes.wrong]
        role = "companion"
        title = "Strictly large"
        lean = "wrong"
        uses = ["le-square"]
        """,
    "obligations/sums/witness.py": """
        from tracker.witness import at_most, less, premise, witness

        @witness("le-square", n=range(-3, 30))
        def le_square(n):
            premise("n ≥ 1", n >= 1)
            at_most(n, n * abs(n))

        @witness("wrong", n=range(9))
        def wrong(n):
            less(n, n * n)
        """,
    "obligations/later/mission.toml": """
        title = "Later work"

        [nodes.trusted]
        role = "milestone"
        lean = "trusted"
        witness = false

        [nodes.idea]
        role = "milestone"
        statement = "Something about $x$."
        uses = ["sums/main"]
        witness = false

        [nodes.blocked]
        role = "goal"
        lean = "blocked"
        uses = ["idea"]
        witness = false
        """,
}

MARKUP = '</script></title></template><img src=x onerror="alert(1)"> & *a* `|]]> {{ 7*7 }} \\ "end'
ODD_IDS = ["a", "A", "../up", "con", "index", "é ü", "x" * 300, "a#b?c%20&d=e", '"><b>', "-"]


def mission_toml(nodes, **top):
    """JSON's strings, numbers and lists are TOML's too."""
    lines = [f"{key} = {json.dumps(value)}" for key, value in top.items()]
    for name, keys in nodes.items():
        lines.append(f"[nodes.{json.dumps(name)}]")
        lines += [f"{key} = {json.dumps(value)}" for key, value in {"role": "milestone", **keys}.items()]
    return "\n".join(lines)


_TEXTS = dict.fromkeys(["title", "statement", "note", "locator", "difficulty"], MARKUP)
ODD = {
    "lakefile.toml": LAKEFILE,
    "P.lean": f'/-- {MARKUP} -/\ntheorem «<b>x</b>» : "</pre><img src=x>" = "" := sorry\n',
    "obligations/odd one/README.md": f"{MARKUP}\n\n[a](javascript:alert(1)) ![b](https://example.org/b.png) "
    "[c](missing.md) $\\text{<img src=x>}$ $\\nosuch{<img src=x>}$",
    "obligations/odd one/mission.toml": mission_toml(
        {
            **{name: {"uses": ["a"] * (name != "a")} for name in ODD_IDS},
            "texts": {**_TEXTS, "see": ["javascript:alert(1)"], "role": "goal", "uses": ["a"]},
            "named": {"lean": "«<b>x</b>»"},
        },
        title=MARKUP,
        source="javascript:alert(1)",
    ),
}


def chapters(count, size):
    """A blueprint of so many chapters, each a chain that starts from the end of the one before."""
    lines = [r"\newcommand{\R}{\mathbb{R}}", r"\begin{document}"]
    for number in range(count * size):
        lines += [rf"\chapter{{Topic {number // size}}}"] * (number % size == 0)
        uses = rf"\uses{{n{number - 1}}}" if number else ""
        lines.append(rf"\begin{{lemma}}[Step {number}]\label{{n{number}}}{uses} $x \in \R$ \end{{lemma}}")
    return {"lakefile.toml": LAKEFILE, "blueprint/src/web.tex": "\n".join([*lines, r"\end{document}"])}


def with_site(folder):
    folder.site = folder.root.parent / "public" / "pro gress"
    folder.run("site", "--out", folder.site)
    return folder


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


ARTICLE = {
    "lakefile.toml": LAKEFILE,
    "P.lean": "theorem small : 1 < 2 := sorry",
    "blueprint/src/pictures/plot.png": b"\x89PNG picture",
    "blueprint/src/refs.bib": '@book{abel, author = "Niels Abel", title = {Works}, year = 1881}',
    "blueprint/src/web.tex": r"""
        \documentclass{report}\newtheorem{lemma}{Lemma}[chapter]\graphicspath{{pictures/}}
        \title{An <article>}\author{A \and B}
        \begin{document}
        \chapter{First}\section{Start}\label{start}
        \begin{equation}\label{free} 1 + 1 = 2 \end{equation}
        \begin{tabular}{cc}\hline a & \bf b \\ \multicolumn{2}{c}{\verb|<b>|} \\ \end{tabular}
        \chapter{Second thoughts}
        Between the statements.
        \begin{lemma}[Small]\label{small}\lean{small} By \eqref{free} and \cite{abel},
        \begin{align} a &< b \label{own} \\ &< c + c + c + c + c + c + c + c + c + c + c + c \end{align}\end{lemma}
        \begin{proof} See \eqref{own} and \Cref{start}. \end{proof}
        \begin{figure}\includegraphics[width=3cm]{plot.pdf}\caption{A plot for \Cref{small}.}\end{figure}
        \bibliography{refs}
        \end{document}
    """,
}
