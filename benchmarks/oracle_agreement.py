"""Compares statuses with the slow reference, on a seeded sample of a built project's modules.

python -m benchmarks.oracle_agreement PROJECT [MODULES]
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.core.oracle import oracle_statuses
from tracker.commands.build import build_project
from tracker.lean.kernel.records import UNSAFE
from tracker.model import Status
from tracker.project import find_project
from tracker.workspace import Workspace


def main(root: Path, size: int) -> int:
    with TemporaryDirectory() as cache:
        project = find_project(root, Path(cache))
        build_project(project, lambda *_: None)
        ours = {
            (it.module, it.name): it
            for it in Workspace(project).declarations.listed()
            if it.evidence == "kernel"
        }
    # The reference finds the sources of libraries only.
    ours = {key: it for key, it in ours.items() if it.file == it.module.replace(".", "/") + ".lean"}
    modules = sorted({module for module, _ in ours})
    # Every module with something unproved is in the sample: those are the ones that could differ.
    sample = {module for (module, _), it in ours.items() if it.status != Status.PROVED}
    sample.update(random.Random(0).sample(modules, min(size, len(modules))))
    expected = oracle_statuses(project.lean_root, sorted(sample))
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
    print(f"{len(unsafe)} more are `unsafe`: unchecked here, and without axioms for the reference")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 30))
