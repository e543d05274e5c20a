"""What one version of the program cached is never used by another."""

import shutil

import pytest

from tracker import files


@pytest.mark.parametrize("file", ["graphs.py", "lean/kernel/Read.lean", "a/new/folder/module.py"])
def test_a_change_anywhere_in_the_package_changes_the_digest(tmp_path, monkeypatch, file):
    copy = shutil.copytree(files.PACKAGE, tmp_path / "tracker", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(files, "PACKAGE", copy)
    before = files.code_digest.__wrapped__()
    (copy / file).parent.mkdir(parents=True, exist_ok=True)
    with (copy / file).open("a") as changed:
        changed.write("\n")
    assert files.code_digest.__wrapped__() != before
