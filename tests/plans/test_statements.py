"""One Prove2me project, built once, with a statement for each way of being solved or of seeming so."""

import pytest

from tests.support import Folder

LAKEFILE = """
name = "p"
defaultTargets = ["Solutions"]
lean_lib = [{name = "Definitions"}, {name = "Theorems"}, {name = "Solutions"}]
"""
FILES = {
    "lakefile.toml": LAKEFILE,
    "Definitions/Def_double.lean": "def twice (n : Nat) := n + n\ndef double (n : Nat) := twice n",
    "Definitions/Def_secret.lean": "opaque secret : Nat := 5",
    "Definitions/Def_one.lean": 'private def c := 1\nmacro "one%" : term => `(c)',
    "Definitions/Def_two.lean": 'private def c := 2\nmacro "two%" : term => `(c)',
}
EXPECTED = {}  # by statement: its status once built


def imports(*names):
    folders = {"Def": "Definitions", "Thm": "Theorems"}
    return "".join(f"import {folders[name[:3]]}.{name}\n" for name in names)


def sketch(claim, *children):
    cited = "".join(f"have _ := {child}; " for child in children)
    return imports(*(f"Thm_{it}" for it in children)) + f"theorem solution : {claim} := by {cited}decide"


def case(name, status, statement, *solutions):
    """A bare claim stands for the theorem that states it."""
    slug = name.replace(".", "_")
    whole = statement if "theorem" in statement else f"theorem {name} : {statement} := by sorry"
    FILES[f"Theorems/Thm_{slug}.lean"] = whole
    for number, solution in enumerate(solutions, 1):
        FILES[f"Solutions/Sol_{slug}{f'_{number}' if number > 1 else ''}.lean"] = solution
    EXPECTED[name] = status


HEADER = """-- Prove2me | Theorems.Thm_claimed
-- name    : claimed
-- status  : Proved
-- title:
--   A claim
-- statement:
--   Every $n$ is
--   note: small.
-- source:
--   Folklore

"""
DOUBLE = imports("Def_double") + "theorem {} : double 2 = {} := sorry"

