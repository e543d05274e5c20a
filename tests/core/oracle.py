"""Statuses by `Oracle.lean`, which is slow and plainly right."""

import json
import subprocess

from tests.support import DATA

STANDARD = {"propext", "Classical.choice", "Quot.sound"}


def oracle_statuses(root, modules, *options):
    """By module and name."""
    command = ["lake", "env", "lean", "--run", DATA / "Oracle.lean", *options, *modules]
    output = subprocess.run(command, cwd=root, check=True, capture_output=True, encoding="utf-8").stdout
    return {(row["module"], row["name"]): _status(row) for row in map(json.loads, output.splitlines())}


def _status(row):
    if row["ownSorry"]:
        return "open"
    if "sorryAx" in row["axioms"]:
        return "conditional"
    return "axiomatic" if set(row["axioms"]) - STANDARD else "proved"
