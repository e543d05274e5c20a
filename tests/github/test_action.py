"""action.yml's own steps, with the inputs of the generated workflow, on real git, Lean and pip."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.github.runner import Runner
from tests.github.server import REPOSITORY, TOKEN, WORKFLOW_BOT
from tests.support import LAKEFILE, Folder, require

LEAN = """
def Small (n : Nat) : Prop := n < 10
theorem one : Small 1 := by unfold Small; omega
theorem two : Small 2 := sorry
"""
PROVED = LEAN.replace("sorry", "by unfold Small; omega")
MISSION = """
title = "Small numbers"
nodes.one = {role = "milestone", lean = "one", witness = false}
nodes.two = {role = "goal", lean = "two"}
"""
WITNESS = f"""
import os

from smallness import LIMIT
from tracker.witness import less, witness

assert not any({TOKEN!r} in value for value in os.environ.values())

@witness("two", n=range(3))
def two(n):
    less(n, LIMIT)
"""
WITNESS_FILE = "obligations/m/witness.py"
LABELLED = {"action": "labeled", "label": {"name": "statements-approved"}}


def write_wheel(folder):
    """A package that only the `requirements` input can supply."""
    path = folder / "smallness-1-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("smallness.py", "LIMIT = 10\n")
        wheel.writestr(
            "smallness-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: smallness\nVersion: 1\n"
        )
        wheel.writestr("smallness-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("smallness-1.dist-info/RECORD", "")
    return path


class Hosted:
    """A repository on GitHub, whose Lean project is in the folder `formal`."""

    def __init__(self, folder):
        self.runner = Runner(folder)
        self.origin = Folder(folder / "origin").write({".gitignore": ".lake\n"})
        self.project = Folder(self.origin.root / "formal").write(
            {
                "lakefile.toml": LAKEFILE,
                "P.lean": LEAN,
                "obligations/m/mission.toml": MISSION,
                "obligations/requirements.txt": write_wheel(folder).as_uri(),
                WITNESS_FILE: WITNESS,
            }
        )
        self.origin.commit()
        for command in (["build"], ["lock"], ["init", "--github"]):
            self.project.run(*command)
        self.base = self.origin.commit()
        workflow = yaml.safe_load((self.origin.root / ".github/workflows/obligations.yml").read_text())
        (self.inputs,) = (
            it["with"] for it in workflow["jobs"]["check"]["steps"] if it.get("id") == "obligations"
        )

    def change(self, files, *commands):
        self.origin.git("checkout", "--detach", self.base)
        self.project.write(files)
        for command in commands:
            self.project.run(command)
        return self.origin.commit()

    def push(self, commit, before, **options):
        return self._job("push", {"before": before}, "refs/heads/main", commit, **options)

    def pull_request(self, head, event=None, source=REPOSITORY, name="pull_request", **options):
        merge = self.origin.git("commit-tree", f"{head}^{{tree}}", "-p", self.base, "-p", head, "-m", "Merge")
        pull = {
            "number": 7,
            "base": {"sha": self.origin.git("rev-parse", f"{self.base}^")},  # behind, as GitHub's can be
            "head": {"sha": head, "repo": {"full_name": source}},
        }
        event = {"action": "synchronize", "pull_request": pull, **(event or {})}
        return self._job(name, event, "refs/pull/7/merge", merge, **options)

    def _job(self, name, event, ref, commit, env=None, remote=True, **inputs):
        """Checks out as actions/checkout does by default: one commit."""
        self.origin.git("update-ref", ref, commit)
        shutil.rmtree(self.runner.workspace, ignore_errors=True)
        clone = Folder(self.runner.workspace)
        clone.git("init")
        clone.git("remote", "add", "origin", self.origin.root.as_uri())
        clone.git("fetch", "--depth=1", "origin", ref)
        clone.git("checkout", "FETCH_HEAD")
        if not remote:
            clone.git("remote", "remove", "origin")
        event["repository"] = {"default_branch": "main"}
        job = self.runner.run(name, event, ref, commit, self.inputs | inputs, env)
        assert TOKEN not in job.log + job.summary
        assert "Traceback" not in job.log, job.log
        return job


@pytest.fixture(scope="module")
def repository(tmp_path_factory, lean):
    return Hosted(tmp_path_factory.mktemp("hosted"))


@pytest.fixture
def hosted(repository):
    repository.runner.caches.clear()
    return repository


def test_a_push_publishes_and_a_proof_is_then_reported_in_one_comment(hosted, github):
    pushed = hosted.push(hosted.base, "0" * 40, issues="write")
    assert not pushed.failed, pushed.log
    assert [pushed.outputs[name] for name in ("passed", "proved", "total", "newly-proved")] == [
        "true",
        "1",
        "2",
        "",
    ]
    assert "| Small numbers | 1 of 2 | 1 open |" in pushed.summary
    nodes = json.loads(Path(pushed.outputs["status-file"]).read_text())["missions"][0]["nodes"]
    assert [(it["status"], it["witness"]["outcome"]) for it in nodes] == [
        ("proved", "supported"),
        ("open", "supported"),
    ]
    site = Path(pushed.outputs["site"])
    assert (site / "index.html").is_file()
    assert "1/2 proved" in (site / "badges/progress.svg").read_text()
    assert [issue["title"] for issue in github.issues] == ["Prove: two"]
    assert Folder(hosted.runner.workspace).git("status", "--porcelain") == ""

    proof = hosted.change({"P.lean": PROVED})
    first = hosted.pull_request(proof, issues="write")
    assert not first.failed, first.log
    assert (first.outputs["newly-proved"], first.outputs["regressed"]) == ("1", "0")
    assert "**Newly proved (1)**\n\n- `m/two`" in first.summary
    (comment,) = github.comments
    assert (comment["issue"], first.summary.strip() in comment["body"]) == (7, True)
    assert (github.issues[0]["state"], len(hosted.runner.caches)) == ("open", 1)

    imitation = github.add_comment(7, comment["body"], "visitor")
    github.comments.reverse()
    github.page_size = 1
    hosted.pull_request(hosted.change({"obligations/config.toml": "lean_rot = '.'\n"}), site="")
    assert (len(github.comments), comment["user"]["login"]) == (2, WORKFLOW_BOT)
    assert "Check failed" in comment["body"]
    assert "did you mean `lean_root`" in comment["body"]
    assert "Check passed" in imitation["body"]


def test_claims_reach_the_pages_and_reading_them_writes_nothing(hosted, github):
    github.add_issue(assignees=[{"login": "the-claimant"}])
    linked = hosted.change(
        {"obligations/m/mission.toml": MISSION.replace('lean = "two"', 'lean = "two", issue = 1')}
    )
    job = hosted.push(linked, hosted.base)
    assert not job.failed, job.log
    assert any("the-claimant" in page.read_text() for page in Path(job.outputs["site"]).rglob("*.html"))
    assert github.writes == []


def test_a_weakened_statement_fails_though_relocked_until_the_label_is_added(hosted, github):
    weakened = hosted.change({"P.lean": LEAN.replace("< 10", "< 11")}, "build", "lock")
    job = hosted.pull_request(weakened, source="someone/fork", site="")
    assert (job.failed, job.outputs["passed"], job.outputs["needs-approval"]) == (True, "false", "true")
    assert any(it.startswith("::error file=formal/P.lean,") and "Small" in it for it in job.annotations)
    assert github.requests == []

    github.read_only = True
    job = hosted.pull_request(weakened, LABELLED, site="")
    assert not job.failed, job.log
    assert "Approved by a maintainer" in job.summary
    assert any(it.startswith("::warning") and "no comment" in it for it in job.annotations)


def test_a_broken_build_and_a_refuted_witness_are_reported_and_command_nothing(hosted):
    shout = '#eval (throw (IO.userError "no\\n::add-mask::x\\n##[error]x") : IO Unit)\n'
    files = {"P.lean": LEAN + shout, WITNESS_FILE: WITNESS.replace("LIMIT)", "2)")}
    job = hosted.pull_request(hosted.change(files), LABELLED)
    assert (job.failed, job.outputs["passed"]) == (True, "false")
    assert "witness-refuted" in job.summary
    assert any(it.startswith("::error file=formal/P.lean,line=4,") for it in job.annotations)
    assert all(it.startswith(("::error ", "::warning ", "::notice ")) for it in job.annotations)
    assert (Path(job.outputs["site"]) / "index.html").is_file()


def test_without_lean_it_fails_and_still_reports(hosted, github):
    folders = [it for it in os.get_exec_path() if not shutil.which("lake", path=it)]
    without_lean = {"PATH": os.pathsep.join([*folders, str(Path(require("git")).parent)])}
    job = hosted.push(hosted.change({"P.lean": PROVED}), hosted.base, env=without_lean, issues="write")
    assert (job.failed, job.outputs["proved"]) == (True, "0")
    assert "`lake` is not on PATH" in job.annotations[0]
    assert "Holes closed (1)" in job.summary
    assert (Path(job.outputs["site"]) / "index.html").is_file()
    assert (github.writes, hosted.runner.caches) == ([], {})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"remote": False, "site": ""}, "fetch-depth: 0"),
        ({"name": "pull_request_target"}, "use `pull_request`"),
        ({"directory": "$(no such) folder"}, "no folder `$(no such) folder`"),
        ({"recheck": "maybe", "site": ""}, "write true or false"),
    ],
)
def test_what_cannot_be_checked_never_passes(hosted, options, message):
    job = hosted.pull_request(hosted.change({}), **options)
    assert (job.failed, job.outputs["passed"]) == (True, "false")
    assert message in job.summary
    assert message in job.annotations[0]
