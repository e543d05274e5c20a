"""Measures the source scanner against the `.ilean` files that Lean wrote for the same sources.

    python benchmarks/scanner_accuracy.py                         Init and Std of the toolchain on PATH
    python benchmarks/scanner_accuracy.py --references Std        Std alone, with its references
    python benchmarks/scanner_accuracy.py --project DIR LIBRARY   a library of a built Lake project

Add `-v` to list each disagreement.
"""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tracker.files import digest
from tracker.graphs import reachable
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import Place, SourceFile
from tracker.store.cache import Cache

_PRIVATE = re.compile(r"^_private\..*?\.0\.")
# Lean's position of a name, and the word before it, say what is a written theorem or def.
_KEYWORD_BEFORE = re.compile(r"(?<![\w.`])(?:theorem|lemma|def|abbrev)\s+\Z")


@dataclass
class Share:
    total: int = 0
    wrong: list[str] = field(default_factory=list)

    def count(self, right: bool, what: str) -> None:
        self.total += 1
        if not right:
            self.wrong.append(what)

    @property
    def wrong_percent(self) -> float:
        return 100 * len(self.wrong) / self.total


@dataclass
class Library:
    sources: Path
    built: Path
    roots: list[str]

    def files(self) -> Iterator[SourceFile]:
        for root in self.roots:
            for path in sorted([*self.sources.glob(f"{root}.lean"), *(self.sources / root).rglob("*.lean")]):
                relative, content = path.relative_to(self.sources), path.read_bytes()
                if (self.built / relative).with_suffix(".ilean").exists():
                    module = ".".join(relative.with_suffix("").parts)
                    yield SourceFile(module, relative.as_posix(), content, digest(content))

    def constants(self, file: SourceFile) -> Iterator[tuple[str, str, list[int] | None, list[list[int]]]]:
        """The module and name of each constant that the file mentions, its definition, and its usages."""
        ilean = json.loads((self.built / file.file).with_suffix(".ilean").read_bytes())
        for key, entry in ilean["references"].items():
            if constant := json.loads(key).get("c"):
                yield constant["m"], _PRIVATE.sub("", constant["n"]), entry["definition"], entry["usages"]


def toolchain(*roots: str) -> Library:
    output = subprocess.run(["lean", "--print-prefix"], capture_output=True, text=True, check=True).stdout
    prefix = Path(output.strip())
    return Library(prefix / "src" / "lean", prefix / "lib" / "lean", list(roots))


def measure_declarations(library: Library, index: SourceIndex) -> tuple[Share, Share]:
    """Lean's written theorems and defs that we miss, and our named declarations that Lean lacks."""
    missed, invented = Share(), Share()
    for module, file in index.files.items():
        lines = index.text(module).split("\n")
        ours = {(d.name, d.line) for d in index.declarations(module) if not (d.anonymous or d.wanted)}
        defined = set()
        for _, name, place, _ in library.constants(file):
            if place:
                row, column = place[:2]
                defined.add((name, row + 1))
                before = lines[row].encode("utf-16-le")[: 2 * column].decode("utf-16-le")
                if (
                    _KEYWORD_BEFORE.search(before if before.strip() else f"{lines[row - 1]} ")
                    and "✝" not in name
                ):
                    missed.count((name, row + 1) in ours, f"{file.file}:{row + 1} {name}")
        for name, line in ours:
            invented.count((name, line) in defined, f"{file.file}:{line} {name}")
    return missed, invented


def measure_references(library: Library, index: SourceIndex) -> dict[str, Share]:
    """Compares edges between declarations other than instances, whose uses Lean does not record.

    Nor does it record a use through a macro or a section variable, so some of our extra edges are right.
    One that is `unreached` is not even an indirect use, and so could make a status wrong.
    """
    theirs, missed, extra, unreached = _written_uses(library, index), Share(), Share(), Share()
    for module, file in index.files.items():
        for position, places in enumerate(index.references.likely(module)):
            user, written = index.declarations(module)[position], theirs[module, position]
            ours = {it for it in places if index.declarations(it[0])[it[1]].kind != "instance"}
            reached = written if ours <= written else set(reachable(written, theirs.__getitem__))
            for edges, right, share in (
                (written, ours, missed),
                (ours, written, extra),
                (ours, reached, unreached),
            ):
                for home, at in sorted(edges):
                    share.count(
                        (home, at) in right, f"{file.file} {user.name} -> {index.declarations(home)[at].name}"
                    )
    return {"references missed": missed, "references extra": extra, "references unreached": unreached}


def _written_uses(library: Library, index: SourceIndex) -> dict[Place, set[Place]]:
    """Those after a declaration's name: an attribute is no use."""
    owners = {
        (module, name): (module, position)
        for module in index.files
        for position, d in enumerate(index.declarations(module))
        if d.kind != "instance"
        for name in (d.name, *(f"{d.name}.{member}" for member in d.members))
    }
    uses: dict[Place, set[Place]] = defaultdict(set)
    for module, file in index.files.items():
        declarations = index.declarations(module)
        by_row = {row: at for at, d in enumerate(declarations) for row in range(d.line - 1, d.end_line)}
        for home, name, _, usages in library.constants(file):
            for row, column, *_ in usages if (home, name) in owners else ():
                at = by_row.get(row)
                if at is not None and (row + 1, column) > (declarations[at].line, declarations[at].column):
                    uses[module, at] |= {owners[home, name]} - {(module, at)}
    return uses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--project", type=Path, help="a built Lake project; by default the toolchain")
    parser.add_argument("libraries", nargs="*")
    parser.add_argument("--references", action="store_true", help="measure likely references too")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    if options.project:
        library = Library(options.project, options.project / ".lake/build/lib/lean", options.libraries)
    else:
        library = toolchain(*options.libraries or ("Init", "Std"))
    index = SourceIndex(list(library.files()), Cache(None))
    shares = dict(
        zip(
            ("declarations missed", "declarations invented"),
            measure_declarations(library, index),
            strict=True,
        )
    )
    if options.references:
        shares |= measure_references(library, index)
    for title, share in shares.items():
        print(f"{title}: {len(share.wrong)} of {share.total} ({share.wrong_percent:.3f}%)")
        if options.verbose:
            print("".join(f"  {title.split()[1]} {what}\n" for what in share.wrong), end="")


if __name__ == "__main__":
    main()
