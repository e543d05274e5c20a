"""Takes the proofs out of seeded theorems of a built project, and gives them back through `verify`.

python -m benchmarks.prover_loop PROJECT [THEOREMS]

It works on a copy, and among the modules that are built. Costs are CPU seconds, of every tenth theorem.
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
from tracker.lean.builds.preparing import open_lake
from tracker.lean.builds.vouching import Compiled
from tracker.lean.kernel.replay import replay
from tracker.lean.kernel.update import KernelUpdate
from tracker.project import Project, find_project
from tracker.store.cache import Cache
from tracker.workspace import Workspace

HOLE = " := sorry"
TIMED_EVERY = 10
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


def charge_the_parts(costs: Counter[str], project: Project, module: str, text: str) -> None:
    """What `verify` cannot do without: Lean on the text, a replay of the result, and a read of the module."""
    with closing(Cache(project.cache_dir)) as cache, TemporaryDirectory() as folder:
        workspace = Workspace(project, cache=cache)
        layout, files = workspace.layout, workspace.sources.files
        lake, below = open_lake(layout), workspace.sources.closure(module)
        compiled = {it: Compiled(layout.olean_place(it), project.root / files[it].file) for it in below}
        source, olean = Path(folder, "Problem.lean"), Path(folder, "Problem.olean")
        source.write_text(text, "utf-8")
        with charged(costs, "lean"):
            lake.tool("lean", f"--root={folder}", "-o", str(olean), str(source))
        with charged(costs, "replay and read"):
            replay(lake, {module: olean} if olean.is_file() else {}, lambda *_: None)
            update = KernelUpdate(workspace.inputs, workspace.kernel, cache, lake, lambda *_: None)
            update.forget({module})
            update.read(compiled, set(), {})


def ours(project: Project, *arguments: str) -> str:
    command = obligations(project.root, project.cache_dir, *arguments)
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return result.stdout or sys.exit(result.stderr)


def give_back(project: Project, key: str, theorem: Theorem, costs: Counter[str] | None) -> tuple[bool, bool]:
    """Whether its problem file compiles, and whether its proof verifies."""
    file = project.root.with_name("Problem.lean")
    text = json.loads(ours(project, "problem", key, "--json"))["text"]
    file.write_text(text, "utf-8")
    alone = subprocess.run(["lake", "env", "lean", file], cwd=project.root, capture_output=True, check=False)
    text = text.removesuffix(f"{HOLE}\n") + theorem.proof
    file.write_text(text, "utf-8")
    if costs is not None:
        charge_the_parts(costs, project, theorem.module, text)
    with charged(Counter() if costs is None else costs, "verify"):
        verdict = json.loads(ours(project, "verify", key, str(file), "--json"))
    print(key, alone.stdout.decode() * bool(alone.returncode), verdict["reasons"] or "", flush=True)
    return alone.returncode == 0, verdict["passed"]


def print_costs(costs: Counter[str], count: int) -> None:
    print(f"on {count}:", ", ".join(f"{name} {total / 1000 / count:.2f} s" for name, total in costs.items()))
    allowed = 1.5 * costs["lean"] + costs["replay and read"]
    print(f"verify costs {costs['verify'] / allowed:.2f} x (1.5 x Lean, a replay and a read)", flush=True)


def print_attempts(project: Project, keys: list[str]) -> None:
    proofs = [it["proof"] for it in json.loads(ours(project, "attempt", *keys, "--json"))["results"]]
    tactics = Counter(proof.split()[0] for proof in proofs if proof)
    print(f"attempt closes {tactics.total()} of {len(proofs)}: {dict(tactics.most_common())}")


def keys_of(project: Project, chosen: list[Theorem]) -> list[str]:
    listed = Workspace(project).declarations.in_module
    return [next(it.key for it in listed(one.module) if it.position == one.position) for one in chosen]


def main(original: Path, count: int) -> int:
    with TemporaryDirectory() as folder:
        root = shutil.copytree(original, Path(folder, "project"), symlinks=True)
        project = find_project(root, Path(folder, "cache"))
        chosen = take_proofs(project, count)
        print(ours(project, "build", *{f"+{it.module}" for it in chosen}), flush=True)
        keys, costs = keys_of(project, chosen), Counter[str]()
        results = [
            give_back(project, key, theorem, None if at % TIMED_EVERY else costs)
            for at, (key, theorem) in enumerate(zip(keys, chosen, strict=True))
        ]
        compiled, verified = map(sum, zip(*results, strict=True))
        print(f"{compiled} problem files compile, and {verified} original proofs verify")
        print_costs(costs, len(keys[::TIMED_EVERY]))
        print_attempts(project, keys)
    return compiled + verified < 2 * count


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200))
