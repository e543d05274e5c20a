"""Witnesses for Hellinger/Subadditivity.lean: statements about kernels and the sequences they draw."""

from itertools import product
from math import prod

from hypothesis import strategies as st

from divergences import hellinger_sq, is_dominated, kl_div, largest_ratio
from sequences import (
    Alphabets,
    Kernels,
    Tree,
    along,
    cond_hellinger_sum,
    fair_bits,
    paradox,
    reads_prefix,
    seq_law,
    steps,
    two_bits,
    words,
)
from tracker.witness import at_most, case, equal, premise, witness
from tracker.witness.arith import e, log, mul
from tracker.witness.generators import kernels


def alphabets(n: int) -> list[Alphabets]:
    return [X for X in product((2, 3), repeat=n) if prod(X) <= 16]


def trees(X: Alphabets) -> st.SearchStrategy[Tree]:
    return kernels(X).map(Tree)


@witness(
    "hellinger-subadditivity",
    case(n=1, X=(2,), P=Tree({(): [0.55, 0.45]}), Q=fair_bits),
    case(n=2, X=(2, 2), P=two_bits(0.01, [1, 0]), Q=two_bits(0.06, [0, 1])),  # H² is 1.6959 S
    case(n=2, X=(2, 2), P=paradox, Q=fair_bits),
    n=range(5),
    X=alphabets,
    P=trees,
    Q=trees,
)
def subadditivity(n: int, X: Alphabets, P: Kernels, Q: Kernels) -> None:
    premise("n ≥ 2", n >= 2)
    premise("kernels read only the prefix", reads_prefix(X, P) and reads_prefix(X, Q))
    at_most(hellinger_sq(seq_law(X, P), seq_law(X, Q)), 100 * log(n) * cond_hellinger_sum(X, P, Q))


@witness(
    "constant-subadditivity",
    case(n=2, X=(2, 2), P=two_bits(0.01, [1, 0]), Q=two_bits(0.06, [0, 1])),
    case(n=2, X=(2, 2), P=paradox, Q=fair_bits),
    n=range(5),
    X=alphabets,
    P=trees,
    Q=trees,
)
def subadditivity_four(n: int, X: Alphabets, P: Kernels, Q: Kernels) -> None:
    premise("kernels read only the prefix", reads_prefix(X, P) and reads_prefix(X, Q))
    at_most(hellinger_sq(seq_law(X, P), seq_law(X, Q)), 4 * cond_hellinger_sum(X, P, Q))


@witness(
    "bounded-ratio-subadditivity",
    case(n=1, X=(2,), P=Tree({(): [0.55, 0.45]}), Q=fair_bits, V=1.1),
    n=range(1, 4),
    X=alphabets,
    P=trees,
    Q=trees,
    V=lambda X, P, Q: [e, max(largest_ratio(P(i, x), Q(i, x)) for i, x in steps(X))],
)
def bounded_ratio_subadditivity(n: int, X: Alphabets, P: Kernels, Q: Kernels, V: float) -> None:
    premise("V ≥ e", e <= V)
    premise("P ≤ V Q", all(is_dominated(P(i, x), Q(i, x), V) for i, x in steps(X)))
    premise("kernels read only the prefix", reads_prefix(X, P) and reads_prefix(X, Q))
    at_most(hellinger_sq(seq_law(X, P), seq_law(X, Q)), 3 * log(V) * cond_hellinger_sum(X, P, Q))


@witness(
    "kl-chain-rule",
    n=range(4),
    X=alphabets,
    P=trees,
    Q=trees,
)
def kl_chain_rule(n: int, X: Alphabets, P: Kernels, Q: Kernels) -> None:
    premise("kernels read only the prefix", reads_prefix(X, P) and reads_prefix(X, Q))
    stepwise = (along(x, kl_div, Q, P) for x in words(X))
    equal(kl_div(seq_law(X, Q), seq_law(X, P)), sum(map(mul, seq_law(X, Q), stepwise)))


@witness(
    "seq-law-mass",
    case(n=2, X=(2, 2), P=paradox),
    case(n=2, X=(2, 0), P=fair_bits),
    n=range(5),
    X=alphabets,
    P=trees,
)
def seq_law_mass(n: int, X: Alphabets, P: Kernels) -> None:
    premise("no alphabet is empty", all(X))
    premise("kernels read only the prefix", reads_prefix(X, P))
    equal(sum(seq_law(X, P)), 1, "the masses sum to 1")
    at_most(0, min(seq_law(X, P), default=0), "no mass is negative")


@witness("sequential-law", n=range(1, 4), X=alphabets, P=trees, Q=trees)
def sequential_law(n: int, X: Alphabets, P: Kernels, Q: Kernels) -> None:
    law, start = dict(zip(words(X), seq_law(X, P), strict=True)), (0,) * n
    marginal = [sum(law[x] for x in law if x[0] == letter) for letter in range(X[0])]
    equal(marginal, P(0, start), "the first entry follows the first kernel")
    S = cond_hellinger_sum(X, P, Q)
    at_most(hellinger_sq(P(0, start), Q(0, start)), S, "S counts the first step in full")
    at_most(S, 2 * n, "each step adds at most 2 to S")
