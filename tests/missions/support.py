"""Running the repository's own witnesses, as they are or with one edit."""

import re
import shutil
import tomllib
from decimal import Decimal

import pytest

from tests.support import REPOSITORY
from tracker.witness.testing import load, run

MISSIONS = REPOSITORY / "obligations"
NOT_NUMERIC = {
    name
    for plan in MISSIONS.glob("*/mission.toml")
    for name, node in tomllib.loads(plan.read_text(encoding="utf-8"))["nodes"].items()
    if node.get("witness") is False
}
DERIVED_ONLY = {
    *("binomial-moments", "binomial-ratio", "tanh-bounds", "weights-normalized", "zero-rate"),
    *("hellinger-affinity", "hellinger-triangle", "log-bounds", "log-constant", "norm-of-mean"),
    *("finite-independent-factor", "minkowski-moments", "tower-property"),
}


class Witness:
    """Named as `mission/file:function`."""

    def __init__(self, name, missions=MISSIONS):
        self.file, self.function = name.split(":")
        self.path = missions / f"{self.file}.py"

    def run(self, case=""):
        return run(self.path, self.function, case)

    def sides(self, case):
        """Of the claim that fails at this input, else of the tightest."""
        result = self.run(case)
        point = result.counterexample or result.tightest
        assert point, result.message
        return float(point.lhs), float(point.rhs)

    def ratios(self, case):
        result = self.run(case)
        assert result.outcome == "supported", result.message
        return [claim.tightness for claim in result.claims]

    def edited(self, folder, old, new, file=None):
        """A copy in `folder`, with one change to the witness's file or to a helper."""
        copy = self._copy(folder)
        path = copy.path.with_name(file) if file else copy.path
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{path.name} holds `{old}` {text.count(old)} times"
        path.write_text(text.replace(old, new), encoding="utf-8")
        return copy

    def without(self, folder, premise):
        """A copy in `folder` that lacks this premise."""
        copy = self._copy(folder)
        pattern = rf'premise\("{re.escape(premise)}", .*'
        text, count = re.subn(pattern, "pass", copy.path.read_text(encoding="utf-8"))
        assert count, f"{self.file} has no premise `{premise}`"
        copy.path.write_text(text, encoding="utf-8")
        return copy

    def _copy(self, folder):
        missions = shutil.copytree(MISSIONS, folder / "obligations", ignore=shutil.ignore_patterns("lean"))
        return Witness(f"{self.file}:{self.function}", missions)


def model(file):
    return load(MISSIONS / f"{file}.py")


def about(text):
    """The number as far as it is written, but no further than the eight digits that a result shows."""
    return pytest.approx(float(text), abs=0.5 * 10.0 ** Decimal(text).as_tuple().exponent, rel=1e-7)


def reads(inequality):
    """The two sides of "0.5 ≤ 2". They are exact unless they end in an ellipsis."""
    return tuple(
        about(side[:-1]) if side.endswith("…") else pytest.approx(float(side), rel=1e-7)
        for side in re.split(" [≤=] ", inequality)
    )
