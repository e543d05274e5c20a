"""Fuel, which limits a computation by counting its steps, and the ways in which one ends without a value."""


class NoValue(Exception):
    """The value is not known: a tie decides it, or it is too large."""


class OutOfFuel(Exception):
    pass


# What evaluation raises for a term without a value. All but the first come of a term whose proof argument
# is false, such as `a[i]` outside the premise `i < a.size`, or of recursion that goes too deep.
NO_VALUE = (NoValue, IndexError, ValueError, ZeroDivisionError, OverflowError, RecursionError)


class Meter:
    def __init__(self) -> None:
        self.fuel = 0  # in about microseconds

    def spend(self, fuel: int) -> None:
        """Work that would take more than is left is refused before it starts, at no cost."""
        if fuel > self.fuel:
            raise OutOfFuel
        self.fuel -= fuel


class HalfTheFuel:
    """Inside `with`, only half of what is left can be spent. It is a class because a generator is slower."""

    __slots__ = ("_kept", "_meter")

    def __init__(self, meter: Meter) -> None:
        self._meter, self._kept = meter, meter.fuel // 2

    def __enter__(self) -> None:
        self._meter.fuel -= self._kept

    def __exit__(self, *_: object) -> None:
        self._meter.fuel += self._kept
