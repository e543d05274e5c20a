"""The list of declarations. There may be a quarter of a million, so lines are written as they come."""

import sys
from collections.abc import Iterable

import msgspec

from tracker.lean.elaborated.signatures import Signatures
from tracker.model import Declaration
from tracker.reports.console import STATUS_STYLES, console, place, printable


def print_declarations(declarations: Iterable[Declaration]) -> None:
    """Status, evidence, name and place, one declaration a line so that `grep` serves."""
    out = console()
    with out.capture() as capture:
        for status, style in STATUS_STYLES.items():
            out.print(f"{status:<11}", style=style)
    labels = dict(zip(STATUS_STYLES, capture.get().split("\n"), strict=False))
    for it in declarations:
        print(labels[it.status], printable(f"{it.evidence:<6} {it.name}  {place(it.file, it.line)}"))


def print_json_lines(declarations: Iterable[Declaration], signatures: Signatures) -> None:
    for it in declarations:
        row = {
            "name": it.name,
            "module": it.module,
            "file": it.file,
            "line": it.line,
            "kind": it.kind,
            "status": it.status,
            "evidence": it.evidence,
            "axioms": it.axioms,
            "signature": signatures.signature(it) or None,
        }
        sys.stdout.buffer.write(msgspec.json.encode(row) + b"\n")
