"""The figures of a mission or a whole project that badges and pages share."""

from collections import Counter
from dataclasses import dataclass

from tracker.analysis.dag.coverage import in_order
from tracker.graphs import reachable
from tracker.model import Coverage, Declaration, Mission, Node, Snapshot, Status, percent
from tracker.reports.looks import LOOKS


@dataclass(frozen=True)
class Progress:
    counts: dict[Status, int]  # in the order of a bar, without zeros
    checked: bool  # whether the kernel vouches for any of it
    holes: int  # declarations with a hole of their own
    witnesses: dict[Coverage, int]
    blockers: dict[str, int]  # how many nodes each constant leaves unsupported, the worst first

    @property
    def total(self) -> int:
        """Cited nodes are counted apart."""
        return sum(self.counts.values()) - self.counts.get(Status.CITED, 0)

    @property
    def done(self) -> int:
        return self.counts.get(Status.PROVED if self.checked else Status.UNCHECKED, 0)

    @property
    def percent(self) -> int:
        return percent(self.done, self.total)

    @property
    def verdict(self) -> str:
        """What may be said of those that are done."""
        return "proved" if self.checked else "with no hole seen, unchecked"


def mission_progress(snapshot: Snapshot, mission: Mission) -> Progress:
    planned = [node for node in mission.nodes if not node.outside_plan]
    holes = sum(bool(each.status == Status.OPEN or each.holes) for each in rested_on(snapshot, planned))
    return _progress(snapshot, [mission], holes)


def project_progress(snapshot: Snapshot) -> Progress:
    return _progress(snapshot, snapshot.missions, snapshot.totals.get(Status.OPEN, 0))


def rested_on(snapshot: Snapshot, nodes: list[Node]) -> list[Declaration]:
    """The nodes' declarations and all between those and their holes and extra axioms, nearest first."""
    known = snapshot.declarations
    starts = (key for node in nodes for key in node.declarations if key in known)
    keys = reachable(starts, lambda key: (used for used in known[key].rests_on if used in known))
    return [known[key] for key in keys]


def in_bar_order(counts: dict[Status, int]) -> dict[Status, int]:
    return {status: counts[status] for status in LOOKS if counts.get(status)}


def _progress(snapshot: Snapshot, missions: list[Mission], holes: int) -> Progress:
    counts = sum((Counter(mission.progress) for mission in missions), Counter[Status]())
    checked = counts[Status.PROVED] > 0 or (snapshot.freshness.current > 0 and not counts[Status.UNCHECKED])
    witnesses = sum((Counter(mission.witnesses) for mission in missions), Counter[Coverage]())
    blockers = sum((Counter(mission.blockers) for mission in missions), Counter[str]())
    return Progress(in_bar_order(counts), checked, holes, in_order(witnesses), dict(blockers.most_common()))
