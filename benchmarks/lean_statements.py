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


def built_mathlib():
    """All of it, or else the modules that are built."""
    top = Path(os.environ["MATHLIB"], ".lake/build/lib/lean")
    files = top.glob("Mathlib.olean" if (top / "Mathlib.olean").is_file() else "Mathlib/**/*.olean")
    return sorted(".".join(file.relative_to(top).with_suffix("").parts) for file in files)


def _compile(worker, imports, statements, file):
    """Those that elaborate. A namespace that the imports lack is not opened."""
    openings = sorted({f"open {it}\n" for namespaces, _ in statements for it in namespaces})
    known = set(elaborating(worker, imports, [f"section\n{it}end\n" for it in openings]))
    texts = [
        f"namespace S{at}\nnoncomputable section\n"
        + "".join(f"open {it}\n" for it in namespaces if f"section\nopen {it}\nend\n" in known)
        + f"{text}\nend\nend S{at}\n"
        for at, (namespaces, text) in enumerate(statements)
    ]
    if not compiles(worker, Import.of(*imports), [STRICT, *elaborating(worker, imports, texts)], file):
        raise SystemExit("the statements elaborate one by one, but not together")


def lowered_statements(imports, statements, wanted, kept=None):
    """`statements` are pairs of the namespaces to open, and a text that ends with `theorem claim …`.

    Gives by position the `wanted` ones that elaborate. They are compiled only once for a `kept` folder.
    """
    with TemporaryDirectory() as temporary:
        file = Path(kept or temporary).resolve() / "Loose.lean"
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(Worker(open_lake(file.parent))) as worker:
            if not file.with_suffix(".olean").is_file():
                _compile(worker, imports, statements, file)
            text = file.read_text(encoding="utf-8")
            names = {f"S{at}.claim": at for at in wanted if f"\nnamespace S{at}\n" in text}
            found = lower(worker, {"Loose": list(names)}, Lesson(THEORIES.vocabulary(), ["Loose"]))
            return {names[it.name]: it for it in found}
