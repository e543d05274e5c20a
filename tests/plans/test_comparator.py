import json

import pytest

from tests.support import Folder

STANDARD = ["propext", "Quot.sound", "Classical.choice"]


def configuration(*theorems, **more):
    modules = {"challenge_module": "Challenge", "solution_module": "Solution"}
    return json.dumps({**modules, "theorem_names": theorems, "permitted_axioms": STANDARD, **more}, indent=1)


FILES = {
    "lakefile.toml": """
        name = "p"
        defaultTargets = ["Library"]
        lean_lib = [{name = "Library"}, {name = "Challenge"}, {name = "Solution"}]
        require = [{name = "dep", path = "dep"}]
    """,
    "dep/lakefile.toml": 'name = "dep"\nlean_lib = [{name = "Small"}, {name = "Large"}]',
    "dep/Small.lean": "def size := 1",
    "dep/Large.lean": "def size := 2",
    "Library.lean": "theorem imported : 1 = 1 := rfl",
    "Challenge.lean": """
        import Small
        structure Point where
          x : Nat
        inductive Colour | red | green
        def Colour.code : Colour → Nat | .red => 0 | .green => 1
        def answer : Nat := sorry
        theorem copied (c : Colour) : c.code < 2 := sorry
        theorem imported : 1 = 1 := sorry
        theorem emptied (p : Point) : False := sorry
        theorem other_dependency : size = 2 := sorry
        theorem untouched : 2 = 2 := sorry
        theorem assumed : 3 = 4 := sorry
        theorem classical (p : Prop) : p ∨ ¬p := sorry
        theorem answered : answer = 42 := sorry
    """,
    "Solution.lean": """
        import Large
        import Library
        structure Point where
          x : Empty
        inductive Colour | red | green
        def Colour.code : Colour → Nat | .red => 0 | .green => 1
        def answer : Nat := 42
        axiom cheat : False
        theorem copied (c : Colour) : c.code < 2 := by cases c <;> decide
        theorem emptied (p : Point) : False := nomatch p.x
        theorem other_dependency : size = 2 := rfl
        theorem assumed : 3 = 4 := cheat.elim
        theorem classical (p : Prop) : p ∨ ¬p := Classical.em p
        theorem answered : answer = 42 := rfl
    """,
    "config.json": configuration("copied", "imported", "emptied", "other_dependency", "untouched"),
    "judge/lax.json": configuration("assumed", permitted_axioms=["cheat"]),
    "judge/strict.json": configuration("classical", permitted_axioms=[]),
    "judge/hole.json": configuration("answered", definition_names=["answer"]),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory, lean):
    project = Folder(tmp_path_factory.mktemp("comparator")).write(FILES)
    project.run("build")
    return project


def test_a_challenge_is_proved_only_by_the_same_statement_from_permitted_axioms(built):
    assert {node["id"]: node["status"] for node in built.nodes().values() if node["declared"]} == {
        "copied": "proved",
        "imported": "proved",
        "emptied": "open",
        "other_dependency": "open",
        "untouched": "open",
        "assumed": "axiomatic",
        "classical": "axiomatic",
        "answered": "unchecked",
    }
    assert [(it["code"], it["file"], it["line"]) for it in built.problems()] == [
        ("solution-mismatch", "Solution.lean", 10),
        ("solution-mismatch", "Solution.lean", 11),
    ]


def test_a_name_that_the_challenge_and_the_solution_share_is_not_ambiguous(built):
    mission = built.root / "obligations/main/mission.toml"
    built.write({mission: '[nodes.goal]\nrole = "goal"\nlean = "copied"\n'})
    try:
        assert built.nodes()["main/goal"]["status"] == "proved"
        assert built.problems("ambiguous-name") == []
    finally:
        mission.unlink()


def test_a_definition_as_the_target_gets_advice_that_helps(lean, project):
    files = {"P/Ask.lean": "def pick : Nat := 3", "P/Answer.lean": "def pick : Nat := 3"}
    judge = {"challenge_module": "P.Ask", "solution_module": "P.Answer", "theorem_names": ["pick"]}
    project.write({**files, "judge.json": json.dumps(judge | {"permitted_axioms": []})}).run("build")
    assert "under `definition_names`" in project.problems("solution-mismatch")[0]["message"]


def test_faulty_configurations_are_located_and_the_rest_loads(tmp_path):
    files = {
        "Challenge.lean": "theorem a : True := sorry",
        "a.json": "\ufeff" + configuration("a", "b").replace("\n", "\r\n"),
        "comma.json": '{\n"challenge_module": "Challenge",\n}',
        "samples/deep/other.json": configuration("c", challenge_module="Elsewhere"),
    }
    project = Folder(tmp_path).write(files)
    assert [(it["code"], it["file"], it["line"]) for it in project.problems()] == [
        ("missing-name", "a.json", 6),
        ("bad-challenge", "comma.json", 3),
        ("bad-challenge", "a.json", 3),
    ]
    assert project.nodes()["statements/a"]["status"] == "open"
