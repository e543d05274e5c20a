"""For tests of a project's own witnesses and helpers. These run in this process, with no time limit."""

import math
from pathlib import Path
from types import ModuleType

from tracker.store.cache import Cache
from tracker.toml_input import suggestion
from tracker.witness.errors import WitnessError
from tracker.witness.results import Result
from tracker.witness.written.discover import discover, project_root
from tracker.witness.written.examine import examine
from tracker.witness.written.precise.loader import Loader

__all__ = ["load", "run"]


def run(file: str | Path, function: str, case: str = "") -> Result:
    """The whole search of one witness, or only a `case` such as "n=1, x=0.5"."""
    path = Path(file).resolve()
    root = project_root(path) or path.parent
    witnesses = {found.name: found for found in discover(root, [path], Cache(None))[0]}
    if function not in witnesses:
        raise WitnessError(f"{file} has no witness `{function}`{suggestion(function, witnesses)}")
    *_, result = examine(root, witnesses[function], math.inf, case)
    return result


def load(file: str | Path) -> ModuleType:
    """A witness file or a helper, in floats, with its imports kept apart from other missions'."""
    path = Path(file).resolve(strict=True)
    return Loader(path, project_root(path) or path.parent, "float").load()
