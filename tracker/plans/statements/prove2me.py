"""Prove2me and Formalpedia: `Theorems/Thm_<slug>.lean` states what `Solutions/Sol_<slug>.lean` proves."""

import re
from sys import intern

from tracker.lean import names
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import ModuleSummary
from tracker.plans.statements.records import Catalogue, PosedStatement, Solution
from tracker.problems import problem

_STATEMENT = re.compile(r"(.+\.)?Theorems\.«?Thm_([^.]+?)»?")
_SOLUTION = re.compile(r"(.+\.)?Solutions\.«?Sol_([^.]+?)»?")
_SOLUTION_HEADER = re.compile(r"-- Prove2me \| solution \d+ for ([^\r\n]+)")
_FURTHER_SOLUTION = re.compile(r"_\d+$")
_HEADER_FIELD = re.compile(r"-- ?([a-z_]+) *:(.*)")

Slug = tuple[str, str]  # the modules' common prefix, and the name with `_` for `.`


def read_header(text: str) -> dict[str, str]:
    """The fields of the comment lines that open an exported file."""
    fields: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in text.lstrip().split("\n"):
        if not line.startswith("--"):
            break
        if found := _HEADER_FIELD.match(line):
            lines = fields.setdefault(found[1], [found[2].strip()])
        else:
            lines.append(line[2:].removeprefix("   "))
    return {key: "\n".join(value).strip() for key, value in fields.items()}


def add_prove2me(catalogue: Catalogue, sources: SourceIndex) -> None:
    stating, solving = _by_slug(sources, "Thm_", _STATEMENT), _by_slug(sources, "Sol_", _SOLUTION)
    # A folder of finished theorems may have these names by chance.
    has_holes = any(sources.summary(it).suspect for it in stating.values())
    if not (stating and (solving or has_holes)):
        return
    sources.load_all()
    by_slug: dict[Slug, str] = {}
    by_module: dict[str, str] = {}
    for slug, module in stating.items():
        if statement := _statement(sources, module, slug[1]):
            by_slug[slug] = by_module[module] = statement.key
            catalogue.statements[statement.key] = statement
        else:
            _warn(catalogue, sources, module, "no-statement", "this file states no theorem; add it")
    for (prefix, written), module in solving.items():
        readings = _readings(written, sources.summary(module))
        targets = tuple(dict.fromkeys(by_slug[prefix, it] for it in readings if (prefix, it) in by_slug))
        name = _solution_name(sources, module)
        if not targets:
            message = f"no statement goes with this solution; add Theorems/Thm_{readings[0] or written}.lean"
            _warn(catalogue, sources, module, "no-statement", message)
        elif not name:
            message = "this file proves no statement until it declares `theorem solution`"
            _warn(catalogue, sources, module, "no-solution", message)
        else:
            imported = (
                by_module.get(it) or by_module.get(prefix + it) for it in sources.summary(module).imports
            )
            imports = tuple(filter(None, imported))
            catalogue.solutions.append(
                Solution(key=intern(f"{module}:{name}"), module=module, targets=targets, imports=imports)
            )


def _readings(written: str, summary: ModuleSummary) -> tuple[str, str, str]:
    """The slugs that a solution may be meant for, the likeliest first: its header's, which may be empty."""
    header = _SOLUTION_HEADER.match(summary.comment)
    return _slug(header[1].strip()) if header else "", written, _FURTHER_SOLUTION.sub("", written)


def _by_slug(sources: SourceIndex, mark: str, pattern: re.Pattern[str]) -> dict[Slug, str]:
    found = (pattern.fullmatch(module) for module in sources.files if mark in module)
    return {(it[1] or "", it[2]): it[0] for it in found if it}


def _slug(name: str) -> str:
    return "_".join(names.parts(name))


def _statement(sources: SourceIndex, module: str, slug: str) -> PosedStatement | None:
    """The theorem that the file is named after, else its last: others are the preamble's."""
    theorems = [it for it in sources.declarations(module) if it.kind == "theorem"]
    if not theorems:
        return None
    chosen = next((it for it in theorems if _slug(it.name) == slug), theorems[-1])
    return PosedStatement(module, chosen.name, sources.files[module].file, chosen.line)


def _solution_name(sources: SourceIndex, module: str) -> str:
    found = [it.name for it in sources.declarations(module) if it.name.rpartition(".")[2] == "solution"]
    return min(found, key=len, default="")


def _warn(catalogue: Catalogue, sources: SourceIndex, module: str, code: str, message: str) -> None:
    file = sources.files[module].file
    catalogue.problems.append(problem(code, file, 1, message, evidence="source"))
