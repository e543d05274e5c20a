import re
import subprocess
import threading
import time
from datetime import datetime
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from tests.github.server import REPOSITORY, TOKEN, WORKFLOW_BOT, Fault
from tracker.cli.app import app
from tracker.errors import InputError
from tracker.project import find_project
from tracker.repo.checkout import open_checkout
from tracker.repo.github.connect import connect

MISSION = "obligations/m/mission.toml"
HOLES = "theorem a : 1 = 1 := sorry\ntheorem b : 2 = 2 := sorry\n"


def node(name, role="milestone", more=""):
    return f'[nodes.{name}]\nrole = "{role}"\nlean = "{name}"\nwitness = false\n{more}\n'


@pytest.fixture
def project(project):
    config = f'repository = "{REPOSITORY}"\n'
    return project.write(
        {"P.lean": HOLES, MISSION: node("a") + node("b", "goal"), "obligations/config.toml": config}
    )


@pytest.fixture
def sync(project, waits):
    """The command in this process, where waiting takes no time."""

    def run(*arguments):
        command = ["-C", str(project.root), "sync", *arguments]
        result = CliRunner().invoke(app, command, catch_exceptions=False, env={"COLUMNS": "200"})
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def titles(github, state="open"):
    return sorted(it["title"] for it in github.issues if it["state"] == state and "-->" in (it["body"] or ""))


def claims(project):
    tasks = project.json("tasks")["tasks"]
    return {task["node"]: (task["issue"], task["claimed_by"]) for task in tasks}


def assert_settled(sync, github):
    before = len(github.writes)
    assert "No issue needs a change." in sync("--apply")
    assert len(github.writes) == before


def test_the_real_command_through_pages_limits_and_a_write_that_took_effect(project, github):
    for number in range(230):
        github.add_issue(**{"pull_request": {"url": "…"}} if number % 3 else {})
    github.faults += [
        Fault("GET", "issues", 403, {"Retry-After": "1"}, skip=1),
        Fault("POST", "issues", 429, {"Retry-After": "1"}),
        Fault("POST", "issues", 502, after_effect=True),
    ]
    first = project.run("sync", "--apply")
    assert titles(github) == ["Prove: a", "Prove: b"]
    assert "2 opened." in first.stdout
    assert TOKEN not in first.stdout + first.stderr
    assert len(github.writes) == 3
    assert all(later.time - earlier.time >= 1 for earlier, later in pairwise(github.writes))

    assert project.run("sync", "--apply").stdout == "No issue needs a change.\n"
    assert len(github.writes) == 3


def test_a_run_killed_in_mid_write_leaves_no_duplicate(project, github, sync):
    arrived = threading.Event()
    github.faults.append(Fault("POST", "issues", after_effect=True, stall=True))
    github.on_request = lambda request: request.method == "POST" and arrived.set()
    with subprocess.Popen(project.command("sync", "--apply")) as process:
        assert arrived.wait(60)
        process.kill()
    assert len(github.issues) == 1
    sync("--apply")
    assert titles(github) == ["Prove: a", "Prove: b"]


def test_a_creation_in_doubt_stops_the_run_and_the_next_one_finishes(github, sync):
    github.faults.append(Fault("POST", "issues", 503))
    with pytest.raises(InputError, match=r"503.*run the command again"):
        sync("--apply")
    assert len(github.writes) == 1
    sync("--apply")
    assert titles(github) == ["Prove: a", "Prove: b"]


def test_it_is_a_dry_run_and_needs_no_token(github, sync, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "")
    assert "would open: Prove: a (m/a)" in sync()
    with pytest.raises(InputError, match="needs a token"):
        sync("--apply")
    assert github.writes == []


def test_it_opens_twenty_a_run_unless_told_otherwise_and_only_what_is_ready(project, github, sync):
    names = [f"t{number}" for number in range(25)]
    blocked = node("late", "goal", 'uses = ["t0"]')
    project.write({MISSION: "".join(map(node, names)) + blocked})
    assert "later run: 5 ready tasks" in sync("--apply")
    assert len(github.issues) == 20
    sync("--apply", "--limit", "2")
    assert len(github.issues) == 22
    sync("--apply")
    assert titles(github) == sorted(f"State: {name}" for name in names)


