"""The witnesses can fail: each refutes its statement once a repair or a constant is taken away."""

import pytest

from tests.missions.support import Witness

HELLINGER = Witness("hellinger-chain/witness_subadditivity:subadditivity")
ROBUST = Witness("robust-sgd/witness_descent:rate")
SURROGATE = Witness("robust-sgd/witness_surrogate:surrogate_smooth")
EXP2 = Witness("exp2-lower-bound/witness_regret:lower_bound")
RSG = Witness("rsg-nonconvex/witness_method:gradient_bound")
CYCLE = Witness("incremental-proximal/witness_convergence:cycle_estimate")
COUNT = Witness("incremental-proximal/witness_convergence:iteration_count")


@pytest.mark.parametrize(
    ("witness", "repair"),
    [
        (HELLINGER, "n ≥ 2"),
        (SURROGATE, "γ > L_zz"),
        (EXP2, "4 ∣ d"),
        (RSG, "the noise is unbiased given the past"),
        (RSG, "R is independent of the noise"),
        (CYCLE, "k > 0"),
        (COUNT, "the first cycle is as gentle as the others"),
    ],
    ids=["hellinger", "surrogate", "exp2", "rsg-noise", "rsg-index", "cycle", "count"],
)
def test_a_statement_is_refuted_without_its_repair(tmp_path, witness, repair):
    unrepaired = witness.without(tmp_path, repair)
    result = unrepaired.run()
    assert result.outcome == "refuted"
    assert float(result.counterexample.lhs) > float(result.counterexample.rhs)
    assert unrepaired.run(result.counterexample.case).outcome == "refuted"
    assert witness.run(result.counterexample.case).outcome == "vacuous"


# The first constant is just past what is attained, and the second just short of it.
@pytest.mark.parametrize(
    ("witness", "file", "template", "stated", "too_bold", "attainable"),
    [
        (HELLINGER, None, "{} * log(n) * cond", 100, 2.44, 2.45),
        (ROBUST, None, "{} * M.σ * sqrt", 4, 2.97, 2.99),
        (EXP2, None, "at_most({} * d * sqrt(d)", 0.01, 0.0237, 0.0236),
        (RSG, "rsg.py", "return {} * self.f(self.start)", 2, 1.999, 2.0),
        (CYCLE, "proximal.py", "β = {} + ", 4, 2.99, 3),
    ],
    ids=["hellinger", "robust", "exp2", "rsg", "proximal"],
)
def test_a_bound_is_refuted_with_a_constant_past_what_is_attained(
    tmp_path, witness, file, template, stated, too_bold, attainable
):
    def with_constant(constant):
        return witness.edited(
            tmp_path / str(constant), template.format(stated), template.format(constant), file
        )

    refuted = with_constant(too_bold).run()
    assert refuted.outcome == "refuted"
    assert with_constant(attainable).run(refuted.counterexample.case).outcome == "supported"


def test_the_robust_rate_is_refuted_without_the_error_of_the_oracle(tmp_path):
    witness = ROBUST.edited(tmp_path, "4 * M.Lθz**2 / M.λ * ε + ", "")
    assert witness.run("M=quadratic(0.25), ε=2, θ0=Vec(0.5), Δ=0.25, T=4").outcome == "refuted"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("hellinger-chain/witness_divergences:kl_le_hellinger", "(2 + log(V))", "(1.99 + log(V))"),
        ("hellinger-chain/witness_subadditivity:kl_chain_rule", "kl_div, Q, P", "kl_div, P, Q"),
        ("robust-sgd/witness_descent:inexact_descent", "(D @ (D - g))", "(D @ (g - D))"),
        ("robust-sgd/witness_descent:markov", "path[:t]", "path[: t + 1]"),
        ("robust-sgd/witness_descent:one_step_bound", "α * M.bias(ε) + ", ""),
        ("exp2-lower-bound/witness_regret:odd_horizon", "+ d / 8,", "+ d / 16,"),
        ("exp2-lower-bound/witness_weights:closed_form", "exp(-η *", "exp(η *"),
        ("rsg-nonconvex/witness_method:gradient_second_moment", " + reach * M.σ", ""),
        ("rsg-nonconvex/witness_method:iterate_measurable", "k in known[k + 1]", "k in known[-1]"),
        ("rsg-nonconvex/witness_smoothness:descent_lemma", "L / 2 * (y - x)", "L / 2.001 * (y - x)"),
        ("incremental-proximal/witness_steps:prox_last", " + 2 * α * (f(x) - f(end))", ""),
        (
            "incremental-proximal/witness_convergence:constant_step_error",
            "α * r.K(c) / 2",
            "α * r.K(c) / 2.6",
        ),
        ("incremental-proximal/witness_convergence:diminishing_step", "1) * r.K(c) / 2", "1) * r.K(c) / 4"),
        ("incremental-proximal/witness_convergence:almost_monotone", "2 * S,", "1.99 * S,"),
        # These two hold on the line, and fail in the plane.
        ("rsg-nonconvex/witness_smoothness:descent_lemma", "(y - x).norm_sq", "max(map(abs, y - x)) ** 2"),
        ("incremental-proximal/witness_steps:step_length", "abs(u) <= c", "max(map(abs, u)) <= c"),
        ("incremental-proximal/witness_steps:step_length", "2 * α * c)", "1.99 * α * c)"),
    ],
)
def test_the_search_finds_a_slip_in_a_lemma(tmp_path, name, old, new):
    assert Witness(name).edited(tmp_path, old, new).run().outcome == "refuted"


def test_the_two_mixed_constants_of_the_loss_cannot_be_swapped(tmp_path):
    model = Witness("robust-sgd/witness_surrogate:model")
    swapped = model.edited(
        tmp_path, "self.λ = γ", "self.Lθz, self.Lzθ = self.Lzθ, self.Lθz; self.λ = γ", "robust.py"
    )
    assert swapped.run().outcome == "refuted"
