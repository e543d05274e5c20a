import pytest

from tests.gate.support import Gated


@pytest.fixture
def sample(tmp_path):
    return Gated(tmp_path / "my project").sample()


@pytest.fixture
def locked(sample):
    """Locked from source and committed, so that `HEAD` is the base of a pull request."""
    sample.lock("--source")
    sample.commit()
    return sample
