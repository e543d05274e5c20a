import time
from contextlib import closing

import pytest

from tests.github.server import GitHub


@pytest.fixture(autouse=True)
def github(monkeypatch):
    """Used by every test here, so that none can reach GitHub itself or pick up a real token."""
    with closing(GitHub()) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        for name in ("GH_TOKEN", "GITHUB_REPOSITORY"):
            monkeypatch.delenv(name, raising=False)
        yield server


@pytest.fixture
def waits(monkeypatch):
    """The waits that the client asks for, which then take no time."""
    asked = []

    class Clock:
        monotonic, time, sleep = time.monotonic, time.time, asked.append

    for module in ("api", "sync"):
        monkeypatch.setattr(f"tracker.repo.github.{module}.time", Clock)
    return asked