def test_an_update_keeps_what_people_wrote_even_during_the_run(project, github, sync):
    sync("--apply")
    issue = github.titled("Prove: a")
    ours = issue["body"].replace("\n", "\r\n")
    issue.update(title="Easy one", body=f"Above.\r\n{ours}\r\n\r\nBelow.", labels=[{"name": "easy"}])
    assert_settled(sync, github)

    def write_meanwhile(request):
        if request.method == "GET" and request.path.endswith(f"/{issue['number']}"):
            issue["body"] += " Later."

    github.on_request = write_meanwhile
    project.write({MISSION: node("a", more='title = "One"\nstatement = "New prose"') + node("b", "goal")})
    sync("--apply")
    assert re.fullmatch(r"Above\.\r\n<!--.*New prose.*-->\r\n\r\nBelow\. Later\.", issue["body"], re.DOTALL)
    assert list(github.writes[-1].body) == ["body"]
    assert_settled(sync, github)


def test_text_that_someone_edited_is_no_longer_replaced(project, github, sync):
    sync("--apply")
    issue = github.titled("Prove: a")
    issue["body"] = issue["body"].replace("with a proof.", "with a proof. Hint: `rfl`.")
    project.write({MISSION: node("a", more='title = "One"\nstatement = "New prose"') + node("b", "goal")})
    assert "someone edited the text" in sync("--apply")
    assert (issue["title"], "Hint" in issue["body"], "New" in issue["body"]) == ("Prove: One", True, False)
    assert_settled(sync, github)


@pytest.mark.parametrize(
    ("author", "association", "permission", "trusted"),
    [
        (WORKFLOW_BOT, "NONE", None, True),
        ("owner", "OWNER", None, True),
        ("private-member", "CONTRIBUTOR", "write", True),
        ("collaborator", "COLLABORATOR", None, True),
        ("member-who-cannot-push", "MEMBER", "read", False),
        ("visitor", "NONE", "read", False),
        ("visitor", "CONTRIBUTOR", None, False),
        ("other-app[bot]", "NONE", None, False),
    ],
)
def test_whose_marker_counts(github, sync, author, association, permission, trusted):
    github.login = "me"
    sync("--apply", "--limit", "1")
    github.issues[0].update(user={"login": author}, author_association=association)
    github.permissions = {author: permission} if permission else {}
    assert ("its marker is ignored" in sync("--apply")) != trusted
    assert len(github.issues) == (2 if trusted else 3)


@pytest.mark.parametrize("login", ["me", "our-app[bot]", WORKFLOW_BOT])
def test_every_kind_of_token_knows_its_own_issues(github, sync, login):
    github.login = login
    sync("--apply")
    assert_settled(sync, github)


def test_a_marker_in_a_pull_request_is_not_an_issue(github, sync):
    sync("--apply", "--limit", "1")
    github.issues[0]["pull_request"] = {}
    assert "2 opened" in sync("--apply")


def test_a_marker_from_a_newer_version_stops_the_run(github, sync):
    github.add_issue(body='<!-- obligations-task {"version":2} -->', author=WORKFLOW_BOT)
    with pytest.raises(InputError, match="newer obligations"):
        sync("--apply")


def test_users_text_pings_nobody_and_cannot_end_our_part(project, github, sync):
    text = "@team #12 ``` --> <!-- /obligations-task --> é" + "x" * 70_000
    fields = f"role = 'goal'\nwitness = false\ntitle = '{text}'\nstatement = '{text}'\ndifficulty = '@team'"
    project.write({MISSION: f"[nodes.'@team-->#12']\n{fields}"})
    sync("--apply")
    (issue,) = github.issues
    shown = re.sub(r"<code.*?</code>", "", MarkdownIt().render(issue["body"]), flags=re.DOTALL)
    assert "team" in shown
    assert not re.search(r"@\w|#\d", shown + issue["title"])
    assert_settled(sync, github)


