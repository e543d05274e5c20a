"""Elaborating loose statements, against the toolchain and the built Mathlib that `MATHLIB` names."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.lean.elaborated.lowering import Lesson, lower
from tracker.lean.elaborated.proving import accepts, compiles
from tracker.lean.elaborated.worker import Import, Worker
from tracker.lean.lake.run import Lake
from tracker.witness.theories import THEORIES


def open_lake(folder):
    """Of an empty project that sees the compiled files of Mathlib and its dependencies."""
    Path(folder, "lakefile.toml").write_text('name = "sweep"\n')
    lake, folders = Lake(Path(folder)), [Path(folder)]
    if mathlib := os.environ.get("MATHLIB"):
        packages = [Path(mathlib), *Path(mathlib).glob(".lake/packages/*"), *Path(mathlib).parent.iterdir()]
        folders += [it / ".lake/build/lib/lean" for it in dict.fromkeys(packages)]
    paths = [lake.environment["LEAN_PATH"], *(str(it) for it in folders if it.is_dir())]
    lake.environment["LEAN_PATH"] = os.pathsep.join(paths)
    return lake


# A name that the imports lack must be an error, and not become a variable.
STRICT = "set_option autoImplicit false\n"


def elaborating(worker, imports, texts):
    """Those of the texts in which Lean finds no error."""
    return [text for text in texts if accepts(worker, Import.of(*imports), STRICT + text)]


def lowered_statements(imports, statements):
    """`statements` are pairs of the namespaces to open, and a text that ends with `theorem claim …`.

    Gives by position those that elaborate. A namespace that the imports lack is not opened.
    """
    with TemporaryDirectory() as folder, closing(Worker(open_lake(folder))) as worker:
        openings = sorted({f"open {it}\n" for namespaces, _ in statements for it in namespaces})
        known = set(elaborating(worker, imports, [f"section\n{it}end\n" for it in openings]))
        texts = [
            f"namespace S{at}\nnoncomputable section\n"
            + "".join(f"open {it}\n" for it in namespaces if f"section\nopen {it}\nend\n" in known)
            + f"{text}\nend\nend S{at}\n"
            for at, (namespaces, text) in enumerate(statements)
        ]
        kept = elaborating(worker, imports, texts)
        if not compiles(worker, Import.of(*imports), [STRICT, *kept], Path(folder, "Loose.lean")):
            raise SystemExit("the statements elaborate one by one, but not together")
        names = {f"S{at}.claim": at for at, text in enumerate(texts) if text in kept}
        found = lower(worker, {"Loose": list(names)}, Lesson(THEORIES.vocabulary(), ["Loose"]))
        return {names[it.name]: it for it in found}
