"""Takes the proofs out of seeded theorems of a built project, and gives them back through `verify`.

python -m benchmarks.prover_loop PROJECT [THEOREMS]

It works on a copy, and among the modules that are built. Costs are CPU seconds.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.timing import obligations
from tracker.lean.kernel.replay import replay
from tracker.lean.kernel.update import KernelUpdate
from tracker.lean.lake.preparing import open_lake
from tracker.lean.lake.vouching import Compiled
from tracker.project import Project, find_project
from tracker.store.cache import Cache
from tracker.workspace import Workspace

HOLE = " := sorry"
# Later proofs may need these to hold by definition, and a hole does not.
BY_DEFINITION = re.compile(r"\s*:=\s*(?:by\s+)?\.?(?:Iff\.)?rfl\s*")


class Theorem(NamedTuple):
    module: str
    position: int
    start: int  # of the proof
    proof: str


def take_proofs(project: Project, count: int) -> list[Theorem]:
    workspace = Workspace(project)
    sources, candidates = workspace.sources, []
    for module in sorted(it for it in sources.files if workspace.layout.olean_place(it).is_file()):
        for position, it in enumerate(sources.declarations(module)):
            start = it.keyword + len(sources.texts(module, position).statement)
            proof = sources.text(module)[start : it.end]
            if it.kind == "theorem" and proof and not (it.holes or it.wanted or it.mutual):
                candidates += [Theorem(module, position, start, proof)] * (not BY_DEFINITION.fullmatch(proof))
    chosen = sorted(random.Random(0).sample(candidates, count))
    print(f"{count} of {len(candidates):,} theorems, in {len({it.module for it in chosen})} modules")
    for it in reversed(chosen):
        path = project.root / sources.files[it.module].file
        text = path.read_text("utf-8")
        path.write_text(text[: it.start] + HOLE + text[it.start + len(it.proof) :], "utf-8")
    return chosen


@contextmanager
def charged(costs: Counter[str], name: str) -> Iterator[None]:
    """Counts what child processes use."""
    start = sum(os.times()[2:4])
    yield
    costs[name] += round(1000 * (sum(os.times()[2:4]) - start))


def replay_and_read(project: Project, module: str) -> None:
    with closing(Cache(project.cache_dir)) as cache:
        workspace = Workspace(project, cache=cache)
        layout, files = workspace.layout, workspace.sources.files
        lake, below = open_lake(layout), workspace.sources.closure(module)
        compiled = {it: Compiled(layout.olean_place(it), project.root / files[it].file) for it in below}
        replay(lake, {module: compiled[module].olean}, lambda *_: None)
        update = KernelUpdate(workspace.inputs, workspace.kernel, cache, lake, lambda *_: None)
        update.forget({module})
        update.read(compiled, set(), {})


def main(original: Path, count: int) -> int:
    with TemporaryDirectory() as folder:
        root = shutil.copytree(original, Path(folder, "project"), symlinks=True)
        project, file = find_project(root, Path(folder, "cache")), Path(folder, "Problem.lean")

        def ours(*arguments: str) -> str:
            command = obligations(root, project.cache_dir, *arguments)
            result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            return result.stdout or sys.exit(result.stderr)

        chosen = take_proofs(project, count)
        print(ours("build", *{f"+{it.module}" for it in chosen}), flush=True)
        listed = Workspace(project).declarations.in_module
        keys = [next(it.key for it in listed(one.module) if it.position == one.position) for one in chosen]
        costs, passed = Counter[str](), Counter[str]()
        for key, theorem in zip(keys, chosen, strict=True):
            text = json.loads(ours("problem", key, "--json"))["text"]
            file.write_text(text, "utf-8")
            alone = subprocess.run(["lake", "env", "lean", file], cwd=root, capture_output=True, check=False)
            file.write_text(text.removesuffix(f"{HOLE}\n") + theorem.proof, "utf-8")
            with charged(costs, "lean"):
                subprocess.run(["lake", "env", "lean", file], cwd=root, capture_output=True, check=False)
            with charged(costs, "replay and read"):
                replay_and_read(project, theorem.module)
            with charged(costs, "verify"):
                verdict = json.loads(ours("verify", key, str(file), "--json"))
            passed.update(compile=alone.returncode == 0, verify=verdict["passed"])
            print(key, alone.stdout.decode() * bool(alone.returncode), verdict["reasons"] or "", flush=True)
        print(f"{passed['compile']} problem files compile, and {passed['verify']} original proofs verify")
        print(", ".join(f"{name}: {total / 1000 / count:.2f} s" for name, total in costs.items()))
        allowed = 1.5 * costs["lean"] + costs["replay and read"]
        print(f"verify costs {costs['verify'] / allowed:.2f} x (1.5 x Lean, a replay and a read)", flush=True)
        proofs = [it["proof"] for it in json.loads(ours("attempt", *keys, "--json"))["results"]]
        tactics = Counter(proof.split()[0] for proof in proofs if proof)
        print(f"attempt closes {tactics.total()} of {len(proofs)}: {dict(tactics.most_common())}")
    return passed.total() < 2 * count


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200))
