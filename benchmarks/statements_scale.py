"""Source `status` and `tasks` on a generated statement-and-solution project, and on one a tenth its size.

python -m benchmarks.statements_scale [--theorems 100000] [--keep DIR]
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.timing import Cost, measure, obligations, typical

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


def cold_then_warm(root: Path) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as cache:
        status, tasks = (measure(obligations(root, Path(cache), command)) for command in ("status", "tasks"))
    return status, tasks


def compare(folder: Path, theorems: int) -> None:
    """The small project is timed before and after the large one, as a machine's speed drifts."""
    small, large = (folder / str(size) for size in (theorems // 10, theorems))
    for root in (small, large):
        if not root.exists():
            print(f"generated {int(root.name):,} theorems and {generate(root, int(root.name)):,} edges")
    runs = [cold_then_warm(root) for root in (small, small, large, small, small)]
    for name, costs in zip(("cold status", "warm tasks"), zip(*runs, strict=True), strict=True):
        whole, tenth = costs[2], typical([*costs[:2], *costs[3:]])
        ratio = f"{whole.seconds / tenth.seconds:.1f} x the {tenth.seconds:.1f} s of a tenth the size"
        print(f"{name:<12}{whole.seconds:6.1f} s {whole.megabytes:6.0f} MB, {ratio}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theorems", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="generate the projects here, and reuse them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(arguments.keep or Path(scratch), arguments.theorems)
