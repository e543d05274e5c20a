"""Measures the source scanner against the `.ilean` files that Lean wrote for the same sources.

    python benchmarks/scanner_accuracy.py                   Init and Std of the toolchain on PATH
    python benchmarks/scanner_accuracy.py PROJECT LIBRARY   a library of a built Lake project

Add `-v` to list each disagreement.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tracker.cache import Cache
from tracker.files import digest
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile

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

    def constants(self, file: SourceFile) -> Iterator[tuple[str, str, list[int] | None, list[list[str]]]]:
        """The module and name of each constant that the file mentions, its definition, and its usages."""
        ilean = json.loads((self.built / file.file).with_suffix(".ilean").read_bytes())
        for key, entry in ilean["references"].items():
            if constant := json.loads(key).get("c"):
                yield constant["m"], _PRIVATE.sub("", constant["n"]), entry["definition"], entry["usages"]


def toolchain() -> Library:
    output = subprocess.run(["lean", "--print-prefix"], capture_output=True, text=True, check=True).stdout
    prefix = Path(output.strip())
    return Library(prefix / "src" / "lean", prefix / "lib" / "lean", ["Init", "Std"])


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


def measure_references(library: Library, index: SourceIndex) -> tuple[Share, Share]:
    """Written uses of one named declaration by another that we miss, and ours that are not written.

    Lean records no use through a macro, an instance or a section variable, so some of the latter are right.
    """
    missed, extra = Share(), Share()
    owners = {
        (module, name): d.name
        for module in index.files
        for d in index.declarations(module)
        if d.kind != "instance"
        for name in (d.name, *(f"{d.name}.{member}" for member in d.members))
    }
    for module, file in index.files.items():
        declarations = index.declarations(module)
        by_line = {row: d.name for d in declarations for row in range(d.start_line - 1, d.end_line)}
        theirs = {
            (by_line[usage[0]], owners[home, name])
            for home, name, _, usages in library.constants(file)
            for usage in usages
            if (home, name) in owners and by_line.get(usage[0], owners[home, name]) != owners[home, name]
        }
        ours = {
            (user.name, used.name)
            for user, places in zip(declarations, index.references(module), strict=True)
            for used in (index.declarations(home)[position] for home, position in places)
            if used.kind != "instance"
        }
        for edges, others, share in ((theirs, ours, missed), (ours, theirs, extra)):
            for edge in sorted(edges):
                share.count(edge in others, f"{file.file} {edge[0]} -> {edge[1]}")
    return missed, extra


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", nargs="?", type=Path)
    parser.add_argument("libraries", nargs="*")
    parser.add_argument("--references", action="store_true", help="measure likely references too")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    if options.project:
        library = Library(options.project, options.project / ".lake/build/lib/lean", options.libraries)
    else:
        library = toolchain()
    index = SourceIndex(list(library.files()), Cache(None))
    shares = dict(
        zip(
            ("declarations missed", "declarations invented"),
            measure_declarations(library, index),
            strict=True,
        )
    )
    if options.references:
        shares["references missed"], shares["references extra"] = measure_references(library, index)
    for title, share in shares.items():
        print(f"{title}: {len(share.wrong)} of {share.total} ({share.wrong_percent:.3f}%)")
        if options.verbose:
            print("".join(f"  {title.split()[1]} {what}\n" for what in share.wrong), end="")


if __name__ == "__main__":
    main()
