import random

from tracker.analysis.solutions.search import Basis, Proof, Search
from tracker.model import Status

CLEAN = Basis(frozenset(), frozenset(), "", "kernel")
HOLE = CLEAN._replace(axioms=frozenset(["sorryAx"]))


def test_exactly_the_statements_with_a_finite_derivation_are_proved():
    generator = random.Random(3)
    for _ in range(500):
        keys = [str(number) for number in range(generator.randint(3, 12))]
        proofs = [
            Proof(
                f"s{number}",
                generator.choice(keys),
                CLEAN,
                (*generator.sample(keys, generator.randint(0, 3)),),
            )
            for number in range(generator.randint(0, 20))
        ]
        derivable = set()
        for _ in keys:
            derivable |= {proof.target for proof in proofs if derivable.issuperset(proof.statements)}
        search = Search(dict.fromkeys(keys, HOLE), proofs)
        assert search.settled.keys() == set(keys)
        assert {key for key in keys if search.settled[key].status == Status.PROVED} == derivable
        for circle in search.circles:
            for proof, following in zip(circle, circle[1:] + circle[:1], strict=True):
                assert following.target in proof.statements
                assert proof.target not in search.chosen


def test_a_chain_of_fifty_thousand_sketches_resolves():
    keys = [str(number) for number in range(50_000)]
    proofs = [Proof("s", key, CLEAN, tuple(keys[at + 1 : at + 2])) for at, key in enumerate(keys)]
    assert Search(dict.fromkeys(keys, HOLE), proofs).settled["0"].status == Status.PROVED
