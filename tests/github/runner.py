"""Enough of a GitHub Actions runner to run action.yml: its expressions, steps, files and log commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from itertools import count

import yaml

from tests.github.server import REPOSITORY, TOKEN
from tests.support import REPOSITORY as ACTION_PATH
from tests.support import require

ACTION = yaml.safe_load((ACTION_PATH / "action.yml").read_text(encoding="utf-8"))
_OPERATORS = {"&&": " and ", "||": " or ", "!": " not ", "cancelled()": "False"}
_TOKENS = re.compile(r"'[^']*'|&&|\|\||!(?!=)|cancelled\(\)|(?P<path>[a-z][\w.-]*)")


def evaluate(expression, contexts):
    def in_python(token):
        if not token["path"]:
            return _OPERATORS.get(token[0], token[0])
        name, *keys = token["path"].split(".")
        value = contexts[name]
        for key in keys:
            value = value.get(key, "") if value else ""
        return repr(value)

    return eval(_TOKENS.sub(in_python, expression).strip())


def expand(value, contexts):
    def text(result):
        return str(result).lower() if isinstance(result, bool) else str(result)

    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: text(evaluate(found[1], contexts)), text(value))


def obeyed_commands(log):
    commands, resume = [], None
    for line in map(str.strip, log.splitlines()):
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.rpartition('::')[2]}::"
        elif line.startswith("::") or "##[" in line:
            commands.append(line)
    assert resume is None, "commands were left switched off"
    return commands


@dataclass
class Job:
    failed: bool = False
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)

    @property
    def annotations(self):
        return obeyed_commands(self.log)


class Runner:
    """Installs once, as that is slow. All else is new for each job but `caches`, the repository's."""

    def __init__(self, folder):
        self.folder = folder
        self.workspace = folder / "work space"
        self.caches = {}
        self._installed = None
        self._runs = count(1)

    def run(self, event_name, event, ref, sha, inputs, env=None):
        number = next(self._runs)
        temp = self.folder / f"temp {number}"
        temp.mkdir()
        (temp / "event.json").write_text(json.dumps(event))
        github = {
            "event": event,
            "event_name": event_name,
            "run_id": number,
            "run_attempt": 1,
            "token": TOKEN,
        }
        contexts = {"github": github, "runner": {"os": "Linux", "temp": str(temp)}, "steps": {}}
        assert inputs.keys() <= ACTION["inputs"].keys()
        given = {name: about["default"] for name, about in ACTION["inputs"].items()} | inputs
        contexts["inputs"] = {name: expand(value, contexts) for name, value in given.items()}
        variables = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"} | {
            "GITHUB_ACTION_PATH": str(ACTION_PATH),
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(temp / "event.json"),
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_REF": ref,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_SHA": sha,
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "GITHUB_WORKSPACE": str(self.workspace),
            "RUNNER_TEMP": str(temp),
            "PIP_COMPILE": "false",
            **(env or {}),
        }
        job = Job()
        for step in ACTION["runs"]["steps"]:
            condition = expand(step.get("if", True), contexts) == "true"
            if not condition or (job.failed and "cancelled()" not in step.get("if", "")):
                result = {"outcome": "skipped"}
            elif "uses" in step:
                result = {"outcome": "success", "outputs": self._use(step, contexts)}
            elif step["id"] == "install":
                result = self._installed = self._installed or self._shell(step, contexts, variables, job)
            else:
                result = self._shell(step, contexts, variables, job)
            job.failed |= result["outcome"] == "failure"
            contexts["steps"][step.get("id")] = result
        job.outputs = {name: expand(about["value"], contexts) for name, about in ACTION["outputs"].items()}
        return job

    def _shell(self, step, contexts, variables, job):
        assert step["shell"] == "bash"
        output, summary = (self.folder / variables[name] for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"))
        output.write_text("")
        summary.write_text("")
        done = subprocess.run(
            [require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self.workspace,
            env=variables | {name: expand(value, contexts) for name, value in step["env"].items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        job.log += done.stdout
        job.summary += summary.read_text(encoding="utf-8")
        pairs = re.findall(r"([\w-]+)(?:=(.*)|<<(\w+)\n((?s:.*?))\n\3)\n", output.read_text(encoding="utf-8"))
        outputs = {name: line or lines for name, line, _, lines in pairs}
        return {"outcome": "failure" if done.returncode else "success", "outputs": outputs}

    def _use(self, step, contexts):
        options = {name: expand(value, contexts) for name, value in step["with"].items()}
        match step["uses"].partition("@")[0]:
            case "actions/setup-python":
                return {"python-path": sys.executable}
            case "actions/cache/restore":
                if keys := [key for key in self.caches if key.startswith(options["restore-keys"])]:
                    shutil.copytree(self.caches[keys[-1]], options["path"])
                return {"cache-primary-key": options["key"]}
            case "actions/cache/save":
                assert options["key"] not in self.caches, "a cache cannot be replaced"
                self.caches[options["key"]] = shutil.copytree(options["path"], f"{options['path']} saved")
                return {}
        raise AssertionError(f"no stand-in for {step['uses']}")
