import pytest

from tests.witness.statements import DEFINITIONS, FALSE_AT_AN_EDGE, TWINS
from tests.witness.support import examine


@pytest.mark.parametrize("name", TWINS)
def test_a_true_statement_raises_no_alarm(tmp_path, name):
    domains, body, *_ = TWINS[name]
    result = examine(tmp_path, domains, body, above=DEFINITIONS)
    assert result.outcome == "supported", result.message
    assert result.tolerance is None
    assert (result.tightness or 0) <= 1


@pytest.mark.parametrize("name", TWINS)
def test_its_twin_is_refuted_and_the_case_replays(tmp_path, name):
    domains, body, right, wrong = TWINS[name]
    assert right in body
    body = body.replace(right, wrong, 1)
    result = examine(tmp_path, domains, body, above=DEFINITIONS)
    assert result.outcome == "refuted", result.message
    again = examine(tmp_path, domains, body, above=DEFINITIONS, case=result.counterexample.case)
    assert again.message == result.message


@pytest.mark.parametrize("name", FALSE_AT_AN_EDGE)
def test_a_slip_is_refuted_from_its_natural_range(tmp_path, name):
    domains, body, smallest = FALSE_AT_AN_EDGE[name]
    result = examine(tmp_path, domains, body)
    assert result.outcome == "refuted", result.message
    assert result.counterexample.inputs == smallest
