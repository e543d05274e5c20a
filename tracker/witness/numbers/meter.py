"""The fuel of one evaluation, and the ways in which it can end without a value."""

from flint import ctx

_QUICK_BITS = 160
_CAREFUL_BITS = 3340  # 1,000 digits


class NoValue(Exception):
    """The term's value is not known: a tie decides it, or it is too large."""


class OutOfFuel(Exception):
    pass


class Meter:
    __slots__ = (
        "blocker",
        "calls",
        "careful",
        "estimated",
        "fuel",
        "guessed",
        "meanings",
        "nesting",
        "sampled",
        "starved",
        "tied",
    )

    def __init__(self) -> None:
        self.fuel = 0  # in about microseconds
        self.careful = False  # whether to use 1,000 digits, and algebra on ties
        self.tied = False  # two reals were too close to tell apart
        self.guessed = False  # a value was taken from samples, so nothing is certain
        self.estimated = False  # the same for a limit, which may also be a little off
        self.sampled = False  # a quantifier was tried at some values only
        self.starved = False  # with more fuel, a finite range would have been tried in full
        self.blocker = ""  # the first constant without a value that was reached
        self.meanings: set[str] = set()  # those of the project that were used
        self.nesting = 0  # of sampled quantifiers
        self.calls: dict[object, object] = {}  # the results of recursive definitions

    def start(self, fuel: int, *, careful: bool = False) -> None:
        self.fuel, self.careful, self.nesting, self.blocker = fuel, careful, 0, ""
        self.tied = self.guessed = self.estimated = self.sampled = self.starved = False
        self.meanings, self.calls = set(), {}
        ctx.prec = _CAREFUL_BITS if careful else _QUICK_BITS


meter = Meter()


class HalfTheFuel:
    """Inside `with`, only half of what is left can be spent. A class, since a generator takes longer."""

    __slots__ = ("_kept",)

    def __enter__(self) -> None:
        self._kept = meter.fuel // 2
        meter.fuel -= self._kept

    def __exit__(self, *_: object) -> None:
        meter.fuel += self._kept


def spend(fuel: int) -> None:
    """Work that would take more than is left is refused before it starts, at no cost."""
    if fuel > meter.fuel:
        raise OutOfFuel
    meter.fuel -= fuel
