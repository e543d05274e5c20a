"""A `\\lean` that states no node must still name something."""

from tests.support import LAKEFILE

TEXT = r"""\begin{lemma}\label{one}\lean{first}\leanok First.\end{lemma}
\begin{proof}\leanok By \lean{helper, Nat.zero_add,
  no\_such\_helper}.\end{proof}
See also \lean{helpr} and \lean{first}.
\begin{remark}\lean{in_a_remark}\end{remark}
"""
FILES = {
    "P.lean": "theorem first : True := trivial\ntheorem helper : True := trivial",
    "blueprint/src/web.tex": TEXT,
}


def missing(project):
    found = (it for it in project.problems() if it["code"] == "missing-name")
    return {it["message"].split("`")[1]: it for it in found}


def test_names_in_proofs_and_running_text_are_checked_at_their_lines(project):
    found = missing(project.write(FILES | {"lakefile.toml": LAKEFILE}))
    assert [found[name]["line"] for name in ("no_such_helper", "helpr", "in_a_remark")] == [3, 4, 5]
    assert not {"first", "helper"} & found.keys()
    assert (found["no_such_helper"]["node"], found["no_such_helper"]["severity"]) == (
        "blueprint/one",
        "warning",
    )
    assert "did you mean `helper`?" in found["helpr"]["message"]


def test_with_dependencies_only_a_build_can_miss_a_name(project):
    assert missing(project.write(FILES | {"lakefile.toml": LAKEFILE + '[[require]]\nname = "mathlib"'})) == {}


def test_a_build_looks_them_up_outside_the_project(project, lean):
    project.write(FILES | {"lakefile.toml": LAKEFILE}).run("build")
    assert missing(project).keys() == {"no_such_helper", "helpr", "in_a_remark"}
