from datetime import date

from tests.support import LAKEFILE, Folder
from tracker.project import find_project
from tracker.repo import history, past_sources
from tracker.repo.checkout import open_checkout
from tracker.reports.site.charts import burn_up
from tracker.reports.site.facts import Moment
from tracker.workspace import Workspace


def counts(root):
    workspace = Workspace(find_project(root))
    moments = history.read_history(workspace, open_checkout(workspace.project)).moments
    workspace.cache.save()
    return [(moment.declarations, moment.with_holes) for moment in moments]


def three_commits(top):
    top.write({"lean/lakefile.toml": LAKEFILE, "lean/P/Old.lean": "theorem a : True := sorry"}).commit()
    top.write(
        {"lean/P.lean": "-- sorry\ntheorem b : True := trivial", "lean/scripts/S.lean": "def s := 1"}
    ).commit()
    (top.root / "lean/P/Old.lean").unlink()
    top.write({"Other.lean": "def o := 1"}).commit()
    return top.root / "lean"


def test_history_counts_the_project_as_each_commit_has_it(tmp_path, monkeypatch):
    root = three_commits(Folder(tmp_path))
    (root / "P.lean").write_text("theorem uncommitted : True := sorry")
    assert counts(root) == [(1, 1), (2, 1), (1, 0)]
    monkeypatch.delattr(past_sources, "scan")  # every blob is in the cache now
    assert counts(root) == [(1, 1), (2, 1), (1, 0)]


def test_a_shallow_clone_has_less_of_it(tmp_path):
    three_commits(Folder(tmp_path / "full"))
    Folder(tmp_path).git("clone", "--depth", "2", (tmp_path / "full").as_uri(), "shallow")
    assert counts(tmp_path / "shallow" / "lean") == [(2, 1), (1, 0)]


def test_the_site_needs_no_git(tmp_path):
    project = Folder(three_commits(Folder(tmp_path / "top")))
    project.run("site", "--out", tmp_path / "out", env={"PATH": ""})
    assert 'id="history"' not in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


def test_a_long_history_is_sampled_with_its_ends_and_mostly_the_same_commits():
    commits = [[str(number)] for number in range(5000)]
    chosen = history.sample(commits, 48)
    assert 24 <= len(chosen) <= 48
    assert (chosen[0], chosen[-1]) == (commits[0], commits[-1])
    assert history.sample([*commits, ["next"]], 48)[:-1] == chosen[:-1]


def test_the_chart_spaces_commits_by_date():
    days = [date(2026, 1, day) for day in (1, 2, 11)]
    chart = burn_up([Moment("c", day, total, 1) for day, total in zip(days, (1, 2, 4), strict=True)])
    assert chart.stated == "0.0,75.0 10.0,50.0 100.0,0.0"
    assert chart.done == "0.0,100.0 10.0,75.0 100.0,25.0"