case("claimed", "open", HEADER + "theorem claimed : 0 = 0 := sorry")
case(
    "A.direct",
    "proved",
    "namespace A\ntheorem direct.{u} {α : Type u} (xs : List α) : xs ++ [] = xs := by sorry\nend A",
    "theorem solution.{v} : ∀ {β : Type v} (ys : List β), ys ++ [] = ys := by simp",
)
case(
    "universes",
    "proved",
    "theorem universes.{u, v} (a : Sort u) (b : Sort v) (x : a) : b → x = x := sorry",
    "theorem solution.{v, u} (a : Sort u) (b : Sort v) (x : a) : b → x = x := fun _ => rfl",
)
case(
    "one_universe",
    "open",
    "theorem one_universe.{u} (a : Sort u) (x y : a) : x = y := sorry",
    "theorem solution (a : Sort 0) (x y : a) : x = y := rfl",
)
case("leaf", "proved", "1 = 1", sketch("1 = 1"))
case("middle", "proved", "2 = 2", sketch("2 = 2", "leaf"))
case(
    "top",
    "proved",
    "3 = 3",
    imports("Thm_middle")
    + "theorem step : 2 = 2 := middle\ntheorem solution : 3 = 3 := congrArg (· + 1) step",
)
case("waiting", "conditional", "4 = 4", sketch("4 = 4", "leaf", "claimed"))
case(
    "several",
    "proved",
    "5 = 5",
    "theorem solution : 5 = 5 := sorry",
    sketch("5 = 5", "claimed"),
    sketch("5 = 5"),
)
case("leaf_2", "proved", "6 = 6", sketch("6 = 6", "leaf"))
case("wrong", "disproved", "∀ n : Nat, n < 1", "theorem solution : ¬ ∀ n : Nat, n < 1 := (nomatch · 1)")
case("doomed", "conditional", "7 = 8", imports("Thm_wrong") + "theorem solution : 7 = 8 := nomatch wrong 1")
case("half_refuted", "open", "8 = 9", sketch("¬ 8 = 9", "claimed"))
case("ping", "open", "9 = 9", sketch("9 = 9", "pong"))
case("pong", "open", "10 = 10", sketch("10 = 10", "ping"))
case("above_circle", "conditional", "11 = 11", sketch("11 = 11", "ping"))
case("selfish", "open", "0 = 1", imports("Thm_selfish") + "theorem solution : 0 = 1 := selfish")
case("other_type", "open", "∀ n : Nat, n = 0", "theorem solution : ∀ n : Nat, n = 0 → n = 0 := fun _ h => h")
case("native", "axiomatic", "12 = 12", "theorem solution : 12 = 12 := by native_decide")
case("above_native", "axiomatic", "13 = 13", sketch("13 = 13", "native"))
case(
    "own_hole",
    "conditional",
    "False",
    imports("Thm_leaf") + "theorem gap : 1 = 1 → False := sorry\ntheorem solution : False := gap leaf",
)
case("shared", "proved", DOUBLE.format("shared", 4), imports("Def_double") + sketch("double 2 = 4"))
case(
    "copied",
    "proved",
    DOUBLE.format("copied", 4),
    FILES["Definitions/Def_double.lean"] + "\n" + sketch("double 2 = 4"),
)
case(
    "redefined",
    "open",
    DOUBLE.format("redefined", 5),
    "def twice (n : Nat) := n + 3\ndef double (n : Nat) := twice n\n" + sketch("double 2 = 5"),
)
case(
    "unsealed",
    "open",
    imports("Def_secret") + "theorem unsealed : secret = 5 := sorry",
    "def secret : Nat := 5\n" + sketch("secret = 5"),
)
case(
    "swapped",
    "open",
    imports("Def_one", "Def_two") + "theorem swapped : two% < one% := sorry",
    imports("Def_one", "Def_two") + sketch("one% < two%"),
)
case(
    "smuggler",
    "proved",
    "theorem smuggler : 14 = 14 := sorry\nwhere contraband : False := sorry",
    sketch("14 = 14"),
)
case(
    "smuggled",
    "conditional",
    "False",
    imports("Thm_smuggler") + "theorem solution : False := smuggler.contraband",
)
case(
    "unverified",
    "unchecked",
    "1 = 2",
    "set_option debug.skipKernelTC true in\ntheorem solution : 1 = 2 := by decide +kernel",
)
case("primitive", "open", "True", "/- c -/ prelude\nimport Init.Core\ntheorem solution : True := True.intro")


@pytest.fixture(scope="module")
def built(tmp_path_factory, lean):
    project = Folder(tmp_path_factory.mktemp("statements")).write(FILES)
    project.run("build", code=1)  # one solution switches the kernel off
    return project


@pytest.fixture(scope="module")
def status(built):
    return built.json("status")


def nodes_of(status):
    (mission,) = status["missions"]
    assert mission["id"] == "statements"
    return {node["id"]: node for node in mission["nodes"]}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_statement_has_the_status_of_its_best_solution(status, name):
    node = nodes_of(status)[name]
    assert (node["status"], node["evidence"]) == (EXPECTED[name], "kernel")


def test_each_solution_that_shows_nothing_is_reported_in_its_file(status):
    found = {(it["code"], it["file"].partition("_")[2].removesuffix(".lean")) for it in status["problems"]}
    assert found == {
        ("sketch-circle", "ping"),
        ("sketch-refuted", "doomed"),
        ("solution-cites-target", "selfish"),
        ("solution-mismatch", "other_type"),
        ("solution-mismatch", "one_universe"),
        ("solution-mismatch", "redefined"),
        ("solution-mismatch", "unsealed"),
        ("solution-mismatch", "swapped"),
        ("solution-untrusted", "primitive"),
        ("statement-has-hole", "smuggler"),
        ("disproof-unconfirmed", "half_refuted"),
        ("replay-failed", "unverified"),
    }
    messages = " ".join(it["message"] for it in status["problems"])
    assert "ping → pong → ping" in messages
    assert "its `twice` is not the statement's" in messages


