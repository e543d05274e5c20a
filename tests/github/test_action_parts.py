"""What the runs in test_action.py do not reach."""

import os

import msgspec
import pytest

from tests.github.server import REPOSITORY, TOKEN, Fault
from tracker.commands.action.event import Event
from tracker.commands.action.history import KEPT_STATUSES, diff_since, save_status
from tracker.project import find_project
from tracker.repo.checkout import open_checkout
from tracker.repo.github.api import Api, UncertainError
from tracker.repo.github.comment import keep_comment
from tracker.workspace import Workspace

PULL = {"number": 1, "base": {"sha": "b"}, "head": {"sha": "h", "repo": None}}


@pytest.mark.parametrize(
    ("event", "base"),
    [
        ({"pull_request": PULL, "before": "an earlier push"}, "b"),
        ({"merge_group": {"base_sha": "q"}}, "q"),
        ({"before": "0" * 40}, ""),
        ({"schedule": "0 0 * * *"}, ""),
    ],
)
def test_the_base_where_no_merge_commit_is_checked_out(project, event, base):
    project.commit()
    project.commit()
    assert msgspec.convert(event, Event).base(open_checkout(find_project(project.root))) == base


def test_another_commit_checked_out_is_not_the_default_branch(project, monkeypatch):
    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")
    monkeypatch.setenv("GITHUB_SHA", project.commit())
    event = msgspec.convert({"repository": {"default_branch": "main"}}, Event)
    assert event.is_default_branch(open_checkout(find_project(project.root)))
    project.commit()
    assert not event.is_default_branch(open_checkout(find_project(project.root)))


def test_only_the_latest_statuses_are_kept(project):
    workspace = Workspace(find_project(project.root))
    for number in range(KEPT_STATUSES + 2):
        path = save_status(workspace, str(number))
        os.utime(path, (number, number))
    assert sorted(int(it.stem) for it in path.parent.iterdir()) == list(range(2, KEPT_STATUSES + 2))


def test_a_damaged_status_gives_way_to_the_commit(project):
    commit = project.write({"P.lean": "theorem a : True := sorry\n"}).commit()
    save_status(Workspace(find_project(project.root)), commit).write_text("{")
    found = find_project(project.write({"P.lean": "theorem a : True := trivial\n"}).root)
    assert len(diff_since(Workspace(found), open_checkout(found), commit).closed) == 1


@pytest.mark.parametrize("login", ["me", "our-app[bot]"])
def test_each_project_has_one_comment_written_only_when_it_changes(github, waits, login):
    github.login = login
    api = Api(github.url, TOKEN, REPOSITORY)
    github.faults.append(Fault("POST", "comments", 502, after_effect=True))
    with pytest.raises(UncertainError):
        keep_comment(api, 7, "a", "First\n")
    for project, text in [("a", "First\n"), ("b", "Other"), ("a", "Second")]:
        keep_comment(api, 7, project, text)
    assert [it["body"].split()[-1] for it in github.comments] == ["Second", "Other"]
    assert len(github.writes) == 3
