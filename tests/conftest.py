import os
import signal
import sys

import pytest

from tests.support import LAKEFILE, Folder, require

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Without stored bytecode, each of the suite's commands compiles all that it imports.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.dont_write_bytecode = False


@pytest.fixture(scope="session")
def lean():
    """Marks a test as needing the real toolchain."""
    return require("lake")


@pytest.fixture
def project(tmp_path):
    """A Lake project with the one library `P` and no Lean file yet."""
    return Folder(tmp_path / "project").write({"lakefile.toml": LAKEFILE})
