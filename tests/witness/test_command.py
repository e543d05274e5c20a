import shlex

import pytest

from tests.support import Folder
from tests.witness.support import HEADER, mission, outcomes, results, source

TRUE = "n=range(1, 9)", "premise('n ≥ 2', n >= 2);; at_most(2 * n, n * n)"
FALSE = "n=range(1, 9)", "at_most(2 * n, n * n)"
VACUOUS = "n=range(9)", "premise('even', n % 2 == 0);; premise('large', n > 9);; holds(False)"
RAISING = "n=range(9)", "at_most(1 / n, 1)"


def test_json_gives_each_outcome(project):
    project.write(mission("m", {"true": TRUE, "false": FALSE, "vacuous": VACUOUS, "raising": RAISING}))
    found = results(project, code=1)
    true, false, vacuous, raising = found.values()
    assert [it["outcome"] for it in found.values()] == ["supported", "refuted", "vacuous", "error"]
    assert (true["cases"], true["tightness"], true["tightest"], true["exhaustive"]) == (7, 1, {"n": 2}, True)
    assert true["counterexample"] is None
    assert true["premises"] == [{"name": "n ≥ 2", "needed": True, "counterexample": {"n": 1}}]
    assert false["counterexample"] == {"n": 1}
    assert "`large` excluded most (9 of 9)" in vacuous["message"]
    assert "ZeroDivisionError" in raising["message"]
    assert "obligations/m/witnesses.py:" in raising["message"]
    assert outcomes(project, "true") == outcomes(project, "m/true") == {"m/true": "supported"}


@pytest.mark.parametrize(
    ("domains", "body"),
    [FALSE, ("t=noise_trees(2)", "less(len(t.paths()), 4)"), ("x=st.floats(0, pi)", "less(-1, cos(x))")],
)
def test_the_printed_command_replays_the_counterexample(tmp_path, domains, body):
    project = Folder(tmp_path / "é space").write({"P.lean": "", **mission("m", {"false": (domains, body)})})
    project.write({"obligations/m/witness_more.py": HEADER + source(*TRUE, node="false")})
    lines = project.run("witness", code=1).stdout.splitlines()
    [command] = [line.partition("replay: ")[2] for line in lines if "replay: " in line]
    program, *arguments = shlex.split(command)
    again = Folder(tmp_path / "elsewhere").run(*arguments, code=1).stdout.splitlines()
    assert program == "obligations"
    assert [line for line in again if "reads" in line] == [line for line in lines if "reads" in line] != []


def test_a_replay_shows_prints_and_stores_nothing(project):
    project.write(mission("m", {"false": (FALSE[0], f"print('n is', n);; {FALSE[1]}")}))
    assert "printed: n is 4" in project.run("witness", "false", "--case", "n=4").stdout
    assert project.nodes()["m/false"]["witness"]["outcome"] == "none"
    assert "--case takes inputs" in project.run("witness", "false", "--case", "n==", code=1).stdout


def test_only_what_changed_runs_again(project):
    log = project.root.parent / "ran"
    above = f"from bounds import LIMIT\ndef note(name): open({str(log)!r}, 'a').write(name)\n"

    def write(first):
        witnesses = {"a": ("", f"note('a');; less({first}, LIMIT)"), "b": ("", "note('b');; less(1, LIMIT)")}
        project.write(mission("m", witnesses, above=above))

    def ran(*arguments):
        log.write_text("")
        project.run("witness", *arguments)
        return set(log.read_text())

    def shown():
        log.write_text("")
        nodes = project.nodes()
        assert not log.read_text()
        return [node["witness"]["outcome"] for node in nodes.values()]

    project.write({"obligations/m/bounds.py": "LIMIT = 5"})
    write(1)
    assert (shown(), ran(), shown(), ran()) == (["none"] * 2, {"a", "b"}, ["supported"] * 2, set())
    write(2)
    assert (shown(), ran()) == (["stale", "supported"], {"a"})
    project.write({"obligations/m/bounds.py": "LIMIT = 6"})
    assert (shown(), ran(), ran("b", "--force")) == (["stale"] * 2, {"a", "b"}, {"b"})


