"""The API that witnesses import, with `tracker.witness.arith`, `.generators` and `.testing`."""

from tracker.witness.written.claims import at_most, equal, holds, less, premise
from tracker.witness.written.definition import case, meaning, real_numbers, witness

__all__ = ["at_most", "case", "equal", "holds", "less", "meaning", "premise", "real_numbers", "witness"]
