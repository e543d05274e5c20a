from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.analysis.solutions.search import Basis, Proof, Search
from tracker.model import Status

CLEAN = Basis(frozenset(), frozenset(), "", "kernel")
HOLE = CLEAN._replace(axioms=frozenset(["sorryAx"]))


KEYS = [str(number) for number in range(8)]


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from(KEYS), st.lists(st.sampled_from(KEYS), max_size=3, unique=True)),
        max_size=20,
    )
)
def test_exactly_the_statements_with_a_finite_derivation_are_proved(citations):
    proofs = [Proof(f"s{number}", key, CLEAN, tuple(cited)) for number, (key, cited) in enumerate(citations)]
    derivable = set()
    for _ in KEYS:
        derivable |= {proof.target for proof in proofs if derivable.issuperset(proof.statements)}
    search = Search(dict.fromkeys(KEYS, HOLE), proofs)
    assert search.settled.keys() == set(KEYS)
    assert {key for key in KEYS if search.settled[key].status == Status.PROVED} == derivable
    for circle in search.circles:
        for proof, following in zip(circle, circle[1:] + circle[:1], strict=True):
            assert following.target in proof.statements
            assert proof.target not in search.chosen


def test_a_chain_of_fifty_thousand_sketches_resolves():
    keys = [str(number) for number in range(50_000)]
    proofs = [Proof("s", key, CLEAN, tuple(keys[at + 1 : at + 2])) for at, key in enumerate(keys)]
    assert Search(dict.fromkeys(keys, HOLE), proofs).settled["0"].status == Status.PROVED
