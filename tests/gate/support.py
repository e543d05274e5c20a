"""A small mission, and the gate's commands without the cost of a process each."""

import json
from pathlib import Path

from typer.testing import CliRunner

from tests.support import LAKEFILE, Folder
from tracker.cli.app import app
from tracker.errors import InputError

LOCK = "obligations/statements.lock"
CONFIG = "obligations/config.toml"
MISSION = "obligations/m/mission.toml"
RELEASED = Path(__file__).with_name("version-1.lock")

SOURCE = """\
def bound : Nat := 10
def Small (n : Nat) : Prop := n < bound
local notation "limit" => 100

theorem three_small : Small 3 := by unfold Small bound; omega

theorem step (n : Nat) : n ≤ n + 1 := sorry

theorem goal (n : Nat) : n ≤ n + 2 := Nat.le_trans (step n) (step (n + 1))

theorem below_limit : 5 < limit := by omega

section
variable (k : Nat) (positive : 0 < k)
include positive
theorem nonzero : k ≠ 0 := by omega
end
"""
PLAN = """\
[nodes.small]
role = "milestone"
lean = "three_small"

[nodes.step]
role = "milestone"
lean = "step"

[nodes.goal]
role = "goal"
lean = "goal"
uses = ["step"]

[nodes.limit]
role = "companion"
lean = "below_limit"

[nodes.nonzero]
role = "companion"
lean = "nonzero"

[nodes.later]
role = "companion"
"""


class Gated(Folder):
    def sample(self):
        return self.write({"lakefile.toml": LAKEFILE, "P.lean": SOURCE, MISSION: PLAN})

    def text(self, file):
        return (self.root / file).read_text(encoding="utf-8")

    def edit(self, file, old, new):
        assert old in self.text(file)
        return self.write({file: self.text(file).replace(old, new).encode()})

    def append(self, file, text):
        return self.write({file: (self.text(file) + text).encode()})

    def invoke(self, *arguments):
        command = ["-C", str(self.root), *map(str, arguments)]
        return CliRunner().invoke(app, command, env={"COLUMNS": "400"}, catch_exceptions=False)

    def refusal(self, *arguments):
        try:
            self.invoke(*arguments)
        except InputError as error:
            return str(error)
        raise AssertionError(f"{arguments} was not refused")

    def lock(self, *arguments):
        return self.invoke("lock", *arguments).output

    def verdict(self, *arguments):
        result = self.invoke("check", "--json", *arguments)
        verdict = json.loads(result.stdout)
        assert result.exit_code == (0 if verdict["passed"] else 1)
        return verdict

    def findings(self, *arguments, severity="error"):
        """Messages by code and node."""
        found = (it for it in self.verdict(*arguments)["findings"] if it["severity"] == severity)
        return {(it["code"], it["node"]): it["message"] for it in found}

    def codes(self, *arguments, severity="error"):
        return {code for code, _ in self.findings(*arguments, severity=severity)}

    def changes(self, since):
        """The sections of a diff that are not empty, as details by subject."""
        document = json.loads(self.invoke("diff", since, "--json").stdout)
        sections = (key for key, value in document.items() if isinstance(value, list) and key != "notes")
        return {
            key: {it["subject"]: it["detail"] for it in document[key]} for key in sections if document[key]
        }

    def save(self, *arguments):
        path = self.root.parent / "saved.json"
        path.write_bytes(self.invoke("status", "--json", *arguments).stdout_bytes)
        return path
