import pytest

from tests.site.projects import ARTICLE, ODD, SUMS, chapters
from tests.support import Folder


def with_site(folder):
    folder.site = folder.root.parent / "public" / "pro gress"
    folder.run("site", "--out", folder.site)
    return folder


@pytest.fixture(scope="session")
def sums(lean, tmp_path_factory):
    """Committed, built and witnessed."""
    folder = Folder(tmp_path_factory.mktemp("sums") / "project").write(SUMS)
    folder.write({".gitignore": ".lake\n"}).commit()
    folder.write({"P.lean": (folder.root / "P.lean").read_bytes() + b"\ntheorem more : True := trivial\n"})
    folder.head = folder.commit()
    folder.run("build")
    folder.run("witness", code=1)
    return with_site(folder)


@pytest.fixture(scope="session")
def unbuilt(tmp_path_factory):
    return with_site(Folder(tmp_path_factory.mktemp("unbuilt") / "project").write(SUMS))


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    return with_site(Folder(tmp_path_factory.mktemp("odd") / "project").write(ODD))


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    return with_site(Folder(tmp_path_factory.mktemp("book") / "project").write(chapters(3, 20)))


@pytest.fixture(scope="session")
def article(tmp_path_factory):
    return with_site(Folder(tmp_path_factory.mktemp("article") / "project").write(ARTICLE))
