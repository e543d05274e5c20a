"""Derives witnesses from proved theorems, where any refutation is a fault, and from their mutants.

    python -m benchmarks.derived_sweep Init.Data.Nat Init.Data.Int Init.Data.Rat --mutants
    MATHLIB=path python -m benchmarks.derived_sweep Mathlib.Analysis.SpecialFunctions --sample 500

It takes the compiled modules under these prefixes, from the toolchain and from a built Mathlib.
Much of Mathlib does not fit in memory at once, so take it in parts: `--part 1 30`, `--part 2 30` and so on.
"""

import argparse
import gc
import os
import random
import statistics
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from benchmarks.lean_statements import open_lake
from tracker.lean.elaborated.lowering import Lesson, Theorems, lower
from tracker.lean.elaborated.records import Lowered, Premise
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.derived.examine import examine
from tracker.witness.results import undecided
from tracker.witness.theories import THEORIES

STRICT = {"Nat.le": "Nat.lt", "Int.le": "Int.lt", "LE.le Real": "LT.lt Real", "LE.le Rat": "LT.lt Rat"}


def modules_under(lake, prefixes):
    folders = [lake.sysroot / "lib/lean", *map(Path, lake.environment["LEAN_PATH"].split(os.pathsep))]
    names = {
        ".".join(it.relative_to(top).with_suffix("").parts) for top in folders for it in top.rglob("*.olean")
    }
    return sorted(it for it in names if any(f"{it}.".startswith(f"{prefix}.") for prefix in prefixes))


def sampled(population, count):
    return population if count is None else random.Random(0).sample(population, min(count, len(population)))


def lowered_theorems(options):
    with TemporaryDirectory() as folder:
        lake, (part, parts) = open_lake(folder), options.part
        modules = modules_under(lake, options.prefixes)
        modules = modules[len(modules) * (part - 1) // parts : len(modules) * part // parts]
        wanted = {it: [] for it in (*options.imports, *modules)}
        with closing(Worker(lake)) as worker:
            worker.prepare(Import.of(*wanted))
            listed = [(it, name) for it in modules for name in worker.ask(Theorems(it), list[str])]
            print(f"{len(listed):,} theorems in {len(modules):,} modules")
            for module, name in sampled(listed, options.sample):
                wanted[module].append(name)
            return list(lower(worker, wanted, Lesson(THEORIES.vocabulary(), [])))


def load_theorems(options):
    prefixes, file = options.prefixes, options.lowered
    if file and file.exists():
        theorems = msgspec.json.decode(file.read_bytes(), type=list[Lowered])
    else:
        theorems = lowered_theorems(options)
        print(f"lowered {len(theorems):,} theorems in {sum(os.times()[2:4]):.0f} s of Lean's CPU")
        if file:
            file.write_bytes(msgspec.json.encode(theorems))
    return [it for it in theorems if any(f"{it.module}.".startswith(f"{prefix}.") for prefix in prefixes)]


def examined(theorem, **options):
    """As in a worker, an exception costs one statement its result."""
    try:
        return examine(theorem, THEORIES, {}, seconds=20, **options)
    except Exception as error:
        print(f"CRASH {theorem.name}: {error!r:.200}")
        return undecided(theorem.module, theorem.name, "it crashed")


def mutants(theorem):
    """Without one premise, or with `<` for the `≤` of its conclusion. Nearly all are false."""
    found = {}
    for variant in theorem.variants:
        for at, binder in enumerate(variant.binders):
            if isinstance(binder, Premise) and not binder.mentioned:
                rest = replace(variant, binders=[it for it in variant.binders if it is not binder])
                found.setdefault(("premise dropped", at), []).append(rest)
        if variant.conclusion[0] == "primitive" and variant.conclusion[1] in STRICT:
            strict = ["primitive", STRICT[variant.conclusion[1]], *variant.conclusion[2:]]
            text = variant.text.replace(" ≤ ", " < ", 1).replace(" ≥ ", " > ", 1)
            found.setdefault(("made strict", 0), []).append(replace(variant, conclusion=strict, text=text))
    return [(kind, replace(theorem, variants=variants)) for (kind, _), variants in found.items()]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prefixes", nargs="+")
    parser.add_argument("--sample", type=int, help="only so many theorems, chosen with a fixed seed")
    parser.add_argument(
        "--part", type=int, nargs=2, default=(1, 1), help="the K-th of N parts of the modules"
    )
    parser.add_argument("--imports", nargs="*", default=[], help="modules with more types for type variables")
    parser.add_argument("--effort", type=float, default=1, help="the share of the usual search")
    parser.add_argument("--mutants", action="store_true", help="also try the mutants of supported theorems")
    parser.add_argument(
        "--premises", action="store_true", help="also look for needed premises, as `witness` does"
    )
    parser.add_argument("--lowered", type=Path, help="keeps the lowered theorems for the next run")
    parser.add_argument("--log", type=Path, default=os.devnull, help="gets a line for each result")
    options = parser.parse_args()
    theorems = sampled(load_theorems(options), options.sample)
    gc.freeze()  # or each collection walks all the theorems, at the cost of some search
    outcomes, blockers, tried, refuted, times = Counter(), Counter(), Counter(), Counter(), []
    with options.log.open("w", encoding="utf-8", buffering=1) as log:
        for theorem in theorems:
            started = time.process_time()
            result = examined(theorem, effort=options.effort, premises=options.premises)
            times.append(time.process_time() - started)
            outcomes[result.outcome] += 1
            blockers[result.blocker] += bool(result.blocker)
            print(result.outcome, theorem.name, f"{times[-1]:.2f}", result.message, file=log)
            if result.outcome == "refuted":
                print(f"FALSE ALARM {theorem.name}: {result.message}")
            for kind, mutant in mutants(theorem) if options.mutants and result.outcome == "supported" else ():
                result = examined(mutant, effort=options.effort, premises=False)
                tried[kind] += 1
                refuted[kind] += result.outcome == "refuted"
                print(f"  {kind}:", result.outcome, theorem.name, result.message, file=log)
    print(
        f"{len(theorems):,} theorems:", ", ".join(f"{count:,} {it}" for it, count in outcomes.most_common())
    )
    print(f"CPU of the search: median {statistics.median(times or [0]):.3f} s, in all {sum(times):.0f} s")
    print("most blocked by:", ", ".join(f"{it} ({count})" for it, count in (+blockers).most_common(25)))
    for kind, count in tried.items():
        print(f"{kind}: {refuted[kind]:,} of {count:,} refuted")
    raise SystemExit(outcomes["refuted"] > 0)


if __name__ == "__main__":
    main()
