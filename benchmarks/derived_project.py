"""Times `witness` on a project of open statements, and counts the refutations that Lean confirms.

    python -m benchmarks.derived_project Init.Data.Nat Init.Data.Int Init.Data.Rat
    MATHLIB=path python -m benchmarks.derived_project Mathlib.Analysis.SpecialFunctions --mutants --count 50

The statements are a seeded sample of the theorems under these prefixes, as Lean prints them.
With --mutants they are made false, so that Lean has refutations to confirm.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.derived_sweep import load_theorems, mutants
from benchmarks.lean_statements import STRICT, elaborating, open_lake
from benchmarks.mathlib_project import requiring
from benchmarks.timing import measure, obligations, show
from tracker.lean.elaborated.records import Input, Premise
from tracker.lean.elaborated.worker import Import, Worker


def source(number, theorem):
    """The first variant, as a theorem."""
    variant = theorem.variants[0]
    binders = [
        f"({it.name or '_'} : {it.type_text if isinstance(it, Input) else it.text})"
        for it in variant.binders
        if isinstance(it, Input | Premise)
    ]
    return f"theorem claim_{number} {' '.join(binders)} : {variant.text} := sorry\n"


def write_project(root, imports, texts, per_module):
    requirement = ""
    (root / "Open").mkdir(parents=True)
    if any(it.startswith("Mathlib") for it in imports):
        shutil.copy(Path(os.environ["MATHLIB"], "lean-toolchain"), root)
        requirement = requiring(Path(os.environ["MATHLIB"]))
    library = '[[lean_lib]]\nname = "Open"\nglobs = ["Open.+"]\n'
    lakefile = f'name = "open"\ndefaultTargets = ["Open"]\n{requirement}{library}'
    (root / "lakefile.toml").write_text(lakefile, "utf-8")
    for start in range(0, len(texts), per_module):
        text = Import.of(*imports).text + STRICT + "".join(texts[start : start + per_module])
        (root / "Open" / f"Part{start}.lean").write_text(text, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prefixes", nargs="+")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--per-module", type=int, default=10)
    parser.add_argument("--mutants", action="store_true")
    parser.add_argument("--lowered", type=Path, help="keeps the lowered theorems for the next run")
    parser.add_argument("--imports", nargs="*", default=[], help="modules with more types or tactics")
    parser.add_argument("--keep", type=Path, help="a new folder for the project, which then stays")
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(part=(1, 1), sample=None)
    options = parser.parse_args()
    theorems = [it for it in load_theorems(options) if it.variants]
    if options.mutants:
        theorems = [mutant for it in theorems for _, mutant in mutants(it)]
    theorems = random.Random(options.seed).sample(theorems, min(len(theorems), options.count * 3 // 2))
    imports = sorted({it.module for it in theorems if not it.module.startswith("Init.")} | {*options.imports})
    with TemporaryDirectory() as folder:
        texts = [source(*it) for it in enumerate(theorems)]
        with closing(Worker(open_lake(folder))) as worker:
            texts = elaborating(worker, imports, texts)[: options.count]
        root = options.keep or Path(folder, "project")
        write_project(root, imports, texts, options.per_module)
        show(f"clean lake build of {len(texts):,} statements", floor := measure(["lake", "build"], root))
        measure(obligations(root, root / ".obligations", "build"))
        witness = obligations(root, root / ".obligations", "witness")
        show(" ".join(witness[7:]), measure(witness, codes=(0, 1)), floor, "lake build")
        done = subprocess.run([*witness[:8], "--json"], capture_output=True, check=False)
        results = json.loads(done.stdout)["derived"]
    refuted = [it for it in results if it["outcome"] == "refuted"]
    print(
        f"{len(refuted):,} of {len(results):,} refuted, {sum(it['confirmed'] for it in refuted):,} confirmed"
    )
    by_name = {text.split()[1]: text for text in texts}
    for it in refuted:
        if not it["confirmed"]:
            print(f"not confirmed: {by_name[it['name']]}  {it['reason']}")


if __name__ == "__main__":
    main()
