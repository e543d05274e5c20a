"""Times `obligations build` beside `lake build`, after an edit of one file that imports Mathlib.

python -m benchmarks.mathlib_speed MATHLIB
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.mathlib_project import write_project
from benchmarks.timing import measure, obligations, typical

# Each edit adds a theorem on a lemma that no earlier build has followed.
LEMMAS = (
    *("Real.exp_log", "Real.sqrt_sq", "Real.logb_mul", "Real.rpow_add", "Real.sin_sq_add_cos_sq"),
    *("Real.cos_pi", "Real.log_inv", "Real.sqrt_le_sqrt", "Real.exp_neg", "Real.pi_pos"),
)


def main(mathlib: Path) -> None:
    with TemporaryDirectory() as folder:
        project = write_project(Path(folder, "project"), mathlib)

        def ours(*arguments: str) -> list[str]:
            return obligations(project, Path(folder, "cache"), *arguments)

        measure(["lake", "build"], project)
        costs = {"first `build`, after Lake's": measure(ours("build"))}
        costs["`build --recheck`"] = measure(ours("build", "--recheck"))
        for command in (["status"], ["lock"], ["check"], ["site", "--out", "_site"]):
            costs[f"`{command[0]}`"] = measure(ours(*command))
        rounds = []
        for number, lemma in enumerate(LEMMAS):
            with (project / "P.lean").open("a") as file:
                file.write(f"theorem edit{number} : type_of% @{lemma} := @{lemma}\n")
            rounds.append(measure(ours("build") if number % 2 else ["lake", "build"], project))
    lake = costs["after an edit, `lake build`"] = typical(rounds[::2])
    build = costs["after an edit, `build`"] = typical(rounds[1::2])
    for name, cost in costs.items():
        print(f"{name:30}{cost.seconds:6.2f} s {cost.megabytes:6.0f} MB")
    print(f"after an edit, {build.seconds / lake.seconds:.2f} x `lake build`")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
