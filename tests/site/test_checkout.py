import pytest

from tests.support import LAKEFILE, Folder
from tracker.errors import InputError
from tracker.project import find_project
from tracker.repo.checkout import open_checkout, web_url


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://github.com/o/n.git", "https://github.com/o/n"),
        ("https://user:secret@github.com/o/n/?token=secret", "https://github.com/o/n"),
        ("git@github.com:o/n.git", "https://github.com/o/n"),
        ("ssh://git@ssh.github.com:443/o/n.git", "https://github.com/o/n"),
        ("https://git.example.org:8443/group/sub/n", "https://git.example.org:8443/group/sub/n"),
        ("https://user:sec/ret@github.com/o/n", ""),
        ("/srv/git/n.git", ""),
        ("C:/git/n", ""),
        ("javascript:alert(1)", ""),
    ],
)
def test_web_address_of_a_remote(remote, url):
    assert web_url(remote) == url


def test_no_repository(project):
    checkout = open_checkout(find_project(project.root))
    assert (checkout.repo, checkout.head, checkout.url, checkout.permalink("P.lean", 1)) == (None, "", "", "")


def test_permalinks_of_a_project_in_a_subfolder(tmp_path):
    top = Folder(tmp_path).write({"my lean/lakefile.toml": LAKEFILE, "my lean/É.lean": "-- a\n-- b\n"})
    head = top.commit()
    top.git("remote", "add", "origin", "git@github.com:o/n.git")

    def permalink(file):
        return open_checkout(find_project(tmp_path / "my lean")).permalink(file, 2)

    address = f"https://github.com/o/n/blob/{head}/my%20lean/%C3%89.lean"
    assert permalink("É.lean") == f"{address}#L2"
    top.write({"my lean/É.lean": b"-- a\r\n-- b\r\n"})
    assert permalink("É.lean") == f"{address}#L2"
    top.write({"my lean/É.lean": "-- b\n", "my lean/New.lean": ""})
    assert permalink("É.lean") == address
    assert permalink("New.lean") == ""


@pytest.mark.parametrize("written", ["o/n", "github.com/o/n", "https://github.com/o/n/"])
def test_configured_repository(project, written):
    project.write({"obligations/config.toml": f'repository = "{written}"'})
    assert open_checkout(find_project(project.root)).url == "https://github.com/o/n"


def test_a_repository_that_is_no_address_is_refused(project):
    project.write({"obligations/config.toml": 'repository = "my repo"'})
    with pytest.raises(InputError, match="`repository` is no web address"):
        open_checkout(find_project(project.root))
