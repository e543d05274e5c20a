"""The manual says what the program does."""

import re
import shlex
from runpy import run_path

from tests.support import REPOSITORY, Folder
from tracker.problems import CODES

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md")), REPOSITORY / "CHANGELOG.md"]
# A block after a line that ends in "`FILE`:" is that file, and a `diff` block there is an edit of it.
BLOCK = re.compile(r"(?:`([\w./-]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(page, folder):
    """Does what the page says, and gives the number of commands. Lines of output may be left out."""
    commands = 0
    for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                run(folder, *session.splitlines())
                commands += 1
        elif language == "diff":
            old, new = ("".join(re.findall(rf"^{sign}(.*\n)", text, re.MULTILINE)) for sign in ("-", r"\+"))
            before = (folder.root / file).read_text(encoding="utf-8")
            assert before.count(old) == 1, (file, old)
            folder.write({file: before.replace(old, new)})
        elif file:
            folder.write({file: text})
    return commands


def run(folder, command, *lines):
    program, *arguments = shlex.split(command, comments=True)
    if program == "rm":
        (folder.root / arguments[0]).unlink()
        return
    assert program == "obligations"
    result = folder.run(*arguments, code=int(command.endswith("# exits with 1")))
    printed = " ".join((result.stdout + result.stderr).split())
    for line in lines:
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
        assert re.search(pattern, printed), (command, line, printed)


def test_the_tutorial_goes_as_it_says(tmp_path, lean):
    folder = Folder(tmp_path / "halves")
    assert follow(REPOSITORY / "docs/tutorial.md", folder) > 10
    assert "is proved" in (folder.root / "_site/index.html").read_text(encoding="utf-8")


def test_the_readmes_example_goes_as_it_says(tmp_path, lean):
    lakefile = 'name = "halves"\ndefaultTargets = ["Halves"]\n[[lean_lib]]\nname = "Halves"\n'
    assert follow(PAGES[0], Folder(tmp_path / "halves").write({"lakefile.toml": lakefile})) == 2


def test_the_generated_tables_are_current_and_explain_every_code():
    reference = run_path(str(REPOSITORY / "scripts/reference.py"))
    pages = reference["current_pages"]()
    for path, text in pages.items():
        assert path.read_text(encoding="utf-8") == text, "run `python scripts/reference.py`"
        assert reference["UNEXPLAINED"] not in text
    assert [code for code in CODES if f"| `{code}` |" not in "".join(pages.values())] == []


def test_every_link_leads_to_a_page_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings}

    for page in PAGES:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page.name, path, anchor)
