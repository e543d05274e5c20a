"""Times every command on a real project that Lake has built, through the `obligations` on PATH.

    python -m benchmarks.built_project DIR THEOREM

It replaces the proof of THEOREM by `sorry`, and has `verify --apply` put it back. Choose one in a module that
little imports, since each edit is built. It also writes a lock, and it leaves the cache.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import measure, show
from tracker.project import find_project
from tracker.workspace import Workspace


def main(root: Path, theorem: str) -> None:
    def ours(title, *arguments, floor=None):
        cost = measure(["obligations", *map(str, arguments)], root, codes=(0, 1))
        show(title, cost, *(floor or ()))
        return cost

    def lake(title):
        show(title, cost := measure(["lake", "build"], root))
        return cost, "`lake build`"

    idle = lake("`lake build`, with nothing to do")
    ours("first `build`", "build")
    ours("`build`, with nothing to do", "build", floor=idle)
    ours("first `status`", "status")
    warm = ours("`status`", "status"), "a warm one"
    for command in ("lock", "check", "fix"):
        ours(f"`{command}`", command)

    [declaration] = Workspace(find_project(root)).declarations.find(theorem)
    file = root / declaration.file
    original = file.read_text("utf-8")
    start = original.index(declaration.statement, declaration.span[0]) + len(declaration.statement)
    proof, hole = original[start : declaration.span[2]], " := by\n  sorry"
    opened = original[:start] + hole + original[declaration.span[2] :]
    file.write_text(f"{opened}\n-- An edit for Lake alone.\n", "utf-8")
    edited = lake("`lake build`, after an edit")
    file.write_text(opened, "utf-8")
    ours("`build`, after an edit", "build", floor=edited)
    ours("`status`, after that", "status", floor=warm)
    ours("`tasks`", "tasks")
    ours("`witness`", "witness")
    with TemporaryDirectory() as folder:
        answer = Path(folder, "Answer.lean")
        ours("`problem`", "problem", theorem, "--out", answer)
        before, _, after = answer.read_text("utf-8").rpartition(hole)
        answer.write_text(before + proof + after, "utf-8")
        ours("`verify --apply`", "verify", theorem, answer, "--apply")
        ours("`site`", "site", "--out", Path(folder, "site"))
    listed = map(
        json.loads, subprocess.check_output(["obligations", "decls", "--json"], cwd=root).splitlines()
    )
    [status] = [row["status"] for row in listed if row["name"] == declaration.name]
    print(f"`{theorem}` is {status}. Its file is as it was: {file.read_text('utf-8') == original}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
