import re

from markdown_it import MarkdownIt

from tests.gate.support import Gated
from tracker.gate.changes import Change, Diff
from tracker.gate.verdict import GateVerdict
from tracker.model import Problem
from tracker.reports.check.annotations import annotations
from tracker.reports.check.markdown import verdict_markdown
from tracker.reports.diff import diff_markdown

HOSTILE = [
    "<img src=x> @someone #1 [a](https://a.example)",
    "`a` <b> ` `<i>`",
    "\\`<u>` </details>\n# big",
    "``<s>``",
]


def verdict(*findings):
    return GateVerdict(list(findings), approved=[], accepted=[], needs_approval=False, guarded=1, unlocked=0)


def test_annotations_count_from_the_top_of_the_repository(tmp_path):
    project = Gated(tmp_path / "lean").sample()
    project.lock("--source")
    Gated(tmp_path).commit()
    project.edit("P.lean", "n ≤ n + 2", "n ≤ n + 3")
    first = project.run("check", "--format", "github", code=1).stdout.splitlines()[0]
    assert first.startswith(
        "::error file=lean/P.lean,line=9,title=statement-changed::`m/goal` no longer says"
    )
    assert "### Check failed" in project.invoke("check", "--format", "markdown").stdout


def test_an_annotation_is_one_escaped_line():
    problem = Problem("lean-error", "info", "a,b:c.lean", 3, "100%\r\n::error::x\x1b")
    assert annotations(verdict(problem)) == [
        "::notice file=a%2Cb%3Ac.lean,line=3,title=lean-error::100%25%0D%0A::error::x\ufffd"
    ]


def test_one_kind_of_finding_cannot_bury_another():
    many = [Problem("lean-error", "error", "A.lean", line, "x") for line in range(1, 40)]
    crowded = verdict(*many * 9, Problem("new-axiom", "error", "Z.lean", 1, "x"))
    assert "`Z.lean:1`" in verdict_markdown(crowded)
    lines = annotations(crowded)
    assert len(lines) == 10 and "title=new-axiom" in lines[1] and "343 more" in lines[-1]


def test_users_text_stays_text_in_markdown():
    problems = [Problem("lean-error", "error", text, 1, text) for text in HOSTILE]
    diff = Diff(HOSTILE[0], changed=[Change(text, text, text, 1) for text in HOSTILE])
    for markdown in (verdict_markdown(verdict(*problems)), diff_markdown(diff)):
        html = MarkdownIt().render(markdown)
        assert set(re.findall(r"</?(\w+)", html)) <= {"h3", "p", "ul", "li", "code", "strong"}
        assert not re.search(r"@someone|#1", re.sub("<code>.*?</code>", "", html))


def test_markdown_fits_into_a_comment():
    text = "<" * 5000
    problems = [
        Problem(f"c{n % 4}", level, "A.lean", n, text) for level in ("error", "warning") for n in range(200)
    ]
    many = [Change(f"m/{n}", text) for n in range(200)]
    report = verdict_markdown(verdict(*problems))
    assert len(report) < 25_000 and re.search(r"… and 4\d more \(`c3`\)", report)
    assert len(diff_markdown(Diff("main", *[many] * 9))) < 30_000
