"""One witness, loaded for each kind of run, and a single call of it."""

import json
import random
import sys
import zlib
from collections.abc import Callable, Container
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from hypothesis.errors import UnsatisfiedAssumption

from tracker.witness.errors import WitnessError
from tracker.witness.numbers.libraries import seed_numpy
from tracker.witness.numbers.real import Real, Undecided, precision, state
from tracker.witness.search.choices import Choice, Filler, Rejected, Trial
from tracker.witness.search.trials import ClaimId
from tracker.witness.written.backend import Backend
from tracker.witness.written.claims import Excluded, Run
from tracker.witness.written.definition import Case, case, definition_at
from tracker.witness.written.discover import Found
from tracker.witness.written.domains import Domains, fresh
from tracker.witness.written.precise.loader import Loader, TooManySteps
from tracker.witness.written.strategies import StrategyChooser

Mode = Literal["float", "tolerant"] | int  # an integer is a number of digits

ASSUME = "assume(...)"  # the name of a premise that is stated in Hypothesis's way


def trial_from_token(text: str) -> Trial | None:
    if not text.startswith("["):
        return None
    with suppress(ValueError):
        pin, *plan = json.loads(text)
        if isinstance(pin, int | None) and all(isinstance(it, int | float) and it == it for it in plan):
            return Trial(tuple(plan), pin)
    raise WitnessError("--case is cut or mistyped; copy the whole command that replays the case")


@dataclass(slots=True)
class Call:
    trial: Trial
    run: Run
    choices: list[Choice]
    inputs: dict[str, Any] = field(default_factory=dict)
    error: BaseException | None = None  # but a premise that fails is no error
    excluded: bool = False
    repeated: bool = False  # the input was known, so the function was not called
    seed: int = 0
    steps: int = 0


class Version:
    """The witness's file, imported in one mode."""

    def __init__(self, root: Path, found: Found, mode: Mode, given: str) -> None:
        self.loader = Loader(root / found.file, root, "precise" if isinstance(mode, int) else mode)
        random.seed(0)
        state.clear()
        with precision(mode if isinstance(mode, int) else None):
            definition = definition_at(vars(self.loader.load()), found.line, found.end_line)
            self.function = definition.function
            self.domains = Domains(definition, self._evaluate(given) if given else None)
        self.loose = state.leaked

    def _evaluate(self, given: str) -> Case:
        try:
            names = {"__case__": case, "inf": float("inf")}
            return self.loader.evaluate(f"__case__({given})", names)  # type: ignore[no-any-return]
        except (SyntaxError, NameError, TypeError) as error:
            raise WitnessError(f'--case takes inputs such as "n=1, x=0.5" ({error})') from None


