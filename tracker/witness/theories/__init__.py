"""What derived witnesses know of mathematics, one theory to a module.

Every module here that has a `theory` is found, so adding one changes no other file.
`derived/evaluate/theory.py` says what a theory can declare.
"""

from importlib import import_module
from pkgutil import iter_modules

from tracker.witness.derived.evaluate.theory import Theories

_MODULES = [import_module(f"{__name__}.{name}") for name in sorted(it.name for it in iter_modules(__path__))]

THEORIES = Theories([module.theory for module in _MODULES if hasattr(module, "theory")], reals="Real")
