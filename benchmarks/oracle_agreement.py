"""Compares statuses with the slow reference, on a seeded sample of a built project's modules.

python -m benchmarks.oracle_agreement PROJECT [MODULES [--together]]
"""

import random
import sys
from collections import Counter
from pathlib import Path

from tests.core.oracle import oracle_statuses
from tracker.commands.build import build_project
from tracker.lean.kernel.records import UNSAFE
from tracker.model import Status
from tracker.project import find_project
from tracker.workspace import Workspace


def main(root: Path, size: int, *options: str) -> int:
    project = find_project(root)
    build_project(project, lambda *_: None)
    ours = {
        (it.module, it.name): it for it in Workspace(project).declarations.listed() if it.evidence == "kernel"
    }
    # The reference finds the sources of libraries only.
    ours = {key: it for key, it in ours.items() if it.file == it.module.replace(".", "/") + ".lean"}
    modules = sorted({module for module, _ in ours})
    # Half are modules with something unproved: those are the ones that could differ.
    unproved = sorted({module for (module, _), it in ours.items() if it.status != Status.PROVED})
    chance = random.Random(0)
    sample = {it for some in (unproved, modules) for it in chance.sample(some, min(size // 2, len(some)))}
    expected = oracle_statuses(project.lean_root, sorted(sample), *options)
    # A statement that is kept apart from its proofs has their status, of which the reference knows nothing.
    apart = {key for key in expected if key in ours and ours[key].solutions is not None}
    expected = {key: status for key, status in expected.items() if key not in apart}
    unsafe = {
        key
        for key, status in expected.items()
        if status == "proved" and key in ours and ours[key].reason == UNSAFE
    }
    differing = [
        key
        for key, status in expected.items()
        if key not in ours or (key not in unsafe and ours[key].status != status)
    ]
    for key in differing:
        print(*key, expected[key], ours[key].status if key in ours else "missing")
    print(f"{len(sample)} modules, {len(expected)} declarations, {len(differing)} differ")
    print(", ".join(f"{count} {status}" for status, count in Counter(expected.values()).most_common()))
    print(f"{len(unsafe)} more are `unsafe`: unchecked here, and without axioms for the reference")
    print(f"{len(apart)} more are statements with their proofs in other files")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 30, *sys.argv[3:]))