@pytest.mark.parametrize(
    ("above", "file", "content"),
    [
        ("LIMIT = int(open('limit.txt').read())", "limit.txt", "{}"),
        ("import sys; sys.path.insert(0, 'lib')\nfrom bounds import LIMIT", "lib/bounds.py", "LIMIT = {}"),
        ("from .bounds import LIMIT", "obligations/m/bounds.py", "LIMIT = {}"),
        ("from obligations.bounds import LIMIT", "obligations/bounds.py", "LIMIT = {}"),
    ],
)
def test_whatever_a_witness_reads_makes_it_stale(project, above, file, content):
    project.write({**mission("m", {"a": ("", "less(3, LIMIT)")}, above=above), file: content.format(5)})
    assert outcomes(project) == {"m/a": "supported"}
    project.write({file: content.format(2)})
    assert outcomes(project, code=1) == {"m/a": "refuted"}
    assert not list(project.root.rglob("__pycache__"))


def test_a_run_leaves_nothing_in_the_project_but_the_cache(project):
    project.write(mission("m", {"a": ("s=st.text(), effort=0.1", "less(len(s), 2)")}))
    assert outcomes(project, code=1) == {"m/a": "refuted"}
    assert {it.name for it in project.root.iterdir()} == {".obligations", "lakefile.toml", "obligations"}


def test_missions_keep_their_own_helpers(project):
    for name, limit in (("one", 5), ("two", 2)):
        project.write(mission(name, {"a": ("", "less(3, model.LIMIT)")}, above="import model"))
        project.write({f"obligations/{name}/model.py": f"LIMIT = {limit}"})
    assert outcomes(project, "--jobs", 1, code=1) == {"one/a": "supported", "two/a": "refuted"}
    assert outcomes(project, "one") == {"one/a": "supported"}


def test_the_same_results_come_from_any_worker_and_any_way_of_saving(project):
    witnesses = {
        "sets": ("x=st.floats(0, 3), s={'é', 'b', 'c'}, effort=0.1", "less(sin(x) * ord(s), 300.5)"),
        "prints": (
            "x=st.floats(0, 3), effort=0.1",
            "print('{é');; premise('x ≥ 1', x >= 1);; less(1, x + x)",
        ),
    }
    files = mission("m", witnesses)
    clean = results(project.write(files), "--jobs", 1)
    project.write(
        {name: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() for name, text in files.items()}
    )
    assert results(project, "--force", "--jobs", 2, env={"LC_ALL": "C", "PYTHONHASHSEED": "7"}) == clean


def test_a_kept_result_is_what_a_new_run_gives(project):
    kept = "x=st.floats(0, 3), effort=0.1", "at_most(x * x * exp(-x), 1)"
    results(project.write(mission("m", {"a": kept, "b": ("", "less(1, 5)")})))
    project.write(mission("m", {"a": kept, "b": ("", "less(0.7, 2.4)")}))
    assert results(project) == results(project, "--force")


def test_a_file_that_does_not_parse_is_an_error_of_its_nodes(project):
    project.write(mission("m", {"a": TRUE}, above="def broken(:"))
    document = project.json("witness", code=1)
    assert [it["outcome"] for it in document["results"]] == ["error"]
    assert [(it["code"], it["line"]) for it in document["problems"]] == [("witness-unreadable", 7)]


def test_a_target_that_cannot_run_is_refused(project):
    project.write(mission("means", {"a": TRUE}) | {"obligations/n/mission.toml": '[nodes.b]\nrole = "goal"'})
    assert "did you mean `means`" in project.run("witness", "meens", code=2).stderr
    assert "--new n/b" in project.run("witness", "b", code=2).stderr


def test_a_new_witness_quotes_the_statement_and_claims_nothing_yet(project):
    project.write(
        {
            "P.lean": 'theorem le_mul (a b : Nat) (h : 2 ≤ a) :\n    b ≤ a * b + "\\"".length := sorry',
            "obligations/m/mission.toml": '[nodes.2-le]\nrole = "goal"\nlean = "le_mul"',
        }
    )
    project.run("witness", "--new", "2-le")
    [file] = project.root.glob("obligations/m/witness*.py")
    text = file.read_text(encoding="utf-8")
    assert "# theorem le_mul (a b : Nat) (h : 2 ≤ a) :\n#     b ≤ a * b" in text
    assert "claims nothing" in results(project, code=1)["m/2-le"]["message"]
    text = text.replace('# premise("2 ≤ a", ...)', 'premise("2 ≤ a", 2 <= a)')
    file.write_text(text.replace("    ...", "    at_most(b, a * b + 1)"), encoding="utf-8")
    assert outcomes(project) == {"m/2-le": "supported"}
    assert "has a witness" in project.run("witness", "--new", "2-le", code=2).stderr