class LoadedWitness:
    def __init__(self, root: Path, found: Found, given: str = "") -> None:
        self.root = root
        self.found = found
        self.given = given
        self.work = 0.0  # counted, not timed, so that a search is repeatable; about microseconds
        self.announce: Callable[[Call], None] | None = None  # told of each input before the function is
        self._backend = Backend()
        self.floats = Version(root, found, "float", given)
        self._versions: dict[Mode, Version | BaseException] = {"float": self.floats}

    def call(
        self,
        mode: Mode,
        trial: Trial,
        filler: Filler,
        *,
        dropped: Container[str] = (),
        last: str | None = None,
        known: Container[Trial] = (),
        steps: int = sys.maxsize,
        seed: int | None = None,
        instead: dict[int, Real] | None = None,
        retries: bool = True,
        keep_inputs: bool = False,
    ) -> Call:
        """What the witness raises is recorded."""
        chooser = StrategyChooser(trial.plan, filler, self._backend, retries=retries, instead=instead)
        call = Call(trial, Run(dropped, last), chooser.choices)
        version = self._version(mode)
        if isinstance(version, BaseException):
            call.error = version
            return call
        version.loader.count_steps(steps)
        state.clear()
        state.operations, state.loose = 0, version.loose
        with precision(mode) if isinstance(mode, int) else nullcontext():
            try:
                call.inputs = version.domains.draw(chooser, trial.pin)
                call.trial = Trial(tuple([choice.value for choice in chooser.choices]), trial.pin)
                call.repeated = call.trial in known and not version.domains.interactive
                if not call.repeated:
                    self._run(version, call, seed, fresh(call.inputs) if keep_inputs else call.inputs)
            except Excluded:
                pass
            except UnsatisfiedAssumption:
                call.run.premises.append(ASSUME)
                call.run.failed.append(ASSUME)
                call.excluded = True
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                call.error = error
            finally:
                Run.current = state.divisors = None
        if any(name not in dropped for name in call.run.failed):
            call.excluded, call.error = True, None
        if call.error or version.domains.interactive:
            call.trial = Trial(tuple(choice.value for choice in chooser.choices), trial.pin)
        version.loose |= state.leaked
        call.steps = version.loader.steps
        self.work += 25 + 4 * len(call.choices) + 2 * len(call.run.claims) + chooser.work
        self.work += sum(
            _cost_of_length(lhs) + _cost_of_length(rhs) for _, _, lhs, rhs in call.run.claims[-2:]
        )
        self.work += 0.6 * call.steps + (1.5 if mode != 1000 else 2.5) * state.operations
        return call

    def names(self, mode: Mode) -> dict[int, str]:
        """The names that the witness's file gives to objects, by their identity."""
        version = self._version(mode)
        return (
            {id(it): name for name, it in vars(version.loader.load()).items()}
            if isinstance(version, Version)
            else {}
        )

    def claim_text(self, site: ClaimId) -> str:
        if isinstance(site, str):
            return site
        compiled = self.floats.loader.compiled.get(site[0])
        return (compiled and compiled.claims.get(site[1])) or f"the claim on line {site[1]}"

    @cached_property
    def own_lines(self) -> range:
        """Of the function, with its decorators."""
        spans = self.floats.loader.compiled[str(self.floats.loader.path)].witnesses
        return next((span for span in spans if self.found.line in span), range(0))

    @cached_property
    def literals(self) -> list[float]:
        """Its own first. Other witnesses have no say, since editing them does not run this one again."""
        compiled = self.floats.loader.compiled
        own = [it for line, it in compiled[str(self.floats.loader.path)].numbers if line in self.own_lines]
        shared = {
            number
            for file in compiled.values()
            for line, number in file.numbers
            if not any(line in span for span in file.witnesses)
        }
        return [*dict.fromkeys([*own, *sorted(shared)])][:40]

    def close(self) -> None:
        self._backend.close()
        for version in self._versions.values():
            if isinstance(version, Version):
                version.loader.close()

    def _version(self, mode: Mode) -> Version | BaseException:
        if mode not in self._versions:
            try:
                self._versions[mode] = Version(self.root, self.found, mode, self.given)
            except (Exception, Undecided, TooManySteps, Rejected) as error:
                self._versions[mode] = WitnessError(
                    f"importing the file raised {type(error).__name__}: {error}"
                )
        return self._versions[mode]

    def _run(self, version: Version, call: Call, seed: int | None, inputs: dict[str, Any]) -> None:
        if self.announce and seed is None:
            self.announce(call)
        libraries = version.loader.libraries
        if "random" in libraries or "numpy" in libraries:
            call.seed = zlib.crc32(_numbers_text(inputs).encode()) if seed is None else seed
            random.seed(call.seed)
            if "numpy" in libraries:
                seed_numpy(call.seed)
                self.work += 60
        Run.current, state.divisors = call.run, call.run.divisors
        returned = version.function(**inputs)
        if type(returned).__name__.startswith("bool"):
            raise WitnessError(
                "what a witness returns is ignored; state it with `holds`, `at_most` or `equal`"
            )


def _cost_of_length(side: Any) -> float:
    """Arithmetic on long integers takes time but no steps."""
    if type(side) not in (int, Fraction):
        return 0
    return float(side.numerator.bit_length() + side.denominator.bit_length()) ** 1.5 / 5000  # type: ignore[no-any-return]


def _numbers_text(inputs: dict[str, Any]) -> str:
    return repr(
        [hash(value) for value in inputs.values() if isinstance(value, int | float) and value == value]
    )
