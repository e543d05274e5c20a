"""The file that `obligations witness --new` writes."""

import json
import keyword
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing

from jinja2 import Template

from tracker.errors import InputError
from tracker.files import templates_dir, write_text
from tracker.lean.elaborated.lowering import Lesson, LoweringError, lower
from tracker.lean.elaborated.worker import Worker
from tracker.lean.lake.run import Lake, LakeError
from tracker.model import Declaration, Node
from tracker.witness.theories import THEORIES
from tracker.witness.transcript import RESERVED, Transcript, transcribe
from tracker.workspace import Workspace

_VALUES = {
    ("ℝ", "Real"): "st.floats(-100, 100)",
    ("ℝ≥0", "NNReal"): "st.floats(0, 100)",
    ("ℚ", "Rat"): "st.fractions(-100, 100)",
    ("ℕ", "Nat"): "range(100)",
    ("ℤ", "Int"): "range(-100, 101)",
    ("Bool",): "[False, True]",
}
_IMPORTED = (
    "st",
    "at_most",
    "equal",
    "holds",
    "less",
    "premise",
    "witness",
    "div",
    "exp",
    "log",
    "nat_sub",
    "sqrt",
)
_RELATION = re.compile("[≤<=≥>≠∣∈]")


def scaffold(workspace: Workspace, node: Node) -> tuple[str, bool]:
    """Writes a new file, never into one of the user's. Gives its path, and whether it was derived in full."""
    if node.witness.digest:
        raise InputError(
            f"{node.witness.file}:{node.witness.line}: `{node.full_id}` has a witness; add another beside it"
        )
    function = _identifier(node.id)
    path = workspace.project.missions_dir / node.mission / f"witness_{function.lower()[:80]}.py"
    file = workspace.project.relative(path)
    if path.exists() or path.is_symlink():
        raise InputError(f"{file}: exists already; rename it, or write the witness there")
    if not path.resolve().is_relative_to(workspace.project.root):
        raise InputError(f"{file}: lies outside the project; replace the link with a folder")
    declarations = [workspace.snapshot.declarations[key] for key in node.declarations]
    statements = [
        it.statement or workspace.declarations.statements.with_proof(it.key) or it.name for it in declarations
    ]
    binders = list(_binders(statements[0])) if statements else []
    derived = _derived(workspace, declarations)
    template = (
        templates_dir() / "witness" / ("derived.py.jinja" if derived else "witness.py.jinja")
    ).read_text(encoding="utf-8")
    text = Template(template, trim_blocks=True, keep_trailing_newline=True).render(
        quoted="\n\n".join(filter(None, [node.plan.statement.strip(), *statements]))
        .replace("\0", "")
        .splitlines(),
        node=json.dumps(node.id, ensure_ascii=False),
        function=function,
        derived=derived,
        inputs={
            _identifier(name): values
            for names, of in binders
            for types, values in _VALUES.items()
            if of in types
            for name in names
        },
        hypotheses=[
            json.dumps(of, ensure_ascii=False) for _, of in binders if _RELATION.search(of.replace("ℝ≥0", ""))
        ],
    )
    try:
        write_text(path, text)
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror}); check the folder") from None
    return file, bool(derived)


def _derived(workspace: Workspace, declarations: list[Declaration]) -> Transcript | None:
    """Of the first statement, if it is built and all of it has a counterpart in Python."""
    statement = next((it for it in declarations if it.kind in ("theorem", "axiom")), None)
    if not (statement and statement.file and statement.evidence == "kernel"):
        return None
    try:
        lesson = Lesson(THEORIES.vocabulary(), list(workspace.sources.files), workspace.layout.name)
        with closing(Worker(Lake(workspace.project.lean_root))) as worker:
            lowered = next(lower(worker, {statement.module: [statement.name]}, lesson))
    except (InputError, LakeError, LoweringError):
        return None
    return transcribe(lowered, _identifier)


def _binders(statement: str) -> Iterator[tuple[list[str], str]]:
    """The names and type of each bracket before the colon."""
    depth = start = 0
    for position, character in enumerate(statement):
        if character in "({[⦃":
            start, depth = start if depth else position + 1, depth + 1
        elif character in ")}]⦄":
            depth -= 1
            names, colon, of = statement[start:position].partition(":")
            if colon and not depth:
                yield names.split(), " ".join(of.split())
        elif character == ":" and not depth:
            return


def _identifier(name: str) -> str:
    letters = "".join(it if f"x{it}".isidentifier() else "_" for it in unicodedata.normalize("NFKC", name))
    letters = letters if letters.isidentifier() else f"node_{letters}"
    taken = keyword.iskeyword(letters) or letters in _IMPORTED or letters in RESERVED
    return f"{letters}_" if taken else letters
