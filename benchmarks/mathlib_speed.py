"""Times `build`, `witness` and `verify` beside Lake, after an edit of one file that imports Mathlib.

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
FALSE = "theorem wrong (x : ℝ) : x ≤ x ^ 2 := sorry\n"
PROOF = ":= by linarith [Real.add_one_le_exp x]"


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
        with (project / "P.lean").open("a", encoding="utf-8") as file:
            file.write(FALSE)
        measure(ours("build"))
        witness = costs["`witness`, confirmed"] = measure(ours("witness", "wrong"), codes=(1,))
        answer = Path(folder, "Sharp.lean")
        measure(ours("problem", "sharp", "--out", str(answer)))
        answer.write_text(answer.read_text("utf-8").replace(":= sorry", PROOF), "utf-8")
        lean = costs["`lake env lean` on an answer"] = measure(["lake", "env", "lean", str(answer)], project)
        verify = costs["`verify` on it"] = measure(ours("verify", "sharp", str(answer)))
    lake = costs["after an edit, `lake build`"] = typical(rounds[::2])
    build = costs["after an edit, `build`"] = typical(rounds[1::2])
    for name, cost in costs.items():
        print(f"{name:30}{cost.seconds:6.2f} s {cost.megabytes:6.0f} MB")
    print(f"`build` after an edit, {build.seconds / lake.seconds:.2f} x `lake build`")
    print(f"`witness`, {witness.seconds / lake.seconds:.2f} x `lake build`")
    print(f"`verify`, {verify.seconds / lean.seconds:.2f} x `lake env lean`")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
