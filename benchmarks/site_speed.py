"""Times a cold `site` without history beside `leanblueprint web`. Medians of interleaved rounds.

python -m benchmarks.site_speed PROJECT LEANBLUEPRINT [ROUNDS]

PROJECT is a git checkout with a blueprint. LEANBLUEPRINT is that program in an environment of its own;
it needs TeX's `kpsewhich` on PATH, and without it converts an empty document.
"""

import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Cost, measure, obligations, typical


def main(original: Path, peer: Path, rounds: int) -> None:
    if not shutil.which("kpsewhich"):
        sys.exit("`kpsewhich` is not on PATH; install TeX Live's programs")
    os.environ["PATH"] += f"{os.pathsep}{peer.parent}"  # it starts `plastex` by name
    costs: dict[str, list[Cost]] = defaultdict(list)
    with TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns(".lake", ".obligations")
        project = shutil.copytree(original, Path(folder, "project"), symlinks=True, ignore=skipped)
        for number in range(rounds):
            shutil.rmtree(project / "blueprint" / "web", ignore_errors=True)
            costs["leanblueprint web"].append(measure([str(peer), "web"], project))
            site = obligations(project, Path(folder, f"cache-{number}"), "site", "--no-history", "--out")
            costs["site, cold"].append(measure([*site, str(Path(folder, f"cold-{number}"))]))
            costs["site, warm cache"].append(measure([*site, str(Path(folder, f"warm-{number}"))]))
    theirs = typical(costs["leanblueprint web"]).seconds
    for name, some in costs.items():
        cost = typical(some)
        print(f"{name:<19}{cost.seconds:6.2f} s {cost.megabytes:6.0f} MB  {theirs / cost.seconds:5.1f} x")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).absolute(), int(sys.argv[3]) if sys.argv[3:] else 3)
