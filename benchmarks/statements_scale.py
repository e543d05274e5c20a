"""Source `status` and `tasks` on generated statement-and-solution projects, each beside its floor.

python -m benchmarks.statements_scale [THEOREMS ...] [--keep DIR]

With several sizes, the cold cost per theorem of each is compared with that of the first.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.timing import TOKENISE, Cost, measure, obligations, show, typical
from tracker.store.file_index import SETTLED_AFTER_NS

LAKEFILE = """name = "generated"
lean_lib = [{name = "Theorems", globs = ["Theorems.+"]}, {name = "Solutions", globs = ["Solutions.+"]}]
"""
ROUNDS = 3  # of the quick measurements, which are medians
CITED = 12  # by each solution, which with the open statements makes over ten edges a theorem
OPEN_SHARE = 0.1
WINDOW = 2000  # a solution cites statements from this many before it, so chains are deep


def generate(root: Path, theorems: int) -> int:
    """Writes the project, always the same for a size, and gives its number of edges."""
    generator = random.Random(theorems)
    for folder in ("Theorems", "Solutions"):
        (root / folder).mkdir(parents=True)
    (root / "lakefile.toml").write_text(LAKEFILE, encoding="utf-8")
    edges = 0
    for number in range(theorems):
        name, claim = f"G.t{number}", f"{number} + 1 = 1 + {number}"
        header = f"-- name    : {name}\n-- status  : Open\n-- statement:\n--   Adding one to ${number}$.\n\n"
        statement = f"{header}theorem {name} : {claim} := by\n  sorry\n"
        (root / f"Theorems/Thm_G_t{number}.lean").write_text(statement, encoding="utf-8")
        if generator.random() < OPEN_SHARE:
            continue
        earlier = range(max(0, number - WINDOW), number)
        cited = generator.sample(earlier, min(CITED, len(earlier)))
        edges += len(cited)
        imports = "".join(f"import Theorems.Thm_G_t{other}\n" for other in cited)
        steps = "".join(f"  have _ := G.t{other}\n" for other in cited)
        solution = f"{imports}\ntheorem solution : {claim} := by\n{steps}  omega\n"
        (root / f"Solutions/Sol_G_t{number}.lean").write_text(solution, encoding="utf-8")
    return edges


def run(root: Path, cache: Path) -> Cost:
    """Prints every figure, and gives the cost of the cold run."""
    tokenising = measure([sys.executable, "-c", TOKENISE], root)
    show("reading and tokenising", tokenising)
    cold = measure(obligations(root, cache, "status"))
    show("cold status", cold, tokenising, "that")
    tasks, solutions = obligations(root, cache, "tasks"), sorted((root / "Solutions").iterdir())
    start = typical([measure(obligations(root, cache, "--version")) for _ in range(ROUNDS)])
    stats = median(_stat_all(root) for _ in range(ROUNDS))
    floor = Cost(start.seconds + stats, 0, start.cpu_seconds + stats)
    show("one stat of each file, and a start", floor)
    show("warm tasks", typical([measure(tasks) for _ in range(ROUNDS)]), floor, "that")
    path = solutions[len(solutions) // 2]
    original = path.read_text(encoding="utf-8")
    try:
        for name, last_step in (("keeps", "skip\n  omega"), ("changes", "sorry")):
            path.write_text(original.replace("omega", last_step), encoding="utf-8")
            show(f"tasks, after an edit that {name} verdicts", measure(tasks), floor, "that")
        path.unlink()
        show("tasks, after a solution is deleted", measure(tasks), floor, "that")
    finally:
        path.write_text(original, encoding="utf-8")
    show("tasks, after a solution is added", measure(tasks), floor, "that")
    return cold


def _stat_all(root: Path) -> float:
    paths = [entry.path for folder in ("Theorems", "Solutions") for entry in os.scandir(root / folder)]
    start = time.perf_counter()
    for path in paths:
        os.stat(path)  # noqa: PTH116
    return time.perf_counter() - start


def main(folder: Path, sizes: list[int]) -> None:
    per_theorem = []
    for size in sizes:
        root = folder / str(size)
        if not root.exists():
            print(f"generated {generate(root, size):,} edges")
            time.sleep(SETTLED_AFTER_NS / 1e9)  # until then, a new file is read by every command
        print(f"{size:,} theorems")
        with tempfile.TemporaryDirectory() as cache:
            per_theorem.append(run(root, Path(cache)).seconds / size)
        if len(per_theorem) > 1:
            print(f"cold, for each theorem: {per_theorem[-1] / per_theorem[0]:.2f} x that of {sizes[0]:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theorems", type=int, nargs="*", default=[100_000])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="generate the projects here, and reuse them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.keep or Path(scratch), arguments.theorems)
