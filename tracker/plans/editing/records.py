"""What to change in a node."""

from dataclasses import dataclass, field

from tracker.model import PlannedNode


@dataclass
class Correction:
    mission: str
    node: PlannedNode
    statement_mark: bool | None = None  # whether it should have `\leanok`; None leaves it
    proof_mark: bool | None = None
    new_uses: dict[str, bool] = field(default_factory=dict)  # by id, whether only the proof uses it
    renamed_uses: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # new Lean names by old; "" stands for none


class NotEditable(Exception):
    """Says why the author has to make a change."""
