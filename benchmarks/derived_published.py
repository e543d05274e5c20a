"""Derives witnesses from the statements of a git repository, or from those that its history repaired.

    MATHLIB=path python -m benchmarks.derived_published miniF2F-lean4 MiniF2F/Test
    MATHLIB=path python -m benchmarks.derived_published PutnamBench lean4/src --repairs

Each statement is elaborated alone, with the definitions of its own file. It need not build with this Lean.
A repair is a change to a statement in a small commit whose message speaks of a fault. Not each was false.
"""

import argparse
import os
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from benchmarks.derived_sweep import examined
from benchmarks.lean_statements import built_mathlib, lowered_statements
from tracker.lean.source.scan.declarations import scan
from tracker.lean.source.scan.lexer import Lexed
from tracker.lean.source.scan.texts import declaration_text

FAULT = re.compile(r"fix|correct|false|typo|misform|wrong|counterexample|repair", re.IGNORECASE)
MOST_FILES = 20
# PutnamBench keeps each answer in a comment under a `sorry`.
ANSWER = re.compile(r"(_solution\b(?:(?!:=).)*:=)\s*sorry\s*--(.*?)\n", re.DOTALL)


def git(repository, *arguments):
    command = ["git", "-C", repository, *arguments]
    return subprocess.run(command, capture_output=True, check=False).stdout.decode("utf-8", "replace")


def statements_in(text, marked):
    """By name: the namespaces that the file opens, and the statement after the definitions that it needs."""
    text = ANSWER.sub(r"\1\2\n", text)
    lexed, definitions, found = Lexed(text), {}, {}
    opened = [word for line in re.findall(r"^open +(.*)", lexed.code, re.MULTILINE) for word in line.split()]
    opened = tuple(it for it in dict.fromkeys(opened) if re.fullmatch(r"[A-Z][\w.]*", it))
    for it in scan(text).declarations:
        own = declaration_text(lexed, (it.start, it.keyword, it.end), it.kind)
        if it.kind in ("def", "structure") and (words := own.statement.split())[1:]:
            definitions[words[1]] = text[it.keyword : it.end]
        elif it.kind == "theorem" and marked in text[it.start : it.keyword]:
            parts = [re.sub(r"^\S+\s+[^\s:({\[]+", "theorem claim", own.statement) + " := sorry"]
            for name, definition in reversed(definitions.items()):
                if any(re.search(rf"(?<!\w){re.escape(name)}(?![\w'])", part) for part in parts):
                    parts.insert(0, definition)
            found[it.name] = opened, "\n".join(parts)
    return found


def current(repository, folder, marked):
    for file in git(repository, "ls-tree", "-r", "--name-only", "HEAD", folder).splitlines():
        if file.endswith(".lean"):
            for name, statement in statements_in(git(repository, "show", f"HEAD:{file}"), marked).items():
                yield name, [statement]


def repairs(repository, folder, marked):
    log = git(
        repository, "log", "--no-merges", "--format=%x00%h %s", "--name-only", "--diff-filter=M", "--", folder
    )
    for subject, *files in (it.split("\n") for it in log.split("\0")[1:]):
        files, commit = [it for it in files if it.endswith(".lean")], subject.split()[0]
        for file in files if FAULT.search(subject) and len(files) <= MOST_FILES else ():
            old, new = (
                statements_in(git(repository, "show", f"{it}:{file}"), marked)
                for it in (f"{commit}^", commit)
            )
            for name in old:
                if name in new and old[name][1].split() != new[name][1].split():
                    yield f"{name} {commit}", [old[name], new[name]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository")
    parser.add_argument("folder")
    parser.add_argument("--repairs", action="store_true", help="each repaired statement, before and after")
    parser.add_argument("--imports", nargs="*", help="in place of all that is built of Mathlib")
    parser.add_argument("--marked", default="", help="only theorems with this attribute, such as `blueprint`")
    parser.add_argument(
        "--kept", type=Path, help="a folder that keeps the compiled statements for the next run"
    )
    parser.add_argument("--only", default="", help="of those, only the names that this pattern finds")
    parser.add_argument("--effort", type=float, default=1, help="the share of the usual search")
    parser.add_argument("--sample", type=int, help="only so many, chosen with a fixed seed")
    parser.add_argument("--log", type=Path, default=os.devnull, help="gets a line for each result")
    options = parser.parse_args()
    entries = list(
        (repairs if options.repairs else current)(options.repository, options.folder, options.marked)
    )
    if options.sample is not None:
        entries = random.Random(0).sample(entries, min(options.sample, len(entries)))
    labels = ["before", "after"] if options.repairs else ["now"]
    statements = [it for _, versions in entries for it in versions]
    wanted = [at for at in range(len(statements)) if re.search(options.only, entries[at // len(labels)][0])]
    lowered = lowered_statements(options.imports or built_mathlib(), statements, wanted, options.kept)
    outcomes, blockers = {label: Counter() for label in labels}, Counter()
    with options.log.open("w", encoding="utf-8", buffering=1) as log:
        for at, statement in sorted(lowered.items()):
            (name, _), label = entries[at // len(labels)], labels[at % len(labels)]
            result = examined(statement, effort=options.effort, premises=False)
            outcomes[label][result.outcome] += 1
            blockers[result.blocker] += bool(result.blocker)
            print(label, result.outcome, name, result.message, file=log)
            if result.outcome == "refuted":
                print(f"refuted {label}: {name}: {result.message}")
    for label, counts in outcomes.items():
        tally = ", ".join(f"{count:,} {it}" for it, count in counts.most_common())
        print(f"{label}: {counts.total():,} of {len(wanted) // len(labels):,} elaborate: {tally}")
    print("most blocked by:", ", ".join(f"{it} ({count})" for it, count in (+blockers).most_common(15)))


if __name__ == "__main__":
    main()
