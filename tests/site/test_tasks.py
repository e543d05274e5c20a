from markdown_it import MarkdownIt

from tests.site.projects import MARKUP, mission_toml
from tracker.project import find_project
from tracker.reports.tasks.facts import task_facts
from tracker.reports.tasks.markdown import task_body
from tracker.workspace import Workspace


def listed(folder, *filters):
    return [(task["action"], task["node"]) for task in folder.json("tasks", *filters)["tasks"]]


def test_a_task_has_all_that_is_needed_to_start(sums):
    document = sums.json("tasks")
    first = document["tasks"][0]
    assert document["schema"] == 1
    assert (first["node"], first["action"], first["ready"]) == ("sums/le-square", "prove", True)
    assert (first["file"], first["line"], first["unlocks"]) == ("P.lean", 7, 2)
    assert first["lean"][0]["statement"] == "theorem le_square (n : Nat) (h : 1 ≤ n) : n ≤ n * n"
    assert (first["witness"]["outcome"], first["claimed_by"], first["issue"]) == ("supported", [], 7)
    assert (first["difficulty"], first["difficulty_estimated"]) == ("easy", False)
    last = document["tasks"][-1]
    assert (last["node"], last["blocked_by"], last["difficulty_estimated"]) == (
        "later/blocked",
        ["later/idea"],
        True,
    )


def test_a_refuted_statement_is_offered_for_review_only(sums):
    [task] = [task for task in sums.json("tasks")["tasks"] if task["node"] == "sums/wrong"]
    assert task["action"] == "review"
    assert "do not try to prove it" in task["instruction"]


def test_a_statement_kept_apart_asks_for_a_solution(project):
    lakefile = 'name = "p"\nlean_lib = [{name = "Theorems", globs = ["Theorems.+"]}]'
    project.write({"lakefile.toml": lakefile, "Theorems/Thm_a.lean": "theorem a : True := by sorry"})
    assert "in a solution file" in project.json("tasks")["tasks"][0]["instruction"]


def test_filters(unbuilt):
    assert listed(unbuilt, "--blocked") == [("prove", "later/blocked")]
    assert listed(unbuilt, "later", "--ready", "--action", "prove", "--action", "state") == [
        ("state", "later/idea")
    ]
    assert listed(unbuilt, "--limit", 1) == [("prove", "sums/le-square")]
    assert "did you mean `sums`" in unbuilt.run("tasks", "sum", code=2).stderr


def test_the_terminal_guesses_no_difficulty_and_says_what_it_leaves_out(unbuilt):
    text = unbuilt.run("tasks", "later", "--action", "prove", "--action", "state", "--limit", 1).stdout
    assert "1. state later/idea  ready" in text
    assert "may use     main" in text
    assert "difficulty  unrated" in text
    assert "2 tasks, 1 ready. These are the best 1; --limit 0 lists all." in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_checklist_links_to_the_commit(sums):
    text = sums.run("tasks", "--markdown", "--limit", 1).stdout
    assert text.startswith("- [ ] **Prove: Squares are large** (ready, claims not read)")
    assert f"[`P.lean:7`](https://example.org/team/sums/blob/{sums.head}/P.lean#L7)" in text


def test_users_text_stays_text_in_the_checklist(odd):
    html = MarkdownIt().render(odd.run("tasks", "--markdown").stdout)
    assert html.count("<li>\n<p>[ ] <strong>") == len(listed(odd))
    assert not any(tag in html for tag in ("<img", "<b>", "</script>", "<a "))
    assert MARKUP in odd.run("tasks", "--limit", 0, env={"COLUMNS": "400"}).stdout


def test_a_body_fits_in_an_issue(project):
    long = "`" * 100_000
    nodes = {f"{number}{long[:500]}": {"lean": "t"} for number in range(200)}
    nodes["big"] = {"statement": long, "difficulty": long, "uses": list(nodes)}
    project.write(
        {"P.lean": "theorem t : True := trivial", "obligations/m/mission.toml": mission_toml(nodes)}
    )
    snapshot = Workspace(find_project(project.root)).snapshot
    assert 5_000 < max(len(task_body(facts)) for facts in task_facts(snapshot, snapshot.tasks)) < 60_000
