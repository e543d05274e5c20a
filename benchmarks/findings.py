"""How often findings are drawn by statements that were later repaired, and by proved theorems.

    MATHLIB=path python -m benchmarks.findings repairs PutnamBench lean4/src --kept DIR
    MATHLIB=path python -m benchmarks.findings proved Mathlib --sample 1000

A repair is caught if the statement is refuted or has a finding before it, and no longer has that after it.
With `--as-open`, proved theorems also get the checks for open ones, where any refutation is a fault.
"""

import argparse
import os
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.derived_published import repairs
from benchmarks.derived_sweep import modules_under, sampled
from benchmarks.lean_statements import built_mathlib, lowered_statements, open_lake
from tracker.commands.witness.examining import DerivedOptions, Examiner, Subject
from tracker.lean.elaborated.inspecting import Target
from tracker.lean.elaborated.lowering import Lesson, lowerings
from tracker.lean.elaborated.worker import Worker
from tracker.witness.findings.gathering import gathered
from tracker.witness.results import Depth
from tracker.witness.theories import THEORIES


def examined(folder, worker, modules, choose, options, **traits):
    """`choose` gives the targets, from the lowering that holds the modules."""
    examiner = Examiner(folder, DerivedOptions(confirm=False, width=options.jobs), lambda *_: None)
    lesson = Lesson(THEORIES.vocabulary(), [it for it in modules if it == "Loose"])
    lowering, _ = next(lowerings(worker, [modules], lesson, {}))
    for target in choose(lowering):
        examiner.add(Subject(lowering, target, target.module, Depth.UNTIL_DECIDED, **traits))
    print(f"lowered and inspected after {os.times().elapsed - options.started:.0f} s", flush=True)
    return {result.name: gathered(result, (), lambda _: ()) for result in examiner.results()}


def alarms(result):
    return {finding.code for finding in result.findings} | ({"refuted"} & {result.outcome})


def describe(result):
    found = [f"[{finding.code}] {finding.message}" for finding in result.findings]
    return "; ".join([f"{result.outcome}: {result.message[:150]}", *found])


def of_repairs(options, log):
    entries = list(repairs(options.repository, options.folder, options.marked))
    lowered_statements(built_mathlib(), [it for _, pair in entries for it in pair], [], options.kept)
    compiled = (options.kept / "Loose.lean").read_text(encoding="utf-8")
    numbers = [at for at in range(2 * len(entries)) if f"\nnamespace S{at}\n" in compiled]
    chosen = sampled([at for at in numbers if at % 2 == 0], options.sample)
    targets = [Target("Loose", f"S{at}.claim") for at in numbers if at - at % 2 in chosen]
    with closing(Worker(open_lake(options.kept))) as worker:
        results = examined(options.kept, worker, ["Loose"], lambda _: targets, options)
    tally = Counter()
    for at in sorted(chosen):
        before, after = results[f"S{at}.claim"], results.get(f"S{at + 1}.claim")
        removed = alarms(before) - (alarms(after) if after else set())
        tally.update(["elaborate", *removed] + ["caught"] * bool(removed))
        tally.update(
            ["repaired ones elaborate"] * bool(after) + ["caught, of those"] * bool(after and removed)
        )
        tally["repaired ones with a finding"] += bool(after and after.findings)
        print("CAUGHT" if removed else "missed", at, entries[at // 2][0], describe(before), file=log)
        print("    after", describe(after) if after else "does not elaborate", file=log)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))


def of_proved(options, log):
    with TemporaryDirectory() as folder, closing(Worker(open_lake(folder))) as worker:
        modules = modules_under(worker.lake, options.prefixes)

        def choose(lowering):
            listed = [(module, name) for module in modules for name in lowering.theorems(module)]
            return [Target(*it, as_open=options.as_open) for it in sampled(listed, options.sample)]

        results = examined(Path(folder), worker, modules, choose, options, is_proved=True).values()
    for result in results:
        if result.counterexample:
            print(f"FALSE ALARM {result.name}: {result.message}")
        if result.findings:
            print(result.name, describe(result), file=log)
    codes = Counter(code for result in results for code in alarms(result))
    print(f"{sum(bool(it.findings) for it in results):,} of {len(results):,} draw a warning:", dict(codes))
    print(dict(Counter(result.outcome for result in results)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    kinds = parser.add_subparsers(required=True)
    repaired, proved = kinds.add_parser("repairs"), kinds.add_parser("proved")
    repaired.add_argument("repository")
    repaired.add_argument("folder")
    repaired.add_argument("--marked", default="", help="only theorems with this attribute")
    repaired.add_argument("--kept", type=Path, required=True, help="a folder for the compiled statements")
    proved.add_argument("prefixes", nargs="+")
    proved.add_argument("--as-open", action="store_true")
    for kind, run in ((repaired, of_repairs), (proved, of_proved)):
        kind.add_argument("--sample", type=int, help="only so many, chosen with a fixed seed")
        kind.add_argument("--jobs", type=int)
        kind.add_argument("--log", type=Path, default=os.devnull, help="gets the findings")
        kind.set_defaults(run=run, started=os.times().elapsed)
    options = parser.parse_args()
    with options.log.open("w", encoding="utf-8") as log:
        options.run(options, log)


if __name__ == "__main__":
    main()
