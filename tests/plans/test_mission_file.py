import pytest

from tracker.errors import InputError
from tracker.plans.mission_file import read_mission
from tracker.toml_input import TomlFile

MISSION = r"""
title = "Means"
source = "arXiv:0000.00000"

[nodes.am-gm]
role = "goal"
statement = 'For $a \ge 0$.'
lean = "Means.am_gm"
uses = ["square", "other/node"]
see = "https://example.org"
issue = 3
difficulty = 2

[nodes.square]
role = "milestone"
lean = ["A:one", "two"]
witness = false
"""


def read(text):
    return read_mission("m", TomlFile(text, "mission.toml"), None)


def test_a_mission_file_gives_its_nodes_with_their_lines():
    plan = read(MISSION)
    goal, square = plan.nodes
    assert (plan.title, plan.source) == ("Means", "arXiv:0000.00000")
    assert (goal.id, goal.line, goal.statement, goal.lean) == ("am-gm", 5, r"For $a \ge 0$.", ["Means.am_gm"])
    assert (goal.uses, goal.use_places["square"]) == (["square", "other/node"], ("mission.toml", 9))
    assert (goal.see, goal.issue, goal.difficulty) == (["https://example.org"], 3, "2")
    assert (square.lean, square.wants_witness, goal.wants_witness) == (["A:one", "two"], False, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[nodes.a]\nrole = "goal"\ntitel = ""', ":3: unknown key `titel`; did you mean `title`?"),
        ('[nodes.a]\nrole = "Goal"', ":2: unknown role `Goal`; did you mean `goal`?"),
        ('\n[nodes.a]\ntitle = "A"', ":2: node `a` has no role"),
        ('[nodes.A.b]\nrole = "goal"', 'quote an id that has a dot: `[nodes."A.b"]`'),
        ('[nodes.a]\nrole = "goal"\nissue = "3"', ":3: `issue`: expected a number"),
        ('[nodes.a]\nrole = "goal"\nstatement = "$\\beta$"', ":3: `statement` lost a backslash"),
        ('[[nodes]]\nrole = "goal"', ":1: `nodes`: expected a table"),
        ("[nodes]\na = 1", ":2: `a` must be a table"),
        ("version = 2", ":1: version 2 is newer"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_a_remedy(text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert message in str(error.value)


def test_a_link_out_of_the_project_is_not_followed(project):
    (project.root.parent / "secret.md").write_text("secret")
    project.write({"obligations/m/mission.toml": ""})
    (project.root / "obligations/m/README.md").symlink_to(project.root.parent / "secret.md")
    assert "outside the project" in project.run("status", code=2).stderr
