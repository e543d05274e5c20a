"""Importing a witness file and its helpers, apart from every other mission's and without bytecode on disk."""

import builtins
import sys
from collections.abc import Sequence
from itertools import chain, count, repeat
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from tracker.files import read_text
from tracker.witness.written.imports import find_module, find_on_path, submodule
from tracker.witness.written.precise import probes, shims
from tracker.witness.written.precise.rewrite import Compiled, Variant, compile_text
from tracker.witness.written.strategies import STRATEGIES

_SERIAL = count(1)
_HOOKS: dict[Variant, dict[str, Any]] = {
    "float": {"__probe__": probes.Probe},
    "precise": {
        "__probe__": probes.PreciseProbe,
        "__literal__": probes.literal,
        "__divide__": probes.divide,
        "__divisor__": probes.divisor,
        "__power__": probes.power,
        "__exponent__": probes.exponent,
        "__leaked__": probes.leaked,
        "__printed__": probes.printed,
        "float": shims.Float,
        "pow": probes.power,
    },
    "tolerant": {
        "__probe__": probes.TolerantProbe,
        "__sum__": probes.tolerant_sum,
        "__difference__": probes.tolerant_difference,
    },
}


class TooManySteps(BaseException):
    """Ends a call that has passed its limit of loops and calls."""


def _too_many_steps() -> NoReturn:
    raise TooManySteps


class Loader:
    """One copy of a witness file and all that it imports from the project, compiled for one kind of run."""

    def __init__(self, path: Path, root: Path, variant: Variant) -> None:
        self.path = path
        self.root = root
        self.variant = variant
        self.modules: dict[Path, ModuleType] = {}
        self.compiled: dict[str, Compiled] = {}
        self.builtins = vars(builtins) | _HOOKS[variant]
        self.builtins |= {"__import__": self._import, "__claimed__": probes.Claimed}
        self.libraries: set[str] = set()  # the installed packages that were imported
        self.count_steps()

    def count_steps(self, limit: int = sys.maxsize) -> None:
        self._limit, self._left = limit, repeat(True, limit)
        self.builtins["__tick__"] = chain(self._left, iter(_too_many_steps, None)).__next__

    @property
    def steps(self) -> int:
        return self._limit - self._left.__length_hint__()

    def load(self) -> ModuleType:
        return self._module(self.path)

    def evaluate(self, expression: str, extra: dict[str, Any]) -> Any:
        """An expression, in the namespace of the witness file."""
        code = compile_text(expression, "--case", self.variant, "eval").code
        return eval(code, vars(self.load()) | extra)

    def close(self) -> None:
        for module in self.modules.values():
            sys.modules.pop(module.__name__, None)

    def _module(self, path: Path) -> ModuleType:
        if path.is_dir() and (path / "__init__.py").is_file():
            path /= "__init__.py"
        if path in self.modules:
            return self.modules[path]
        module = self.modules[path] = ModuleType(f"{path.stem}@{next(_SERIAL)}")
        sys.modules[module.__name__] = module  # `dataclasses` looks it up there
        vars(module).update(__builtins__=self.builtins, __file__=str(path))
        if path.is_file():
            text = read_text(path, path.relative_to(self.root).as_posix())
            try:
                self.compiled[str(path)] = compile_text(text, str(path), self.variant)
                exec(self.compiled[str(path)].code, vars(module))
            except BaseException:
                del self.modules[path], sys.modules[module.__name__]
                raise
        return module

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        importer = Path((globals or {}).get("__file__", self.path))
        paths = find_module(name, level, importer, self.path.parent, self.root)
        if not paths:
            if level:
                raise ModuleNotFoundError(f"No module named {'.' * level + name!r}")
            paths = find_on_path(name, self.root)
        if not paths:
            self.libraries.add(name.partition(".")[0])
            module = builtins.__import__(name, fromlist=fromlist or ())
            is_precise = self.variant == "precise"
            return shims.precise_module(module) if is_precise else shims.with_strategies(module, STRATEGIES)
        modules = [self._module(path) for path in paths]
        for parent, part, child in zip(modules, name.split(".")[1:], modules[1:], strict=False):
            vars(parent).setdefault(part, child)
        for member in fromlist or ():
            if not hasattr(modules[-1], member) and (path := submodule(paths[-1], member)):
                setattr(modules[-1], member, self._module(path))
        return modules[-1] if fromlist else modules[0]