def test_assignees_are_claims_that_work_offline(project, github, sync):
    linked = github.add_issue(assignees=[{"login": "first"}, {"login": "second"}])
    project.write({MISSION: node("a") + node("b", "goal", "issue = 1")})
    sync("--apply")
    assert titles(github) == ["Prove: a"]
    github.titled("Prove: a")["assignees"] = [{"login": "third"}]
    sync()
    requests = len(github.requests)
    assert claims(project) == {"m/a": (2, ["third"]), "m/b": (1, ["first", "second"])}
    assert (len(github.requests), len(github.writes)) == (requests, 1)

    github.titled("Prove: a")["assignees"] = []
    linked["state"] = "closed"
    assert "the plan links m/b to it, but it is closed" in sync()
    assert claims(project) == {"m/a": (2, []), "m/b": (1, [])}


@pytest.mark.parametrize(("reason", "state"), [("completed", "open"), ("not_planned", "closed")])
def test_an_issue_that_someone_closed_returns_only_for_new_work(project, github, sync, reason, state):
    project.write({MISSION: node("c", "goal")})
    sync("--apply")
    github.titled("State: c").update(state="closed", state_reason=reason)
    assert_settled(sync, github)
    project.write({"P.lean": "theorem c : True := sorry\n"})
    sync("--apply")
    assert [issue["state"] for issue in github.issues] == [state]
    assert titles(github) == ["Prove: c"] * (state == "open")


def test_a_renamed_node_keeps_its_issue_and_a_removed_one_is_pointed_out(project, github, sync):
    sync("--apply")
    project.write({MISSION: node("a", "goal").replace("nodes.a", "nodes.renamed")})
    assert "m/b is in no mission any more" in sync("--apply")
    assert titles(github) == ["Prove: b", "Prove: renamed"]


def test_a_witness_has_an_issue_of_its_own(project, github, sync):
    project.write({MISSION: node("a", "goal").replace("witness = false", "")})
    assert "Outside the plan, and so without an issue: 1 task." in sync("--apply")
    assert titles(github) == ["Prove: a", "Test: a"]
    witness = """
        from tracker.witness import equal, witness

        @witness("a", n=range(3))
        def same(n):
            equal(n + 0, n)
    """
    project.write({"obligations/m/witness.py": witness}).run("witness")
    sync("--apply")
    assert titles(github, "closed") == ["Test: a"]


def test_only_lean_closes_an_issue_and_a_hole_that_returns_reopens_it(project, github, sync, lean):
    sync("--apply")
    issue = github.titled("Prove: a")
    project.write(
        {"P.lean": "theorem a : 1 = 1 := rfl\ntheorem h : 2 = 2 := sorry\ntheorem b : 2 = 2 := h\n"}
    )
    assert "Lean has not confirmed m/a" in sync("--apply", "--limit", "0")
    assert issue["state"] == "open"

    project.run("build")
    sync("--apply")
    assert (issue["state"], issue["state_reason"]) == ("closed", "completed")
    assert titles(github) == ["Prove: b", "Prove: h"]
    assert "Nothing is left to do here" in github.titled("Prove: b")["body"]
    assert_settled(sync, github)

    issue["state"] = "open"
    assert_settled(sync, github)
    issue.update(state="closed", assignees=[{"login": "first"}])
    project.write({"P.lean": HOLES})
    assert f"reopened #{issue['number']}" in sync("--apply")
    assert (issue["assignees"], claims(project)["m/a"]) == ([], (issue["number"], []))
    assert len(github.issues) == 3


def test_without_a_plan_a_proved_declaration_closes_its_issue(project, github, sync, lean):
    (project.root / MISSION).unlink()
    sync("--apply")
    project.write({"P.lean": HOLES.replace("sorry", "rfl", 1)})
    assert_settled(sync, github)
    project.run("build")
    sync("--apply")
    assert (titles(github, "closed"), titles(github)) == (["Prove: a"], ["Prove: b"])


