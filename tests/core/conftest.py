import shutil

import pytest

from tests.support import DATA, Folder


@pytest.fixture
def traps(tmp_path):
    return Folder(shutil.copytree(DATA / "traps", tmp_path / "traps"))
