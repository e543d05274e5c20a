"""The latest changes, with the refutations among them."""

from tracker.model import Node, Status
from tracker.reports.site.facts import Change, ChangeKind, Commit, ProjectFacts

CHANGE_WORDS: dict[ChangeKind, str] = {
    "refuted": "Refuted",
    "restated": "Restated",
    "opened": "Opened",
    "proved": "Proved",
    "written": "Proof written",
    "defined": "Defined",
}
_MOST_DISPROOFS = 30  # each costs a call of git


def with_refutations(facts: ProjectFacts, false_nodes: list[Node]) -> tuple[list[Node], list[Commit]]:
    """A disproof that is committed joins its commit. Git does not record the other refutations.

    Gives those others, and the commits, newest first.
    """
    commits = {commit.id: commit for commit in facts.changes().commits}
    undated = []
    for number, node in enumerate(false_nodes):
        proofs = [result for result in facts.witnesses.get(node.full_id, ()) if result.proof]
        is_datable = proofs and node.status == Status.DISPROVED and number < _MOST_DISPROOFS
        if is_datable and (found := facts.commit_of(proofs[0].proof)):
            change = Change("refuted", proofs[0].name, proofs[0].file, facts.declaration(proofs[0].key))
            commit = commits.get(found.id, found)
            commits[found.id] = commit._replace(changes=[change, *commit.changes])
        else:
            undated.append(node)
    return undated, sorted(commits.values(), key=lambda commit: commit.age)