def test_the_repository_comes_from_the_remote_or_is_asked_for(project, github, sync):
    project.write({"obligations/config.toml": ""})
    with pytest.raises(InputError, match="no GitHub repository is known"):
        sync()
    project.commit()
    project.git("remote", "add", "origin", f"git@github.com:{REPOSITORY}.git")
    sync("--apply")
    assert f"https://github.com/{REPOSITORY}/blob/HEAD/P.lean#L1" in github.titled("Prove: a")["body"]
    project.commit()
    assert_settled(sync, github)


def test_a_repository_elsewhere_needs_its_api_named(project, monkeypatch):
    monkeypatch.delenv("GITHUB_API_URL")
    project.write({"obligations/config.toml": 'repository = "https://ghe.invalid/team/project"'})
    with pytest.raises(InputError, match="set GITHUB_API_URL"):
        connect(open_checkout(find_project(project.root)))


def test_claims_are_not_called_absent_before_they_are_read(project, github, sync):
    assert project.json("tasks")["tasks"][0]["claims_read"] is None
    assert "Claims on GitHub were not read" in project.run("tasks").stdout
    assert "unclaimed" not in project.run("tasks", "--markdown").stdout

    sync()
    read = datetime.fromisoformat(project.json("tasks")["tasks"][0]["claims_read"])
    assert abs(read.timestamp() - time.time()) < 600
    assert f"Claims on GitHub are as of {read:%Y-%m-%d %H:%M} UTC" in project.run("tasks").stdout
    assert f"unclaimed as of {read:%Y-%m-%d}" in project.run("tasks", "--markdown").stdout.replace("\\", "")


def test_an_issue_that_a_person_opened_is_the_tasks_own_while_it_is_open(project, github, sync):
    theirs = github.add_issue("Claim a")
    assert f"left #{theirs['number']}: someone opened it for m/a" in sync("--apply")
    assert titles(github) == ["Prove: b"]
    assert claims(project)["m/a"] == (theirs["number"], [])

    theirs["assignees"] = [{"login": "visitor"}]
    assert_settled(sync, github)
    assert claims(project)["m/a"] == (theirs["number"], ["visitor"])

    theirs["state"] = "closed"
    sync("--apply")
    assert claims(project)["m/a"] == (github.titled("Prove: a")["number"], [])

    later = github.add_issue("I would like to work on `a`", assignees=[{"login": "other"}])
    assert_settled(sync, github)
    assert claims(project)["m/a"] == (later["number"], ["other"])


def test_which_issues_name_a_task(project, github, sync):
    named = '[nodes."lem:sum-bound"]\nrole = "milestone"\nlean = "S.sum_le"\ntitle = "Sums are small"\n'
    project.write(
        {
            "P.lean": "theorem step : 1 = 1 := sorry\ntheorem S.sum_le : 2 = 2 := sorry\n",
            MISSION: node("step") + named + "witness = false\n",
        }
    )
    step, bound = "m/step", "m/lem:sum-bound"
    expected = {
        ("step", None): [step],
        ("I’d like to prove step.", None): [step],
        ("[Task] m/step", None): [step],
        ("Taking lem:sum-bound (chapter 2)", None): [bound],
        ("Prove: sums are small", None): [bound],
        ("Golf S.sum_le and `step`", None): [bound, step],
        ("May I take this?", "It is S.sum_le, the next step."): [bound],
        ("The next step for the website", None): [],
        ("Prove S.sum_le_two", None): [],
        ("A witness for S.sum_le", None): [],
        ("Plans", "First `step`, then S.sum_le."): [],
    }
    for title, body in expected:
        github.add_issue(title, body, assignees=[{"login": title}])
    sync()
    holders = {node: logins for node, (_, logins) in claims(project).items()}
    found = {key: sorted(node for node, logins in holders.items() if key[0] in logins) for key in expected}
    assert found == expected
