"""How a `SimpleGraph` is written, and on which types. `lawful_functions.py` draws it."""

from itertools import combinations
from typing import Any

from tracker.witness.derived.evaluate.showing import ABOUT
from tracker.witness.derived.evaluate.structures import Inductive
from tracker.witness.derived.evaluate.theory import Theory
from tracker.witness.derived.evaluate.truth import decide


def _graph_text(of: Inductive, adjacent: Any) -> str:
    _, [(_, relation), *_] = of.constructors[0]
    vertices = relation(()).domain
    if (listed := vertices.elements()) is None:
        return f"{ABOUT}…"
    pairs = (pair for pair in combinations(listed, 2) if decide(adjacent(pair[0])(pair[1])))
    edges = ", ".join(f"s({vertices.show(u)}, {vertices.show(v)})" for u, v in pairs)
    return f"SimpleGraph.fromEdgeSet {{{edges}}}" if edges else "⊥"


theory = Theory(
    preferred={"SimpleGraph": ([("Fin", 4)], [("Fin", 5)])}, notations={"SimpleGraph": _graph_text}
)
