import re

from tests.support import REPOSITORY
from tracker.witness import arith

OVERVIEW, WRITTEN = (
    (REPOSITORY / "docs" / name).read_text("utf-8") for name in ("witnesses.md", "written-witnesses.md")
)


def without_counts(text):
    return re.sub(r"[\d,]+ (cases|undecided)|(up to) [\d,]*\d", r"\1\2", text)


def examples(page):
    return re.findall(r"```\w+\n(?:\$ .*?\n)?(.*?)```", page, re.DOTALL)


def test_the_derived_witnesses_go_as_the_page_says(lean, project):
    source, shown = examples(OVERVIEW)[:2]
    project.write({"P.lean": source}).run("build")
    printed = " ".join(project.run("witness", code=1).stdout.split())
    assert without_counts(" ".join(shown.split())) in without_counts(printed)


def test_the_first_witness_goes_as_the_page_says(project):
    plan, code, supported, refuted = examples(WRITTEN)[:4]
    file = "obligations/means/witness_am_gm.py"
    project.write({"obligations/means/mission.toml": plan})
    assert file in project.run("witness", "--new", "am-gm").stdout
    assert without_counts(supported) in without_counts(
        project.write({file: code}).run("witness", "am-gm").stdout
    )
    shown = project.write({file: code.replace("at_most", "less")}).run("witness", "am-gm", code=1).stdout
    assert refuted in re.sub(r" -C \S+", "", shown)


def test_the_page_names_all_of_arith():
    assert [name for name in arith.__all__ if not re.search(rf"`{name}[`(]", WRITTEN)] == []
