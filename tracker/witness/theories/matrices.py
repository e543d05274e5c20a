"""`Matrix`, held as a function of the row and then of the column.

Sums, products, traces and the like are followed down to their entries, whatever those are. The primitives
here are for what would take exponentially many steps that way.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mat, fmpz

from tracker.witness.derived.evaluate.context import Context
from tracker.witness.derived.evaluate.functions import Functions, Table
from tracker.witness.derived.evaluate.theory import Theory, typed_keys
from tracker.witness.derived.evaluate.truth import decide
from tracker.witness.derived.evaluate.types import Type
from tracker.witness.numbers.meter import NoValue
from tracker.witness.theories.integers import Integers
from tracker.witness.theories.rings import Ring
from tracker.witness.theories.units import is_unit

Matrix = Callable[[Any], Callable[[Any], Any]]
Rows = list[list[Any]]

_RINGS = ("Int", "ZMod", "Rat", "Real", "Complex")
_SEMIRINGS = ("Nat", *_RINGS)
_MAX_SHOWN = 8

theory = Theory(
    shapes={
        "Type Type Function → _": "Matrix.det",
        "Type Type Function → Function": "Matrix.adjugate",
        "Type Type Type Function → Nat": "Matrix.rank",
        "Type Type Function Function → _": "dotProduct",
        "Type Nat _ Function Fin → _": "Matrix.vecCons",
    },
    rephrasings={"Matrix.det": "Matrix.det_apply'"},  # over any other ring
    preferred={"Matrix": ([("Fin", 2)], [("Fin", 3)])},
)


class Matrices(Functions):
    def __init__(self, context: Context, rows: Type, columns: Type, entry: Type) -> None:
        super().__init__(context, rows, Functions(context, columns, entry))
        self.name, self.rows, self.columns, self.entry = "Matrix", rows, columns, entry

    def show(self, value: Matrix) -> str:
        indices = [of.elements() if of.name == "Fin" else None for of in (self.rows, self.columns)]
        if not all(some and len(some) <= _MAX_SHOWN for some in indices):
            return f"Matrix.of ({super().show(value)})"
        return f"!![{'; '.join(', '.join(map(self.entry.show, row)) for row in self.entries(value))}]"

    def entries(self, matrix: Matrix) -> Rows:
        rows, columns = self.rows.listed(), self.columns.listed()
        self.context.spend(len(rows) * len(columns))
        return [[row(at) for at in columns] for row in map(matrix, rows)]

    def of_entries(self, entries: Rows) -> Matrix:
        assert isinstance(self.target, Functions)
        columns = self.columns.listed()
        return Table(self, self.rows.listed(), [Table(self.target, columns, row) for row in entries])


theory.type("Matrix", "Function", Matrices, is_function=True)


def _dot(ring: Ring, left: Sequence[Any], right: Sequence[Any]) -> Any:
    ring.context.spend(1 + len(left))
    return reduce(ring.add, map(ring.mul, left, right), ring.cast(0))


def _dot_product(index: Type, ring: Ring, left: Callable[[Any], Any], right: Callable[[Any], Any]) -> Any:
    indices = index.listed()
    return _dot(ring, list(map(left, indices)), list(map(right, indices)))


def _product(ring: Ring, left: Rows, right: Rows) -> Rows:
    columns = list(zip(*right, strict=True))
    return [[_dot(ring, row, column) for column in columns] for row in left]


def _ring_of_entries(of: Matrices) -> Ring:
    assert isinstance(of.entry, Ring)  # the keys name only these
    return of.entry


def _power(of: Matrices, _: Type, matrix: Matrix, n: int) -> Matrix:
    ring, base = _ring_of_entries(of), of.entries(matrix)
    result = base if n else [[ring.cast(int(i == j)) for j in range(len(base))] for i in range(len(base))]
    for bit in f"{n:b}"[1:]:
        result = _product(ring, result, result)
        result = _product(ring, result, base) if bit == "1" else result
    return of.of_entries(result)


def _exactly(context: Context, entries: Rows) -> fmpq_mat | None:
    """If it has entries, and all are fractions."""
    flat = [entry for row in entries for entry in row]
    if not (flat and all(type(entry) in (int, fmpq) for entry in flat)):
        return None
    words = 1 + (max(fmpq(entry).height_bits() for entry in flat) >> 6)
    context.spend(5 + len(flat) + len(flat) * len(entries) * words**2 // 8)
    return fmpq_mat(entries)


def _determinant(ring: Ring, entries: Rows) -> Any:
    if (exact := _exactly(ring.context, entries)) is not None:
        value = exact.det()
        return ring.cast(int(value.p)) if isinstance(ring, Integers) else ring.context.shortened(value)
    # Bird's algorithm does not divide, so it need not decide whether a ball is 0.
    zero, size, step = ring.cast(0), len(entries), entries
    for _ in range(size - 1):
        upper, diagonal = [], zero
        for at in reversed(range(size)):
            upper.append([*[zero] * at, diagonal, *step[at][at + 1 :]])
            diagonal = ring.sub(diagonal, step[at][at])
        step = _product(ring, upper[::-1], entries)
    return ring.cast(1) if not size else step[0][0] if size % 2 else ring.sub(zero, step[0][0])


def _is_invertible(of: Matrices, matrix: Matrix) -> int:
    ring = _ring_of_entries(of)
    return is_unit(ring, _determinant(ring, of.entries(matrix)))


def _square(index: Type, ring: Ring) -> Matrices:
    return Matrices(ring.context, index, index, ring)


def _adjugate(index: Type, ring: Ring, matrix: Matrix) -> Matrix:
    entries = _square(index, ring).entries(matrix)

    def cofactor(i: int, j: int) -> Any:
        minor = _determinant(ring, [row[:j] + row[j + 1 :] for row in entries[:i] + entries[i + 1 :]])
        return ring.sub(ring.cast(0), minor) if (i + j) % 2 else minor

    positions = range(len(entries))
    return _square(index, ring).of_entries([[cofactor(j, i) for j in positions] for i in positions])


def _rank(rows: Type, columns: Type, ring: Ring, matrix: Matrix) -> int:
    """Over a ring without zero divisors, where it is the rank over the field of fractions."""
    modulus = ring.modulus if isinstance(ring, Integers) else 0
    if modulus and not fmpz(modulus).is_prime():
        raise NoValue
    rest, zero = Matrices(ring.context, rows, columns, ring).entries(matrix), ring.cast(0)
    if not modulus and (exact := _exactly(ring.context, rest)) is not None:
        return int(exact.rank())
    rank = 0
    while rest:
        pivot = rest.pop()
        ring.context.spend(3 * len(pivot) * (1 + len(rest)))
        at = next((at for at, entry in enumerate(pivot) if not decide(ring.equal(entry, zero))), None)
        if at is not None:
            rank += 1
            rest = [
                [
                    ring.sub(ring.mul(pivot[at], row[other]), ring.mul(row[at], pivot[other]))
                    for other in range(len(row))
                    if other != at
                ]
                for row in rest
            ]
    return rank


theory.define_pure(typed_keys("dotProduct _", _SEMIRINGS), _dot_product, given="types")
theory.define_pure(", ".join(f"Pow.pow Matrix({ring}) Nat" for ring in _SEMIRINGS), _power, given="types")
theory.define_pure(
    typed_keys("Matrix.det _", _RINGS),
    lambda index, ring, matrix: _determinant(ring, _square(index, ring).entries(matrix)),
    given="types",
)
theory.define_pure(typed_keys("Matrix.adjugate _", _RINGS), _adjugate, given="types")
theory.define_pure(typed_keys("Matrix.rank _ _", _RINGS), _rank, given="types")
theory.define_pure(", ".join(f"IsUnit Matrix({ring})" for ring in _RINGS), _is_invertible, given="types")
theory.define_pure("Matrix.vecCons", lambda _, first, rest, at: rest(at - 1) if at else first)
