"""From what `@witness` was given to the inputs of one call."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

from hypothesis.strategies import SearchStrategy

from tracker.toml_input import suggestion
from tracker.witness.errors import WitnessError
from tracker.witness.numbers import libraries
from tracker.witness.numbers.real import Real, exactly, state
from tracker.witness.search.choices import Rejected
from tracker.witness.written.definition import Case, Definition
from tracker.witness.written.strategies import StrategyChooser, is_interactive

_MAX_LISTED = 10**6

Source = Callable[[StrategyChooser, dict[str, Any]], Any]  # draws one input, given the earlier ones


class Domains:
    def __init__(self, definition: Definition, given: Case | None) -> None:
        """A `given` case takes the place of the pinned ones."""
        function = definition.function
        if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
            raise WitnessError("a witness is a plain function; remove `async` and `yield`")
        parameters = inspect.signature(function).parameters
        domains = dict(definition.keywords)
        self.effort = 1 if "effort" in parameters else domains.pop("effort", 1)
        if not (hasattr(self.effort, "__float__") and 0 < self.effort <= 1000):
            raise WitnessError("`effort` is a number above 0 and at most 1000")
        self.stand_in = "" if "stand_in" in parameters else domains.pop("stand_in", "")
        if not isinstance(self.stand_in, str):
            raise WitnessError("`stand_in` is a text that says what is tested in the statement's place")
        cases = [given] if given else definition.cases
        if not all(isinstance(it, Case) for it in cases):
            raise WitnessError("after the node's id come only `case(...)` and `parameter=values`")
        self.pins: list[dict[str, Any]] = [it.inputs for it in cases]
        self._order = {name: position for position, name in enumerate(parameters)}
        if not any(it.kind is it.VAR_KEYWORD for it in parameters.values()):
            for name in (name for some in (domains, *self.pins) for name in some if name not in parameters):
                raise WitnessError(f"`{name}` is no parameter of the function{suggestion(name, parameters)}")
        required = [name for name, it in parameters.items() if it.default is it.empty and "*" not in str(it)]
        undrawn = [name for name in required if name not in domains]
        for name in undrawn:
            if not (self.pins and all(name in pin for pin in self.pins)):
                raise WitnessError(
                    f"`{name}` has no values; add `{name}=` with a strategy, a range or a list"
                )
        self.only_pinned = bool(undrawn or (self.pins and not domains))
        self.listed = True  # so far, every value came from a range or a list
        self.interactive = any(
            isinstance(it, SearchStrategy) and is_interactive(it) for it in domains.values()
        )
        self._sources: dict[str, Source] = {}
        for name, domain in domains.items():
            self._sources[name] = _source(name, domain, [*self._sources, *undrawn])

    def draw(self, chooser: StrategyChooser, pin: int | None) -> dict[str, Any]:
        inputs = {} if pin is None else {name: fresh(it) for name, it in self.pins[pin].items()}
        for name, source in self._sources.items():
            if name not in inputs:
                value = source(chooser, inputs)
                inputs[name] = fresh(value) if state.precise else value
        self.listed &= not chooser.used_strategy
        return (
            inputs if pin is None else dict(sorted(inputs.items(), key=lambda it: self._order.get(it[0], 0)))
        )


class Draws(list[Any]):
    """What `st.data()` gives. It lists what was drawn."""

    def __init__(self, chooser: StrategyChooser) -> None:
        self._chooser = chooser

    def draw(self, strategy: SearchStrategy[Any], label: object = None) -> Any:
        self._chooser.work += 80
        self.append(self._chooser.draw(strategy))
        return fresh(self[-1])


def fresh(value: Any) -> Any:
    """A copy that the witness may change, at the precision of the run."""
    kind = type(value)
    if kind in (list, tuple, set, frozenset):
        return kind(map(fresh, value))
    if kind is dict:
        return {key: fresh(part) for key, part in value.items()}
    if libraries.is_numpy_array(value):
        is_rounded = state.precise and libraries.holds(value, "f")
        return libraries.entrywise(exactly)(value) if is_rounded else value.copy()
    if kind not in (int, float, Real) and isinstance(value, Integral):
        return libraries.as_python(value)  # NumPy's integers wrap around
    return exactly(value) if state.precise else value


def _source(name: str, domain: Any, earlier: list[str], *, is_dependent: bool = False) -> Source:
    if isinstance(domain, SearchStrategy):
        if not is_dependent and is_interactive(domain):  # too slow a test to make at each draw
            return lambda chooser, _: Draws(chooser)
        return lambda chooser, _: chooser.draw(domain)
    if isinstance(domain, range):
        return lambda chooser, _: _from_range(chooser, domain)
    if isinstance(domain, Iterable) and not isinstance(domain, str | bytes | Mapping):
        values = sorted(domain, key=repr) if isinstance(domain, set | frozenset) else _listed(name, domain)
        return lambda chooser, _: _from_list(chooser, values)
    if inspect.isfunction(domain) and not domain.__module__.startswith(("hypothesis", "tracker")):
        return _dependent(name, domain, earlier)
    hint = "call it" if callable(domain) else f"write `{name}=[...]` for one value"
    raise WitnessError(
        f"`{name}` needs a strategy, a range or a list, but got a {type(domain).__name__}; {hint}"
    )


def _dependent(name: str, function: Callable[..., Any], earlier: list[str]) -> Source:
    needs = list(inspect.signature(function).parameters)
    for other in needs:
        if other not in earlier:
            raise WitnessError(f"the values of `{name}` depend on `{other}`, which is no earlier input")

    def draw(chooser: StrategyChooser, inputs: dict[str, Any]) -> Any:
        domain = function(*(inputs[other] for other in needs))
        chooser.work += 80 if type(domain).__module__.startswith("hypothesis") else 10
        return _source(name, domain, [], is_dependent=True)(chooser, inputs)

    return draw


def _listed(name: str, domain: Iterable[Any]) -> list[Any]:
    values = list(islice(domain, _MAX_LISTED + 1))
    if len(values) > _MAX_LISTED:
        raise WitnessError(f"`{name}` lists more than {_MAX_LISTED:,} values; use a range or a strategy")
    return values


def _from_range(chooser: StrategyChooser, values: range) -> int:
    """The choice is the value itself where it can be, so that 0 and the literals of the source are tried."""
    if not values:
        raise Rejected
    if values.step == 1:
        return int(chooser.draw_integer(values[0], values[-1]))
    return values[int(chooser.draw_integer(0, (values[-1] - values[0]) // values.step))]


def _from_list(chooser: StrategyChooser, values: Sequence[Any]) -> Any:
    if not values:
        raise Rejected
    return fresh(values[chooser.draw_integer(0, len(values) - 1)])
