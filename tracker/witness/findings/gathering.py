"""Adding to a statement's result the findings that rest on more than that statement."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tracker.witness.findings import stand_ins, steps
from tracker.witness.results import Hole, Result


def gathered(
    result: Result, holes: Sequence[Hole], users: Callable[[str], Iterable[Result | None]]
) -> Result:
    """`users` gives the result, if any, of each statement that mentions a definition."""
    result = steps.with_holes(result, holes)
    found = [*result.findings, *stand_ins.findings(result, users)]
    # A conclusion that is defined as `True` is also a constant definition, and one finding says both.
    explained = {finding.about for finding in found if finding.code == "trivial-statement"}
    found = [it for it in found if it.code != "constant-definition" or it.about not in explained]
    return replace(result, findings=[replace(finding, name=result.name) for finding in found])
