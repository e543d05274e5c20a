"""Four scripted provers fill the holes of one checkout at once, through `claim` and `verify --apply`.

python -m benchmarks.many_provers PROJECT [THEOREMS]

It takes the proofs out of seeded theorems in a copy of a built project, and the provers give them back.
Some go by way of a sketch, whose lemma becomes a task for any of them. One prover is killed in a `verify`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from datetime import datetime
from itertools import pairwise
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
import tomlkit

from benchmarks.prover_loop import HOLE, keys_of, ours, take_proofs
from benchmarks.timing import obligations
from tracker.lean.names import split_key
from tracker.lean.source.scan.declarations import scan
from tracker.project import CONFIG_FILE, Project, find_project
from tracker.repo.claim_file import ClaimFile
from tracker.workspace import Workspace

PROVERS = ("first", "second", "third", "killed")
SKETCH_EVERY = 4
PUBLIC_LEMMA_EVERY = 40  # for one of these, `verify` also compiles the module's importers
CLAIM_SECONDS = 120  # so short that the others soon take over from the one that is killed
LEMMA = re.compile(r"sketched_step_\d+$")
LEMMA_PROOF = " := Nat.add_comm _ _"


class Prover(NamedTuple):
    name: str
    project: Project
    proofs: dict[tuple[str, str], tuple[int, str]]  # by file and name: a number, and the proof

    @property
    def log(self) -> Path:
        return self.project.root.with_name(f"{self.name}.jsonl")

    def note(self, event: str, node: str, **more: Any) -> None:
        with self.log.open("a", encoding="utf-8") as file:
            print(
                json.dumps({"event": event, "node": node, "by": self.name, "at": time.time(), **more}),
                file=file,
            )

    def events(self) -> list[dict[str, Any]]:
        lines = self.log.read_text("utf-8").split("\n")[:-1] if self.log.exists() else []
        return list(map(json.loads, lines))

    def claim(self, *arguments: str, seconds: int = CLAIM_SECONDS) -> dict[str, Any] | None:
        options = ("--as", self.name, "--for", str(seconds), "--action", "prove", "--json")
        answer = json.loads(ours(self.project, "claim", *arguments, *options))
        if answer["task"]:
            self.note("renewed" if arguments else "claimed", answer["task"]["node"], until=answer["until"])
        return answer["task"]

    def work(self) -> None:
        """Until no task is left. One that another holds may yet come free, or bring a new one."""
        while True:
            may_come_free = self.is_any_task_in_work()  # asked first, since a claim may end in between
            if task := self.claim():
                self.prove(task)
            elif may_come_free or self.is_any_task_in_work():
                time.sleep(10)
            else:
                return

    def is_any_task_in_work(self) -> bool:
        claims = ClaimFile(self.project).read()
        return any(not claim.is_done and claim.until < time.time() + 2 * CLAIM_SECONDS for claim in claims)

    def prove(self, task: dict[str, Any]) -> None:
        node, name = task["node"], task["lean"][0]["name"]
        number, proof = (1, LEMMA_PROOF) if LEMMA.search(name) else self.proofs[task["file"], name]
        text = json.loads(ours(self.project, "problem", node, "--json"))["text"].removesuffix(f"{HOLE}\n")
        start = scan(text + HOLE).declarations[-1].start
        above, own = text[:start], text[start:]
        if (
            not number % SKETCH_EVERY
            and proof.lstrip().startswith(":=")
            and not above.rstrip().endswith(" in")
        ):
            private = "private " * bool(number % PUBLIC_LEMMA_EVERY)
            statement = f"(m : Nat) : m + {number} = {number} + m"
            lemma = f"{private}theorem sketched_step_{number} {statement}{HOLE}\n\n"
            sketched = proof.replace(":=", f":= have _step := @sketched_step_{number};", 1)
            if self.verify(task, above + lemma + own, sketched, "--sketch"):
                return
        if not self.verify(task, text, proof):
            self.claim(node, seconds=86_400)  # the others have no better proof

    def verify(self, task: dict[str, Any], text: str, proof: str, *options: str) -> bool:
        file = self.log.with_suffix(".lean")
        file.write_text(f"{text}{proof}\n", "utf-8")
        arguments = ("verify", task["node"], str(file), "--apply", "--json", *options)
        self.note("verifying", task["node"])
        command = obligations(self.project.root, self.project.cache_dir, *arguments)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            while True:
                try:
                    printed, complaint = process.communicate(timeout=CLAIM_SECONDS / 3)
                    break
                except subprocess.TimeoutExpired:
                    self.claim(task["node"])
        event = "refused" if process.returncode else "sketched" if options else "proved"
        self.note(event, task["node"], file=task["file"], proof=proof)
        reasons = json.loads(printed)["reasons"] if printed else complaint
        print(self.name, event, task["node"], reasons or "", flush=True)
        return not process.returncode


def hold_own_holes(project: Project) -> None:
    """The provers have no proofs of those."""
    tasks = json.loads(ours(project, "tasks", "--json"))["tasks"]
    rules = [{"name": task["node"], "hold": "the project's own"} for task in tasks]
    file = project.root / CONFIG_FILE
    file.parent.mkdir(exist_ok=True)
    config = tomlkit.parse(file.read_text("utf-8") if file.exists() else "")
    config["tasks"] = {"rule": rules}
    file.write_text(tomlkit.dumps(config), "utf-8")


def kill_in_mid_verify(prover: Prover, process: Process, after: int) -> None:
    """With SIGKILL, and its `verify` too. Only this prover's own processes are touched."""
    while process.is_alive() and sum(event["event"] == "verifying" for event in prover.events()) <= after:
        time.sleep(0.5)
    time.sleep(3)
    if process.is_alive():
        victim = psutil.Process(process.pid)
        victim.suspend()
        for doomed in (*victim.children(), victim):
            doomed.kill()
        print("killed a prover at", prover.events()[-1]["node"], flush=True)


