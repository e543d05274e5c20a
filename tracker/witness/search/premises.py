"""Which premises a statement needs: the search for a counterexample without each of them."""

from collections.abc import Iterator, Sequence

from tracker.witness.results import Premise
from tracker.witness.search.explore import explore
from tracker.witness.search.shrink import shrink
from tracker.witness.search.trials import Failure, Trials

MAX_PREMISES = 24  # later ones are not listed


def find_needed(main: Trials, premises: Sequence[tuple[int, Premise]], budget: float) -> Iterator[Trials]:
    """Marks those of the numbered premises that are needed, and yields each search when it has ended.

    It raises `Failure` at a counterexample that the main search has missed. A premise that is shown to be
    needed early leaves its share of the budget to the rest.
    """
    left = budget
    for done, (position, premise) in enumerate(premises):
        share = max(left / (len(premises) - done), budget / 10)
        trials = main.without(position, min(share, main.budget * 0.6))
        starts = [tried for tried in main.seen.values() if tried.excluded_by == premise.name]
        try:
            explore(trials, starts[:20] + starts[20 :: len(starts) // 200 + 1])
        except Failure as failure:
            trials.raise_unless_breaking(failure)
            trials.budget /= 4
            premise.needed, premise.evidence = True, trials.point(shrink(trials, failure))
        left -= trials.work
        yield trials
