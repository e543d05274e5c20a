"""How often findings are drawn by statements that were later repaired, and by proved theorems.

    MATHLIB=path python -m benchmarks.findings repairs PutnamBench lean4/src --kept DIR
    MATHLIB=path python -m benchmarks.findings proved Mathlib --sample 1000

A repair is caught if the statement is refuted or has a finding before it, and no longer has that after it.
With `--as-open`, proved theorems also get the checks for open ones, where any refutation is a fault.
With `--peer`, the warnings are those of atp-checkers on the same statements.
"""

import argparse
import json
import os
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.derived_published import repairs
from benchmarks.derived_sweep import modules_under, sampled
from benchmarks.lean_statements import built_mathlib, lowered_statements, open_lake
from tracker.commands.witness.examining import DerivedOptions, Examiner, Subject
from tracker.lean.elaborated.inspecting import Inspect, Inspected, Target
from tracker.lean.elaborated.lowering import Lesson, lowerings
from tracker.lean.elaborated.worker import Import, Worker
from tracker.witness.findings.gathering import gathered
from tracker.witness.results import Depth
from tracker.witness.theories import THEORIES

_PEER = """
open Lean Elab Command in
run_cmd for name in [{}] do
  let found ← liftTermElabM <| withCurrHeartbeats <| tryCatchRuntimeEx
    (do AtpLinter.toFindings (← AtpLinter.analyzeDecl (String.toName name))) fun _ => pure #[]
  for finding in found do
    if finding.severity != .info then IO.println s!"WARNS\\t{{name}}\\t{{finding.toJson.category}}"
"""


class Seen(NamedTuple):
    alarms: set[str]  # the kinds of warning, and "refuted"
    outcome: str = ""
    text: str = ""


def examined(folder, modules, choose, options, **traits):
    """By name. `choose` gives the targets, from the lowering that holds the modules."""
    with closing(Worker(open_lake(folder))) as worker:
        lesson = Lesson(THEORIES.vocabulary(), [it for it in modules if it == "Loose"])
        lowering, _ = next(lowerings(worker, [modules], lesson, {}))
        targets = choose(lowering)
        if options.static:
            seen = {it.name: lowering.ask(Inspect(it, ("Fin", 0)), Inspected) for it in targets}
            return {
                name: Seen(
                    {it.code for it in found.findings}, "", "; ".join(it.message for it in found.findings)
                )
                for name, found in seen.items()
            }
        if not options.peer:
            started = time.monotonic()
            examiner = Examiner(folder, DerivedOptions(confirm=False, width=options.jobs), lambda *_: None)
            for target in targets:
                examiner.add(
                    Subject(
                        lowering,
                        target,
                        target.module,
                        Depth.UNTIL_DECIDED,
                        is_only_a_check=options.without,
                        **traits,
                    )
                )
            results = {it.name: seen_in(gathered(it, (), lambda _: ())) for it in examiner.results()}
            print(f"examined in {time.monotonic() - started:.0f} s")
            return results
    return by_peer(worker.lake.searching_first(options.peer), modules, [it.name for it in targets])


def seen_in(result):
    alarms = {finding.code for finding in result.findings} | ({"refuted"} if result.counterexample else set())
    found = [f"[{finding.code}] {finding.message}" for finding in result.findings]
    return Seen(alarms, result.outcome, "; ".join([*found, f"{result.outcome}: {result.message[:200]}"]))


def by_peer(lake, modules, names):
    file = lake.folder / "Peer.lean"
    commands = (_PEER.format(json.dumps(name, ensure_ascii=False)) for name in names)
    file.write_text(Import.of("AtpLinter", *modules).text + "".join(commands), encoding="utf-8")
    code, lines = lake.tool("lean", str(file))
    if code:
        raise SystemExit("".join(line for line in lines if not line.startswith("WARNS"))[:2000])
    found = {name: Seen(set()) for name in names}
    for _, name, kind in (line.strip().split("\t") for line in lines if line.startswith("WARNS")):
        found[name].alarms.add(kind)
    return found


def of_repairs(options, log):
    entries = list(repairs(options.repository, options.folder, options.marked))
    lowered_statements(built_mathlib(), [it for _, pair in entries for it in pair], [], options.kept)
    compiled = (options.kept / "Loose.lean").read_text(encoding="utf-8")
    numbers = [at for at in range(2 * len(entries)) if f"\nnamespace S{at}\n" in compiled]
    chosen = sampled([at for at in numbers if at % 2 == 0], options.sample)
    targets = [Target("Loose", f"S{at}.claim") for at in numbers if at - at % 2 in chosen]
    results, tally = examined(options.kept, ["Loose"], lambda _: targets, options), Counter()
    for at in sorted(at for at in chosen if f"S{at + 1}.claim" in results):
        before, after = results[f"S{at}.claim"], results[f"S{at + 1}.claim"]
        removed = before.alarms - after.alarms
        tally.update(["elaborate before and after", *removed] + ["are caught"] * bool(removed))
        tally["draw a warning after the repair"] += bool(after.alarms - {"refuted"})
        tally["are refuted after the repair"] += "refuted" in after.alarms
        print("CAUGHT" if removed else "missed", at, entries[at // 2][0], *removed, before.text, file=log)
        print("    after", *after.alarms, after.text, file=log)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))


def of_proved(options, log):
    with TemporaryDirectory() as folder:
        modules = modules_under(open_lake(folder), options.prefixes)

        def choose(lowering):
            listed = [(module, name) for module in modules for name in lowering.theorems(module)]
            return [Target(*it, as_open=options.as_open) for it in sampled(listed, options.sample)]

        results = examined(Path(folder), modules, choose, options, is_proved=True)
    for name, seen in results.items():
        if seen.alarms:
            print(
                "FALSE ALARM" if "refuted" in seen.alarms else "warned",
                name,
                *seen.alarms,
                seen.text,
                file=log,
            )
    kinds = Counter(kind for seen in results.values() for kind in seen.alarms)
    print(
        f"{sum(bool(it.alarms) for it in results.values()):,} of {len(results):,} draw a warning:",
        dict(kinds),
    )
    print(dict(Counter(seen.outcome for seen in results.values())))
    raise SystemExit(kinds["refuted"] > 0)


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
        kind.add_argument("--without", action="store_true", help="make no findings, to see what they cost")
        kind.add_argument("--static", action="store_true", help="only the checks that need no search")
        kind.add_argument("--jobs", type=int)
        kind.add_argument("--log", type=Path, default=os.devnull, help="gets the findings")
        kind.add_argument("--peer", type=Path, help="the folder with the compiled modules of atp-checkers")
        kind.set_defaults(run=run)
    options = parser.parse_args()
    with options.log.open("w", encoding="utf-8") as log:
        options.run(options, log)


if __name__ == "__main__":
    main()
