"""`serve`, as a process of its own on a free port."""

import re
import signal
import subprocess
from http.client import HTTPConnection
from time import monotonic, sleep

import pytest
from playwright.sync_api import expect

from tests.site.projects import SUMS, files_in

PLAN = "obligations/sums/mission.toml"


@pytest.fixture
def served(project, tmp_path):
    project.terminal = tmp_path / "terminal.txt"
    command = project.write(SUMS).command("serve", "--port", "0")
    with (
        project.terminal.open("w") as terminal,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as process,
    ):
        try:
            project.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
            yield project
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


def get(served, path, **headers):
    connection = HTTPConnection("127.0.0.1", served.port)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


def wait_for(served, path, text):
    deadline = monotonic() + 60
    while text not in (page := get(served, path)[1]):
        assert monotonic() < deadline, page
        sleep(0.1)


def test_it_serves_what_site_writes_and_nothing_else(served, tmp_path):
    served.run("site", "--out", tmp_path / "out")
    for name, content in files_in(tmp_path / "out").items():
        status, text = get(served, f"/{name}")
        if "obligations" in name:
            assert status == 404
        else:
            assert (status, text.partition("<script>(async")[0]) == (200, content.decode()), name
    for path in ("/P.lean", "/../P.lean", "/assets/%2e%2e/lakefile.toml", f"/{served.root}/P.lean", "/<b>"):
        status, text = get(served, path)
        assert status == 404 and "<b>" not in text
    assert get(served, "/", Host="example.org")[0] == 403
    assert get(served, "/", Host="localhost:1234")[0] == 200


def test_the_browser_follows_an_edit_and_keeps_its_view(served, visit):
    page = visit(served, "missions/sums/#node=sums/main", base=f"http://127.0.0.1:{served.port}")
    expect(page.locator(".panel h3")).to_have_text("The main bound")
    served.write({PLAN: SUMS[PLAN].replace("The main bound", "A better bound")})
    expect(page.locator(".panel h3")).to_have_text("A better bound")


def test_it_outlasts_a_fault_sees_new_folders_and_runs_no_code(served):
    served.write({PLAN: "title = ["})
    wait_for(served, "/", f"The site cannot be made</h1><p>{PLAN}")
    printed(served, f"error: {PLAN}")
    served.write({PLAN: SUMS[PLAN], "obligations/witness_more.py": "open(__file__ + '.ran', 'w')"})
    wait_for(served, "/", "Sums and squares")
    for title in ("Brand new", "Edited again"):
        served.write({"obligations/new/mission.toml": f'title = "{title}"'})
        wait_for(served, "/", title)
    assert not list(served.root.rglob("*.ran"))


def test_new_evidence_shows_and_reading_reloads_nothing(served, lean):
    served.run("build")
    wait_for(served, "/", "Kernel evidence.")
    served.run("witness", code=1)
    wait_for(served, "/nodes/sums/wrong.html", "Counterexample")
    served.run("status")
    sleep(1)
    version = get(served, "/-/version")
    get(served, "/tasks.html")
    served.run("status")
    sleep(1)
    assert get(served, "/-/version") == version
    served.write({"P.lean": SUMS["P.lean"] + "theorem later : True := trivial"})
    wait_for(served, "/", "No kernel evidence.")


def printed(served, text):
    deadline = monotonic() + 60
    while text not in (lines := " ".join(served.terminal.read_text().split())):
        assert monotonic() < deadline, lines
        sleep(0.1)


def test_broken_latex_shows_in_the_terminal_and_on_the_open_page(served, visit):
    def write(second_line):
        text = f"\\begin{{lemma}}\\label{{one}}Let $a$ be.\\end{{lemma}}\n{second_line}\nThen $b$ is.\n"
        served.write({"blueprint/src/web.tex": text})

    write(r"\input{<b>nowhere}")
    printed(served, "web.tex:2: error: the input `<b>nowhere` is not found")  # with no browser open
    page = visit(served, "nodes/blueprint/one.html", base=f"http://127.0.0.1:{served.port}")
    faults = page.locator("#faults")
    expect(faults).to_contain_text("web.tex:2: the input <b>nowhere is not found")
    for line, message in (
        (r"\begin{lemma}", "error: this lemma never ends"),
        (r"\begin{itemize}", "error: this itemize never ends"),
        ("So $c is small.", "error: a `$` in this line has no partner"),
        (r"\emph{So", "error: this `{` is never closed"),
        (r"$\alhpa$", "info: `\\alhpa` is shown as source"),
    ):
        write(line)
        printed(served, f"web.tex:2: {message}")
        expect(faults).to_contain_text(f"web.tex:2: {message.partition(': ')[2].replace('`', '')}")
        expect(faults).to_be_in_viewport()
    write("All is well.")
    printed(served, "The faults are mended.")
    expect(faults).to_have_count(0)


def test_a_port_that_is_taken(served):
    assert "choose another with --port" in served.run("serve", "--port", served.port, code=2).stderr
