"""Source `status` and `tasks` on a generated statement-and-solution project, and on one a tenth its size.

python benchmarks/statements_scale.py [--theorems 100000] [--keep DIR]
"""

import argparse
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

LAKEFILE = """name = "generated"
lean_lib = [{name = "Theorems", globs = ["Theorems.+"]}, {name = "Solutions", globs = ["Solutions.+"]}]
"""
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


def measure(root: Path, command: str) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes. Needs a new process, as all its children count."""
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "tracker", "-C", root, command], stdout=subprocess.DEVNULL, check=True
    )
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def compare(folder: Path, theorems: int) -> None:
    times: dict[str, list[float]] = {"status": [], "tasks": []}
    for size in (theorems // 10, theorems):
        root = folder / str(size)
        if not root.exists():
            print(f"generated {size:,} theorems and {generate(root, size):,} edges")
        shutil.rmtree(root / ".obligations", ignore_errors=True)
        for command, state in (("status", "cold"), ("tasks", "warm")):
            with ProcessPoolExecutor(1) as fresh:
                wall, cpu, peak = fresh.submit(measure, root, command).result()
            times[command].append(wall)
            print(
                f"{size:>8,} {state} {command:<6} {wall:7.1f} s {cpu:7.1f} s CPU {peak:6.0f} MB", flush=True
            )
    for command, (small, large) in times.items():
        print(f"{command}: ten times the size takes {large / small:.1f} times as long")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theorems", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="generate the projects here, and reuse them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(arguments.keep or Path(scratch), arguments.theorems)
