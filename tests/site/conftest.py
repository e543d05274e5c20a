import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.projects import ARTICLE, ODD, SUMS, chapters, with_site
from tests.support import Folder, require

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    program = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens pages. The test fails on a console error, or a request that leaves the site."""
    faults, contexts = [], []

    def open_page(folder, path, *, base=None, **options):
        base = base or folder.site.as_uri()
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        page.goto(f"{base}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def sums(lean, tmp_path_factory):
    """Committed, built and witnessed."""
    folder = Folder(tmp_path_factory.mktemp("sums") / "project").write(SUMS)
    folder.write({".gitignore": ".lake\n"}).commit()
    folder.write({"P.lean": (folder.root / "P.lean").read_bytes() + b"\ntheorem more : True := trivial\n"})
    folder.head = folder.commit()
    folder.run("build")
    folder.run("witness", "--no-confirm", code=1)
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