def test_edges_pass_through_solutions(status):
    nodes = nodes_of(status)
    assert nodes["waiting"]["actual_uses"] == ["statements/claimed", "statements/leaf"]
    assert nodes["several"]["actual_uses"] == []
    assert (nodes["top"]["role"], nodes["middle"]["role"]) == ("goal", "milestone")


def test_the_open_leaf_is_the_task_that_unlocks_the_sketch(built):
    tasks = {task["node"]: task for task in built.json("tasks")["tasks"]}
    assert (tasks["statements/claimed"]["action"], tasks["statements/claimed"]["unlocks"]) == ("prove", 1)
    assert tasks["statements/native"]["action"] == tasks["statements/wrong"]["action"] == "review"
    assert "statements/waiting" not in tasks


def test_a_closed_sketch_is_itself_proved(built):
    statuses = {(row["module"], row["name"]): row["status"] for row in built.decls()}
    assert statuses["Solutions.Sol_top", "step"] == statuses["Solutions.Sol_top", "solution"] == "proved"
    assert statuses["Solutions.Sol_waiting", "solution"] == "conditional"


def test_a_mission_that_names_a_statement_gets_its_status_in_place_of_the_statements_mission(built):
    mission = built.root / "obligations/main/mission.toml"
    built.write({mission: '[nodes.goal]\nrole = "goal"\nlean = "top"\n'})
    try:
        nodes = built.nodes()
    finally:
        mission.unlink()
    outside = {name: nodes.pop(name)["status"] for name, node in list(nodes.items()) if node["outside_plan"]}
    assert set(outside.values()) == {"open", "disproved"} and "main/solution" not in outside
    assert {name: node["status"] for name, node in nodes.items()} == dict.fromkeys(
        ["main/goal", "main/step", "main/middle", "main/leaf"], "proved"
    )


@pytest.mark.parametrize("file", ["Solutions/Sol_leaf.lean", "Theorems/Thm_leaf.lean"])
def test_an_edit_beneath_a_sketch_takes_proved_away(built, file):
    built.write({file: FILES[file] + "\n-- edited"})
    try:
        nodes = built.nodes()
    finally:
        built.write({file: FILES[file]})
    assert {nodes[f"statements/{name}"]["status"] for name in ("leaf", "middle", "top")} == {"unchecked"}
    assert nodes["statements/shared"]["status"] == "proved"


def test_without_a_build_nothing_is_proved_or_disproved(tmp_path):
    status = Folder(tmp_path).write(FILES).json("status")
    statuses = {name: node["status"] for name, node in nodes_of(status).items()}
    assert not {"proved", "disproved"} & set(statuses.values())
    assert {statuses[name] for name in ("top", "several", "other_type")} == {"unchecked"}
    assert {statuses[name] for name in ("claimed", "wrong", "ping", "selfish")} == {"open"}
    assert {statuses[name] for name in ("waiting", "above_circle", "own_hole")} == {"conditional"}
    assert {"sketch-circle", "solution-cites-target"} <= {it["code"] for it in status["problems"]}


def test_a_header_is_shown_and_not_believed(tmp_path):
    project = Folder(tmp_path).write({"Theorems/Thm_claimed.lean": FILES["Theorems/Thm_claimed.lean"]})
    shown = project.run("show", "claimed").stdout
    assert all(text in shown for text in ("A claim", "note: small.", "Folklore", "Proved", "open"))


def test_files_that_pair_with_nothing_are_reported(tmp_path):
    files = {
        "Theorems/Thm_a.lean": "theorem a : True := sorry",
        "Theorems/Thm_empty.lean": "def x := 1",
        "Solutions/Sol_a.lean": "theorem proof : True := trivial",
        "Solutions/Sol_b.lean": "theorem solution : True := trivial",
    }
    assert [(it["code"], it["file"]) for it in Folder(tmp_path).write(files).problems()] == [
        ("no-solution", "Solutions/Sol_a.lean"),
        ("no-statement", "Solutions/Sol_b.lean"),
        ("no-statement", "Theorems/Thm_empty.lean"),
    ]
