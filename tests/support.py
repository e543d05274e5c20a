"""Small real projects, and the real command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import strategies as st

REPOSITORY = Path(__file__).parent.parent
DATA = REPOSITORY / "tests" / "data"
LAKEFILE = 'name = "p"\ndefaultTargets = ["P"]\n\n[[lean_lib]]\nname = "P"\n'


def require(program):
    """The path of a program that a test needs. CI may not skip."""
    if path := shutil.which(program):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(f"`{program}` is not on PATH, and CI skips nothing")
    pytest.skip(f"`{program}` is not on PATH; `make test` sets it up")


class Folder:
    """A user's project."""

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return self

    def command(self, *arguments):
        return [sys.executable, "-m", "tracker", "-C", str(self.root), *map(str, arguments)]

    def run(self, *arguments, code=0, env=None, stdin=""):
        """Only with `env` does it start a new interpreter, which reads some variables as it starts."""
        command, variables = self.command(*arguments), {**os.environ, "COLUMNS": "80", **(env or {})}
        if env or not hasattr(os, "fork"):
            result = subprocess.run(
                command, input=stdin, capture_output=True, encoding="utf-8", env=variables, check=False
            )
        else:
            from tests import forked

            result = forked.run(command[3:], variables, stdin)
        assert result.returncode == code, result.stdout + result.stderr
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def decls(self, *arguments):
        return [json.loads(line) for line in self.run("decls", "--json", *arguments).stdout.splitlines()]

    def statuses(self, *arguments):
        return {row["name"]: row["status"] for row in self.decls(*arguments)}

    def nodes(self, *arguments):
        missions = self.json("status", *arguments)["missions"]
        return {f"{mission['id']}/{node['id']}": node for mission in missions for node in mission["nodes"]}

    def problems(self, code=None):
        return [problem for problem in self.json("status")["problems"] if code in (None, problem["code"])]

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, "-c", "init.defaultBranch=main", *arguments]
        return subprocess.run(
            command, cwd=self.root, check=True, capture_output=True, text=True
        ).stdout.strip()

    def commit(self, message="change"):
        if not (self.root / ".git").exists():
            self.git("init")
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")


def texts_of(pieces, most, between=""):
    """A strategy for texts made of those pieces. Most are long, and a failure shrinks to a short one."""
    return (
        st.integers(0, most)
        .flatmap(lambda size: st.lists(st.sampled_from(pieces), min_size=size, max_size=size))
        .map(between.join)
    )
