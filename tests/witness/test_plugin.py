import subprocess
import sys

import pytest

from tests.witness.support import mission


@pytest.mark.parametrize(
    "arguments",
    [["obligations"], ["-n", "2"], ["obligations/one/witnesses.py", "obligations/two/witnesses.py"]],
)
def test_pytest_collects_witnesses(project, arguments):
    above = "import os\nfrom model import LIMIT"
    project.write(
        mission("one", {"a": ("n=range(4)", "less(n, LIMIT)"), "b": ("", "os._exit(0)")}, above=above)
    )
    project.write(mission("two", {"a": ("n=range(4)", "less(n, LIMIT)")}, above=above))
    project.write({"obligations/one/model.py": "LIMIT = 5", "obligations/two/model.py": "LIMIT = 2"})
    command = [sys.executable, "-X", "utf8", "-m", "pytest", *arguments]
    run = subprocess.run(command, cwd=project.root, capture_output=True, encoding="utf-8", check=False)
    assert "2 failed, 1 passed" in run.stdout
    assert "reads 2 < 2, which is false" in run.stdout
    assert 'obligations witness obligations/two/witnesses.py::a --case "n=2"' in run.stdout