def held_twice(events: list[dict[str, Any]]) -> list[str]:
    """The tasks that one prover was given before another's time was up. Times are given in whole seconds."""
    claims = sorted((it for it in events if "until" in it), key=lambda it: (it["node"], it["at"]))
    return [
        later["node"]
        for earlier, later in pairwise(claims)
        if earlier["node"] == later["node"]
        and earlier["by"] != later["by"]
        and later["at"] < datetime.fromisoformat(earlier["until"]).timestamp()
    ]


def main(original: Path, count: int) -> int:
    with TemporaryDirectory() as folder:
        root = shutil.copytree(original, Path(folder, "project"), symlinks=True)
        project = find_project(root, Path(folder, "cache"))
        hold_own_holes(project)
        chosen = take_proofs(project, count)
        targets = sorted({f"+{theorem.module}" for theorem in chosen})
        print(ours(project, "build", *targets), flush=True)
        keys, files = keys_of(project, chosen), Workspace(project).sources.files
        proofs = {
            (files[theorem.module].file, split_key(key)[1]): (number, theorem.proof)
            for number, (key, theorem) in enumerate(zip(keys, chosen, strict=True))
        }
        provers, started = [Prover(name, project, proofs) for name in PROVERS], time.monotonic()
        cpu_before = sum(os.times()[2:4])
        processes = [Process(target=prover.work) for prover in provers]
        for process in processes:
            process.start()
        kill_in_mid_verify(provers[-1], processes[-1], count // (2 * len(provers)))
        for process in processes:
            process.join()
        minutes, cpu_minutes = (time.monotonic() - started) / 60, (sum(os.times()[2:4]) - cpu_before) / 60

        events = [event for prover in provers for event in prover.events()]
        applied = [event for event in events if event["event"] in ("proved", "sketched")]
        lost = [it["node"] for it in applied if it["proof"] not in (root / it["file"]).read_text("utf-8")]
        builds = not subprocess.run(obligations(root, project.cache_dir, "build"), check=False).returncode
        declarations = Workspace(project).declarations
        unproved = [key for key in keys if not (it := declarations.verdict(key)) or it.status != "proved"]
        twice, codes = held_twice(events), [process.exitcode for process in processes]
    print(
        f"{minutes:.1f} minutes, {cpu_minutes:.1f} of CPU:", dict(Counter(event["event"] for event in events))
    )
    print(f"held twice: {twice}\nproofs lost: {lost}\nnot proved: {unproved}")
    print(f"builds: {builds}; the provers' exit codes: {codes}")
    return bool(twice or lost or unproved or not builds or any(codes[:-1]) or not codes[-1])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200))
