"""How each status looks. It has a sign as well as a colour, for those who cannot tell colours apart."""

from typing import NamedTuple

from tracker.model import Outcome, Status


class Look(NamedTuple):
    sign: str
    line: str  # colours on a light ground, for pictures that stand alone
    fill: str
    meaning: str


# In the order of a progress bar.
LOOKS = {
    Status.PROVED: Look("✓", "#17733a", "#d7f2de", "Lean accepts it, and it reaches only allowed axioms"),
    Status.CITED: Look("§", "#55700f", "#ebf3d3", "proved elsewhere, where this project cannot see it"),
    Status.UNCHECKED: Look("?", "#7d6200", "#faf1cd", "no hole is seen, but Lean has not confirmed it"),
    Status.AXIOMATIC: Look("▲", "#7b3fc4", "#efe3fd", "it rests on an extra axiom, and no hole is seen"),
    Status.CONDITIONAL: Look("◐", "#0a707c", "#d6f2f4", "its proof is written, but it rests on a hole"),
    Status.OPEN: Look("○", "#125fd0", "#dbeafe", "stated in Lean, with a hole in its proof"),
    Status.UNSTATED: Look("…", "#5d6673", "#f4f5f7", "not stated in Lean yet"),
    Status.BROKEN: Look("!", "#b8400a", "#fee5d5", "Lean reports an error in it"),
    Status.DISPROVED: Look("✗", "#c01c28", "#fedfe0", "Lean accepts a proof of its negation"),
}
# No work is left on these, as far as the evidence shows.
SETTLED = frozenset({Status.PROVED, Status.CITED, Status.UNCHECKED})

WITNESS_LOOKS: dict[Outcome, tuple[str, str]] = {  # a sign and its meaning
    "supported": ("≈", "the search found no counterexample; that is evidence, not a proof"),
    "refuted": ("✗", "the search found a counterexample"),
    "vacuous": ("∅", "no case met the premises"),
    "error": ("!", "the witness failed to run"),
    "stale": ("↻", "the statement or the witness changed since the last run"),
    "inconclusive": ("?", "the statement was searched without a verdict, which says nothing of its truth"),
    "unsupported": ("–", "the statement could not be evaluated, which says nothing of its truth"),
    "none": ("–", "it has not been run"),
}
