"""Derived witnesses beside Plausible, on Lean's own theorems with one premise dropped.

    python -m benchmarks.derived_plausible PLAUSIBLE Init.Data.List Init.Data.Nat --sample 100

PLAUSIBLE is the folder of a built Plausible. Type variables become `Nat`, as in Plausible. Both tools are
timed on the statements that Plausible can test, with the start of Lean and without the build of our worker.
"""

import argparse
import os
import re
from contextlib import closing
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from benchmarks.lean_statements import open_lake
from tracker.lean.elaborated import worker as worker_module
from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.worker import Worker
from tracker.lean.programs import program_command
from tracker.witness.derived.examine import examine
from tracker.witness.theories import THEORIES

MUTANTS = Template("""
import Lean
open Lean Meta

partial def mutant (statement : Expr) : MetaM (Option Expr) := do
  let .forallE name type body info := statement | return none
  if type == .sort 1 then return ← mutant (body.instantiate1 (mkConst ``Nat))
  if info.isInstImplicit then
    let some found ← synthInstance? type | return none
    return ← mutant (body.instantiate1 found)
  if !body.hasLooseBVars && (← isProp type) then return some body
  withLocalDeclD name type fun bound => do
    (← mutant (body.instantiate1 bound)).mapM (mkForallFVars #[bound] ·)

run_meta do
  let env ← getEnv
  let modules := (env.header.moduleNames.zip env.header.moduleData).filter fun (name, _) =>
    [$prefixes].any (Name.isPrefixOf · name)
  let theorems := (modules.flatMap (·.2.constants)).filter fun info =>
    info matches .thmInfo _ && !info.name.isInternalDetail
  let mut count := 0
  for info in theorems.qsort (·.name.hash < ·.name.hash) do
    if count == $sample then break
    if (← findDeclarationRangesCore? info.name).isNone then continue
    let some type ← mutant (info.instantiateTypeLevelParams (info.levelParams.map fun _ => 0)) | continue
    let name := Name.mkSimple s!"claim{count}"
    addDecl (.thmDecl { name, levelParams := [], type, value := ← mkSorry type false })
    IO.println s!"{name} {info.name}"
    count := count + 1
""")


def cpu_seconds():
    return sum(os.times()[:4])


def run_lean(lake, module, text, *options):
    (source := lake.folder / f"{module}.lean").write_text(text, encoding="utf-8")
    return "".join(lake.tool("lean", f"--root={lake.folder}", *options, str(source))[1])


def with_plausible(lake, names):
    """Those that it can test, and those that it refutes."""
    tactic = "plausible (config := { randomSeed := some 0 })"
    examples = "".join(f"example : type_of% @{name} := by {tactic}\n" for name in names)
    printed = run_lean(lake, "Tested", f"import Plausible import Mutants\n{examples}")
    errors = re.findall(r"(?s)Tested\.lean:(\d+):\d+: error(.*?)(?=Tested\.lean:|$)", printed)
    failed = {names[int(line) - 2]: "counter-example" in text for line, text in errors}
    return [name for name in names if failed.get(name, True)], {name for name in failed if failed[name]}


def with_witnesses(lake, names):
    with closing(Worker(lake)) as worker:
        statements = list(lower(worker, {"Mutants": names}, Lesson(THEORIES.vocabulary(), ["Mutants"])))
    return {it.name for it in statements if examine(it, THEORIES, {}).outcome == "refuted"}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("plausible", type=Path)
    parser.add_argument("prefixes", nargs="+")
    parser.add_argument("--sample", type=int, default=100)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        lake = open_lake(folder)
        lake.environment["LEAN_PATH"] += f"{os.pathsep}{options.plausible / '.lake/build/lib/lean'}"
        program_command(lake, worker_module.SOURCE)
        text = MUTANTS.substitute(
            prefixes=", ".join(f"`{it}" for it in options.prefixes), sample=options.sample
        )
        printed = run_lean(lake, "Mutants", text, "-o", f"{folder}/Mutants.olean")
        origins = dict(re.findall(r"(claim\d+) (\S+)", printed))
        if not origins:
            raise SystemExit(printed)
        testable, _ = with_plausible(lake, list(origins))
        start = cpu_seconds()
        _, theirs = with_plausible(lake, testable)
        middle = cpu_seconds()
        ours = with_witnesses(lake, testable)
        end = cpu_seconds()
    print(f"Plausible can test {len(testable)} of {len(origins)}")
    print(f"Plausible refutes {len(theirs)} in {middle - start:.1f} s of CPU")
    print(f"derived witnesses refute {len(ours)} in {end - middle:.1f} s of CPU")
    print("only Plausible:", *sorted(origins[name] for name in theirs - ours))
    print("only derived witnesses:", *sorted(origins[name] for name in ours - theirs))


if __name__ == "__main__":
    main()
