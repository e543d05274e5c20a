import os
import re
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import LAKEFILE, Folder, require

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Without stored bytecode, each of the suite's commands compiles all that it imports.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.dont_write_bytecode = False

# The tests that need Mathlib use the one beside the other tools, unless `MATHLIB` names another.
TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "obligations")
if (TOOLS / "mathlib/.lake/build/lib/lean/Mathlib/Analysis/SpecialFunctions/Log/Base.olean").is_file():
    os.environ.setdefault("MATHLIB", str((TOOLS / "mathlib").resolve()))

# Every run tries the same examples, so a failure is never a matter of luck. Keep one with `@example`.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# `make quick` leaves out these, and every test that uses Lean or a browser.
SLOW = re.compile(
    r"tests/missions/|tests/witness/(?!test_arith|test_pairing)|test_installation|test_publish"
    r"|linear|little_time|_deep|megabyte|no_link_is_broken|_crashes|equals?_a_cold_result\[[^0]"
    r"|their_definitions\[True|ready_drawn_pictures|real_command_through|without_a_plan\[[^0]"
)
# These start first, so that no core is left alone with a long file at the end.
LONGEST = (
    *("missions/test_lean", "proving/", "core/test_installation", "github/test_action", "missions/test_all"),
    *("site/test_graph_in_browser", "witness/test_derived", "witness/test_statements", "core/", "source/"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def turn(item):
        return next(
            (at for at, it in enumerate(LONGEST) if item.nodeid.startswith(f"tests/{it}")), len(LONGEST)
        )

    items.sort(key=turn)
    for item in items:
        if SLOW.search(item.nodeid) or {"lean", "browser"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by `make quick`")


@pytest.fixture(scope="session")
def lean():
    """Marks a test as needing the real toolchain."""
    return require("lake")


@pytest.fixture
def project(tmp_path):
    """A Lake project with the one library `P` and no Lean file yet."""
    return Folder(tmp_path / "project").write({"lakefile.toml": LAKEFILE})
