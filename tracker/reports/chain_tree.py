"""The chains from a declaration down to its holes and axioms, drawn as one tree."""

from collections.abc import Mapping

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from tracker.analysis.status.chains import causes, is_cause, own_axioms
from tracker.model import Declaration, Status
from tracker.reports.console import brief, place, plain, plural, say, status_text

_CAUSES = 100
_STEPS = 6  # a longer run without a fork shows its ends only
_MAX_INDENT = 36


def print_chain(out: Console, declarations: Mapping[str, Declaration], key: str) -> None:
    """Each cause appears once, at the end of a shortest chain."""
    _print_tree(out, declarations, key, *causes(declarations, key))


def print_likely_chain(out: Console, declarations: Mapping[str, Declaration], key: str) -> None:
    """Under its own heading, to the further causes that only a guess from the source reaches."""
    guessing = {
        each: replace(declaration, rests_on=declaration.rests_on + declaration.may_rest_on)
        for each, declaration in declarations.items()
    }
    certain, (found, users) = set(causes(declarations, key)[0]), causes(guessing, key)
    if likely := [cause for cause in found if cause not in certain]:
        say(out, ("Likely rests on", "bold"), ("  by uses that are guessed from the source", "dim"))
        _print_tree(out, declarations, key, likely, users)
        out.print()


def _print_tree(
    out: Console, declarations: Mapping[str, Declaration], key: str, found: list[str], users: dict[str, str]
) -> None:
    below: dict[str, list[str]] = {key: []}
    for step in found[:_CAUSES]:
        drawn = step in below
        below.setdefault(step, [])
        while not drawn:
            drawn = users[step] in below
            below.setdefault(users[step], []).append(step)
            step = users[step]
    waiting = [(key, "", "")]
    while waiting:
        step, branch, stem = waiting.pop()
        run = [step]
        while len(below[run[-1]]) == 1 and (
            len(run) == 1 or not is_cause(declarations[run[-1]], declarations)
        ):
            run += below[run[-1]]
        if len(run) > _STEPS:
            _print_step(out, declarations, step, branch, f"{stem}│ ")
            out.print(Text(f"  {stem}⋮ {plural(len(run) - 2, 'step')} between", "dim"), soft_wrap=True)
            children = run[-1:]
        else:
            children = below[step]
            _print_step(out, declarations, step, branch, stem + ("│ " if children else "  "))
        stem = stem[-_MAX_INDENT:]
        waiting += [(child, f"{stem}└─ ", f"{stem}   ") for child in children[-1:]]
        waiting += [(child, f"{stem}├─ ", f"{stem}│  ") for child in reversed(children[:-1])]
    if len(found) > _CAUSES:
        say(out, (f"and {len(found) - _CAUSES:,} more holes or axioms, further down", "dim"), indent=2)


def _print_step(
    out: Console, declarations: Mapping[str, Declaration], key: str, branch: str, stem: str
) -> None:
    declaration = declarations[key]
    line = Text.assemble(
        (f"  {branch}", "dim"), plain(declaration.name), "  ", status_text(declaration.status)
    )
    where = place(declaration.file, declaration.line) or f"in {declaration.module}"
    notes = [f"axiom {axiom}" for axiom in own_axioms(declaration, declarations) if axiom != declaration.name]
    if declaration.status in (Status.BROKEN, Status.UNCHECKED) and is_cause(declaration, declarations):
        notes.append(brief(declaration.reason))
    if declaration.kind == "axiom":
        line.append(" (an axiom)")
    if line.cell_len + len(where) + 2 <= out.width:
        line.append_text(plain(f"  {where}", "dim"))
    else:
        notes.insert(0, where)
    out.print(line, soft_wrap=True)
    for note in notes:
        out.print(plain(f"  {stem}{note}", "dim"), soft_wrap=True)
